#include "tree/walk.h"

#include "base/error.h"

const ClvWalkKind clv_walks[CLV_N_WALKS] = {
    {"back-to-front", N_("Back to Front"), false, CLV_PARENTS_BETWEEN, CLV_FAR_FIRST},
    {"front-to-back", N_("Front to Back"), false, CLV_PARENTS_BETWEEN, CLV_NEAR_FIRST},
    {"depth-parents-front", N_("Depth First: Parent, Front, Back"), false, CLV_PARENTS_FIRST,
     CLV_FRONT_FIRST},
    {"depth-parents-back", N_("Depth First: Parent, Back, Front"), false, CLV_PARENTS_FIRST,
     CLV_BACK_FIRST},
    {"depth-children-front", N_("Depth First: Front, Back, Parent"), false, CLV_CHILDREN_FIRST,
     CLV_FRONT_FIRST},
    {"depth-children-back", N_("Depth First: Back, Front, Parent"), false, CLV_CHILDREN_FIRST,
     CLV_BACK_FIRST},
    {"breadth-parents-front", N_("Breadth First: Downward, Front First"), true, CLV_PARENTS_FIRST,
     CLV_FRONT_FIRST},
    {"breadth-parents-back", N_("Breadth First: Downward, Back First"), true, CLV_PARENTS_FIRST,
     CLV_BACK_FIRST},
    {"breadth-children-front", N_("Breadth First: Upward, Front First"), true, CLV_CHILDREN_FIRST,
     CLV_FRONT_FIRST},
    {"breadth-children-back", N_("Breadth First: Upward, Back First"), true, CLV_CHILDREN_FIRST,
     CLV_BACK_FIRST},
};

typedef struct {
    ClvPlace place;
    double rank;
    bool expands; /* otherwise it is due itself */
} Visit;

typedef CLV_ARRAY(Visit) Visits;

static int compare_ranks(const void *a, const void *b)
{
    return CLV_COMPARE(((const Visit *)a)->rank, ((const Visit *)b)->rank);
}

static double farness(const ClvTree *tree, const ClvNodeInfo *node, uint32_t slot, ClvPlace child,
                      ClvEye eye)
{
    if (node->has_plane)
        return (clv_eye_side(eye, node->plane) < 0) != slot;
    if (child.slot != CLV_WHOLE_NODE)
        return 0;
    const ClvVec3 centre = clv_box_centre(clv_tree_node(tree, child.node).bounds);
    return eye.w != 0 ? clv_distance(centre, eye.point) : -clv_dot(centre, eye.point);
}

/* Every slot of the node, in the order of the walk. */
static void list_children(const ClvTree *tree, uint32_t index, ClvChildOrder order, ClvEye eye,
                          Visits *children)
{
    const ClvNodeInfo node = clv_tree_node(tree, index);
    children->count = 0;
    for (uint32_t slot = 0; slot < node.n_slots; slot++) {
        const ClvPlace child = clv_tree_place_in(tree, index, slot);
        const double rank = order >= CLV_NEAR_FIRST ? farness(tree, &node, slot, child, eye) : slot;
        clv_array_push(children,
                       {child, order == CLV_BACK_FIRST || order == CLV_FAR_FIRST ? -rank : rank,
                        child.slot == CLV_WHOLE_NODE});
    }
    clv_array_sort(children, compare_ranks);
}

static bool counts(const ClvTree *tree, ClvPlace place)
{
    return place.slot == CLV_WHOLE_NODE || clv_tree_fragments_at(tree, place).count > 0;
}

static void walk_depth_first(const ClvTree *tree, ClvPlace start, const ClvWalkKind *kind,
                             ClvEye eye, ClvPlaces *places)
{
    CLV_AUTO_ARRAY Visits pending = {}, children = {};
    clv_array_push(&pending, {start, 0, start.slot == CLV_WHOLE_NODE});
    while (pending.count > 0) {
        const Visit visit = clv_array_pop(&pending);
        if (!visit.expands) {
            if (counts(tree, visit.place))
                clv_array_push(places, visit.place);
            continue;
        }
        list_children(tree, visit.place.node, kind->children, eye, &children);
        const uint32_t own = kind->parents == CLV_PARENTS_FIRST    ? 0
                             : kind->parents == CLV_CHILDREN_FIRST ? children.count
                                                                   : MIN(children.count, 1);
        clv_array_insert(&children, own, {visit.place, 0, false});
        while (children.count > 0)
            clv_array_push(&pending, clv_array_pop(&children));
    }
}

/* Going upward is going downward with the other child first, read backward. */
static void walk_breadth_first(const ClvTree *tree, const ClvWalkKind *kind, ClvEye eye,
                               ClvPlaces *places)
{
    const bool upward = kind->parents == CLV_CHILDREN_FIRST;
    const uint32_t first = places->count;
    CLV_AUTO_ARRAY Visits children = {};
    clv_array_push(places, {0, CLV_WHOLE_NODE});
    for (uint32_t i = first; i < places->count; i++) {
        if (places->at[i].slot != CLV_WHOLE_NODE)
            continue;
        list_children(tree, places->at[i].node, kind->children ^ upward, eye, &children);
        CLV_EACH(child, &children)
            if (counts(tree, child->place))
                clv_array_push(places, child->place);
    }
    for (uint32_t i = first, j = places->count - 1; upward && i < j; i++, j--) {
        const ClvPlace place = places->at[i];
        places->at[i] = places->at[j];
        places->at[j] = place;
    }
}

void clv_tree_walk(const ClvTree *tree, const ClvWalkKind *kind, ClvEye eye, ClvPlaces *places)
{
    if (tree->n_nodes > 0 && kind->breadth_first)
        walk_breadth_first(tree, kind, eye, places);
    else if (tree->n_nodes > 0)
        walk_depth_first(tree, (ClvPlace){0, CLV_WHOLE_NODE}, kind, eye, places);
}

void clv_tree_order_below(const ClvTree *tree, ClvPlace start, ClvEye eye, ClvIndices *fragments)
{
    CLV_AUTO_ARRAY ClvPlaces places = {};
    walk_depth_first(tree, start, &clv_walks[CLV_WALK_BACK_TO_FRONT], eye, &places);
    CLV_EACH(place, &places) {
        const ClvRun run = clv_tree_fragments_at(tree, *place);
        for (uint32_t i = 0; i < run.count; i++)
            clv_array_push(fragments, run.first + i);
    }
}

void clv_tree_order_fragments(const ClvTree *tree, ClvEye eye, ClvIndices *fragments)
{
    if (tree->n_nodes > 0)
        clv_tree_order_below(tree, (ClvPlace){0, CLV_WHOLE_NODE}, eye, fragments);
}
