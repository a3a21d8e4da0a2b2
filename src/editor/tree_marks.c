/* What the views show of the inspected tree. */
#include "editor/marker_private.h"
#include "study/display.h"
#include "study/lineage.h"

/* Beyond these an overlay would be too slow to follow the pointer, and too dense to read. */
constexpr int MAX_PARTITIONS = 2000;
constexpr int MAX_CELLS = 6000;
constexpr int MAX_FRAGMENTS = 6000;
constexpr int MAX_CUT_FACES = 400;
constexpr int MAX_NAMED = 300;
constexpr int MAX_WRITTEN = 40;

constexpr int CIRCLE_SIDES = 48;

void clv_mark_polygon(ClvMarker *marker, ClvWinding winding, uint32_t color, double fill,
                      double width)
{
    if (fill > 0)
        clv_overlay_add_sheet(&marker->marks.overlay, winding,
                              clv_marker_ink(marker, color, fill, 0.3, 0));
    if (width > 0)
        clv_overlay_add_loop(&marker->marks.overlay, winding,
                             clv_marker_ink(marker, color, 1, 0.4, width));
}

static bool is_on(const ClvMarker *marker, ClvOption option)
{
    return clv_option_is_on(&marker->options, option);
}

/* Whether the tree's fragments are the ones that the rasterizer draws, and so can tint. */
static bool is_drawn(const ClvMarker *marker)
{
    return clv_subject_is_ours(marker->subject) && marker->subject->world == marker->world &&
           marker->tree->n_nodes > 0;
}

static bool is_upright(ClvWinding winding)
{
    return fabs(clv_normalize(clv_winding_area_vector(winding)).z) < 0.1;
}

static ClvWinding slice(ClvMarker *marker, ClvPlace place, double height)
{
    return clv_tree_section(&marker->arena, marker->tree, place, (ClvPlane){clv_axis(2), height});
}

static ClvWinding partition_of(ClvMarker *marker, uint32_t node)
{
    return clv_tree_section(&marker->arena, marker->tree, (ClvPlace){node, CLV_WHOLE_NODE},
                            clv_tree_node(marker->tree, node).plane);
}

static void mark_sphere(ClvMarker *marker, const ClvSphere *sphere, double width)
{
    for (int axis = marker->in_plan ? 2 : 0; axis < 3; axis++) {
        ClvVec3 points[CIRCLE_SIDES];
        for (int i = 0; i < CIRCLE_SIDES; i++) {
            const ClvVec2 turn =
                clv_scale2(clv_direction2(360.0 * i / CIRCLE_SIDES), sphere->radius);
            points[i] = clv_advance(clv_advance(sphere->centre, clv_axis((axis + 1) % 3), turn.x),
                                    clv_axis((axis + 2) % 3), turn.y);
        }
        clv_mark_polygon(marker, (ClvWinding){points, CIRCLE_SIDES}, CLV_PLANE_COLOR, 0, width);
    }
}

/* A node's plane, box or sphere. */
static void mark_shape(ClvMarker *marker, uint32_t node, double fill, double width)
{
    const ClvNodeInfo info = clv_tree_node(marker->tree, node);
    const ClvSphere *sphere =
        marker->subject->index ? clv_index_sphere(marker->subject->index, node) : nullptr;
    if (info.has_plane)
        clv_mark_polygon(marker, partition_of(marker, node), CLV_PLANE_COLOR, fill, width);
    else if (sphere)
        mark_sphere(marker, sphere, width);
    else if (!clv_box_is_empty(info.bounds))
        clv_overlay_add_box(&marker->marks.overlay, info.bounds,
                            clv_marker_ink(marker, CLV_PLANE_COLOR, 1, 0.4, width));
}

