/* Rays through the wide BVH. A step tests one node or one quad, and has no branch that depends on
 * the result. A batch sorts its rays by what each needs next, and does that for one after the other
 * in a short loop: the steps are independent, so the processor overlaps them. */
#include "base/simd_four.h"
#include "spatial/wide.h"

constexpr int BATCH = 128;
constexpr int MAX_STACK = CLV_MAX_INDEX_DEPTH * CLV_LANES;
/* One entry below the stack ends the walk, and a vector's store may run over the top. */
constexpr int STACK_SLACK = CLV_LANES + 1;
constexpr uint32_t DONE = UINT32_MAX;
constexpr size_t VECTOR_BYTES = sizeof(ClvFloats);

/* A ray in the tree's floats. Its direction is 1 long on its major axis. */
typedef struct {
    ClvFour inverse, shift;  /* it meets a side at side × inverse + shift */
    ClvFourInts near_offset; /* in a node, of the sides that it meets first */
    float from, limit;
    float slope[2], centre[2]; /* the shear that makes it a point, on the two minor axes */
    uint32_t axes[3];          /* minor, minor and major */
    uint32_t order_shift;
    uint32_t top; /* of its stack */
    uint32_t number;
    const ClvRay *ray;
    double start, pace, tie; /* its float distance is (t − start) × pace */
    ClvFaceHit best;
    uint32_t *children; /* the stack: those that wait, the nearest last */
    float *distances;
} Walker;

CLV_INLINE ClvFour to_four(ClvVec3 a)
{
    return (ClvFour){(float)a.x, (float)a.y, (float)a.z, 1};
}

CLV_INLINE ClvFour abs_four(ClvFour a)
{
    return (ClvFour)((ClvFourInts)a & INT32_MAX);
}

CLV_INLINE ClvFour turn_four(ClvFour a)
{
    return __builtin_shufflevector(a, a, 1, 2, 3, 0);
}

/* False for a ray that cannot hit anything. */
CLV_INLINE bool start_walk(const ClvWide *wide, const ClvRay *ray, Walker *walker)
{
    const ClvVec3 along = ray->direction;
    const double x = fabs(along.x), y = fabs(along.y), z = fabs(along.z);
    const double flat = MAX(x, y), speed = MAX(flat, z), per_speed = 1 / speed;
    const ClvVec3 direction = clv_scale(along, per_speed);
    ClvVec3 origin = clv_scale(clv_sub(ray->origin, wide->centre), wide->scale);
    walker->ray = ray;
    walker->best = CLV_MISS;
    walker->start = 0;
    walker->pace = speed * wide->scale;
    walker->tie = wide->index->tree.tolerance * per_speed;
    if (G_UNLIKELY(!(clv_dot(origin, origin) <= 1 && speed > 0))) {
        /* Floats would lose a distant ray, so it starts where it passes the centre. */
        const double lead = -clv_dot(origin, direction) / clv_dot(direction, direction);
        origin = clv_advance(origin, direction, lead);
        walker->start = lead / walker->pace;
        if (!(clv_dot(origin, origin) <= 1))
            return false;
    }
    walker->from = (float)((ray->from - walker->start) * walker->pace);
    walker->limit = (float)((ray->to - walker->start) * walker->pace);

    const ClvFour from = to_four(origin), step = to_four(direction);
    const ClvFourInts signs = (ClvFourInts)step & INT32_MIN;
    const ClvFour least = {1e-18F, 1e-18F, 1e-18F, 1e-18F};
    walker->inverse = 1 / (ClvFour)((ClvFourInts)clv_max_four(abs_four(step), least) | signs);
    walker->shift = -from * walker->inverse;
    walker->near_offset = ((ClvFourInts){0, 2, 4} - (signs >> 31)) * (int32_t)VECTOR_BYTES;
    walker->order_shift = 4 * clv_four_bits(signs);

    static const uint32_t axes[4][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {1, 2, 0}};
    const unsigned major = clv_four_bits(abs_four(step) >= 1) & 3;
    memcpy(walker->axes, axes[major], sizeof walker->axes);
    for (int i = 0; i < 2; i++) {
        walker->slope[i] = step[axes[major][i]] * step[axes[major][2]];
        walker->centre[i] = from[axes[major][i]] - walker->slope[i] * from[axes[major][2]];
    }
    walker->children[-1] = DONE;
    walker->top = 0;
    return true;
}

CLV_INLINE uint32_t pop(Walker *walker)
{
    return (walker->children + walker->top--)[-1];
}

/* Stacks the children whose boxes the ray meets. Gives the nearest, sooner than the stack would, or
 * DONE. */
