/* How a reader makes a stored tree. Private to src/io. It fills in the file's nodes and leaves,
 * links them, adds faces and fragments, and finishes. */
#pragma once

#include "io/stored.h"

/* Faults of one sort beyond this many say nothing new. */
constexpr int CLV_MAX_STORED_FAULTS = 20;

/* A node's number in the file, or −1 − n for leaf n. */
typedef int32_t ClvLink;

typedef struct {
    ClvPlane plane;
    ClvLink children[2]; /* by ClvChild */
    ClvBox boxes[2];     /* what the file claims to be round each child's fragments, or all space */
    uint32_t node;       /* set by linking: ours, or CLV_NO_NODE if nothing leads here */
} ClvFileNode;

/* What a leaf can list. */
enum {
    CLV_LISTED_FACES,
    CLV_LISTED_BRUSHES,
    CLV_N_LISTS,
};

typedef struct {
    ClvStoredLeaf info;
    ClvRun listed[CLV_N_LISTS]; /* within the draft's lists */
    ClvPlace place;             /* set by linking: the first cell that it is, or CLV_NOWHERE */
} ClvFileLeaf;

typedef struct {
    ClvNodeInfo info;
    uint32_t number;
    uint32_t children[2];
    ClvRun cells[2];
} ClvStoredNode;

typedef struct {
    ClvRun points;
    uint32_t face;
    ClvPlace place;
    ClvItem items[CLV_FRAGMENT_ITEMS];
} ClvStoredFragment;

typedef struct {
    ClvStoredTree stored;
    double slack; /* how far the format's rounding can move a corner */
    CLV_ARRAY(ClvFileNode) file_nodes;
    CLV_ARRAY(ClvFileLeaf) leaves;
    ClvIndices lists[CLV_N_LISTS];
    ClvProblems faults; /* what the reader saw to disagree with the map */

    CLV_ARRAY(ClvStoredNode) nodes;
    CLV_ARRAY(ClvStoredFragment) fragments;
    CLV_ARRAY(ClvRun) faces;
    ClvPoints3 points;
} ClvStoredDraft;

/* Takes over `title`. */
ClvStoredDraft *clv_stored_draft_new(ClvStoredFamily family, char *title, double slack);

/* Fails on a link that leads nowhere, or to a node that was already reached. */
bool clv_stored_draft_link(ClvStoredDraft *draft, ClvLink root, GError **error);

/* Gives its number. */
uint32_t clv_stored_draft_add_face(ClvStoredDraft *draft, ClvWinding winding);

/* In any order. Its points are set here. */
void clv_stored_draft_add_fragment(ClvStoredDraft *draft, ClvWinding winding,
                                   ClvStoredFragment fragment);

/* Takes over the reference. */
ClvStoredTree *clv_stored_draft_finish(ClvStoredDraft *draft);

/* The leaf in a cell. */
static inline const ClvFileLeaf *clv_stored_draft_leaf(const ClvStoredDraft *draft, ClvPlace cell)
{
    const ClvFileNode *node = &draft->file_nodes.at[draft->nodes.at[cell.node].number];
    return &draft->leaves.at[-1 - node->children[cell.slot]];
}

static inline ClvWinding clv_stored_draft_winding(const ClvStoredDraft *draft, ClvRun points)
{
    return (ClvWinding){draft->points.at + points.first, points.count};
}

/* Records a disagreement with the map, unless `*count` of its sort have been already. */
#define clv_stored_fault(problems, count, place, ...)                                              \
    ((*(count))++ < CLV_MAX_STORED_FAULTS                                                          \
         ? clv_problems_add(problems, CLV_STORED_PROBLEM, 0, place, __VA_ARGS__)                   \
         : (void)0)

extern const ClvTreeKind clv_stored_kind;

static inline void clv_stored_draft_unref(ClvStoredDraft *draft)
{
    clv_stored_unref((ClvStoredTree *)draft);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvStoredDraft, clv_stored_draft_unref)
