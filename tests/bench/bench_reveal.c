/* Times the selection of nodes in a very large tree, as the window would show it: the marks of
 * both panes, and the viewport's picture with them. */
#include "bsp/explain.h"
#include "desk.h"
#include "editor/shot.h"
#include "scenes.h"

#define LEAST_NODES 500000
#define TERRAIN_SIDE 490
#define WIDTH 960
#define HEIGHT 1080
#define PICKS 101

typedef enum {
    MARKS,
    PICTURE,
    CLICK,
    EXPLANATION,
    N_TIMES,
} Time;

static void mark_plan(ClvWorkspace *workspace)
{
    g_auto(ClvMarks) marks = {0};
    clv_inspector_mark(workspace, CLV_IN_PLAN, &marks);
    g_assert_false(clv_tints_are_empty(&marks.tints) &&
                   marks.overlay.lines.count + marks.overlay.sheets.count == 0);
}

static void time_node(ClvWorkspace *workspace, uint32_t node, const ClvFrame *frame,
                      double times[N_TIMES])
{
    const ClvBsp *bsp = clv_document_world(workspace->document)->bsp;
    double start = clv_now_ms();
    g_assert_true(clv_inspector_select_node(workspace, node));
    mark_plan(workspace);
    ClvShot *shot = clv_shot_new(workspace, NULL);
    times[MARKS] = clv_now_ms() - start;
    clv_shot_draw(shot, frame, NULL);
    clv_shot_unref(shot);
    times[PICTURE] = clv_now_ms() - start;

    start = clv_now_ms();
    clv_inspector_reveal_at(workspace, clv_xy(clv_box_centre(clv_bsp_node_bounds(bsp, node))), 4);
    mark_plan(workspace);
    times[CLICK] = clv_now_ms() - start;

    ClvExplanation explanation;
    start = clv_now_ms();
    clv_bsp_explain(bsp, node, NULL, &explanation);
    times[EXPLANATION] = clv_now_ms() - start;
}

/* Nearly all nodes are near the leaves, where there is least to mark, so it climbs from one. */
static uint32_t pick_node(const ClvBsp *bsp, ClvTestRandom *random)
{
    uint32_t node = clv_test_integer(random, 0, (int)bsp->tree.n_nodes - 1);
    const uint32_t depth = clv_test_integer(random, 0, (int)bsp->nodes[node].depth);
    while (bsp->nodes[node].depth > depth)
        node = bsp->nodes[node].parent;
    return node;
}

int main(int argc, char **argv)
{
    static const char *const rows[N_TIMES][2] = {
        [MARKS] = {"a node, to both panes' marks", "100"},
        [PICTURE] = {"and the viewport's picture", "100"},
        [CLICK] = {"a click in the plan, to marks", "100"},
        [EXPLANATION] = {"(its candidates, on a worker)", ""},
    };
    clv_test_init(&argc, &argv);
    g_autoptr(ClvScene) scene = clv_test_terrain(TERRAIN_SIDE);
    g_autoptr(ClvWorkspace) workspace = clv_workspace_new();
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    clv_workspace_show(workspace, scene, false);
    clv_desk_wait(!clv_document_is_building(workspace->document));
    clv_workspace_set_option(workspace, CLV_OPTION_PAGE, CLV_PAGE_TREE);
    clv_workspace_set_eye(workspace, (ClvPose){clv_vec3(-400, -400, 120), 45, -20});
    const ClvBsp *bsp = clv_document_world(workspace->document)->bsp;
    g_assert_cmpuint(bsp->tree.n_nodes, >=, LEAST_NODES);

    ClvTestRandom random = {1};
    double times[N_TIMES][PICKS];
    for (int i = 0; i < PICKS; i++) {
        double own[N_TIMES];
        time_node(workspace, i == 0 ? 0 : pick_node(bsp, &random), &frame, own);
        for (Time time = 0; time < N_TIMES; time++)
            times[time][i] = own[time];
    }
    g_print("%u nodes; a viewport of %d×%d\n", bsp->tree.n_nodes, WIDTH, HEIGHT);
    g_print("%-30s %8s %8s %8s\n", "ms from", "median", "worst", "target");
    for (Time time = 0; time < N_TIMES; time++) {
        qsort(times[time], PICKS, sizeof(double), clv_compare_doubles);
        g_print("%-30s %8.2f %8.2f %8s\n", rows[time][0], times[time][PICKS / 2],
                times[time][PICKS - 1], rows[time][1]);
    }
    return 0;
}
