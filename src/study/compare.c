#include "study/compare.h"

#include "base/hash.h"

constexpr int FRAME_WIDTH = 1280;
constexpr int FRAME_HEIGHT = 720;
constexpr int FRAMES = 5;
constexpr int MOST_RAYS = 65536;
constexpr int LEAST_RAYS = 16;
constexpr int TRACE_MS = 100; /* an index gets no more rays once it has taken this long */
constexpr int LEAST_PATIENCE_MS = 3000;
constexpr int PATIENCE_IN_BUILDS = 20;
constexpr int WATCH_EVERY_US = 10000;

struct ClvComparison {
    ClvWorld *world;
    ClvCamera camera;
    ClvIndexSettings settings;
    double patience_ms;
    ClvRay *rays; /* made when first needed */
};

/* Runs beside a build, and cancels it when the caller does or the time is up. */
typedef struct {
    ClvJob job; /* the build's */
    ClvJob *caller;
    double start, patience_ms;
    GAsyncQueue *ended;
    GThread *thread;
} Watch;

ClvComparison *clv_comparison_new(ClvWorld *world, const ClvCamera *camera,
                                  const ClvIndexSettings *settings)
{
    ClvComparison *comparison = g_new(ClvComparison, 1);
    *comparison = (ClvComparison){
        .world = clv_world_ref(world),
        .camera = camera ? *camera : clv_camera_default(clv_world_start_pose(world)),
        .settings = settings ? *settings : (ClvIndexSettings){},
        .patience_ms = MAX(LEAST_PATIENCE_MS, PATIENCE_IN_BUILDS * world->tree_ms),
    };
    return comparison;
}

void clv_comparison_free(ClvComparison *comparison)
{
    if (!comparison)
        return;
    clv_world_unref(comparison->world);
    g_free(comparison->rays);
    g_free(comparison);
}

void clv_comparison_set_patience(ClvComparison *comparison, double ms)
{
    comparison->patience_ms = ms;
}

char *clv_column_format(const ClvColumn *column, double value)
{
    if (column->decimals < 0)
        return g_format_size((guint64)value);
    /* Brute force traces thousandths of what a BVH does. */
    const bool small = column->decimals > 0 && value > 0 && value < 0.1;
    return g_strdup_printf("%.*f", column->decimals + 2 * small, value);
}

void clv_table_row_clear(ClvTableRow *row)
{
    g_free(g_steal_pointer(&row->failure));
}

static void *watch_build(void *data)
{
    Watch *watch = data;
    do {
        clv_job_report(watch->caller, (double)watch->job.fraction);
        if (clv_job_cancelled(watch->caller) || clv_now_ms() - watch->start >= watch->patience_ms)
            clv_job_cancel(&watch->job);
    } while (!g_async_queue_timeout_pop(watch->ended, WATCH_EVERY_US));
    return nullptr;
}

static void begin_watch(Watch *watch, const ClvComparison *comparison, ClvJob *job,
                        const ClvTableRow *row)
{
    clv_job_begin_stage(job, _(row->title));
    *watch = (Watch){
        .job = {.threads = clv_job_threads(job), .cancelled = comparison->patience_ms <= 0},
        .caller = job,
        .start = clv_now_ms(),
        .patience_ms = comparison->patience_ms,
        .ended = g_async_queue_new(),
    };
    watch->thread = g_thread_new("watch", watch_build, watch);
}

/* Gives the build's time, and puts its fault, if any, in the row. */
static double end_watch(Watch *watch, const GError *fault, ClvTableRow *row)
{
    const double ms = clv_now_ms() - watch->start;
    g_async_queue_push(watch->ended, watch);
    g_thread_join(watch->thread);
    g_async_queue_unref(watch->ended);
    if (g_error_matches(fault, CLV_ERROR, CLV_ERROR_CANCELLED))
        row->failure = g_strdup_printf(_("Given up after %.0f s."), watch->patience_ms / 1000);
    else if (fault)
        row->failure = g_strdup(fault->message);
    return ms;
}

enum {
    SPLITTER_NODES,
    SPLITTER_FRAGMENTS,
    SPLITTER_CUTS,
    SPLITTER_DEPTH,
    SPLITTER_MEAN_DEPTH,
    SPLITTER_BUILD_MS,
    SPLITTER_FRAME_MS,
    N_SPLITTER_COLUMNS,
};

static const ClvColumn splitter_columns[N_SPLITTER_COLUMNS] = {
    [SPLITTER_NODES] = {"nodes", N_("Nodes"), 0, -1},
    [SPLITTER_FRAGMENTS] = {"fragments", N_("Fragments"), 0, -1},
    [SPLITTER_CUTS] = {"splits", N_("Cuts"), 0, -1},
    [SPLITTER_DEPTH] = {"depth", N_("Depth"), 0, -1},
    [SPLITTER_MEAN_DEPTH] = {"mean_depth", N_("Mean Depth"), 1, -1},
    [SPLITTER_BUILD_MS] = {"build_ms", N_("Build, ms"), 1, -1},
    [SPLITTER_FRAME_MS] = {"frame_ms", N_("Frame, ms"), 2, -1},
};

