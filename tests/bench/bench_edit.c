/* Times the drag of a corner in a grid of rooms that open into each other, as the window would
 * show it. The number of rooms may be given on the command line. */
#include "desk.h"
#include "draw/plan.h"
#include "editor/shot.h"

#define WIDTH 960
#define HEIGHT 1080
#define MOTIONS 41
#define PITCH 256.0

typedef struct {
    ClvWorkspace *workspace;
    ClvPlanView view;
    ClvFrame floors, plan, viewport;
} Bench;

/* Heights differ, so that each opening has a step and a lintel. */
static ClvScene *make_rooms(int count, int columns)
{
    ClvTestRandom random = {1};
    ClvScene *scene = clv_scene_new();
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        const double x = i % columns * PITCH, y = row * PITCH;
        const ClvVec2 corners[] = {{x, y}, {x + PITCH, y}, {x + PITCH, y + PITCH}, {x, y + PITCH}};
        clv_scene_add(scene, clv_object_new_prism(CLV_OBJECT_ROOM, corners, 4,
                                                  8 * clv_test_integer(&random, 0, 3),
                                                  128 + 16 * clv_test_integer(&random, 0, 7)));
    }
    return scene;
}

static cairo_surface_t *surface_of(const ClvFrame *frame)
{
    return cairo_image_surface_create_for_data((uint8_t *)frame->pixels, CAIRO_FORMAT_RGB24,
                                               frame->width, frame->height, frame->stride * 4);
}

/* What the plan does at once: the last picture of the floors, and the selection over it. */
static void draw_plan(const Bench *bench)
{
    ClvWorkspace *workspace = bench->workspace;
    const ClvScene *scene = clv_document_scene(workspace->document);
    const ClvPlanView *view = &bench->view;
    cairo_surface_t *floors = surface_of(&bench->floors), *plan = surface_of(&bench->plan);
    cairo_t *cr = cairo_create(plan);
    cairo_set_source_surface(cr, floors, 0, 0);
    cairo_paint(cr);
    clv_draw_grid(cr, view, clv_tools_grid(&workspace->tools, 1 / view->scale));
    clv_draw_markers(cr, view, scene, &workspace->options);
    clv_draw_eye(cr, view, workspace->eye, 60);
    const ClvObject *room = clv_selection_only(clv_desk_selection(workspace), scene);
    CLV_AUTO_ARRAY ClvSegments edges = {0};
    CLV_AUTO_ARRAY ClvGrips grips = {0};
    clv_object_footprint(room, &edges);
    clv_tools_plan_grips(workspace, 1 / view->scale, &grips);
    CLV_EACH(edge, &edges)
        clv_draw_segment(cr, view, *edge, view->palette->selection, 2);
    cairo_destroy(cr);
    cairo_surface_destroy(plan);
    cairo_surface_destroy(floors);
}

static void draw_viewport(const Bench *bench)
{
    ClvShot *shot = clv_shot_new(bench->workspace, NULL);
    clv_shot_draw(shot, &bench->viewport, NULL);
    clv_shot_unref(shot);
}

static void draw_floors(const Bench *bench)
{
    const ClvWorld *world = clv_document_world(bench->workspace->document);
    g_auto(ClvOverlay) walls = {0};
    clv_plan_walls(world, -HUGE_VAL, HUGE_VAL, bench->view.palette, &walls);
    clv_plan_render(world, &bench->view, &bench->workspace->options, NULL, &walls, &bench->floors);
}

static void await_tree(ClvWorkspace *workspace)
{
    while (clv_document_is_building(workspace->document))
        g_main_context_iteration(NULL, TRUE);
}

static void report(const char *what, double *times, const char *target)
{
    qsort(times, MOTIONS, sizeof *times, clv_compare_doubles);
    g_print("%-28s %8.2f %8.2f %8s\n", what, times[MOTIONS / 2], times[MOTIONS - 1], target);
}

static void drag(const Bench *bench, ClvVec2 corner)
{
    ClvWorkspace *workspace = bench->workspace;
    double plan[MOTIONS], viewport[MOTIONS], floors[MOTIONS], release[MOTIONS];
    ClvVec2 at = corner;
    for (int i = 0; i < MOTIONS; i++) {
        clv_desk_point(workspace, CLV_PRESS, at.x, at.y, 0);
        at = clv_add2(corner, clv_vec2(16 + 16 * (i % 5), 32 + 16 * (i % 3)));
        const double start = clv_now_ms();
        clv_desk_point(workspace, CLV_MOTION, at.x, at.y, 0);
        draw_plan(bench);
        plan[i] = clv_now_ms() - start;
        await_tree(workspace);
        draw_viewport(bench);
        viewport[i] = clv_now_ms() - start;
        draw_floors(bench);
        floors[i] = clv_now_ms() - start;
        clv_desk_point(workspace, CLV_RELEASE, at.x, at.y, 0);
        clv_desk_point(workspace, CLV_MOTION, at.x, at.y, 0);
        release[i] = clv_now_ms() - start - floors[i];
        await_tree(workspace);
    }
    g_print("%-28s %8s %8s %8s\n", "ms from a motion until", "median", "worst", "target");
    report("the plan", plan, "16");
    report("the tree and the viewport", viewport, "50");
    report("the plan's floors too", floors, "");
    report("(a release, by itself)", release, "");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    const int count = argc > 1 ? (int)CLAMP(g_ascii_strtoll(argv[1], NULL, 10), 16, 1000000) : 2000;
    const int columns = (int)ceil(sqrt(count)), middle = columns / 2;
    const ClvVec2 corner = {middle * PITCH, middle * PITCH};
    g_autoptr(ClvScene) scene = make_rooms(count, columns);
    g_autoptr(ClvWorkspace) workspace = clv_workspace_new();
    Bench bench = {workspace,
                   {.width = WIDTH, .height = HEIGHT, .palette = &clv_light_palette},
                   clv_frame_new(WIDTH, HEIGHT),
                   clv_frame_new(WIDTH, HEIGHT),
                   clv_frame_new(WIDTH, HEIGHT)};
    clv_workspace_show(workspace, scene, false);
    clv_workspace_set_eye(workspace,
                          (ClvPose){clv_vec3(corner.x - 400, corner.y - 300, 72), 40, 0});
    clv_plan_frame(&bench.view, clv_scene_bounds(scene));
    await_tree(workspace);
    draw_floors(&bench);
    draw_viewport(&bench);
    g_print("%d rooms, %u faces, all in the plan; panes of %d×%d\n", count,
            clv_document_world(workspace->document)->surfaces.faces.count, WIDTH, HEIGHT);

    drag(&bench, corner);
    const ClvHistory *history = clv_document_history(workspace->document);
    g_assert_cmpuint(clv_history_state(history), ==, MOTIONS);
    g_print("history: %zu bytes a step, and the one room that changed\n",
            clv_history_bytes(history) / MOTIONS);
    clv_frame_clear(&bench.floors);
    clv_frame_clear(&bench.plan);
    clv_frame_clear(&bench.viewport);
    return 0;
}
