/* Plain text on a drawing. A label that would overprint another moves aside, or is left out. */
#pragma once

#include "draw/palette.h"

#include <pango/pangocairo.h>

typedef struct {
    cairo_t *cr;
    PangoLayout *layout;
    ClvVec2 size; /* of the drawing */
    CLV_ARRAY(ClvBox) taken;
} ClvLabeller;

ClvLabeller clv_labeller(cairo_t *cr, int width, int height);
void clv_labeller_clear(ClvLabeller *labeller);

/* Centred on a pixel if there is room there, and else near it. `paper` is the colour behind. */
bool clv_label(ClvLabeller *labeller, ClvVec2 at, const char *text, uint32_t ink, uint32_t paper);

/* Just the text, centred, wherever it falls. */
void clv_draw_text(ClvLabeller *labeller, ClvVec2 at, const char *text, uint32_t ink);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvLabeller, clv_labeller_clear)
