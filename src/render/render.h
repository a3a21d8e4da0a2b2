/* The software rasterizer. It reads only what it is given, so any thread may render. */
#pragma once

#include "render/camera.h"
#include "render/overlay.h"
#include "scene/world.h"
#include "spatial/index.h"

/* Rows of 0xffRRGGBB pixels, as in a cairo RGB24 surface. */
typedef struct {
    uint32_t *pixels;
    int width, height;
    int stride; /* in pixels */
} ClvFrame;

typedef enum {
    CLV_VISIBILITY_BSP,
    CLV_VISIBILITY_BSP_PAINTER,
    CLV_VISIBILITY_PAINTER,
    CLV_VISIBILITY_ZBUFFER,
    CLV_VISIBILITY_RAYTRACE,
    CLV_N_VISIBILITIES,
} ClvVisibility;

typedef enum {
    CLV_SHADING_LIT,
    CLV_SHADING_UNLIT,
    CLV_N_SHADINGS,
} ClvShading;

typedef enum {
    CLV_FILTER_BILINEAR,
    CLV_FILTER_NEAREST,
    CLV_N_FILTERS,
} ClvFilter;

/* The winding, as seen on screen, that is dropped. */
typedef enum {
    CLV_CULL_CW,
    CLV_CULL_CCW,
    CLV_CULL_NONE,
    CLV_N_CULLS,
} ClvCull;

extern const ClvName clv_visibility_names[CLV_N_VISIBILITIES];
extern const ClvName clv_shading_names[CLV_N_SHADINGS];
extern const ClvName clv_filter_names[CLV_N_FILTERS];
extern const ClvName clv_cull_names[CLV_N_CULLS];

/* A 0xAARRGGBB colour to mix into a fragment; called from every rendering thread. Methods that
 * draw whole faces pass CLV_NO_FRAGMENT. */
typedef uint32_t ClvTintFunc(uint32_t face, uint32_t fragment, const void *data);

/* A method's items are what it draws: whole faces, or else the tree's fragments. */
static inline bool clv_draws_faces(ClvVisibility visibility)
{
    return visibility == CLV_VISIBILITY_PAINTER || visibility == CLV_VISIBILITY_ZBUFFER;
}

/* What the rasterizer did, for diagnostics. The caller supplies the arrays, zeroed. */
typedef struct {
    _Atomic uint8_t *visited; /* by node */
    _Atomic uint8_t *drawn;   /* by item: it wrote a pixel */
    float *nearness;          /* by pixel, row after row; may be null */
    uint16_t *writes;         /* the same */
    ClvIndices order;         /* gets the listed faces, for the methods that draw faces */
} ClvFrameLog;

typedef struct {
    ClvCamera camera;
    ClvVisibility visibility;
    ClvShading shading;
    ClvFilter filter;
    ClvCull cull;
    int depth_bits; /* of the Z-buffer */
    bool frustum_culling, occlusion_culling;
    uint32_t background; /* 0xRRGGBB */
    double low, high;    /* the scene is cut away below and above these heights */
    const ClvOverlay *overlay;
    double line_scale; /* pixels of the frame for each one of a line's width */
    ClvTintFunc *tint;
    const void *tint_data;
    const uint8_t *only; /* by item: which ones to draw; null for all */
    ClvFrameLog *log;    /* or null */
    int threads;         /* 0 for every core */
    /* The rest are for the ray tracer. */
    int samples;   /* a pixel; more than one antialias */
    bool heat_map; /* shows what each pixel's rays cost in `heat_index` */
    ClvIndexSettings heat_index;
} ClvRenderOptions;

typedef struct {
    double frame_ms;
    uint64_t pixels_shaded;
} ClvRenderStats;

ClvRenderOptions clv_render_options_default(ClvPose pose);

/* Writes every pixel of the frame. To trace rays it builds an index each time, which
 * render/tracer.h would keep. */
ClvRenderStats clv_render(const ClvWorld *world, const ClvRenderOptions *options,
                          const ClvFrame *frame);

/* The planes at which the rasterizer cuts polygons, in order: near, far, and any heights. The
 * sides of the frame need no cut, since the scan converter stops at them. Gives their number. */
constexpr int CLV_MAX_CLIP_PLANES = 4;
int clv_clip_planes(const ClvView *view, const ClvRenderOptions *options,
                    ClvPlane planes[CLV_MAX_CLIP_PLANES]);

/* Whether back-face culling drops the face; `side` is the eye's side of its plane. */
static inline bool clv_is_culled(const ClvWorld *world, ClvCull cull, uint32_t face, double side)
{
    /* Which way a face looks is a coin toss, and fetching it is slow. */
    const int two_sided = world->surfaces.any_two_sided && world->surfaces.faces.at[face].two_sided;
    const int dropped = (cull != CLV_CULL_NONE) & ((side < 0) == (cull == CLV_CULL_CW));
    return (side == 0) | (dropped & !two_sided);
}

/* Draws only the overlay, on a picture with each pixel's clv_view_nearness(), row after row. */
void clv_render_overlay(const ClvWorld *world, const ClvRenderOptions *options,
                        const ClvFrame *frame, float *nearness);

/* With unset pixels; rows start on cache lines. */
ClvFrame clv_frame_new(int width, int height);
void clv_frame_clear(ClvFrame *frame);

/* The frame as a PNG file. */
GBytes *clv_frame_encode(const ClvFrame *frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvFrame, clv_frame_clear)
