/* Outlines: areas of the plan, which may be concave and have holes.
 * Loop 0 is the border and later loops are holes. Each may run either way, and may touch itself
 * or another loop without crossing. Edge i runs from corner i to the next corner of its loop.
 * An outline owns its arrays; an all-zero one is empty. */
#pragma once

#include "geom/winding.h"

typedef struct {
    ClvPoints2 corners;
    ClvIndices loop_ends; /* one past each loop's last corner */
} ClvOutline;

typedef enum {
    CLV_OUTLINE_SOUND,
    CLV_OUTLINE_DEGENERATE, /* a loop has under three corners, or no area */
    CLV_OUTLINE_CROSSES,
    CLV_OUTLINE_STRAY_HOLE, /* a hole is outside the border, or inside another hole */
} ClvOutlineFault;

void clv_outline_add_loop(ClvOutline *outline, const ClvVec2 *corners, uint32_t count);
ClvOutline clv_outline_copy(const ClvOutline *outline);
void clv_outline_clear(ClvOutline *outline);

static inline uint32_t clv_outline_loop_start(const ClvOutline *outline, uint32_t loop)
{
    return loop == 0 ? 0 : outline->loop_ends.at[loop - 1];
}

uint32_t clv_outline_loop_of(const ClvOutline *outline, uint32_t corner);
uint32_t clv_outline_next(const ClvOutline *outline, uint32_t corner);

/* Positive when the loop runs anticlockwise. */
double clv_outline_loop_area(const ClvOutline *outline, uint32_t loop);
double clv_outline_area(const ClvOutline *outline);

/* At z = 0. */
ClvBox clv_outline_bounds(const ClvOutline *outline);

bool clv_outline_contains(const ClvOutline *outline, ClvVec2 point);

/* An edge, turned so that the outline's area is on its left. */
typedef struct {
    ClvVec2 from, to;
} ClvSegment;

/* One for each corner, in the arena. */
ClvSegment *clv_outline_edges(ClvArena *arena, const ClvOutline *outline);

/* Whether each passes from one side of the other to the opposite side, by more than `tolerance`. */
bool clv_segments_cross(ClvSegment a, ClvSegment b, double tolerance, ClvVec2 *where);

/* Finds the first fault, and a point at it. */
ClvOutlineFault clv_outline_check(const ClvOutline *outline, ClvVec2 *where);

/* Appends convex windings that tile the outline, anticlockwise at z = 0. It cuts only along the
 * lines of its own edges, where a tree would cut the floor in any case. */
void clv_outline_tile(ClvArena *arena, const ClvOutline *outline, double tolerance,
                      ClvWindings *tiles);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvOutline, clv_outline_clear)
