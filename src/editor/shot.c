#include "editor/shot.h"

#include "editor/playback.h"
#include "render/tracer.h"

constexpr int TRACED_SAMPLES = 16;

struct ClvSharedTracer {
    ClvTracer *tracer;
};

static void shared_tracer_clear(void *data)
{
    clv_tracer_free(((ClvSharedTracer *)data)->tracer);
}

static void choose_method(ClvShot *shot)
{
    shot->marks = clv_marker_marks(shot->marker);
    shot->caption = g_strdup(shot->marks->caption);
    ClvRenderOptions *options = &shot->options;
    const ClvTints *tints = &shot->marks->tints;
    /* Masks and colours go by fragment, which only the tree's methods draw. */
    const bool by_fragment =
        shot->marks->only || (!shot->is_scrubbed && (tints->fragment_colors || tints->coloring));
    if ((by_fragment && options->visibility != CLV_VISIBILITY_BSP_PAINTER) ||
        (options->visibility == CLV_VISIBILITY_RAYTRACE &&
         (shot->is_scrubbed || !clv_diagnostics_are_off(&shot->diagnostics)))) {
        if (options->visibility != CLV_VISIBILITY_BSP && !shot->caption)
            shot->caption = g_strdup_printf(_("%s cannot show this, so the BSP tree draws it"),
                                            _(clv_visibility_names[options->visibility].title));
        options->visibility = CLV_VISIBILITY_BSP;
    }
    shot->diagnostics.reports = shot->wants_report &&
                                options->visibility != CLV_VISIBILITY_RAYTRACE &&
                                !shot->is_frozen && !shot->is_scrubbed;
    options->only = shot->is_scrubbed && !shot->is_frozen ? nullptr : shot->marks->only;
    options->overlay = &shot->marks->overlay;
    options->tint = clv_tints_are_empty(tints) ? nullptr : clv_tints_color;
    options->tint_data = tints;
    options->samples = TRACED_SAMPLES;
}

ClvShot *clv_shot_new(ClvWorkspace *workspace, const ClvShot *last)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvOptions *options = &workspace->options;
    ClvShot *shot = g_atomic_rc_box_new(ClvShot);
    *shot = (ClvShot){
        .world = clv_world_ref(clv_document_world(workspace->document)),
        .options = clv_workspace_render_options(workspace),
        .diagnostics = {clv_option_choice(options, CLV_OPTION_DISPLAY),
                        clv_option_is_on(options, CLV_OPTION_NORMALS),
                        clv_option_is_on(options, CLV_OPTION_CUT_EDGES) &&
                            clv_subject_is_ours(inspector->subject),
                        false},
        .marker = clv_marker_new(workspace, CLV_IN_VIEWPORT),
        .wants_report = clv_option_choice(options, CLV_OPTION_PAGE) == CLV_PAGE_FRAME,
        .is_frozen = clv_option_is_on(options, CLV_OPTION_FREEZE),
        .is_scrubbed = inspector->story == CLV_STORY_FRAME,
        .studied = clv_options_for_render(options, clv_workspace_studied_eye(workspace)),
        .report = clv_report_ref(inspector->report),
        .report_is_current =
            inspector->report && inspector->report_serial == inspector->view_serial,
        .serial = inspector->view_serial,
        .step = inspector->step,
    };
    if (shot->options.visibility == CLV_VISIBILITY_RAYTRACE) {
        shot->tracer = last && last->tracer ? g_atomic_rc_box_acquire(last->tracer)
                                            : g_atomic_rc_box_new0(ClvSharedTracer);
        shot->tracer->tracer = shot->tracer->tracer ?: clv_tracer_new();
    }
    return shot;
}

ClvShot *clv_shot_ref(ClvShot *shot)
{
    return g_atomic_rc_box_acquire(shot);
}

static void shot_clear(void *data)
{
    ClvShot *shot = data;
    if (shot->tracer)
        g_atomic_rc_box_release_full(shot->tracer, shared_tracer_clear);
    clv_marker_unref(shot->marker);
    g_free(shot->caption);
    clv_report_unref(shot->findings.report);
    clv_report_unref(shot->report);
    clv_world_unref(shot->world);
}

void clv_shot_unref(ClvShot *shot)
{
    if (shot)
        g_atomic_rc_box_release_full(shot, shot_clear);
}

static void trace(ClvShot *shot, const ClvFrame *frame, ClvJob *job)
{
    ClvTracer *tracer = shot->tracer->tracer;
    if (!shot->is_begun)
        clv_tracer_start(tracer, shot->world, &shot->options, frame->width, frame->height);
    shot->is_begun = true;
    if (!clv_tracer_refine(tracer, job, nullptr)) {
        /* A heat map's index may be too large to build; there must still be a picture. */
        ClvRenderOptions plain = shot->options;
        plain.visibility = CLV_VISIBILITY_BSP;
        if (!clv_job_cancelled(job))
            clv_render(shot->world, &plain, frame);
        shot->is_begun = false;
        return;
    }
    clv_tracer_show(tracer, &shot->marks->overlay, frame);
    const ClvTracerState state = clv_tracer_state(tracer);
    shot->findings.stats = state.stats;
    /* Once it is shown, the viewport reads the legend while the picture is refined. */
    if (shot->options.heat_map && !shot->findings.legend.title)
        shot->findings.legend = (ClvLegend){_("Cost, log scale"), 1, CLV_HOTTEST_COST};
}

static ClvFrameReport *study_frame(const ClvShot *shot, const ClvFrame *frame)
{
    const ClvFrameReport *last = shot->report;
    if (shot->report_is_current && last->view.width == frame->width &&
        last->view.height == frame->height)
        return clv_report_ref(shot->report);
    return clv_render_diagnosed(shot->world, &shot->studied, &(ClvDiagnostics){.reports = true},
                                frame)
        .report;
}

void clv_shot_draw(ClvShot *shot, const ClvFrame *frame, ClvJob *job)
{
    if (!shot->marks)
        choose_method(shot);
    if (shot->options.visibility == CLV_VISIBILITY_RAYTRACE) {
        trace(shot, frame, job);
        return;
    }
    ClvRenderOptions options = shot->options;
    options.threads = clv_job_threads(job);
    ClvFrameReport *studied =
        shot->is_frozen || shot->is_scrubbed ? study_frame(shot, frame) : nullptr;
    g_autofree uint8_t *so_far = nullptr;
    if (studied && !shot->is_frozen) {
        options.visibility = studied->visibility;
        so_far = clv_frame_so_far(studied, shot->step);
        options.only = so_far;
        options.tint = nullptr;
    }
    shot->findings = clv_render_diagnosed(shot->world, &options, &shot->diagnostics, frame);
    if (studied) {
        clv_report_unref(shot->findings.report);
        shot->findings.report = studied;
    }
}

bool clv_shot_deliver(ClvShot *shot, ClvWorkspace *workspace)
{
    ClvFrameReport *report = g_steal_pointer(&shot->findings.report);
    workspace->findings = shot->findings;
    clv_playback_set_report(workspace, report, shot->serial);
    return shot->is_begun && !clv_tracer_is_finished(shot->tracer->tracer);
}
