/* What the tools' files share. */
#pragma once

#include "editor/workspace.h"

/* In pixels: how near counts as on something, and how far a press moves before it is a drag. */
constexpr int CLV_REACH = 7;
constexpr int CLV_DRAG_THRESHOLD = 4;

void clv_select_pointer(ClvWorkspace *workspace, ClvPhase phase);
const char *clv_select_hint(ClvWorkspace *workspace);
void clv_drag_update(ClvWorkspace *workspace);

void clv_sketch_pointer(ClvWorkspace *workspace, ClvPhase phase);
bool clv_sketch_key(ClvWorkspace *workspace, gunichar key);
void clv_sketch_reset(ClvSketch *sketch);
const char *clv_sketch_hint(ClvWorkspace *workspace);

bool clv_finish_prism(ClvWorkspace *workspace);
bool clv_finish_hole(ClvWorkspace *workspace);
bool clv_finish_walls(ClvWorkspace *workspace);
bool clv_finish_polygon(ClvWorkspace *workspace);
bool clv_finish_shape(ClvWorkspace *workspace);
void clv_place_marker(ClvWorkspace *workspace, ClvPhase phase);

void clv_gizmo_sight(ClvWorkspace *workspace, ClvPhase phase);
void clv_paint_sight(ClvWorkspace *workspace, ClvPhase phase);
void clv_paint_pointer(ClvWorkspace *workspace, ClvPhase phase);

/* For the partition and the probe ray. */
void clv_line_pointer(ClvWorkspace *workspace, ClvPhase phase);
void clv_probe_sight(ClvWorkspace *workspace, ClvPhase phase);

/* The probe for a point of the plan, with the picker made ready. */
ClvProbePoint clv_tools_probe(ClvWorkspace *workspace, ClvVec2 at);

/* The grid that snapping uses now, or 0. */
double clv_tools_snap_step(ClvWorkspace *workspace);
ClvSnap clv_tools_snap(ClvWorkspace *workspace, ClvVec2 at, ClvCornerFilter *filter,
                       const void *data);

void clv_tools_show(ClvTools *tools, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows a label and one number. */
void clv_tools_show_number(ClvTools *tools, const char *label, double value, const char *unit);
