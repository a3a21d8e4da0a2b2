/* Texture sampling for kernels: one pixel a lane, all from one mip level. */
#pragma once

#include "base/simd.h"
#include "scene/texture.h"

/* A coordinate in repeats → 256ths of a texel within the texture. Idle lanes hold any value at
 * all, and the clamp keeps their loads in bounds too. */
CLV_INLINE ClvInts clv_wrap(ClvFloats repeats, int32_t size)
{
    const float steps = (float)(size * 256);
    return clv_to_ints(clv_clamp((repeats - clv_floor(repeats)) * steps, 0, steps - 1));
}

/* Two 8-bit channels a word, each in the low byte of a half; the result is in the high bytes. */
CLV_INLINE ClvHalfWords clv_mix_channels(ClvHalfWords a, ClvHalfWords b, ClvHalfWords share)
{
    return (a << 8) + 128 + (b - a) * share;
}

CLV_INLINE ClvHalfWords clv_mix_four(const ClvHalfWords texels[4], ClvHalfWords right,
                                     ClvHalfWords lower)
{
    return clv_mix_channels(clv_mix_channels(texels[0], texels[1], lower) >> 8,
                            clv_mix_channels(texels[2], texels[3], lower) >> 8, right);
}

CLV_INLINE ClvHalfWords clv_both_halves(ClvInts byte)
{
    return (ClvHalfWords)(byte | byte << 16);
}

/* 0xAARRGGBB */
CLV_INLINE ClvInts clv_sample(const ClvMipLevel *level, ClvFloats u, ClvFloats v, bool nearest)
{
    const ClvInts x = clv_wrap(nearest ? u : u - level->half_texel[0], level->width);
    const ClvInts y = clv_wrap(nearest ? v : v - level->half_texel[1], level->height);
    ClvInts texels[4];
    clv_gather_fours(level->pairs, (y >> 8) * level->stride + (x >> 8), texels);
    if (nearest)
        return texels[0];

    ClvHalfWords red_blue[4], alpha_green[4];
    for (int i = 0; i < 4; i++) {
        red_blue[i] = (ClvHalfWords)texels[i] & 255;
        alpha_green[i] = (ClvHalfWords)texels[i] >> 8;
    }
    const ClvHalfWords right = clv_both_halves(x & 255), lower = clv_both_halves(y & 255);
    return (ClvInts)(clv_mix_four(red_blue, right, lower) >> 8 |
                     (clv_mix_four(alpha_green, right, lower) & 0xff00));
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
    return clv_sample(level, clv_turns_of(direction[0], direction[1]) * repeats, v, nearest);
}
