/* The tree as rows. Only expanded nodes have their children in the list, and indentation stops at
 * a depth that still leaves room to read, where a number takes over. */
#include "editor/playback.h"
#include "editor/tuning.h"
#include "views/controls.h"
#include "views/rows.h"

constexpr int INDENT = 11;
constexpr int MAX_INDENTS = 9;

enum {
    ARROW,
    SIDE,
    NUMBER,
    TEXT,
    PIN,
    EYE,
    COUNTS,
};

typedef struct {
    ClvPlace place;
    uint32_t depth;
    uint32_t slot; /* in its parent */
    bool expanded;
} Row;

typedef CLV_ARRAY(Row) Rows;

typedef struct {
    ClvPanel panel;
    ClvSubject *subject; /* that the rows are of */
    Rows rows;
    ClvRows *list;
    ClvPlace eye;
    uint32_t file_serial;
    uint32_t first_indented; /* the depth at the left edge */
} TreeList;

static const ClvTree *tree_of(const TreeList *self)
{
    return self->subject->tree;
}

static bool is_node(const Row *row)
{
    return row->place.slot == CLV_WHOLE_NODE;
}

/* Whether `inner` is the place or lies below it. */
static bool holds(const ClvTree *tree, ClvPlace place, ClvPlace inner)
{
    if (place.slot != CLV_WHOLE_NODE)
        return clv_place_equal(place, inner);
    return inner.node >= place.node && inner.node < clv_tree_node(tree, place.node).node_end;
}

/* A node still to be listed, and its row in the old list if it has one. */
typedef struct {
    Row row;
    uint32_t old;
} Pending;

/* The rows of an expanded row's children, in the order of their slots. */
static void find_child_rows(const Rows *rows, const uint32_t *ends, uint32_t parent,
                            ClvIndices *children)
{
    children->count = 0;
    for (uint32_t i = parent + 1; parent < rows->count && i < ends[parent]; i = ends[i])
        clv_array_push(children, i);
}

/* Lists the subject's tree afresh. What was expanded stays so wherever its path exists, and the
 * nodes above `revealed` are expanded too. */
static void relist(TreeList *self, ClvPlace revealed)
{
    CLV_AUTO_ARRAY Rows old = self->rows;
    CLV_AUTO_ARRAY CLV_ARRAY(Pending) pending = {};
    CLV_AUTO_ARRAY ClvIndices children = {};
    g_autofree uint32_t *ends = g_new(uint32_t, old.count + 1);
    for (uint32_t i = old.count; i-- > 0;)
        for (ends[i] = i + 1; ends[i] < old.count && old.at[ends[i]].depth > old.at[i].depth;)
            ends[i] = ends[ends[i]];

    self->rows = (Rows){};
    if (self->subject && tree_of(self)->n_nodes > 0)
        clv_array_push(&pending, {{{0, CLV_WHOLE_NODE}, 0, 0, false}, 0});
    while (pending.count > 0) {
        Pending next = clv_array_pop(&pending);
        Row *row = &next.row;
        const bool above =
            holds(tree_of(self), row->place, revealed) && !clv_place_equal(row->place, revealed);
        row->expanded =
            is_node(row) &&
            (above ||
             (next.old < old.count
                  ? old.at[next.old].expanded
                  : old.count == 0 &&
                        (tree_of(self)->n_nodes <= 16 ||
                         row->depth < (clv_tree_node(tree_of(self), 0).n_slots > 2 ? 1 : 3))));
        const uint32_t n_slots =
            row->expanded ? clv_tree_node(tree_of(self), row->place.node).n_slots : 0;
        clv_array_push(&self->rows, *row);
        find_child_rows(&old, ends, next.old, &children);
        for (uint32_t slot = n_slots; slot-- > 0;)
            clv_array_push(&pending, {{clv_tree_place_in(tree_of(self), row->place.node, slot),
                                       row->depth + 1, slot, false},
                                      slot < children.count ? children.at[slot] : UINT32_MAX});
    }
}

static uint32_t find_row(const TreeList *self, ClvPlace place)
{
    uint32_t position = 0;
    while (position < self->rows.count && !clv_place_equal(self->rows.at[position].place, place))
        position++;
    return position;
}

/* The list may be a frame behind the inspector, and its places are then of another tree. */
static bool is_current(const TreeList *self)
{
    return self->subject && self->subject == self->panel.workspace->inspector.subject;
}

static void set_expanded(TreeList *self, uint32_t position, bool expanded)
{
    if (position >= self->rows.count || !is_current(self))
        return;
    const ClvPlace place = self->rows.at[position].place;
    self->rows.at[position].expanded = expanded;
    relist(self, CLV_NOWHERE);
    clv_rows_refresh(self->list, self->rows.count);
    const ClvPlace selected = self->panel.workspace->inspector.place;
    if (!expanded && holds(tree_of(self), place, selected) && !clv_place_equal(place, selected))
        clv_inspector_select(self->panel.workspace, place, CLV_NO_FRAGMENT);
}

