/* Draws the tools' state over the two views: selections, handles, sketches and readouts. */
#pragma once

#include "views/views.h"

void clv_draw_plan_tools(ClvLabeller *labeller, const ClvPlanView *view, ClvWorkspace *workspace);
void clv_draw_viewport_tools(ClvLabeller *labeller, const ClvView *view, ClvWorkspace *workspace);

/* The labels and the caption; the rest of the marks are in the picture itself. */
void clv_draw_viewport_marks(ClvLabeller *labeller, const ClvView *view, const ClvMarks *marks);

/* The pointer's shape over a grip. */
const char *clv_cursor_for(const ClvTools *tools);
