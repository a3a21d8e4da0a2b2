#include "io/stored_draft.h"

ClvStoredDraft *clv_stored_draft_new(ClvStoredFamily family, char *title, double slack)
{
    ClvStoredDraft *draft = g_atomic_rc_box_new0(ClvStoredDraft);
    draft->stored.tree.kind = &clv_stored_kind;
    draft->stored.family = family;
    draft->stored.title = title;
    draft->slack = slack;
    return draft;
}

typedef struct {
    ClvLink link;
    ClvPlace cell;
} Visit;

static bool link_leaf(ClvStoredDraft *draft, Visit visit, GError **error)
{
    const uint32_t number = -1 - visit.link;
    if (number >= draft->leaves.count)
        return clv_fail(error, CLV_ERROR_INVALID, _("the tree leads to leaf %u, and there are %u"),
                        number, draft->leaves.count);
    if (draft->leaves.at[number].place.node == CLV_NO_NODE) {
        draft->leaves.at[number].place = visit.cell;
        draft->stored.n_leaves++;
    }
    return true;
}

static bool link_node(ClvStoredDraft *draft, Visit visit, GError **error)
{
    const uint32_t number = visit.link, parent = visit.cell.node;
    if (number >= draft->file_nodes.count)
        return clv_fail(error, CLV_ERROR_INVALID, _("the tree leads to node %u, and there are %u"),
                        number, draft->file_nodes.count);
    ClvFileNode *node = &draft->file_nodes.at[number];
    if (node->node != CLV_NO_NODE)
        return clv_fail(error, CLV_ERROR_INVALID,
                        _("the tree has a cycle: node %u is reached twice"), number);
    if (!(fabs(clv_length(node->plane.normal) - 1) < 1e-6 && isfinite(node->plane.offset)))
        return clv_fail(error, CLV_ERROR_INVALID, _("node %u has no plane"), number);

    node->node = draft->nodes.count;
    const uint32_t depth = parent == CLV_NO_NODE ? 0 : draft->nodes.at[parent].info.depth + 1;
    if (parent != CLV_NO_NODE)
        draft->nodes.at[parent].children[visit.cell.slot] = node->node;
    const ClvNodeInfo info = {.parent = parent,
                              .depth = depth,
                              .n_slots = 2,
                              .has_plane = true,
                              .plane = node->plane,
                              .node_end = node->node + 1};
    clv_array_push(&draft->nodes,
                   {.info = info, .number = number, .children = {CLV_NO_NODE, CLV_NO_NODE}});
    draft->stored.tree.depth = MAX(draft->stored.tree.depth, depth + 1);
    return true;
}

bool clv_stored_draft_link(ClvStoredDraft *draft, ClvLink root, GError **error)
{
    CLV_EACH(node, &draft->file_nodes)
        node->node = CLV_NO_NODE;
    CLV_EACH(leaf, &draft->leaves)
        leaf->place = CLV_NOWHERE;
    CLV_AUTO_ARRAY CLV_ARRAY(Visit) visits = {};
    clv_array_push(&visits, {root, CLV_NOWHERE});
    while (visits.count > 0) {
        const Visit visit = clv_array_pop(&visits);
        if (!(visit.link < 0 ? link_leaf : link_node)(draft, visit, error))
            return false;
        for (int slot = CLV_BACK_CHILD; visit.link >= 0 && slot >= CLV_FRONT_CHILD; slot--)
            clv_array_push(&visits, {draft->file_nodes.at[visit.link].children[slot],
                                     {draft->nodes.count - 1, slot}});
    }
    draft->stored.tree.n_nodes = draft->nodes.count;
    return true;
}

static ClvRun add_points(ClvStoredDraft *draft, ClvWinding winding)
{
    clv_array_append(&draft->points, winding.points, winding.count);
    return (ClvRun){draft->points.count - winding.count, winding.count};
}

uint32_t clv_stored_draft_add_face(ClvStoredDraft *draft, ClvWinding winding)
{
    clv_array_push(&draft->faces, add_points(draft, winding));
    return draft->faces.count - 1;
}

