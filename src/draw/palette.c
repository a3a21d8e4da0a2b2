#include "draw/palette.h"

const ClvPalette clv_light_palette = {
    .paper = 0xfff1efea,
    .floor = 0xffffffff,
    .grid = 0x12000000,
    .axes = 0x40000000,
    .wall = 0xff2b2d33,
    .opening = 0x902b2d33,
    .text = 0xff202228,
    .faint = 0xff787b84,
    .accent = 0xff13855a,
    .selection = 0xffe09b00,
    .refusal = 0xffd2202c,
    .light = 0xffe5a50a,
};

const ClvPalette clv_dark_palette = {
    .paper = 0xff1b1d22,
    .floor = 0xff33363e,
    .grid = 0x10ffffff,
    .axes = 0x38ffffff,
    .wall = 0xffe6e7ec,
    .opening = 0x80e6e7ec,
    .text = 0xfff2f3f6,
    .faint = 0xff9a9da7,
    .accent = 0xff57e3a4,
    .selection = 0xff000000 | CLV_SELECTION_COLOR,
    .refusal = 0xffff6b63,
    .light = 0xfff8e45c,
};

void clv_set_color(cairo_t *cr, uint32_t color)
{
    cairo_set_source_rgba(cr, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0, (color >> 24) / 255.0);
}

void clv_fill_and_stroke(cairo_t *cr, uint32_t fill, uint32_t stroke, double width)
{
    clv_set_color(cr, fill);
    if (fill >> 24 > 0)
        cairo_fill_preserve(cr);
    clv_set_color(cr, stroke);
    cairo_set_line_width(cr, width);
    if (width > 0)
        cairo_stroke(cr);
    cairo_new_path(cr);
}

uint32_t clv_color_of(ClvVec3 channels)
{
    uint32_t color = 255;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (uint32_t)lround(CLAMP(channels.at[i], 0, 1) * 255);
    return color;
}

uint32_t clv_mix_colors(uint32_t a, uint32_t b, double share_of_b)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= (uint32_t)((a >> shift & 255) * (1 - share_of_b) +
                            (b >> shift & 255) * share_of_b + 0.5)
                 << shift;
    return color;
}
