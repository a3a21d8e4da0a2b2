/* Pictures as GTK uses them: recorded, and replayed later. */
#include "support.h"
#include "views/picture.h"

static uint32_t replay(cairo_surface_t *recording)
{
    uint32_t pixel = 0;
    cairo_surface_t *target =
        cairo_image_surface_create_for_data((uint8_t *)&pixel, CAIRO_FORMAT_RGB24, 1, 1, 4);
    cairo_t *cr = cairo_create(target);
    cairo_set_source_surface(cr, recording, -1, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(target);
    return pixel & 0xffffff;
}

static void test_recording_borrows_the_pixels(void)
{
    ClvPicture *picture = clv_picture_new(2, 1, 1, CAIRO_FORMAT_RGB24);
    picture->frame.pixels[0] = picture->frame.pixels[1] = 0xff102030;
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr);
    cairo_t *cr = cairo_create(recording);
    clv_picture_paint(picture, cr);
    cairo_destroy(cr);
    g_assert_false(g_ref_count_compare(&picture->references, 1));
    g_assert_cmphex(replay(recording), ==, 0x102030);

    /* A flush is when cairo would copy them. */
    cairo_surface_flush(picture->surface);
    picture->frame.pixels[1] = 0xff405060;
    g_assert_cmphex(replay(recording), ==, 0x405060);
    cairo_surface_destroy(recording);
    g_assert_true(g_ref_count_compare(&picture->references, 1));
    clv_picture_unref(picture);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/picture/recording-borrows-the-pixels", test_recording_borrows_the_pixels);
    return g_test_run();
}
