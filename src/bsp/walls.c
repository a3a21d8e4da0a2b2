/* The Walls Only view of a tree. */
#include "bsp/draft.h"

typedef struct ClvWallTree {
    ClvTree tree;
    const ClvBsp *bsp;
    ClvIndices nodes; /* the whole tree's number for each */
    uint32_t *before; /* for each of the whole tree's, and one more: how many of ours precede it */
} WallTree;

static bool is_ours(const WallTree *walls, uint32_t node)
{
    return node != CLV_NO_NODE && walls->before[node + 1] > walls->before[node];
}

static ClvNodeInfo describe_node(const ClvTree *tree, uint32_t index)
{
    const WallTree *walls = (const WallTree *)tree;
    ClvNodeInfo info = clv_tree_node(&walls->bsp->tree, walls->nodes.at[index]);
    info.parent = index == 0 ? CLV_NO_NODE : walls->before[info.parent];
    info.node_end = walls->before[info.node_end];
    return info;
}

static uint32_t find_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    const WallTree *walls = (const WallTree *)tree;
    const uint32_t child = walls->bsp->nodes[walls->nodes.at[node]].children[slot];
    return is_ours(walls, child) ? walls->before[child] : CLV_NO_NODE;
}

static ClvFragmentInfo describe_fragment(const ClvTree *tree, uint32_t index)
{
    const ClvBsp *bsp = ((const WallTree *)tree)->bsp;
    ClvFragmentInfo info = clv_tree_fragment(&bsp->tree, index);
    info.node = clv_bsp_inspected_node(bsp, info.node);
    return info;
}

static ClvRun cell_fragments(const ClvTree *tree, ClvPlace cell)
{
    const WallTree *walls = (const WallTree *)tree;
    const ClvBspNode *nodes = walls->bsp->nodes, *node = &nodes[walls->nodes.at[cell.node]];
    const uint32_t child = node->children[cell.slot];
    if (child == CLV_NO_NODE)
        return (ClvRun){cell.slot == CLV_FRONT_CHILD ? node->first_fragment + node->n_fragments
                                                     : node->fragment_end,
                        0};
    return (ClvRun){nodes[child].first_fragment,
                    nodes[child].fragment_end - nodes[child].first_fragment};
}

static ClvWinding describe_face(const ClvTree *tree, uint32_t face)
{
    return clv_tree_face(&((const WallTree *)tree)->bsp->tree, face);
}

WallTree *clv_wall_tree_new(const ClvBsp *bsp, ClvIndices nodes)
{
    static const ClvTreeKind kind = {.node = describe_node,
                                     .child = find_child,
                                     .fragment = describe_fragment,
                                     .cell_fragments = cell_fragments,
                                     .face = describe_face};
    WallTree *walls = g_new(WallTree, 1);
    *walls = (WallTree){bsp->tree, bsp, nodes, g_new(uint32_t, bsp->tree.n_nodes + 1)};
    walls->tree.kind = &kind;
    walls->tree.n_nodes = nodes.count;
    walls->tree.n_fragments = nodes.count > 0 ? bsp->tree.n_fragments : 0;
    walls->tree.depth = 0;
    CLV_EACH(node, &nodes)
        walls->tree.depth = MAX(walls->tree.depth, bsp->nodes[*node].depth + 1);
    for (uint32_t node = 0, count = 0; node <= bsp->tree.n_nodes; node++) {
        walls->before[node] = count;
        count += count < nodes.count && nodes.at[count] == node;
    }
    return walls;
}

void clv_wall_tree_free(WallTree *walls)
{
    if (!walls)
        return;
    clv_array_clear(&walls->nodes);
    g_free(walls->before);
    g_free(walls);
}

const ClvTree *clv_bsp_inspected(const ClvBsp *bsp)
{
    return bsp->walls ? &bsp->walls->tree : &bsp->tree;
}

uint32_t clv_bsp_node_of(const ClvBsp *bsp, uint32_t inspected_node)
{
    return bsp->walls ? bsp->walls->nodes.at[inspected_node] : inspected_node;
}

uint32_t clv_bsp_inspected_node(const ClvBsp *bsp, uint32_t node)
{
    while (bsp->walls && node != CLV_NO_NODE && !is_ours(bsp->walls, node))
        node = bsp->nodes[node].parent;
    return bsp->walls && node != CLV_NO_NODE ? bsp->walls->before[node] : node;
}
