/* The table of commands on the selection. */
#include "editor/materials.h"
#include "editor/paste.h"
#include "editor/workspace.h"
#include "scene/edit.h"
#include "scene/reshape.h"

static bool is_chosen(const ClvWorkspace *workspace, const ClvObject *object)
{
    return !object->locked && clv_selection_has(clv_workspace_selection(workspace), object->id);
}

static uint32_t count_chosen(const ClvWorkspace *workspace, unsigned types)
{
    return clv_selected_count_unlocked(clv_document_settled_selected(workspace->document), types);
}

static bool has_selection(ClvWorkspace *workspace)
{
    return clv_selection_count(clv_workspace_selection(workspace)) > 0;
}

static bool has_prisms(ClvWorkspace *workspace)
{
    return count_chosen(workspace, CLV_PRISM_TYPES) >= 2;
}

static bool has_polygon(ClvWorkspace *workspace)
{
    return count_chosen(workspace, 1U << CLV_OBJECT_POLYGON) > 0;
}

static bool has_convertible(ClvWorkspace *workspace)
{
    return count_chosen(workspace,
                        CLV_PRISM_TYPES | 1U << CLV_OBJECT_BRUSH | 1U << CLV_OBJECT_MESH) > 0;
}

static bool has_unlocked(ClvWorkspace *workspace)
{
    return count_chosen(workspace, UINT_MAX) > 0;
}

static bool has_locked(ClvWorkspace *workspace)
{
    return clv_document_settled_selected(workspace->document)->locked > 0;
}

static bool has_hidden(ClvWorkspace *workspace)
{
    return clv_document_settled_selected(workspace->document)->hidden > 0;
}

static bool has_hideable(ClvWorkspace *workspace)
{
    return clv_document_settled_selected(workspace->document)->hideable > 0;
}

static void select_all(ClvWorkspace *workspace, [[maybe_unused]] int variant)
{
    double low, high;
    clv_options_height_range(&workspace->options, &low, &high);
    clv_selection_clear(clv_workspace_selection(workspace));
    CLV_EACH(object, &clv_document_settled_scene(workspace->document)->objects)
        if (!(*object)->hidden && !(*object)->locked && clv_object_reaches(*object, low, high))
            clv_selection_set(clv_workspace_selection(workspace), (*object)->id, true);
    clv_document_selection_changed(workspace->document);
}

/* Gives why the corners cannot go, or null. */
static const char *remove_corners(const ClvSelection *selection, ClvScene *scene, uint32_t index)
{
    const ClvObject *object = scene->objects.at[index];
    g_autoptr(ClvObject) copy = clv_object_copy(object);
    for (uint32_t i = clv_object_count_corners(object); i-- > 0;) {
        if (!clv_selection_has_corner(selection, object->id, i))
            continue;
        const uint32_t count = clv_object_count_corners(copy);
        const uint32_t start =
            clv_object_is_prism(copy)
                ? clv_outline_loop_start(&copy->prism.outline,
                                         clv_outline_loop_of(&copy->prism.outline, i))
                : 0;
        if (!clv_object_remove_corner(copy, i))
            return _("An outline needs at least three corners");
        /* A whole hole went with it. */
        if (clv_object_count_corners(copy) < count - 1)
            i = start;
    }
    const char *fault = clv_edit_new_fault(object, copy);
    if (!fault && clv_object_count_corners(copy) != clv_object_count_corners(object))
        clv_scene_replace(scene, index, g_steal_pointer(&copy));
    return fault;
}

static void delete_corners(ClvWorkspace *workspace)
{
    g_autoptr(ClvScene) scene = clv_document_begin(workspace->document);
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const char *refusal = is_chosen(workspace, scene->objects.at[i])
                                  ? remove_corners(clv_workspace_selection(workspace), scene, i)
                                  : nullptr;
        if (refusal) {
            clv_workspace_tell(workspace, "%s", refusal);
            return;
        }
    }
    clv_selection_clear_parts(clv_workspace_selection(workspace));
    clv_edit_commit(workspace, g_steal_pointer(&scene), _("Remove Corner"));
}

static void delete_selection(ClvWorkspace *workspace, int whole_objects)
{
    clv_edit_tell_of_locked(workspace);
    if (!whole_objects && clv_selection_count_corners(clv_workspace_selection(workspace)) > 0) {
        delete_corners(workspace);
        return;
    }
    ClvScene *scene = clv_document_begin(workspace->document);
    uint32_t kept = 0;
    CLV_EACH(object, &scene->objects) {
        if (is_chosen(workspace, *object))
            clv_object_unref(*object);
        else
            scene->objects.at[kept++] = *object;
    }
    scene->objects.count = kept;
    clv_edit_commit(workspace, scene, _("Delete"));
}

