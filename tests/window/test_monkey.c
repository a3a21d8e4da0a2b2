/* Works the real window at random, and fails on a crash, a critical, a sanitizer's report or a
 * minute without an answer. It prints each move.
 *
 * CLEAVE_MONKEY_SEED and CLEAVE_MONKEY_MOVES choose the run. A move depends on the seed and its own
 * number alone, so a run can be repeated, though builds and dialogs may fall between other moves.
 */
#include "test_monkey.h"

#include "base/hash.h"

#define APP_PATH "/org/cleave/Cleave"
constexpr int USUAL_MOVES = 400;
constexpr int MOVES_A_LIFE = 400; /* then it quits in good order, and starts again */
constexpr int HEADER_HEIGHT = 48;
constexpr int WINDOW_BUTTONS_WIDTH = 130;

typedef struct {
    const char *name, *type; /* "win.step", "i" */
    bool has_run;
} Action;

typedef struct {
    ClvTestRandom random;
    int move;
    CLV_ARRAY(Action) actions; /* shuffled, and dealt in turn so that each comes up */
    uint32_t dealt;
    char *window; /* the last editor window that was active, on the bus */
    ClvVec2 slider;
} Monkey;

static int roll(Monkey *monkey, int low, int high)
{
    return clv_test_integer(&monkey->random, low, high);
}

/* The program. */

static void start(void)
{
    clv_ui_start("rooms.cleave");
}

/* The monkey may have closed the last window. Any other silence is a failure. */
static bool has_quit(void)
{
    g_autoptr(GVariant) reply =
        clv_ui_call(CLV_APP_ID, APP_PATH, "org.gtk.Actions", "List", nullptr);
    if (!reply)
        clv_ui_await_exit();
    return !reply;
}

static bool is_in_dialog(Monkey *monkey)
{
    char *path = clv_ui_window_path();
    if (path) {
        g_free(monkey->window);
        monkey->window = path;
    }
    return !path;
}

static const char *path_of(const Monkey *monkey, const char *action)
{
    return g_str_has_prefix(action, "app.") ? APP_PATH : monkey->window;
}

/* Unlike clv_ui_action(), it waits for nothing. Takes over `parameter`. */
static void activate(Monkey *monkey, const char *name, GVariant *parameter)
{
    g_autofree char *shown = parameter ? g_variant_print(parameter, FALSE) : nullptr;
    g_printerr("%d: %s %s\n", monkey->move, name, shown ?: "");
    GVariant *boxed = parameter ? g_variant_new_variant(parameter) : nullptr;
    [[maybe_unused]] g_autoptr(GVariant) reply = clv_ui_call(
        CLV_APP_ID, path_of(monkey, name), "org.gtk.Actions", "Activate",
        g_variant_new("(s@ava{sv})", strchr(name, '.') + 1,
                      g_variant_new_array(G_VARIANT_TYPE_VARIANT, &boxed, boxed != nullptr),
                      nullptr));
}

G_GNUC_PRINTF(2, 3) static void input(const Monkey *monkey, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *commands = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_printerr("%d: %s\n", monkey->move, commands);
    clv_ui_input("%s", commands);
}

/* It is libadwaita's own, it has links, and version 1.9 raises a critical at a second Alt+D. */
static void leave_about_window(const Monkey *monkey)
{
    if (g_str_has_prefix(clv_ui_title(), "About"))
        input(monkey, "key Escape Escape");
}

/* Discards all unsaved work, and leaves every other dialog. */
static void quit(Monkey *monkey)
{
    clv_portal_choose(nullptr);
    const int64_t since = g_get_monotonic_time();
    for (int turn = 0; !has_quit(); turn++) {
        leave_about_window(monkey);
        /* Escape clears the way, and never follows the request. A mnemonic takes a moment. */
        if (turn % 5 == 1 && !is_in_dialog(monkey))
            activate(monkey, "app.quit", nullptr);
        else
            input(monkey, "key %s sleep 0.3", turn % 5 == 0 ? "Escape" : "alt+d");
        clv_ui_pause(since, "the program to quit");
    }
}

/* Actions. */

