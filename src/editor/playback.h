/* The workspace's timeline: which step it is at, and keeping it in tune with everything else. */
#pragma once

#include "editor/workspace.h"

/* 0 when there is no story to tell. */
static inline uint32_t clv_playback_count(const ClvInspector *inspector)
{
    return inspector->play ? inspector->play->timeline->n_steps : 0;
}

/* These two need a count above 0. */
static inline uint32_t clv_playback_step(const ClvInspector *inspector)
{
    return MIN(inspector->step, clv_playback_count(inspector) - 1);
}

static inline ClvMoment clv_playback_moment(const ClvInspector *inspector)
{
    return clv_timeline_moment(inspector->play->timeline, clv_playback_step(inspector));
}

/* Whether a node of the inspected tree is not built yet, or was skipped by the studied frame. */
bool clv_playback_fades(const ClvWorkspace *workspace, uint32_t node);

/* Held within the story. */
void clv_playback_seek(ClvWorkspace *workspace, int64_t step);

/* The step's sentence, or why there are no steps. */
char *clv_playback_sentence(ClvWorkspace *workspace);

/* Begins the story of a ray, in the inspected index or else in a BSP tree. */
void clv_playback_probe(ClvWorkspace *workspace, ClvRay ray);

/* Takes over a report of the studied frame as it was at that ClvInspector.view_serial. */
void clv_playback_set_report(ClvWorkspace *workspace, ClvFrameReport *report, uint64_t serial);

/* Both take null. */
ClvPlay *clv_play_ref(ClvPlay *play);
void clv_play_unref(ClvPlay *play);

/* For the inspector. After _drop(), _follow() tells the story anew. */
void clv_playback_drop(ClvInspector *inspector);
ClvChanges clv_playback_follow(ClvWorkspace *workspace, ClvChanges changes);
