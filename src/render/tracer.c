/* The passes of a traced picture, and the tiles of a pass. */
#include "render/tracer.h"

#include "render/trace.h"

constexpr int FIRST_PASS_MS = 16;
constexpr int LARGEST_BLOCK = 64;

/* A sample for each block of pixels. */
typedef struct {
    int block, width, height;
    uint32_t *values; /* colours, or costs in a heat map */
    float *nearness;
} Picture;

struct ClvTracer {
    ClvWorld *world;
    ClvIndex *index;
    ClvIndexSettings index_settings;
    ClvRenderOptions options;
    int width, height;
    Picture picture;
    uint16_t (*sums)[3];    /* of each pixel's samples, once there are two */
    uint16_t *tile_samples; /* a cancelled pass leaves some tiles a sample ahead */
    double sample_ms;       /* what one took lately; 0 if unknown */
    ClvTracerState state;
};

ClvTracer *clv_tracer_new(void)
{
    return g_new0(ClvTracer, 1);
}

static void clear_picture(Picture *picture)
{
    g_free(picture->values);
    g_free(picture->nearness);
    *picture = (Picture){};
}

static void forget_picture(ClvTracer *tracer)
{
    clear_picture(&tracer->picture);
    g_free(g_steal_pointer(&tracer->sums));
    g_free(g_steal_pointer(&tracer->tile_samples));
    tracer->state = (ClvTracerState){};
}

void clv_tracer_free(ClvTracer *tracer)
{
    if (!tracer)
        return;
    forget_picture(tracer);
    clv_index_free(tracer->index);
    clv_world_unref(tracer->world);
    g_free(tracer);
}

static bool same_index(const ClvIndexSettings *a, const ClvIndexSettings *b)
{
    return a->type == b->type && a->depth == b->depth && a->leaf_size == b->leaf_size &&
           a->resolution == b->resolution;
}

void clv_tracer_start(ClvTracer *tracer, ClvWorld *world, const ClvRenderOptions *options,
                      int width, int height)
{
    /* All indexes give one picture, so only a heat map uses any but the fastest. */
    ClvIndexSettings settings = options->heat_map ? options->heat_index : (ClvIndexSettings){};
    settings.bsp = world->scene->settings.tree;
    if (options->heat_map != tracer->options.heat_map ||
        !same_index(&settings, &tracer->index_settings))
        tracer->sample_ms = 0;
    if (world != tracer->world || !same_index(&settings, &tracer->index_settings))
        clv_index_free(g_steal_pointer(&tracer->index));
    clv_world_ref(world);
    clv_world_unref(tracer->world);
    forget_picture(tracer);
    tracer->world = world;
    tracer->index_settings = settings;
    tracer->options = *options;
    tracer->options.overlay = nullptr;
    tracer->options.samples = options->heat_map ? 1 : CLAMP(options->samples, 1, CLV_MAX_SAMPLES);
    tracer->width = width;
    tracer->height = height;
}

static int count_blocks(int length, int block)
{
    return (length + block - 1) / block;
}

static size_t area_of(const Picture *picture)
{
    return (size_t)picture->width * picture->height;
}

/* From the pixel's centre. Steps of the plastic number's powers spread any count evenly. */
static ClvVec2 sample_offset(int sample)
{
    return clv_vec2(fmod(0.5 + sample * 0.7548776662466927, 1) - 0.5,
                    fmod(0.5 + sample * 0.5698402909980532, 1) - 0.5);
}

/* `count` is how many samples the pixel has already. */
static void store(const ClvTracer *tracer, const Picture *picture, size_t place,
                  const ClvSample *sample, int count)
{
    uint32_t color = 0xff;
    for (int channel = 0; channel < 3; channel++) {
        uint32_t value = (uint32_t)(MIN(sample->color.at[channel], 255) + 0.5);
        if (count > 0) {
            uint16_t *sum = &tracer->sums[place][channel];
            *sum = value + (count > 1 ? *sum : picture->values[place] >> (16 - 8 * channel) & 255);
            value = (*sum + (count + 1) / 2) / (count + 1);
        }
        color = color << 8 | value;
    }
    picture->values[place] = tracer->options.heat_map ? sample->cost : color;
    if (count == 0)
        picture->nearness[place] = sample->nearness;
}

