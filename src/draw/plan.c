/* The plan's lines and symbols. */
#include "draw/plan.h"

#include "geom/segment.h"
#include "scene/corners.h"

/* In pixels. */
constexpr int FRAME_MARGIN = 28;
constexpr int CLIP_MARGIN = 16;
constexpr int TICK = 7;
constexpr int CONE = 60;
constexpr int RING = 11;
constexpr int TINY = 8; /* an outline below this size is a box */

constexpr int MAJOR_EVERY = 8;
constexpr int MAX_LABELS = 400;

ClvBox clv_plan_visible(const ClvPlanView *view)
{
    const ClvVec2 low =
        clv_plan_from_pixel(view, clv_vec2(-CLIP_MARGIN, view->height + CLIP_MARGIN));
    const ClvVec2 high =
        clv_plan_from_pixel(view, clv_vec2(view->width + CLIP_MARGIN, -CLIP_MARGIN));
    return (ClvBox){clv_lift(low, -G_MAXFLOAT), clv_lift(high, G_MAXFLOAT)};
}

void clv_plan_frame(ClvPlanView *view, ClvBox box)
{
    const ClvVec3 size = clv_box_size(box);
    view->centre = clv_xy(clv_box_centre(box));
    if (MAX(size.x, size.y) > 0)
        view->scale = MIN(MAX(view->width - 2 * FRAME_MARGIN, 1) / size.x,
                          MAX(view->height - 2 * FRAME_MARGIN, 1) / size.y);
}

void clv_draw_segment(cairo_t *cr, const ClvPlanView *view, ClvSegment segment, uint32_t color,
                      double width)
{
    ClvSegment line = {clv_plan_to_pixel(view, segment.from), clv_plan_to_pixel(view, segment.to)};
    if (!clv_segment_clip(&line, clv_vec2(-CLIP_MARGIN, -CLIP_MARGIN),
                          clv_vec2(view->width + CLIP_MARGIN, view->height + CLIP_MARGIN)))
        return;
    /* One stroke each: cairo is several times slower with one long path. */
    clv_set_color(cr, color);
    cairo_set_line_width(cr, width);
    cairo_move_to(cr, line.from.x, line.from.y);
    cairo_line_to(cr, line.to.x, line.to.y);
    cairo_stroke(cr);
}

void clv_draw_area(cairo_t *cr, const ClvPlanView *view, ClvWinding convex, uint32_t color)
{
    g_auto(ClvArena) arena = {};
    ClvPlane sides[6];
    clv_box_planes(clv_plan_visible(view), sides);
    for (int i = 0; i < 6; i++)
        convex = clv_winding_clip(&arena, convex, sides[i], 0);
    for (uint32_t i = 0; i < convex.count; i++) {
        const ClvVec2 pixel = clv_plan_to_pixel(view, clv_xy(convex.points[i]));
        cairo_line_to(cr, pixel.x, pixel.y);
    }
    cairo_close_path(cr);
    /* The hairline closes the seams that antialiasing leaves between opaque neighbours. */
    clv_fill_and_stroke(cr, color, color, color >> 24 == 255 ? 0.5 : 0);
}

void clv_draw_overlay(cairo_t *cr, const ClvPlanView *view, const ClvOverlay *overlay)
{
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    CLV_EACH(sheet, &overlay->sheets)
        clv_draw_area(cr, view, sheet->winding, sheet->ink.color);
    CLV_EACH(line, &overlay->lines)
        if (!clv_equal2(clv_xy(line->from), clv_xy(line->to)))
            clv_draw_segment(cr, view, (ClvSegment){clv_xy(line->from), clv_xy(line->to)},
                             line->ink.color, line->ink.width);
    cairo_restore(cr);
}

void clv_draw_outline(cairo_t *cr, const ClvPlanView *view, const ClvObject *object, uint32_t color,
                      double width)
{
    if (!clv_box_overlaps(clv_plan_visible(view), object->bounds))
        return;
    const ClvVec2 low = clv_plan_to_pixel(view, clv_xy(object->bounds.min)),
                  high = clv_plan_to_pixel(view, clv_xy(object->bounds.max));
    if (!clv_object_has_sides(object)) {
        cairo_arc(cr, low.x, low.y, RING, 0, 2 * G_PI);
        clv_fill_and_stroke(cr, 0, color, 1.5);
    } else if (high.x - low.x < TINY && low.y - high.y < TINY) {
        cairo_rectangle(cr, floor(low.x) + 0.5, floor(high.y) + 0.5, floor(high.x) - floor(low.x),
                        floor(low.y) - floor(high.y) ?: 1);
        clv_fill_and_stroke(cr, 0, color, 1);
    } else {
        CLV_AUTO_ARRAY ClvSegments edges = {};
        clv_object_footprint(object, &edges);
        CLV_EACH(edge, &edges)
            clv_draw_segment(cr, view, *edge, color, width);
    }
}

