/* Texture coordinates as an affine function of position, in repeats, with v growing downward.
 * A face keeps one map for all of its fragments, so that no cut can disturb its texture. */
#pragma once

#include "geom/winding.h"

typedef struct {
    ClvVec3 u, v;
    ClvVec2 offset;
} ClvUvMap;

static inline ClvVec2 clv_uv_at(const ClvUvMap *map, ClvVec3 point)
{
    return clv_vec2(clv_dot(map->u, point) + map->offset.x, clv_dot(map->v, point) + map->offset.y);
}

/* One repeat a unit: north up on floors and ceilings, upright and unmirrored on walls. */
ClvUvMap clv_uv_map_facing(ClvVec3 normal);

/* The map that gives each corner its `uvs`. False when the corners fit no such map. */
bool clv_uv_map_fit(ClvWinding winding, const ClvVec2 *uvs, ClvUvMap *map);
