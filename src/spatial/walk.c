/* A ray's way through nested volumes, planes or cells. Each walk is compiled twice: for a plain
 * query `traversal` is a constant null, and the counting vanishes. */
#include "spatial/structure.h"

#include "base/simd.h"

constexpr int LOCAL_STACK = 256;
constexpr int MOST_CHILDREN = 8;

/* A node, and the part of the ray that is in it. */
typedef struct {
    uint32_t node;
    double from, to;
} Visit;

typedef struct {
    const ClvIndex *index;
    const ClvRay *ray;
    uint32_t number;
    ClvRayQuery query;
    ClvTraversal *traversal;
    ClvVec3 inverse;
    double tie;
    double limit; /* nothing beyond can beat the best hit */
    ClvFaceHit best;
} Search;

CLV_INLINE void note_visit(const Search *search, Visit visit, ClvBox box, bool empty_cell)
{
    ClvTraversal *traversal = search->traversal;
    if (!traversal)
        return;
    traversal->steps++;
    if (traversal->records)
        clv_array_push(&traversal->log, {visit.node, CLV_NO_FACE, box, visit.from,
                                         MIN(visit.to, search->limit), empty_cell, false});
}

CLV_INLINE void test_faces(Search *search, uint32_t first, uint32_t count)
{
    const ClvIndex *index = search->index;
    ClvTraversal *traversal = search->traversal;
    const uint32_t visit = traversal ? traversal->log.count - 1 : 0;
    for (uint32_t i = first; i < first + count && search->limit > -HUGE_VAL; i++) {
        const uint32_t face = index->hierarchy.items.at[i];
        const ClvFaceHit hit = {clv_ray_meets_plane(search->ray, index->faces->list.at[face].plane),
                                face};
        const bool accepted = clv_ray_nears(index, search->ray, face, hit.t) &&
                              clv_hit_beats(search->ray, hit, search->best, search->tie) &&
                              clv_ray_pierces(index, search->ray, face, hit.t) &&
                              (!search->query.filter ||
                               search->query.filter(search->number, hit, search->query.data));
        if (accepted) {
            search->best = hit;
            search->limit = search->query.any ? -HUGE_VAL : hit.t + search->tie;
        }
        if (traversal)
            traversal->tests++;
        if (traversal && traversal->records) {
            ClvIndexStep step = traversal->log.at[visit];
            step.face = face;
            step.accepted = accepted;
            step.to = accepted ? hit.t : step.to;
            clv_array_push(&traversal->log, step);
        }
    }
}

/* A ray along a side gives a product that is not a number, which the comparisons pass over. */
CLV_INLINE Visit clip_to_box(const Search *search, uint32_t node)
{
    const ClvBox box =
        clv_box_grow(search->index->hierarchy.nodes.at[node].box, search->index->reach);
    Visit visit = {node, search->ray->from, search->limit};
    for (int axis = 0; axis < 3; axis++) {
        const double low =
            (box.min.at[axis] - search->ray->origin.at[axis]) * search->inverse.at[axis];
        const double high =
            (box.max.at[axis] - search->ray->origin.at[axis]) * search->inverse.at[axis];
        visit.from = MAX(MIN(low, high), visit.from);
        visit.to = MIN(MAX(low, high), visit.to);
    }
    return visit;
}

CLV_INLINE Visit clip_to_sphere(const Search *search, uint32_t node)
{
    const ClvRay *ray = search->ray;
    const ClvSphere *sphere = &search->index->spheres[node];
    const double per_square = 1 / clv_dot(ray->direction, ray->direction);
    const ClvVec3 to_centre = clv_sub(sphere->centre, ray->origin);
    const double middle = clv_dot(to_centre, ray->direction) * per_square;
    const ClvVec3 aside = clv_advance(to_centre, ray->direction, -middle);
    const double radius = sphere->radius + 2 * search->index->reach;
    const double squared = (radius * radius - clv_dot(aside, aside)) * per_square;
    const double half = squared >= 0 ? sqrt(squared) : -HUGE_VAL;
    return (Visit){node, MAX(middle - half, ray->from), MIN(middle + half, search->limit)};
}

/* Pushes the children that the ray meets, the nearest last. */
CLV_INLINE Visit *enter_volume(Search *search, Visit visit, Visit *top)
{
    const ClvBoxNode *nodes = search->index->hierarchy.nodes.at, *node = &nodes[visit.node];
    test_faces(search, node->first, node->count);
    Visit *const bottom = top;
    for (uint32_t child = visit.node + 1; child < node->end; child = nodes[child].end) {
        const Visit next = search->index->walk == CLV_WALK_SPHERES ? clip_to_sphere(search, child)
                                                                   : clip_to_box(search, child);
        if (!(next.from <= next.to))
            continue;
        Visit *place = top++;
        for (; place > bottom && place[-1].from < next.from; place--)
            place[0] = place[-1];
        *place = next;
    }
    return top;
}

