/* Draws one band: the order of each visibility method, and the culling of whole subtrees. */
#include "render/kernels.h"

/* A smaller subtree is cheaper to try polygon by polygon than to test as a box. */
#define TESTED_FRAGMENTS 3

/* The camera in floats, for the nodes' boxes. A pixel of margin covers the rounding. */
typedef struct {
    ClvFour shift;        /* from the tree's origin to the camera */
    ClvFour columns[4];   /* of the camera matrix, giving x, y, w and depth */
    ClvFour planes[2][4]; /* the band's frustum, four planes at a time: x, y, z and offset */
    float near;
} Culler;

static Culler make_culler(const ClvBand *band)
{
    const ClvPass *pass = band->pass;
    const ClvView *view = &pass->view;
    const ClvRow *rows[4] = {&view->x, &view->y, &view->w, &view->depth};
    const ClvVec3 shift = clv_sub(pass->world->bsp->origin, view->position);
    Culler culler = {.shift = {(float)shift.x, (float)shift.y, (float)shift.z},
                     .near = (float)view->near};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            culler.columns[i][row] = (float)(i < 3 ? rows[row]->along.at[i] : rows[row]->constant);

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
    ClvFourInts outside = {0};
    for (int half = 0; half < 2; half++) {
        const ClvFour *plane = culler->planes[half];
        ClvFour nearest = plane[3];
        for (int axis = 0; axis < 3; axis++)
            nearest += clv_min_four(plane[axis] * min[axis], plane[axis] * max[axis]);
        outside |= nearest > 0;
    }
    return clv_any_of_four(outside);
}

CLV_INLINE bool is_occluded(const ClvBand *band, const Culler *culler, ClvFour min, ClvFour max)
{
    const ClvFour *columns = culler->columns;
    const ClvFour size = max - min;
    ClvFour corners[8] = {columns[3] + columns[0] * min[0] + columns[1] * min[1] +
                          columns[2] * min[2]};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 1 << axis; i++)
            corners[(1 << axis) + i] = corners[i] + columns[axis] * size[axis];

    ClvFour nearest = corners[0], low = corners[0] / corners[0][2], high = low;
    for (int i = 1; i < 8; i++) {
        const ClvFour pixel = corners[i] / corners[i][2];
        nearest = clv_min_four(nearest, corners[i]);
        low = clv_min_four(low, pixel);
        high = clv_max_four(high, pixel);
    }
    if (nearest[3] < culler->near)
        return false;
    const ClvFour first = {0, (float)band->top};
    const ClvFour last = {(float)(band->pass->frame->width - 1), (float)(band->bottom - 1)};
    const ClvFourInts from =
        __builtin_convertvector(clv_min_four(clv_max_four(low - 1, first), last), ClvFourInts);
    const ClvFourInts to =
        __builtin_convertvector(clv_min_four(clv_max_four(high + 1, first), last), ClvFourInts);
    return !clv_any_open(band, from[0], to[0], from[1], to[1]);
}

CLV_INLINE bool can_skip(const ClvBand *band, const Culler *culler, const ClvBspNode *node)
{
    const ClvRenderOptions *options = band->pass->options;
    const ClvFour min = (ClvFour){node->min[0], node->min[1], node->min[2]} + culler->shift;
    const ClvFour max = (ClvFour){node->max[0], node->max[1], node->max[2]} + culler->shift;
    if (options->frustum_culling && is_outside(culler, min, max))
        return true;
    return band->pass->mask == CLV_MASK_COVERAGE && options->occlusion_culling &&
           node->fragment_end - node->first_fragment >= TESTED_FRAGMENTS &&
           is_occluded(band, culler, min, max);
}

CLV_INLINE bool is_glass(const ClvPass *pass, uint32_t face)
{
    return clv_world_material(pass->world, &pass->world->surfaces.faces.at[face])->finish ==
           CLV_FINISH_GLASS;
}

/* Of overlapping fragments the later shows: it goes first front to back, and last otherwise. */
CLV_INLINE void draw_fragments(ClvBand *band, const ClvBspNode *node, double side,
                               bool front_to_back)
{
    const ClvPass *pass = band->pass;
    const ClvBsp *bsp = pass->world->bsp;
    for (uint32_t i = 0; i < node->n_fragments; i++) {
        const uint32_t fragment =
            node->first_fragment + (front_to_back ? node->n_fragments - 1 - i : i);
        const uint32_t face = bsp->fragments[fragment].face;
        const double own_side =
            face == node->splitter
                ? side
                : clv_eye_side(pass->view.eye, clv_bsp_fragment_plane(bsp, fragment));
        if (!clv_is_culled(pass->world, pass->options->cull, face, own_side) &&
            (pass->mask != CLV_MASK_DEPTH || is_glass(pass, face)))
            clv_draw_polygon(band, clv_bsp_winding(bsp, fragment), face, fragment);
    }
}

