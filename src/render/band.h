/* A band of rows, which one thread draws from start to finish. Private to src/render.
 *
 *     order_kernel.c   which polygons, in what order; cull.h judges the subtrees
 *     scan_kernel.c    polygon → clipped → projected → chunks of up to 16 pixels of a row
 *     prepare_kernel.c face → shader
 *     shade_kernel.c   chunks → pixels
 */
#pragma once

#include "base/cpu.h"
#include "render/render.h"

constexpr int CLV_BAND_ROWS = 64;
constexpr int CLV_CHUNK_PIXELS = 16;
constexpr int CLV_SMALL_CHUNKS = 8;
constexpr int CLV_SMALL_BATCH = 16;

/* Pixel centres sit a hair off the half, so that edges at round numbers do not run through them,
 * where rounding could give a pixel to neither side of a T-junction. */
constexpr double CLV_CENTRE_X = 0.500011;
constexpr double CLV_CENTRE_Y = 0.500007;

/* A function of the pixel: constant + x × across + y × down, from the pixel's corner. */
typedef struct {
    float constant, across, down, unused;
} ClvGradient;

typedef struct {
    int16_t x, y;
    uint16_t lanes; /* bit i is pixel x + i; bit 0 is set when it is made */
    uint16_t last;  /* its highest bit then */
} ClvChunk;

typedef CLV_ARRAY(ClvChunk) ClvChunks;

typedef enum {
    CLV_DEPTH_UNUSED,
    CLV_DEPTH_RECORD,  /* for overlays to compare with */
    CLV_DEPTH_TEST,    /* the Z-buffer method */
    CLV_DEPTH_OVERLAY, /* the recorded depth dims the polygon */
} ClvDepthUse;

/* All that the shader knows of one polygon. */
typedef struct {
    ClvGradient u, v, q; /* texture coordinates over w, and 1 / w */
    ClvGradient nearness;
    ClvGradient position[3]; /* from the camera, over w */
    const ClvMipmaps *mipmaps;
    bool nearest, cutout, sky, blend, modulate;
    ClvDepthUse depth;
    float multiply[3], add[3]; /* pixel = texel × multiply × light + add */
    float ambient;
    float opacity, hidden_opacity;
    ClvPlane plane; /* facing the eye */
    const uint32_t *lights;
    uint32_t n_lights;
} ClvShader;

/* How a visibility method keeps a polygon from painting over a nearer one. */
typedef enum {
    CLV_MASK_COVERAGE, /* only pixels that are still open are drawn */
    CLV_MASK_NONE,     /* nearer polygons come later */
    CLV_MASK_DEPTH,
} ClvMask;

typedef struct {
    ClvVec2 from, to;
    float from_nearness, to_nearness;
    ClvInk ink;
} ClvScreenLine;

/* A whole face, and the rows that it may touch. */
typedef struct {
    uint32_t face;
    int16_t top, bottom;
    float depth;
} ClvListedFace;

/* What the bands of one frame share. */
typedef struct {
    const ClvWorld *world;
    const ClvRenderOptions *options;
    const ClvFrame *frame;
    ClvView view;
    double camera[2][4][2]; /* the view's matrix by columns: x with y, and w with depth */
    double rays[3][4];      /* by axis: the first pixel's ray, and the steps across and down */
    ClvMask mask;
    bool walks_tree, records_depth;
    float depth_steps; /* nearness is stored in this many steps */
    /* An overlay shows where its nearness × factor + slack reaches the scene's. */
    float depth_slack_factor, depth_slack;
    ClvPlane
        clip_planes[CLV_MAX_CLIP_PLANES]; /* near, far and the heights; what is in front goes */
    int n_clip_planes;
    CLV_ARRAY(ClvListedFace) faces; /* for the methods that draw whole faces */
    CLV_ARRAY(ClvScreenLine) lines;
} ClvPass;

/* An edge of a projected polygon. */
typedef struct {
    ClvVec2 upper;
    double lower; /* its y */
    double slope; /* x for each y */
} ClvEdge;

/* Glass waits with the pixels that were open when it was met. */
typedef struct {
    ClvShader shader;
    uint32_t first, count; /* its run of the band's chunks */
} ClvDeferred;

/* A small opaque polygon that has its pixels, and waits to be shaded with others. */
typedef struct {
    ClvShader shader;
    ClvChunk chunks[CLV_SMALL_CHUNKS];
    uint32_t count;
} ClvSmall;

typedef struct {
    const ClvPass *pass;
    int top, bottom;
    int n_columns; /* of 64 pixels */
    /* One bit a pixel that is still to be drawn: a word a row, a column after the other. */
    uint64_t (*open)[CLV_BAND_ROWS];
    uint64_t *open_rows; /* for each column, one bit a row that has an open pixel */
    uint32_t n_open;     /* words that are not 0 */
    float *nearness;     /* rows of the frame's width, or null */
    ClvArena arena;
    ClvPoints2 corners;
    CLV_ARRAY(ClvEdge) edges;
    ClvChunks chunks; /* the deferred ones, then the current polygon's */
    CLV_ARRAY(ClvDeferred) deferred;
    ClvSmall small[CLV_SMALL_BATCH];
    uint32_t n_small;
    ClvIndices pending;
    uint64_t pixels_shaded;
} ClvBand;

typedef void ClvDrawBandKernel(ClvBand *band);
CLV_DECLARE_KERNEL(ClvDrawBandKernel, clv_draw_band);

/* Fills the pass's list with the faces that culling leaves. */
void clv_list_faces(ClvPass *pass, bool far_first, int threads);

/* Clips and projects the overlay's lines into the pass. */
void clv_project_lines(ClvPass *pass);
void clv_draw_lines(ClvBand *band);

static inline uint32_t *clv_band_pixels(const ClvBand *band, int y)
{
    return band->pass->frame->pixels + (size_t)y * band->pass->frame->stride;
}

static inline float *clv_band_nearness(const ClvBand *band, int y)
{
    return band->nearness + (size_t)(y - band->top) * band->pass->frame->width;
}
