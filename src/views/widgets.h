/* The plain widgets that panels are made of. Titles here are already translated, and may be of any
 * length: they wrap or are shortened, and never widen the window. */
#pragma once

#include "views/panel.h"

GtkWidget *clv_box_new(GtkOrientation orientation, int spacing, const char *style);

/* Appends the child to a box, and gives it back. */
void *clv_add_to(GtkWidget *box, GtkWidget *child);

/* Plain text, at the start of its space, shortened with an ellipsis if it must be. */
GtkWidget *clv_label_new(const char *text, const char *style);

/* Plain text that wraps. */
GtkWidget *clv_paragraph_new(const char *text, const char *style);

/* Plain text that wraps at `width`, or at its longest word if that is wider. */
GtkWidget *clv_title_new(const char *text, const char *style, int width);

/* Setting even the same text or icon would lay the window out again; these do not. */
void clv_label_set(GtkWidget *label, const char *text);
void clv_image_set(GtkWidget *image, const char *icon);

/* What to do next, in the middle of a place that is empty. */
GtkWidget *clv_hint_new(const char *text);

void clv_set_style(GtkWidget *widget, const char *style, bool has_it);

/* The first visible widget of that type, or null. */
GtkWidget *clv_find_inside(GtkWidget *widget, GType type);

/* Lets a button's title end with an ellipsis where there is no room for it. */
GtkWidget *clv_let_shorten(GtkWidget *button);

/* Sets the accessible name. */
GtkWidget *clv_name(GtkWidget *widget, const char *title);

/* Sets the tooltip and the accessible name. */
GtkWidget *clv_describe(GtkWidget *widget, const char *title);

/* `action` is a detailed action name, or null. With no icon the button shows its title. */
GtkWidget *clv_button_new(const char *icon, const char *title, const char *action);
GtkWidget *clv_toggle_new(const char *icon, const char *title, const char *action);
GtkWidget *clv_check_button_new(const char *title);

GtkWidget *clv_scroller_new(GtkWidget *child);

/* A title, and a box for controls beside it. */
GtkWidget *clv_row_new(const char *title);

/* In place of gtk_widget_set_tooltip_text(), which waits for the X server four times. */
void clv_set_tooltip(GtkWidget *widget, const char *text);

/* Commits what is being typed in the widget's window, before the tool or the selection changes. */
void clv_leave_field(GtkWidget *any);
