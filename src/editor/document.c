#include "editor/document.h"

#include "editor/unchanged.h"
#include "editor/worker.h"
#include "io/scene_file.h"

/* A younger build is left to finish, or a drag would never show any of its trees. */
#define PATIENCE_MS 200

typedef struct {
    bool is_made;
    uint64_t serial; /* the selection's */
    ClvSelected selected;
} Survey;

struct _ClvDocument {
    GObject parent;
    ClvScene *settled, *preview;
    ClvHistory *history;
    ClvSelection selection;
    Survey settled_survey, preview_survey;
    GHashTable *reloaded; /* textures, by path */
    ClvWorld *world;
    ClvPose start;
    ClvSurfaceCache **cache; /* shared with the one running build, so that it outlasts a cancel */
    ClvWorker *builder, *checker;
    char *build_error;
    ClvProblems problems;
    bool live;
};

G_DEFINE_FINAL_TYPE(ClvDocument, clv_document, G_TYPE_OBJECT)

static guint changed_signal;

static void notify(ClvDocument *self, ClvChanges changes)
{
    g_signal_emit(self, changed_signal, 0, changes);
}

static void clear_cache(void *cache)
{
    clv_surface_cache_free(*(ClvSurfaceCache **)cache);
}

typedef struct {
    ClvScene *scene;
    ClvSurfaceCache **cache;
    bool is_first;
    ClvWorld *world;
    ClvPose start;
    GError *error;
} Build;

static void *prepare_build(void *owner)
{
    ClvDocument *self = owner;
    Build *build = g_new0(Build, 1);
    build->scene = clv_scene_ref(clv_document_scene(self));
    build->is_first = !self->world;
    build->cache = g_rc_box_acquire(self->cache);
    return build;
}

static void run_build(void *work, ClvJob *job)
{
    Build *build = work;
    build->world = clv_world_build(build->scene, *build->cache, job, &build->error);
    if (build->world && build->is_first)
        build->start = clv_world_start_pose(build->world);
}

static void finish_build(void *owner, void *work)
{
    ClvDocument *self = owner;
    Build *build = work;
    g_clear_pointer(&self->build_error, g_free);
    if (!build->world) {
        self->build_error = g_strdup(build->error->message);
        notify(self, CLV_CHANGED_BUILD);
        return;
    }
    if (build->is_first)
        self->start = build->start;
    ClvWorld *old = self->world;
    self->world = build->world;
    build->world = old;
    clv_worker_cancel(self->checker);
    clv_worker_request(self->checker);
    notify(self, CLV_CHANGED_WORLD | CLV_CHANGED_BUILD);
}

static void free_build(void *work)
{
    Build *build = work;
    clv_discard(build->scene, (GDestroyNotify)clv_scene_unref);
    g_rc_box_release_full(build->cache, clear_cache);
    clv_discard(build->world, (GDestroyNotify)clv_world_unref);
    g_clear_error(&build->error);
    g_free(build);
}

typedef struct {
    ClvWorld *world;
    ClvProblems problems;
} Check;

static void *prepare_check(void *owner)
{
    ClvDocument *self = owner;
    if (!self->world || self->preview)
        return NULL;
    Check *check = g_new0(Check, 1);
    check->world = clv_world_ref(self->world);
    return check;
}

static void run_check(void *work, ClvJob *job)
{
    Check *check = work;
    clv_find_problems(check->world, job, &check->problems);
}

static void finish_check(void *owner, void *work)
{
    ClvDocument *self = owner;
    Check *check = work;
    const ClvProblems old = self->problems;
    self->problems = check->problems;
    check->problems = old;
    notify(self, CLV_CHANGED_PROBLEMS);
}

static void free_check(void *work)
{
    Check *check = work;
    clv_world_unref(check->world);
    clv_problems_clear(&check->problems);
    g_free(check);
}

static void clv_document_finalize(GObject *object)
{
    ClvDocument *self = CLV_DOCUMENT(object);
    clv_worker_free(self->builder);
    clv_worker_free(self->checker);
    clv_scene_unref(self->settled);
    clv_scene_unref(self->preview);
    clv_history_free(self->history);
    clv_selection_clear(&self->selection);
    clv_array_clear(&self->settled_survey.selected.indices);
    clv_array_clear(&self->preview_survey.selected.indices);
    g_hash_table_unref(self->reloaded);
    clv_world_unref(self->world);
    g_rc_box_release_full(self->cache, clear_cache);
    g_free(self->build_error);
    clv_problems_clear(&self->problems);
    G_OBJECT_CLASS(clv_document_parent_class)->finalize(object);
}

