/* The plan: the scene from above, in cairo, for the window and for files alike. */
#pragma once

#include "draw/labels.h"
#include "geom/outline.h"
#include "study/marks.h"
#include "study/options.h"

/* Which part of the scene a drawing of `width` × `height` pixels shows. */
typedef struct {
    ClvVec2 centre;
    double scale; /* pixels a unit */
    int width, height;
    const ClvPalette *palette;
} ClvPlanView;

static inline ClvVec2 clv_plan_to_pixel(const ClvPlanView *view, ClvVec2 point)
{
    return clv_vec2(view->width / 2.0 + (point.x - view->centre.x) * view->scale,
                    view->height / 2.0 - (point.y - view->centre.y) * view->scale);
}

static inline ClvVec2 clv_plan_from_pixel(const ClvPlanView *view, ClvVec2 pixel)
{
    return clv_vec2(view->centre.x + (pixel.x - view->width / 2.0) / view->scale,
                    view->centre.y - (pixel.y - view->height / 2.0) / view->scale);
}

/* Of every height. */
ClvBox clv_plan_visible(const ClvPlanView *view);

/* Shows all of the box, with a margin. A point is only centred. */
void clv_plan_frame(ClvPlanView *view, ClvBox box);

/* These clip to the drawing first, since cairo loses lines that reach far outside it. */
void clv_draw_segment(cairo_t *cr, const ClvPlanView *view, ClvSegment segment, uint32_t color,
                      double width);
void clv_draw_area(cairo_t *cr, const ClvPlanView *view, ClvWinding convex, uint32_t color);
void clv_draw_overlay(cairo_t *cr, const ClvPlanView *view, const ClvOverlay *overlay);

/* An object from above, or a ring around a light or a camera. */
void clv_draw_outline(cairo_t *cr, const ClvPlanView *view, const ClvObject *object, uint32_t color,
                      double width);

void clv_draw_grid(cairo_t *cr, const ClvPlanView *view, double step);
void clv_draw_reference(cairo_t *cr, const ClvPlanView *view, const ClvReference *reference);

/* Lights, saved cameras, and the tick on the front of each wall. */
void clv_draw_markers(cairo_t *cr, const ClvPlanView *view, const ClvScene *scene,
                      const ClvOptions *options);

/* `spread` is the horizontal field of view in degrees; 0 draws a beam, for orthographic views. */
void clv_draw_eye(cairo_t *cr, const ClvPlanView *view, ClvPose eye, double spread);

/* The marks' labels and caption. */
void clv_draw_labels(ClvLabeller *labeller, const ClvPlanView *view, const ClvMarks *marks);

/* Appends the lines of walls between two heights: heavy where solid, and light at openings. */
void clv_plan_walls(const ClvWorld *world, double low, double high, const ClvPalette *palette,
                    ClvOverlay *walls);

/* Rasterizes the floors as seen from above, and the `walls` over them. The frame is `view`'s size
 * times a whole number. `tints` may be null. */
void clv_plan_render(const ClvWorld *world, const ClvPlanView *view, const ClvOptions *options,
                     const ClvTints *tints, const ClvOverlay *walls, int threads,
                     const ClvFrame *frame);

/* The floors and walls as vectors, each floor in its material's mean colour. */
void clv_draw_floors(cairo_t *cr, const ClvPlanView *view, const ClvWorld *world,
                     const ClvOptions *options, const ClvTints *tints);

/* A texture at about `side` texels, as a premultiplied image. */
cairo_surface_t *clv_texture_to_surface(ClvTexture *texture, int side);
