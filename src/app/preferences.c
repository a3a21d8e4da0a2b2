/* The preferences: their window, and their effect. The style is the application's to apply. */
#include "app/dialogs.h"
#include "views/widgets.h"

#define RESOURCES ".wad .pak .pk3 .lmp .pcx"

static const char *const styles[] = {"system", "light", "dark"};

static GStrv listed_resources(GSettings *settings)
{
    GStrv paths = nullptr;
    g_settings_get(settings, "resources", "^aay", &paths);
    return paths;
}

static void set_resource(GSettings *settings, const char *path, bool keep)
{
    g_auto(GStrv) listed = listed_resources(settings);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **other = listed; *other; other++)
        if (!g_str_equal(*other, path))
            g_strv_builder_add(builder, *other);
    if (keep)
        g_strv_builder_add(builder, path);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_settings_set(settings, "resources", "^aay", paths);
}

static void on_resource_paths(ClvWindow *self, const char *const *paths,
                              [[maybe_unused]] const void *tag)
{
    for (; paths && *paths; paths++)
        set_resource(self->settings, *paths, true);
}

static void on_add_files(ClvWindow *self, GtkWidget *button)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Games’ Files"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   _("WADs, archives and palettes"), RESOURCES, .many = true,
                                   .over = GTK_WINDOW(gtk_widget_get_root(button))},
                     on_resource_paths, nullptr);
}

static void on_add_folder(ClvWindow *self, GtkWidget *button)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Games’ Files"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                   .over = GTK_WINDOW(gtk_widget_get_root(button))},
                     on_resource_paths, nullptr);
}

static void on_remove(GtkWidget *button, GSettings *settings)
{
    g_autofree char *path = g_strdup(g_object_get_data(G_OBJECT(button), "clv-path"));
    GtkWidget *list = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX);
    /* The button is about to go, and the keyboard must not go with it. */
    gtk_widget_child_focus(gtk_widget_get_next_sibling(list), GTK_DIR_TAB_FORWARD);
    set_resource(settings, path, false);
}

static GtkWidget *row_new(const char *title, const char *subtitle, GtkWidget *control)
{
    g_autofree char *heading = g_markup_escape_text(title, -1),
                    *text = g_markup_escape_text(subtitle ?: "", -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", heading, "subtitle", text,
                                  "focusable", FALSE, nullptr);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), control);
    return clv_name(row, title);
}

static void list_resources(GtkListBox *list, [[maybe_unused]] const char *key, GSettings *settings)
{
    g_auto(GStrv) paths = listed_resources(settings);
    while (gtk_list_box_get_row_at_index(list, 0))
        gtk_list_box_remove(list, GTK_WIDGET(gtk_list_box_get_row_at_index(list, 0)));
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path),
                        *whole = g_filename_display_name(*path);
        g_autofree char *title = g_strdup_printf(_("Remove “%s” From the List"), name);
        GtkWidget *button = clv_button_new("list-remove-symbolic", title, nullptr);
        g_object_set_data_full(G_OBJECT(button), "clv-path", g_strdup(*path), g_free);
        g_signal_connect(button, "clicked", G_CALLBACK(on_remove), settings);
        gtk_list_box_append(
            list,
            row_new(name,
                    g_file_test(*path, G_FILE_TEST_EXISTS) ? whole : _("It is no longer there"),
                    button));
    }
    gtk_widget_set_visible(GTK_WIDGET(list), *paths != nullptr);
}

static AdwPreferencesGroup *add_group(GtkWidget *page, const char *title)
{
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, nullptr);
    adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
    return group;
}

static void add_resources(ClvWindow *self, AdwPreferencesGroup *group)
{
    adw_preferences_group_set_description(
        group, _("Add a game’s IWAD, archives or folder, and maps that you open will take their "
                 "textures from there. The later in the list win."));
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 12, nullptr);
    GtkWidget *list = clv_add_to(
        box, g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, nullptr));
    gtk_widget_add_css_class(clv_name(list, _("Games’ Files")), "boxed-list");
    g_signal_connect_object(self->settings, "changed::resources", G_CALLBACK(list_resources), list,
                            G_CONNECT_SWAPPED);
    list_resources(GTK_LIST_BOX(list), nullptr, self->settings);
    GtkWidget *buttons = clv_add_to(box, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr));
    g_signal_connect_swapped(clv_add_to(buttons, clv_button_new(nullptr, _("Add Files…"), nullptr)),
                             "clicked", G_CALLBACK(on_add_files), self);
    g_signal_connect_swapped(
        clv_add_to(buttons, clv_button_new(nullptr, _("Add a Folder…"), nullptr)), "clicked",
        G_CALLBACK(on_add_folder), self);
    adw_preferences_group_add(group, box);
}

