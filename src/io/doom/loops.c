/* From lines to rooms. Each side of a line is an edge with its sector on the left; following the
 * sharpest left turn at every vertex gives outer loops anticlockwise and holes clockwise. */
#include "base/hash.h"
#include "io/doom/map.h"
#include "spatial/bvh.h"

constexpr uint32_t NONE = CLV_DOOM_NONE;

/* How many loose starts a loose end chooses among. */
constexpr int GAP_CANDIDATES = 256;

typedef struct {
    uint32_t from, to;
    uint32_t group; /* only edges of one group follow each other */
    uint32_t half;
    uint32_t next;
    bool followed; /* it is some edge's next */
    bool seen;
} Edge;

typedef struct {
    ClvDoomMap *map;
    const char **repairs;
    uint32_t *welded; /* for each vertex, the first one at the same place */
    CLV_ARRAY(Edge) edges;
} Tracer;

static guint hash_point(const void *data)
{
    /* Adding 0 turns −0 into 0. */
    const ClvVec2 point = clv_add2(*(const ClvVec2 *)data, clv_vec2(0, 0));
    uint64_t words[2];
    memcpy(words, &point, sizeof words);
    return clv_hash(clv_hash(0, words[0]), words[1]);
}

static gboolean points_equal(const void *a, const void *b)
{
    return clv_equal2(*(const ClvVec2 *)a, *(const ClvVec2 *)b);
}

static uint32_t *weld(const ClvPoints2 *vertices)
{
    uint32_t *welded = g_new(uint32_t, vertices->count + 1);
    g_autoptr(GHashTable) firsts = g_hash_table_new(hash_point, points_equal);
    for (uint32_t i = 0; i < vertices->count; i++) {
        const ClvVec2 *first = g_hash_table_lookup(firsts, &vertices->at[i]);
        if (!first)
            g_hash_table_add(firsts, &vertices->at[i]);
        welded[i] = first ? first - vertices->at : i;
    }
    return welded;
}

static uint32_t *sector_of(const Tracer *tracer, uint32_t half)
{
    return &tracer->map->lines.at[half / 2].sectors[half % 2];
}

static ClvVec2 point_of(const Tracer *tracer, uint32_t vertex)
{
    return tracer->map->vertices.at[vertex];
}

/* An edge as one of its vertices sees it. */
typedef struct {
    uint32_t group, edge;
    double angle;
    bool arrives;
} Spoke;

/* Clockwise. An edge leaves before its twin arrives, so that turning back is the last choice. */
static int compare_spokes(const void *a, const void *b)
{
    const Spoke *first = a, *second = b;
    return CLV_COMPARE(first->group, second->group)
               ?: CLV_COMPARE(second->angle, first->angle)
               ?: CLV_COMPARE(first->arrives, second->arrives)
               ?: CLV_COMPARE(first->edge, second->edge);
}

/* Grows with the angle from +X, as atan2() would at many times the cost. */
static double pseudo_angle(ClvVec2 direction)
{
    const double share = direction.x / (fabs(direction.x) + fabs(direction.y));
    return direction.y < 0 ? 3 + share : 1 - share;
}

/* Arrivals and departures pair off like brackets, and a second lap finds those that wrap round. */
static void pair_spokes(Edge *edges, const Spoke *spokes, uint32_t count, ClvIndices *waiting)
{
    waiting->count = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const Spoke *spoke = &spokes[i < count ? i : i - count];
        if (spoke->arrives && i < count) {
            clv_array_push(waiting, spoke->edge);
        } else if (!spoke->arrives && !edges[spoke->edge].followed && waiting->count > 0) {
            edges[clv_array_pop(waiting)].next = spoke->edge;
            edges[spoke->edge].followed = true;
        }
    }
}

