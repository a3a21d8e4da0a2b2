/* The ray tracer: the rasterizer's picture with shadows and reflections, coarse at first and then
 * ever finer. One thread at a time may use a tracer; it shares its work among the job's threads.
 *
 *     clv_tracer_start(tracer, world, &options, width, height);   whenever anything changes
 *     while (!clv_tracer_is_finished(tracer) && clv_tracer_refine(tracer, job, null))
 *         clv_tracer_show(tracer, overlay, &frame);
 */
#pragma once

#include "render/render.h"

/* A heat map has one logarithmic scale, up to this, so that pictures of two indexes compare. */
constexpr int CLV_HOTTEST_COST = 10000;

constexpr int CLV_MAX_SAMPLES = 256;

typedef struct ClvTracer ClvTracer;

typedef struct {
    int block;            /* the pixels along the side of one sample; 0 before the first pass */
    int samples;          /* a pixel, once `block` is 1 */
    double heat_mean;     /* of a pixel */
    ClvRenderStats stats; /* of all passes since the start, without the index's build */
} ClvTracerState;

ClvTracer *clv_tracer_new(void);
void clv_tracer_free(ClvTracer *tracer);

/* Begins a picture, quickly. The index is kept for as long as the world and its settings stay the
 * same. The tracer holds a reference to the world and a copy of the options, whose tint data must
 * last; their overlay, `only` and log are not used. */
void clv_tracer_start(ClvTracer *tracer, ClvWorld *world, const ClvRenderOptions *options,
                      int width, int height);

/* One pass. The first is as coarse as it must be to keep up with a moving camera; the next ones
 * reach a sample a pixel, and the rest antialias. After a cancelled pass, the picture so far can
 * still be shown, and refined further. */
bool clv_tracer_refine(ClvTracer *tracer, ClvJob *job, GError **error);

/* All passes but the coarse ones. */
bool clv_tracer_finish(ClvTracer *tracer, ClvJob *job, GError **error);

bool clv_tracer_is_finished(const ClvTracer *tracer);
ClvTracerState clv_tracer_state(const ClvTracer *tracer);

/* Writes the picture so far into a frame of its size. A new overlay, which may be null, needs no
 * new rays. */
void clv_tracer_show(const ClvTracer *tracer, const ClvOverlay *overlay, const ClvFrame *frame);

/* 0xffRRGGBB for a share of the heat scale, from 0 to 1. It grows lighter all the way. */
uint32_t clv_heat_color(double share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvTracer, clv_tracer_free)
