/* A long day's work without a window: every worker at once, and memory that stays flat. */
#include "desk.h"
#include "editor/shot.h"
#include "editor/tuning.h"

#include <malloc.h>
#include <unistd.h>

constexpr int EDITS = 1000;
constexpr int WARM_UP = 100;
#define NO_CACHE "glibc.malloc.tcache_count=0"

#ifdef CLV_TEST_SANITIZED
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static double heap_bytes(void)
{
#ifdef CLV_TEST_SANITIZED
    return (double)__sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#endif
}

static void on_done([[maybe_unused]] void *data, const GError *error)
{
    g_assert_no_error(error);
}

static ClvWorkspace *open_showcase(void)
{
    ClvWorkspace *desk = clv_desk_new("");
    const char *text = clv_test_read(CLV_TEST_SOURCE "/data/samples/showcase.cleave");
    clv_filing_open(desk,
                    &(ClvOpenRequest){CLV_OPEN_FILE, .path = clv_test_write("own.cleave", text)},
                    on_done, nullptr);
    clv_desk_settle(desk);
    return desk;
}

/* Moves a random object, each time the other way, so that the scene keeps its size. */
static void edit(ClvWorkspace *desk, ClvTestRandom *random, int number)
{
    const ClvScene *before = clv_desk_scene(desk);
    const int index = clv_test_integer(random, 0, (int)before->objects.count - 1);
    if (number % 2 == 0)
        clv_desk_select(desk, clv_desk_object(desk, index)->id);
    const uint64_t state = clv_history_state(clv_document_history(desk->document));
    clv_desk_run(desk, number % 2 == 0 ? "nudge-left" : "nudge-right");
    g_assert_cmpuint(clv_history_state(clv_document_history(desk->document)), !=, state);
}

/* The viewport's part: one shot after another, away from the main thread. */
typedef struct {
    ClvWorkspace *desk;
    ClvShot *shown;
    int count;
} Viewer;

static void *prepare_shot(void *owner)
{
    const Viewer *viewer = owner;
    return clv_document_world(viewer->desk->document) ? clv_shot_new(viewer->desk, viewer->shown)
                                                      : nullptr;
}

static void run_shot(void *shot, ClvJob *job)
{
    g_auto(ClvFrame) frame = clv_frame_new(160, 128);
    clv_shot_draw(shot, &frame, job);
}

static void finish_shot(void *owner, void *shot)
{
    Viewer *viewer = owner;
    clv_shot_unref(viewer->shown);
    viewer->shown = clv_shot_ref(shot);
    viewer->count++;
    clv_shot_deliver(shot, viewer->desk);
}

static const ClvWorkerKind shooting = {prepare_shot, run_shot, finish_shot,
                                       (GDestroyNotify)clv_shot_unref};

static void view(ClvWorker *worker)
{
    clv_worker_request(worker);
    clv_desk_wait(!clv_worker_is_busy(worker));
}

/* Undoing every step and making a new one empties the history, and whatever is left has leaked. */
static double heap_without_history(ClvWorkspace *desk, ClvWorker *worker)
{
    while (clv_history_name(clv_document_history(desk->document), CLV_UNDO))
        clv_workspace_travel(desk, CLV_UNDO);
    edit(desk, &(ClvTestRandom){}, 0);
    clv_desk_settle(desk);
    /* Checks and drafts follow a build, and only add to the heap while they run. */
    double least = HUGE_VAL;
    for (int i = 0; i < 50; i++) {
        view(worker);
        least = fmin(least, heap_bytes());
    }
    return least - (double)clv_history_bytes(clv_document_history(desk->document));
}

static void test_flat_memory(void)
{
    ClvWorkspace *desk = open_showcase();
    Viewer viewer = {desk, nullptr, 0};
    ClvWorker *worker = clv_worker_new(&shooting, &viewer);
    ClvTestRandom random = {1};
    double start = 0;
    for (int i = -WARM_UP; i < EDITS; i++) {
        if (i == 0)
            start = heap_without_history(desk, worker);
        edit(desk, &random, i);
        clv_desk_settle(desk);
        g_assert_true(clv_document_world(desk->document)->scene == clv_desk_scene(desk));
        clv_inspector_select_node(desk, clv_test_integer(&random, 0, 1000));
        view(worker);
    }
    const double with_history = heap_bytes(), end = heap_without_history(desk, worker);
    g_test_message("%.0f bytes at first, %.0f with the history, %.0f without", start, with_history,
                   end);
    g_assert_cmpfloat(end - start, <, 64 * EDITS);
    /* A step holds one object, and neither a scene nor a tree. */
    g_assert_cmpfloat(with_history - start, <, 4096 * EDITS);
    clv_worker_free(worker);
    clv_shot_unref(viewer.shown);
}

static void change_choice(ClvWorkspace *desk, ClvTestRandom *random, ClvOption option)
{
    clv_workspace_set_option(desk, option,
                             clv_test_integer(random, 0, clv_options[option].n_choices - 1));
}

/* Nothing waits for anything here, which is what ThreadSanitizer needs to see. */
static void test_all_at_once(void)
{
    static const ClvOption choices[] = {CLV_OPTION_TREE, CLV_OPTION_VISIBILITY, CLV_OPTION_DISPLAY,
                                        CLV_OPTION_TIMELINE, CLV_OPTION_COLORING};
    const char *model = clv_test_write("part.obj", "v 0 0 0\nv 90 0 9\nv 0 90 90\nf 1 2 3\n");
    ClvWorkspace *desk = open_showcase();
    Viewer viewer = {desk, nullptr, 0};
    ClvWorker *worker = clv_worker_new(&shooting, &viewer);
    ClvTestRandom random = {2};
    for (int i = 0; i < 300; i++) {
        edit(desk, &random, i & ~1);
        change_choice(desk, &random, choices[i % G_N_ELEMENTS(choices)]);
        if (i % 7 == 0)
            clv_workspace_travel(desk, CLV_UNDO);
        if (i % 11 == 0)
            clv_filing_save(desk, clv_test_path("own.cleave"), true, on_done, nullptr);
        if (i % 13 == 0)
            clv_filing_open(desk, &(ClvOpenRequest){CLV_OPEN_IMPORT, .path = model}, on_done,
                            nullptr);
        if (i % 17 == 0)
            clv_tuning_set_splitter(desk, clv_test_integer(&random, 0, CLV_N_SPLITTERS - 1));
        if (i % 19 == 0)
            clv_worker_cancel(worker);
        clv_worker_request(worker);
        const int shown = viewer.count;
        clv_desk_wait(viewer.count > shown || !clv_worker_is_busy(worker));
    }
    clv_desk_settle(desk);
    g_assert_true(clv_document_world(desk->document)->scene == clv_desk_scene(desk));
    clv_worker_free(worker);
    clv_shot_unref(viewer.shown);
}

int main(int argc, char **argv)
{
    /* Caches of freed blocks would count as memory in use. They are set up before main(). */
    if (g_strcmp0(g_getenv("GLIBC_TUNABLES"), NO_CACHE) != 0) {
        g_setenv("GLIBC_TUNABLES", NO_CACHE, true);
        g_setenv("G_SLICE", "always-malloc", true);
        g_assert_no_errno(execv("/proc/self/exe", argv));
    }
    clv_test_init(&argc, &argv);
    /* The first also fills the pool of threads, whose growth the second would count. */
    g_test_add_func("/endurance/all-at-once", test_all_at_once);
    g_test_add_func("/endurance/flat-memory", test_flat_memory);
    return g_test_run();
}
