/* What the rasterizer's kernels call in each other, within one instruction set. */
#pragma once

#include "base/simd.h"
#include "render/band.h"

/* Whether any pixel is open in columns x0 to x1 and rows y0 to y1, inclusive and in the band. */
CLV_INLINE bool clv_any_open(const ClvBand *band, int x0, int x1, int y0, int y1)
{
    const uint64_t rows = UINT64_MAX << (y0 - band->top) & UINT64_MAX >> (63 - (y1 - band->top));
    for (int column = x0 >> 6; column <= x1 >> 6; column++) {
        uint64_t wanted = UINT64_MAX;
        if (column == x0 >> 6)
            wanted &= UINT64_MAX << (x0 & 63);
        if (column == x1 >> 6)
            wanted &= UINT64_MAX >> (63 - (x1 & 63));
        for (uint64_t left = band->open_rows[column] & rows; left; left &= left - 1)
            if (band->open[column][__builtin_ctzll(left)] & wanted)
                return true;
    }
    return false;
}

/* Draws a face, or one of its fragments, that culling has passed. */
#define clv_draw_polygon CLV_KERNEL(clv_draw_polygon)
void clv_draw_polygon(ClvBand *band, ClvWinding winding, uint32_t face, uint32_t fragment);

#define clv_draw_sheet CLV_KERNEL(clv_draw_sheet)
void clv_draw_sheet(ClvBand *band, const ClvSheet *sheet);

/* `anchor` is a point near the visible part, from which texture coordinates are counted. */
#define clv_prepare_face CLV_KERNEL(clv_prepare_face)
void clv_prepare_face(const ClvPass *pass, uint32_t face, uint32_t fragment, ClvVec3 anchor,
                      ClvShader *shader);

#define clv_prepare_sheet CLV_KERNEL(clv_prepare_sheet)
void clv_prepare_sheet(const ClvPass *pass, ClvPlane plane, ClvInk ink, ClvShader *shader);

/* Shades the small polygons that wait, in the order that they came. */
#define clv_shade_small CLV_KERNEL(clv_shade_small)
void clv_shade_small(ClvBand *band);

/* Leaves in each chunk the lanes that were written. */
#define clv_shade CLV_KERNEL(clv_shade)
void clv_shade(ClvBand *band, const ClvShader *shader, ClvChunk *chunks, uint32_t count);
