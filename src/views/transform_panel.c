/* Moving, turning, scaling and shearing the selection by numbers. Each applies when it is entered.
 */
#include "base/limits.h"
#include "views/controls.h"

enum {
    LEAST = 0, /* the three coordinates of the bounds' lowest corner */
    SIZE = 3,
    PIVOT = 6,
    ANGLE = 8,
    FACTOR,
    SHEAR,
    N_FIELDS = SHEAR + 2,
};

typedef struct {
    ClvPanel panel;
    GtkWidget *fields[N_FIELDS];
} TransformPanel;

static ClvBox bounds_of(const ClvWorkspace *workspace)
{
    return clv_document_selected(workspace->document)->bounds;
}

static void on_number(void *panel, int tag, double value)
{
    ClvWorkspace *workspace = ((ClvPanel *)panel)->workspace;
    const ClvBox bounds = bounds_of(workspace);
    ClvTransform transform = clv_transform_scale(clv_vec3(1, 1, 1));
    if (clv_box_is_empty(bounds))
        return;
    if (tag < SIZE) {
        clv_edit_transform(workspace,
                           clv_transform_move(clv_scale(clv_axis(tag), value - bounds.min.at[tag])),
                           _("Move"));
    } else if (tag < PIVOT) {
        const int axis = tag - SIZE;
        transform.rows[axis].at[axis] = value / clv_box_size(bounds).at[axis];
        if (value > 0 && clv_box_size(bounds).at[axis] > 0)
            clv_edit_transform(workspace, clv_transform_about(transform, bounds.min), _("Scale"));
    } else if (tag < ANGLE) {
        ClvVec3 pivot = clv_lift(clv_tools_pivot(workspace), 0);
        pivot.at[tag - PIVOT] = CLAMP(value, -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE);
        workspace->tools.pivot = clv_xy(pivot);
        workspace->tools.has_pivot = true;
        clv_workspace_notify(workspace, CLV_CHANGED_POINTER);
    } else if (tag == ANGLE) {
        clv_edit_transform_about_pivot(workspace, clv_transform_turn(2, value), _("Rotate"));
    } else if (tag == FACTOR && value > 1e-6) {
        clv_edit_transform_about_pivot(
            workspace, clv_transform_scale(clv_vec3(value, value, value)), _("Scale"));
    } else if (tag >= SHEAR && fabs(value) < 1000) {
        transform.rows[tag - SHEAR].at[1 - (tag - SHEAR)] = value;
        clv_edit_transform_about_pivot(workspace, transform, _("Shear"));
    }
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    TransformPanel *self = panel;
    const ClvBox bounds = bounds_of(self->panel.workspace);
    const ClvVec3 size = clv_box_size(bounds);
    const ClvVec2 pivot = clv_tools_pivot(self->panel.workspace);
    const double values[N_FIELDS] = {bounds.min.x,
                                     bounds.min.y,
                                     bounds.min.z,
                                     size.x,
                                     size.y,
                                     size.z,
                                     pivot.x,
                                     pivot.y,
                                     0,
                                     1,
                                     0,
                                     0};
    for (int i = 0; i < N_FIELDS; i++)
        clv_number_set(self->fields[i], clv_box_is_empty(bounds) ? (double)NAN : values[i]);
}

GtkWidget *clv_transform_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(TransformPanel),
                                      CLV_CHANGED_SCENE | CLV_CHANGED_SELECTION, refresh, nullptr};
    static const struct {
        const char *title;
        int first, count;
        double step;
    } rows[] = {{N_("Lowest Corner"), LEAST, 3, 0}, {N_("Size"), SIZE, 3, 0},
                {N_("Pivot"), PIVOT, 2, 0},         {N_("Rotate By"), ANGLE, 1, 15},
                {N_("Scale By"), FACTOR, 1, 0.25},  {N_("Shear By"), SHEAR, 2, 0.25}};
    TransformPanel *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr), workspace);
    clv_add_to(self->panel.widget, clv_label_new(_("Transform"), "heading section"));
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        GtkWidget *row = clv_add_to(self->panel.widget, clv_row_new(_(rows[i].title)));
        clv_add_numbers(row, &self->panel, _(rows[i].title), rows[i].count, rows[i].step, on_number,
                        rows[i].first, self->fields + rows[i].first);
    }
    GtkWidget *mirrors = clv_add_to(self->panel.widget, clv_row_new(C_("verb", "Mirror")));
    gtk_widget_set_hexpand(
        clv_add_to(mirrors, clv_describe(clv_button_new(nullptr, "x", "win.mirror-x"),
                                         _("Mirror Left to Right"))),
        TRUE);
    gtk_widget_set_hexpand(
        clv_add_to(mirrors, clv_describe(clv_button_new(nullptr, "y", "win.mirror-y"),
                                         _("Mirror Top to Bottom"))),
        TRUE);
    return self->panel.widget;
}
