/* What the files that make marks share. */
#pragma once

#include "editor/workspace.h"

typedef struct {
    ClvWorkspace *workspace;
    const ClvSubject *subject;
    const ClvTree *tree;
    bool in_plan;
    ClvMarks *marks;
    ClvArena arena;
} ClvMarker;

/* Nothing hides a mark in the plan. */
static inline ClvInk clv_marker_ink(const ClvMarker *marker, uint32_t color, double alpha,
                                    double dimming, double width)
{
    return (ClvInk){clv_with_alpha(color, alpha), marker->in_plan ? 1 : (float)dimming,
                    (float)width};
}

/* With a `fill` or a `width` of 0, that part is left out. */
void clv_mark_polygon(ClvMarker *marker, ClvWinding winding, uint32_t color, double fill,
                      double width);

/* The timeline's step, the overlays, and the selected place. */
void clv_mark_tree(ClvMarker *marker);