/* Each side is named too, so that colour is not the only cue. */
static void mark_sides(ClvMarker *marker, uint32_t node, ClvPlane plane)
{
    static const char *const names[2] = {N_("front"), N_("back")};
    const ClvWinding section = partition_of(marker, node);
    const bool as_areas = marker->in_plan && fabs(plane.normal.z) < 0.5;
    for (int side = 0; section.count > 0 && side < 2; side++) {
        const ClvWinding half =
            as_areas ? slice(marker, (ClvPlace){node, side}, clv_winding_centre(section).z)
                     : (ClvWinding){};
        clv_mark_polygon(marker, half, clv_side_color(side), 0.18, 0);
        if (half.count > 0)
            clv_marks_add_label(&marker->marks, clv_winding_centre(half), clv_side_color(side),
                                "%s", _(names[side]));
        if (!as_areas && is_drawn(marker))
            marker->marks.tints.sides[side] =
                clv_tree_fragments_below(marker->tree, clv_tree_place_in(marker->tree, node, side));
    }
    g_autofree char *equation = clv_plane_to_text(plane);
    if (marker->in_plan && !as_areas && section.count > 0)
        clv_marks_add_label(&marker->marks, clv_winding_centre(section), CLV_PLANE_COLOR,
                            plane.normal.z > 0 ? _("%s, front above") : _("%s, front below"),
                            equation);
}

static void mark_cut_faces(ClvMarker *marker, uint32_t node)
{
    CLV_AUTO_ARRAY ClvIndices faces = {};
    clv_faces_cut_by(marker->tree, node, &faces);
    for (uint32_t i = 0; i < MIN(faces.count, MAX_CUT_FACES); i++)
        clv_mark_polygon(marker,
                         clv_piece_at(&marker->arena, marker->tree, faces.at[i],
                                      (ClvPlace){node, CLV_WHOLE_NODE}, nullptr),
                         CLV_CUT_COLOR, 0, marker->in_plan ? 2 : 1.25);
}

static void mark_cell(ClvMarker *marker, ClvPlace cell, bool selected)
{
    CLV_AUTO_ARRAY ClvWindings faces = {};
    clv_tree_cell_faces(&marker->arena, marker->tree, cell, &faces);
    CLV_EACH(face, &faces)
        if (!marker->in_plan || clv_winding_area_vector(*face).z > 0)
            clv_mark_polygon(marker, *face, clv_side_color(cell.slot),
                             (selected ? 0.12 : 0.06) * (marker->in_plan ? 2 : 1),
                             selected ? 2 : 1);
}

static void mark_place(ClvMarker *marker, ClvPlace place, bool selected, bool with_sides)
{
    if (place.node == CLV_NO_NODE)
        return;
    const ClvNodeInfo info = clv_tree_node(marker->tree, place.node);
    if (place.slot != CLV_WHOLE_NODE && info.has_plane && info.depth <= CLV_MAX_SHOWN_CELL_DEPTH)
        mark_cell(marker, place, selected);
    if (place.slot == CLV_WHOLE_NODE && with_sides && info.has_plane) {
        mark_sides(marker, place.node, info.plane);
        mark_cut_faces(marker, place.node);
    }
    if (place.slot == CLV_WHOLE_NODE)
        mark_shape(marker, place.node, with_sides ? 0.3 : 0.06, selected ? 2.5 : 1.25);
    /* A leaf's faces are not in any plane that would show them. */
    const ClvRun own = clv_tree_fragments_at(marker->tree, place);
    for (uint32_t i = 0; with_sides && !(info.has_plane && place.slot == CLV_WHOLE_NODE) &&
                         i < MIN(own.count, MAX_CUT_FACES);
         i++)
        clv_mark_polygon(marker, clv_tree_fragment(marker->tree, own.first + i).winding,
                         CLV_SELECTION_COLOR, 0, 1.5);
}

static void mark_fragment(ClvMarker *marker, uint32_t fragment)
{
    const ClvFragmentInfo info = clv_tree_fragment(marker->tree, fragment);
    clv_mark_polygon(marker, clv_tree_face(marker->tree, info.face), CLV_SELECTION_COLOR, 0, 1);
    clv_mark_polygon(marker, info.winding, CLV_SELECTION_COLOR, 0.4, marker->in_plan ? 4 : 2.5);
    clv_add_cut_edges(marker->tree, fragment, clv_marker_ink(marker, CLV_CUT_COLOR, 1, 0.4, 2.5),
                      &marker->marks.overlay);
}

