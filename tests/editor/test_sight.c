/* Editing and moving in the viewport, and the tree that it looks through. */
#include "desk.h"
#include "editor/flight.h"
#include "editor/materials.h"

constexpr int EAST_WALL = CLV_FIRST_WALL + 1;
#define ON_EAST_WALL clv_vec3(512, 256, 64)
#define SCREEN                                                                                     \
    "{'type': 'polygon', 'vertices': [[256, 320, 16], [256, 192, 16], [256, 192, 112], "           \
    "[256, 320, 112]]}"

static ClvWorkspace *in_hall(const char *objects)
{
    ClvWorkspace *desk = clv_desk_new(objects);
    clv_workspace_set_eye(desk, (ClvPose){clv_vec3(32, 256, 64), 0, 0});
    return desk;
}

static void click(ClvWorkspace *desk, ClvVec3 at, ClvModifiers modifiers)
{
    clv_desk_sight(desk, at, at, modifiers);
}

static void drag_arrow(ClvWorkspace *desk, int axis, double distance)
{
    const ClvView view = clv_desk_view(desk);
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_sight_grips(desk, &view, &grips);
    CLV_EACH(grip, &grips)
        if (grip->kind == CLV_GRIP_AXIS && grip->axis == axis)
            clv_desk_sight(desk, grip->at, clv_advance(grip->at, clv_axis(axis), distance), 0);
}

static ClvPaint east_paint(ClvWorkspace *desk)
{
    return clv_object_skin(clv_desk_object(desk, 0), EAST_WALL).paint;
}

static void test_levels(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL);
    const ClvVec3 floor = clv_vec3(400, 256, 0), ceiling = clv_vec3(400, 256, 128);
    clv_desk_sight(desk, floor, clv_vec3(400, 256, 32), 0);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
    click(desk, ON_EAST_WALL, 0);
    g_assert_cmpuint(clv_desk_selection(desk)->side.side, ==, EAST_WALL);
    clv_desk_sight(desk, floor, clv_vec3(400, 256, 25), 0);
    clv_desk_sight(desk, ceiling, clv_vec3(400, 256, 160), 0);
    clv_assert_near(clv_desk_object(desk, 0)->bounds.min.z, 24, 0);
    clv_assert_near(clv_desk_object(desk, 0)->bounds.max.z, 160, 0);
}

static void test_arrows(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL "," SCREEN);
    click(desk, clv_vec3(256, 230, 40), 0);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2*");
    drag_arrow(desk, 1, 32);
    g_assert_cmpstr(clv_desk_corners(desk, 1), ==, "256,352 256,224 256,224 256,352");

    click(desk, clv_vec3(256, 352, 112), 0);
    drag_arrow(desk, 0, 64);
    clv_assert_contains(clv_desk_told(desk), "2 triangles");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2* 3*");
}

static void test_paint(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL);
    g_autoptr(ClvMaterial) brick = clv_material_new_stock(clv_stock_find("brick"), 1);
    clv_tools_choose(desk, CLV_TOOL_PAINT);
    click(desk, ON_EAST_WALL, CLV_SHIFT);
    g_assert_cmpint(clv_desk_object(desk, 0)->material, ==, 0);
    clv_tools_set_material(desk, brick);
    click(desk, ON_EAST_WALL, 0);
    g_assert_cmpint(east_paint(desk).material, ==, 1);
    clv_desk_click(desk, 100, 100, 0);
    g_assert_cmpint(clv_object_skin(clv_desk_object(desk, 0), CLV_BOTTOM).paint.material, ==, 1);
    clv_desk_settle(desk);
    click(desk, clv_vec3(400, 256, 128), CLV_CONTROL);
    g_assert_cmpstr(clv_tools_material(desk)->name, ==, "grid");
}

static ClvVec2 texel_at(ClvWorkspace *desk, ClvVec3 point)
{
    clv_desk_settle(desk);
    ClvSeen seen;
    const ClvVec3 eye = desk->eye.position;
    g_assert_true(clv_workspace_pick(desk, (ClvRay){eye, clv_sub(point, eye), 0, 2}, &seen));
    return clv_uv_at(
        &clv_world_fragment_face(clv_document_world(desk->document), seen.fragment)->uv, point);
}

