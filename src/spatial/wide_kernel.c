/* Rays through the wide BVH. A step tests one node or one quad, and has no branch that depends on
 * the result. A batch sorts its rays into those at a node and those at a quad, and takes one step
 * with each in turn: the steps are independent, so the processor overlaps them. */
#include "base/simd.h"
#include "spatial/wide.h"

#define BATCH 128
#define MAX_STACK (CLV_MAX_INDEX_DEPTH * CLV_LANES)
/* One entry below the stack ends the walk, and a vector's store may run over the top. */
#define STACK_SLACK (CLV_LANES + 1)
#define DONE UINT32_MAX
#define VECTOR_BYTES sizeof(ClvFloats)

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
    ClvFaceHit hits[2];      /* the last that lost, and the best */
    uint32_t *children;      /* the stack: those that wait, the nearest last */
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
    const uint32_t major = (unsigned)(y > x) | 3 * (unsigned)(z > flat);
    const ClvVec3 direction = clv_scale(along, per_speed);
    ClvVec3 origin = clv_scale(clv_sub(ray->origin, wide->centre), wide->scale);
    walker->ray = ray;
    walker->hits[1] = CLV_MISS;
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

    static const uint32_t axes[4][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}};
    memcpy(walker->axes, axes[major], sizeof walker->axes);
    for (int i = 0; i < 2; i++) {
        walker->slope[i] = step[axes[major][i]] * step[axes[major][2]];
        walker->centre[i] = from[axes[major][i]] - walker->slope[i] * from[axes[major][2]];
    }
    walker->children[-1] = DONE;
    walker->top = 0;
    return true;
}

CLV_INLINE uint32_t pop(Walker *walker, uint32_t top)
{
    walker->top = top - 1;
    return (walker->children + top)[-1];
}

/* Stacks the children whose boxes the ray meets, and gives the next to visit. */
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
    clv_store_packed(walker->children + top,
                     clv_permute(clv_load_ints(node + CLV_WIDE_CHILDREN * VECTOR_BYTES), order),
                     met);
    clv_store_packed(distances + top, from, met);
    return pop(walker, top + clv_count_lanes(met));
}

/* Seen along the ray, the corners must all turn one way round it. */
CLV_INLINE bool pierces(const ClvWide *wide, const Walker *walker, const ClvQuad *quad, double t)
{
    ClvFour rows[3];
    for (int i = 0; i < 3; i++)
        memcpy(&rows[i], quad->corners[walker->axes[i]], sizeof rows[i]);
    const ClvFour x = rows[0] - walker->centre[0] - rows[2] * walker->slope[0];
    const ClvFour y = rows[1] - walker->centre[1] - rows[2] * walker->slope[1];
    const ClvFour turns = x * turn_four(y) - y * turn_four(x);
    const ClvFour far = abs_four(x) + abs_four(y) + wide->doubt;
    const ClvFour doubt = (far + turn_four(far)) * wide->doubt;
    const unsigned left = clv_four_bits(turns > doubt), right = clv_four_bits(turns < -doubt);
    if (G_UNLIKELY((int)((left | right) != 15) & (int)(left * right == 0)))
        return clv_ray_pierces(wide->index, walker->ray, quad->face, t);
    return left * right == 0;
}

/* Drops from the stack what is beyond the limit, and gives the new top. */
CLV_INLINE uint32_t cull(const Walker *walker, uint32_t top, float limit)
{
    uint32_t *children = walker->children, kept = 0, first = 0;
    float *distances = walker->distances;
    do {
        const ClvFloats from = clv_load_floats(distances + first);
        const unsigned near =
            clv_lanes_at_most(from, clv_floats(limit)) & ((1U << MIN(top - first, CLV_LANES)) - 1);
        clv_store_packed(children + kept, clv_load_ints(children + first), near);
        clv_store_packed(distances + kept, (ClvInts)from, near);
        kept += clv_count_lanes(near);
        first += CLV_LANES;
    } while (first < top);
    return kept;
}