static bool trace_tile(const ClvTracer *tracer, const Picture *picture, ClvTile *tile,
                       ClvTraceTileKernel *kernel, int number, int count)
{
    const int columns = count_blocks(picture->width, CLV_TILE_SIDE);
    const int left = number % columns * CLV_TILE_SIDE, top = number / columns * CLV_TILE_SIDE;
    const int right = MIN(left + CLV_TILE_SIDE, picture->width);
    const int bottom = MIN(top + CLV_TILE_SIDE, picture->height);
    const double middle = (picture->block - 1) / 2.0;
    const ClvVec2 offset = clv_add2(sample_offset(count), clv_vec2(middle, middle));
    tile->n_samples = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            tile->samples[tile->n_samples++].pixel =
                clv_add2(clv_scale2(clv_vec2(x, y), picture->block), offset);
    kernel(tile);
    if (clv_job_cancelled(tile->job))
        return false;
    const ClvSample *sample = tile->samples;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            store(tracer, picture, (size_t)y * picture->width + x, sample++, count);
    return true;
}

static void free_tile(ClvTile *tile)
{
    void *const arrays[] = {tile->paths.at,  tile->next.at,     tile->shadows.at,
                            tile->shaded.at, tile->at_glass.at, tile->rays.at,
                            tile->hits.at,   tile->blockers.at, tile->shadings.at};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_free(tile);
}

static int count_tiles(const Picture *picture)
{
    return count_blocks(picture->width, CLV_TILE_SIDE) *
           count_blocks(picture->height, CLV_TILE_SIDE);
}

/* Adds a sample to each block that has `count`. */
static bool run_pass(ClvTracer *tracer, const Picture *picture, int count, ClvJob *job,
                     GError **error)
{
    const double start = clv_now_ms();
    const ClvPass pass =
        clv_optics_pass(tracer->world, &tracer->options, tracer->width, tracer->height);
    ClvTraceTileKernel *kernel = CLV_PICK_KERNEL(clv_trace_tile);
    const int n_tiles = count_tiles(picture);
    uint64_t shaded = 0;
    clv_job_begin_stage(job, _("Tracing rays"));
#pragma omp parallel num_threads(clv_job_threads(job)) reduction(+ : shaded)
    {
        ClvTile *tile = g_new(ClvTile, 1);
        *tile = (ClvTile){.pass = pass, .index = tracer->index, .job = job};
#pragma omp for schedule(dynamic) nowait
        for (int number = 0; number < n_tiles; number++) {
            if (clv_job_cancelled(job) || (count > 0 && tracer->tile_samples[number] > count))
                continue;
            if (trace_tile(tracer, picture, tile, kernel, number, count) && count > 0)
                tracer->tile_samples[number] = count + 1;
            clv_job_report(job, (double)number / n_tiles);
        }
        shaded += tile->pixels_shaded;
        free_tile(tile);
    }
    if (!clv_job_check(job, error))
        return false;
    const double ms = clv_now_ms() - start;
    tracer->state.stats.frame_ms += ms;
    tracer->state.stats.pixels_shaded += shaded;
    tracer->state.block = picture->block;
    tracer->state.samples = count + 1;
    tracer->sample_ms = ms / (double)area_of(picture);
    return true;
}

static void measure_heat(ClvTracer *tracer)
{
    const Picture *picture = &tracer->picture;
    double total = 0;
    for (size_t i = 0; i < area_of(picture); i++)
        total += picture->values[i];
    tracer->state.heat_mean = total / (double)area_of(picture);
}

static bool trace_anew(ClvTracer *tracer, int block, ClvJob *job, GError **error)
{
    const ClvSurfaces *surfaces = &tracer->world->surfaces;
    if (!tracer->index)
        tracer->index = clv_index_build(&surfaces->polygons, surfaces->tolerance,
                                        &tracer->index_settings, job, error);
    if (!tracer->index)
        return false;
    Picture picture = {block, count_blocks(tracer->width, block),
                       count_blocks(tracer->height, block), nullptr, nullptr};
    picture.values = g_new(uint32_t, area_of(&picture));
    picture.nearness = g_new(float, area_of(&picture));
    if (!run_pass(tracer, &picture, 0, job, error)) {
        clear_picture(&picture);
        return false;
    }
    clear_picture(&tracer->picture);
    tracer->picture = picture;
    if (tracer->options.heat_map)
        measure_heat(tracer);
    return true;
}