void clv_stored_draft_add_fragment(ClvStoredDraft *draft, ClvWinding winding,
                                   ClvStoredFragment fragment)
{
    if (fragment.place.node == CLV_NO_NODE)
        return;
    fragment.points = add_points(draft, winding);
    clv_array_push(&draft->fragments, fragment);
    draft->stored.area += clv_winding_area(winding);
}

static uint32_t *count_at(ClvStoredDraft *draft, ClvPlace place)
{
    ClvStoredNode *node = &draft->nodes.at[place.node];
    return place.slot == CLV_WHOLE_NODE ? &node->info.n_fragments : &node->cells[place.slot].count;
}

/* Sizes go up from the leaves, and then starts come down from the root. */
static void lay_out_runs(ClvStoredDraft *draft)
{
    ClvStoredNode *nodes = draft->nodes.at;
    for (uint32_t i = draft->nodes.count; i-- > 0;) {
        ClvNodeInfo *info = &nodes[i].info;
        info->fragment_end += info->n_fragments + nodes[i].cells[0].count + nodes[i].cells[1].count;
        if (i > 0) {
            ClvNodeInfo *parent = &nodes[info->parent].info;
            parent->fragment_end += info->fragment_end;
            parent->node_end = MAX(parent->node_end, info->node_end);
        }
    }
    CLV_EACH(node, &draft->nodes) {
        uint32_t next = node->info.first_fragment + node->info.n_fragments;
        for (int slot = 0; slot < 2; slot++) {
            node->cells[slot].first = next;
            next += node->cells[slot].count;
            if (node->children[slot] != CLV_NO_NODE) {
                nodes[node->children[slot]].info.first_fragment = next;
                next += nodes[node->children[slot]].info.fragment_end;
            }
        }
        node->info.fragment_end = next;
    }
}

static void sort_fragments(ClvStoredDraft *draft)
{
    const uint32_t count = draft->fragments.count;
    g_autofree uint32_t *ranks = g_new(uint32_t, count);
    g_autofree ClvStoredFragment *unsorted =
        g_memdup2(draft->fragments.at, count * sizeof *unsorted);
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = (*count_at(draft, unsorted[i].place))++;
    lay_out_runs(draft);
    for (uint32_t i = 0; i < count; i++) {
        const ClvRun run = clv_tree_fragments_at(&draft->stored.tree, unsorted[i].place);
        draft->fragments.at[run.first + ranks[i]] = unsorted[i];
    }
}

/* Two fragments of a face that follow each other were parted by the lowest node above both. */
static void count_cuts(ClvStoredDraft *draft)
{
    g_autofree uint32_t *after_last = g_new0(uint32_t, draft->faces.count);
    for (uint32_t i = 0; i < draft->fragments.count; i++) {
        const ClvStoredFragment *fragment = &draft->fragments.at[i];
        const uint32_t after = after_last[fragment->face];
        after_last[fragment->face] = i + 1;
        if (after == 0 || clv_place_equal(draft->fragments.at[after - 1].place, fragment->place))
            continue;
        ClvNodeInfo *above = &draft->nodes.at[fragment->place.node].info;
        while (above->first_fragment >= after)
            above = &draft->nodes.at[above->parent].info;
        above->cuts++;
        draft->stored.cuts++;
    }
}

ClvStoredTree *clv_stored_draft_finish(ClvStoredDraft *draft)
{
    ClvTree *tree = &draft->stored.tree;
    tree->n_fragments = draft->fragments.count;
    draft->stored.n_faces = draft->faces.count;
    sort_fragments(draft);
    count_cuts(draft);
    g_autofree ClvBox *bounds = clv_tree_exact_bounds(tree);
    for (uint32_t i = 0; i < tree->n_nodes; i++)
        draft->nodes.at[i].info.bounds = bounds[i];
    tree->bounds = tree->n_nodes > 0 ? bounds[0] : clv_box_empty();
    tree->tolerance = clv_tolerance(tree->bounds);
    return &draft->stored;
}
