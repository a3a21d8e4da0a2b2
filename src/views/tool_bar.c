/* The strip of tools, and the bar that shows what the chosen one will use. */
#include "base/limits.h"
#include "scene/stock.h"
#include "views/controls.h"
#include "views/rows.h"

enum {
    FORM,
    SIDES,
    GENERATOR,
    DETAIL,
    BOTTOM,
    TOP,
    TRIANGLES,
    BRUSH,
    GRID,
    N_FIELDS,
};

constexpr int MAX_SIDES = 256;

typedef struct {
    ClvPanel panel;
    GtkWidget *title, *material, *swatch, *material_name;
    GtkWidget *fields[N_FIELDS];
} ToolBar;

GtkWidget *clv_tool_strip_new(void)
{
    GtkWidget *strip = clv_box_new(GTK_ORIENTATION_VERTICAL, 2, "tool-strip");
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++) {
        const ClvTool *kind = &clv_tools[tool];
        g_autofree char *icon = g_strdup_printf("clv-%s-symbolic", kind->name.name);
        g_autofree char *action = g_strdup_printf("win.tool::%s", kind->name.name);
        g_autofree char *tip =
            g_strdup_printf("%s (%c)", _(kind->name.title), g_ascii_toupper(kind->key[0]));
        clv_set_tooltip(clv_add_to(strip, clv_toggle_new(icon, _(kind->name.title), action)), tip);
    }
    return strip;
}

static void on_setting(void *panel, int tag, double value)
{
    ClvWorkspace *workspace = ((ClvPanel *)panel)->workspace;
    ClvToolSettings *settings = &workspace->tools.settings;
    const ClvGenerator *generator = &clv_generators[settings->generator];
    if (tag == FORM)
        settings->form = (ClvForm)value;
    else if (tag == SIDES)
        settings->sides = (int)CLAMP(value, 3, MAX_SIDES);
    else if (tag == GENERATOR)
        settings->generator = (ClvGeneratorKind)value;
    else if (tag == DETAIL)
        settings->details[settings->generator] =
            (int)CLAMP(value, generator->detail_min, generator->detail_max);
    else if (tag == TRIANGLES)
        settings->triangles = value != 0;
    else if (tag == BRUSH)
        settings->brush = (ClvBrushMode)value;
    else if (tag == GRID)
        clv_tools_set_grid(&workspace->tools, value);
    else
        settings->heights[settings->tool][tag - BOTTOM] =
            CLAMP(value, -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE);
    clv_workspace_notify(workspace, CLV_CHANGED_TOOL);
}

/* A field with its label; `title` may be null to keep that. */
static void show_field(const ToolBar *self, int tag, bool shown, const char *title, double value)
{
    GtkWidget *field = self->fields[tag], *group = gtk_widget_get_parent(field);
    gtk_widget_set_visible(group, shown);
    if (title) {
        clv_label_set(clv_row_part(group, 0), title);
        clv_describe(field, title);
    }
    if (GTK_IS_DROP_DOWN(field))
        gtk_drop_down_set_selected(GTK_DROP_DOWN(field), (guint)value);
    else if (GTK_IS_CHECK_BUTTON(field))
        clv_check_set(field, value);
    else
        clv_number_set(field, value);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const ToolBar *self = panel;
    const ClvToolSettings *settings = &self->panel.workspace->tools.settings;
    const ClvToolUses uses = clv_tools[settings->tool].uses;
    const double *heights = settings->heights[settings->tool];
    clv_label_set(self->title, _(clv_tools[settings->tool].name.title));
    show_field(self, FORM, uses & CLV_USES_FORM, nullptr, settings->form);
    show_field(self, SIDES, uses & CLV_USES_FORM && settings->form == CLV_FORM_REGULAR, nullptr,
               settings->sides);
    show_field(self, GENERATOR, uses & CLV_USES_GENERATOR, nullptr, settings->generator);
    show_field(self, DETAIL, uses & CLV_USES_GENERATOR,
               _(clv_generators[settings->generator].detail_title),
               settings->details[settings->generator]);
    show_field(self, BOTTOM, uses & (CLV_USES_HEIGHT | CLV_USES_HEIGHTS),
               uses & CLV_USES_HEIGHT ? _("Height") : _("Bottom"), heights[0]);
    const bool is_round = uses & CLV_USES_GENERATOR && settings->generator == CLV_GENERATOR_SPHERE;
    show_field(self, TOP, uses & CLV_USES_HEIGHTS && !is_round, nullptr, heights[1]);
    show_field(self, TRIANGLES, uses & CLV_USES_TRIANGLES, nullptr, settings->triangles);
    show_field(self, BRUSH, uses & CLV_USES_BRUSH, nullptr, settings->brush);
    show_field(self, GRID, true, nullptr, settings->grid);
    ClvMaterial *material = clv_tools_material(self->panel.workspace);
    gtk_widget_set_visible(self->material, uses & CLV_USES_MATERIAL);
    clv_swatch_set(self->swatch, material);
    clv_label_set(self->material_name, clv_stock_caption(material->name));
}