static void duplicate(ClvWorkspace *workspace, [[maybe_unused]] int variant)
{
    const double step = clv_tools_grid(&workspace->tools, workspace->tools.pointer.pixel);
    clv_paste(workspace, (ClvPaste){clv_copy_selection(workspace), .shift = {step, -step}},
              _("Duplicate"));
}

/* ±1, ±2 or ±3 for a grid step along X, Y or Z. */
static void nudge(ClvWorkspace *workspace, int direction)
{
    const double step = copysign(workspace->tools.settings.grid, direction);
    clv_edit_transform(workspace, clv_transform_move(clv_scale(clv_axis(abs(direction) - 1), step)),
                       _("Nudge"));
}

static void mirror(ClvWorkspace *workspace, int axis)
{
    clv_edit_transform_about_pivot(
        workspace, clv_transform_scale(clv_advance(clv_vec3(1, 1, 1), clv_axis(axis), -2)),
        C_("verb", "Mirror"));
}

static void rotate(ClvWorkspace *workspace, int degrees)
{
    clv_edit_transform_about_pivot(workspace, clv_transform_turn(2, degrees), _("Rotate"));
}

/* What a chore is to work on. */
typedef struct {
    ClvIndices ids;
    ClvBoolean operation;
} Choice;

static Choice *choice_new(ClvWorkspace *workspace, ClvBoolean operation)
{
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    Choice choice = {.operation = operation};
    CLV_EACH(index, &clv_document_settled_selected(workspace->document)->indices)
        clv_array_push(&choice.ids, scene->objects.at[*index]->id);
    clv_array_sort(&choice.ids, clv_compare_indices);
    return g_memdup2(&choice, sizeof choice);
}

static void choice_free(void *data)
{
    clv_array_clear(&((Choice *)data)->ids);
    g_free(data);
}

static ClvScene *make_combined(const ClvScene *before, const void *data, ClvJob *job,
                               GError **error)
{
    const Choice *choice = data;
    return clv_scene_combined(before, &choice->ids, choice->operation, job, error);
}

static void combine(ClvWorkspace *workspace, int operation)
{
    static const char *const names[] = {N_("Union"), N_("Subtract"), N_("Intersect")};
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    uint64_t corners = 0;
    CLV_EACH(index, &clv_document_settled_selected(workspace->document)->indices)
        corners += clv_object_count_corners(scene->objects.at[*index]);
    /* Each shape is laid over all that came before it. */
    clv_chore_run(workspace,
                  (ClvChore){_(names[operation]), make_combined, choice_new(workspace, operation),
                             choice_free, false},
                  corners * count_chosen(workspace, CLV_PRISM_TYPES) / 4);
}

static bool flip_polygon(ClvObject *object, [[maybe_unused]] const void *data)
{
    if (object->type == CLV_OBJECT_POLYGON)
        clv_polygon_flip(object);
    return object->type == CLV_OBJECT_POLYGON;
}

static void flip(ClvWorkspace *workspace, [[maybe_unused]] int variant)
{
    clv_selection_clear_corners(clv_workspace_selection(workspace));
    clv_edit_each(workspace, flip_polygon, nullptr, _("Flip"));
}

static ClvScene *make_converted(const ClvScene *before, const void *data, ClvJob *job,
                                GError **error)
{
    return clv_scene_converted(before, &((const Choice *)data)->ids, job, error);
}

/* It finds the surfaces of the whole scene. */
static void convert(ClvWorkspace *workspace, [[maybe_unused]] int variant)
{
    uint64_t sides = 0;
    CLV_EACH(object, &clv_document_settled_scene(workspace->document)->objects)
        sides += clv_object_count_sides(*object);
    clv_chore_run(workspace,
                  (ClvChore){_("Convert to Polygons"), make_converted, choice_new(workspace, 0),
                             choice_free, true},
                  sides);
}

/* ±1 for one place later or earlier; ±2 for the end or the start. */
static void reorder(ClvWorkspace *workspace, int direction)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvObject **objects = scene->objects.at;
    const uint32_t count = scene->objects.count;
    CLV_AUTO_ARRAY ClvObjects passed = {};
    uint32_t filled = 0;
    /* From the end that they move toward, each selected object overtakes one or all of the rest. */
#define AT(i) objects[direction > 0 ? count - 1 - (i) : (i)]
    for (uint32_t i = 0; i < count; i++) {
        ClvObject *object = AT(i);
        if (clv_selection_has(clv_workspace_selection(workspace), object->id)) {
            AT(filled) = object;
            filled++;
            continue;
        }
        if (abs(direction) == 1 && passed.count > 0) {
            AT(filled) = clv_array_pop(&passed);
            filled++;
        }
        clv_array_push(&passed, object);
    }
    for (uint32_t i = 0; i < passed.count; i++)
        AT(filled + i) = passed.at[i];