CLV_INLINE uint32_t visit_quad(const ClvWide *wide, Walker *walker, uint32_t child,
                               const ClvRayQuery *query, bool alone)
{
    const ClvQuad *quad = &wide->quads[child / 2];
    const ClvFaceHit hit = {clv_ray_meets_plane(walker->ray, quad->plane), quad->face};
    bool wins = (int)pierces(wide, walker, quad, hit.t) &
                (int)clv_hit_beats(walker->ray, hit, walker->hits[1], walker->tie);
    if (query && wins) {
        wins = !query->filter || query->filter(walker->number, hit, query->data);
        if (wins && query->any) {
            walker->hits[1] = hit;
            return DONE;
        }
    }
    uint32_t top = walker->top;
    /* A ray on its own has nothing to overlap with, and does better to guess. */
    if (!alone || wins) {
        walker->hits[wins] = hit;
        const float limit =
            (float)((walker->hits[1].t + walker->tie - walker->start) * walker->pace);
        walker->limit = MIN(limit, walker->limit);
        top = cull(walker, top, limit);
    }
    walker->children[top] = child + 2;
    return pop(walker, top + quad->more);
}

CLV_INLINE ClvFaceHit cast(const ClvWide *wide, const ClvRay *ray, const ClvRayQuery *query)
{
    uint32_t children[MAX_STACK + STACK_SLACK];
    float distances[MAX_STACK + STACK_SLACK];
    Walker walker;
    walker.number = 0;
    walker.children = children + 1;
    walker.distances = distances;
    uint32_t child = start_walk(wide, ray, &walker) ? 0 : DONE;
    while (child != DONE)
        child = child % 2 ? visit_quad(wide, &walker, child, query, true)
                          : visit_node(wide->nodes, &walker, child);
    return walker.hits[1];
}

ClvFaceHit CLV_KERNEL(clv_wide_cast)(const ClvWide *wide, const ClvRay *ray,
                                     const ClvRayQuery *query)
{
    return query ? cast(wide, ray, query) : cast(wide, ray, NULL);
}

typedef struct {
    uint32_t walker, child;
} Turn;

/* Where the next turn at a node and the next at a quad go. */
typedef struct {
    Turn *node, *quad;
} Queues;

CLV_INLINE void enqueue(Queues *queues, Turn turn)
{
    *queues->node = *queues->quad = turn;
    queues->node += ~turn.child & 1;
    queues->quad += (turn.child & 1) - (turn.child == DONE);
}

CLV_INLINE void run_batch(const ClvWide *wide, Walker *walkers, Turn *at_nodes, Turn *nodes_end,
                          const ClvRayQuery *query)
{
    const uint32_t *nodes = wide->nodes;
    Turn at_quads[BATCH + 1];
    Queues queues = {nodes_end, at_quads};
    /* Each queue is refilled in place, behind the turn that is being read. */
    while (queues.node > at_nodes || queues.quad > at_quads) {
        const Turn *end = queues.node;
        queues.node = at_nodes;
        for (const Turn *next = at_nodes; next < end; next++) {
            const Turn turn = *next;
            enqueue(&queues,
                    (Turn){turn.walker, visit_node(nodes, &walkers[turn.walker], turn.child)});
        }
        end = queues.quad;
        queues.quad = at_quads;
        for (const Turn *next = at_quads; next < end; next++) {
            const Turn turn = *next;
            enqueue(&queues, (Turn){turn.walker, visit_quad(wide, &walkers[turn.walker], turn.child,
                                                            query, false)});
        }
    }
}

void CLV_KERNEL(clv_wide_cast_many)(const ClvWide *wide, const ClvRay *rays, uint32_t count,
                                    const ClvRayQuery *query, ClvFaceHit *hits)
{
    const size_t room = wide->stack_size + STACK_SLACK, n_walkers = MIN(count, BATCH);
    g_autofree uint32_t *children = g_new(uint32_t, room * n_walkers);
    g_autofree float *distances = g_new(float, room *n_walkers);
    Walker walkers[BATCH];
    for (size_t i = 0; i < n_walkers; i++) {
        walkers[i].children = children + i * room + 1;
        walkers[i].distances = distances + i * room;
    }
    for (uint32_t first = 0; first < count; first += BATCH) {
        const uint32_t size = MIN(count - first, BATCH);
        Turn at_nodes[BATCH + 1], *end = at_nodes;
        for (uint32_t i = 0; i < size; i++) {
            walkers[i].number = first + i;
            if (start_walk(wide, &rays[first + i], &walkers[i]))
                *end++ = (Turn){i, 0};
        }
        if (query)
            run_batch(wide, walkers, at_nodes, end, query);
        else
            run_batch(wide, walkers, at_nodes, end, NULL);
        for (uint32_t i = 0; i < size; i++)
            hits[first + i] = walkers[i].hits[1];
    }
}
