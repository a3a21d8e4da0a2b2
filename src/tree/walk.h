/* The orders in which a tree's nodes can be visited, for any tree. */
#pragma once

#include "tree/tree.h"

typedef enum {
    CLV_PARENTS_FIRST,
    CLV_CHILDREN_FIRST,
    CLV_PARENTS_BETWEEN, /* after the first child; depth first only */
} ClvParentOrder;

typedef enum {
    CLV_FRONT_FIRST, /* slots in their order */
    CLV_BACK_FIRST,
    CLV_NEAR_FIRST, /* from the eye */
    CLV_FAR_FIRST,
} ClvChildOrder;

typedef struct {
    const char *name;
    const char *title; /* for gettext */
    bool breadth_first;
    ClvParentOrder parents;
    ClvChildOrder children;
} ClvWalkKind;

enum {
    CLV_WALK_BACK_TO_FRONT,
    CLV_WALK_FRONT_TO_BACK,
    CLV_N_WALKS = 10,
};

extern const ClvWalkKind clv_walks[CLV_N_WALKS];

static inline bool clv_walk_follows_eye(const ClvWalkKind *kind)
{
    return kind->children == CLV_NEAR_FIRST || kind->children == CLV_FAR_FIRST;
}

typedef CLV_ARRAY(ClvPlace) ClvPlaces;

/* Appends every node once, and every cell that holds fragments. An eye on a plane is in front of
 * it; children without a plane between them go by the distance of their bounds. */
void clv_tree_walk(const ClvTree *tree, const ClvWalkKind *kind, ClvEye eye, ClvPlaces *places);

/* Appends every fragment, back to front. */
void clv_tree_order_fragments(const ClvTree *tree, ClvEye eye, ClvIndices *fragments);

/* The same for those at and below one place. */
void clv_tree_order_below(const ClvTree *tree, ClvPlace start, ClvEye eye, ClvIndices *fragments);
