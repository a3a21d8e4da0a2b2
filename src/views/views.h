/* The parts of a window. Each shows a workspace, holds a reference to it, and knows no other. */
#pragma once

#include "draw/plan.h"
#include "editor/workspace.h"

#include <adwaita.h>

#define CLV_TYPE_PLAN (clv_plan_get_type())
G_DECLARE_FINAL_TYPE(ClvPlan, clv_plan, CLV, PLAN, GtkDrawingArea)
GtkWidget *clv_plan_new(ClvWorkspace *workspace);
const ClvPlanView *clv_plan_view(ClvPlan *self);

#define CLV_TYPE_VIEWPORT (clv_viewport_get_type())
G_DECLARE_FINAL_TYPE(ClvViewport, clv_viewport, CLV, VIEWPORT, GtkDrawingArea)
GtkWidget *clv_viewport_new(ClvWorkspace *workspace);

/* A copy of the picture on screen, to clear and free; null before the first. */
ClvFrame *clv_viewport_capture(ClvViewport *self);

GtkWidget *clv_tool_strip_new(void);
GtkWidget *clv_tool_bar_new(ClvWorkspace *workspace);
GtkWidget *clv_storey_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_reference_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_tree_list_new(ClvWorkspace *workspace);
GtkWidget *clv_diagram_view_new(ClvWorkspace *workspace);
GtkWidget *clv_sliver_list_new(ClvWorkspace *workspace);
GtkWidget *clv_place_page_new(ClvWorkspace *workspace);
GtkWidget *clv_contest_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_counter_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_frame_page_new(ClvWorkspace *workspace);
GtkWidget *clv_splitter_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_option_panel_new(ClvWorkspace *workspace, const ClvOption *options, size_t count);
GtkWidget *clv_object_list_new(ClvWorkspace *workspace);
GtkWidget *clv_object_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_corner_table_new(ClvWorkspace *workspace);
GtkWidget *clv_transform_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_material_browser_new(ClvWorkspace *workspace);
GtkWidget *clv_material_panel_new(ClvWorkspace *workspace);
GtkWidget *clv_problem_list_new(ClvWorkspace *workspace);
GtkWidget *clv_status_bar_new(ClvWorkspace *workspace);

/* The workspace must have a world. */
GtkWidget *clv_compare_view_new(ClvWorkspace *workspace);

GtkWidget *clv_tree_page_new(ClvWorkspace *workspace);
void clv_tree_page_find(GtkWidget *page);

/* How much of the page's height lies above its divider. Set them before the page is shown. */
typedef struct {
    double plain, with_diagram;
} ClvTreeShares;
ClvTreeShares *clv_tree_page_shares(GtkWidget *page);

/* With no story chosen, playing or stepping begins the build. */
GtkWidget *clv_timeline_bar_new(ClvWorkspace *workspace);
void clv_timeline_bar_play(GtkWidget *bar);
void clv_timeline_bar_step(GtkWidget *bar, int32_t steps);

/* A list of options and its length, as two arguments. */
#define CLV_OPTION_LIST(...)                                                                       \
    (const ClvOption[]){__VA_ARGS__}, sizeof((const ClvOption[]){__VA_ARGS__}) / sizeof(ClvOption)
