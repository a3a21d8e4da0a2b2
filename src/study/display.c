#include "study/display.h"

#include "render/tracer.h"
#include "study/lineage.h"

constexpr int NORMAL_PIXELS = 22;
constexpr int LEAST_OVERDRAW_SCALE = 4;

const ClvName clv_display_names[CLV_N_DISPLAYS] = {
    {"shaded", N_("Shaded")},       {"wireframe", N_("Wireframe")},
    {"fragments", N_("Fragments")}, {"depth", N_("Depth")},
    {"overdraw", N_("Overdraw")},   {"difference", N_("Difference From Exact")},
};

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

static uint32_t tint_by_item(uint32_t face, uint32_t fragment, [[maybe_unused]] const void *data)
{
    return clv_with_alpha(clv_color_by_number(fragment == CLV_NO_FRAGMENT ? face : fragment), 0.88);
}

static uint32_t tint_dark([[maybe_unused]] uint32_t face, [[maybe_unused]] uint32_t fragment,
                          [[maybe_unused]] const void *data)
{
    return 0xec1e2228;
}

/* Spread over all the bits, so that faces behind glass stay apart. */
static uint32_t tint_by_face(uint32_t face, [[maybe_unused]] uint32_t fragment,
                             [[maybe_unused]] const void *data)
{
    return (face + 1) * 0x9e3779b1U | 0xff000000;
}

static uint32_t *row_of(const ClvFrame *frame, int y)
{
    return frame->pixels + (size_t)y * frame->stride;
}

static double depth_of(const ClvView *view, double nearness)
{
    const double span = view->far - view->near;
    return view->ortho ? view->far - nearness * span
                       : view->far * view->near / (nearness * span + view->near);
}

static ClvLegend show_depth(const ClvView *view, const ClvFrameLog *log, const ClvFrame *frame)
{
    float least = 1, most = 0;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++) {
        least = log->writes[i] ? MIN(least, log->nearness[i]) : least;
        most = MAX(most, log->nearness[i]);
    }
    const double near = depth_of(view, most), far = MAX(depth_of(view, least), near * (1 + 1e-6));
    for (int y = 0; y < frame->height; y++)
        for (size_t x = 0, i = (size_t)y * frame->width; x < (size_t)frame->width; x++, i++)
            if (log->writes[i])
                row_of(frame, y)[x] =
                    clv_heat_color((far - depth_of(view, log->nearness[i])) / (far - near));
    return (ClvLegend){_("Depth"), far, near};
}

static ClvLegend show_overdraw(const ClvFrameLog *log, const ClvFrame *frame)
{
    uint16_t most = LEAST_OVERDRAW_SCALE;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++)
        most = MAX(most, log->writes[i]);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            row_of(frame, y)[x] =
                clv_heat_color((double)log->writes[(size_t)y * frame->width + x] / most);
    return (ClvLegend){_("Times shaded"), 0, most};
}

/* Both pictures are drawn with a colour for each face, so that lighting and filtering cannot count.
 */
static uint64_t show_difference(const ClvWorld *world, ClvRenderOptions options,
                                const ClvFrame *frame)
{
    g_auto(ClvFrame) own = clv_frame_new(frame->width, frame->height),
                     exact = clv_frame_new(frame->width, frame->height);
    options.tint = tint_by_face;
    options.log = nullptr;
    clv_render(world, &options, &own);
    options.visibility = CLV_VISIBILITY_BSP;
    options.only = nullptr;
    clv_render(world, &options, &exact);
    uint64_t count = 0;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            const bool differs = row_of(&own, y)[x] != row_of(&exact, y)[x];
            const uint32_t dimmed = 0xff000000 | (row_of(frame, y)[x] >> 1 & 0x7f7f7f);
            row_of(frame, y)[x] = differs ? 0xffff2d3a : dimmed;
            count += differs;
        }
    }
    return count;
}