static void list_actions(Monkey *monkey, const char *prefix)
{
    g_autoptr(GVariant) reply =
        clv_ui_call(CLV_APP_ID, path_of(monkey, prefix), "org.gtk.Actions", "DescribeAll", nullptr);
    g_autoptr(GVariantIter) all = nullptr;
    const char *name, *type;
    g_variant_get(reply, "(a{s(bgav)})", &all);
    while (g_variant_iter_next(all, "{&s(b&gav)}", &name, nullptr, &type, nullptr))
        clv_array_push(&monkey->actions, ((Action){clv_ui_keep(g_strconcat(prefix, name, nullptr)),
                                                   g_intern_string(type), false}));
}

static int compare_actions(const void *a, const void *b)
{
    return strcmp(((const Action *)a)->name, ((const Action *)b)->name);
}

static bool is_enabled(const Monkey *monkey, const char *name)
{
    g_autoptr(GVariant) reply =
        clv_ui_call(CLV_APP_ID, path_of(monkey, name), "org.gtk.Actions", "Describe",
                    g_variant_new("(s)", strchr(name, '.') + 1));
    gboolean enabled = FALSE;
    if (reply)
        g_variant_get(reply, "((bgav))", &enabled, nullptr, nullptr);
    return enabled;
}

static void act(Monkey *monkey, const char *name, const char *type)
{
    activate(monkey, name,
             *type ? clv_monkey_parameter(&monkey->random, strchr(name, '.') + 1, type) : nullptr);
}

static void deal_action(Monkey *monkey)
{
    const int last = (int)monkey->actions.count - 1;
    const int next = (int)(monkey->dealt++ % monkey->actions.count);
    Action *deck = monkey->actions.at;
    const int drawn = roll(monkey, next, last);
    Action action = deck[drawn];
    deck[drawn] = deck[next];
    /* Most that are disabled need a selection, a node, a pin or a step to redo. */
    static const char *const remedies[] = {"win.select-all", "win.eye-cell", "win.pin-root",
                                           "win.undo"};
    for (size_t i = 0; i < G_N_ELEMENTS(remedies) && !is_enabled(monkey, action.name); i++)
        activate(monkey, remedies[i], nullptr);
    action.has_run |= is_enabled(monkey, action.name);
    deck[next] = action;
    act(monkey, action.name, action.type);
}

/* The mouse and the keyboard. */

static ClvVec2 pick_point(Monkey *monkey, int top)
{
    const ClvUiRect window = clv_ui_window_rect();
    const double down = clv_test_uniform(&monkey->random, 0, 1);
    const double across = clv_test_uniform(&monkey->random, 0.01, 0.99);
    const double y = top + down * MAX(window.height - top - 8, 0);
    /* A minimised window would take no more input. */
    const int width = window.width - (y < HEADER_HEIGHT ? WINDOW_BUTTONS_WIDTH : 0);
    return clv_vec2(MAX(window.x + round(across * width), 0), MAX(window.y + round(y), 0));
}

static const char *pick_modifier(Monkey *monkey)
{
    static const char *const modifiers[] = {"shift", "ctrl", "alt", "w"};
    const char *modifier = clv_monkey_pick(&monkey->random, modifiers);
    return roll(monkey, 0, 2) == 0 ? modifier : nullptr;
}

static void click(Monkey *monkey)
{
    static const int buttons[] = {1, 1, 1, 1, 1, 1, 3, 4, 5};
    const ClvVec2 at = pick_point(monkey, 8);
    const int button = clv_monkey_pick(&monkey->random, buttons),
              count = roll(monkey, 0, 4) / 4 + 1;
    const bool in_header = at.y < clv_ui_window_rect().y + HEADER_HEIGHT;
    input(monkey, "mousemove %.0f %.0f click --repeat %d --delay 1 %d", at.x, at.y,
          in_header ? 1 : count, in_header ? 1 : button);
}

static void press_key(Monkey *monkey)
{
    input(monkey, "key %s", clv_monkey_key(&monkey->random));
}

static void type_text(Monkey *monkey)
{
    input(monkey, "type --delay 1 -- %s", clv_monkey_text(&monkey->random));
    input(monkey, "key Return");
}

