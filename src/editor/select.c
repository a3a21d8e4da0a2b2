/* The select tool in the plan: what is under the pointer, and what a click or a box selects. */
#include "editor/stairs.h"
#include "editor/tool_private.h"

/* In pixels. Handles stand off from the selection, so that its own corners stay within reach. */
constexpr int HANDLE_GAP = 16;
constexpr int ROTATE_GAP = 42;
constexpr int GAZE_DISTANCE = 44;

static void add_handles(ClvWorkspace *workspace, ClvBox bounds, double pixel, ClvGrips *grips)
{
    const ClvVec3 centre = clv_box_centre(bounds), half = clv_scale(clv_box_size(bounds), 0.5);
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            const ClvVec3 at = clv_vec3(centre.x + x * (half.x + HANDLE_GAP * pixel),
                                        centre.y + y * (half.y + HANDLE_GAP * pixel), 0);
            if ((x || y) && (x == 0 || half.x > 0) && (y == 0 || half.y > 0))
                clv_array_push(grips, {CLV_GRIP_SCALE, .side = {x, y}, .at = at});
        }
    }
    clv_array_push(
        grips, {CLV_GRIP_ROTATE, .at = clv_vec3(centre.x, bounds.max.y + ROTATE_GAP * pixel, 0)});
    /* On something small the pivot would be in the way of a plain move. */
    if (workspace->tools.has_pivot || MIN(half.x, half.y) > 4 * CLV_REACH * pixel)
        clv_array_push(grips, {CLV_GRIP_PIVOT, .at = clv_lift(clv_tools_pivot(workspace), 0)});
}

void clv_tools_plan_grips(ClvWorkspace *workspace, double pixel, ClvGrips *grips)
{
    const ClvTools *tools = &workspace->tools;
    const ClvPose eye = workspace->eye;
    if (tools->settings.tool != CLV_TOOL_SELECT)
        return;
    clv_array_push(grips, {CLV_GRIP_EYE, .at = eye.position});
    clv_array_push(
        grips, {CLV_GRIP_GAZE, .at = clv_advance(eye.position, clv_lift(clv_direction2(eye.yaw), 0),
                                                 GAZE_DISTANCE * pixel)});
    const bool only_edge = clv_selection_count_corners(clv_workspace_selection(workspace)) == 2;
    const bool moving = tools->dragging && tools->grip.kind == CLV_GRIP_PART;
    if (only_edge || moving)
        return;
    const ClvBox bounds = clv_document_selected(workspace->document)->bounds;
    const ClvVec3 size = clv_box_size(bounds);
    if (!clv_box_is_empty(bounds) && MAX(size.x, size.y) > 0)
        add_handles(workspace, bounds, pixel, grips);
}

static bool is_editable(const ClvObject *object, [[maybe_unused]] uint32_t corner,
                        const void *selection)
{
    return !object->locked && (!selection || clv_selection_has(selection, object->id));
}

/* A wall's edges lie on one another from above, and dragging it should move all of it. */
static bool has_edges(const ClvObject *object, uint32_t corner, const void *selection)
{
    const ClvWinding winding = {object->polygon.points.at, object->polygon.points.count};
    return is_editable(object, corner, selection) &&
           (clv_object_is_prism(object) ||
            fabs(clv_normalize(clv_winding_area_vector(winding)).z) > 1e-3);
}

/* The stack's first selected object wins, so that one reached by clicking can then be dragged. */
static ClvPlanPart object_at(ClvWorkspace *workspace, const ClvProbePoint *probe, bool next)
{
    CLV_AUTO_ARRAY ClvObjects stack = {};
    clv_picker_stack(&workspace->tools.picker, probe, clv_document_world(workspace->document),
                     &stack);
    if (stack.count == 0)
        return (ClvPlanPart){CLV_PART_NONE, 0, 0, probe->at};
    const ClvTools *tools = &workspace->tools;
    const bool in_cycle = clv_distance2(tools->last_click, probe->at) <= probe->reach;
    uint32_t chosen = 0;
    for (uint32_t i = stack.count;
         (in_cycle || clv_selection_count(clv_workspace_selection(workspace)) > 1) && i-- > 0;)
        if (clv_selection_has(clv_workspace_selection(workspace), stack.at[i]->id))
            chosen = (i + next) % stack.count;
    return (ClvPlanPart){CLV_PART_OBJECT, stack.at[chosen]->id, 0, probe->at};
}

