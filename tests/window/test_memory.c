/* What the next run finds as the last one left it. */
#include "ui.h"

#include <glib/gstdio.h>

#define ROOM "{'type': 'room', 'outline': [[0, 0], [512, 0], [512, 512], [0, 512]]}"

static void start(const char *file)
{
    clv_test_write(file, clv_test_scene_text("'objects': [" ROOM "]"));
    clv_ui_start(file);
    clv_ui_focus(file);
    clv_ui_wait(clv_ui_find("nodes *"));
}

static void assert_state(const char *action, const char *state)
{
    g_assert_cmpstr(clv_ui_action_state(action), ==, state);
}

/* Drags the divider that is to the right of a pane, or under it, and gives the pane's new place. */
static ClvUiRect move_divider(const char *name, ClvVec2 by)
{
    const ClvUiRect rect = clv_ui_rect(name);
    const ClvVec2 from = by.x != 0 ? clv_ui_within(rect, 1, 0.5) : clv_ui_within(rect, 0.5, 1);
    clv_ui_drag(1, from, clv_add2(from, by));
    const ClvUiRect moved = clv_ui_rect(name);
    g_assert_cmpint(moved.width + moved.height, !=, rect.width + rect.height);
    return moved;
}

static void assert_size(const char *name, ClvUiRect wanted)
{
    const ClvUiRect rect = clv_ui_rect(name);
    g_assert_cmpfloat_with_epsilon(rect.width, wanted.width, 1.5);
    g_assert_cmpfloat_with_epsilon(rect.height, wanted.height, 1.5);
}

static void test_layout(void)
{
    start("a.cleave");
    clv_ui_input("getactivewindow windowsize 1300 760");
    clv_ui_wait(clv_ui_window_rect().width == 1300);
    move_divider("Viewport", clv_vec2(-60, 0));
    const ClvUiRect plan = move_divider("Plan", clv_vec2(-70, 0));
    const ClvUiRect tree = move_divider("Go to a Number > Tree", clv_vec2(0, 50));
    clv_ui_action("win.maximise::viewport");
    clv_ui_quit();

    start("a.cleave");
    g_assert_cmpint(clv_ui_window_rect().width, ==, 1300);
    g_assert_cmpint(clv_ui_window_rect().height, ==, 760);
    assert_state("win.maximise", "'viewport'");
    clv_ui_action("win.maximise::viewport");
    assert_size("Plan", plan);
    assert_size("Go to a Number > Tree", tree);
    clv_ui_quit();
}

static void test_options(void)
{
    start("a.cleave");
    clv_ui_action("win.grid");
    clv_ui_action("win.cut-edges");
    clv_ui_action("win.freeze");
    clv_ui_action("win.page::paint");
    /* A lesson has a view of its own, and leaves the user's alone. */
    clv_ui_action("win.open-sample::lessons/five-walls");
    clv_ui_focus("^five-walls");
    assert_state("win.page", "'tree'");
    assert_state("win.names", "true");
    clv_ui_quit();

    start("b.cleave");
    assert_state("win.grid", "false");
    assert_state("win.cut-edges", "true");
    assert_state("win.page", "'paint'");
    assert_state("win.names", "false");
    assert_state("win.freeze", "false");
    clv_ui_quit();
}

/* How far a drag with the right button turns the eye, read from cameras saved before and after. */
static ClvPose look_around(void)
{
    const ClvVec2 middle = clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.5);
    clv_ui_action("win.save-camera");
    clv_ui_move(middle);
    clv_ui_input("mousedown 3");
    clv_ui_settle();
    clv_ui_input("mousemove_relative 10 10");
    clv_ui_settle();
    clv_ui_input("mouseup 3");
    clv_ui_settle();
    clv_ui_action("win.save-camera");
    g_autoptr(ClvScene) scene = clv_ui_save("a.cleave");
    const ClvPose from = scene->objects.at[1]->camera, to = scene->objects.at[2]->camera;
    return (ClvPose){.yaw = remainder(to.yaw - from.yaw, 360), .pitch = to.pitch - from.pitch};
}

static void test_preferences(void)
{
    start("a.cleave");
    const ClvPose usual = look_around();
    g_assert_cmpfloat(usual.pitch, <, 0);
    clv_ui_action("app.style::dark");
    clv_ui_action("win.preferences");
    clv_ui_focus("^Preferences");
    clv_ui_key_to("Tab", "Look Sensitivity");
    clv_ui_keys("End Tab space");
    const char *palette = clv_test_write("palette.lmp", "");
    clv_ui_press("Add Files…");
    clv_ui_choose_file("^Games", palette);
    clv_ui_wait(clv_ui_find("Remove “palette.lmp”*"));
    clv_ui_quit();

    start("a.cleave");
    assert_state("app.style", "'dark'");
    const ClvPose turned = look_around();
    g_assert_cmpfloat_with_epsilon(turned.yaw, 4 * usual.yaw, 0.01);
    g_assert_cmpfloat_with_epsilon(turned.pitch, -4 * usual.pitch, 0.01);
    clv_ui_action("win.preferences");
    clv_ui_focus("^Preferences");
    clv_ui_press("Remove “palette.lmp”*");
    clv_ui_wait(!clv_ui_find("palette.lmp"));
    clv_ui_quit();
}

/* The second dialog is given no folder, so it shows where the dialog started. */
static void test_export_folder(void)
{
    clv_ui_start(nullptr);
    clv_ui_focus("^showcase");
    clv_test_write("out/keep", "");
    clv_ui_action("win.export(uint32 3)");
    clv_ui_choose_file("^Export", clv_test_path("out/tree.json"));
    clv_ui_wait(clv_ui_find("*“tree-textures”*"));
    clv_ui_quit();

    clv_ui_start(nullptr);
    clv_ui_focus("^Untitled");
    clv_ui_action("win.save-as");
    clv_ui_focus("^Save Scene");
    clv_ui_wait(clv_ui_find("out"));
    clv_ui_settle();
    clv_ui_keys("Return");
    clv_ui_wait(g_file_test(clv_test_path("out/Untitled.cleave"), G_FILE_TEST_EXISTS));
    clv_ui_focus("^Untitled.cleave");
    clv_ui_quit();
}

static bool is_recent(const char *name)
{
    g_autofree char *list = nullptr;
    return g_file_get_contents(clv_test_path(".local/share/recently-used.xbel"), &list, nullptr,
                               nullptr) &&
           strstr(list, name);
}

static void test_recent_files(void)
{
    static const char *const names[] = {"old_one.cleave", "gone.cleave", "new.cleave"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        start(names[i]);
        clv_ui_wait(is_recent(names[i]));
        clv_ui_quit();
    }
    g_assert_no_errno(g_remove(clv_test_path("gone.cleave")));
    clv_ui_start(nullptr);
    clv_ui_focus("^showcase");
    clv_ui_press("Recent Files*");
    clv_ui_wait(clv_ui_find("new.cleave > old_one.cleave"));
    g_assert_null(clv_ui_find("gone.cleave"));
    clv_ui_key_to("Down", "old_one.cleave");
    clv_ui_keys("Return");
    clv_ui_focus("^old_one.cleave");
    clv_ui_quit();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_setenv("GSETTINGS_BACKEND", "keyfile", true);
    g_test_add_func("/window/memory/layout", test_layout);
    g_test_add_func("/window/memory/options", test_options);
    g_test_add_func("/window/memory/preferences", test_preferences);
    g_test_add_func("/window/memory/export-folder", test_export_folder);
    g_test_add_func("/window/memory/recent-files", test_recent_files);
    return g_test_run();
}
