/* Two outlines laid over each other and cut wherever they meet, so that their edges touch only at
 * their ends and a shared stretch is one edge. Private to src/geom. */
#pragma once

#include "geom/outline.h"

/* How many times each of the two outlines winds round a place. */
typedef struct {
    int a, b;
} ClvCover;

/* One direction of an edge. */
typedef struct {
    uint32_t from, to;
    uint32_t twin; /* the other direction */
    ClvCover left;
    ClvCover step; /* the left less the right */
} ClvArc;

typedef struct {
    ClvPoints2 points;
    CLV_ARRAY(ClvArc) arcs; /* by `from`, and anticlockwise round it */
    ClvIndices starts;      /* the arcs from starts[i] to starts[i + 1] leave point i */
} ClvArrangement;

/* Corners within a few times `tolerance` of each other, or of an edge, are joined to it. */
void clv_arrangement_init(ClvArrangement *graph, const ClvOutline *a, const ClvOutline *b,
                          double tolerance);
void clv_arrangement_clear(ClvArrangement *graph);

/* The next arc clockwise that leaves the same point. */
static inline uint32_t clv_arc_clockwise(const ClvArrangement *graph, uint32_t arc)
{
    const uint32_t *run = &graph->starts.at[graph->arcs.at[arc].from];
    return (arc > run[0] ? arc : run[1]) - 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvArrangement, clv_arrangement_clear)