uint32_t clv_tools_object_at(ClvWorkspace *workspace, ClvVec2 at)
{
    const ClvProbePoint probe = clv_tools_probe(workspace, at);
    return object_at(workspace, &probe, false).object;
}

static ClvGrip grip_at(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const ClvProbePoint probe = clv_tools_probe(workspace, tools->pointer.at);
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_plan_grips(workspace, tools->pointer.pixel, &grips);
    CLV_EACH(grip, &grips)
        if (clv_distance2(clv_xy(grip->at), probe.at) <=
            probe.reach * (grip->kind == CLV_GRIP_EYE ? 1.4 : 1))
            return *grip;

    const ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvPicker *picker = &tools->picker;
    ClvPlanPart part = clv_picker_part(picker, &probe, CLV_PART_CORNER, is_editable, selection);
    if (part.kind == CLV_PART_NONE)
        part = clv_picker_part(picker, &probe, CLV_PART_EDGE, has_edges, selection);
    if (part.kind == CLV_PART_NONE)
        part = clv_picker_part(picker, &probe, CLV_PART_CORNER, is_editable, nullptr);

    /* On something small, corners and edges would leave nowhere to hold the whole. */
    const ClvScene *scene = picker->scene;
    if (part.kind == CLV_PART_NONE ||
        clv_length2(clv_xy(clv_box_size(
            scene->objects.at[clv_scene_find(scene, part.object)]->bounds))) < 4 * probe.reach)
        part = object_at(workspace, &probe, false);
    return (ClvGrip){part.kind == CLV_PART_NONE ? CLV_GRIP_NONE : CLV_GRIP_PART, .part = part};
}

static const ClvObject *gripped_object(const ClvWorkspace *workspace)
{
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    return scene->objects.at[clv_scene_find(scene, workspace->tools.grip.part.object)];
}

/* With those above and below it, which look the same from the plan. */
static void select_corner(ClvSelection *selection, const ClvObject *object, uint32_t corner,
                          bool selected)
{
    const ClvVec2 at = clv_xy(clv_object_corner(object, corner));
    for (uint32_t i = 0; i < clv_object_count_corners(object); i++)
        if (clv_equal2(clv_xy(clv_object_corner(object, i)), at))
            clv_selection_set_corner(selection, object->id, i, selected);
}

static void select_part(ClvWorkspace *workspace, bool selected)
{
    ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvPlanPart part = workspace->tools.grip.part;
    const ClvObject *object = gripped_object(workspace);
    if (part.kind == CLV_PART_OBJECT) {
        clv_selection_clear_corners(selection);
        clv_selection_set(selection, part.object, selected);
        return;
    }
    select_corner(selection, object, part.corner, selected);
    if (part.kind == CLV_PART_EDGE)
        select_corner(selection, object, clv_object_next_corner(object, part.corner), selected);
    const bool is_wall = part.kind == CLV_PART_EDGE && clv_object_is_prism(object) && selected;
    selection->side = (ClvSideRef){is_wall ? part.object : 0, CLV_FIRST_WALL + part.corner, false};
}

static bool is_part_selected(const ClvWorkspace *workspace)
{
    const ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvPlanPart part = workspace->tools.grip.part;
    if (part.kind == CLV_PART_OBJECT)
        return clv_selection_has(selection, part.object);
    const uint32_t next = clv_object_next_corner(gripped_object(workspace), part.corner);
    return clv_selection_has_corner(selection, part.object, part.corner) &&
           (part.kind == CLV_PART_CORNER || clv_selection_has_corner(selection, part.object, next));
}

static bool is_additive(const ClvTools *tools)
{
    return tools->press.modifiers & (CLV_SHIFT | CLV_CONTROL);
}

