/* Opens a textured scene, inspects its tree, flies, draws a room, saves and opens it again. */
#include "ui.h"

/* The eye looks along +X, so the pillar's plane y = 192 lies wholly to its left. */
static const char *const level =
    "'materials': [{'name': 'moss', 'texture': 'moss.png'}],"
    "'objects': ["
    "{'type': 'room', 'outline': [[0, 0], [512, 0], [512, 256], [0, 256]], 'material': 'moss'},"
    "{'type': 'block', 'outline': [[256, 192], [288, 192], [288, 224], [256, 224]],"
    " 'material': 'moss'},"
    "{'type': 'camera', 'position': [32, 96, 48], 'yaw': 0}]";

static void write_level(void)
{
    g_auto(ClvFrame) image = clv_frame_new(16, 16);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            image.pixels[y * image.stride + x] = (x < 8) == (y < 8) ? 0xff00d000 : 0xffd0d000;
    g_autoptr(GBytes) png = clv_frame_encode(&image);
    clv_test_write_bytes("moss.png", g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
    clv_test_write("level.cleave", clv_test_scene_text(level));
}

typedef bool Hue(int red, int green, int blue);

static bool is_green(int red, int green, int blue)
{
    return green > 60 && red < green / 4 && blue < green / 4;
}

static bool is_yellow(int red, int green, int blue)
{
    return green > 60 && abs(red - green) < 8 && blue < green / 4;
}

/* Nothing but a partition plane is purple. */
static bool is_purple(int red, int green, int blue)
{
    return red > green + 20 && blue > green + 20;
}

static double share(ClvUiRect rect, Hue *hue)
{
    g_auto(ClvFrame) frame = clv_ui_shot(rect);
    double count = 0;
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            const int pixel = (int)clv_test_pixel(&frame, x, y);
            count += hue(pixel >> 16, pixel >> 8 & 255, pixel & 255);
        }
    }
    return count / (rect.width * rect.height);
}

static ClvUiRect around(double x, double y)
{
    const ClvVec2 at = clv_ui_plan(x, y);
    return (ClvUiRect){(int)at.x - 3, (int)at.y - 3, 7, 7};
}

static void await_texture(void)
{
    const ClvUiRect viewport = clv_ui_rect("Viewport");
    clv_ui_wait(share(viewport, is_green) > 0.2 && share(viewport, is_yellow) > 0.2);
}

static size_t find_pillar_node(void)
{
    g_assert_cmpint(clv_test_cli("build", "level.cleave", "-o", "tree.json").status, ==, 0);
    g_autoptr(json_t) tree = json_loads(clv_test_read("tree.json"), 0, nullptr);
    const json_t *nodes = json_object_get(tree, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *plane = json_object_get(json_array_get(nodes, i), "plane");
        if (fabs(json_number_value(json_array_get(plane, 3))) == 192)
            return i;
    }
    g_assert_not_reached();
}

static void select_node(void)
{
    const ClvUiRect viewport = clv_ui_rect("Viewport");
    const int half = viewport.width / 2;
    const ClvUiRect left = {viewport.x, viewport.y, half, viewport.height};
    const ClvUiRect right = {viewport.x + half, viewport.y, half, viewport.height};
    g_assert_cmpfloat(share(viewport, is_purple), ==, 0);
    g_assert_cmpfloat(share(clv_ui_rect("Plan"), is_purple), ==, 0);

    g_autofree char *action = g_strdup_printf("win.select-node(%zu)", find_pillar_node());
    clv_ui_action(action);
    clv_ui_wait(clv_ui_find("Tree > Node *y = *192. *"));
    clv_ui_wait(share(around(272, 192), is_purple) > 0.2);
    clv_ui_wait(share(left, is_purple) > 0);
    g_assert_cmpfloat(share(right, is_purple), ==, 0);
    g_assert_cmpfloat(share(around(272, 64), is_purple), ==, 0);

    /* A level plane is an area in the plan. */
    g_auto(ClvFrame) floor = clv_ui_still_shot(around(400, 64));
    clv_ui_press("Tree > Node *z = 0. *");
    clv_ui_wait(clv_ui_change(around(400, 64), &floor) > 0.9);
}

static void fly(void)
{
    const ClvUiRect viewport = clv_ui_rect("Viewport");
    const ClvVec2 middle = clv_ui_within(viewport, 0.5, 0.5);
    clv_ui_move(middle);
    g_auto(ClvFrame) before = clv_ui_still_shot(viewport);
    clv_ui_input("keydown w");
    clv_ui_wait(clv_ui_change(viewport, &before) > 0.1);
    clv_ui_input("keyup w mousedown 3");
    clv_ui_input("mousemove_relative 100 50");
    clv_ui_input("mouseup 3");
    clv_ui_action("win.save-camera");
}

static void test_main_job(void)
{
    write_level();
    clv_ui_start("level.cleave");
    clv_ui_focus("^level.cleave");
    await_texture();
    clv_ui_calibrate();
    select_node();
    fly();

    clv_ui_press("Room");
    clv_ui_stroke(128, 256, 256, 352);
    g_autoptr(ClvScene) saved = clv_ui_save("level.cleave");
    g_assert_cmpuint(saved->objects.count, ==, 5);
    const ClvPose eye = saved->objects.at[3]->camera;
    g_assert_cmpfloat(eye.position.x, >, 32);
    clv_assert_near(eye.position.y, 96, 1e-6);
    clv_assert_near(eye.yaw, -20, 1e-6);
    clv_assert_near(eye.pitch, -10, 1e-6);
    const ClvObject *room = saved->objects.at[4];
    g_assert_cmpint(room->type, ==, CLV_OBJECT_ROOM);
    g_assert_true(clv_equal(room->bounds.min, clv_vec3(128, 256, 0)));
    g_assert_true(clv_equal(room->bounds.max, clv_vec3(256, 352, 128)));
    clv_ui_quit();

    clv_ui_start(nullptr);
    clv_ui_focus("^showcase");
    clv_ui_keys("ctrl+o");
    clv_ui_choose_file("^Open$", clv_test_path("level.cleave"));
    clv_ui_focus("^level.cleave – ");
    await_texture();
    clv_ui_press("Objects");
    clv_ui_wait(clv_ui_find("Room 5"));
    clv_ui_quit();
}

static void test_stale_tree(void)
{
    write_level();
    clv_ui_start("level.cleave");
    await_texture();
    clv_ui_calibrate();
    const char *summary = clv_ui_find("nodes *");
    clv_ui_action("win.live");
    clv_ui_keys("b");
    clv_ui_stroke(128, 32, 192, 96);
    clv_ui_wait(clv_ui_find("The tree is out of date"));
    clv_ui_press("Rebuild");
    clv_ui_wait(clv_ui_find("nodes *") && !clv_ui_find(summary));
    clv_ui_keys("ctrl+z");
    clv_ui_quit();
}

static void test_undo_in_a_field(void)
{
    write_level();
    clv_ui_start("level.cleave");
    await_texture();
    clv_ui_calibrate();
    clv_ui_click(clv_ui_plan(400, 64));
    clv_ui_press("Objects");
    clv_ui_fill("Top", "200");
    clv_ui_wait(clv_ui_action_is_enabled("win.undo"));
    clv_ui_keys("ctrl+z");
    clv_ui_wait(!clv_ui_action_is_enabled("win.undo"));
    clv_ui_quit();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/main-job", test_main_job);
    g_test_add_func("/window/stale-tree", test_stale_tree);
    g_test_add_func("/window/undo-in-a-field", test_undo_in_a_field);
    return g_test_run();
}
