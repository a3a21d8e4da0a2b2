/* Why the selected node has its plane: the candidates and their scores. */
#include "editor/tuning.h"
#include "views/links.h"

constexpr int N_COLUMNS = 5;
constexpr int COLUMN_GAP = 10;
/* The rest take long to lay out, and are shown on request. */
constexpr int BEST_FEW = 12;

typedef struct {
    ClvPanel panel;
    GtkWidget *text, *table;
    ClvWorker *explainer;
    ClvExplanation explanation; /* of the selected node, if the table shows */
    uint32_t most;              /* candidates to list */
} ContestPanel;

typedef struct {
    ClvWorld *world;
    uint32_t node;
    ClvExplanation explanation;
} Explaining;

static void *prepare_explaining(void *owner)
{
    const ClvInspector *inspector = &((ClvPanel *)owner)->workspace->inspector;
    if (!clv_subject_is_ours(inspector->subject) || inspector->place.node == CLV_NO_NODE ||
        inspector->place.slot != CLV_WHOLE_NODE || inspector->fragment != CLV_NO_FRAGMENT)
        return nullptr;
    Explaining *explaining = g_new0(Explaining, 1);
    explaining->world = clv_world_ref(inspector->subject->world);
    explaining->node = clv_bsp_node_of(explaining->world->bsp, inspector->place.node);
    return explaining;
}

static void run_explaining(void *work, ClvJob *job)
{
    Explaining *explaining = work;
    clv_bsp_explain(explaining->world->bsp, explaining->node, job, &explaining->explanation);
}

static void add_candidate(GString *table, const ClvExplanation *explanation, uint32_t i)
{
    const ClvCandidate *candidate = &explanation->candidates[i];
    const ClvScore *score = &explanation->scores[i];
    const ClvWeights *weights = &explanation->weights;
    g_autofree char *plane = clv_plane_to_text(candidate->plane);
    g_autofree char *name =
        candidate->face == CLV_NO_FACE ? g_strdup("—") : clv_name_face(candidate->face);
    g_autofree char *tip = g_markup_printf_escaped(
        _("%s. In front %d, behind %d. Click to pin it here."), plane, score->front, score->back);
    g_autofree char *total =
        isinf(score->total)
            ? g_strdup("∞")
            : g_strdup_printf("%s%.6g", score->total < 0 ? "−" : "", fabs(score->total));
    g_string_append(table, i == explanation->winner ? "\n<b>" : "\n");
    clv_markup(table, "<a href='c%u' title='%s'>%s</a>\t%g×%d\t+ %g×%d\t− %g×%d\t= %s", i, tip,
               name, weights->cuts, score->cuts, weights->imbalance,
               abs(score->front - score->back), weights->coplanar, score->coplanar, total);
    g_string_append(table, i == explanation->winner ? " ✓</b>" : "");
}

/* Each column is as wide as its heading, in whatever language, or as its usual figures. */
static void add_headings(GString *table, GtkWidget *label, double cuts_weight)
{
    g_autofree char *cuts = g_strdup_printf("%g×100", cuts_weight);
    const char *const figures[N_COLUMNS] = {"www", cuts, "+ 1×100", "− 2×10", ""};
    const char *const titles[N_COLUMNS] = {C_("column", "face"), C_("column", "cuts"),
                                           _("imbalance"), _("coplanar"), _("score")};
    g_autoptr(PangoTabArray) tabs = pango_tab_array_new(N_COLUMNS, TRUE);
    for (int column = 0, x = 0; column < N_COLUMNS; column++) {
        g_autofree char *cells = g_strjoin("\n", titles[column], figures[column], nullptr);
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(label, cells);
        int width;
        pango_layout_get_pixel_size(layout, &width, nullptr);
        pango_tab_array_set_tab(tabs, column, PANGO_TAB_LEFT, x += width + COLUMN_GAP);
        clv_markup(table, "%s<span alpha='60%%'>%s</span>", column > 0 ? "\t" : "", titles[column]);
    }
    gtk_label_set_tabs(GTK_LABEL(label), tabs);
}

