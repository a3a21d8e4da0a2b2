/* Every way in which a file reaches the window: dialogs, samples and drops. */
#include "app/dialogs.h"
#include "editor/materials.h"
#include "views/controls.h"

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
    if (request->mode != CLV_OPEN_IMPORT &&
        (clv_filing_is_modified(self->workspace) || awaits_file)) {
        self = clv_window_new(gtk_window_get_application(GTK_WINDOW(self)), self->settings);
        gtk_window_present(GTK_WINDOW(self));
    }
    /* An empty scene starts with the Room tool, and a first click should not draw in a file. */
    clv_tools_choose(self->workspace, CLV_TOOL_SELECT);
    clv_filing_open(self->workspace, request, on_opened, self);
}

void clv_window_open_sample(ClvWindow *self, const char *name)
{
    g_autofree char *path = g_strconcat(CLV_RESOURCES "samples/", name, ".cleave", nullptr);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, nullptr);
    if (bytes)
        clv_window_open(self, &(ClvOpenRequest){CLV_OPEN_SAMPLE, path, .bytes = bytes});
}

static void open_paths(ClvWindow *self, const char *const *paths, [[maybe_unused]] const void *tag)
{
    for (; paths && *paths; paths++)
        clv_window_open(self, &(ClvOpenRequest){CLV_OPEN_FILE, .path = *paths});
}

char *clv_scene_extensions(void)
{
    GString *extensions = g_string_new(nullptr);
    for (size_t i = 0; i < clv_n_readers; i++)
        g_string_append_printf(extensions, "%s%s", i > 0 ? " " : "", clv_readers[i].extensions);
    return g_string_free(extensions, FALSE);
}

CLV_ACTION(open_file)
{
    g_autofree char *extensions = clv_scene_extensions();
    clv_choose_files(self,
                     &(ClvChooser){_("Open"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   _("Scenes, maps and models"), extensions, .many = true},
                     open_paths, nullptr);
}

static void open_path(ClvWindow *self, GVariant *location)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(location, nullptr));
    open_paths(self, (const char *[]){g_file_peek_path(file), nullptr}, nullptr);
}

static void open_sample(ClvWindow *self, GVariant *name)
{
    clv_window_open_sample(self, g_variant_get_string(name, nullptr));
}

static void start_afresh(ClvWindow *self, [[maybe_unused]] const char *argument)
{
    clv_filing_new_scene(self->workspace);
    clv_tools_choose(self->workspace, CLV_TOOL_ROOM);
}

CLV_ACTION(new_scene)
{
    clv_window_when_safe(self, start_afresh, nullptr);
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

CLV_ACTION(add_images)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Add Images"), GTK_FILE_CHOOSER_ACTION_OPEN, _("Images"),
                                   IMAGES, .many = true},
                     add_image_paths, nullptr);
}

CLV_ACTION(choose_reference)
{
    clv_choose_files(self,
                     &(ClvChooser){_("Reference Image"), GTK_FILE_CHOOSER_ACTION_OPEN, _("Images"),
                                   IMAGES, .many = false},
                     add_image_paths, self);
}

static void reopen_map(ClvWindow *self, const char *map)
{
    clv_filing_reopen(self->workspace, map, nullptr, on_opened, self);
}

static void open_map(ClvWindow *self, GVariant *number)
{
    char **maps = self->workspace->filing.opened.maps;
    if (maps && g_variant_get_uint32(number) < g_strv_length(maps))
        clv_window_when_safe(self, reopen_map, maps[g_variant_get_uint32(number)]);
}

static void reopen_with(ClvWindow *self, const char *resource)
{
    clv_filing_reopen(self->workspace, nullptr, resource, on_opened, self);
}

static void on_resource_path(ClvWindow *self, const char *const *paths,
                             [[maybe_unused]] const void *tag)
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
                     on_resource_path, nullptr);
}

/* Scenes open, and anything else is tried as an image. */
static gboolean on_drop(ClvWindow *self, const GValue *value)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new_null_terminated(1, nullptr, TRUE);
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        const char *path = g_file_peek_path(file->data);
        if (path && clv_reader_for(path))
            open_paths(self, (const char *[]){path, nullptr}, nullptr);
        else if (path)
            g_ptr_array_add(images, (void *)path);
    }
    if (images->len > 0)
        add_image_paths(self, (const char *const *)images->pdata, nullptr);
    return TRUE;
}

static void list_samples(GMenu *menu, const char *title, const ClvName *names, size_t count)
{
    g_autoptr(GMenu) list = g_menu_new();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *action = g_strconcat("win.open-sample::", names[i].name, nullptr);
        g_menu_append(list, _(names[i].title), action);
    }
    g_menu_append_section(menu, title, G_MENU_MODEL(list));
}

void clv_window_add_open_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {
        {"new", new_scene, nullptr},
        {"open", open_file, nullptr},
        {"open-path", open_path, "s"},
        {"open-sample", open_sample, "s"},
        {"open-map", open_map, "u"},
        {"add-resource", add_resource, "b"},
        {"import", clv_window_import, nullptr},
        {"add-images", add_images, nullptr},
        {"choose-reference", choose_reference, nullptr},
    };
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    clv_listen(GTK_WIDGET(self), gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY), "drop",
               on_drop, nullptr);

    clv_follow_recent(clv_window_menu(self, "recent"));
    GMenu *menu = clv_window_menu(self, "open");
    list_samples(menu, _("Samples"), samples, G_N_ELEMENTS(samples));
    list_samples(menu, _("Lessons on the Tree"), tree_lessons, G_N_ELEMENTS(tree_lessons));
    list_samples(menu, _("Lessons on Frames and Rays"), pipeline_lessons,
                 G_N_ELEMENTS(pipeline_lessons));
}
