#include "app/window.h"

#include "views/controls.h"

G_DEFINE_FINAL_TYPE(ClvWindow, clv_window, ADW_TYPE_APPLICATION_WINDOW)

static void update_title(ClvWindow *self)
{
    const ClvFiling *filing = &self->workspace->filing;
    g_autofree char *name = g_strconcat(filing->title ?: _("Untitled"),
                                        clv_filing_is_modified(self->workspace) ? " •" : "", NULL);
    g_autofree char *full = g_strconcat(name, " – Cleave", NULL);
    g_autofree char *folder = filing->path ? g_path_get_dirname(filing->path) : NULL;
    g_autofree char *shown = folder ? g_filename_display_name(folder) : NULL;
    adw_window_title_set_title(ADW_WINDOW_TITLE(self->title), name);
    adw_window_title_set_subtitle(ADW_WINDOW_TITLE(self->title), shown ?: "");
    gtk_window_set_title(GTK_WINDOW(self), full);
}

static void update_history_buttons(const ClvWindow *self)
{
    const ClvHistory *history = clv_document_history(self->workspace->document);
    const char *undone = clv_history_name(history, CLV_UNDO),
               *redone = clv_history_name(history, CLV_REDO);
    g_autofree char *undo = undone ? g_strdup_printf(_("Undo %s"), undone) : NULL;
    g_autofree char *redo = redone ? g_strdup_printf(_("Redo %s"), redone) : NULL;
    gtk_widget_set_tooltip_text(self->undo, undo ?: _("Undo"));
    gtk_widget_set_tooltip_text(self->redo, redo ?: _("Redo"));
}

static void on_changed(ClvWindow *self, guint changes)
{
    if (changes & CLV_CHANGED_FILE)
        update_title(self);
    if (changes & CLV_CHANGED_HISTORY)
        update_history_buttons(self);
    if (changes & CLV_CHANGED_BUILD)
        (clv_document_is_stale(self->workspace->document)
             ? gtk_widget_add_css_class
             : gtk_widget_remove_css_class)(self->rebuild_button, "suggested-action");
    if (changes & (CLV_CHANGED_SELECTION | CLV_CHANGED_HISTORY | CLV_CHANGED_OPTIONS |
                   CLV_CHANGED_TOOL | CLV_CHANGED_PLACE | CLV_CHANGED_FILE))
        clv_window_update_actions(self);
}

static void on_told(ClvWindow *self, const char *sentence)
{
    g_autofree char *valid = g_utf8_make_valid(sentence, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_set_weak_pointer(&self->toast, adw_toast_new(markup));
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(self->toasts), self->toast);
}

