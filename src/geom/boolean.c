/* Weiler–Atherton: cut both outlines where they meet, then follow one until a meeting point and go
 * on along the other. The classic form marks each meeting as an entry or an exit, which a shared
 * edge or a touching corner is neither; here each stretch knows what lies on its two sides. */
#include "geom/boolean.h"

#include "geom/arrangement.h"

#include <float.h>

typedef struct {
    ClvOutline outline; /* of one loop */
    ClvBox bounds;
    double area; /* negative for a hole */
    uint32_t order;
} Loop;

typedef CLV_ARRAY(Loop) Loops;

static bool is_kept(ClvCover cover, ClvBoolean operation)
{
    if (operation == CLV_BOOLEAN_UNION)
        return cover.a > 0 || cover.b > 0;
    return cover.a > 0 && (cover.b > 0) == (operation == CLV_BOOLEAN_INTERSECT);
}

/* Whether the result is on its left alone. */
static bool is_boundary(const ClvArrangement *graph, uint32_t arc, ClvBoolean operation)
{
    const ClvArc *arcs = graph->arcs.at;
    return is_kept(arcs[arc].left, operation) && !is_kept(arcs[arcs[arc].twin].left, operation);
}

/* The sharpest left turn, which keeps pieces that touch at a corner apart. */
static uint32_t next_boundary(const ClvArrangement *graph, uint32_t arc, ClvBoolean operation)
{
    const uint32_t back = graph->arcs.at[arc].twin;
    uint32_t next = clv_arc_clockwise(graph, back);
    while (next != back && !is_boundary(graph, next, operation))
        next = clv_arc_clockwise(graph, next);
    return next;
}

/* Takes the path's points from `first` on as a loop. */
static void close_loop(const ClvArrangement *graph, ClvIndices *path, uint32_t first, Loops *loops)
{
    Loop loop = {.order = loops->count};
    for (uint32_t i = first; i < path->count; i++)
        clv_array_push(&loop.outline.corners, graph->points.at[path->at[i]]);
    clv_array_push(&loop.outline.loop_ends, loop.outline.corners.count);
    loop.bounds = clv_outline_bounds(&loop.outline);
    loop.area = clv_outline_loop_area(&loop.outline, 0);
    clv_array_push(loops, loop);
    path->count = first;
}

/* A path that comes back to a point closes a loop there, so a hole that touches its border is
 * still a hole. */
static void trace_loops(const ClvArrangement *graph, ClvBoolean operation, Loops *loops)
{
    g_autofree bool *traced = g_new0(bool, graph->arcs.count + 1);
    g_autofree uint32_t *places = g_new0(uint32_t, graph->points.count + 1);
    CLV_AUTO_ARRAY ClvIndices path = {};
    for (uint32_t start = 0; start < graph->arcs.count; start++) {
        path.count = 0;
        for (uint32_t arc = start; !traced[arc] && is_boundary(graph, arc, operation);
             arc = next_boundary(graph, arc, operation)) {
            const uint32_t from = graph->arcs.at[arc].from, to = graph->arcs.at[arc].to;
            traced[arc] = true;
            places[from] = path.count;
            clv_array_push(&path, from);
            if (places[to] < path.count && path.at[places[to]] == to)
                close_loop(graph, &path, places[to], loops);
        }
    }
}

/* Well inside what clv_outline_check() forgives, but above the rounding of the coordinates. */
static double fine_tolerance(ClvBox shape, ClvBox place)
{
    const double reach = MAX(clv_length(place.min), clv_length(place.max));
    return MAX(clv_tolerance(shape) / 16, 2 * DBL_EPSILON * reach);
}

static bool is_straight(ClvVec2 before, ClvVec2 corner, ClvVec2 after, double tolerance)
{
    return fabs(clv_turn2(before, corner, after)) <= tolerance * clv_distance2(before, after);
}

