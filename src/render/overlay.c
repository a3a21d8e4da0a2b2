#include "render/overlay.h"

void clv_overlay_add_sheet(ClvOverlay *overlay, ClvWinding winding, ClvInk ink)
{
    if (winding.count >= 3)
        clv_array_push(&overlay->sheets, {clv_winding_copy(&overlay->arena, winding), ink});
}

void clv_overlay_add_line(ClvOverlay *overlay, ClvVec3 from, ClvVec3 to, ClvInk ink)
{
    clv_array_push(&overlay->lines, {from, to, ink});
}

void clv_overlay_add_loop(ClvOverlay *overlay, ClvWinding winding, ClvInk ink)
{
    for (uint32_t i = 0; i < winding.count; i++)
        clv_overlay_add_line(overlay, winding.points[i],
                             winding.points[clv_next_corner(i, winding.count)], ink);
}

void clv_overlay_add_box(ClvOverlay *overlay, ClvBox box, ClvInk ink)
{
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit <<= 1)
            if (!(corner & bit))
                clv_overlay_add_line(overlay, clv_box_corner(box, corner),
                                     clv_box_corner(box, corner | bit), ink);
}

void clv_overlay_clear(ClvOverlay *overlay)
{
    clv_arena_clear(&overlay->arena);
    clv_array_clear(&overlay->sheets);
    clv_array_clear(&overlay->lines);
}
