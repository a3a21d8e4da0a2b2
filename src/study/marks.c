#include "study/marks.h"

#define SIDE_TINT 0.32
#define COLORING 0.8
#define MANY_CUTS 8.0

const ClvName clv_coloring_names[CLV_N_COLORINGS] = {
    {"material", N_("Colour by Material")}, {"node", N_("Colour by Node")},
    {"depth", N_("Colour by Depth")},       {"cuts", N_("Colour by Number of Cuts")},
    {"fragment", N_("Colour by Fragment")},
};

void clv_marks_add_label(ClvMarks *marks, ClvVec3 at, uint32_t color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    clv_array_push(&marks->labels, {at, g_strdup_vprintf(format, arguments), color});
    va_end(arguments);
}

void clv_marks_clear(ClvMarks *marks)
{
    clv_overlay_clear(&marks->overlay);
    CLV_EACH(label, &marks->labels)
        g_free(label->text);
    clv_array_clear(&marks->labels);
    g_free(marks->caption);
    g_free(marks->tints.fragment_colors);
    *marks = (ClvMarks){0};
}

uint32_t clv_color_by_number(uint32_t number)
{
    /* Steps of the golden angle round the hues, at two lightnesses. */
    const double hue = fmod(number * 0.618033988749895, 1) * 2 * G_PI;
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++)
        color = color << 8 |
                (uint32_t)((number % 2 ? 165 : 135) + 85 * cos(hue - channel * 2 * G_PI / 3));
    return color;
}

uint32_t clv_color_by_amount(double amount)
{
    static const double stops[5][3] = {
        {52, 38, 110}, {48, 104, 160}, {36, 160, 140}, {130, 206, 84}, {252, 228, 48}};
    const double place = CLAMP(amount, 0, 1) * 4;
    const int stop = MIN((int)place, 3);
    uint32_t color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 |
                (uint32_t)(stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * (place - stop));
    return color;
}

static bool run_holds(ClvRun run, uint32_t number)
{
    return number - run.first < run.count;
}

static uint32_t coloring_of(const ClvTints *tints, uint32_t face, uint32_t fragment)
{
    const ClvBsp *bsp = tints->world->bsp;
    if (fragment == CLV_NO_FRAGMENT)
        return clv_color_by_number(face);
    const uint32_t node = bsp->fragments[fragment].node;
    switch (tints->coloring) {
    case CLV_COLOR_BY_NODE:
        return clv_color_by_number(node);
    case CLV_COLOR_BY_DEPTH:
        return clv_color_by_amount(bsp->nodes[node].depth / MAX(bsp->tree.depth - 1.0, 1));
    case CLV_COLOR_BY_CUTS:
        return clv_color_by_amount(log2(1.0 + bsp->face_cuts[face]) / log2(1 + MANY_CUTS));
    default:
        return clv_color_by_number(fragment);
    }
}

uint32_t clv_tints_color(uint32_t face, uint32_t fragment, const void *data)
{
    const ClvTints *tints = data;
    if (run_holds(tints->faces, face))
        return tints->face_color;
    if (tints->fragment_colors && fragment != CLV_NO_FRAGMENT && tints->fragment_colors[fragment])
        return tints->fragment_colors[fragment];
    if (tints->coloring != CLV_COLOR_BY_NOTHING)
        return clv_with_alpha(coloring_of(tints, face, fragment), COLORING);
    for (int side = 0; side < 2; side++)
        if (run_holds(tints->sides[side], fragment))
            return clv_with_alpha(side == CLV_FRONT_CHILD ? CLV_FRONT_COLOR : CLV_BACK_COLOR,
                                  SIDE_TINT);
    return 0;
}

bool clv_tints_are_empty(const ClvTints *tints)
{
    return tints->faces.count + tints->sides[0].count + tints->sides[1].count == 0 &&
           !tints->fragment_colors && tints->coloring == CLV_COLOR_BY_NOTHING;
}
