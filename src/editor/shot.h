/* One picture for the viewport: all that is needed to draw it away from the main thread. */
#pragma once

#include "editor/workspace.h"

typedef struct {
    ClvWorld *world;
    ClvRenderOptions options;
    ClvMarks marks;
    ClvRenderStats stats;
    bool is_patient; /* the next one only refines this, so a change should cut it short */
} ClvShot;

/* The workspace must have a world. `last` is the shot on screen, or NULL. */
ClvShot *clv_shot_new(ClvWorkspace *workspace, const ClvShot *last);
void clv_shot_free(ClvShot *shot);

/* On any thread. */
void clv_shot_draw(ClvShot *shot, const ClvFrame *frame, ClvJob *job);

/* Hands what the drawing found out to the workspace. True if another shot would add to it. */
bool clv_shot_deliver(ClvShot *shot, ClvWorkspace *workspace);
