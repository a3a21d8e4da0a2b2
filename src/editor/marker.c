/* Gathers a pane's marks, and makes those of the editor's selection and of a frozen camera. */
#include "editor/marker_private.h"
#include "editor/playback.h"

/* More selected faces than this would bury the picture under their outlines. */
constexpr int MAX_OUTLINED_FACES = 4000;

constexpr uint32_t FRUSTUM_COLOR = 0x33c7deU;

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
            clv_overlay_add_line(&marker->marks.overlay, ends[level],
                                 clv_lift(to, clv_prism_height(prism, level, to)), line);
        }
        clv_overlay_add_line(&marker->marks.overlay, ends[0], ends[1], line);
    }
}

static void mark_object(ClvMarker *marker, uint32_t index)
{
    const ClvWorld *world = marker->world;
    const ClvObject *object = world->scene->objects.at[index];
    const ClvSideRef side = marker->side;
    const ClvInk line = clv_marker_ink(marker, CLV_SELECTION_COLOR, 1, 0.25, 1.5);
    if (clv_object_is_prism(object))
        outline_prism(marker, &object->prism, line);
    else if (object->type == CLV_OBJECT_MESH)
        clv_overlay_add_box(&marker->marks.overlay, object->bounds, line);
    const bool by_faces = object->type == CLV_OBJECT_POLYGON || object->type == CLV_OBJECT_BRUSH;
    /* A tint would hide the very texture that is being painted. */
    const bool fills = !marker->is_painting;
    for (uint32_t i = world->surfaces.starts.at[index];
         (by_faces || side.object == object->id) && i < world->surfaces.starts.at[index + 1]; i++) {
        const ClvFace *face = &world->surfaces.faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&world->surfaces.polygons, i);
        const bool is_side =
            side.object == object->id && side.side == face->side && side.upper == face->upper;
        if (is_side && fills)
            clv_overlay_add_sheet(&marker->marks.overlay, winding,
                                  clv_marker_ink(marker, CLV_SELECTION_COLOR, 0.16, 0, 0));
        if (by_faces || (is_side && !clv_object_is_prism(object)))
            clv_overlay_add_loop(&marker->marks.overlay, winding, line);
    }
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
        clv_overlay_add_line(&marker->marks.overlay, ray.origin, ends[1][i],
                             clv_marker_ink(marker, FRUSTUM_COLOR, 1, 0.35, 1.5));
    }
    clv_mark_polygon(marker, (ClvWinding){ends[0], 4}, FRUSTUM_COLOR, 0.3, 1.5);
    clv_mark_polygon(marker, (ClvWinding){ends[1], 4}, FRUSTUM_COLOR, 0, 1.5);
    clv_marks_add_label(&marker->marks, view->position, 0x1b8596, "%s", _("frozen eye"));
}

static void mark_refiling(ClvMarker *marker)
{
    clv_overlay_add_box(&marker->marks.overlay, marker->home,
                        clv_marker_ink(marker, FRUSTUM_COLOR, 1, 0.4, 2));
    if (marker->moves > 0 && marker->in_plan && !marker->marks.caption)
        marker->marks.caption =
            g_strdup_printf(_("Moves: %u. Times refiled: %u"), marker->moves, marker->refiles);
}

static void mark(ClvMarker *marker)
{
    ClvMarks *marks = &marker->marks;
    marks->tints.world = marker->world;
    marks->tints.coloring = clv_option_choice(&marker->options, CLV_OPTION_COLORING);
    if (marker->frozen) {
        marks->tints.report = clv_report_ref(marker->frozen);
        mark_frustum(marker, &marker->frozen->view, marker->world->bsp->tree.bounds);
    }
    clv_mark_tree(marker);
    if (!clv_box_is_empty(marker->home))
        mark_refiling(marker);
    CLV_EACH(index, &marker->selected)
        if (marks->overlay.lines.count < 4 * MAX_OUTLINED_FACES)
            mark_object(marker, *index);
    clv_arena_clear(&marker->arena);
}

const ClvMarks *clv_marker_marks(ClvMarker *marker)
{
    if (g_once_init_enter(&marker->is_marked)) {
        if (marker->world)
            mark(marker);
        g_once_init_leave(&marker->is_marked, true);
    }
    return &marker->marks;
}

static ClvBox home_of(const ClvSelection *selection, const ClvRefiling *refiling)
{
    CLV_AUTO_ARRAY ClvIndices indices = {};
    if (refiling->dynamic && clv_selection_count(selection) == 1)
        clv_selection_list(selection, refiling->scene, &indices);
    return indices.count == 1 ? clv_dynamic_home(refiling->dynamic, indices.at[0])
                              : clv_box_empty();
}

ClvMarker *clv_marker_new(ClvWorkspace *workspace, ClvPane pane)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvSelection *selection = clv_workspace_selection(workspace);
    ClvWorld *world = clv_document_world(workspace->document);
    ClvMarker *marker = g_atomic_rc_box_new0(ClvMarker);
    if (!inspector->subject || !world)
        return marker;
    const bool plays = clv_playback_count(inspector) > 0;
    const bool is_frozen = clv_option_is_on(&workspace->options, CLV_OPTION_FREEZE) &&
                           inspector->report && inspector->report->world == world;
    *marker = (ClvMarker){
        .in_plan = pane == CLV_IN_PLAN,
        .options = workspace->options,
        .world = clv_world_ref(world),
        .subject = clv_subject_ref(inspector->subject),
        .tree = inspector->subject->tree,
        .shows_place = plays || clv_inspector_is_shown(workspace),
        .place = inspector->place,
        .hover = inspector->hover,
        .fragment = inspector->fragment,
        .position = workspace->eye.position,
        .studied_eye = clv_inspector_eye(workspace),
        .play = plays ? clv_play_ref(inspector->play) : nullptr,
        .step = plays ? clv_playback_step(inspector) : 0,
        .frozen = is_frozen ? clv_report_ref(inspector->report) : nullptr,
        .side = selection->side,
        .is_painting = workspace->tools.settings.tool == CLV_TOOL_PAINT,
        .home = home_of(selection, &inspector->refiling),
        .moves = inspector->refiling.moves,
        .refiles = inspector->refiling.refiles,
    };
    if (pane == CLV_IN_VIEWPORT && world->scene == clv_document_scene(workspace->document)) {
        marker->selected = clv_document_selected(workspace->document)->indices;
        clv_array_unshare(&marker->selected);
    } else if (pane == CLV_IN_VIEWPORT) {
        clv_selection_list(selection, world->scene, &marker->selected);
    }
    return marker;
}

ClvMarker *clv_marker_ref(ClvMarker *marker)
{
    return g_atomic_rc_box_acquire(marker);
}

static void marker_clear(void *data)
{
    ClvMarker *marker = data;
    clv_marks_clear(&marker->marks);
    clv_array_clear(&marker->selected);
    clv_report_unref(marker->frozen);
    clv_play_unref(marker->play);
    clv_subject_unref(marker->subject);
    clv_world_unref(marker->world);
}

void clv_marker_unref(ClvMarker *marker)
{
    if (marker)
        g_atomic_rc_box_release_full(marker, marker_clear);
}
