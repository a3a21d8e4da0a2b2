/* Draws one band: the order of each visibility method. */
#include "render/cull.h"

constexpr int FETCHED_AHEAD = 4;

CLV_INLINE bool is_glass(const ClvPass *pass, uint32_t face)
{
    return clv_world_material(pass->world, &pass->world->surfaces.faces.at[face])->finish ==
           CLV_FINISH_GLASS;
}

/* Whether the method draws the fragment; `side` is the eye's side of its node. */
CLV_INLINE bool is_wanted(const ClvPass *pass, const ClvBspNode *node, double side,
                          uint32_t fragment)
{
    const ClvBsp *bsp = pass->world->bsp;
    const uint32_t face = bsp->fragments[fragment].face;
    if (face != node->splitter)
        side = clv_eye_side(pass->view.eye, clv_bsp_fragment_plane(bsp, fragment));
    return (pass->mask != CLV_MASK_DEPTH || is_glass(pass, face)) &&
           !clv_is_culled(pass->world, pass->options->cull, face, side);
}

/* Of overlapping fragments the later shows: it goes first front to back, and last otherwise. */
CLV_INLINE uint32_t nth_fragment(const ClvBspNode *node, uint32_t n, bool front_to_back)
{
    return node->first_fragment + (front_to_back ? node->n_fragments - 1 - n : n);
}

CLV_INLINE void draw_fragment(ClvBand *band, uint32_t fragment)
{
    const ClvBsp *bsp = band->pass->world->bsp;
    clv_draw_polygon(band, clv_bsp_winding(bsp, fragment), bsp->fragments[fragment].face, fragment);
}

CLV_INLINE void log_visit(const ClvPass *pass, uint32_t node)
{
    if (G_UNLIKELY(pass->options->log))
        atomic_store_explicit(&pass->options->log->visited[node], 1, memory_order_relaxed);
}

CLV_INLINE void prefetch_fragment(const ClvWorld *world, uint32_t index)
{
    const ClvFragment *fragment = &world->bsp->fragments[index];
    const ClvFace *face = &world->surfaces.faces.at[fragment->face];
    __builtin_prefetch(&world->bsp->points[fragment->first]);
    __builtin_prefetch(&world->bsp->points[fragment->first + 2].z);
    __builtin_prefetch(&world->surfaces.polygons.list.at[fragment->face].plane);
    __builtin_prefetch(&world->surfaces.polygons.list.at[fragment->face].plane.offset);
    __builtin_prefetch(face);
    __builtin_prefetch(&face->two_sided);
}

/* Draws a cluster in the walk's order, without the walk: its nodes lie together in preorder, so
 * each can tell its children where they go. That spares the branches, and fetches memory ahead. */
CLV_INLINE void draw_cluster(ClvBand *band, const Culler *culler, uint32_t root, bool front_to_back)
{
    const ClvPass *pass = band->pass;
    const ClvBspNode *nodes = pass->world->bsp->nodes;
    const uint32_t count = nodes[root].fragment_end - nodes[root].first_fragment;
    uint32_t starts[CLUSTER_MOST + 1], order[CLUSTER_MOST] = {};
    starts[0] = 0;
    for (const char *line = (const char *)&nodes[root];
         line < (const char *)&nodes[nodes[root].node_end]; line += 64)
        __builtin_prefetch(line);
    for (uint32_t i = 0; i < count; i += 64 / sizeof(ClvFragment))
        __builtin_prefetch(&pass->world->bsp->fragments[nodes[root].first_fragment + i]);
    for (uint32_t index = root; index < nodes[root].node_end; index++) {
        const ClvBspNode *node = &nodes[index];
        const double side = clv_eye_side(pass->view.eye, node->plane);
        const bool in_view =
            !pass->options->frustum_culling ||
            !is_outside(culler, corner_of(culler, node->min), corner_of(culler, node->max));
        const int slot = (side < 0) == front_to_back;
        const uint32_t before = node->children[slot], after = node->children[!slot];
        /* A missing child's number is the largest, and it gets the spare place. */
        const ClvBspNode *first = &nodes[before == CLV_NO_NODE ? index : before];
        uint32_t place = starts[MIN(before - root, CLUSTER_MOST)] = starts[index - root];
        place += (first->fragment_end - first->first_fragment) & -(uint32_t)(before != CLV_NO_NODE);
        for (uint32_t i = 0; i < node->n_fragments; i++) {
            const uint32_t fragment = nth_fragment(node, i, front_to_back);
            order[place++] =
                fragment | -(uint32_t)!(in_view & is_wanted(pass, node, side, fragment));
        }
        starts[MIN(after - root, CLUSTER_MOST)] = place;
        if (pass->options->log && in_view)
            log_visit(pass, index);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[kept] = order[i];
        kept += order[i] != CLV_NO_FRAGMENT;
    }
    for (uint32_t i = 0; i < MIN(kept, FETCHED_AHEAD); i++)
        prefetch_fragment(pass->world, order[i]);
    for (uint32_t i = 0; i < kept; i++) {
        prefetch_fragment(pass->world, order[MIN(i + FETCHED_AHEAD, kept - 1)]);
        draw_fragment(band, order[i]);
    }
}

CLV_INLINE void walk_tree(ClvBand *band, bool front_to_back)
{
    const ClvPass *pass = band->pass;
    const ClvBsp *bsp = pass->world->bsp;
    const Culler culler = make_culler(band);
    const bool stops_when_full = front_to_back && pass->options->occlusion_culling;
    clv_array_reserve(&band->pending, (size_t)bsp->tree.depth + 1);
    uint32_t *const bottom = band->pending.at, *top = bottom;
    uint32_t index = bsp->tree.n_nodes > 0 ? 0 : CLV_NO_NODE;
    for (;;) {
        Verdict verdict = SKIP;
        while (index != CLV_NO_NODE && (verdict = judge(band, &culler, index)) == ENTER) {
            const ClvBspNode *node = &bsp->nodes[index];
            *top++ = index;
            log_visit(pass, index);
            index =
                node->children[(clv_eye_side(pass->view.eye, node->plane) < 0) == front_to_back];
        }
        if (verdict == CLUSTER)
            draw_cluster(band, &culler, index, front_to_back);
        if (top == bottom || (stops_when_full && band->n_open == 0))
            return;
        const ClvBspNode *node = &bsp->nodes[*--top];
        const double side = clv_eye_side(pass->view.eye, node->plane);
        for (uint32_t i = 0; i < node->n_fragments; i++)
            if (is_wanted(pass, node, side, nth_fragment(node, i, front_to_back)))
                draw_fragment(band, nth_fragment(node, i, front_to_back));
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
    clv_shade_small(band);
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
        clv_shade_small(band);
    }
    if (pass->options->overlay)
        CLV_EACH(sheet, &pass->options->overlay->sheets)
            clv_draw_sheet(band, sheet);
}
