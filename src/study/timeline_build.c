/* Nodes are numbered in the order in which a single thread would make them, so the finished tree
 * holds its own history. */
#include "study/timeline_build.h"

#include "study/lineage.h"

/* With more cut faces than this, their corners go unlabelled. */
constexpr int MAX_LABELLED_CUTS = 2;
constexpr int MAX_NAMED_CUTS = 6;
constexpr int MAX_MARKED_CUTS = 500;

void clv_build_story_init(ClvTimeline *timeline)
{
    const ClvTree *tree = timeline->cast.tree;
    if (tree != clv_bsp_inspected(timeline->cast.world->bsp) || tree->n_nodes == 0)
        return;
    timeline->n_steps = tree->n_nodes * CLV_N_BUILD_PHASES + 1;
    timeline->cuts_before = g_new0(uint32_t, tree->n_nodes + 1);
    for (uint32_t node = 0; node < tree->n_nodes; node++)
        timeline->cuts_before[node + 1] =
            timeline->cuts_before[node] + clv_tree_node(tree, node).cuts;
}

ClvMoment clv_build_story_moment(const ClvTimeline *timeline, uint32_t step)
{
    const uint32_t node = step / CLV_N_BUILD_PHASES;
    /* With Walls Only, the cuts that sort the floors within each cell belong to no node's step. */
    if (node == timeline->cast.tree->n_nodes)
        return (ClvMoment){CLV_NOWHERE, CLV_NO_FRAGMENT, node, timeline->cast.world->bsp->cuts};
    return (ClvMoment){{node, CLV_WHOLE_NODE},
                       CLV_NO_FRAGMENT,
                       node + 1,
                       timeline->cuts_before[node + (step % CLV_N_BUILD_PHASES >= CLV_CUT)]};
}

/* Those that reached a place: its fragments, less the cuts that were made below it. */
static uint32_t count_pieces(const ClvTimeline *timeline, ClvPlace place)
{
    const ClvBsp *bsp = timeline->cast.world->bsp;
    const ClvBspNode *parent = &bsp->nodes[clv_bsp_node_of(bsp, place.node)];
    const uint32_t first = place.slot == CLV_WHOLE_NODE ? clv_bsp_node_of(bsp, place.node)
                                                        : parent->children[place.slot];
    if (first == CLV_NO_NODE)
        return 0;
    uint32_t count = bsp->nodes[first].fragment_end - bsp->nodes[first].first_fragment;
    for (uint32_t node = first; node < bsp->nodes[first].node_end; node++)
        count -= bsp->nodes[node].cuts;
    return count;
}

static char *tell_choice(const ClvTimeline *timeline, uint32_t node)
{
    const ClvWorld *world = timeline->cast.world;
    const ClvBspNode *own = &world->bsp->nodes[clv_bsp_node_of(world->bsp, node)];
    const uint32_t count = count_pieces(timeline, (ClvPlace){node, CLV_WHOLE_NODE});
    g_autofree char *plane = clv_plane_to_text(own->plane);
    if (own->splitter == CLV_NO_FACE)
        return g_strdup_printf(ngettext("To split %u face, take the plane %s, which carries none",
                                        "To split %u faces, take the plane %s, which carries none",
                                        count),
                               count, plane);
    g_autofree char *title = clv_face_title(world, own->splitter),
                    *name = clv_name_face(own->splitter);
    return g_strdup_printf(ngettext("%u face is left: take the plane of %s, %s",
                                    "To split %u faces, take the plane of %s, %s", count),
                           count, name, title);
}

