/* Selecting and dragging in the viewport. */
#include "editor/tool_private.h"
#include "study/lineage.h"

/* In pixels. */
constexpr int ARROW_LENGTH = 70;
constexpr int ARROW_GAP = 14;

/* The nearest come first. Further ones would be a blur, and each costs a ray. */
constexpr int MAX_TRIED_LIGHTS = 500;
constexpr int MAX_LIGHTS = 120;

bool clv_tools_gizmo(ClvWorkspace *workspace, ClvVec3 *origin)
{
    const ClvSelected *selected = clv_document_selected(workspace->document);
    *origin = clv_box_centre(selected->bounds);
    /* Rooms and blocks are shaped in the plan, and here by their floors and ceilings. */
    return clv_selected_count_unlocked(selected, ~CLV_PRISM_TYPES) > 0 &&
           workspace->tools.settings.tool != CLV_TOOL_PAINT;
}

void clv_tools_sight_grips(ClvWorkspace *workspace, const ClvView *view, ClvGrips *grips)
{
    ClvVec3 origin;
    if (!clv_tools_gizmo(workspace, &origin))
        return;
    const ClvObject *only = clv_selection_only(clv_workspace_selection(workspace),
                                               clv_document_scene(workspace->document));
    for (uint32_t i = 0; only && i < clv_object_count_corners(only); i++)
        if (clv_view_depth(view, clv_object_corner(only, i)) > view->near)
            clv_array_push(grips, {CLV_GRIP_CORNER,
                                   {CLV_PART_CORNER, only->id, i, {0, 0}},
                                   .at = clv_object_corner(only, i)});
    for (int axis = 0; axis < 3 && clv_view_depth(view, origin) > view->near; axis++) {
        const ClvVec3 tip =
            clv_advance(origin, clv_axis(axis), ARROW_LENGTH * clv_view_pixel_size(view, origin));
        /* An arrow that points at the eye could not be steered. */
        if (clv_view_depth(view, tip) > view->near &&
            clv_distance2(clv_view_project(view, tip), clv_view_project(view, origin)) > ARROW_GAP)
            clv_array_push(grips, {CLV_GRIP_AXIS, .axis = axis, .at = tip});
    }
}

static ClvGrip handle_at(ClvWorkspace *workspace)
{
    const ClvSightPointer *sight = &workspace->tools.sight;
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_sight_grips(workspace, &sight->view, &grips);
    ClvVec3 origin;
    clv_tools_gizmo(workspace, &origin);
    ClvGrip best = {CLV_GRIP_NONE, .axis = 0};
    double nearest = CLV_REACH;
    CLV_EACH(grip, &grips) {
        ClvVec2 at = clv_view_project(&sight->view, grip->at);
        if (grip->kind == CLV_GRIP_AXIS)
            at = clv_nearest_on_segment(clv_lerp2(clv_view_project(&sight->view, origin), at, 0.2),
                                        at, sight->at);
        if (clv_distance2(at, sight->at) < nearest) {
            nearest = clv_distance2(at, sight->at);
            best = *grip;
        }
    }
    return best;
}

void clv_tools_sight_lights(ClvWorkspace *workspace, const ClvView *view, ClvObjects *lights)
{
    if (!clv_option_is_on(&workspace->options, CLV_OPTION_MARKERS))
        return;
    const ClvObjects *objects = &clv_document_scene(workspace->document)->objects;
    CLV_AUTO_ARRAY ClvRanks depths = {};
    for (uint32_t i = 0; i < objects->count; i++) {
        const ClvObject *object = objects->at[i];
        if (object->type == CLV_OBJECT_LIGHT && !object->hidden &&
            !clv_view_outcode(view, object->light.position))
            clv_array_push(&depths, {i, clv_view_depth(view, object->light.position)});
    }
    clv_array_sort(&depths, clv_compare_ranks);
    for (uint32_t i = 0; i < MIN(depths.count, MAX_TRIED_LIGHTS) && lights->count < MAX_LIGHTS;
         i++) {
        ClvObject *light = objects->at[depths.at[i].subject];
        ClvRay ray = clv_view_ray(view, clv_view_project(view, light->light.position));
        ray.to = depths.at[i].figure;
        if (clv_selection_has(clv_workspace_selection(workspace), light->id) ||
            !clv_workspace_cast(workspace, &ray, &(ClvHit){}))
            clv_array_push(lights, light);
    }
}

static const ClvObject *light_at(ClvWorkspace *workspace)
{
    const ClvSightPointer *sight = &workspace->tools.sight;
    CLV_AUTO_ARRAY ClvObjects lights = {};
    clv_tools_sight_lights(workspace, &sight->view, &lights);
    CLV_EACH(light, &lights)
        if (!(*light)->locked &&
            clv_distance2(clv_view_project(&sight->view, (*light)->light.position), sight->at) <=
                CLV_REACH)
            return *light;
    return nullptr;
}