static void clv_document_class_init(ClvDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_document_finalize;
    changed_signal = g_signal_new("changed", CLV_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void clv_document_init(ClvDocument *self)
{
    static const ClvWorkerKind building = {prepare_build, run_build, finish_build, free_build};
    static const ClvWorkerKind checking = {prepare_check, run_check, finish_check, free_check};
    self->builder = clv_worker_new(&building, self);
    self->checker = clv_worker_new(&checking, self);
    self->reloaded =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)clv_texture_unref);
    self->cache = g_rc_box_new(ClvSurfaceCache *);
    *self->cache = clv_surface_cache_new();
    self->live = true;
    g_autoptr(ClvScene) scene = clv_scene_new();
    clv_document_reset(self, scene);
}

ClvDocument *clv_document_new(void)
{
    return g_object_new(CLV_TYPE_DOCUMENT, NULL);
}

void clv_document_reset(ClvDocument *self, ClvScene *scene)
{
    clv_scene_ref(scene);
    clv_scene_unref(self->settled);
    self->settled = scene;
    g_clear_pointer(&self->preview, clv_scene_unref);
    g_clear_pointer(&self->world, clv_world_unref);
    g_clear_pointer(&self->build_error, g_free);
    clv_discard(self->history, (GDestroyNotify)clv_history_free);
    self->history = clv_history_new();
    clv_selection_clear(&self->selection);
    clv_problems_clear(&self->problems);
    g_hash_table_remove_all(self->reloaded);
    clv_worker_cancel(self->checker);
    clv_worker_cancel(self->builder);
    clv_worker_request(self->builder);
    notify(self, CLV_CHANGED_DOCUMENT);
}

ClvScene *clv_document_scene(ClvDocument *self)
{
    return self->preview ?: self->settled;
}

ClvScene *clv_document_settled_scene(ClvDocument *self)
{
    return self->settled;
}

static void request_build(ClvDocument *self)
{
    if (clv_worker_elapsed_ms(self->builder) > PATIENCE_MS)
        clv_worker_cancel(self->builder);
    clv_worker_request(self->builder);
}

/* Takes over both references. */
static void show(ClvDocument *self, ClvScene *settled, ClvScene *preview, ClvChanges changes)
{
    const bool differs = (preview ?: settled) != clv_document_scene(self);
    self->settled_survey.is_made &= settled == self->settled;
    self->preview_survey.is_made = false;
    clv_scene_unref(self->settled);
    clv_scene_unref(self->preview);
    self->settled = settled;
    self->preview = preview;
    if (differs && self->live)
        request_build(self);
    if (!preview) {
        clv_selection_prune(&self->selection, settled);
        changes |= CLV_CHANGED_SELECTION;
        if (!differs)
            clv_worker_request(self->checker);
    }
    notify(self, changes | CLV_CHANGED_SCENE | CLV_CHANGED_BUILD);
}

ClvScene *clv_document_begin(ClvDocument *self)
{
    return clv_scene_copy(self->settled);
}

/* What could not be opened again must not be made. */
static bool is_within_limits(const ClvScene *scene, const ClvScene *before)
{
    for (uint32_t i = 0; i < scene->objects.count; i++)
        if ((i >= before->objects.count || scene->objects.at[i] != before->objects.at[i]) &&
            !clv_object_fits_file(scene->objects.at[i]))
            return false;
    return true;
}

bool clv_document_preview(ClvDocument *self, ClvScene *scene)
{
    if (!is_within_limits(scene, self->settled)) {
        clv_scene_unref(scene);
        return false;
    }
    show(self, clv_scene_ref(self->settled), scene, 0);
    return true;
}

bool clv_document_commit(ClvDocument *self, ClvScene *scene, const char *name)
{
    const bool allowed = is_within_limits(scene, self->settled);
    clv_restore_unchanged(scene, self->settled);
    if (allowed && clv_history_record(self->history, name, self->settled, scene)) {
        show(self, scene, NULL, CLV_CHANGED_HISTORY);
    } else {
        /* The edit may have shown a preview, or selected what it meant to add. */
        clv_scene_unref(scene);
        show(self, clv_scene_ref(self->settled), NULL, 0);
    }
    return allowed;
}

void clv_document_cancel_preview(ClvDocument *self)
{
    if (self->preview)
        show(self, clv_scene_ref(self->settled), NULL, 0);
}

