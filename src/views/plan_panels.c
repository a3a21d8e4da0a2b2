/* The two popovers of the plan: which storey it shows, and the picture to trace over. */
#include "base/limits.h"
#include "editor/materials.h"
#include "views/controls.h"

typedef struct {
    ClvPanel panel;
    GtkWidget *low, *high, *slider;
} StoreyPanel;

static void on_height(void *panel, int option, double value)
{
    clv_set_option(panel, option, value);
    clv_set_option(panel, CLV_OPTION_STOREY, true);
}

static void on_slide(StoreyPanel *self, GtkRange *slider)
{
    const double step = self->panel.workspace->tools.settings.grid / 2;
    if (clv_panel_is_live(&self->panel))
        on_height(self, CLV_OPTION_HIGH, clv_round_to(gtk_range_get_value(slider), step));
}

static void refresh_storey(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const StoreyPanel *self = panel;
    const ClvWorkspace *workspace = self->panel.workspace;
    const ClvBox bounds = clv_scene_bounds(clv_document_scene(workspace->document));
    const double low = workspace->options.at[CLV_OPTION_LOW],
                 high = workspace->options.at[CLV_OPTION_HIGH];
    clv_number_set(self->low, low);
    clv_number_set(self->high, high);
    gtk_range_set_range(GTK_RANGE(self->slider), low, MAX(bounds.max.z, low) + workspace->unit);
    gtk_range_set_increments(GTK_RANGE(self->slider), workspace->tools.settings.grid,
                             4 * workspace->tools.settings.grid);
    gtk_range_set_value(GTK_RANGE(self->slider), high);
}

GtkWidget *clv_storey_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {
        sizeof(StoreyPanel), CLV_CHANGED_OPTIONS | CLV_CHANGED_HISTORY, refresh_storey, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, "form");
    StoreyPanel *self = clv_panel_attach(&kind, box, workspace);
    clv_add_to(box, clv_option_check_new(CLV_OPTION_STOREY));
    self->high = clv_add_option_number(box, &self->panel, CLV_OPTION_HIGH, 0, on_height);
    self->low = clv_add_option_number(box, &self->panel, CLV_OPTION_LOW, 0, on_height);
    self->slider = clv_add_to(
        box, clv_describe(gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, nullptr), _("To Height")));
    g_signal_connect_swapped(self->slider, "value-changed", G_CALLBACK(on_slide), self);
    clv_add_to(box, clv_option_check_new(CLV_OPTION_CUT_AWAY));
    return box;
}

enum {
    CENTRE,
    WIDTH = 2,
    OPACITY,
    N_FIELDS,
};

typedef struct {
    ClvPanel panel;
    GtkWidget *settings;
    GtkWidget *fields[N_FIELDS];
} ReferencePanel;

static void on_reference(void *panel, int tag, double value)
{
    ClvWorkspace *workspace = ((ClvPanel *)panel)->workspace;
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvReference *reference = &scene->settings.reference;
    double *const numbers[N_FIELDS] = {&reference->centre.x, &reference->centre.y,
                                       &reference->width, &reference->opacity};
    if (reference->image)
        *numbers[tag] = CLAMP(value, tag < WIDTH ? -CLV_MAX_COORDINATE : 0.001,
                              tag == OPACITY ? 1 : CLV_MAX_COORDINATE);
    clv_edit_commit(workspace, scene, _("Change Reference Image"));
}

static void on_remove(const ClvPanel *panel)
{
    clv_materials_set_reference(panel->workspace, nullptr, clv_box_empty());
}

static void refresh_reference(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const ReferencePanel *self = panel;
    const ClvReference *reference =
        &clv_document_scene(self->panel.workspace->document)->settings.reference;
    const double numbers[N_FIELDS] = {reference->centre.x, reference->centre.y, reference->width,
                                      reference->opacity};
    gtk_widget_set_visible(self->settings, reference->image != nullptr);
    for (int i = 0; i < N_FIELDS; i++)
        clv_number_set(self->fields[i], numbers[i]);
}

GtkWidget *clv_reference_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ReferencePanel), CLV_CHANGED_HISTORY,
                                      refresh_reference, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, "form");
    ReferencePanel *self = clv_panel_attach(&kind, box, workspace);
    clv_add_to(box,
               clv_button_new(nullptr, _("Choose an Image to Trace…"), "win.choose-reference"));
    GtkWidget *settings = self->settings =
        clv_add_to(box, clv_box_new(GTK_ORIENTATION_VERTICAL, 6, nullptr));
    clv_add_numbers(clv_add_to(settings, clv_row_new(_("Centre"))), &self->panel, _("Centre"), 2, 0,
                    on_reference, CENTRE, self->fields);
    clv_add_numbers(clv_add_to(settings, clv_row_new(_("Width"))), &self->panel, _("Width"), 1, 0,
                    on_reference, WIDTH, self->fields + WIDTH);
    clv_add_numbers(clv_add_to(settings, clv_row_new(_("Opacity"))), &self->panel, _("Opacity"), 1,
                    0.1, on_reference, OPACITY, self->fields + OPACITY);
    g_signal_connect_swapped(clv_add_to(settings, clv_button_new(nullptr, _("Remove"), nullptr)),
                             "clicked", G_CALLBACK(on_remove), self);
    return box;
}