/* The subtree that overlays keep to: the selected one while it is isolated. */
static ClvPlace scope_of(const ClvMarker *marker)
{
    const ClvPlace place = marker->place;
    return is_on(marker, CLV_OPTION_ISOLATE) && place.node != CLV_NO_NODE
               ? place
               : (ClvPlace){0, CLV_WHOLE_NODE};
}

static void set_caption(ClvMarker *marker, const char *text)
{
    if (!marker->marks.caption)
        marker->marks.caption = g_strdup(text);
}

/* Breadth first, so that it is the deepest that are left out. Only nodes below `end` exist yet. */
static void mark_partitions(ClvMarker *marker, uint32_t levels, uint32_t end)
{
    CLV_AUTO_ARRAY ClvIndices nodes = {};
    const uint32_t first_depth = clv_tree_node(marker->tree, scope_of(marker).node).depth;
    clv_array_push(&nodes, scope_of(marker).node);
    for (uint32_t i = 0; i < MIN(nodes.count, MAX_PARTITIONS); i++) {
        const ClvNodeInfo info = clv_tree_node(marker->tree, nodes.at[i]);
        const bool lies_flat = info.has_plane && fabs(info.plane.normal.z) > 0.99;
        if (nodes.at[i] < end && !(marker->in_plan && lies_flat))
            mark_shape(marker, nodes.at[i], 0, MAX(2 - 0.3 * (info.depth - first_depth), 0.8));
        for (uint32_t slot = 0; info.depth - first_depth < levels && slot < info.n_slots; slot++)
            if (clv_tree_child(marker->tree, nodes.at[i], slot) < end)
                clv_array_push(&nodes, clv_tree_child(marker->tree, nodes.at[i], slot));
    }
    if (nodes.count > MAX_PARTITIONS && is_on(marker, CLV_OPTION_PARTITIONS))
        set_caption(marker, _("Only the upper partitions show; isolate a subtree to see deeper"));
}

typedef struct {
    ClvPlace place;
    ClvWinding area;
} Slice;

static ClvInk cell_ink(const ClvMarker *marker, ClvPlace place, bool eye_is_in_air)
{
    const ClvState state = place.slot == CLV_WHOLE_NODE
                               ? CLV_STATE_UNKNOWN
                               : clv_subject_cell_state(marker->subject, place);
    /* Outside is where the eye is in a scene of blocks, and nowhere in one of rooms. */
    if (state == CLV_STATE_SOLID || (state == CLV_STATE_OUTSIDE && eye_is_in_air))
        return clv_marker_ink(marker, 0x3d3846, 0.2, 1, 0);
    return clv_marker_ink(marker, clv_color_by_number(2 * place.node + place.slot), 0.45, 1, 0);
}

static void mark_cells(ClvMarker *marker, double height)
{
    const bool eye_is_in_air =
        clv_world_state_at(marker->subject->world, marker->position) == CLV_STATE_AIR;
    CLV_AUTO_ARRAY CLV_ARRAY(Slice) slices = {};
    clv_array_push(&slices, {scope_of(marker), slice(marker, scope_of(marker), height)});
    for (uint32_t i = 0; i < slices.count; i++) {
        const Slice next = slices.at[i];
        const ClvNodeInfo info = clv_tree_node(marker->tree, next.place.node);
        const bool is_cell = next.place.slot != CLV_WHOLE_NODE || !info.has_plane;
        if (is_cell || slices.count > 2 * MAX_CELLS) {
            clv_overlay_add_sheet(&marker->marks.overlay, next.area,
                                  cell_ink(marker, next.place, eye_is_in_air));
            if (!is_cell)
                set_caption(marker,
                            _("Some cells are drawn as one; isolate a subtree to see them all"));
            continue;
        }
        ClvWinding halves[2];
        if (clv_winding_split(&marker->arena, next.area, info.plane, marker->tree->tolerance,
                              &halves[0], &halves[1]) == CLV_COPLANAR)
            halves[info.plane.normal.z < 0] = next.area;
        for (int side = 0; side < 2; side++)
            if (halves[side].count > 0)
                clv_array_push(&slices, {clv_tree_place_in(marker->tree, next.place.node, side),
                                         halves[side]});
    }
}

