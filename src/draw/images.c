/* Textures as cairo images. */
#include "draw/plan.h"

constexpr int REFERENCE_SIDE = 4096;

cairo_surface_t *clv_texture_to_surface(ClvTexture *texture, int side)
{
    const ClvMipmaps *mipmaps = clv_texture_mipmaps(texture);
    const ClvMipLevel *level = mipmaps->levels;
    while (level + 1 < mipmaps->levels + mipmaps->n_levels &&
           MAX(level[1].width, level[1].height) >= side)
        level++;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, level->width, level->height);
    uint32_t *pixel = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int y = 0; pixel && y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            const uint32_t texel = clv_mip_texel(level, x, y);
            *pixel++ = texel >> 24 == 255
                           ? texel
                           : clv_mix_colors(0, texel | 0xff000000, (texel >> 24) / 255.0);
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

void clv_draw_reference(cairo_t *cr, const ClvPlanView *view, const ClvReference *reference)
{
    if (!reference->image)
        return;
    const double wide = reference->width * view->scale;
    cairo_surface_t *image =
        clv_texture_to_surface(reference->image, (int)MIN(wide, REFERENCE_SIDE));
    const double width = cairo_image_surface_get_width(image),
                 height = cairo_image_surface_get_height(image);
    const ClvVec2 centre = clv_plan_to_pixel(view, reference->centre);
    /* Cairo cannot invert a matrix that shrinks the image to nothing. */
    if (wide >= 1 && fabs(centre.x) + fabs(centre.y) < 1e6) {
        cairo_save(cr);
        cairo_translate(cr, centre.x, centre.y);
        cairo_scale(cr, wide / width, wide / width);
        cairo_set_source_surface(cr, image, -width / 2, -height / 2);
        cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
        cairo_paint_with_alpha(cr, reference->opacity);
        cairo_restore(cr);
    }
    cairo_surface_destroy(image);
}