static void link_edges(Tracer *tracer)
{
    const uint32_t n_vertices = tracer->map->vertices.count;
    g_autofree uint32_t *ends = g_new0(uint32_t, n_vertices + 1);
    CLV_EACH(edge, &tracer->edges) {
        ends[edge->from + 1]++;
        ends[edge->to + 1]++;
    }
    for (uint32_t i = 0; i < n_vertices; i++)
        ends[i + 1] += ends[i];
    g_autofree Spoke *spokes = g_new0(Spoke, 2 * tracer->edges.count + 1);
    for (uint32_t i = 0; i < tracer->edges.count; i++) {
        const Edge *edge = &tracer->edges.at[i];
        const ClvVec2 along = clv_sub2(point_of(tracer, edge->to), point_of(tracer, edge->from));
        spokes[ends[edge->from]++] = (Spoke){edge->group, i, pseudo_angle(along), false};
        spokes[ends[edge->to]++] =
            (Spoke){edge->group, i, pseudo_angle(clv_scale2(along, -1)), true};
    }

    CLV_AUTO_ARRAY ClvIndices waiting = {};
    for (uint32_t vertex = 0, first = 0; vertex < n_vertices; vertex++) {
        clv_sort(spokes + first, ends[vertex] - first, compare_spokes);
        for (uint32_t end = first; first < ends[vertex]; first = end) {
            while (end < ends[vertex] && spokes[end].group == spokes[first].group)
                end++;
            pair_spokes(tracer->edges.at, spokes + first, end - first, &waiting);
        }
    }
}

/* By sector, the lines that part two; or else every side of every line, as one group. */
static void list_edges(Tracer *tracer, bool by_sector)
{
    tracer->edges.count = 0;
    for (uint32_t half = 0; half < 2 * tracer->map->lines.count; half++) {
        const ClvDoomLine *line = &tracer->map->lines.at[half / 2];
        const uint32_t from = tracer->welded[line->vertices[1 - half % 2]];
        const uint32_t to = tracer->welded[line->vertices[half % 2]];
        const uint32_t sector = *sector_of(tracer, half);
        if (from != to && (!by_sector || (sector != NONE && line->sectors[0] != line->sectors[1])))
            clv_array_push(&tracer->edges, {from, to, by_sector ? sector : 0, half, NONE, 0, 0});
    }
    link_edges(tracer);
}

/* Sets `cycle` to the edges that follow from one, which must be closed. */
static void follow(Tracer *tracer, uint32_t edge, ClvIndices *cycle)
{
    cycle->count = 0;
    for (; !tracer->edges.at[edge].seen; edge = tracer->edges.at[edge].next) {
        tracer->edges.at[edge].seen = true;
        clv_array_push(cycle, edge);
    }
}

typedef struct {
    double *lengths; /* of the cycle's edges by sector, with the void last; zero between cycles */
    uint32_t *cycle_of_line;
} Ballot;

/* The sector that most of the cycle names. False if none of its sectors is broken, or if it runs
 * along both sides of a one-sided line, and so through a gap into the void. */
static bool elect(const Tracer *tracer, const ClvIndices *cycle, Ballot ballot, uint32_t *winner)
{
    const uint32_t n_sectors = tracer->map->sectors.count, mark = cycle->at[0] + 1;
    bool broken = false, leaks = false;
    double most = 0;
    CLV_EACH(index, cycle) {
        const Edge *edge = &tracer->edges.at[*index];
        const uint32_t sector = *sector_of(tracer, edge->half);
        broken |= sector != NONE && tracer->repairs[sector];
        leaks |= ballot.cycle_of_line[edge->half / 2] == mark &&
                 MAX(sector, *sector_of(tracer, edge->half ^ 1)) == NONE;
        ballot.cycle_of_line[edge->half / 2] = mark;
        double *length = &ballot.lengths[MIN(sector, n_sectors)];
        *length += clv_distance2(point_of(tracer, edge->from), point_of(tracer, edge->to));
        if (*length > most) {
            most = *length;
            *winner = sector;
        }
    }
    CLV_EACH(index, cycle)
        ballot.lengths[MIN(*sector_of(tracer, tracer->edges.at[*index].half), n_sectors)] = 0;
    return broken && !leaks && most > 0;
}

