/* The 3D pane. A worker draws a frame when something has changed, and never otherwise. */
#include "editor/flight.h"
#include "editor/shot.h"
#include "views/captions.h"
#include "views/handles.h"
#include "views/look.h"
#include "views/panel.h"
#include "views/picture.h"
#include "views/scrolling.h"

constexpr int64_t SLIDE_PAUSE = 300 * G_TIME_SPAN_MILLISECOND;

typedef enum {
    DRAG_NONE,
    DRAG_TOOL,
    DRAG_LOOK,
    DRAG_ORBIT,
    DRAG_PAN,
} Drag;

struct _ClvViewport {
    GtkDrawingArea parent;
    ClvWorkspace *workspace;
    ClvWorker *painter;
    ClvPictures pictures;
    ClvPicture *shown;
    ClvShot *shot; /* that the shown picture is of */
    ClvView view;  /* the same, in the widget's pixels */
    bool refines;  /* the next painting only adds to that shot */
    ClvFlight flight;
    guint ticker;
    int64_t last_tick;
    Drag drag;
    ClvLook *look;
    ClvVec2 pointer, press;
    ClvVec3 focus; /* of an orbit or a pan */
    int64_t slid_at;
};

G_DEFINE_FINAL_TYPE(ClvViewport, clv_viewport, GTK_TYPE_DRAWING_AREA)

typedef struct {
    ClvShot *shot;
    ClvPicture *picture;
    int width, height;
} Painting;

static void *prepare_painting(void *owner)
{
    ClvViewport *self = owner;
    GtkWidget *widget = GTK_WIDGET(self);
    if (!clv_document_world(self->workspace->document) || !gtk_widget_get_mapped(widget) ||
        gtk_widget_get_height(widget) == 0)
        return nullptr;
    ClvShot *shot =
        self->refines ? clv_shot_ref(self->shot) : clv_shot_new(self->workspace, self->shot);
    if (!self->refines) {
        shot->options.line_scale = gtk_widget_get_scale_factor(widget);
        if (clv_current_palette() == &clv_light_palette)
            shot->options.background = 0xd5d9df;
    }
    Painting *painting = g_new(Painting, 1);
    *painting = (Painting){shot, clv_pictures_take(&self->pictures, widget, CAIRO_FORMAT_RGB24),
                           gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    return painting;
}

static void run_painting(void *work, ClvJob *job)
{
    Painting *painting = work;
    clv_shot_draw(painting->shot, &painting->picture->frame, job);
}

static void finish_painting(void *owner, void *work)
{
    ClvViewport *self = owner;
    Painting *painting = work;
    clv_discard(self->shot, (GDestroyNotify)clv_shot_unref);
    self->shot = g_steal_pointer(&painting->shot);
    clv_view_init(&self->view, &self->shot->options.camera, painting->width, painting->height,
                  self->shot->world->bsp->tree.bounds);
    clv_picture_unref(self->shown);
    self->shown = g_steal_pointer(&painting->picture);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    const bool can_refine = clv_shot_deliver(self->shot, self->workspace);
    self->refines = can_refine && !clv_worker_is_busy(self->painter);
    if (self->refines)
        clv_worker_request(self->painter);
}

static void free_painting(void *work)
{
    Painting *painting = work;
    clv_shot_unref(painting->shot);
    clv_picture_unref(painting->picture);
    g_free(painting);
}

static bool has_picture(const ClvViewport *self)
{
    return self->shown && clv_document_world(self->workspace->document);
}

static void draw_picture(ClvViewport *self, cairo_t *cr, int width, int height, bool with_tools)
{
    g_auto(ClvLabeller) labeller = clv_labeller(cr, width, height);
    clv_picture_paint(self->shown, cr);
    clv_draw_captions(&labeller, &self->view, self->shot);
    if (with_tools)
        clv_draw_viewport_tools(&labeller, &self->view, self->workspace);
    if (with_tools && clv_document_scene(self->workspace->document)->objects.count == 0)
        clv_label(&labeller, clv_vec2(width / 2.0, height / 3.0),
                  _("What you draw in the plan appears here"), clv_current_palette()->text,
                  clv_current_palette()->paper);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 [[maybe_unused]] void *data)
{
    if (has_picture(CLV_VIEWPORT(area)))
        draw_picture(CLV_VIEWPORT(area), cr, width, height, true);
}

static void repaint(ClvViewport *self)
{
    if (self->refines)
        clv_worker_cancel(self->painter);
    self->refines = false;
    clv_worker_request(self->painter);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, [[maybe_unused]] void *data)
{
    ClvViewport *self = CLV_VIEWPORT(widget);
    const int64_t now = gdk_frame_clock_get_frame_time(clock);
    const ClvVec2 moved =
        self->look ? clv_look_take(self->look, clv_sub2(self->pointer, self->press), false)
                   : clv_vec2(0, 0);
    if (moved.x != 0 || moved.y != 0)
        clv_flight_look(self->workspace, moved);
    const bool moving = clv_flight_step(&self->flight, self->workspace,
                                        (double)MAX(now - self->last_tick, 1000) / G_USEC_PER_SEC);
    self->last_tick = now;
    if (moving || self->look)
        return G_SOURCE_CONTINUE;
    self->ticker = 0;
    return G_SOURCE_REMOVE;
}

static void start_ticking(ClvViewport *self)
{
    if (self->ticker)
        return;
    self->last_tick = g_get_monotonic_time();
    self->ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, nullptr, nullptr);
}

