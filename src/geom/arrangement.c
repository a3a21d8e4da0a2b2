#include "geom/arrangement.h"

#include "base/hash.h"

/* Joining a point to an edge bends the edge, which may then meet something new. That dies out in
 * two or three passes. */
constexpr int MAX_PASSES = 32;

typedef struct {
    uint32_t from, to; /* from < to */
    ClvCover step;
    double min_x, max_x;
} Edge;

typedef struct {
    uint32_t edge, point;
    double along;
} Cut;

typedef struct {
    int64_t x, y;
} Cell;

typedef struct {
    ClvPoints2 *points;
    CLV_ARRAY(Edge) edges;
    CLV_ARRAY(Cut) cuts;
    GHashTable *cells; /* the one point in each cell of a fine grid */
    ClvArena arena;
    double tolerance;
} Cutter;

static ClvCover cover_plus(ClvCover cover, ClvCover step, int sign)
{
    return (ClvCover){cover.a + sign * step.a, cover.b + sign * step.b};
}

static ClvCover cover_reversed(ClvCover step)
{
    return (ClvCover){-step.a, -step.b};
}

static guint hash_cell(const void *data)
{
    const Cell *cell = data;
    return (guint)clv_hash((uint64_t)cell->x, (uint64_t)cell->y);
}

static gboolean cells_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Cell)) == 0;
}

/* The number of a point near `point`, which is added if there is none. */
static uint32_t weld(Cutter *cutter, ClvVec2 point)
{
    static const int around[3] = {0, -1, 1};
    const double side = 2 * cutter->tolerance;
    const Cell home = {(int64_t)floor(point.x / side), (int64_t)floor(point.y / side)};
    for (int i = 0; i < 9; i++) {
        const Cell cell = {home.x + around[i % 3], home.y + around[i / 3]};
        const uint32_t *found = g_hash_table_lookup(cutter->cells, &cell);
        if (found)
            return *found;
    }
    Cell *key = clv_arena_new(&cutter->arena, Cell, 1);
    uint32_t *number = clv_arena_new(&cutter->arena, uint32_t, 1);
    *key = home;
    *number = cutter->points->count;
    g_hash_table_insert(cutter->cells, key, number);
    clv_array_push(cutter->points, point);
    return *number;
}

static void add_edge(Cutter *cutter, uint32_t from, uint32_t to, ClvCover step)
{
    const double a = cutter->points->at[from].x, b = cutter->points->at[to].x;
    if (from != to)
        clv_array_push(&cutter->edges,
                       {MIN(from, to), MAX(from, to), from < to ? step : cover_reversed(step),
                        MIN(a, b), MAX(a, b)});
}

/* Each corner is welded once: a second time it might find another point, and open the loop. */
static void add_outline(Cutter *cutter, const ClvOutline *outline, ClvCover step)
{
    const ClvSegment *edges = clv_outline_edges(&cutter->arena, outline);
    uint32_t *points = clv_arena_new(&cutter->arena, uint32_t, outline->corners.count);
    for (uint32_t i = 0; i < outline->corners.count; i++)
        points[i] = weld(cutter, outline->corners.at[i]);
    for (uint32_t i = 0; i < outline->corners.count; i++) {
        const bool forward = clv_equal2(edges[i].from, outline->corners.at[i]);
        add_edge(cutter, points[i], points[clv_outline_next(outline, i)],
                 forward ? step : cover_reversed(step));
    }
}

static int compare_edges(const void *a, const void *b)
{
    const Edge *first = a, *second = b;
    const int by_ends =
        CLV_COMPARE(first->from, second->from) ?: CLV_COMPARE(first->to, second->to);
    return CLV_COMPARE(first->min_x, second->min_x) ?: by_ends;
}

/* Sorts from west to east, makes one edge of equal ones, and drops those that part nothing. */
static void merge_edges(Cutter *cutter)
{
    clv_array_sort(&cutter->edges, compare_edges);
    Edge *edges = cutter->edges.at;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cutter->edges.count;) {
        Edge edge = edges[i];
        for (i++; i < cutter->edges.count && compare_edges(&edge, &edges[i]) == 0; i++)
            edge.step = cover_plus(edge.step, edges[i].step, 1);
        if (edge.step.a != 0 || edge.step.b != 0)
            edges[kept++] = edge;
    }
    cutter->edges.count = kept;
}

static ClvSegment segment_of(const Cutter *cutter, uint32_t edge)
{
    return (ClvSegment){cutter->points->at[cutter->edges.at[edge].from],
                        cutter->points->at[cutter->edges.at[edge].to]};
}

static bool add_cut(Cutter *cutter, uint32_t edge, uint32_t point)
{
    if (point == cutter->edges.at[edge].from || point == cutter->edges.at[edge].to)
        return false;
    const ClvSegment segment = segment_of(cutter, edge);
    clv_array_push(&cutter->cuts, {edge, point,
                                   clv_dot2(clv_sub2(cutter->points->at[point], segment.from),
                                            clv_sub2(segment.to, segment.from))});
    return true;
}

