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

static double height_at(const ClvRay *ray, double t, ClvPlane plane)
{
    const double approach = clv_dot(plane.normal, ray->direction);
    /* `t` may be infinite. */
    return clv_plane_distance(plane, ray->origin) + (approach == 0 ? 0 : approach * t);
}

static ClvChild near_side(const ClvRay *ray, ClvPlane plane)
{
    return height_at(ray, ray->from, plane) < 0 ? CLV_BACK_CHILD : CLV_FRONT_CHILD;
}

/* Whether it comes within `margin` of the plane before `to`. */
static bool ray_reaches(const ClvRay *ray, double to, ClvPlane plane, double margin)
{
    const double first = height_at(ray, ray->from, plane), last = height_at(ray, to, plane);
    return MIN(first, last) <= margin && MAX(first, last) >= -margin;
}

static bool hit_node(const ClvBsp *bsp, const ClvBspNode *node, const ClvRay *ray, double to,
                     ClvHitFilter *filter, const void *data, ClvHit *hit)
{
    for (uint32_t i = node->n_fragments; i-- > 0;) {
        ClvHit found;
        if (hit_fragment(bsp, ray, to, node->first_fragment + i, &found) &&
            (!filter || filter(&found, data))) {
            *hit = found;
            return true;
        }
    }
    return false;
}

/* From front to back, since a node may hold thousands of fragments that a nearer hit rules out. */
bool clv_bsp_cast(const ClvBsp *bsp, const ClvRay *ray, ClvHitFilter *filter, const void *data,
                  ClvHit *hit)
{
    CLV_AUTO_ARRAY ClvIndices passed = {}; /* nodes whose near side is in hand */
    double nearest = ray->to;
    for (uint32_t index = bsp->tree.n_nodes > 0 ? 0 : CLV_NO_NODE;;) {
        while (index != CLV_NO_NODE &&
               ray_meets_box(ray, nearest, clv_bsp_node_bounds(bsp, index))) {
            clv_array_push(&passed, index);
            index = bsp->nodes[index].children[near_side(ray, bsp->nodes[index].plane)];
        }
        if (passed.count == 0)
            return nearest < ray->to;
        const ClvBspNode *node = &bsp->nodes[clv_array_pop(&passed)];
        const bool crosses = ray_reaches(ray, nearest, node->plane, 4 * bsp->tree.tolerance);
        if (crosses && hit_node(bsp, node, ray, nearest, filter, data, hit))
            nearest = hit->t;
        index = crosses ? node->children[!near_side(ray, node->plane)] : CLV_NO_NODE;
    }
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
