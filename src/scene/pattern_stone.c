/* Masonry, paving and plaster. */
#include "scene/pattern.h"

constexpr int SIDE = CLV_STOCK_SIDE;

static double grit(const ClvNoise *noise, double u, double v)
{
    return clv_noise_at(noise, (int)(u * SIDE), (int)(v * SIDE), 5);
}

/* Sets a stone in mortar. Its edge is `inset` texels away, and rounded over `bevel`. */
static ClvTexel in_mortar(ClvTexel stone, ClvVec3 mortar, double inset, double bevel)
{
    const double rest = 1 - CLAMP(inset / bevel, 0, 1);
    return (ClvTexel){.color = clv_lerp(mortar, stone.color, clv_ramp(-0.6, 0.6, inset)),
                      .height = stone.height * (1 - rest * rest)};
}

ClvTexel clv_pattern_brick(const ClvNoise *noise, double u, double v)
{
    const ClvSlab brick = clv_slab_in_rows(noise, u, v, 4, 12, 0.5);
    const double rough = clv_noise_layers(noise, u, v, 32, 32, 3), sand = grit(noise, u, v);
    const double bloom = clv_noise_layers(noise, u + brick.tone, v, 8, 16, 2);
    ClvVec3 clay = clv_rgb_between(0x9c4a35, 0xbd7450, 0.5 + 0.4 * brick.tone + 0.3 * bloom);
    clay = clv_lerp(clay, clv_rgb(0x6f4238), 0.55 * clv_ramp(0.5, 1, brick.shade));
    clay = clv_scale(clay, 1 + 0.07 * rough + 0.035 * sand);
    return in_mortar((ClvTexel){.color = clay, .height = 1.7 + 0.45 * rough},
                     clv_scale(clv_rgb(0xc4b8a5), 1 + 0.08 * sand), brick.inset - 1.4 + 0.8 * rough,
                     2.5);
}

ClvTexel clv_pattern_stone_wall(const ClvNoise *noise, double u, double v)
{
    /* Courses of unequal height, whose blocks are of unequal length. */
    static const int columns[8] = {4, 3, 5, 3, 4, 5, 3, 4};
    const double down = v + 0.014 * sin(6 * G_PI * v);
    const int row = (int)(down * 8) & 7;
    const double across = u + 0.03 * sin(2 * G_PI * (2 * u + 0.37 * row));
    const ClvSlab block = clv_slab_in_rows(noise, across, down, columns[row], 8, 0.41);
    const double rough = clv_noise_layers(noise, u + block.tone, v, 16, 16, 4);
    const double sand = grit(noise, u, v);
    ClvVec3 stone = clv_rgb_between(0xb2aa9a, 0xd2bf9b, 0.5 + 0.45 * block.tone + 0.2 * rough);
    stone = clv_scale(stone, 1 + 0.06 * block.shade + 0.05 * rough + 0.025 * sand);
    return in_mortar((ClvTexel){.color = stone, .height = 2.2 + 1.1 * rough},
                     clv_scale(clv_rgb(0x8f8676), 1 + 0.08 * sand), block.inset - 0.9 + rough, 3.5);
}

/* The cells of points that are scattered, one to a square of a grid. */
static ClvSlab crazy_paving(const ClvNoise *noise, double u, double v, int count)
{
    const ClvVec2 place = {(u + 1) * count, (v + 1) * count};
    ClvVec2 toward[9];
    ClvSlab slab = {.inset = HUGE_VAL};
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        const int x = (int)place.x + i % 3 - 1, y = (int)place.y + i / 3 - 1;
        const int column = x % count, row = y % count;
        toward[i] = clv_vec2(x + 0.5 + 0.36 * clv_noise_at(noise, column, row, 3) - place.x,
                             y + 0.5 + 0.36 * clv_noise_at(noise, column, row, 4) - place.y);
        if (clv_dot2(toward[i], toward[i]) <= clv_dot2(toward[nearest], toward[nearest])) {
            nearest = i;
            slab.tone = clv_noise_at(noise, column, row, 1);
            slab.shade = clv_noise_at(noise, column, row, 2);
        }
    }
    for (int i = 0; i < 9; i++) {
        if (i == nearest)
            continue;
        const ClvVec2 apart = clv_sub2(toward[i], toward[nearest]);
        const double inset = clv_dot2(clv_lerp2(toward[i], toward[nearest], 0.5), apart) /
                             clv_length2(apart) * SIDE / count;
        slab.inset = MIN(slab.inset, inset);
    }
    return slab;
}

ClvTexel clv_pattern_flagstones(const ClvNoise *noise, double u, double v)
{
    const ClvSlab flag = crazy_paving(noise, u, v, 5);
    const double rough = clv_noise_layers(noise, u + flag.tone, v, 16, 16, 4);
    const double sand = grit(noise, u, v), damp = clv_noise(noise, u, v, 8, 8);
    ClvVec3 stone = clv_rgb_between(0x9c9d9b, 0xbcae97, 0.5 + 0.45 * flag.tone + 0.2 * rough);
    stone = clv_scale(stone, 1 + 0.07 * flag.shade + 0.05 * rough + 0.025 * sand);
    const ClvVec3 joint = clv_rgb_between(0x756c5e, 0x66713f, clv_ramp(0, 0.7, damp));
    const double flakes = 0.5 * clv_ramp(0.05, 0.2, rough);
    return in_mortar((ClvTexel){.color = stone, .height = 1.8 + 0.4 * rough + flakes},
                     clv_scale(joint, 1 + 0.15 * sand), flag.inset - 1.3 + rough, 3.5);
}

