#include "views/widgets.h"

constexpr int TITLE_WIDTH = 96;

static GtkWidget *styled(GtkWidget *widget, const char *style)
{
    g_auto(GStrv) names = g_strsplit(style ?: "", " ", -1);
    for (char **name = names; *name; name++)
        gtk_widget_add_css_class(widget, *name);
    return widget;
}

GtkWidget *clv_box_new(GtkOrientation orientation, int spacing, const char *style)
{
    return styled(gtk_box_new(orientation, spacing), style);
}

void *clv_add_to(GtkWidget *box, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

GtkWidget *clv_label_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text ?: "", "xalign", 0.0, "ellipsize",
                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, nullptr),
                  style);
}

/* Without a least width, GTK contradicts itself about words that it would have to hyphenate. */
GtkWidget *clv_paragraph_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text ?: "", "xalign", 0.0, "wrap", TRUE,
                               "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 8,
                               "max-width-chars", 36, nullptr),
                  style);
}

GtkWidget *clv_name(GtkWidget *widget, const char *title)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    /* These hand the keyboard to a button inside them, which GTK leaves nameless. */
    if (GTK_IS_DROP_DOWN(widget) || GTK_IS_COLOR_BUTTON(widget))
        gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(widget)),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    return widget;
}

static gboolean on_tooltip(GtkWidget *widget, [[maybe_unused]] int x, [[maybe_unused]] int y,
                           [[maybe_unused]] gboolean by_keyboard, GtkTooltip *tooltip)
{
    const char *text = g_object_get_data(G_OBJECT(widget), "clv-tooltip");
    gtk_tooltip_set_text(tooltip, text);
    return text != nullptr;
}

void clv_set_tooltip(GtkWidget *widget, const char *text)
{
    if (!gtk_widget_get_has_tooltip(widget)) {
        gtk_widget_set_has_tooltip(widget, TRUE);
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_tooltip), nullptr);
    }
    g_object_set_data_full(G_OBJECT(widget), "clv-tooltip", g_strdup(text), g_free);
}

GtkWidget *clv_describe(GtkWidget *widget, const char *title)
{
    clv_set_tooltip(widget, title);
    return clv_name(widget, title);
}

void clv_label_set(GtkWidget *label, const char *text)
{
    if (g_strcmp0(gtk_label_get_text(GTK_LABEL(label)), text ?: "") != 0)
        gtk_label_set_text(GTK_LABEL(label), text);
}

void clv_image_set(GtkWidget *image, const char *icon)
{
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
}

void clv_set_style(GtkWidget *widget, const char *style, bool has_it)
{
    (has_it ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

GtkWidget *clv_find_inside(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : nullptr;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = gtk_widget_get_visible(child) && gtk_widget_get_child_visible(child)
                    ? clv_find_inside(child, type)
                    : nullptr;
    return found;
}

GtkWidget *clv_let_shorten(GtkWidget *button)
{
    g_object_set(clv_find_inside(button, GTK_TYPE_LABEL), "ellipsize", PANGO_ELLIPSIZE_END,
                 "width-chars", 4, nullptr);
    return button;
}

void clv_leave_field(GtkWidget *any)
{
    GtkRoot *root = gtk_widget_get_root(any);
    if (GTK_IS_EDITABLE(gtk_root_get_focus(root)))
        gtk_root_set_focus(root, nullptr);
}

static GtkWidget *dress_button(GtkWidget *button, const char *icon, const char *title,
                               const char *action)
{
    if (icon) {
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
        gtk_widget_add_css_class(clv_describe(button, title), "flat");
    } else {
        gtk_button_set_label(GTK_BUTTON(button), title);
        clv_let_shorten(button);
    }
    if (action)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_focus_on_click(button, FALSE);
    clv_listen(
        button,
        g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, nullptr),
        "pressed", clv_leave_field, nullptr);
    return button;
}

GtkWidget *clv_button_new(const char *icon, const char *title, const char *action)
{
    return dress_button(gtk_button_new(), icon, title, action);
}

GtkWidget *clv_toggle_new(const char *icon, const char *title, const char *action)
{
    return dress_button(gtk_toggle_button_new(), icon, title, action);
}

GtkWidget *clv_scroller_new(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", TRUE, nullptr);
}

GtkWidget *clv_check_button_new(const char *title)
{
    GtkWidget *check = gtk_check_button_new_with_label(title);
    g_object_set(clv_find_inside(check, GTK_TYPE_LABEL), "wrap", TRUE, nullptr);
    return check;
}

GtkWidget *clv_title_new(const char *text, const char *style, int width)
{
    GtkWidget *title = clv_paragraph_new(text, style);
    g_object_set(title, "wrap-mode", PANGO_WRAP_WORD, "max-width-chars", 1, "width-request", width,
                 nullptr);
    return title;
}

GtkWidget *clv_hint_new(const char *text)
{
    GtkWidget *hint = clv_paragraph_new(text, "dim-label form");
    g_object_set(hint, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "vexpand", TRUE, nullptr);
    return hint;
}

/* The titles of a form are as wide as the longest word in any of them. */
static void join_form(GtkWidget *title)
{
    GtkWidget *form = title;
    if (!gtk_widget_get_root(title))
        return;
    while (gtk_widget_get_parent(form) && !gtk_widget_has_css_class(form, "form"))
        form = gtk_widget_get_parent(form);
    if (!g_object_get_data(G_OBJECT(form), "clv-titles"))
        g_object_set_data_full(G_OBJECT(form), "clv-titles",
                               gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL), g_object_unref);
    gtk_size_group_add_widget(g_object_get_data(G_OBJECT(form), "clv-titles"), title);
}

GtkWidget *clv_row_new(const char *title)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 4, nullptr);
    GtkWidget *label = clv_add_to(row, clv_title_new(title, "dim-label", TITLE_WIDTH));
    g_signal_connect(label, "notify::root", G_CALLBACK(join_form), nullptr);
    return row;
}
