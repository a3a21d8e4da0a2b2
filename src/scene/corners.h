/* Objects as the plan sees them: corners that can be dragged, and the edges of a footprint. */
#pragma once

#include "scene/object.h"

typedef CLV_ARRAY(ClvSegment) ClvSegments;

/* Prisms and polygons have corners; other objects have none. A prism's are on its bottom. */
uint32_t clv_object_count_corners(const ClvObject *object);
ClvVec3 clv_object_corner(const ClvObject *object, uint32_t corner);
uint32_t clv_object_next_corner(const ClvObject *object, uint32_t corner);

/* A prism's corner keeps to the plan, so it ignores the Z of `point`. */
void clv_object_set_corner(ClvObject *object, uint32_t corner, ClvVec3 point);

/* Appends the object's edges as seen from above; a mesh gives its bounds. */
void clv_object_footprint(const ClvObject *object, ClvSegments *edges);

/* Whether any of it is between the two heights, or lies level at the lower. */
static inline bool clv_object_reaches(const ClvObject *object, double low, double high)
{
    return object->bounds.min.z <= high &&
           (object->bounds.max.z > low || object->bounds.min.z >= low);
}
