/* A tree as the builder's threads leave it: linked, and in no order. Private to src/bsp. */
#pragma once

#include "bsp/divide.h"

typedef struct {
    const ClvVec3 *points;
    uint32_t count, face;
} ClvDraftFragment;

typedef struct ClvDraftNode {
    ClvCandidate splitter;
    struct ClvDraftNode *children[2];
    uint32_t cuts : 31;
    bool in_cell : 1;
    uint32_t n_fragments;
    ClvDraftFragment fragments[];
} ClvDraftNode;

typedef struct {
    size_t nodes, fragments, points;
} ClvDraftSize;

/* `nodes` are those that are not in a cell, in order; it takes them over. */
struct ClvWallTree *clv_wall_tree_new(const ClvBsp *bsp, ClvIndices nodes);
void clv_wall_tree_free(struct ClvWallTree *walls);

/* Lays the draft out in preorder, which no longer shows which thread built what. */
ClvBsp *clv_bsp_from_draft(const ClvDivider *divider, const ClvDraftNode *root, ClvDraftSize size);
