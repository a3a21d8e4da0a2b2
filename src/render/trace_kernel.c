/* Traces a tile in waves, so that the index always has a batch of rays: first the pixels' paths,
 * then their shadow rays, then whatever glass and mirrors send on, and so forth. */
#include "render/trace.h"

#include "render/kernels.h"
#include "render/sample.h"

/* More shadow rays than this are cast before the next hit is lit, which bounds the memory. */
constexpr int SHADOW_BATCH = 512;

typedef struct {
    ClvTile *tile;
    const ClvPath *paths;
} Cast;

static bool meets(uint32_t ray, ClvFaceHit hit, void *data)
{
    const Cast *cast = data;
    return clv_path_meets(&cast->tile->pass, &cast->paths[ray], hit);
}

/* Panes dim a light in their order, so any-hit queries only note that there are some. */
static bool blocks(uint32_t ray, ClvFaceHit hit, void *data)
{
    const Cast *cast = data;
    if (clv_face_material(&cast->tile->pass, hit.face)->finish != CLV_FINISH_GLASS)
        return meets(ray, hit, data);
    cast->tile->at_glass.at[&cast->paths[ray] - cast->tile->shadows.at] = true;
    return false;
}

static void cast_paths(ClvTile *tile, const ClvPath *paths, uint32_t count, bool any,
                       ClvFaceHit *hits)
{
    Cast cast = {tile, paths};
    const ClvRayQuery query = {any, any ? blocks : meets, &cast};
    if (!tile->pass.options->heat_map) {
        clv_array_reserve(&tile->rays, count);
        for (uint32_t i = 0; i < count; i++)
            tile->rays.at[i] = paths[i].ray;
        clv_index_cast_many(tile->index, tile->rays.at, count, &query, hits);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        ClvTraversal traversal = {};
        cast.paths = &paths[i];
        hits[i] = clv_job_cancelled(tile->job)
                      ? (ClvFaceHit){HUGE_VAL, CLV_NO_FACE}
                      : clv_index_follow(tile->index, &paths[i].ray, &query, &traversal);
        uint32_t *cost = &tile->samples[paths[i].sample].cost;
        *cost = MIN(*cost + traversal.steps + traversal.tests, UINT32_MAX);
    }
}

static bool gets_through_glass(ClvTile *tile, ClvPath *shadow)
{
    ClvFaceHit hit;
    do
        cast_paths(tile, shadow, 1, false, &hit);
    while (hit.face != CLV_NO_FACE && clv_path_transmit(&tile->pass, shadow, hit));
    return hit.face == CLV_NO_FACE;
}

static void cast_shadows(ClvTile *tile)
{
    const uint32_t count = tile->shadows.count;
    clv_array_reserve(&tile->blockers, count);
    clv_array_reserve(&tile->at_glass, count);
    memset(tile->at_glass.at, 0, count * sizeof(uint32_t));
    cast_paths(tile, tile->shadows.at, count, true, tile->blockers.at);
    for (uint32_t i = 0; i < count; i++) {
        ClvPath *shadow = &tile->shadows.at[i];
        ClvVec3 *light = &tile->shadings.at[tile->shaded.at[i]].light;
        if (tile->blockers.at[i].face == CLV_NO_FACE &&
            (!tile->at_glass.at[i] || gets_through_glass(tile, shadow)))
            *light = clv_add(*light, shadow->weight);
    }
    tile->shadows.count = tile->shaded.count = 0;
}

/* The rasterizer's own shader, for an eye on the path's side of the face. */
static const ClvShader *shader_for(ClvTile *tile, const ClvSpot *spot)
{
    const uint32_t key = 1 + 2 * spot->hit.face + spot->from_behind;
    const uint32_t place = key / 2 % CLV_CACHED_SHADERS;
    if (tile->shader_keys[place] != key) {
        tile->shader_keys[place] = key;
        tile->pass.view.eye = (ClvEye){spot->normal, 0};
        clv_prepare_face(&tile->pass, spot->hit.face, CLV_NO_FRAGMENT, spot->point,
                         &tile->shaders[place]);
    }
    return &tile->shaders[place];
}

CLV_INLINE ClvVec3 to_vec3(const float values[3])
{
    return clv_vec3(values[0], values[1], values[2]);
}

static void add_shading(ClvTile *tile, const ClvPath *path, const ClvSpot *spot, double share)
{
    const ClvShader *shader = shader_for(tile, spot);
    ClvHitShading *shading = clv_array_extend(&tile->shadings, 1);
    *shading = (ClvHitShading){
        .multiply = to_vec3(shader->multiply),
        .light = clv_vec3(shader->ambient, shader->ambient, shader->ambient),
        .add = to_vec3(shader->add),
        .weight = clv_scale(path->weight, share),
        .mipmaps = shader->mipmaps,
        .sky = shader->sky,
        .sample = path->sample,
    };
    if (shader->sky) {
        /* Parallel rays would all see one colour, so the rasterizer spreads the sky out. */
        const ClvView *view = &tile->pass.view;
        const ClvVec3 direction =
            clv_normalize(view->ortho && path->bounces == 0 ? clv_sub(spot->point, view->position)
                                                            : path->ray.direction);
        for (int axis = 0; axis < 3; axis++)
            shading->at[axis] = (float)direction.at[axis];
    } else if (shader->mipmaps) {
        const ClvFootprint at = clv_path_footprint(&tile->pass, path, spot->hit, shader->mipmaps);
        memcpy(shading->at, (float[]){at.u, at.v, at.squared_span}, sizeof shading->at);
    }
}