/* Adds the loop without its straight corners, unless next to nothing is left of it. */
static void add_loop(ClvOutline *piece, const Loop *loop, ClvBox piece_bounds, double tolerance)
{
    const double least = clv_tolerance(piece_bounds);
    if (fabs(loop->area) <= MAX(4 * least * least, 4 * tolerance * clv_box_extent(loop->bounds)))
        return;
    tolerance = MIN(tolerance, fine_tolerance(piece_bounds, piece_bounds));
    CLV_AUTO_ARRAY ClvPoints2 kept = {};
    CLV_EACH(corner, &loop->outline.corners) {
        while (kept.count >= 2 &&
               is_straight(kept.at[kept.count - 2], clv_array_last(&kept), *corner, tolerance))
            kept.count--;
        clv_array_push(&kept, *corner);
    }
    uint32_t first = 0;
    while (kept.count - first >= 3) {
        const ClvVec2 last = clv_array_last(&kept);
        if (is_straight(kept.at[kept.count - 2], last, kept.at[first], tolerance)) {
            kept.count--;
        } else if (is_straight(last, kept.at[first], kept.at[first + 1], tolerance)) {
            first++;
        } else {
            clv_outline_add_loop(piece, kept.at + first, kept.count - first);
            return;
        }
    }
}

static int compare_areas(const void *a, const void *b)
{
    const Loop *first = a, *second = b;
    return CLV_COMPARE(second->area, first->area) ?: CLV_COMPARE(first->order, second->order);
}

/* The smallest border round the hole; the largest needs no test. Loops share no edge, so the middle
 * of one is never on another. */
static uint32_t border_of(const Loop *borders, uint32_t n_borders, const Loop *hole)
{
    const ClvVec2 *corners = hole->outline.corners.at;
    const ClvVec3 probe = clv_lift(clv_lerp2(corners[0], corners[1], 0.5), 0);
    uint32_t border = n_borders - 1;
    while (border > 0 && !(clv_box_overlaps(borders[border].bounds, (ClvBox){probe, probe}) &&
                           clv_outline_contains(&borders[border].outline, clv_xy(probe))))
        border--;
    return border;
}

static void assemble(Loops *loops, double tolerance, ClvOutlines *result)
{
    clv_array_sort(loops, compare_areas);
    uint32_t n_borders = 0;
    while (n_borders < loops->count && loops->at[n_borders].area > 0)
        n_borders++;
    if (n_borders == 0)
        return;

    g_autofree ClvOutline *pieces = g_new0(ClvOutline, n_borders);
    for (uint32_t i = 0; i < loops->count; i++) {
        const uint32_t border = i < n_borders ? i : border_of(loops->at, n_borders, &loops->at[i]);
        if (i < n_borders || pieces[border].corners.count > 0)
            add_loop(&pieces[border], &loops->at[i], loops->at[border].bounds, tolerance);
    }
    for (uint32_t i = 0; i < n_borders; i++)
        if (pieces[i].corners.count > 0)
            clv_array_push(result, pieces[i]);
}

void clv_outline_boolean(const ClvOutline *a, const ClvOutline *b, ClvBoolean operation,
                         ClvOutlines *result)
{
    const ClvBox a_bounds = clv_outline_bounds(a), b_bounds = clv_outline_bounds(b);
    const ClvBox both = clv_box_union(a_bounds, b_bounds);
    if (clv_box_is_empty(both))
        return;
    const ClvBox smaller =
        clv_box_extent(a_bounds) < clv_box_extent(b_bounds) ? a_bounds : b_bounds;
    const double tolerance = fine_tolerance(clv_box_is_empty(smaller) ? both : smaller, both);

    g_auto(ClvArrangement) graph = {};
    CLV_AUTO_ARRAY Loops loops = {};
    clv_arrangement_init(&graph, a, b, tolerance);
    trace_loops(&graph, operation, &loops);
    assemble(&loops, tolerance, result);
    CLV_EACH(loop, &loops)
        clv_outline_clear(&loop->outline);
}

void clv_outlines_clear(ClvOutlines *outlines)
{
    CLV_EACH(outline, outlines)
        clv_outline_clear(outline);
    clv_array_clear(outlines);
}
