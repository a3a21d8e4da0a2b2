#include "views/captions.h"

#include "render/tracer.h"

constexpr int LEGEND_WIDTH = 220;
constexpr uint32_t INK = 0xffffffff;
constexpr uint32_t PAPER = 0xd0202228;

static void draw_findings(ClvLabeller *labeller, const ClvShot *shot)
{
    const ClvFindings *findings = &shot->findings;
    const double middle = labeller->size.x / 2, bottom = labeller->size.y;
    if (shot->diagnostics.display == CLV_DISPLAY_DIFFERENCE) {
        g_autofree char *text = g_strdup_printf(ngettext("%lu pixel differs from the exact picture",
                                                         "%lu pixels differ from the exact picture",
                                                         findings->differing),
                                                (unsigned long)findings->differing);
        clv_label(labeller, clv_vec2(middle, 16), text, INK, PAPER);
    }
    if (!findings->legend.title)
        return;
    for (int x = 0; x < LEGEND_WIDTH; x++) {
        cairo_rectangle(labeller->cr, round(middle) - LEGEND_WIDTH / 2.0 + x, bottom - 22, 1, 12);
        clv_fill_and_stroke(labeller->cr, clv_heat_color((double)x / LEGEND_WIDTH), 0, 0);
    }
    cairo_rectangle(labeller->cr, round(middle) - LEGEND_WIDTH / 2.0 - 0.5, bottom - 22.5,
                    LEGEND_WIDTH + 1, 13);
    clv_fill_and_stroke(labeller->cr, 0, INK, 1);
    g_autofree char *low = g_strdup_printf("%.4g", findings->legend.low),
                    *high = g_strdup_printf("%.5g", findings->legend.high);
    const char *const texts[3] = {low, findings->legend.title, high};
    for (int i = 0; i < 3; i++)
        clv_label(labeller, clv_vec2(middle + (i - 1) * LEGEND_WIDTH / 2.0, bottom - 36), texts[i],
                  INK, PAPER);
}

void clv_draw_captions(ClvLabeller *labeller, const ClvView *view, const ClvShot *shot)
{
    if (shot->caption)
        clv_label(labeller, clv_vec2(view->width / 2.0, view->height - 16), shot->caption, INK,
                  PAPER);
    CLV_EACH(label, &shot->marks->labels)
        if (!clv_view_outcode(view, label->at))
            clv_label(labeller, clv_view_project(view, label->at), label->text, INK,
                      label->color ? label->color | 0xe0000000 : PAPER);
    draw_findings(labeller, shot);
}
