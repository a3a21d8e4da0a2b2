/* The select tool in the plan, and the index that it picks with. */
#include "desk.h"

#define PILLAR_CORNERS "64,64 192,64 192,192 64,192"

static ClvVec2 grip(ClvWorkspace *desk, ClvGripKind kind, double x, double y)
{
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_plan_grips(desk, 1, &grips);
    CLV_EACH(each, &grips)
        if (each->kind == kind && clv_equal2(each->side, clv_vec2(x, y)))
            return clv_xy(each->at);
    g_assert_not_reached();
}

static void drag_by(ClvWorkspace *desk, ClvVec2 from, double x, double y, ClvModifiers modifiers)
{
    clv_desk_drag_with(desk, from, clv_add2(from, clv_vec2(x, y)), modifiers);
}

static void test_clicks(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR "," CLV_SQUARE(
        "block", 80, 80, 112, 112, ", 'locked': true") "," CLV_SQUARE("block", 80, 80, 112, 112,
                                                                      ", 'hidden': true"));
    static const char *const cycle[] = {"1 2* 3 4", "1* 2 3 4", "1 2* 3 4"};
    for (size_t i = 0; i < G_N_ELEMENTS(cycle); i++) {
        clv_desk_click(desk, 96, 96, 0);
        g_assert_cmpstr(clv_desk_ids(desk), ==, cycle[i]);
    }
    clv_desk_click(desk, 400, 400, CLV_SHIFT);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2* 3 4");
    clv_desk_click(desk, 400, 300, CLV_SHIFT);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2* 3 4");
    clv_desk_click(desk, 900, 900, 0);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3 4");
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_boxes_and_storeys(void)
{
    ClvWorkspace *desk = clv_desk_new(
        CLV_PILLAR "," CLV_SQUARE("room", 0, 0, 256, 256, ", 'bottom': 256, 'top': 384"));
    clv_desk_drag(desk, -64, -64, 400, 400);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2*");
    clv_desk_type(desk, "\033");
    clv_workspace_set_option(desk, CLV_OPTION_HIGH, 200);
    clv_workspace_set_option(desk, CLV_OPTION_STOREY, true);
    clv_desk_drag(desk, -64, -64, 400, 100);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2");
    g_assert_cmpuint(clv_selection_count_corners(clv_desk_selection(desk)), ==, 2);
    clv_desk_run(desk, "nudge-south");
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,48 192,48 192,192 64,192");
}

static void test_moves(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR);
    clv_desk_drag(desk, 100, 100, 133, 98);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "96,64 224,64 224,192 96,192");
    clv_desk_drag(desk, 160, 192, 160, 226);
    g_assert_cmpstr(clv_desk_step(desk), ==, "Move Edge");
    clv_desk_drag(desk, 96, 64, 30, 34);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "32,32 224,64 224,224 96,224");
    for (int i = 0; i < 3; i++)
        clv_workspace_travel(desk, CLV_UNDO);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, PILLAR_CORNERS);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_shared_corner(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_SQUARE("room", 512, 0, 768, 512, ""));
    clv_desk_run(desk, "select-all");
    clv_desk_drag(desk, 512, 512, 544, 480);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 512,0 544,480 0,512");
    g_assert_cmpstr(clv_desk_corners(desk, 1), ==, "512,0 768,0 768,512 544,480");
}

static void test_crossing_drag(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR);
    clv_desk_hold(desk, clv_vec2(64, 64), clv_vec2(96, 96), 0);
    clv_desk_point(desk, CLV_MOTION, 256, 128, 0);
    clv_assert_contains(desk->tools.readout, "cross");
    clv_desk_point(desk, CLV_RELEASE, 256, 128, 0);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "96,96 192,64 192,192 64,192");
}

static void test_corners_come_and_go(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR);
    clv_desk_select(desk, 1);
    clv_desk_double_click(desk, 98, 65);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,64 96,64 192,64 192,192 64,192");

    /* The number of the corner that goes must not come to mean its neighbour. */
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_cmpuint(clv_selection_count_corners(clv_desk_selection(desk)), ==, 0);

    clv_desk_click(desk, 192, 192, 0);
    clv_desk_run(desk, "delete");
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,64 192,64 64,192");
    clv_desk_click(desk, 64, 64, 0);
    clv_desk_run(desk, "delete");
    clv_assert_contains(clv_desk_told(desk), "three corners");
}

