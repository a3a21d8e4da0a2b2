/* Shows the context menus, and chooses the one that fits what is under the pointer. */
#include "app/window.h"
#include "views/widgets.h"

/* After the item's action, which needs the popover to find the window. */
static gboolean drop_popover(void *popover)
{
    if (gtk_widget_get_parent(popover))
        gtk_widget_unparent(popover);
    return G_SOURCE_REMOVE;
}

static void give_keyboard_back(GtkWidget *focus)
{
    if (gtk_widget_get_mapped(focus))
        gtk_widget_grab_focus(focus);
}

static gboolean recover_keyboard(void *window)
{
    ClvWindow *self = window;
    GtkWidget *focus = gtk_window_get_focus(window);
    if (gtk_widget_get_mapped(window) && !(focus && gtk_widget_get_mapped(focus)))
        gtk_widget_grab_focus(self->last_focus && gtk_widget_get_mapped(self->last_focus)
                                  ? self->last_focus
                                  : self->plan);
    return G_SOURCE_REMOVE;
}

/* A menu that closes on a submenu turns back to its first page, which takes the keyboard unseen. An
 * item that is disabled drops it, and then Enter raises a critical in GTK. */
static void on_focus(ClvWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (focus)
        self->is_in_menu = gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) != nullptr;
    if (self->is_in_menu)
        g_idle_add_full(G_PRIORITY_DEFAULT, recover_keyboard, g_object_ref(self), g_object_unref);
    else if (focus)
        g_set_weak_pointer(&self->last_focus, focus);
}

static void drop_soon(GtkWidget *popover)
{
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, drop_popover, g_object_ref(popover), g_object_unref);
}

CLV_ACTION(show_menu)
{
    const char *id;
    double x, y;
    g_variant_get(parameter, "(&sdd)", &id, &x, &y);
    GtkWidget *content = adw_application_window_get_content(ADW_APPLICATION_WINDOW(self)),
              *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (!clv_window_menu(self, id) ||
        !gtk_widget_translate_coordinates(GTK_WIDGET(self), content, x, y, &x, &y))
        return;
    GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(clv_window_menu(self, id)));
    gtk_widget_set_parent(popover, content);
    g_object_set(popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
                 &(GdkRectangle){(int)x, (int)y, 1, 1}, nullptr);
    /* GTK would give the keyboard to the first widget of the window. */
    if (focus)
        g_signal_connect_object(popover, "closed", G_CALLBACK(give_keyboard_back), focus,
                                G_CONNECT_SWAPPED);
    g_signal_connect(popover, "closed", G_CALLBACK(drop_soon), nullptr);
    gtk_popover_popup(GTK_POPOVER(popover));
}

/* A menu for one of several selected objects is for all of them. */
static void select_for_menu(ClvWindow *self, uint32_t id)
{
    ClvWorkspace *workspace = self->workspace;
    clv_leave_field(GTK_WIDGET(self));
    ClvSelection *selection = clv_document_selection(workspace->document);
    if (clv_selection_has(selection, id))
        return;
    clv_selection_clear(selection);
    clv_selection_set(selection, id, true);
    workspace->tools.has_pivot = false;
    clv_document_selection_changed(workspace->document);
}

static void show_plan_menu(ClvWindow *self, ClvVec2 pixel, bool for_selection)
{
    self->menu_place = clv_plan_from_pixel(clv_plan_view(CLV_PLAN(self->plan)), pixel);
    clv_show_menu(self->plan, for_selection ? "selection" : "plan", pixel.x, pixel.y);
}

CLV_ACTION(plan_menu)
{
    ClvVec2 pixel;
    g_variant_get(parameter, "(dd)", &pixel.x, &pixel.y);
    const uint32_t id = clv_tools_object_at(
        self->workspace, clv_plan_from_pixel(clv_plan_view(CLV_PLAN(self->plan)), pixel));
    if (id)
        select_for_menu(self, id);
    show_plan_menu(self, pixel, id != 0);
}

/* From the keyboard it is the selection's menu, at the selection if the plan shows that. */
CLV_ACTION(keyboard_menu)
{
    ClvDocument *document = self->workspace->document;
    GtkWidget *pane = gtk_window_get_focus(GTK_WINDOW(self));
    if (pane != self->plan && pane != self->viewport)
        return;
    const ClvBox bounds = clv_document_selected(document)->bounds;
    const bool has_selection = clv_selection_count(clv_document_selection(document)) > 0;
    const ClvVec2 size = clv_vec2(gtk_widget_get_width(pane), gtk_widget_get_height(pane));
    const ClvVec2 at =
        pane == self->plan && !clv_box_is_empty(bounds)
            ? clv_plan_to_pixel(clv_plan_view(CLV_PLAN(pane)), clv_xy(clv_box_centre(bounds)))
            : clv_scale2(size, 0.5);
    if (pane == self->plan)
        show_plan_menu(self, clv_vec2(CLAMP(at.x, 0, size.x), CLAMP(at.y, 0, size.y)),
                       has_selection);
    else
        clv_show_menu(pane, has_selection ? "selection" : "viewport", at.x, at.y);
}

static void on_viewport_press(ClvWindow *self)
{
    self->pressed_eye = self->workspace->eye;
}

/* The right button also looks around, so it was a click only if the eye stayed as it was. */
static void on_viewport_release(ClvWindow *self, [[maybe_unused]] int count, double x, double y)
{
    ClvWorkspace *workspace = self->workspace;
    const ClvPose was = self->pressed_eye, eye = workspace->eye;
    if (!clv_equal(was.position, eye.position) || was.yaw != eye.yaw || was.pitch != eye.pitch)
        return;
    ClvSeen seen;
    const bool is_on_object =
        workspace->tools.in_viewport &&
        clv_workspace_pick(workspace, clv_view_ray(&workspace->tools.sight.view, clv_vec2(x, y)),
                           &seen) &&
        seen.object;
    if (is_on_object)
        select_for_menu(self, seen.object->id);
    clv_show_menu(self->viewport, is_on_object ? "selection" : "viewport", x, y);
}

void clv_window_add_context_menus(ClvWindow *self)
{
    static const ClvAction actions[] = {{"show-menu", show_menu, "(sdd)"},
                                        {"plan-menu", plan_menu, "(dd)"},
                                        {"keyboard-menu", keyboard_menu, nullptr}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus), nullptr);
    void *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, nullptr);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_viewport_press), self);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_viewport_release), self);
    gtk_widget_add_controller(self->viewport, click);
}
