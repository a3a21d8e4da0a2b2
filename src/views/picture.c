#include "views/picture.h"

#include "base/limits.h"

static ClvPicture *picture_ref(ClvPicture *picture)
{
    g_ref_count_inc(&picture->references);
    return picture;
}

void clv_picture_unref(ClvPicture *picture)
{
    if (!picture || !g_ref_count_dec(&picture->references))
        return;
    cairo_surface_destroy(picture->surface);
    clv_frame_clear(&picture->frame);
    g_free(picture);
}

static cairo_surface_t *surface_of(const ClvFrame *frame, cairo_format_t format)
{
    return cairo_image_surface_create_for_data((uint8_t *)frame->pixels, format, frame->width,
                                               frame->height,
                                               frame->stride * (int)sizeof *frame->pixels);
}

ClvPicture *clv_picture_new(int width, int height, int scale, cairo_format_t format)
{
    ClvPicture *picture = g_new(ClvPicture, 1);
    picture->frame = clv_frame_new(width, height);
    picture->surface = surface_of(&picture->frame, format);
    picture->scale = scale;
    cairo_surface_set_device_scale(picture->surface, scale, scale);
    g_ref_count_init(&picture->references);
    return picture;
}

ClvPicture *clv_pictures_take(ClvPictures *pictures, GtkWidget *widget, cairo_format_t format)
{
    const int scale = gtk_widget_get_scale_factor(widget);
    const int width = CLAMP(gtk_widget_get_width(widget) * scale, 1, CLV_MAX_PICTURE_SIDE);
    const int height = CLAMP(gtk_widget_get_height(widget) * scale, 1, CLV_MAX_PICTURE_SIDE);
    for (ClvPicture **slot = pictures->at;; slot++) {
        const bool is_free = *slot && g_ref_count_compare(&(*slot)->references, 1);
        if (is_free && (*slot)->frame.width == width && (*slot)->frame.height == height &&
            (*slot)->scale == scale)
            return picture_ref(*slot);
        if (is_free || !*slot || slot == &pictures->at[CLV_N_PICTURES - 1]) {
            clv_picture_unref(*slot);
            return picture_ref(*slot = clv_picture_new(width, height, scale, format));
        }
    }
}

void clv_pictures_clear(ClvPictures *pictures)
{
    for (int i = 0; i < CLV_N_PICTURES; i++)
        g_clear_pointer(&pictures->at[i], clv_picture_unref);
}

static cairo_surface_t *on_acquire([[maybe_unused]] cairo_pattern_t *pattern, void *data,
                                   [[maybe_unused]] cairo_surface_t *target,
                                   [[maybe_unused]] const cairo_rectangle_int_t *extents)
{
    const ClvPicture *picture = data;
    return surface_of(&picture->frame, cairo_image_surface_get_format(picture->surface));
}

static void on_release([[maybe_unused]] cairo_pattern_t *pattern, [[maybe_unused]] void *picture,
                       cairo_surface_t *surface)
{
    cairo_surface_destroy(surface);
}

static cairo_status_t on_copy([[maybe_unused]] cairo_pattern_t *pattern, void *picture,
                              [[maybe_unused]] const cairo_pattern_t *original)
{
    picture_ref(picture);
    return CAIRO_STATUS_SUCCESS;
}

static void on_finish([[maybe_unused]] cairo_pattern_t *pattern, void *picture)
{
    clv_picture_unref(picture);
}

/* A surface that has been recorded is copied before it is next drawn on or freed, even if the
 * recording is gone by then. A raster source tells when the last recording goes. */
void clv_picture_paint(ClvPicture *picture, cairo_t *cr)
{
    cairo_pattern_t *source = cairo_pattern_create_raster_source(
        picture_ref(picture), cairo_surface_get_content(picture->surface), picture->frame.width,
        picture->frame.height);
    cairo_raster_source_pattern_set_acquire(source, on_acquire, on_release);
    cairo_raster_source_pattern_set_copy(source, on_copy);
    cairo_raster_source_pattern_set_finish(source, on_finish);
    cairo_pattern_set_filter(source, CAIRO_FILTER_NEAREST);
    cairo_save(cr);
    cairo_scale(cr, 1.0 / picture->scale, 1.0 / picture->scale);
    cairo_set_source(cr, source);
    cairo_rectangle(cr, 0, 0, picture->frame.width, picture->frame.height);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_pattern_destroy(source);
}