static void test_handles(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR "," CLV_SQUARE("block", 512, 512, 640, 640, ""));
    clv_desk_select(desk, 1);
    drag_by(desk, grip(desk, CLV_GRIP_SCALE, 1, 1), 128, 64, 0);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,64 320,64 320,256 64,256");
    clv_workspace_travel(desk, CLV_UNDO);
    drag_by(desk, grip(desk, CLV_GRIP_SCALE, 1, 1), 128, 64, CLV_SHIFT);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,64 320,64 320,320 64,320");
    clv_workspace_travel(desk, CLV_UNDO);
    drag_by(desk, grip(desk, CLV_GRIP_SCALE, 0, 1), 32, 0, CLV_CONTROL);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,64 192,64 224,192 96,192");
    clv_workspace_travel(desk, CLV_UNDO);

    drag_by(desk, grip(desk, CLV_GRIP_PIVOT, 0, 0), 0, -128, 0);
    clv_desk_drag_with(desk, grip(desk, CLV_GRIP_ROTATE, 0, 0), clv_vec2(-100, 3), 0);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "64,-64 64,64 -64,64 -64,-64");

    /* The pivot was that object's. */
    clv_desk_click(desk, 540, 540, 0);
    g_assert_true(clv_equal2(clv_tools_pivot(desk), clv_vec2(576, 576)));
}

static void test_eye(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    drag_by(desk, grip(desk, CLV_GRIP_EYE, 0, 0), 5100, 5200, 0);
    g_assert_true(clv_equal(desk->eye.position, clv_vec3(100, 200, 48)));
    clv_desk_drag_with(desk, grip(desk, CLV_GRIP_GAZE, 0, 0), clv_vec2(100, 400), 0);
    clv_assert_near(desk->eye.yaw, 90, 1e-9);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_interrupted_drags(void)
{
    ClvWorkspace *desk = clv_desk_new("");
    clv_tools_choose(desk, CLV_TOOL_BLOCK);
    clv_desk_drag(desk, 64, 64, 192, 192);
    clv_tools_choose(desk, CLV_TOOL_SELECT);

    /* The first undo only ends the drag. */
    clv_desk_hold(desk, clv_vec2(64, 64), clv_vec2(0, 0), 0);
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_true(clv_document_scene(desk->document) == clv_desk_scene(desk));
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, PILLAR_CORNERS);
    clv_workspace_travel(desk, CLV_UNDO);
    clv_desk_point(desk, CLV_MOTION, -64, -64, 0);
    clv_desk_point(desk, CLV_RELEASE, -64, -64, 0);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "");

    clv_workspace_travel(desk, CLV_REDO);
    clv_desk_hold(desk, clv_vec2(100, 100), clv_vec2(200, 200), 0);
    clv_filing_new_scene(desk);
    clv_desk_point(desk, CLV_RELEASE, 300, 300, 0);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static ClvObject *random_light(ClvTestRandom *random)
{
    ClvObject *light = clv_object_new(CLV_OBJECT_LIGHT);
    light->light.position = clv_test_point(random, (ClvBox){.max = clv_vec3(100, 100, 100)});
    light->hidden = clv_test_integer(random, 0, 7) == 0;
    return light;
}

static void change_at_random(ClvScene *scene, ClvTestRandom *random)
{
    const int last = (int)scene->objects.count - 1, kind = clv_test_integer(random, 0, 4);
    const uint32_t a = clv_test_integer(random, 0, MAX(last, 0));
    const uint32_t b = clv_test_integer(random, 0, MAX(last, 0));
    if (kind < 2 || last < 0) {
        clv_scene_insert(scene, a, random_light(random));
    } else if (kind == 2) {
        clv_scene_replace(scene, a, random_light(random));
    } else if (kind == 3) {
        clv_scene_remove(scene, a);
    } else {
        ClvObject *object = scene->objects.at[a];
        scene->objects.at[a] = scene->objects.at[b];
        scene->objects.at[b] = object;
    }
}

