/* Lays out the plan, the viewport and the sidebar, each under a strip of its own menus. */
#include "app/window.h"
#include "editor/flight.h"
#include "views/controls.h"

static const char *const pane_names[CLV_N_PANES] = {"plan", "viewport", "sidebar"};

#define OPTIONS(...) clv_option_menu(CLV_OPTION_LIST(__VA_ARGS__))

/* With no icon it shows its title. */
static GtkMenuButton *add_menu_button(GtkWidget *strip, const char *icon, const char *title,
                                      const char *tip)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, icon ? "icon-name" : "label", icon ?: title, "has-frame",
                     FALSE, "focus-on-click", FALSE, "tooltip-text", tip ?: title, nullptr);
    return clv_add_to(strip, clv_name(icon ? button : clv_let_shorten(button), title));
}

/* Takes over the model. */
static void set_menu(GtkMenuButton *button, GMenuModel *model)
{
    gtk_menu_button_set_menu_model(button, model);
    g_object_unref(model);
}

static void set_popover(GtkMenuButton *button, GtkWidget *content)
{
    gtk_widget_set_size_request(content, 300, -1);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", content, nullptr));
}

/* Gives the strip, which `end_pane` completes. */
static GtkWidget *begin_pane(ClvWindow *self, ClvWindowPane pane, const char *title)
{
    self->panes[pane] = clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr);
    GtkWidget *strip =
        clv_add_to(self->panes[pane], clv_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "strip"));
    if (title)
        g_object_set(clv_add_to(strip, clv_label_new(title, "heading")), "hexpand", TRUE,
                     "margin-start", 4, "ellipsize", PANGO_ELLIPSIZE_NONE, nullptr);
    return strip;
}

static void end_pane(ClvWindow *self, ClvWindowPane pane, GtkWidget *strip, GtkWidget *content)
{
    g_autofree char *action = g_strconcat("win.maximise::", pane_names[pane], nullptr);
    clv_add_to(strip, clv_toggle_new("view-fullscreen-symbolic", _("Maximise This Pane"), action));
    clv_add_to(self->panes[pane], gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    clv_add_to(self->panes[pane], content);
}

static void add_plan(ClvWindow *self)
{
    GtkWidget *strip = begin_pane(self, CLV_PANE_PLAN, _("Plan"));
    GtkWidget *overlays = clv_option_panel_new(
        self->workspace,
        CLV_OPTION_LIST(CLV_OPTION_COLORING, CLV_OPTION_PARTITIONS, CLV_OPTION_PARTITION_DEPTH,
                        CLV_OPTION_CELLS, CLV_OPTION_CELL_HEIGHT, CLV_OPTION_CUT_EDGES,
                        CLV_OPTION_NAMES, CLV_OPTION_FLOORS, CLV_OPTION_GRID, CLV_OPTION_MARKERS));
    gtk_widget_add_css_class(overlays, "form");
    set_popover(add_menu_button(strip, nullptr, _("Overlays"), _("What the Plan Shows")), overlays);
    set_popover(add_menu_button(strip, "clv-storey-symbolic", _("Height Range"), nullptr),
                clv_storey_panel_new(self->workspace));
    set_popover(add_menu_button(strip, "image-x-generic-symbolic", _("Reference Image"), nullptr),
                clv_reference_panel_new(self->workspace));
    clv_add_to(strip, clv_button_new("zoom-fit-best-symbolic", _("Frame All"), "win.frame-all"));
    end_pane(self, CLV_PANE_PLAN, strip, self->plan = clv_plan_new(self->workspace));
}

static GMenuModel *camera_menu(void)
{
    GMenu *menu = G_MENU(OPTIONS(CLV_OPTION_ORTHO, CLV_OPTION_FREEZE));
    g_autoptr(GMenu) presets = g_menu_new(), places = g_menu_new();
    for (int i = 0; i < CLV_N_PRESETS; i++) {
        g_autofree char *action = g_strconcat("win.preset::", clv_presets[i].name.name, nullptr);
        g_menu_append(presets, g_dpgettext2(GETTEXT_PACKAGE, "view", clv_presets[i].name.title),
                      action);
    }
    g_menu_append(places, _("Go to the Start"), "win.go-to-start");
    g_menu_append(places, _("Next Saved Camera"), "win.next-camera");
    g_menu_append(places, _("Save This View as a Camera"), "win.save-camera");
    g_menu_append_section(menu, nullptr, G_MENU_MODEL(presets));
    g_menu_append_section(menu, nullptr, G_MENU_MODEL(places));
    return G_MENU_MODEL(menu);
}

static void add_viewport(ClvWindow *self)
{
    GtkWidget *strip = begin_pane(self, CLV_PANE_VIEWPORT, _("3D"));
    set_menu(add_menu_button(strip, nullptr, _("Draw"), _("How the Picture Is Drawn")),
             OPTIONS(CLV_OPTION_VISIBILITY, CLV_OPTION_SHADING, CLV_OPTION_FILTER));
    set_menu(add_menu_button(strip, nullptr, _("View"), _("What the Picture Shows")),
             OPTIONS(CLV_OPTION_DISPLAY, CLV_OPTION_CULL, CLV_OPTION_NORMALS));
    set_menu(add_menu_button(strip, nullptr, _("Camera"), _("Where the Picture Is Seen From")),
             camera_menu());
    clv_add_to(strip, clv_toggle_new("clv-walk-symbolic", _("Walk (G)"), "win.walk"));
    end_pane(self, CLV_PANE_VIEWPORT, strip, self->viewport = clv_viewport_new(self->workspace));
}

static GtkWidget *stacked(GtkWidget *above, GtkWidget *below)
{
    gtk_widget_set_size_request(above, -1, 110);
    gtk_widget_set_size_request(below, -1, 110);
    return g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        above, "end-child", below, "shrink-start-child", FALSE, "shrink-end-child",
                        FALSE, nullptr);
}

