/* One picture for the viewport: all that is needed to draw it away from the main thread.
 * Shared by reference count. Its options and marks do not change once it is drawn. */
#pragma once

#include "editor/marker.h"

typedef struct ClvSharedTracer ClvSharedTracer;

typedef struct {
    ClvWorld *world;
    ClvRenderOptions options; /* of the picture */
    ClvMarker *marker;
    const ClvMarks *marks; /* the marker's, once it is drawn */
    char *caption;         /* the same; or null */
    ClvDiagnostics diagnostics;
    bool wants_report;
    /* A frozen or a scrubbed frame is first drawn whole, for its report. */
    bool is_frozen, is_scrubbed;
    ClvRenderOptions studied;
    ClvFrameReport *report; /* the last one, or null */
    bool report_is_current;
    uint64_t serial;
    uint32_t step;
    ClvSharedTracer *tracer; /* handed from shot to shot, since it keeps an index */
    bool is_begun;           /* drawing it again refines it */
    ClvFindings findings;
} ClvShot;

/* The workspace must have a world. `last` is the shot on screen, or null. */
ClvShot *clv_shot_new(ClvWorkspace *workspace, const ClvShot *last);
ClvShot *clv_shot_ref(ClvShot *shot);
void clv_shot_unref(ClvShot *shot);

/* On any thread, but only one shot of a series at a time. */
void clv_shot_draw(ClvShot *shot, const ClvFrame *frame, ClvJob *job);

/* Hands what the drawing found out to the workspace. True if drawing it again would refine it. */
bool clv_shot_deliver(ClvShot *shot, ClvWorkspace *workspace);
