/* The tree and the dialogs, with no mouse. */
#include "ui.h"

static void expect(const char *keys, const char *shown)
{
    clv_ui_keys(keys);
    clv_ui_wait(clv_ui_find(shown));
    clv_ui_settle();
}

static void expect_keyboard(const char *keys, const char *name)
{
    clv_ui_keys(keys);
    clv_ui_wait(clv_ui_has_keyboard(name));
    clv_ui_settle();
}

static void choose(const char *menu_keys, const char *item)
{
    expect(menu_keys, item);
    clv_ui_key_to("Up", item);
    clv_ui_keys("Return");
}

static void close_dialog(const char *keys, const char *shown)
{
    clv_ui_keys(keys);
    clv_ui_wait(!clv_ui_find(shown));
    clv_ui_focus("Cleave$");
}

static void test_tree(void)
{
    clv_ui_start_lesson("five-walls");
    clv_ui_action("win.timeline::none");
    expect_keyboard("alt+1", "Node 0: *");
    clv_ui_wait(clv_ui_find("*Faces That It Cut (1)\nd: *"));
    expect_keyboard("Down", "Node 1: *");
    clv_ui_wait(clv_ui_find("Node 1: *The plane of c*"));
    expect_keyboard("Left Left", "Node 0: *");
    g_assert_null(clv_ui_find("Node 2: *"));
    expect_keyboard("Right", "Node 1: *");
    expect_keyboard("Right Right", "empty cell");
    expect_keyboard("Down", "Node 2: *");

    choose("shift+F10", "Pin This Plane");
    clv_ui_wait(clv_ui_find("*It is pinned*"));
    clv_ui_wait(clv_ui_has_keyboard("Node 2: *"));
    choose("Menu", "Remove the Pin");
    clv_ui_wait(!clv_ui_find("*It is pinned*"));

    /* One Tab leaves the list, however many rows it has. */
    clv_ui_keys("Tab");
    clv_ui_wait(!clv_ui_has_keyboard("*. Depth *") && !clv_ui_has_keyboard("*cell"));
    expect_keyboard("ctrl+f", "Go to a Number");
    expect("4 Return", "Node 4: *The plane of*");
    clv_ui_kill();
}

static void test_objects(void)
{
    clv_ui_start_lesson("five-walls");
    expect_keyboard("alt+3", "Wall a");
    expect_keyboard("Down", "Wall b");
    expect_keyboard("F2", "Name");
    clv_ui_type("North");
    expect("Return", "Objects > North");
    expect_keyboard("alt+3", "North");
    choose("Menu", "Lock");
    clv_ui_wait(clv_ui_find("* (locked)"));
    g_autoptr(ClvScene) scene = clv_ui_save("lesson.cleave");
    g_assert_cmpstr(scene->objects.at[1]->name, ==, "North");
    g_assert_true(scene->objects.at[1]->locked);
    clv_ui_quit();
}

static void test_windows(void)
{
    clv_ui_start_lesson("five-walls");
    expect("F1", "Select all");
    clv_ui_type("ctrl+z");
    clv_ui_wait(clv_ui_find("Undo") && !clv_ui_find("Select all"));
    expect("q", "No shortcut matches*");
    close_dialog("Escape", "Search shortcuts");

    expect("ctrl+comma", "Flying Speed");
    clv_ui_key_to("Tab", "Style");
    expect("space", "Dark");
    clv_ui_keys("End Return");
    clv_ui_wait(g_str_equal(clv_ui_action_state("app.style"), "'dark'"));
    clv_ui_key_to("Tab", "Add a Folder…");
    close_dialog("Escape", "Flying Speed");

    choose("F10", "About Cleave");
    clv_ui_wait(clv_ui_find("The Cleave contributors"));
    clv_ui_key_to("Tab", "Legal");
    expect("Return", "*MIT*");
    clv_ui_keys("Escape");
    clv_ui_settle();
    close_dialog("Escape", "The Cleave contributors");

    expect_keyboard("alt+1", "Node 0: *");
    clv_ui_key_to("shift+Tab", "Compare Splitters and Indexes");
    expect("Return", "*, Rays: *");
    close_dialog("Escape", "Comparison");
    clv_ui_quit();
}

