/* The properties of the selected objects, one row for each in the table that applies. */
#include "editor/properties.h"
#include "views/controls.h"

typedef struct {
    GtkWidget *widget, *fields[3];
} Row;

typedef struct {
    ClvPanel panel;
    GtkWidget *empty, *content, *heading, *origin, *name_row, *name, *look_through, *transform;
    Row *rows; /* one a property */
} ObjectPanel;

static void on_number(void *panel, int tag, double value)
{
    double values[3] = {NAN, NAN, NAN};
    values[tag % 3] = value;
    clv_property_write(((ClvPanel *)panel)->workspace, &clv_properties[tag / 3], values);
}

static void on_color(void *panel, int tag, ClvVec3 color)
{
    clv_property_write(((ClvPanel *)panel)->workspace, &clv_properties[tag], color.at);
}

static const ClvObject *only_object(const ClvPanel *panel)
{
    ClvDocument *document = panel->workspace->document;
    return clv_selection_only(clv_document_selection(document), clv_document_scene(document));
}

static void on_name(void *panel, const char *text)
{
    if (only_object(panel))
        clv_edit_rename(((ClvPanel *)panel)->workspace, only_object(panel)->id, text);
}

static void on_look_through(const ClvPanel *panel)
{
    if (only_object(panel) && only_object(panel)->type == CLV_OBJECT_CAMERA)
        clv_workspace_set_eye(panel->workspace, only_object(panel)->camera);
}

static GtkWidget *make_row(ObjectPanel *self, int index)
{
    const ClvProperty *property = &clv_properties[index];
    if (property->kind == CLV_PROPERTY_SWITCH)
        return clv_check_new(&self->panel, _(property->title), on_number, 3 * index);
    GtkWidget *row = clv_row_new(_(property->title));
    if (property->kind == CLV_PROPERTY_COLOR)
        self->rows[index].fields[0] =
            clv_add_to(row, clv_color_new(&self->panel, _(property->title), on_color, index));
    else
        clv_add_numbers(row, &self->panel, _(property->title), property->count, property->step,
                        on_number, 3 * index, self->rows[index].fields);
    return row;
}

static void refresh_row(ObjectPanel *self, size_t index)
{
    const ClvProperty *property = &clv_properties[index];
    const Row *row = &self->rows[index];
    ClvVec3 values;
    const bool applies = clv_property_read(self->panel.workspace, property, values.at);
    gtk_widget_set_visible(row->widget, applies);
    if (applies && property->kind == CLV_PROPERTY_SWITCH)
        clv_check_set(row->widget, values.x);
    else if (applies && property->kind == CLV_PROPERTY_COLOR)
        clv_color_set(row->fields[0], values);
    for (int i = 0; applies && property->kind == CLV_PROPERTY_NUMBERS && i < property->count; i++)
        clv_number_set(row->fields[i], values.at[i]);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    ObjectPanel *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvSelection *selection = clv_document_selection(workspace->document);
    const uint32_t count = clv_selection_count(selection);
    const ClvObject *only = only_object(panel);
    gtk_widget_set_visible(self->empty, count == 0);
    gtk_widget_set_visible(self->content, count > 0);
    if (count == 0)
        return;
    g_autofree char *heading =
        !only          ? g_strdup_printf(ngettext("%u object", "%u objects", count), count)
        : only->locked ? g_strdup_printf(_("%s (locked)"), _(clv_object_names[only->type].title))
                       : g_strdup(_(clv_object_names[only->type].title));
    g_autofree char *origin =
        only ? clv_origins_label(workspace->filing.opened.origins, only->id,
                                 selection->side.object ? selection->side.side : CLV_WHOLE_OBJECT)
             : nullptr;
    clv_label_set(self->heading, heading);
    clv_label_set(self->origin, origin);
    gtk_widget_set_visible(self->origin, origin != nullptr);
    gtk_widget_set_visible(self->name_row, only != nullptr);
    gtk_widget_set_visible(self->look_through, only && only->type == CLV_OBJECT_CAMERA);
    /* A light or a camera is a point, whose place is among its properties. */
    gtk_widget_set_visible(self->transform, !only || (only->type != CLV_OBJECT_LIGHT &&
                                                      only->type != CLV_OBJECT_CAMERA));
    clv_text_set(self->name, only ? only->name : nullptr);
    for (size_t i = 0; i < clv_n_properties; i++)
        refresh_row(self, i);
}

static void clear(void *panel)
{
    g_free(((ObjectPanel *)panel)->rows);
}

GtkWidget *clv_object_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ObjectPanel),
                                      CLV_CHANGED_SCENE | CLV_CHANGED_SELECTION, refresh, clear};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 0, "form");
    ObjectPanel *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    self->empty = clv_add_to(
        box, clv_paragraph_new(
                 _("Select something in the plan, the viewport or the list to change it here."),
                 "dim-label"));
    GtkWidget *content = self->content =
        clv_add_to(box, clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr));
    self->heading = clv_add_to(content, clv_label_new(nullptr, "heading"));
    self->origin = clv_add_to(content, clv_paragraph_new(nullptr, "dim-label"));
    self->name_row = clv_add_to(content, clv_row_new(_("Name")));
    self->name = clv_add_to(self->name_row, clv_text_new(&self->panel, _("Name"), on_name));
    self->rows = g_new(Row, clv_n_properties);
    for (size_t i = 0; i < clv_n_properties; i++)
        self->rows[i].widget = clv_add_to(content, make_row(self, (int)i));
    self->look_through =
        clv_add_to(content, clv_button_new(nullptr, _("Look Through This Camera"), nullptr));
    g_signal_connect_swapped(self->look_through, "clicked", G_CALLBACK(on_look_through), self);
    clv_add_to(content, clv_corner_table_new(workspace));
    self->transform = clv_add_to(content, clv_transform_panel_new(workspace));
    return self->panel.widget;
}
