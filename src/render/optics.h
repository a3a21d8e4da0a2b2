/* How light gets about in the ray tracer: what a ray sees, its shadow rays and its bounces.
 * The tracer follows many paths at once by these rules, and the probe follows one. */
#pragma once

#include "render/band.h"

constexpr int CLV_MAX_BOUNCES = 8;

/* One straight stretch of the way from a pixel, or toward a light. */
typedef struct {
    ClvRay ray;
    ClvVec3 spread[2]; /* to the next pixel across and down, at depth 1 */
    double depth;      /* from the camera to the ray's origin, by way of the mirrors */
    ClvVec3 weight;    /* the share of the pixel's red, green and blue */
    ClvFaceHit pane;   /* the glass that it last went through, if `panes` > 0 */
    uint32_t sample;   /* for the caller */
    uint16_t panes;
    uint8_t bounces;
    bool to_light;
} ClvPath;

/* Where a path meets a face. */
typedef struct {
    ClvFaceHit hit;
    const ClvMaterial *material;
    ClvVec3 point;
    ClvVec3 normal; /* toward the ray */
    ClvVec3 start;  /* of new rays: near the point, but clear of its face and of those beside it */
    bool from_behind;
} ClvSpot;

/* What a hit reads from a texture. */
typedef struct {
    float u, v;
    float squared_span; /* for clv_mip_level() */
} ClvFootprint;

/* The functions below read only the world, the options and the view of a pass. */
ClvPass clv_optics_pass(const ClvWorld *world, const ClvRenderOptions *options, int width,
                        int height);

/* `pixel` is in pixel coordinates. */
ClvPath clv_path_from_pixel(const ClvPass *pass, ClvVec2 pixel);

/* A path along any ray, which sees the finest textures. */
ClvPath clv_path_from_ray(const ClvPass *pass, ClvRay ray);

/* False where it goes on as if the face were not there: culled, a hole, or a pane it has passed. */
bool clv_path_meets(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit);

ClvSpot clv_path_spot(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit);
ClvFootprint clv_path_footprint(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit,
                                const ClvMipmaps *mipmaps);

/* Gives how many paths go on, through glass first; `own` gets the share that the face shows itself.
 * An unlit picture has no reflections, so that it is the rasterizer's. */
int clv_path_scatter(const ClvPass *pass, const ClvPath *path, const ClvSpot *spot, double *own,
                     ClvPath next[2]);

/* The lights that may reach a spot: none when it is not lit. */
const uint32_t *clv_spot_lights(const ClvPass *pass, const ClvSpot *spot, uint32_t *count);

/* False when the light adds nothing. The shadow path's weight is the light that it would bring. */
bool clv_path_to_light(const ClvPass *pass, const ClvPath *path, const ClvSpot *spot,
                       const ClvLight *light, ClvPath *shadow);

/* Takes a shadow path through the face. False if no light gets through. */
bool clv_path_transmit(const ClvPass *pass, ClvPath *shadow, ClvFaceHit hit);

static inline const ClvMaterial *clv_face_material(const ClvPass *pass, uint32_t face)
{
    return clv_world_material(pass->world, &pass->world->surfaces.faces.at[face]);
}

static inline ClvVec3 clv_multiply(ClvVec3 a, ClvVec3 b)
{
    return clv_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}
