/* The paint tool: giving faces a material, picking one up, and moving textures. */
#include "editor/format.h"
#include "editor/materials.h"
#include "editor/tool_private.h"

/* Of sideways dragging. */
constexpr double DEGREES_PER_PIXEL = 0.5;
constexpr double PIXELS_TO_DOUBLE = 150.0;

static void select_side(ClvWorkspace *workspace, ClvSideRef side)
{
    ClvSelection *selection = clv_workspace_selection(workspace);
    clv_selection_clear(selection);
    clv_selection_set(selection, side.object, true);
    selection->side = side;
    clv_document_selection_changed(workspace->document);
}

static void dab(ClvWorkspace *workspace, const ClvSeen *hit, ClvModifiers modifiers)
{
    const ClvWorld *world = clv_document_world(workspace->document);
    if (modifiers & CLV_CONTROL) {
        clv_tools_set_material(
            workspace,
            world->surfaces.materials.at[clv_world_fragment_face(world, hit->fragment)->material]);
        return;
    }
    if (!hit->object || hit->object->locked)
        return;
    ClvScene *scene = clv_document_begin(workspace->document);
    const int32_t material = clv_tools_use_material(workspace, scene);
    const uint32_t index = clv_scene_find(scene, hit->side.object);
    if (modifiers & CLV_SHIFT) {
        clv_paint_object(scene, index, material);
    } else {
        ClvPaint paint = clv_side_paint(scene, hit->side);
        paint.material = material;
        clv_side_set_paint(scene, hit->side, &paint);
    }
    clv_edit_commit(workspace, scene, modifiers & CLV_SHIFT ? _("Paint Object") : _("Paint Face"));
}

/* Where the pointer's ray meets the plane of the face that was pressed. */
static ClvVec3 on_face(const ClvSightPointer *sight, ClvPlane plane)
{
    const ClvRay ray = clv_view_ray(&sight->view, sight->at);
    const double t = -clv_plane_distance(plane, ray.origin) / clv_dot(plane.normal, ray.direction);
    return clv_advance(ray.origin, ray.direction, CLAMP(t, ray.from, ray.to));
}

static void drag_texture(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const ClvSideRef side = clv_workspace_selection(workspace)->side;
    if (!side.object)
        return;
    const bool snaps = clv_tools_snap_step(workspace) > 0;
    const double sideways = tools->sight.at.x - tools->sight_press.at.x;
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvPaint paint = clv_side_paint(scene, side);
    /* The spot that was pressed, before the offset; turning and scaling keep it in place. */
    const ClvVec2 held = clv_sub2(clv_uv_at(&tools->held_map, tools->grip.at), paint.offset);
    ClvVec2 now;
    if (tools->settings.brush == CLV_BRUSH_SHIFT) {
        now = clv_sub2(clv_uv_at(&tools->held_map, on_face(&tools->sight, tools->held_plane)),
                       paint.offset);
        tools->step_name = _("Shift Texture");
    } else if (tools->settings.brush == CLV_BRUSH_TURN) {
        const double angle =
            clv_round_to(paint.rotation - sideways * DEGREES_PER_PIXEL, snaps ? 5 : 0.1);
        const ClvVec2 size =
            clv_vec2(tools->held_size.x * paint.scale.x, tools->held_size.y * paint.scale.y);
        const ClvTransform turn = clv_transform_turn(2, angle - paint.rotation);
        const ClvVec3 turned =
            clv_transform_direction(&turn, clv_vec3(held.x * size.x, held.y * size.y, 0));
        now = clv_vec2(turned.x / size.x, turned.y / size.y);
        paint.rotation = remainder(angle, 360);
        clv_tools_show_number(tools, "", paint.rotation, "°");
        tools->step_name = _("Turn Texture");
    } else {
        const double factor =
            MAX(clv_round_to(exp2(sideways / PIXELS_TO_DOUBLE), snaps ? 0.125 : 0.001), 0.125);
        paint.scale = clv_scale2(paint.scale, factor);
        now = clv_scale2(held, 1 / factor);
        clv_tools_show_number(tools, "×", paint.scale.x, "");
        tools->step_name = _("Scale Texture");
    }
    const ClvVec2 offset = clv_add2(paint.offset, clv_sub2(held, now));
    const double step = snaps && tools->settings.brush == CLV_BRUSH_SHIFT ? 1.0 / 32 : 1.0 / 1024;
    paint.offset = clv_vec2(remainder(clv_round_to(offset.x, step), 1),
                            remainder(clv_round_to(offset.y, step), 1));
    clv_side_set_paint(scene, side, &paint);
    clv_document_preview(workspace->document, scene);
}

static void grab_texture(ClvWorkspace *workspace, const ClvSeen *hit)
{
    ClvTools *tools = &workspace->tools;
    const ClvWorld *world = clv_document_world(workspace->document);
    const ClvFace *face = clv_world_fragment_face(world, hit->fragment);
    tools->grip = (ClvGrip){CLV_GRIP_TEXTURE, .at = hit->point};
    tools->held_map = face->uv;
    tools->held_plane = clv_bsp_fragment_plane(world->bsp, hit->fragment);
    tools->held_size = clv_world_material(world, face)->size;
    if (!(tools->sight.modifiers & CLV_CONTROL))
        return;
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvPaint paint = clv_paint_default();
    paint.material = clv_side_paint(scene, hit->side).material;
    clv_side_set_paint(scene, hit->side, &paint);
    clv_edit_commit(workspace, scene, _("Reset Texture"));
    tools->grip.kind = CLV_GRIP_NONE;
}

void clv_paint_sight(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    if (tools->dragging && tools->grip.kind == CLV_GRIP_TEXTURE)
        drag_texture(workspace);
    if (phase != CLV_PRESS)
        return;
    tools->grip.kind = CLV_GRIP_NONE;
    ClvSeen hit;
    if (!clv_workspace_pick(workspace, clv_view_ray(&tools->sight.view, tools->sight.at), &hit))
        return;
    const bool editable = hit.object && !hit.object->locked;
    if (editable)
        select_side(workspace, hit.side);
    if (tools->settings.brush == CLV_BRUSH_PAINT)
        dab(workspace, &hit, tools->sight.modifiers);
    else if (editable)
        grab_texture(workspace, &hit);
}

/* From above, the faces to paint are the floors. */
void clv_paint_pointer(ClvWorkspace *workspace, ClvPhase phase)
{
    const ClvPointer *pointer = &workspace->tools.pointer;
    workspace->tools.snap = (ClvSnap){CLV_SNAP_FREE, pointer->at};
    ClvSeen hit;
    if (phase == CLV_PRESS && workspace->tools.settings.brush == CLV_BRUSH_PAINT &&
        clv_workspace_pick(workspace, clv_workspace_plan_ray(workspace, pointer->at), &hit))
        dab(workspace, &hit, pointer->modifiers);
}
