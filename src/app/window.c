#include "app/window.h"

#include "views/controls.h"

G_DEFINE_FINAL_TYPE(ClvWindow, clv_window, ADW_TYPE_APPLICATION_WINDOW)

static void update_title(ClvWindow *self)
{
    const ClvFiling *filing = &self->workspace->filing;
    g_autofree char *name =
        g_strconcat(filing->title ?: _("Untitled"),
                    clv_filing_is_modified(self->workspace) ? " •" : "", nullptr);
    g_autofree char *full = g_strconcat(name, " – Cleave", nullptr);
    g_autofree char *folder = filing->path ? g_path_get_dirname(filing->path) : nullptr;
    g_autofree char *shown = folder ? g_filename_display_name(folder) : nullptr;
    adw_window_title_set_title(ADW_WINDOW_TITLE(self->title), name);
    adw_window_title_set_subtitle(ADW_WINDOW_TITLE(self->title), shown ?: "");
    gtk_window_set_title(GTK_WINDOW(self), full);
}

static void update_history_buttons(const ClvWindow *self)
{
    const ClvHistory *history = clv_document_history(self->workspace->document);
    const char *undone = clv_history_name(history, CLV_UNDO),
               *redone = clv_history_name(history, CLV_REDO);
    g_autofree char *undo = undone ? g_strdup_printf(_("Undo: %s"), undone) : nullptr;
    g_autofree char *redo = redone ? g_strdup_printf(_("Redo: %s"), redone) : nullptr;
    clv_set_tooltip(self->undo, undo ?: _("Undo"));
    clv_set_tooltip(self->redo, redo ?: _("Redo"));
}

static void on_changed(ClvWindow *self, guint changes)
{
    if (changes & CLV_CHANGED_FILE)
        update_title(self);
    if (changes & CLV_CHANGED_HISTORY)
        update_history_buttons(self);
    if (changes & CLV_CHANGED_BUILD)
        clv_set_style(self->rebuild_button, "suggested-action",
                      clv_document_is_stale(self->workspace->document));
    if (changes & CLV_CHANGED_OPTIONS)
        clv_window_follow_options(self);
    if (changes & (CLV_CHANGED_SELECTION | CLV_CHANGED_HISTORY | CLV_CHANGED_OPTIONS |
                   CLV_CHANGED_TOOL | CLV_CHANGED_PLACE | CLV_CHANGED_TREE | CLV_CHANGED_FILE))
        clv_window_update_actions(self);
}

/* After a layout GTK makes up a motion, which has no time, with the buttons as they are by then. If
 * a release is still unread, gestures would take that motion as a reason to drop the click. */
static gboolean hold_back_motion(ClvWindow *self, GdkEvent *event)
{
    const GdkModifierType buttons = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
        self->is_pressed = type == GDK_BUTTON_PRESS;
    return self->is_pressed && type == GDK_MOTION_NOTIFY &&
           gdk_event_get_time(event) == GDK_CURRENT_TIME &&
           !(gdk_event_get_modifier_state(event) & buttons);
}

static void close_now(ClvWindow *self, [[maybe_unused]] const char *argument)
{
    clv_window_remember_layout(self);
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean on_close_request(GtkWindow *window)
{
    clv_window_when_safe(CLV_WINDOW(window), close_now, nullptr);
    return TRUE;
}

static void clv_window_dispose(GObject *object)
{
    ClvWindow *self = CLV_WINDOW(object);
    /* Panels keep the workspace alive a little longer, and it must not call back by then. */
    if (self->workspace) {
        g_signal_handlers_disconnect_by_data(self->workspace, self);
        clv_filing_close(self->workspace);
    }
    g_clear_object(&self->chooser);
    G_OBJECT_CLASS(clv_window_parent_class)->dispose(object);
}

static void clv_window_finalize(GObject *object)
{
    ClvWindow *self = CLV_WINDOW(object);
    g_clear_weak_pointer(&self->last_focus);
    g_object_unref(self->workspace);
    g_object_unref(self->settings);
    g_object_unref(self->menus);
    g_free(self->then_argument);
    G_OBJECT_CLASS(clv_window_parent_class)->finalize(object);
}

static void clv_window_class_init(ClvWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = clv_window_dispose;
    G_OBJECT_CLASS(class)->finalize = clv_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = on_close_request;
    gtk_widget_class_set_template_from_resource(widget_class, CLV_RESOURCES "window.ui");
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, ClvWindow, name)
    BIND(title), BIND(open_button), BIND(rebuild_button), BIND(main_menu), BIND(edit_menu);
    BIND(overlay), BIND(outer), BIND(inner), BIND(bottom);
    BIND(history_slot), BIND(maps_slot), BIND(tool_bar_slot), BIND(notice_slot),
        BIND(tool_strip_slot);
#undef BIND
    clv_window_register_clipboard();
}

