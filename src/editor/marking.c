/* Gathers a pane's marks, and makes those of the editor's selection and of a frozen camera. */
#include "editor/marker.h"

/* More selected faces than this would bury the picture under their outlines. */
#define MAX_OUTLINED_FACES 4000

#define FRUSTUM_COLOR 0x33c7deU

/* The edges of a shape itself, since those of its faces would show every cut. */
static void outline_prism(ClvMarker *marker, const ClvPrism *prism, ClvInk line)
{
    const ClvOutline *outline = &prism->outline;
    for (uint32_t i = 0; i < outline->corners.count; i++) {
        const ClvVec2 from = outline->corners.at[i],
                      to = outline->corners.at[clv_outline_next(outline, i)];
        ClvVec3 ends[2];
        for (int level = CLV_BOTTOM; level <= CLV_TOP; level++) {
            ends[level] = clv_lift(from, clv_prism_height(prism, level, from));
            clv_overlay_add_line(&marker->marks->overlay, ends[level],
                                 clv_lift(to, clv_prism_height(prism, level, to)), line);
        }
        clv_overlay_add_line(&marker->marks->overlay, ends[0], ends[1], line);
    }
}

static void mark_object(ClvMarker *marker, const ClvWorld *world, uint32_t index)
{
    const ClvObject *object = world->scene->objects.at[index];
    const ClvSideRef side = clv_document_selection(marker->workspace->document)->side;
    const ClvInk line = clv_marker_ink(marker, CLV_SELECTION_COLOR, 1, 0.25, 1.5);
    if (clv_object_is_prism(object))
        outline_prism(marker, &object->prism, line);
    else if (object->type == CLV_OBJECT_MESH)
        clv_overlay_add_box(&marker->marks->overlay, object->bounds, line);
    const bool by_faces = object->type == CLV_OBJECT_POLYGON || object->type == CLV_OBJECT_BRUSH;
    /* A tint would hide the very texture that is being painted. */
    const bool fills = marker->workspace->tools.settings.tool != CLV_TOOL_PAINT;
    for (uint32_t i = world->surfaces.starts.at[index];
         (by_faces || side.object == object->id) && i < world->surfaces.starts.at[index + 1]; i++) {
        const ClvFace *face = &world->surfaces.faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&world->surfaces.polygons, i);
        const bool is_side =
            side.object == object->id && side.side == face->side && side.upper == face->upper;
        if (is_side && fills)
            clv_overlay_add_sheet(&marker->marks->overlay, winding,
                                  clv_marker_ink(marker, CLV_SELECTION_COLOR, 0.16, 0, 0));
        if (by_faces || (is_side && !clv_object_is_prism(object)))
            clv_overlay_add_loop(&marker->marks->overlay, winding, line);
    }
}

static void mark_selection(ClvMarker *marker, const ClvWorld *world)
{
    CLV_AUTO_ARRAY ClvIndices indices = {0};
    clv_selection_list(clv_document_selection(marker->workspace->document), world->scene, &indices);
    CLV_EACH(index, &indices)
        if (marker->marks->overlay.lines.count < 4 * MAX_OUTLINED_FACES)
            mark_object(marker, world, *index);
}

static void mark_frustum(ClvMarker *marker, const ClvView *view, ClvBox bounds)
{
    double depth = view->near;
    for (int corner = 0; corner < 8; corner++)
        depth = MAX(depth, MIN(clv_view_depth(view, clv_box_corner(bounds, corner)), view->far));
    ClvVec3 ends[2][4];
    for (int i = 0; i < 4; i++) {
        const ClvRay ray = clv_view_ray(
            view, clv_vec2(i == 1 || i == 2 ? view->width : 0, i >= 2 ? view->height : 0));
        ends[0][i] = clv_advance(ray.origin, ray.direction, view->near);
        ends[1][i] = clv_advance(ray.origin, ray.direction, depth);
        clv_overlay_add_line(&marker->marks->overlay, ray.origin, ends[1][i],
                             clv_marker_ink(marker, FRUSTUM_COLOR, 1, 0.35, 1.5));
    }
    clv_mark_polygon(marker, (ClvWinding){ends[0], 4}, FRUSTUM_COLOR, 0.3, 1.5);
    clv_mark_polygon(marker, (ClvWinding){ends[1], 4}, FRUSTUM_COLOR, 0, 1.5);
    clv_marks_add_label(marker->marks, view->position, 0x1b8596, "%s", _("frozen eye"));
}

static void mark_frozen(ClvMarker *marker, const ClvWorld *world)
{
    ClvFrameReport *report = marker->workspace->inspector.report;
    if (!report || report->world != world)
        return;
    marker->marks->tints.report = clv_report_ref(report);
    mark_frustum(marker, &report->view, world->bsp->tree.bounds);
}

static void mark_refiling(ClvMarker *marker, const ClvRefiling *refiling)
{
    CLV_AUTO_ARRAY ClvIndices indices = {0};
    clv_selection_list(clv_document_selection(marker->workspace->document), refiling->scene,
                       &indices);
    const ClvBox home =
        indices.count == 1 ? clv_dynamic_home(refiling->dynamic, indices.at[0]) : clv_box_empty();
    if (clv_box_is_empty(home))
        return;
    clv_overlay_add_box(&marker->marks->overlay, home,
                        clv_marker_ink(marker, FRUSTUM_COLOR, 1, 0.4, 2));
    if (refiling->moves > 0 && marker->in_plan && !marker->marks->caption)
        marker->marks->caption =
            g_strdup_printf(_("Moves: %u. Times refiled: %u"), refiling->moves, refiling->refiles);
}

void clv_inspector_mark(ClvWorkspace *workspace, ClvPane pane, ClvMarks *marks)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvWorld *world = clv_document_world(workspace->document);
    if (!inspector->subject || !world)
        return;
    ClvMarker marker = {
        workspace, inspector->subject, inspector->subject->tree, pane == CLV_IN_PLAN, marks, {0}};
    marks->tints.world = world;
    marks->tints.coloring = clv_option_choice(&workspace->options, CLV_OPTION_COLORING);
    if (clv_option_is_on(&workspace->options, CLV_OPTION_FREEZE))
        mark_frozen(&marker, world);
    clv_mark_tree(&marker);
    if (inspector->refiling.dynamic)
        mark_refiling(&marker, &inspector->refiling);
    if (pane == CLV_IN_VIEWPORT)
        mark_selection(&marker, world);
    clv_arena_clear(&marker.arena);
}
