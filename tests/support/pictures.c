#include "pictures.h"

#include <stb_image.h>

ClvTestDifference clv_test_compare(const ClvFrame *a, const ClvFrame *b, int margin)
{
    g_assert_true(a->width == b->width && a->height == b->height);
    uint64_t total = 0, wrong = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            const int first = (int)clv_test_pixel(a, x, y), second = (int)clv_test_pixel(b, x, y);
            int worst = 0;
            for (int shift = 0; shift < 24; shift += 8) {
                const int difference = abs((first >> shift & 255) - (second >> shift & 255));
                worst = MAX(worst, difference);
                total += difference;
            }
            wrong += worst > margin;
        }
    }
    const double pixels = (double)a->width * a->height;
    return (ClvTestDifference){(double)total / (3 * pixels), (double)wrong / pixels};
}

ClvFrame clv_test_render(const ClvWorld *world, const ClvRenderOptions *options, int width,
                         int height)
{
    const ClvFrame frame = clv_frame_new(width, height);
    clv_render(world, options, &frame);
    return frame;
}

ClvFrame clv_test_read_png(const char *path)
{
    int width, height, channels;
    uint8_t *rgb = stbi_load(path, &width, &height, &channels, 3);
    if (!rgb)
        g_error("%s: %s", path, stbi_failure_reason());
    const ClvFrame frame = clv_frame_new(width, height);
    const uint8_t *next = rgb;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, next += 3)
            frame.pixels[(size_t)y * frame.stride + x] = next[0] << 16 | next[1] << 8 | next[2];
    stbi_image_free(rgb);
    return frame;
}

uint64_t clv_test_count_pixels(const ClvFrame *frame, uint32_t color)
{
    uint64_t count = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            count += clv_test_pixel(frame, x, y) == color;
    return count;
}