static void test_index_follows_edits(void)
{
    ClvTestRandom random = {7};
    ClvPicker picker = {};
    const ClvProbePoint probe = {.low = -HUGE_VAL, .high = HUGE_VAL, .markers = true};
    const ClvBox area = {clv_vec3(20, 10, 0), clv_vec3(80, 70, 100)};
    g_autoptr(ClvScene) scene = clv_scene_new();
    for (int round = 0; round < 400; round++) {
        g_autoptr(ClvScene) old = scene;
        scene = round % 150 == 149 ? clv_scene_new() : clv_scene_copy(old);
        for (int n = clv_test_integer(&random, 0, 6); n > 0; n--)
            change_at_random(scene, &random);
        clv_picker_use(&picker, scene);
        CLV_AUTO_ARRAY ClvObjects found = {};
        CLV_AUTO_ARRAY ClvObjects expected = {};
        clv_picker_near(&picker, &probe, area, &found);
        CLV_EACH(object, &scene->objects)
            if (!(*object)->hidden && clv_box_overlaps(area, (*object)->bounds))
                clv_array_push(&expected, *object);
        g_assert_cmpmem(found.at, found.count * sizeof(void *), expected.at,
                        expected.count * sizeof(void *));
    }
    clv_picker_clear(&picker);
}

static void test_staircase(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    desk->tools.settings.generator = CLV_GENERATOR_STAIRS;
    desk->tools.settings.details[CLV_GENERATOR_STAIRS] = 3;
    for (int i = 0; i < 2; i++) {
        clv_tools_choose(desk, CLV_TOOL_SHAPE);
        clv_desk_drag(desk, 32 + 192 * i, 64, 224 + 192 * i, 160);
    }
    clv_tools_choose(desk, CLV_TOOL_SELECT);
    clv_desk_click(desk, 128, 100, 0);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3* 4 5 6 7");
    clv_desk_click(desk, 400, 400, 0);
    clv_desk_double_click(desk, 128, 100);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2* 3* 4* 5 6 7");
}

static void test_survey_follows(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    clv_desk_select(desk, 1);
    clv_assert_near(clv_document_selected(desk->document)->bounds.max.x, 512, 0);
    clv_desk_click(desk, 100, 100, 0);
    clv_assert_near(clv_document_selected(desk->document)->bounds.max.x, 192, 0);
    clv_desk_hold(desk, clv_vec2(100, 100), clv_vec2(132, 100), 0);
    const ClvScene *preview = clv_document_scene(desk->document);
    clv_assert_near(clv_document_selected(desk->document)->bounds.max.x, 224, 0);
    clv_assert_near(clv_document_settled_selected(desk->document)->bounds.max.x, 192, 0);
    clv_desk_point(desk, CLV_MOTION, 133, 101, 0);
    g_assert_true(clv_document_scene(desk->document) == preview);
    clv_desk_point(desk, CLV_RELEASE, 148, 100, 0);
    clv_assert_near(clv_document_settled_selected(desk->document)->bounds.max.x, 240, 0);
    clv_workspace_travel(desk, CLV_UNDO);
    clv_assert_near(clv_document_selected(desk->document)->bounds.max.x, 192, 0);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/selecting/clicks", test_clicks);
    g_test_add_func("/selecting/boxes-and-storeys", test_boxes_and_storeys);
    g_test_add_func("/selecting/moves", test_moves);
    g_test_add_func("/selecting/shared-corner", test_shared_corner);
    g_test_add_func("/selecting/crossing-drag", test_crossing_drag);
    g_test_add_func("/selecting/corners-come-and-go", test_corners_come_and_go);
    g_test_add_func("/selecting/handles", test_handles);
    g_test_add_func("/selecting/eye", test_eye);
    g_test_add_func("/selecting/interrupted-drags", test_interrupted_drags);
    g_test_add_func("/selecting/index-follows-edits", test_index_follows_edits);
    g_test_add_func("/selecting/staircase", test_staircase);
    g_test_add_func("/selecting/survey-follows", test_survey_follows);
    return g_test_run();
}
