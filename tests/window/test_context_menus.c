/* The right button gives a menu that fits what is under the pointer. */
#include "ui.h"

#define ROOM "{'type': 'room', 'outline': [[0, 0], [512, 0], [512, 512], [0, 512]]}"
#define BLOCK "{'type': 'block', 'outline': [[64, 64], [192, 64], [192, 192], [64, 192]]}"

static void choose(ClvVec2 at, const char *key, const char *item, const char *absent)
{
    clv_ui_click_with(3, at);
    clv_ui_wait(clv_ui_find(item));
    g_assert_null(clv_ui_find(absent));
    clv_ui_key_to(key, item);
    clv_ui_keys("Return");
    clv_ui_settle();
}

static void test_menus(void)
{
    clv_test_write("a.cleave", clv_test_scene_text("'objects': [" ROOM ", " BLOCK "]"));
    clv_ui_start("a.cleave");
    clv_ui_focus("^a.cleave");
    clv_ui_calibrate();
    choose(clv_ui_plan(128, 128), "Down", "Copy", "Paste Here");
    choose(clv_ui_plan(128, 128), "Up", "Lock", "Unlock");
    choose(clv_ui_plan(256, 640), "Down", "Paste Here", "Lock");
    clv_ui_wait(clv_ui_action_is_enabled("win.lock"));
    g_autoptr(ClvScene) scene = clv_ui_save("a.cleave");
    g_assert_cmpuint(scene->objects.count, ==, 3);
    g_assert_false(scene->objects.at[0]->locked);
    g_assert_true(scene->objects.at[1]->locked);
    g_assert_cmpfloat(clv_box_centre(scene->objects.at[2]->bounds).y, ==, 640);

    choose(clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.95), "Up", "Properties", "Paste Here");
    clv_ui_wait(clv_ui_has_keyboard("Name"));
    /* What is half typed belongs to the room, though the click selects the block. */
    clv_ui_type("Hall");
    choose(clv_ui_within(clv_ui_rect("Objects > Block 2"), 0.5, 0.5), "Up", "Frame Selection",
           "Cut");
    clv_ui_wait(clv_ui_find("Block (locked)"));
    g_autoptr(ClvScene) named = clv_ui_save("a.cleave");
    g_assert_cmpstr(named->objects.at[0]->name, ==, "Hall");
    g_assert_null(named->objects.at[1]->name);
    clv_ui_quit();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/context-menus", test_menus);
    return g_test_run();
}
