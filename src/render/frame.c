#include "render/render.h"

constexpr int LINE_PIXELS = 16;

ClvFrame clv_frame_new(int width, int height)
{
    const int stride = (width + LINE_PIXELS - 1) / LINE_PIXELS * LINE_PIXELS;
    return (ClvFrame){g_aligned_alloc(height, stride * sizeof(uint32_t), 64), width, height,
                      stride};
}

void clv_frame_clear(ClvFrame *frame)
{
    g_aligned_free(frame->pixels);
    *frame = (ClvFrame){};
}

GBytes *clv_frame_encode(const ClvFrame *frame)
{
    g_autofree uint8_t *rgb = g_malloc_n((size_t)frame->width * frame->height, 3);
    uint8_t *byte = rgb;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *byte++ = frame->pixels[(size_t)y * frame->stride + x] >> shift;
    return clv_encode_png(rgb, frame->width, frame->height, 3);
}
