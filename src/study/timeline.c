#include "study/timeline_build.h"

#include "study/lineage.h"

constexpr int MAX_NAMED_FRAGMENTS = 6;

ClvName clv_story_name(int story)
{
    static const ClvName names[] = {{"none", N_("No Timeline")},
                                    {"build", N_("The Build")},
                                    {"frame", N_("One Frame")},
                                    {"probe", N_("The Probe Ray")}};
    return story < CLV_STORY_WALK ? names[story]
                                  : (ClvName){clv_walks[story - CLV_STORY_WALK].name,
                                              clv_walks[story - CLV_STORY_WALK].title};
}

char *clv_face_title(const ClvWorld *world, uint32_t index)
{
    const ClvFace *face = &world->surfaces.faces.at[index];
    const ClvObject *object = clv_world_object(world, face);
    g_autofree char *title = clv_object_title(object);
    const bool room = object->type == CLV_OBJECT_ROOM;
    if (object->type == CLV_OBJECT_POLYGON)
        return g_strdup_printf(_("“%s”"), title);
    if (!clv_object_is_prism(object))
        return g_strdup_printf(_("“%s” side %u"), title, face->side);
    if (face->side == CLV_BOTTOM)
        return room ? g_strdup_printf(_("“%s” floor"), title)
                    : g_strdup_printf(_("“%s” underside"), title);
    if (face->side == CLV_TOP)
        return room ? g_strdup_printf(_("“%s” ceiling"), title)
                    : g_strdup_printf(_("“%s” top"), title);
    return g_strdup_printf(_("“%s” wall %u"), title, face->side - CLV_FIRST_WALL);
}

ClvTimeline *clv_timeline_new(int story, const ClvCast *cast)
{
    ClvTimeline *timeline = g_new(ClvTimeline, 1);
    *timeline = (ClvTimeline){.story = story, .cast = *cast};
    if (story == CLV_STORY_BUILD) {
        clv_build_story_init(timeline);
    } else if (story == CLV_STORY_FRAME) {
        timeline->n_steps = cast->report ? cast->report->order.count : 0;
    } else if (story == CLV_STORY_PROBE) {
        timeline->n_steps = cast->probe ? cast->probe->steps.count : 0;
    } else if (story >= CLV_STORY_WALK) {
        clv_tree_walk(cast->tree, &clv_walks[story - CLV_STORY_WALK], cast->eye, &timeline->places);
        timeline->n_steps = timeline->places.count;
    }
    return timeline;
}

void clv_timeline_free(ClvTimeline *timeline)
{
    if (!timeline)
        return;
    clv_array_clear(&timeline->places);
    g_free(timeline->cuts_before);
    g_free(timeline);
}

/* The fragment of a frame's step, if the inspected tree has such a thing. */
static uint32_t fragment_of_frame(const ClvCast *cast, uint32_t step)
{
    const uint32_t item = cast->report->order.at[step];
    const ClvBsp *bsp = cast->report->world->bsp;
    if (cast->tree != clv_bsp_inspected(bsp) || cast->tree->n_nodes == 0)
        return CLV_NO_FRAGMENT;
    uint32_t fragment = cast->report->by_faces ? 0 : item;
    while (cast->report->by_faces && bsp->fragments[fragment].face != item)
        fragment++;
    return fragment;
}

ClvMoment clv_timeline_moment(const ClvTimeline *timeline, uint32_t step)
{
    const ClvCast *cast = &timeline->cast;
    ClvMoment moment = {CLV_NOWHERE, CLV_NO_FRAGMENT, cast->tree->n_nodes, 0};
    if (timeline->story == CLV_STORY_BUILD)
        return clv_build_story_moment(timeline, step);
    if (timeline->story == CLV_STORY_PROBE) {
        moment.place.node = cast->probe->steps.at[step].node;
    } else if (timeline->story == CLV_STORY_FRAME) {
        moment.fragment = fragment_of_frame(cast, step);
        if (moment.fragment != CLV_NO_FRAGMENT)
            moment.place = clv_tree_fragment_place(cast->tree, moment.fragment);
    } else {
        moment.place = timeline->places.at[step];
    }
    return moment;
}

static char *tell_walk(const ClvTimeline *timeline, uint32_t step)
{
    const ClvCast *cast = &timeline->cast;
    const ClvWalkKind *kind = &clv_walks[timeline->story - CLV_STORY_WALK];
    const ClvPlace place = timeline->places.at[step];
    const ClvNodeInfo node = clv_tree_node(cast->tree, place.node);
    const ClvRun run = clv_tree_fragments_at(cast->tree, place);
    g_autofree char *names = run.count > 0 ? clv_names_list(cast->names, run, MAX_NAMED_FRAGMENTS)
                                           : g_strdup(_("no fragment"));
    if (place.slot != CLV_WHOLE_NODE)
        return g_strdup_printf(_("A cell of node %u: %s"), place.node, names);
    if (!clv_walk_follows_eye(kind) || !node.has_plane)
        return g_strdup_printf(_("Node %u, at depth %u: %s"), place.node, node.depth, names);
    const bool in_front = clv_eye_side(cast->eye, node.plane) >= 0;
    if (kind->children == CLV_FAR_FIRST)
        return g_strdup_printf(
            in_front
                ? _("Node %u: the eye is in front, so the back is done; draw %s, and then the "
                    "front")
                : _("Node %u: the eye is behind, so the front is done; draw %s, and then the back"),
            place.node, names);
    return g_strdup_printf(
        in_front
            ? _("Node %u: the eye is in front, so the front is done; draw %s, and then the back")
            : _("Node %u: the eye is behind, so the back is done; draw %s, and then the front"),
        place.node, names);
}

