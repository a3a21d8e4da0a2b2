/* The one scan converter. It works in doubles and snaps nothing, and two polygons that share an
 * edge compute the same crossings, so there are no cracks even at T-junctions. */
#include "base/simd_doubles.h"
#include "render/kernels.h"

/* So few that finding their pixels is as quick as asking whether any is open. */
constexpr int FEW_ROWS = 8;

/* A polygon of few chunks is small if its middle one is narrower than this. */
constexpr int SMALL_WIDTH = 14;

/* Rows from `top` up to `bottom`; each is the pixels from its left up to its right. */
typedef struct {
    int top, bottom;
    bool narrow;               /* no row is more than a chunk, and all are in one column */
    int left_edge, right_edge; /* of them all */
    int32_t left[CLV_BAND_ROWS], right[CLV_BAND_ROWS];
} Rows;

CLV_INLINE bool needs_clipping(const ClvPass *pass, ClvWinding winding)
{
    ClvSide sides = CLV_COPLANAR;
    for (int i = 2; i < pass->n_clip_planes; i++)
        sides |= clv_classify_winding(pass->clip_planes[i], winding, 0);
    return sides & CLV_FRONT;
}

/* Fills the band's corners, counted from the first pixel's centre. False when some are beyond the
 * near or the far plane. */
CLV_INLINE bool project(ClvBand *band, ClvWinding winding, ClvPair *min, ClvPair *max)
{
    const ClvView *view = &band->pass->view;
    const ClvPass *pass = band->pass;
    band->corners.count = 0;
    ClvVec2 *restrict corners = clv_array_extend(&band->corners, winding.count);
    ClvPair low = {HUGE_VAL, HUGE_VAL}, high = -low, nearest = low, farthest = high;
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 from = clv_sub(winding.points[i], view->position);
        ClvPair halves[2];
        for (int half = 0; half < 2; half++) {
            ClvPair column[4];
            memcpy(column, pass->camera[half], sizeof column);
            halves[half] = column[0] * from.x + column[1] * from.y + column[2] * from.z + column[3];
        }
        const ClvPair corner = halves[0] / halves[1][0] - (ClvPair){CLV_CENTRE_X, CLV_CENTRE_Y};
        memcpy(&corners[i], &corner, sizeof corner);
        nearest = clv_min_pair(nearest, halves[1]);
        farthest = clv_max_pair(farthest, halves[1]);
        low = clv_min_pair(low, corner);
        high = clv_max_pair(high, corner);
    }
    *min = low;
    *max = high;
    return nearest[1] >= view->near && farthest[1] <= view->far;
}

/* Only those that reach the band. Each is taken downward, as its other polygon takes it too. */
CLV_INLINE void list_edges(ClvBand *band)
{
    const ClvVec2 *corners = band->corners.at;
    band->edges.count = 0;
    clv_array_reserve(&band->edges, band->corners.count);
    ClvEdge *restrict edge = band->edges.at;
    const double top = band->top, bottom = band->bottom;
    for (uint32_t i = 0, before = band->corners.count - 1; i < band->corners.count; before = i++) {
        const bool rising = corners[i].y < corners[before].y;
        const uint32_t swap = (i ^ before) & -(uint32_t)rising;
        const ClvVec2 upper = corners[before ^ swap], lower = corners[i ^ swap];
        *edge = (ClvEdge){upper, lower.y, (lower.x - upper.x) / (lower.y - upper.y)};
        edge += (int)(lower.y > top) & (int)(upper.y < bottom);
    }
    band->edges.count = edge - band->edges.at;
}

/* A row crosses the edges that begin at or above it and end below it. */
CLV_INLINE void cross_rows(const ClvBand *band, Rows *rows)
{
    alignas(64) static const double steps[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int row = 0; row < rows->bottom - rows->top; row += CLV_DOUBLE_LANES) {
        const ClvDoubles y = *(const ClvDoubles *)steps + (double)(rows->top + row);
        ClvDoubles left = clv_doubles(HUGE_VAL), right = -left;
        CLV_EACH(edge, &band->edges) {
            const ClvDoubles x = edge->upper.x + (y - edge->upper.y) * edge->slope;
            left = clv_select_within(y, edge->upper.y, edge->lower, clv_min_doubles(x, left), left);
            right =
                clv_select_within(y, edge->upper.y, edge->lower, clv_max_doubles(x, right), right);
        }
        const ClvHalfInts ends[2] = {clv_ceil_within(left, rows->left_edge, rows->right_edge),
                                     clv_ceil_within(right, rows->left_edge, rows->right_edge)};
        memcpy(rows->left + row, &ends[0], sizeof ends[0]);
        memcpy(rows->right + row, &ends[1], sizeof ends[1]);
    }
}

