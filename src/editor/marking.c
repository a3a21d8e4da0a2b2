/* Turns the selections of the editor and of the inspector into marks. */
#include "editor/workspace.h"

/* More selected faces than this would bury the picture under their outlines. */
#define MAX_OUTLINED_FACES 4000

typedef struct {
    ClvWorkspace *workspace;
    const ClvTree *tree;
    bool in_plan;
    ClvMarks *marks;
    ClvArena arena;
} Marker;

/* Nothing hides a mark in the plan. */
static ClvInk ink(const Marker *marker, uint32_t color, double alpha, double dimming, double width)
{
    return (ClvInk){clv_with_alpha(color, alpha), marker->in_plan ? 1 : (float)dimming,
                    (float)width};
}

static void mark_polygon(Marker *marker, ClvWinding winding, uint32_t color, double fill,
                         double width)
{
    if (fill > 0)
        clv_overlay_add_sheet(&marker->marks->overlay, winding, ink(marker, color, fill, 0.3, 0));
    if (width > 0)
        clv_overlay_add_loop(&marker->marks->overlay, winding, ink(marker, color, 1, 0.4, width));
}

static ClvWinding slice(Marker *marker, ClvPlace place, double height)
{
    return clv_tree_section(&marker->arena, marker->tree, place, (ClvPlane){clv_axis(2), height});
}

/* The two halves of the node's cell, each with its letter, so that colour is not the only cue. */
static void mark_halves(Marker *marker, uint32_t node, ClvWinding section)
{
    static const char *const names[2] = {N_("front"), N_("back")};
    for (int side = 0; side < 2; side++) {
        const uint32_t color = side == CLV_FRONT_CHILD ? CLV_FRONT_COLOR : CLV_BACK_COLOR;
        const ClvWinding half =
            slice(marker, (ClvPlace){node, side}, clv_winding_centre(section).z);
        mark_polygon(marker, half, color, 0.2, 0);
        if (half.count > 0)
            clv_marks_add_label(marker->marks, clv_winding_centre(half), color, "%s",
                                _(names[side]));
    }
}

static void mark_node(Marker *marker, uint32_t node, bool selected)
{
    const ClvNodeInfo info = clv_tree_node(marker->tree, node);
    const ClvWinding section = clv_tree_section(&marker->arena, marker->tree,
                                                (ClvPlace){node, CLV_WHOLE_NODE}, info.plane);
    const bool upright = fabs(info.plane.normal.z) < 0.5;
    if (section.count == 0)
        return;
    if (selected && marker->in_plan && upright)
        mark_halves(marker, node, section);
    mark_polygon(marker, section, CLV_PLANE_COLOR, selected ? 0.3 : 0.14, selected ? 2.5 : 1.25);
    if (selected && marker->in_plan && !upright) {
        g_autofree char *equation = clv_plane_to_text(info.plane);
        clv_marks_add_label(marker->marks, clv_winding_centre(section), CLV_PLANE_COLOR,
                            info.plane.normal.z > 0 ? _("%s, front above") : _("%s, front below"),
                            equation);
    }
    if (!selected || !clv_subject_is_ours(marker->workspace->inspector.subject) ||
        (marker->in_plan && upright))
        return;
    for (int side = 0; side < 2; side++) {
        const uint32_t child = clv_tree_child(marker->tree, node, side);
        const ClvNodeInfo below = clv_tree_node(marker->tree, child == CLV_NO_NODE ? node : child);
        if (child != CLV_NO_NODE)
            marker->marks->tints.sides[side] =
                (ClvRun){below.first_fragment, below.fragment_end - below.first_fragment};
    }
}

static void mark_cell(Marker *marker, ClvPlace cell, bool selected)
{
    const uint32_t color = cell.slot == CLV_FRONT_CHILD ? CLV_FRONT_COLOR : CLV_BACK_COLOR;
    CLV_AUTO_ARRAY ClvWindings faces = {0};
    clv_tree_cell_faces(&marker->arena, marker->tree, cell, &faces);
    CLV_EACH(face, &faces)
        if (!marker->in_plan || clv_winding_area_vector(*face).z > 0)
            mark_polygon(marker, *face, color, (selected ? 0.14 : 0.07) * (marker->in_plan ? 2 : 1),
                         selected ? 2 : 1);
}

static void mark_place(Marker *marker, ClvPlace place, bool selected)
{
    if (place.node == CLV_NO_NODE)
        return;
    if (place.slot == CLV_WHOLE_NODE)
        mark_node(marker, place.node, selected);
    else
        mark_cell(marker, place, selected);
}

static void mark_tree(Marker *marker)
{
    const ClvInspector *inspector = &marker->workspace->inspector;
    mark_place(marker, inspector->place, true);
    if (!clv_place_equal(inspector->hover, inspector->place))
        mark_place(marker, inspector->hover, false);
    if (inspector->fragment != CLV_NO_FRAGMENT)
        mark_polygon(marker, clv_tree_fragment(marker->tree, inspector->fragment).winding,
                     CLV_SELECTION_COLOR, 0.35, 3);
}

/* The edges of a shape itself, since those of its faces would show every cut. */
static void outline_prism(Marker *marker, const ClvPrism *prism, ClvInk line)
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

static void mark_object(Marker *marker, const ClvWorld *world, uint32_t index)
{
    const ClvObject *object = world->scene->objects.at[index];
    const ClvSideRef side = clv_document_selection(marker->workspace->document)->side;
    const ClvInk line = ink(marker, CLV_SELECTION_COLOR, 1, 0.25, 1.5);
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
                                  ink(marker, CLV_SELECTION_COLOR, 0.16, 0, 0));
        if (by_faces || (is_side && !clv_object_is_prism(object)))
            clv_overlay_add_loop(&marker->marks->overlay, winding, line);
    }
}

static void mark_selection(Marker *marker, const ClvWorld *world)
{
    CLV_AUTO_ARRAY ClvIndices indices = {0};
    clv_selection_list(clv_document_selection(marker->workspace->document), world->scene, &indices);
    CLV_EACH(index, &indices)
        if (marker->marks->overlay.lines.count < 4 * MAX_OUTLINED_FACES)
            mark_object(marker, world, *index);
}

void clv_inspector_mark(ClvWorkspace *workspace, ClvPane pane, ClvMarks *marks)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvWorld *world = clv_document_world(workspace->document);
    if (!subject || !world)
        return;
    Marker marker = {workspace, subject->tree, pane == CLV_IN_PLAN, marks, {0}};
    marks->tints.world = world;
    if (pane == CLV_IN_VIEWPORT)
        mark_selection(&marker, world);
    if (workspace->inspector.shown)
        mark_tree(&marker);
    clv_arena_clear(&marker.arena);
}
