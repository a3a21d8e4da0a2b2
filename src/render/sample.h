/* Texture sampling for kernels: one pixel a lane. */
#pragma once

#include "base/simd.h"
#include "scene/texture.h"

/* A coordinate in repeats → 256ths of a texel within the texture. Idle lanes hold any value at
 * all, and the clamp keeps their loads in bounds too. */
CLV_INLINE ClvInts clv_wrap(ClvFloats repeats, ClvInts steps)
{
    return clv_to_ints_below((repeats - clv_floor(repeats)) * clv_to_floats(steps), steps);
}

/* Two 8-bit channels a word, each in the low byte of a half. */
CLV_INLINE ClvHalfWords clv_mix_four(const ClvHalfWords texels[4], ClvHalfWords right,
                                     ClvHalfWords lower)
{
    return clv_mix_bytes(clv_mix_bytes(texels[0], texels[1], lower),
                         clv_mix_bytes(texels[2], texels[3], lower), right);
}

/* Where each lane samples: the first of its four texels, and how far it is toward the others. */
typedef struct {
    alignas(ClvInts) uint32_t index[CLV_LANES]; /* among all levels' pairs */
    ClvHalfWords right, lower;
} ClvTaps;

/* A mip level for each lane. */
typedef struct {
    ClvInts start, stride;
    ClvInts steps[2]; /* 256 to a texel */
    ClvFloats half_texel[2];
} ClvLaneLevels;

CLV_INLINE void clv_tap_lanes(const ClvLaneLevels *levels, ClvFloats u, ClvFloats v, bool nearest,
                              ClvTaps *taps)
{
    const ClvInts x = clv_wrap(nearest ? u : u - levels->half_texel[0], levels->steps[0]);
    const ClvInts y = clv_wrap(nearest ? v : v - levels->half_texel[1], levels->steps[1]);
    clv_store_ints(taps->index, (y >> 8) * levels->stride + (x >> 8) + levels->start);
    taps->right = clv_shares_of(x);
    taps->lower = clv_shares_of(y);
}

CLV_INLINE ClvLaneLevels clv_one_level(const ClvMipmaps *mipmaps, int number)
{
    const ClvMipLevel *level = &mipmaps->levels[number];
    return (ClvLaneLevels){
        .start = clv_ints(mipmaps->starts[number]),
        .stride = clv_ints(level->stride),
        .steps = {clv_ints(level->width) << 8, clv_ints(level->height) << 8},
        .half_texel = {clv_floats(level->half_texel[0]), clv_floats(level->half_texel[1])},
    };
}

/* Each lane has a level of its own, whose size follows from the first as ClvMipmaps says. */
CLV_INLINE void clv_tap_levels(const ClvMipmaps *mipmaps, ClvInts numbers, ClvFloats u, ClvFloats v,
                               bool nearest, ClvTaps *taps)
{
    ClvLaneLevels each = {.start = clv_look_up(mipmaps->starts, numbers)};
    const int32_t sizes[2] = {mipmaps->levels[0].width, mipmaps->levels[0].height};
    const ClvFloats share = (ClvFloats)((127 - numbers) << 23);
    for (int axis = 1; axis >= 0; axis--) {
        const ClvInts size = clv_to_ints(clv_max(share * (float)sizes[axis], clv_floats(1)));
        each.stride = size + 1;
        each.steps[axis] = size << 8;
        each.half_texel[axis] = 0.5F / clv_to_floats(size);
    }
    clv_tap_lanes(&each, u, v, nearest, taps);
}

/* 0xAARRGGBB */
CLV_INLINE ClvInts clv_filter(const ClvMipmaps *mipmaps, ClvTaps *taps, bool nearest)
{
    ClvInts texels[4];
    clv_gather_fours(mipmaps->levels[0].pairs, &taps->index, texels);
    if (nearest)
        return texels[0];

    ClvHalfWords red_blue[4], alpha_green[4];
    for (int i = 0; i < 4; i++) {
        red_blue[i] = (ClvHalfWords)texels[i] & 255;
        alpha_green[i] = (ClvHalfWords)texels[i] >> 8;
    }
    return (ClvInts)(clv_mix_four(red_blue, taps->right, taps->lower) |
                     clv_mix_four(alpha_green, taps->right, taps->lower) << 8);
}

CLV_INLINE ClvInts clv_sample(const ClvMipmaps *mipmaps, ClvInts levels, ClvFloats u, ClvFloats v,
                              bool nearest)
{
    ClvTaps taps;
    clv_tap_levels(mipmaps, levels, u, v, nearest, &taps);
    return clv_filter(mipmaps, &taps, nearest);
}

/* The nearest mip level for a pixel that spans sqrt(`squared_span`) texels of the largest. */
CLV_INLINE ClvInts clv_mip_level(ClvFloats squared_span, int n_levels)
{
    const float largest = (float)(1U << (2 * (n_levels - 1)));
    return (((ClvInts)clv_clamp(squared_span, 1, largest) >> 23) - 126) >> 1;
}

/* Within 0.0001 of a turn. */
CLV_INLINE ClvFloats clv_turns_of(ClvFloats x, ClvFloats y)
{
    const ClvFloats wide = clv_abs(x), tall = clv_abs(y);
    const ClvFloats ratio = clv_min(wide, tall) / clv_max(clv_max(wide, tall), clv_floats(1e-30F));
    const ClvFloats square = ratio * ratio;
    ClvFloats turns = ratio * (0.158420F + square * (-0.045946F + square * 0.012627F));
    turns = clv_select(tall > wide, 0.25F - turns, turns);
    turns = clv_select(x < 0, 0.5F - turns, turns);
    return clv_select(y < 0, -turns, turns);
}

/* The sky in a direction. A texture goes round about 1,024 texels a turn, with the horizon a fifth
 * of the way up, as Doom's do; without one it is a gradient. */
CLV_INLINE ClvInts clv_sample_sky(const ClvMipmaps *mipmaps, const ClvFloats direction[3],
                                  bool nearest)
{
    const ClvFloats flat = direction[0] * direction[0] + direction[1] * direction[1];
    if (!mipmaps) {
        const ClvFloats rise =
            clv_clamp(direction[2] / clv_sqrt(flat + direction[2] * direction[2]), 0, 1);
        return clv_to_ints(255 - 120 * rise) << 16 | clv_to_ints(255 - 70 * rise) << 8 |
               (int32_t)0xff0000ff;
    }
    const ClvMipLevel *level = &mipmaps->levels[0];
    const float repeats = (float)MAX((1024 + level->width / 2) / level->width, 1);
    const float per_slope = repeats * (float)level->width / (float)(2 * G_PI * level->height);
    const ClvFloats v = clv_clamp(0.8F - direction[2] / clv_sqrt(flat) * per_slope,
                                  level->half_texel[1] * 1.01F, 1 - level->half_texel[1] * 1.01F);
    ClvTaps taps;
    const ClvLaneLevels first = clv_one_level(mipmaps, 0);
    clv_tap_lanes(&first, clv_turns_of(direction[0], direction[1]) * repeats, v, nearest, &taps);
    return clv_filter(mipmaps, &taps, nearest);
}
