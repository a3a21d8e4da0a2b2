/* Which plane cut what, worked out from a finished tree. It serves any tree that keeps its faces.
 */
#pragma once

#include "render/overlay.h"
#include "tree/tree.h"

constexpr uint32_t CLV_CUT_COLOR = 0xf5303cU;

/* Appends the faces that a node's plane cut, in order. */
void clv_faces_cut_by(const ClvTree *tree, uint32_t node, ClvIndices *faces);

/* What was left of a face when it reached a place. `cutters`, if not null, gets the nodes that cut
 * it on the way, from the root down. */
ClvWinding clv_piece_at(ClvArena *arena, const ClvTree *tree, uint32_t face, ClvPlace place,
                        ClvIndices *cutters);

/* Adds those of a fragment's edges that cuts made. */
void clv_add_cut_edges(const ClvTree *tree, uint32_t fragment, ClvInk ink, ClvOverlay *overlay);

typedef enum {
    CLV_THINNEST_FRAGMENTS,
    CLV_MOST_CUT_FACES,
    CLV_WORST_SPLITTERS,
    CLV_N_RANKINGS,
} ClvRanking;

typedef struct {
    uint32_t subject; /* a fragment, which for a face is its first; or a node */
    double figure;    /* a thickness, or a number of cuts */
} ClvRank;

typedef CLV_ARRAY(ClvRank) ClvRanks;

/* Sets `ranks` to the worst `count`, the worst first. Only what was cut, or did cut, is listed. */
void clv_rank(const ClvTree *tree, ClvRanking ranking, uint32_t count, ClvRanks *ranks);

/* For sorting: the lowest figure first. */
int clv_compare_ranks(const void *a, const void *b);
