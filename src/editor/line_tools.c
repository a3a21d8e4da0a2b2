/* The two tools that drag one line and make no object: the partition, and the probe ray. */
#include "editor/playback.h"
#include "editor/tool_private.h"
#include "editor/tuning.h"

void clv_line_pointer(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    const bool is_ray = tools->settings.tool == CLV_TOOL_PROBE;
    const double height = tools->settings.heights[tools->settings.tool][0];
    tools->snap = is_ray ? (ClvSnap){CLV_SNAP_FREE, tools->pointer.at}
                         : clv_tools_snap(workspace, tools->pointer.at, nullptr, nullptr);
    clv_sketch_reset(&tools->sketch);
    if (!tools->dragging)
        return;
    const ClvVec2 from =
        is_ray ? tools->press.at : clv_tools_snap(workspace, tools->press.at, nullptr, nullptr).at;
    const ClvVec2 to = tools->pointer.modifiers & CLV_SHIFT
                           ? clv_lock_angle(from, tools->pointer.at, 0)
                           : tools->snap.at;
    if (phase != CLV_RELEASE) {
        clv_array_push(&tools->sketch.shown, clv_lift(from, height));
        clv_array_push(&tools->sketch.shown, clv_lift(to, height));
    } else if (is_ray && !clv_equal2(from, to)) {
        clv_playback_probe(workspace,
                           (ClvRay){clv_lift(from, height),
                                    clv_normalize(clv_lift(clv_sub2(to, from), 0)), 0, HUGE_VAL});
    } else if (!clv_equal2(from, to)) {
        clv_tuning_pin(workspace, workspace->inspector.place,
                       (ClvCandidate){clv_plane_of_edge(from, to), CLV_NO_FACE});
    }
}

void clv_probe_sight(ClvWorkspace *workspace, ClvPhase phase)
{
    const ClvSightPointer *sight = &workspace->tools.sight;
    if (phase == CLV_RELEASE)
        clv_playback_probe(workspace, clv_view_ray(&sight->view, sight->at));
}
