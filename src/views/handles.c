#include "views/handles.h"

#include "editor/format.h"

constexpr int MAX_MEASURED_EDGES = 24;

typedef struct {
    ClvLabeller *labeller;
    cairo_t *cr;
    const ClvPlanView *view;
    const ClvPalette *palette;
    ClvWorkspace *workspace;
    const ClvTools *tools;
    const ClvSelection *selection;
} Painter;

static bool is_near_screen(ClvVec2 pixel)
{
    return fabs(pixel.x) < 1e5 && fabs(pixel.y) < 1e5;
}

static void draw_square(cairo_t *cr, ClvVec2 pixel, double half, uint32_t fill, uint32_t stroke)
{
    if (is_near_screen(pixel))
        cairo_rectangle(cr, round(pixel.x) - half, round(pixel.y) - half, 2 * half, 2 * half);
    clv_fill_and_stroke(cr, fill, stroke, 1.5);
}

static void draw_disc(cairo_t *cr, ClvVec2 pixel, double radius, uint32_t fill, uint32_t stroke)
{
    if (is_near_screen(pixel) && radius < 1e4)
        cairo_arc(cr, pixel.x, pixel.y, radius, 0, 2 * G_PI);
    clv_fill_and_stroke(cr, fill, stroke, 1.5);
}

static void label_length(const Painter *painter, ClvSegment edge)
{
    const double length = clv_distance2(edge.from, edge.to);
    g_autofree char *text = clv_format_number(length);
    if (length * painter->view->scale > 28)
        clv_label(painter->labeller,
                  clv_plan_to_pixel(painter->view, clv_lerp2(edge.from, edge.to, 0.5)), text,
                  painter->palette->text, clv_with_alpha(painter->palette->paper, 0.9));
}

static void draw_corners(const Painter *painter, const ClvObject *object)
{
    const uint32_t color = painter->palette->selection, count = clv_object_count_corners(object);
    const bool reshaping = painter->tools->dragging && painter->tools->grip.kind == CLV_GRIP_PART;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = clv_object_next_corner(object, i);
        const ClvSegment edge = {clv_xy(clv_object_corner(object, i)),
                                 clv_xy(clv_object_corner(object, next))};
        const int ends = clv_selection_has_corner(painter->selection, object->id, i) +
                         clv_selection_has_corner(painter->selection, object->id, next);
        if (ends == 2)
            clv_draw_segment(painter->cr, painter->view, edge, color, 4.5);
        if (ends == 1 && reshaping && clv_object_is_prism(object))
            label_length(painter, edge);
    }
    for (uint32_t i = 0; i < count; i++)
        draw_square(
            painter->cr, clv_plan_to_pixel(painter->view, clv_xy(clv_object_corner(object, i))), 3,
            clv_selection_has_corner(painter->selection, object->id, i) ? painter->palette->text
                                                                        : painter->palette->paper,
            color);
    if (object->type == CLV_OBJECT_LIGHT)
        draw_disc(painter->cr, clv_plan_to_pixel(painter->view, clv_xy(object->light.position)),
                  object->light.range * painter->view->scale, 0, clv_with_alpha(color, 0.5));
}

static void draw_selection(const Painter *painter)
{
    const ClvScene *scene = clv_document_scene(painter->workspace->document);
    const ClvIndices *indices = &clv_document_selected(painter->workspace->document)->indices;
    if (indices->count > CLV_MAX_DETAILED_OBJECTS)
        return;
    CLV_EACH(index, indices) {
        const ClvObject *object = scene->objects.at[*index];
        clv_draw_outline(painter->cr, painter->view, object, painter->palette->selection, 2);
        if (!object->locked)
            draw_corners(painter, object);
    }
}

