/* Follows the lessons' notes, as a student would. */
#include "ui.h"

static void test_five_walls(void)
{
    clv_ui_start_lesson("five-walls");
    clv_ui_wait(clv_ui_find("nodes 6*cuts 1*depth 4"));
    clv_ui_wait(clv_ui_find("Node 0: *the plane of a, “Wall a”"));
    clv_ui_calibrate();
    clv_ui_keys("period period");
    clv_ui_wait(clv_ui_find("Node 0: Cut d in two*"));
    clv_ui_keys("period period");
    clv_ui_wait(clv_ui_find("Node 1: *the plane of c, “Wall c”"));
    clv_ui_keys("comma comma");
    clv_ui_wait(clv_ui_find("Node 0: Cut d in two*"));

    clv_ui_click(clv_ui_plan(-128, 72));
    clv_ui_wait(clv_ui_find("Fragment d2*"));
    clv_ui_action("win.pin-root");
    clv_ui_wait(clv_ui_find("nodes 5*cuts 0*"));
    clv_ui_wait(clv_ui_find("Tree > Node 0*x = −128*"));
    g_autoptr(ClvScene) saved = clv_ui_save("lesson.cleave");
    g_assert_cmpuint(saved->settings.tree.pins.count, ==, 1);
    g_assert_cmpuint(saved->settings.tree.pins.at[0].object, ==, saved->objects.at[3]->id);

    clv_ui_keys("ctrl+z");
    clv_ui_wait(clv_ui_find("nodes 6*cuts 1*"));
    clv_ui_keys("ctrl+y");
    clv_ui_wait(clv_ui_find("nodes 5*cuts 0*"));
    clv_ui_quit();
}

static const char *differing(void)
{
    return clv_ui_find("Pixels that differ") ? clv_ui_find("Pixels that differ > *") : nullptr;
}

static void test_painters_cycle(void)
{
    clv_ui_start_lesson("painters-cycle");
    clv_ui_wait(differing());
    g_assert_cmpstr(differing(), !=, "0");
    clv_ui_action("win.visibility::bsp-painter");
    clv_ui_wait(g_strcmp0(differing(), "0") == 0);
    clv_ui_quit();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/five-walls", test_five_walls);
    g_test_add_func("/window/painters-cycle", test_painters_cycle);
    return g_test_run();
}
