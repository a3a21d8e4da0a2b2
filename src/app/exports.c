/* The Export menu: a row for each of the writers, and the viewport's picture. */
#include "app/dialogs.h"
#include "editor/marker.h"
#include "io/paths.h"
#include "io/save.h"

#include <glib/gstdio.h>

typedef struct {
    ClvWindow *window;
    char *news; /* of the folder of textures, if any were written */
    const ClvWriter *writer;
    ClvExport export; /* it points into the rest */
    ClvScene *scene;
    ClvWorld *world; /* null if it is out of date, and must be built first */
    ClvSubject *subject;
    ClvPlanView view;
    ClvOptions options;
    ClvMarker *marker; /* or null */
    ClvPose eye;
} Task;

static void task_free(void *data)
{
    Task *task = data;
    clv_marker_unref(task->marker);
    clv_subject_unref(task->subject);
    clv_scene_unref(task->scene);
    clv_world_unref(task->world);
    g_free(task->news);
    g_free(task);
}

/* A folder's changes whenever a file is saved in it. All zero if there is no such folder. */
static struct timespec time_of(const char *folder)
{
    GStatBuf status;
    return g_stat(folder, &status) == 0 ? status.st_mtim : (struct timespec){};
}

static bool write_task(void *data, const char *path, ClvJob *job, GError **error)
{
    Task *task = data;
    if (!task->world)
        task->world = clv_world_build(task->scene, nullptr, job, error);
    task->export.scene = task->scene;
    task->export.world = task->world;
    task->export.marks = task->marker ? clv_marker_marks(task->marker) : nullptr;
    g_autofree char *folder = clv_path_of_textures(path);
    const struct timespec before = time_of(folder);
    const bool is_written = task->world && task->writer->write(&task->export, path, error);
    const struct timespec after = time_of(folder);
    if (after.tv_sec != before.tv_sec || after.tv_nsec != before.tv_nsec) {
        g_autofree char *name = g_filename_display_basename(folder);
        task->news =
            g_strdup_printf(_("Exported, with the textures in the folder “%s” beside it"), name);
    }
    return is_written;
}

static bool is_ticked(ClvWindow *self, const char *action)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), action);
    return g_variant_get_boolean(state);
}

/* The plan as it is on screen, on white paper whatever the style. */
static void describe_plan(ClvWindow *self, Task *task)
{
    ClvWorkspace *workspace = self->workspace;
    task->view = *clv_plan_view(CLV_PLAN(self->plan));
    task->view.palette = &clv_light_palette;
    task->options = workspace->options;
    task->eye = clv_pose_upright(workspace->eye);
    if (task->world)
        task->marker = clv_marker_new(workspace, CLV_IN_PLAN);
    task->export.view = task->view.width > 0 ? &task->view : nullptr;
    task->export.options = &task->options;
    task->export.eye = &task->eye;
    task->export.spread = clv_options_spread(&task->options, workspace->aspect);
}

static void on_exported(void *window, const GError *error)
{
    if (error)
        clv_show_error(window, _("The File Was Not Exported"), error);
    else
        clv_workspace_tell(((ClvWindow *)window)->workspace, _("Exported"));
}

static void on_task_done(void *data, const GError *error)
{
    const Task *task = data;
    if (!error && task->news)
        clv_workspace_tell(task->window->workspace, "%s", task->news);
    else
        on_exported(task->window, error);
}

static bool names_own_file(ClvWindow *self, const char *path)
{
    const char *own = self->workspace->filing.path;
    g_autofree char *source = own ? clv_path_resolve(own) : nullptr,
                    *target = clv_path_resolve(path);
    if (g_strcmp0(source, target) != 0)
        return false;
    clv_workspace_tell(self->workspace,
                       _("Cleave does not write over the file that the scene came from"));
    return true;
}

