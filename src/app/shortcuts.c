/* The keyboard shortcuts, and the window that lists them. They act in the bubble phase, so that a
 * field that is being typed in has first claim on every key. */
#include "app/dialogs.h"
#include "views/controls.h"

typedef struct {
    const char *title;  /* for gettext */
    const char *keys;   /* alternatives, with spaces between; NULL for a heading */
    const char *action; /* NULL where a pane reads the key itself */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Files"), NULL, NULL},
    {N_("New scene"), "<Control>n", "win.new"},
    {N_("New window"), "<Control><Shift>n", "app.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Import into the scene"), "<Control>i", "win.import"},
    {N_("Close the window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
    {N_("Keyboard shortcuts"), "<Control>question F1", "win.shortcuts"},
    {N_("Editing"), NULL, NULL},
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
    {N_("Back out"), "Escape", "win.back-out"},
    {N_("Plan"), NULL, NULL},
    {N_("Nudge"), "Left Right Up Down", NULL},
    {N_("Raise or lower"), "Page_Up Page_Down", NULL},
    {N_("Zoom"), "plus minus", NULL},
    {N_("Frame all"), "Home", "win.frame-all"},
    {N_("Frame the selection"), "f", "win.frame-selection"},
    {N_("Coarser grid"), "bracketleft", "win.scale-grid(1)"},
    {N_("Finer grid"), "bracketright", "win.scale-grid(-1)"},
    {N_("Viewport"), NULL, NULL},
    {N_("Fly or walk"), "w a s d", NULL},
    {N_("Down and up"), "q e", NULL},
    {N_("Jump"), "space", NULL},
    {N_("Switch between flying and walking"), "g", "win.walk"},
    {N_("Next saved camera"), "n", "win.next-camera"},
    {N_("Tree"), NULL, NULL},
    {N_("Rebuild"), "<Control>r F5", "win.rebuild"},
    {N_("Go to a number"), "<Control>f <Control>g", "win.find"},
    {N_("Parent"), "<Alt>Up", "win.parent-node"},
    {N_("Front child"), "<Alt>Left", "win.child-node(0)"},
    {N_("Back child"), "<Alt>Right", "win.child-node(1)"},
    {N_("The eye’s cell"), "<Control>e", "win.eye-cell"},
    {N_("Frame the node"), "<Shift>f", "win.frame-node"},
    {N_("Isolate the subtree"), "<Shift>i", "win.isolate"},
    {N_("Freeze the camera"), "z", "win.freeze"},
    {N_("Timeline"), NULL, NULL},
    {N_("Step back"), "comma", "win.step(-1)"},
    {N_("Step forward"), "period", "win.step(1)"},
    {N_("Play or pause"), "slash", "win.play"},
};

static void add_shortcut(GtkShortcutController *controller, const char *keys,
                         const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_auto(GStrv) alternatives = g_strsplit(keys, " ", -1);
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    for (char **key = alternatives; *key; key++) {
        GtkShortcut *shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key), gtk_named_action_new(name));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

void clv_window_add_shortcuts(ClvWindow *self)
{
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (shortcuts[i].action)
            add_shortcut(controller, shortcuts[i].keys, shortcuts[i].action);
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++) {
        g_autofree char *action = g_strconcat("win.tool::", clv_tools[tool].name.name, NULL);
        add_shortcut(controller, clv_tools[tool].key, action);
    }
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(controller));
}

static GtkWidget *add_group(GtkWidget *page, const char *title)
{
    GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), ADW_PREFERENCES_GROUP(group));
    return group;
}

static void add_row(GtkWidget *group, const char *title, const char *keys)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row),
                              g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "valign",
                                           GTK_ALIGN_CENTER, NULL));
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), row);
}

void clv_window_show_shortcuts(ClvWindow *self, G_GNUC_UNUSED GVariant *unused)
{
    GtkWidget *page = adw_preferences_page_new(), *group = add_group(page, _("Tools"));
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++)
        add_row(group, _(clv_tools[tool].name.title), clv_tools[tool].key);
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (shortcuts[i].keys)
            add_row(group, _(shortcuts[i].title), shortcuts[i].keys);
        else
            group = add_group(page, _(shortcuts[i].title));
    }
    clv_show_page(self, _("Keyboard Shortcuts"), page, 520, 640);
}
