#include "editor/paste.h"
#include "editor/viewpoints.h"
#include "editor/workspace.h"
#include "io/paths.h"
#include "io/scene_file.h"

#include <glib/gstdio.h>

struct ClvErrand {
    char *path, *stamp;
    ClvDone *done;
    void *data;
    GError *error;
    /* Reading. */
    ClvOpenMode mode;
    char *origin, *map;
    GBytes *bytes;
    GStrv resources, all_resources; /* the file's own, and with the user's before them */
    ClvOpenOptions options;
    ClvOpened opened;
    ClvScene *before, *after; /* an import */
    /* Writing: the scene, or else a task. */
    ClvScene *scene;
    uint64_t state, generation;
    bool overwrite;
    bool follows_chore; /* the scene is taken once that has ended */
    ClvWriteFunc *write;
    void *task;
    GDestroyNotify free_task;
};

static ClvErrand *errand_new(const char *path, ClvDone *done, void *data)
{
    ClvErrand *errand = g_new(ClvErrand, 1);
    *errand =
        (ClvErrand){.path = g_canonicalize_filename(path, nullptr), .done = done, .data = data};
    return errand;
}

static void errand_free(void *work)
{
    ClvErrand *errand = work;
    if (!errand)
        return;
    g_free(errand->path);
    g_free(errand->stamp);
    g_clear_error(&errand->error);
    g_free(errand->origin);
    g_free(errand->map);
    g_bytes_unref(errand->bytes);
    g_strfreev(errand->resources);
    g_strfreev(errand->all_resources);
    clv_discard(g_steal_pointer(&errand->opened.scene), (GDestroyNotify)clv_scene_unref);
    clv_opened_clear(&errand->opened);
    clv_scene_unref(errand->before);
    clv_scene_unref(errand->after);
    clv_scene_unref(errand->scene);
    if (errand->free_task)
        errand->free_task(errand->task);
    g_free(errand);
}

