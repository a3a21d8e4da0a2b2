/* A frame that a worker rasterizes and cairo then shows, without a copy. */
#pragma once

#include "views/views.h"

typedef struct {
    ClvFrame frame;
    cairo_surface_t *surface;
} ClvPicture;

/* Takes the spare picture if it has the widget's size in device pixels, and else makes one. */
ClvPicture *clv_picture_take(ClvPicture **spare, GtkWidget *widget);

/* After drawing: it becomes the shown one, and that one the spare. */
void clv_picture_present(ClvPicture **drawn, ClvPicture **shown, ClvPicture **spare);

void clv_picture_free(ClvPicture *picture);
