#include "geom/outline.h"

void clv_outline_add_loop(ClvOutline *outline, const ClvVec2 *corners, uint32_t count)
{
    clv_array_append(&outline->corners, corners, count);
    clv_array_push(&outline->loop_ends, outline->corners.count);
}

ClvOutline clv_outline_copy(const ClvOutline *outline)
{
    ClvOutline copy = *outline;
    clv_array_unshare(&copy.corners);
    clv_array_unshare(&copy.loop_ends);
    return copy;
}

void clv_outline_clear(ClvOutline *outline)
{
    clv_array_clear(&outline->corners);
    clv_array_clear(&outline->loop_ends);
}

uint32_t clv_outline_loop_of(const ClvOutline *outline, uint32_t corner)
{
    uint32_t low = 0, high = outline->loop_ends.count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (corner < outline->loop_ends.at[middle])
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

uint32_t clv_outline_next(const ClvOutline *outline, uint32_t corner)
{
    const uint32_t loop = clv_outline_loop_of(outline, corner);
    return corner + 1 < outline->loop_ends.at[loop] ? corner + 1
                                                    : clv_outline_loop_start(outline, loop);
}

double clv_outline_loop_area(const ClvOutline *outline, uint32_t loop)
{
    const ClvVec2 *corners = outline->corners.at;
    const uint32_t start = clv_outline_loop_start(outline, loop);
    double twice = 0;
    for (uint32_t i = start + 2; i < outline->loop_ends.at[loop]; i++)
        twice += clv_turn2(corners[start], corners[i - 1], corners[i]);
    return twice / 2;
}

double clv_outline_area(const ClvOutline *outline)
{
    double area = 0;
    for (uint32_t loop = 0; loop < outline->loop_ends.count; loop++)
        area += fabs(clv_outline_loop_area(outline, loop)) * (loop == 0 ? 1 : -1);
    return area;
}

ClvBox clv_outline_bounds(const ClvOutline *outline)
{
    ClvBox box = clv_box_empty();
    CLV_EACH(corner, &outline->corners)
        box = clv_box_add(box, clv_lift(*corner, 0));
    return box;
}

static bool loop_contains(const ClvOutline *outline, uint32_t loop, ClvVec2 point)
{
    const uint32_t end = outline->loop_ends.at[loop];
    bool inside = false;
    for (uint32_t i = clv_outline_loop_start(outline, loop), j = end - 1; i < end; j = i++) {
        const ClvVec2 a = outline->corners.at[j], b = outline->corners.at[i];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= (clv_turn2(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

bool clv_outline_contains(const ClvOutline *outline, ClvVec2 point)
{
    bool inside = false;
    for (uint32_t loop = 0; loop < outline->loop_ends.count; loop++)
        inside ^= loop_contains(outline, loop, point);
    return inside;
}

ClvSegment *clv_outline_edges(ClvArena *arena, const ClvOutline *outline)
{
    ClvSegment *edges = clv_arena_new(arena, ClvSegment, outline->corners.count);
    for (uint32_t loop = 0; loop < outline->loop_ends.count; loop++) {
        const bool forward = (clv_outline_loop_area(outline, loop) > 0) == (loop == 0);
        const uint32_t start = clv_outline_loop_start(outline, loop);
        const uint32_t end = outline->loop_ends.at[loop];
        for (uint32_t i = start; i < end; i++) {
            const ClvVec2 a = outline->corners.at[i];
            const ClvVec2 b = outline->corners.at[i + 1 < end ? i + 1 : start];
            edges[i] = forward ? (ClvSegment){a, b} : (ClvSegment){b, a};
        }
    }
    return edges;
}

static bool straddles(ClvSegment line, ClvSegment segment, double tolerance)
{
    const double from = clv_turn2(line.from, line.to, segment.from);
    const double to = clv_turn2(line.from, line.to, segment.to);
    return from * to < 0 &&
           MIN(fabs(from), fabs(to)) > tolerance * clv_distance2(line.from, line.to);
}

bool clv_segments_cross(ClvSegment a, ClvSegment b, double tolerance, ClvVec2 *where)
{
    if (!straddles(a, b, tolerance) || !straddles(b, a, tolerance))
        return false;
    const double from = clv_turn2(a.from, a.to, b.from);
    *where = clv_lerp2(b.from, b.to, from / (from - clv_turn2(a.from, a.to, b.to)));
    return true;
}

/* How many times the edges wind round the point: 1 inside a sound outline and 0 outside. */
static int winding_number(const ClvSegment *edges, uint32_t count, ClvVec2 point)
{
    int number = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ClvVec2 a = edges[i].from, b = edges[i].to;
        if ((a.y > point.y) != (b.y > point.y) && (clv_turn2(a, b, point) > 0) == (b.y > a.y))
            number += b.y > a.y ? 1 : -1;
    }
    return number;
}

/* Loops can also cross at a corner, or lie on the wrong side of each other. Either way some edge
 * has area beside it that is wound twice, or backward. */
static bool is_miswound(const ClvSegment *edges, uint32_t count, uint32_t edge, double tolerance,
                        ClvVec2 *where)
{
    const ClvSegment segment = edges[edge];
    const ClvVec3 outward = clv_plane_of_edge(segment.from, segment.to).normal;
    const ClvVec2 step = clv_scale2(clv_xy(outward), 4 * tolerance);
    *where = clv_lerp2(segment.from, segment.to, 0.4871);
    return winding_number(edges, count, clv_add2(*where, step)) < 0 ||
           winding_number(edges, count, clv_sub2(*where, step)) > 1;
}

ClvOutlineFault clv_outline_check(const ClvOutline *outline, ClvVec2 *where)
{
    const uint32_t count = outline->corners.count;
    const ClvBox bounds = clv_outline_bounds(outline);
    const double tolerance = clv_tolerance(bounds);
    g_auto(ClvArena) arena = {};
    const ClvSegment *edges = clv_outline_edges(&arena, outline);

    *where = count > 0 ? outline->corners.at[0] : clv_vec2(0, 0);
    if (count < 3)
        return CLV_OUTLINE_DEGENERATE;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count; j++)
            if (clv_segments_cross(edges[i], edges[j], tolerance, where))
                return CLV_OUTLINE_CROSSES;

    for (uint32_t loop = 0; loop < outline->loop_ends.count; loop++) {
        const uint32_t start = clv_outline_loop_start(outline, loop);
        for (uint32_t i = start; i < outline->loop_ends.at[loop]; i++)
            if (is_miswound(edges, count, i, tolerance, where))
                return outline->loop_ends.count > 1 ? CLV_OUTLINE_STRAY_HOLE : CLV_OUTLINE_CROSSES;
        *where = outline->corners.at[MIN(start, count - 1)];
        if (fabs(clv_outline_loop_area(outline, loop)) <= tolerance * tolerance)
            return CLV_OUTLINE_DEGENERATE;
    }
    return CLV_OUTLINE_SOUND;
}
