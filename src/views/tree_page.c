/* The sidebar's page for the tree: which tree, ways to get about it, its rows and the selection. */
#include "editor/format.h"
#include "views/links.h"

constexpr int CRUMBS = 4;
/* A wider page has room for its parts side by side. */
constexpr int WIDE = 760;

typedef struct {
    ClvPanel panel;
    GtkWidget *source, *index_settings, *kinds, *number, *crumbs;
    GtkWidget *list, *slivers, *diagram, *outer, *inner;
    ClvItemKind findable[CLV_N_ITEM_KINDS]; /* by row of `kinds`; none stands for our own numbers */
    unsigned listed_kinds;
    ClvTreeShares shares;
    int last_source, passes;
    bool is_wide, is_arranged;
} TreePage;

static void on_find(TreePage *self)
{
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvItemKind kind = self->findable[MIN(
        gtk_drop_down_get_selected(GTK_DROP_DOWN(self->kinds)), CLV_N_ITEM_KINDS - 1)];
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->number));
    double number;
    const bool is_whole = clv_parse_typed(text, &number) && number >= 0 && number < G_MAXINT &&
                          number == floor(number);
    if (!is_whole ||
        !(kind == CLV_ITEM_NONE ? clv_inspector_select_node(workspace, (uint32_t)number)
                                : clv_inspector_find(workspace, (ClvItem){kind, (uint32_t)number})))
        clv_workspace_tell(workspace, _("Nothing of that kind has the number “%s”"), text);
    gtk_editable_select_region(GTK_EDITABLE(self->number), 0, -1);
}

static void refresh_kinds(TreePage *self)
{
    const unsigned kinds = clv_inspector_findable(self->panel.workspace);
    gtk_widget_set_visible(self->kinds, kinds != 0);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->number), kinds ? _("number") : _("Go to node"));
    if (kinds == self->listed_kinds)
        return;
    self->listed_kinds = kinds;
    gtk_editable_set_text(GTK_EDITABLE(self->number), "");
    g_autoptr(GtkStringList) titles = gtk_string_list_new((const char *[]){_("Node"), nullptr});
    for (ClvItemKind kind = 1, row = 1; kind < CLV_N_ITEM_KINDS; kind++) {
        if (kinds >> kind & 1) {
            gtk_string_list_append(titles, kind == CLV_ITEM_NODE ? _("File’s Node")
                                                                 : _(clv_item_names[kind].title));
            self->findable[row++] = kind;
        }
    }
    gtk_drop_down_set_model(GTK_DROP_DOWN(self->kinds), G_LIST_MODEL(titles));
}

static void refresh_crumbs(const TreePage *self)
{
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    g_autoptr(GString) markup = g_string_new(nullptr);
    CLV_AUTO_ARRAY ClvIndices path = {};
    if (inspector->place.node != CLV_NO_NODE) {
        clv_tree_path(inspector->subject->tree, inspector->place, &path);
        g_autofree char *link = clv_link_to_place((ClvPlace){0, CLV_WHOLE_NODE}, _("root"));
        g_string_append(markup, link);
    }
    g_string_append(markup, path.count > CRUMBS ? " › …" : "");
    ClvPlace place = {0, CLV_WHOLE_NODE};
    for (uint32_t i = 0; i < path.count; i++) {
        const bool has_sides = clv_tree_node(inspector->subject->tree, place.node).has_plane;
        place = clv_tree_place_in(inspector->subject->tree, place.node, path.at[i]);
        if (i + CRUMBS < path.count)
            continue;
        g_autofree char *number =
            place.slot == CLV_WHOLE_NODE ? g_strdup_printf("%u", place.node) : g_strdup(_("cell"));
        clv_markup(markup, " › <span color='#%06x' weight='bold'>%s</span> ",
                   clv_side_color((int)path.at[i]),
                   !has_sides                      ? ""
                   : path.at[i] == CLV_FRONT_CHILD ? C_("front", "F")
                                                   : C_("back", "B"));
        g_autofree char *link = clv_link_to_place(place, number);
        g_string_append(markup, link);
    }
    gtk_label_set_markup(GTK_LABEL(self->crumbs), markup->str);
}

static void refresh(void *panel, ClvChanges changes)
{
    TreePage *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvOptions *options = &workspace->options;
    const int source = clv_option_choice(options, CLV_OPTION_TREE);
    if (source == CLV_TREE_STORED && !workspace->filing.opened.stored) {
        clv_workspace_tell(workspace,
                           _("Only Doom WADs and compiled Quake maps have a tree of their own"));
        clv_workspace_set_option(workspace, CLV_OPTION_TREE, self->last_source);
    } else if (source != CLV_TREE_STORED) {
        self->last_source = source;
    }
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->source),
                               clv_option_choice(options, CLV_OPTION_TREE));
    gtk_widget_set_visible(self->index_settings, source >= CLV_TREE_INDEX);
    gtk_widget_set_visible(self->diagram, clv_option_is_on(options, CLV_OPTION_DIAGRAM));
    gtk_widget_set_visible(self->slivers, clv_option_is_on(options, CLV_OPTION_SLIVERS));
    gtk_widget_set_visible(self->list, !clv_option_is_on(options, CLV_OPTION_SLIVERS));
    refresh_kinds(self);
    if (changes & (CLV_CHANGED_PLACE | CLV_CHANGED_TREE))
        refresh_crumbs(self);
}

static double *share_of(TreePage *self)
{
    return gtk_widget_get_visible(self->diagram) ? &self->shares.with_diagram : &self->shares.plain;
}