CLV_INLINE uint32_t visit_node(const uint32_t *nodes, Walker *walker, uint32_t child)
{
    const char *node = (const char *)nodes + child * (CLV_WIDE_VECTORS / 2 * VECTOR_BYTES);
    ClvFloats enter[3], leave[3];
    for (int axis = 0; axis < 3; axis++) {
        const size_t near = (uint32_t)walker->near_offset[axis];
        enter[axis] = clv_multiply_add((ClvFloats)clv_load_ints(node + near), walker->inverse[axis],
                                       walker->shift[axis]);
        leave[axis] = clv_multiply_add((ClvFloats)clv_load_ints(node + (near ^ VECTOR_BYTES)),
                                       walker->inverse[axis], walker->shift[axis]);
    }
    const ClvInts order =
        clv_load_ints(node + CLV_WIDE_ORDERS * VECTOR_BYTES) >> walker->order_shift;
    const ClvInts from = clv_permute(
        (ClvInts)clv_max(clv_max(enter[0], enter[1]), clv_max(enter[2], clv_floats(walker->from))),
        order);
    const ClvInts to = clv_permute(
        (ClvInts)clv_min(clv_min(leave[0], leave[1]), clv_min(leave[2], clv_floats(walker->limit))),
        order);
    const unsigned met = clv_lanes_at_most((ClvFloats)from, (ClvFloats)to);
    const uint32_t top = walker->top;
    float *distances = walker->distances;
    const ClvInts children =
        clv_permute(clv_load_ints(node + CLV_WIDE_CHILDREN * VECTOR_BYTES), order);
    clv_store_packed(walker->children + top, children, met);
    clv_store_packed(distances + top, from, met);
    walker->top = top + clv_count_lanes(met);
    return met ? (uint32_t)children[31 - __builtin_clz(met)] : DONE;
}

CLV_INLINE ClvFaceHit meet_plane(const ClvWide *wide, const Walker *walker, uint32_t child)
{
    const ClvQuad *quad = &wide->quads[child / 2];
    return (ClvFaceHit){clv_ray_meets_plane(walker->ray, quad->plane), quad->face};
}

/* Stacks the rest of the quad's leaf, and gives whether the ray's line goes through the quad: seen
 * along the ray, its corners must all turn one way. */
CLV_INLINE bool visit_quad(const ClvWide *wide, Walker *walker, uint32_t child)
{
    const ClvQuad *quad = &wide->quads[child / 2];
    walker->children[walker->top] = child + 2;
    walker->top += quad->more;
    ClvFour rows[3];
    for (int i = 0; i < 3; i++)
        memcpy(&rows[i], quad->corners[walker->axes[i]], sizeof rows[i]);
    const ClvFour x = rows[0] - walker->centre[0] - rows[2] * walker->slope[0];
    const ClvFour y = rows[1] - walker->centre[1] - rows[2] * walker->slope[1];
    const ClvFour turns = x * turn_four(y) - y * turn_four(x);
    const ClvFour far = abs_four(x) + abs_four(y) + wide->doubt;
    const ClvFour doubt = (far + turn_four(far)) * wide->doubt;
    const unsigned left = clv_four_bits(turns > doubt), right = clv_four_bits(turns < -doubt);
    if (G_UNLIKELY((left * right | ((left | right) + 1) >> 4) == 0))
        return clv_ray_pierces(wide->index, walker->ray, quad->face,
                               meet_plane(wide, walker, child).t);
    return left * right == 0;
}

CLV_INLINE unsigned lanes_below(uint32_t count)
{
    return (1U << MIN(count, CLV_LANES)) - 1;
}

/* Drops from the stack what is beyond the limit, and gives the new top. */
CLV_INLINE uint32_t cull(const Walker *walker, uint32_t top, float limit)
{
    uint32_t *children = walker->children, kept = 0, first = 0;
    float *distances = walker->distances;
    do {
        const ClvFloats from = clv_load_floats(distances + first);
        const unsigned near = clv_lanes_at_most(from, clv_floats(limit)) & lanes_below(top - first);
        clv_store_packed(children + kept, clv_load_ints(children + first), near);
        clv_store_packed(distances + kept, (ClvInts)from, near);
        kept += clv_count_lanes(near);
        first += CLV_LANES;
    } while (first < top);
    return kept;
}

/* For a hit that beats the best so far. */
CLV_INLINE void accept(Walker *walker, ClvFaceHit hit, const ClvRayQuery *query)
{
    if (query && query->filter && !query->filter(walker->number, hit, query->data))
        return;
    const float limit = (float)((hit.t + walker->tie - walker->start) * walker->pace);
    walker->best = hit;
    walker->limit = limit;
    walker->top = query && query->any ? 0 : cull(walker, walker->top, limit);
}

/* NOLINTBEGIN(clang-analyzer-core.StackAddressEscape): a hit holds no address */
CLV_INLINE ClvFaceHit cast(const ClvWide *wide, const ClvRay *ray, const ClvRayQuery *query)
{
    uint32_t children[MAX_STACK + STACK_SLACK];
    float distances[MAX_STACK + STACK_SLACK];
    Walker walker;
    walker.number = 0;
    walker.children = children + 1;
    walker.distances = distances;
    if (!start_walk(wide, ray, &walker))
        return CLV_MISS;
    for (uint32_t child = 0; child != DONE; child = pop(&walker)) {
        while (child % 2 == 0) {
            child = visit_node(wide->nodes, &walker, child);
            walker.top -= child != DONE;
        }
        if (child != DONE && visit_quad(wide, &walker, child)) {
            const ClvFaceHit hit = meet_plane(wide, &walker, child);
            if (clv_hit_beats(ray, hit, walker.best, walker.tie))
                accept(&walker, hit, query);
        }
    }
    return walker.best;
}

