/* All that a pane shows over the scene, the selection included, as the workspace was at one moment.
 * Taking it down is quick, and the marks are worked out by the first thread that wants them.
 * Shared by reference count. */
#pragma once

#include "editor/workspace.h"

typedef enum {
    CLV_IN_PLAN,
    CLV_IN_VIEWPORT,
} ClvPane;

typedef struct ClvMarker ClvMarker;

/* On the main thread. Without a world the marks are empty. */
ClvMarker *clv_marker_new(ClvWorkspace *workspace, ClvPane pane);
ClvMarker *clv_marker_ref(ClvMarker *marker);
void clv_marker_unref(ClvMarker *marker);

/* On any thread. They last as long as the marker. */
const ClvMarks *clv_marker_marks(ClvMarker *marker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvMarker, clv_marker_unref)