static void on_divider(TreePage *self)
{
    const int height = gtk_widget_get_height(self->outer);
    if (self->is_arranged && self->passes == 0 && !self->is_wide && height > 0)
        *share_of(self) = MIN((double)gtk_paned_get_position(GTK_PANED(self->outer)) / height, 1);
}

static gboolean arrange(GtkWidget *widget, [[maybe_unused]] GdkFrameClock *clock, void *panel)
{
    TreePage *self = panel;
    const int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(self->outer);
    const GtkOrientation way =
        self->is_wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL;
    const int first = self->is_wide ? width - 360 : (int)lround(height * *share_of(self));
    g_object_set(self->outer, "orientation", way, "position", first, nullptr);
    g_object_set(self->inner, "orientation", way, "position", self->is_wide ? 320 : first * 2 / 5,
                 nullptr);
    return --self->passes > 0;
}

/* Widgets must not be rearranged in the middle of a layout. A paned whose length changes rescales
 * its position, so each takes a pass of its own to settle. */
static void arrange_soon(TreePage *self)
{
    if (self->passes == 0)
        gtk_widget_add_tick_callback(self->panel.widget, arrange, self, nullptr);
    self->passes = 3;
}

static void on_width(TreePage *self, int width)
{
    if (!self->is_arranged || self->is_wide != (width > WIDE)) {
        self->is_arranged = true;
        self->is_wide = width > WIDE;
        arrange_soon(self);
    }
}

static GtkWidget *paned_new(GtkWidget *first, GtkWidget *second)
{
    return g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child",
                        first, "end-child", second, "shrink-start-child", FALSE, "shrink-end-child",
                        FALSE, "vexpand", TRUE, nullptr);
}

static void add_bars(TreePage *self)
{
    static const ClvOption index_options[] = {CLV_OPTION_INDEX_DEPTH, CLV_OPTION_LEAF_SIZE,
                                              CLV_OPTION_RESOLUTION};
    GtkWidget *page = self->panel.widget;
    GtkWidget *bar = clv_add_to(page, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "strip"));
    gtk_widget_set_hexpand(
        self->source = clv_add_to(bar, clv_option_choice_new(&self->panel, CLV_OPTION_TREE)), TRUE);
    clv_add_to(bar, clv_toggle_new("clv-tree-symbolic", _("Diagram"), "win.diagram"));
    clv_add_to(bar, clv_toggle_new("edit-cut-symbolic", _("Find Slivers"), "win.slivers"));
    clv_add_to(bar, clv_button_new("clv-compare-symbolic", _("Compare Splitters and Indexes"),
                                   "win.compare"));
    self->index_settings =
        clv_add_to(page, clv_option_panel_new(self->panel.workspace, index_options,
                                              G_N_ELEMENTS(index_options)));
    gtk_widget_add_css_class(self->index_settings, "strip");

    bar = clv_add_to(page, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "strip"));
    self->kinds =
        clv_add_to(bar, clv_describe(gtk_drop_down_new(nullptr, nullptr), _("What to Find")));
    self->number = clv_add_to(
        bar, clv_describe(g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, nullptr),
                          _("Go to a Number")));
    g_signal_connect_swapped(self->number, "activate", G_CALLBACK(on_find), self);
    clv_add_to(bar, clv_button_new("go-up-symbolic", _("Parent (Alt+Up)"), "win.parent-node"));
    clv_add_to(bar, clv_button_new("zoom-fit-best-symbolic", _("Frame the Node in Both Views"),
                                   "win.frame-node"));
    clv_add_to(bar,
               clv_toggle_new("clv-pipeline-symbolic", _("Isolate the Subtree"), "win.isolate"));
    self->crumbs = clv_add_to(page, clv_link_label_new(&self->panel));
    g_object_set(self->crumbs, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_START, "margin-start",
                 10, "margin-bottom", 2, nullptr);
    gtk_widget_add_css_class(self->crumbs, "caption");
}

GtkWidget *clv_tree_page_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(TreePage),
                                      CLV_CHANGED_OPTIONS | CLV_CHANGED_PLACE | CLV_CHANGED_TREE,
                                      refresh, nullptr};
    TreePage *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    add_bars(self);
    /* A drawing area is the one widget that tells its size; this one is also the rule. */
    GtkWidget *rule = clv_add_to(self->panel.widget,
                                 g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", 1, nullptr));
    gtk_widget_add_css_class(rule, "rule");
    g_signal_connect_swapped(rule, "resize", G_CALLBACK(on_width), self);

    GtkWidget *lists = clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr);
    self->list = clv_add_to(lists, clv_tree_list_new(workspace));
    self->slivers = clv_add_to(lists, clv_sliver_list_new(workspace));
    self->diagram = clv_diagram_view_new(workspace);
    self->inner = paned_new(lists, self->diagram);
    self->outer =
        clv_add_to(self->panel.widget, paned_new(self->inner, clv_place_page_new(workspace)));
    g_signal_connect_swapped(self->outer, "notify::position", G_CALLBACK(on_divider), self);
    g_signal_connect_swapped(self->diagram, "notify::visible", G_CALLBACK(arrange_soon), self);
    return self->panel.widget;
}

void clv_tree_page_find(GtkWidget *page)
{
    gtk_widget_grab_focus(((TreePage *)clv_panel_of(page))->number);
}

ClvTreeShares *clv_tree_page_shares(GtkWidget *page)
{
    return &((TreePage *)clv_panel_of(page))->shares;
}
