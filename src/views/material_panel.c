/* The current material's settings, and the selected face's alignment. */
#include "base/limits.h"
#include "editor/materials.h"
#include "editor/properties.h"
#include "views/controls.h"

enum {
    SIZE = 0,
    OPACITY = 2,
    FINISH,
    TWO_SIDED,
    OFFSET,
    SCALE = OFFSET + 2,
    ROTATION = SCALE + 2,
    UNDRAWN,
    HAS_UPPER,
    UPPER_FROM,
    N_FIELDS,
};

typedef struct {
    ClvPanel panel;
    GtkWidget *fields[N_FIELDS];
    GtkWidget *name, *color, *face, *face_title;
} MaterialPanel;

static ClvMaterial *copy_current(void *panel)
{
    return clv_material_copy(clv_tools_material(((ClvPanel *)panel)->workspace));
}

static void on_name(void *panel, const char *text)
{
    ClvMaterial *material = copy_current(panel);
    g_free(material->name);
    material->name = g_strdup(text);
    clv_materials_update(((ClvPanel *)panel)->workspace, material);
}

static void on_color(void *panel, [[maybe_unused]] int tag, ClvVec3 color)
{
    ClvMaterial *material = copy_current(panel);
    material->color = color;
    clv_materials_update(((ClvPanel *)panel)->workspace, material);
}

static void on_material(void *panel, int tag, double value)
{
    ClvMaterial *material = copy_current(panel);
    if (tag == OPACITY)
        material->opacity = CLAMP(value, 0, 1);
    else if (tag == FINISH)
        material->finish = (ClvFinish)value;
    else if (tag == TWO_SIDED)
        material->two_sided = value != 0;
    else if (value >= 1e-6 && value <= CLV_MAX_COORDINATE)
        *(tag == SIZE ? &material->size.x : &material->size.y) = value;
    clv_materials_update(((ClvPanel *)panel)->workspace, material);
}

static void on_face(void *panel, int tag, double value)
{
    ClvWorkspace *workspace = ((ClvPanel *)panel)->workspace;
    const ClvSideRef side = clv_document_selection(workspace->document)->side;
    const ClvScene *settled = clv_document_settled_scene(workspace->document);
    if (!side.object || fabs(value) > CLV_MAX_COORDINATE ||
        ((tag == SCALE || tag == SCALE + 1) && fabs(value) < 1e-6))
        return;
    const ClvObject *object = settled->objects.at[clv_scene_find(settled, side.object)];
    if (tag == HAS_UPPER || tag == UPPER_FROM) {
        clv_edit_set_upper(workspace, tag == UPPER_FROM ? value
                                      : value != 0      ? clv_box_centre(object->bounds).z
                                                        : (double)NAN);
        return;
    }
    if (object->locked)
        return;
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvPaint paint = clv_side_paint(scene, side);
    double *const numbers[] = {&paint.offset.x, &paint.offset.y, &paint.scale.x, &paint.scale.y,
                               &paint.rotation};
    if (tag == UNDRAWN)
        paint.material = value != 0 ? CLV_MATERIAL_UNDRAWN : CLV_MATERIAL_INHERIT;
    else
        *numbers[tag - OFFSET] = value;
    clv_side_set_paint(scene, side, &paint);
    clv_edit_commit(workspace, scene, tag == UNDRAWN ? _("Hide or Show Face") : _("Align Texture"));
}