/* Null if there is no such file. */
static char *stamp_of(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return nullptr;
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static void replace_text(char **text, const char *with)
{
    char *copy = g_strdup(with);
    g_free(*text);
    *text = copy;
}

static void set_path(ClvFiling *filing, const char *path, const char *stamp)
{
    replace_text(&filing->path, path);
    replace_text(&filing->stamp, stamp);
    g_free(filing->title);
    filing->title = path ? g_filename_display_basename(path) : nullptr;
    filing->can_save = path && clv_path_has_extension(path, ".cleave");
}

static void *prepare_reading(void *owner)
{
    ClvFiling *filing = &((ClvWorkspace *)owner)->filing;
    return clv_worker_is_busy(filing->writer) ? nullptr : g_steal_pointer(&filing->reading);
}

static void run_reading(void *work, ClvJob *job)
{
    ClvErrand *errand = work;
    errand->stamp = stamp_of(errand->path);
    clv_open_bytes(errand->path, errand->bytes, &errand->options, job, &errand->opened,
                   &errand->error);
    if (errand->before && !errand->error)
        errand->after = clv_pasted(errand->before, errand->opened.scene, clv_vec2(0, 0));
}

/* An orthographic eye stands far outside, and would mean little in perspective. */
static void keep_viewpoint(const ClvWorkspace *workspace)
{
    const ClvFiling *filing = &workspace->filing;
    if (filing->path && workspace->has_moved &&
        !clv_option_is_on(&workspace->options, CLV_OPTION_ORTHO))
        clv_viewpoints_keep(filing->path, filing->can_save ? nullptr : filing->opened.map,
                            clv_pose_upright(clv_workspace_studied_eye(workspace)));
}

static void adopt_file(ClvWorkspace *workspace, ClvErrand *errand)
{
    keep_viewpoint(workspace);
    ClvFiling *filing = &workspace->filing;
    g_autoptr(ClvScene) scene = g_steal_pointer(&errand->opened.scene);
    const bool is_draft = errand->mode == CLV_OPEN_DRAFT;
    /* Doom's own tree is 2D, and ours is there to be compared with it. */
    if (errand->opened.stored && errand->opened.stored->family == CLV_STORED_DOOM)
        scene->settings.tree.walls_only = true;
    /* A draft cannot know whether its file has changed since, so the first save asks. */
    set_path(filing, is_draft ? errand->origin : errand->path, is_draft ? nullptr : errand->stamp);
    if (errand->mode == CLV_OPEN_SAMPLE) {
        g_clear_pointer(&filing->path, g_free);
        filing->can_save = false;
    }
    clv_opened_clear(&filing->opened);
    filing->opened = errand->opened;
    errand->opened = (ClvOpened){};
    g_strfreev(filing->resources);
    filing->resources = g_steal_pointer(&errand->resources);
    filing->up = errand->options.up;
    filing->saved_state = 0;
    filing->generation++;
    filing->recovered = is_draft;
    if (is_draft)
        clv_draft_adopt(filing->draft, errand->path);
    clv_watch_reset(filing->watch);
    if (filing->path && !is_draft)
        clv_watch_add(filing->watch, filing->path);
    clv_workspace_show(workspace, scene, errand->mode == CLV_OPEN_AGAIN);
    ClvPose eye;
    if (workspace->wants_view && filing->path &&
        clv_viewpoints_find(filing->path, filing->opened.map, &eye))
        clv_workspace_set_eye(workspace, eye);
}

static void add_to_scene(ClvWorkspace *workspace, ClvErrand *errand)
{
    clv_tools_cancel(workspace);
    const ClvScene *now = clv_document_settled_scene(workspace->document);
    clv_edit_commit_new(workspace,
                        errand->before == now
                            ? g_steal_pointer(&errand->after)
                            : clv_pasted(now, errand->opened.scene, clv_vec2(0, 0)),
                        _("Import"));
    clv_problems_append(&workspace->filing.opened.notes, &errand->opened.notes);
    clv_workspace_notify(workspace, CLV_CHANGED_PROBLEMS);
    clv_workspace_frame_selection(workspace);
}

static void finish_reading(void *owner, void *work)
{
    ClvWorkspace *workspace = owner;
    ClvErrand *errand = work;
    /* The window may have been edited while the file was being read. */
    if (!errand->error && errand->mode != CLV_OPEN_IMPORT &&
        errand->state != clv_history_state(clv_document_history(workspace->document)))
        g_set_error(&errand->error, CLV_ERROR, CLV_ERROR_INVALID,
                    _("The scene was edited while the file was being read, and has been kept"));
    if (!errand->error)
        (errand->mode == CLV_OPEN_IMPORT ? add_to_scene : adopt_file)(workspace, errand);
    clv_workspace_notify(workspace, CLV_CHANGED_FILE);
    if (errand->done)
        errand->done(errand->data, errand->error);
}

static void take_scene(const ClvWorkspace *workspace, ClvErrand *errand)
{
    clv_scene_unref(errand->scene);
    errand->scene = clv_scene_ref(clv_document_settled_scene(workspace->document));
    errand->state = clv_history_state(clv_document_history(workspace->document));
}

static void *prepare_writing(void *owner)
{
    ClvWorkspace *workspace = owner;
    ClvFiling *filing = &workspace->filing;
    ClvErrand *errand = g_queue_peek_head(&filing->writing);
    if (errand && errand->follows_chore && errand->generation == filing->generation) {
        if (clv_worker_is_busy(workspace->chores.worker))
            return nullptr;
        take_scene(workspace, errand);
    }
    g_queue_pop_head(&filing->writing);
    /* An earlier save may have stamped the file since this one was asked for. */
    if (errand && errand->scene && errand->generation == filing->generation) {
        errand->overwrite |= g_strcmp0(errand->path, filing->path) != 0;
        replace_text(&errand->stamp, filing->stamp);
    }
    return errand;
}

static void run_writing(void *work, ClvJob *job)
{
    ClvErrand *errand = work;
    clv_job_begin_stage(job, _("Writing the file"));
    if (errand->write) {
        errand->write(errand->task, errand->path, job, &errand->error);
        return;
    }
    g_autofree char *found = stamp_of(errand->path);
    if (!errand->overwrite && found && g_strcmp0(found, errand->stamp) != 0) {
        g_set_error(&errand->error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                    _("Another program has changed the file"));
        return;
    }
    clv_scene_write(&(ClvExport){.scene = errand->scene}, errand->path, &errand->error);
    g_free(errand->stamp);
    errand->stamp = stamp_of(errand->path);
}

static void finish_writing(void *owner, void *work)
{
    ClvWorkspace *workspace = owner;
    ClvFiling *filing = &workspace->filing;
    const ClvErrand *errand = work;
    if (errand->scene && !errand->error && errand->generation == filing->generation) {
        set_path(filing, errand->path, errand->stamp);
        filing->saved_state = errand->state;
        filing->recovered = false;
        clv_filing_note_edit(workspace);
    }
    if (!g_queue_is_empty(&filing->writing))
        clv_worker_request(filing->writer);
    else if (filing->reading)
        clv_worker_request(filing->reader);
    clv_workspace_notify(workspace, CLV_CHANGED_FILE);
    if (errand->done)
        errand->done(errand->data, errand->error);
}

static void tell_of_failure(void *workspace, const GError *error)
{
    if (error)
        clv_workspace_tell(workspace, "%s", error->message);
}

static void on_file_changed(void *data, const char *path)
{
    ClvWorkspace *workspace = data;
    const ClvFiling *filing = &workspace->filing;
    if (g_strcmp0(path, filing->path) != 0) {
        if (!clv_path_has_extension(path, ".cleave"))
            clv_document_reload_texture(workspace->document, path);
        return;
    }
    /* Another program's file is shown as it is now, unless that would lose edits. */
    g_autofree char *stamp = stamp_of(path);
    if (filing->can_save || !stamp || g_strcmp0(stamp, filing->stamp) == 0)
        return;
    if (clv_filing_is_modified(workspace))
        clv_workspace_tell(
            workspace,
            _("“%s” has changed on disk. It was not reloaded, since you have edited it here"),
            filing->title);
    else
        clv_filing_reopen(workspace, nullptr, nullptr, tell_of_failure, workspace);
}

static void on_draft_failed(void *workspace, const char *reason)
{
    clv_workspace_tell(workspace, _("No draft can be kept, so save your work. %s"), reason);
}

void clv_filing_init(ClvWorkspace *workspace)
{
    static const ClvWorkerKind reading = {prepare_reading, run_reading, finish_reading,
                                          errand_free};
    static const ClvWorkerKind writing = {prepare_writing, run_writing, finish_writing,
                                          errand_free};
    workspace->filing = (ClvFiling){
        .draft = clv_draft_new(on_draft_failed, workspace),
        .watch = clv_watch_new(on_file_changed, workspace),
        .reader = clv_worker_new(&reading, workspace),
        .writer = clv_worker_new(&writing, workspace),
    };
}

void clv_filing_clear(ClvFiling *filing)
{
    clv_worker_free(filing->reader);
    clv_worker_free(filing->writer);
    errand_free(filing->reading);
    g_queue_clear_full(&filing->writing, errand_free);
    clv_watch_free(filing->watch);
    clv_draft_free(filing->draft);
    clv_opened_clear(&filing->opened);
    g_strfreev(filing->resources);
    g_strfreev(filing->users_resources);
    set_path(filing, nullptr, nullptr);
}

void clv_filing_close(ClvWorkspace *workspace)
{
    ClvFiling *filing = &workspace->filing;
    keep_viewpoint(workspace);
    clv_worker_cancel(filing->reader);
    clv_chore_cancel(workspace);
    clv_worker_cancel(filing->writer);
    clv_watch_reset(filing->watch);
    clv_draft_drop(filing->draft);
}

void clv_filing_new_scene(ClvWorkspace *workspace)
{
    ClvErrand blank = {.opened.scene = clv_scene_new()};
    clv_worker_cancel(workspace->filing.reader);
    g_clear_pointer(&workspace->filing.reading, errand_free);
    adopt_file(workspace, &blank);
}

void clv_filing_note_edit(ClvWorkspace *workspace)
{
    ClvFiling *filing = &workspace->filing;
    ClvScene *scene = clv_document_settled_scene(workspace->document);
    if (clv_filing_is_modified(workspace))
        clv_draft_keep(filing->draft, scene, filing->path);
    else
        clv_draft_drop(filing->draft);
    CLV_EACH(material, &scene->materials)
        if ((*material)->texture && clv_texture_path((*material)->texture))
            clv_watch_add(filing->watch, clv_texture_path((*material)->texture));
}

void clv_filing_note_chore(ClvWorkspace *workspace)
{
    if (!g_queue_is_empty(&workspace->filing.writing))
        clv_worker_request(workspace->filing.writer);
    clv_workspace_notify(workspace, CLV_CHANGED_FILE);
}

bool clv_filing_is_modified(ClvWorkspace *workspace)
{
    return workspace->filing.recovered || clv_worker_is_busy(workspace->chores.worker) ||
           workspace->filing.saved_state !=
               clv_history_state(clv_document_history(workspace->document));
}

/* One of the user's may be on a drive that is not plugged in. */
static GStrv list_resources(const ClvFiling *filing, GStrv own)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **path = filing->users_resources; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(builder, *path);
    if (own)
        g_strv_builder_addv(builder, (const char **)own);
    return g_strv_builder_end(builder);
}

