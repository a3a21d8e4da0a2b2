/* Nothing that happens to a window loses work. */
#include "ui.h"

#define ROOM "{'type': 'room', 'outline': [[0, 0], [512, 0], [512, 512], [0, 512]]}"

static void start(void)
{
    clv_test_write("a.cleave", clv_test_scene_text("'objects': [" ROOM "]"));
    clv_ui_start("a.cleave");
    clv_ui_focus("^a.cleave");
    clv_ui_calibrate();
}

static void draw_block(void)
{
    clv_ui_keys("b");
    clv_ui_stroke(64, 64, 192, 192);
    clv_ui_wait(strstr(clv_ui_title(), "•"));
}

static uint32_t count_objects(const char *file)
{
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_path(file));
    return scene->objects.count;
}

static bool has_draft(void)
{
    g_autoptr(GDir) folder = g_dir_open(clv_test_path(".local/state/cleave/drafts"), 0, nullptr);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".cleave"))
            return true;
    return false;
}

static void answer(const char *heading, const char *button)
{
    clv_ui_wait(clv_ui_find(heading));
    clv_ui_press(button);
    clv_ui_wait(!clv_ui_find(heading));
}

static void test_crash(void)
{
    start();
    draw_block();
    clv_ui_wait(has_draft());
    clv_ui_kill();
    g_assert_cmpuint(count_objects("a.cleave"), ==, 1);

    clv_ui_start(nullptr);
    answer("Recover Unsaved Work?", "Later");
    clv_ui_quit();
    g_assert_true(has_draft());

    clv_ui_start(nullptr);
    answer("Recover Unsaved Work?", "Recover");
    clv_ui_focus("^a.cleave •");
    g_assert_true(has_draft());
    clv_ui_keys("ctrl+s");
    answer("The File Has Changed", "Overwrite");
    clv_ui_focus("^a.cleave – ");
    g_assert_cmpuint(count_objects("a.cleave"), ==, 2);
    g_assert_false(has_draft());
    clv_ui_quit();
}

static void test_close_and_save(void)
{
    start();
    draw_block();
    clv_ui_keys("ctrl+w");
    answer("Save Changes?", "Cancel");
    clv_ui_focus("^a.cleave •");
    g_assert_cmpuint(count_objects("a.cleave"), ==, 1);
    clv_ui_keys("ctrl+q");
    answer("Save Changes?", "Save");
    clv_ui_await_exit();
    g_assert_cmpuint(count_objects("a.cleave"), ==, 2);
    g_assert_false(has_draft());
}

static void test_close_twice_while_saving(void)
{
    start();
    draw_block();
    clv_ui_settle();
    clv_ui_keys_at_once("ctrl+s ctrl+w ctrl+w");
    clv_ui_await_exit();
    g_assert_cmpuint(count_objects("a.cleave"), ==, 2);
}

static void test_close_and_discard(void)
{
    start();
    draw_block();
    clv_ui_wait(has_draft());
    /* A window of its own must not keep the scene's alive. */
    clv_ui_action("win.tune");
    clv_ui_focus("^Splitter");
    clv_ui_focus("^a.cleave");
    clv_ui_press("Close");
    clv_ui_wait(clv_ui_find("Save Changes?"));
    clv_ui_action("app.quit");
    answer("Save Changes?", "Discard");
    clv_ui_await_exit();
    g_assert_cmpuint(count_objects("a.cleave"), ==, 1);
    g_assert_false(has_draft());
}

/* What is typed and not yet entered counts, and for the tool or the object that it was typed for.
 */
static void test_half_typed(void)
{
    start();
    clv_ui_click(clv_ui_plan(256, 100));
    clv_ui_press("Objects");
    clv_ui_press("Viewport > Top");
    clv_ui_keys("ctrl+a 2 0 0");
    clv_ui_press("Duplicate");
    clv_ui_press("Viewport > Bottom");
    clv_ui_keys("ctrl+a 8");
    g_autoptr(ClvScene) scene = clv_ui_save("a.cleave");
    clv_assert_near(scene->objects.at[0]->bounds.max.z, 200, 0);
    clv_assert_near(scene->objects.at[1]->bounds.max.z, 200, 0);
    clv_assert_near(scene->objects.at[1]->bounds.min.z, 8, 0);
    clv_ui_quit();
}

