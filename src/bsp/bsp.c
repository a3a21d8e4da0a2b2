/* The finished tree: its flat layout, and its side of the tree interface. */
#include "bsp/draft.h"

typedef struct {
    const ClvDraftNode *draft;
    uint32_t parent;
    ClvChild slot;
} Visit;

typedef struct {
    const ClvDraftNode *draft;
    uint32_t first_point;
} Placed;

static ClvNodeInfo describe_node(const ClvTree *tree, uint32_t index)
{
    const ClvBsp *bsp = (const ClvBsp *)tree;
    const ClvBspNode *node = &bsp->nodes[index];
    return (ClvNodeInfo){
        .parent = node->parent,
        .depth = node->depth,
        .n_slots = 2,
        .has_plane = true,
        .plane = node->plane,
        .bounds = clv_bsp_node_bounds(bsp, index),
        .first_fragment = node->first_fragment,
        .n_fragments = node->n_fragments,
        .node_end = node->node_end,
        .fragment_end = node->fragment_end,
        .cuts = node->cuts,
    };
}

static uint32_t find_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    return ((const ClvBsp *)tree)->nodes[node].children[slot];
}

static ClvFragmentInfo describe_fragment(const ClvTree *tree, uint32_t index)
{
    const ClvBsp *bsp = (const ClvBsp *)tree;
    return (ClvFragmentInfo){clv_bsp_winding(bsp, index), bsp->fragments[index].face,
                             bsp->fragments[index].node};
}

static ClvWinding describe_face(const ClvTree *tree, uint32_t face)
{
    return clv_polygons_winding(((const ClvBsp *)tree)->faces, face);
}

static const ClvTreeKind bsp_kind = {.face = describe_face,
                                     .node = describe_node,
                                     .child = find_child,
                                     .fragment = describe_fragment};

static void append_node(ClvBsp *bsp, const Visit *visit, uint32_t *n_points)
{
    const ClvDraftNode *draft = visit->draft;
    const uint32_t index = bsp->tree.n_nodes++;
    ClvBspNode *node = &bsp->nodes[index];
    *node = (ClvBspNode){
        .plane = draft->splitter.plane,
        .children = {CLV_NO_NODE, CLV_NO_NODE},
        .first_fragment = bsp->tree.n_fragments,
        .n_fragments = draft->n_fragments,
        .parent = visit->parent,
        .depth = index == 0 ? 0 : bsp->nodes[visit->parent].depth + 1,
        .node_end = index + 1,
        .fragment_end = bsp->tree.n_fragments + draft->n_fragments,
        .splitter = draft->splitter.face,
        .cuts = draft->cuts,
    };
    if (index > 0)
        bsp->nodes[visit->parent].children[visit->slot] = index;
    bsp->tree.depth = MAX(bsp->tree.depth, node->depth + 1);
    bsp->cuts += draft->cuts;
    for (uint32_t i = 0; i < draft->n_fragments; i++) {
        const ClvDraftFragment *fragment = &draft->fragments[i];
        bsp->fragments[bsp->tree.n_fragments++] =
            (ClvFragment){fragment->face, index, *n_points, fragment->count};
        *n_points += fragment->count;
    }
}

/* Copies the corners of the node's own fragments, and bounds them. */
static void fill_node(ClvBsp *bsp, ClvBspNode *node, Placed placed)
{
    ClvBox box = clv_box_empty();
    ClvVec3 *points = bsp->points + placed.first_point;
    for (uint32_t i = 0; i < placed.draft->n_fragments; i++) {
        const ClvDraftFragment *fragment = &placed.draft->fragments[i];
        for (uint32_t k = 0; k < fragment->count; k++)
            box = clv_box_add(box, *points++ = fragment->points[k]);
    }
    /* The tolerance is many times a float's rounding at this distance from the origin. */
    box = clv_box_grow(box, bsp->tree.tolerance);
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis] = (float)(box.min.at[axis] - bsp->origin.at[axis]);
        node->max[axis] = (float)(box.max.at[axis] - bsp->origin.at[axis]);
    }
}

