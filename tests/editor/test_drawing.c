/* The tools that draw. */
#include "desk.h"
#include "editor/format.h"

#include <locale.h>

static ClvWorkspace *with_tool(ClvToolId tool, const char *objects)
{
    ClvWorkspace *desk = clv_desk_new(objects);
    clv_tools_choose(desk, tool);
    return desk;
}

static void click_all(ClvWorkspace *desk, const char *points)
{
    for (char *end = (char *)points; *end;) {
        const double x = g_ascii_strtod(end, &end), y = g_ascii_strtod(end + 1, &end);
        clv_desk_click(desk, x, y, 0);
    }
}

static void test_rectangles(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, "");
    clv_desk_drag(desk, 3, -2, 253, 130);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 256,0 256,128 0,128");
    g_assert_cmpstr(clv_desk_step(desk), ==, "Draw Room");

    clv_tools_choose(desk, CLV_TOOL_BLOCK);
    desk->tools.settings.heights[CLV_TOOL_BLOCK][0] = 32;
    clv_desk_drag_with(desk, clv_vec2(33, 35), clv_vec2(70, 71), CLV_ALT);
    g_assert_cmpstr(clv_desk_corners(desk, 1), ==, "33,35 70,35 70,71 33,71");
    g_assert_cmpint(clv_desk_object(desk, 1)->type, ==, CLV_OBJECT_BLOCK);
    clv_assert_near(clv_desk_object(desk, 1)->bounds.min.z, 32, 0);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2*");
    g_assert_cmpuint(clv_desk_scene(desk)->materials.count, ==, 1);
}

static void test_closing_by_snap(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_POLYGON, "");
    desk->tools.settings.grid = 64;
    click_all(desk, "20,20 128,0 128,128 0,128 20,20");
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 128,0 128,128 0,128");
}

static void test_outlines(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, "");
    click_all(desk, "0,0 128,0 128,64 64,64 400,400");
    clv_desk_type(desk, "\b");
    click_all(desk, "64,128 0,128 2,1");
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 128,0 128,64 64,64 64,128 0,128");
    click_all(desk, "256,0 320,0");
    clv_desk_double_click(desk, 320, 64);
    g_assert_cmpstr(clv_desk_corners(desk, 1), ==, "256,0 320,0 320,64");

    desk->tools.settings.form = CLV_FORM_REGULAR;
    desk->tools.settings.sides = 4;
    click_all(desk, "512,512 576,512");
    g_assert_cmpstr(clv_desk_corners(desk, 2), ==, "576,512 512,576 448,512 512,448");
}

static void test_refusals(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, "");
    click_all(desk, "0,0 128,0 128,128");
    clv_desk_point(desk, CLV_MOTION, 64, -64, 0);
    clv_assert_contains(clv_tools_hint(desk), "cross");
    clv_desk_click(desk, 64, -64, 0);
    clv_assert_contains(clv_desk_told(desk), "cross");
    g_assert_cmpuint(desk->tools.sketch.corners.count, ==, 3);

    /* Only the closing edge crosses. */
    click_all(desk, "256,128");
    clv_desk_type(desk, "\n");
    clv_assert_contains(clv_desk_told(desk), "cross");
    clv_desk_type(desk, "\033");

    clv_desk_drag(desk, 0, 0, 128, 0);
    g_assert_cmpstr(clv_desk_told(desk), !=, "");
    clv_desk_click(desk, 0, 0, 0);
    clv_desk_type(desk, "2000000000x64\n");
    clv_assert_contains(clv_desk_told(desk), "limit");
    g_assert_cmpuint(clv_selection_count(clv_desk_selection(desk)), ==, 0);
    desk->tools.settings.heights[CLV_TOOL_ROOM][1] = 0;
    clv_desk_drag(desk, 0, 0, 128, 128);
    clv_assert_contains(clv_desk_told(desk), "above the bottom");
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_enter_at_first_corner(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    for (ClvToolId tool = CLV_TOOL_ROOM; tool <= CLV_TOOL_SHAPE; tool++) {
        clv_tools_choose(desk, tool);
        clv_desk_point(desk, CLV_PRESS, 64, 64, 0);
        clv_desk_type(desk, "\n");
        clv_desk_point(desk, CLV_RELEASE, 64, 64, 0);
    }
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_typed_lengths(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, "");
    clv_desk_click(desk, 0, 0, 0);
    clv_desk_point(desk, CLV_MOTION, -64, 64, 0);
    clv_desk_type(desk, "100x509\b\n");
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 -100,0 -100,50 0,50");

    clv_desk_click(desk, 256, 0, 0);
    clv_desk_point(desk, CLV_MOTION, 320, 0, 0);
    clv_desk_type(desk, "10.5\n");
    clv_desk_point(desk, CLV_MOTION, 270, 200, CLV_SHIFT);
    clv_desk_type(desk, "7,25\n\n");
    g_assert_cmpstr(clv_desk_corners(desk, 1), ==, "256,0 266.5,0 266.5,7.25");
}

