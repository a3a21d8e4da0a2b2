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
    g_autofree char *text = isnan(value) ? nullptr : clv_format_number(value);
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
    [[maybe_unused]] g_autoptr(GtkWidget) held = g_object_ref(field);
    commit(field);
    gtk_editable_select_region(GTK_EDITABLE(field), 0, -1);
}

/* A field keeps the keyboard after Enter, and its own history would take the scene's Undo. */
static gboolean on_history_key(GtkWidget *field, guint key, [[maybe_unused]] guint code,
                               GdkModifierType state)
{
    const guint letter = gdk_keyval_to_lower(key);
    if (!(state & GDK_CONTROL_MASK) || (letter != GDK_KEY_z && letter != GDK_KEY_y))
        return FALSE;
    if (is_edited(field))
        show_text(field, link_of(field)->shown);
    else
        gtk_widget_activate_action(
            field, letter == GDK_KEY_y || state & GDK_SHIFT_MASK ? "win.redo" : "win.undo",
            nullptr);
    return TRUE;
}

static GtkWidget *field_new(const char *title, Link link, void (*commit)(GtkWidget *))
{
    GtkWidget *field = g_object_new(GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 5,
                                    "valign", GTK_ALIGN_CENTER, nullptr);
    attach(field, link);
    g_signal_connect(field, "activate", G_CALLBACK(commit_and_select), commit);
    clv_listen(field, gtk_event_controller_focus_new(), "leave", commit, nullptr);
    clv_listen(field, clv_early_keys_new(), "key-pressed", on_history_key, nullptr);
    return clv_describe(field, title);
}

GtkWidget *clv_number_new(ClvPanel *panel, const char *title, double step, ClvNumberFunc *changed,
                          int tag)
{
    GtkWidget *field =
        field_new(title, (Link){panel, .number = changed, tag, step, NAN, nullptr}, commit_number);
    gtk_entry_set_placeholder_text(GTK_ENTRY(field), _("mixed"));
    gtk_entry_set_input_purpose(GTK_ENTRY(field), GTK_INPUT_PURPOSE_NUMBER);
    gtk_editable_set_alignment(GTK_EDITABLE(field), 1);
    clv_listen(field, clv_early_keys_new(), "key-pressed", on_number_key, nullptr);
    gtk_widget_add_css_class(field, "numeric");
    return field;
}

void clv_number_set(GtkWidget *field, double value)
{
    if (!is_edited(field))
        show_number(field, value);
}

static GtkWidget *with_axis(GtkWidget *field, const char *axis)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", field, nullptr);
    GtkWidget *letter = clv_label_new(axis, "axis dim-label");
    g_object_set(letter, "halign", GTK_ALIGN_START, "can-target", FALSE, nullptr);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), letter);
    gtk_widget_add_css_class(field, "with-axis");
    return overlay;
}

void clv_add_numbers(GtkWidget *row, ClvPanel *panel, const char *title, int count, double step,
                     ClvNumberFunc *changed, int first, GtkWidget **fields)
{
    for (int i = 0; i < count; i++) {
        const char axis[] = {"xyz"[i], '\0'};
        /* Translators: the name of one field among several, such as "Position, x". */
        g_autofree char *name = g_strdup_printf(C_("field and axis", "%s, %s"), title, axis);
        fields[i] = clv_number_new(panel, count > 1 ? name : title, step, changed, first + i);
        gtk_widget_set_hexpand(clv_add_to(row, count > 1 ? with_axis(fields[i], axis) : fields[i]),
                               TRUE);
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
    GtkStringList *list = gtk_string_list_new(nullptr);
    for (int i = 0; i < count; i++)
        gtk_string_list_append(list, _(*(const char *const *)((const char *)titles + i * stride)));
    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(list), nullptr);
    /* The button shortens its text, so that one long row cannot widen the window. */
    gtk_drop_down_set_list_factory(GTK_DROP_DOWN(choice),
                                   gtk_drop_down_get_factory(GTK_DROP_DOWN(choice)));
    g_autoptr(GtkListItemFactory) short_text =
        gtk_builder_list_item_factory_new_from_resource(nullptr, "/org/cleave/Cleave/choice.ui");
    gtk_drop_down_set_factory(GTK_DROP_DOWN(choice), short_text);
    gtk_widget_set_valign(choice, GTK_ALIGN_CENTER);
    attach(choice, (Link){panel, .number = changed, .tag = tag});
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_chosen), nullptr);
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
    GtkWidget *check = clv_check_button_new(title);
    attach(check, (Link){panel, .number = changed, .tag = tag});
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), nullptr);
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
    g_signal_connect(button, "color-set", G_CALLBACK(on_color_set), nullptr);
    return clv_describe(button, title);
}

void clv_color_set(GtkWidget *button, ClvVec3 color)
{
    const bool mixed = isnan(color.x + color.y + color.z);
    const GdkRGBA rgba = {(float)color.x, (float)color.y, (float)color.z, 1};
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button),
                               mixed ? &(GdkRGBA){0.5F, 0.5F, 0.5F, 1} : &rgba);
}
