/* Octrees and quadtrees, tight and loose. An item is in one node: the deepest that holds it whole.
 * A loose node's bounds reach half a cell beyond its cell, so no border strands an item high up. */
#include "spatial/filing.h"
#include "spatial/structure.h"

/* Of a loose cell's side: larger items stay above, so that each has room to move in its node. */
constexpr double LARGEST_LOOSE_ITEM = 0.75;
constexpr int NO_SLOT = -1;

typedef struct {
    uint32_t node, parent;
} Visit;

static bool is_loose(const ClvDynamic *tree)
{
    return tree->settings.type == CLV_INDEX_LOOSE_OCTREE ||
           tree->settings.type == CLV_INDEX_LOOSE_QUADTREE;
}

static int count_axes(const ClvDynamic *tree)
{
    return tree->settings.type >= CLV_INDEX_QUADTREE ? 2 : 3;
}

static ClvBox child_cell(const ClvDynamic *tree, ClvBox cell, int slot)
{
    const ClvVec3 middle = clv_box_centre(cell);
    for (int axis = 0; axis < count_axes(tree); axis++)
        (slot >> axis & 1 ? &cell.min : &cell.max)->at[axis] = middle.at[axis];
    return cell;
}

static ClvBox bounds_of(const ClvDynamic *tree, ClvBox cell)
{
    const double slack = is_loose(tree) ? (cell.max.x - cell.min.x) / 2 : 0;
    for (int axis = 0; axis < count_axes(tree); axis++) {
        cell.min.at[axis] -= slack;
        cell.max.at[axis] += slack;
    }
    return cell;
}

/* The child that takes the box: the one around its centre, if it fits there. */
static int slot_for(const ClvDynamic *tree, const ClvDynamicNode *node, ClvBox box)
{
    if (!node->divided)
        return NO_SLOT;
    const ClvVec3 middle = clv_box_centre(node->cell), centre = clv_box_centre(box);
    const double largest = LARGEST_LOOSE_ITEM * (middle.x - node->cell.min.x);
    int slot = 0;
    for (int axis = 0; axis < count_axes(tree); axis++) {
        if (is_loose(tree) && clv_box_size(box).at[axis] > largest)
            return NO_SLOT;
        slot |= (centre.at[axis] >= middle.at[axis]) << axis;
    }
    return clv_box_encloses(bounds_of(tree, child_cell(tree, node->cell, slot)), box) ? slot
                                                                                      : NO_SLOT;
}

static bool may_stay(const ClvDynamic *tree, uint32_t number, ClvBox box)
{
    const ClvDynamicNode *node = &tree->nodes.at[number];
    return (number == tree->root || clv_box_encloses(node->bounds, box)) &&
           slot_for(tree, node, box) == NO_SLOT;
}

static uint32_t add_cell(ClvDynamic *tree, uint32_t parent, ClvBox cell)
{
    const uint32_t node = clv_dynamic_add_node(tree, parent, bounds_of(tree, cell));
    tree->nodes.at[node].cell = cell;
    tree->nodes.at[node].level = parent == CLV_NO_NODE ? 0 : tree->nodes.at[parent].level + 1;
    return node;
}

/* Files the item at or below the node, and gives the node that took it. */
static uint32_t sink(ClvDynamic *tree, uint32_t item, uint32_t node)
{
    for (;;) {
        const int slot = slot_for(tree, &tree->nodes.at[node], tree->items.at[item].box);
        if (slot == NO_SLOT)
            break;
        if (tree->nodes.at[node].children[slot] == CLV_NO_NODE) {
            const uint32_t child =
                add_cell(tree, node, child_cell(tree, tree->nodes.at[node].cell, slot));
            tree->nodes.at[node].children[slot] = child;
        }
        node = tree->nodes.at[node].children[slot];
    }
    clv_dynamic_link(tree, item, node);
    return node;
}

static bool is_overfull(const ClvDynamic *tree, uint32_t number)
{
    const ClvDynamicNode *node = &tree->nodes.at[number];
    return !node->divided && node->count > (uint32_t)tree->settings.leaf_size &&
           node->level + 1 < tree->settings.depth;
}

static void insert(ClvDynamic *tree, uint32_t item)
{
    if (tree->root == CLV_NO_NODE) {
        /* Square from the lowest corner, so that a flat scene does not lie in a dividing plane. */
        ClvBox cell = tree->space;
        for (int axis = 0; axis < count_axes(tree); axis++)
            cell.max.at[axis] =
                MAX(cell.max.at[axis], cell.min.at[axis] + clv_box_extent(tree->space));
        tree->root = add_cell(tree, CLV_NO_NODE, cell);
    }
    /* A leaf overflows by one item, so only a child that gets them all overflows in turn. */
    for (uint32_t node = sink(tree, item, tree->root); is_overfull(tree, node);) {
        const uint32_t full = node;
        tree->nodes.at[full].divided = true;
        for (uint32_t next = tree->nodes.at[full].first; next != CLV_NO_ITEM;) {
            const uint32_t moved = next;
            next = tree->items.at[moved].next;
            clv_dynamic_unlink(tree, moved);
            node = sink(tree, moved, full);
        }
    }
}

static void prune(ClvDynamic *tree, uint32_t node)
{
    while (node != CLV_NO_NODE && tree->nodes.at[node].count == 0) {
        for (int slot = 0; slot < CLV_DYNAMIC_SLOTS; slot++)
            if (tree->nodes.at[node].children[slot] != CLV_NO_NODE)
                return;
        clv_dynamic_replace_node(tree, node, CLV_NO_NODE);
        clv_array_push(&tree->spare, node);
        node = tree->nodes.at[node].parent;
    }
}

const ClvFiling clv_octree_filing = {may_stay, insert, prune};

bool clv_build_octree(ClvIndex *index, ClvJob *job, GError **error)
{
    g_autoptr(ClvDynamic) tree = clv_dynamic_new(&index->settings, index->tree.bounds);
    for (uint32_t face = 0; face < index->faces->list.count && !clv_job_cancelled(job); face++) {
        clv_dynamic_place(tree, face, index->boxes[face]);
        clv_job_report(job, (double)face / index->faces->list.count);
    }
    CLV_AUTO_ARRAY CLV_ARRAY(Visit) pending = {};
    if (tree->root != CLV_NO_NODE)
        clv_array_push(&pending, {tree->root, CLV_NO_NODE});
    while (pending.count > 0) {
        const Visit visit = clv_array_pop(&pending);
        const ClvDynamicNode *node = &tree->nodes.at[visit.node];
        const uint32_t number =
            clv_hierarchy_add_node(&index->hierarchy, visit.parent, node->bounds);
        for (uint32_t face = node->first; face != CLV_NO_ITEM; face = tree->items.at[face].next)
            clv_hierarchy_add_items(&index->hierarchy, &face, 1);
        for (int slot = CLV_DYNAMIC_SLOTS; slot-- > 0;)
            if (node->children[slot] != CLV_NO_NODE)
                clv_array_push(&pending, {node->children[slot], number});
    }
    clv_hierarchy_finish(&index->hierarchy);
    return clv_job_check(job, error);
}