/* A shifted texture follows the pointer; a turned or scaled one stays where it was held. */
static void test_texture_drags(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL);
    const ClvVec3 from = clv_vec3(512, 250, 70), to = clv_vec3(512, 170, 78);
    clv_tools_choose(desk, CLV_TOOL_PAINT);
    for (ClvBrushMode brush = CLV_BRUSH_SHIFT; brush < CLV_N_BRUSHES; brush++) {
        const ClvVec2 held = texel_at(desk, from), beside = texel_at(desk, to);
        desk->tools.settings.brush = brush;
        clv_desk_sight(desk, from, to, 0);
        const ClvVec2 now = texel_at(desk, brush == CLV_BRUSH_SHIFT ? to : from);
        clv_assert_near(remainder(now.x - held.x, 1), 0, 2e-3);
        clv_assert_near(remainder(now.y - held.y, 1), 0, 2e-3);
        g_assert_cmpfloat(clv_distance2(texel_at(desk, to), beside), >, 0.1);
    }
    click(desk, from, CLV_CONTROL);
    g_assert_cmpuint(clv_desk_object(desk, 0)->skins.count, ==, 0);
}

static void test_stale_tree(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL "," CLV_PILLAR);
    ClvDocument *document = desk->document;
    const ClvWorld *world = clv_document_world(document);
    clv_workspace_set_option(desk, CLV_OPTION_LIVE, false);
    clv_edit_add_corner(desk, 1, 0, clv_vec2(256, 0));
    clv_desk_select(desk, 2);
    clv_desk_run(desk, "delete");
    clv_desk_settle(desk);
    g_assert_true(clv_document_is_stale(document) && clv_document_world(document) == world);

    /* The picture still has the pillar, and the east wall's old number is now another wall's. */
    clv_tools_choose(desk, CLV_TOOL_PAINT);
    clv_desk_click(desk, 100, 100, 0);
    click(desk, ON_EAST_WALL, 0);
    g_assert_cmpint(east_paint(desk).material, ==, CLV_MATERIAL_INHERIT);

    clv_document_rebuild(document);
    clv_desk_settle(desk);
    g_assert_false(clv_document_is_stale(document));
}

static void test_live_again_during_a_build(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL);
    clv_workspace_set_option(desk, CLV_OPTION_LIVE, false);
    clv_document_rebuild(desk->document);
    clv_desk_wait(clv_document_build_job(desk->document));
    clv_desk_run(desk, "save-camera");
    clv_workspace_set_option(desk, CLV_OPTION_LIVE, true);
    clv_desk_settle(desk);
    g_assert_false(clv_document_is_stale(desk->document));
}

static void test_flight(void)
{
    ClvWorkspace *desk = in_hall(CLV_HALL ","
                                          "{'type': 'camera', 'position': [100, 100, 100]}");
    ClvFlight flight = {.held = CLV_GO_BACK};
    for (int i = 0; i < 10; i++)
        clv_flight_step(&flight, desk, 0.05);
    clv_assert_near(desk->eye.position.x, 32 - 160, 1e-9);

    const ClvVec3 centre = clv_vec3(256, 256, 64);
    clv_flight_orbit(desk, centre, clv_vec2(100, 300));
    const ClvVec3 ahead = clv_advance(desk->eye.position, clv_pose_forward(desk->eye), 384);
    clv_assert_near(clv_distance(ahead, centre), 0, 1e-6);

    clv_flight_next_camera(desk);
    clv_workspace_set_option(desk, CLV_OPTION_WALK, true);
    flight.held = CLV_GO_FORWARD;
    for (int i = 0; i < 100; i++)
        clv_flight_step(&flight, desk, 0.05);
    clv_assert_near(clv_distance(desk->eye.position, clv_vec3(498, 100, 48)), 0, 1);
    flight.held = 0;
    g_assert_false(clv_flight_step(&flight, desk, 0.05));
}

static void test_lights_in_sight(void)
{
    ClvWorkspace *desk =
        clv_desk_new(CLV_HALL "," CLV_PILLAR ", {'type': 'light', 'position': [32, 128, 64]}, "
                              "{'type': 'light', 'position': [256, 128, 64]},"
                              " {'type': 'light', 'position': [480, 128, 64]}");
    clv_workspace_set_eye(desk, (ClvPose){clv_vec3(400, 128, 64), 180, 0});
    const ClvView view = clv_desk_view(desk);
    for (uint32_t selected = 0; selected < 2; selected++) {
        CLV_AUTO_ARRAY ClvObjects lights = {};
        clv_selection_set(clv_desk_selection(desk), 3, selected);
        clv_tools_sight_lights(desk, &view, &lights);
        g_assert_cmpuint(lights.count, ==, 1 + selected);
        g_assert_cmpuint(lights.at[0]->id, ==, 4);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/sight/levels", test_levels);
    g_test_add_func("/sight/arrows", test_arrows);
    g_test_add_func("/sight/paint", test_paint);
    g_test_add_func("/sight/texture-drags", test_texture_drags);
    g_test_add_func("/sight/stale-tree", test_stale_tree);
    g_test_add_func("/sight/live-again-during-a-build", test_live_again_during_a_build);
    g_test_add_func("/sight/flight", test_flight);
    g_test_add_func("/sight/lights-in-sight", test_lights_in_sight);
    return g_test_run();
}
