#include "geom/uvmap.h"

/* A quarter of a texel at 1,024 texels a repeat; files round their coordinates. */
constexpr double FIT_TOLERANCE = 1.0 / 4096;

ClvUvMap clv_uv_map_facing(ClvVec3 normal)
{
    if (clv_major_axis(normal) == 2)
        return (ClvUvMap){.u = clv_vec3(1, 0, 0), .v = clv_vec3(0, -1, 0)};
    return (ClvUvMap){.u = clv_normalize(clv_vec3(-normal.y, normal.x, 0)),
                      .v = clv_vec3(0, 0, -1)};
}

/* The corner after which the fan's largest triangle starts. */
static uint32_t widest_fan_triangle(ClvWinding winding)
{
    uint32_t best = 1;
    double best_area = 0;
    for (uint32_t i = 1; winding.count > 3 && i + 1 < winding.count; i++) {
        const ClvVec3 area = clv_cross(clv_sub(winding.points[i], winding.points[0]),
                                       clv_sub(winding.points[i + 1], winding.points[0]));
        if (clv_dot(area, area) > best_area) {
            best_area = clv_dot(area, area);
            best = i;
        }
    }
    return best;
}

bool clv_uv_map_fit(ClvWinding winding, const ClvVec2 *uvs, ClvUvMap *map)
{
    const uint32_t i = widest_fan_triangle(winding);
    const ClvVec3 origin = winding.points[0];
    const ClvVec3 a = clv_sub(winding.points[i], origin);
    const ClvVec3 b = clv_sub(winding.points[i + 1], origin);
    const ClvVec3 normal = clv_cross(a, b);
    const double scale = 1 / clv_dot(normal, normal);

    /* The dual basis: each is 1 along its own edge and 0 along the other. */
    const ClvVec3 along_a = clv_scale(clv_cross(b, normal), scale);
    const ClvVec3 along_b = clv_scale(clv_cross(normal, a), scale);
    const ClvVec2 uv_a = clv_sub2(uvs[i], uvs[0]), uv_b = clv_sub2(uvs[i + 1], uvs[0]);
    map->u = clv_advance(clv_scale(along_a, uv_a.x), along_b, uv_b.x);
    map->v = clv_advance(clv_scale(along_a, uv_a.y), along_b, uv_b.y);
    map->offset = clv_sub2(uvs[0], clv_vec2(clv_dot(map->u, origin), clv_dot(map->v, origin)));

    for (uint32_t k = 1; winding.count > 3 && k < winding.count; k++)
        if (!(clv_distance2(clv_uv_at(map, winding.points[k]), uvs[k]) <= FIT_TOLERANCE))
            return false;
    return true;
}
