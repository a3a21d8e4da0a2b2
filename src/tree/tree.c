#include "tree/tree.h"

#include "geom/polytope.h"

ClvPlace clv_tree_place_in(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    const uint32_t child = clv_tree_child(tree, node, slot);
    return child == CLV_NO_NODE ? (ClvPlace){node, (int32_t)slot}
                                : (ClvPlace){child, CLV_WHOLE_NODE};
}

ClvRun clv_tree_fragments_at(const ClvTree *tree, ClvPlace place)
{
    if (place.slot != CLV_WHOLE_NODE)
        return tree->kind->cell_fragments ? tree->kind->cell_fragments(tree, place) : (ClvRun){};
    const ClvNodeInfo info = clv_tree_node(tree, place.node);
    return (ClvRun){info.first_fragment, info.n_fragments};
}

ClvPlace clv_tree_fragment_place(const ClvTree *tree, uint32_t fragment)
{
    const uint32_t node = clv_tree_fragment(tree, fragment).node;
    for (uint32_t slot = 0; slot < clv_tree_node(tree, node).n_slots; slot++) {
        const ClvPlace place = clv_tree_place_in(tree, node, slot);
        const ClvRun run = clv_tree_fragments_at(tree, place);
        if (fragment - run.first < run.count)
            return place;
    }
    return (ClvPlace){node, CLV_WHOLE_NODE};
}

static uint32_t slot_of(const ClvTree *tree, uint32_t parent, uint32_t node)
{
    uint32_t slot = 0;
    while (clv_tree_child(tree, parent, slot) != node)
        slot++;
    return slot;
}

void clv_tree_path(const ClvTree *tree, ClvPlace place, ClvIndices *path)
{
    path->count = 0;
    uint32_t node = place.node, depth = clv_tree_node(tree, node).depth;
    uint32_t *slots = clv_array_extend(path, depth);
    while (depth > 0) {
        const uint32_t parent = clv_tree_node(tree, node).parent;
        slots[--depth] = slot_of(tree, parent, node);
        node = parent;
    }
    if (place.slot != CLV_WHOLE_NODE)
        clv_array_push(path, (uint32_t)place.slot);
}

ClvPlace clv_tree_follow(const ClvTree *tree, const ClvIndices *path)
{
    if (tree->n_nodes == 0)
        return CLV_NOWHERE;
    ClvPlace place = {0, CLV_WHOLE_NODE};
    CLV_EACH(slot, path) {
        if (place.slot != CLV_WHOLE_NODE || *slot >= clv_tree_node(tree, place.node).n_slots)
            return CLV_NOWHERE;
        place = clv_tree_place_in(tree, place.node, *slot);
    }
    return place;
}

/* Where children overlap, the one whose centre is nearest. */
static uint32_t child_around(const ClvTree *tree, uint32_t node, ClvVec3 point)
{
    uint32_t best = CLV_NO_NODE;
    double least = HUGE_VAL;
    for (uint32_t slot = 0, count = clv_tree_node(tree, node).n_slots; slot < count; slot++) {
        const uint32_t child = clv_tree_child(tree, node, slot);
        const ClvBox box =
            child == CLV_NO_NODE ? clv_box_empty() : clv_tree_node(tree, child).bounds;
        if (!clv_box_overlaps(box, (ClvBox){point, point}))
            continue;
        const double distance = clv_length(clv_sub(clv_box_centre(box), point));
        best = distance < least ? child : best;
        least = MIN(least, distance);
    }
    return best;
}

ClvPlace clv_tree_locate(const ClvTree *tree, ClvVec3 point)
{
    if (tree->n_nodes == 0)
        return CLV_NOWHERE;
    ClvPlace place = {0, CLV_WHOLE_NODE};
    while (place.slot == CLV_WHOLE_NODE) {
        const ClvNodeInfo node = clv_tree_node(tree, place.node);
        if (node.has_plane) {
            const bool behind = clv_plane_distance(node.plane, point) < 0;
            place = clv_tree_place_in(tree, place.node, behind ? CLV_BACK_CHILD : CLV_FRONT_CHILD);
            continue;
        }
        const uint32_t child = child_around(tree, place.node, point);
        if (child == CLV_NO_NODE)
            break;
        place.node = child;
    }
    return place;
}

static ClvBox bounds_at(const ClvTree *tree, ClvPlace place)
{
    const ClvRun run = clv_tree_fragments_at(tree, place);
    ClvBox box = clv_box_empty();
    for (uint32_t i = run.first; i < run.first + run.count; i++)
        box = clv_box_union(box, clv_winding_bounds(clv_tree_fragment(tree, i).winding));
    return box;
}

ClvRun clv_tree_fragments_below(const ClvTree *tree, ClvPlace place)
{
    if (place.slot != CLV_WHOLE_NODE)
        return clv_tree_fragments_at(tree, place);
    const ClvNodeInfo node = clv_tree_node(tree, place.node);
    return (ClvRun){node.first_fragment, node.fragment_end - node.first_fragment};
}

