/* Quake 3's curved surfaces: grids of biquadratic Béziers. Private to src/io/quake. */
#pragma once

#include "scene/mesh.h"

constexpr int CLV_MAX_PATCH_SIDE = 255;

typedef struct {
    ClvVec3 point;
    ClvVec2 uv;
} ClvControl;

/* Point row × width + column. */
typedef struct {
    const ClvControl *controls;
    uint32_t width, height;
} ClvBezierGrid;

static inline bool clv_patch_side_is_valid(double side)
{
    return side >= 3 && side <= CLV_MAX_PATCH_SIDE && fmod(side, 2) == 1;
}

/* Appends triangles, and points that have the same numbers as their uvs. */
void clv_patch_tessellate(ClvBezierGrid grid, ClvMesh *mesh);
