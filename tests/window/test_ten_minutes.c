/* Builds a level from nothing with the mouse and the keyboard, as docs/tutorial.md tells it. */
#include "ui.h"

#define FILE_NAME "hall.cleave"

/* The pointer gives the plan the keyboard, but not while a field has it. */
static void draw(const char *tool, const char *bottom, const char *top, const double corners[4])
{
    clv_ui_press(tool);
    clv_ui_fill("Bottom", bottom);
    clv_ui_fill("Top", top);
    clv_ui_stroke(corners[0], corners[1], corners[2], corners[3]);
}

static void build(void)
{
    draw("Room", "0", "192", (double[]){-256, -192, 256, 192});
    draw("Block", "0", "192", (double[]){128, 96, 160, 128});
    draw("Room", "-96", "0", (double[]){-64, -192, 64, 192});
    draw("Block", "-16", "0", (double[]){-64, -32, 64, 32});
    draw("Stairs and Solids", "-96", "0", (double[]){0, -64, 64, -192});

    /* The garden by its typed size, and the window corner by corner. */
    clv_ui_keys("r");
    clv_ui_fill("Bottom", "0");
    clv_ui_fill("Top", "192");
    clv_ui_click(clv_ui_plan(-256, 224));
    clv_ui_move(clv_ui_plan(-200, 260));
    clv_ui_type("512x96\n");
    clv_ui_fill("Bottom", "48");
    clv_ui_fill("Top", "128");
    clv_ui_click(clv_ui_plan(-224, 192));
    clv_ui_click(clv_ui_plan(-128, 192));
    clv_ui_click(clv_ui_plan(-128, 224));
    clv_ui_click(clv_ui_plan(-224, 224));
    clv_ui_keys("Return c");
    clv_ui_stroke(-192, 0, -96, 0);
    clv_ui_keys("n");
}

/* The camera looks along the bridge at the hall's far wall. */
static void paint(void)
{
    clv_ui_keys("k");
    clv_ui_press("Materials > brick");
    clv_ui_move(clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.45));
    clv_ui_input("keydown shift click 1 keyup shift");
    clv_ui_press("Materials > flagstones");
    clv_ui_click(clv_ui_plan(-160, -96));
    clv_ui_press("Materials > planks");
    clv_ui_click(clv_ui_plan(0, 0));
    clv_ui_keys("Escape");
}

/* Only a saved camera tells where the eye is. The pointer and the focus stay as they are. */
static ClvVec3 eye_position(void)
{
    clv_ui_action("win.save-camera");
    clv_ui_wait(strstr(clv_ui_title(), "•"));
    clv_ui_action("win.save");
    clv_ui_wait(!strstr(clv_ui_title(), "•"));
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_path(FILE_NAME));
    return clv_array_last(&scene->objects)->camera.position;
}

/* Without the bridge the walker would drop into the lower room, and stop at its wall. */
static void walk(void)
{
    clv_ui_move(clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.5));
    clv_ui_keys("g");
    g_assert_cmpstr(clv_ui_action_state("win.walk"), ==, "true");
    clv_ui_input("keydown w");
    clv_ui_wait(eye_position().x > 240);
    clv_ui_input("keyup w");
    const ClvVec3 eye = eye_position();
    clv_assert_near(eye.x, 242, 2);
    clv_assert_near(eye.z, 48, 0.5);
}

static void check_prism(const ClvObject *object, ClvObjectType type, ClvVec3 min, ClvVec3 max)
{
    g_assert_cmpint(object->type, ==, type);
    g_assert_cmpuint(object->prism.outline.corners.count, ==, 4);
    clv_assert_near(clv_distance(object->bounds.min, min), 0, 0);
    clv_assert_near(clv_distance(object->bounds.max, max), 0, 0);
}

/* Gives the name of the material that a ray meets, which must be that far away. */
static const char *look(const ClvWorld *world, ClvVec3 from, ClvVec3 direction, double distance)
{
    ClvHit hit;
    g_assert_true(clv_world_pick(world, &(ClvRay){from, direction, 0, 1e4}, &hit));
    clv_assert_near(hit.t, distance, 1e-6);
    return clv_world_material(world, clv_world_fragment_face(world, hit.fragment))->name;
}

static void check_level(ClvScene *scene)
{
    ClvObject **objects = scene->objects.at;
    check_prism(objects[0], CLV_OBJECT_ROOM, clv_vec3(-256, -192, 0), clv_vec3(256, 192, 192));
    check_prism(objects[1], CLV_OBJECT_BLOCK, clv_vec3(128, 96, 0), clv_vec3(160, 128, 192));
    check_prism(objects[2], CLV_OBJECT_ROOM, clv_vec3(-64, -192, -96), clv_vec3(64, 192, 0));
    check_prism(objects[3], CLV_OBJECT_BLOCK, clv_vec3(-64, -32, -16), clv_vec3(64, 32, 0));

    g_autoptr(ClvWorld) world = clv_test_world(scene);
    const ClvVec3 east = clv_axis(0), north = clv_axis(1), down = clv_vec3(0, 0, -1);
    g_assert_cmpstr(look(world, clv_vec3(0, 0, 48), east, 256), ==, "brick");
    g_assert_cmpstr(look(world, clv_vec3(-160, 0, 48), down, 48), ==, "flagstones");
    g_assert_cmpstr(look(world, clv_vec3(0, 0, 48), down, 48), ==, "planks");
    look(world, clv_vec3(0, 112, 48), east, 128);   /* the pillar */
    look(world, clv_vec3(0, -40, -48), north, 232); /* under the bridge */
    look(world, clv_vec3(32, -68, 48), down, 132);  /* the first step */
    look(world, clv_vec3(32, -188, 48), down, 48);  /* the last */
    look(world, clv_vec3(-176, 0, 96), north, 320); /* through the window */
    look(world, clv_vec3(-176, 0, 32), north, 192); /* and under it */
}

static void test_ten_minutes(void)
{
    clv_ui_start(nullptr);
    clv_ui_focus("^showcase");
    clv_ui_keys("ctrl+n");
    clv_ui_focus("^Untitled");
    clv_ui_calibrate();
    build();
    paint();
    clv_ui_keys("ctrl+s");
    clv_ui_choose_file("^Save Scene$", clv_test_path("hall"));
    clv_ui_focus("^" FILE_NAME " – ");
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_path(FILE_NAME));
    check_level(scene);
    g_assert_cmpint(clv_test_cli("check", FILE_NAME).status, ==, 0);
    walk();
    clv_ui_quit();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/ten-minutes", test_ten_minutes);
    return g_test_run();
}
