#include "bsp/bsp.h"

/* A cut through a corner that was within the tolerance can land just beyond it. */
constexpr double SLACK = 1.01;

static bool check_links(const ClvBsp *bsp, uint32_t index, GError **error)
{
    const ClvBspNode *node = &bsp->nodes[index];
    uint32_t next_node = index + 1, next_fragment = node->first_fragment + node->n_fragments;
    bool sound = node->fragment_end <= bsp->tree.n_fragments && next_fragment <= node->fragment_end;
    for (int slot = 0; slot < 2 && sound; slot++) {
        if (node->children[slot] == CLV_NO_NODE)
            continue;
        sound = node->children[slot] == next_node && next_node < bsp->tree.n_nodes;
        if (!sound)
            break;
        const ClvBspNode *child = &bsp->nodes[next_node];
        sound = child->parent == index && child->depth == node->depth + 1 &&
                child->first_fragment == next_fragment;
        next_node = child->node_end;
        next_fragment = child->fragment_end;
    }
    if (index == 0)
        sound &= node->parent == CLV_NO_NODE && node->depth == 0 && node->first_fragment == 0 &&
                 next_node == bsp->tree.n_nodes && next_fragment == bsp->tree.n_fragments;
    if (!sound || node->node_end != next_node || node->fragment_end != next_fragment)
        return clv_fail(error, CLV_ERROR_INVALID, _("Node %u is linked wrongly"), index);
    return true;
}

static bool box_holds(ClvBox outer, ClvBox inner)
{
    const ClvBox both = clv_box_union(outer, inner);
    return clv_equal(both.min, outer.min) && clv_equal(both.max, outer.max);
}

static bool check_fragment(const ClvBsp *bsp, uint32_t node, uint32_t fragment, GError **error)
{
    const double tolerance = bsp->tree.tolerance * SLACK;
    const ClvWinding winding = clv_bsp_winding(bsp, fragment);
    const ClvBox bounds = clv_winding_bounds(winding);
    if (bsp->fragments[fragment].node != node || winding.count < 3 ||
        bsp->fragments[fragment].face >= bsp->faces->list.count)
        return clv_fail(error, CLV_ERROR_INVALID, _("Fragment %u is linked wrongly"), fragment);
    if (clv_classify_winding(bsp->nodes[node].plane, winding, tolerance) != CLV_COPLANAR)
        return clv_fail(error, CLV_ERROR_INVALID, _("Fragment %u is off the plane of its node, %u"),
                        fragment, node);

    for (uint32_t child = CLV_NO_NODE; node != CLV_NO_NODE;
         child = node, node = bsp->nodes[node].parent) {
        const ClvBspNode *above = &bsp->nodes[node];
        const ClvSide wrong = child == above->children[CLV_FRONT_CHILD] ? CLV_BACK : CLV_FRONT;
        if (child != CLV_NO_NODE && clv_classify_winding(above->plane, winding, tolerance) & wrong)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("Fragment %u is on the wrong side of node %u"), fragment, node);
        if (!box_holds(clv_bsp_node_bounds(bsp, node), bounds))
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("Fragment %u is outside the bounds of node %u"), fragment, node);
    }
    return true;
}

static bool check_coverage(const ClvBsp *bsp, GError **error)
{
    const uint32_t n_faces = bsp->faces->list.count;
    g_autofree double *areas = g_new0(double, n_faces + 1);
    for (uint32_t i = 0; i < bsp->tree.n_fragments; i++)
        areas[bsp->fragments[i].face] += clv_dot(clv_winding_area_vector(clv_bsp_winding(bsp, i)),
                                                 clv_bsp_fragment_plane(bsp, i).normal);
    for (uint32_t face = 0; face < n_faces; face++) {
        const ClvWinding winding = clv_polygons_winding(bsp->faces, face);
        const double allowed = bsp->tree.tolerance * clv_box_extent(clv_winding_bounds(winding));
        if (areas[face] == 0 || !(fabs(areas[face] - clv_winding_area(winding)) <= allowed))
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("The fragments of face %u do not add up to it"), face);
    }
    return true;
}

bool clv_bsp_validate(const ClvBsp *bsp, GError **error)
{
    for (uint32_t node = 0; node < bsp->tree.n_nodes; node++)
        if (!check_links(bsp, node, error))
            return false;
    for (uint32_t node = 0; node < bsp->tree.n_nodes; node++)
        for (uint32_t i = 0; i < bsp->nodes[node].n_fragments; i++)
            if (!check_fragment(bsp, node, bsp->nodes[node].first_fragment + i, error))
                return false;
    return check_coverage(bsp, error);
}
