/* The tree as a diagram to pan and zoom. Of a large tree it shows the part around the selection. */
#include "draw/diagram.h"
#include "editor/playback.h"
#include "views/controls.h"
#include "views/scrolling.h"

constexpr int MAX_NODES = 255;
constexpr int ANCESTORS = 3; /* that show of a selection too deep for its whole path */
constexpr int WHOLE_TREE_NODES = 31;
constexpr int NODE_WIDTH = 90; /* on average, as rows overlap */
/* The scales of a diagram that is fitted. It would rather show a part than make its text small. */
constexpr double READABLE = 1.05;
constexpr double LARGEST = 1.4;

typedef struct {
    ClvPanel panel;
    ClvSubject *subject; /* that the diagram is of */
    ClvDiagram *diagram;
    uint32_t spread; /* that it was laid out with */
    ClvVec2 centre;  /* of the widget, in the diagram */
    double scale;
    bool is_fitted; /* the user has not moved it */
    ClvVec2 pointer, held;
    bool dragging, dragged;
} DiagramView;

static ClvVec2 half_size(const DiagramView *self)
{
    return clv_vec2(gtk_widget_get_width(self->panel.widget) / 2.0,
                    gtk_widget_get_height(self->panel.widget) / 2.0);
}

static ClvVec2 from_pixel(const DiagramView *self, ClvVec2 pixel)
{
    return clv_add2(self->centre, clv_scale2(clv_sub2(pixel, half_size(self)), 1 / self->scale));
}

static bool is_current(const DiagramView *self)
{
    return self->diagram && self->subject == self->panel.workspace->inspector.subject;
}

static bool is_faded(uint32_t node, void *panel)
{
    return clv_playback_fades(((ClvPanel *)panel)->workspace, node);
}

static bool is_solid(ClvPlace cell, void *panel)
{
    return clv_subject_cell_state(((DiagramView *)panel)->subject, cell) == CLV_STATE_SOLID;
}

static void draw([[maybe_unused]] GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 void *panel)
{
    const DiagramView *self = panel;
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    clv_set_color(cr, clv_current_palette()->paper);
    cairo_paint(cr);
    if (!is_current(self))
        return;
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_scale(cr, self->scale, self->scale);
    cairo_translate(cr, -self->centre.x, -self->centre.y);
    clv_diagram_draw(self->diagram, cr, clv_current_palette(),
                     &(ClvDiagramMarks){inspector->place, inspector->hover, inspector->eye,
                                        is_faded, is_solid, nullptr, panel});
}

static void keep_in_view(DiagramView *self)
{
    if (!is_current(self))
        return;
    const ClvVec2 size = clv_diagram_size(self->diagram), half = half_size(self);
    const ClvPlace place = self->panel.workspace->inspector.place;
    if (self->is_fitted) {
        self->scale =
            CLAMP(2 * MIN(half.x / MAX(size.x, 1), half.y / MAX(size.y, 1)), READABLE, LARGEST);
        self->centre = clv_vec2(size.x / 2, MIN(size.y / 2, half.y / self->scale));
    }
    ClvBox box;
    clv_diagram_find(
        self->diagram,
        place.node == CLV_NO_NODE && self->is_fitted ? (ClvPlace){0, CLV_WHOLE_NODE} : place, &box);
    const ClvVec2 low = from_pixel(self, clv_vec2(0, 0)),
                  high = from_pixel(self, clv_scale2(half, 2));
    if (!clv_box_is_empty(box) && (box.min.x < low.x || box.max.x > high.x))
        self->centre.x = clv_box_centre(box).x;
    if (!clv_box_is_empty(box) && (box.min.y < low.y || box.max.y > high.y))
        self->centre.y = clv_box_centre(box).y;
}

/* How many nodes to lay out beside the path to the selection. With more than the view has room for,
 * a node's children would be far out of sight. */
static uint32_t spread_for(const DiagramView *self)
{
    if (self->panel.workspace->inspector.subject->tree->n_nodes <= WHOLE_TREE_NODES)
        return WHOLE_TREE_NODES;
    const double room = 2 * half_size(self).x / self->scale / NODE_WIDTH;
    uint32_t spread = 1;
    while (spread < MAX_NODES && 2 * spread + 1 <= room)
        spread = 2 * spread + 1;
    return spread;
}

static void lay_out(DiagramView *self)
{
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvInspector *inspector = &workspace->inspector;
    const ClvTree *tree = inspector->subject->tree;
    const uint32_t depth =
        inspector->place.node == CLV_NO_NODE ? 0 : clv_tree_node(tree, inspector->place.node).depth;
    uint32_t root = depth < MAX_NODES / 4 ? 0 : inspector->place.node;
    for (int i = 0; root != 0 && i < ANCESTORS; i++)
        root = clv_tree_node(tree, root).parent;
    clv_subject_unref(self->subject);
    self->subject = clv_subject_ref(inspector->subject);
    g_clear_pointer(&self->diagram, clv_diagram_free);
    self->spread = spread_for(self);
    self->diagram = clv_diagram_new(tree, clv_inspector_names(workspace), root, inspector->place,
                                    (root == 0 ? depth : ANCESTORS) + self->spread);
}

