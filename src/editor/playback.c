#include "editor/playback.h"

/* A larger tree takes too long to walk again at each move, so its walk keeps the eye it began with.
 */
constexpr int MAX_FOLLOWING_NODES = 50000;

ClvPlay *clv_play_ref(ClvPlay *play)
{
    return play ? g_atomic_rc_box_acquire(play) : nullptr;
}

static void play_clear(void *data)
{
    ClvPlay *play = data;
    clv_timeline_free(play->timeline);
    g_clear_pointer(&play->probe, clv_probe_free);
    clv_report_unref(play->report);
    clv_subject_unref(play->subject);
}

void clv_play_unref(ClvPlay *play)
{
    if (play)
        g_atomic_rc_box_release_full(play, play_clear);
}

void clv_playback_drop(ClvInspector *inspector)
{
    g_clear_pointer(&inspector->play, clv_play_unref);
}

static ClvChanges show_moment(ClvInspector *inspector)
{
    if (clv_playback_count(inspector) == 0)
        return CLV_CHANGED_TIMELINE;
    const ClvMoment moment = clv_playback_moment(inspector);
    inspector->place = moment.place;
    inspector->fragment = moment.fragment;
    return CLV_CHANGED_TIMELINE | CLV_CHANGED_PLACE;
}

static ClvPlay *make_play(const ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    ClvPlay *play = g_atomic_rc_box_new0(ClvPlay);
    ClvSubject *subject = play->subject = clv_subject_ref(inspector->subject);
    if (inspector->story == CLV_STORY_PROBE && inspector->has_ray && subject->index) {
        const ClvRenderOptions options =
            clv_options_for_render(&workspace->options, workspace->eye);
        play->probe = clv_probe_new(subject->world, subject->index, &options, &inspector->ray);
    }
    if (inspector->report && inspector->report->world == subject->world)
        play->report = clv_report_ref(inspector->report);
    const ClvCast cast = {
        subject->world, subject->tree, clv_subject_names(subject), clv_inspector_eye(workspace),
        play->report,   play->probe};
    play->timeline = clv_timeline_new(inspector->story, &cast);
    return play;
}

ClvChanges clv_playback_follow(ClvWorkspace *workspace, ClvChanges changes)
{
    ClvInspector *inspector = &workspace->inspector;
    const int story = clv_option_choice(&workspace->options, CLV_OPTION_TIMELINE);
    const bool is_new = story != inspector->story;
    const bool follows_eye =
        story >= CLV_STORY_WALK && clv_walk_follows_eye(&clv_walks[story - CLV_STORY_WALK]) &&
        inspector->subject && inspector->subject->tree->n_nodes <= MAX_FOLLOWING_NODES;
    if (is_new) {
        inspector->story = story;
        /* A frame's first step is an almost empty picture, which would look like a fault. */
        inspector->step = story == CLV_STORY_FRAME ? UINT32_MAX : 0;
    }
    if (is_new || (changes & CLV_CHANGED_OPTIONS && (follows_eye || story == CLV_STORY_PROBE)) ||
        (changes & CLV_CHANGED_EYE && follows_eye))
        clv_playback_drop(inspector);
    if (inspector->play || story == CLV_STORY_NONE || !inspector->subject)
        return is_new ? CLV_CHANGED_TIMELINE : 0;
    inspector->play = make_play(workspace);
    return show_moment(inspector);
}

bool clv_playback_fades(const ClvWorkspace *workspace, uint32_t node)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvFrameReport *report = inspector->report;
    if (inspector->story == CLV_STORY_BUILD && clv_playback_count(inspector) > 0)
        return node >= clv_playback_moment(inspector).n_nodes;
    const bool studies = inspector->story == CLV_STORY_FRAME ||
                         clv_option_is_on(&workspace->options, CLV_OPTION_FREEZE);
    return studies && report && !report->by_faces && clv_subject_is_ours(inspector->subject) &&
           report->world == inspector->subject->world &&
           !report->visited[clv_bsp_node_of(report->world->bsp, node)];
}

void clv_playback_seek(ClvWorkspace *workspace, int64_t step)
{
    ClvInspector *inspector = &workspace->inspector;
    if (clv_playback_count(inspector) == 0)
        return;
    inspector->step = CLAMP(step, 0, (int64_t)clv_playback_count(inspector) - 1);
    clv_workspace_notify(workspace, show_moment(inspector));
}

char *clv_playback_sentence(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    if (clv_playback_count(inspector) > 0)
        return clv_timeline_sentence(inspector->play->timeline, clv_playback_step(inspector));
    if (inspector->story == CLV_STORY_NONE)
        return g_strdup(_("Choose the build, a walk of the tree or a frame, and step through it"));
    if (inspector->story == CLV_STORY_PROBE)
        return g_strdup(_("Press Y, then drag a ray in the plan or click in the viewport"));
    if (inspector->story == CLV_STORY_BUILD && inspector->subject &&
        !clv_subject_is_ours(inspector->subject))
        return g_strdup(_("Only Cleave’s own tree has a build to show"));
    return g_strdup(_("There is nothing to step through"));
}

void clv_playback_probe(ClvWorkspace *workspace, ClvRay ray)
{
    ClvInspector *inspector = &workspace->inspector;
    double *options = workspace->options.at;
    clv_playback_drop(inspector);
    inspector->ray = ray;
    inspector->has_ray = true;
    inspector->step = 0;
    if (options[CLV_OPTION_TREE] < CLV_TREE_INDEX)
        options[CLV_OPTION_TREE] = CLV_TREE_INDEX + CLV_INDEX_BSP;
    options[CLV_OPTION_TIMELINE] = CLV_STORY_PROBE;
    clv_workspace_notify(workspace, CLV_CHANGED_OPTIONS);
}

void clv_playback_set_report(ClvWorkspace *workspace, ClvFrameReport *report, uint64_t serial)
{
    ClvInspector *inspector = &workspace->inspector;
    g_autoptr(ClvFrameReport) old = inspector->report;
    const bool is_new = report != old;
    if (is_new && inspector->story == CLV_STORY_FRAME)
        clv_playback_drop(inspector);
    inspector->report = report;
    inspector->report_serial = serial;
    const bool tints = is_new && clv_option_is_on(&workspace->options, CLV_OPTION_FREEZE);
    clv_workspace_notify(workspace, CLV_CHANGED_FRAME | (tints ? CLV_CHANGED_TIMELINE : 0));
}
