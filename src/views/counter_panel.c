/* What the last frame cost, and what became of its fragments. */
#include "views/rows.h"

enum {
    TIME,
    COUNTING_TIME,
    SHADED,
    FACES,
    FRAGMENTS,
    FIRST_FATE,
    SKIPPED = FIRST_FATE + CLV_N_FATES,
    VISITED,
    DIFFERING,
    N_ROWS,
};

typedef struct {
    ClvPanel panel;
    GtkWidget *rows[N_ROWS];
} CounterPanel;

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const CounterPanel *self = panel;
    const ClvWorkspace *workspace = self->panel.workspace;
    const ClvFrameReport *report = workspace->inspector.report;
    const ClvRenderStats *stats = report ? &report->stats : &workspace->findings.stats;
    char *figures[N_ROWS] = {nullptr};
    figures[report ? COUNTING_TIME : TIME] = g_strdup_printf(_("%.2f ms"), stats->frame_ms);
    if (report) {
        figures[SHADED] = g_strdup_printf("%.2f", (double)stats->pixels_shaded /
                                                      (double)MAX(report->pixels_shown, 1));
        figures[report->by_faces ? FACES : FRAGMENTS] = g_strdup_printf("%u", report->n_items);
        for (ClvFate fate = 0; fate < CLV_N_FATES; fate++)
            figures[SKIPPED - 1 - fate] = g_strdup_printf("%u", report->counts[fate]);
    }
    if (report && !report->by_faces) {
        figures[SKIPPED] = g_strdup_printf("%u", report->skipped);
        figures[VISITED] =
            g_strdup_printf(_("%u of %u"), report->nodes_visited, report->world->bsp->tree.n_nodes);
    }
    if (clv_option_choice(&workspace->options, CLV_OPTION_DISPLAY) == CLV_DISPLAY_DIFFERENCE)
        figures[DIFFERING] = g_strdup_printf("%lu", (unsigned long)workspace->findings.differing);
    for (int i = 0; i < N_ROWS; i++) {
        gtk_widget_set_visible(self->rows[i], figures[i] != nullptr);
        clv_label_set(clv_row_part(self->rows[i], 1), figures[i]);
        g_free(figures[i]);
    }
}

GtkWidget *clv_counter_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(CounterPanel), CLV_CHANGED_FRAME, refresh, nullptr};
    static const char *const titles[N_ROWS] = {
        [TIME] = N_("Frame time"),
        [COUNTING_TIME] = N_("Frame time, while counting"),
        [SHADED] = N_("Pixels shaded per pixel shown"),
        [FACES] = N_("Faces"),
        [FRAGMENTS] = N_("Fragments"),
        [SKIPPED] = N_("Skipped with their subtrees"),
        [VISITED] = N_("Nodes visited"),
        [DIFFERING] = N_("Pixels that differ"),
    };
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 0, "links");
    CounterPanel *self = clv_panel_attach(&kind, box, workspace);
    for (int i = 0; i < N_ROWS; i++) {
        const int fate = SKIPPED - 1 - i;
        g_autofree char *markup =
            titles[i] ? g_markup_escape_text(_(titles[i]), -1)
                      : g_markup_printf_escaped("  <span color='#%06x'>■</span> %s",
                                                clv_fates[fate].color, _(clv_fates[fate].title));
        self->rows[i] = clv_add_to(
            box, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 8, i == DIFFERING ? "heading" : nullptr));
        g_object_set(clv_add_to(self->rows[i], clv_paragraph_new(markup, nullptr)), "use-markup",
                     TRUE, "hexpand", TRUE, nullptr);
        gtk_widget_add_css_class(clv_add_to(self->rows[i], gtk_label_new(nullptr)), "numeric");
    }
    return box;
}