CLV_INLINE void walk_tree(ClvBand *band, bool front_to_back)
{
    const ClvPass *pass = band->pass;
    const ClvBsp *bsp = pass->world->bsp;
    const Culler culler = make_culler(band);
    const ClvFrameLog *log = pass->options->log;
    const bool stops_when_full = front_to_back && pass->options->occlusion_culling;
    clv_array_reserve(&band->pending, (size_t)bsp->tree.depth + 1);
    uint32_t *const bottom = band->pending.at, *top = bottom;
    uint32_t index = bsp->tree.n_nodes > 0 ? 0 : CLV_NO_NODE;
    for (;;) {
        while (index != CLV_NO_NODE && !can_skip(band, &culler, &bsp->nodes[index])) {
            const ClvBspNode *node = &bsp->nodes[index];
            *top++ = index;
            if (G_UNLIKELY(log))
                atomic_store_explicit(&log->visited[index], 1, memory_order_relaxed);
            index =
                node->children[(clv_eye_side(pass->view.eye, node->plane) < 0) == front_to_back];
        }
        if (top == bottom || (stops_when_full && band->n_open == 0))
            return;
        const ClvBspNode *node = &bsp->nodes[*--top];
        const double side = clv_eye_side(pass->view.eye, node->plane);
        draw_fragments(band, node, side, front_to_back);
        index = node->children[(side < 0) != front_to_back];
    }
}

static void draw_listed_faces(ClvBand *band)
{
    const ClvPass *pass = band->pass;
    CLV_EACH(listed, &pass->faces)
        if (listed->top < band->bottom && listed->bottom > band->top)
            clv_draw_polygon(band,
                             clv_polygons_winding(&pass->world->surfaces.polygons, listed->face),
                             listed->face, CLV_NO_FRAGMENT);
}

static void open_all(ClvBand *band)
{
    const int width = band->pass->frame->width, n_rows = band->bottom - band->top;
    for (int column = 0; column < band->n_columns; column++) {
        const uint64_t pixels = UINT64_MAX >> MAX(64 * (column + 1) - width, 0);
        for (int row = 0; row < n_rows; row++)
            band->open[column][row] = pixels;
        band->open_rows[column] = UINT64_MAX >> (64 - n_rows);
    }
    band->n_open = band->n_columns * n_rows;
}

static void fill_open(const ClvBand *band)
{
    const ClvInts color = clv_ints((int32_t)(band->pass->options->background | 0xff000000));
    for (int y = band->top; y < band->bottom && band->n_open > 0; y++) {
        for (int column = 0; column < band->n_columns; column++) {
            uint64_t pixels = band->open[column][y - band->top];
            for (int x = column * 64; pixels; x += CLV_LANES, pixels >>= CLV_LANES) {
                clv_store_masked(clv_band_pixels(band, y) + x, color, pixels & CLV_ALL_LANES);
                if (band->nearness)
                    clv_store_masked(clv_band_nearness(band, y) + x, clv_ints(0),
                                     pixels & CLV_ALL_LANES);
            }
        }
    }
}

static void draw_front_to_back(ClvBand *band)
{
    walk_tree(band, true);
    fill_open(band);
    while (band->deferred.count > 0) {
        const ClvDeferred *glass = &clv_array_pop(&band->deferred);
        clv_shade(band, &glass->shader, band->chunks.at + glass->first, glass->count);
    }
}

void CLV_KERNEL(clv_draw_band)(ClvBand *band)
{
    const ClvPass *pass = band->pass;
    band->chunks.count = 0;
    open_all(band);
    if (pass->mask == CLV_MASK_COVERAGE) {
        draw_front_to_back(band);
    } else {
        fill_open(band);
        draw_listed_faces(band);
        if (pass->walks_tree)
            walk_tree(band, false);
    }
    if (pass->options->overlay)
        CLV_EACH(sheet, &pass->options->overlay->sheets)
            clv_draw_sheet(band, sheet);
}
