#include "scene/mipmaps.h"

#include <string.h>

constexpr uint32_t HALF_OPAQUE = 0x80000000U;

/* Sums texels by weight. Colour counts by opacity too, so that holes do not darken their rims. */
typedef struct {
    uint32_t red, green, blue, colour_weight, alpha, weight;
} Blend;

static void blend_add(Blend *blend, uint32_t texel, uint32_t weight)
{
    const uint32_t alpha = texel >> 24, share = weight * (alpha + 1);
    blend->red += (texel >> 16 & 255) * share;
    blend->green += (texel >> 8 & 255) * share;
    blend->blue += (texel & 255) * share;
    blend->colour_weight += share;
    blend->alpha += alpha * weight;
    blend->weight += weight;
}

static uint32_t blend_result(const Blend *blend)
{
    const float scale = 1 / (float)blend->colour_weight;
    return (uint32_t)((float)blend->alpha / (float)blend->weight + 0.5F) << 24 |
           (uint32_t)((float)blend->red * scale + 0.5F) << 16 |
           (uint32_t)((float)blend->green * scale + 0.5F) << 8 |
           (uint32_t)((float)blend->blue * scale + 0.5F);
}

/* A bilinear sample at a hole's edge mixes in the hole's colour, so that must be its rim's. */
static void colour_holes(uint32_t *texels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (texels[y * width + x] >> 24 != 0)
                continue;
            Blend blend = {};
            for (int i = 0; i < 9; i++)
                blend_add(&blend,
                          texels[(y + i / 3 + height - 1) % height * width +
                                 (x + i % 3 + width - 1) % width],
                          1);
            texels[y * width + x] = blend_result(&blend) & 0xffffff;
        }
    }
}

/* Where the centre of a smaller level's texel falls in the larger, in sixteenths of a texel. */
static int source_position(int texel, int from, int to)
{
    return from == 2 * to ? 32 * texel + 8 : (2 * texel + 1) * 8 * from / to - 8;
}

static void halve(const ClvMipLevel *from, uint32_t *texels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        const int v = source_position(y, from->height, height);
        for (int x = 0; x < width; x++) {
            const int u = source_position(x, from->width, width);
            const uint64_t *pairs = from->pairs + (size_t)(v >> 4) * from->stride + (u >> 4);
            const uint32_t right = u & 15, lower = v & 15;
            Blend blend = {};
            blend_add(&blend, (uint32_t)pairs[0], (16 - right) * (16 - lower));
            blend_add(&blend, pairs[0] >> 32, (16 - right) * lower);
            blend_add(&blend, (uint32_t)pairs[1], right * (16 - lower));
            blend_add(&blend, pairs[1] >> 32, right * lower);
            texels[y * width + x] = blend_result(&blend);
        }
    }
}

static void pair_up(const uint32_t *texels, int width, int height, uint64_t *pairs)
{
    for (int y = 0; y < height; y++, pairs += width + 1) {
        const uint32_t *row = texels + (size_t)y * width;
        const uint32_t *below = y + 1 < height ? row + width : texels;
        for (int x = 0; x < width; x++)
            pairs[x] = (uint64_t)below[x] << 32 | row[x];
        pairs[width] = pairs[0];
    }
}

static size_t count_pairs(int width, int height)
{
    size_t count = 2;
    for (; width > 1 || height > 1; width = MAX(width / 2, 1), height = MAX(height / 2, 1))
        count += (size_t)(width + 1) * height;
    return count;
}

ClvMipmaps *clv_mipmaps_new(const uint8_t *rgba, int width, int height)
{
    ClvMipmaps *mipmaps = g_malloc(sizeof *mipmaps + count_pairs(width, height) * sizeof(uint64_t));
    uint64_t *pairs = (uint64_t *)(mipmaps + 1);
    g_autofree uint32_t *texels = g_new0(uint32_t, (size_t)width *height);
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < (size_t)width * height; i++, rgba += 4) {
        texels[i] = (uint32_t)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
        common &= texels[i];
    }
    *mipmaps = (ClvMipmaps){.has_holes = !(common & HALF_OPAQUE)};
    if (mipmaps->has_holes)
        colour_holes(texels, width, height);

    for (;;) {
        pair_up(texels, width, height, pairs);
        mipmaps->starts[mipmaps->n_levels] = (int32_t)(pairs - (uint64_t *)(mipmaps + 1));
        ClvMipLevel *level = &mipmaps->levels[mipmaps->n_levels++];
        *level = (ClvMipLevel){
            pairs, width, height, width + 1, {0.5F / (float)width, 0.5F / (float)height}};
        if (width == 1 && height == 1)
            return mipmaps;
        pairs += (size_t)level->stride * height;
        width = MAX(width / 2, 1);
        height = MAX(height / 2, 1);
        halve(level, texels, width, height);
    }
}