static void test_questions(void)
{
    clv_ui_start_lesson("five-walls");
    clv_ui_action("win.splitter::random");
    clv_ui_key_to("shift+Tab", "How the Tree Is Built*");
    choose("Return", "Weights and Seed…");
    clv_ui_focus("^Splitter");
    clv_ui_key_to("Tab", "Seed");
    clv_ui_keys("7 Return");
    close_dialog("Escape", "Candidates");

    choose("F10", "Make It a Lesson…");
    clv_ui_wait(clv_ui_find("Note"));
    clv_ui_key_to("Tab", "Note");
    clv_ui_keys("ctrl+a h i");
    clv_ui_key_to("Tab", "*Keep");
    close_dialog("Return", "Note");

    clv_test_write("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 3 1\nf 1 2 3\n");
    clv_ui_keys("ctrl+i");
    clv_ui_choose_file("^Import Into", clv_test_path("wedge.obj"));
    clv_ui_wait(clv_ui_find("2 × 1, and 3 tall"));
    expect("x", "The scale must be*");
    expect("ctrl+a 3 2", "64 × 32, and 96 tall");
    close_dialog("Return", "Up Axis");
    clv_ui_wait(clv_ui_action_is_enabled("win.convert"));

    expect("ctrl+q", "Save Changes?");
    close_dialog("Escape", "Save Changes?");
    expect("ctrl+q", "Save Changes?");
    clv_ui_keys("Return");
    clv_ui_await_exit();
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_path("lesson.cleave"));
    g_assert_cmpuint(scene->settings.tree.seed, ==, 7);
    g_assert_cmpstr(scene->settings.lesson.note, ==, "hi");
    g_assert_cmpfloat(clv_box_size(clv_array_last(&scene->objects)->bounds).z, ==, 96);
}

static void test_submenu(void)
{
    clv_ui_start_lesson("five-walls");
    expect_keyboard("alt+6", "Plan");
    expect("F10", "Export");
    clv_ui_key_to("Down", "Export");
    expect("Right", "JSON…");
    expect_keyboard("Escape", "Plan");
    clv_ui_kill();
}

static void test_toast(void)
{
    clv_ui_start_lesson("five-walls");
    expect_keyboard("ctrl+f", "Go to a Number");
    clv_ui_type("<b>");
    clv_ui_wait((clv_ui_keys("Return"), clv_ui_find("Nothing of that kind has the number “<b>”")));
    clv_ui_wait(!clv_ui_find("Dismiss"));
    clv_ui_keys_at_once("8 8 Return Escape");
    clv_ui_wait(clv_ui_has_keyboard("Plan") || clv_ui_has_keyboard("Viewport"));
    g_assert_null(clv_ui_find("Dismiss"));
    clv_ui_quit();
}

static void test_item_disabled_in_an_open_menu(void)
{
    clv_ui_start_lesson("five-walls");
    expect_keyboard("alt+3", "Wall a");
    expect_keyboard("Down", "Wall b");
    expect("Menu", "Lock");
    clv_ui_key_to("Up", "Lock");
    clv_ui_action("win.delete-objects");
    clv_ui_wait(!clv_ui_action_is_enabled("win.lock"));
    clv_ui_settle();
    clv_ui_keys("Return Escape");
    expect("ctrl+z", "Wall b");
    clv_ui_quit();
}

