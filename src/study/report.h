/* What became of each item in one frame. Shared by reference count and immutable. */
#pragma once

#include "render/render.h"

typedef enum {
    CLV_FATE_DRAWN,
    CLV_FATE_CLIPPED, /* drawn, but partly outside the frustum */
    CLV_FATE_BACK_FACING,
    CLV_FATE_OUTSIDE,
    CLV_FATE_OCCLUDED, /* or too small to cover the centre of a pixel */
    CLV_FATE_HIDDEN,   /* the frame was told to leave it out */
    CLV_N_FATES,
} ClvFate;

typedef struct {
    const char *key;   /* in JSON */
    const char *title; /* for gettext */
    uint32_t color;
} ClvFateKind;

extern const ClvFateKind clv_fates[CLV_N_FATES];

typedef struct {
    ClvWorld *world;
    ClvView view;
    ClvVisibility visibility;
    bool by_faces; /* the items are whole faces; otherwise fragments */
    uint32_t n_items;
    uint8_t *fates;   /* ClvFate, by item */
    uint8_t *visited; /* by node of the world's whole tree */
    ClvIndices order; /* the items that were drawn, in the method's order */
    uint32_t counts[CLV_N_FATES];
    uint32_t nodes_visited;
    uint32_t skipped;      /* items outside or occluded that went with their subtree, untested */
    uint64_t pixels_shown; /* those that are not background */
    ClvRenderStats stats;
} ClvFrameReport;

/* Takes over the arrays of the log, which a frame with these options has just filled. */
ClvFrameReport *clv_report_new(ClvWorld *world, const ClvRenderOptions *options,
                               const ClvFrame *frame, ClvFrameLog *log, ClvRenderStats stats);
ClvFrameReport *clv_report_ref(ClvFrameReport *report);
void clv_report_unref(ClvFrameReport *report);

static inline uint32_t clv_report_face(const ClvFrameReport *report, uint32_t item)
{
    return report->by_faces ? item : report->world->bsp->fragments[item].face;
}

static inline ClvWinding clv_report_winding(const ClvFrameReport *report, uint32_t item)
{
    return report->by_faces ? clv_polygons_winding(&report->world->surfaces.polygons, item)
                            : clv_bsp_winding(report->world->bsp, item);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvFrameReport, clv_report_unref)
