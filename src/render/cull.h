/* What the walk does with a subtree, going by its box. A part of order_kernel.c. */
#pragma once

#include "base/simd_four.h"
#include "render/kernels.h"

/* A smaller subtree is cheaper to try polygon by polygon than to test as a box. */
constexpr int TESTED_FRAGMENTS = 3;

/* A cluster is a subtree of few fragments, whose box has few pixels for each. */
constexpr int CLUSTER_LEAST = 8;
constexpr int CLUSTER_MOST = 128;
constexpr int CLUSTER_PIXELS = 256;

/* The camera in floats, for the nodes' boxes. A pixel of margin covers the rounding. */
typedef struct {
    ClvFour shift;        /* from the tree's origin to the camera */
    ClvFour columns[4];   /* of the camera matrix, giving x, y, w and depth */
    ClvFour planes[2][4]; /* the band's frustum, four planes at a time: x, y, z and offset */
    float near;
} Culler;

CLV_INLINE Culler make_culler(const ClvBand *band)
{
    const ClvPass *pass = band->pass;
    const ClvView *view = &pass->view;
    const ClvVec3 shift = clv_sub(pass->world->bsp->origin, view->position);
    Culler culler = {.shift = {(float)shift.x, (float)shift.y, (float)shift.z},
                     .near = (float)view->near};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            culler.columns[i][row] = (float)pass->camera[row / 2][i][row % 2];

    ClvPlane planes[8];
    clv_view_frustum(view, clv_vec2(-1, band->top - 1), clv_vec2(view->width + 1, band->bottom + 1),
                     planes);
    planes[6] = pass->clip_planes[pass->n_clip_planes - 1];
    planes[7] = pass->clip_planes[pass->n_clip_planes - 2];
    for (int p = 0; p < 8; p++)
        for (int i = 0; i < 4; i++)
            culler.planes[p / 4][i][p % 4] =
                (float)(i < 3 ? planes[p].normal.at[i]
                              : clv_plane_distance(planes[p], view->position));
    return culler;
}

CLV_INLINE bool is_outside(const Culler *culler, ClvFour min, ClvFour max)
{
    ClvFourInts outside = {};
    for (int half = 0; half < 2; half++) {
        const ClvFour *plane = culler->planes[half];
        ClvFour nearest = plane[3];
        for (int axis = 0; axis < 3; axis++)
            nearest += clv_min_four(plane[axis] * min[axis], plane[axis] * max[axis]);
        outside |= nearest > 0;
    }
    return clv_any_of_four(outside);
}

/* The pixels that the box may cover. False when it reaches the near plane. */
CLV_INLINE bool project_box(const Culler *culler, ClvFour min, ClvFour max, ClvFour *low,
                            ClvFour *high)
{
    const ClvFour *columns = culler->columns;
    const ClvFour size = max - min;
    ClvFour corners[8] = {columns[3] + columns[0] * min[0] + columns[1] * min[1] +
                          columns[2] * min[2]};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 1 << axis; i++)
            corners[(1 << axis) + i] = corners[i] + columns[axis] * size[axis];

    ClvFour nearest = corners[0];
    *low = *high = corners[0] / corners[0][2];
    for (int i = 1; i < 8; i++) {
        const ClvFour pixel = corners[i] / corners[i][2];
        nearest = clv_min_four(nearest, corners[i]);
        *low = clv_min_four(*low, pixel);
        *high = clv_max_four(*high, pixel);
    }
    return nearest[3] >= culler->near;
}

CLV_INLINE bool is_occluded(const ClvBand *band, ClvFour low, ClvFour high)
{
    const ClvFour first = {0, (float)band->top};
    const ClvFour last = {(float)(band->pass->frame->width - 1), (float)(band->bottom - 1)};
    const ClvFourInts from =
        __builtin_convertvector(clv_min_four(clv_max_four(low - 1, first), last), ClvFourInts);
    const ClvFourInts to =
        __builtin_convertvector(clv_min_four(clv_max_four(high + 1, first), last), ClvFourInts);
    return !clv_any_open(band, from[0], to[0], from[1], to[1]);
}

CLV_INLINE ClvFour corner_of(const Culler *culler, const float corner[3])
{
    return (ClvFour){corner[0], corner[1], corner[2]} + culler->shift;
}

typedef enum {
    SKIP,
    ENTER,
    CLUSTER,
} Verdict;

CLV_INLINE Verdict judge(const ClvBand *band, const Culler *culler, uint32_t index)
{
    const ClvRenderOptions *options = band->pass->options;
    const ClvBspNode *node = &band->pass->world->bsp->nodes[index];
    const ClvFour min = corner_of(culler, node->min), max = corner_of(culler, node->max);
    if (options->frustum_culling && is_outside(culler, min, max))
        return SKIP;
    const uint32_t n_fragments = node->fragment_end - node->first_fragment;
    const bool occludes = band->pass->mask == CLV_MASK_COVERAGE && options->occlusion_culling;
    ClvFour low, high;
    if (n_fragments < (occludes ? TESTED_FRAGMENTS : CLUSTER_LEAST) ||
        !project_box(culler, min, max, &low, &high))
        return ENTER;
    if (occludes && is_occluded(band, low, high))
        return SKIP;
    const ClvFour size = high - low;
    return n_fragments >= CLUSTER_LEAST &&
                   MAX(n_fragments, node->node_end - index) <= CLUSTER_MOST &&
                   size[0] * size[1] < (float)(n_fragments * CLUSTER_PIXELS)
               ? CLUSTER
               : ENTER;
}