/* Children come after their parents, so one backward pass carries everything to the root. */
static void sum_subtrees(ClvBsp *bsp)
{
    for (uint32_t index = bsp->tree.n_nodes; index-- > 1;) {
        const ClvBspNode *node = &bsp->nodes[index];
        ClvBspNode *parent = &bsp->nodes[node->parent];
        for (int axis = 0; axis < 3; axis++) {
            parent->min[axis] = MIN(parent->min[axis], node->min[axis]);
            parent->max[axis] = MAX(parent->max[axis], node->max[axis]);
        }
        parent->node_end = MAX(parent->node_end, node->node_end);
        parent->fragment_end = MAX(parent->fragment_end, node->fragment_end);
    }
}

static void count_cuts(ClvBsp *bsp)
{
    for (uint32_t face = 0; face < bsp->faces->list.count; face++)
        bsp->face_cuts[face] = UINT32_MAX;
    for (uint32_t i = 0; i < bsp->tree.n_fragments; i++)
        bsp->face_cuts[bsp->fragments[i].face]++;
}

ClvBsp *clv_bsp_from_draft(const ClvDivider *divider, const ClvDraftNode *root, ClvDraftSize size)
{
    ClvBsp *bsp = g_new(ClvBsp, 1);
    *bsp = (ClvBsp){
        .tree = {.kind = &bsp_kind, .bounds = divider->bounds, .tolerance = divider->tolerance},
        .faces = divider->faces,
        .settings = *divider->settings,
        .nodes = g_new(ClvBspNode, size.nodes),
        .fragments = g_new(ClvFragment, size.fragments),
        .points = g_new(ClvVec3, size.points),
        .origin = divider->origin,
        .face_cuts = g_new(uint32_t, divider->faces->list.count),
    };
    CLV_AUTO_ARRAY CLV_ARRAY(Visit) visits = {};
    ClvIndices wall_nodes = {};
    CLV_AUTO_ARRAY CLV_ARRAY(Placed) placed = {};
    clv_array_reserve(&placed, size.nodes);
    uint32_t n_points = 0;
    if (root)
        clv_array_push(&visits, {root, CLV_NO_NODE, CLV_FRONT_CHILD});
    while (visits.count > 0) {
        const Visit visit = clv_array_pop(&visits);
        const uint32_t index = bsp->tree.n_nodes;
        clv_array_push(&placed, {visit.draft, n_points});
        append_node(bsp, &visit, &n_points);
        if (bsp->settings.walls_only && !visit.draft->in_cell)
            clv_array_push(&wall_nodes, index);
        for (int slot = CLV_BACK_CHILD; slot >= CLV_FRONT_CHILD; slot--)
            if (visit.draft->children[slot])
                clv_array_push(&visits, {visit.draft->children[slot], index, slot});
    }
#pragma omp parallel for num_threads(divider->threads) schedule(dynamic, 1024)
    for (uint32_t index = 0; index < placed.count; index++)
        fill_node(bsp, &bsp->nodes[index], placed.at[index]);
    sum_subtrees(bsp);
    count_cuts(bsp);
    if (bsp->settings.walls_only)
        bsp->walls = clv_wall_tree_new(bsp, wall_nodes);
    return bsp;
}

void clv_bsp_free(ClvBsp *bsp)
{
    if (!bsp)
        return;
    g_free(bsp->nodes);
    g_free(bsp->fragments);
    g_free(bsp->points);
    g_free(bsp->face_cuts);
    g_free(bsp->pins_applied);
    clv_wall_tree_free(bsp->walls);
    g_free(bsp);
}

ClvBox clv_bsp_node_bounds(const ClvBsp *bsp, uint32_t node)
{
    ClvBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.at[axis] = bsp->origin.at[axis] + (double)bsp->nodes[node].min[axis];
        box.max.at[axis] = bsp->origin.at[axis] + (double)bsp->nodes[node].max[axis];
    }
    return box;
}

double clv_bsp_area(const ClvBsp *bsp)
{
    double area = 0;
    for (uint32_t i = 0; i < bsp->tree.n_fragments; i++)
        area += clv_winding_area(clv_bsp_winding(bsp, i));
    return area;
}