static char *tell_cuts(const ClvTimeline *timeline, uint32_t node)
{
    CLV_AUTO_ARRAY ClvIndices faces = {};
    clv_faces_cut_by(timeline->cast.tree, node, &faces);
    if (faces.count == 0)
        return g_strdup(_("No face lies across the plane, so none is cut"));
    if (faces.count > MAX_NAMED_CUTS)
        return g_strdup_printf(ngettext("Cut %u face in two", "Cut %u faces in two", faces.count),
                               faces.count);
    g_autoptr(GString) names = g_string_new(nullptr);
    CLV_EACH(face, &faces) {
        g_autofree char *name = clv_name_face(*face);
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    return g_strdup_printf(_("Cut %s in two, one part for each side"), names->str);
}

static char *tell_descent(const ClvTree *tree, uint32_t node)
{
    const bool has_front = clv_tree_child(tree, node, CLV_FRONT_CHILD) != CLV_NO_NODE;
    const bool has_back = clv_tree_child(tree, node, CLV_BACK_CHILD) != CLV_NO_NODE;
    if (has_front)
        return g_strdup(has_back ? _("Go on with the front; the back waits its turn")
                                 : _("Go on with the front; the back is a cell"));
    if (has_back)
        return g_strdup(_("The front is a cell; go on with the back"));
    if (node + 1 == tree->n_nodes)
        return g_strdup(_("Both sides are cells, and nothing is waiting"));
    return g_strdup_printf(_("Both sides are cells; return to the back of node %u"),
                           clv_tree_node(tree, node + 1).parent);
}

char *clv_build_story_sentence(const ClvTimeline *timeline, uint32_t step)
{
    const ClvTree *tree = timeline->cast.tree;
    const uint32_t node = step / CLV_N_BUILD_PHASES;
    if (node == tree->n_nodes)
        return g_strdup_printf(_("The tree is built. Nodes: %u, fragments: %u, cuts: %u"), node,
                               tree->n_fragments, timeline->cast.world->bsp->cuts);
    const ClvNodeInfo info = clv_tree_node(tree, node);
    g_autofree char *text = nullptr;
    switch (step % CLV_N_BUILD_PHASES) {
    case CLV_CHOOSE:
        text = tell_choice(timeline, node);
        break;
    case CLV_SORT:
        text = g_strdup_printf(
            _("Sort the faces. In front: %u, behind: %u, in the plane: %u, across it: %u"),
            count_pieces(timeline, (ClvPlace){node, CLV_FRONT_CHILD}) - info.cuts,
            count_pieces(timeline, (ClvPlace){node, CLV_BACK_CHILD}) - info.cuts, info.n_fragments,
            info.cuts);
        break;
    case CLV_CUT:
        text = tell_cuts(timeline, node);
        break;
    default:
        text = tell_descent(tree, node);
    }
    return g_strdup_printf(_("Node %u: %s"), node, text);
}

static const char *name_side(ClvSide side)
{
    if (side == CLV_COPLANAR)
        return _("on");
    return side == CLV_FRONT ? _("front") : _("back");
}

/* Before the cut, each corner's side; after it, the new corners with their texture coordinates. */
static void label_corners(const ClvCast *cast, ClvPlane plane, uint32_t face, ClvWinding winding,
                          bool cut, ClvMarks *marks)
{
    static const uint32_t colors[CLV_SPANNING + 1] = {[CLV_COPLANAR] = CLV_PLANE_COLOR,
                                                      [CLV_FRONT] = CLV_FRONT_COLOR,
                                                      [CLV_BACK] = CLV_BACK_COLOR};
    const ClvFace *source = &cast->world->surfaces.faces.at[face];
    /* A wall's corners lie on one another in the plan, so one on each side speaks for all. */
    const bool is_wall = clv_is_wall(cast->world->surfaces.polygons.list.at[face].plane);
    ClvSide labelled = CLV_COPLANAR;
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvSide side = clv_classify_point(plane, winding.points[i], cast->tree->tolerance);
        const ClvVec2 uv = clv_uv_at(&source->uv, winding.points[i]);
        if (cut && side != CLV_COPLANAR)
            continue;
        if (!is_wall && clv_world_material(cast->world, source)->texture)
            clv_marks_add_label(marks, winding.points[i], colors[side], "%s  u %.2f  v %.2f",
                                cut ? _("new") : name_side(side), fabs(uv.x) < 0.005 ? 0 : uv.x,
                                fabs(uv.y) < 0.005 ? 0 : uv.y);
        else if (!cut && (!is_wall || side & ~labelled))
            clv_marks_add_label(marks, winding.points[i], colors[side], "%s", name_side(side));
        labelled |= side;
    }
}

