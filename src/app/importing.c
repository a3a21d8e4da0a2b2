/* Adds a file to the scene. A model is measured first, so that its axis and scale can be chosen. */
#include "app/dialogs.h"
#include "editor/format.h"
#include "views/controls.h"

typedef struct {
    ClvPanel panel;
    GtkWidget *scale, *size;
    ClvWorker *measurer;
    char *path;
    ClvUp up;
    ClvBox bounds; /* at a scale of 1 */
    char *failure;
    bool is_measured;
} ImportForm;

typedef struct {
    char *path;
    ClvUp up;
    ClvBox bounds;
    GError *error;
} Measuring;

static void *prepare_measuring(void *owner)
{
    const ImportForm *self = owner;
    const Measuring measuring = {g_strdup(self->path), self->up, clv_box_empty(), nullptr};
    return g_memdup2(&measuring, sizeof measuring);
}

static void run_measuring(void *work, ClvJob *job)
{
    Measuring *measuring = work;
    g_auto(ClvOpened) opened = {};
    if (clv_open(measuring->path, &(ClvOpenOptions){.up = measuring->up}, job, &opened,
                 &measuring->error))
        measuring->bounds = clv_scene_bounds(opened.scene);
}

static void finish_measuring(void *owner, void *work)
{
    ImportForm *self = owner;
    const Measuring *measuring = work;
    self->bounds = measuring->bounds;
    self->is_measured = true;
    g_free(self->failure);
    self->failure = measuring->error ? g_utf8_make_valid(measuring->error->message, -1) : nullptr;
    clv_panel_invalidate(&self->panel);
}

static void free_measuring(void *work)
{
    Measuring *measuring = work;
    g_clear_error(&measuring->error);
    g_free(measuring->path);
    g_free(measuring);
}

static bool read_scale(const ImportForm *self, double *scale)
{
    return clv_parse_typed(gtk_editable_get_text(GTK_EDITABLE(self->scale)), scale) && *scale > 0;
}

static char *describe_size(ClvBox bounds, double scale)
{
    const ClvVec3 size =
        clv_box_is_empty(bounds) ? clv_vec3(0, 0, 0) : clv_scale(clv_box_size(bounds), scale);
    g_autofree char *x = clv_format_number(size.x), *y = clv_format_number(size.y),
                    *z = clv_format_number(size.z);
    return g_strdup_printf(_("%s × %s, and %s tall"), x, y, z);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const ImportForm *self = panel;
    double scale;
    const bool has_scale = read_scale(self, &scale);
    g_autofree char *size = has_scale ? describe_size(self->bounds, scale) : nullptr;
    clv_label_set(self->size, !has_scale ? _("The scale must be a number above 0")
                              : !self->is_measured ? _("Measuring…") : self->failure ?: size);
    clv_set_style(self->scale, "error", !has_scale);
    clv_allow_answer(self->size, "import", has_scale);
}

static void on_up(void *panel, [[maybe_unused]] int tag, double value)
{
    ImportForm *self = panel;
    self->up = (ClvUp)value;
    self->is_measured = false;
    clv_worker_cancel(self->measurer);
    clv_worker_request(self->measurer);
    clv_panel_invalidate(panel);
}

static void clear(void *panel)
{
    ImportForm *self = panel;
    clv_worker_free(self->measurer);
    g_free(self->path);
    g_free(self->failure);
}

static ImportForm *form_new(ClvWorkspace *workspace, const char *path)
{
    static const ClvPanelKind kind = {sizeof(ImportForm), CLV_CHANGED_FILE, refresh, clear};
    static const ClvWorkerKind measuring = {prepare_measuring, run_measuring, finish_measuring,
                                            free_measuring};
    static const char *const axes[] = {
        [CLV_UP_USUAL] = N_("Usual for the Format"), [CLV_UP_Y] = "Y", [CLV_UP_Z] = "Z"};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 8, "form");
    ImportForm *self = clv_panel_attach(&kind, box, workspace);
    self->path = g_strdup(path);
    gtk_widget_set_hexpand(clv_add_to(clv_add_to(box, clv_row_new(_("Up Axis"))),
                                      clv_choice_new(&self->panel, _("Up Axis"), axes, sizeof *axes,
                                                     G_N_ELEMENTS(axes), on_up, 0)),
                           TRUE);
    self->scale = clv_add_to(clv_add_to(box, clv_row_new(_("Scale"))),
                             clv_name(g_object_new(GTK_TYPE_ENTRY, "text", "1", "activates-default",
                                                   TRUE, "hexpand", TRUE, nullptr),
                                      _("Scale")));
    g_signal_connect_swapped(self->scale, "changed", G_CALLBACK(clv_panel_invalidate), self);
    self->size =
        clv_add_to(clv_add_to(box, clv_row_new(_("Size"))), clv_paragraph_new(nullptr, "numeric"));
    self->measurer = clv_worker_new(&measuring, self);
    clv_worker_request(self->measurer);
    return self;
}

static void on_answer(ClvWindow *window, const char *id, void *data)
{
    const ImportForm *form = *(ImportForm **)data;
    ClvOpenRequest request = {CLV_OPEN_IMPORT, form->path, .options.up = form->up};
    if (g_str_equal(id, "import") && read_scale(form, &request.options.scale))
        clv_window_open(window, &request);
}

static void on_path(ClvWindow *window, const char *const *paths, [[maybe_unused]] const void *tag)
{
    if (!paths)
        return;
    /* Maps and scenes keep their own size, so there is nothing to ask. */
    const ClvReader *reader = clv_reader_for(paths[0]);
    if (!reader || !reader->is_model) {
        clv_window_open(window, &(ClvOpenRequest){CLV_OPEN_IMPORT, .path = paths[0]});
        return;
    }
    const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                 {"import", _("_Import"), ADW_RESPONSE_SUGGESTED},
                                 {}};
    ImportForm *form = form_new(window->workspace, paths[0]);
    g_autofree char *name = g_filename_display_basename(paths[0]);
    g_autofree char *heading = g_strdup_printf(_("Import “%s”"), name);
    clv_ask(window, heading,
            _("A person is about 56 units tall here, so a model that is in metres needs a scale of "
              "32."),
            form->panel.widget, answers, on_answer, g_memdup2(&form, sizeof(ImportForm *)));
    gtk_widget_grab_focus(form->scale);
}

void clv_window_import(ClvWindow *self, [[maybe_unused]] GVariant *parameter)
{
    g_autofree char *extensions = clv_scene_extensions();
    clv_choose_files(self,
                     &(ClvChooser){_("Import Into Scene"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   _("Scenes, maps and models"), .extensions = extensions},
                     on_path, nullptr);
}
