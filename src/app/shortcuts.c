/* The keyboard shortcuts, and the window that lists them. They act in the bubble phase, so that a
 * field that is being typed in has first claim on every key. */
#include "app/dialogs.h"
#include "views/widgets.h"

constexpr int N_COLUMNS = 3;

typedef struct {
    const char *title;  /* for gettext */
    const char *keys;   /* alternatives, with spaces between; null for a heading */
    const char *action; /* null where a pane reads the key itself */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Files"), nullptr, nullptr},
    {N_("New scene"), "<Control>n", "win.new"},
    {N_("New window"), "<Control><Shift>n", "app.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Import into the scene"), "<Control>i", "win.import"},
    {N_("Close the window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
    {N_("Window"), nullptr, nullptr},
    {N_("Keyboard shortcuts"), "F1 <Control>question", "win.shortcuts"},
    {N_("Preferences"), "<Control>comma", "win.preferences"},
    {N_("Main menu"), "F10", nullptr},
    {N_("Context menu"), "<Shift>F10 Menu", "win.keyboard-menu"},
    {N_("Go to the tree"), "<Alt>1", "win.enter-page::tree"},
    {N_("Go to the frame’s settings"), "<Alt>2", "win.enter-page::frame"},
    {N_("Go to the objects"), "<Alt>3", "win.enter-page::objects"},
    {N_("Go to the materials"), "<Alt>4", "win.enter-page::paint"},
    {N_("Go to the problems"), "<Alt>5", "win.enter-page::problems"},
    {N_("Go to the plan"), "<Alt>6", "win.enter-pane::plan"},
    {N_("Go to the viewport"), "<Alt>7", "win.enter-pane::viewport"},
    {N_("Editing"), nullptr, nullptr},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo"},
    {N_("Cut"), "<Control>x", "win.cut"},
    {N_("Copy"), "<Control>c", "win.copy"},
    {N_("Paste"), "<Control>v", "win.paste"},
    {N_("Duplicate"), "<Control>d", "win.duplicate"},
    {N_("Delete"), "Delete BackSpace", "win.delete"},
    {N_("Select all"), "<Control>a", "win.select-all"},
    {N_("Hide"), "h", "win.hide"},
    {N_("Show all"), "<Shift>h", "win.show-all"},
    {N_("Properties"), "F2 <Alt>Return", "win.properties"},
    {N_("Back out"), "Escape", "win.back-out"},
    {N_("Plan"), nullptr, nullptr},
    {N_("Nudge"), "Left Right Up Down", nullptr},
    {N_("Raise or lower"), "Page_Up Page_Down", nullptr},
    {N_("Finish drawing"), "Return", nullptr},
    {N_("Zoom"), "plus minus", nullptr},
    {N_("Frame all"), "Home", "win.frame-all"},
    {N_("Frame the selection"), "f", "win.frame-selection"},
    {N_("Coarser grid"), "bracketleft", "win.scale-grid(1)"},
    {N_("Finer grid"), "bracketright", "win.scale-grid(-1)"},
    {N_("Viewport"), nullptr, nullptr},
    {N_("Fly or walk"), "w a s d", nullptr},
    {N_("Down and up"), "q e", nullptr},
    {N_("Faster"), "Shift_L", nullptr},
    {N_("Jump"), "space", nullptr},
    {N_("Switch between flying and walking"), "g", "win.walk"},
    {N_("Next saved camera"), "n", "win.next-camera"},
    {N_("Tree"), nullptr, nullptr},
    {N_("Rebuild"), "<Control>r F5", "win.rebuild"},
    {N_("Go to a number"), "<Control>f <Control>g", "win.find"},
    {N_("Close or open a row"), "Left Right", nullptr},
    {N_("Parent"), "<Alt>Up", "win.parent-node"},
    {N_("Front child"), "<Alt>Left", "win.child-node(0)"},
    {N_("Back child"), "<Alt>Right", "win.child-node(1)"},
    {N_("The eye’s cell"), "<Control>e", "win.eye-cell"},
    {N_("Frame the node"), "<Shift>f", "win.frame-node"},
    {N_("Isolate the subtree"), "<Shift>i", "win.isolate"},
    {N_("Freeze the camera"), "z", "win.freeze"},
    {N_("Timeline"), nullptr, nullptr},
    {N_("Step back"), "comma", "win.step(-1)"},
    {N_("Step forward"), "period", "win.step(1)"},
    {N_("Play or pause"), "slash", "win.play"},
};

static void add_shortcut(GtkShortcutController *controller, const char *keys,
                         const char *detailed_action)
{
    g_autofree char *name = nullptr;
    g_autoptr(GVariant) target = nullptr;
    g_auto(GStrv) alternatives = g_strsplit(keys, " ", -1);
    g_action_parse_detailed_name(detailed_action, &name, &target, nullptr);
    /* Menus show the one that is added last. */
    for (guint i = g_strv_length(alternatives); i-- > 0;) {
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(alternatives[i]),
                                                 gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

/* An empty field has nothing to select, and passes the key on. */
static gboolean is_typing(GtkWidget *window, [[maybe_unused]] GVariant *arguments,
                          [[maybe_unused]] void *data)
{
    return GTK_IS_EDITABLE(gtk_window_get_focus(GTK_WINDOW(window)));
}

void clv_window_add_shortcuts(ClvWindow *self)
{
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (shortcuts[i].action)
            add_shortcut(controller, shortcuts[i].keys, shortcuts[i].action);
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++) {
        g_autofree char *action = g_strconcat("win.tool::", clv_tools[tool].name.name, nullptr);
        add_shortcut(controller, clv_tools[tool].key, action);
    }
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(controller));

    /* The controller that is added last is asked first. */
    GtkEventController *guard = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(guard),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_a, GDK_CONTROL_MASK),
                         gtk_callback_action_new(is_typing, nullptr, nullptr)));
    gtk_widget_add_controller(GTK_WIDGET(self), guard);
}

