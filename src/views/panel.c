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

static void note_pointer(ClvVec2 *last, double x, double y)
{
    *last = clv_vec2(x, y);
}

/* Where in the window the pointer was last seen. */
static ClvVec2 *last_pointer(GtkWidget *root)
{
    ClvVec2 *last = g_object_get_data(G_OBJECT(root), "clv-pointer");
    if (last)
        return last;
    last = g_new0(ClvVec2, 1);
    g_object_set_data_full(G_OBJECT(root), "clv-pointer", last, g_free);
    void *motion = g_object_new(GTK_TYPE_EVENT_CONTROLLER_MOTION, "propagation-phase",
                                GTK_PHASE_CAPTURE, nullptr);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(note_pointer), last);
    gtk_widget_add_controller(root, motion);
    return last;
}

void clv_focus_unless_typing(GtkWidget *pane, double x, double y)
{
    GtkWidget *root = GTK_WIDGET(gtk_widget_get_root(pane)),
              *focus = gtk_root_get_focus(GTK_ROOT(root));
    ClvVec2 *last = last_pointer(root);
    /* A pointer at rest enters too, whenever a menu or a dialog closes. */
    if (!gtk_widget_translate_coordinates(pane, root, x, y, &x, &y) ||
        clv_distance2(*last, clv_vec2(x, y)) < 0.5)
        return;
    note_pointer(last, x, y);
    if (!focus || (!GTK_IS_EDITABLE(focus) && !gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        gtk_widget_grab_focus(pane);
}
