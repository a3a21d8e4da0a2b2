/* Frames that a worker draws and cairo then shows, without a copy. GTK replays a drawing long after
 * it was made, so a picture is drawn anew only once GTK has let go of it. Main thread only, but for
 * the pixels of a picture that has been taken and is not shown yet. */
#pragma once

#include "views/views.h"

typedef struct {
    ClvFrame frame;
    cairo_surface_t *surface; /* of the same pixels, with the widget's scale */
    int scale;
    grefcount references;
} ClvPicture;

/* One is drawn while another is shown, and GTK may still have the one before that. */
constexpr int CLV_N_PICTURES = 3;

/* The pictures of one view. All zero is empty. */
typedef struct {
    ClvPicture *at[CLV_N_PICTURES];
} ClvPictures;

/* Its pixels are unset, and its size is in them. */
ClvPicture *clv_picture_new(int width, int height, int scale, cairo_format_t format);

/* A reference to a picture that nothing else uses, of the widget's size in device pixels. */
ClvPicture *clv_pictures_take(ClvPictures *pictures, GtkWidget *widget, cairo_format_t format);
void clv_pictures_clear(ClvPictures *pictures);

/* At the origin, in the widget's pixels. */
void clv_picture_paint(ClvPicture *picture, cairo_t *cr);

void clv_picture_unref(ClvPicture *picture);
