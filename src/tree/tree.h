/* The read-only interface to any tree that divides space. The inspector knows only this.
 * Nodes are numbered in preorder from the root, 0, so a subtree is a run of numbers; so are its
 * fragments. A tree is immutable, and any thread may read it. */
#pragma once

#include "geom/winding.h"

constexpr uint32_t CLV_NO_NODE = UINT32_MAX;
constexpr uint32_t CLV_NO_FRAGMENT = UINT32_MAX;
constexpr uint32_t CLV_NO_FACE = UINT32_MAX;

/* The slots of a node with a plane. */
typedef enum {
    CLV_FRONT_CHILD,
    CLV_BACK_CHILD,
} ClvChild;

typedef struct {
    uint32_t parent; /* CLV_NO_NODE for the root */
    uint32_t depth;  /* 0 for the root */
    uint32_t n_slots;
    bool has_plane;
    ClvPlane plane;
    ClvBox bounds; /* of everything in the subtree */
    uint32_t first_fragment, n_fragments;
    uint32_t node_end, fragment_end; /* one past the subtree's last */
    uint32_t cuts;                   /* fragments that the plane cut in two */
} ClvNodeInfo;

typedef struct {
    ClvWinding winding;
    uint32_t face, node;
} ClvFragmentInfo;

/* A node, or one of its empty cells. */
typedef struct {
    uint32_t node; /* CLV_NO_NODE for nowhere */
    int32_t slot;  /* CLV_WHOLE_NODE, or the slot of the cell */
} ClvPlace;

constexpr int CLV_WHOLE_NODE = -1;
constexpr ClvPlace CLV_NOWHERE = {CLV_NO_NODE, CLV_WHOLE_NODE};

typedef struct {
    uint32_t first, count;
} ClvRun;

static inline bool clv_run_holds(ClvRun run, uint32_t number)
{
    return number - run.first < run.count;
}

typedef struct ClvTree ClvTree;

typedef struct {
    ClvNodeInfo (*node)(const ClvTree *tree, uint32_t node);
    /* CLV_NO_NODE for an empty slot, which is a convex cell. */
    uint32_t (*child)(const ClvTree *tree, uint32_t node, uint32_t slot);
    ClvFragmentInfo (*fragment)(const ClvTree *tree, uint32_t fragment);

    /* The rest may be null. The functions below describe them. */
    ClvRun (*cell_fragments)(const ClvTree *tree, ClvPlace cell);
    ClvWinding (*face)(const ClvTree *tree, uint32_t face);
    char *(*place_label)(const ClvTree *tree, ClvPlace place);
    char *(*fragment_label)(const ClvTree *tree, uint32_t fragment);
} ClvTreeKind;

/* The first member of each kind of tree. */
struct ClvTree {
    const ClvTreeKind *kind;
    uint32_t n_nodes, n_fragments;
    uint32_t depth; /* the nodes on the longest path */
    ClvBox bounds;
    double tolerance;
};

static inline bool clv_place_equal(ClvPlace a, ClvPlace b)
{
    return a.node == b.node && a.slot == b.slot;
}

static inline ClvNodeInfo clv_tree_node(const ClvTree *tree, uint32_t node)
{
    return tree->kind->node(tree, node);
}

static inline uint32_t clv_tree_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    return tree->kind->child(tree, node, slot);
}

static inline ClvFragmentInfo clv_tree_fragment(const ClvTree *tree, uint32_t fragment)
{
    return tree->kind->fragment(tree, fragment);
}

/* The fragments in a node's plane, or those that a cell holds, as a leaf of a game's tree does.
 * A cell's come where a subtree in its slot would have its own, and their `node` is its parent. */
ClvRun clv_tree_fragments_at(const ClvTree *tree, ClvPlace place);

/* The fragments of a place and of everything below it. */
ClvRun clv_tree_fragments_below(const ClvTree *tree, ClvPlace place);

/* The node or the cell that holds a fragment. */
ClvPlace clv_tree_fragment_place(const ClvTree *tree, uint32_t fragment);

/* A fragment's `face` before any cut; empty if the tree does not keep its faces. */
static inline ClvWinding clv_tree_face(const ClvTree *tree, uint32_t face)
{
    return tree->kind->face ? tree->kind->face(tree, face) : (ClvWinding){};
}

/* What the tree's own file calls them, newly allocated; or null if it has no other names. */
static inline char *clv_tree_place_label(const ClvTree *tree, ClvPlace place)
{
    return tree->kind->place_label ? tree->kind->place_label(tree, place) : nullptr;
}

static inline char *clv_tree_fragment_label(const ClvTree *tree, uint32_t fragment)
{
    return tree->kind->fragment_label ? tree->kind->fragment_label(tree, fragment) : nullptr;
}

/* The child in that slot, or the cell if there is none. */
ClvPlace clv_tree_place_in(const ClvTree *tree, uint32_t node, uint32_t slot);

/* Sets `path` to the slots that lead from the root to the place. */
void clv_tree_path(const ClvTree *tree, ClvPlace place, ClvIndices *path);

/* Where a path leads, or CLV_NOWHERE if it runs off the tree. */
ClvPlace clv_tree_follow(const ClvTree *tree, const ClvIndices *path);

/* The cell that holds a point; where nodes have no plane, the deepest whose box does. */
ClvPlace clv_tree_locate(const ClvTree *tree, ClvVec3 point);

/* Appends the fragments whose bounds meet the box. */
void clv_tree_query_box(const ClvTree *tree, ClvBox box, ClvIndices *fragments);

/* For each node, the tightest box around its subtree's fragments. Free it with g_free(). */
ClvBox *clv_tree_exact_bounds(const ClvTree *tree);

/* The box that stands in for all of space when a cell is open on some side. */
ClvBox clv_tree_space(const ClvTree *tree);

/* The part of `plane` that is inside the place's cell. */
ClvWinding clv_tree_section(ClvArena *arena, const ClvTree *tree, ClvPlace place, ClvPlane plane);

/* Appends the faces of the place's cell, looking outward. */
void clv_tree_cell_faces(ClvArena *arena, const ClvTree *tree, ClvPlace place, ClvWindings *faces);

/* An equation for people, such as "x = 128" or "0.6x − 0.8y = 12.5". It never begins with a minus,
 * so it does not tell which side is the front; the inequality of that side does. */
char *clv_plane_to_text(ClvPlane plane);
char *clv_plane_front_to_text(ClvPlane plane);
