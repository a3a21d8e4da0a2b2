/* A polygon's corners in winding order, as a table to edit, with its plane. */
#include "editor/properties.h"
#include "views/controls.h"

/* More corners than this are shown a page at a time. */
constexpr int PAGE = 12;
#define COLUMNS "xyzuv"

typedef struct {
    ClvPanel panel;
    GtkWidget *content, *grid, *plane, *pager;
    GtkWidget *first_field;
    uint32_t first;
} CornerTable;

static const ClvObject *polygon_of(const CornerTable *self)
{
    ClvDocument *document = self->panel.workspace->document;
    const ClvObject *only =
        clv_selection_only(clv_document_selection(document), clv_document_scene(document));
    return only && only->type == CLV_OBJECT_POLYGON ? only : nullptr;
}

static void on_number(void *panel, int tag, double value)
{
    const CornerTable *self = panel;
    if (polygon_of(self))
        clv_polygon_write_corner(self->panel.workspace, polygon_of(self)->id,
                                 self->first + tag / CLV_CORNER_COLUMNS, tag % CLV_CORNER_COLUMNS,
                                 value);
}

static void on_first(void *panel, [[maybe_unused]] int tag, double value)
{
    ((CornerTable *)panel)->first = (uint32_t)CLAMP(value - 1, 0, G_MAXINT);
}

static GtkWidget *cell(CornerTable *self, int column, int row)
{
    GtkWidget *widget = gtk_grid_get_child_at(GTK_GRID(self->grid), column, row + 1);
    if (widget)
        return widget;
    if (column == 0) {
        widget = gtk_label_new(nullptr);
        gtk_widget_add_css_class(widget, "dim-label");
    } else {
        widget = clv_number_new(&self->panel, "", column > 3 ? 0.125 : 0, on_number,
                                row * CLV_CORNER_COLUMNS + column - 1);
        gtk_widget_set_hexpand(widget, TRUE);
    }
    gtk_grid_attach(GTK_GRID(self->grid), widget, column, row + 1, 1, 1);
    return widget;
}

/* The equation alone reads the same from either side. */
static char *describe_plane(ClvPlane plane)
{
    g_autofree char *front = clv_plane_front_to_text(plane);
    return g_strdup_printf(_("front: %s"), front);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    CornerTable *self = panel;
    const ClvObject *polygon = polygon_of(self);
    gtk_widget_set_visible(self->content, polygon != nullptr);
    if (!polygon)
        return;
    const ClvPoints3 *points = &polygon->polygon.points;
    self->first = MIN(self->first, MAX(points->count, PAGE) - PAGE);
    gtk_widget_set_visible(self->pager, points->count > PAGE);
    clv_number_set(self->first_field, self->first + 1);
    for (uint32_t row = 0; row < PAGE; row++) {
        const bool shown = self->first + row < points->count;
        if (!shown && !gtk_grid_get_child_at(GTK_GRID(self->grid), 0, (int)row + 1))
            break;
        double values[CLV_CORNER_COLUMNS];
        clv_polygon_read_corner(clv_document_scene(self->panel.workspace->document), polygon,
                                shown ? self->first + row : 0, values);
        g_autofree char *number = g_strdup_printf("%u", self->first + row + 1);
        clv_label_set(cell(self, 0, (int)row), number);
        for (int column = 0; column <= CLV_CORNER_COLUMNS; column++) {
            gtk_widget_set_visible(cell(self, column, (int)row), shown);
            if (column == 0)
                continue;
            /* Translators: a field's name, such as "Corner 3, x". */
            g_autofree char *name =
                g_strdup_printf(_("Corner %s, %c"), number, COLUMNS[column - 1]);
            clv_number_set(clv_describe(cell(self, column, (int)row), name), values[column - 1]);
        }
    }
    ClvPlane plane;
    g_autofree char *text = clv_winding_plane((ClvWinding){points->at, points->count}, &plane)
                                ? describe_plane(plane)
                                : nullptr;
    clv_label_set(self->plane, text ?: _("None"));
}

GtkWidget *clv_corner_table_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(CornerTable),
                                      CLV_CHANGED_SCENE | CLV_CHANGED_SELECTION, refresh, nullptr};
    CornerTable *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    self->content =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr));
    clv_add_to(self->content,
               clv_paragraph_new(_("Corners, Anticlockwise From the Front"), "heading section"));
    self->grid = clv_add_to(
        self->content, g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, nullptr));
    gtk_widget_add_css_class(self->grid, "corners");
    for (int column = 0; column < CLV_CORNER_COLUMNS; column++)
        gtk_grid_attach(GTK_GRID(self->grid), gtk_label_new((const char[]){COLUMNS[column], '\0'}),
                        column + 1, 0, 1, 1);
    self->pager = clv_add_to(self->content, clv_row_new(_("Start At")));
    self->first_field =
        clv_add_to(self->pager, clv_number_new(&self->panel, _("Start At"), PAGE, on_first, 0));
    GtkWidget *row = clv_add_to(self->content, clv_row_new(_("Plane")));
    self->plane = clv_add_to(row, clv_paragraph_new(nullptr, "numeric"));
    gtk_widget_set_hexpand(self->plane, TRUE);
    clv_add_to(row, clv_button_new(nullptr, _("Flip"), "win.flip"));
    return self->panel.widget;
}