static void recall(ClvWindow *self)
{
    g_autoptr(GVariantIter) options = NULL;
    g_settings_get(self->settings, "options", "a{ss}", &options);
    for (const char *name, *text; g_variant_iter_next(options, "{&s&s}", &name, &text);)
        clv_option_parse(&self->workspace->options, name, text);

    const int width = g_settings_get_int(self->settings, "window-width");
    gtk_window_set_default_size(GTK_WINDOW(self), width,
                                g_settings_get_int(self->settings, "window-height"));
    if (g_settings_get_boolean(self->settings, "window-maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
}

/* Only the first allocation tells how wide the window really is. */
static gboolean place_dividers(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                               G_GNUC_UNUSED void *data)
{
    ClvWindow *self = CLV_WINDOW(widget);
    const int views =
        gtk_widget_get_width(self->outer) - g_settings_get_int(self->settings, "sidebar-width");
    if (gtk_widget_get_width(self->outer) == 0)
        return G_SOURCE_CONTINUE;
    gtk_paned_set_position(GTK_PANED(self->outer), MAX(views, 0));
    gtk_widget_allocate(self->outer, gtk_widget_get_width(self->outer),
                        gtk_widget_get_height(self->outer), -1, NULL);
    gtk_paned_set_position(
        GTK_PANED(self->inner),
        (int)(MAX(views, 0) * g_settings_get_double(self->settings, "plan-share")));
    gtk_widget_queue_allocate(gtk_widget_get_parent(self->outer));
    return G_SOURCE_REMOVE;
}

static void remember(ClvWindow *self)
{
    GVariantBuilder options = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        g_autofree char *text = clv_option_to_text(&self->workspace->options, option);
        if (clv_options[option].scope == CLV_OPTION_OF_USER)
            g_variant_builder_add(&options, "{ss}", clv_options[option].name, text);
    }
    g_settings_set_value(self->settings, "options", g_variant_builder_end(&options));

    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set_int(self->settings, "window-width", width);
    g_settings_set_int(self->settings, "window-height", height);
    g_settings_set_boolean(self->settings, "window-maximized",
                           gtk_window_is_maximized(GTK_WINDOW(self)));
    if (gtk_widget_get_mapped(self->panes[0]) && gtk_widget_get_mapped(self->panes[1]) &&
        gtk_widget_get_width(self->inner) > 0) {
        g_settings_set_int(self->settings, "sidebar-width", gtk_widget_get_width(self->panes[2]));
        g_settings_set_double(self->settings, "plan-share",
                              (double)gtk_widget_get_width(self->panes[0]) /
                                  gtk_widget_get_width(self->inner));
    }
}

static void close_now(ClvWindow *self, G_GNUC_UNUSED const char *argument)
{
    remember(self);
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean on_close_request(GtkWindow *window)
{
    clv_window_when_safe(CLV_WINDOW(window), close_now, NULL);
    return TRUE;
}

static void clv_window_dispose(GObject *object)
{
    ClvWindow *self = CLV_WINDOW(object);
    /* Panels keep the workspace alive a little longer, and it must not call back by then. */
    if (self->workspace) {
        g_signal_handlers_disconnect_by_data(self->workspace, self);
        clv_filing_close(&self->workspace->filing);
    }
    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->chooser);
    G_OBJECT_CLASS(clv_window_parent_class)->dispose(object);
}

static void clv_window_finalize(GObject *object)
{
    ClvWindow *self = CLV_WINDOW(object);
    g_object_unref(self->workspace);
    g_object_unref(self->settings);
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
    BIND(toasts), BIND(outer), BIND(inner), BIND(bottom);
    BIND(history_slot), BIND(maps_slot), BIND(tool_bar_slot), BIND(notice_slot),
        BIND(tool_strip_slot);
#undef BIND
}

static void clv_window_init(ClvWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->workspace = clv_workspace_new();
}

static void add_menus(ClvWindow *self)
{
    g_autoptr(GtkBuilder) menus = gtk_builder_new_from_resource(CLV_RESOURCES "menus.ui");
    clv_window_add_open_actions(self, menus);
    clv_window_add_save_actions(self);
    clv_window_add_tree_actions(self, G_MENU(gtk_builder_get_object(menus, "splitters")));
    g_object_set(self->rebuild_button, "menu-model", gtk_builder_get_object(menus, "rebuild"),
                 NULL);
    clv_window_add_export_actions(self, G_MENU(gtk_builder_get_object(menus, "exports")));
    g_object_set(self->main_menu, "menu-model", gtk_builder_get_object(menus, "main"), NULL);
    g_object_set(self->edit_menu, "menu-model", gtk_builder_get_object(menus, "edit"), NULL);
    g_object_set(self->open_button, "menu-model", gtk_builder_get_object(menus, "open"), NULL);
}

ClvWindow *clv_window_new(GtkApplication *application, GSettings *settings)
{
    ClvWindow *self = g_object_new(CLV_TYPE_WINDOW, "application", application, NULL);
    ClvWorkspace *workspace = self->workspace;
    self->settings = g_object_ref(settings);
    recall(self);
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
    self->timeline = clv_add_to(self->bottom, clv_timeline_bar_new(workspace));
    clv_add_to(self->bottom, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    clv_add_to(self->bottom, clv_status_bar_new(workspace));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), place_dividers, NULL, NULL);
    gtk_window_set_focus(GTK_WINDOW(self), self->plan);

    g_signal_connect_swapped(workspace, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(workspace, "told", G_CALLBACK(on_told), self);
    clv_workspace_frame_all(workspace);
    clv_workspace_notify(workspace, CLV_CHANGED_ALL);
    return self;
}
