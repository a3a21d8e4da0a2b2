/* Drives the steps of a build. A task works through its subtree with a stack of lists, and hands
 * large subtrees to other threads. */
#include "bsp/draft.h"

#include "base/limits.h"

#include <omp.h>

/* Smaller subtrees are not worth a task. */
constexpr int TASK_PIECES = 512;
constexpr int REPORT_EVERY = 4096;

typedef struct {
    alignas(128) ClvArena arena; /* so that no two workers share a cache line */
    ClvDraftSize size;
} Worker;

typedef struct {
    ClvDivider divider;
    ClvJob *job;
    Worker *workers;
    uint64_t max_cuts;
    _Atomic uint64_t cuts, placed;
    bool *pins_applied;
} Build;

/* The top `count` pieces of the task's stack, and where their node belongs. */
typedef struct {
    ClvDraftNode **link;
    const ClvPin *pin;
    uint32_t count;
} Pending;

typedef struct {
    ClvPieces pieces, front, coplanar;
    CLV_ARRAY(Pending) pending;
    uint64_t cuts, placed; /* not yet added to the build's */
} Task;

static void run_task(Build *build, ClvPieces pieces, Pending root);

static bool must_stop(const Build *build)
{
    return clv_job_cancelled(build->job) ||
           atomic_load_explicit(&build->cuts, memory_order_relaxed) > build->max_cuts;
}

static void report(Build *build, Task *task)
{
    const uint64_t cuts = atomic_fetch_add(&build->cuts, task->cuts) + task->cuts;
    const uint64_t placed = atomic_fetch_add(&build->placed, task->placed) + task->placed;
    task->cuts = task->placed = 0;
    clv_job_report(build->job, (double)placed / (double)(build->divider.faces->list.count + cuts));
}

static int compare_faces(const void *a, const void *b)
{
    return CLV_COMPARE(((const ClvDraftFragment *)a)->face, ((const ClvDraftFragment *)b)->face);
}

static ClvDraftNode *make_node(Worker *worker, const ClvContest *contest, ClvDivision division,
                               const ClvPiece *coplanar)
{
    ClvDraftNode *node = clv_arena_alloc(
        &worker->arena, sizeof *node + division.n_coplanar * sizeof(ClvDraftFragment));
    *node = (ClvDraftNode){contest->candidates[contest->winner],
                           {nullptr, nullptr},
                           division.cuts,
                           contest->in_cell,
                           division.n_coplanar};
    for (uint32_t i = 0; i < division.n_coplanar; i++) {
        node->fragments[i] =
            (ClvDraftFragment){coplanar[i].points, coplanar[i].count, coplanar[i].face};
        worker->size.points += coplanar[i].count;
    }
    clv_sort(node->fragments, node->n_fragments, compare_faces);
    worker->size.nodes++;
    worker->size.fragments += node->n_fragments;
    return node;
}

static void hand_over(Build *build, const ClvPiece *list, Pending child)
{
    ClvPieces pieces = {};
    clv_array_append(&pieces, list, child.count);
#pragma omp task firstprivate(build, pieces, child)
    run_task(build, pieces, child);
}

static void keep(Task *task, const ClvPiece *list, Pending child)
{
    if (child.count == 0)
        return;
    if (list == task->front.at)
        clv_array_append(&task->pieces, list, child.count);
    else
        task->pieces.count += child.count;
    clv_array_push(&task->pending, child);
}