static void draw_hover(const Painter *painter)
{
    const ClvScene *scene = clv_document_scene(painter->workspace->document);
    const ClvPlanPart part = painter->tools->grip.part;
    const uint32_t index = clv_scene_find(scene, part.object), color = painter->palette->accent;
    if (index == CLV_NO_OBJECT)
        return;
    const ClvObject *object = scene->objects.at[index];
    if (part.kind == CLV_PART_OBJECT && !clv_selection_has(painter->selection, part.object))
        clv_draw_outline(painter->cr, painter->view, object, color, 2);
    if (part.kind == CLV_PART_OBJECT || part.corner >= clv_object_count_corners(object))
        return;
    const ClvSegment edge = {
        clv_xy(clv_object_corner(object, part.corner)),
        clv_xy(clv_object_corner(object, clv_object_next_corner(object, part.corner)))};
    if (part.kind == CLV_PART_CORNER) {
        draw_square(painter->cr, clv_plan_to_pixel(painter->view, edge.from), 4.5, color,
                    painter->palette->paper);
    } else {
        clv_draw_segment(painter->cr, painter->view, edge, color, 4);
        label_length(painter, edge);
    }
}

static void draw_grips(const Painter *painter)
{
    const ClvPalette *palette = painter->palette;
    const ClvGrip *held = &painter->tools->grip;
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_plan_grips(painter->workspace, 1 / painter->view->scale, &grips);
    CLV_EACH(grip, &grips) {
        const ClvVec2 at = clv_plan_to_pixel(painter->view, clv_xy(grip->at));
        const bool hot = held->kind == grip->kind && clv_equal2(held->side, grip->side);
        const uint32_t fill = hot ? palette->accent : palette->paper;
        if (grip->kind == CLV_GRIP_SCALE) {
            draw_square(painter->cr, at, 3, hot ? fill : palette->faint, palette->paper);
        } else if (grip->kind == CLV_GRIP_ROTATE) {
            const ClvVec2 below = clv_plan_from_pixel(painter->view, clv_vec2(at.x, at.y + 20));
            clv_draw_segment(painter->cr, painter->view, (ClvSegment){clv_xy(grip->at), below},
                             palette->faint, 1);
            draw_disc(painter->cr, at, 5, fill, palette->faint);
        } else if (grip->kind == CLV_GRIP_PIVOT) {
            draw_disc(painter->cr, at, 5, hot ? fill : 0, palette->faint);
            draw_disc(painter->cr, at, 0.75, 0, palette->faint);
        } else if (grip->kind == CLV_GRIP_GAZE) {
            draw_disc(painter->cr, at, 4, fill, palette->accent);
        }
    }
}

static void draw_sketch(const Painter *painter)
{
    const ClvSketch *sketch = &painter->tools->sketch;
    const ClvToolId tool = painter->tools->settings.tool;
    const uint32_t color = sketch->refusal ? painter->palette->refusal : painter->palette->accent;
    const uint32_t count = sketch->shown.count, edges = sketch->closed ? count : count - 1;
    if (sketch->closed)
        clv_draw_area(painter->cr, painter->view, (ClvWinding){sketch->shown.at, count},
                      clv_with_alpha(color, 0.14));
    for (uint32_t i = 0; i < count; i++) {
        const ClvSegment edge = {clv_xy(sketch->shown.at[i]),
                                 clv_xy(sketch->shown.at[(i + 1) % count])};
        if (i < edges)
            clv_draw_segment(painter->cr, painter->view, edge, color, 2);
        else if (tool != CLV_TOOL_WALL && tool != CLV_TOOL_RULER)
            clv_draw_segment(painter->cr, painter->view, edge, clv_with_alpha(color, 0.35), 1);
        draw_square(painter->cr, clv_plan_to_pixel(painter->view, edge.from), 2.5,
                    painter->palette->paper, color);
    }
    /* The newest edge's length matters most; a closed shape repeats itself after two. */
    for (uint32_t n = 0; n < MIN(edges, sketch->closed ? 2 : MAX_MEASURED_EDGES); n++) {
        const uint32_t i = sketch->closed ? n : edges - 1 - n;
        label_length(painter, (ClvSegment){clv_xy(sketch->shown.at[i]),
                                           clv_xy(sketch->shown.at[(i + 1) % count])});
    }
    for (uint32_t i = 0; tool == CLV_TOOL_POLYGON && i < count; i++) {
        if (i > 0 && (clv_equal(sketch->shown.at[i], sketch->shown.at[0]) ||
                      clv_equal(sketch->shown.at[i], sketch->shown.at[i - 1])))
            continue;
        g_autofree char *height = clv_format_number(sketch->shown.at[i].z);
        g_autofree char *text = g_strconcat("z ", height, nullptr);
        clv_label(painter->labeller,
                  clv_add2(clv_plan_to_pixel(painter->view, clv_xy(sketch->shown.at[i])),
                           clv_vec2(0, -16)),
                  text, color, painter->palette->paper);
    }
    if (sketch->refusal)
        draw_disc(painter->cr, clv_plan_to_pixel(painter->view, sketch->fault), 7, 0, color);
}

