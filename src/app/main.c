#include "app/dialogs.h"
#include "base/installed.h"

typedef struct {
    GSettings *settings;
    gboolean wants_sample;
} App;

/* The schema is beside the program in the build folder, and under its prefix once installed, which
 * GLib searches only if it is a usual one. */
static GSettings *open_settings(void)
{
    g_autofree char *folder = clv_installed_path("../share/glib-2.0/schemas", "src/app");
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, nullptr, FALSE, nullptr);
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, CLV_APP_ID, FALSE) : nullptr;
    return schema ? g_settings_new_full(schema, nullptr, nullptr) : g_settings_new(CLV_APP_ID);
}

static void apply_style(GSettings *settings)
{
    g_autofree char *style = g_settings_get_string(settings, "style");
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                       : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static ClvWindow *add_window(GtkApplication *application, const App *app)
{
    const bool is_first = gtk_application_get_windows(application) == nullptr;
    ClvWindow *window = clv_window_new(application, app->settings);
    gtk_window_present(GTK_WINDOW(window));
    if (is_first)
        clv_window_offer_drafts(window);
    return window;
}

static void on_new([[maybe_unused]] GSimpleAction *action, [[maybe_unused]] GVariant *parameter,
                   void *app)
{
    clv_tools_choose(add_window(GTK_APPLICATION(g_application_get_default()), app)->workspace,
                     CLV_TOOL_ROOM);
}

static void on_about([[maybe_unused]] GSimpleAction *action, [[maybe_unused]] GVariant *parameter,
                     [[maybe_unused]] void *app)
{
    clv_show_about(gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default())));
}

/* Each window asks about its own unsaved work, and the last to close ends the program. */
static void on_quit([[maybe_unused]] GSimpleAction *action, [[maybe_unused]] GVariant *parameter,
                    [[maybe_unused]] void *app)
{
    g_autoptr(GList) windows =
        g_list_copy(gtk_application_get_windows(GTK_APPLICATION(g_application_get_default())));
    for (const GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void on_startup(GApplication *application, App *app)
{
    static const GActionEntry actions[] = {{.name = "new", .activate = on_new},
                                           {.name = "about", .activate = on_about},
                                           {.name = "quit", .activate = on_quit}};
    app->settings = open_settings();
    g_autoptr(GAction) style = g_settings_create_action(app->settings, "style");
    g_action_map_add_action(G_ACTION_MAP(application), style);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions), app);
    g_signal_connect(app->settings, "changed::style", G_CALLBACK(apply_style), nullptr);
    apply_style(app->settings);
    gtk_window_set_default_icon_name(CLV_APP_ID);
}

static void on_activate(GtkApplication *application, const App *app)
{
    if (!app->wants_sample && g_settings_get_boolean(app->settings, "has-started")) {
        on_new(nullptr, nullptr, (void *)app);
        return;
    }
    g_settings_set_boolean(app->settings, "has-started", TRUE);
    clv_window_open_sample(add_window(application, app), "showcase");
}

static void on_open(GtkApplication *application, GFile **files, int count,
                    [[maybe_unused]] const char *hint, const App *app)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_file_get_path(files[i]) ?: g_file_get_uri(files[i]);
        clv_window_open(add_window(application, app),
                        &(ClvOpenRequest){CLV_OPEN_FILE, .path = path});
    }
}

static int on_options([[maybe_unused]] GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("cleave %s\n", CLV_VERSION);
    return 0;
}

int main(int argc, char **argv)
{
    clv_init();
    App app = {};
    const GOptionEntry options[] = {
        {"sample", 0, 0, G_OPTION_ARG_NONE, &app.wants_sample,
         _("Open the sample scene if no file is given"), nullptr},
        {"version", 0, 0, G_OPTION_ARG_NONE, nullptr, _("Print the version"), nullptr},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(AdwApplication) application =
        adw_application_new(CLV_APP_ID, G_APPLICATION_HANDLES_OPEN);
    g_set_application_name("Cleave");
    g_application_add_main_option_entries(G_APPLICATION(application), options);
    g_application_set_option_context_parameter_string(G_APPLICATION(application), _("[FILE…]"));
    g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), nullptr);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), &app);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &app);
    g_signal_connect(application, "open", G_CALLBACK(on_open), &app);
    const int status = g_application_run(G_APPLICATION(application), argc, argv);
    g_clear_object(&app.settings);
    return status;
}