void clv_filing_open(ClvWorkspace *workspace, const ClvOpenRequest *request, ClvDone *done,
                     void *data)
{
    ClvFiling *filing = &workspace->filing;
    ClvErrand *errand = errand_new(request->path, done, data);
    errand->mode = request->mode;
    errand->origin = g_strdup(request->origin);
    errand->bytes = request->bytes ? g_bytes_ref(request->bytes) : nullptr;
    errand->options = request->options;
    errand->options.map = errand->map = g_strdup(request->options.map);
    errand->resources = g_strdupv((char **)request->options.resources);
    errand->all_resources = list_resources(filing, errand->resources);
    errand->options.resources = (const char *const *)errand->all_resources;
    errand->state = clv_history_state(clv_document_history(workspace->document));
    if (request->mode == CLV_OPEN_IMPORT)
        errand->before = clv_scene_ref(clv_document_settled_scene(workspace->document));
    if (filing->imports && clv_worker_is_busy(filing->reader))
        clv_workspace_tell(workspace, _("The import that was under way has been stopped"));
    filing->imports = request->mode == CLV_OPEN_IMPORT;
    errand_free(filing->reading);
    filing->reading = errand;
    clv_worker_cancel(filing->reader);
    clv_worker_request(filing->reader);
    clv_workspace_notify(workspace, CLV_CHANGED_FILE);
}

