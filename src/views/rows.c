#include "views/rows.h"

/* GTK keeps widgets for about 200 rows, and few are in sight. So a list grows to that many over
 * several frames, and those out of sight are filled over several too. */
constexpr int ROWS_MADE = 210;
constexpr int FIRST_ROWS = 30;
constexpr int ROWS_A_FRAME = 14;
constexpr int LEAST_ROW_HEIGHT = 18;

struct _ClvRows {
    GObject parent;
    const ClvRowsKind *kind;
    ClvPanel *panel;
    GtkWidget *view;
    GtkWidget *hint;        /* or null */
    uint32_t count, wanted; /* the rows that GTK knows of, and all of them */
    bool is_catching_up;
    uint32_t awaited; /* the row to scroll to */
    int ticks;        /* until then */
    bool has_grown;
    GHashTable *bound; /* GtkListItem */
    GHashTable *stale; /* those of them that are yet to be filled again */
};

static GType get_item_type([[maybe_unused]] GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return CLV_ROWS(model)->count;
}

static void *get_item(GListModel *model, guint position)
{
    return position < CLV_ROWS(model)->count ? g_object_new(G_TYPE_OBJECT, nullptr) : nullptr;
}

static void init_list(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    ClvRows *self = CLV_ROWS(model);
    return position < self->count && self->kind->is_selected &&
           self->kind->is_selected(self->panel, position);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    ClvRows *self = CLV_ROWS(model);
    if (self->kind->select && clv_panel_is_live(self->panel))
        self->kind->select(self->panel, selected, mask);
    return TRUE;
}

static void init_selection(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ClvRows, clv_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection))

static void clv_rows_finalize(GObject *object)
{
    g_hash_table_unref(CLV_ROWS(object)->bound);
    g_hash_table_unref(CLV_ROWS(object)->stale);
    G_OBJECT_CLASS(clv_rows_parent_class)->finalize(object);
}

static void clv_rows_class_init(ClvRowsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_rows_finalize;
}

static void clv_rows_init(ClvRows *self)
{
    self->bound = g_hash_table_new(nullptr, nullptr);
    self->stale = g_hash_table_new(nullptr, nullptr);
}

static void fill(ClvRows *self, GtkListItem *item)
{
    if (gtk_list_item_get_position(item) < self->count)
        self->kind->fill(self->panel, gtk_list_item_get_child(item),
                         gtk_list_item_get_position(item));
}

static void on_setup(ClvRows *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, self->kind->make(self->panel));
    g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), "clv-item", item);
}

static void on_bind(ClvRows *self, GtkListItem *item)
{
    g_hash_table_add(self->bound, item);
    fill(self, item);
}

static void on_unbind(ClvRows *self, GtkListItem *item)
{
    g_hash_table_remove(self->bound, item);
    g_hash_table_remove(self->stale, item);
}

/* The widget in which GTK wraps the row. */
static GtkWidget *wrapper_of(GtkListItem *item)
{
    return gtk_widget_get_parent(gtk_list_item_get_child(item));
}

/* Fills the stale rows that are in sight, those that scrolling to `goal` may bring there, and a
 * number of others. */
static void fill_stale(ClvRows *self, uint32_t goal, int others)
{
    const int reach = gtk_widget_get_height(self->view) / LEAST_ROW_HEIGHT;
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->stale);
    for (void *item; g_hash_table_iter_next(&each, &item, nullptr);) {
        const bool is_due = gtk_widget_get_child_visible(wrapper_of(item)) ||
                            llabs((int64_t)gtk_list_item_get_position(item) - goal) <= reach;
        if (!is_due && others == 0)
            continue;
        others -= !is_due;
        fill(self, item);
        g_hash_table_iter_remove(&each);
    }
}

/* Selects the row, unless it is part of the selection, and shows the menu at a point of a widget.
 */