static void mark_cut_face(const ClvCast *cast, uint32_t node, uint32_t face, bool cut,
                          bool labelled, ClvMarks *marks)
{
    g_auto(ClvArena) arena = {};
    const ClvPlane plane = clv_tree_node(cast->tree, node).plane;
    const ClvWinding piece =
        clv_piece_at(&arena, cast->tree, face, (ClvPlace){node, CLV_WHOLE_NODE}, nullptr);
    ClvWinding halves[2];
    clv_winding_split(&arena, piece, plane, cast->tree->tolerance, &halves[0], &halves[1]);
    if (labelled)
        label_corners(cast, plane, face, piece, false, marks);
    for (int side = 0; cut && side < 2; side++) {
        const ClvInk ink = {clv_with_alpha(clv_side_color(side), 1), 0.4F, 2};
        clv_overlay_add_loop(&marks->overlay, halves[side], ink);
        /* An engine that draws only triangles gets one and two from a triangle. */
        if (piece.count == 3 && halves[side].count == 4)
            clv_overlay_add_line(&marks->overlay, halves[side].points[0], halves[side].points[2],
                                 (ClvInk){ink.color, 0.4F, 1});
    }
    if (cut && labelled)
        label_corners(cast, plane, face, halves[0], true, marks);
}

static void mark_cuts(const ClvCast *cast, uint32_t node, bool cut, ClvMarks *marks)
{
    CLV_AUTO_ARRAY ClvIndices faces = {};
    clv_faces_cut_by(cast->tree, node, &faces);
    const ClvRun below = clv_tree_fragments_below(cast->tree, (ClvPlace){node, CLV_WHOLE_NODE});
    for (uint32_t i = below.first; !cut && faces.count > 0 && i < below.first + below.count; i++) {
        const uint32_t face = clv_tree_fragment(cast->tree, i).face;
        if (bsearch(&face, faces.at, faces.count, sizeof face, clv_compare_indices))
            marks->tints.fragment_colors[i] = clv_with_alpha(CLV_CUT_COLOR, 0.5);
    }
    for (uint32_t i = 0; i < MIN(faces.count, MAX_MARKED_CUTS); i++)
        mark_cut_face(cast, node, faces.at[i], cut, faces.count <= MAX_LABELLED_CUTS, marks);
}

void clv_build_story_mark(const ClvTimeline *timeline, uint32_t step, ClvMarks *marks)
{
    const ClvTree *tree = timeline->cast.tree;
    const uint32_t node = step / CLV_N_BUILD_PHASES;
    const ClvBuildPhase phase = step % CLV_N_BUILD_PHASES;
    if (node == tree->n_nodes)
        return;
    /* What is not in this node's list fades: it has its node already, or is waiting. */
    const ClvPlace place = {node, CLV_WHOLE_NODE};
    uint32_t *colors = clv_fill_colors(marks, tree, CLV_FADED);
    clv_color_run(colors, clv_tree_fragments_below(tree, place), 0);
    for (int side = 0; phase != CLV_CHOOSE && side < 2; side++)
        clv_color_run(colors, clv_tree_fragments_below(tree, clv_tree_place_in(tree, node, side)),
                      clv_with_alpha(clv_side_color(side), 0.5));
    clv_color_run(colors, clv_tree_fragments_at(tree, place), clv_with_alpha(CLV_PLANE_COLOR, 0.6));
    if (phase == CLV_SORT || phase == CLV_CUT)
        mark_cuts(&timeline->cast, node, phase == CLV_CUT, marks);
}