/* Cuts `edge` at the ends of `other` that lie on it. */
static bool cut_at_ends(Cutter *cutter, uint32_t edge, uint32_t other)
{
    const ClvSegment segment = segment_of(cutter, edge);
    const uint32_t ends[2] = {cutter->edges.at[other].from, cutter->edges.at[other].to};
    bool cut = false;
    for (int i = 0; i < 2; i++) {
        const ClvVec2 end = cutter->points->at[ends[i]];
        if (clv_distance2(clv_nearest_on_segment(segment.from, segment.to, end), end) <=
            cutter->tolerance)
            cut |= add_cut(cutter, edge, ends[i]);
    }
    return cut;
}

/* Multiplying before dividing, and taking an axis line's coordinate as it is, keeps a crossing at
 * round numbers round. */
static ClvVec2 exact_crossing(ClvSegment a, ClvSegment b)
{
    const double near = clv_turn2(a.from, a.to, b.from);
    const double whole = near - clv_turn2(a.from, a.to, b.to);
    return clv_vec2(a.from.x == a.to.x ? a.to.x : b.from.x + (b.to.x - b.from.x) * near / whole,
                    a.from.y == a.to.y ? a.to.y : b.from.y + (b.to.y - b.from.y) * near / whole);
}

static void cut_pair(Cutter *cutter, uint32_t i, uint32_t j)
{
    const ClvSegment a = segment_of(cutter, i), b = segment_of(cutter, j);
    if (MIN(a.from.y, a.to.y) > MAX(b.from.y, b.to.y) + cutter->tolerance ||
        MIN(b.from.y, b.to.y) > MAX(a.from.y, a.to.y) + cutter->tolerance)
        return;
    const bool first_cut = cut_at_ends(cutter, i, j), second_cut = cut_at_ends(cutter, j, i);
    ClvVec2 where;
    if (first_cut || second_cut || !clv_segments_cross(a, b, cutter->tolerance / 1024, &where))
        return;
    const uint32_t point = weld(cutter, exact_crossing(a, b));
    add_cut(cutter, i, point);
    add_cut(cutter, j, point);
}

static int compare_cuts(const void *a, const void *b)
{
    const Cut *first = a, *second = b;
    const int by_place =
        CLV_COMPARE(first->along, second->along) ?: CLV_COMPARE(first->point, second->point);
    return CLV_COMPARE(first->edge, second->edge) ?: by_place;
}

/* False when nothing was left to cut. */
static bool cut_edges(Cutter *cutter)
{
    cutter->cuts.count = 0;
    for (uint32_t i = 0; i < cutter->edges.count; i++) {
        const double reach = cutter->edges.at[i].max_x + cutter->tolerance;
        for (uint32_t j = i + 1; j < cutter->edges.count && cutter->edges.at[j].min_x <= reach; j++)
            cut_pair(cutter, i, j);
    }
    clv_array_sort(&cutter->cuts, compare_cuts);
    for (uint32_t i = 0; i < cutter->cuts.count;) {
        const uint32_t index = cutter->cuts.at[i].edge;
        Edge rest = cutter->edges.at[index];
        cutter->edges.at[index].step = (ClvCover){0, 0};
        for (; i < cutter->cuts.count && cutter->cuts.at[i].edge == index; i++) {
            add_edge(cutter, rest.from, cutter->cuts.at[i].point, rest.step);
            rest.from = cutter->cuts.at[i].point;
        }
        add_edge(cutter, rest.from, rest.to, rest.step);
    }
    merge_edges(cutter);
    return cutter->cuts.count > 0;
}

/* An arc before it has its place. Its twin is the one whose `number` differs in the lowest bit. */
typedef struct {
    ClvArc arc;
    ClvVec2 direction;
    uint32_t number;
} Spoke;

/* Angles start just after due south, so those at a westmost point run from south to north. */
static int compare_spokes(const void *a, const void *b)
{
    const Spoke *first = a, *second = b;
    const ClvVec2 u = first->direction, v = second->direction;
    const bool u_west = u.x < 0 || (u.x == 0 && u.y < 0), v_west = v.x < 0 || (v.x == 0 && v.y < 0);
    if (first->arc.from != second->arc.from)
        return CLV_COMPARE(first->arc.from, second->arc.from);
    return CLV_COMPARE(u_west, v_west) ?: CLV_COMPARE(0, clv_cross2(u, v));
}

