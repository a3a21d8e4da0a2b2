/* Finds widgets through AT-SPI, the interface that screen readers use. */
#include "desktop.h"

#define ACCESSIBLE "org.a11y.atspi.Accessible"
#define ROOT "/org/a11y/atspi/accessible/root"

/* AT-SPI's numbers. */
enum {
    ROLE_LABEL = 29,
    STATE_FOCUSED = 12,
    STATE_MODAL = 16,
    STATE_VISIBLE = 30,
    IN_WINDOW = 1,
};

/* The connection on which the program shows its widgets. */
static char owner[256];

typedef bool Visitor(const char *path, const char *name, void *data);

/* Takes over `parameters`. The first value of the reply, or null. */
static GVariant *ask(const char *path, const char *interface, const char *method,
                     GVariant *parameters)
{
    g_autoptr(GVariant) reply = clv_ui_call(owner, path, interface, method, parameters);
    return reply ? g_variant_get_child_value(reply, 0) : nullptr;
}

static bool has_state(const char *path, int state)
{
    g_autoptr(GVariant) words = ask(path, ACCESSIBLE, "GetState", nullptr);
    uint32_t word = 0;
    if (words)
        g_variant_get_child(words, 0, "u", &word);
    return word >> state & 1;
}

static char *name_of(const char *path)
{
    g_autoptr(GVariant) boxed = ask(path, "org.freedesktop.DBus.Properties", "Get",
                                    g_variant_new("(ss)", ACCESSIBLE, "Name"));
    g_autoptr(GVariant) name = boxed ? g_variant_get_variant(boxed) : nullptr;
    return name ? g_variant_dup_string(name, nullptr) : g_strdup("");
}

static ClvUiRect extents_of(const char *path)
{
    g_autoptr(GVariant) extents =
        ask(path, "org.a11y.atspi.Component", "GetExtents", g_variant_new("(u)", IN_WINDOW));
    ClvUiRect rect = {};
    if (extents)
        g_variant_get(extents, "(iiii)", &rect.x, &rect.y, &rect.width, &rect.height);
    return rect;
}

/* The last child first, so that they are popped in order. */
static void push_children(const char *path, GPtrArray *paths)
{
    g_autoptr(GVariant) children = ask(path, ACCESSIBLE, "GetChildren", nullptr);
    for (size_t i = children ? g_variant_n_children(children) : 0; i-- > 0;) {
        char *child;
        g_variant_get_child(children, i, "(&so)", nullptr, &child);
        g_ptr_array_add(paths, child);
    }
}

static char *active_window(void)
{
    g_strlcpy(owner, "org.a11y.atspi.Registry", sizeof owner);
    g_autoptr(GVariant) programs = ask(ROOT, ACCESSIBLE, "GetChildren", nullptr);
    if (!programs || g_variant_n_children(programs) == 0)
        return nullptr;
    const char *latest;
    g_variant_get_child(programs, g_variant_n_children(programs) - 1, "(&so)", &latest, nullptr);
    g_strlcpy(owner, latest, sizeof owner);
    g_autoptr(GPtrArray) windows = g_ptr_array_new_with_free_func(g_free);
    push_children(ROOT, windows);
    /* GTK 4.8 does not keep the state "active" up to date. The newest window comes first here. */
    for (guint i = 0; i < windows->len; i++) {
        g_autofree char *name = name_of(windows->pdata[i]);
        if (has_state(windows->pdata[i], STATE_MODAL) || g_str_equal(name, clv_ui_title()))
            return g_ptr_array_steal_index(windows, i);
    }
    return nullptr;
}

/* Until the visitor gives true. */
static void walk(const char *window, Visitor *visit, void *data)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    if (window)
        push_children(window, pending);
    while (pending->len > 0) {
        g_autofree char *path = g_ptr_array_steal_index(pending, pending->len - 1);
        g_autofree char *name = name_of(path);
        if (visit(path, name, data))
            return;
        push_children(path, pending);
    }
}

typedef struct {
    const char *pattern;
    bool takes_label;
    const char *name;
    ClvUiRect rect;
} Search;

static bool try_widget(const char *path, const char *name, void *data)
{
    Search *search = data;
    const char *then = strstr(search->pattern, " > ");
    if (!*name)
        return false;
    if (then) {
        g_autofree char *landmark = g_strndup(search->pattern, then - search->pattern);
        if (g_pattern_match_simple(landmark, name))
            search->pattern = then + strlen(" > ");
        return false;
    }
    if (!g_pattern_match_simple(search->pattern, name) || !has_state(path, STATE_VISIBLE))
        return false;
    const ClvUiRect rect = extents_of(path);
    g_autoptr(GVariant) role = ask(path, ACCESSIBLE, "GetRole", nullptr);
    const bool is_label = role && g_variant_get_uint32(role) == ROLE_LABEL;
    if (rect.width <= 0 || (is_label && search->name))
        return false;
    search->name = clv_ui_keep(g_strdup(name));
    search->rect = rect;
    return search->takes_label || !is_label;
}

