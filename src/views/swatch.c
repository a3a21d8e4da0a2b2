/* A small picture of a material. */
#include "views/controls.h"

typedef struct {
    ClvMaterial *material;
    cairo_surface_t *image; /* of the texture, once it is decoded */
    ClvWorker *decoder;
    GtkWidget *widget;
} Swatch;

typedef struct {
    ClvTexture *texture;
    cairo_surface_t *image;
} Decoding;

static void *prepare_decoding(void *owner)
{
    const Swatch *swatch = owner;
    Decoding *decoding = g_new0(Decoding, 1);
    decoding->texture = clv_texture_ref(swatch->material->texture);
    return decoding;
}

static void run_decoding(void *work, [[maybe_unused]] ClvJob *job)
{
    Decoding *decoding = work;
    decoding->image = clv_texture_to_surface(decoding->texture, 128);
}

static void finish_decoding(void *owner, void *work)
{
    Swatch *swatch = owner;
    swatch->image = g_steal_pointer(&((Decoding *)work)->image);
    gtk_widget_queue_draw(swatch->widget);
}

static void free_decoding(void *work)
{
    Decoding *decoding = work;
    clv_texture_unref(decoding->texture);
    cairo_surface_destroy(decoding->image);
    g_free(decoding);
}

/* Only swatches that are on screen are drawn, so only their textures are decoded. */
static void draw([[maybe_unused]] GtkDrawingArea *area, cairo_t *cr, int width, int height,
                 void *data)
{
    Swatch *swatch = data;
    if (!swatch->material)
        return;
    if (swatch->material->texture && !swatch->image) {
        if (!clv_worker_is_busy(swatch->decoder))
            clv_worker_request(swatch->decoder);
        return;
    }
    clv_set_color(cr, swatch->image ? 0xff60656e : 0xffffffff);
    cairo_paint(cr);
    if (swatch->image) {
        const double scale = MAX((double)width / cairo_image_surface_get_width(swatch->image),
                                 (double)height / cairo_image_surface_get_height(swatch->image));
        cairo_scale(cr, scale, scale);
        cairo_set_source_surface(cr, swatch->image, 0, 0);
        cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
        cairo_paint(cr);
    }
    cairo_set_operator(cr, CAIRO_OPERATOR_MULTIPLY);
    clv_set_color(cr, clv_color_of(swatch->material->color));
    cairo_paint(cr);
}

static void swatch_free(void *data)
{
    Swatch *swatch = data;
    clv_worker_free(swatch->decoder);
    clv_material_unref(swatch->material);
    cairo_surface_destroy(swatch->image);
    g_free(swatch);
}

GtkWidget *clv_swatch_new(int side)
{
    static const ClvWorkerKind decoding = {prepare_decoding, run_decoding, finish_decoding,
                                           free_decoding};
    Swatch *swatch = g_new0(Swatch, 1);
    swatch->decoder = clv_worker_new(&decoding, swatch);
    swatch->widget =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", side, "content-height", side, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, nullptr);
    gtk_widget_add_css_class(swatch->widget, "swatch");
    g_object_set_data_full(G_OBJECT(swatch->widget), "clv-swatch", swatch, swatch_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch->widget), draw, swatch, nullptr);
    return swatch->widget;
}

void clv_swatch_set(GtkWidget *widget, ClvMaterial *material)
{
    Swatch *swatch = g_object_get_data(G_OBJECT(widget), "clv-swatch");
    if (swatch->material == material)
        return;
    if (!swatch->material || swatch->material->texture != material->texture) {
        clv_worker_cancel(swatch->decoder);
        g_clear_pointer(&swatch->image, cairo_surface_destroy);
    }
    clv_material_unref(swatch->material);
    swatch->material = clv_material_ref(material);
    gtk_widget_queue_draw(widget);
}