static void add_lines(const ClvFrameReport *report, const ClvDiagnostics *diagnostics,
                      ClvOverlay *lines)
{
    const ClvWorld *world = report->world;
    const bool wireframe = diagnostics->display == CLV_DISPLAY_WIREFRAME;
    CLV_EACH(item, &report->order) {
        const ClvWinding winding = clv_report_winding(report, *item);
        const ClvVec3 centre = clv_winding_centre(winding);
        const ClvVec3 normal =
            world->surfaces.polygons.list.at[clv_report_face(report, *item)].plane.normal;
        const ClvVec3 tip =
            clv_advance(centre, normal, NORMAL_PIXELS * clv_view_pixel_size(&report->view, centre));
        if (wireframe)
            clv_overlay_add_loop(lines, winding, (ClvInk){0xffe4e8f0, 0.12F, 1});
        if (diagnostics->cut_edges && !report->by_faces)
            clv_add_cut_edges(&world->bsp->tree, *item,
                              (ClvInk){CLV_CUT_COLOR | 0xff000000, 0, 1.5F}, lines);
        if (diagnostics->normals) {
            clv_overlay_add_line(lines, centre, tip,
                                 (ClvInk){CLV_FRONT_COLOR | 0xff000000, 0.3F, 2});
            clv_overlay_add_line(lines, clv_lerp(centre, tip, 0.9), tip,
                                 (ClvInk){0xffffffff, 0.3F, 3});
        }
    }
}

static void draw_lines(const ClvWorld *world, ClvRenderOptions options, const ClvOverlay *overlay,
                       const ClvFrame *frame, float *nearness)
{
    options.overlay = overlay;
    if (overlay && overlay->lines.count + overlay->sheets.count > 0)
        clv_render_overlay(world, &options, frame, nearness);
}

ClvFindings clv_render_diagnosed(ClvWorld *world, const ClvRenderOptions *asked,
                                 const ClvDiagnostics *diagnostics, const ClvFrame *frame)
{
    if (clv_diagnostics_are_off(diagnostics))
        return (ClvFindings){.stats = clv_render(world, asked, frame)};
    const ClvDisplay display = diagnostics->display;
    const size_t n_pixels = (size_t)frame->width * frame->height;
    g_autofree float *nearness = g_new(float, n_pixels);
    g_autofree uint16_t *writes = g_new0(uint16_t, n_pixels);
    ClvFrameLog log = {g_malloc0(world->bsp->tree.n_nodes + 1),
                       g_malloc0(world->bsp->tree.n_fragments + 1),
                       nearness,
                       writes,
                       {}};
    ClvRenderOptions options = *asked;
    options.visibility =
        asked->visibility == CLV_VISIBILITY_RAYTRACE ? CLV_VISIBILITY_BSP : asked->visibility;
    options.log = &log;
    options.overlay = nullptr;
    options.tint = display == CLV_DISPLAY_FRAGMENTS   ? tint_by_item
                   : display == CLV_DISPLAY_WIREFRAME ? tint_dark
                                                      : asked->tint;

    ClvFindings findings = {.stats = clv_render(world, &options, frame)};
    findings.report = clv_report_new(world, &options, frame, &log, findings.stats);
    clv_array_clear(&log.order);
    if (display == CLV_DISPLAY_DEPTH)
        findings.legend = show_depth(&findings.report->view, &log, frame);
    else if (display == CLV_DISPLAY_OVERDRAW)
        findings.legend = show_overdraw(&log, frame);
    else if (display == CLV_DISPLAY_DIFFERENCE)
        findings.differing = show_difference(world, options, frame);

    g_auto(ClvOverlay) lines = {};
    if (display == CLV_DISPLAY_WIREFRAME || diagnostics->normals || diagnostics->cut_edges)
        add_lines(findings.report, diagnostics, &lines);
    draw_lines(world, options, &lines, frame, nearness);
    draw_lines(world, options, asked->overlay, frame, nearness);
    return findings;
}