static void add_field(ToolBar *self, int tag, const char *title, GtkWidget *field)
{
    GtkWidget *group =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr));
    if (title)
        clv_add_to(group, clv_label_new(title, "dim-label"));
    self->fields[tag] = clv_add_to(group, field);
}

static void add_number(ToolBar *self, int tag, const char *title, double step)
{
    add_field(self, tag, title, clv_number_new(&self->panel, title, step, on_setting, tag));
}

GtkWidget *clv_tool_bar_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(ToolBar), CLV_CHANGED_TOOL | CLV_CHANGED_HISTORY,
                                      refresh, nullptr};
    GtkWidget *bar = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 12, "strip tool-bar");
    ToolBar *self = clv_panel_attach(&kind, bar, workspace);
    ClvPanel *panel = &self->panel;
    self->title = clv_add_to(bar, clv_label_new(nullptr, "heading"));
    add_field(
        self, FORM, nullptr,
        clv_choice_of(panel, _("Form"), clv_form_names, title, CLV_N_FORMS, on_setting, FORM));
    add_number(self, SIDES, _("Sides"), 1);
    add_field(self, GENERATOR, nullptr,
              clv_choice_of(panel, _("Shape"), clv_generators, name.title, CLV_N_GENERATORS,
                            on_setting, GENERATOR));
    add_number(self, DETAIL, "", 1);
    add_number(self, BOTTOM, _("Bottom"), 0);
    add_number(self, TOP, _("Top"), 0);
    add_field(self, TRIANGLES, nullptr,
              clv_check_new(panel, _("Triangles"), on_setting, TRIANGLES));
    add_field(self, BRUSH, nullptr,
              clv_choice_of(panel, _("Action"), clv_brush_names, title, CLV_N_BRUSHES, on_setting,
                            BRUSH));

    GtkWidget *chip = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr);
    self->swatch = clv_add_to(chip, clv_swatch_new(20));
    self->material_name = clv_add_to(chip, clv_label_new(nullptr, nullptr));
    self->material = clv_add_to(
        bar, clv_button_new("clv-paint-symbolic", _("Choose a Material"), "win.show-page::paint"));
    gtk_button_set_child(GTK_BUTTON(self->material), chip);

    gtk_widget_set_hexpand(clv_add_to(bar, gtk_label_new(nullptr)), TRUE);
    GtkWidget *snaps = clv_add_to(bar, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 2, nullptr));
    gtk_widget_set_margin_end(clv_add_to(snaps, clv_label_new(_("Snap"), "dim-label")), 4);
    for (ClvOption option = CLV_OPTION_SNAP_GRID; option <= CLV_OPTION_SNAP_EDGES; option++) {
        g_autofree char *icon = g_strdup_printf("clv-%s-symbolic", clv_options[option].name);
        g_autofree char *action = g_strdup_printf("win.%s", clv_options[option].name);
        clv_add_to(snaps, clv_toggle_new(icon, _(clv_options[option].title), action));
    }
    add_number(self, GRID, _("Grid"), 0);
    return bar;
}
