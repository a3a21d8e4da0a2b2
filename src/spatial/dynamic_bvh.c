/* The dynamic BVH: one item a leaf, in a box with room to move. Rotations keep it shallow. */
#include "spatial/filing.h"

/* Of an item's extent, on every side. */
constexpr double ROOM = 0.125;

static ClvBox with_room(ClvBox box, double rooms)
{
    return clv_box_grow(box, clv_box_extent(box) * ROOM * rooms);
}

/* An item that has shrunk a lot is filed anew too. */
static bool may_stay(const ClvDynamic *bvh, uint32_t node, ClvBox box)
{
    const ClvBox bounds = bvh->nodes.at[node].bounds;
    return clv_box_encloses(bounds, box) && clv_box_encloses(with_room(box, 8), bounds);
}

static void adopt(ClvDynamic *bvh, uint32_t parent, uint32_t first, uint32_t second)
{
    ClvDynamicNode *nodes = bvh->nodes.at, *node = &nodes[parent];
    node->children[0] = first;
    node->children[1] = second;
    nodes[first].parent = nodes[second].parent = parent;
    node->cell = node->bounds = clv_box_union(nodes[first].bounds, nodes[second].bounds);
    node->level = 1 + MAX(nodes[first].level, nodes[second].level);
}

static int taller_slot(const ClvDynamicNode *nodes, uint32_t node)
{
    return nodes[nodes[node].children[1]].level > nodes[nodes[node].children[0]].level;
}

/* Refits from the node up. Where one side is two levels taller, its taller half moves up. */
static void refit(ClvDynamic *bvh, uint32_t node)
{
    const ClvDynamicNode *nodes = bvh->nodes.at;
    for (; node != CLV_NO_NODE; node = nodes[node].parent) {
        const uint32_t tall = nodes[node].children[taller_slot(nodes, node)];
        uint32_t other = nodes[node].children[!taller_slot(nodes, node)];
        if (nodes[tall].level > nodes[other].level + 1) {
            const uint32_t raised = nodes[tall].children[taller_slot(nodes, tall)];
            adopt(bvh, tall, nodes[tall].children[!taller_slot(nodes, tall)], other);
            other = raised;
        }
        adopt(bvh, node, tall, other);
    }
}

static double growth(const ClvDynamicNode *node, ClvBox box)
{
    return clv_box_half_area(clv_box_union(node->bounds, box)) - clv_box_half_area(node->bounds);
}

static void insert(ClvDynamic *bvh, uint32_t item)
{
    const ClvBox box = with_room(bvh->items.at[item].box, 1);
    const uint32_t leaf = clv_dynamic_add_node(bvh, CLV_NO_NODE, box);
    clv_dynamic_link(bvh, item, leaf);
    if (bvh->root == CLV_NO_NODE) {
        bvh->root = leaf;
        return;
    }
    const uint32_t parent = clv_dynamic_add_node(bvh, CLV_NO_NODE, box);
    const ClvDynamicNode *nodes = bvh->nodes.at;
    uint32_t sibling = bvh->root;
    while (nodes[sibling].level > 0) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[growth(&nodes[children[1]], box) <= growth(&nodes[children[0]], box)];
    }
    clv_dynamic_replace_node(bvh, sibling, parent);
    adopt(bvh, parent, sibling, leaf);
    refit(bvh, parent);
}

static void prune(ClvDynamic *bvh, uint32_t leaf)
{
    const ClvDynamicNode *nodes = bvh->nodes.at;
    const uint32_t parent = nodes[leaf].parent;
    clv_array_push(&bvh->spare, leaf);
    if (parent == CLV_NO_NODE) {
        bvh->root = CLV_NO_NODE;
        return;
    }
    clv_dynamic_replace_node(bvh, parent,
                             nodes[parent].children[nodes[parent].children[0] == leaf]);
    clv_array_push(&bvh->spare, parent);
    refit(bvh, nodes[parent].parent);
}

const ClvFiling clv_bvh_filing = {may_stay, insert, prune};