static int first_block(const ClvTracer *tracer)
{
    if (tracer->sample_ms == 0)
        return tracer->options.heat_map ? LARGEST_BLOCK / 2 : LARGEST_BLOCK / 8;
    const double whole_ms = tracer->sample_ms * tracer->width * tracer->height;
    return (int)CLAMP(ceil(sqrt(whole_ms / FIRST_PASS_MS)), 1, LARGEST_BLOCK);
}

bool clv_tracer_refine(ClvTracer *tracer, ClvJob *job, GError **error)
{
    const int block = tracer->state.block;
    if (clv_tracer_is_finished(tracer))
        return true;
    if (block != 1)
        return trace_anew(tracer, block == 0 ? first_block(tracer) : block / 2, job, error);
    if (!tracer->sums) {
        tracer->sums = g_malloc_n(area_of(&tracer->picture), sizeof *tracer->sums);
        tracer->tile_samples = g_new0(uint16_t, count_tiles(&tracer->picture));
    }
    return run_pass(tracer, &tracer->picture, tracer->state.samples, job, error);
}

bool clv_tracer_finish(ClvTracer *tracer, ClvJob *job, GError **error)
{
    bool going = tracer->state.block == 1 || trace_anew(tracer, 1, job, error);
    while (going && !clv_tracer_is_finished(tracer))
        going = clv_tracer_refine(tracer, job, error);
    return going;
}

bool clv_tracer_is_finished(const ClvTracer *tracer)
{
    return tracer->state.block == 1 && tracer->state.samples >= tracer->options.samples;
}

ClvTracerState clv_tracer_state(const ClvTracer *tracer)
{
    return tracer->state;
}

uint32_t clv_heat_color(double share)
{
    static const ClvVec3 stops[] = {
        {{8, 8, 40}}, {{80, 24, 128}}, {{192, 56, 96}}, {{248, 144, 24}}, {{255, 252, 184}}};
    const double place = CLAMP(share, 0, 1) * (G_N_ELEMENTS(stops) - 1);
    const int stop = MIN((int)place, (int)G_N_ELEMENTS(stops) - 2);
    const ClvVec3 color = clv_lerp(stops[stop], stops[stop + 1], place - stop);
    return 0xff000000 | (uint32_t)color.x << 16 | (uint32_t)color.y << 8 | (uint32_t)color.z;
}

static void show_row(const ClvTracer *tracer, int y, uint32_t *pixels, float *nearness)
{
    const Picture *picture = &tracer->picture;
    size_t place = (size_t)(y / picture->block) * picture->width;
    for (int x = 0; x < tracer->width; place++) {
        const uint32_t color =
            tracer->options.heat_map
                ? clv_heat_color(log(MAX(picture->values[place], 1)) / log(CLV_HOTTEST_COST))
                : picture->values[place];
        for (const int end = MIN(x + picture->block, tracer->width); x < end; x++) {
            pixels[x] = color;
            if (nearness)
                nearness[x] = picture->nearness[place];
        }
    }
}

void clv_tracer_show(const ClvTracer *tracer, const ClvOverlay *overlay, const ClvFrame *frame)
{
    g_return_if_fail(tracer->picture.values && frame->width == tracer->width &&
                     frame->height == tracer->height);
    g_autofree float *nearness =
        overlay ? g_new(float, (size_t)frame->width * frame->height) : nullptr;
    for (int y = 0; y < frame->height; y++)
        show_row(tracer, y, frame->pixels + (size_t)y * frame->stride,
                 nearness ? nearness + (size_t)y * frame->width : nullptr);
    if (overlay) {
        ClvRenderOptions options = tracer->options;
        options.overlay = overlay;
        clv_render_overlay(tracer->world, &options, frame, nearness);
    }
}
