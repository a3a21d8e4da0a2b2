/* The story of one ray, for a timeline: the nodes that it visits, the faces that it tests, its hit,
 * and then its shadow rays and bounces, each with a story of its own. It is what the ray tracer
 * would do with the same options. */
#pragma once

#include "render/render.h"

/* A longer story is cut short here, and then has only its rays and what became of them. */
constexpr int CLV_MAX_PROBE_STEPS = 100000;

typedef enum {
    CLV_PROBE_CAST,   /* the first ray sets out */
    CLV_PROBE_SHADOW, /* a ray sets out toward a light */
    CLV_PROBE_BOUNCE, /* a ray is reflected */
    CLV_PROBE_PASS,   /* a ray goes on through glass */
    CLV_PROBE_VISIT,
    CLV_PROBE_TEST,
    CLV_PROBE_HIT,  /* for a shadow ray, the face that is in the way */
    CLV_PROBE_MISS, /* for a shadow ray, it reaches the light */
} ClvProbeKind;

typedef struct {
    ClvProbeKind kind;
    uint32_t ray;     /* which of the probe's */
    uint32_t node;    /* of clv_index_tree(), or CLV_NO_NODE */
    uint32_t face;    /* or CLV_NO_FACE */
    ClvBox box;       /* of the node, or of a grid's cell; else empty */
    ClvVec3 from, to; /* the part of the ray that the step is about */
    bool accepted;    /* a tested face is the best hit so far, at `to` */
    const char *sentence;
} ClvProbeStep;

typedef struct {
    ClvProbeKind kind; /* of the step in which it sets out */
    ClvVec3 from, to;  /* to its hit, its light, or a little past the scene */
    uint32_t face;     /* that it hits, or CLV_NO_FACE */
    uint32_t first_step;
} ClvProbeRay;

typedef struct {
    CLV_ARRAY(ClvProbeStep) steps;
    CLV_ARRAY(ClvProbeRay) rays;
    uint64_t n_visits, n_tests; /* in all, even when it is cut short */
    bool cut_short;
    GStringChunk *sentences;
} ClvProbe;

/* `index` is over the world's faces. For a pixel, the ray comes from clv_view_ray(). */
ClvProbe *clv_probe_new(const ClvWorld *world, const ClvIndex *index,
                        const ClvRenderOptions *options, const ClvRay *ray);
void clv_probe_free(ClvProbe *probe);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvProbe, clv_probe_free)
