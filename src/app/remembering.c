/* What a window remembers from one run to the next: its size, its panes and the view options. */
#include "app/window.h"

/* Each file resets these and a lesson sets them, but outside lessons they are the user's habits. */
static bool is_habit(ClvOption option)
{
    static const ClvOption habits[] = {
        CLV_OPTION_SHADING,         CLV_OPTION_FOV,      CLV_OPTION_PAGE,
        CLV_OPTION_DIAGRAM,         CLV_OPTION_COLORING, CLV_OPTION_PARTITIONS,
        CLV_OPTION_PARTITION_DEPTH, CLV_OPTION_CELLS,    CLV_OPTION_CUT_EDGES,
        CLV_OPTION_NAMES,           CLV_OPTION_NORMALS};
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
        if (habits[i] == option)
            return true;
    return false;
}

static bool is_remembered(const ClvWindow *self, ClvOption option)
{
    const ClvScene *scene = clv_document_settled_scene(self->workspace->document);
    return clv_options[option].scope == CLV_OPTION_OF_USER ||
           (is_habit(option) && !scene->settings.lesson.note);
}

static ClvOptions saved_options(const ClvWindow *self)
{
    ClvOptions options;
    clv_options_reset(&options, CLV_OPTION_OF_SCENE);
    clv_options_reset(&options, CLV_OPTION_OF_USER);
    g_autoptr(GVariantIter) each = nullptr;
    g_settings_get(self->settings, "options", "a{ss}", &each);
    for (const char *name, *text; g_variant_iter_next(each, "{&s&s}", &name, &text);)
        clv_option_parse(&options, name, text);
    return options;
}

static void save_options(const ClvWindow *self, const ClvOptions *options)
{
    GVariantBuilder saved = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        g_autofree char *text = clv_option_to_text(options, option);
        if (clv_options[option].scope == CLV_OPTION_OF_USER || is_habit(option))
            g_variant_builder_add(&saved, "{ss}", clv_options[option].name, text);
    }
    g_settings_set_value(self->settings, "options", g_variant_builder_end(&saved));
}

void clv_window_follow_options(ClvWindow *self)
{
    ClvOptions saved = saved_options(self), *own = &self->workspace->options;
    const bool is_new_scene = self->recalled != self->workspace->filing.generation;
    bool differs = false;
    self->recalled = self->workspace->filing.generation;
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        /* What another window has saved since stands, until this one changes it too. */
        if (!is_remembered(self, option) || saved.at[option] == own->at[option] ||
            (!is_new_scene && own->at[option] == self->followed.at[option]))
            continue;
        differs = true;
        if (is_new_scene)
            own->at[option] = saved.at[option];
        else
            saved.at[option] = own->at[option];
    }
    self->followed = *own;
    if (differs && is_new_scene)
        clv_workspace_notify(self->workspace, CLV_CHANGED_OPTIONS);
    else if (differs)
        save_options(self, &saved);
}

static const struct {
    const char *key;
    ClvPage page;
} dividers[] = {{"objects-divider", CLV_PAGE_OBJECTS}, {"paint-divider", CLV_PAGE_PAINT}};

/* Only the first allocation tells how wide the window really is. */
static gboolean place_panes(GtkWidget *widget, [[maybe_unused]] GdkFrameClock *clock,
                            [[maybe_unused]] void *data)
{
    ClvWindow *self = CLV_WINDOW(widget);
    const int width = gtk_widget_get_width(self->outer);
    if (width == 0)
        return G_SOURCE_CONTINUE;
    const int views = MAX(width - g_settings_get_int(self->settings, "sidebar-width"), 0);
    gtk_paned_set_position(GTK_PANED(self->outer), views);
    gtk_widget_allocate(self->outer, width, gtk_widget_get_height(self->outer), -1, nullptr);
    gtk_paned_set_position(
        GTK_PANED(self->inner),
        (int)lround(views * g_settings_get_double(self->settings, "plan-share")));
    g_autofree char *maximised = g_settings_get_string(self->settings, "maximised-pane");
    if (*maximised)
        clv_window_maximise_pane(self, maximised);
    gtk_widget_queue_allocate(gtk_widget_get_parent(self->outer));
    return G_SOURCE_REMOVE;
}

void clv_window_recall(ClvWindow *self)
{
    GSettings *settings = self->settings;
    self->recalled = UINT64_MAX;
    gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(settings, "window-width"),
                                g_settings_get_int(settings, "window-height"));
    if (g_settings_get_boolean(settings, "window-maximised"))
        gtk_window_maximize(GTK_WINDOW(self));
    for (size_t i = 0; i < G_N_ELEMENTS(dividers); i++)
        gtk_paned_set_position(GTK_PANED(clv_window_page(self, dividers[i].page)),
                               g_settings_get_int(settings, dividers[i].key));
    ClvTreeShares *shares = clv_tree_page_shares(clv_window_page(self, CLV_PAGE_TREE));
    g_settings_get(settings, "tree-shares", "(dd)", &shares->plain, &shares->with_diagram);
    gtk_widget_add_tick_callback(GTK_WIDGET(self), place_panes, nullptr, nullptr);
}

void clv_window_remember_layout(ClvWindow *self)
{
    GSettings *settings = self->settings;
    const int whole = gtk_widget_get_width(self->outer),
              views = gtk_paned_get_position(GTK_PANED(self->outer));
    if (whole == 0)
        return;
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_settings_set_int(settings, "window-width", width);
    g_settings_set_int(settings, "window-height", height);
    g_settings_set_boolean(settings, "window-maximised", gtk_window_is_maximized(GTK_WINDOW(self)));
    if (views > 0 && views < whole) {
        g_settings_set_int(settings, "sidebar-width", whole - views);
        g_settings_set_double(
            settings, "plan-share",
            MIN((double)gtk_paned_get_position(GTK_PANED(self->inner)) / views, 1));
    }
    g_autoptr(GVariant) maximised =
        g_action_group_get_action_state(G_ACTION_GROUP(self), "maximise");
    g_settings_set_value(settings, "maximised-pane", maximised);
    for (size_t i = 0; i < G_N_ELEMENTS(dividers); i++)
        g_settings_set_int(
            settings, dividers[i].key,
            gtk_paned_get_position(GTK_PANED(clv_window_page(self, dividers[i].page))));
    const ClvTreeShares *shares = clv_tree_page_shares(clv_window_page(self, CLV_PAGE_TREE));
    g_settings_set(settings, "tree-shares", "(dd)", shares->plain, shares->with_diagram);
}