const ClvHistory *clv_document_history(ClvDocument *self)
{
    return self->history;
}

static ClvTexture *newer_texture(ClvDocument *self, const ClvTexture *texture)
{
    const char *path = texture ? clv_texture_path(texture) : NULL;
    ClvTexture *newer = path ? g_hash_table_lookup(self->reloaded, path) : NULL;
    return newer == texture ? NULL : newer;
}

static ClvScene *with_reloaded_textures(ClvDocument *self, ClvScene *scene)
{
    CLV_EACH(material, &scene->materials) {
        ClvTexture *newer = newer_texture(self, (*material)->texture);
        if (!newer)
            continue;
        g_autoptr(ClvMaterial) old = *material;
        *material = clv_material_copy(old);
        clv_texture_unref((*material)->texture);
        (*material)->texture = clv_texture_ref(newer);
    }
    return scene;
}

static uint64_t count_selected_parts(const ClvDocument *self, const ClvScene *scene)
{
    CLV_AUTO_ARRAY ClvIndices indices = {0};
    clv_selection_list(&self->selection, scene, &indices);
    uint64_t count = 0;
    CLV_EACH(index, &indices)
        count += clv_object_count_sides(scene->objects.at[*index]) +
                 clv_object_count_corners(scene->objects.at[*index]);
    return count;
}

void clv_document_travel(ClvDocument *self, ClvDirection direction)
{
    if (!clv_history_name(self->history, direction))
        return;
    ClvScene *scene = clv_history_travel(self->history, direction, self->settled);
    if ((self->selection.corners || self->selection.side.object) &&
        count_selected_parts(self, scene) != count_selected_parts(self, self->settled))
        clv_selection_clear_parts(&self->selection);
    show(self, with_reloaded_textures(self, scene), NULL, CLV_CHANGED_HISTORY);
}

void clv_document_reload_texture(ClvDocument *self, const char *path)
{
    g_hash_table_insert(self->reloaded, g_strdup(path), clv_texture_new_for_path(path));
    show(self, with_reloaded_textures(self, clv_document_begin(self)),
         self->preview ? with_reloaded_textures(self, clv_scene_copy(self->preview)) : NULL, 0);
}

ClvSelection *clv_document_selection(ClvDocument *self)
{
    return &self->selection;
}

static const ClvSelected *survey(const ClvDocument *self, Survey *last, const ClvScene *scene)
{
    if (!last->is_made || last->serial != self->selection.serial) {
        clv_array_clear(&last->selected.indices);
        *last =
            (Survey){true, self->selection.serial, clv_selection_survey(&self->selection, scene)};
    }
    return &last->selected;
}

const ClvSelected *clv_document_selected(ClvDocument *self)
{
    return self->preview ? survey(self, &self->preview_survey, self->preview)
                         : clv_document_settled_selected(self);
}

const ClvSelected *clv_document_settled_selected(ClvDocument *self)
{
    return survey(self, &self->settled_survey, self->settled);
}

void clv_document_selection_changed(ClvDocument *self)
{
    notify(self, CLV_CHANGED_SELECTION);
}

ClvWorld *clv_document_world(ClvDocument *self)
{
    return self->world;
}

ClvPose clv_document_start_pose(ClvDocument *self)
{
    return self->start;
}

bool clv_document_is_building(ClvDocument *self)
{
    return clv_worker_is_busy(self->builder);
}

bool clv_document_is_stale(ClvDocument *self)
{
    return !clv_document_is_building(self) &&
           (!self->world || self->world->scene != clv_document_scene(self));
}

const char *clv_document_build_error(ClvDocument *self)
{
    return clv_document_is_stale(self) ? self->build_error : NULL;
}

const ClvJob *clv_document_build_job(ClvDocument *self)
{
    return clv_worker_job(self->builder);
}

void clv_document_set_live(ClvDocument *self, bool live)
{
    const bool resumes = live && !self->live;
    self->live = live;
    /* A build that is under way may be of an older scene. */
    if (resumes && (!self->world || self->world->scene != clv_document_scene(self)))
        clv_document_rebuild(self);
}

void clv_document_rebuild(ClvDocument *self)
{
    request_build(self);
    notify(self, CLV_CHANGED_BUILD);
}

void clv_document_stop_building(ClvDocument *self)
{
    clv_worker_cancel(self->builder);
    notify(self, CLV_CHANGED_BUILD);
}

const ClvProblems *clv_document_problems(ClvDocument *self)
{
    return &self->problems;
}