/* A corner that several selected objects share is dragged in all of them. */
static void select_shared_corners(ClvWorkspace *workspace)
{
    ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    CLV_AUTO_ARRAY ClvIndices indices = {};
    clv_selection_list(selection, scene, &indices);
    CLV_EACH(index, &indices) {
        const ClvObject *object = scene->objects.at[*index];
        for (uint32_t i = 0; !object->locked && i < clv_object_count_corners(object); i++)
            if (clv_equal2(clv_xy(clv_object_corner(object, i)), workspace->tools.grip.part.at))
                clv_selection_set_corner(selection, object->id, i, true);
    }
}

static void press_part(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvPlanPart part = tools->grip.part;
    tools->was_selected = is_part_selected(workspace);
    if (!tools->was_selected && !is_additive(tools)) {
        if (part.kind == CLV_PART_OBJECT || !clv_selection_has(selection, part.object)) {
            clv_selection_clear(selection);
            tools->has_pivot = false;
        }
        clv_selection_clear_corners(selection);
    }
    select_part(workspace, true);
    if (part.kind == CLV_PART_CORNER)
        select_shared_corners(workspace);
    clv_document_selection_changed(workspace->document);
}

/* An imported level is one mesh, and must not move by accident. */
static bool starts_box(const ClvWorkspace *workspace)
{
    const ClvGrip *grip = &workspace->tools.grip;
    return grip->kind == CLV_GRIP_NONE ||
           (grip->kind == CLV_GRIP_PART && grip->part.kind == CLV_PART_OBJECT &&
            !clv_selection_has(clv_workspace_selection(workspace), grip->part.object) &&
            (is_additive(&workspace->tools) || gripped_object(workspace)->type == CLV_OBJECT_MESH));
}

/* That of the object under the pointer; empty unless it is a step. */
static ClvRun gripped_staircase(const ClvWorkspace *workspace)
{
    const ClvGrip *grip = &workspace->tools.grip;
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    const uint32_t index = grip->kind == CLV_GRIP_PART && grip->part.kind == CLV_PART_OBJECT
                               ? clv_scene_find(scene, grip->part.object)
                               : CLV_NO_OBJECT;
    const ClvRun steps = index == CLV_NO_OBJECT ? (ClvRun){} : clv_find_staircase(scene, index);
    return steps.count > 1 ? steps : (ClvRun){};
}

static void press(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    tools->grip = grip_at(workspace);
    tools->was_selected = false;
    const ClvPlanPart part = tools->grip.part;
    if (tools->grip.kind == CLV_GRIP_PART && part.kind == CLV_PART_EDGE &&
        tools->pointer.clicks == 2) {
        const ClvSnapRules rules = {clv_tools_snap_step(workspace), false, true, has_edges,
                                    clv_workspace_selection(workspace)};
        const ClvProbePoint probe = clv_tools_probe(workspace, part.at);
        clv_edit_add_corner(workspace, part.object, part.corner,
                            clv_picker_snap(&tools->picker, &probe, &rules).at);
        tools->grip = (ClvGrip){CLV_GRIP_NONE, .part.kind = CLV_PART_NONE};
        tools->pressed = false;
    } else if (starts_box(workspace)) {
        tools->grip.kind = CLV_GRIP_BOX;
    } else if (tools->grip.kind == CLV_GRIP_PART) {
        press_part(workspace);
    }
    tools->grip_bounds = clv_document_settled_selected(workspace->document)->bounds;
}

static bool box_holds(ClvBox box, ClvVec3 point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y;
}

/* Whole objects if it holds any, and otherwise corners. */
static void select_box(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvVec3 ends[2] = {clv_lift(tools->press.at, 0), clv_lift(tools->pointer.at, 0)};
    const ClvBox box = clv_box_of(ends, 2);
    const ClvProbePoint probe = clv_tools_probe(workspace, tools->pointer.at);
    CLV_AUTO_ARRAY ClvObjects near = {};
    clv_picker_near(&tools->picker, &probe, box, &near);
    bool any_whole = false;
    CLV_EACH(object, &near) {
        if (!(*object)->locked && box_holds(box, (*object)->bounds.min) &&
            box_holds(box, (*object)->bounds.max)) {
            clv_selection_set(selection, (*object)->id, true);
            any_whole = true;
        }
    }
    CLV_EACH(object, &near)
        for (uint32_t i = 0;
             !any_whole && !(*object)->locked && i < clv_object_count_corners(*object); i++)
            if (box_holds(box, clv_object_corner(*object, i)))
                clv_selection_set_corner(selection, (*object)->id, i, true);
}