void clv_filing_reopen(ClvWorkspace *workspace, const char *map, const char *resource,
                       ClvDone *done, void *data)
{
    const ClvFiling *filing = &workspace->filing;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (filing->resources)
        g_strv_builder_addv(builder, (const char **)filing->resources);
    if (resource)
        g_strv_builder_add(builder, resource);
    g_auto(GStrv) resources = g_strv_builder_end(builder);
    const ClvOpenRequest request = {
        .mode = map ? CLV_OPEN_FILE : CLV_OPEN_AGAIN,
        .path = filing->path,
        .options = {.up = filing->up,
                    .map = map ?: filing->opened.map,
                    .resources = (const char *const *)resources},
    };
    if (filing->path)
        clv_filing_open(workspace, &request, done, data);
}

static void queue_writing(ClvWorkspace *workspace, ClvErrand *errand)
{
    g_queue_push_tail(&workspace->filing.writing, errand);
    clv_worker_request(workspace->filing.writer);
    clv_workspace_notify(workspace, CLV_CHANGED_FILE);
}

void clv_filing_save(ClvWorkspace *workspace, const char *path, bool overwrite, ClvDone *done,
                     void *data)
{
    ClvErrand *errand = errand_new(path, done, data);
    take_scene(workspace, errand);
    errand->follows_chore = clv_worker_is_busy(workspace->chores.worker);
    errand->generation = workspace->filing.generation;
    errand->stamp = g_strdup(workspace->filing.stamp);
    errand->overwrite = overwrite;
    /* The save names this scene's file, so no other scene may arrive before it ends. */
    if (!workspace->filing.imports)
        clv_worker_cancel(workspace->filing.reader);
    queue_writing(workspace, errand);
}

void clv_filing_write(ClvWorkspace *workspace, const char *path, ClvWriteFunc *write, void *task,
                      GDestroyNotify free_task, ClvDone *done, void *data)
{
    ClvErrand *errand = errand_new(path, done, data);
    errand->write = write;
    errand->task = task;
    errand->free_task = free_task;
    queue_writing(workspace, errand);
}