/* From above, a cut across a wall is a point, which a short stroke stands for. */
static void mark_cut_edges(ClvMarker *marker)
{
    const ClvRun run = clv_tree_fragments_below(marker->tree, scope_of(marker));
    ClvOverlay *overlay = &marker->marks.overlay;
    const uint32_t limit = overlay->lines.count + 4 * MAX_FRAGMENTS;
    for (uint32_t i = run.first; i < run.first + run.count && overlay->lines.count < limit; i++) {
        const uint32_t first = overlay->lines.count;
        clv_add_cut_edges(marker->tree, i,
                          (ClvInk){CLV_CUT_COLOR | 0xff000000, marker->in_plan ? 1 : 0, 1.5F},
                          overlay);
        for (ClvLine *line = overlay->lines.at + first;
             marker->in_plan && first < overlay->lines.count &&
             line < overlay->lines.at + overlay->lines.count;
             line++) {
            if (clv_distance2(clv_xy(line->from), clv_xy(line->to)) <= marker->tree->tolerance) {
                line->to.x += 4 * marker->tree->tolerance;
                line->ink.width = 6;
            }
        }
    }
}

/* During the build a face keeps its own name until it is cut, and there is no order yet. */
static void mark_names_so_far(ClvMarker *marker, ClvRun scope)
{
    const uint32_t cutters_done =
        (marker->step + CLV_N_BUILD_PHASES - CLV_CUT) / CLV_N_BUILD_PHASES;
    g_autoptr(GHashTable) named = g_hash_table_new(nullptr, nullptr);
    for (uint32_t i = scope.first; i < scope.first + scope.count; i++) {
        const ClvFragmentInfo fragment = clv_tree_fragment(marker->tree, i);
        CLV_AUTO_ARRAY ClvIndices cutters = {};
        clv_piece_at(&marker->arena, marker->tree, fragment.face,
                     (ClvPlace){fragment.node, CLV_WHOLE_NODE}, &cutters);
        const bool is_whole = cutters.count > 0 && cutters.at[0] >= cutters_done;
        if (is_whole && !g_hash_table_add(named, GUINT_TO_POINTER(fragment.face)))
            continue;
        g_autofree char *name = is_whole
                                    ? clv_name_face(fragment.face)
                                    : clv_names_fragment(clv_subject_names(marker->subject), i);
        clv_marks_add_label(&marker->marks,
                            clv_winding_centre(is_whole ? clv_tree_face(marker->tree, fragment.face)
                                                        : fragment.winding),
                            0, "%s", name);
    }
}

static void mark_names(ClvMarker *marker, bool is_unfinished)
{
    const ClvRun scope = clv_tree_fragments_below(marker->tree, scope_of(marker));
    if (scope.count > MAX_NAMED) {
        set_caption(marker, _("Too many fragments to name; isolate a subtree"));
        return;
    }
    if (is_unfinished) {
        mark_names_so_far(marker, scope);
        return;
    }
    CLV_AUTO_ARRAY ClvIndices order = {};
    g_autoptr(GString) written = g_string_new(nullptr);
    clv_tree_order_below(marker->tree, scope_of(marker), marker->studied_eye, &order);
    uint32_t count = 0;
    CLV_EACH(fragment, &order) {
        g_autofree char *name = clv_names_fragment(clv_subject_names(marker->subject), *fragment);
        const ClvWinding winding = clv_tree_fragment(marker->tree, *fragment).winding;
        clv_marks_add_label(&marker->marks, clv_winding_centre(winding), 0, "%s · %u", name,
                            ++count);
        if (count <= MAX_WRITTEN + 1)
            g_string_append_printf(written, "%s%s", count > 1 ? ", " : "",
                                   count <= MAX_WRITTEN ? name : "…");
    }
    g_autofree char *caption = g_strdup_printf(_("Back to front: %s"), written->str);
    set_caption(marker, caption);
}

/* Walls have no area in the plan, and another tree's fragments are not the rasterizer's, so their
 * colours become lines and sheets. */
