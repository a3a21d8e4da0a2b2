#include "io/canvas.h"

#include "io/save.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length)
{
    g_string_append_len(bytes, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

ClvCanvas clv_canvas_open(ClvCanvasFormat format, double width, double height)
{
    GString *bytes = g_string_new(nullptr);
    cairo_surface_t *surface;
    if (format == CLV_CANVAS_SVG) {
        surface = cairo_svg_surface_create_for_stream(append_bytes, bytes, width, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    } else {
        surface = cairo_pdf_surface_create_for_stream(append_bytes, bytes, width, height);
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Cleave");
        /* A date would change the bytes at each export. */
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    }
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    return (ClvCanvas){cr, bytes};
}

bool clv_check_drawing(cairo_status_t status, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    return status == CAIRO_STATUS_SUCCESS ||
           clv_fail(error, CLV_ERROR_IO, _("%s: the picture could not be drawn: %s"), name,
                    cairo_status_to_string(status));
}

bool clv_canvas_save(ClvCanvas canvas, const char *elements, const char *path, GError **error)
{
    g_autoptr(GString) bytes = canvas.bytes;
    cairo_surface_t *surface = cairo_get_target(canvas.cr);
    cairo_surface_finish(surface);
    const cairo_status_t status = cairo_status(canvas.cr) ?: cairo_surface_status(surface);
    cairo_destroy(canvas.cr);
    if (!clv_check_drawing(status, path, error))
        return false;
    if (elements)
        g_string_insert(bytes, g_strrstr(bytes->str, "</svg>") - bytes->str, elements);
    return clv_save_bytes(path, bytes->str, bytes->len, error);
}