void clv_draw_grid(cairo_t *cr, const ClvPlanView *view, double step)
{
    const ClvBox visible = clv_plan_visible(view);
    const ClvPalette *palette = view->palette;
    for (int axis = 0; axis < 2; axis++) {
        for (int64_t i = (int64_t)ceil(visible.min.at[axis] / step);
             (double)i * step <= visible.max.at[axis]; i++) {
            const ClvVec2 pixel =
                clv_plan_to_pixel(view, clv_vec2((double)i * step, (double)i * step));
            clv_set_color(cr, i == 0 ? palette->axes
                              : i % MAJOR_EVERY == 0
                                  ? clv_mix_colors(palette->grid, palette->axes, 0.35)
                                  : palette->grid);
            if (axis == 0)
                cairo_rectangle(cr, floor(pixel.x), 0, 1, view->height);
            else
                cairo_rectangle(cr, 0, floor(pixel.y), view->width, 1);
            cairo_fill(cr);
        }
    }
}

static void draw_light(cairo_t *cr, const ClvPalette *palette, ClvVec2 at, const ClvLight *light)
{
    for (int ray = 0; ray < 8; ray++) {
        const ClvVec2 direction = clv_direction2(45.0 * ray);
        cairo_move_to(cr, at.x + direction.x * 6, at.y + direction.y * 6);
        cairo_rel_line_to(cr, direction.x * 2.5, direction.y * 2.5);
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y, 3.5, 0, 2 * G_PI);
    clv_fill_and_stroke(cr, clv_color_of(light->color), palette->light, 1.5);
}

static void draw_camera(cairo_t *cr, const ClvPalette *palette, ClvVec2 at, double yaw)
{
    static const ClvVec2 shape[] = {{-6, -4}, {2, -4}, {2, -1}, {8, -4.5},
                                    {8, 4.5}, {2, 1},  {2, 4},  {-6, 4}};
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, -clv_radians(yaw));
    for (size_t i = 0; i < G_N_ELEMENTS(shape); i++)
        cairo_line_to(cr, shape[i].x, shape[i].y);
    cairo_close_path(cr);
    cairo_restore(cr);
    clv_fill_and_stroke(cr, palette->paper, palette->text, 1.25);
}

static void draw_tick(cairo_t *cr, const ClvPlanView *view, const ClvObject *polygon)
{
    const ClvWinding winding = {polygon->polygon.points.at, polygon->polygon.points.count};
    const ClvVec3 normal = clv_normalize(clv_winding_area_vector(winding));
    const ClvVec2 middle = clv_xy(clv_box_centre(polygon->bounds));
    if (fabs(normal.z) < 0.1 &&
        clv_length2(clv_xy(clv_box_size(polygon->bounds))) * view->scale > 2 * TICK)
        clv_draw_segment(
            cr, view,
            (ClvSegment){middle, clv_add2(middle, clv_scale2(clv_xy(normal), TICK / view->scale))},
            view->palette->wall, 1.5);
}

void clv_draw_markers(cairo_t *cr, const ClvPlanView *view, const ClvScene *scene,
                      const ClvOptions *options)
{
    const ClvBox visible = clv_plan_visible(view);
    const bool markers = clv_option_is_on(options, CLV_OPTION_MARKERS);
    double low, high;
    clv_options_height_range(options, &low, &high);
    CLV_EACH(each, &scene->objects) {
        const ClvObject *object = *each;
        if (object->hidden || !clv_box_overlaps(visible, object->bounds) ||
            !clv_object_reaches(object, low, high))
            continue;
        const ClvVec2 at = clv_plan_to_pixel(view, clv_xy(object->bounds.min));
        if (object->type == CLV_OBJECT_POLYGON)
            draw_tick(cr, view, object);
        else if (object->type == CLV_OBJECT_LIGHT && markers)
            draw_light(cr, view->palette, at, &object->light);
        else if (object->type == CLV_OBJECT_CAMERA && markers)
            draw_camera(cr, view->palette, at, object->camera.yaw);
    }
}

void clv_draw_eye(cairo_t *cr, const ClvPlanView *view, ClvPose eye, double spread)
{
    const ClvVec2 at = clv_plan_to_pixel(view, clv_xy(eye.position));
    const uint32_t accent = view->palette->accent;
    if (fabs(at.x - view->width / 2.0) > view->width + CONE ||
        fabs(at.y - view->height / 2.0) > view->height + CONE)
        return;
    const double heading = -clv_radians(eye.yaw), half = clv_radians(MAX(spread, 8) / 2);
    cairo_move_to(cr, at.x, at.y);
    cairo_arc(cr, at.x, at.y, CONE, heading - half, heading + half);
    cairo_close_path(cr);
    clv_fill_and_stroke(cr, clv_with_alpha(accent, 0.2), clv_with_alpha(accent, 0.7), 1);
    cairo_arc(cr, at.x, at.y, 6, 0, 2 * G_PI);
    clv_fill_and_stroke(cr, accent, view->palette->paper, 2);
}

void clv_draw_labels(ClvLabeller *labeller, const ClvPlanView *view, const ClvMarks *marks)
{
    const uint32_t paper = clv_with_alpha(view->palette->paper, 0.88);
    if (marks->caption)
        clv_label(labeller, clv_vec2(view->width / 2.0, view->height - 16), marks->caption,
                  view->palette->text, paper);
    CLV_EACH(label, &marks->labels)
        if (labeller->taken.count < MAX_LABELS)
            clv_label(labeller, clv_plan_to_pixel(view, clv_xy(label->at)), label->text,
                      label->color ? 0xffffffff : view->palette->text,
                      label->color ? clv_mix_colors(label->color | 0xff000000, 0xff000000, 0.15)
                                   : paper);
}
