/* The two pictures under the plan's tools, each drawn by a worker. The floors are of the last
 * world, with its walls. The ink over them is of the scene as it is now: lights and cameras, the
 * inspector's marks, what is not built yet, and a large selection. */
#pragma once

#include "views/views.h"

typedef struct ClvPlanLayers ClvPlanLayers;

/* All three must outlast it. The widget is asked to draw whenever a layer is ready. */
ClvPlanLayers *clv_plan_layers_new(GtkWidget *widget, ClvWorkspace *workspace,
                                   const ClvPlanView *view);
void clv_plan_layers_free(ClvPlanLayers *layers);

void clv_plan_layers_follow(ClvPlanLayers *layers, ClvChanges changes);

/* The view has changed. */
void clv_plan_layers_repaint(ClvPlanLayers *layers);

/* Draws the paper, the floors, the grid and the ink. */
void clv_plan_layers_draw(const ClvPlanLayers *layers, ClvLabeller *labeller);
