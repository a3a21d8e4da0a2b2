/* The scene's materials and the built-in ones, as pictures to choose from. */
#include "editor/materials.h"
#include "views/controls.h"
#include "views/rows.h"

typedef struct {
    ClvPanel panel;
    GtkWidget *search;
    ClvRows *rows;
    ClvMaterials stock, shown;
    double stock_unit;
} Browser;

static void empty(ClvMaterials *materials)
{
    while (materials->count > 0)
        clv_material_unref(clv_array_pop(materials));
}

static GtkWidget *make_item([[maybe_unused]] void *panel)
{
    GtkWidget *item = clv_box_new(GTK_ORIENTATION_VERTICAL, 2, nullptr);
    clv_add_to(item, clv_swatch_new(56));
    g_object_set(clv_add_to(item, clv_label_new(nullptr, "caption")), "xalign", 0.5,
                 "max-width-chars", 8, nullptr);
    return item;
}

static void fill_item(void *panel, GtkWidget *item, uint32_t position)
{
    ClvMaterial *material = ((Browser *)panel)->shown.at[position];
    const char *caption = clv_stock_caption(material->name);
    clv_swatch_set(clv_row_part(item, 0), material);
    clv_label_set(clv_row_part(item, 1), caption);
    clv_set_tooltip(item, caption);
    clv_row_name(item, caption);
}

static bool is_selected(void *panel, uint32_t position)
{
    const Browser *self = panel;
    return g_str_equal(self->shown.at[position]->name,
                       self->panel.workspace->tools.settings.material->name);
}

static void select_items(void *panel, const GtkBitset *selected,
                         [[maybe_unused]] const GtkBitset *mask)
{
    const Browser *self = panel;
    if (gtk_bitset_get_minimum(selected) < self->shown.count)
        clv_tools_set_material(self->panel.workspace,
                               self->shown.at[gtk_bitset_get_minimum(selected)]);
}

static void on_activate(const Browser *self, guint position)
{
    clv_tools_set_material(self->panel.workspace, self->shown.at[position]);
    clv_materials_apply(self->panel.workspace, false);
}

static void offer(Browser *self, ClvMaterial *material, const char *title)
{
    const char *wanted = gtk_editable_get_text(GTK_EDITABLE(self->search));
    g_autofree char *folded = g_utf8_casefold(wanted, -1),
                    *name = g_utf8_casefold(material->name, -1);
    if (strstr(name, folded) || (title && g_str_match_string(wanted, title, TRUE)))
        clv_array_push(&self->shown, clv_material_ref(material));
}

/* The built-in ones keep their places once they are used, so that none moves under the pointer. */
static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    Browser *self = panel;
    const ClvWorkspace *workspace = self->panel.workspace;
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    if (self->stock_unit != workspace->unit) {
        empty(&self->stock);
        for (size_t i = 0; i < clv_n_stock; i++)
            clv_array_push(&self->stock, clv_material_new_stock(&clv_stock[i], workspace->unit));
        self->stock_unit = workspace->unit;
    }
    empty(&self->shown);
    CLV_EACH(material, &scene->materials)
        if (!clv_stock_find((*material)->name))
            offer(self, *material, nullptr);
    for (size_t i = 0; i < clv_n_stock; i++) {
        const int32_t used = clv_scene_find_material(scene, clv_stock[i].name);
        offer(self, used >= 0 ? scene->materials.at[used] : self->stock.at[i],
              _(clv_stock[i].title));
    }
    clv_rows_refresh(self->rows, self->shown.count);
}

static void clear(void *panel)
{
    Browser *self = panel;
    empty(&self->stock);
    empty(&self->shown);
    clv_array_clear(&self->stock);
    clv_array_clear(&self->shown);
}

GtkWidget *clv_material_browser_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {
        sizeof(Browser), CLV_CHANGED_HISTORY | CLV_CHANGED_SELECTION | CLV_CHANGED_TOOL, refresh,
        clear};
    static const ClvRowsKind items = {make_item,    fill_item,       is_selected,
                                      select_items, N_("Materials"), "material"};
    Browser *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    GtkWidget *bar =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 4, "strip"));
    self->search = clv_add_to(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                                _("Search materials"), "hexpand", TRUE, nullptr));
    clv_name(self->search, _("Search materials"));
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(clv_panel_invalidate), self);
    clv_add_to(bar, clv_button_new("list-add-symbolic", _("Add Images, or Drop Them on the Window"),
                                   "win.add-images"));

    GtkWidget *view = g_object_new(GTK_TYPE_GRID_VIEW, "min-columns", 3, "max-columns", 8, nullptr);
    self->rows = clv_rows_attach(view, &items, &self->panel);
    g_signal_connect_swapped(view, "activate", G_CALLBACK(on_activate), self);
    clv_add_to(
        self->panel.widget,
        clv_rows_scroller_new(
            self->rows,
            _("No material has that name. Try another, or add an image with the + button.")));
    return self->panel.widget;
}
