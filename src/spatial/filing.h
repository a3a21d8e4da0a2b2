/* The nodes that the dynamic indexes share, and the two ways of filing an item among them.
 * Private to src/spatial. */
#pragma once

#include "spatial/dynamic.h"
#include "spatial/hierarchy.h"

constexpr uint32_t CLV_NO_ITEM = UINT32_MAX;
constexpr int CLV_DYNAMIC_SLOTS = 8;

typedef struct {
    ClvBox cell, bounds;
    uint32_t parent, children[CLV_DYNAMIC_SLOTS];
    uint32_t first, count; /* its list of items */
    int level;             /* an octree's depth; a BVH's height */
    bool divided;          /* an octree's node passes on the items that fit a child */
} ClvDynamicNode;

typedef struct {
    ClvBox box;
    uint32_t node, previous, next;
} ClvDynamicItem;

typedef struct {
    bool (*may_stay)(const ClvDynamic *dynamic, uint32_t node, ClvBox box);
    void (*insert)(ClvDynamic *dynamic, uint32_t item);
    void (*prune)(ClvDynamic *dynamic, uint32_t node); /* which has just lost an item */
} ClvFiling;

extern const ClvFiling clv_octree_filing, clv_bvh_filing;

struct ClvDynamic {
    const ClvFiling *filing;
    ClvIndexSettings settings;
    ClvBox space;
    uint32_t root;
    CLV_ARRAY(ClvDynamicNode) nodes;
    CLV_ARRAY(ClvDynamicItem) items;
    ClvIndices spare; /* nodes that are free for reuse */
};

/* It may move the nodes in memory. */
uint32_t clv_dynamic_add_node(ClvDynamic *dynamic, uint32_t parent, ClvBox bounds);

/* Puts `node`, or CLV_NO_NODE, in the place that `old` has under its parent or as the root. */
void clv_dynamic_replace_node(ClvDynamic *dynamic, uint32_t old, uint32_t node);

void clv_dynamic_link(ClvDynamic *dynamic, uint32_t item, uint32_t node);
void clv_dynamic_unlink(ClvDynamic *dynamic, uint32_t item);

/* Fills in the defaults, and holds the rest within their limits. */
ClvIndexSettings clv_index_complete_settings(const ClvIndexSettings *settings);
