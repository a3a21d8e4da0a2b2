/* Objects are immutable, so a shape's carving holds for as long as the same objects touch it in
 * the same order. */
#include "scene/cache.h"

constexpr int PARALLEL_OBJECTS = 64;

typedef struct {
    ClvObject *object;
    uint64_t serial; /* never reused, as an address might be */
    uint64_t last_update;
    ClvSolid *solid;
    CLV_ARRAY(uint64_t) neighbours; /* the serials that it was carved with, itself among them */
    ClvCarving carving;
} Entry;

struct ClvSurfaceCache {
    GHashTable *entries; /* by object */
    double tolerance;
    uint64_t serials, updates;
};

/* One thread's working memory. */
typedef struct {
    ClvCarver *carver;
    ClvIndices near;
    CLV_ARRAY(ClvShape) shapes;
} Scratch;

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->solid);
    clv_array_clear(&entry->neighbours);
    clv_carving_clear(&entry->carving);
    clv_object_unref(entry->object);
    g_free(entry);
}

ClvSurfaceCache *clv_surface_cache_new(void)
{
    ClvSurfaceCache *cache = g_new0(ClvSurfaceCache, 1);
    cache->entries = g_hash_table_new_full(nullptr, nullptr, nullptr, entry_free);
    return cache;
}

void clv_surface_cache_free(ClvSurfaceCache *cache)
{
    if (cache)
        g_hash_table_unref(cache->entries);
    g_free(cache);
}

static Entry *find_entry(ClvSurfaceCache *cache, ClvObject *object)
{
    Entry *entry = g_hash_table_lookup(cache->entries, object);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->object = clv_object_ref(object);
        entry->serial = cache->serials++;
        g_hash_table_insert(cache->entries, object, entry);
    }
    entry->last_update = cache->updates;
    return entry;
}

static gboolean is_stale([[maybe_unused]] void *object, void *entry, void *cache)
{
    return ((const Entry *)entry)->last_update != ((const ClvSurfaceCache *)cache)->updates;
}

static void refresh(Entry *const *entries, uint32_t index, const ClvBvh *bvh, double tolerance,
                    Scratch *scratch)
{
    Entry *entry = entries[index];
    scratch->near.count = 0;
    if (!entry->object->non_solid)
        clv_bvh_query_box(bvh, clv_box_grow(entry->object->bounds, tolerance), &scratch->near);
    if (scratch->near.count == 0)
        clv_array_push(&scratch->near, index);
    clv_array_sort(&scratch->near, clv_compare_indices);

    bool same = entry->neighbours.count == scratch->near.count;
    for (uint32_t i = 0; same && i < scratch->near.count; i++)
        same = entry->neighbours.at[i] == entries[scratch->near.at[i]]->serial;
    if (same)
        return;

    uint32_t self = 0;
    entry->neighbours.count = scratch->shapes.count = 0;
    clv_array_reserve(&entry->neighbours, scratch->near.count);
    CLV_EACH(near, &scratch->near) {
        self += *near < index;
        clv_array_push(&entry->neighbours, entries[*near]->serial);
        clv_array_push(&scratch->shapes, {entries[*near]->object, entries[*near]->solid});
    }
    clv_carving_clear(&entry->carving);
    entry->carving = clv_carve(scratch->carver, scratch->shapes.at, scratch->shapes.count, self);
}

/* `entries` and `boxes` are by object. Gives the index of the boxes. */
static ClvBvh *refresh_all(Entry *const *entries, const ClvBox *boxes, uint32_t count,
                           double tolerance, ClvJob *job)
{
    ClvBvh *bvh = nullptr;
#pragma omp parallel num_threads(clv_job_threads(job)) if (count >= PARALLEL_OBJECTS)
    {
#pragma omp single nowait
        bvh = clv_bvh_build(boxes, count);
        ClvArena arena = {};
#pragma omp for schedule(dynamic, 8)
        for (uint32_t i = 0; i < count; i++) {
            if (entries[i] && !entries[i]->solid && !clv_job_cancelled(job))
                entries[i]->solid = clv_solid_new(&arena, entries[i]->object, tolerance);
            clv_arena_reset(&arena);
        }
        clv_arena_clear(&arena);
        Scratch scratch = {.carver = clv_carver_new(tolerance)};
#pragma omp for schedule(dynamic, 8) nowait
        for (uint32_t i = 0; i < count; i++) {
            if (entries[i] && !clv_job_cancelled(job))
                refresh(entries, i, bvh, tolerance, &scratch);
            if (i % 256 == 0)
                clv_job_report(job, (double)i / count);
        }
        clv_carver_free(scratch.carver);
        clv_array_clear(&scratch.near);
        clv_array_clear(&scratch.shapes);
    }
    return bvh;
}

bool clv_surface_cache_update(ClvSurfaceCache *cache, const ClvScene *scene, double tolerance,
                              ClvJob *job, const ClvCarving **carvings, ClvBvh **shapes)
{
    if (cache->tolerance != tolerance)
        g_hash_table_remove_all(cache->entries);
    cache->tolerance = tolerance;
    cache->updates++;

    const uint32_t count = scene->objects.count;
    g_autofree Entry **entries = g_new0(Entry *, count + 1);
    g_autofree ClvBox *boxes = g_new(ClvBox, count + 1);
    bool any_solid = false;
    for (uint32_t i = 0; i < count; i++) {
        ClvObject *object = scene->objects.at[i];
        if (clv_object_is_shape(object) && !object->hidden) {
            entries[i] = find_entry(cache, object);
            carvings[i] = &entries[i]->carving;
        }
        const bool solid = entries[i] && !object->non_solid;
        boxes[i] = solid ? object->bounds : clv_box_empty();
        any_solid |= solid;
    }
    g_hash_table_foreach_remove(cache->entries, is_stale, cache);

    g_autoptr(ClvBvh) bvh = refresh_all(entries, boxes, count, tolerance, job);
    *shapes = any_solid ? g_steal_pointer(&bvh) : nullptr;
    return !clv_job_cancelled(job);
}
