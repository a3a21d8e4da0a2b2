#include "scene/pattern.h"

#include "base/hash.h"

constexpr int SIDE = CLV_STOCK_SIDE;

double clv_noise(const ClvNoise *noise, double u, double v, int across, int down)
{
    /* Whole repeats change nothing, and make the conversion round downward. */
    const double x = (u + 16) * across, y = (v + 16) * down;
    const int left = (int)x, top = (int)y, salt = across + 3 * down;
    const double right = clv_ramp(0, 1, x - left), lower = clv_ramp(0, 1, y - top);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *row = noise->at[(((top + i) & (down - 1)) + 7 * salt) & 255];
        const int a = row[((left & (across - 1)) + 13 * salt) & 255];
        const int b = row[(((left + 1) & (across - 1)) + 13 * salt) & 255];
        rows[i] = a + (b - a) * right;
    }
    return (rows[0] + (rows[1] - rows[0]) * lower) * (1 / 127.5) - 1;
}

double clv_noise_layers(const ClvNoise *noise, double u, double v, int across, int down, int layers)
{
    double sum = 0, weight = 0.6;
    for (int i = 0; i < layers; i++) {
        /* Layers whose lattices lined up would show as squares. */
        sum += weight * clv_noise(noise, u + 0.137 * i, v + 0.291 * i, MIN(across << i, 256),
                                  MIN(down << i, 256));
        weight *= 0.6;
    }
    return sum;
}

ClvSlab clv_slab_in_rows(const ClvNoise *noise, double u, double v, int columns, int rows,
                         double stagger)
{
    const double down = (v + 1) * rows, width = (double)SIDE / columns, tall = (double)SIDE / rows;
    const int row = (int)down % rows;
    const double across = (u + 1) * columns + row * stagger;
    ClvSlab slab = {
        .x = (across - (int)across - 0.5) * width,
        .y = (down - (int)down - 0.5) * tall,
        .column = (int)across % columns,
        .row = row,
    };
    slab.inset = MIN(width / 2 - fabs(slab.x), tall / 2 - fabs(slab.y));
    slab.tone = clv_noise_at(noise, slab.column, row, 1);
    slab.shade = clv_noise_at(noise, slab.column, row, 2);
    return slab;
}

static double height_at(const ClvTexel *texels, int x, int y)
{
    return texels[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))].height;
}

/* From the upper left, with hollows in shade. It is 1 on the flat. */
static double light_at(const ClvTexel *texels, int x, int y)
{
    const double right = (height_at(texels, x + 1, y) - height_at(texels, x - 1, y)) / 2;
    const double down = (height_at(texels, x, y + 1) - height_at(texels, x, y - 1)) / 2;
    const double facing = (1 + 0.5 * right + 0.9 * down) / sqrt(1 + right * right + down * down);
    const double overhang = (height_at(texels, x - 1, y - 2) + height_at(texels, x - 2, y - 3) +
                             height_at(texels, x + 2, y + 1)) /
                                3 -
                            height_at(texels, x, y);
    return (0.5 + 0.5 * facing) * (1 - 0.3 * clv_ramp(0, 3, overhang));
}

void clv_pattern_paint(ClvPattern *pattern, uint8_t *rgba)
{
    g_autofree ClvNoise *noise = g_new(ClvNoise, 1);
    g_autofree ClvTexel *texels = g_new0(ClvTexel, (size_t)SIDE * SIDE);
    for (uint32_t i = 0; i < 256 * 256; i++)
        noise->at[i >> 8][i & 255] = (uint8_t)clv_hash(7, i);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            texels[y * SIDE + x] = pattern(noise, (x + 0.5) / SIDE, (y + 0.5) / SIDE);

    for (int i = 0; i < SIDE * SIDE; i++, rgba += 4) {
        const ClvVec3 lit = clv_scale(texels[i].color, 255 * light_at(texels, i % SIDE, i / SIDE));
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (uint8_t)CLAMP(lit.at[channel] + 0.5, 0, 255);
        rgba[3] = texels[i].hole ? 0 : 255;
    }
}
