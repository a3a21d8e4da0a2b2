/* A finished stored tree: its side of the tree interface, and its look-ups. */
#include "io/stored_draft.h"

static const ClvItemKind listed_kinds[CLV_N_LISTS] = {CLV_ITEM_FACE, CLV_ITEM_BRUSH};

static const ClvStoredDraft *draft_of(const void *tree)
{
    return tree;
}

static ClvNodeInfo describe_node(const ClvTree *tree, uint32_t node)
{
    return draft_of(tree)->nodes.at[node].info;
}

static uint32_t find_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    return draft_of(tree)->nodes.at[node].children[slot];
}

static ClvFragmentInfo describe_fragment(const ClvTree *tree, uint32_t index)
{
    const ClvStoredFragment *fragment = &draft_of(tree)->fragments.at[index];
    return (ClvFragmentInfo){clv_stored_draft_winding(draft_of(tree), fragment->points),
                             fragment->face, fragment->place.node};
}

static ClvRun cell_fragments(const ClvTree *tree, ClvPlace cell)
{
    return draft_of(tree)->nodes.at[cell.node].cells[cell.slot];
}

static ClvWinding face_winding(const ClvTree *tree, uint32_t face)
{
    return clv_stored_draft_winding(draft_of(tree), draft_of(tree)->faces.at[face]);
}

static char *label_place(const ClvTree *tree, ClvPlace place)
{
    const ClvStoredDraft *draft = draft_of(tree);
    GString *label = g_string_new(nullptr);
    if (place.slot == CLV_WHOLE_NODE) {
        clv_item_append(label, (ClvItem){CLV_ITEM_NODE, draft->nodes.at[place.node].number});
    } else {
        const ClvStoredLeaf leaf = clv_stored_leaf(&draft->stored, place);
        clv_item_append(label, leaf.item);
        clv_item_append(label, leaf.sector);
        if (leaf.contents)
            g_string_append_printf(label, ", %s", leaf.contents);
    }
    return g_string_free(label, FALSE);
}

static char *label_fragment(const ClvTree *tree, uint32_t fragment)
{
    GString *label = g_string_new(nullptr);
    for (int i = 0; i < CLV_FRAGMENT_ITEMS; i++)
        clv_item_append(label, draft_of(tree)->fragments.at[fragment].items[i]);
    return g_string_free(label, FALSE);
}

const ClvTreeKind clv_stored_kind = {
    .node = describe_node,
    .child = find_child,
    .fragment = describe_fragment,
    .cell_fragments = cell_fragments,
    .face = face_winding,
    .place_label = label_place,
    .fragment_label = label_fragment,
};

ClvStoredLeaf clv_stored_leaf(const ClvStoredTree *stored, ClvPlace cell)
{
    return clv_stored_draft_leaf(draft_of(stored), cell)->info;
}

static bool leaf_lists(const ClvStoredDraft *draft, const ClvFileLeaf *leaf, ClvItem item)
{
    for (int list = 0; list < CLV_N_LISTS; list++)
        for (uint32_t i = 0; listed_kinds[list] == item.kind && i < leaf->listed[list].count; i++)
            if (draft->lists[list].at[leaf->listed[list].first + i] == item.number)
                return true;
    return false;
}

void clv_stored_leaf_fragments(const ClvStoredTree *stored, ClvPlace cell, ClvIndices *fragments)
{
    const ClvStoredDraft *draft = draft_of(stored);
    const ClvRun held = cell_fragments(&stored->tree, cell);
    for (uint32_t i = 0; i < held.count; i++)
        clv_array_push(fragments, held.first + i);
    /* A face that a leaf lists bounds it, so a node above the leaf has it. */
    const ClvFileLeaf *leaf = clv_stored_draft_leaf(draft, cell);
    for (uint32_t node = cell.node; node != CLV_NO_NODE; node = draft->nodes.at[node].info.parent) {
        const ClvNodeInfo *info = &draft->nodes.at[node].info;
        for (uint32_t i = info->first_fragment; i < info->first_fragment + info->n_fragments; i++)
            if (leaf_lists(draft, leaf, draft->fragments.at[i].items[0]))
                clv_array_push(fragments, i);
    }
}

const ClvItem *clv_stored_fragment_items(const ClvStoredTree *stored, uint32_t fragment)
{
    return draft_of(stored)->fragments.at[fragment].items;
}

ClvPlace clv_stored_find(const ClvStoredTree *stored, ClvItem item, uint32_t *fragment)
{
    const ClvStoredDraft *draft = draft_of(stored);
    *fragment = CLV_NO_FRAGMENT;
    if (item.kind == CLV_ITEM_NONE)
        return CLV_NOWHERE;
    if (item.kind == CLV_ITEM_NODE && item.number < draft->file_nodes.count)
        return (ClvPlace){draft->file_nodes.at[item.number].node, CLV_WHOLE_NODE};
    CLV_EACH(each, &draft->fragments) {
        for (int i = 0; i < CLV_FRAGMENT_ITEMS; i++) {
            if (clv_item_equal(each->items[i], item)) {
                *fragment = each - draft->fragments.at;
                return each->place;
            }
        }
    }
    CLV_EACH(leaf, &draft->leaves)
        if (leaf->place.node != CLV_NO_NODE &&
            (clv_item_equal(leaf->info.item, item) || leaf_lists(draft, leaf, item)))
            return leaf->place;
    return CLV_NOWHERE;
}

unsigned clv_stored_kinds(const ClvStoredTree *stored)
{
    if (stored->family == CLV_STORED_DOOM)
        return 1U << CLV_ITEM_NODE | 1U << CLV_ITEM_SUBSECTOR | 1U << CLV_ITEM_SEG |
               1U << CLV_ITEM_LINEDEF | 1U << CLV_ITEM_SECTOR;
    const bool has_brushes = draft_of(stored)->lists[CLV_LISTED_BRUSHES].count > 0;
    return 1U << CLV_ITEM_NODE | 1U << CLV_ITEM_LEAF | 1U << CLV_ITEM_FACE |
           (has_brushes ? 1U << CLV_ITEM_BRUSH : 0);
}

ClvStoredTree *clv_stored_ref(ClvStoredTree *stored)
{
    return stored ? g_atomic_rc_box_acquire(stored) : nullptr;
}

static void draft_clear(void *data)
{
    ClvStoredDraft *draft = data;
    g_free(draft->stored.title);
    clv_array_clear(&draft->file_nodes);
    clv_array_clear(&draft->leaves);
    for (int list = 0; list < CLV_N_LISTS; list++)
        clv_array_clear(&draft->lists[list]);
    clv_problems_clear(&draft->faults);
    clv_array_clear(&draft->nodes);
    clv_array_clear(&draft->fragments);
    clv_array_clear(&draft->faces);
    clv_array_clear(&draft->points);
}

void clv_stored_unref(ClvStoredTree *stored)
{
    if (stored)
        g_atomic_rc_box_release_full(stored, draft_clear);
}