/* The plane is a slab as thick as the index's reach, and belongs to both sides. */
CLV_INLINE Visit *enter_fork(Search *search, Visit visit, Visit *top)
{
    const ClvIndex *index = search->index;
    const ClvFork *fork = &index->forks.at[visit.node];
    const double height = clv_plane_distance(fork->plane, search->ray->origin);
    const double climb = clv_dot(fork->plane.normal, search->ray->direction);
    const ClvChild near = signbit(climb) ? CLV_FRONT_CHILD : CLV_BACK_CHILD;
    const double lead = copysign(index->reach, climb), per_climb = 1 / climb;
    const double enter = MAX((-height - lead) * per_climb, visit.from);
    const double leave = MIN((-height + lead) * per_climb, MIN(visit.to, search->limit));
    if (enter <= leave)
        test_faces(search, index->hierarchy.nodes.at[visit.node].first,
                   index->hierarchy.nodes.at[visit.node].count);
    if (fork->children[!near] != CLV_NO_NODE && enter <= visit.to)
        *top++ = (Visit){fork->children[!near], enter, visit.to};
    if (fork->children[near] != CLV_NO_NODE && visit.from <= leave)
        *top++ = (Visit){fork->children[near], visit.from, leave};
    return top;
}

CLV_INLINE void walk_tree(Search *search, Visit root)
{
    const ClvIndex *index = search->index;
    const bool forks = index->walk == CLV_WALK_PLANES;
    const size_t room = (size_t)index->hierarchy.depth * (forks ? 1 : MOST_CHILDREN) + 1;
    Visit local[LOCAL_STACK];
    g_autofree Visit *large = room > LOCAL_STACK ? g_new(Visit, room) : nullptr;
    Visit *const bottom = large ?: local, *top = bottom;
    *top++ = root;
    while (top > bottom) {
        const Visit visit = *--top;
        if (visit.from > search->limit)
            continue;
        note_visit(search, visit, index->hierarchy.nodes.at[visit.node].box, false);
        top = forks ? enter_fork(search, visit, top) : enter_volume(search, visit, top);
    }
}

CLV_INLINE double leaves_cell(const Search *search, int axis, int place)
{
    const ClvGrid *grid = &search->index->grid;
    const double step = search->ray->direction.at[axis];
    const double wall = grid->corner.at[axis] + (place + (step > 0)) * grid->side;
    return step == 0 ? HUGE_VAL : (wall - search->ray->origin.at[axis]) * search->inverse.at[axis];
}

CLV_INLINE void walk_cells(Search *search, Visit all)
{
    const ClvGrid *grid = &search->index->grid;
    const ClvVec3 start = clv_advance(search->ray->origin, search->ray->direction, all.from);
    int cell[3];
    double exits[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = clv_grid_locate(grid, axis, start.at[axis]);
        exits[axis] = leaves_cell(search, axis, cell[axis]);
    }
    for (double from = all.from; from <= MIN(all.to, search->limit);) {
        int axis = exits[1] < exits[0];
        axis = exits[2] < exits[axis] ? 2 : axis;
        const uint32_t *run = grid->starts + clv_grid_number(grid, cell);
        const bool empty = run[0] == run[1];
        const bool named = search->traversal && search->traversal->records && !empty;
        const uint32_t node = named ? clv_hierarchy_owner(&search->index->hierarchy, run[0]) : 0;
        note_visit(search, (Visit){node, from, MIN(exits[axis], all.to)}, clv_grid_box(grid, cell),
                   empty);
        test_faces(search, run[0], run[1] - run[0]);
        cell[axis] += search->ray->direction.at[axis] > 0 ? 1 : -1;
        if (cell[axis] < 0 || cell[axis] >= grid->size[axis])
            return;
        from = exits[axis];
        exits[axis] = leaves_cell(search, axis, cell[axis]);
    }
}

CLV_INLINE ClvFaceHit walk(const ClvIndex *index, const ClvRay *ray, uint32_t number,
                           const ClvRayQuery *query, ClvTraversal *traversal)
{
    const ClvVec3 along = ray->direction;
    const double speed = fabs(along.at[clv_major_axis(along)]);
    if (index->hierarchy.nodes.count == 0 || !(speed > 0))
        return CLV_MISS;
    Search search = {
        .index = index,
        .ray = ray,
        .number = number,
        .query = query ? *query : (ClvRayQuery){},
        .traversal = traversal,
        .inverse = clv_vec3(1 / along.x, 1 / along.y, 1 / along.z),
        .tie = index->tree.tolerance * (1 / speed),
        .limit = ray->to,
        .best = CLV_MISS,
    };
    const Visit root = clip_to_box(&search, 0);
    if (!(root.from <= root.to))
        return CLV_MISS;
    if (index->walk == CLV_WALK_CELLS)
        walk_cells(&search, root);
    else
        walk_tree(&search, root);
    return search.best;
}

ClvFaceHit clv_index_walk(const ClvIndex *index, const ClvRay *ray, uint32_t number,
                          const ClvRayQuery *query)
{
    return walk(index, ray, number, query, nullptr);
}

ClvFaceHit clv_index_follow(const ClvIndex *index, const ClvRay *ray, const ClvRayQuery *query,
                            ClvTraversal *traversal)
{
    return walk(index, ray, 0, query, traversal);
}