static void test_snapping(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, CLV_SQUARE("room", 5, 5, 205, 205, ""));
    const struct {
        ClvVec2 pointer, snapped;
        ClvSnapKind kind;
    } cases[] = {{{203, 207}, {205, 205}, CLV_SNAP_CORNER},
                 {{98, 203}, {96, 205}, CLV_SNAP_EDGE},
                 {{98, 150}, {96, 144}, CLV_SNAP_GRID}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        clv_desk_point(desk, CLV_MOTION, cases[i].pointer.x, cases[i].pointer.y, 0);
        g_assert_cmpint(desk->tools.snap.kind, ==, cases[i].kind);
        g_assert_true(clv_equal2(desk->tools.snap.at, cases[i].snapped));
    }
    clv_desk_click(desk, 320, 320, 0);
    clv_desk_point(desk, CLV_MOTION, 390, 380, CLV_SHIFT);
    g_assert_true(clv_equal2(desk->tools.snap.at, clv_vec2(384, 384)));
}

static void test_holes(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_HOLE, CLV_HALL);
    clv_desk_drag(desk, 64, 64, 128, 128);
    clv_assert_near(clv_outline_area(&clv_desk_object(desk, 0)->prism.outline), 512 * 512 - 4096,
                    0);
    g_assert_cmpuint(clv_desk_object(desk, 0)->prism.outline.loop_ends.count, ==, 2);

    /* Corner numbers mean nothing in the new outline. */
    clv_selection_set_corner(clv_desk_selection(desk), 1, 2, true);
    clv_desk_drag(desk, 256, -32, 288, 544);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2");
    g_assert_cmpuint(clv_selection_count_corners(clv_desk_selection(desk)), ==, 0);

    clv_desk_drag(desk, 1024, 0, 1056, 32);
    clv_assert_contains(clv_desk_told(desk), "no room");
    clv_desk_drag(desk, -64, -64, 640, 640);
    clv_assert_contains(clv_desk_told(desk), "Nothing would be left");
    g_assert_cmpuint(clv_desk_scene(desk)->objects.count, ==, 2);
}

static void test_walls(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_WALL, "");
    click_all(desk, "0,0 128,0 128,128 0,0");
    clv_desk_drag(desk, 256, 0, 256, 64);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3 4*");
    g_assert_cmpstr(clv_desk_corners(desk, 2), ==, "128,128 0,0 0,0 128,128");
    g_assert_true(clv_desk_object(desk, 3)->polygon.two_sided);
    clv_assert_near(clv_desk_object(desk, 3)->bounds.max.z, 128, 0);
}

static void test_polygons(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_POLYGON, "");
    click_all(desk, "0,0 128,0");
    clv_tools_key(desk, CLV_KEY_RAISE);
    click_all(desk, "128,128 0,128 0,0");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1*");
    clv_assert_near(clv_desk_object(desk, 0)->polygon.points.at[1].z, 32, 0);
    clv_assert_near(clv_desk_object(desk, 0)->polygon.points.at[2].z, 48, 0);

    click_all(desk, "256,0 384,0 384,128");
    clv_tools_key(desk, CLV_KEY_LOWER);
    click_all(desk, "256,128");
    clv_desk_type(desk, "\n");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2* 3*");
    clv_assert_contains(clv_desk_told(desk), "2 triangles");

    desk->tools.settings.triangles = true;
    click_all(desk, "512,0 576,0 576,64");
    g_assert_cmpstr(clv_desk_corners(desk, 3), ==, "512,0 576,0 576,64");
}

