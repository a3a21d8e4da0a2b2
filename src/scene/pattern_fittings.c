/* Wood, metal, cloth and glass. */
#include "scene/pattern.h"

/* The height of a round head, at an offset from its centre. */
static double stud(double x, double y, double radius)
{
    const double rest = radius * radius - x * x - y * y;
    return rest > 0 ? sqrt(rest) : 0;
}

ClvTexel clv_pattern_planks(const ClvNoise *noise, double u, double v)
{
    const ClvSlab board = clv_slab_in_rows(noise, u, v, 1, 8, 0.375);
    const double along = u + board.tone, across = v + board.shade;
    const double growth = 5 * clv_noise_layers(noise, along, across, 2, 8, 2) + 0.12 * board.y;
    const double ring = clv_ramp(0.2, 1, 2 * fabs(growth - floor(growth) - 0.5));
    const double fibre = clv_noise_layers(noise, along, across, 8, 128, 2);
    const double nail = stud(fabs(board.x) - 121, fabs(board.y) - 8, 1.7);
    const double face = clv_ramp(0, 1.8, board.inset);
    const ClvVec3 wood =
        clv_rgb_between(0x80532f, 0xbf8f5a, 0.66 + 0.2 * board.tone - 0.26 * ring + 0.22 * fibre);
    return (ClvTexel){
        .color = clv_lerp(clv_scale(wood, 0.55 + 0.45 * face), clv_rgb(0x453a33), MIN(nail, 0.8)),
        .height = face + 0.1 * fibre};
}

ClvTexel clv_pattern_metal_panel(const ClvNoise *noise, double u, double v)
{
    const ClvSlab plate = clv_slab_in_rows(noise, u, v, 2, 2, 0);
    const double brushed = clv_noise_layers(noise, u, v, 4, 128, 2);
    const double wear = clv_noise_layers(noise, u, v, 8, 4, 4);
    const double wide = MAX(fabs(plate.x), fabs(plate.y));
    const double narrow = MIN(fabs(plate.x), fabs(plate.y));
    const double rivet = stud(wide - 55, remainder(narrow, 27.5), 3.2);
    const double sheen = 0.5 + 0.1 * plate.tone - 0.0016 * (plate.x + plate.y);
    ClvVec3 steel = clv_rgb_between(0x6d7883, 0xaab4bc, sheen + 0.13 * brushed + 0.13 * wear);
    steel = clv_lerp(steel, clv_rgb(0x5d5046), 0.5 * clv_ramp(7, -3, plate.inset - 7 * wear));
    return (ClvTexel){.color = clv_scale(steel, 1 + 0.04 * rivet),
                      .height = 2.5 * clv_ramp(0, 3, plate.inset) -
                                1.2 * clv_ramp(16, 19, plate.inset) + 0.8 * rivet};
}

static double stripe(double distance, double half_width)
{
    return clv_ramp(half_width + 1, half_width - 1, fabs(distance));
}

ClvTexel clv_pattern_carpet(const ClvNoise *noise, double u, double v)
{
    /* A trellis of diamonds, with a rosette in each. */
    const ClvSlab diamond = clv_slab_in_rows(noise, u + v, u - v + 1, 2, 2, 0);
    const double reach = hypot(diamond.x, diamond.y);
    const double petals = 21 + 6 * cos(8 * atan2(diamond.y, diamond.x));
    const double gold = stripe(diamond.inset - 7, 1.5) + stripe(reach - petals, 1.5) +
                        stripe(reach, 6) + 0.4 * stripe(diamond.inset - 17, 0.8);
    const double blue = stripe(diamond.inset, 6) + clv_ramp(1, -1, reach - petals);
    const double pile = clv_noise(noise, u, v, 256, 128), wear = clv_noise(noise, u, v, 8, 8);
    const ClvVec3 wool =
        clv_lerp(clv_rgb_between(0x8e252b, 0x2b3350, blue), clv_rgb(0xd0a458), 0.85 * gold);
    return (ClvTexel){.color = clv_scale(wool, 1 + 0.1 * pile + 0.04 * wear),
                      .height = 0.15 * pile + 0.3 * gold};
}

ClvTexel clv_pattern_ceiling_panel(const ClvNoise *noise, double u, double v)
{
    /* Coffers: two mouldings step in from the ribs to a panel with a boss. */
    const ClvSlab coffer = clv_slab_in_rows(noise, u, v, 2, 2, 0);
    const double depth = 3 * clv_ramp(9, 14, coffer.inset) + 2.5 * clv_ramp(19, 24, coffer.inset);
    const double boss = stud(coffer.x, coffer.y, 7);
    const double ring = clv_ramp(3, 0, fabs(hypot(coffer.x, coffer.y) - 13));
    const double stain = clv_noise_layers(noise, u, v, 8, 8, 4);
    const ClvVec3 paint = clv_rgb_between(0xf0e9d9, 0xd5cbb5, depth / 6 + 0.2 * stain);
    return (ClvTexel){.color = clv_lerp(paint, clv_rgb(0xc7a45e),
                                        0.8 * MIN(boss + stripe(coffer.inset - 17, 1), 1)),
                      .height = 0.5 * boss + ring - depth + 0.1 * stain};
}

ClvTexel clv_pattern_grate(const ClvNoise *noise, double u, double v)
{
    /* Flat bars, with a rivet wherever they cross. */
    const ClvSlab gap = clv_slab_in_rows(noise, u, v, 4, 4, 0);
    const double rust = clv_noise_layers(noise, u, v, 16, 16, 4);
    const double upright = 2.5 * clv_ramp(24, 28, fabs(gap.x));
    const double level = 1.5 * clv_ramp(24, 28, fabs(gap.y));
    const double rivet = stud(32 - fabs(gap.x), 32 - fabs(gap.y), 3.8);
    const ClvVec3 iron = clv_rgb_between(0x555a61, 0x7d5539, 0.8 * clv_ramp(0, 0.6, rust));
    return (ClvTexel){.color = clv_scale(iron, 1 + 0.1 * rust + 0.07 * rivet),
                      .height = MAX(upright, level) + 0.8 * rivet + 0.25 * rust,
                      .hole = gap.inset > 7};
}

ClvTexel clv_pattern_glass(const ClvNoise *noise, double u, double v)
{
    /* Leaded diamonds, each blown a little differently. */
    const ClvSlab pane = clv_slab_in_rows(noise, u + v, u - v + 1, 4, 4, 0);
    const double ripple = clv_noise_layers(noise, u + pane.tone, v, 8, 16, 2);
    const double lead = clv_ramp(3.5, 1.5, pane.inset);
    ClvVec3 glass = clv_rgb_between(0xa5d0e6, 0xd5efe6, 0.5 + 0.4 * pane.tone + 0.2 * ripple);
    glass = clv_scale(glass, 1 - 0.002 * (pane.x - pane.y));
    return (ClvTexel){.color = clv_lerp(glass, clv_rgb(0x30353b), lead),
                      .height = 0.7 * ripple + lead};
}
