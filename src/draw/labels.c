#include "draw/labels.h"

constexpr double FONT_PIXELS = 11.5;
constexpr int PADDING = 4;
constexpr int WIDEST = 480;

ClvLabeller clv_labeller(cairo_t *cr, int width, int height)
{
    return (ClvLabeller){.cr = cr, .size = {width, height}};
}

void clv_labeller_clear(ClvLabeller *labeller)
{
    g_clear_object(&labeller->layout);
    clv_array_clear(&labeller->taken);
}

/* Fonts are slow to load, so that waits for the first label. */
static ClvVec2 measure(ClvLabeller *labeller, const char *text)
{
    if (!labeller->layout) {
        g_autoptr(PangoFontDescription) font =
            pango_font_description_from_string("Cantarell, Sans Medium");
        pango_font_description_set_absolute_size(font, FONT_PIXELS * PANGO_SCALE);
        labeller->layout = pango_cairo_create_layout(labeller->cr);
        pango_layout_set_font_description(labeller->layout, font);
        pango_layout_set_single_paragraph_mode(labeller->layout, TRUE);
        pango_layout_set_width(labeller->layout, WIDEST * PANGO_SCALE);
        pango_layout_set_ellipsize(labeller->layout, PANGO_ELLIPSIZE_END);
    }
    int width, height;
    pango_layout_set_text(labeller->layout, text, -1);
    pango_layout_get_pixel_size(labeller->layout, &width, &height);
    return clv_vec2(width, height);
}

static void show(const ClvLabeller *labeller, double x, double y, uint32_t ink)
{
    clv_set_color(labeller->cr, ink);
    cairo_move_to(labeller->cr, x, y);
    pango_cairo_show_layout(labeller->cr, labeller->layout);
    cairo_new_path(labeller->cr);
}

void clv_draw_text(ClvLabeller *labeller, ClvVec2 at, const char *text, uint32_t ink)
{
    const ClvVec2 size = measure(labeller, text);
    show(labeller, at.x - size.x / 2, at.y - size.y / 2, ink);
}

static bool is_free(const ClvLabeller *labeller, ClvBox box)
{
    CLV_EACH(taken, &labeller->taken)
        if (clv_box_overlaps(*taken, box))
            return false;
    return true;
}

static void trace_pill(cairo_t *cr, ClvBox box)
{
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, i == 0 || i == 3 ? box.max.x - PADDING : box.min.x + PADDING,
                  i < 2 ? box.max.y - PADDING : box.min.y + PADDING, PADDING, i * G_PI_2,
                  (i + 1) * G_PI_2);
    cairo_close_path(cr);
}

bool clv_label(ClvLabeller *labeller, ClvVec2 at, const char *text, uint32_t ink, uint32_t paper)
{
    static const ClvVec2 moves[] = {{0, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    if (!(at.x >= 0 && at.y >= 0 && at.x <= labeller->size.x && at.y <= labeller->size.y))
        return false;
    const ClvVec2 size = clv_add2(measure(labeller, text), clv_vec2(2 * PADDING, 2));
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        const double x = at.x - size.x / 2 + moves[i].x * (size.x + 2),
                     y = at.y - size.y / 2 + moves[i].y * (size.y + 2);
        const ClvVec2 corner = {round(MAX(MIN(x, labeller->size.x - size.x), 0)),
                                round(MAX(MIN(y, labeller->size.y - size.y), 0))};
        const ClvBox box = {clv_lift(corner, 0), clv_lift(clv_add2(corner, size), 0)};
        if (!is_free(labeller, box))
            continue;
        clv_array_push(&labeller->taken, box);
        cairo_new_path(labeller->cr);
        trace_pill(labeller->cr, box);
        clv_fill_and_stroke(labeller->cr, paper, 0, 0);
        show(labeller, corner.x + PADDING, corner.y + 1, ink);
        return true;
    }
    return false;
}
