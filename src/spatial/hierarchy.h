/* Nested boxes that hold numbered items: the shape that every index shares.
 * Private to src/spatial. */
#pragma once

#include "base/job.h"
#include "tree/tree.h"

/* In preorder: a node's first child follows it, and each child's `end` is the next child. */
typedef struct {
    ClvBox box;
    uint32_t first, count; /* its own run of the items, which are in preorder too */
    uint32_t parent, depth, end;
} ClvBoxNode;

typedef struct {
    CLV_ARRAY(ClvBoxNode) nodes;
    ClvIndices items;
    uint32_t depth; /* the nodes on the longest path */
} ClvHierarchy;

/* Appends a node, which owns the items that are added before the next one, and gives its number. */
uint32_t clv_hierarchy_add_node(ClvHierarchy *hierarchy, uint32_t parent, ClvBox box);
void clv_hierarchy_add_items(ClvHierarchy *hierarchy, const uint32_t *items, uint32_t count);

/* Call after the last node. */
void clv_hierarchy_finish(ClvHierarchy *hierarchy);
void clv_hierarchy_clear(ClvHierarchy *hierarchy);

/* Appends the items of the nodes that touch `box`. */
void clv_hierarchy_query(const ClvHierarchy *hierarchy, ClvBox box, ClvIndices *items);

/* The node that owns a place in the list of items. */
uint32_t clv_hierarchy_owner(const ClvHierarchy *hierarchy, uint32_t place);

/* A binary tree by the surface-area heuristic, without the empty boxes. Unfinished if cancelled. */
void clv_hierarchy_build(ClvHierarchy *hierarchy, const ClvBox *boxes, uint32_t count,
                         uint32_t max_depth, uint32_t leaf_size, ClvJob *job);

/* Half of the surface, which is in proportion to the share of all rays that meet the box. */
static inline double clv_box_half_area(ClvBox box)
{
    const ClvVec3 size = clv_box_size(box);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static inline bool clv_box_encloses(ClvBox outer, ClvBox inner)
{
    for (int axis = 0; axis < 3; axis++)
        if (inner.min.at[axis] < outer.min.at[axis] || inner.max.at[axis] > outer.max.at[axis])
            return false;
    return true;
}
