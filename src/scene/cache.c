/* Objects are immutable, so a shape's carving holds for as long as the same objects touch it in
 * the same order. */
#include "scene/cache.h"

#include "spatial/bvh.h"

#define PARALLEL_SHAPES 64

typedef struct {
    ClvObject *object;
    uint64_t serial; /* never reused, as an address might be */
    uint64_t last_update;
    bool has_solid;
    ClvSolid solid;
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
    ClvArena arena;
    ClvIndices near;
    CLV_ARRAY(ClvShape) shapes;
} Scratch;

static void entry_free(void *data)
{
    Entry *entry = data;
    clv_solid_clear(&entry->solid);
    clv_array_clear(&entry->neighbours);
    clv_carving_clear(&entry->carving);
    clv_object_unref(entry->object);
    g_free(entry);
}

ClvSurfaceCache *clv_surface_cache_new(void)
{
    ClvSurfaceCache *cache = g_new0(ClvSurfaceCache, 1);
    cache->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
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

static gboolean is_stale(G_GNUC_UNUSED void *object, void *entry, void *cache)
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
    CLV_EACH(near, &scratch->near) {
        self += *near < index;
        clv_array_push(&entry->neighbours, entries[*near]->serial);
        clv_array_push(&scratch->shapes, {entries[*near]->object, &entries[*near]->solid});
    }
    entry->carving.faces.count = entry->carving.points.count = 0;
    clv_carve(&scratch->arena, scratch->shapes.at, scratch->shapes.count, self, tolerance,
              &entry->carving);
    clv_arena_reset(&scratch->arena);
}

static void refresh_all(Entry *const *entries, uint32_t count, const ClvBvh *bvh, double tolerance,
                        ClvJob *job)
{
#pragma omp parallel num_threads(clv_job_threads(job)) if (count >= PARALLEL_SHAPES)
    {
#pragma omp for schedule(dynamic, 16)
        for (uint32_t i = 0; i < count; i++) {
            if (!entries[i]->has_solid && !clv_job_cancelled(job)) {
                clv_solid_init(&entries[i]->solid, entries[i]->object, tolerance);
                entries[i]->has_solid = true;
            }
        }
        Scratch scratch = {0};
#pragma omp for schedule(dynamic, 16)
        for (uint32_t i = 0; i < count; i++) {
            if (clv_job_cancelled(job))
                continue;
            refresh(entries, i, bvh, tolerance, &scratch);
            if (i % 256 == 0)
                clv_job_report(job, (double)i / count);
        }
        clv_arena_clear(&scratch.arena);
        clv_array_clear(&scratch.near);
        clv_array_clear(&scratch.shapes);
    }
}

bool clv_surface_cache_update(ClvSurfaceCache *cache, const ClvScene *scene, double tolerance,
                              ClvJob *job, const ClvCarving **carvings)
{
    if (cache->tolerance != tolerance)
        g_hash_table_remove_all(cache->entries);
    cache->tolerance = tolerance;
    cache->updates++;

    CLV_AUTO_ARRAY CLV_ARRAY(Entry *) entries = {0};
    CLV_AUTO_ARRAY CLV_ARRAY(ClvBox) boxes = {0};
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        ClvObject *object = scene->objects.at[i];
        if (!clv_object_is_shape(object) || object->hidden)
            continue;
        clv_array_push(&entries, find_entry(cache, object));
        clv_array_push(&boxes, object->non_solid ? clv_box_empty() : object->bounds);
        carvings[i] = &clv_array_last(&entries)->carving;
    }
    g_hash_table_foreach_remove(cache->entries, is_stale, cache);

    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes.at, boxes.count);
    refresh_all(entries.at, entries.count, bvh, tolerance, job);
    return !clv_job_cancelled(job);
}