static gboolean style_to_row(GValue *row, GVariant *style, [[maybe_unused]] void *data)
{
    for (guint i = 0; i < G_N_ELEMENTS(styles); i++)
        if (g_str_equal(styles[i], g_variant_get_string(style, nullptr)))
            g_value_set_uint(row, i);
    return TRUE;
}

static GVariant *row_to_style(const GValue *row, [[maybe_unused]] const GVariantType *type,
                              [[maybe_unused]] void *data)
{
    return g_variant_new_string(styles[g_value_get_uint(row) % G_N_ELEMENTS(styles)]);
}

static void add_row(AdwPreferencesGroup *group, const char *title, const char *subtitle,
                    GtkWidget *control)
{
    adw_preferences_group_add(group, row_new(title, subtitle, clv_name(control, title)));
}

static char *format_speed([[maybe_unused]] GtkScale *scale, double value,
                          [[maybe_unused]] void *data)
{
    return g_strdup_printf("×%.2f", value);
}

static GtkWidget *speed_new(GSettings *settings, const char *key)
{
    GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0.25, 4, 0.05);
    g_object_set(scale, "width-request", 240, "draw-value", TRUE, "value-pos", GTK_POS_LEFT,
                 nullptr);
    gtk_scale_set_format_value_func(GTK_SCALE(scale), format_speed, nullptr, nullptr);
    g_settings_bind(settings, key, gtk_range_get_adjustment(GTK_RANGE(scale)), "value",
                    G_SETTINGS_BIND_DEFAULT);
    return scale;
}

CLV_ACTION(show_preferences)
{
    GSettings *settings = self->settings;
    GtkWidget *page = adw_preferences_page_new(), *invert = gtk_switch_new();
    GtkWidget *style = gtk_drop_down_new_from_strings((const char *[]){
        _("Follow the System"), C_("style", "Light"), C_("style", "Dark"), nullptr});
    GtkWidget *threads = gtk_spin_button_new_with_range(
        0, MAX((int)g_get_num_processors(), g_settings_get_int(settings, "threads")), 1);
    g_settings_bind_with_mapping(settings, "style", style, "selected", G_SETTINGS_BIND_DEFAULT,
                                 style_to_row, row_to_style, nullptr, nullptr);
    g_settings_bind(settings, "invert-look", invert, "active", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "threads", threads, "value", G_SETTINGS_BIND_DEFAULT);

    AdwPreferencesGroup *group = add_group(page, _("General"));
    add_row(group, _("Style"), nullptr, style);
    add_row(group, _("Threads"), _("For building and drawing; 0 uses every core"), threads);
    group = add_group(page, _("Viewport"));
    add_row(group, _("Look Sensitivity"), nullptr, speed_new(settings, "look-speed"));
    add_row(group, _("Invert Looking Up and Down"), nullptr, invert);
    add_row(group, _("Flying Speed"), nullptr, speed_new(settings, "fly-speed"));
    add_resources(self, add_group(page, _("Games’ Files")));
    clv_show_page(self, _("Preferences"), page, 600, 640);
}

static void apply(ClvWindow *self)
{
    self->workspace->handling = (ClvHandling){
        .look_speed = g_settings_get_double(self->settings, "look-speed"),
        .fly_speed = g_settings_get_double(self->settings, "fly-speed"),
        .inverts_look = g_settings_get_boolean(self->settings, "invert-look"),
    };
    g_strfreev(self->workspace->filing.users_resources);
    self->workspace->filing.users_resources = listed_resources(self->settings);
    clv_worker_set_threads(g_settings_get_int(self->settings, "threads"));
}

void clv_window_add_preferences(ClvWindow *self)
{
    static const ClvAction action = {"preferences", show_preferences, nullptr};
    clv_window_add_table(self, &action, 1);
    g_signal_connect_object(self->settings, "changed", G_CALLBACK(apply), self, G_CONNECT_SWAPPED);
    apply(self);
}