static char *readout_of(const ClvTools *tools)
{
    const ClvSketch *sketch = &tools->sketch;
    if (sketch->typed[0])
        return g_strconcat(sketch->typed, " ↵", nullptr);
    if (tools->settings.tool != CLV_TOOL_RULER || sketch->shown.count != 2)
        return g_strdup(sketch->refusal ?: tools->readout);
    const ClvVec3 step = clv_sub(sketch->shown.at[1], sketch->shown.at[0]);
    g_autofree char *x = clv_format_number(step.x), *y = clv_format_number(step.y);
    return g_strdup_printf("Δx %s   Δy %s   %.1f°", x, y, clv_degrees(atan2(step.y, step.x)));
}

static void draw_readout(ClvLabeller *labeller, const ClvTools *tools, ClvVec2 pointer)
{
    g_autofree char *text = readout_of(tools);
    const ClvVec2 at = {CLAMP(pointer.x + 24, 0, labeller->size.x),
                        CLAMP(pointer.y + 30, 0, labeller->size.y)};
    if (text)
        clv_label(labeller, at, text, 0xffffffff, tools->sketch.refusal ? 0xf0c01c28 : 0xe0202228);
}

static void draw_pointer(const Painter *painter)
{
    const ClvTools *tools = painter->tools;
    const ClvVec2 at = clv_plan_to_pixel(painter->view, tools->snap.at);
    const bool places =
        tools->settings.tool != CLV_TOOL_SELECT && tools->settings.tool != CLV_TOOL_PAINT;
    if (tools->dragging && tools->grip.kind == CLV_GRIP_BOX) {
        const ClvVec2 from = clv_plan_to_pixel(painter->view, tools->press.at);
        cairo_rectangle(painter->cr, round(from.x) + 0.5, round(from.y) + 0.5, round(at.x - from.x),
                        round(at.y - from.y));
        clv_fill_and_stroke(painter->cr, clv_with_alpha(painter->palette->accent, 0.12),
                            painter->palette->accent, 1);
    } else if (tools->snap.kind == CLV_SNAP_CORNER) {
        draw_square(painter->cr, at, 6, 0, painter->palette->accent);
    } else if (tools->snap.kind == CLV_SNAP_EDGE) {
        draw_disc(painter->cr, at, 5.5, 0, painter->palette->accent);
    } else if (places) {
        draw_disc(painter->cr, at, 3, painter->palette->accent, painter->palette->paper);
    }
}

void clv_draw_plan_tools(ClvLabeller *labeller, const ClvPlanView *view, ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const Painter painter = {labeller,
                             labeller->cr,
                             view,
                             view->palette,
                             workspace,
                             tools,
                             clv_workspace_selection(workspace)};
    draw_selection(&painter);
    if (tools->in_plan && tools->grip.kind == CLV_GRIP_PART && !tools->dragging)
        draw_hover(&painter);
    draw_grips(&painter);
    if (tools->sketch.shown.count > 0)
        draw_sketch(&painter);
    if (tools->in_plan) {
        draw_pointer(&painter);
        draw_readout(labeller, tools, clv_plan_to_pixel(view, tools->pointer.at));
    }
}

