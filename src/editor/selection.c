#include "editor/selection.h"

static uint64_t corner_key(uint32_t object, uint32_t corner)
{
    return (uint64_t)object << 32 | corner;
}

/* GLib's own hash of 64 bits looks only at the lower half. */
static guint hash_corner(const void *key)
{
    return (guint)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}

void clv_selection_clear(ClvSelection *selection)
{
    g_clear_pointer(&selection->objects, g_hash_table_unref);
    clv_selection_clear_parts(selection);
}

void clv_selection_clear_parts(ClvSelection *selection)
{
    clv_selection_clear_corners(selection);
    selection->side = (ClvSideRef){};
}

void clv_selection_clear_corners(ClvSelection *selection)
{
    g_clear_pointer(&selection->corners, g_hash_table_unref);
    selection->serial++;
}

uint32_t clv_selection_count(const ClvSelection *selection)
{
    return selection->objects ? g_hash_table_size(selection->objects) : 0;
}

uint32_t clv_selection_count_corners(const ClvSelection *selection)
{
    return selection->corners ? g_hash_table_size(selection->corners) : 0;
}

bool clv_selection_has(const ClvSelection *selection, uint32_t object)
{
    return selection->objects &&
           g_hash_table_contains(selection->objects, GUINT_TO_POINTER(object));
}

bool clv_selection_has_corner(const ClvSelection *selection, uint32_t object, uint32_t corner)
{
    const uint64_t key = corner_key(object, corner);
    return selection->corners && g_hash_table_contains(selection->corners, &key);
}

static gboolean is_corner_of(void *key, [[maybe_unused]] void *value, void *object)
{
    return *(const uint64_t *)key >> 32 == GPOINTER_TO_UINT(object);
}

void clv_selection_set(ClvSelection *selection, uint32_t object, bool selected)
{
    selection->serial++;
    if (!selection->objects)
        selection->objects = g_hash_table_new(nullptr, nullptr);
    if (selected) {
        g_hash_table_add(selection->objects, GUINT_TO_POINTER(object));
    } else if (g_hash_table_remove(selection->objects, GUINT_TO_POINTER(object))) {
        if (selection->corners)
            g_hash_table_foreach_remove(selection->corners, is_corner_of, GUINT_TO_POINTER(object));
        if (selection->side.object == object)
            selection->side = (ClvSideRef){};
    }
}

void clv_selection_set_corner(ClvSelection *selection, uint32_t object, uint32_t corner,
                              bool selected)
{
    const uint64_t key = corner_key(object, corner);
    selection->serial++;
    if (!selection->corners)
        selection->corners = g_hash_table_new_full(hash_corner, g_int64_equal, g_free, nullptr);
    if (selected) {
        g_hash_table_add(selection->corners, g_memdup2(&key, sizeof key));
        clv_selection_set(selection, object, true);
    } else {
        g_hash_table_remove(selection->corners, &key);
    }
}

void clv_selection_prune(ClvSelection *selection, const ClvScene *scene)
{
    ClvSelection kept = {};
    CLV_AUTO_ARRAY ClvIndices indices = {};
    clv_selection_list(selection, scene, &indices);
    if (indices.count == clv_selection_count(selection) && !selection->corners &&
        !selection->side.object)
        return;
    CLV_EACH(index, &indices) {
        const ClvObject *object = scene->objects.at[*index];
        clv_selection_set(&kept, object->id, true);
        for (uint32_t k = 0; selection->corners && k < clv_object_count_corners(object); k++)
            if (clv_selection_has_corner(selection, object->id, k))
                clv_selection_set_corner(&kept, object->id, k, true);
        if (selection->side.object == object->id &&
            selection->side.side < clv_object_count_sides(object))
            kept.side = selection->side;
    }
    clv_selection_clear(selection);
    kept.serial = selection->serial;
    *selection = kept;
}

/* False, with nothing appended, unless each object is still where it was last found. */
static bool list_as_before(const ClvSelection *selection, const ClvScene *scene,
                           ClvIndices *indices)
{
    CLV_AUTO_ARRAY ClvIndices found = {};
    GHashTableIter each;
    g_hash_table_iter_init(&each, selection->objects);
    for (void *id, *place; g_hash_table_iter_next(&each, &id, &place);) {
        const uint32_t index = GPOINTER_TO_UINT(place);
        if (index >= scene->objects.count || scene->objects.at[index]->id != GPOINTER_TO_UINT(id))
            return false;
        clv_array_push(&found, index);
    }
    clv_array_sort(&found, clv_compare_indices);
    clv_array_append(indices, found.at, found.count);
    return true;
}

void clv_selection_list(const ClvSelection *selection, const ClvScene *scene, ClvIndices *indices)
{
    uint32_t left = clv_selection_count(selection);
    /* Every motion asks several times, and should not search a large scene for a few objects. */
    const bool few = left < scene->objects.count / 16;
    if (left == 0 || (few && list_as_before(selection, scene, indices)))
        return;
    for (uint32_t i = 0; i < scene->objects.count && left > 0; i++) {
        const uint32_t id = scene->objects.at[i]->id;
        if (!clv_selection_has(selection, id))
            continue;
        if (few)
            g_hash_table_insert(selection->objects, GUINT_TO_POINTER(id), GUINT_TO_POINTER(i));
        clv_array_push(indices, i);
        left--;
    }
}

const ClvObject *clv_selection_only(const ClvSelection *selection, const ClvScene *scene)
{
    CLV_AUTO_ARRAY ClvIndices indices = {};
    if (clv_selection_count(selection) == 1)
        clv_selection_list(selection, scene, &indices);
    return indices.count == 1 ? scene->objects.at[indices.at[0]] : nullptr;
}

ClvSelected clv_selection_survey(const ClvSelection *selection, const ClvScene *scene)
{
    ClvSelected selected = {.bounds = clv_box_empty()};
    clv_selection_list(selection, scene, &selected.indices);
    const bool by_corners = clv_selection_count_corners(selection) > 0;
    CLV_EACH(index, &selected.indices) {
        const ClvObject *object = scene->objects.at[*index];
        (*(object->locked ? &selected.locked : &selected.unlocked[object->type]))++;
        selected.hidden += object->hidden;
        selected.hideable += !object->hidden && !object->locked;
        if (!by_corners)
            selected.bounds = clv_box_union(selected.bounds, object->bounds);
        for (uint32_t k = 0; by_corners && k < clv_object_count_corners(object); k++)
            if (clv_selection_has_corner(selection, object->id, k))
                selected.bounds = clv_box_add(selected.bounds, clv_object_corner(object, k));
    }
    return selected;
}

uint32_t clv_selected_count_unlocked(const ClvSelected *selected, unsigned types)
{
    uint32_t count = 0;
    for (ClvObjectType type = 0; type < CLV_N_OBJECT_TYPES; type++)
        count += types >> type & 1 ? selected->unlocked[type] : 0;
    return count;
}
