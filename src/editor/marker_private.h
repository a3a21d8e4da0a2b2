/* What the files that make marks share. */
#pragma once

#include "editor/marker.h"

struct ClvMarker {
    bool in_plan;
    ClvOptions options;
    ClvWorld *world; /* the one on screen, which an index may be older than; or null */
    ClvSubject *subject;
    const ClvTree *tree;
    bool shows_place;
    ClvPlace place, hover;
    uint32_t fragment;
    ClvVec3 position; /* of the eye */
    ClvEye studied_eye;
    ClvPlay *play; /* null unless it has steps */
    uint32_t step;
    ClvFrameReport *frozen; /* or null */
    ClvIndices selected;    /* objects of the world's scene */
    ClvSideRef side;
    bool is_painting;
    ClvBox home; /* where the one selected object is filed, or empty */
    uint32_t moves, refiles;

    ClvArena arena;
    ClvMarks marks;
    gsize is_marked;
};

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
