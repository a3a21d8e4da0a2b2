#include "io/plan_file.h"

#include "io/canvas.h"
#include "io/save.h"

/* Of a page that frames the whole scene, in pixels. */
constexpr int LONG_SIDE = 1024;
constexpr int SHORTEST_SIDE = 256;

/* A PNG has this many of its pixels across each of the view's. */
constexpr int SHARPNESS = 2;

/* An export, with the usual in place of what it left out. */
typedef struct {
    const ClvExport *export;
    ClvPlanView view;
    ClvOptions options;
    const ClvTints *tints;
} Plan;

static ClvPlanView frame_scene(const ClvWorld *world)
{
    const ClvBox box = clv_scene_bounds(world->scene);
    ClvPlanView view = {{0, 0}, 1, SHORTEST_SIDE, SHORTEST_SIDE, &clv_light_palette};
    if (clv_box_is_empty(box))
        return view;
    const ClvVec3 size = clv_box_size(box);
    const double longest = MAX(size.x, size.y);
    if (longest > 0) {
        view.width = (int)MAX(LONG_SIDE * size.x / longest, SHORTEST_SIDE);
        view.height = (int)MAX(LONG_SIDE * size.y / longest, SHORTEST_SIDE);
    }
    clv_plan_frame(&view, box);
    return view;
}

static Plan describe(const ClvExport *export)
{
    /* A pane that has never been shown has no size. */
    const bool has_view = export->view && export->view->width > 0 && export->view->height > 0;
    Plan plan = {.export = export,
                 .view = has_view ? *export->view : frame_scene(export->world),
                 .tints = export->marks ? &export->marks->tints : nullptr};
    clv_options_reset(&plan.options, CLV_OPTION_OF_SCENE);
    clv_options_reset(&plan.options, CLV_OPTION_OF_USER);
    if (export->options)
        plan.options = *export->options;
    return plan;
}

static void draw_over_floors(cairo_t *cr, const Plan *plan)
{
    const ClvExport *export = plan->export;
    const ClvScene *scene = export->world->scene;
    g_auto(ClvLabeller) labeller = clv_labeller(cr, plan->view.width, plan->view.height);
    clv_draw_reference(cr, &plan->view, &scene->settings.reference);
    if (export->grid > 0)
        clv_draw_grid(cr, &plan->view, export->grid);
    clv_draw_markers(cr, &plan->view, scene, &plan->options);
    if (export->marks) {
        clv_draw_overlay(cr, &plan->view, &export->marks->overlay);
        clv_draw_labels(&labeller, &plan->view, export->marks);
    }
    if (export->eye)
        clv_draw_eye(cr, &plan->view, *export->eye, export->spread);
}

static bool write_vectors(const ClvExport *export, ClvCanvasFormat format, const char *path,
                          GError **error)
{
    const Plan plan = describe(export);
    const ClvCanvas canvas = clv_canvas_open(format, plan.view.width, plan.view.height);
    clv_set_color(canvas.cr, plan.view.palette->paper);
    cairo_paint(canvas.cr);
    clv_draw_floors(canvas.cr, &plan.view, export->world, &plan.options, plan.tints);
    draw_over_floors(canvas.cr, &plan);
    return clv_canvas_save(canvas, nullptr, path, error);
}

bool clv_plan_write_svg(const ClvExport *export, const char *path, GError **error)
{
    return write_vectors(export, CLV_CANVAS_SVG, path, error);
}

bool clv_plan_write_pdf(const ClvExport *export, const char *path, GError **error)
{
    return write_vectors(export, CLV_CANVAS_PDF, path, error);
}

bool clv_plan_write_png(const ClvExport *export, const char *path, GError **error)
{
    const Plan plan = describe(export);
    g_auto(ClvFrame) frame =
        clv_frame_new(SHARPNESS * plan.view.width, SHARPNESS * plan.view.height);
    g_auto(ClvOverlay) walls = {};
    double low, high;
    clv_options_height_range(&plan.options, &low, &high);
    clv_plan_walls(export->world, low, high, plan.view.palette, &walls);
    clv_plan_render(export->world, &plan.view, &plan.options, plan.tints, &walls, 0, &frame);

    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)frame.pixels, CAIRO_FORMAT_RGB24, frame.width, frame.height,
        frame.stride * (int)sizeof(uint32_t));
    cairo_surface_set_device_scale(surface, SHARPNESS, SHARPNESS);
    cairo_t *cr = cairo_create(surface);
    draw_over_floors(cr, &plan);
    const cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return clv_check_drawing(status, path, error) &&
           clv_save_encoded(path, clv_frame_encode(&frame), error);
}
