/* One thread's share of a traced picture. Private to src/render. */
#pragma once

#include "render/optics.h"

constexpr int CLV_TILE_SIDE = 16;
constexpr int CLV_CACHED_SHADERS = 64;

typedef struct {
    ClvVec2 pixel;  /* counted from the first pixel's centre */
    ClvVec3 color;  /* 0 to 255 */
    float nearness; /* of the first face that is not glass */
    uint32_t cost;  /* steps and tests, in a heat map */
} ClvSample;

/* A hit on its way to a colour: texel × multiply × light + add, as in ClvShader. */
typedef struct {
    ClvVec3 multiply, light, add, weight;
    const ClvMipmaps *mipmaps;
    float at[3]; /* a ClvFootprint; for the sky, the direction */
    bool sky;
    uint32_t sample, texel;
} ClvHitShading;

typedef CLV_ARRAY(ClvPath) ClvPaths;

typedef struct {
    ClvPass pass;
    const ClvIndex *index;
    const ClvJob *job;
    ClvSample samples[CLV_TILE_SIDE * CLV_TILE_SIDE];
    uint32_t n_samples;
    ClvPaths paths, next, shadows;
    ClvIndices shaded;   /* for each shadow path, its hit */
    ClvIndices at_glass; /* for each path being cast, whether it ignored a pane */
    CLV_ARRAY(ClvRay) rays;
    CLV_ARRAY(ClvFaceHit) hits, blockers;
    CLV_ARRAY(ClvHitShading) shadings;
    uint32_t shader_keys[CLV_CACHED_SHADERS]; /* 1 + twice the face + its side; 0 for none */
    ClvShader shaders[CLV_CACHED_SHADERS];
    uint64_t pixels_shaded;
} ClvTile;

/* Fills in the samples, given their pixels. They mean nothing if the job was cancelled. */
typedef void ClvTraceTileKernel(ClvTile *tile);
CLV_DECLARE_KERNEL(ClvTraceTileKernel, clv_trace_tile);

/* Draws the overlay's sheets, and nothing else, into a band. */
CLV_DECLARE_KERNEL(ClvDrawBandKernel, clv_draw_sheets);