static void clv_window_init(ClvWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->workspace = clv_workspace_new();
}

GMenu *clv_window_menu(const ClvWindow *self, const char *id)
{
    return G_MENU(gtk_builder_get_object(self->menus, id));
}

static void set_menu(const ClvWindow *self, GtkWidget *button, const char *id, const char *name)
{
    g_object_set(button, "menu-model", clv_window_menu(self, id), nullptr);
    clv_name(clv_find_inside(button, GTK_TYPE_MENU_BUTTON), name);
}

static void add_menus(ClvWindow *self)
{
    clv_window_add_open_actions(self);
    clv_window_add_save_actions(self);
    clv_window_add_tree_actions(self);
    clv_window_add_export_actions(self);
    set_menu(self, self->open_button, "open", _("Recent Files, Samples and Lessons"));
    set_menu(self, self->edit_menu, "edit", _("Edit"));
    set_menu(self, self->rebuild_button, "rebuild", _("How the Tree Is Built"));
    set_menu(self, self->main_menu, "main", _("Main Menu"));
}

ClvWindow *clv_window_new(GtkApplication *application, GSettings *settings)
{
    ClvWindow *self = g_object_new(CLV_TYPE_WINDOW, "application", application, nullptr);
    ClvWorkspace *workspace = self->workspace;
    /* Otherwise the newest modal dialog of any window takes all input, though it may be hidden. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->settings = g_object_ref(settings);
    self->menus = gtk_builder_new_from_resource(CLV_RESOURCES "menus.ui");
    clv_window_add_actions(self);
    clv_window_add_clipboard_actions(self);
    clv_window_add_shortcuts(self);
    add_menus(self);

    self->undo =
        clv_add_to(self->history_slot, clv_button_new("edit-undo-symbolic", _("Undo"), "win.undo"));
    self->redo =
        clv_add_to(self->history_slot, clv_button_new("edit-redo-symbolic", _("Redo"), "win.redo"));
    adw_bin_set_child(ADW_BIN(self->maps_slot), clv_map_chooser_new(workspace));
    adw_bin_set_child(ADW_BIN(self->tool_bar_slot), clv_tool_bar_new(workspace));
    clv_add_to(self->notice_slot, clv_notice_bar_new(workspace));
    clv_add_to(self->notice_slot, clv_lesson_bar_new(workspace));
    adw_bin_set_child(ADW_BIN(self->tool_strip_slot), clv_tool_strip_new());
    clv_window_add_panes(self);
    gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), self->toast = clv_toast_new(workspace));
    self->timeline = clv_add_to(self->bottom, clv_timeline_bar_new(workspace));
    clv_add_to(self->bottom, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    clv_add_to(self->bottom, clv_status_bar_new(workspace));
    clv_window_add_context_menus(self);
    clv_window_add_preferences(self);
    clv_window_recall(self);
    clv_listen(GTK_WIDGET(self),
               g_object_new(GTK_TYPE_EVENT_CONTROLLER_LEGACY, "propagation-phase",
                            GTK_PHASE_CAPTURE, nullptr),
               "event", hold_back_motion, nullptr);
    gtk_window_set_focus(GTK_WINDOW(self), self->plan);

    g_signal_connect_swapped(workspace, "changed", G_CALLBACK(on_changed), self);
    clv_workspace_frame_all(workspace);
    clv_workspace_notify(workspace, CLV_CHANGED_ALL);
    return self;
}
