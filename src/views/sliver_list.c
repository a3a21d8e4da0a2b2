/* The thinnest fragments, the most-cut faces and the worst splitters. */
#include "study/lineage.h"
#include "views/controls.h"
#include "views/rows.h"

constexpr int LISTED = 200;

typedef struct {
    ClvSubject *subject;
    ClvRanking ranking;
    ClvRanks ranks;
} Ranked;

typedef struct {
    ClvPanel panel;
    ClvRanking wanted;
    Ranked shown;
    ClvWorker *ranker;
    ClvRows *rows;
    uint32_t chosen;
} SliverList;

static void *prepare_ranking(void *owner)
{
    const SliverList *self = owner;
    const Ranked ranked = {
        clv_subject_ref(self->panel.workspace->inspector.subject), self->wanted, {}};
    return ranked.subject ? g_memdup2(&ranked, sizeof ranked) : nullptr;
}

static void run_ranking(void *work, [[maybe_unused]] ClvJob *job)
{
    Ranked *ranked = work;
    if (!ranked->subject->index)
        clv_rank(ranked->subject->tree, ranked->ranking, LISTED, &ranked->ranks);
}

static void finish_ranking(void *owner, void *work)
{
    SliverList *self = owner;
    const Ranked old = self->shown;
    self->shown = *(Ranked *)work;
    *(Ranked *)work = old;
    self->chosen = UINT32_MAX;
    clv_rows_refresh(self->rows, self->shown.ranks.count);
    if (self->shown.ranks.count > 0)
        clv_rows_scroll_to(self->rows, 0, false);
    clv_rows_set_hint(self->rows, self->shown.subject->index
                                      ? _("An index cuts no face. Choose a BSP tree above.")
                                      : _("This tree cut no face. To compare, try another splitter "
                                          "from the menu beside Rebuild."));
}

static void clear_ranked(Ranked *ranked)
{
    clv_subject_unref(ranked->subject);
    clv_array_clear(&ranked->ranks);
}

static void free_ranking(void *work)
{
    clear_ranked(work);
    g_free(work);
}

static GtkWidget *make_row([[maybe_unused]] void *panel)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 8, nullptr);
    g_object_set(clv_add_to(row, clv_label_new(nullptr, nullptr)), "hexpand", TRUE, "margin-start",
                 6, nullptr);
    gtk_widget_add_css_class(clv_add_to(row, gtk_label_new(nullptr)), "node-counts");
    return row;
}

static void fill_row(void *panel, GtkWidget *row, uint32_t position)
{
    const Ranked *shown = &((SliverList *)panel)->shown;
    const ClvRank rank = shown->ranks.at[position];
    const bool is_node = shown->ranking == CLV_WORST_SPLITTERS;
    g_autofree char *what =
        is_node ? clv_subject_describe(shown->subject, (ClvPlace){rank.subject, CLV_WHOLE_NODE})
                : clv_subject_describe_fragment(shown->subject, rank.subject);
    g_autofree char *text =
        is_node ? g_strdup_printf(_("Node %u: %s"), rank.subject, what) : nullptr;
    g_autofree char *figure = shown->ranking == CLV_THINNEST_FRAGMENTS
                                  ? g_strdup_printf("%.3g", rank.figure)
                                  : g_strdup_printf("%.0f✂", rank.figure);
    clv_label_set(clv_row_part(row, 0), text ?: what);
    clv_label_set(clv_row_part(row, 1), figure);
    clv_row_name(row, text ?: what);
}

static bool is_selected(void *panel, uint32_t position)
{
    return position == ((SliverList *)panel)->chosen;
}

static void on_activate(SliverList *self, guint position)
{
    ClvWorkspace *workspace = self->panel.workspace;
    if (self->shown.subject != workspace->inspector.subject)
        return;
    if (self->shown.ranking == CLV_WORST_SPLITTERS)
        clv_inspector_select_node(workspace, self->shown.ranks.at[position].subject);
    else
        clv_inspector_select_fragment(workspace, self->shown.ranks.at[position].subject);
    clv_inspector_frame(workspace);
    self->chosen = position;
    clv_rows_refresh(self->rows, self->shown.ranks.count);
}

static void on_ranking(void *panel, [[maybe_unused]] int tag, double value)
{
    SliverList *self = panel;
    self->wanted = (ClvRanking)value;
    clv_worker_request(self->ranker);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    clv_worker_request(((SliverList *)panel)->ranker);
}

static void clear(void *panel)
{
    clv_worker_free(((SliverList *)panel)->ranker);
    clear_ranked(&((SliverList *)panel)->shown);
}

GtkWidget *clv_sliver_list_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(SliverList), CLV_CHANGED_TREE, refresh, clear};
    static const ClvWorkerKind ranking = {prepare_ranking, run_ranking, finish_ranking,
                                          free_ranking};
    static const ClvRowsKind rows = {make_row, fill_row,      is_selected,
                                     nullptr,  N_("Slivers"), nullptr};
    static const char *const titles[CLV_N_RANKINGS] = {N_("Thinnest Fragments"),
                                                       N_("Most-Cut Faces"), N_("Worst Splitters")};
    SliverList *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    self->ranker = clv_worker_new(&ranking, self);
    GtkWidget *bar =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, "strip"));
    clv_add_to(bar, clv_label_new(_("Sort By"), "dim-label"));
    gtk_widget_set_hexpand(
        clv_add_to(bar, clv_choice_new(&self->panel, _("Sort By"), titles, sizeof *titles,
                                       CLV_N_RANKINGS, on_ranking, 0)),
        TRUE);
    GtkWidget *view = g_object_new(GTK_TYPE_LIST_VIEW, "single-click-activate", TRUE, nullptr);
    gtk_widget_add_css_class(view, "dense");
    self->rows = clv_rows_attach(view, &rows, &self->panel);
    g_signal_connect_swapped(view, "activate", G_CALLBACK(on_activate), self);
    clv_add_to(self->panel.widget, clv_rows_scroller_new(self->rows, nullptr));
    return self->panel.widget;
}
