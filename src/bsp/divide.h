/* One step of a build: choose a plane for a list of pieces, and divide the list by it.
 * Private to src/bsp. Each step depends only on its list, so any node's can be replayed. */
#pragma once

#include "base/cpu.h"
#include "bsp/explain.h"

/* A face, or what earlier planes left of it. Its box spares most planes a visit to its corners. */
typedef struct {
    float centre[3], half[3]; /* from the origin */
    uint32_t face, count;
    const ClvVec3 *points;
} ClvPiece;

typedef CLV_ARRAY(ClvPiece) ClvPieces;

/* The candidates' planes in floats from a nearby origin, and what each does to the sample. */
typedef struct {
    float x[CLV_MAX_CANDIDATES], y[CLV_MAX_CANDIDATES], z[CLV_MAX_CANDIDATES];
    float offset[CLV_MAX_CANDIDATES];
    int32_t front[CLV_MAX_CANDIDATES], back[CLV_MAX_CANDIDATES]; /* cut pieces count in both */
    int32_t cuts[CLV_MAX_CANDIDATES];
} ClvTally;

typedef void ClvTallyKernel(ClvTally *tally, uint32_t n_candidates, const ClvPiece *sample,
                            uint32_t n_sample, const ClvVec3 *origin, float tolerance);
CLV_DECLARE_KERNEL(ClvTallyKernel, clv_tally);

/* What every step of one build shares. */
typedef struct {
    const ClvPolygons *faces;
    const ClvBspSettings *settings;
    double tolerance;
    ClvBox bounds;
    ClvVec3 origin;
    ClvTallyKernel *tally;
    int threads;
} ClvDivider;

typedef struct {
    ClvCandidate candidates[CLV_MAX_CANDIDATES];
    uint32_t n_candidates, n_sample;
    ClvTally tally;
    ClvWeights weights;
    uint32_t winner;
    bool pinned;  /* the winner is the pin's, whatever it scores */
    bool in_cell; /* with Walls Only: no wall is left, so the node is only for drawing */
} ClvContest;

typedef struct {
    uint32_t n_back, n_front, n_coplanar, cuts;
} ClvDivision;

ClvDivider clv_divider(const ClvPolygons *faces, double tolerance, const ClvBspSettings *settings);

/* The root's list: every face, in the splitter's order; with Walls Only, the walls first. */
void clv_list_pieces(const ClvDivider *divider, ClvPieces *pieces);

/* `pin` is the node's, or null. */
void clv_hold_contest(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                      const ClvPin *pin, ClvContest *contest);
ClvScore clv_contest_score(const ClvContest *contest, uint32_t candidate);

/* The pin of a child, given the pin that applied to its parent; either may be null. */
const ClvPin *clv_child_pin(const ClvBspSettings *settings, const ClvPin *parent, ClvChild slot);

/* Leaves the back list at the start of `pieces`, and fills `front` and `coplanar`, which each need
 * room for `count`. All three keep the order. New corners go in the arena. */
ClvDivision clv_divide(const ClvDivider *divider, ClvArena *arena, const ClvCandidate *splitter,
                       ClvPiece *pieces, uint32_t count, ClvPiece *front, ClvPiece *coplanar);

static inline ClvWinding clv_piece_winding(const ClvPiece *piece)
{
    return (ClvWinding){piece->points, piece->count};
}
