/* The scene's objects in order, which matters: a later shape wins where two overlap. */
#include "editor/properties.h"
#include "views/controls.h"
#include "views/rows.h"

enum {
    ICON,
    TITLE,
    VISIBLE,
    LOCK,
};

typedef struct {
    ClvPanel panel;
    ClvScene *scene; /* that the rows are of */
    ClvRows *rows;
    bool chose; /* the selection is the list's own doing, so it need not scroll */
} ObjectList;

static void on_toggle(GtkWidget *button, ObjectList *self)
{
    const uint32_t position = clv_rows_position(button);
    if (position < self->scene->objects.count)
        (gtk_widget_get_next_sibling(button) ? clv_edit_toggle_hidden : clv_edit_toggle_locked)(
            self->panel.workspace, self->scene->objects.at[position]->id);
}

static GtkWidget *make_row(void *panel)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr);
    clv_add_to(row, gtk_image_new());
    gtk_widget_set_hexpand(clv_add_to(row, clv_label_new(nullptr, nullptr)), TRUE);
    /* The keyboard reaches these through the row's menu. */
    for (int part = VISIBLE; part <= LOCK; part++) {
        GtkWidget *button = clv_add_to(row, clv_button_new("clv-eye-symbolic", "", nullptr));
        gtk_widget_set_focusable(button, FALSE);
        g_signal_connect(button, "clicked", G_CALLBACK(on_toggle), panel);
    }
    return row;
}

static void fill_toggle(GtkWidget *button, bool is_on, const char *icon, const char *title)
{
    clv_image_set(gtk_button_get_child(GTK_BUTTON(button)), icon);
    gtk_widget_set_opacity(clv_describe(button, title), is_on ? 1 : 0.35);
}

static void fill_row(void *panel, GtkWidget *row, uint32_t position)
{
    static const char *const icons[CLV_N_OBJECT_TYPES] = {
        "clv-room-symbolic", "clv-block-symbolic", "clv-block-symbolic", "clv-polygon-symbolic",
        "clv-mesh-symbolic", "clv-light-symbolic", "clv-camera-symbolic"};
    const ClvObject *object = ((const ObjectList *)panel)->scene->objects.at[position];
    g_autofree char *title = clv_object_title(object);
    clv_image_set(clv_row_part(row, ICON), icons[object->type]);
    clv_label_set(clv_row_part(row, TITLE), title);
    gtk_widget_set_opacity(clv_row_part(row, TITLE), object->hidden ? 0.5 : 1);
    fill_toggle(clv_row_part(row, VISIBLE), object->hidden,
                object->hidden ? "view-conceal-symbolic" : "view-reveal-symbolic",
                object->hidden ? _("Show") : _("Hide"));
    fill_toggle(clv_row_part(row, LOCK), object->locked,
                object->locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
                object->locked ? _("Unlock") : _("Lock"));
    clv_row_name(row, title);
}

static bool is_selected(void *panel, uint32_t position)
{
    const ObjectList *self = panel;
    return clv_selection_has(clv_document_selection(self->panel.workspace->document),
                             self->scene->objects.at[position]->id);
}

static void select_rows(void *panel, const GtkBitset *selected, const GtkBitset *mask)
{
    ObjectList *self = panel;
    ClvDocument *document = self->panel.workspace->document;
    ClvSelection *selection = clv_document_selection(document);
    clv_selection_clear_corners(selection);
    for (uint32_t i = 0; i < self->scene->objects.count; i++)
        if (gtk_bitset_contains(mask, i))
            clv_selection_set(selection, self->scene->objects.at[i]->id,
                              gtk_bitset_contains(selected, i));
    clv_selection_prune(selection, clv_document_settled_scene(document));
    self->chose = true;
    clv_document_selection_changed(document);
}

static void on_activate(const ObjectList *self, guint position)
{
    const ClvObject *object = self->scene->objects.at[position];
    if (object->type == CLV_OBJECT_CAMERA)
        clv_workspace_set_eye(self->panel.workspace, object->camera);
    else
        clv_workspace_frame(self->panel.workspace, object->bounds, true);
}

static void refresh(void *panel, ClvChanges changes)
{
    ObjectList *self = panel;
    ClvDocument *document = self->panel.workspace->document;
    clv_scene_unref(self->scene);
    self->scene = clv_scene_ref(clv_document_settled_scene(document));
    clv_rows_refresh(self->rows, self->scene->objects.count);
    const ClvIndices *indices = &clv_document_settled_selected(document)->indices;
    if (changes & CLV_CHANGED_SELECTION && indices->count > 0 && !self->chose)
        clv_rows_scroll_to(self->rows, indices->at[0], false);
    self->chose = false;
}

static void clear(void *panel)
{
    clv_scene_unref(((ObjectList *)panel)->scene);
}

GtkWidget *clv_object_list_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ObjectList),
                                      CLV_CHANGED_HISTORY | CLV_CHANGED_SELECTION, refresh, clear};
    static const ClvRowsKind rows = {make_row,    fill_row,      is_selected,
                                     select_rows, N_("Objects"), "object-row"};
    GtkWidget *view = gtk_list_view_new(nullptr, nullptr);
    ObjectList *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    self->rows = clv_rows_attach(view, &rows, &self->panel);
    gtk_widget_add_css_class(view, "dense");
    g_signal_connect_swapped(view, "activate", G_CALLBACK(on_activate), self);
    clv_add_to(
        self->panel.widget,
        clv_rows_scroller_new(
            self->rows, _("The scene is empty. Press R and drag in the plan to draw a room.")));

    GtkWidget *bar =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 0, "strip"));
    gtk_widget_set_hexpand(
        clv_add_to(bar, clv_label_new(_("Later shapes win"), "dim-label caption")), TRUE);
    clv_add_to(bar, clv_button_new("go-up-symbolic", _("Move Earlier"), "win.order-earlier"));
    clv_add_to(bar, clv_button_new("go-down-symbolic", _("Move Later"), "win.order-later"));
    clv_add_to(bar, clv_button_new("edit-copy-symbolic", _("Duplicate"), "win.duplicate"));
    clv_add_to(bar, clv_button_new("user-trash-symbolic", _("Delete"), "win.delete-objects"));
    return self->panel.widget;
}
