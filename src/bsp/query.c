#include "bsp/query.h"

static bool ray_meets_box(const ClvRay *ray, double to, ClvBox box)
{
    double from = ray->from;
    for (int axis = 0; axis < 3; axis++) {
        const double low = box.min.at[axis] - ray->origin.at[axis];
        const double high = box.max.at[axis] - ray->origin.at[axis];
        const double step = ray->direction.at[axis];
        if (step == 0 && (low > 0 || high < 0))
            return false;
        if (step != 0) {
            from = MAX(from, (step > 0 ? low : high) / step);
            to = MIN(to, (step > 0 ? high : low) / step);
        }
    }
    return from <= to;
}

static bool hit_fragment(const ClvBsp *bsp, const ClvRay *ray, double to, uint32_t fragment,
                         ClvHit *hit)
{
    const ClvPlane plane = clv_bsp_fragment_plane(bsp, fragment);
    const double approach = clv_dot(plane.normal, ray->direction);
    *hit = (ClvHit){fragment, -clv_plane_distance(plane, ray->origin) / approach, approach > 0};
    /* The margin keeps rays from slipping between neighbours. */
    return hit->t >= ray->from && hit->t < to &&
           clv_winding_contains(clv_bsp_winding(bsp, fragment), plane.normal,
                                clv_advance(ray->origin, ray->direction, hit->t),
                                bsp->tree.tolerance / 64);
}

/* The sides of the plane that the ray reaches before `to`, with a margin for what lies in it. */
static ClvSide sides_reached(const ClvRay *ray, double to, ClvPlane plane, double margin)
{
    const double start = clv_plane_distance(plane, ray->origin);
    const double approach = clv_dot(plane.normal, ray->direction);
    const double first = approach == 0 ? start : start + approach * ray->from;
    const double last = approach == 0 ? start : start + approach * to;
    return (MAX(first, last) >= -margin ? CLV_FRONT : 0) |
           (MIN(first, last) <= margin ? CLV_BACK : 0);
}

bool clv_bsp_cast(const ClvBsp *bsp, const ClvRay *ray, ClvHitFilter *filter, const void *data,
                  ClvHit *hit)
{
    CLV_AUTO_ARRAY ClvIndices pending = {};
    double nearest = ray->to;
    if (bsp->tree.n_nodes > 0)
        clv_array_push(&pending, 0);
    while (pending.count > 0) {
        const uint32_t index = clv_array_pop(&pending);
        const ClvBspNode *node = &bsp->nodes[index];
        if (!ray_meets_box(ray, nearest, clv_bsp_node_bounds(bsp, index)))
            continue;
        const ClvSide sides = sides_reached(ray, nearest, node->plane, 4 * bsp->tree.tolerance);
        for (uint32_t i = sides == CLV_SPANNING ? node->n_fragments : 0; i-- > 0;) {
            ClvHit found;
            if (hit_fragment(bsp, ray, nearest, node->first_fragment + i, &found) &&
                (!filter || filter(&found, data))) {
                *hit = found;
                nearest = found.t;
                break;
            }
        }
        const ClvChild near = clv_plane_distance(node->plane, ray->origin) < 0;
        const uint32_t children[2] = {
            [CLV_FRONT_CHILD] = sides & CLV_FRONT ? node->children[CLV_FRONT_CHILD] : CLV_NO_NODE,
            [CLV_BACK_CHILD] = sides & CLV_BACK ? node->children[CLV_BACK_CHILD] : CLV_NO_NODE};
        if (children[!near] != CLV_NO_NODE)
            clv_array_push(&pending, children[!near]);
        if (children[near] != CLV_NO_NODE)
            clv_array_push(&pending, children[near]);
    }
    return nearest < ray->to;
}

void clv_bsp_query_box(const ClvBsp *bsp, ClvBox box, ClvIndices *fragments)
{
    const ClvVec3 centre = clv_box_centre(box), half = clv_scale(clv_box_size(box), 0.5);
    CLV_AUTO_ARRAY ClvIndices pending = {};
    if (bsp->tree.n_nodes > 0)
        clv_array_push(&pending, 0);
    while (pending.count > 0) {
        const uint32_t index = clv_array_pop(&pending);
        const ClvBspNode *node = &bsp->nodes[index];
        if (!clv_box_overlaps(box, clv_bsp_node_bounds(bsp, index)))
            continue;
        const ClvVec3 normal = node->plane.normal;
        const double reach = fabs(normal.x) * half.x + fabs(normal.y) * half.y +
                             fabs(normal.z) * half.z + bsp->tree.tolerance;
        const ClvSide side = clv_classify_point(node->plane, centre, reach);
        for (uint32_t i = 0; side == CLV_COPLANAR && i < node->n_fragments; i++)
            if (clv_box_overlaps(
                    box, clv_winding_bounds(clv_bsp_winding(bsp, node->first_fragment + i))))
                clv_array_push(fragments, node->first_fragment + i);
        if (side != CLV_BACK && node->children[CLV_FRONT_CHILD] != CLV_NO_NODE)
            clv_array_push(&pending, node->children[CLV_FRONT_CHILD]);
        if (side != CLV_FRONT && node->children[CLV_BACK_CHILD] != CLV_NO_NODE)
            clv_array_push(&pending, node->children[CLV_BACK_CHILD]);
    }
}
