#include "editor/history.h"

typedef struct {
    uint32_t index;
    void *item;
} Entry;

typedef CLV_ARRAY(Entry) Entries;
typedef CLV_ARRAY(void *) List;

/* By ClvDirection: the items that only the list before, or only the list after, has. */
typedef struct {
    Entries own[2];
} ListChange;

typedef struct {
    char *name;
    uint64_t state;
    ListChange objects, materials;
    ClvSettings *settings; /* before and after, or null */
} Step;

struct ClvHistory {
    CLV_ARRAY(Step) steps;
    uint32_t done;
    uint64_t last_state;
};

static List list_of(const void *items, uint32_t count)
{
    return (List){(void **)items, count, count};
}

/* The part of a list that may differ from the other one. */
typedef struct {
    List list;
    uint32_t next, end;
    GHashTable *places; /* each item's, plus 1; null until it is needed */
} Cursor;

/* How many places ahead the list has the item; UINT32_MAX if nowhere. */
static uint32_t distance_to(Cursor *cursor, const void *item)
{
    if (!cursor->places) {
        cursor->places = g_hash_table_new(nullptr, nullptr);
        for (uint32_t i = cursor->next; i < cursor->end; i++)
            g_hash_table_insert(cursor->places, cursor->list.at[i], GUINT_TO_POINTER(i + 1));
    }
    const uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(cursor->places, item));
    return place > cursor->next ? place - 1 - cursor->next : UINT32_MAX;
}

static void take(Cursor *cursor, Entries *own)
{
    clv_array_push(own, {cursor->next, g_atomic_rc_box_acquire(cursor->list.at[cursor->next])});
    cursor->next++;
}

static bool are_one_object(const void *a, const void *b)
{
    return ((const ClvObject *)a)->id == ((const ClvObject *)b)->id;
}

/* `is_edited`, unless it is null, tells an item that took another's place, which saves a search. */
static ListChange compare_lists(List before, List after, bool is_edited(const void *, const void *))
{
    Cursor old = {before, 0, before.count, nullptr}, new = {after, 0, after.count, nullptr};
    while (old.end > 0 && new.end > 0 && before.at[old.end - 1] == after.at[new.end - 1]) {
        old.end--;
        new.end--;
    }
    /* An item that moved leaves and comes back. Where the lists differ, the one that is further
     * from its place in the other list is taken to have moved. */
    ListChange change = {};
    while (old.next < old.end && new.next < new.end) {
        const void *was = before.at[old.next], *is = after.at[new.next];
        if (was == is) {
            old.next++;
            new.next++;
        } else if (is_edited && is_edited(was, is)) {
            take(&old, &change.own[CLV_UNDO]);
            take(&new, &change.own[CLV_REDO]);
        } else if (distance_to(&new, was) >= distance_to(&old, is)) {
            take(&old, &change.own[CLV_UNDO]);
        } else {
            take(&new, &change.own[CLV_REDO]);
        }
    }
    while (old.next < old.end)
        take(&old, &change.own[CLV_UNDO]);
    while (new.next < new.end)
        take(&new, &change.own[CLV_REDO]);
    g_clear_pointer(&old.places, g_hash_table_unref);
    g_clear_pointer(&new.places, g_hash_table_unref);
    return change;
}

static List apply_change(const ListChange *change, ClvDirection direction, List from)
{
    const Entries *coming = &change->own[direction], *going = &change->own[!direction];
    List to = {};
    for (uint32_t i = 0, came = 0, went = 0; i < from.count || came < coming->count;) {
        if (came < coming->count && coming->at[came].index == to.count) {
            clv_array_push(&to, g_atomic_rc_box_acquire(coming->at[came].item));
            came++;
            continue;
        }
        if (went < going->count && going->at[went].index == i)
            went++;
        else
            clv_array_push(&to, g_atomic_rc_box_acquire(from.at[i]));
        i++;
    }
    return to;
}

static size_t count_entries(const Step *step)
{
    return step->objects.own[0].count + step->objects.own[1].count + step->materials.own[0].count +
           step->materials.own[1].count;
}

static void clear_step(Step *step)
{
    for (int side = 0; side < 2; side++) {
        CLV_EACH(entry, &step->objects.own[side])
            clv_object_unref(entry->item);
        CLV_EACH(entry, &step->materials.own[side])
            clv_material_unref(entry->item);
        clv_array_clear(&step->objects.own[side]);
        clv_array_clear(&step->materials.own[side]);
        if (step->settings)
            clv_settings_clear(&step->settings[side]);
    }
    g_free(step->settings);
    g_free(step->name);
}

static void forget_undone(ClvHistory *history)
{
    while (history->steps.count > history->done)
        clear_step(&clv_array_pop(&history->steps));
}

ClvHistory *clv_history_new(void)
{
    return g_new0(ClvHistory, 1);
}

void clv_history_free(ClvHistory *history)
{
    if (!history)
        return;
    history->done = 0;
    forget_undone(history);
    clv_array_clear(&history->steps);
    g_free(history);
}

bool clv_history_record(ClvHistory *history, const char *name, const ClvScene *before,
                        const ClvScene *after)
{
    Step step = {
        .objects = compare_lists(list_of(before->objects.at, before->objects.count),
                                 list_of(after->objects.at, after->objects.count), are_one_object),
        .materials = compare_lists(list_of(before->materials.at, before->materials.count),
                                   list_of(after->materials.at, after->materials.count), nullptr),
    };
    if (!clv_settings_equal(&before->settings, &after->settings)) {
        step.settings = g_new0(ClvSettings, 2);
        clv_settings_assign(&step.settings[CLV_UNDO], &before->settings);
        clv_settings_assign(&step.settings[CLV_REDO], &after->settings);
    } else if (count_entries(&step) == 0) {
        return false;
    }
    step.name = g_strdup(name);
    step.state = ++history->last_state;
    forget_undone(history);
    clv_array_push(&history->steps, step);
    history->done++;
    return true;
}

const char *clv_history_name(const ClvHistory *history, ClvDirection direction)
{
    const uint32_t index = history->done - (direction == CLV_UNDO);
    return index < history->steps.count ? history->steps.at[index].name : nullptr;
}

ClvScene *clv_history_travel(ClvHistory *history, ClvDirection direction, const ClvScene *scene,
                             ClvIndices *brought)
{
    const Step *step =
        &history->steps.at[direction == CLV_UNDO ? --history->done : history->done++];
    const List objects =
        apply_change(&step->objects, direction, list_of(scene->objects.at, scene->objects.count));
    const List materials = apply_change(&step->materials, direction,
                                        list_of(scene->materials.at, scene->materials.count));
    CLV_EACH(entry, &step->objects.own[direction])
        clv_array_push(brought, entry->index);
    ClvScene *other = clv_scene_new();
    other->objects = (ClvObjects){(ClvObject **)objects.at, objects.count, objects.capacity};
    other->materials =
        (ClvMaterials){(ClvMaterial **)materials.at, materials.count, materials.capacity};
    clv_settings_assign(&other->settings,
                        step->settings ? &step->settings[direction] : &scene->settings);
    other->last_id = scene->last_id;
    return other;
}

uint64_t clv_history_state(const ClvHistory *history)
{
    return history->done > 0 ? history->steps.at[history->done - 1].state : 0;
}

size_t clv_history_bytes(const ClvHistory *history)
{
    size_t bytes = history->steps.capacity * sizeof(Step);
    CLV_EACH(step, &history->steps)
        for (int side = 0; side < 2; side++)
            bytes += (step->objects.own[side].capacity + step->materials.own[side].capacity) *
                     sizeof(Entry);
    return bytes;
}
