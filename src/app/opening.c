/* Every way in which a file reaches the window: dialogs, recent files, samples and drops. */
#include "app/dialogs.h"
#include "editor/format.h"
#include "editor/materials.h"
#include "io/paths.h"
#include "views/controls.h"

#define MAX_RECENT 8
#define IMAGES ".png .jpg .jpeg .tga .bmp .gif"

static const ClvName samples[] = {
    {"showcase", N_("Showcase")},
    {"two-rooms", N_("Two Rooms")},
};

static const ClvName tree_lessons[] = {
    {"lessons/three-walls", N_("Three Walls")},
    {"lessons/five-walls", N_("Five Walls, One Cut")},
    {"lessons/cut-triangle", N_("Cutting a Triangle")},
    {"lessons/concave-room", N_("A Concave Room")},
    {"lessons/sphere", N_("Planes That Carry No Face")},
};

static const ClvName pipeline_lessons[] = {
    {"lessons/painters-cycle", N_("Where the Painter Fails")},
    {"lessons/z-fighting", N_("Z-Fighting")},
    {"lessons/culling", N_("Culling a Cube")},
    {"lessons/grid-defeated", N_("A Grid Defeated")},
    {"lessons/loose-octree", N_("Tight and Loose Octrees")},
};

void clv_window_note_recent(ClvWindow *self)
{
    const char *path = self->workspace->filing.path;
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    g_autofree char *type = path ? g_content_type_guess(path, NULL, 0, NULL) : NULL;
    if (uri)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                                    &(GtkRecentData){.mime_type = type,
                                                     .app_name = (char *)CLV_APP_ID,
                                                     .app_exec = (char *)"cleave %u"});
}

static int compare_recent(const void *a, const void *b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void list_recent(GMenu *menu)
{
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_recent);
    g_menu_remove_all(menu);
    for (const GList *item = items;
         item && g_menu_model_get_n_items(G_MENU_MODEL(menu)) < MAX_RECENT; item = item->next) {
        if (!gtk_recent_info_has_application(item->data, CLV_APP_ID) ||
            !gtk_recent_info_exists(item->data))
            continue;
        /* In a menu an underscore marks a mnemonic. */
        g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(item->data));
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) entry = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(entry, "win.open-path", "s",
                                          gtk_recent_info_get_uri(item->data));
        g_menu_append_item(menu, entry);
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

static void on_opened(void *window, const GError *error)
{
    if (error)
        clv_show_error(window, _("The File Was Not Opened"), error);
    else
        clv_window_note_recent(window);
}

void clv_window_open(ClvWindow *self, const ClvOpenRequest *request)
{
    const ClvFiling *filing = &self->workspace->filing;
    const bool awaits_file = clv_worker_is_busy(filing->reader) && request->mode != CLV_OPEN_SAMPLE;
    if (clv_filing_is_modified(self->workspace) || awaits_file) {
        self = clv_window_new(gtk_window_get_application(GTK_WINDOW(self)), self->settings);
        gtk_window_present(GTK_WINDOW(self));
    }
    clv_filing_open(self->workspace, request, on_opened, self);
}

void clv_window_open_sample(ClvWindow *self, const char *name)
{
    g_autofree char *path = g_strconcat(CLV_RESOURCES "samples/", name, ".cleave", NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    if (bytes)
        clv_window_open(self, &(ClvOpenRequest){CLV_OPEN_SAMPLE, path, .bytes = bytes});
}

static void open_paths(ClvWindow *self, const char *const *paths, G_GNUC_UNUSED const void *tag)
{
    for (; paths && *paths; paths++)
        clv_window_open(self, &(ClvOpenRequest){CLV_OPEN_FILE, .path = *paths});
}

static void choose_scenes(ClvWindow *self, const char *title, bool many, ClvChosen *chosen)
{
    g_autoptr(GString) extensions = g_string_new(NULL);
    for (size_t i = 0; i < clv_n_readers; i++)
        g_string_append_printf(extensions, "%s%s", i > 0 ? " " : "", clv_readers[i].extensions);
    clv_choose_files(self,
                     &(ClvChooser){title, GTK_FILE_CHOOSER_ACTION_OPEN,
                                   _("Scenes, maps and models"), extensions->str, NULL, many},
                     chosen, NULL);
}

static void open_file(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    choose_scenes(self, _("Open"), true, open_paths);
}

static void open_path(ClvWindow *self, GVariant *location)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(location, NULL));
    open_paths(self, (const char *[]){g_file_peek_path(file), NULL}, NULL);
}

static void open_sample(ClvWindow *self, GVariant *name)
{
    clv_window_open_sample(self, g_variant_get_string(name, NULL));
}

static void start_afresh(ClvWindow *self, G_GNUC_UNUSED const char *argument)
{
    clv_filing_new_scene(self->workspace);
    clv_tools_choose(self->workspace, CLV_TOOL_ROOM);
}

static void new_scene(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    clv_window_when_safe(self, start_afresh, NULL);
}

typedef struct {
    GtkWidget *z_up, *scale;
    char path[];
} Import;

static void on_import_answer(ClvWindow *self, const char *id, void *data)
{
    const Import *import = data;
    ClvOpenRequest request = {CLV_OPEN_IMPORT, .path = import->path};
    request.options.up =
        gtk_check_button_get_active(GTK_CHECK_BUTTON(import->z_up)) ? CLV_UP_Z : CLV_UP_USUAL;
    if (!g_str_equal(id, "import"))
        return;
    if (clv_parse_typed(gtk_editable_get_text(GTK_EDITABLE(import->scale)),
                        &request.options.scale) &&
        request.options.scale > 0)
        clv_filing_open(self->workspace, &request, on_opened, self);
    else
        clv_workspace_tell(self->workspace, _("The scale must be a number above 0"));
}

