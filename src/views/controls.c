#include "views/controls.h"

#include "editor/format.h"

/* What a control reports to. */
typedef struct {
    ClvPanel *panel;
    union {
        ClvNumberFunc *number;
        ClvTextFunc *text;
        ClvColorFunc *color;
    };
    int tag;
    double step, value;
    char *shown; /* the text that the panel last set */
} Link;

static void link_free(void *data)
{
    g_free(((Link *)data)->shown);
    g_free(data);
}

static Link *attach(GtkWidget *widget, Link link)
{
    Link *kept = g_memdup2(&link, sizeof link);
    g_object_set_data_full(G_OBJECT(widget), "clv-link", kept, link_free);
    return kept;
}

static Link *link_of(void *widget)
{
    return g_object_get_data(widget, "clv-link");
}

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
                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL),
                  style);
}

GtkWidget *clv_paragraph_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text ?: "", "xalign", 0.0, "wrap", TRUE,
                               "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 36, NULL),
                  style);
}

GtkWidget *clv_describe(GtkWidget *widget, const char *title)
{
    gtk_widget_set_tooltip_text(widget, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    return widget;
}

/* What was typed is for the tool and the selection as they are before the button acts. */
static void leave_field(GtkWidget *button)
{
    GtkRoot *root = gtk_widget_get_root(button);
    if (GTK_IS_EDITABLE(gtk_root_get_focus(root)))
        gtk_root_set_focus(root, NULL);
}

static GtkWidget *dress_button(GtkWidget *button, const char *icon, const char *title,
                               const char *action)
{
    if (icon) {
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
        gtk_widget_add_css_class(clv_describe(button, title), "flat");
    } else {
        gtk_button_set_label(GTK_BUTTON(button), title);
    }
    if (action)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_focus_on_click(button, FALSE);
    clv_listen(button,
               g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
               "pressed", leave_field, NULL);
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
                        GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

GtkWidget *clv_row_new(const char *title)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 4, NULL);
    gtk_widget_set_size_request(clv_add_to(row, clv_label_new(title, "dim-label")), 92, -1);
    return row;
}

static bool is_edited(GtkWidget *field)
{
    return g_strcmp0(gtk_editable_get_text(GTK_EDITABLE(field)), link_of(field)->shown ?: "") != 0;
}

static void show_text(GtkWidget *field, const char *text)
{
    Link *link = link_of(field);
    char *copy = g_strdup(text);
    g_free(link->shown);
    link->shown = copy;
    if (is_edited(field))
        gtk_editable_set_text(GTK_EDITABLE(field), copy ?: "");
}

static void show_number(GtkWidget *field, double value)
{
    g_autofree char *text = isnan(value) ? NULL : clv_format_number(value);
    link_of(field)->value = value;
    show_text(field, text);
}

/* The panel may correct the value, or refuse it and change nothing, so it is asked to refresh. */
static void report_number(GtkWidget *field, double value)
{
    const Link link = *link_of(field);
    show_number(field, value);
    link.number(link.panel, link.tag, value);
    clv_panel_invalidate(link.panel);
}

static void commit_number(GtkWidget *field)
{
    double value;
    if (!is_edited(field) || link_of(field)->panel->refreshing)
        return;
    if (clv_parse_typed(gtk_editable_get_text(GTK_EDITABLE(field)), &value)) {
        report_number(field, value);
    } else {
        gtk_widget_error_bell(field);
        show_number(field, link_of(field)->value);
    }
}

static gboolean on_number_key(GtkWidget *field, guint key)
{
    const Link *link = link_of(field);
    if (key == GDK_KEY_Escape)
        show_number(field, link->value);
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    commit_number(field);
    const double step = link->step > 0 ? link->step : link->panel->workspace->tools.settings.grid;
    if (!isnan(link->value))
        report_number(field, round((link->value + (key == GDK_KEY_Up ? step : -step)) * 1e9) / 1e9);
    return TRUE;
}

static void commit_and_select(GtkWidget *field, void (*commit)(GtkWidget *))
{
    G_GNUC_UNUSED g_autoptr(GtkWidget) held = g_object_ref(field);
    commit(field);
    gtk_editable_select_region(GTK_EDITABLE(field), 0, -1);
}

/* A field keeps the keyboard after Enter, and its own history would take the scene's Undo. */
static gboolean on_history_key(GtkWidget *field, guint key, G_GNUC_UNUSED guint code,
                               GdkModifierType state)
{
    const guint letter = gdk_keyval_to_lower(key);
    if (!(state & GDK_CONTROL_MASK) || (letter != GDK_KEY_z && letter != GDK_KEY_y))
        return FALSE;
    if (is_edited(field))
        show_text(field, link_of(field)->shown);
    else
        gtk_widget_activate_action(
            field, letter == GDK_KEY_y || state & GDK_SHIFT_MASK ? "win.redo" : "win.undo", NULL);
    return TRUE;
}

static GtkWidget *field_new(const char *title, Link link, void (*commit)(GtkWidget *))
{
    GtkWidget *field = g_object_new(GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 5,
                                    "valign", GTK_ALIGN_CENTER, NULL);
    attach(field, link);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(commit), field);
    g_signal_connect(field, "activate", G_CALLBACK(commit_and_select), commit);
    gtk_widget_add_controller(field, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_history_key), field);
    gtk_widget_add_controller(field, keys);
    return clv_describe(field, title);
}

