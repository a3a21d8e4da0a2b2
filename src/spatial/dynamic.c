#include "spatial/filing.h"

typedef struct {
    uint32_t node, depth;
} Visit;

bool clv_index_is_dynamic(ClvIndexType type)
{
    return type == CLV_INDEX_BVH || (type >= CLV_INDEX_OCTREE && type <= CLV_INDEX_LOOSE_QUADTREE);
}

ClvDynamic *clv_dynamic_new(const ClvIndexSettings *settings, ClvBox space)
{
    g_return_val_if_fail(clv_index_is_dynamic(settings->type), nullptr);
    ClvDynamic *dynamic = g_new(ClvDynamic, 1);
    *dynamic = (ClvDynamic){
        .filing = settings->type == CLV_INDEX_BVH ? &clv_bvh_filing : &clv_octree_filing,
        .settings = clv_index_complete_settings(settings),
        .space = clv_box_is_empty(space) ? (ClvBox){.max = clv_vec3(1, 1, 1)} : space,
        .root = CLV_NO_NODE,
    };
    return dynamic;
}

void clv_dynamic_free(ClvDynamic *dynamic)
{
    if (!dynamic)
        return;
    clv_array_clear(&dynamic->nodes);
    clv_array_clear(&dynamic->items);
    clv_array_clear(&dynamic->spare);
    g_free(dynamic);
}

uint32_t clv_dynamic_add_node(ClvDynamic *dynamic, uint32_t parent, ClvBox bounds)
{
    ClvDynamicNode node = {
        .cell = bounds, .bounds = bounds, .parent = parent, .first = CLV_NO_ITEM};
    for (int slot = 0; slot < CLV_DYNAMIC_SLOTS; slot++)
        node.children[slot] = CLV_NO_NODE;
    if (dynamic->spare.count == 0) {
        clv_array_push(&dynamic->nodes, node);
        return dynamic->nodes.count - 1;
    }
    dynamic->nodes.at[clv_array_last(&dynamic->spare)] = node;
    return clv_array_pop(&dynamic->spare);
}

void clv_dynamic_replace_node(ClvDynamic *dynamic, uint32_t old, uint32_t node)
{
    const uint32_t parent = dynamic->nodes.at[old].parent;
    uint32_t *link = parent == CLV_NO_NODE ? &dynamic->root : dynamic->nodes.at[parent].children;
    while (*link != old)
        link++;
    *link = node;
    if (node != CLV_NO_NODE)
        dynamic->nodes.at[node].parent = parent;
}

void clv_dynamic_link(ClvDynamic *dynamic, uint32_t item, uint32_t node)
{
    ClvDynamicNode *home = &dynamic->nodes.at[node];
    ClvDynamicItem *items = dynamic->items.at;
    items[item] = (ClvDynamicItem){items[item].box, node, CLV_NO_ITEM, home->first};
    if (home->first != CLV_NO_ITEM)
        items[home->first].previous = item;
    home->first = item;
    home->count++;
}

void clv_dynamic_unlink(ClvDynamic *dynamic, uint32_t item)
{
    ClvDynamicItem *items = dynamic->items.at, *gone = &items[item];
    ClvDynamicNode *home = &dynamic->nodes.at[gone->node];
    *(gone->previous == CLV_NO_ITEM ? &home->first : &items[gone->previous].next) = gone->next;
    if (gone->next != CLV_NO_ITEM)
        items[gone->next].previous = gone->previous;
    home->count--;
    gone->node = CLV_NO_NODE;
}

static uint32_t node_of(const ClvDynamic *dynamic, uint32_t item)
{
    return item < dynamic->items.count ? dynamic->items.at[item].node : CLV_NO_NODE;
}

void clv_dynamic_remove(ClvDynamic *dynamic, uint32_t item)
{
    const uint32_t node = node_of(dynamic, item);
    if (node == CLV_NO_NODE)
        return;
    clv_dynamic_unlink(dynamic, item);
    dynamic->filing->prune(dynamic, node);
}

bool clv_dynamic_place(ClvDynamic *dynamic, uint32_t item, ClvBox box)
{
    const uint32_t node = node_of(dynamic, item);
    if (node != CLV_NO_NODE && !clv_box_is_empty(box) &&
        dynamic->filing->may_stay(dynamic, node, box)) {
        dynamic->items.at[item].box = box;
        return false;
    }
    clv_dynamic_remove(dynamic, item);
    if (clv_box_is_empty(box))
        return false;
    while (dynamic->items.count <= item)
        clv_array_push(&dynamic->items, {.node = CLV_NO_NODE});
    dynamic->items.at[item].box = box;
    dynamic->filing->insert(dynamic, item);
    return true;
}

ClvBox clv_dynamic_home(const ClvDynamic *dynamic, uint32_t item)
{
    const uint32_t node = node_of(dynamic, item);
    return node == CLV_NO_NODE ? clv_box_empty() : dynamic->nodes.at[node].bounds;
}

void clv_dynamic_query_box(const ClvDynamic *dynamic, ClvBox box, ClvIndices *found)
{
    /* The root is always searched, because it also holds what is outside the space. */
    CLV_AUTO_ARRAY ClvIndices pending = {};
    if (dynamic->root != CLV_NO_NODE)
        clv_array_push(&pending, dynamic->root);
    while (pending.count > 0) {
        const ClvDynamicNode *node = &dynamic->nodes.at[clv_array_pop(&pending)];
        for (uint32_t item = node->first; item != CLV_NO_ITEM; item = dynamic->items.at[item].next)
            if (clv_box_overlaps(dynamic->items.at[item].box, box))
                clv_array_push(found, item);
        for (int slot = 0; slot < CLV_DYNAMIC_SLOTS; slot++)
            if (node->children[slot] != CLV_NO_NODE &&
                clv_box_overlaps(dynamic->nodes.at[node->children[slot]].bounds, box))
                clv_array_push(&pending, node->children[slot]);
    }
}

void clv_dynamic_visit(const ClvDynamic *dynamic, ClvDynamicVisitor *visitor, void *data)
{
    CLV_AUTO_ARRAY CLV_ARRAY(Visit) pending = {};
    if (dynamic->root != CLV_NO_NODE)
        clv_array_push(&pending, {dynamic->root, 0});
    while (pending.count > 0) {
        const Visit visit = clv_array_pop(&pending);
        const ClvDynamicNode *node = &dynamic->nodes.at[visit.node];
        visitor(node->cell, node->bounds, visit.depth, data);
        for (int slot = CLV_DYNAMIC_SLOTS; slot-- > 0;)
            if (node->children[slot] != CLV_NO_NODE)
                clv_array_push(&pending, {node->children[slot], visit.depth + 1});
    }
}