/* Most broken sectors have all their lines, and a side that names the wrong sector. */
static void mend_sides(Tracer *tracer)
{
    list_edges(tracer, false);
    g_autofree double *lengths = g_new0(double, tracer->map->sectors.count + 1);
    g_autofree uint32_t *marks = g_new0(uint32_t, tracer->map->lines.count);
    CLV_AUTO_ARRAY ClvIndices cycle = {};
    for (uint32_t i = 0; i < tracer->edges.count; i++) {
        uint32_t winner = NONE;
        follow(tracer, i, &cycle);
        if (cycle.count > 0 && elect(tracer, &cycle, (Ballot){lengths, marks}, &winner))
            CLV_EACH(edge, &cycle)
                *sector_of(tracer, tracer->edges.at[*edge].half) = winner;
    }
}

static bool mark_unclosed(Tracer *tracer, const char *repair)
{
    bool any = false;
    CLV_EACH(edge, &tracer->edges) {
        if (edge->next == NONE) {
            tracer->repairs[edge->group] = repair;
            any = true;
        }
    }
    return any;
}

/* Joins each loose end to the nearest loose start of its sector, of which there are as many. */
static void close_gaps(Tracer *tracer)
{
    g_autofree ClvIndices *starts = g_new0(ClvIndices, tracer->map->sectors.count);
    const uint32_t count = tracer->edges.count;
    for (uint32_t i = count; i-- > 0;)
        if (!tracer->edges.at[i].followed)
            clv_array_push(&starts[tracer->edges.at[i].group], i);
    for (uint32_t i = 0; i < count; i++) {
        const Edge end = tracer->edges.at[i];
        if (end.next != NONE)
            continue;
        ClvIndices *loose = &starts[end.group];
        g_assert(loose->count > 0);
        uint32_t best = loose->count - 1;
        double nearest = HUGE_VAL;
        for (uint32_t k = loose->count - MIN(loose->count, GAP_CANDIDATES); k < loose->count; k++) {
            const double distance = clv_distance2(
                point_of(tracer, end.to), point_of(tracer, tracer->edges.at[loose->at[k]].from));
            best = distance < nearest ? k : best;
            nearest = MIN(nearest, distance);
        }
        const uint32_t start = loose->at[best];
        loose->at[best] = clv_array_last(loose);
        if (--loose->count == 0)
            clv_array_clear(loose);
        tracer->edges.at[i].next = tracer->edges.count;
        clv_array_push(&tracer->edges,
                       {end.to, tracer->edges.at[start].from, end.group, NONE, start, 1, 0});
    }
}

/* Each loop with any area becomes a room of its own, in one list or the other. */
static void collect_loops(Tracer *tracer, ClvDoomRooms *rooms, ClvDoomRooms *holes)
{
    CLV_AUTO_ARRAY ClvIndices cycle = {};
    for (uint32_t i = 0; i < tracer->edges.count; i++) {
        follow(tracer, i, &cycle);
        if (cycle.count < 3)
            continue;
        ClvDoomRoom room = {.sector = tracer->edges.at[i].group};
        clv_array_reserve(&room.outline.corners, cycle.count);
        clv_array_reserve(&room.halves, cycle.count);
        CLV_EACH(edge, &cycle) {
            clv_array_push(&room.outline.corners, point_of(tracer, tracer->edges.at[*edge].from));
            clv_array_push(&room.halves, tracer->edges.at[*edge].half);
        }
        clv_array_push(&room.outline.loop_ends, cycle.count);
        const double area = clv_outline_loop_area(&room.outline, 0);
        ClvDoomRooms *list = area > 0 ? rooms : holes;
        if (area == 0)
            clv_doom_room_clear(&room);
        else
            clv_array_push(list, room);
    }
}