static void on_export_path(ClvWindow *self, const char *const *paths, const void *writer)
{
    if (!paths || names_own_file(self, paths[0]))
        return;
    ClvDocument *document = self->workspace->document;
    ClvWorld *world = clv_document_world(document);
    Task *task = g_new0(Task, 1);
    task->window = self;
    task->writer = writer;
    /* The overlays belong to the tree that is on screen, even if that is out of date. */
    task->scene = clv_scene_ref(world && task->writer->writes == CLV_WRITES_PLAN
                                    ? world->scene
                                    : clv_document_settled_scene(document));
    task->world = world && world->scene == task->scene ? clv_world_ref(world) : nullptr;
    task->subject = clv_subject_ref(self->workspace->inspector.subject);
    task->export = (ClvExport){
        .tree = task->subject && task->subject->stored ? task->subject->tree : nullptr,
        .triangles = is_ticked(self, "export-triangles"),
        .clockwise = is_ticked(self, "export-clockwise"),
        .y_up = is_ticked(self, "export-y-up"),
    };
    if (task->writer->writes == CLV_WRITES_PLAN)
        describe_plan(self, task);
    clv_filing_write(self->workspace, paths[0], write_task, task, task_free, on_task_done, task);
}

/* The suffix tells apart exports that have one extension. */
static void choose_path(ClvWindow *self, const char *title, const char *suffix,
                        const char *extension, ClvChosen *chosen, const void *tag)
{
    g_autofree char *stem = clv_window_suggest_name(self),
                    *name = g_strconcat(stem, suffix, nullptr);
    clv_choose_files(
        self,
        &(ClvChooser){_("Export"), GTK_FILE_CHOOSER_ACTION_SAVE, title, extension, .name = name},
        chosen, tag);
}

static void export(ClvWindow *self, GVariant *number)
{
    const ClvWriter *writer = &clv_writers[MIN(g_variant_get_uint32(number), clv_n_writers - 1)];
    choose_path(self, _(writer->title), writer->writes == CLV_WRITES_PLAN ? "-plan" : "",
                writer->extension, on_export_path, writer);
}

static void free_frame(void *frame)
{
    clv_frame_clear(frame);
    g_free(frame);
}

static bool write_frame(void *frame, const char *path, [[maybe_unused]] ClvJob *job, GError **error)
{
    return clv_save_encoded(path, clv_frame_encode(frame), error);
}

static void on_picture_path(ClvWindow *self, const char *const *paths,
                            [[maybe_unused]] const void *tag)
{
    ClvFrame *frame = paths ? clv_viewport_capture(CLV_VIEWPORT(self->viewport)) : nullptr;
    if (frame)
        clv_filing_write(self->workspace, paths[0], write_frame, frame, free_frame, on_exported,
                         self);
}

CLV_ACTION(export_viewport)
{
    choose_path(self, _("PNG picture"), "-view", ".png", on_picture_path, nullptr);
}

void clv_window_add_export_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {{"export", export, "u"},
                                        {"export-viewport", export_viewport, nullptr}};
    static const struct {
        ClvWrites writes;
        const char *title;
    } groups[] = {{CLV_WRITES_TREE, N_("Tree")},
                  {CLV_WRITES_PLAN, N_("Plan, as It Is on Screen")},
                  {CLV_WRITES_SURFACES, N_("Surfaces")}};
    static const GActionEntry switches[] = {{.name = "export-triangles", .state = "false"},
                                            {.name = "export-clockwise", .state = "false"},
                                            {.name = "export-y-up", .state = "false"}};
    GMenu *menu = clv_window_menu(self, "exports");
    g_action_map_add_action_entries(G_ACTION_MAP(self), switches, G_N_ELEMENTS(switches), self);
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    for (size_t group = 0; group < G_N_ELEMENTS(groups); group++) {
        g_autoptr(GMenu) section = g_menu_new();
        for (size_t i = 0; i < clv_n_writers; i++) {
            g_autofree char *action = g_strdup_printf("win.export(uint32 %zu)", i);
            g_autofree char *label = g_strconcat(_(clv_writers[i].title), "…", nullptr);
            if (clv_writers[i].writes == groups[group].writes)
                g_menu_append(section, label, action);
        }
        g_menu_append_section(menu, _(groups[group].title), G_MENU_MODEL(section));
        if (groups[group].writes == CLV_WRITES_TREE) {
            g_autoptr(GMenu) options = g_menu_new();
            g_menu_append(options, _("With Triangles Only"), "win.export-triangles");
            g_menu_append(options, _("With Clockwise Corners"), "win.export-clockwise");
            g_menu_append(options, _("With Y Up"), "win.export-y-up");
            g_menu_append_section(menu, _("Options for JSON and C"), G_MENU_MODEL(options));
        }
    }
    g_autoptr(GMenu) pictures = g_menu_new();
    g_menu_append(pictures, _("PNG picture…"), "win.export-viewport");
    g_menu_append_section(menu, _("Viewport"), G_MENU_MODEL(pictures));
}
