/* The BVH in the form that rays run through: as many children a node as a vector has lanes.
 * Private to src/spatial.
 *
 * It is in floats, from the scene's centre and in extents. They only ever rule out what doubles
 * would: boxes are padded, and a ray too near an edge to call goes to clv_ray_pierces(). */
#pragma once

#include "base/cpu.h"
#include "spatial/structure.h"

constexpr int CLV_WIDE_MAX_LANES = 16;

/* A node is this many vectors, with a child in each lane. */
enum {
    CLV_WIDE_BOUNDS,       /* six of floats: the least and the greatest X, then Y, then Z */
    CLV_WIDE_CHILDREN = 6, /* twice a node's number, or twice a quad's plus 1 */
    CLV_WIDE_ORDERS,       /* four bits for each octant of directions: the lanes, far to near */
    CLV_WIDE_VECTORS,
};

/* A face, or a part of one that has more than four corners. */
typedef struct {
    alignas(32) float corners[3][4];
    uint32_t face;
    uint32_t more; /* 1 if the next quad is in the same leaf */
    ClvPlane plane;
} ClvQuad;

typedef ClvFaceHit ClvWideCastKernel(const ClvWide *wide, const ClvRay *ray,
                                     const ClvRayQuery *query);
typedef void ClvWideCastManyKernel(const ClvWide *wide, const ClvRay *rays, uint32_t count,
                                   const ClvRayQuery *query, ClvFaceHit *hits);
CLV_DECLARE_KERNEL(ClvWideCastKernel, clv_wide_cast);
CLV_DECLARE_KERNEL(ClvWideCastManyKernel, clv_wide_cast_many);

struct ClvWide {
    const ClvIndex *index;
    ClvWideCastKernel *cast;
    ClvWideCastManyKernel *cast_many;
    uint32_t *nodes;
    ClvQuad *quads;
    ClvVec3 centre;
    double scale;
    float doubt;         /* how far rounding and the margin may move a point */
    uint32_t stack_size; /* the most children that can wait at once */
    size_t bytes;
};

/* From the index's binary hierarchy, which must have a node. */
ClvWide *clv_wide_build(const ClvIndex *index);
void clv_wide_free(ClvWide *wide);