typedef struct {
    GtkWidget *columns[N_COLUMNS];
    int heights[N_COLUMNS]; /* in rows */
    const char *wanted;
    const char *heading; /* of the group that is being listed */
    int column;          /* that it is in; −1 until it has a row */
} Sheet;

/* A search finds a shortcut by its title, its group or the names of its keys. */
static bool is_wanted(const Sheet *sheet, const char *title, const char *keys)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_auto(GStrv) alternatives = g_strsplit(keys, " ", -1);
    g_string_printf(text, "%s %s", sheet->heading, title);
    for (char **key = alternatives; *key; key++) {
        g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(*key);
        gtk_shortcut_trigger_print_label(trigger, gdk_display_get_default(),
                                         g_string_append_c(text, ' '));
    }
    g_autofree char *folded = g_utf8_casefold(text->str, -1);
    return strstr(folded, sheet->wanted) != nullptr;
}

static void begin_group(Sheet *sheet, const char *heading)
{
    sheet->heading = heading;
    sheet->column = -1;
}

static void add_row(Sheet *sheet, const char *title, const char *keys)
{
    if (!is_wanted(sheet, title, keys))
        return;
    if (sheet->column < 0) {
        sheet->column = 0;
        for (int i = 1; i < N_COLUMNS; i++)
            sheet->column = sheet->heights[i] < sheet->heights[sheet->column] ? i : sheet->column;
        clv_add_to(sheet->columns[sheet->column],
                   clv_paragraph_new(sheet->heading, "heading section"));
        sheet->heights[sheet->column]++;
    }
    GtkWidget *row = clv_add_to(sheet->columns[sheet->column],
                                clv_box_new(GTK_ORIENTATION_HORIZONTAL, 8, nullptr));
    gtk_widget_set_hexpand(clv_add_to(row, clv_paragraph_new(title, nullptr)), TRUE);
    clv_add_to(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "valign",
                                 GTK_ALIGN_CENTER, nullptr));
    sheet->heights[sheet->column]++;
}

static void list_shortcuts(GtkScrolledWindow *scroller, GtkEditable *search)
{
    g_autofree char *wanted = g_strstrip(g_utf8_casefold(gtk_editable_get_text(search), -1));
    GtkWidget *page = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 32, "page shortcuts");
    Sheet sheet = {.wanted = wanted};
    gtk_box_set_homogeneous(GTK_BOX(page), TRUE);
    for (int i = 0; i < N_COLUMNS; i++)
        sheet.columns[i] = clv_add_to(page, clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr));
    begin_group(&sheet, _("Tools"));
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++)
        add_row(&sheet, _(clv_tools[tool].name.title), clv_tools[tool].key);
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (shortcuts[i].keys)
            add_row(&sheet, _(shortcuts[i].title), shortcuts[i].keys);
        else
            begin_group(&sheet, _(shortcuts[i].title));
    }
    if (sheet.heights[0] == 0)
        clv_add_to(sheet.columns[N_COLUMNS / 2],
                   clv_hint_new(_("No shortcut matches. Try another word, or the name of a key.")));
    gtk_scrolled_window_set_child(scroller, page);
}

static void close_window(GtkWidget *inside)
{
    gtk_widget_activate_action(inside, "window.close", nullptr);
}

void clv_window_show_shortcuts(ClvWindow *self, [[maybe_unused]] GVariant *unused)
{
    GtkWidget *scroller = clv_name(clv_scroller_new(nullptr), _("Keyboard Shortcuts"));
    GtkWidget *search = clv_name(
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search shortcuts"), nullptr),
        _("Search shortcuts"));
    g_signal_connect_object(search, "changed", G_CALLBACK(list_shortcuts), scroller,
                            G_CONNECT_SWAPPED);
    g_signal_connect(search, "stop-search", G_CALLBACK(close_window), nullptr);
    list_shortcuts(GTK_SCROLLED_WINDOW(scroller), GTK_EDITABLE(search));
    adw_header_bar_pack_start(clv_show_page(self, _("Keyboard Shortcuts"), scroller, 1120, 680),
                              search);
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(search), scroller);
    gtk_widget_grab_focus(search);
}
