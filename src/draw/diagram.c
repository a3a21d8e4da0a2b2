/* Drawing a diagram. */
#include "draw/diagram_layout.h"
#include "draw/labels.h"

#include "base/error.h"

constexpr int CORNER = 7;
constexpr int BADGE = 8;
constexpr int LINE_SPACING = 16;
constexpr int OVERHANG = 12; /* of marks and badges, beyond a figure */

/* The scales below which text goes, and below which figures are plain blocks. */
constexpr double TEXT_SCALE = 0.45;
constexpr double SHAPE_SCALE = 0.15;

typedef struct {
    const ClvDiagram *diagram;
    cairo_t *cr;
    const ClvPalette *palette;
    ClvDiagramMarks marks;
    ClvLabeller labeller;
    ClvBox visible;
    double scale;
    double strength; /* of the figure in hand: 1 unless it is faded */
} Painter;

static void take_figure(Painter *painter, const ClvFigure *figure)
{
    const ClvDiagramMarks *marks = &painter->marks;
    painter->strength =
        marks->is_faded && marks->is_faded(figure->place.node, marks->data) ? 0.22 : 1;
}

static uint32_t shade(const Painter *painter, uint32_t color)
{
    return clv_mix_colors(painter->palette->paper, color | 0xff000000, painter->strength);
}

static uint32_t side_color(const Painter *painter, const ClvFigure *figure)
{
    return 0xff000000 | (figure->side == CLV_FRONT_CHILD  ? CLV_FRONT_COLOR
                         : figure->side == CLV_BACK_CHILD ? CLV_BACK_COLOR
                                                          : painter->palette->faint);
}

/* Lines thin out with the scale, but never vanish. */
static double line_width(const Painter *painter, double width)
{
    return MAX(width, MIN(width / 2, 2) / painter->scale);
}

static void put_text(Painter *painter, double x, double y, const char *text, uint32_t color)
{
    if (painter->scale < TEXT_SCALE || !*text)
        return;
    if (painter->marks.put_text)
        painter->marks.put_text(clv_vec2(x, y), text, shade(painter, color), painter->marks.data);
    else
        clv_draw_text(&painter->labeller, clv_vec2(x, y), text, shade(painter, color));
}

static void trace_edge(const Painter *painter, ClvVec2 from, ClvVec2 to)
{
    const double middle = (from.y + to.y) / 2;
    cairo_move_to(painter->cr, from.x, from.y);
    if (painter->scale < SHAPE_SCALE)
        cairo_line_to(painter->cr, to.x, to.y);
    else
        cairo_curve_to(painter->cr, from.x, middle, to.x, middle - BADGE, to.x, to.y);
}

static void draw_edge(Painter *painter, const ClvFigure *child)
{
    cairo_t *cr = painter->cr;
    const ClvFigure *parent = &painter->diagram->figures.at[child->parent];
    const double reach = parent->size.x / 4;
    const ClvVec2 from = {parent->x + CLAMP((child->x - parent->x) / 2, -reach, reach),
                          clv_figure_box(parent).max.y};
    const ClvVec2 to = {child->x, clv_figure_box(child).min.y};
    if (MAX(from.x, to.x) < painter->visible.min.x || MIN(from.x, to.x) > painter->visible.max.x)
        return;
    take_figure(painter, child);
    if (clv_figure_leads_to(child, painter->marks.eye)) {
        trace_edge(painter, from, to);
        clv_fill_and_stroke(cr, 0, clv_with_alpha(painter->palette->accent, 0.4),
                            line_width(painter, 9));
    }
    const uint32_t color = side_color(painter, child);
    trace_edge(painter, from, to);
    clv_set_color(cr, shade(painter, color));
    cairo_set_line_width(cr, line_width(painter, 1.75));
    cairo_stroke(cr);
    if (child->side < 0 || painter->scale < TEXT_SCALE)
        return;

    const ClvVec2 at = {(from.x + to.x) / 2, (from.y + to.y) / 2 - BADGE * 3 / 8.0};
    cairo_arc(cr, at.x, at.y, BADGE, 0, 2 * G_PI);
    clv_fill_and_stroke(cr, shade(painter, clv_mix_colors(painter->palette->floor, color, 0.25)),
                        shade(painter, color), 1.25);
    put_text(painter, at.x, at.y,
             child->side == CLV_FRONT_CHILD ? C_("front", "F") : C_("back", "B"),
             painter->palette->text);
}

