/* Builds a document's world in the background, and then looks for its problems. */
#include "editor/document_private.h"

/* A younger build is left to finish, or a drag would never show any of its trees. */
constexpr int PATIENCE_MS = 200;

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
        clv_document_notify(self, CLV_CHANGED_BUILD);
        return;
    }
    if (build->is_first)
        self->start = build->start;
    ClvWorld *old = self->world;
    self->world = build->world;
    build->world = old;
    clv_worker_cancel(self->checker);
    clv_worker_request(self->checker);
    clv_document_notify(self, CLV_CHANGED_WORLD | CLV_CHANGED_BUILD);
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
        return nullptr;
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
    clv_document_notify(self, CLV_CHANGED_PROBLEMS);
}

static void free_check(void *work)
{
    Check *check = work;
    clv_world_unref(check->world);
    clv_problems_clear(&check->problems);
    g_free(check);
}

void clv_building_init(ClvDocument *self)
{
    static const ClvWorkerKind building = {prepare_build, run_build, finish_build, free_build};
    static const ClvWorkerKind checking = {prepare_check, run_check, finish_check, free_check};
    self->builder = clv_worker_new(&building, self);
    self->checker = clv_worker_new(&checking, self);
    self->cache = g_rc_box_new(ClvSurfaceCache *);
    *self->cache = clv_surface_cache_new();
    self->live = true;
}

static void forget_world(ClvDocument *self)
{
    g_clear_pointer(&self->world, clv_world_unref);
    g_clear_pointer(&self->build_error, g_free);
    clv_problems_clear(&self->problems);
}

void clv_building_clear(ClvDocument *self)
{
    clv_worker_free(self->builder);
    clv_worker_free(self->checker);
    g_rc_box_release_full(self->cache, clear_cache);
    forget_world(self);
}

void clv_building_restart(ClvDocument *self)
{
    forget_world(self);
    clv_worker_cancel(self->checker);
    clv_worker_cancel(self->builder);
    clv_worker_request(self->builder);
}

void clv_building_request(ClvDocument *self)
{
    if (clv_worker_elapsed_ms(self->builder) > PATIENCE_MS)
        clv_worker_cancel(self->builder);
    clv_worker_request(self->builder);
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
    return clv_document_is_stale(self) ? self->build_error : nullptr;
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
    clv_building_request(self);
    clv_document_notify(self, CLV_CHANGED_BUILD);
}

void clv_document_stop_building(ClvDocument *self)
{
    clv_worker_cancel(self->builder);
    clv_document_notify(self, CLV_CHANGED_BUILD);
}

const ClvProblems *clv_document_problems(ClvDocument *self)
{
    return &self->problems;
}