static void draw_colors(ClvMarker *marker)
{
    ClvTints *tints = &marker->marks.tints;
    const bool tinted = is_drawn(marker);
    const bool colored = tinted ? tints->fragment_colors || tints->report || tints->coloring
                                : tints->fragment_colors != nullptr;
    ClvTints own = *tints;
    own.sides[0] = own.sides[1] = (ClvRun){};
    for (uint32_t i = 0, count = 0; colored && (marker->in_plan || !tinted) &&
                                    i < marker->tree->n_fragments && count < MAX_FRAGMENTS;
         i++) {
        const ClvFragmentInfo fragment = clv_tree_fragment(marker->tree, i);
        const uint32_t color =
            tinted ? clv_tints_color(fragment.face, i, &own) : tints->fragment_colors[i];
        const bool is_dull =
            color == CLV_FADED || (color & 0xffffff) == clv_fates[CLV_FATE_OUTSIDE].color;
        if (!color || (is_dull && marker->tree->n_fragments > MAX_FRAGMENTS / 2) ||
            (marker->in_plan && !is_upright(fragment.winding)))
            continue;
        clv_mark_polygon(marker, fragment.winding, color,
                         marker->in_plan ? 0 : (color >> 24) / 255.0, marker->in_plan ? 3 : 0);
        count++;
    }
    if (!tinted) {
        g_clear_pointer(&tints->fragment_colors, g_free);
        g_clear_pointer(&marker->marks.only, g_free);
    }
}

static void isolate(ClvMarker *marker)
{
    const ClvRun run = clv_tree_fragments_below(marker->tree, scope_of(marker));
    ClvMarks *marks = &marker->marks;
    const bool had_mask = marks->only != nullptr;
    marks->only = marks->only ?: g_new0(uint8_t, marker->tree->n_fragments + 1);
    for (uint32_t i = 0; i < marker->tree->n_fragments; i++)
        marks->only[i] = clv_run_holds(run, i) && (!had_mask || marks->only[i]);
    /* Another tree cannot hide the scene's faces, so its own are picked out instead. */
    if (!marks->tints.fragment_colors && (marker->in_plan || !is_drawn(marker)))
        clv_color_run(clv_fill_colors(marks, marker->tree, is_drawn(marker) ? CLV_FADED : 0), run,
                      is_drawn(marker) ? 0 : clv_with_alpha(CLV_SELECTION_COLOR, 0.4));
}

void clv_mark_tree(ClvMarker *marker)
{
    const double *options = marker->options.at;
    if (marker->tree->n_nodes == 0)
        return;
    const ClvTimeline *timeline = marker->play ? marker->play->timeline : nullptr;
    const bool builds = timeline && timeline->story == CLV_STORY_BUILD;
    const uint32_t built =
        builds ? clv_timeline_moment(timeline, marker->step).n_nodes : marker->tree->n_nodes;
    if (marker->in_plan && is_on(marker, CLV_OPTION_CELLS))
        mark_cells(marker, options[CLV_OPTION_CELL_HEIGHT]);
    if (is_on(marker, CLV_OPTION_PARTITIONS) || (builds && marker->in_plan))
        mark_partitions(marker,
                        is_on(marker, CLV_OPTION_PARTITIONS)
                            ? (uint32_t)options[CLV_OPTION_PARTITION_DEPTH]
                            : UINT32_MAX,
                        built);
    if (timeline)
        clv_timeline_mark(timeline, marker->step, &marker->marks);
    if (is_on(marker, CLV_OPTION_ISOLATE))
        isolate(marker);
    if (marker->in_plan && is_on(marker, CLV_OPTION_NAMES))
        mark_names(marker, builds && marker->step + 1 < timeline->n_steps);
    draw_colors(marker);
    if (is_on(marker, CLV_OPTION_CUT_EDGES) && (marker->in_plan || !is_drawn(marker)))
        mark_cut_edges(marker);

    if (!marker->shows_place)
        return;
    /* A sheet through the whole cell would hide the one fragment that is meant. */
    if (marker->fragment == CLV_NO_FRAGMENT || !timeline)
        mark_place(marker, marker->place, true, !timeline && marker->fragment == CLV_NO_FRAGMENT);
    if (!clv_place_equal(marker->hover, marker->place))
        mark_place(marker, marker->hover, false, false);
    if (marker->fragment != CLV_NO_FRAGMENT)
        mark_fragment(marker, marker->fragment);
}