static void on_activate(TreeList *self, guint position)
{
    if (position < self->rows.count)
        set_expanded(self, position, !self->rows.at[position].expanded);
}

static void on_arrow(GtkGesture *click, [[maybe_unused]] int count, [[maybe_unused]] double x,
                     [[maybe_unused]] double y, TreeList *self)
{
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    on_activate(self,
                clv_rows_position(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click))));
}

static GtkWidget *make_row(void *panel)
{
    GtkWidget *row = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 5, nullptr);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(on_arrow), panel);
    gtk_widget_add_controller(clv_add_to(row, gtk_image_new()), GTK_EVENT_CONTROLLER(click));
    GtkWidget *badge = clv_add_to(row, gtk_label_new(nullptr));
    gtk_widget_set_valign(badge, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(badge, "side");
    gtk_widget_add_css_class(clv_add_to(row, gtk_label_new(nullptr)), "node-number");
    gtk_widget_set_hexpand(clv_add_to(row, clv_label_new(nullptr, "numeric")), TRUE);
    clv_describe(clv_add_to(row, gtk_image_new_from_icon_name("clv-pin-symbolic")), _("Pinned"));
    gtk_widget_add_css_class(
        clv_describe(clv_add_to(row, gtk_image_new_from_icon_name("clv-eye-symbolic")),
                     _("The eye is in here")),
        "eye");
    gtk_widget_add_css_class(clv_add_to(row, gtk_label_new(nullptr)), "node-counts");
    return row;
}

static void fill_side(const TreeList *self, const Row *row, GtkWidget *badge)
{
    const uint32_t parent =
        is_node(row) ? clv_tree_node(tree_of(self), row->place.node).parent : row->place.node;
    const bool has_side = row->depth > 0 && clv_tree_node(tree_of(self), parent).has_plane;
    gtk_widget_set_visible(badge, has_side);
    if (!has_side)
        return;
    /* Translators: the first letters of "front" and "back", the two sides of a plane. */
    clv_label_set(badge, row->slot == CLV_FRONT_CHILD ? C_("front", "F") : C_("back", "B"));
    clv_set_style(badge, "front", row->slot == CLV_FRONT_CHILD);
    clv_set_style(badge, "back", row->slot != CLV_FRONT_CHILD);
}

static void fill_row(void *panel, GtkWidget *widget, uint32_t position)
{
    const TreeList *self = panel;
    const Row *row = &self->rows.at[position];
    const uint32_t n_fragments = clv_tree_fragments_at(tree_of(self), row->place).count;
    const ClvNodeInfo node = clv_tree_node(tree_of(self), row->place.node);
    const uint32_t indents =
        CLAMP(row->depth, self->first_indented, self->first_indented + MAX_INDENTS) -
        self->first_indented;
    gtk_widget_set_margin_start(widget, (int)indents * INDENT);
    clv_image_set(clv_row_part(widget, ARROW), !is_node(row) || node.n_slots == 0
                                                   ? "clv-cell-symbolic"
                                               : row->expanded ? "pan-down-symbolic"
                                                               : "pan-end-symbolic");
    fill_side(self, row, clv_row_part(widget, SIDE));

    g_autofree char *number = is_node(row) ? g_strdup_printf("%u", row->place.node) : nullptr;
    g_autofree char *text = clv_subject_describe(self->subject, row->place);
    g_autoptr(GString) counts = g_string_new(nullptr);
    if (indents != row->depth)
        g_string_append_printf(counts, "↓%u  ", row->depth);
    if (is_node(row) || n_fragments > 0)
        g_string_append_printf(counts, "%u▱", n_fragments);
    if (is_node(row) && node.cuts > 0)
        g_string_append_printf(counts, " %u✂", node.cuts);
    clv_label_set(clv_row_part(widget, NUMBER), number);
    gtk_widget_set_visible(clv_row_part(widget, NUMBER), number != nullptr);
    clv_label_set(clv_row_part(widget, TEXT), text);
    gtk_widget_set_opacity(clv_row_part(widget, TEXT), is_node(row) ? 1 : 0.6);
    clv_label_set(clv_row_part(widget, COUNTS), counts->str);
    gtk_widget_set_visible(clv_row_part(widget, PIN),
                           is_node(row) && clv_tuning_is_pinned(self->subject, row->place.node));
    gtk_widget_set_opacity(
        widget,
        is_current(self) && clv_playback_fades(self->panel.workspace, row->place.node) ? 0.3 : 1);
    gtk_widget_set_visible(
        clv_row_part(widget, EYE),
        is_current(self) && holds(tree_of(self), row->place, self->panel.workspace->inspector.eye));

    g_autofree char *spoken =
        is_node(row) ? g_strdup_printf(_("Node %u: %s. Depth %u, fragments %u, cuts %u"),
                                       row->place.node, text, row->depth, n_fragments, node.cuts)
                     : nullptr;
    clv_set_tooltip(clv_row_part(widget, COUNTS), spoken);
    clv_row_name(widget, spoken ?: text);
    if (gtk_widget_get_parent(widget))
        gtk_accessible_update_state(
            GTK_ACCESSIBLE(gtk_widget_get_parent(widget)), GTK_ACCESSIBLE_STATE_EXPANDED,
            is_node(row) ? row->expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
}

static bool is_selected(void *panel, uint32_t position)
{
    const TreeList *self = panel;
    return clv_place_equal(self->rows.at[position].place, self->panel.workspace->inspector.place);
}

static void select_rows(void *panel, const GtkBitset *selected,
                        [[maybe_unused]] const GtkBitset *mask)
{
    const TreeList *self = panel;
    const uint32_t position = gtk_bitset_get_minimum(selected);
    if (is_current(self))
        clv_inspector_select(self->panel.workspace,
                             position < self->rows.count ? self->rows.at[position].place
                                                         : CLV_NOWHERE,
                             CLV_NO_FRAGMENT);
}

static void on_motion(GtkEventController *motion, double x, double y, TreeList *self)
{
    const uint32_t position = clv_rows_position(
        gtk_widget_pick(gtk_event_controller_get_widget(motion), x, y, GTK_PICK_DEFAULT));
    if (is_current(self))
        clv_inspector_hover(self->panel.workspace, position < self->rows.count
                                                       ? self->rows.at[position].place
                                                       : CLV_NOWHERE);
}

static void on_leave(const TreeList *self)
{
    clv_inspector_hover(self->panel.workspace, CLV_NOWHERE);
}

static gboolean on_key(TreeList *self, guint key, [[maybe_unused]] guint code,
                       GdkModifierType state)
{
    const uint32_t position = find_row(self, self->panel.workspace->inspector.place);
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || state & GDK_ALT_MASK)
        return FALSE;
    if (position == self->rows.count)
        return clv_inspector_select_node(self->panel.workspace, 0);
    const bool opens = key == GDK_KEY_Right;
    if (is_node(&self->rows.at[position]) && self->rows.at[position].expanded != opens)
        set_expanded(self, position, opens);
    else if (opens)
        clv_inspector_select_child(self->panel.workspace, 0);
    else
        clv_inspector_select_parent(self->panel.workspace);
    return TRUE;
}

