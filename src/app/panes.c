/* Lays out the plan, the viewport and the sidebar, each under a strip of its own menus. */
#include "app/window.h"
#include "editor/flight.h"
#include "views/controls.h"

static const char *const pane_names[] = {"plan", "viewport", "sidebar"};

#define OPTIONS(...) clv_option_menu(CLV_OPTION_LIST(__VA_ARGS__))

static GtkWidget *add_menu_button(GtkWidget *strip, const char *icon, const char *title)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, icon ? "icon-name" : "label", icon ?: title, "has-frame",
                     FALSE, "focus-on-click", FALSE, NULL);
    return clv_add_to(strip, icon ? clv_describe(button, title) : button);
}

/* Takes over the model. */
static void add_menu(GtkWidget *strip, const char *title, GMenuModel *model)
{
    g_autoptr(GMenuModel) owned = model;
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(add_menu_button(strip, NULL, title)), owned);
}

static void add_popover(GtkWidget *strip, const char *icon, const char *title, GtkWidget *content)
{
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(add_menu_button(strip, icon, title)),
                                g_object_new(GTK_TYPE_POPOVER, "child", content, NULL));
}

/* Gives the strip, which `end_pane` completes. */
static GtkWidget *begin_pane(ClvWindow *self, int pane, const char *title)
{
    self->panes[pane] = clv_box_new(GTK_ORIENTATION_VERTICAL, 0, NULL);
    GtkWidget *strip =
        clv_add_to(self->panes[pane], clv_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "strip"));
    if (title)
        g_object_set(clv_add_to(strip, clv_label_new(title, "heading")), "hexpand", TRUE,
                     "margin-start", 4, NULL);
    return strip;
}

static void end_pane(ClvWindow *self, int pane, GtkWidget *strip, GtkWidget *content)
{
    g_autofree char *action = g_strconcat("win.maximise::", pane_names[pane], NULL);
    clv_add_to(strip, clv_toggle_new("view-fullscreen-symbolic", _("Maximise This Pane"), action));
    clv_add_to(self->panes[pane], gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    clv_add_to(self->panes[pane], content);
}

static void add_plan(ClvWindow *self)
{
    GtkWidget *strip = begin_pane(self, 0, _("Plan"));
    GtkWidget *overlays = clv_option_panel_new(
        self->workspace,
        CLV_OPTION_LIST(CLV_OPTION_COLORING, CLV_OPTION_PARTITIONS, CLV_OPTION_PARTITION_DEPTH,
                        CLV_OPTION_CELLS, CLV_OPTION_CELL_HEIGHT, CLV_OPTION_CUT_EDGES,
                        CLV_OPTION_NAMES, CLV_OPTION_FLOORS, CLV_OPTION_GRID, CLV_OPTION_MARKERS));
    gtk_widget_add_css_class(overlays, "form");
    gtk_widget_set_size_request(overlays, 330, -1);
    add_popover(strip, NULL, _("Overlays"), overlays);
    add_popover(strip, "clv-storey-symbolic", _("Height Range"),
                clv_storey_panel_new(self->workspace));
    add_popover(strip, "image-x-generic-symbolic", _("Reference Image"),
                clv_reference_panel_new(self->workspace));
    clv_add_to(strip, clv_button_new("zoom-fit-best-symbolic", _("Frame All"), "win.frame-all"));
    end_pane(self, 0, strip, self->plan = clv_plan_new(self->workspace));
}

static GMenuModel *camera_menu(void)
{
    GMenu *menu = G_MENU(OPTIONS(CLV_OPTION_ORTHO, CLV_OPTION_FREEZE));
    g_autoptr(GMenu) presets = g_menu_new(), places = g_menu_new();
    for (int i = 0; i < CLV_N_PRESETS; i++) {
        g_autofree char *action = g_strconcat("win.preset::", clv_presets[i].name.name, NULL);
        g_menu_append(presets, _(clv_presets[i].name.title), action);
    }
    g_menu_append(places, _("Go to the Start"), "win.go-to-start");
    g_menu_append(places, _("Next Saved Camera"), "win.next-camera");
    g_menu_append(places, _("Save This View as a Camera"), "win.save-camera");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(presets));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(places));
    return G_MENU_MODEL(menu);
}

static void add_viewport(ClvWindow *self)
{
    GtkWidget *strip = begin_pane(self, 1, _("3D"));
    add_menu(strip, _("Draw"),
             OPTIONS(CLV_OPTION_VISIBILITY, CLV_OPTION_SHADING, CLV_OPTION_FILTER));
    add_menu(strip, _("View"), OPTIONS(CLV_OPTION_DISPLAY, CLV_OPTION_CULL, CLV_OPTION_NORMALS));
    add_menu(strip, _("Camera"), camera_menu());
    clv_add_to(strip, clv_toggle_new("clv-walk-symbolic", _("Walk (G)"), "win.walk"));
    end_pane(self, 1, strip, self->viewport = clv_viewport_new(self->workspace));
}

