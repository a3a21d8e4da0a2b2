/* A bounding volume hierarchy over numbered boxes. Once built, any thread may query it. */
#pragma once

#include "geom/vec.h"

typedef struct ClvBvh ClvBvh;

/* Empty boxes are left out. */
ClvBvh *clv_bvh_build(const ClvBox *boxes, uint32_t count);
void clv_bvh_free(ClvBvh *bvh);

/* Appends the numbers of the boxes that touch `box`, in no order. */
void clv_bvh_query_box(const ClvBvh *bvh, ClvBox box, ClvIndices *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvBvh, clv_bvh_free)