static void on_import_path(ClvWindow *self, const char *const *paths, G_GNUC_UNUSED const void *tag)
{
    if (!paths)
        return;
    const size_t size = strlen(paths[0]) + 1;
    Import *import = g_malloc(sizeof *import + size);
    memcpy(import->path, paths[0], size);
    GtkWidget *form = clv_box_new(GTK_ORIENTATION_VERTICAL, 8, NULL),
              *row = clv_add_to(form, clv_row_new(_("Up Axis")));
    GtkCheckButton *y_up =
        clv_add_to(row, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Y", "active", TRUE, NULL));
    import->z_up =
        clv_add_to(row, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Z", "group", y_up, NULL));
    import->scale =
        clv_add_to(clv_add_to(form, clv_row_new(_("Scale"))),
                   clv_describe(g_object_new(GTK_TYPE_ENTRY, "text", "1", "activates-default", TRUE,
                                             "hexpand", TRUE, NULL),
                                _("Scale")));
    const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                 {"import", _("_Import"), ADW_RESPONSE_SUGGESTED},
                                 {0}};
    clv_ask(self, _("Import Into the Scene"),
            _("A person is about 56 units tall here, so a model that is in metres needs a scale of "
              "32. Maps and scenes keep their own size."),
            form, answers, on_import_answer, import);
}

static void import_file(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    choose_scenes(self, _("Import Into the Scene"), false, on_import_path);
}

static void add_image_paths(ClvWindow *self, const char *const *paths, const void *as_reference)
{
    if (paths && as_reference) {
        clv_materials_set_reference(self->workspace, paths[0],
                                    clv_plan_visible(clv_plan_view(CLV_PLAN(self->plan))));
    } else if (paths) {
        clv_materials_add_images(self->workspace, paths);
        clv_window_show_page(self, "paint");
    }
}

static void add_images(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Add Images"), GTK_FILE_CHOOSER_ACTION_OPEN, _("Images"),
                                   IMAGES, NULL, true},
                     add_image_paths, NULL);
}

static void choose_reference(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Reference Image"), GTK_FILE_CHOOSER_ACTION_OPEN, _("Images"),
                                   IMAGES, NULL, false},
                     add_image_paths, self);
}

static void reopen_map(ClvWindow *self, const char *map)
{
    clv_filing_reopen(self->workspace, map, NULL, on_opened, self);
}

static void open_map(ClvWindow *self, GVariant *number)
{
    char **maps = self->workspace->filing.opened.maps;
    if (maps && g_variant_get_uint32(number) < g_strv_length(maps))
        clv_window_when_safe(self, reopen_map, maps[g_variant_get_uint32(number)]);
}

static void reopen_with(ClvWindow *self, const char *resource)
{
    clv_filing_reopen(self->workspace, NULL, resource, on_opened, self);
}

static void on_resource_path(ClvWindow *self, const char *const *paths,
                             G_GNUC_UNUSED const void *tag)
{
    if (paths)
        clv_window_when_safe(self, reopen_with, paths[0]);
}

static void add_resource(ClvWindow *self, GVariant *is_folder)
{
    const GtkFileChooserAction action = g_variant_get_boolean(is_folder)
                                            ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                            : GTK_FILE_CHOOSER_ACTION_OPEN;
    clv_choose_files(self, &(ClvChooser){_("Where the Textures Are"), .action = action},
                     on_resource_path, NULL);
}

/* Scenes open, and anything else is tried as an image. */
static gboolean on_drop(ClvWindow *self, const GValue *value)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        const char *path = g_file_peek_path(file->data);
        if (path && clv_reader_for(path))
            open_paths(self, (const char *[]){path, NULL}, NULL);
        else if (path)
            g_ptr_array_add(images, (void *)path);
    }
    if (images->len > 0)
        add_image_paths(self, (const char *const *)images->pdata, NULL);
    return TRUE;
}

static void list_samples(GMenu *menu, const char *title, const ClvName *names, size_t count)
{
    g_autoptr(GMenu) list = g_menu_new();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *action = g_strconcat("win.open-sample::", names[i].name, NULL);
        g_menu_append(list, _(names[i].title), action);
    }
    g_menu_append_section(menu, title, G_MENU_MODEL(list));
}

void clv_window_add_open_actions(ClvWindow *self, GtkBuilder *menus)
{
    static const ClvAction actions[] = {
        {"new", new_scene, NULL},
        {"open", open_file, NULL},
        {"open-path", open_path, "s"},
        {"open-sample", open_sample, "s"},
        {"open-map", open_map, "u"},
        {"add-resource", add_resource, "b"},
        {"import", import_file, NULL},
        {"add-images", add_images, NULL},
        {"choose-reference", choose_reference, NULL},
    };
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    clv_listen(GTK_WIDGET(self), gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY), "drop",
               on_drop, NULL);

    GMenu *recent = G_MENU(gtk_builder_get_object(menus, "recent"));
    g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(list_recent),
                            recent, G_CONNECT_SWAPPED);
    list_recent(recent);
    list_samples(G_MENU(gtk_builder_get_object(menus, "samples")), _("Samples"), samples,
                 G_N_ELEMENTS(samples));
    GMenu *lessons = G_MENU(gtk_builder_get_object(menus, "lessons"));
    list_samples(lessons, _("Lessons on the Tree"), tree_lessons, G_N_ELEMENTS(tree_lessons));
    list_samples(lessons, _("Lessons on Frames and Rays"), pipeline_lessons,
                 G_N_ELEMENTS(pipeline_lessons));
}