static void add_shadows(ClvTile *tile, const ClvPath *path, const ClvSpot *spot)
{
    uint32_t count;
    const uint32_t *lights = clv_spot_lights(&tile->pass, spot, &count);
    clv_array_reserve(&tile->shadows, count);
    for (uint32_t i = 0; i < count; i++) {
        if (clv_path_to_light(&tile->pass, path, spot, &tile->pass.world->lights.at[lights[i]],
                              &tile->shadows.at[tile->shadows.count])) {
            tile->shadows.count++;
            clv_array_push(&tile->shaded, tile->shadings.count - 1);
        }
    }
    if (tile->shadows.count >= SHADOW_BATCH)
        cast_shadows(tile);
}

CLV_INLINE ClvVec3 unpack(uint32_t color)
{
    return clv_vec3(color >> 16 & 255, color >> 8 & 255, color & 255);
}

static void follow(ClvTile *tile, const ClvPath *path, ClvFaceHit hit)
{
    const ClvPass *pass = &tile->pass;
    ClvSample *sample = &tile->samples[path->sample];
    if (hit.face == CLV_NO_FACE) {
        sample->color =
            clv_add(sample->color, clv_multiply(unpack(pass->options->background), path->weight));
        return;
    }
    const ClvSpot spot = clv_path_spot(pass, path, hit);
    if (path->bounces == 0 && spot.material->finish != CLV_FINISH_GLASS)
        sample->nearness = (float)clv_view_nearness(&pass->view, hit.t);
    double own;
    clv_array_reserve(&tile->next, 2);
    tile->next.count += clv_path_scatter(pass, path, &spot, &own, tile->next.at + tile->next.count);
    add_shading(tile, path, &spot, own);
    add_shadows(tile, path, &spot);
}

/* Samples the first shading's texture for it and for those after it that share it, and
 * gives how many that is. */
static uint32_t sample_run(ClvHitShading *shadings, uint32_t count, bool nearest)
{
    const ClvMipmaps *mipmaps = shadings[0].mipmaps;
    const bool sky = shadings[0].sky;
    float values[3][CLV_LANES] = {};
    uint32_t length = 0;
    for (; length < MIN(count, CLV_LANES) && shadings[length].mipmaps == mipmaps &&
           shadings[length].sky == sky;
         length++)
        for (int i = 0; i < 3; i++)
            values[i][length] = shadings[length].at[i];
    const ClvFloats at[3] = {clv_load_floats(values[0]), clv_load_floats(values[1]),
                             clv_load_floats(values[2])};
    ClvInts texels = clv_ints(-1);
    if (sky) {
        texels = clv_sample_sky(mipmaps, at, nearest);
    } else if (mipmaps) {
        texels =
            clv_sample(mipmaps, clv_mip_level(at[2], mipmaps->n_levels), at[0], at[1], nearest);
    }
    for (uint32_t i = 0; i < length; i++)
        shadings[i].texel = texels[i];
    return length;
}

static void shade(ClvTile *tile)
{
    for (uint32_t i = 0; i < tile->shadings.count;)
        i += sample_run(tile->shadings.at + i, tile->shadings.count - i,
                        tile->pass.options->filter == CLV_FILTER_NEAREST);
    CLV_EACH(shading, &tile->shadings) {
        const ClvVec3 value = clv_add(
            clv_multiply(clv_multiply(unpack(shading->texel), shading->multiply), shading->light),
            shading->add);
        for (int channel = 0; channel < 3; channel++)
            tile->samples[shading->sample].color.at[channel] +=
                MIN(value.at[channel], 255) * shading->weight.at[channel];
    }
    tile->pixels_shaded += tile->shadings.count;
    tile->shadings.count = 0;
}

void CLV_KERNEL(clv_trace_tile)(ClvTile *tile)
{
    tile->paths.count = 0;
    ClvPath *paths = clv_array_extend(&tile->paths, tile->n_samples);
    for (uint32_t i = 0; i < tile->n_samples; i++) {
        ClvSample *sample = &tile->samples[i];
        *sample = (ClvSample){.pixel = sample->pixel};
        paths[i] = clv_path_from_pixel(
            &tile->pass, clv_add2(sample->pixel, clv_vec2(CLV_CENTRE_X, CLV_CENTRE_Y)));
        paths[i].sample = i;
    }
    while (tile->paths.count > 0 && !clv_job_cancelled(tile->job)) {
        clv_array_reserve(&tile->hits, tile->paths.count);
        cast_paths(tile, tile->paths.at, tile->paths.count, false, tile->hits.at);
        tile->next.count = 0;
        for (uint32_t i = 0; i < tile->paths.count; i++)
            follow(tile, &tile->paths.at[i], tile->hits.at[i]);
        cast_shadows(tile);
        shade(tile);
        const ClvPaths done = tile->paths;
        tile->paths = tile->next;
        tile->next = done;
    }
}

void CLV_KERNEL(clv_draw_sheets)(ClvBand *band)
{
    CLV_EACH(sheet, &band->pass->options->overlay->sheets)
        clv_draw_sheet(band, sheet);
}