static void step(Build *build, Task *task)
{
    Worker *worker = &build->workers[omp_get_thread_num()];
    const Pending pending = clv_array_pop(&task->pending);
    task->pieces.count -= pending.count;
    ClvPiece *list = task->pieces.at + task->pieces.count;

    ClvContest contest;
    clv_hold_contest(&build->divider, list, pending.count, pending.pin, &contest);
    const ClvCandidate *splitter = &contest.candidates[contest.winner];
    const ClvDivision division = clv_divide(&build->divider, &worker->arena, splitter, list,
                                            pending.count, task->front.at, task->coplanar.at);
    ClvDraftNode *node = *pending.link = make_node(worker, &contest, division, task->coplanar.at);
    const ClvBspSettings *settings = build->divider.settings;
    const ClvPin *pin = contest.pinned ? pending.pin : nullptr;
    if (pin)
        build->pins_applied[pin - settings->pins.at] = true;
    const Pending front = {&node->children[CLV_FRONT_CHILD],
                           clv_child_pin(settings, pin, CLV_FRONT_CHILD), division.n_front};
    const Pending back = {&node->children[CLV_BACK_CHILD],
                          clv_child_pin(settings, pin, CLV_BACK_CHILD), division.n_back};

    /* OpenMP may run a task at once. Giving away the smaller side keeps that nesting shallow. */
    const bool share =
        build->divider.threads > 1 && MIN(division.n_front, division.n_back) >= TASK_PIECES;
    const bool share_back = share && division.n_back < division.n_front;
    if (share_back)
        hand_over(build, list, back);
    else
        keep(task, list, back);
    if (share && !share_back)
        hand_over(build, task->front.at, front);
    else
        keep(task, task->front.at, front);

    task->cuts += division.cuts;
    task->placed += division.n_coplanar;
    if (task->cuts + task->placed >= REPORT_EVERY)
        report(build, task);
}

/* Takes over `pieces`. No list in a subtree is longer than its root's. */
static void run_task(Build *build, ClvPieces pieces, Pending root)
{
    Task task = {.pieces = pieces};
    clv_array_reserve(&task.front, pieces.count);
    clv_array_reserve(&task.coplanar, pieces.count);
    if (pieces.count > 0)
        clv_array_push(&task.pending, root);
    while (task.pending.count > 0 && !must_stop(build))
        step(build, &task);
    report(build, &task);
    clv_array_clear(&task.pieces);
    clv_array_clear(&task.front);
    clv_array_clear(&task.coplanar);
    clv_array_clear(&task.pending);
}

static bool check_finished(const Build *build, GError **error)
{
    if (build->cuts > build->max_cuts)
        return clv_fail(error, CLV_ERROR_LIMIT,
                        _("The tree would cut faces more than %lu times. Remove faces that cross "
                          "many others, or choose a splitter that avoids cuts."),
                        (unsigned long)build->max_cuts);
    return clv_job_check(build->job, error);
}

ClvBsp *clv_bsp_build(const ClvPolygons *faces, double tolerance, const ClvBspSettings *settings,
                      ClvJob *job, GError **error)
{
    clv_job_begin_stage(job, _("Building the tree"));
    const int threads = faces->list.count >= 2 * TASK_PIECES ? clv_job_threads(job) : 1;
    Build build = {
        .divider = clv_divider(faces, tolerance, settings),
        .job = job,
        .workers = g_aligned_alloc0(threads, sizeof(Worker), alignof(Worker)),
        .pins_applied = g_new0(bool, settings->pins.count + 1),
        .max_cuts = CLV_MAX_CUTS + (uint64_t)CLV_MAX_CUTS_PER_FACE * faces->list.count,
    };
    build.divider.threads = threads;
    ClvPieces pieces = {};
    clv_list_pieces(&build.divider, &pieces);

    ClvDraftNode *root = nullptr;
#pragma omp parallel num_threads(threads)
#pragma omp single
    run_task(&build, pieces, (Pending){&root, clv_find_pin(settings, ""), pieces.count});

    ClvDraftSize size = {};
    for (int i = 0; i < threads; i++) {
        size.nodes += build.workers[i].size.nodes;
        size.fragments += build.workers[i].size.fragments;
        size.points += build.workers[i].size.points;
    }
    ClvBsp *bsp =
        check_finished(&build, error) ? clv_bsp_from_draft(&build.divider, root, size) : nullptr;
    for (int i = 0; i < threads; i++)
        clv_arena_clear(&build.workers[i].arena);
    g_aligned_free(build.workers);
    if (bsp)
        bsp->pins_applied = g_steal_pointer(&build.pins_applied);
    g_free(build.pins_applied);
    return bsp;
}
