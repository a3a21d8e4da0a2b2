/* The mouse, the keyboard and the actions. */
#include "desktop.h"

#define APP_PATH "/org/cleave/Cleave"

/* Where the plan was last seen to look. */
static struct {
    ClvUiRect rect;
    ClvVec2 origin; /* on the screen */
    double scale;
} plan;

/* Each answer takes a turn of the program's main loop, in which it also reads its input. */
static void catch_up(void)
{
    for (int turn = 0; turn < 3; turn++) {
        [[maybe_unused]] g_autoptr(GVariant) reply =
            clv_ui_call(CLV_APP_ID, APP_PATH, "org.gtk.Actions", "List", nullptr);
    }
}

static bool run_xdotool(const char *const *argv)
{
    g_autoptr(GError) error = nullptr;
    int status = 0;
    g_spawn_sync(nullptr, (char **)argv, nullptr, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                 nullptr, nullptr, nullptr, nullptr, &status, &error);
    g_assert_no_error(error);
    catch_up();
    return status == 0;
}

void clv_ui_input(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *commands = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", commands, nullptr);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    g_assert_true(run_xdotool((const char *const *)argv));
}

void clv_ui_keys(const char *keys)
{
    clv_ui_input("key %s", keys);
}

void clv_ui_key_to(const char *key, const char *name)
{
    clv_ui_settle();
    for (const int64_t since = g_get_monotonic_time(); !clv_ui_has_keyboard(name);) {
        clv_ui_keys(key);
        clv_ui_settle();
        clv_ui_pause(since, name);
    }
}

void clv_ui_type(const char *text)
{
    g_assert_true(run_xdotool((const char *[]){"xdotool", "type", "--", text, nullptr}));
}

void clv_ui_move(ClvVec2 to)
{
    clv_ui_input("mousemove %ld %ld", lround(to.x), lround(to.y));
}

void clv_ui_click_with(int button, ClvVec2 at)
{
    clv_ui_move(at);
    clv_ui_input("mousedown %d", button);
    clv_ui_input("mouseup %d", button);
}

void clv_ui_click(ClvVec2 at)
{
    clv_ui_click_with(1, at);
}

void clv_ui_drag(int button, ClvVec2 from, ClvVec2 to)
{
    clv_ui_move(from);
    clv_ui_input("mousedown %d", button);
    clv_ui_move(clv_lerp2(from, to, 0.5));
    clv_ui_move(to);
    clv_ui_input("mouseup %d", button);
}

void clv_ui_press(const char *name)
{
    clv_ui_click(clv_ui_within(clv_ui_rect(name), 0.5, 0.5));
}

void clv_ui_fill(const char *name, const char *text)
{
    clv_ui_press(name);
    clv_ui_keys("ctrl+a");
    clv_ui_type(text);
    clv_ui_keys("Return");
}

static bool try_focus(const char *title)
{
    if (g_regex_match_simple(title, clv_ui_title(), 0, 0))
        return true;
    run_xdotool((const char *[]){"xdotool", "search", "--onlyvisible", "--name", title,
                                 "windowactivate", nullptr});
    return false;
}

void clv_ui_focus(const char *title)
{
    for (const int64_t since = g_get_monotonic_time(); !try_focus(title);)
        clv_ui_pause(since, title);
    catch_up();
}

void clv_ui_choose_file(const char *title, const char *path)
{
    clv_ui_focus(title);
    clv_ui_settle();
    /* Among its recent files, GTK's chooser ignores a typed path. */
    clv_ui_keys("alt+Home");
    clv_ui_settle();
    clv_ui_keys("ctrl+l ctrl+a");
    clv_ui_type(path);
    /* The chooser takes a name only once it has looked into the folder. */
    clv_ui_settle();
    clv_ui_keys("Return");
    clv_ui_wait(!g_regex_match_simple(title, clv_ui_title(), 0, 0));
}

/* Waits for a window, since none is active for a moment after a dialog. */
static const char *path_of(const char *action)
{
    const char *path = APP_PATH;
    if (g_str_has_prefix(action, "win."))
        clv_ui_wait((path = clv_ui_keep(clv_ui_window_path())));
    return path;
}