static ClvGrip grip_at(ClvWorkspace *workspace)
{
    const ClvGrip handle = handle_at(workspace);
    ClvSeen hit;
    if (handle.kind != CLV_GRIP_NONE ||
        !clv_workspace_pick(
            workspace, clv_view_ray(&workspace->tools.sight.view, workspace->tools.sight.at), &hit))
        return handle;
    const bool is_level = hit.object && clv_object_is_prism(hit.object) && !hit.object->locked &&
                          hit.side.side < CLV_FIRST_WALL;
    /* Only of a selected object, so that a stray drag changes nothing. */
    if (!is_level || !clv_selection_has(clv_workspace_selection(workspace), hit.object->id))
        return handle;
    return (ClvGrip){CLV_GRIP_LEVEL,
                     {CLV_PART_OBJECT, hit.object->id, hit.side.side, {0, 0}},
                     .axis = 2,
                     .at = hit.point};
}

/* How far along the grip's axis the pointer is. */
static double along_axis(const ClvSightPointer *sight, const ClvGrip *grip)
{
    const ClvRay ray = clv_view_ray(&sight->view, sight->at);
    const ClvVec3 direction = clv_normalize(ray.direction), apart = clv_sub(ray.origin, grip->at);
    const double agreement = direction.at[grip->axis];
    /* Seen end on, the axis has no length on screen; up then means up. */
    if (fabs(clv_normalize(sight->view.forward).at[grip->axis]) > 0.9)
        return -sight->at.y * clv_view_pixel_size(&sight->view, grip->at);
    return (apart.at[grip->axis] - agreement * clv_dot(apart, direction)) /
           MAX(1 - agreement * agreement, 1e-6);
}

static void drag_level(ClvWorkspace *workspace, double distance)
{
    ClvTools *tools = &workspace->tools;
    const uint32_t level = tools->grip.part.corner;
    ClvScene *scene = clv_document_begin(workspace->document);
    const uint32_t index = clv_scene_find(scene, tools->grip.part.object);
    ClvObject *object = clv_object_copy(scene->objects.at[index]);
    ClvLevel *levels = object->prism.levels;
    const double height = levels[level].height + distance;
    levels[level].height = level == CLV_TOP ? MAX(height, levels[CLV_BOTTOM].height)
                                            : MIN(height, levels[CLV_TOP].height);
    clv_tools_show_number(tools, level == CLV_TOP ? _("Top") : _("Bottom"), levels[level].height,
                          "");
    clv_scene_replace(scene, index, object);
    if (clv_document_preview(workspace->document, scene))
        tools->step_name = level == CLV_TOP ? _("Move Top") : _("Move Bottom");
}

static void drag(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const ClvGrip *grip = &tools->grip;
    const double moved = along_axis(&tools->sight, grip) - along_axis(&tools->sight_press, grip);
    /* Steps are lower than walls are thick, so heights snap finer than the plan does. */
    const double distance =
        clv_round_to(moved, clv_tools_snap_step(workspace) / (grip->axis == 2 ? 2 : 1));
    if (grip->kind == CLV_GRIP_AXIS) {
        clv_tools_show_number(tools, (const char *[]){"Δx", "Δy", "Δz"}[grip->axis], distance, "");
        clv_edit_preview_transform(
            workspace, clv_transform_move(clv_scale(clv_axis(grip->axis), distance)), _("Move"));
    } else {
        drag_level(workspace, distance);
    }
    if (distance == 0) {
        tools->step_name = nullptr;
        clv_document_cancel_preview(workspace->document);
    }
}

static void click(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    ClvSelection *selection = clv_workspace_selection(workspace);
    const bool additive = tools->sight.modifiers & (CLV_SHIFT | CLV_CONTROL);
    if (tools->grip.kind == CLV_GRIP_CORNER) {
        const ClvPlanPart part = tools->grip.part;
        const bool had = clv_selection_has_corner(selection, part.object, part.corner);
        if (!additive)
            clv_selection_clear_corners(selection);
        clv_selection_set_corner(selection, part.object, part.corner, !had);
        return;
    }
    ClvSeen hit = {.fragment = CLV_NO_FRAGMENT};
    const ClvRay ray = clv_view_ray(&tools->sight.view, tools->sight.at);
    clv_workspace_pick(workspace, ray, &hit);
    const ClvObject *light = light_at(workspace);
    const ClvObject *object = light ?: hit.object && !hit.object->locked ? hit.object : nullptr;
    if (!additive)
        clv_selection_clear(selection);
    clv_selection_clear_corners(selection);
    if (object)
        clv_selection_set(selection, object->id, !clv_selection_has(selection, object->id));
    if (object && !light && clv_selection_has(selection, object->id))
        selection->side = hit.side;
    if (!light)
        clv_inspector_reveal_hit(workspace, &ray, hit.fragment);
}

void clv_gizmo_sight(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    if (phase == CLV_PRESS || !tools->pressed) {
        tools->grip = grip_at(workspace);
    } else if (tools->dragging &&
               (tools->grip.kind == CLV_GRIP_AXIS || tools->grip.kind == CLV_GRIP_LEVEL)) {
        drag(workspace);
    } else if (phase == CLV_RELEASE && !tools->dragging && tools->grip.kind != CLV_GRIP_AXIS) {
        click(workspace);
        clv_document_selection_changed(workspace->document);
    }
}
