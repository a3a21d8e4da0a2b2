/* The one scan converter. It works in doubles and snaps nothing, and two polygons that share an
 * edge compute the same crossings, so there are no cracks even at T-junctions. */
#include "render/kernels.h"

/* Rows from `top` up to `bottom`; each is the pixels between its two crossings, in either order. */
typedef struct {
    int top, bottom;
    int32_t crossings[2][CLV_BAND_ROWS + 8];
} Rows;

/* The first pixel whose centre is at or after a coordinate that was counted from a centre. */
CLV_INLINE int32_t first_pixel(double coordinate, int low, int high)
{
    /* Written so that a coordinate that is not a number gives `low`. */
    const double held = coordinate > low ? (coordinate < high ? coordinate : high) : low;
    const int32_t whole = (int32_t)held;
    return whole + (whole < held);
}

CLV_INLINE bool needs_clipping(const ClvPass *pass, ClvWinding winding)
{
    ClvSide sides = CLV_COPLANAR;
    for (int i = 2; i < pass->n_clip_planes; i++)
        sides |= clv_classify_winding(pass->clip_planes[i], winding, 0);
    return sides & CLV_FRONT;
}

/* Fills the band's corners. False when some are beyond the near or the far plane. */
CLV_INLINE bool project(ClvBand *band, ClvWinding winding, ClvVec2 *min, ClvVec2 *max)
{
    const ClvView *view = &band->pass->view;
    band->corners.count = 0;
    ClvVec2 *restrict corners = clv_array_extend(&band->corners, winding.count);
    ClvVec2 low = {HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL};
    double nearest = HUGE_VAL, farthest = -HUGE_VAL;
    for (uint32_t i = 0; i < winding.count; i++) {
        const double depth = clv_view_depth(view, winding.points[i]);
        const ClvVec2 corner = corners[i] = clv_sub2(clv_view_project(view, winding.points[i]),
                                                     clv_vec2(CLV_CENTRE_X, CLV_CENTRE_Y));
        nearest = MIN(nearest, depth);
        farthest = MAX(farthest, depth);
        low = clv_vec2(MIN(low.x, corner.x), MIN(low.y, corner.y));
        high = clv_vec2(MAX(high.x, corner.x), MAX(high.y, corner.y));
    }
    *min = low;
    *max = high;
    return nearest >= view->near && farthest <= view->far;
}

CLV_INLINE void cross_rows(const ClvBand *band, Rows *rows)
{
    const int width = band->pass->frame->width;
    const ClvVec2 *corners = band->corners.at;
    ClvVec2 from = corners[band->corners.count - 1];
    int from_row = first_pixel(from.y, rows->top, rows->bottom);
    for (uint32_t i = 0; i < band->corners.count; i++) {
        const ClvVec2 to = corners[i];
        const int to_row = first_pixel(to.y, rows->top, rows->bottom);
        if (from_row != to_row) {
            const bool rising = to_row < from_row;
            const ClvVec2 upper = rising ? to : from, lower = rising ? from : to;
            const double slope = (lower.x - upper.x) / (lower.y - upper.y);
            int32_t *crossings = rows->crossings[rising];
            for (int y = MIN(from_row, to_row); y < MAX(from_row, to_row); y++)
                crossings[y - rows->top] = first_pixel(upper.x + (y - upper.y) * slope, 0, width);
        }
        from = to;
        from_row = to_row;
    }
}

/* Clips, projects and finds the rows. False when no pixel can come of it. */
CLV_INLINE bool scan(ClvBand *band, ClvWinding winding, bool masked, Rows *rows, bool *clipped)
{
    const ClvPass *pass = band->pass;
    ClvVec2 min, max;
    *clipped = !project(band, winding, &min, &max) || needs_clipping(pass, winding);
    if (*clipped) {
        clv_arena_reset(&band->arena);
        for (int i = 0; i < pass->n_clip_planes; i++)
            winding = clv_winding_clip(&band->arena, winding, pass->clip_planes[i], 0);
        if (winding.count == 0)
            return false;
        project(band, winding, &min, &max);
    }
    rows->top = first_pixel(min.y, band->top, band->bottom);
    rows->bottom = first_pixel(max.y, band->top, band->bottom);
    const int left = first_pixel(min.x, 0, pass->frame->width);
    const int right = first_pixel(max.x, 0, pass->frame->width);
    if (rows->top >= rows->bottom || left >= right ||
        (masked && !clv_any_open(band, left, right - 1, rows->top, rows->bottom - 1)))
        return false;
    cross_rows(band, rows);
    return true;
}

CLV_INLINE void close_pixels(ClvBand *band, int column, int row, uint64_t pixels)
{
    const uint64_t left = band->open[column][row] &= ~pixels;
    band->open_rows[column] ^= (uint64_t)(left == 0) << row;
    band->n_open -= left == 0;
}

/* Appends the chunks of the rows' pixels; with `masked`, of those that are open; and with
 * `closing`, closes them too. No chunk crosses from one column into the next. */
CLV_INLINE void make_chunks(ClvBand *band, const Rows *rows, bool masked, bool closing)
{
    /* The shader reads a whole vector of chunks at a time. */
    clv_array_reserve(&band->chunks,
                      (size_t)(rows->bottom - rows->top) * band->n_columns * 4 + CLV_LANES);
    ClvChunk *restrict chunk = band->chunks.at + band->chunks.count;
    for (int y = rows->top; y < rows->bottom; y++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a loop crosses rows twice */
        const int32_t a = rows->crossings[0][y - rows->top], b = rows->crossings[1][y - rows->top];
        const int left = MIN(a, b), right = MAX(a, b) - 1, row = y - band->top;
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
                const int start = __builtin_ctzll(pixels);
                const uint16_t lanes = pixels >> start;
                *chunk++ = (ClvChunk){(int16_t)(column * 64 + start), (int16_t)y, lanes,
                                      31 - __builtin_clz(lanes)};
                pixels &= ~((uint64_t)UINT16_MAX << start);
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

    ClvShader shader;
    const bool near_eye = clipped && !pass->view.ortho;
    clv_prepare_face(pass, face, fragment, near_eye ? pass->view.position : winding.points[0],
                     &shader);
    ClvChunk *chunks = band->chunks.at + first;
    const bool waits = masked && shader.blend;
    if (waits)
        clv_array_push(&band->deferred, {shader, first, count});
    else
        clv_shade(band, &shader, chunks, count);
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
