#include "spatial/bvh.h"

#define LEAF_ITEMS 4

typedef struct {
    ClvBox box;
    uint32_t number;
} Item;

/* In preorder: a query steps to the next node to descend, and to `end` to skip a subtree. */
typedef struct {
    ClvBox box;
    uint32_t first, count; /* its run of the items */
    uint32_t end;
} Node;

struct ClvBvh {
    CLV_ARRAY(Item) items;
    CLV_ARRAY(Node) nodes;
};

/* Splits at the middle of the centres' longest side; in half if that leaves one side empty. */
static uint32_t partition(Item *items, uint32_t count)
{
    ClvBox centres = clv_box_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = clv_box_add(centres, clv_box_centre(items[i].box));
    const int axis = clv_major_axis(clv_box_size(centres));
    const double middle = clv_box_centre(centres).at[axis];
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (clv_box_centre(items[i].box).at[axis] < middle) {
            const Item item = items[i];
            items[i] = items[below];
            items[below++] = item;
        }
    }
    return below > 0 && below < count ? below : count / 2;
}

ClvBvh *clv_bvh_build(const ClvBox *boxes, uint32_t count)
{
    ClvBvh *bvh = g_new0(ClvBvh, 1);
    for (uint32_t i = 0; i < count; i++)
        if (!clv_box_is_empty(boxes[i]))
            clv_array_push(&bvh->items, {boxes[i], i});

    CLV_AUTO_ARRAY CLV_ARRAY(Node) pending = {0};
    if (bvh->items.count > 0)
        clv_array_push(&pending, {.count = bvh->items.count});
    while (pending.count > 0) {
        const Node node = clv_array_pop(&pending);
        clv_array_push(&bvh->nodes, node);
        if (node.count > LEAF_ITEMS) {
            const uint32_t below = partition(bvh->items.at + node.first, node.count);
            clv_array_push(&pending, {.first = node.first + below, .count = node.count - below});
            clv_array_push(&pending, {.first = node.first, .count = below});
        }
    }

    for (uint32_t index = bvh->nodes.count; index-- > 0;) {
        Node *node = &bvh->nodes.at[index];
        if (node->count > LEAF_ITEMS) {
            const Node *first = node + 1, *second = &bvh->nodes.at[first->end];
            node->box = clv_box_union(first->box, second->box);
            node->end = second->end;
            continue;
        }
        node->box = clv_box_empty();
        node->end = index + 1;
        for (uint32_t i = 0; i < node->count; i++)
            node->box = clv_box_union(node->box, bvh->items.at[node->first + i].box);
    }
    return bvh;
}

void clv_bvh_free(ClvBvh *bvh)
{
    if (!bvh)
        return;
    clv_array_clear(&bvh->items);
    clv_array_clear(&bvh->nodes);
    g_free(bvh);
}

void clv_bvh_query_box(const ClvBvh *bvh, ClvBox box, ClvIndices *found)
{
    for (uint32_t index = 0; index < bvh->nodes.count;) {
        const Node *node = &bvh->nodes.at[index];
        if (!clv_box_overlaps(node->box, box)) {
            index = node->end;
            continue;
        }
        for (uint32_t i = 0; node->count <= LEAF_ITEMS && i < node->count; i++)
            if (clv_box_overlaps(bvh->items.at[node->first + i].box, box))
                clv_array_push(found, bvh->items.at[node->first + i].number);
        index++;
    }
}