static void refresh(void *panel, ClvChanges changes)
{
    TreeList *self = panel;
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    const bool moved = changes & CLV_CHANGED_PLACE && inspector->place.node != CLV_NO_NODE;
    if (!(changes &
          (CLV_CHANGED_TREE | CLV_CHANGED_PLACE | CLV_CHANGED_TIMELINE | CLV_CHANGED_OPTIONS)) &&
        clv_place_equal(self->eye, inspector->eye))
        return;
    self->eye = inspector->eye;
    if (self->subject != inspector->subject || moved) {
        if (self->file_serial != inspector->file_serial)
            self->rows.count = 0;
        self->file_serial = inspector->file_serial;
        clv_subject_unref(self->subject);
        self->subject = clv_subject_ref(inspector->subject);
        relist(self, inspector->place);
    }
    /* The left edge follows the selection down, in jumps, so that its neighbours keep their shape.
     */
    const uint32_t position = find_row(self, inspector->place);
    const uint32_t depth = position < self->rows.count ? self->rows.at[position].depth : 0;
    if (depth >= self->first_indented + MAX_INDENTS || depth <= self->first_indented)
        self->first_indented = depth >= MAX_INDENTS ? depth - MAX_INDENTS / 2 : 0;
    clv_rows_refresh(self->list, self->rows.count);
    if (moved)
        clv_rows_scroll_to(self->list, position, true);
}

static void clear(void *panel)
{
    TreeList *self = panel;
    clv_subject_unref(self->subject);
    clv_array_clear(&self->rows);
}

GtkWidget *clv_tree_list_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(TreeList),
                                      CLV_CHANGED_TREE | CLV_CHANGED_PLACE | CLV_CHANGED_EYE |
                                          CLV_CHANGED_TIMELINE | CLV_CHANGED_OPTIONS,
                                      refresh, clear};
    static const ClvRowsKind rows = {make_row,    fill_row,   is_selected,
                                     select_rows, N_("Tree"), "node"};
    GtkWidget *view = gtk_list_view_new(nullptr, nullptr);
    TreeList *self = clv_panel_attach(&kind, clv_scroller_new(view), workspace);
    self->list = clv_rows_attach(view, &rows, &self->panel);
    gtk_widget_add_css_class(view, "dense");
    g_signal_connect_swapped(view, "activate", G_CALLBACK(on_activate), self);

    GtkEventController *motion = gtk_event_controller_motion_new(), *keys = clv_early_keys_new();
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(view, motion);
    gtk_widget_add_controller(view, keys);
    return self->panel.widget;
}
