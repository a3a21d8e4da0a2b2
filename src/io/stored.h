/* The tree that a game's own compiler left in a WAD or a BSP file. Shared by reference count and
 * immutable, so any thread may read it.
 *
 * Through tree/tree.h, it is renumbered in preorder from root 0. Only what has a plane is a node;
 * the file's leaves are the cells in the empty slots. The labels give the file's own numbers.
 *
 *              a fragment is                       held by    its face is
 *   Doom       a seg, from floor to ceiling        a cell     that side of its linedef
 *   Quake 1, 2 one of the file's faces             a node     what it joins into with like ones
 *   Quake 3    what a leaf has of a face it lists  a cell     a convex part of the file's face
 *
 * So clv_tree_fragments_at() reaches every fragment, and a node's own run does not. The `face` of a
 * fragment is for clv_tree_face(), and has nothing to do with the scene's surfaces. */
#pragma once

#include "io/origins.h"
#include "scene/problems.h"

typedef enum {
    CLV_STORED_DOOM,  /* ours compares with it when only walls split */
    CLV_STORED_QUAKE, /* of a .map, ours also keeps the faces toward the void */
} ClvStoredFamily;

typedef struct {
    ClvTree tree;
    ClvStoredFamily family;
    char *title; /* whose tree it is, such as "Doom nodes of MAP01" */
    uint32_t n_faces, n_leaves;
    uint32_t cuts; /* of all nodes */
    double area;   /* of all fragments */
} ClvStoredTree;

typedef struct {
    ClvItem item;         /* a subsector or a leaf */
    ClvItem sector;       /* in Doom */
    ClvState state;       /* solid or air */
    const char *contents; /* translated and static, such as "water"; null in Doom */
} ClvStoredLeaf;

/* What a fragment is in the file: a seg, its linedef and its sector; or a face. */
constexpr int CLV_FRAGMENT_ITEMS = 3;

ClvStoredLeaf clv_stored_leaf(const ClvStoredTree *stored, ClvPlace cell);

/* Appends the fragments that the leaf holds or, in Quake 1 and 2, lists. */
void clv_stored_leaf_fragments(const ClvStoredTree *stored, ClvPlace cell, ClvIndices *fragments);

/* CLV_FRAGMENT_ITEMS of them, of which some may be CLV_ITEM_NONE. clv_origins_find() leads from
 * these to the scene. */
const ClvItem *clv_stored_fragment_items(const ClvStoredTree *stored, uint32_t fragment);

/* The first place that has the item, or CLV_NOWHERE; and its first fragment, or CLV_NO_FRAGMENT. */
ClvPlace clv_stored_find(const ClvStoredTree *stored, ClvItem item, uint32_t *fragment);

/* What can be found: bit n is ClvItemKind n. */
unsigned clv_stored_kinds(const ClvStoredTree *stored);

/* The kind of problem that a stored tree has. */
#define CLV_STORED_PROBLEM "stored-tree"

/* Appends the ways in which the tree disagrees with its map. True if there are none. */
bool clv_stored_check(const ClvStoredTree *stored, const ClvJob *job, ClvProblems *problems);

ClvStoredTree *clv_stored_ref(ClvStoredTree *stored);
void clv_stored_unref(ClvStoredTree *stored);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvStoredTree, clv_stored_unref)
