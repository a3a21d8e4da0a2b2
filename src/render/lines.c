/* Antialiased overlay lines, dimmed where the scene is in front of them. */
#include "geom/segment.h"
#include "render/band.h"

static bool clip_to_depths(const ClvPass *pass, ClvVec3 ends[2])
{
    for (int i = 0; i < 2; i++) {
        const double from = clv_plane_distance(pass->clip_planes[i], ends[0]);
        const double to = clv_plane_distance(pass->clip_planes[i], ends[1]);
        if (from > 0 && to > 0)
            return false;
        if (from > 0 || to > 0)
            ends[to > 0] = clv_lerp(ends[0], ends[1], from / (from - to));
    }
    return true;
}

void clv_project_lines(ClvPass *pass)
{
    const ClvView *view = &pass->view;
    CLV_EACH(line, &pass->options->overlay->lines) {
        ClvVec3 ends[2] = {line->from, line->to};
        if (!clip_to_depths(pass, ends))
            continue;
        const ClvSegment whole = {clv_view_project(view, ends[0]), clv_view_project(view, ends[1])};
        ClvInk ink = line->ink;
        ink.width *= (float)pass->options->line_scale;
        const double margin = ink.width, length = clv_distance2(whole.from, whole.to);
        ClvSegment part = whole;
        if (!(length > 1e-3) ||
            !clv_segment_clip(&part, clv_vec2(-margin, -margin),
                              clv_vec2(view->width + margin, view->height + margin)))
            continue;
        const double first = clv_view_nearness(view, clv_view_depth(view, ends[0]));
        const double rise =
            (clv_view_nearness(view, clv_view_depth(view, ends[1])) - first) / length;
        clv_array_push(
            &pass->lines,
            {part.from, part.to,
             (float)(first + rise * clv_distance2(whole.from, part.from)) * pass->depth_steps,
             (float)(first + rise * clv_distance2(whole.from, part.to)) * pass->depth_steps, ink});
    }
}

/* A line on a slanted face is behind some of the pixels around it, but never behind them all. */
static bool is_hidden(const ClvBand *band, int x, int y, float nearness)
{
    const ClvPass *pass = band->pass;
    const float *row = clv_band_nearness(band, y);
    const float sideways = MIN(row[MAX(x - 1, 0)], row[MIN(x + 1, pass->frame->width - 1)]);
    const float above = clv_band_nearness(band, MAX(y - 1, band->top))[x];
    const float below = clv_band_nearness(band, MIN(y + 1, band->bottom - 1))[x];
    return nearness * pass->depth_slack_factor + pass->depth_slack <
           MIN(sideways, MIN(above, below));
}

static void blend(uint32_t *pixel, uint32_t color, float alpha)
{
    const uint32_t share = (uint32_t)(alpha * 256), rest = 256 - share;
    const uint32_t red_blue = (*pixel & 0xff00ff) * rest + (color & 0xff00ff) * share;
    const uint32_t green = (*pixel & 0xff00) * rest + (color & 0xff00) * share;
    *pixel = 0xff000000 | (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Each pixel is covered by how far its centre is from the segment. */
static void draw_line(const ClvBand *band, const ClvScreenLine *line)
{
    const float reach = line->ink.width / 2 + 0.5F, alpha = (float)(line->ink.color >> 24) / 255;
    const float x0 = (float)line->from.x - 0.5F, y0 = (float)line->from.y - 0.5F;
    const float dx = (float)(line->to.x - line->from.x), dy = (float)(line->to.y - line->from.y);
    const float top = MIN(y0, y0 + dy) - reach, bottom = MAX(y0, y0 + dy) + reach;
    if (bottom < (float)band->top || top > (float)band->bottom)
        return;
    const float per_length = 1 / MAX(dx * dx + dy * dy, 1e-12F);
    const bool level = fabsf(dy) < 1e-3F;
    for (int y = MAX((int)(top + 1), band->top); y <= MIN((int)bottom, band->bottom - 1); y++) {
        const float down = (float)y - y0;
        const float enter = level ? 0 : CLAMP((down - reach) / dy, 0, 1);
        const float leave = level ? 1 : CLAMP((down + reach) / dy, 0, 1);
        const int left = MAX((int)(x0 + MIN(dx * enter, dx * leave) - reach + 1), 0);
        const int right =
            MIN((int)(x0 + MAX(dx * enter, dx * leave) + reach), band->pass->frame->width - 1);
        for (int x = left; x <= right; x++) {
            const float across = (float)x - x0;
            const float t = CLAMP((across * dx + down * dy) * per_length, 0, 1);
            const float off_x = across - t * dx, off_y = down - t * dy;
            float cover = MIN(reach - sqrtf(off_x * off_x + off_y * off_y), 1) * alpha;
            if (cover <= 0)
                continue;
            if (line->ink.dimming < 1 &&
                is_hidden(band, x, y,
                          line->from_nearness + (line->to_nearness - line->from_nearness) * t))
                cover *= line->ink.dimming;
            blend(clv_band_pixels(band, y) + x, line->ink.color, cover);
        }
    }
}

void clv_draw_lines(ClvBand *band)
{
    CLV_EACH(line, &band->pass->lines)
        draw_line(band, line);
}
