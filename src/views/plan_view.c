/* The plan pane. Workers draw its layers; everything that follows the pointer is drawn over those
 * at once, so dragging never waits for a build. */
#include "views/handles.h"
#include "views/panel.h"
#include "views/plan_layers.h"
#include "views/scrolling.h"

constexpr double LEAST_SCALE = 1e-7;
constexpr double MOST_SCALE = 1e6;

struct _ClvPlan {
    GtkDrawingArea parent;
    ClvWorkspace *workspace;
    ClvPlanView view;
    ClvBox wanted; /* to keep in frame until the user moves the view */
    ClvPlanLayers *layers;
    ClvVec2 pointer, pan_from;
    int clicks;
    bool space_held, panning, dragged;
};

G_DEFINE_FINAL_TYPE(ClvPlan, clv_plan, GTK_TYPE_DRAWING_AREA)

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 [[maybe_unused]] void *data)
{
    ClvPlan *self = CLV_PLAN(area);
    ClvWorkspace *workspace = self->workspace;
    const ClvPlanView *view = &self->view;
    const ClvScene *scene = clv_document_scene(workspace->document);
    g_auto(ClvLabeller) labeller = clv_labeller(cr, width, height);
    clv_plan_layers_draw(self->layers, &labeller);
    clv_draw_eye(cr, view, clv_pose_upright(workspace->eye),
                 clv_options_spread(&workspace->options, workspace->aspect));
    clv_draw_plan_tools(&labeller, view, workspace);
    if (scene->objects.count == 0 && workspace->tools.sketch.shown.count == 0)
        clv_label(&labeller, clv_vec2(width / 2.0, height / 3.0),
                  workspace->tools.settings.tool == CLV_TOOL_ROOM
                      ? _("Drag here to draw a room")
                      : _("Press R, then drag here to draw a room"),
                  view->palette->text, view->palette->paper);
}

static void repaint(ClvPlan *self)
{
    self->view.palette = clv_current_palette();
    self->workspace->tools.pointer.pixel = 1 / self->view.scale;
    clv_plan_layers_repaint(self->layers);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_changed(ClvPlan *self, guint changes)
{
    clv_plan_layers_follow(self->layers, changes);
    if (changes & (CLV_CHANGED_POINTER | CLV_CHANGED_TOOL))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), clv_cursor_for(&self->workspace->tools));
    if (changes & ~(CLV_CHANGED_FRAME | CLV_CHANGED_PROBLEMS | CLV_CHANGED_FILE))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_framed(ClvPlan *self, const ClvBox *box)
{
    self->wanted = *box;
    if (self->view.width > 0)
        clv_plan_frame(&self->view, *box);
    self->view.scale = CLAMP(self->view.scale, LEAST_SCALE, MOST_SCALE);
    repaint(self);
}

static void on_resize(ClvPlan *self, int width, int height)
{
    self->view.width = width;
    self->view.height = height;
    if (!clv_box_is_empty(self->wanted))
        on_framed(self, &self->wanted);
    repaint(self);
}

/* Puts a point of the scene under a pixel. */
static void move_view(ClvPlan *self, ClvVec2 point, ClvVec2 pixel, double scale)
{
    self->wanted = clv_box_empty();
    self->view.scale = CLAMP(scale, LEAST_SCALE, MOST_SCALE);
    self->view.centre =
        clv_add2(self->view.centre, clv_sub2(point, clv_plan_from_pixel(&self->view, pixel)));
    repaint(self);
    clv_workspace_notify(self->workspace, CLV_CHANGED_POINTER);
}

static void feed(ClvPlan *self, ClvPhase phase, void *controller)
{
    const ClvPointer pointer = {clv_plan_from_pixel(&self->view, self->pointer),
                                1 / self->view.scale, clv_modifiers_of(controller), self->clicks};
    clv_tools_pointer(self->workspace, phase, &pointer);
}

static void on_motion(ClvPlan *self, double x, double y, GtkEventController *motion)
{
    /* GTK repeats the last motion after each layout, without its modifiers. */
    if (clv_equal2(self->pointer, clv_vec2(x, y)))
        return;
    self->pointer = clv_vec2(x, y);
    if (self->panning) {
        self->dragged |=
            clv_distance2(clv_plan_to_pixel(&self->view, self->pan_from), self->pointer) > 1;
        move_view(self, self->pan_from, self->pointer, self->view.scale);
    } else {
        feed(self, CLV_MOTION, motion);
    }
}

static void on_leave(ClvPlan *self)
{
    clv_tools_leave(self->workspace);
}

static void on_click(ClvPlan *self, int clicks)
{
    self->clicks = clicks;
}

static void on_drag_begin(ClvPlan *self, double x, double y, GtkGestureSingle *drag)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer = clv_vec2(x, y);
    self->panning =
        self->space_held || gtk_gesture_single_get_current_button(drag) != GDK_BUTTON_PRIMARY;
    self->pan_from = clv_plan_from_pixel(&self->view, self->pointer);
    self->dragged = false;
    if (!self->panning)
        feed(self, CLV_PRESS, drag);
}

