#include "views/picture.h"

#include "base/limits.h"

ClvPicture *clv_picture_take(ClvPicture **spare, GtkWidget *widget)
{
    const int scale = gtk_widget_get_scale_factor(widget);
    const int width = CLAMP(gtk_widget_get_width(widget) * scale, 1, CLV_MAX_PICTURE_SIDE);
    const int height = CLAMP(gtk_widget_get_height(widget) * scale, 1, CLV_MAX_PICTURE_SIDE);
    ClvPicture *picture = g_steal_pointer(spare);
    if (!picture || picture->frame.width != width || picture->frame.height != height) {
        clv_picture_free(picture);
        picture = g_new(ClvPicture, 1);
        picture->frame = clv_frame_new(width, height);
        picture->surface = cairo_image_surface_create_for_data((uint8_t *)picture->frame.pixels,
                                                               CAIRO_FORMAT_RGB24, width, height,
                                                               picture->frame.stride * 4);
    }
    cairo_surface_set_device_scale(picture->surface, scale, scale);
    /* GTK replays drawing later, and must not see these pixels change. */
    cairo_surface_flush(picture->surface);
    return picture;
}

void clv_picture_present(ClvPicture **drawn, ClvPicture **shown, ClvPicture **spare)
{
    cairo_surface_mark_dirty((*drawn)->surface);
    clv_picture_free(*spare);
    *spare = *shown;
    *shown = g_steal_pointer(drawn);
}

void clv_picture_free(ClvPicture *picture)
{
    if (!picture)
        return;
    cairo_surface_finish(picture->surface);
    cairo_surface_destroy(picture->surface);
    clv_frame_clear(&picture->frame);
    g_free(picture);
}
