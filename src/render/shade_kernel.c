/* The one shader. What varies slowly (mip level and light) is worked out at the two ends of each
 * chunk, for a vector of chunks at once; then each chunk is shaded, one pixel a lane. A small
 * polygon's pixels are packed into one vector instead, and each gets its own level and light. */
#include "render/kernels.h"
#include "render/lighting.h"
#include "render/sample.h"

constexpr int VECTORS = CLV_CHUNK_PIXELS / CLV_LANES; /* in a chunk */

typedef struct {
    ClvFloats x, y;
} Pixels;

/* Values at the first and the last pixel of up to CLV_LANES chunks. */
typedef struct {
    int32_t level[2][CLV_LANES];
    float light[3][CLV_LANES], light_step[3][CLV_LANES];
    ClvTaps taps[CLV_LANES][VECTORS]; /* of all their pixels */
} Ends;

CLV_INLINE Pixels pixels_at(ClvInts places)
{
    return (Pixels){clv_to_floats(places & 0xffff), clv_to_floats(places >> 16)};
}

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
    for (int i = 0; i < 3; i++)
        light[i] = clv_floats(shader->ambient);
    if (shader->n_lights == 0)
        return;
    for (int i = 0; i < 3; i++)
        position[i] = evaluate(shader->position[i], pixels) * w;
    for (uint32_t i = 0; i < shader->n_lights; i++) {
        const ClvLight *source = &pass->world->lights.at[shader->lights[i]];
        const float height = (float)clv_plane_distance(shader->plane, source->position);
        if (height <= 0)
            continue;
        const ClvVec3 from = clv_sub(source->position, pass->view.position);
        ClvFloats squared = {};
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
    const Pixels first = pixels_at(places);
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

typedef struct {
    ClvFloats u, v;
} Repeats;

CLV_INLINE Repeats repeats_at(const ClvShader *shader, Pixels pixels)
{
    const ClvFloats w = 1 / evaluate(shader->q, pixels);
    return (Repeats){evaluate(shader->u, pixels) * w, evaluate(shader->v, pixels) * w};
}

/* With a mip level for each pixel. */
CLV_INLINE void tap_each(const ClvShader *shader, Pixels pixels, Repeats at, bool nearest,
                         ClvTaps *taps)
{
    clv_tap_levels(shader->mipmaps, levels_at(shader, pixels), at.u, at.v, nearest, taps);
}

CLV_INLINE Pixels pixels_of(ClvChunk chunk, int offset)
{
    return (Pixels){clv_to_floats(clv_lane_numbers() + (chunk.x + offset)), clv_floats(chunk.y)};
}

/* Loops of their own, as short chains of arithmetic overlap better than one long one. */
CLV_INLINE void tap_chunks(const ClvShader *shader, const ClvChunk *chunks, uint32_t count,
                           bool nearest, Ends *ends)
{
    Repeats at[CLV_LANES][VECTORS];
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < VECTORS; k++)
            at[i][k] = repeats_at(shader, pixels_of(chunks[i], k * CLV_LANES));
    for (uint32_t i = 0; i < count; i++) {
        const int level = ends->level[0][i];
        if (G_LIKELY(level == ends->level[1][i])) {
            const ClvLaneLevels all = clv_one_level(shader->mipmaps, level);
            for (int k = 0; k < VECTORS; k++)
                clv_tap_lanes(&all, at[i][k].u, at[i][k].v, nearest, &ends->taps[i][k]);
        } else {
            for (int k = 0; k * CLV_LANES <= chunks[i].last; k++)
                tap_each(shader, pixels_of(chunks[i], k * CLV_LANES), at[i][k], nearest,
                         &ends->taps[i][k]);
        }
    }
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

/* texel × light + add, over `behind` where the shader blends. */
CLV_INLINE ClvInts modulate(const ClvShader *shader, ClvInts texels, const ClvFloats light[3],
                            bool blend, ClvInts behind, ClvFloats opacity)
{
    ClvInts colors = {};
    for (int channel = 0; channel < 3; channel++) {
        ClvFloats value =
            clv_clamp(channel_of(texels, channel) * light[channel] + shader->add[channel], 0, 255);
        if (blend)
            value = channel_of(behind, channel) + (value - channel_of(behind, channel)) * opacity;
        colors = colors << 8 | clv_to_ints(value + 0.5F);
    }
    return colors;
}

/* Shades the pixels from `offset` into chunk number `i` of the ends. Gives the lanes written. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity): each copy keeps few branches */
CLV_INLINE unsigned shade_lanes(const ClvBand *band, const ClvShader *shader, Features features,
                                Ends *ends, uint32_t i, uint32_t *target, ClvChunk chunk,
                                int offset, unsigned lanes)
{
    const bool all = features == EVERYTHING;
    const ClvFloats steps = clv_to_floats(clv_lane_numbers() + offset);
    const Pixels pixels = pixels_of(chunk, offset);
    ClvFloats opacity = clv_floats(shader->opacity), nearness = {};
    float *stored = nullptr;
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
        colors =
            clv_filter(shader->mipmaps, &ends->taps[i][offset / CLV_LANES], all && shader->nearest);
        if (all && shader->cutout)
            lanes &= clv_lane_bits(colors);
    }

    if (features != TEXTURE_ONLY && (shader->modulate || (all && shader->blend))) {
        const bool blend = all && shader->blend;
        ClvFloats light[3];
        for (int channel = 0; channel < 3; channel++)
            light[channel] = shader->n_lights > 0
                                 ? ends->light[channel][i] + ends->light_step[channel][i] * steps
                                 : clv_floats(shader->multiply[channel] * shader->ambient);
        colors = modulate(shader, colors, light, blend,
                          blend ? clv_load_masked(target, lanes) : colors, opacity);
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
        const bool mapped = features != EVERYTHING || (shader->mipmaps && !shader->sky);
        find_ends(band->pass, shader, chunks + first, mapped,
                  features != TEXTURE_ONLY && shader->n_lights > 0, &ends);
        if (mapped)
            tap_chunks(shader, chunks + first, MIN(count - first, CLV_LANES),
                       features == EVERYTHING && shader->nearest, &ends);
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

/* A vector of pixels from any rows of a small polygon, which alone would leave most lanes idle. */
typedef struct {
    ClvTaps taps;
    ClvInts places; /* each as in a chunk's first word */
    const ClvShader *shader;
    unsigned lanes;
} Packed;

/* Gives the end of the vectors that it filled. */
CLV_INLINE Packed *pack(const ClvSmall *small, Packed *packed)
{
    int32_t places[CLV_SMALL_CHUNKS * CLV_CHUNK_PIXELS + CLV_LANES];
    uint32_t n_pixels = 0;
    for (const ClvChunk *chunk = small->chunks; chunk < small->chunks + small->count; chunk++) {
        for (int offset = 0; offset < CLV_CHUNK_PIXELS && (offset == 0 || offset <= chunk->last);
             offset += CLV_LANES) {
            const unsigned lanes = chunk->lanes >> offset & CLV_ALL_LANES;
            clv_store_packed(places + n_pixels,
                             clv_lane_numbers() + (chunk->y << 16 | chunk->x) + offset, lanes);
            n_pixels += clv_count_lanes(lanes);
        }
    }
    for (uint32_t first = 0; first < n_pixels; first += CLV_LANES, packed++) {
        packed->places = clv_load_ints(places + first);
        packed->shader = &small->shader;
        packed->lanes = (1U << MIN(n_pixels - first, CLV_LANES)) - 1;
    }
    return packed;
}

CLV_INLINE ClvInts color_packed(const ClvPass *pass, Packed *packed)
{
    const ClvShader *shader = packed->shader;
    const ClvInts texels = shader->mipmaps
                               ? clv_filter(shader->mipmaps, &packed->taps, shader->nearest)
                               : clv_ints(-1);
    if (!shader->modulate)
        return texels;
    ClvFloats light[3];
    light_at(pass, shader, pixels_at(packed->places), light);
    for (int channel = 0; channel < 3; channel++)
        light[channel] *= shader->multiply[channel];
    return modulate(shader, texels, light, false, clv_ints(0), clv_floats(1));
}

/* One stage at a time, so that the processor overlaps the polygons. */
void clv_shade_small(ClvBand *band)
{
    Packed all[CLV_SMALL_BATCH * CLV_SMALL_CHUNKS * CLV_CHUNK_PIXELS / CLV_LANES], *end = all;
    ClvInts colors[G_N_ELEMENTS(all)];
    for (uint32_t i = 0; i < band->n_small; i++)
        end = pack(&band->small[i], end);
    band->n_small = 0;
    for (Packed *packed = all; packed < end; packed++)
        if (packed->shader->mipmaps)
            tap_each(packed->shader, pixels_at(packed->places),
                     repeats_at(packed->shader, pixels_at(packed->places)), packed->shader->nearest,
                     &packed->taps);
    for (Packed *packed = all; packed < end; packed++)
        colors[packed - all] = color_packed(band->pass, packed) | (int32_t)0xff000000;

    const ClvFrame *frame = band->pass->frame;
    for (const Packed *packed = all; packed < end; packed++) {
        const ClvInts x = packed->places & 0xffff, y = packed->places >> 16;
        clv_scatter(frame->pixels, y * frame->stride + x, colors[packed - all], packed->lanes);
        if (packed->shader->depth == CLV_DEPTH_RECORD)
            clv_scatter(band->nearness, (y - band->top) * frame->width + x,
                        (ClvInts)evaluate(packed->shader->nearness, pixels_at(packed->places)),
                        packed->lanes);
        band->pixels_shaded += clv_count_lanes(packed->lanes);
    }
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
