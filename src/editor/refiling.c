#include "editor/workspace.h"

/* After a larger edit the worker files everything anew. */
constexpr int MAX_MOVES = 2000;

void clv_refiling_clear(ClvRefiling *refiling)
{
    g_clear_pointer(&refiling->dynamic, clv_dynamic_free);
    clv_scene_unref(refiling->scene);
    *refiling = (ClvRefiling){};
}

static ClvBox box_of(const ClvObject *object)
{
    return object->hidden || !clv_object_has_sides(object) ? clv_box_empty() : object->bounds;
}

static bool is_wanted(const ClvOptions *options)
{
    return clv_option_choice(options, CLV_OPTION_TREE) >= CLV_TREE_INDEX &&
           clv_index_is_dynamic(clv_options_index(options).type);
}

static void *prepare(void *owner)
{
    const ClvWorkspace *workspace = owner;
    ClvScene *scene = clv_document_scene(workspace->document);
    if (workspace->inspector.refiling.dynamic || !is_wanted(&workspace->options) ||
        clv_box_is_empty(clv_scene_bounds(scene)))
        return nullptr;
    const ClvRefiling refiling = {.settings = clv_options_index(&workspace->options),
                                  clv_scene_ref(scene)};
    return g_memdup2(&refiling, sizeof refiling);
}

static void file_all(void *work, ClvJob *job)
{
    ClvRefiling *refiling = work;
    const ClvScene *scene = refiling->scene;
    refiling->dynamic = clv_dynamic_new(&refiling->settings, clv_scene_bounds(scene));
    for (uint32_t i = 0; i < scene->objects.count && !clv_job_cancelled(job); i++)
        clv_dynamic_place(refiling->dynamic, i, box_of(scene->objects.at[i]));
}

static void finish(void *owner, void *work)
{
    ClvWorkspace *workspace = owner;
    workspace->inspector.refiling = *(ClvRefiling *)work;
    *(ClvRefiling *)work = (ClvRefiling){};
    clv_refiling_follow(workspace);
    clv_workspace_notify(workspace, CLV_CHANGED_MARKS);
}

static void free_work(void *work)
{
    clv_refiling_clear(work);
    g_free(work);
}

const ClvWorkerKind clv_refiler = {prepare, file_all, finish, free_work};

/* False, with nothing changed, if the scenes differ too much. */
static bool catch_up(ClvRefiling *refiling, ClvScene *scene)
{
    if (refiling->scene->objects.count != scene->objects.count)
        return false;
    CLV_AUTO_ARRAY ClvIndices moved = {};
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const ClvBox box = box_of(scene->objects.at[i]),
                     before = box_of(refiling->scene->objects.at[i]);
        if (!clv_equal(box.min, before.min) || !clv_equal(box.max, before.max))
            clv_array_push(&moved, i);
        if (moved.count > MAX_MOVES)
            return false;
    }
    CLV_EACH(index, &moved)
        refiling->refiles +=
            clv_dynamic_place(refiling->dynamic, *index, box_of(scene->objects.at[*index]));
    refiling->moves += moved.count;
    clv_scene_ref(scene);
    clv_scene_unref(refiling->scene);
    refiling->scene = scene;
    return true;
}

void clv_refiling_follow(ClvWorkspace *workspace)
{
    ClvInspector *inspector = &workspace->inspector;
    ClvRefiling *refiling = &inspector->refiling;
    const ClvIndexSettings settings = clv_options_index(&workspace->options);
    if (refiling->dynamic && is_wanted(&workspace->options) &&
        clv_index_settings_equal(&settings, &refiling->settings) &&
        catch_up(refiling, clv_document_scene(workspace->document)))
        return;
    clv_refiling_clear(refiling);
    if (is_wanted(&workspace->options))
        clv_worker_request(inspector->refiler);
}