static GtkWidget *stacked(GtkWidget *above, GtkWidget *below, int position)
{
    gtk_widget_set_size_request(above, -1, 110);
    gtk_widget_set_size_request(below, -1, 110);
    return g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        above, "end-child", below, "position", position, "shrink-start-child",
                        FALSE, "shrink-end-child", FALSE, NULL);
}

static void on_page_changed(GtkStack *pages, G_GNUC_UNUSED GParamSpec *property, ClvPanel *panel)
{
    if (clv_panel_is_live(panel) && gtk_stack_get_visible_child_name(pages))
        clv_workspace_set_option(
            panel->workspace, CLV_OPTION_PAGE,
            clv_option_find_choice(CLV_OPTION_PAGE, gtk_stack_get_visible_child_name(pages)));
}

static void refresh_pages(void *data, G_GNUC_UNUSED ClvChanges changes)
{
    const ClvPanel *panel = data;
    GtkStack *pages = GTK_STACK(panel->widget);
    gtk_stack_set_visible_child_name(
        pages, clv_option_choice_name(
                   CLV_OPTION_PAGE, clv_option_choice(&panel->workspace->options, CLV_OPTION_PAGE))
                   .name);
    const uint32_t count = panel->workspace->filing.opened.notes.count +
                           clv_document_problems(panel->workspace->document)->count;
    g_autofree char *title = count > 0 ? g_strdup_printf("⚠ %u", count) : g_strdup("⚠");
    gtk_stack_page_set_title(
        gtk_stack_get_page(pages, gtk_stack_get_child_by_name(pages, "problems")), title);
}

static void add_sidebar(ClvWindow *self)
{
    static const ClvPanelKind kind = {sizeof(ClvPanel), CLV_CHANGED_PROBLEMS | CLV_CHANGED_OPTIONS,
                                      refresh_pages, NULL};
    ClvWorkspace *workspace = self->workspace;
    GtkWidget *strip = begin_pane(self, 2, NULL);
    GtkStack *pages = GTK_STACK(
        self->pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "vhomogeneous", FALSE, NULL));
    GtkWidget *const contents[CLV_N_PAGES] = {
        clv_tree_page_new(workspace),
        clv_frame_page_new(workspace),
        stacked(clv_object_list_new(workspace), clv_object_panel_new(workspace), 220),
        stacked(clv_material_browser_new(workspace), clv_material_panel_new(workspace), 300),
        clv_problem_list_new(workspace),
    };
    for (int page = 0; page < CLV_N_PAGES; page++) {
        const ClvName name = clv_option_choice_name(CLV_OPTION_PAGE, page);
        gtk_stack_add_titled(pages, contents[page], name.name, _(name.title));
    }
    g_signal_connect(pages, "notify::visible-child", G_CALLBACK(on_page_changed),
                     clv_panel_attach(&kind, self->pages, workspace));

    GtkWidget *tabs = clv_add_to(
        strip, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", pages, "hexpand", TRUE, NULL));
    gtk_widget_add_css_class(tabs, "sidebar-tabs");
    clv_describe(gtk_widget_get_last_child(tabs), _("Problems"));
    gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(gtk_widget_get_layout_manager(tabs)), FALSE);
    end_pane(self, 2, strip, self->pages);
}

void clv_window_add_panes(ClvWindow *self)
{
    add_plan(self);
    add_viewport(self);
    add_sidebar(self);
    gtk_paned_set_start_child(GTK_PANED(self->inner), self->panes[0]);
    gtk_paned_set_end_child(GTK_PANED(self->inner), self->panes[1]);
    gtk_paned_set_end_child(GTK_PANED(self->outer), self->panes[2]);
}

void clv_window_show_page(ClvWindow *self, const char *name)
{
    if (!gtk_widget_get_visible(self->panes[2]))
        clv_window_maximise_pane(self, "");
    const int page = clv_option_find_choice(CLV_OPTION_PAGE, name);
    if (page < 0)
        return;
    clv_workspace_set_option(self->workspace, CLV_OPTION_PAGE, page);
    gtk_stack_set_visible_child_name(GTK_STACK(self->pages), name);
}

void clv_window_maximise_pane(ClvWindow *self, const char *name)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "maximise");
    g_autoptr(GVariant) state = g_action_get_state(action);
    int chosen = -1;
    for (int pane = 0; pane < 3; pane++)
        if (g_str_equal(name, pane_names[pane]) &&
            !g_str_equal(name, g_variant_get_string(state, NULL)))
            chosen = pane;
    for (int pane = 0; pane < 3; pane++)
        gtk_widget_set_visible(self->panes[pane], chosen < 0 || pane == chosen);
    gtk_widget_set_visible(self->inner, chosen != 2);
    g_simple_action_set_state(G_SIMPLE_ACTION(action),
                              g_variant_new_string(chosen < 0 ? "" : name));
}
