/* Tiles an outline by partitioning its bounding rectangle along its own edges. A region with no
 * edge left in it is wholly inside or wholly outside. */
#include "geom/outline.h"

constexpr int CANDIDATES = 8;

typedef struct {
    ClvVec3 ends[2];
    ClvPlane plane; /* of the whole edge, facing out of the outline */
} Edge;

typedef struct {
    ClvWinding area;
    Edge *edges;
    uint32_t count;
} Region;

typedef CLV_ARRAY(Region) Regions;

static inline ClvSide classify(ClvPlane plane, const Edge *edge, double tolerance)
{
    ClvSide side = CLV_COPLANAR;
    for (int end = 0; end < 2; end++)
        side |= clv_side_of_distance(
            clv_dot2(clv_xy(plane.normal), clv_xy(edge->ends[end])) - plane.offset, tolerance);
    return side;
}

static uint32_t choose_edge(const Region *region, double tolerance)
{
    const uint32_t step = (region->count + CANDIDATES - 1) / CANDIDATES;
    uint32_t best = 0, best_cost = UINT32_MAX;
    for (uint32_t i = 0; i < region->count && region->count > 1; i += step) {
        uint32_t front = 0, back = 0, cuts = 0;
        for (uint32_t j = 0; j < region->count; j++) {
            const ClvSide side = classify(region->edges[i].plane, &region->edges[j], tolerance);
            front += side & CLV_FRONT;
            back += side / CLV_BACK;
            cuts += side == CLV_SPANNING;
        }
        /* Cut edges are counted on both sides too. */
        const uint32_t cost = 3 * cuts + MAX(front, back);
        if (cost < best_cost) {
            best_cost = cost;
            best = i;
        }
    }
    return best;
}

/* The back reuses the region's own array, since a round outline has nothing in front. */
static void split_region(ClvArena *arena, const Region *region, double tolerance, Region *front,
                         Region *back)
{
    const uint32_t chosen = choose_edge(region, tolerance);
    const ClvPlane plane = region->edges[chosen].plane;
    uint32_t in_front = 0;
    for (uint32_t i = 0; i < region->count; i++)
        in_front += classify(plane, &region->edges[i], tolerance) & CLV_FRONT;
    *front = (Region){.edges = clv_arena_new(arena, Edge, in_front)};
    *back = (Region){.edges = region->edges};
    clv_winding_split(arena, region->area, plane, tolerance, &front->area, &back->area);

    for (uint32_t i = 0; i < region->count; i++) {
        Edge ahead = region->edges[i], behind = ahead;
        const ClvSide side = i == chosen ? CLV_COPLANAR : classify(plane, &ahead, tolerance);
        if (side == CLV_SPANNING) {
            const double from = clv_plane_distance(plane, ahead.ends[0]);
            const double to = clv_plane_distance(plane, ahead.ends[1]);
            const ClvVec3 cut = clv_lerp(ahead.ends[0], ahead.ends[1], from / (from - to));
            ahead.ends[from > 0] = behind.ends[from < 0] = cut;
        }
        if (side & CLV_FRONT)
            front->edges[front->count++] = ahead;
        if (side & CLV_BACK)
            back->edges[back->count++] = behind;
    }
}

static int compare_x(const void *a, const void *b)
{
    return CLV_COMPARE(((const ClvVec2 *)a)->x, ((const ClvVec2 *)b)->x);
}

/* Cutting finds the outline's corners again only to within rounding; this restores them. */
static ClvWinding restore_corners(ClvArena *arena, ClvWinding tile, const ClvPoints2 *by_x,
                                  double tolerance)
{
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, tile.count);
    for (uint32_t i = 0; i < tile.count; i++) {
        points[i] = tile.points[i];
        uint32_t low = 0, high = by_x->count;
        while (low < high) {
            const uint32_t middle = (low + high) / 2;
            if (by_x->at[middle].x < points[i].x - tolerance)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < by_x->count && by_x->at[low].x <= tile.points[i].x + tolerance; low++)
            if (fabs(by_x->at[low].y - tile.points[i].y) <= tolerance)
                points[i] = clv_lift(by_x->at[low], 0);
    }
    return (ClvWinding){points, tile.count};
}

/* The outline itself, if it is one convex loop. */
static ClvWinding as_one_tile(ClvArena *arena, const ClvOutline *outline, double tolerance)
{
    if (outline->loop_ends.count != 1)
        return (ClvWinding){};
    const uint32_t count = outline->corners.count;
    const bool forward = clv_outline_loop_area(outline, 0) > 0;
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = clv_lift(outline->corners.at[forward ? i : count - 1 - i], 0);
    const ClvWinding tile = {points, count};
    return clv_winding_is_convex(tile, clv_axis(2), tolerance / 64) ? tile : (ClvWinding){};
}

static Region whole_region(ClvArena *arena, const ClvOutline *outline, double tolerance)
{
    const ClvSegment *segments = clv_outline_edges(arena, outline);
    const ClvBox bounds = clv_outline_bounds(outline);
    Region region = {
        .area = clv_winding_of_plane(arena, (ClvPlane){clv_axis(2), 0},
                                     clv_box_grow(bounds, clv_box_extent(bounds))),
        .edges = clv_arena_new(arena, Edge, outline->corners.count),
    };
    for (uint32_t i = 0; i < outline->corners.count; i++) {
        const ClvVec2 from = segments[i].from, to = segments[i].to;
        if (clv_distance2(from, to) > tolerance)
            region.edges[region.count++] =
                (Edge){{clv_lift(from, 0), clv_lift(to, 0)}, clv_plane_of_edge(from, to)};
    }
    return region;
}

void clv_outline_tile(ClvArena *arena, const ClvOutline *outline, double tolerance,
                      ClvWindings *tiles)
{
    if (!(clv_outline_area(outline) > tolerance * tolerance))
        return;
    const ClvWinding whole = as_one_tile(arena, outline, tolerance);
    if (whole.count > 0) {
        clv_array_push(tiles, whole);
        return;
    }

    /* Finer than the scene's tolerance, so that the tiles meet the walls without a gap. */
    tolerance /= 16;
    CLV_AUTO_ARRAY ClvPoints2 by_x = outline->corners;
    clv_array_unshare(&by_x);
    clv_array_sort(&by_x, compare_x);
    CLV_AUTO_ARRAY Regions pending = {};
    clv_array_push(&pending, whole_region(arena, outline, tolerance));
    while (pending.count > 0) {
        const Region region = clv_array_pop(&pending);
        if (region.area.count == 0)
            continue;
        if (region.count == 0) {
            /* Asking the outline, not the last edge, is also right where two edges coincide. */
            if (clv_outline_contains(outline, clv_xy(clv_winding_centre(region.area))))
                clv_array_push(tiles, restore_corners(arena, region.area, &by_x, tolerance));
            continue;
        }
        Region front, back;
        split_region(arena, &region, tolerance, &front, &back);
        clv_array_push(&pending, front);
        clv_array_push(&pending, back);
    }
}
