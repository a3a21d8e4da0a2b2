#include "study/marks.h"

#include "render/tracer.h"
#include "study/display.h"

constexpr double SIDE_TINT = 0.24;
constexpr double COLORING = 0.8;
constexpr double FATE = 0.62;

const ClvName clv_coloring_names[CLV_N_COLORINGS] = {
    {"material", N_("Colour by Material")},
    {"node", N_("Colour by Node")},
    {"depth", N_("Colour by Depth")},
    {"cuts", N_("Colour by Number of Cuts")},
};

void clv_marks_add_label(ClvMarks *marks, ClvVec3 at, uint32_t color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    clv_array_push(&marks->labels, {at, g_strdup_vprintf(format, arguments), color});
    va_end(arguments);
}

void clv_color_run(uint32_t *colors, ClvRun run, uint32_t color)
{
    for (uint32_t i = 0; i < run.count; i++)
        colors[run.first + i] = color;
}

uint32_t *clv_fill_colors(ClvMarks *marks, const ClvTree *tree, uint32_t color)
{
    g_free(marks->tints.fragment_colors);
    marks->tints.fragment_colors = g_new(uint32_t, tree->n_fragments + 1);
    clv_color_run(marks->tints.fragment_colors, (ClvRun){0, tree->n_fragments}, color);
    return marks->tints.fragment_colors;
}

void clv_marks_clear(ClvMarks *marks)
{
    clv_overlay_clear(&marks->overlay);
    CLV_EACH(label, &marks->labels)
        g_free(label->text);
    clv_array_clear(&marks->labels);
    g_free(marks->caption);
    g_free(marks->only);
    clv_report_unref(marks->tints.report);
    g_free(marks->tints.fragment_colors);
    *marks = (ClvMarks){};
}

static uint32_t coloring_of(const ClvTints *tints, uint32_t face, uint32_t fragment)
{
    const ClvBsp *bsp = tints->world->bsp;
    if (tints->coloring == CLV_COLOR_BY_CUTS)
        return clv_heat_color(0.1 +
                              0.9 * log2(1.0 + bsp->face_cuts[face]) / log2(1 + CLV_MANY_CUTS));
    const uint32_t node = bsp->fragments[fragment].node,
                   inspected = clv_bsp_inspected_node(bsp, node);
    if (tints->coloring == CLV_COLOR_BY_NODE || inspected == CLV_NO_NODE)
        return clv_color_by_number(inspected);
    return clv_heat_color(0.1 + 0.9 * bsp->nodes[clv_bsp_node_of(bsp, inspected)].depth /
                                    MAX(clv_bsp_inspected(bsp)->depth - 1.0, 1));
}

uint32_t clv_tints_color(uint32_t face, uint32_t fragment, const void *data)
{
    const ClvTints *tints = data;
    if (fragment == CLV_NO_FRAGMENT)
        return 0;
    if (tints->fragment_colors && tints->fragment_colors[fragment])
        return tints->fragment_colors[fragment];
    if (tints->report)
        return clv_with_alpha(
            clv_fates[tints->report->fates[tints->report->by_faces ? face : fragment]].color, FATE);
    if (tints->coloring != CLV_COLOR_BY_NOTHING)
        return clv_with_alpha(coloring_of(tints, face, fragment), COLORING);
    for (int side = 0; side < 2; side++)
        if (clv_run_holds(tints->sides[side], fragment))
            return clv_with_alpha(clv_side_color(side), SIDE_TINT);
    return 0;
}

bool clv_tints_are_empty(const ClvTints *tints)
{
    return tints->sides[0].count + tints->sides[1].count == 0 && !tints->fragment_colors &&
           !tints->report && tints->coloring == CLV_COLOR_BY_NOTHING;
}
