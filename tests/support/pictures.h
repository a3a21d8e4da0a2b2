/* Comparing frames. */
#pragma once

#include "render/render.h"

typedef struct {
    double mean;  /* of every channel's difference, out of 255 */
    double wrong; /* the share of pixels in which some channel is off by more than the margin */
} ClvTestDifference;

ClvTestDifference clv_test_compare(const ClvFrame *a, const ClvFrame *b, int margin);

/* A new frame of the world. */
ClvFrame clv_test_render(const ClvWorld *world, const ClvRenderOptions *options, int width,
                         int height);

ClvFrame clv_test_read_png(const char *path);

/* The pixels that are 0xRRGGBB. */
uint64_t clv_test_count_pixels(const ClvFrame *frame, uint32_t color);

/* 0xRRGGBB */
static inline uint32_t clv_test_pixel(const ClvFrame *frame, int x, int y)
{
    return frame->pixels[(size_t)y * frame->stride + x] & 0xffffff;
}
