/* The numbers behind the splitter, which are saved with the scene. */
#include "editor/tuning.h"
#include "views/controls.h"

enum {
    CUTS,
    IMBALANCE,
    COPLANAR,
    CANDIDATES,
    SEED,
    N_FIELDS,
    SPLITTER,
};

typedef struct {
    ClvPanel panel;
    GtkWidget *splitter;
    GtkWidget *fields[N_FIELDS];
} SplitterPanel;

static void on_setting(void *panel, int tag, double value)
{
    ClvWorkspace *workspace = ((ClvPanel *)panel)->workspace;
    ClvBspSettings settings = clv_document_settled_scene(workspace->document)->settings.tree;
    if (tag == SPLITTER) {
        clv_tuning_set_splitter(workspace, (ClvSplitter)value);
        return;
    }
    if (tag == CANDIDATES) {
        settings.candidates = (uint32_t)CLAMP(value, 0, CLV_MAX_CANDIDATES);
    } else if (tag == SEED) {
        settings.seed = (uint32_t)CLAMP(value, 0, G_MAXINT);
    } else {
        settings.weights = clv_bsp_weights(&settings);
        *(double *[]){&settings.weights.cuts, &settings.weights.imbalance,
                      &settings.weights.coplanar}[tag] = CLAMP(value, 0, 1e6);
    }
    clv_tuning_set(workspace, settings);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const SplitterPanel *self = panel;
    const ClvBspSettings *settings =
        &clv_document_settled_scene(self->panel.workspace->document)->settings.tree;
    const ClvSplitterKind *kind = &clv_splitters[settings->splitter];
    const ClvWeights weights = clv_bsp_weights(settings);
    const double values[N_FIELDS] = {weights.cuts, weights.imbalance, weights.coplanar,
                                     settings->candidates > 0 ? settings->candidates : (double)NAN,
                                     settings->seed};
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->splitter), settings->splitter);
    for (int i = 0; i < N_FIELDS; i++) {
        clv_number_set(self->fields[i], values[i]);
        gtk_widget_set_sensitive(gtk_widget_get_parent(self->fields[i]),
                                 i == SEED ? !kind->scene_order : kind->scores);
    }
}

GtkWidget *clv_splitter_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(SplitterPanel), CLV_CHANGED_HISTORY, refresh, nullptr};
    static const char *const titles[N_FIELDS] = {N_("Cuts"), N_("Imbalance"), N_("Coplanar"),
                                                 N_("Candidates"), N_("Seed")};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, "form");
    SplitterPanel *self = clv_panel_attach(&kind, box, workspace);
    self->splitter = clv_add_to(clv_add_to(box, clv_row_new(_("Splitter"))),
                                clv_choice_of(&self->panel, _("Splitter"), clv_splitters, title,
                                              CLV_N_SPLITTERS, on_setting, SPLITTER));
    gtk_widget_set_hexpand(self->splitter, TRUE);
    clv_add_to(box, clv_paragraph_new(_("A candidate scores its cuts plus its imbalance, less its "
                                        "coplanar faces, each times its weight. The lowest wins."),
                                      "dim-label caption"));
    for (int i = 0; i < N_FIELDS; i++)
        clv_add_numbers(clv_add_to(box, clv_row_new(_(titles[i]))), &self->panel, _(titles[i]), 1,
                        1, on_setting, i, self->fields + i);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->fields[CANDIDATES]), _("automatic"));
    return box;
}