/* From 0 in clear stone to 1 in a vein. */
static double veins(const ClvNoise *noise, double u, double v)
{
    const double swirl = clv_noise_layers(noise, u, v, 4, 4, 6);
    const double broad = 1 - fabs(sin(G_PI * (2 * u + v + 0.9 * swirl)));
    const double fine = 1 - fabs(sin(G_PI * (u - 3 * v + 1.9 * swirl)));
    return 0.12 * (1 + swirl) + 0.2 * broad * broad + 0.45 * clv_ramp(0.8, 1.05, broad) +
           0.25 * clv_ramp(0.8, 1.05, fine);
}

ClvTexel clv_pattern_marble(const ClvNoise *noise, double u, double v)
{
    return (ClvTexel){.color = clv_rgb_between(0xf6f1e6, 0xaaa49c, 0.8 * veins(noise, u, v))};
}

ClvTexel clv_pattern_checker_marble(const ClvNoise *noise, double u, double v)
{
    const ClvSlab tile = clv_slab_in_rows(noise, u, v, 4, 4, 0);
    const double vein = veins(noise, (tile.shade > 0 ? u : -u) + tile.tone, v + tile.shade);
    const ClvVec3 stone = (tile.column + tile.row) % 2
                              ? clv_rgb_between(0x25332f, 0x7d9088, 0.75 * vein)
                              : clv_rgb_between(0xf3ecdc, 0xa39c90, 0.8 * vein);
    return in_mortar((ClvTexel){.color = clv_scale(stone, 1 + 0.025 * tile.tone), .height = 0.6},
                     clv_rgb(0x77736a), tile.inset - 0.4, 1.5);
}

ClvTexel clv_pattern_tiles(const ClvNoise *noise, double u, double v)
{
    const ClvSlab tile = clv_slab_in_rows(noise, u, v, 8, 8, 0);
    const double ripple = clv_noise_layers(noise, u + tile.tone, v, 16, 16, 2);
    ClvVec3 glaze = clv_rgb_between(0x3f8fa3, 0x74bdb9, 0.5 + 0.4 * tile.tone + 0.15 * ripple);
    glaze = clv_scale(glaze, 1 + 0.04 * tile.shade - 0.002 * (tile.x + tile.y));
    return in_mortar((ClvTexel){.color = glaze, .height = 1.4 + 0.5 * ripple},
                     clv_scale(clv_rgb(0xdcdcd0), 1 + 0.04 * grit(noise, u, v)), tile.inset - 1, 3);
}

ClvTexel clv_pattern_roof_tiles(const ClvNoise *noise, double u, double v)
{
    /* Each row ends in half circles, and what lies below those belongs to the next row. */
    ClvSlab tile = clv_slab_in_rows(noise, u, v, 8, 8, 0.5);
    const double beyond = tile.y > 0 ? hypot(tile.x, tile.y) - 16 : fabs(tile.x) - 16;
    double down = tile.y, shadow = 0.25 * clv_ramp(-1.5, 0, beyond);
    if (beyond > 0) {
        tile = clv_slab_in_rows(noise, u, v + 1.0 / 8, 8, 8, 0.5);
        down -= 32;
        shadow = 0.4 * clv_ramp(5, 0, beyond);
    }
    const double rough = clv_noise_layers(noise, u, v, 32, 16, 3);
    const ClvVec3 clay = clv_rgb_between(0xa85234, 0xcc7c4e, 0.5 + 0.4 * tile.tone + 0.25 * rough);
    return (ClvTexel){
        .color = clv_scale(clay, (1 - shadow) * (1 + 0.003 * down + 0.03 * grit(noise, u, v))),
        .height = 0.06 * down - 0.005 * tile.x * tile.x + 0.25 * rough};
}

ClvTexel clv_pattern_plaster(const ClvNoise *noise, double u, double v)
{
    const double stain = clv_noise_layers(noise, u, v, 4, 4, 4);
    const double trowel = clv_noise_layers(noise, u + v, v + 0.05 * stain, 8, 16, 4);
    const double sand = grit(noise, u, v);
    return (ClvTexel){.color = clv_rgb_between(0xe2d5bd, 0xf0e8d6, 0.55 + 0.5 * stain + 0.1 * sand),
                      .height = 0.22 * clv_ramp(0, 0.25, trowel) + 0.35 * trowel + 0.04 * sand};
}

ClvTexel clv_pattern_concrete(const ClvNoise *noise, double u, double v)
{
    const ClvSlab panel = clv_slab_in_rows(noise, u, v, 1, 2, 0);
    const double cloud = clv_noise_layers(noise, u + panel.tone, v, 4, 4, 6);
    const double runs = clv_noise_layers(noise, u, v, 32, 2, 2), sand = grit(noise, u, v);
    const double pores = clv_ramp(0.8, 1, clv_noise(noise, u, v, 128, 128) + 0.15 * cloud);
    const double tie = clv_ramp(4.5, 2.5, hypot(fabs(panel.x) - 64, fabs(panel.y) - 36));
    const double seam = clv_ramp(2, 0, panel.inset);
    const double tone = 1 + 0.08 * cloud + 0.025 * runs + 0.025 * sand - 0.1 * pores;
    return (ClvTexel){.color = clv_scale(clv_rgb(0xaeada8), tone - 0.2 * tie - 0.12 * seam),
                      .height = 0.3 * cloud - 0.3 * pores - 1.6 * tie - seam};
}