/* Some drags are interrupted by a key or an action. */
static void drag(Monkey *monkey)
{
    static const int buttons[] = {1, 1, 1, 1, 2, 3};
    const int button = clv_monkey_pick(&monkey->random, buttons);
    const char *modifier = pick_modifier(monkey);
    const ClvVec2 from = pick_point(monkey, HEADER_HEIGHT + 8), goal = pick_point(monkey, 0);
    const ClvVec2 to = clv_lerp2(from, goal, clv_test_uniform(&monkey->random, 0, 0.5));
    if (modifier)
        input(monkey, "keydown %s", modifier);
    input(monkey, "mousemove %.0f %.0f mousedown %d", from.x, from.y, button);
    input(monkey, "mousemove %.0f %.0f", (from.x + to.x) / 2, (from.y + to.y) / 2);
    const int interruption = roll(monkey, 0, 7);
    if (interruption == 0)
        press_key(monkey);
    else if (interruption == 1)
        deal_action(monkey);
    input(monkey, "mousemove %.0f %.0f mouseup %d", to.x, to.y, button);
    if (modifier)
        input(monkey, "keyup %s", modifier);
}

static void use_tool(Monkey *monkey)
{
    act(monkey, "win.tool", "s");
    for (int i = roll(monkey, 1, 3); i > 0; i--)
        drag(monkey);
}

static void turn_page(Monkey *monkey)
{
    act(monkey, "win.show-page", "s");
    act(monkey, "win.select-node", "i");
}

/* Races. Nothing here waits, so each step meets the work that the last one began. */

static void edit_during_build(Monkey *monkey)
{
    static const char *const edits[] = {"win.delete", "win.duplicate", "win.hide", "win.cut"};
    activate(monkey, "win.select-all", nullptr);
    activate(monkey, "win.rebuild", nullptr);
    activate(monkey, clv_monkey_pick(&monkey->random, edits), nullptr);
    activate(monkey, "win.undo", nullptr);
    use_tool(monkey);
}

static void close_during_import(Monkey *monkey)
{
    static const char *const files[] = {CLV_MONKEY_HEAVY_MODEL, CLV_MONKEY_HEAVY_SOLID};
    const char *path = clv_test_path(clv_monkey_pick(&monkey->random, files));
    const int way = roll(monkey, 0, 2);
    clv_portal_choose(path);
    if (way == 0) {
        activate(monkey, "win.open-path", g_variant_new_string(path));
        input(monkey, "key ctrl+w");
    } else if (way == 1) {
        /* While the chooser is still open, as a dock can. */
        activate(monkey, "win.import", nullptr);
        g_usleep(G_USEC_PER_SEC / 10);
        activate(monkey, "app.quit", nullptr);
    } else {
        activate(monkey, "win.import", nullptr);
        input(monkey, "sleep 0.6 key Return sleep 0.02 key ctrl+w");
    }
    leave_about_window(monkey);
    input(monkey, "key alt+d");
}

static void scrub_during_rebuild(Monkey *monkey)
{
    const ClvUiRect window = clv_ui_window_rect();
    const int x = MAX(window.x + (int)monkey->slider.x, 0);
    const int y = MAX(window.y + window.height - (int)monkey->slider.y, 0);
    act(monkey, "win.timeline", "s");
    input(monkey, "mousemove %d %d mousedown 1", x, y);
    for (int i = 0; i < 3; i++) {
        act(monkey, "win.splitter", "s");
        input(monkey, "mousemove %d %d", MAX(x + roll(monkey, -100, 100), 0), y);
        act(monkey, "win.step", "i");
    }
    input(monkey, "mouseup 1");
}

static void open_file(Monkey *monkey)
{
    act(monkey, roll(monkey, 0, 1) ? "win.open-sample" : "win.open-path", "s");
}

/* The run. */

static void answer_dialog(Monkey *monkey, ClvTestRandom random)
{
    static const char *const answers[] = {"Escape", "Escape", "Escape",    "Escape", "Return",
                                          "alt+d",  "alt+d",  "Tab space", nullptr,  nullptr};
    const char *answer = clv_monkey_pick(&random, answers);
    if (answer)
        input(monkey, "key %s", answer);
}