static void refresh_face(MaterialPanel *self, const ClvScene *scene, ClvSideRef side)
{
    const ClvObject *object = scene->objects.at[clv_scene_find(scene, side.object)];
    const ClvPaint paint = clv_side_paint(scene, side);
    const ClvSkin skin = clv_object_skin(object, side.side);
    const int32_t number = clv_object_side_material(object, side.side, &paint);
    g_autofree char *title =
        number >= 0 ? g_strdup_printf(_("Selected Face: %s"), scene->materials.at[number]->name)
                    : g_strdup(_("Selected Face"));
    clv_label_set(self->face_title, title);
    const double numbers[] = {paint.offset.x, paint.offset.y, paint.scale.x, paint.scale.y,
                              paint.rotation};
    for (int i = OFFSET; i <= ROTATION; i++)
        clv_number_set(self->fields[i], numbers[i - OFFSET]);
    clv_check_set(self->fields[UNDRAWN], paint.material == CLV_MATERIAL_UNDRAWN);
    clv_check_set(self->fields[HAS_UPPER], skin.has_upper);
    clv_number_set(self->fields[UPPER_FROM], skin.upper_from);
    gtk_widget_set_visible(gtk_widget_get_parent(self->fields[HAS_UPPER]),
                           clv_object_is_shape(object));
    gtk_widget_set_sensitive(self->fields[UPPER_FROM], skin.has_upper);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    MaterialPanel *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvMaterial *material = clv_tools_material(workspace);
    const ClvSideRef side = clv_document_selection(workspace->document)->side;
    clv_text_set(self->name, material->name);
    clv_color_set(self->color, material->color);
    clv_number_set(self->fields[SIZE], material->size.x);
    clv_number_set(self->fields[SIZE + 1], material->size.y);
    clv_number_set(self->fields[OPACITY], material->opacity);
    gtk_widget_set_visible(gtk_widget_get_parent(self->fields[OPACITY]),
                           material->finish == CLV_FINISH_GLASS);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->fields[FINISH]), material->finish);
    clv_check_set(self->fields[TWO_SIDED], material->two_sided);
    gtk_widget_set_visible(self->face, side.object != 0);
    if (side.object)
        refresh_face(self, clv_document_scene(workspace->document), side);
}

static void add_row(MaterialPanel *self, GtkWidget *box, const char *title, int first, int count,
                    double step)
{
    clv_add_numbers(clv_add_to(box, clv_row_new(title)), &self->panel, title, count, step,
                    first < OFFSET ? on_material : on_face, first, self->fields + first);
}

static void add_face_section(MaterialPanel *self, GtkWidget *box)
{
    ClvPanel *panel = &self->panel;
    GtkWidget *face = self->face =
        clv_add_to(box, clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr));
    self->face_title = clv_add_to(face, clv_label_new(nullptr, "heading section"));
    add_row(self, face, _("Shift"), OFFSET, 2, 0.0625);
    add_row(self, face, _("Scale"), SCALE, 2, 0.25);
    add_row(self, face, _("Turn"), ROTATION, 1, 15);
    GtkWidget *upper = clv_add_to(face, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 4, nullptr));
    self->fields[HAS_UPPER] =
        clv_add_to(upper, clv_check_new(panel, _("Second Material Above"), on_face, HAS_UPPER));
    clv_add_numbers(upper, panel, _("Height"), 1, 0, on_face, UPPER_FROM,
                    self->fields + UPPER_FROM);
    self->fields[UNDRAWN] =
        clv_add_to(face, clv_check_new(panel, _("Not Drawn"), on_face, UNDRAWN));
}

GtkWidget *clv_material_panel_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(MaterialPanel),
                                      CLV_CHANGED_SCENE | CLV_CHANGED_SELECTION | CLV_CHANGED_TOOL,
                                      refresh, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 4, "form");
    MaterialPanel *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    ClvPanel *panel = &self->panel;
    GtkWidget *row = clv_add_to(box, clv_row_new(_("Apply To")));
    gtk_widget_set_hexpand(clv_add_to(row, clv_button_new(nullptr, _("Face"), "win.paint-face")),
                           TRUE);
    gtk_widget_set_hexpand(
        clv_add_to(row, clv_button_new(nullptr, _("Objects"), "win.paint-objects")), TRUE);
    row = clv_add_to(box, clv_row_new(_("Material")));
    self->name = clv_add_to(row, clv_text_new(panel, _("Name"), on_name));
    self->color = clv_add_to(row, clv_color_new(panel, _("Colour"), on_color, 0));
    row = clv_add_to(box, clv_row_new(_("Finish")));
    self->fields[FINISH] =
        clv_add_to(row, clv_choice_of(panel, _("Finish"), clv_finish_names, title, CLV_N_FINISHES,
                                      on_material, FINISH));
    gtk_widget_set_hexpand(self->fields[FINISH], TRUE);
    self->fields[TWO_SIDED] =
        clv_add_to(box, clv_check_new(panel, _("Two-Sided"), on_material, TWO_SIDED));
    add_row(self, box, _("Opacity"), OPACITY, 1, 0.05);
    add_row(self, box, _("Repeat Every"), SIZE, 2, 0);
    add_face_section(self, box);
    return panel->widget;
}