const char *clv_ui_find(const char *name)
{
    g_autofree char *window = active_window();
    Search search = {name, .takes_label = true};
    walk(window, try_widget, &search);
    return search.name;
}

static bool locate(const char *name, ClvUiRect *rect)
{
    g_autofree char *window = active_window();
    Search search = {name, .takes_label = false};
    walk(window, try_widget, &search);
    if (!search.name)
        return false;
    /* The window's own frame is as wide on every side. */
    const ClvUiRect outer = clv_ui_window_rect(), inner = extents_of(window);
    *rect = search.rect;
    rect->x += outer.x + (outer.width - inner.width) / 2;
    rect->y += outer.y + (outer.height - inner.height) / 2;
    return true;
}

ClvUiRect clv_ui_rect(const char *name)
{
    ClvUiRect rect;
    /* A widget that has just appeared, or its neighbour, may still move. */
    clv_ui_settle();
    for (const int64_t since = g_get_monotonic_time(); !locate(name, &rect);)
        clv_ui_pause(since, name);
    return rect;
}

/* GTK falls back on the name of the widget's type. */
static bool is_real(const char *name)
{
    return *name && !g_regex_match_simple("^(Gtk|Adw|Clv)[A-Z]", name, 0, 0);
}

static char *role_of(const char *path)
{
    g_autoptr(GVariant) role = ask(path, ACCESSIBLE, "GetRoleName", nullptr);
    return role ? g_variant_dup_string(role, nullptr) : g_strdup("");
}

typedef struct {
    char *landmark; /* the last name that was met */
    int controls, nameless;
} Census;

static bool count_control(const char *path, const char *name, void *data)
{
    static const char *const controls[] = {"button",
                                           "push button",
                                           "toggle button",
                                           "check box",
                                           "checkbox",
                                           "radio button",
                                           "radio",
                                           "switch",
                                           "combo box",
                                           "text",
                                           "text box",
                                           "search box",
                                           "spin button",
                                           "slider",
                                           "progress bar",
                                           "list",
                                           "list box",
                                           "list item",
                                           "grid",
                                           "grid cell",
                                           "table",
                                           "table cell",
                                           "tab",
                                           "page tab",
                                           "menu item",
                                           "menu item check box",
                                           "menu item radio",
                                           "check menu item",
                                           "radio menu item",
                                           "option",
                                           nullptr};
    Census *census = data;
    g_autofree char *role = role_of(path);
    const bool is_control = g_strv_contains(controls, role);
    census->controls += is_control;
    if (is_real(name)) {
        g_free(census->landmark);
        census->landmark = g_strdup(name);
    } else if (is_control) {
        g_printerr("nameless %s (%s) after “%s” in “%s”\n", role, name, census->landmark,
                   clv_ui_title());
        census->nameless++;
    }
    return false;
}

int clv_ui_count_nameless(void)
{
    g_autofree char *window = active_window();
    Census census = {.landmark = g_strdup("")};
    walk(window, count_control, &census);
    g_free(census.landmark);
    g_assert_cmpint(census.controls, >, 0);
    return census.nameless;
}

static bool note_focus(const char *path, const char *name, void *found)
{
    if (is_real(name) && has_state(path, STATE_FOCUSED))
        *(const char **)found = clv_ui_keep(g_strdup(name));
    return *(const char **)found != nullptr;
}

static const char *focused_name(void)
{
    g_autofree char *window = active_window();
    const char *found = nullptr;
    walk(window, note_focus, (void *)&found);
    return found;
}

bool clv_ui_has_keyboard(const char *name)
{
    const char *found = focused_name();
    return found && g_pattern_match_simple(name, found);
}

static bool print_widget(const char *path, const char *name, [[maybe_unused]] void *data)
{
    const ClvUiRect rect = extents_of(path);
    if (is_real(name) && rect.width > 0)
        g_printerr("%4d %4d %4d × %-4d %s\n", rect.x, rect.y, rect.width, rect.height, name);
    return false;
}

void clv_ui_print_widgets(void)
{
    g_autofree char *window = active_window();
    walk(window, print_widget, nullptr);
    g_printerr("The keyboard is with: %s\n", focused_name() ?: "nothing");
}