static void draw_arrow(ClvLabeller *labeller, ClvVec2 from, ClvVec2 tip, int axis, bool hot)
{
    static const uint32_t colors[3] = {0xfff0565b, 0xff4cd07d, 0xff62a0ea};
    cairo_t *cr = labeller->cr;
    const uint32_t color = hot ? 0xffffffff : colors[axis];
    const ClvVec2 along = clv_scale2(clv_sub2(tip, from), 1 / clv_distance2(tip, from));
    if (!is_near_screen(from) || !is_near_screen(tip))
        return;
    cairo_move_to(cr, from.x + along.x * 8, from.y + along.y * 8);
    cairo_line_to(cr, tip.x, tip.y);
    clv_fill_and_stroke(cr, 0, color, 2.5);
    draw_disc(cr, tip, 8, color, 0x80000000);
    clv_draw_text(labeller, tip, (const char *[]){"X", "Y", "Z"}[axis], 0xff101014);
}

static void draw_lights(cairo_t *cr, const ClvView *view, ClvWorkspace *workspace)
{
    CLV_AUTO_ARRAY ClvObjects lights = {};
    clv_tools_sight_lights(workspace, view, &lights);
    CLV_EACH(each, &lights) {
        const ClvLight *light = &(*each)->light;
        const bool selected = clv_selection_has(clv_workspace_selection(workspace), (*each)->id);
        draw_disc(cr, clv_view_project(view, light->position), selected ? 6 : 3.5,
                  clv_color_of(light->color), selected ? clv_dark_palette.selection : 0x60000000);
    }
}

void clv_draw_viewport_tools(ClvLabeller *labeller, const ClvView *view, ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const ClvSelection *selection = clv_workspace_selection(workspace);
    if (!clv_option_is_on(&workspace->options, CLV_OPTION_WALK))
        draw_lights(labeller->cr, view, workspace);
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_sight_grips(workspace, view, &grips);
    ClvVec3 origin = clv_vec3(0, 0, 0);
    if (grips.count > 0)
        clv_tools_gizmo(workspace, &origin);
    CLV_EACH(grip, &grips) {
        const ClvVec2 at = clv_view_project(view, grip->at);
        if (grip->kind == CLV_GRIP_AXIS)
            draw_arrow(labeller, clv_view_project(view, origin), at, grip->axis,
                       !tools->in_plan && tools->grip.kind == CLV_GRIP_AXIS &&
                           tools->grip.axis == grip->axis);
        else
            draw_square(labeller->cr, at, 3.5,
                        clv_selection_has_corner(selection, grip->part.object, grip->part.corner)
                            ? 0xffffffff
                            : 0xff202228,
                        clv_dark_palette.selection);
    }
    if (!tools->in_plan && tools->readout)
        draw_readout(labeller, tools, tools->sight.at);
}

const char *clv_cursor_for(const ClvTools *tools)
{
    const ClvGrip *grip = &tools->grip;
    if (tools->settings.tool != CLV_TOOL_SELECT &&
        (tools->in_plan || tools->settings.tool == CLV_TOOL_PAINT))
        return "crosshair";
    switch (grip->kind) {
    case CLV_GRIP_SCALE:
        return grip->side.x == 0              ? "ns-resize"
               : grip->side.y == 0            ? "ew-resize"
               : grip->side.x == grip->side.y ? "nesw-resize"
                                              : "nwse-resize";
    case CLV_GRIP_LEVEL:
        return "ns-resize";
    case CLV_GRIP_NONE:
    case CLV_GRIP_BOX:
    case CLV_GRIP_PART:
        return nullptr;
    default:
        return tools->pressed ? "grabbing" : "grab";
    }
}