#undef AT
    clv_edit_commit(workspace, scene, _("Reorder"));
}

/* A variant: which flag of which objects is changed, and to what. */
enum {
    HIDDEN = 0,
    LOCKED = 1,
    SET = 2,
    OF_ALL = 4,
};

static bool would_change(const ClvWorkspace *workspace, const ClvObject *object, int variant)
{
    return (variant & LOCKED ? object->locked : object->hidden) != !!(variant & SET) &&
           (variant & OF_ALL ||
            (variant & SET ? is_chosen(workspace, object)
                           : clv_selection_has(clv_workspace_selection(workspace), object->id)));
}

static void set_flag(ClvWorkspace *workspace, int variant)
{
    static const char *const names[] = {
        [HIDDEN] = N_("Show"),   [HIDDEN | SET] = N_("Hide"), [HIDDEN | OF_ALL] = N_("Show All"),
        [LOCKED] = N_("Unlock"), [LOCKED | SET] = N_("Lock"), [LOCKED | OF_ALL] = N_("Unlock All")};
    ClvScene *scene = clv_document_begin(workspace->document);
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        if (would_change(workspace, scene->objects.at[i], variant)) {
            ClvObject *copy = clv_object_copy(scene->objects.at[i]);
            *(variant & LOCKED ? &copy->locked : &copy->hidden) = variant & SET;
            clv_scene_replace(scene, i, copy);
        }
    }
    clv_edit_commit(workspace, scene, _(names[variant]));
}

static void save_camera(ClvWorkspace *workspace, [[maybe_unused]] int variant)
{
    ClvObject *camera = clv_object_new(CLV_OBJECT_CAMERA);
    camera->camera = clv_pose_upright(workspace->eye);
    ClvScene *scene = clv_document_begin(workspace->document);
    clv_scene_add(scene, camera);
    clv_edit_commit_new(workspace, scene, _("Add Camera"));
}

static bool has_side(ClvWorkspace *workspace)
{
    return clv_workspace_selection(workspace)->side.object != 0 && has_unlocked(workspace);
}

static void paint(ClvWorkspace *workspace, int whole_objects)
{
    clv_materials_apply(workspace, whole_objects);
}

const ClvEditCommand clv_edit_commands[] = {
    {"paint-face", has_side, paint, false},
    {"paint-objects", has_selection, paint, true},
    {"select-all", nullptr, select_all, 0},
    {"delete", has_selection, delete_selection, false},
    {"delete-objects", has_selection, delete_selection, true},
    {"duplicate", has_selection, duplicate, 0},
    {"nudge-left", has_selection, nudge, -1},
    {"nudge-right", has_selection, nudge, 1},
    {"nudge-south", has_selection, nudge, -2},
    {"nudge-north", has_selection, nudge, 2},
    {"nudge-down", has_selection, nudge, -3},
    {"nudge-up", has_selection, nudge, 3},
    {"mirror-x", has_selection, mirror, 0},
    {"mirror-y", has_selection, mirror, 1},
    {"rotate-left", has_selection, rotate, 90},
    {"rotate-right", has_selection, rotate, -90},
    {"union", has_prisms, combine, CLV_BOOLEAN_UNION},
    {"subtract", has_prisms, combine, CLV_BOOLEAN_SUBTRACT},
    {"intersect", has_prisms, combine, CLV_BOOLEAN_INTERSECT},
    {"flip", has_polygon, flip, 0},
    {"convert", has_convertible, convert, 0},
    {"order-earlier", has_selection, reorder, -1},
    {"order-later", has_selection, reorder, 1},
    {"order-first", has_selection, reorder, -2},
    {"order-last", has_selection, reorder, 2},
    {"hide", has_hideable, set_flag, HIDDEN | SET},
    {"show", has_hidden, set_flag, HIDDEN},
    {"show-all", nullptr, set_flag, HIDDEN | OF_ALL},
    {"lock", has_unlocked, set_flag, LOCKED | SET},
    {"unlock", has_locked, set_flag, LOCKED},
    {"unlock-all", nullptr, set_flag, LOCKED | OF_ALL},
    {"save-camera", nullptr, save_camera, 0},
};
const size_t clv_n_edit_commands = G_N_ELEMENTS(clv_edit_commands);

bool clv_edit_run(ClvWorkspace *workspace, const char *name)
{
    for (size_t i = 0; i < clv_n_edit_commands; i++) {
        const ClvEditCommand *command = &clv_edit_commands[i];
        if (!g_str_equal(command->name, name) || (command->applies && !command->applies(workspace)))
            continue;
        if (command->applies && clv_chore_holds_up(workspace))
            return true;
        clv_tools_cancel(workspace);
        command->run(workspace, command->variant);
        return true;
    }
    return false;
}