/* GTK first tells of a pointer at rest after some later layout. */
static void test_resting_pointer(void)
{
    const ClvVec2 rest = clv_vec2(850, 500);
    clv_ui_move(rest);
    clv_ui_start_lesson("five-walls");
    const ClvUiRect viewport = clv_ui_rect("Viewport");
    g_assert_true(rest.x > viewport.x && rest.x < viewport.x + viewport.width);
    expect("period", "2 / *");
    clv_ui_action("win.show-page::objects");
    clv_ui_rect("Objects > Wall a");
    g_assert_true(clv_ui_has_keyboard("Plan"));
    clv_ui_move(clv_ui_within(viewport, 0.5, 0.25));
    clv_ui_wait(clv_ui_has_keyboard("Viewport"));

    /* Only entering takes the keyboard, not each movement. */
    expect_keyboard("alt+3", "Wall a");
    clv_ui_move(clv_ui_within(viewport, 0.5, 0.75));
    clv_ui_settle();
    g_assert_true(clv_ui_has_keyboard("Wall a"));
    clv_ui_kill();
}

static void test_select_all_in_a_field(void)
{
    clv_ui_start_lesson("five-walls");
    clv_ui_keys("ctrl+f");
    clv_ui_wait(clv_ui_has_keyboard("Go to a Number"));
    clv_ui_keys("ctrl+a");
    g_assert_false(clv_ui_action_is_enabled("win.copy"));
    clv_ui_keys("Escape ctrl+a");
    g_assert_true(clv_ui_action_is_enabled("win.copy"));
    clv_ui_quit();
}

static void start_with_lights(int count)
{
    g_autoptr(GString) lights = g_string_new("'objects': [");
    for (int i = 0; i < count; i++)
        g_string_append_printf(lights, "%s{'type': 'light', 'name': 'L%d', 'position': [%d, 0, 0]}",
                               i > 0 ? "," : "", i, i);
    clv_test_write("a.cleave", clv_test_scene_text(g_string_append_c(lights, ']')->str));
    clv_ui_start("a.cleave");
    clv_ui_focus("^a.cleave");
}

/* The last rows are out of sight when they change. */
static void test_long_list(void)
{
    start_with_lights(50);
    clv_ui_press("Objects");
    clv_ui_press("L0");
    clv_ui_wait(clv_ui_find("Hide"));
    clv_ui_action("win.select-all");
    clv_ui_wait(clv_ui_find("50 objects"));
    clv_ui_action("win.hide");
    clv_ui_wait(!clv_ui_find("Hide"));
    clv_ui_wait((clv_ui_input("click --repeat 20 --delay 30 5"), clv_ui_find("L49")));
    clv_ui_wait(!clv_ui_find("Hide"));
    clv_scene_unref(clv_ui_save("a.cleave"));
    clv_ui_quit();
}

/* The list's new end is far above the rows in sight. */
static void test_shrinking_list(void)
{
    start_with_lights(250);
    expect_keyboard("alt+3", "L0");
    clv_ui_action("win.select-all");
    clv_ui_action("win.duplicate");
    clv_ui_wait(clv_ui_find("250 objects"));
    clv_ui_key_to("End", "L249*");
    clv_ui_action("win.undo");
    clv_ui_action("win.select-all");
    clv_ui_action("win.hide");
    clv_ui_wait(clv_ui_find("Show") && !clv_ui_find("Hide"));
    clv_ui_kill();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/keyboard/tree", test_tree);
    g_test_add_func("/window/keyboard/objects", test_objects);
    g_test_add_func("/window/keyboard/windows", test_windows);
    g_test_add_func("/window/keyboard/questions", test_questions);
    g_test_add_func("/window/keyboard/submenu", test_submenu);
    g_test_add_func("/window/keyboard/item-disabled", test_item_disabled_in_an_open_menu);
    g_test_add_func("/window/keyboard/toast", test_toast);
    g_test_add_func("/window/keyboard/resting-pointer", test_resting_pointer);
    g_test_add_func("/window/keyboard/select-all-in-a-field", test_select_all_in_a_field);
    g_test_add_func("/window/keyboard/long-list", test_long_list);
    g_test_add_func("/window/keyboard/shrinking-list", test_shrinking_list);
    return g_test_run();
}
