#include "spatial/hierarchy.h"

uint32_t clv_hierarchy_add_node(ClvHierarchy *hierarchy, uint32_t parent, ClvBox box)
{
    const uint32_t node = hierarchy->nodes.count;
    const uint32_t depth = parent == CLV_NO_NODE ? 0 : hierarchy->nodes.at[parent].depth + 1;
    clv_array_push(&hierarchy->nodes, {box, hierarchy->items.count, 0, parent, depth, node + 1});
    hierarchy->depth = MAX(hierarchy->depth, depth + 1);
    return node;
}

void clv_hierarchy_add_items(ClvHierarchy *hierarchy, const uint32_t *items, uint32_t count)
{
    clv_array_append(&hierarchy->items, items, count);
    clv_array_last(&hierarchy->nodes).count += count;
}

void clv_hierarchy_finish(ClvHierarchy *hierarchy)
{
    for (uint32_t i = hierarchy->nodes.count; i-- > 1;) {
        const ClvBoxNode *node = &hierarchy->nodes.at[i];
        ClvBoxNode *parent = &hierarchy->nodes.at[node->parent];
        parent->end = MAX(parent->end, node->end);
        parent->box = clv_box_union(parent->box, node->box);
    }
}

void clv_hierarchy_clear(ClvHierarchy *hierarchy)
{
    clv_array_clear(&hierarchy->nodes);
    clv_array_clear(&hierarchy->items);
    hierarchy->depth = 0;
}

void clv_hierarchy_query(const ClvHierarchy *hierarchy, ClvBox box, ClvIndices *items)
{
    for (uint32_t i = 0; i < hierarchy->nodes.count;) {
        const ClvBoxNode *node = &hierarchy->nodes.at[i];
        if (clv_box_overlaps(node->box, box)) {
            clv_array_append(items, hierarchy->items.at + node->first, node->count);
            i++;
        } else {
            i = node->end;
        }
    }
}

uint32_t clv_hierarchy_owner(const ClvHierarchy *hierarchy, uint32_t place)
{
    uint32_t low = 0, high = hierarchy->nodes.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (hierarchy->nodes.at[middle].first <= place)
            low = middle;
        else
            high = middle;
    }
    return low;
}
