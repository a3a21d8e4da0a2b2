/* The one shader. What varies slowly (mip level and light) is worked out at the two ends of each
 * chunk, for a vector of chunks at once; then each chunk is shaded, one pixel a lane. */
#include "render/kernels.h"
#include "render/lighting.h"
#include "render/sample.h"

typedef struct {
    ClvFloats x, y;
} Pixels;

/* Values at the first and the last pixel of up to CLV_LANES chunks. */
typedef struct {
    int32_t level[2][CLV_LANES];
    float light[3][CLV_LANES], light_step[3][CLV_LANES];
} Ends;

CLV_INLINE ClvFloats evaluate(ClvGradient gradient, Pixels pixels)
{
    return gradient.constant + gradient.down * pixels.y + gradient.across * pixels.x;
}

CLV_INLINE ClvInts levels_at(const ClvShader *shader, Pixels pixels)
{
    const ClvMipLevel *largest = &shader->mipmaps->levels[0];
    const ClvFloats w = 1 / evaluate(shader->q, pixels);
    const ClvFloats u = evaluate(shader->u, pixels) * w, v = evaluate(shader->v, pixels) * w;
    const ClvFloats wide = w * (float)largest->width, tall = w * (float)largest->height;
    const ClvFloats u_across = (shader->u.across - u * shader->q.across) * wide;
    const ClvFloats v_across = (shader->v.across - v * shader->q.across) * tall;
    const ClvFloats u_down = (shader->u.down - u * shader->q.down) * wide;
    const ClvFloats v_down = (shader->v.down - v * shader->q.down) * tall;
    return clv_mip_level(
        clv_max(u_across * u_across + v_across * v_across, u_down * u_down + v_down * v_down),
        shader->mipmaps->n_levels);
}

CLV_INLINE void light_at(const ClvPass *pass, const ClvShader *shader, Pixels pixels,
                         ClvFloats light[3])
{
    const ClvFloats w = 1 / evaluate(shader->q, pixels);
    ClvFloats position[3];
    for (int i = 0; i < 3; i++) {
        position[i] = evaluate(shader->position[i], pixels) * w;
        light[i] = clv_floats(shader->ambient);
    }
    for (uint32_t i = 0; i < shader->n_lights; i++) {
        const ClvLight *source = &pass->world->lights.at[shader->lights[i]];
        const float height = (float)clv_plane_distance(shader->plane, source->position);
        if (height <= 0)
            continue;
        const ClvVec3 from = clv_sub(source->position, pass->view.position);
        ClvFloats squared = {0};
        for (int axis = 0; axis < 3; axis++)
            squared +=
                (position[axis] - (float)from.at[axis]) * (position[axis] - (float)from.at[axis]);
        const ClvFloats fade =
            clv_max(1 - squared * (float)(1 / (source->range * source->range)), clv_floats(0));
        const ClvFloats strength =
            CLV_LIGHT_FALLOFF(fade, clv_min(height / clv_sqrt(squared), clv_floats(1)));
        for (int channel = 0; channel < 3; channel++)
            light[channel] += strength * (float)(source->color.at[channel] * source->intensity);
    }
}

CLV_INLINE void find_ends(const ClvPass *pass, const ClvShader *shader, const ClvChunk *chunks,
                          bool has_levels, bool has_lights, Ends *ends)
{
    /* Each chunk is two words; those past the last are spare room, and their lanes go unused. */
    ClvInts places, lengths;
    clv_load_pairs(chunks, &places, &lengths);
    const ClvFloats length = clv_to_floats((ClvInts)((ClvWords)lengths >> 16));
    const Pixels first = {clv_to_floats(places & 0xffff), clv_to_floats(places >> 16)};
    const Pixels last = {first.x + length, first.y};
    if (has_levels) {
        clv_store_ints(ends->level[0], levels_at(shader, first));
        clv_store_ints(ends->level[1], levels_at(shader, last));
    }
    if (has_lights) {
        ClvFloats at_first[3], at_last[3];
        light_at(pass, shader, first, at_first);
        light_at(pass, shader, last, at_last);
        for (int channel = 0; channel < 3; channel++) {
            const ClvFloats step =
                (at_last[channel] - at_first[channel]) / clv_max(length, clv_floats(1));
            clv_store_floats(ends->light[channel], at_first[channel] * shader->multiply[channel]);
            clv_store_floats(ends->light_step[channel], step * shader->multiply[channel]);
        }
    }
}

/* For the few chunks in which the mip level changes. */
static ClvInts sample_each_level(const ClvShader *shader, Pixels pixels, ClvFloats u, ClvFloats v,
                                 unsigned lanes)
{
    const ClvInts levels = levels_at(shader, pixels);
    ClvInts texels = {0};
    while (lanes) {
        const int32_t level = levels[__builtin_ctz(lanes)];
        const ClvInts here = levels == level;
        texels = clv_select_ints(
            here, clv_sample(&shader->mipmaps->levels[level], u, v, shader->nearest), texels);
        lanes &= ~clv_lane_bits(here);
    }
    return texels;
}

static ClvInts sample_sky(const ClvShader *shader, Pixels pixels)
{
    const ClvFloats direction[3] = {evaluate(shader->position[0], pixels),
                                    evaluate(shader->position[1], pixels),
                                    evaluate(shader->position[2], pixels)};
    return clv_sample_sky(shader->mipmaps, direction, shader->nearest);
}

CLV_INLINE ClvFloats channel_of(ClvInts colors, int channel)
{
    return clv_to_floats(colors >> (16 - 8 * channel) & 255);
}