static void show_menu(ClvRows *self, GtkWidget *inside, double x, double y)
{
    const uint32_t position = clv_rows_position(inside);
    if (!self->kind->menu || position >= self->count)
        return;
    clv_leave_field(inside);
    if (!is_selected(GTK_SELECTION_MODEL(self), position))
        gtk_selection_model_select_item(GTK_SELECTION_MODEL(self), position, TRUE);
    clv_show_menu(inside, self->kind->menu, x, y);
}

static void on_right_click(ClvRows *self, [[maybe_unused]] int count, double x, double y)
{
    GtkWidget *under = gtk_widget_pick(self->view, x, y, GTK_PICK_DEFAULT);
    if (under && gtk_widget_translate_coordinates(self->view, under, x, y, &x, &y))
        show_menu(self, under, x, y);
}

static gboolean on_key(ClvRows *self, guint key, [[maybe_unused]] guint code, GdkModifierType state)
{
    GtkWidget *row = gtk_widget_get_focus_child(self->view);
    if (row && (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK))) {
        show_menu(self, row, gtk_widget_get_width(row) / 3.0, gtk_widget_get_height(row));
        return TRUE;
    }
    if (key != GDK_KEY_Tab && key != GDK_KEY_ISO_Left_Tab)
        return FALSE;
    /* GTK would stop at every row. */
    gtk_widget_set_can_focus(self->view, FALSE);
    g_signal_emit_by_name(gtk_widget_get_root(self->view), "move-focus",
                          key == GDK_KEY_Tab ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
    gtk_widget_set_can_focus(self->view, TRUE);
    return TRUE;
}

ClvRows *clv_rows_attach(GtkWidget *view, const ClvRowsKind *kind, ClvPanel *panel)
{
    g_autoptr(ClvRows) self = g_object_new(CLV_TYPE_ROWS, nullptr);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    self->kind = kind;
    self->panel = panel;
    self->view = view;
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
    g_object_set(view, "factory", factory, "model", self, nullptr);
    clv_name(view, _(kind->title));

    void *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, nullptr);
    g_signal_connect_object(click, "released", G_CALLBACK(on_right_click), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(view, click);
    void *keys = clv_early_keys_new();
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(view, keys);
    return self;
}

GtkWidget *clv_rows_scroller_new(ClvRows *self, const char *hint)
{
    GtkWidget *overlay =
        g_object_new(GTK_TYPE_OVERLAY, "child", clv_scroller_new(self->view), nullptr);
    self->hint = clv_hint_new(hint);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
    return overlay;
}

void clv_rows_set_hint(ClvRows *self, const char *hint)
{
    clv_label_set(self->hint, hint);
}

/* GTK 4.8 takes the wrong rows away, and goes on showing those that have gone, if the first to go
 * is in the middle of a run that has no widgets. This is where that run starts. */
static uint32_t start_of_gap(const ClvRows *self, uint32_t position)
{
    uint32_t start = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (void *item; g_hash_table_iter_next(&each, &item, nullptr);)
        if (gtk_list_item_get_position(item) < position)
            start = MAX(start, gtk_list_item_get_position(item) + 1);
    return start;
}

static void set_count(ClvRows *self, uint32_t count)
{
    const uint32_t old = self->count, kept = count < old ? start_of_gap(self, count) : old;
    self->count = count;
    if (self->hint)
        gtk_widget_set_visible(self->hint, count == 0);
    self->has_grown |= count > old;
    /* Only the end changes, so the list keeps its place and its focus. */
    if (old != count)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, count - kept);
}

static void grow(ClvRows *self)
{
    const uint32_t next = MAX(self->count + ROWS_A_FRAME, FIRST_ROWS);
    set_count(self, self->count < ROWS_MADE ? MIN(self->wanted, next) : self->wanted);
}

static gboolean catch_up([[maybe_unused]] GtkWidget *view, [[maybe_unused]] GdkFrameClock *clock,
                         void *rows)
{
    ClvRows *self = rows;
    grow(self);
    fill_stale(self, GTK_INVALID_LIST_POSITION, ROWS_A_FRAME);
    return self->is_catching_up = self->count < self->wanted || g_hash_table_size(self->stale) > 0;
}

