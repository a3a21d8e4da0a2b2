#include "scene/edit.h"
#include "base/limits.h"
#include "editor/workspace.h"

/* Objects that are worth sharing among threads. */
constexpr int MANY = 4096;

/* Gives how many triangles were made. The first of each polygon keeps its id. */
static uint32_t split_bent_polygons(ClvWorkspace *workspace, ClvScene *scene)
{
    const ClvScene *before = clv_document_settled_scene(workspace->document);
    const double tolerance = clv_tolerance(clv_scene_bounds(scene)) / 2;
    uint32_t count = 0;
    for (uint32_t i = scene->objects.count; i-- > 0;) {
        const ClvObject *object = scene->objects.at[i];
        CLV_AUTO_ARRAY ClvObjects triangles = {};
        if (object->type != CLV_OBJECT_POLYGON)
            continue;
        const bool touched = object->id > before->last_id ||
                             (clv_selection_has(clv_workspace_selection(workspace), object->id) &&
                              (i >= before->objects.count || before->objects.at[i] != object));
        if (!touched || !clv_polygon_split_if_bent(object, tolerance, &triangles))
            continue;
        const uint32_t id = object->id;
        clv_scene_remove(scene, i);
        clv_selection_clear_corners(clv_workspace_selection(workspace));
        for (uint32_t k = 0; k < triangles.count; k++) {
            triangles.at[k]->id = k == 0 ? id : 0;
            clv_selection_set(clv_workspace_selection(workspace),
                              clv_scene_insert(scene, i + k, triangles.at[k])->id, true);
        }
        count += triangles.count;
    }
    return count;
}

bool clv_edit_commit(ClvWorkspace *workspace, ClvScene *scene, const char *name)
{
    const uint32_t triangles = split_bent_polygons(workspace, scene);
    if (!clv_document_commit(workspace->document, scene, name)) {
        clv_workspace_tell(
            workspace, _("That would pass a limit: ±%g for numbers, ±1000 for slopes, %d corners"),
            CLV_MAX_COORDINATE, CLV_MAX_CORNERS);
        return false;
    }
    if (triangles > 0)
        clv_workspace_tell(
            workspace,
            ngettext("The corners are not in one plane, so they now make %u triangle",
                     "The corners are not in one plane, so they now make %u triangles", triangles),
            triangles);
    return true;
}

void clv_edit_commit_preview(ClvWorkspace *workspace, const char *name)
{
    ClvScene *preview = clv_document_scene(workspace->document);
    if (preview != clv_document_settled_scene(workspace->document))
        clv_edit_commit(workspace, clv_scene_copy(preview), name);
}

bool clv_edit_commit_new(ClvWorkspace *workspace, ClvScene *scene, const char *name)
{
    const uint32_t last_id = clv_document_settled_scene(workspace->document)->last_id;
    clv_selection_clear(clv_workspace_selection(workspace));
    CLV_EACH(object, &scene->objects)
        if ((*object)->id > last_id)
            clv_selection_set(clv_workspace_selection(workspace), (*object)->id, true);
    return clv_edit_commit(workspace, scene, name);
}

static bool are_equal(const ClvTransform *a, const ClvTransform *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (!clv_equal(a->rows[axis], b->rows[axis]))
            return false;
    return clv_equal(a->shift, b->shift);
}

static bool is_identity(const ClvTransform *transform)
{
    const ClvTransform identity = clv_transform_move(clv_vec3(0, 0, 0));
    return are_equal(transform, &identity);
}

/* Null if none of its corners is selected. */
static ClvObject *with_corners_moved(const ClvObject *object, const ClvSelection *selection,
                                     const ClvTransform *transform)
{
    ClvObject *copy = nullptr;
    for (uint32_t i = 0; i < clv_object_count_corners(object); i++) {
        if (!clv_selection_has_corner(selection, object->id, i))
            continue;
        copy = copy ?: clv_object_copy(object);
        clv_object_set_corner(copy, i,
                              clv_transform_point(transform, clv_object_corner(object, i)));
    }
    return copy;
}

const char *clv_edit_new_fault(const ClvObject *before, const ClvObject *after)
{
    ClvVec2 where;
    if (!clv_object_is_prism(after))
        return nullptr;
    const ClvOutlineFault fault = clv_outline_check(&after->prism.outline, &where);
    /* An outline that came in broken may take several moves to mend. */
    return fault != CLV_OUTLINE_SOUND &&
                   clv_outline_check(&before->prism.outline, &where) == CLV_OUTLINE_SOUND
               ? clv_outline_fault_text(fault)
               : nullptr;
}