static void make_move(Monkey *monkey)
{
    static const struct {
        int weight;
        void (*make)(Monkey *monkey);
    } moves[] = {
        {42, deal_action},
        {16, click},
        {12, press_key},
        {8, drag},
        {8, use_tool},
        {3, type_text},
        {4, turn_page},
        {2, open_file},
        {2, edit_during_build},
        {1, close_during_import},
        {2, scrub_during_rebuild},
    };
    const char *file = clv_monkey_file(&monkey->random);
    clv_portal_choose(roll(monkey, 0, 7) ? file : nullptr);
    int share = roll(monkey, 0, 99);
    size_t move = 0;
    while ((share -= moves[move].weight) >= 0)
        move++;
    leave_about_window(monkey);
    if (is_in_dialog(monkey))
        answer_dialog(monkey, monkey->random);
    moves[move].make(monkey);
}

/* Should a click reach the About window after all, its links lead nowhere. */
static void disarm_links(void)
{
    clv_test_write(".local/share/applications/nowhere.desktop",
                   "[Desktop Entry]\nType=Application\nName=Nowhere\nExec=true %u\n");
    clv_test_write(".config/mimeapps.list", "[Default Applications]\n"
                                            "x-scheme-handler/http=nowhere.desktop\n"
                                            "x-scheme-handler/https=nowhere.desktop\n"
                                            "x-scheme-handler/mailto=nowhere.desktop\n");
    g_autoptr(GAppInfo) browser = g_app_info_get_default_for_uri_scheme("https");
    g_assert_nonnull(browser);
    g_assert_cmpstr(g_app_info_get_executable(browser), ==, "true");
}

static void look_around(Monkey *monkey)
{
    clv_ui_wait(!is_in_dialog(monkey));
    list_actions(monkey, "app.");
    list_actions(monkey, "win.");
    g_assert_nonnull(monkey->actions.at);
    qsort(monkey->actions.at, monkey->actions.count, sizeof(Action), compare_actions);
    const ClvUiRect window = clv_ui_window_rect();
    const ClvVec2 slider = clv_ui_within(clv_ui_rect("Last Step > Step"), 0.5, 0.5);
    monkey->slider = clv_vec2(slider.x - window.x, window.y + window.height - slider.y);
    /* No random input until it is certain that files are chosen through the portal. */
    activate(monkey, "win.open", nullptr);
    clv_ui_wait(clv_portal_count() > 0);
}

static int setting(const char *name, int usual)
{
    gint64 value = usual;
    if (g_getenv(name) &&
        !g_ascii_string_to_signed(g_getenv(name), 10, 0, G_MAXINT, &value, nullptr))
        g_error("%s must be a whole number", name);
    return (int)value;
}

static void test_monkey(void)
{
    const int seed = setting("CLEAVE_MONKEY_SEED", 1);
    const int n_moves = setting("CLEAVE_MONKEY_MOVES", USUAL_MOVES);
    g_printerr("CLEAVE_MONKEY_SEED=%d CLEAVE_MONKEY_MOVES=%d\n", seed, n_moves);
    Monkey monkey = {};
    disarm_links();
    clv_monkey_write_files();
    start();
    look_around(&monkey);
    for (monkey.move = 1; monkey.move <= n_moves; monkey.move++) {
        monkey.random = (ClvTestRandom){clv_hash(seed, monkey.move)};
        make_move(&monkey);
        if (monkey.move % MOVES_A_LIFE == 0)
            quit(&monkey);
        if (monkey.move < n_moves && has_quit())
            start();
    }
    quit(&monkey);
    for (uint32_t i = 0; i < monkey.actions.count; i++)
        if (!monkey.actions.at[i].has_run)
            g_test_message("%s was never dealt while enabled", monkey.actions.at[i].name);
    g_test_message("%d moves, %u of them dealt from %u actions; %d files chosen", n_moves,
                   monkey.dealt, monkey.actions.count, clv_portal_count());
    clv_array_clear(&monkey.actions);
    g_free(monkey.window);
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    clv_portal_start();
    g_test_add_func("/window/monkey", test_monkey);
    return g_test_run();
}