GtkWidget *clv_number_new(ClvPanel *panel, const char *title, double step, ClvNumberFunc *changed,
                          int tag)
{
    GtkWidget *field =
        field_new(title, (Link){panel, .number = changed, tag, step, NAN, NULL}, commit_number);
    gtk_entry_set_placeholder_text(GTK_ENTRY(field), _("mixed"));
    gtk_entry_set_input_purpose(GTK_ENTRY(field), GTK_INPUT_PURPOSE_NUMBER);
    gtk_editable_set_alignment(GTK_EDITABLE(field), 1);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_number_key), field);
    gtk_widget_add_controller(field, keys);
    return styled(field, "numeric");
}

void clv_number_set(GtkWidget *field, double value)
{
    if (!is_edited(field))
        show_number(field, value);
}

void clv_add_numbers(GtkWidget *row, ClvPanel *panel, const char *title, int count, double step,
                     ClvNumberFunc *changed, int first, GtkWidget **fields)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = count > 1 ? g_strdup_printf("%s %c", title, "XYZ"[i]) : NULL;
        fields[i] = clv_add_to(row, clv_number_new(panel, name ?: title, step, changed, first + i));
        gtk_widget_set_hexpand(fields[i], TRUE);
    }
}

static void commit_text(GtkWidget *field)
{
    const Link link = *link_of(field);
    if (!is_edited(field) || link.panel->refreshing)
        return;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(field)));
    show_text(field, text);
    link.text(link.panel, text);
    clv_panel_invalidate(link.panel);
}

GtkWidget *clv_text_new(ClvPanel *panel, const char *title, ClvTextFunc *changed)
{
    GtkWidget *field = field_new(title, (Link){panel, .text = changed}, commit_text);
    gtk_widget_set_hexpand(field, TRUE);
    return field;
}

void clv_text_set(GtkWidget *field, const char *text)
{
    if (!is_edited(field))
        show_text(field, text);
}

static void on_chosen(GtkDropDown *choice)
{
    const Link *link = link_of(choice);
    if (clv_panel_is_live(link->panel))
        link->number(link->panel, link->tag, gtk_drop_down_get_selected(choice));
}

GtkWidget *clv_choice_new(ClvPanel *panel, const char *title, const char *const *titles,
                          size_t stride, int count, ClvNumberFunc *changed, int tag)
{
    GtkStringList *list = gtk_string_list_new(NULL);
    for (int i = 0; i < count; i++)
        gtk_string_list_append(list, _(*(const char *const *)((const char *)titles + i * stride)));
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(list), NULL);
    /* The button shortens its text, so that one long row cannot widen the window. */
    gtk_drop_down_set_list_factory(GTK_DROP_DOWN(choice),
                                   gtk_drop_down_get_factory(GTK_DROP_DOWN(choice)));
    g_autoptr(GtkListItemFactory) short_text =
        gtk_builder_list_item_factory_new_from_resource(NULL, "/org/cleave/Cleave/choice.ui");
    gtk_drop_down_set_factory(GTK_DROP_DOWN(choice), short_text);
    gtk_widget_set_valign(choice, GTK_ALIGN_CENTER);
    attach(choice, (Link){panel, .number = changed, .tag = tag});
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_chosen), NULL);
    return clv_describe(choice, title);
}

static void on_toggled(GtkCheckButton *check)
{
    const Link *link = link_of(check);
    if (clv_panel_is_live(link->panel))
        link->number(link->panel, link->tag, gtk_check_button_get_active(check));
}

GtkWidget *clv_check_new(ClvPanel *panel, const char *title, ClvNumberFunc *changed, int tag)
{
    GtkWidget *check = gtk_check_button_new_with_label(title);
    attach(check, (Link){panel, .number = changed, .tag = tag});
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), NULL);
    return check;
}

void clv_check_set(GtkWidget *check, double value)
{
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(check), isnan(value));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), value > 0);
}

static void on_color_set(GtkColorChooser *button)
{
    const Link *link = link_of(button);
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(button, &rgba);
    ClvVec3 color = clv_vec3(rgba.red, rgba.green, rgba.blue);
    for (int i = 0; i < 3; i++)
        color.at[i] = round(color.at[i] * 1000) / 1000;
    link->color(link->panel, link->tag, color);
}

GtkWidget *clv_color_new(ClvPanel *panel, const char *title, ClvColorFunc *changed, int tag)
{
    GtkWidget *button = gtk_color_button_new();
    attach(button, (Link){panel, .color = changed, .tag = tag});
    g_signal_connect(button, "color-set", G_CALLBACK(on_color_set), NULL);
    return clv_describe(button, title);
}

void clv_color_set(GtkWidget *button, ClvVec3 color)
{
    const bool mixed = isnan(color.x + color.y + color.z);
    const GdkRGBA rgba = {(float)color.x, (float)color.y, (float)color.z, 1};
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button),
                               mixed ? &(GdkRGBA){0.5F, 0.5F, 0.5F, 1} : &rgba);
}

void clv_set_option(void *panel, int option, double value)
{
    clv_workspace_set_option(((ClvPanel *)panel)->workspace, option, value);
}

GtkWidget *clv_option_check_new(ClvOption option)
{
    g_autofree char *action = g_strconcat("win.", clv_options[option].name, NULL);
    return g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(clv_options[option].title), "action-name",
                        action, NULL);
}

GtkWidget *clv_add_option_number(GtkWidget *box, ClvPanel *panel, ClvOption option, double step,
                                 ClvNumberFunc *changed)
{
    const char *title = _(clv_options[option].title);
    GtkWidget *field;
    clv_add_numbers(clv_add_to(box, clv_row_new(title)), panel, title, 1, step, changed, option,
                    &field);
    return field;
}