/* The first pixel whose centre is at or after a coordinate; `low` if that is not a number. */
CLV_INLINE int32_t first_pixel(double coordinate, int low, int high)
{
    const double held =
        clv_min_pair(clv_max_pair((ClvPair){coordinate}, (ClvPair){low}), (ClvPair){high})[0];
    const int32_t whole = (int32_t)held;
    return whole + (whole < held);
}

/* Clips, projects and finds the rows. False when no pixel can come of it. */
CLV_INLINE bool scan(ClvBand *band, ClvWinding winding, bool masked, Rows *rows, bool *clipped)
{
    const ClvPass *pass = band->pass;
    ClvPair min, max;
    *clipped = !project(band, winding, &min, &max) || needs_clipping(pass, winding);
    if (*clipped) {
        clv_arena_reset(&band->arena);
        for (int i = 0; i < pass->n_clip_planes; i++)
            winding = clv_winding_clip(&band->arena, winding, pass->clip_planes[i], 0);
        if (winding.count == 0)
            return false;
        project(band, winding, &min, &max);
    }
    rows->top = first_pixel(min[1], band->top, band->bottom);
    rows->bottom = first_pixel(max[1], band->top, band->bottom);
    const int left = first_pixel(min[0], 0, pass->frame->width);
    const int right = first_pixel(max[0], 0, pass->frame->width);
    if (rows->top >= rows->bottom || left >= right)
        return false;
    rows->left_edge = left;
    rows->right_edge = right;
    rows->narrow = right - left <= CLV_CHUNK_PIXELS && left >> 6 == (right - 1) >> 6;
    if (masked && !(rows->narrow && rows->bottom - rows->top <= FEW_ROWS) &&
        !clv_any_open(band, left, right - 1, rows->top, rows->bottom - 1))
        return false;
    list_edges(band);
    cross_rows(band, rows);
    return true;
}

CLV_INLINE void close_pixels(ClvBand *band, int column, int row, uint64_t pixels)
{
    const uint64_t left = band->open[column][row] &= ~pixels;
    band->open_rows[column] ^= (uint64_t)(left == 0) << row;
    band->n_open -= left == 0;
}

CLV_INLINE ClvChunk chunk_at(int column, int y, uint64_t pixels)
{
    const int start = __builtin_ctzll(pixels | 1ULL << 63);
    const uint16_t lanes = pixels >> start;
    return (ClvChunk){(int16_t)(column * 64 + start), (int16_t)y, lanes,
                      31 - __builtin_clz(lanes | 1)};
}

/* Nothing about a small polygon's rows can be predicted, so this does not branch on them. */
CLV_INLINE ClvChunk *chunk_narrow_rows(ClvBand *band, const Rows *rows, bool masked, bool closing,
                                       ClvChunk *restrict chunk)
{
    const int column = rows->left_edge >> 6, n_rows = rows->bottom - rows->top;
    uint64_t *restrict open = band->open[column] + (rows->top - band->top), filled = 0;
    for (int i = 0; i < n_rows; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the rows are set */
        const int length = MAX(rows->right[i] - rows->left[i], 0);
        uint64_t pixels = ((1ULL << (length & 63)) - 1) << (rows->left[i] & 63);
        if (masked)
            pixels &= open[i];
        if (closing) {
            open[i] ^= pixels;
            filled |= (uint64_t)(open[i] == 0) << i;
        }
        *chunk = chunk_at(column, rows->top + i, pixels);
        chunk += pixels != 0;
    }
    filled = filled << (rows->top - band->top) & band->open_rows[column];
    band->open_rows[column] ^= filled;
    band->n_open -= __builtin_popcountll(filled);
    return chunk;
}

/* Appends the chunks of the rows' pixels; with `masked`, of those that are open; and with
 * `closing`, closes them too. No chunk crosses from one column into the next. */
CLV_INLINE void make_chunks(ClvBand *band, const Rows *rows, bool masked, bool closing)
{
    /* The shader reads a whole vector of chunks at a time. */
    clv_array_reserve(&band->chunks, (size_t)(rows->bottom - rows->top) * band->n_columns * 4 +
                                         MAX(CLV_LANES, CLV_SMALL_CHUNKS));
    ClvChunk *restrict chunk = band->chunks.at + band->chunks.count;
    if (rows->narrow) {
        band->chunks.count =
            chunk_narrow_rows(band, rows, masked, closing, chunk) - band->chunks.at;
        return;
    }
    for (int y = rows->top; y < rows->bottom; y++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the rows are set */
        const int left = rows->left[y - rows->top], right = rows->right[y - rows->top] - 1;
        const int row = y - band->top;
        if (left > right)
            continue;
        uint64_t from_left = UINT64_MAX << (left & 63);
        for (int column = left >> 6; column <= right >> 6; column++, from_left = UINT64_MAX) {
            uint64_t pixels = from_left;
            if (column == right >> 6)
                pixels &= UINT64_MAX >> (63 - (right & 63));
            if (masked)
                pixels &= band->open[column][row];
            if (!pixels)
                continue;
            if (closing)
                close_pixels(band, column, row, pixels);
            do {
                *chunk++ = chunk_at(column, y, pixels);
                pixels &= ~((uint64_t)UINT16_MAX << __builtin_ctzll(pixels));
            } while (pixels);
        }
    }
    band->chunks.count = chunk - band->chunks.at;
}

