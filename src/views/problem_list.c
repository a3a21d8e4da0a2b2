/* What the file's reader noted, and what is wrong with the scene now. */
#include "views/controls.h"
#include "views/rows.h"

typedef struct {
    ClvPanel panel;
    ClvProblems problems;
    ClvRows *rows;
} ProblemList;

static GtkWidget *make_row([[maybe_unused]] void *panel)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 8, "problem");
    gtk_widget_set_valign(clv_add_to(row, gtk_image_new()), GTK_ALIGN_START);
    gtk_widget_set_hexpand(clv_add_to(row, clv_paragraph_new(nullptr, nullptr)), TRUE);
    return row;
}

static void fill_row(void *panel, GtkWidget *row, uint32_t position)
{
    const ClvProblem *problem = &((ProblemList *)panel)->problems.at[position];
    clv_image_set(clv_row_part(row, 0), g_str_equal(problem->kind, CLV_LEFT_OUT)
                                            ? "dialog-information-symbolic"
                                            : "dialog-warning-symbolic");
    clv_label_set(clv_row_part(row, 1), problem->message);
    clv_row_name(row, problem->message);
}

static void on_activate(const ProblemList *self, guint position)
{
    clv_workspace_visit(self->panel.workspace, &self->problems.at[position]);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    ProblemList *self = panel;
    clv_problems_clear(&self->problems);
    clv_problems_append(&self->problems, &self->panel.workspace->filing.opened.notes);
    clv_problems_append(&self->problems, clv_document_problems(self->panel.workspace->document));
    clv_rows_refresh(self->rows, self->problems.count);
    gtk_stack_set_visible_child_name(GTK_STACK(self->panel.widget),
                                     self->problems.count > 0 ? "list" : "empty");
}

static void clear(void *panel)
{
    clv_problems_clear(&((ProblemList *)panel)->problems);
}

GtkWidget *clv_problem_list_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ProblemList), CLV_CHANGED_PROBLEMS, refresh, clear};
    static const ClvRowsKind rows = {make_row, fill_row, nullptr, nullptr, N_("Problems"), nullptr};
    ProblemList *self = clv_panel_attach(&kind, gtk_stack_new(), workspace);
    GtkWidget *view = g_object_new(GTK_TYPE_LIST_VIEW, "single-click-activate", TRUE,
                                   "show-separators", TRUE, nullptr);
    GtkWidget *empty = g_object_new(
        ADW_TYPE_STATUS_PAGE, "icon-name", "emblem-ok-symbolic", "title", _("No Problems"),
        "description",
        _("Crossing outlines, overlapping faces and missing textures are listed here as you work."),
        nullptr);
    gtk_widget_add_css_class(empty, "compact");
    self->rows = clv_rows_attach(view, &rows, &self->panel);
    g_signal_connect_swapped(view, "activate", G_CALLBACK(on_activate), self);
    gtk_stack_add_named(GTK_STACK(self->panel.widget), empty, "empty");
    gtk_stack_add_named(GTK_STACK(self->panel.widget), clv_scroller_new(view), "list");
    return self->panel.widget;
}