/* GTK fills every row that it is told of, so it is told only of those that differ. */
static void announce_selection(ClvRows *self)
{
    CLV_AUTO_ARRAY ClvIndices changed = {};
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (void *item; g_hash_table_iter_next(&each, &item, nullptr);) {
        const guint position = gtk_list_item_get_position(item);
        /* Newer releases may keep a row bound after it has gone. */
        if (position < self->count &&
            gtk_list_item_get_selected(item) != is_selected(GTK_SELECTION_MODEL(self), position))
            clv_array_push(&changed, position);
    }
    CLV_EACH(position, &changed)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), *position, 1);
}

void clv_rows_refresh(ClvRows *self, uint32_t count)
{
    const bool shrinks = count < self->count;
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (void *item; g_hash_table_iter_next(&each, &item, nullptr);)
        g_hash_table_add(self->stale, item);
    self->wanted = count;
    if (shrinks || self->count < FIRST_ROWS || !self->is_catching_up)
        grow(self);
    /* A list that shrinks may scroll back. */
    fill_stale(self, shrinks ? count : GTK_INVALID_LIST_POSITION, 0);
    if (!self->is_catching_up) {
        self->is_catching_up = true;
        gtk_widget_add_tick_callback(self->view, catch_up, self, nullptr);
    }
    announce_selection(self);
}

static gboolean scroll_once_sized(GtkWidget *view, [[maybe_unused]] GdkFrameClock *clock,
                                  void *rows)
{
    ClvRows *self = rows;
    if (--self->ticks > 0)
        return G_SOURCE_CONTINUE;
    if (gtk_widget_get_height(view) > 0)
        clv_rows_scroll_to(self, self->awaited, false);
    return G_SOURCE_REMOVE;
}

void clv_rows_scroll_to(ClvRows *self, uint32_t position, bool focus)
{
    if (position >= self->wanted)
        return;
    if (position >= self->count)
        set_count(self, position + 1);
    /* A list scrolls to the wrong place until it has laid its new rows out. */
    const bool is_sized = gtk_widget_get_height(self->view) > 0;
    self->awaited = position;
    if (!is_sized || self->has_grown) {
        if (self->ticks == 0)
            gtk_widget_add_tick_callback(self->view, scroll_once_sized, self, nullptr);
        self->ticks = 2;
        self->has_grown = false;
    }
    if (!is_sized)
        return;
    fill_stale(self, position, 0);
    const bool has_keys = gtk_widget_get_focus_child(self->view) != nullptr;
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (void *item; focus && has_keys && g_hash_table_iter_next(&each, &item, nullptr);) {
        if (gtk_list_item_get_position(item) == position) {
            gtk_widget_grab_focus(wrapper_of(item));
            return;
        }
    }
}

uint32_t clv_rows_position(GtkWidget *inside)
{
    /* Up to the widget in which GTK wraps each row. */
    while (inside && gtk_widget_get_parent(inside) &&
           !G_TYPE_CHECK_INSTANCE_TYPE(gtk_widget_get_parent(inside), GTK_TYPE_LIST_BASE))
        inside = gtk_widget_get_parent(inside);
    GtkWidget *row = inside ? gtk_widget_get_first_child(inside) : nullptr;
    GtkListItem *item = row ? g_object_get_data(G_OBJECT(row), "clv-item") : nullptr;
    return item ? gtk_list_item_get_position(item) : GTK_INVALID_LIST_POSITION;
}

void clv_row_name(GtkWidget *row, const char *name)
{
    if (gtk_widget_get_parent(row))
        clv_name(gtk_widget_get_parent(row), name);
}

void *clv_row_part(GtkWidget *row, int n)
{
    GtkWidget *part = gtk_widget_get_first_child(row);
    while (n-- > 0)
        part = gtk_widget_get_next_sibling(part);
    return part;
}
