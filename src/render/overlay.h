/* Translucent sheets and lines that a frame shows over the scene. Colours are 0xAARRGGBB, not
 * premultiplied. An all-zero overlay is empty; it owns copies of the points that it is given. */
#pragma once

#include "geom/winding.h"

/* One pair means front and back everywhere. Colour-blind eyes can tell these apart. */
constexpr uint32_t CLV_FRONT_COLOR = 0x3584e4U;
constexpr uint32_t CLV_BACK_COLOR = 0xff8a1fU;
constexpr uint32_t CLV_PLANE_COLOR = 0xc84fe0U;
constexpr uint32_t CLV_SELECTION_COLOR = 0xffd21fU;

static inline uint32_t clv_with_alpha(uint32_t color, double alpha)
{
    return (uint32_t)(alpha * 255 + 0.5) << 24 | (color & 0xffffff);
}

typedef struct {
    uint32_t color;
    float dimming; /* what is left of its alpha where the scene hides it */
    float width;   /* of a line, in pixels */
} ClvInk;

typedef struct {
    ClvWinding winding; /* convex */
    ClvInk ink;
} ClvSheet;

typedef struct {
    ClvVec3 from, to;
    ClvInk ink;
} ClvLine;

typedef struct {
    ClvArena arena;
    CLV_ARRAY(ClvSheet) sheets;
    CLV_ARRAY(ClvLine) lines; /* drawn after the sheets */
} ClvOverlay;

void clv_overlay_add_sheet(ClvOverlay *overlay, ClvWinding winding, ClvInk ink);
void clv_overlay_add_line(ClvOverlay *overlay, ClvVec3 from, ClvVec3 to, ClvInk ink);
void clv_overlay_add_loop(ClvOverlay *overlay, ClvWinding winding, ClvInk ink);
void clv_overlay_add_box(ClvOverlay *overlay, ClvBox box, ClvInk ink);
void clv_overlay_clear(ClvOverlay *overlay);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvOverlay, clv_overlay_clear)
