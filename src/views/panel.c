#include "views/panel.h"

static gboolean refresh(void *data)
{
    ClvPanel *panel = data;
    const ClvChanges changes = panel->pending;
    panel->refresher = 0;
    if (!gtk_widget_get_mapped(panel->widget))
        return G_SOURCE_REMOVE;
    panel->pending = 0;
    panel->refreshing = true;
    panel->kind->refresh(panel, changes);
    panel->refreshing = false;
    return G_SOURCE_REMOVE;
}

void *clv_panel_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "clv-panel");
}

static void on_changed(GtkWidget *widget, guint changes)
{
    ClvPanel *panel = clv_panel_of(widget);
    panel->pending |= changes & panel->kind->follows;
    if (panel->pending && !panel->refresher && gtk_widget_get_mapped(widget))
        panel->refresher = g_idle_add_full(G_PRIORITY_HIGH_IDLE + 1, refresh, panel, nullptr);
}

void clv_panel_invalidate(ClvPanel *panel)
{
    on_changed(panel->widget, CLV_CHANGED_ALL);
}

void clv_refresh_inside(GtkWidget *widget)
{
    ClvPanel *panel = clv_panel_of(widget);
    if (panel && panel->refresher) {
        g_source_remove(panel->refresher);
        refresh(panel);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        clv_refresh_inside(child);
}

static void on_map(GtkWidget *widget)
{
    on_changed(widget, 0);
}

static void panel_free(void *data)
{
    ClvPanel *panel = data;
    g_clear_handle_id(&panel->refresher, g_source_remove);
    if (panel->kind->clear)
        panel->kind->clear(panel);
    g_object_unref(panel->workspace);
    g_free(panel);
}

void *clv_panel_attach(const ClvPanelKind *kind, GtkWidget *widget, ClvWorkspace *workspace)
{
    ClvPanel *panel = g_malloc0(kind->size);
    *panel = (ClvPanel){kind, widget, g_object_ref(workspace), kind->follows, 0, false};
    g_object_set_data_full(G_OBJECT(widget), "clv-panel", panel, panel_free);
    g_signal_connect_object(workspace, "changed", G_CALLBACK(on_changed), widget,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(widget, "map", G_CALLBACK(on_map), nullptr);
    return panel;
}

const ClvPalette *clv_current_palette(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? &clv_dark_palette
                                                                       : &clv_light_palette;
}

void clv_listen(GtkWidget *widget, void *controller, ...)
{
    va_list pairs;
    va_start(pairs, controller);
    for (const char *signal; (signal = va_arg(pairs, const char *));)
        g_signal_connect_swapped(controller, signal, va_arg(pairs, GCallback), widget);
    va_end(pairs);
    gtk_widget_add_controller(widget, controller);
}

void *clv_early_keys_new(void)
{
    return g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE,
                        nullptr);
}

void clv_show_menu(GtkWidget *widget, const char *id, double x, double y)
{
    if (gtk_widget_translate_coordinates(widget, GTK_WIDGET(gtk_widget_get_root(widget)), x, y, &x,
                                         &y))
        gtk_widget_activate_action(widget, "win.show-menu", "(sdd)", id, x, y);
}

ClvModifiers clv_modifiers_of(void *event_controller)
{
    const GdkModifierType state = gtk_event_controller_get_current_event_state(event_controller);
    return (state & GDK_SHIFT_MASK ? CLV_SHIFT : 0) | (state & GDK_CONTROL_MASK ? CLV_CONTROL : 0) |
           (state & GDK_ALT_MASK ? CLV_ALT : 0);
}

static void on_enter(bool *is_due)
{
    *is_due = true;
}

/* A pointer at rest enters too: when a menu or a dialog closes, and after the window's first
 * layouts. But the motions that GTK makes up for it have no time. */
static void on_motion(bool *is_due, [[maybe_unused]] double x, [[maybe_unused]] double y,
                      GtkEventController *motion)
{
    if (!*is_due || gtk_event_controller_get_current_event_time(motion) == GDK_CURRENT_TIME)
        return;
    *is_due = false;
    GtkWidget *pane = gtk_event_controller_get_widget(motion),
              *focus = gtk_root_get_focus(gtk_widget_get_root(pane));
    if (!focus || (!GTK_IS_EDITABLE(focus) && !gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        gtk_widget_grab_focus(pane);
}

void clv_focus_under_pointer(GtkWidget *pane)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    bool *is_due = g_new0(bool, 1);
    g_object_set_data_full(G_OBJECT(motion), "clv-is-due", is_due, g_free);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_enter), is_due);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), is_due);
    gtk_widget_add_controller(pane, motion);
}