static void on_page_changed(GtkStack *pages, [[maybe_unused]] GParamSpec *property, ClvPanel *panel)
{
    if (clv_panel_is_live(panel) && gtk_stack_get_visible_child_name(pages))
        clv_workspace_set_option(
            panel->workspace, CLV_OPTION_PAGE,
            clv_option_find_choice(CLV_OPTION_PAGE, gtk_stack_get_visible_child_name(pages)));
}

static void refresh_pages(void *data, [[maybe_unused]] ClvChanges changes)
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
    GtkStackPage *page = gtk_stack_get_page(pages, gtk_stack_get_child_by_name(pages, "problems"));
    if (g_strcmp0(gtk_stack_page_get_title(page), title) == 0)
        return;
    gtk_stack_page_set_title(page, title);
    /* GTK has just named the tab after its sign. */
    clv_name(gtk_widget_get_last_child(
                 clv_find_inside(gtk_widget_get_parent(panel->widget), GTK_TYPE_STACK_SWITCHER)),
             _("Problems"));
}

static void add_sidebar(ClvWindow *self)
{
    static const ClvPanelKind kind = {sizeof(ClvPanel), CLV_CHANGED_PROBLEMS | CLV_CHANGED_OPTIONS,
                                      refresh_pages, nullptr};
    ClvWorkspace *workspace = self->workspace;
    GtkWidget *strip = begin_pane(self, CLV_PANE_SIDEBAR, nullptr);
    GtkStack *pages = GTK_STACK(self->pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE,
                                                           "vhomogeneous", FALSE, nullptr));
    GtkWidget *const contents[CLV_N_PAGES] = {
        clv_tree_page_new(workspace),
        clv_frame_page_new(workspace),
        stacked(clv_object_list_new(workspace), clv_object_panel_new(workspace)),
        stacked(clv_material_browser_new(workspace), clv_material_panel_new(workspace)),
        clv_problem_list_new(workspace),
    };
    for (int page = 0; page < CLV_N_PAGES; page++) {
        const ClvName name = clv_option_choice_name(CLV_OPTION_PAGE, page);
        gtk_stack_add_titled(pages, contents[page], name.name, _(name.title));
    }
    g_signal_connect(pages, "notify::visible-child", G_CALLBACK(on_page_changed),
                     clv_panel_attach(&kind, self->pages, workspace));

    GtkWidget *tabs = clv_add_to(
        strip, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", pages, "hexpand", TRUE, nullptr));
    gtk_widget_add_css_class(tabs, "sidebar-tabs");
    GtkWidget *tab = gtk_widget_get_first_child(tabs);
    for (int page = 0; page < CLV_N_PAGES; page++, tab = gtk_widget_get_next_sibling(tab)) {
        const char *title = _(clv_option_choice_name(CLV_OPTION_PAGE, page).title);
        g_autofree char *tip = g_strdup_printf(_("%s (Alt+%d)"), title, page + 1);
        clv_set_tooltip(clv_name(tab, title), tip);
    }
    gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(gtk_widget_get_layout_manager(tabs)), FALSE);
    end_pane(self, CLV_PANE_SIDEBAR, strip, self->pages);
}