/* Which features a copy of the shader loop may need; the compiler leaves out the rest. */
typedef enum {
    TEXTURE_ONLY, /* bilinear and opaque */
    TEXTURE_LIT,  /* the same, times a colour or lights */
    EVERYTHING,
} Features;

/* Shades the pixels from `offset` into chunk number `i` of the ends. Gives the lanes written. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity): each copy keeps few branches */
CLV_INLINE unsigned shade_lanes(const ClvBand *band, const ClvShader *shader, Features features,
                                const Ends *ends, uint32_t i, uint32_t *target, ClvChunk chunk,
                                int offset, unsigned lanes)
{
    const bool all = features == EVERYTHING;
    const ClvFloats steps = clv_to_floats(clv_lane_numbers() + offset);
    const Pixels pixels = {steps + (float)chunk.x, clv_floats(chunk.y)};
    ClvFloats opacity = clv_floats(shader->opacity), nearness = {0};
    float *stored = NULL;
    if (features != TEXTURE_ONLY && shader->depth != CLV_DEPTH_UNUSED) {
        stored = clv_band_nearness(band, chunk.y) + chunk.x + offset;
        nearness = evaluate(shader->nearness, pixels);
        if (shader->depth == CLV_DEPTH_TEST) {
            nearness = clv_floor(nearness);
            lanes &= clv_lane_bits(nearness >= (ClvFloats)clv_load_masked(stored, lanes));
            if (!lanes)
                return 0;
        } else if (all && shader->depth == CLV_DEPTH_OVERLAY) {
            opacity =
                clv_select(nearness * band->pass->depth_slack_factor + band->pass->depth_slack >=
                               (ClvFloats)clv_load_masked(stored, lanes),
                           opacity, clv_floats(shader->hidden_opacity));
        }
    }

    ClvInts colors = clv_ints(-1);
    if (all && shader->sky) {
        colors = sample_sky(shader, pixels);
    } else if (!all || shader->mipmaps) {
        const ClvFloats w = 1 / evaluate(shader->q, pixels);
        const ClvFloats u = evaluate(shader->u, pixels) * w, v = evaluate(shader->v, pixels) * w;
        if (G_LIKELY(ends->level[0][i] == ends->level[1][i]))
            colors = clv_sample(&shader->mipmaps->levels[ends->level[0][i]], u, v,
                                all && shader->nearest);
        else
            colors = sample_each_level(shader, pixels, u, v, lanes);
        if (all && shader->cutout)
            lanes &= clv_lane_bits(colors);
    }

    if (features != TEXTURE_ONLY && (shader->modulate || (all && shader->blend))) {
        const ClvInts texels = colors;
        const ClvInts behind = all && shader->blend ? clv_load_masked(target, lanes) : colors;
        for (int channel = 0; channel < 3; channel++) {
            const ClvFloats light =
                shader->n_lights > 0
                    ? ends->light[channel][i] + ends->light_step[channel][i] * steps
                    : clv_floats(shader->multiply[channel] * shader->ambient);
            ClvFloats value =
                clv_clamp(channel_of(texels, channel) * light + shader->add[channel], 0, 255);
            if (all && shader->blend)
                value =
                    channel_of(behind, channel) + (value - channel_of(behind, channel)) * opacity;
            colors = (ClvInts)((ClvWords)colors << 8) | clv_to_ints(value + 0.5F);
        }
    }
    clv_store_masked(target, colors | (int32_t)0xff000000, lanes);
    if (stored && !(all && shader->blend))
        clv_store_masked(stored, (ClvInts)nearness, lanes);
    return lanes;
}

CLV_INLINE void shade_chunks(ClvBand *band, const ClvShader *restrict shader, Features features,
                             ClvChunk *restrict chunks, uint32_t count)
{
    uint32_t *const frame = band->pass->frame->pixels;
    const size_t stride = band->pass->frame->stride;
    uint64_t shaded = 0;
    for (uint32_t first = 0; first < count; first += CLV_LANES) {
        Ends ends;
        find_ends(band->pass, shader, chunks + first,
                  features != EVERYTHING || (shader->mipmaps && !shader->sky),
                  features != TEXTURE_ONLY && shader->n_lights > 0, &ends);
        for (uint32_t i = 0; i < MIN(count - first, CLV_LANES); i++) {
            const ClvChunk chunk = chunks[first + i];
            uint32_t *target = frame + chunk.y * stride + chunk.x;
            unsigned written = 0;
            for (int offset = 0; offset < CLV_CHUNK_PIXELS; offset += CLV_LANES) {
                const unsigned lanes = chunk.lanes >> offset & CLV_ALL_LANES;
                if (CLV_LANES == CLV_CHUNK_PIXELS || lanes)
                    written |= shade_lanes(band, shader, features, &ends, i, target + offset, chunk,
                                           offset, lanes)
                               << offset;
            }
            if (features != TEXTURE_ONLY)
                chunks[first + i].lanes = written;
            shaded += __builtin_popcount(written);
        }
    }
    band->pixels_shaded += shaded;
}

void clv_shade(ClvBand *band, const ClvShader *shader, ClvChunk *chunks, uint32_t count)
{
    if (!shader->mipmaps || shader->nearest || shader->cutout || shader->sky || shader->blend)
        shade_chunks(band, shader, EVERYTHING, chunks, count);
    else if (shader->modulate || shader->depth != CLV_DEPTH_UNUSED)
        shade_chunks(band, shader, TEXTURE_LIT, chunks, count);
    else
        shade_chunks(band, shader, TEXTURE_ONLY, chunks, count);
}