static void test_generators(void)
{
    for (ClvGeneratorKind kind = 0; kind < CLV_N_GENERATORS; kind++) {
        ClvWorkspace *desk = with_tool(CLV_TOOL_SHAPE, "");
        desk->tools.settings.generator = kind;
        clv_desk_drag(desk, 256, 128, 0, 0);
        const ClvBox bounds = clv_scene_bounds(clv_desk_scene(desk));
        clv_assert_near(clv_length(bounds.min), 0, 1e-9);
        const double top = kind == CLV_GENERATOR_SPHERE ? 128 : 64;
        clv_assert_near(clv_distance(bounds.max, clv_vec3(256, 128, top)), 0, 1e-9);
        clv_workspace_travel(desk, CLV_UNDO);
        g_assert_cmpstr(clv_desk_ids(desk), ==, "");
    }
}

static void test_markers(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_LIGHT, "");
    clv_desk_drag(desk, 64, 64, 64, 192);
    g_assert_true(clv_equal(clv_desk_object(desk, 0)->light.position, clv_vec3(64, 64, 88)));
    clv_assert_near(clv_desk_object(desk, 0)->light.range, 128, 0);
    clv_tools_choose(desk, CLV_TOOL_CAMERA);
    clv_desk_drag(desk, 0, 0, 0, -64);
    clv_assert_near(clv_desk_object(desk, 1)->camera.yaw, -90, 0);

    clv_desk_hold(desk, clv_vec2(0, 0), clv_vec2(64, 0), 0);
    clv_desk_type(desk, "\033");
    clv_desk_point(desk, CLV_RELEASE, 64, 0, 0);
    g_assert_cmpuint(clv_document_scene(desk->document)->objects.count, ==, 2);
}

static void test_ruler(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_RULER, "");
    clv_desk_drag(desk, 0, 0, 48, 64);
    clv_desk_point(desk, CLV_MOTION, 500, 500, 0);
    const ClvPoints3 *line = &desk->tools.sketch.shown;
    g_assert_cmpuint(line->count, ==, 2);
    clv_assert_near(clv_distance(line->at[0], line->at[1]), 80, 0);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_decimal_commas(void)
{
    ClvWorkspace *desk = with_tool(CLV_TOOL_ROOM, "");
    if (!clv_test_use_decimal_commas())
        return;
    clv_desk_click(desk, 0, 0, 0);
    clv_desk_type(desk, "1,5x2.25\n");
    g_autofree char *shown = clv_format_number(1234.5);
    const char *text = clv_desk_text(desk);
    g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
    double value;
    g_assert_cmpstr(shown, ==, "1234,5");
    g_assert_true(clv_parse_typed(shown, &value) && value == 1234.5);
    g_assert_false(clv_parse_typed("1,2,3", &value) || clv_parse_typed("inf", &value));
    clv_assert_contains(text, "[1.5, 2.25]");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/drawing/rectangles", test_rectangles);
    g_test_add_func("/drawing/closing-by-snap", test_closing_by_snap);
    g_test_add_func("/drawing/outlines", test_outlines);
    g_test_add_func("/drawing/refusals", test_refusals);
    g_test_add_func("/drawing/enter-at-first-corner", test_enter_at_first_corner);
    g_test_add_func("/drawing/typed-lengths", test_typed_lengths);
    g_test_add_func("/drawing/snapping", test_snapping);
    g_test_add_func("/drawing/holes", test_holes);
    g_test_add_func("/drawing/walls", test_walls);
    g_test_add_func("/drawing/polygons", test_polygons);
    g_test_add_func("/drawing/generators", test_generators);
    g_test_add_func("/drawing/markers", test_markers);
    g_test_add_func("/drawing/ruler", test_ruler);
    g_test_add_func("/drawing/decimal-commas", test_decimal_commas);
    return g_test_run();
}
