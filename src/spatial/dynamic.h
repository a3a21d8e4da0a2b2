/* Indexes of boxes that change without a rebuild: octrees and quadtrees, tight or loose, and a
 * BVH. Items are numbered by the caller, and memory follows the largest number. One thread at a
 * time may change an index. */
#pragma once

#include "spatial/index.h"

typedef struct ClvDynamic ClvDynamic;

/* Whether clv_dynamic_new() takes the type. */
bool clv_index_is_dynamic(ClvIndexType type);

/* An octree or a quadtree divides `space`, and keeps boxes that leave it in its root. */
ClvDynamic *clv_dynamic_new(const ClvIndexSettings *settings, ClvBox space);
void clv_dynamic_free(ClvDynamic *dynamic);

/* Inserts the item or moves it; an empty box removes it. True if it is filed anew: a move that
 * leaves it in its node gives false. */
bool clv_dynamic_place(ClvDynamic *dynamic, uint32_t item, ClvBox box);
void clv_dynamic_remove(ClvDynamic *dynamic, uint32_t item);

/* The bounds of the node that holds the item, within which it may move; empty if it is absent. */
ClvBox clv_dynamic_home(const ClvDynamic *dynamic, uint32_t item);

/* Appends the items whose boxes touch `box`, in no order. */
void clv_dynamic_query_box(const ClvDynamic *dynamic, ClvBox box, ClvIndices *found);

/* Shows each node, parents first. `cell` is the same as `bounds` unless the tree is loose. */
typedef void ClvDynamicVisitor(ClvBox cell, ClvBox bounds, uint32_t depth, void *data);
void clv_dynamic_visit(const ClvDynamic *dynamic, ClvDynamicVisitor *visitor, void *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvDynamic, clv_dynamic_free)