static GVariant *describe(const char *name)
{
    GVariant *reply = clv_ui_call(CLV_APP_ID, path_of(name), "org.gtk.Actions", "Describe",
                                  g_variant_new("(s)", strchr(name, '.') + 1));
    if (!reply)
        g_error("there is no action %s", name);
    return reply;
}

bool clv_ui_action_is_enabled(const char *name)
{
    g_autoptr(GVariant) reply = describe(name);
    gboolean enabled;
    g_variant_get(reply, "((bgav))", &enabled, nullptr, nullptr);
    return enabled;
}

const char *clv_ui_action_state(const char *name)
{
    g_autoptr(GVariant) reply = describe(name), states = nullptr, state = nullptr;
    g_variant_get(reply, "((bg@av))", nullptr, nullptr, &states);
    g_variant_get_child(states, 0, "v", &state);
    return clv_ui_keep(g_variant_print(state, FALSE));
}

void clv_ui_action(const char *detailed_name)
{
    g_autofree char *name = nullptr;
    g_autoptr(GVariant) target = nullptr;
    g_assert_true(g_action_parse_detailed_name(detailed_name, &name, &target, nullptr));
    clv_ui_wait(clv_ui_action_is_enabled(name));
    GVariant *boxed = target ? g_variant_new_variant(target) : nullptr;
    /* There is no reply if the action ends the program. */
    [[maybe_unused]] g_autoptr(GVariant) reply = clv_ui_call(
        CLV_APP_ID, path_of(name), "org.gtk.Actions", "Activate",
        g_variant_new("(s@ava{sv})", strchr(name, '.') + 1,
                      g_variant_new_array(G_VARIANT_TYPE_VARIANT, &boxed, boxed != nullptr),
                      nullptr));
    catch_up();
}

/* Points at a pixel, and reads from the status bar what lies there. */
static ClvVec2 survey(ClvVec2 pixel)
{
    const char *pattern = "x *   y *   grid *", *before = clv_ui_find(pattern), *text;
    clv_ui_move(pixel);
    clv_ui_wait((text = clv_ui_find(pattern)) && g_strcmp0(text, before) != 0);
    return clv_vec2(g_ascii_strtod(text + 1, nullptr),
                    g_ascii_strtod(strchr(text, 'y') + 1, nullptr));
}

void clv_ui_calibrate(void)
{
    clv_ui_action("win.tool::select");
    plan.rect = clv_ui_rect("Plan");
    const ClvVec2 first = clv_vec2(plan.rect.x + 20, plan.rect.y + 20);
    const ClvVec2 step = clv_vec2(plan.rect.width - 40, plan.rect.height - 40);
    clv_ui_move(clv_ui_within(plan.rect, 0.5, 0.5));
    clv_ui_input("mousedown 2 mouseup 2");
    const ClvVec2 from = survey(first), to = survey(clv_add2(first, step));
    plan.scale = clv_length2(step) / clv_distance2(from, to);
    plan.origin = clv_vec2(first.x - from.x * plan.scale, first.y + from.y * plan.scale);
}

ClvVec2 clv_ui_plan(double x, double y)
{
    const ClvVec2 at = clv_vec2(plan.origin.x + x * plan.scale, plan.origin.y - y * plan.scale);
    if (at.x < plan.rect.x || at.x >= plan.rect.x + plan.rect.width || at.y < plan.rect.y ||
        at.y >= plan.rect.y + plan.rect.height)
        g_error("the plan does not show %g, %g", x, y);
    return at;
}

void clv_ui_stroke(double from_x, double from_y, double to_x, double to_y)
{
    clv_ui_drag(1, clv_ui_plan(from_x, from_y), clv_ui_plan(to_x, to_y));
}

ClvScene *clv_ui_save(const char *file)
{
    clv_ui_settle();
    clv_ui_keys("ctrl+s");
    clv_ui_wait(*clv_ui_title() && !strstr(clv_ui_title(), "•"));
    return clv_test_open(clv_test_path(file));
}