static void log_chunks(const ClvBand *band, uint32_t item, const ClvChunk *chunks, uint32_t count)
{
    const ClvFrameLog *log = band->pass->options->log;
    for (const ClvChunk *chunk = chunks; chunk < chunks + count; chunk++) {
        if (chunk->lanes)
            atomic_store_explicit(&log->drawn[item], 1, memory_order_relaxed);
        for (unsigned lanes = log->writes ? chunk->lanes : 0; lanes; lanes &= lanes - 1) {
            uint16_t *writes = &log->writes[(size_t)chunk->y * band->pass->frame->width + chunk->x +
                                            __builtin_ctz(lanes)];
            *writes += *writes < UINT16_MAX;
        }
    }
}

/* The shader is that of the band's next small polygon. */
CLV_INLINE void shade_or_queue(ClvBand *band, bool opaque, ClvChunk *chunks, uint32_t count)
{
    ClvSmall *small = &band->small[band->n_small];
    if (opaque && !small->shader.sky && small->shader.depth != CLV_DEPTH_TEST &&
        count <= CLV_SMALL_CHUNKS && chunks[count / 2].last < SMALL_WIDTH) {
        memcpy(small->chunks, chunks, sizeof small->chunks);
        small->count = count;
        if (++band->n_small == CLV_SMALL_BATCH)
            clv_shade_small(band);
        return;
    }
    /* Without a mask, what came earlier must be painted first. */
    if (band->pass->mask != CLV_MASK_COVERAGE && band->n_small > 0)
        clv_shade_small(band);
    clv_shade(band, &small->shader, chunks, count);
}

void clv_draw_polygon(ClvBand *band, ClvWinding winding, uint32_t face, uint32_t fragment)
{
    const ClvPass *pass = band->pass;
    const bool masked = pass->mask == CLV_MASK_COVERAGE;
    Rows rows;
    bool clipped;
    const uint32_t item = clv_draws_faces(pass->options->visibility) ? face : fragment;
    if ((pass->options->only && !pass->options->only[item]) ||
        !scan(band, winding, masked, &rows, &clipped))
        return;

    const ClvFinish finish =
        clv_world_material(pass->world, &pass->world->surfaces.faces.at[face])->finish;
    const bool opaque = finish != CLV_FINISH_CUTOUT && finish != CLV_FINISH_GLASS;
    const uint32_t first = band->chunks.count;
    if (masked && opaque)
        make_chunks(band, &rows, true, true);
    else
        make_chunks(band, &rows, masked, false);
    const uint32_t count = band->chunks.count - first;
    if (count == 0)
        return;

    ClvShader *shader = &band->small[band->n_small].shader;
    const bool near_eye = clipped && !pass->view.ortho;
    clv_prepare_face(pass, face, fragment, near_eye ? pass->view.position : winding.points[0],
                     shader);
    ClvChunk *chunks = band->chunks.at + first;
    const bool waits = masked && shader->blend;
    if (waits)
        clv_array_push(&band->deferred, {*shader, first, count});
    else
        shade_or_queue(band, opaque, chunks, count);
    if (G_UNLIKELY(pass->options->log))
        log_chunks(band, item, chunks, count);
    if (waits)
        return;
    for (uint32_t i = 0; masked && !opaque && i < count; i++)
        if (chunks[i].lanes)
            close_pixels(band, chunks[i].x >> 6, chunks[i].y - band->top,
                         (uint64_t)chunks[i].lanes << (chunks[i].x & 63));
    band->chunks.count = first;
}

void clv_draw_sheet(ClvBand *band, const ClvSheet *sheet)
{
    Rows rows;
    bool clipped;
    ClvPlane plane;
    if (!scan(band, sheet->winding, false, &rows, &clipped) ||
        !clv_winding_plane(sheet->winding, &plane))
        return;
    band->chunks.count = 0;
    make_chunks(band, &rows, false, false);
    ClvShader shader;
    clv_prepare_sheet(band->pass, plane, sheet->ink, &shader);
    const uint64_t shaded = band->pixels_shaded;
    clv_shade(band, &shader, band->chunks.at, band->chunks.count);
    band->pixels_shaded = shaded;
}