/* A node's depth here counts the nodes on the way to it, itself too, as the tree's depth does. */
static void measure_depths(const ClvTree *tree, ClvTableRow *row)
{
    row->depths_per_bin = MAX((tree->depth + CLV_DEPTH_BINS - 1) / CLV_DEPTH_BINS, 1);
    row->n_bins = (tree->depth + row->depths_per_bin - 1) / row->depths_per_bin;
    double total = 0;
    for (uint32_t i = 0; i < tree->n_nodes; i++) {
        const uint32_t depth = clv_tree_node(tree, i).depth;
        const uint32_t bin = depth / row->depths_per_bin;
        row->histogram[bin]++;
        total += depth + 1;
    }
    row->values[SPLITTER_DEPTH] = tree->depth;
    row->values[SPLITTER_MEAN_DEPTH] = total / MAX(tree->n_nodes, 1);
}

void clv_measure_given_tree(const ClvTree *tree, uint32_t cuts, ClvTableRow *row)
{
    row->values[SPLITTER_NODES] = tree->n_nodes;
    row->values[SPLITTER_FRAGMENTS] = tree->n_fragments;
    row->values[SPLITTER_CUTS] = cuts;
    row->values[SPLITTER_BUILD_MS] = row->values[SPLITTER_FRAME_MS] = (double)NAN;
    measure_depths(tree, row);
}

/* The least of a few, since the first decodes textures and any may be disturbed. */
static double time_frame(const ClvComparison *comparison, ClvBsp *bsp, const ClvJob *job)
{
    ClvWorld world = *comparison->world;
    world.bsp = bsp;
    ClvRenderOptions options = clv_render_options_default(comparison->camera.pose);
    options.camera = comparison->camera;
    options.threads = clv_job_threads(job);
    g_auto(ClvFrame) frame = clv_frame_new(FRAME_WIDTH, FRAME_HEIGHT);
    double least = HUGE_VAL;
    for (int i = 0; i < FRAMES && !clv_job_cancelled(job); i++)
        least = fmin(least, clv_render(&world, &options, &frame).frame_ms);
    return least;
}

static bool measure_splitter(ClvComparison *comparison, int number, ClvJob *job, ClvTableRow *row,
                             GError **error)
{
    const ClvSurfaces *surfaces = &comparison->world->surfaces;
    const ClvBspSettings *own = &comparison->world->scene->settings.tree;
    /* Weights and pins were chosen for the scene's own splitter. */
    const ClvBspSettings settings = number == (int)own->splitter
                                        ? *own
                                        : (ClvBspSettings){.splitter = number,
                                                           .seed = own->seed,
                                                           .walls_only = own->walls_only};
    *row = (ClvTableRow){.name = clv_splitters[number].name, .title = clv_splitters[number].title};
    g_autoptr(GError) fault = nullptr;
    Watch watch;
    begin_watch(&watch, comparison, job, row);
    g_autoptr(ClvBsp) bsp =
        clv_bsp_build(&surfaces->polygons, surfaces->tolerance, &settings, &watch.job, &fault);
    row->values[SPLITTER_BUILD_MS] = end_watch(&watch, fault, row);
    if (bsp) {
        row->values[SPLITTER_NODES] = clv_bsp_inspected(bsp)->n_nodes;
        row->values[SPLITTER_FRAGMENTS] = bsp->tree.n_fragments;
        row->values[SPLITTER_CUTS] = bsp->cuts;
        row->values[SPLITTER_FRAME_MS] = time_frame(comparison, bsp, job);
        measure_depths(clv_bsp_inspected(bsp), row);
    }
    return clv_job_check(job, error);
}

const ClvTable clv_splitter_table = {"splitters",        N_("Splitters"), splitter_columns,
                                     N_SPLITTER_COLUMNS, CLV_N_SPLITTERS, measure_splitter};

enum {
    INDEX_BUILD_MS,
    INDEX_BYTES,
    INDEX_NODES,
    INDEX_DEPTH,
    INDEX_STEPS,
    INDEX_TESTS,
    INDEX_RATE,
    INDEX_RAYS,
    N_INDEX_COLUMNS,
};

static const ClvColumn index_columns[N_INDEX_COLUMNS] = {
    [INDEX_BUILD_MS] = {"build_ms", N_("Build, ms"), 1, -1},
    [INDEX_BYTES] = {"bytes", N_("Memory"), -1, -1},
    [INDEX_NODES] = {"nodes", N_("Nodes"), 0, -1},
    [INDEX_DEPTH] = {"depth", N_("Depth"), 0, -1},
    [INDEX_STEPS] = {"steps_per_ray", N_("Steps a Ray"), 1, -1},
    [INDEX_TESTS] = {"tests_per_ray", N_("Tests a Ray"), 1, -1},
    [INDEX_RATE] = {"mrays_per_s", N_("Mrays/s"), 2, 1},
    [INDEX_RAYS] = {"rays", N_("Rays"), 0, 0},
};

