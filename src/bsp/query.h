/* Questions that a BSP tree answers quickly. */
#pragma once

#include "bsp/bsp.h"

/* The points origin + t × direction, for t from `from` to `to`. */
typedef struct {
    ClvVec3 origin, direction;
    double from, to;
} ClvRay;

typedef struct {
    uint32_t fragment;
    double t;
    bool from_behind;
} ClvHit;

/* Returns false for a hit that the ray should pass through. */
typedef bool ClvHitFilter(const ClvHit *hit, const void *data);

/* The nearest fragment along the ray, met from either side; of coplanar ones, the latest.
 * `filter` may be null. */
bool clv_bsp_cast(const ClvBsp *bsp, const ClvRay *ray, ClvHitFilter *filter, const void *data,
                  ClvHit *hit);

/* Appends the fragments whose bounds and planes both meet the box. */
void clv_bsp_query_box(const ClvBsp *bsp, ClvBox box, ClvIndices *fragments);