static void test_paste_between_windows(void)
{
    start();
    clv_ui_keys("k");
    clv_ui_press("Materials > marble");
    clv_ui_move(clv_ui_plan(64, 64));
    draw_block();
    clv_ui_keys("ctrl+c");

    /* Unsaved work keeps its window, so the file gets another. */
    clv_test_write("b.cleave", clv_test_scene_text("'objects': [" ROOM "]"));
    clv_ui_action("win.open-path::b.cleave");
    clv_ui_focus("^b.cleave");
    clv_ui_calibrate();
    clv_ui_move(clv_ui_plan(384, 320));
    clv_ui_keys("ctrl+v");
    clv_ui_wait(strstr(clv_ui_title(), "•"));
    g_autoptr(ClvScene) scene = clv_ui_save("b.cleave");
    g_assert_cmpuint(scene->objects.count, ==, 2);
    const ClvObject *block = scene->objects.at[1];
    g_assert_true(clv_equal(block->bounds.min, clv_vec3(320, 256, 0)));
    g_assert_cmpstr(scene->materials.at[block->material]->name, ==, "marble");

    clv_ui_keys("ctrl+q");
    answer("Save Changes?", "Discard");
    clv_ui_await_exit();
}

/* xclip stands for a text editor. When it gives, it stays until the X server ends. */
static void test_paste_as_text(void)
{
    start();
    clv_ui_keys("ctrl+a ctrl+c");
    g_autofree char *text = nullptr;
    g_assert_true(g_spawn_command_line_sync("xclip -selection clipboard -out", &text, nullptr,
                                            nullptr, nullptr));
    g_autoptr(ClvScene) copied = clv_test_open(clv_test_write("copied.cleave", text));
    g_assert_true(clv_equal2(clv_xy(copied->objects.at[0]->bounds.max), clv_vec2(512, 512)));

    const char *other = clv_test_write(
        "other.txt", clv_test_scene_text("'objects': [{'type': 'light', 'position': [0, 0, 77]}]"));
    g_autofree char *give = g_strconcat("xclip -selection clipboard ", other, nullptr);
    g_assert_true(g_spawn_command_line_sync(give, nullptr, nullptr, nullptr, nullptr));
    clv_ui_move(clv_ui_plan(384, 320));
    clv_ui_keys("ctrl+v");
    clv_ui_wait(strstr(clv_ui_title(), "•"));
    g_autoptr(ClvScene) scene = clv_ui_save("a.cleave");
    g_assert_true(clv_equal(scene->objects.at[1]->light.position, clv_vec3(384, 320, 77)));
    clv_ui_quit();
}

static void hold_corner(void)
{
    clv_ui_move(clv_ui_plan(512, 512));
    clv_ui_input("mousedown 1");
    clv_ui_move(clv_ui_plan(480, 480));
    clv_ui_move(clv_ui_plan(448, 448));
}

static void test_interrupted_drags(void)
{
    start();
    hold_corner();
    clv_ui_action("win.open-sample::two-rooms");
    clv_ui_focus("^two-rooms.cleave – ");
    clv_ui_move(clv_ui_plan(256, 256));
    clv_ui_input("mouseup 1");
    g_assert_false(clv_ui_action_is_enabled("win.undo"));

    /* A second window keeps the program running while the first is taken apart. */
    clv_ui_action("app.new");
    clv_ui_focus("^Untitled");
    clv_ui_action("win.open-path::a.cleave");
    clv_ui_focus("^a.cleave");
    clv_ui_calibrate();
    hold_corner();
    clv_ui_keys("ctrl+w");
    clv_ui_focus("^two-rooms");
    clv_ui_input("mouseup 1");

    clv_ui_move(clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.5));
    clv_ui_input("mousedown 3 keydown w mousemove_relative 20 0");
    clv_ui_quit();
    clv_ui_input("mouseup 3 keyup w");
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/crash", test_crash);
    g_test_add_func("/window/close-and-save", test_close_and_save);
    g_test_add_func("/window/close-twice-while-saving", test_close_twice_while_saving);
    g_test_add_func("/window/close-and-discard", test_close_and_discard);
    g_test_add_func("/window/paste-between-windows", test_paste_between_windows);
    g_test_add_func("/window/paste-as-text", test_paste_as_text);
    g_test_add_func("/window/interrupted-drags", test_interrupted_drags);
    g_test_add_func("/window/half-typed", test_half_typed);
    return g_test_run();
}
