/* Draws the tools' state over the two views: selections, handles, sketches and readouts. */
#pragma once

#include "views/views.h"

/* With more than these selected, corners would be a blur. The outlines are then the ink layer's. */
constexpr int CLV_MAX_DETAILED_OBJECTS = 64;

void clv_draw_plan_tools(ClvLabeller *labeller, const ClvPlanView *view, ClvWorkspace *workspace);
void clv_draw_viewport_tools(ClvLabeller *labeller, const ClvView *view, ClvWorkspace *workspace);

/* The pointer's shape over a grip. */
const char *clv_cursor_for(const ClvTools *tools);