static void link_arcs(ClvArrangement *graph, const Cutter *cutter)
{
    CLV_AUTO_ARRAY CLV_ARRAY(Spoke) spokes = {};
    CLV_EACH(edge, &cutter->edges) {
        const ClvVec2 along = clv_sub2(graph->points.at[edge->to], graph->points.at[edge->from]);
        const ClvArc forward = {.from = edge->from, .to = edge->to, .step = edge->step};
        const ClvArc back = {
            .from = edge->to, .to = edge->from, .step = cover_reversed(edge->step)};
        clv_array_push(&spokes, {forward, along, spokes.count});
        clv_array_push(&spokes, {back, clv_scale2(along, -1), spokes.count});
    }
    clv_array_sort(&spokes, compare_spokes);

    g_autofree uint32_t *places = g_new0(uint32_t, spokes.count + 1);
    for (uint32_t i = 0; i < spokes.count; i++)
        places[spokes.at[i].number] = i;
    CLV_EACH(spoke, &spokes) {
        while (graph->starts.count <= spoke->arc.from)
            clv_array_push(&graph->starts, graph->arcs.count);
        spoke->arc.twin = places[spoke->number ^ 1];
        clv_array_push(&graph->arcs, spoke->arc);
    }
    while (graph->starts.count <= graph->points.count)
        clv_array_push(&graph->starts, graph->arcs.count);
}

/* What covers the place just west of a point, from the arcs that pass further west. */
static ClvCover cover_west_of(const ClvArrangement *graph, ClvVec2 point)
{
    ClvCover cover = {0, 0};
    CLV_EACH(arc, &graph->arcs) {
        const ClvVec2 from = graph->points.at[arc->from], to = graph->points.at[arc->to];
        if (from.y > point.y && to.y <= point.y && MIN(from.x, to.x) < point.x &&
            clv_turn2(from, to, point) > 0)
            cover = cover_plus(cover, arc->step, 1);
    }
    return cover;
}

/* Carries what is left of one arc to all that are joined to it. Counting, unlike measuring, cannot
 * disagree with itself, so the borders of the result always close. */
static void spread_cover(ClvArrangement *graph, uint32_t start, ClvCover left, bool *reached)
{
    ClvArc *arcs = graph->arcs.at;
    CLV_AUTO_ARRAY ClvIndices pending = {};
    arcs[start].left = left;
    reached[start] = true;
    clv_array_push(&pending, start);
    while (pending.count > 0) {
        const uint32_t arc = clv_array_pop(&pending);
        const uint32_t on_right[2] = {arcs[arc].twin, clv_arc_clockwise(graph, arc)};
        for (int i = 0; i < 2; i++) {
            if (reached[on_right[i]])
                continue;
            reached[on_right[i]] = true;
            arcs[on_right[i]].left = cover_plus(arcs[arc].left, arcs[arc].step, -1);
            clv_array_push(&pending, on_right[i]);
        }
    }
}

typedef struct {
    ClvVec2 point;
    uint32_t last_arc;
} Hub;

static int compare_hubs(const void *a, const void *b)
{
    const Hub *first = a, *second = b;
    return CLV_COMPARE(first->point.x, second->point.x)
               ?: CLV_COMPARE(first->point.y, second->point.y);
}

static void find_covers(ClvArrangement *graph)
{
    CLV_AUTO_ARRAY CLV_ARRAY(Hub) hubs = {};
    for (uint32_t i = 0; i < graph->points.count; i++)
        if (graph->starts.at[i + 1] > graph->starts.at[i])
            clv_array_push(&hubs, {graph->points.at[i], graph->starts.at[i + 1] - 1});
    clv_array_sort(&hubs, compare_hubs);

    /* Each connected part is first met at its westmost point, whose last arc has west on its left.
     */
    g_autofree bool *reached = g_new0(bool, graph->arcs.count + 1);
    CLV_EACH(hub, &hubs)
        if (!reached[hub->last_arc])
            spread_cover(graph, hub->last_arc, cover_west_of(graph, hub->point), reached);
}

void clv_arrangement_init(ClvArrangement *graph, const ClvOutline *a, const ClvOutline *b,
                          double tolerance)
{
    *graph = (ClvArrangement){};
    g_autoptr(GHashTable) cells = g_hash_table_new(hash_cell, cells_equal);
    Cutter cutter = {.points = &graph->points, .cells = cells, .tolerance = tolerance};
    add_outline(&cutter, a, (ClvCover){1, 0});
    add_outline(&cutter, b, (ClvCover){0, 1});
    merge_edges(&cutter);
    for (int pass = 0; pass < MAX_PASSES; pass++)
        if (!cut_edges(&cutter))
            break;
    link_arcs(graph, &cutter);
    find_covers(graph);
    clv_array_clear(&cutter.edges);
    clv_array_clear(&cutter.cuts);
    clv_arena_clear(&cutter.arena);
}

void clv_arrangement_clear(ClvArrangement *graph)
{
    clv_array_clear(&graph->points);
    clv_array_clear(&graph->arcs);
    clv_array_clear(&graph->starts);
}