static void click(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    ClvSelection *selection = clv_workspace_selection(workspace);
    const ClvProbePoint probe = clv_tools_probe(workspace, tools->pointer.at);
    const ClvRun steps = tools->press.clicks == 2 ? gripped_staircase(workspace) : (ClvRun){};
    if (steps.count > 0) {
        for (uint32_t i = steps.first; i < steps.first + steps.count; i++)
            clv_selection_set(selection, tools->picker.scene->objects.at[i]->id, true);
    } else if (tools->was_selected && is_additive(tools)) {
        select_part(workspace, false);
    } else if (tools->grip.part.kind == CLV_PART_OBJECT) {
        if (tools->was_selected && clv_selection_count(selection) == 1)
            tools->grip.part = object_at(workspace, &probe, true);
        if (!is_additive(tools))
            clv_selection_clear(selection);
        select_part(workspace, true);
    }
    tools->last_click = probe.at;
    clv_inspector_reveal_at(workspace, probe.at, probe.reach);
}

static void release(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const bool is_box = tools->grip.kind == CLV_GRIP_BOX;
    if (is_box && !is_additive(tools))
        clv_selection_clear(clv_workspace_selection(workspace));
    if (is_box && tools->dragging)
        select_box(workspace);
    else if ((is_box || tools->grip.kind == CLV_GRIP_PART) && !tools->dragging)
        click(workspace);
    else
        return;
    tools->grip.kind = CLV_GRIP_NONE;
    clv_document_selection_changed(workspace->document);
}

void clv_select_pointer(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    tools->snap = (ClvSnap){CLV_SNAP_FREE, tools->pointer.at};
    if (phase == CLV_PRESS)
        press(workspace);
    else if (tools->dragging)
        clv_drag_update(workspace);
    else if (!tools->pressed)
        tools->grip = grip_at(workspace);
    if (phase == CLV_RELEASE)
        release(workspace);
}

const char *clv_select_hint(ClvWorkspace *workspace)
{
    static const char *const of_grips[] = {
        [CLV_GRIP_BOX] = N_("Whole objects in the box are selected, or else corners"),
        [CLV_GRIP_SCALE] = N_("Drag to scale; Shift keeps the proportions, Ctrl shears"),
        [CLV_GRIP_ROTATE] = N_("Drag to rotate about the pivot; Alt turns freely"),
        [CLV_GRIP_PIVOT] = N_("Drag to move the pivot"),
        [CLV_GRIP_EYE] = N_("Drag to move the eye"),
        [CLV_GRIP_GAZE] = N_("Drag to turn the eye"),
        [CLV_GRIP_AXIS] = N_("Drag to move along this axis"),
        [CLV_GRIP_CORNER] = N_("Click to put the arrows on this corner"),
        [CLV_GRIP_LEVEL] = N_("Drag up or down to change its height"),
        [CLV_GRIP_TEXTURE] = nullptr,
    };
    static const char *const of_parts[] = {
        [CLV_PART_OBJECT] = N_(
            "Drag to move; click again for the object beneath; Shift+click adds to the selection"),
        [CLV_PART_EDGE] = N_("Drag to move the edge; double-click to add a corner"),
        [CLV_PART_CORNER] =
            N_("Drag to move the corner; Delete removes it; Alt turns snapping off"),
    };
    if (gripped_staircase(workspace).count > 0)
        return _("Drag to move; double-click to select the whole staircase");
    const ClvGrip *grip = &workspace->tools.grip;
    const char *hint =
        grip->kind == CLV_GRIP_PART ? of_parts[grip->part.kind] : of_grips[grip->kind];
    return hint ? _(hint) : nullptr;
}
