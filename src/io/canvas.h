/* A page of vectors that cairo draws into memory. Private to src/io. */
#pragma once

#include "base/error.h"

#include <cairo.h>

typedef enum {
    CLV_CANVAS_SVG, /* in pixels */
    CLV_CANVAS_PDF, /* in points */
} ClvCanvasFormat;

typedef struct {
    cairo_t *cr;
    GString *bytes;
} ClvCanvas;

ClvCanvas clv_canvas_open(ClvCanvasFormat format, double width, double height);

/* Frees the canvas and saves it. `elements` are added on top of an SVG, or are null. */
bool clv_canvas_save(ClvCanvas canvas, const char *elements, const char *path, GError **error);

/* The error names `path`. */
bool clv_check_drawing(cairo_status_t status, const char *path, GError **error);
