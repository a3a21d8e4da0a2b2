/* Two convex windings have a convex union only if they share a whole edge, so sorting the edges
 * finds every pair worth trying. */
#include "geom/winding.h"

typedef struct {
    double key; /* the edge's middle along a direction that no grid follows */
    uint32_t winding;
    uint32_t corner;
} Edge;

typedef CLV_ARRAY(Edge) Edges;

static int compare_edges(const void *a, const void *b)
{
    const Edge *first = a, *second = b;
    if (first->key != second->key)
        return CLV_COMPARE(first->key, second->key);
    return CLV_COMPARE(first->winding, second->winding);
}

static ClvVec3 corner_at(ClvWinding winding, uint32_t corner)
{
    return winding.points[corner % winding.count];
}

static void list_edges(const ClvWindings *windings, Edges *edges)
{
    const ClvVec3 direction = clv_vec3(0.2673, 0.1781, 0.3833);
    edges->count = 0;
    for (uint32_t w = 0; w < windings->count; w++) {
        const ClvWinding winding = windings->at[w];
        for (uint32_t i = 0; i < winding.count; i++) {
            const ClvVec3 ends = clv_add(winding.points[i], corner_at(winding, i + 1));
            clv_array_push(edges, {clv_dot(ends, direction), w, i});
        }
    }
    clv_array_sort(edges, compare_edges);
}

/* How far `corner` stands out from the line between its neighbours; negative when it caves in. */
static double bulge(ClvVec3 before, ClvVec3 corner, ClvVec3 after, ClvVec3 normal)
{
    const ClvVec3 turn = clv_cross(clv_sub(corner, before), clv_sub(after, corner));
    return clv_dot(turn, normal) / clv_distance(before, after);
}

/* Gives the union across edge `i` of `a` and edge `j` of `b`, or nothing. */
static ClvWinding join(ClvArena *arena, ClvWinding a, uint32_t i, ClvWinding b, uint32_t j,
                       ClvVec3 normal, double tolerance)
{
    const ClvVec3 start = a.points[i], end = corner_at(a, i + 1);
    if (clv_distance(start, corner_at(b, j + 1)) > tolerance ||
        clv_distance(end, b.points[j]) > tolerance)
        return (ClvWinding){};

    /* Dropping a corner moves the outline, so it must be straight to within rounding. */
    const double straight = tolerance / 64;
    const double at_start =
        bulge(corner_at(a, i + a.count - 1), start, corner_at(b, j + 2), normal);
    const double at_end = bulge(corner_at(b, j + b.count - 1), end, corner_at(a, i + 2), normal);
    if (!(at_start >= -straight && at_end >= -straight))
        return (ClvWinding){};

    ClvVec3 *points = clv_arena_new(arena, ClvVec3, a.count + b.count - 2);
    uint32_t count = 0;
    if (at_end > straight)
        points[count++] = end;
    for (uint32_t k = 2; k < a.count; k++)
        points[count++] = corner_at(a, i + k);
    if (at_start > straight)
        points[count++] = start;
    for (uint32_t k = 2; k < b.count; k++)
        points[count++] = corner_at(b, j + k);
    return (ClvWinding){points, count >= 3 ? count : 0};
}

/* Each winding joins at most once a round, since joining renumbers its edges. */
static bool merge_round(ClvArena *arena, ClvWindings *windings, const Edges *edges, ClvVec3 normal,
                        double tolerance)
{
    g_autofree bool *changed = g_new0(bool, windings->count);
    bool any = false;
    for (uint32_t e = 0; e < edges->count; e++) {
        const Edge first = edges->at[e];
        for (uint32_t f = e + 1; f < edges->count && edges->at[f].key - first.key <= tolerance;
             f++) {
            const Edge second = edges->at[f];
            if (first.winding == second.winding || changed[first.winding] ||
                changed[second.winding])
                continue;
            const ClvWinding joined =
                join(arena, windings->at[first.winding], first.corner, windings->at[second.winding],
                     second.corner, normal, tolerance);
            if (joined.count == 0)
                continue;
            windings->at[MIN(first.winding, second.winding)] = joined;
            windings->at[MAX(first.winding, second.winding)].count = 0;
            changed[first.winding] = changed[second.winding] = any = true;
        }
    }
    return any;
}

void clv_windings_merge(ClvArena *arena, ClvWindings *windings, ClvVec3 normal, double tolerance)
{
    CLV_AUTO_ARRAY Edges edges = {};
    while (windings->count > 1) {
        list_edges(windings, &edges);
        if (!merge_round(arena, windings, &edges, normal, tolerance))
            break;
        uint32_t kept = 0;
        for (uint32_t w = 0; w < windings->count; w++)
            if (windings->at[w].count > 0)
                windings->at[kept++] = windings->at[w];
        windings->count = kept;
    }
}
