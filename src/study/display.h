/* Frames that show the pipeline instead of, or on top of, the scene. Any thread may draw them. */
#pragma once

#include "study/report.h"

typedef enum {
    CLV_DISPLAY_SHADED,
    CLV_DISPLAY_WIREFRAME,
    CLV_DISPLAY_FRAGMENTS,
    CLV_DISPLAY_DEPTH,
    CLV_DISPLAY_OVERDRAW,
    CLV_DISPLAY_DIFFERENCE,
    CLV_N_DISPLAYS,
} ClvDisplay;

extern const ClvName clv_display_names[CLV_N_DISPLAYS];

/* All zero asks for the plain frame, at no cost. */
typedef struct {
    ClvDisplay display;
    bool normals, cut_edges;
    bool reports;
} ClvDiagnostics;

static inline bool clv_diagnostics_are_off(const ClvDiagnostics *diagnostics)
{
    return diagnostics->display == CLV_DISPLAY_SHADED && !diagnostics->normals &&
           !diagnostics->cut_edges && !diagnostics->reports;
}

/* The ends of a scale of clv_heat_color(). */
typedef struct {
    const char *title; /* translated and static; null for no legend */
    double low, high;
} ClvLegend;

typedef struct {
    ClvRenderStats stats;
    ClvFrameReport *report; /* the caller's to release; null if the diagnostics are off */
    ClvLegend legend;
    uint64_t differing; /* pixels that show another face than the exact picture does */
} ClvFindings;

/* clv_render() with diagnostics. They are the rasterizer's, so with any of them on, ray tracing
 * gives way to the tree. */
ClvFindings clv_render_diagnosed(ClvWorld *world, const ClvRenderOptions *asked,
                                 const ClvDiagnostics *diagnostics, const ClvFrame *frame);

/* A colour that tells neighbouring numbers apart. */
uint32_t clv_color_by_number(uint32_t number);