ClvFaceHit CLV_KERNEL(clv_wide_cast)(const ClvWide *wide, const ClvRay *ray,
                                     const ClvRayQuery *query)
{
    return query ? cast(wide, ray, query) : cast(wide, ray, nullptr);
}
/* NOLINTEND(clang-analyzer-core.StackAddressEscape) */

/* Rays that need the same thing next, each with the child that it is at. */
typedef struct {
    uint32_t walkers[BATCH + CLV_LANES], children[BATCH + CLV_LANES];
    uint32_t count;
} Queue;

/* Copies the entries whose key, under the mask, is `wanted`. */
CLV_INLINE void choose(const Queue *from, const uint32_t *keys, uint32_t mask, uint32_t wanted,
                       Queue *to)
{
    const uint32_t count = from->count;
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += CLV_LANES) {
        const unsigned lanes =
            clv_lane_bits((clv_load_ints(keys + first) & (int32_t)mask) == (int32_t)wanted) &
            lanes_below(count - first);
        clv_store_packed(to->walkers + kept, clv_load_ints(from->walkers + first), lanes);
        clv_store_packed(to->children + kept, clv_load_ints(from->children + first), lanes);
        kept += clv_count_lanes(lanes);
    }
    to->count = kept;
}

CLV_INLINE void visit_quads(const ClvWide *wide, Walker *walkers, const Queue *queue,
                            const ClvRayQuery *query)
{
    uint32_t passed[BATCH];
    for (uint32_t i = 0, count = queue->count; i < count; i++)
        passed[i] = visit_quad(wide, &walkers[queue->walkers[i]], queue->children[i]);
    Queue pierced;
    choose(queue, passed, 1, 1, &pierced);

    ClvFaceHit hits[BATCH];
    for (uint32_t i = 0; i < pierced.count; i++) {
        const Walker *walker = &walkers[pierced.walkers[i]];
        hits[i] = meet_plane(wide, walker, pierced.children[i]);
        passed[i] = clv_hit_beats(walker->ray, hits[i], walker->best, walker->tie);
        pierced.children[i] = i;
    }
    choose(&pierced, passed, 1, 1, &pierced);
    for (uint32_t i = 0; i < pierced.count; i++)
        accept(&walkers[pierced.walkers[i]], hits[pierced.children[i]], query);
}

/* `all` has the rays that are still under way. */
CLV_INLINE void run_batch(const ClvWide *wide, Walker *walkers, Queue *all,
                          const ClvRayQuery *query)
{
    const uint32_t *nodes = wide->nodes;
    const uint32_t done_bit = 1U << 31;
    while (all->count > 0) {
        Queue some;
        choose(all, all->children, 1, 0, &some);
        for (uint32_t i = 0; i < some.count; i++)
            visit_node(nodes, &walkers[some.walkers[i]], some.children[i]);
        choose(all, all->children, 1, 1, &some);
        visit_quads(wide, walkers, &some, query);
        for (uint32_t i = 0, count = all->count; i < count; i++)
            all->children[i] = pop(&walkers[all->walkers[i]]);
        choose(all, all->children, done_bit, 0, all);
    }
}

void CLV_KERNEL(clv_wide_cast_many)(const ClvWide *wide, const ClvRay *rays, uint32_t count,
                                    const ClvRayQuery *query, ClvFaceHit *hits)
{
    const size_t room = wide->stack_size + STACK_SLACK, n_walkers = MIN(count, BATCH);
    g_autofree uint32_t *children = g_new(uint32_t, room *n_walkers);
    g_autofree float *distances = g_new(float, room *n_walkers);
    Walker walkers[BATCH];
    for (size_t i = 0; i < n_walkers; i++) {
        walkers[i].children = children + i * room + 1;
        walkers[i].distances = distances + i * room;
    }
    for (uint32_t first = 0; first < count; first += BATCH) {
        const uint32_t size = MIN(count - first, BATCH);
        Queue all = {};
        for (uint32_t i = 0; i < size; i++) {
            walkers[i].number = first + i;
            __builtin_prefetch(&rays[MIN(first + BATCH + i, count - 1)], 0, 2);
            if (start_walk(wide, &rays[first + i], &walkers[i]))
                all.walkers[all.count++] = i;
        }
        if (query)
            run_batch(wide, walkers, &all, query);
        else
            run_batch(wide, walkers, &all, nullptr);
        for (uint32_t i = 0; i < size; i++)
            hits[first + i] = walkers[i].best;
    }
}