static char *tell_frame(const ClvFrameReport *report, uint32_t step)
{
    g_autofree char *title =
        clv_face_title(report->world, clv_report_face(report, report->order.at[step]));
    switch (report->visibility) {
    case CLV_VISIBILITY_BSP_PAINTER:
        return g_strdup_printf(_("%s paints over whatever is there, which the tree puts behind it"),
                               title);
    case CLV_VISIBILITY_PAINTER:
        return g_strdup_printf(_("%s paints over whatever is there, since its mean depth is less"),
                               title);
    case CLV_VISIBILITY_ZBUFFER:
        return g_strdup_printf(_("%s keeps the pixels where it is the nearest so far"), title);
    default:
        return g_strdup_printf(_("%s fills only the pixels that nearer fragments left open"),
                               title);
    }
}

char *clv_timeline_sentence(const ClvTimeline *timeline, uint32_t step)
{
    if (timeline->story == CLV_STORY_BUILD)
        return clv_build_story_sentence(timeline, step);
    if (timeline->story == CLV_STORY_PROBE)
        return g_strdup(timeline->cast.probe->steps.at[step].sentence);
    return timeline->story == CLV_STORY_FRAME ? tell_frame(timeline->cast.report, step)
                                              : tell_walk(timeline, step);
}

static void mark_walk(const ClvTimeline *timeline, uint32_t step, ClvMarks *marks)
{
    const ClvTree *tree = timeline->cast.tree;
    uint32_t *colors = clv_fill_colors(marks, tree, CLV_FADED);
    g_free(marks->only);
    marks->only = g_new0(uint8_t, tree->n_fragments + 1);
    for (uint32_t i = 0; i <= step; i++) {
        const ClvRun run = clv_tree_fragments_at(tree, timeline->places.at[i]);
        clv_color_run(colors, run, i == step ? clv_with_alpha(CLV_SELECTION_COLOR, 0.6) : 0);
        memset(marks->only + run.first, 1, run.count);
    }
}

static void mark_probe(const ClvCast *cast, uint32_t number, ClvMarks *marks)
{
    static const uint32_t colors[] = {[CLV_PROBE_CAST] = 0xff2ec27e,
                                      [CLV_PROBE_SHADOW] = 0xffe5a50a,
                                      [CLV_PROBE_BOUNCE] = 0xff33c7de,
                                      [CLV_PROBE_PASS] = 0xff2ec27e};
    const ClvProbe *probe = cast->probe;
    const ClvProbeStep *step = &probe->steps.at[number];
    for (uint32_t i = 0; i <= step->ray; i++)
        clv_overlay_add_line(
            &marks->overlay, probe->rays.at[i].from, probe->rays.at[i].to,
            (ClvInk){colors[probe->rays.at[i].kind], 0.4F, i == step->ray ? 2 : 1});
    if (step->kind == CLV_PROBE_VISIT) {
        clv_overlay_add_line(&marks->overlay, step->from, step->to,
                             (ClvInk){CLV_PLANE_COLOR | 0xff000000, 0.5F, 4});
        if (!clv_box_is_empty(step->box))
            clv_overlay_add_box(&marks->overlay, step->box,
                                (ClvInk){CLV_PLANE_COLOR | 0xff000000, 0.4F, 1});
    }
    if (step->face == CLV_NO_FACE)
        return;
    const bool hit = step->accepted || step->kind == CLV_PROBE_HIT;
    const ClvWinding face = clv_polygons_winding(&cast->world->surfaces.polygons, step->face);
    clv_overlay_add_sheet(
        &marks->overlay, face,
        (ClvInk){clv_with_alpha(hit ? CLV_SELECTION_COLOR : CLV_CUT_COLOR, 0.45), 0.4F, 0});
    clv_overlay_add_loop(
        &marks->overlay, face,
        (ClvInk){clv_with_alpha(hit ? CLV_SELECTION_COLOR : CLV_CUT_COLOR, 1), 0.5F, 2.5F});
    clv_marks_add_label(marks, hit ? step->to : clv_winding_centre(face), 0, "%s",
                        hit ? C_("ray", "hit") : C_("ray", "miss"));
}

uint8_t *clv_frame_so_far(const ClvFrameReport *report, uint32_t step)
{
    uint8_t *drawn = g_new0(uint8_t, report->n_items + 1);
    for (uint32_t i = 0; i <= step && i < report->order.count; i++)
        drawn[report->order.at[i]] = 1;
    return drawn;
}

static void mark_frame(const ClvCast *cast, uint32_t step, ClvMarks *marks)
{
    const ClvFrameReport *report = cast->report;
    /* Walls Only without a wall leaves a tree with no fragments, so its colours would be too few.
     */
    if (cast->tree != clv_bsp_inspected(report->world->bsp) || cast->tree->n_nodes == 0)
        return;
    g_autofree uint8_t *drawn = clv_frame_so_far(report, step);
    uint32_t *colors = clv_fill_colors(marks, cast->tree, CLV_FADED);
    for (uint32_t i = 0; i < cast->tree->n_fragments; i++)
        if (drawn[report->by_faces ? report->world->bsp->fragments[i].face : i])
            colors[i] = 0;
}

void clv_timeline_mark(const ClvTimeline *timeline, uint32_t step, ClvMarks *marks)
{
    if (timeline->story == CLV_STORY_BUILD)
        clv_build_story_mark(timeline, step, marks);
    else if (timeline->story == CLV_STORY_PROBE)
        mark_probe(&timeline->cast, step, marks);
    else if (timeline->story == CLV_STORY_FRAME)
        mark_frame(&timeline->cast, step, marks);
    else
        mark_walk(timeline, step, marks);
}
