/* Sets a frame up, and shares its bands among the threads. */
#include "render/trace.h"
#include "render/tracer.h"

/* Enough that a thread with an easy band does not wait long for the others. */
constexpr int BANDS_PER_THREAD = 4;
constexpr int LEAST_BAND_ROWS = 8;

const ClvName clv_visibility_names[CLV_N_VISIBILITIES] = {
    [CLV_VISIBILITY_BSP] = {"bsp", N_("BSP, Front to Back")},
    [CLV_VISIBILITY_BSP_PAINTER] = {"bsp-painter", N_("BSP, Back to Front")},
    [CLV_VISIBILITY_PAINTER] = {"painter", N_("Painter’s Algorithm")},
    [CLV_VISIBILITY_ZBUFFER] = {"zbuffer", N_("Z-Buffer")},
    [CLV_VISIBILITY_RAYTRACE] = {"raytrace", N_("Ray Tracing")},
};
const ClvName clv_shading_names[CLV_N_SHADINGS] = {{"lit", N_("Lit")}, {"unlit", N_("Unlit")}};
const ClvName clv_filter_names[CLV_N_FILTERS] = {{"bilinear", N_("Bilinear")},
                                                 {"nearest", N_("Nearest")}};
const ClvName clv_cull_names[CLV_N_CULLS] = {
    {"cw", N_("Cull Clockwise")}, {"ccw", N_("Cull Anticlockwise")}, {"none", N_("Cull Nothing")}};

/* A method is an order and a mask. */
static const struct {
    ClvMask mask;
    bool lists_faces, sorts_faces, walks_tree;
} methods[CLV_N_VISIBILITIES] = {
    [CLV_VISIBILITY_BSP] = {CLV_MASK_COVERAGE, .walks_tree = true},
    [CLV_VISIBILITY_BSP_PAINTER] = {CLV_MASK_NONE, .walks_tree = true},
    [CLV_VISIBILITY_PAINTER] = {CLV_MASK_NONE, .lists_faces = true, .sorts_faces = true},
    [CLV_VISIBILITY_ZBUFFER] = {CLV_MASK_DEPTH, .lists_faces = true},
    [CLV_VISIBILITY_RAYTRACE] = {.mask = CLV_MASK_NONE},
};

ClvRenderOptions clv_render_options_default(ClvPose pose)
{
    return (ClvRenderOptions){
        .camera = clv_camera_default(pose),
        .depth_bits = 24,
        .line_scale = 1,
        .frustum_culling = true,
        .occlusion_culling = true,
        .background = 0x1e2228,
        .low = -HUGE_VAL,
        .high = HUGE_VAL,
        .samples = 1,
    };
}

static bool overlay_needs_depth(const ClvOverlay *overlay)
{
    if (!overlay)
        return false;
    CLV_EACH(sheet, &overlay->sheets)
        if (sheet->ink.dimming < 1)
            return true;
    CLV_EACH(line, &overlay->lines)
        if (line->ink.dimming < 1)
            return true;
    return false;
}

int clv_clip_planes(const ClvView *view, const ClvRenderOptions *options,
                    ClvPlane planes[CLV_MAX_CLIP_PLANES])
{
    ClvPlane frustum[CLV_N_FRUSTUM_PLANES];
    int count = 0;
    clv_view_frustum(view, clv_vec2(0, 0), clv_vec2(view->width, view->height), frustum);
    planes[count++] = frustum[CLV_FRUSTUM_NEAR];
    planes[count++] = frustum[CLV_FRUSTUM_FAR];
    if (options->high < HUGE_VAL)
        planes[count++] = (ClvPlane){clv_axis(2), options->high};
    if (options->low > -HUGE_VAL)
        planes[count++] = clv_plane_flip((ClvPlane){clv_axis(2), options->low});
    return count;
}

/* As the kernels load it. */
static void lay_out_view(ClvPass *pass)
{
    const ClvView *view = &pass->view;
    const ClvRow *rows[4] = {&view->x, &view->y, &view->w, &view->depth};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            pass->camera[row / 2][i][row % 2] =
                i < 3 ? rows[row]->along.at[i] : rows[row]->constant;
    const ClvVec3 rays[3] = {
        clv_advance(clv_advance(view->base, view->across, CLV_CENTRE_X), view->down, CLV_CENTRE_Y),
        view->across, view->down};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            pass->rays[axis][i] = rays[i].at[axis];
}

