/* An index's side of the tree interface. */
#include "spatial/structure.h"

static bool has_plane(const ClvIndex *index, uint32_t node)
{
    return index->walk == CLV_WALK_PLANES && index->hierarchy.nodes.at[node].end > node + 1;
}

static ClvNodeInfo describe_node(const ClvTree *tree, uint32_t number)
{
    const ClvIndex *index = (const ClvIndex *)tree;
    const ClvBoxNode *nodes = index->hierarchy.nodes.at, *node = &nodes[number];
    ClvNodeInfo info = {
        .parent = node->parent,
        .depth = node->depth,
        .has_plane = has_plane(index, number),
        .bounds = node->box,
        .first_fragment = node->first,
        .n_fragments = node->count,
        .node_end = node->end,
        .fragment_end = nodes[node->end - 1].first + nodes[node->end - 1].count,
    };
    if (info.has_plane) {
        info.plane = index->forks.at[number].plane;
        info.n_slots = 2;
    } else {
        for (uint32_t child = number + 1; child < node->end; child = nodes[child].end)
            info.n_slots++;
    }
    return info;
}

static uint32_t find_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    const ClvIndex *index = (const ClvIndex *)tree;
    if (has_plane(index, node))
        return index->forks.at[node].children[slot];
    uint32_t child = node + 1;
    while (slot-- > 0)
        child = index->hierarchy.nodes.at[child].end;
    return child;
}

static ClvFragmentInfo describe_fragment(const ClvTree *tree, uint32_t fragment)
{
    const ClvIndex *index = (const ClvIndex *)tree;
    const uint32_t face = index->hierarchy.items.at[fragment];
    return (ClvFragmentInfo){.winding = clv_polygons_winding(index->faces, face),
                             .face = face,
                             .node = clv_hierarchy_owner(&index->hierarchy, fragment)};
}

const ClvTreeKind clv_index_tree_kind = {
    .node = describe_node, .child = find_child, .fragment = describe_fragment};

const ClvTree *clv_index_tree(const ClvIndex *index)
{
    return index->bsp ? &index->bsp->tree : &index->tree;
}

const ClvSphere *clv_index_sphere(const ClvIndex *index, uint32_t node)
{
    return index->spheres ? &index->spheres[node] : nullptr;
}