static void on_changed(ClvViewport *self, guint changes)
{
    if (changes & (CLV_CHANGED_WORLD | CLV_CHANGED_EYE | CLV_CHANGED_OPTIONS | CLV_CHANGED_MARKS))
        repaint(self);
    if (changes & (CLV_CHANGED_WORLD | CLV_CHANGED_EYE | CLV_CHANGED_OPTIONS) &&
        clv_option_is_on(&self->workspace->options, CLV_OPTION_WALK))
        start_ticking(self);
    if (changes & (CLV_CHANGED_POINTER | CLV_CHANGED_TOOL) && !self->look)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), clv_cursor_for(&self->workspace->tools));
    const bool has_handles = clv_selection_count(clv_workspace_selection(self->workspace)) > 0;
    if (changes & (CLV_CHANGED_SCENE | CLV_CHANGED_TOOL) ||
        (changes & CLV_CHANGED_POINTER && has_handles && !self->workspace->tools.in_plan))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_resize(ClvViewport *self, int width, int height)
{
    self->workspace->aspect = (double)MAX(width, 1) / MAX(height, 1);
    repaint(self);
}

static void feed(ClvViewport *self, ClvPhase phase, void *controller)
{
    if (self->shot)
        clv_tools_sight(
            self->workspace, phase,
            &(ClvSightPointer){self->view, self->pointer, clv_modifiers_of(controller)});
}

static void on_motion(ClvViewport *self, double x, double y, GtkEventController *motion)
{
    const ClvVec2 moved = clv_sub2(clv_vec2(x, y), self->pointer);
    self->pointer = clv_vec2(x, y);
    if (moved.x == 0 && moved.y == 0)
        return;
    if (self->drag == DRAG_ORBIT)
        clv_flight_orbit(self->workspace, self->focus, moved);
    else if (self->drag == DRAG_PAN)
        clv_flight_pan(self->workspace, moved, clv_view_pixel_size(&self->view, self->focus));
    else if (self->drag != DRAG_LOOK)
        feed(self, CLV_MOTION, motion);
}

static void on_leave(ClvViewport *self)
{
    clv_tools_leave(self->workspace);
}

static Drag drag_of(guint button, ClvModifiers modifiers)
{
    if (button == GDK_BUTTON_SECONDARY)
        return DRAG_LOOK;
    if (button == GDK_BUTTON_MIDDLE)
        return DRAG_PAN;
    if (modifiers & CLV_ALT)
        return modifiers & CLV_SHIFT ? DRAG_PAN : DRAG_ORBIT;
    return DRAG_TOOL;
}

static void on_drag_begin(ClvViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    const guint button = gtk_gesture_single_get_current_button(gesture);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->pointer = self->press = clv_vec2(x, y);
    if (!has_picture(self) || self->drag != DRAG_NONE)
        return;
    self->drag = drag_of(button, clv_modifiers_of(gesture));
    if (self->drag == DRAG_LOOK) {
        self->look =
            clv_look_begin(GTK_WIDGET(self),
                           gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture)));
        start_ticking(self);
    } else if (self->drag == DRAG_TOOL) {
        feed(self, CLV_PRESS, gesture);
    } else {
        self->focus = clv_flight_focus(self->workspace, clv_view_ray(&self->view, self->pointer));
    }
}

static void end_drag(ClvViewport *self)
{
    if (self->drag == DRAG_TOOL && self->workspace->tools.pressed)
        clv_tools_cancel(self->workspace);
    g_clear_pointer(&self->look, clv_look_end);
    self->drag = DRAG_NONE;
}

static void on_drag_end(ClvViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    if (self->drag == DRAG_TOOL)
        feed(self, CLV_RELEASE, gesture);
    else if (self->look)
        clv_flight_look(self->workspace, clv_look_take(self->look, clv_vec2(x, y), true));
    end_drag(self);
}