/* The innermost room around the hole, of the hole's own sector if there is one; or NONE. */
static uint32_t find_host(const ClvDoomRooms *rooms, const ClvBvh *bvh, const ClvDoomRoom *hole)
{
    const ClvVec2 from = hole->outline.corners.at[0], to = hole->outline.corners.at[1];
    const ClvVec3 beside = clv_advance(clv_lift(clv_lerp2(from, to, 0.5), 0),
                                       clv_plane_of_edge(from, to).normal, -1e-4);
    CLV_AUTO_ARRAY ClvIndices near = {};
    clv_bvh_query_box(bvh, (ClvBox){beside, beside}, &near);
    for (int any_sector = 0; any_sector < 2; any_sector++) {
        uint32_t host = NONE;
        double least = HUGE_VAL;
        CLV_EACH(index, &near) {
            const ClvDoomRoom *room = &rooms->at[*index];
            if ((!any_sector && room->sector != hole->sector) ||
                !clv_outline_contains(&room->outline, clv_xy(beside)))
                continue;
            const double area = clv_outline_area(&room->outline);
            host = area < least ? *index : host;
            least = MIN(least, area);
        }
        if (host != NONE)
            return host;
    }
    return NONE;
}

static void place_holes(Tracer *tracer, const ClvJob *job, ClvDoomRooms *rooms, ClvDoomRooms *holes)
{
    g_autofree ClvBox *boxes = g_new(ClvBox, rooms->count + 1);
    for (uint32_t i = 0; i < rooms->count; i++)
        boxes[i] = clv_outline_bounds(&rooms->at[i].outline);
    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes, rooms->count);
    g_autofree uint32_t *hosts = g_new(uint32_t, holes->count);
    for (uint32_t i = 0; i < holes->count; i++)
        hosts[i] = clv_job_cancelled(job) ? NONE : find_host(rooms, bvh, &holes->at[i]);

    for (uint32_t i = 0; i < holes->count; i++) {
        ClvDoomRoom *hole = &holes->at[i],
                    *host = hosts[i] == NONE ? nullptr : &rooms->at[hosts[i]];
        if (!host || host->sector != hole->sector)
            tracer->repairs[hole->sector] = _("some of its lines face out into another sector");
        if (host) {
            clv_outline_add_loop(&host->outline, hole->outline.corners.at, hole->halves.count);
            clv_array_append(&host->halves, hole->halves.at, hole->halves.count);
            CLV_EACH(half, &hole->halves)
                if (*half != NONE)
                    *sector_of(tracer, *half) = host->sector;
        }
        clv_doom_room_clear(hole);
    }
}

static int compare_rooms(const void *a, const void *b)
{
    const ClvDoomRoom *first = a, *second = b;
    return CLV_COMPARE(first->sector, second->sector)
               ?: CLV_COMPARE(first->halves.at[0], second->halves.at[0]);
}

void clv_doom_trace_rooms(ClvDoomMap *map, const ClvJob *job, ClvDoomRooms *rooms,
                          const char **repairs)
{
    g_autofree uint32_t *welded = weld(&map->vertices);
    Tracer tracer = {map, repairs, welded, {}};
    list_edges(&tracer, true);
    if (mark_unclosed(&tracer, _("it is not closed, so each area took the sector that most of its "
                                 "sides name"))) {
        mend_sides(&tracer);
        list_edges(&tracer, true);
        if (mark_unclosed(&tracer, _("it is not closed, so straight edges now close it")))
            close_gaps(&tracer);
    }
    CLV_AUTO_ARRAY ClvDoomRooms holes = {};
    collect_loops(&tracer, rooms, &holes);
    if (holes.count > 0)
        place_holes(&tracer, job, rooms, &holes);
    clv_array_sort(rooms, compare_rooms);
    clv_array_clear(&tracer.edges);
}
