/* What dragging each grip of the plan does. Every motion starts again from the settled scene. */
#include "editor/format.h"
#include "editor/tool_private.h"

constexpr int ANGLE_STEP = 15;

static bool stays_put(const ClvObject *object, uint32_t corner, const void *data)
{
    const ClvSelection *selection = data;
    return clv_selection_count_corners(selection) > 0
               ? !clv_selection_has_corner(selection, object->id, corner)
               : !clv_selection_has(selection, object->id);
}

static ClvVec2 snap(ClvWorkspace *workspace, ClvVec2 at)
{
    workspace->tools.snap =
        clv_tools_snap(workspace, at, stays_put, clv_workspace_selection(workspace));
    return workspace->tools.snap.at;
}

static void preview(ClvWorkspace *workspace, ClvTransform transform, const char *name)
{
    const char *refusal = clv_edit_preview_transform(workspace, transform, name);
    if (refusal)
        clv_tools_show(&workspace->tools, "%s", refusal);
}

/* The point that is snapped: the held corner, or the held object's corner nearest the press. */
static ClvVec2 anchor_of(const ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    const ClvObject *object = scene->objects.at[clv_scene_find(scene, tools->grip.part.object)];
    if (tools->grip.part.kind != CLV_PART_OBJECT)
        return clv_xy(clv_object_corner(object, tools->grip.part.corner));
    ClvVec2 nearest = clv_xy(object->bounds.min);
    for (uint32_t i = 0; i < clv_object_count_corners(object); i++) {
        const ClvVec2 corner = clv_xy(clv_object_corner(object, i));
        if (i == 0 ||
            clv_distance2(corner, tools->press.at) < clv_distance2(nearest, tools->press.at))
            nearest = corner;
    }
    return nearest;
}

static void drag_part(ClvWorkspace *workspace)
{
    static const char *const names[] = {[CLV_PART_OBJECT] = N_("Move"),
                                        [CLV_PART_EDGE] = N_("Move Edge"),
                                        [CLV_PART_CORNER] = N_("Move Corner")};
    ClvTools *tools = &workspace->tools;
    const ClvVec2 anchor = anchor_of(workspace);
    const ClvVec2 wanted = clv_add2(anchor, clv_sub2(tools->pointer.at, tools->press.at));
    const ClvVec2 step =
        clv_sub2(tools->pointer.modifiers & CLV_SHIFT
                     ? clv_lock_angle(anchor, wanted, clv_tools_snap_step(workspace))
                     : snap(workspace, wanted),
                 anchor);
    g_autofree char *x = clv_format_number(step.x), *y = clv_format_number(step.y);
    clv_tools_show(tools, "Δx %s   Δy %s", x, y);
    preview(workspace, clv_transform_move(clv_lift(step, 0)), _(names[tools->grip.part.kind]));
}

static void drag_shear(ClvWorkspace *workspace, ClvVec3 fixed, ClvVec3 held, ClvVec2 moved)
{
    const int across = workspace->tools.grip.side.x != 0 ? 0 : 1, along = 1 - across;
    const double slide = clv_round_to(clv_lift(moved, 0).at[along], clv_tools_snap_step(workspace));
    ClvTransform shear = clv_transform_scale(clv_vec3(1, 1, 1));
    shear.rows[along].at[across] = slide / (held.at[across] - fixed.at[across]);
    clv_tools_show_number(&workspace->tools, _("Shear"), slide, "");
    preview(workspace, clv_transform_about(shear, fixed), _("Shear"));
}

static void drag_scale(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const ClvBox bounds = tools->grip_bounds;
    const ClvVec3 side = clv_lift(tools->grip.side, 0);
    ClvVec3 fixed = clv_box_centre(bounds), held = fixed, factors = clv_vec3(1, 1, 1);
    for (int axis = 0; axis < 2; axis++) {
        if (side.at[axis] != 0) {
            held.at[axis] = side.at[axis] > 0 ? bounds.max.at[axis] : bounds.min.at[axis];
            fixed.at[axis] = side.at[axis] > 0 ? bounds.min.at[axis] : bounds.max.at[axis];
        }
    }
    const ClvVec2 moved = clv_sub2(tools->pointer.at, tools->press.at);
    if (tools->pointer.modifiers & CLV_CONTROL && (side.x == 0 || side.y == 0)) {
        drag_shear(workspace, fixed, held, moved);
        return;
    }
    const ClvVec3 wanted = clv_lift(snap(workspace, clv_add2(clv_xy(held), moved)), 0);
    double largest = 0;
    for (int axis = 0; axis < 2; axis++) {
        if (side.at[axis] != 0) {
            factors.at[axis] =
                (wanted.at[axis] - fixed.at[axis]) / (held.at[axis] - fixed.at[axis]);
            largest = MAX(largest, fabs(factors.at[axis]));
        }
    }
    if (tools->pointer.modifiers & CLV_SHIFT)
        factors = clv_vec3(copysign(largest, factors.x), copysign(largest, factors.y), 1);
    if (fabs(factors.x * factors.y) < 1e-9)
        return;
    g_autofree char *width = clv_format_number(fabs(clv_box_size(bounds).x * factors.x));
    g_autofree char *depth = clv_format_number(fabs(clv_box_size(bounds).y * factors.y));
    clv_tools_show(tools, "%s × %s", width, depth);
    preview(workspace, clv_transform_about(clv_transform_scale(factors), fixed), _("Scale"));
}

static double heading(ClvVec2 from, ClvVec2 to)
{
    return clv_degrees(atan2(to.y - from.y, to.x - from.x));
}

static void drag_rotate(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const ClvVec2 pivot = clv_tools_pivot(workspace);
    const double turned =
        remainder(heading(pivot, tools->pointer.at) - heading(pivot, tools->press.at), 360);
    const double angle =
        clv_round_to(turned, tools->pointer.modifiers & CLV_ALT ? 0.1 : ANGLE_STEP);
    clv_tools_show_number(tools, "", angle, "°");
    preview(workspace, clv_transform_about(clv_transform_turn(2, angle), clv_lift(pivot, 0)),
            _("Rotate"));
}

static void drag_eye(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    ClvPose eye = workspace->eye;
    if (tools->grip.kind == CLV_GRIP_GAZE)
        eye.yaw = heading(clv_xy(eye.position), tools->pointer.at);
    else
        eye.position =
            clv_add(tools->grip.at, clv_lift(clv_sub2(tools->pointer.at, tools->press.at), 0));
    clv_workspace_set_eye(workspace, eye);
}

void clv_drag_update(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    switch (tools->grip.kind) {
    case CLV_GRIP_PART:
        drag_part(workspace);
        break;
    case CLV_GRIP_SCALE:
        drag_scale(workspace);
        break;
    case CLV_GRIP_ROTATE:
        drag_rotate(workspace);
        break;
    case CLV_GRIP_PIVOT:
        tools->snap = clv_tools_snap(workspace, tools->pointer.at, nullptr, nullptr);
        tools->pivot = tools->snap.at;
        tools->has_pivot = true;
        break;
    case CLV_GRIP_EYE:
    case CLV_GRIP_GAZE:
        drag_eye(workspace);
        break;
    default:
        break;
    }
}
