/* Ties a widget to a workspace. A panel's state is a struct that begins with a ClvPanel. */
#pragma once

#include "views/views.h"

typedef struct ClvPanel ClvPanel;

typedef struct {
    size_t size;
    ClvChanges follows;
    /* Brings the widgets up to date. Changes are gathered until the program is idle, and for as
     * long as the panel is out of sight. Signals that the widgets emit meanwhile are not the
     * user's. */
    void (*refresh)(void *panel, ClvChanges changes);
    void (*clear)(void *panel); /* or null */
} ClvPanelKind;

struct ClvPanel {
    const ClvPanelKind *kind;
    GtkWidget *widget;
    ClvWorkspace *workspace;
    ClvChanges pending;
    guint refresher;
    bool refreshing;
};

/* Gives the zeroed state, which lives as long as the widget. */
void *clv_panel_attach(const ClvPanelKind *kind, GtkWidget *widget, ClvWorkspace *workspace);

/* The state that is attached to the widget. */
void *clv_panel_of(GtkWidget *widget);

/* Has the panel refreshed, though nothing that it follows may have changed. */
void clv_panel_invalidate(ClvPanel *panel);

/* Refreshes at once the panels in the widget that are due. While the pointer is in the window, GTK
 * may run several frames before the program is idle. */
void clv_refresh_inside(GtkWidget *widget);

/* Whether a widget's signal comes from the user. */
static inline bool clv_panel_is_live(const ClvPanel *panel)
{
    return !panel->refreshing && gtk_widget_get_mapped(panel->widget);
}

/* The light or the dark one, as the style is now. */
const ClvPalette *clv_current_palette(void);

/* Adds an event controller to the widget, and connects pairs of a signal and a handler, up to a
 * null. Each handler takes the widget first and the controller last. */
void clv_listen(GtkWidget *widget, void *controller, ...) G_GNUC_NULL_TERMINATED;

/* A key controller that comes before the widget's children and GTK's own bindings. */
void *clv_early_keys_new(void);

/* Has the window show the context menu with that id in menus.ui, at a point of the widget. */
void clv_show_menu(GtkWidget *widget, const char *id, double x, double y);

ClvModifiers clv_modifiers_of(void *event_controller);

/* The pane will take the keyboard whenever the pointer moves into it, unless the user is typing. */
void clv_focus_under_pointer(GtkWidget *pane);
