/* The places where the eye puts the body in a fragment form a convex solid, bounded by a pair of
 * planes for each separating axis of the two. A sweep is then a ray against those planes, so no
 * speed can carry the body through. */
#include "scene/body.h"

constexpr int N_DIRECTIONS = 8; /* half of the body's sides */
constexpr double COS_22 = 0.92387953251128674;
constexpr double SIN_22 = 0.38268343236508977;
constexpr double TAN_11 = 0.19891236737965800;

/* Both the normals of the sides and, in another order, the directions of the level edges. */
static const ClvVec2 directions[N_DIRECTIONS] = {
    {1, 0}, {COS_22, SIN_22},  {G_SQRT2 / 2, G_SQRT2 / 2},  {SIN_22, COS_22},
    {0, 1}, {-SIN_22, COS_22}, {-G_SQRT2 / 2, G_SQRT2 / 2}, {-COS_22, SIN_22},
};

/* One of the planes, measured from the eye. */
typedef struct {
    ClvVec3 normal;
    double clearance; /* of the eye itself, beyond the fragment */
    double reach;     /* of the body, back toward the fragment */
} Bound;

typedef CLV_ARRAY(Bound) Bounds;

/* How far a body of radius 1 reaches along a direction of the plan. */
static double level_reach(ClvVec2 direction)
{
    const double wide = MAX(fabs(direction.x), fabs(direction.y));
    const double narrow = MIN(fabs(direction.x), fabs(direction.y));
    return MAX(wide + narrow * TAN_11,
               wide * (COS_22 - SIN_22 * TAN_11) + narrow * (SIN_22 + COS_22 * TAN_11));
}

static void add_axis(Bounds *bounds, const ClvBody *body, ClvWinding winding, ClvVec3 eye,
                     ClvVec3 axis)
{
    if (clv_dot(axis, axis) < 1e-12)
        return;
    axis = clv_normalize(axis);
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (uint32_t i = 0; i < winding.count; i++) {
        const double along = clv_dot(axis, clv_sub(winding.points[i], eye));
        low = MIN(low, along);
        high = MAX(high, along);
    }
    const double level = body->radius * level_reach(clv_xy(axis));
    const double feet = axis.z * body->below, head = -axis.z * body->above;
    clv_array_push(bounds, {axis, -high, level + MAX(feet, head)});
    clv_array_push(bounds, {clv_scale(axis, -1), low, level - MIN(feet, head)});
}

static void find_bounds(Bounds *bounds, const ClvBody *body, uint32_t fragment, ClvVec3 eye)
{
    const ClvWinding winding = clv_bsp_winding(body->world->bsp, fragment);
    bounds->count = 0;
    add_axis(bounds, body, winding, eye, clv_bsp_fragment_plane(body->world->bsp, fragment).normal);
    add_axis(bounds, body, winding, eye, clv_axis(2));
    for (int i = 0; i < N_DIRECTIONS; i++)
        add_axis(bounds, body, winding, eye, clv_lift(directions[i], 0));
    for (uint32_t k = 0; k < winding.count; k++) {
        const ClvVec3 edge = clv_normalize(
            clv_sub(winding.points[clv_next_corner(k, winding.count)], winding.points[k]));
        add_axis(bounds, body, winding, eye, clv_cross(edge, clv_axis(2)));
        /* A level or upright edge gives only axes that are there already. */
        for (int i = 0; i < N_DIRECTIONS && edge.z != 0 && fabs(edge.z) != 1; i++)
            add_axis(bounds, body, winding, eye, clv_cross(edge, clv_lift(directions[i], 0)));
    }
}

/* `size` scales the body about the eye. */
static bool is_inside(const Bounds *bounds, double size)
{
    CLV_EACH(bound, bounds)
        if (bound->clearance > bound->reach * size)
            return false;
    return true;
}

static void find_obstacles(const ClvBody *body, ClvVec3 eye, ClvVec3 move, ClvIndices *fragments)
{
    ClvBox box = clv_box_grow(clv_box_add((ClvBox){eye, eye}, clv_add(eye, move)), body->gap);
    box.min = clv_sub(box.min, clv_vec3(body->radius, body->radius, body->below));
    box.max = clv_add(box.max, clv_vec3(body->radius, body->radius, body->above));
    clv_bsp_query_box(body->world->bsp, box, fragments);
    uint32_t kept = 0;
    CLV_EACH(fragment, fragments) {
        const ClvFace *face = clv_world_fragment_face(body->world, *fragment);
        if (!clv_world_object(body->world, face)->non_solid)
            fragments->at[kept++] = *fragment;
    }
    fragments->count = kept;
}

/* A move may end within half the gap, so that sliding along a face does not strike it. */
static void clip_move(const Bounds *bounds, double size, double gap, ClvVec3 move,
                      ClvContact *contact)
{
    ClvContact entry = {.share = -HUGE_VAL};
    double leave = 1;
    CLV_EACH(bound, bounds) {
        const double start = bound->clearance - bound->reach * size;
        const double end = start + clv_dot(bound->normal, move);
        if (start > 0 && end >= MIN(start, gap / 2))
            return;
        if (start > 0 && (start - gap) / (start - end) > entry.share)
            entry = (ClvContact){(start - gap) / (start - end), bound->normal};
        else if (start <= 0 && end > 0)
            leave = MIN(leave, start / (start - end));
    }
    if (entry.share > -HUGE_VAL && entry.share <= leave && MAX(entry.share, 0) < contact->share)
        *contact = (ClvContact){MAX(entry.share, 0), entry.normal};
}

ClvContact clv_body_sweep(const ClvBody *body, ClvVec3 eye, ClvVec3 move)
{
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    CLV_AUTO_ARRAY Bounds bounds = {};
    ClvContact contact = {.share = 1};
    find_obstacles(body, eye, move, &fragments);
    CLV_EACH(fragment, &fragments) {
        find_bounds(&bounds, body, *fragment, eye);
        double size = 1;
        while (size > 1e-6 && is_inside(&bounds, size))
            size /= 8;
        clip_move(&bounds, size, body->gap, move, &contact);
    }
    return contact;
}

bool clv_body_find_escape(const ClvBody *body, ClvVec3 eye, ClvVec3 *move)
{
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    CLV_AUTO_ARRAY Bounds bounds = {};
    double deepest = 0;
    find_obstacles(body, eye, clv_vec3(0, 0, 0), &fragments);
    CLV_EACH(fragment, &fragments) {
        find_bounds(&bounds, body, *fragment, eye);
        if (!is_inside(&bounds, 1))
            continue;
        /* The face's own plane comes first, and wins ties. Its front serves an eye that is in it.
         */
        const Bound *way = &bounds.at[bounds.at[1].clearance > 0];
        CLV_EACH(bound, &bounds)
            if (bound->clearance > 0 &&
                bound->reach - bound->clearance < way->reach - way->clearance - body->gap)
                way = bound;
        const double depth = way->reach - way->clearance + body->gap;
        if (depth > deepest) {
            deepest = depth;
            *move = clv_scale(way->normal, depth);
        }
    }
    return deepest > 0;
}
