/* What the stock textures are made from. A pattern gives the colour and the height of a surface at
 * each place, and painting it lights that relief. Private to src/scene.
 * Places are in repeats, from 0 to 1 with v downward; heights and widths are in texels. */
#pragma once

#include "scene/stock.h"

/* Random bytes on a square lattice. */
typedef struct {
    uint8_t at[256][256];
} ClvNoise;

typedef struct {
    ClvVec3 color; /* sRGB, 0 to 1 */
    double height;
    bool hole;
} ClvTexel;

typedef ClvTexel ClvPattern(const ClvNoise *noise, double u, double v);

void clv_pattern_paint(ClvPattern *pattern, uint8_t *rgba);

/* From −1 to 1, and unrelated for different arguments. */
static inline double clv_noise_at(const ClvNoise *noise, int x, int y, int salt)
{
    return noise->at[(y + 59 * salt) & 255][(x + 101 * salt) & 255] / 127.5 - 1;
}

/* Smooth, from −1 to 1, with so many bumps across and down one repeat: both powers of two. */
double clv_noise(const ClvNoise *noise, double u, double v, int across, int down);

/* Adds finer and fainter layers, up to 256 bumps a repeat. */
double clv_noise_layers(const ClvNoise *noise, double u, double v, int across, int down,
                        int layers);

/* One brick, slab or board of a pattern. */
typedef struct {
    double inset;       /* from the middle of the nearest joint */
    double x, y;        /* from its centre */
    double tone, shade; /* its own two random numbers, from −1 to 1 */
    int column, row;
} ClvSlab;

/* Rows of rectangles, each row moved on by `stagger` of their length. */
ClvSlab clv_slab_in_rows(const ClvNoise *noise, double u, double v, int columns, int rows,
                         double stagger);

/* 0 up to `from`, rising smoothly to 1 at `to`. */
static inline double clv_ramp(double from, double to, double value)
{
    const double share = (value - from) / (to - from), t = CLAMP(share, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline ClvVec3 clv_rgb(uint32_t hex)
{
    return clv_scale(clv_vec3(hex >> 16, hex >> 8 & 255, hex & 255), 1.0 / 255);
}

static inline ClvVec3 clv_rgb_between(uint32_t from, uint32_t to, double share)
{
    return clv_lerp(clv_rgb(from), clv_rgb(to), share);
}

/* pattern_stone.c */
ClvPattern clv_pattern_brick, clv_pattern_stone_wall, clv_pattern_flagstones, clv_pattern_marble;
ClvPattern clv_pattern_checker_marble, clv_pattern_tiles, clv_pattern_roof_tiles;
ClvPattern clv_pattern_plaster, clv_pattern_concrete;

/* pattern_fittings.c */
ClvPattern clv_pattern_planks, clv_pattern_metal_panel, clv_pattern_carpet;
ClvPattern clv_pattern_ceiling_panel, clv_pattern_grate, clv_pattern_glass;

/* pattern_nature.c */
ClvPattern clv_pattern_grass, clv_pattern_water, clv_pattern_sky;
