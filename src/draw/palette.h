/* The colours of drawings, as 0xAARRGGBB, for the light and the dark style. */
#pragma once

#include "render/overlay.h"

#include <cairo.h>

typedef struct {
    uint32_t paper, floor;
    uint32_t grid, axes;
    uint32_t wall, opening;
    uint32_t text, faint;
    uint32_t accent, selection, refusal, light;
} ClvPalette;

extern const ClvPalette clv_light_palette, clv_dark_palette;

void clv_set_color(cairo_t *cr, uint32_t color);

/* Fills the current path, and outlines it if `width` is not 0. */
void clv_fill_and_stroke(cairo_t *cr, uint32_t fill, uint32_t stroke, double width);

uint32_t clv_color_of(ClvVec3 channels);
uint32_t clv_mix_colors(uint32_t a, uint32_t b, double share_of_b);