void clv_tree_query_box(const ClvTree *tree, ClvBox box, ClvIndices *fragments)
{
    for (uint32_t node = 0; node < tree->n_nodes;) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        if (!clv_box_overlaps(box, info.bounds)) {
            node = info.node_end;
            continue;
        }
        for (int32_t slot = CLV_WHOLE_NODE; slot < (int32_t)info.n_slots; slot++) {
            if (slot != CLV_WHOLE_NODE && clv_tree_child(tree, node, slot) != CLV_NO_NODE)
                continue;
            const ClvRun run = clv_tree_fragments_at(tree, (ClvPlace){node, slot});
            for (uint32_t i = run.first; i < run.first + run.count; i++)
                if (clv_box_overlaps(box, clv_winding_bounds(clv_tree_fragment(tree, i).winding)))
                    clv_array_push(fragments, i);
        }
        node++;
    }
}

ClvBox *clv_tree_exact_bounds(const ClvTree *tree)
{
    ClvBox *bounds = g_new(ClvBox, tree->n_nodes);
    for (uint32_t node = tree->n_nodes; node-- > 0;) {
        ClvBox box = bounds_at(tree, (ClvPlace){node, CLV_WHOLE_NODE});
        for (uint32_t slot = 0; slot < clv_tree_node(tree, node).n_slots; slot++) {
            const ClvPlace place = clv_tree_place_in(tree, node, slot);
            box = clv_box_union(box,
                                place.node == node ? bounds_at(tree, place) : bounds[place.node]);
        }
        bounds[node] = box;
    }
    return bounds;
}

ClvBox clv_tree_space(const ClvTree *tree)
{
    return clv_box_grow(tree->bounds, clv_box_extent(tree->bounds) / 16);
}

/* The planes that bound a place's cell, facing outward, the nearest ancestor's first. */
static void cell_planes(const ClvTree *tree, ClvPlace place, ClvPlanes *planes)
{
    for (uint32_t node = place.node, child = CLV_NO_NODE; node != CLV_NO_NODE;) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        const int32_t slot =
            child == CLV_NO_NODE ? place.slot : (int32_t)slot_of(tree, node, child);
        if (info.has_plane && slot != CLV_WHOLE_NODE)
            clv_array_push(planes,
                           slot == CLV_FRONT_CHILD ? clv_plane_flip(info.plane) : info.plane);
        child = node;
        node = info.parent;
    }
}

ClvWinding clv_tree_section(ClvArena *arena, const ClvTree *tree, ClvPlace place, ClvPlane plane)
{
    CLV_AUTO_ARRAY ClvPlanes planes = {};
    cell_planes(tree, place, &planes);
    return clv_polytope_section(arena, planes.at, planes.count, UINT32_MAX, plane,
                                clv_tree_space(tree), tree->tolerance);
}

void clv_tree_cell_faces(ClvArena *arena, const ClvTree *tree, ClvPlace place, ClvWindings *faces)
{
    CLV_AUTO_ARRAY ClvPlanes planes = {};
    cell_planes(tree, place, &planes);
    const ClvBox space = clv_tree_space(tree);
    clv_box_planes(space, clv_array_extend(&planes, 6));
    for (uint32_t i = 0; i < planes.count; i++) {
        const ClvWinding face =
            clv_polytope_section(arena, planes.at, planes.count, i, planes.at[i],
                                 clv_box_grow(space, clv_box_extent(space)), tree->tolerance);
        if (face.count > 0)
            clv_array_push(faces, face);
    }
}

static char *describe_plane(ClvPlane plane, const char *relation, const char *turned_relation)
{
    int first = 0;
    while (first < 2 && fabs(plane.normal.at[first]) < 0.0005)
        first++;
    if (plane.normal.at[first] < 0) {
        plane = clv_plane_flip(plane);
        relation = turned_relation;
    }
    GString *text = g_string_new(nullptr);
    for (int axis = 0; axis < 3; axis++) {
        const double factor = plane.normal.at[axis];
        if (fabs(factor) < 0.0005)
            continue;
        if (text->len > 0)
            g_string_append(text, factor < 0 ? " − " : " + ");
        if (fabs(factor) < 0.9995)
            g_string_append_printf(text, "%.3g", fabs(factor));
        g_string_append_c(text, "xyz"[axis]);
    }
    const double offset = round(plane.offset * 1000) / 1000;
    g_string_append_printf(text, " %s %s%.10g", relation, offset < 0 ? "−" : "", fabs(offset));
    return g_string_free(text, FALSE);
}

char *clv_plane_to_text(ClvPlane plane)
{
    return describe_plane(plane, "=", "=");
}

char *clv_plane_front_to_text(ClvPlane plane)
{
    return describe_plane(plane, ">", "<");
}