/* The two corners on the left have their own radius. */
static void trace_card(cairo_t *cr, ClvBox box, double left, double right)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.max.x - right, box.max.y - right, right, 0, G_PI_2);
    cairo_arc(cr, box.min.x + left, box.max.y - left, left, G_PI_2, G_PI);
    cairo_arc(cr, box.min.x + left, box.min.y + left, left, G_PI, 3 * G_PI_2);
    cairo_arc(cr, box.max.x - right, box.min.y + right, right, 3 * G_PI_2, 2 * G_PI);
    cairo_close_path(cr);
}

static void trace_figure(const Painter *painter, const ClvFigure *figure, double margin)
{
    cairo_t *cr = painter->cr;
    const ClvBox box = clv_box_grow(clv_figure_box(figure), margin);
    if (figure->kind != CLV_FIGURE_STUB) {
        const double radius =
            margin + (figure->kind == CLV_FIGURE_CELL ? figure->size.y / 2 : CORNER);
        trace_card(cr, box, radius, radius);
        return;
    }
    const double shoulder = box.min.y + margin / 2 + 12;
    cairo_move_to(cr, figure->x, box.min.y);
    cairo_line_to(cr, box.max.x, shoulder);
    cairo_line_to(cr, box.max.x, box.max.y);
    cairo_line_to(cr, box.min.x, box.max.y);
    cairo_line_to(cr, box.min.x, shoulder);
    cairo_close_path(cr);
}

static void draw_node(Painter *painter, const ClvFigure *figure)
{
    const ClvPalette *palette = painter->palette;
    const ClvBox box = clv_figure_box(figure);
    ClvBox gutter = box;
    gutter.max.x = box.min.x + figure->gutter;
    trace_figure(painter, figure, 0);
    clv_fill_and_stroke(painter->cr, shade(painter, palette->floor), shade(painter, palette->faint),
                        line_width(painter, 1));
    trace_card(painter->cr, clv_box_grow(gutter, -0.5), CORNER - 0.5, 0);
    clv_fill_and_stroke(
        painter->cr,
        shade(painter, clv_mix_colors(palette->floor, side_color(painter, figure), 0.25)), 0, 0);

    char number[12];
    g_snprintf(number, sizeof number, "%u", figure->place.node);
    const double x = (gutter.max.x + box.max.x) / 2, y = clv_box_centre(box).y;
    const double apart = *figure->title && *figure->detail ? LINE_SPACING / 2.0 : 0;
    put_text(painter, clv_box_centre(gutter).x, y, number, palette->text);
    put_text(painter, x, y - apart, figure->title, palette->text);
    put_text(painter, x, y + apart, figure->detail, palette->accent);
}

static void draw_cell(Painter *painter, const ClvFigure *figure)
{
    const ClvPalette *palette = painter->palette;
    const ClvDiagramMarks *marks = &painter->marks;
    const bool solid = marks->is_solid && marks->is_solid(figure->place, marks->data);
    trace_figure(painter, figure, 0);
    clv_fill_and_stroke(painter->cr, shade(painter, solid ? palette->faint : palette->floor),
                        shade(painter, side_color(painter, figure)), line_width(painter, 1.5));
    put_text(painter, figure->x, clv_box_centre(clv_figure_box(figure)).y, figure->detail,
             solid ? palette->floor : palette->accent);
}

static void draw_stub(Painter *painter, const ClvFigure *figure)
{
    const ClvPalette *palette = painter->palette;
    const uint32_t color = side_color(painter, figure);
    const double bottom = clv_figure_box(figure).max.y;
    trace_figure(painter, figure, 0);
    clv_fill_and_stroke(painter->cr, shade(painter, clv_mix_colors(palette->paper, color, 0.16)),
                        shade(painter, color), line_width(painter, 1));
    put_text(painter, figure->x, bottom - 24, figure->title, palette->text);
    put_text(painter, figure->x, bottom - 10, figure->detail, palette->faint);
}