static void init_pass(ClvPass *pass, int threads)
{
    const ClvRenderOptions *options = pass->options;
    ClvView *view = &pass->view;
    clv_view_init(view, &options->camera, pass->frame->width, pass->frame->height,
                  pass->world->bsp->tree.bounds);
    lay_out_view(pass);
    pass->n_clip_planes = clv_clip_planes(view, options, pass->clip_planes);
    pass->mask = methods[options->visibility].mask;
    pass->walks_tree = methods[options->visibility].walks_tree;
    pass->records_depth = pass->mask == CLV_MASK_DEPTH || overlay_needs_depth(options->overlay) ||
                          (options->log && options->log->nearness);
    pass->depth_steps = pass->mask == CLV_MASK_DEPTH ? ldexpf(1, options->depth_bits) : 1;
    /* About two pixels' worth of depth. */
    const float slack = (float)(2 * clv_length(view->across));
    pass->depth_slack_factor = view->ortho ? 1 : 1 + slack;
    pass->depth_slack =
        view->ortho ? slack / (float)(view->far - view->near) * pass->depth_steps : 0;
    if (methods[options->visibility].lists_faces)
        clv_list_faces(pass, methods[options->visibility].sorts_faces, threads);
    if (options->overlay)
        clv_project_lines(pass);
}

static ClvBand make_band(const ClvPass *pass)
{
    const int width = pass->frame->width, n_columns = (width + 63) / 64;
    return (ClvBand){
        .pass = pass,
        .n_columns = n_columns,
        .open = g_malloc_n(n_columns, sizeof(uint64_t[CLV_BAND_ROWS])),
        .open_rows = g_new(uint64_t, n_columns),
        .nearness = pass->records_depth ? g_new(float, (size_t)width *CLV_BAND_ROWS) : nullptr,
    };
}

static void clear_band(ClvBand *band)
{
    g_free(band->open);
    g_free(band->open_rows);
    g_free(band->nearness);
    clv_arena_clear(&band->arena);
    clv_array_clear(&band->corners);
    clv_array_clear(&band->edges);
    clv_array_clear(&band->chunks);
    clv_array_clear(&band->deferred);
    clv_array_clear(&band->pending);
}

void clv_render_overlay(const ClvWorld *world, const ClvRenderOptions *options,
                        const ClvFrame *frame, float *nearness)
{
    ClvRenderOptions bare = *options;
    bare.visibility = CLV_VISIBILITY_RAYTRACE;
    bare.log = nullptr;
    ClvPass pass = {.world = world, .options = &bare, .frame = frame};
    init_pass(&pass, 1);
    ClvBand band = make_band(&pass);
    float *const own = band.nearness;
    for (band.top = 0; band.top < frame->height; band.top = band.bottom) {
        band.bottom = MIN(band.top + CLV_BAND_ROWS, frame->height);
        band.nearness = nearness + (size_t)band.top * frame->width;
        CLV_PICK_KERNEL(clv_draw_sheets)(&band);
        clv_draw_lines(&band);
    }
    band.nearness = own;
    clear_band(&band);
    clv_array_clear(&pass.lines);
}

static void log_nearness(const ClvBand *band, float *nearness)
{
    const size_t width = band->pass->frame->width;
    for (size_t i = 0; i < (band->bottom - band->top) * width; i++)
        nearness[band->top * width + i] = band->nearness[i] / band->pass->depth_steps;
}

static ClvRenderStats trace(const ClvWorld *world, const ClvRenderOptions *options,
                            const ClvFrame *frame)
{
    g_autoptr(ClvTracer) tracer = clv_tracer_new();
    /* Only the count of references changes. */
    clv_tracer_start(tracer, (ClvWorld *)world, options, frame->width, frame->height);
    if (clv_tracer_finish(tracer, &(ClvJob){.threads = options->threads}, nullptr))
        clv_tracer_show(tracer, options->overlay, frame);
    return clv_tracer_state(tracer).stats;
}

ClvRenderStats clv_render(const ClvWorld *world, const ClvRenderOptions *options,
                          const ClvFrame *frame)
{
    if (options->visibility == CLV_VISIBILITY_RAYTRACE)
        return trace(world, options, frame);
    const double start = clv_now_ms();
    const int threads = clv_job_threads(&(ClvJob){.threads = options->threads});
    ClvPass pass = {.world = world, .options = options, .frame = frame};
    init_pass(&pass, threads);

    ClvDrawBandKernel *draw_band = CLV_PICK_KERNEL(clv_draw_band);
    const int rows =
        CLAMP(frame->height / (threads * BANDS_PER_THREAD), LEAST_BAND_ROWS, CLV_BAND_ROWS);
    uint64_t pixels_shaded = 0;
#pragma omp parallel num_threads(threads) reduction(+ : pixels_shaded)
    {
        ClvBand band = make_band(&pass);
#pragma omp for schedule(dynamic) nowait
        for (int top = 0; top < frame->height; top += rows) {
            band.top = top;
            band.bottom = MIN(top + rows, frame->height);
            draw_band(&band);
            clv_draw_lines(&band);
            if (options->log && options->log->nearness)
                log_nearness(&band, options->log->nearness);
        }
        pixels_shaded += band.pixels_shaded;
        clear_band(&band);
    }
    for (uint32_t i = 0; options->log && i < pass.faces.count; i++)
        clv_array_push(&options->log->order, pass.faces.at[i].face);
    clv_array_clear(&pass.faces);
    clv_array_clear(&pass.lines);
    return (ClvRenderStats){clv_now_ms() - start, pixels_shaded};
}
