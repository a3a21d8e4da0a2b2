/* Windings: flat polygons in space, and the one Sutherland–Hodgman clipper.
 * A winding borrows its points. Its front is the side from which they run anticlockwise.
 * Results live in the arena that is passed in, or are the input itself when nothing was cut. */
#pragma once

#include "base/arena.h"
#include "geom/plane.h"

typedef struct {
    const ClvVec3 *points;
    uint32_t count; /* 0 when nothing is left */
} ClvWinding;

typedef CLV_ARRAY(ClvWinding) ClvWindings;

static inline uint32_t clv_next_corner(uint32_t corner, uint32_t count)
{
    return corner + 1 == count ? 0 : corner + 1;
}

static inline uint32_t clv_previous_corner(uint32_t corner, uint32_t count)
{
    return (corner == 0 ? count : corner) - 1;
}

static inline ClvBox clv_winding_bounds(ClvWinding winding)
{
    return clv_box_of(winding.points, winding.count);
}

static inline ClvSide clv_classify_winding(ClvPlane plane, ClvWinding winding, double tolerance)
{
    double lowest = 0, highest = 0;
    for (uint32_t i = 0; i < winding.count; i++) {
        const double distance = clv_plane_distance(plane, winding.points[i]);
        lowest = MIN(distance, lowest);
        highest = MAX(distance, highest);
    }
    return (highest > tolerance ? CLV_FRONT : 0) | (lowest < -tolerance ? CLV_BACK : 0);
}

/* Along the normal, and as long as the area. Right for concave windings too. */
ClvVec3 clv_winding_area_vector(ClvWinding winding);
double clv_winding_area(ClvWinding winding);

/* The mean of the corners. */
ClvVec3 clv_winding_centre(ClvWinding winding);

/* Twice the area over the perimeter: about the width, for a sliver. */
double clv_winding_thickness(ClvWinding winding);

/* False when the winding has no area to speak of, and so no plane. */
bool clv_winding_plane(ClvWinding winding, ClvPlane *plane);

bool clv_winding_is_convex(ClvWinding winding, ClvVec3 normal, double tolerance);

ClvWinding clv_winding_copy(ClvArena *arena, ClvWinding winding);
ClvWinding clv_winding_reverse(ClvArena *arena, ClvWinding winding);

/* The rest of this file is for convex windings. */

/* Gives the parts in front and behind; both are empty for a coplanar winding. */
ClvSide clv_winding_split(ClvArena *arena, ClvWinding winding, ClvPlane plane, double tolerance,
                          ClvWinding *front, ClvWinding *back);

/* Keeps what is behind the plane or on it. */
ClvWinding clv_winding_clip(ClvArena *arena, ClvWinding winding, ClvPlane plane, double tolerance);

/* The part of `plane` inside the box. */
ClvWinding clv_winding_of_plane(ClvArena *arena, ClvPlane plane, ClvBox box);

/* Whether a point of the winding's plane is inside it, or within `tolerance` of that. */
bool clv_winding_contains(ClvWinding winding, ClvVec3 normal, ClvVec3 point, double tolerance);

/* Joins coplanar windings that share an edge for as long as the results stay convex. */
void clv_windings_merge(ClvArena *arena, ClvWindings *windings, ClvVec3 normal, double tolerance);
