#include "editor/workspace.h"

/* Up to this size a chore takes a few milliseconds, and the next key should find it done. */
constexpr int SMALL = 1000;

struct ClvAttempt {
    ClvChore chore;
    ClvScene *before, *after;
    GError *error;
};

static ClvAttempt *attempt_new(ClvChore chore)
{
    return g_memdup2(&(ClvAttempt){.chore = chore}, sizeof(ClvAttempt));
}

static void attempt_free(void *work)
{
    ClvAttempt *attempt = work;
    clv_discard(attempt->chore.data, attempt->chore.free);
    clv_discard(attempt->before, (GDestroyNotify)clv_scene_unref);
    clv_discard(attempt->after, (GDestroyNotify)clv_scene_unref);
    g_clear_error(&attempt->error);
    g_free(attempt);
}

static void *prepare(void *owner)
{
    ClvWorkspace *workspace = owner;
    ClvAttempt *attempt = g_steal_pointer(&workspace->chores.waiting);
    attempt->before = clv_scene_ref(clv_document_settled_scene(workspace->document));
    return attempt;
}

static void run(void *work, ClvJob *job)
{
    ClvAttempt *attempt = work;
    clv_job_begin_stage(job, attempt->chore.name);
    attempt->after =
        attempt->chore.make(attempt->before, attempt->chore.data, job, &attempt->error);
}

static void send(ClvWorkspace *workspace, ClvChore chore)
{
    workspace->chores.waiting = attempt_new(chore);
    workspace->chores.name = chore.name;
    clv_worker_request(workspace->chores.worker);
}

/* Takes over `scene`. */
static void conclude(ClvWorkspace *workspace, const ClvChore *chore, ClvScene *scene,
                     const GError *error)
{
    if (!scene) {
        clv_workspace_tell(workspace, "%s", error->message);
        return;
    }
    /* A drag holds on to the scene as it was, but a half-drawn outline can go on. */
    const bool is_drawing = workspace->tools.sketch.shown.count > 0;
    if (!is_drawing)
        clv_tools_choose(workspace,
                         chore->selects_new ? CLV_TOOL_SELECT : workspace->tools.settings.tool);
    clv_selection_clear_parts(clv_workspace_selection(workspace));
    (chore->selects_new ? clv_edit_commit_new : clv_edit_commit)(workspace, scene, chore->name);
}

static void finish(void *owner, void *work)
{
    ClvWorkspace *workspace = owner;
    ClvAttempt *attempt = work;
    if (attempt->before == clv_document_settled_scene(workspace->document)) {
        conclude(workspace, &attempt->chore, g_steal_pointer(&attempt->after), attempt->error);
    } else {
        send(workspace, attempt->chore);
        attempt->chore.data = nullptr;
    }
    clv_filing_note_chore(workspace);
}

void clv_chores_init(ClvWorkspace *workspace)
{
    static const ClvWorkerKind kind = {prepare, run, finish, attempt_free};
    workspace->chores = (ClvChores){.worker = clv_worker_new(&kind, workspace)};
}

void clv_chores_clear(ClvChores *chores)
{
    clv_worker_free(chores->worker);
    g_clear_pointer(&chores->waiting, attempt_free);
}

bool clv_chore_holds_up(ClvWorkspace *workspace)
{
    const bool is_busy = clv_worker_is_busy(workspace->chores.worker);
    if (is_busy)
        clv_workspace_tell(workspace, _("“%s” is still under way"), workspace->chores.name);
    return is_busy;
}

void clv_chore_run(ClvWorkspace *workspace, ClvChore chore, uint64_t size)
{
    if (clv_chore_holds_up(workspace)) {
        chore.free(chore.data);
    } else if (size > SMALL) {
        send(workspace, chore);
        clv_filing_note_chore(workspace);
    } else {
        g_autoptr(GError) error = nullptr;
        ClvScene *scene = chore.make(clv_document_settled_scene(workspace->document), chore.data,
                                     nullptr, &error);
        conclude(workspace, &chore, scene, error);
        chore.free(chore.data);
    }
}

bool clv_chore_cancel(ClvWorkspace *workspace)
{
    if (!clv_worker_is_busy(workspace->chores.worker))
        return false;
    clv_worker_cancel(workspace->chores.worker);
    g_clear_pointer(&workspace->chores.waiting, attempt_free);
    clv_filing_note_chore(workspace);
    return true;
}
