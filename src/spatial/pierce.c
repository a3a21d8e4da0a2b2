/* The exact test of a ray against a face, which every index ends in. */
#include "spatial/structure.h"

/* Looks along the ray, and counts the edges that pass on one side of it. Neighbours project a
 * shared edge to the same numbers, so one of them always gets the ray, however bent they are. */
static bool surrounds(ClvWinding face, const ClvRay *ray)
{
    const int z = clv_major_axis(ray->direction), x = z == 2 ? 0 : z + 1, y = 3 - x - z;
    const ClvVec3 along = ray->direction;
    bool inside = false;
    ClvVec2 from = {0, 0};
    for (uint32_t i = 0; i <= face.count; i++) {
        const ClvVec3 corner = clv_sub(face.points[i < face.count ? i : 0], ray->origin);
        const ClvVec2 to = {corner.at[x] * along.at[z] - corner.at[z] * along.at[x],
                            corner.at[y] * along.at[z] - corner.at[z] * along.at[y]};
        if (i > 0 && (from.y > 0) != (to.y > 0))
            inside ^= (to.y > 0 ? clv_cross2(from, to) : clv_cross2(to, from)) > 0;
        from = to;
    }
    return inside;
}

static bool is_near_edge(ClvWinding face, ClvVec3 point, double margin)
{
    for (uint32_t i = 0; i < face.count; i++) {
        const ClvVec3 out = clv_sub(point, face.points[i]);
        const ClvVec3 edge = clv_sub(face.points[clv_next_corner(i, face.count)], face.points[i]);
        const double share = clv_dot(out, edge) / clv_dot(edge, edge);
        const ClvVec3 gap = clv_advance(out, edge, share > 0 ? -MIN(share, 1) : 0);
        if (clv_dot(gap, gap) <= margin * margin)
            return true;
    }
    return false;
}

bool clv_ray_pierces(const ClvIndex *index, const ClvRay *ray, uint32_t face, double t)
{
    const ClvWinding winding = clv_polygons_winding(index->faces, face);
    const ClvVec3 point = clv_advance(ray->origin, ray->direction, t);
    return clv_ray_nears(index, ray, face, t) &&
           (surrounds(winding, ray) || is_near_edge(winding, point, index->margin));
}
