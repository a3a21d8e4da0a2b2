#include "study/report.h"

#include "tree/walk.h"

const ClvFateKind clv_fates[CLV_N_FATES] = {
    [CLV_FATE_DRAWN] = {"drawn", N_("Drawn whole"), 0x2ec27e},
    [CLV_FATE_CLIPPED] = {"clipped", N_("Drawn, clipped"), 0xf6d32d},
    [CLV_FATE_BACK_FACING] = {"back_facing", N_("Culled by winding"), CLV_BACK_COLOR},
    [CLV_FATE_OUTSIDE] = {"outside", N_("Outside the frustum"), 0x5e5c64},
    [CLV_FATE_OCCLUDED] = {"occluded", N_("Occluded"), 0x9141ac},
    [CLV_FATE_HIDDEN] = {"hidden", N_("Hidden by the inspector"), 0x9a9996},
};

typedef struct {
    ClvFrameReport *report;
    const ClvRenderOptions *options;
    ClvPlane planes[CLV_N_FRUSTUM_PLANES + CLV_MAX_CLIP_PLANES];
    int n_planes;
    ClvArena arena;
} Judge;

static ClvFate judge_item(Judge *judge, uint32_t item, bool drawn, bool reached)
{
    const ClvFrameReport *report = judge->report;
    const uint32_t face = clv_report_face(report, item);
    const double side =
        clv_eye_side(report->view.eye, report->world->surfaces.polygons.list.at[face].plane);
    if (reached && clv_is_culled(report->world, judge->options->cull, face, side))
        return CLV_FATE_BACK_FACING;
    const ClvWinding whole = clv_report_winding(report, item);
    ClvWinding inside = whole;
    clv_arena_reset(&judge->arena);
    for (int i = 0; i < judge->n_planes && inside.count > 0; i++)
        inside = clv_winding_clip(&judge->arena, inside, judge->planes[i], 0);
    if (drawn)
        return inside.points == whole.points ? CLV_FATE_DRAWN : CLV_FATE_CLIPPED;
    return inside.count == 0 ? CLV_FATE_OUTSIDE : CLV_FATE_OCCLUDED;
}

static void judge_items(ClvFrameReport *report, const ClvRenderOptions *options)
{
    Judge judge = {.report = report, .options = options, .n_planes = CLV_N_FRUSTUM_PLANES};
    clv_view_frustum(&report->view, clv_vec2(0, 0),
                     clv_vec2(report->view.width, report->view.height), judge.planes);
    /* The clip planes begin with near and far again, which do no harm. */
    judge.n_planes += clv_clip_planes(&report->view, options, judge.planes + judge.n_planes);
    for (uint32_t item = 0; item < report->n_items; item++) {
        const bool reached =
            report->by_faces || report->visited[report->world->bsp->fragments[item].node];
        const bool hidden = options->only && !options->only[item];
        report->fates[item] =
            hidden ? CLV_FATE_HIDDEN : judge_item(&judge, item, report->fates[item], reached);
        report->counts[report->fates[item]]++;
        report->skipped += !reached && !hidden;
    }
    clv_arena_clear(&judge.arena);
}

/* The bands each draw in this order, so it is the frame's. A Z-buffer's glass follows its list. */
static void list_order(ClvFrameReport *report, const ClvIndices *listed)
{
    const ClvBsp *bsp = report->world->bsp;
    g_autofree bool *taken = g_new0(bool, report->n_items + 1);
    CLV_AUTO_ARRAY ClvIndices items = {}, fragments = {};
    clv_array_append(&items, listed->at, listed->count);
    if (report->nodes_visited > 0)
        clv_tree_order_fragments(&bsp->tree, report->view.eye, &fragments);
    for (uint32_t i = 0; i < fragments.count; i++) {
        const uint32_t fragment =
            fragments.at[report->visibility == CLV_VISIBILITY_BSP ? fragments.count - 1 - i : i];
        clv_array_push(&items, report->by_faces ? bsp->fragments[fragment].face : fragment);
    }
    CLV_EACH(item, &items) {
        if (report->fates[*item] <= CLV_FATE_CLIPPED && !taken[*item])
            clv_array_push(&report->order, *item);
        taken[*item] = true;
    }
}

ClvFrameReport *clv_report_new(ClvWorld *world, const ClvRenderOptions *options,
                               const ClvFrame *frame, ClvFrameLog *log, ClvRenderStats stats)
{
    ClvFrameReport *report = g_atomic_rc_box_new0(ClvFrameReport);
    report->world = clv_world_ref(world);
    clv_view_init(&report->view, &options->camera, frame->width, frame->height,
                  world->bsp->tree.bounds);
    report->visibility = options->visibility;
    report->by_faces = clv_draws_faces(options->visibility);
    report->n_items = report->by_faces ? world->surfaces.faces.count : world->bsp->tree.n_fragments;
    report->fates = (uint8_t *)g_steal_pointer(&log->drawn);
    report->visited = (uint8_t *)g_steal_pointer(&log->visited);
    report->stats = stats;
    for (uint32_t node = 0; node < world->bsp->tree.n_nodes; node++)
        report->nodes_visited += report->visited[node];
    for (size_t i = 0; log->writes && i < (size_t)frame->width * frame->height; i++)
        report->pixels_shown += log->writes[i] > 0;
    judge_items(report, options);
    list_order(report, &log->order);
    return report;
}

ClvFrameReport *clv_report_ref(ClvFrameReport *report)
{
    return report ? g_atomic_rc_box_acquire(report) : nullptr;
}

static void report_clear(void *data)
{
    ClvFrameReport *report = data;
    clv_world_unref(report->world);
    g_free(report->fates);
    g_free(report->visited);
    clv_array_clear(&report->order);
}

void clv_report_unref(ClvFrameReport *report)
{
    if (report)
        g_atomic_rc_box_release_full(report, report_clear);
}