static ClvPlace focus_of(const DiagramView *self)
{
    const ClvPlace place = self->panel.workspace->inspector.place;
    return place.node == CLV_NO_NODE ? (ClvPlace){0, CLV_WHOLE_NODE} : place;
}

/* Zooming out brings more nodes. The selection stays where it is on screen. */
static void fill_view(DiagramView *self)
{
    if (!is_current(self) || spread_for(self) == self->spread)
        return;
    ClvBox before, after;
    clv_diagram_find(self->diagram, focus_of(self), &before);
    lay_out(self);
    clv_diagram_find(self->diagram, focus_of(self), &after);
    if (!clv_box_is_empty(before) && !clv_box_is_empty(after))
        self->centre = clv_add2(self->centre, clv_xy(clv_sub(after.min, before.min)));
}

static void refresh(void *panel, ClvChanges changes)
{
    DiagramView *self = panel;
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    self->is_fitted |=
        !inspector->subject || (changes & CLV_CHANGED_TREE && inspector->place.node == CLV_NO_NODE);
    if (inspector->subject &&
        (!is_current(self) || (inspector->place.node != CLV_NO_NODE &&
                               !clv_diagram_find(self->diagram, inspector->place, nullptr))))
        lay_out(self);
    if (changes & (CLV_CHANGED_TREE | CLV_CHANGED_PLACE))
        keep_in_view(self);
    gtk_widget_queue_draw(self->panel.widget);
}

static void on_resize(GtkWidget *widget)
{
    fill_view(clv_panel_of(widget));
    keep_in_view(clv_panel_of(widget));
}

/* Puts a point of the diagram under the pointer. */
static void move_view(DiagramView *self, ClvVec2 point, double scale)
{
    self->is_fitted = false;
    self->scale = CLAMP(scale, 0.02, 4);
    self->centre = clv_add2(self->centre, clv_sub2(point, from_pixel(self, self->pointer)));
    gtk_widget_queue_draw(self->panel.widget);
}

static void on_motion(GtkWidget *widget, double x, double y)
{
    DiagramView *self = clv_panel_of(widget);
    self->pointer = clv_vec2(x, y);
    self->dragged |= self->dragging &&
                     clv_distance2(from_pixel(self, self->pointer), self->held) * self->scale > 4;
    if (self->dragging && self->dragged)
        move_view(self, self->held, self->scale);
    else if (is_current(self))
        clv_inspector_hover(self->panel.workspace,
                            clv_diagram_pick(self->diagram, from_pixel(self, self->pointer)));
}

static void on_leave(GtkWidget *widget)
{
    clv_inspector_hover(((ClvPanel *)clv_panel_of(widget))->workspace, CLV_NOWHERE);
}

static void on_drag_begin(GtkWidget *widget, double x, double y)
{
    DiagramView *self = clv_panel_of(widget);
    self->held = from_pixel(self, clv_vec2(x, y));
    self->dragging = true;
    self->dragged = false;
}

static void on_drag_end(GtkWidget *widget)
{
    DiagramView *self = clv_panel_of(widget);
    self->dragging = false;
    if (!self->dragged && is_current(self))
        clv_inspector_select(self->panel.workspace, clv_diagram_pick(self->diagram, self->held),
                             CLV_NO_FRAGMENT);
}

static void on_scroll(GtkWidget *widget, const ClvScroll *scroll)
{
    DiagramView *self = clv_panel_of(widget);
    move_view(self, from_pixel(self, clv_sub2(self->pointer, scroll->slide)),
              self->scale * clv_scroll_zoom(scroll));
    if (scroll->notches != 0)
        fill_view(self);
}

static void clear(void *panel)
{
    DiagramView *self = panel;
    g_clear_pointer(&self->diagram, clv_diagram_free);
    clv_subject_unref(self->subject);
}

GtkWidget *clv_diagram_view_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {
        sizeof(DiagramView),
        CLV_CHANGED_TREE | CLV_CHANGED_PLACE | CLV_CHANGED_MARKS | CLV_CHANGED_EYE, refresh, clear};
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                     "content-width", 120, "content-height", 100, nullptr);
    DiagramView *self = clv_panel_attach(&kind, area, workspace);
    self->scale = 1;
    self->is_fitted = true;
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Diagram"), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, nullptr);
    g_signal_connect(area, "resize", G_CALLBACK(on_resize), nullptr);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    clv_listen(area, drag, "drag-begin", on_drag_begin, "drag-end", on_drag_end, nullptr);
    clv_listen(area, gtk_event_controller_motion_new(), "motion", on_motion, "leave", on_leave,
               nullptr);
    clv_listen_to_scrolling(area, on_scroll);
    return area;
}