/* Two fingers look around, as the right button does; with Shift they pan, and with Alt orbit. */
static void on_scroll(GtkWidget *widget, const ClvScroll *scroll)
{
    ClvViewport *self = CLV_VIEWPORT(widget);
    ClvWorkspace *workspace = self->workspace;
    if (!has_picture(self))
        return;
    /* What is under the pointer changes as the eye moves, and an orbit must keep its centre. */
    const int64_t now = g_get_monotonic_time();
    if (scroll->notches != 0 || now - self->slid_at > SLIDE_PAUSE)
        self->focus = clv_flight_focus(workspace, clv_view_ray(&self->view, self->pointer));
    self->slid_at = scroll->notches == 0 ? now : 0;
    if (scroll->notches != 0)
        clv_flight_approach(workspace, self->focus, scroll->notches);
    else if (scroll->modifiers & CLV_ALT)
        clv_flight_orbit(workspace, self->focus, scroll->slide);
    else if (scroll->modifiers & CLV_SHIFT || self->view.ortho)
        clv_flight_pan(workspace, scroll->slide, clv_view_pixel_size(&self->view, self->focus));
    else
        clv_flight_look(workspace, clv_scale2(scroll->slide, -1));
}

/* By the key's place, which no layout changes. Codes are those of evdev plus 8, on X11 and Wayland.
 */
static unsigned way_of(guint code)
{
    static const struct {
        guint code;
        ClvGo way;
    } keys[] = {{25, CLV_GO_FORWARD},  {39, CLV_GO_BACK},  {38, CLV_GO_LEFT},  {40, CLV_GO_RIGHT},
                {111, CLV_GO_FORWARD}, {116, CLV_GO_BACK}, {113, CLV_GO_LEFT}, {114, CLV_GO_RIGHT},
                {24, CLV_GO_DOWN},     {26, CLV_GO_UP},    {65, CLV_GO_UP},    {50, CLV_GO_FAST},
                {62, CLV_GO_FAST}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].code == code)
            return keys[i].way;
    return 0;
}

static gboolean on_key(ClvViewport *self, [[maybe_unused]] guint key, guint code,
                       GdkModifierType state)
{
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !way_of(code))
        return FALSE;
    self->flight.held |= way_of(code);
    start_ticking(self);
    return TRUE;
}

static void on_key_release(ClvViewport *self, [[maybe_unused]] guint key, guint code)
{
    self->flight.held &= ~way_of(code);
}

/* Releases that happen elsewhere never arrive. */
static void on_focus_leave(ClvViewport *self)
{
    self->flight.held = 0;
}

static void clv_viewport_finalize(GObject *object)
{
    ClvViewport *self = CLV_VIEWPORT(object);
    clv_worker_free(self->painter);
    clv_picture_unref(self->shown);
    clv_pictures_clear(&self->pictures);
    clv_shot_unref(self->shot);
    g_object_unref(self->workspace);
    G_OBJECT_CLASS(clv_viewport_parent_class)->finalize(object);
}

static void clv_viewport_class_init(ClvViewportClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_viewport_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void clv_viewport_init(ClvViewport *self)
{
    static const ClvWorkerKind painting = {prepare_painting, run_painting, finish_painting,
                                           free_painting};
    GtkWidget *widget = GTK_WIDGET(self);
    self->painter = clv_worker_new(&painting, self);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, nullptr, nullptr);
    g_signal_connect(self, "resize", G_CALLBACK(on_resize), nullptr);
    g_signal_connect_after(self, "map", G_CALLBACK(repaint), nullptr);
    g_signal_connect(self, "unmap", G_CALLBACK(end_drag), nullptr);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(repaint), nullptr);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    /* The last of a turn must be made before the release is judged to be a click for a menu. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
    clv_listen(widget, drag, "drag-begin", on_drag_begin, "drag-end", on_drag_end, "cancel",
               end_drag, nullptr);
    clv_listen(widget, gtk_event_controller_motion_new(), "motion", on_motion, "leave", on_leave,
               nullptr);
    clv_focus_under_pointer(widget);
    clv_listen_to_scrolling(widget, on_scroll);
    clv_listen(widget, gtk_event_controller_key_new(), "key-pressed", on_key, "key-released",
               on_key_release, nullptr);
    clv_listen(widget, gtk_event_controller_focus_new(), "leave", on_focus_leave, nullptr);
}

GtkWidget *clv_viewport_new(ClvWorkspace *workspace)
{
    ClvViewport *self = g_object_new(CLV_TYPE_VIEWPORT, "focusable", TRUE, "hexpand", TRUE,
                                     "vexpand", TRUE, nullptr);
    self->workspace = g_object_ref(workspace);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Viewport"), -1);
    g_signal_connect_object(workspace, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(repaint),
                            self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

ClvFrame *clv_viewport_capture(ClvViewport *self)
{
    if (!has_picture(self))
        return nullptr;
    const ClvPicture *shown = self->shown;
    ClvPicture *copy =
        clv_picture_new(shown->frame.width, shown->frame.height, shown->scale, CAIRO_FORMAT_RGB24);
    cairo_t *cr = cairo_create(copy->surface);
    draw_picture(self, cr, self->view.width, self->view.height, false);
    cairo_destroy(cr);
    ClvFrame *frame = g_memdup2(&copy->frame, sizeof *frame);
    copy->frame = (ClvFrame){};
    clv_picture_unref(copy);
    return frame;
}