static void on_drag_end(ClvPlan *self, [[maybe_unused]] double x, [[maybe_unused]] double y,
                        GtkGestureSingle *drag)
{
    if (!self->panning)
        feed(self, CLV_RELEASE, drag);
    else if (!self->dragged && gtk_gesture_single_get_current_button(drag) == GDK_BUTTON_SECONDARY)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.plan-menu", "(dd)", self->pointer.x,
                                   self->pointer.y);
    self->panning = false;
}

static void on_drag_cancel(ClvPlan *self)
{
    if (self->workspace->tools.pressed)
        clv_tools_cancel(self->workspace);
}

static void on_scroll(GtkWidget *widget, const ClvScroll *scroll)
{
    ClvPlan *self = CLV_PLAN(widget);
    move_view(self, clv_plan_from_pixel(&self->view, self->pointer),
              clv_add2(self->pointer, scroll->slide), self->view.scale * clv_scroll_zoom(scroll));
}

static gunichar tool_key(guint key)
{
    switch (key) {
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        return CLV_KEY_ENTER;
    case GDK_KEY_Page_Up:
        return CLV_KEY_RAISE;
    case GDK_KEY_Page_Down:
        return CLV_KEY_LOWER;
    default:
        return gdk_keyval_to_unicode(key);
    }
}

static gboolean on_key(ClvPlan *self, guint key, [[maybe_unused]] guint code, GdkModifierType state)
{
    static const struct {
        guint key;
        const char *command;
    } nudges[] = {{GDK_KEY_Left, "nudge-left"},  {GDK_KEY_Right, "nudge-right"},
                  {GDK_KEY_Up, "nudge-north"},   {GDK_KEY_Down, "nudge-south"},
                  {GDK_KEY_Page_Up, "nudge-up"}, {GDK_KEY_Page_Down, "nudge-down"}};
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (key == GDK_KEY_space && !self->workspace->tools.sketch.typed[0])
        return self->space_held = true;
    if (clv_tools_key(self->workspace, tool_key(key)))
        return TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(nudges); i++)
        if (key == nudges[i].key)
            return clv_edit_run(self->workspace, nudges[i].command);
    const double notches = key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add ? 2
                           : key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract                 ? -2
                                                                                                : 0;
    if (notches != 0)
        move_view(self, self->view.centre, clv_plan_to_pixel(&self->view, self->view.centre),
                  self->view.scale * clv_scroll_zoom(&(ClvScroll){.notches = notches}));
    return notches != 0;
}

static void on_key_release(ClvPlan *self, guint key)
{
    self->space_held &= key != GDK_KEY_space;
}

static void on_focus_leave(ClvPlan *self)
{
    self->space_held = false;
}

static void clv_plan_finalize(GObject *object)
{
    ClvPlan *self = CLV_PLAN(object);
    clv_plan_layers_free(self->layers);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(clv_plan_parent_class)->finalize(object);
}

static void clv_plan_class_init(ClvPlanClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_plan_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void clv_plan_init(ClvPlan *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->view = (ClvPlanView){.scale = 1, .palette = clv_current_palette()};
    self->wanted = clv_box_empty();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, nullptr, nullptr);
    g_signal_connect(self, "resize", G_CALLBACK(on_resize), nullptr);
    g_signal_connect_after(self, "map", G_CALLBACK(repaint), nullptr);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(repaint), nullptr);

    GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    /* The count of clicks must be known before the press is fed to the tool. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    clv_listen(widget, click, "pressed", on_click, nullptr);
    clv_listen(widget, drag, "drag-begin", on_drag_begin, "drag-end", on_drag_end, "cancel",
               on_drag_cancel, nullptr);
    clv_listen(widget, gtk_event_controller_motion_new(), "motion", on_motion, "leave", on_leave,
               nullptr);
    clv_focus_under_pointer(widget);
    clv_listen_to_scrolling(widget, on_scroll);
    clv_listen(widget, gtk_event_controller_key_new(), "key-pressed", on_key, "key-released",
               on_key_release, nullptr);
    clv_listen(widget, gtk_event_controller_focus_new(), "leave", on_focus_leave, nullptr);
}

GtkWidget *clv_plan_new(ClvWorkspace *workspace)
{
    ClvPlan *self =
        g_object_new(CLV_TYPE_PLAN, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, nullptr);
    self->workspace = g_object_ref(workspace);
    self->layers = clv_plan_layers_new(GTK_WIDGET(self), workspace, &self->view);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Plan"),
                                   -1);
    g_signal_connect_object(workspace, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "framed", G_CALLBACK(on_framed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(repaint),
                            self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

const ClvPlanView *clv_plan_view(ClvPlan *self)
{
    return &self->view;
}