/* The winner, and then the others by their scores. */
static void fill_table(const ContestPanel *self)
{
    const ClvExplanation *explanation = &self->explanation;
    g_autoptr(GString) table = g_string_new(nullptr);
    add_headings(table, self->table, explanation->weights.cuts);
    g_autofree bool *listed = g_new0(bool, CLV_MAX_CANDIDATES);
    for (uint32_t n = 0; n < MIN(explanation->n_candidates, self->most); n++) {
        uint32_t best = explanation->winner;
        for (uint32_t i = 0; n > 0 && i < explanation->n_candidates; i++)
            if (!listed[i] &&
                (listed[best] || explanation->scores[i].total < explanation->scores[best].total))
                best = i;
        listed[best] = true;
        add_candidate(table, explanation, best);
    }
    g_autofree char *more = g_strdup_printf(_("Show all %u"), explanation->n_candidates);
    if (explanation->n_candidates > self->most)
        clv_markup(table, "\n<a href='all'>%s</a>", more);
    gtk_label_set_markup(GTK_LABEL(self->table), table->str);
}

static const char *why_no_contest(const Explaining *explaining)
{
    if (explaining->explanation.pinned)
        return _("It is pinned.");
    if (explaining->explanation.n_pieces == 1)
        return _("No other face reached the node.");
    return clv_splitters[explaining->world->bsp->settings.splitter].scores
               ? _("No other wall reached the node.")
               : _("This splitter compares no candidates: it takes the next face in line.");
}

static void finish_explaining(void *owner, void *work)
{
    ContestPanel *self = owner;
    const ClvExplanation *explanation = &((Explaining *)work)->explanation;
    if (self->panel.pending)
        return;
    self->explanation = *explanation;
    g_autoptr(GString) text = g_string_new(nullptr);
    clv_markup_heading(text, _("Why This Plane"));
    if (explanation->n_sample > 0)
        clv_markup_sentence(
            text,
            explanation->pinned
                ? _("Faces that reached the node: %u. Each candidate was scored against %u of "
                    "them, and the pin overruled the scores. Click one to pin it.")
                : _("Faces that reached the node: %u. Each candidate was scored against %u of "
                    "them, and the lowest won. Click one to pin it."),
            explanation->n_pieces, explanation->n_sample);
    else
        clv_markup(text, "%s", why_no_contest(work));
    fill_table(self);
    gtk_label_set_markup(GTK_LABEL(self->text), text->str);
    gtk_widget_set_visible(self->text, TRUE);
    gtk_widget_set_visible(self->table, explanation->n_sample > 0);
}

static void free_explaining(void *work)
{
    clv_world_unref(((Explaining *)work)->world);
    g_free(work);
}

/* The label must keep its text until this returns. */
static gboolean on_link(ContestPanel *self, const char *link)
{
    ClvWorkspace *workspace = self->panel.workspace;
    if (g_str_equal(link, "all")) {
        self->most = CLV_MAX_CANDIDATES;
        clv_worker_request(self->explainer);
    } else if (!self->panel.pending) {
        clv_tuning_pin(workspace, workspace->inspector.place,
                       self->explanation.candidates[g_ascii_strtoull(link + 1, nullptr, 10)]);
    }
    return TRUE;
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    ContestPanel *self = panel;
    self->most = BEST_FEW;
    gtk_widget_set_visible(self->text, FALSE);
    gtk_widget_set_visible(self->table, FALSE);
    clv_worker_cancel(self->explainer);
    clv_worker_request(self->explainer);
}

static void clear(void *panel)
{
    clv_worker_free(((ContestPanel *)panel)->explainer);
}

GtkWidget *clv_contest_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ContestPanel), CLV_CHANGED_PLACE | CLV_CHANGED_TREE,
                                      refresh, clear};
    static const ClvWorkerKind explaining = {prepare_explaining, run_explaining, finish_explaining,
                                             free_explaining};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, nullptr);
    ContestPanel *self = clv_panel_attach(&kind, box, workspace);
    self->explainer = clv_worker_new(&explaining, self);
    self->text = clv_add_to(box, clv_link_label_new(&self->panel));
    self->table = clv_add_to(box, clv_link_label_new(&self->panel));
    gtk_widget_add_css_class(self->table, "caption");
    g_signal_connect_swapped(self->table, "activate-link", G_CALLBACK(on_link), self);
    return box;
}