static void draw_figure(Painter *painter, const ClvFigure *figure)
{
    static void (*const draw[])(Painter *, const ClvFigure *) = {[CLV_FIGURE_NODE] = draw_node,
                                                                 [CLV_FIGURE_CELL] = draw_cell,
                                                                 [CLV_FIGURE_STUB] = draw_stub};
    const ClvBox box = clv_figure_box(figure);
    if (!clv_box_overlaps(box, painter->visible))
        return;
    take_figure(painter, figure);
    if (painter->scale >= SHAPE_SCALE) {
        draw[figure->kind](painter, figure);
    } else if (figure->kind != CLV_FIGURE_CELL) {
        clv_set_color(painter->cr, shade(painter, figure->kind == CLV_FIGURE_NODE
                                                      ? painter->palette->faint
                                                      : side_color(painter, figure)));
        cairo_rectangle(painter->cr, box.min.x, box.min.y, MAX(figure->size.x, 1 / painter->scale),
                        MAX(figure->size.y, 1 / painter->scale));
        cairo_fill(painter->cr);
    }
}

/* Of figures or rows that fall within a pixel of each other, one is enough. */
static void draw_rows(Painter *painter, void (*draw)(Painter *, const ClvFigure *), uint32_t first)
{
    const ClvDiagram *diagram = painter->diagram;
    const double pixel = 1 / painter->scale, last = diagram->rows.count - 2.0;
    const double top = (painter->visible.min.y - CLV_DIAGRAM_MARGIN) / CLV_DIAGRAM_ROW;
    const double bottom = (painter->visible.max.y - CLV_DIAGRAM_MARGIN) / CLV_DIAGRAM_ROW + 1;
    const uint32_t stride = (uint32_t)CLAMP(pixel / CLV_DIAGRAM_ROW, 1, last + 1);
    for (uint32_t row = (uint32_t)CLAMP(top, first, last + 1); row <= MIN(bottom, last);
         row += stride) {
        double done = -G_MAXDOUBLE;
        for (uint32_t i = diagram->rows.at[row]; i < diagram->rows.at[row + 1]; i++) {
            const ClvFigure *figure = &diagram->figures.at[i];
            if (figure->x < done + pixel ||
                (figure->kind == CLV_FIGURE_CELL && pixel > CLV_DIAGRAM_ROW / 4.0))
                continue;
            done = figure->x;
            draw(painter, figure);
        }
    }
}

/* A stub takes the marks of what it stands for. */
static void draw_ring(const Painter *painter, ClvPlace place, uint32_t color, double width)
{
    const ClvFigure *figure = clv_diagram_figure(painter->diagram, place);
    const double margin = line_width(painter, width) / 2 + 1.5;
    if (!figure ||
        !clv_box_overlaps(clv_box_grow(clv_figure_box(figure), margin), painter->visible))
        return;
    trace_figure(painter, figure, margin);
    clv_fill_and_stroke(painter->cr, clv_with_alpha(color, 0.12), color,
                        line_width(painter, width));
}

/* Shows that the tree goes on above the diagram's root. */
static void draw_stem(const Painter *painter, const ClvFigure *root)
{
    for (int i = 1; i <= 3; i++) {
        cairo_arc(painter->cr, root->x, CLV_DIAGRAM_MARGIN - 7 * i, 1.5, 0, 2 * G_PI);
        clv_fill_and_stroke(painter->cr, painter->palette->faint, 0, 0);
    }
}

void clv_diagram_draw(const ClvDiagram *diagram, cairo_t *cr, const ClvPalette *palette,
                      const ClvDiagramMarks *marks)
{
    if (diagram->figures.count == 0)
        return;
    Painter painter = {.diagram = diagram,
                       .cr = cr,
                       .palette = palette,
                       .marks = marks ? *marks : CLV_NO_DIAGRAM_MARKS,
                       .labeller = clv_labeller(cr, 0, 0)};
    ClvBox clip = {};
    ClvVec2 unit = {1, 0};
    cairo_clip_extents(cr, &clip.min.x, &clip.min.y, &clip.max.x, &clip.max.y);
    cairo_user_to_device_distance(cr, &unit.x, &unit.y);
    painter.scale = clv_length2(unit);
    painter.visible = clv_box_grow(clip, OVERHANG + 2 / painter.scale);

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (diagram->figures.at[0].place.node != 0)
        draw_stem(&painter, diagram->figures.at);
    draw_rows(&painter, draw_edge, 1);
    draw_rows(&painter, draw_figure, 0);
    draw_ring(&painter, painter.marks.eye, palette->accent, 3);
    draw_ring(&painter, painter.marks.hover, palette->faint, 2);
    draw_ring(&painter, painter.marks.selected, palette->selection, 3);
    cairo_restore(cr);
    clv_labeller_clear(&painter.labeller);
}