static double uniform(uint32_t ray, int draw)
{
    return (double)(clv_hash(ray, draw) >> 11) * 0x1p-53;
}

/* Even rays go through random pixels. Odd ones leave what the last one hit, as bounces do. */
static ClvRay *make_rays(const ClvComparison *comparison, ClvJob *job, GError **error)
{
    const ClvSurfaces *surfaces = &comparison->world->surfaces;
    g_autoptr(ClvIndex) index = clv_index_build(&surfaces->polygons, surfaces->tolerance,
                                                &(ClvIndexSettings){}, job, error);
    if (!index)
        return nullptr;
    ClvView view;
    clv_view_init(&view, &comparison->camera, FRAME_WIDTH, FRAME_HEIGHT,
                  comparison->world->bsp->tree.bounds);
    ClvRay *rays = g_new(ClvRay, MOST_RAYS);
    for (uint32_t i = 0; i < MOST_RAYS; i += 2) {
        const ClvRay ray = rays[i] = clv_view_ray(
            &view, clv_vec2(uniform(i, 0) * FRAME_WIDTH, uniform(i, 1) * FRAME_HEIGHT));
        const ClvFaceHit hit = clv_index_cast(index, &ray, nullptr);
        const double z = 2 * uniform(i, 2) - 1;
        const ClvVec2 flat = clv_scale2(clv_direction2(360 * uniform(i, 3)), sqrt(1 - z * z));
        const double t = hit.face == CLV_NO_FACE ? 0 : 0.99 * hit.t;
        rays[i + 1] =
            (ClvRay){clv_advance(ray.origin, ray.direction, t), clv_lift(flat, z), 0, HUGE_VAL};
    }
    return rays;
}

/* Takes twice as many rays each round, for as long as there is time. */
static void measure_rays(const ClvIndex *index, const ClvRay *rays, const ClvJob *job,
                         ClvTableRow *row)
{
    g_autofree ClvFaceHit *hits = g_new(ClvFaceHit, MOST_RAYS);
    ClvTraversal traversal = {};
    const double start = clv_now_ms();
    double casting_ms = 0;
    uint32_t done = 0;
    for (uint32_t end = 2; end <= MOST_RAYS && !clv_job_cancelled(job); end *= 2) {
        const double begin = clv_now_ms();
        clv_index_cast_many(index, rays + done, end - done, nullptr, hits + done);
        casting_ms += clv_now_ms() - begin;
        for (; done < end; done++)
            clv_index_follow(index, &rays[done], nullptr, &traversal);
        if (done >= LEAST_RAYS && clv_now_ms() - start > TRACE_MS)
            break;
    }
    row->values[INDEX_RAYS] = done;
    row->values[INDEX_STEPS] = (double)traversal.steps / MAX(done, 1);
    row->values[INDEX_TESTS] = (double)traversal.tests / MAX(done, 1);
    row->values[INDEX_RATE] = done / MAX(casting_ms, 0.001) / 1000;
}

static bool measure_index(ClvComparison *comparison, int number, ClvJob *job, ClvTableRow *row,
                          GError **error)
{
    const ClvSurfaces *surfaces = &comparison->world->surfaces;
    *row = (ClvTableRow){.name = clv_indexes[number].name, .title = clv_indexes[number].title};
    if (!comparison->rays)
        comparison->rays = make_rays(comparison, job, error);
    if (!comparison->rays)
        return false;
    ClvIndexSettings settings = {.type = number};
    if (comparison->settings.type == settings.type)
        settings = comparison->settings;
    settings.bsp = comparison->world->scene->settings.tree;

    g_autoptr(GError) fault = nullptr;
    Watch watch;
    begin_watch(&watch, comparison, job, row);
    g_autoptr(ClvIndex) index =
        clv_index_build(&surfaces->polygons, surfaces->tolerance, &settings, &watch.job, &fault);
    row->values[INDEX_BUILD_MS] = end_watch(&watch, fault, row);
    if (index) {
        row->values[INDEX_BYTES] = (double)clv_index_bytes(index);
        row->values[INDEX_NODES] = clv_index_tree(index)->n_nodes;
        row->values[INDEX_DEPTH] = clv_index_tree(index)->depth;
        measure_rays(index, comparison->rays, job, row);
    }
    return clv_job_check(job, error);
}

const ClvTable clv_index_table = {"indexes",       N_("Indexes"), index_columns,
                                  N_INDEX_COLUMNS, CLV_N_INDEXES, measure_index};