void clv_window_add_panes(ClvWindow *self)
{
    add_plan(self);
    add_viewport(self);
    add_sidebar(self);
    gtk_paned_set_start_child(GTK_PANED(self->inner), self->panes[CLV_PANE_PLAN]);
    gtk_paned_set_end_child(GTK_PANED(self->inner), self->panes[CLV_PANE_VIEWPORT]);
    gtk_paned_set_end_child(GTK_PANED(self->outer), self->panes[CLV_PANE_SIDEBAR]);
}

void clv_window_show_page(ClvWindow *self, const char *name)
{
    if (!gtk_widget_get_visible(self->panes[CLV_PANE_SIDEBAR]))
        clv_window_maximise_pane(self, "");
    const int page = clv_option_find_choice(CLV_OPTION_PAGE, name);
    if (page < 0)
        return;
    clv_workspace_set_option(self->workspace, CLV_OPTION_PAGE, page);
    gtk_stack_set_visible_child_name(GTK_STACK(self->pages), name);
}

GtkWidget *clv_window_page(const ClvWindow *self, ClvPage page)
{
    return gtk_stack_get_child_by_name(GTK_STACK(self->pages),
                                       clv_option_choice_name(CLV_OPTION_PAGE, page).name);
}

typedef struct {
    GType type;
    int ticks; /* until the page has been laid out */
} Entering;

static gboolean enter(GtkWidget *pages, [[maybe_unused]] GdkFrameClock *clock, void *data)
{
    Entering *entering = data;
    GtkWidget *page = gtk_stack_get_visible_child(GTK_STACK(pages));
    clv_refresh_inside(page);
    if (--entering->ticks > 0)
        return G_SOURCE_CONTINUE;
    GtkWidget *wanted = clv_find_inside(page, entering->type);
    gtk_root_set_focus(gtk_widget_get_root(pages), nullptr);
    if (!wanted || !gtk_widget_child_focus(wanted, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
    return G_SOURCE_REMOVE;
}

void clv_window_enter_page(ClvWindow *self, const char *name, GType type)
{
    clv_window_show_page(self, name);
    gtk_widget_add_tick_callback(self->pages, enter,
                                 g_memdup2(&(Entering){type, 2}, sizeof(Entering)), g_free);
}

void clv_window_maximise_pane(ClvWindow *self, const char *name)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "maximise");
    g_autoptr(GVariant) state = g_action_get_state(action);
    int chosen = -1;
    for (int pane = 0; pane < CLV_N_PANES; pane++)
        if (g_str_equal(name, pane_names[pane]) &&
            !g_str_equal(name, g_variant_get_string(state, nullptr)))
            chosen = pane;
    for (int pane = 0; pane < CLV_N_PANES; pane++)
        gtk_widget_set_visible(self->panes[pane], chosen < 0 || pane == chosen);
    gtk_widget_set_visible(self->inner, chosen != CLV_PANE_SIDEBAR);
    g_simple_action_set_state(G_SIMPLE_ACTION(action),
                              g_variant_new_string(chosen < 0 ? "" : name));
}