/* Null with the reason if an outline would cross itself. */
static ClvScene *with_selection_transformed(ClvWorkspace *workspace, const ClvTransform *transform,
                                            const char **refusal)
{
    const ClvSelection *selection = clv_workspace_selection(workspace);
    const bool by_corners = clv_selection_count_corners(selection) > 0;
    g_autoptr(ClvScene) scene = clv_document_begin(workspace->document);
    if (is_identity(transform))
        return g_steal_pointer(&scene);
    const ClvIndices *indices = &clv_document_settled_selected(workspace->document)->indices;
    const char *fault = nullptr;
    const bool is_shared = !by_corners && indices->count > MANY;
#pragma omp parallel num_threads(clv_worker_threads()) if (is_shared)
#pragma omp for schedule(dynamic, 1024)
    for (uint32_t i = 0; i < indices->count; i++) {
        const ClvObject *object = scene->objects.at[indices->at[i]];
        if (object->locked || fault)
            continue;
        ClvObject *moved = by_corners ? with_corners_moved(object, selection, transform)
                                      : clv_object_transformed(object, transform);
        if (moved && by_corners)
            fault = clv_edit_new_fault(object, moved);
        if (moved)
            clv_scene_replace(scene, indices->at[i], moved);
    }
    if (fault)
        *refusal = fault;
    return fault ? nullptr : g_steal_pointer(&scene);
}

void clv_edit_tell_of_locked(ClvWorkspace *workspace)
{
    const uint32_t count = clv_document_settled_selected(workspace->document)->locked;
    if (count > 0)
        clv_workspace_tell(workspace,
                           ngettext("%u object is locked, and was left as it is",
                                    "%u objects are locked, and were left as they are", count),
                           count);
}

void clv_edit_transform(ClvWorkspace *workspace, ClvTransform transform, const char *name)
{
    clv_edit_tell_of_locked(workspace);
    const char *refusal = nullptr;
    ClvScene *scene = with_selection_transformed(workspace, &transform, &refusal);
    if (scene)
        clv_edit_commit(workspace, scene, name);
    else
        clv_workspace_tell(workspace, "%s", refusal);
}

const char *clv_edit_preview_transform(ClvWorkspace *workspace, ClvTransform transform,
                                       const char *name)
{
    ClvTools *tools = &workspace->tools;
    const char *refusal = nullptr;
    /* Most motions snap to where the last one did, and so does the release. */
    if (tools->step_name && are_equal(&transform, &tools->previewed))
        return nullptr;
    ClvScene *scene = with_selection_transformed(workspace, &transform, &refusal);
    if (scene && clv_document_preview(workspace->document, scene)) {
        tools->step_name = name;
        tools->previewed = transform;
    }
    return refusal;
}

void clv_edit_transform_about_pivot(ClvWorkspace *workspace, ClvTransform transform,
                                    const char *name)
{
    const ClvBox bounds = clv_document_settled_selected(workspace->document)->bounds;
    if (!clv_box_is_empty(bounds))
        clv_edit_transform(
            workspace,
            clv_transform_about(transform, clv_lift(clv_tools_pivot(workspace), bounds.min.z)),
            name);
}

static void change_at(ClvScene *scene, uint32_t index, ClvObjectChange *change, const void *data)
{
    g_autoptr(ClvObject) copy = clv_object_copy(scene->objects.at[index]);
    if (change(copy, data))
        clv_scene_replace(scene, index, g_steal_pointer(&copy));
}

void clv_edit_each(ClvWorkspace *workspace, ClvObjectChange *change, const void *data,
                   const char *name)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    CLV_EACH(index, &clv_document_settled_selected(workspace->document)->indices)
        if (!scene->objects.at[*index]->locked)
            change_at(scene, *index, change, data);
    clv_edit_commit(workspace, scene, name);
}

void clv_edit_object(ClvWorkspace *workspace, uint32_t id, ClvObjectChange *change,
                     const void *data, const char *name)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    const uint32_t index = clv_scene_find(scene, id);
    if (index != CLV_NO_OBJECT)
        change_at(scene, index, change, data);
    clv_edit_commit(workspace, scene, name);
}

void clv_edit_add_corner(ClvWorkspace *workspace, uint32_t id, uint32_t edge, ClvVec2 at)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    const uint32_t index = clv_scene_find(scene, id);
    ClvObject *object = clv_object_copy(scene->objects.at[index]);
    const ClvVec3 from = clv_object_corner(object, edge);
    const ClvVec3 to = clv_object_corner(object, clv_object_next_corner(object, edge));
    const double t = clv_distance2(clv_xy(from), at) / clv_distance2(clv_xy(from), clv_xy(to));
    clv_object_insert_corner(object, edge,
                             t > 0 && t < 1 ? clv_lift(at, clv_lerp(from, to, t).z)
                                            : clv_lerp(from, to, 0.5));
    clv_scene_replace(scene, index, object);
    clv_selection_clear(clv_workspace_selection(workspace));
    clv_selection_set_corner(clv_workspace_selection(workspace), id, edge + 1, true);
    clv_edit_commit(workspace, scene, _("Add Corner"));
}
