#include "scene/walker.h"

#include "scene/body.h"

/* In map units and seconds. */
constexpr double HEIGHT = 56.0;
constexpr double EYE_HEIGHT = 48.0;
constexpr double RADIUS = 14.0;
constexpr double STEP_HEIGHT = 24.0;
constexpr double GAP = 1.0 / 32;
constexpr double GRAVITY = 800.0;
constexpr double JUMP_SPEED = 270.0;
constexpr double MAX_FALL_SPEED = 4000.0;

/* A frame is divided into ticks, so that stairs and jumps are the same at any frame rate. */
constexpr double TICK_SECONDS = 1.0 / 60;
constexpr double TICK_LENGTH = 8.0;
constexpr int MAX_TICKS = 256;

constexpr double MIN_FLOOR_NORMAL = 0.7;
constexpr int MAX_BUMPS = 6;

typedef struct {
    ClvBody body;
    double unit;
} Walk;

static bool is_floor(ClvContact contact)
{
    return contact.share < 1 && contact.normal.z >= MIN_FLOOR_NORMAL;
}

static ClvContact advance(const Walk *walk, ClvVec3 *eye, ClvVec3 move)
{
    const ClvContact contact = clv_body_sweep(&walk->body, *eye, move);
    *eye = clv_advance(*eye, move, contact.share);
    return contact;
}

/* Leans a hair away from the plane, so that rounding does not strike it again. */
static ClvVec3 along_plane(ClvVec3 move, ClvVec3 normal)
{
    return clv_advance(move, normal, 1e-9 * clv_length(move) - clv_dot(move, normal));
}

/* Goes up gentle slopes, and along anything steeper as if it were upright. False if it met such. */
static bool slide_across(const Walk *walk, ClvVec3 *eye, ClvVec2 wish)
{
    ClvVec3 move = clv_lift(wish, 0);
    bool unhindered = true;
    for (int bump = 0; bump < MAX_BUMPS && clv_dot2(clv_xy(move), wish) > 0; bump++) {
        const ClvContact contact = advance(walk, eye, move);
        if (contact.share == 1)
            return unhindered;
        const ClvVec3 normal = contact.normal;
        move = clv_lift(clv_scale2(clv_xy(move), 1 - contact.share), 0);
        if (is_floor(contact)) {
            move.z = 1e-9 * clv_length(move) - clv_dot(move, normal) / normal.z;
        } else {
            move = along_plane(move, clv_normalize(clv_lift(clv_xy(normal), 0)));
            unhindered = false;
        }
    }
    return false;
}

/* Moves down onto a floor, if there is one within `depth`. */
static bool land(const Walk *walk, ClvVec3 *eye, double depth)
{
    ClvVec3 lowered = *eye;
    if (!is_floor(advance(walk, &lowered, clv_vec3(0, 0, -depth - 2 * walk->body.gap))))
        return false;
    /* Standing still must not creep by rounding. */
    if (eye->z - lowered.z > walk->body.gap / 1024)
        *eye = lowered;
    return true;
}

/* The height of an eye that has no face to stand on. */
static double lowest_eye(const Walk *walk, ClvVec3 eye)
{
    const ClvTree *tree = &walk->body.world->bsp->tree;
    return tree->n_nodes > 0 ? MIN(tree->bounds.min.z + EYE_HEIGHT * walk->unit, eye.z) : eye.z;
}

/* What stops it at the feet may be a step, so it also tries the same move from higher up. */
static void walk_on_ground(const Walk *walk, ClvWalker *walker, ClvVec2 wish)
{
    const ClvVec3 start = walker->eye;
    if (slide_across(walk, &walker->eye, wish))
        return;
    ClvVec3 stepped = start;
    advance(walk, &stepped, clv_vec3(0, 0, STEP_HEIGHT * walk->unit));
    slide_across(walk, &stepped, wish);
    const double gain = clv_dot2(clv_xy(clv_sub(stepped, walker->eye)), wish);
    if (gain > 1e-6 * clv_dot2(wish, wish) && land(walk, &stepped, stepped.z - start.z) &&
        stepped.z - start.z <= STEP_HEIGHT * walk->unit + walk->body.gap)
        walker->eye = stepped;
}

/* Slides down what is too steep to stand on. True when it has come to rest. */
static bool drop(const Walk *walk, ClvVec3 *eye, double depth)
{
    ClvVec3 move = clv_vec3(0, 0, -depth), last_normal = clv_vec3(0, 0, 0);
    const double start = eye->z;
    for (int bump = 0; bump < MAX_BUMPS && move.z < 0; bump++) {
        const ClvContact contact = advance(walk, eye, move);
        if (contact.share == 1 || is_floor(contact))
            return is_floor(contact);
        move = along_plane(clv_scale(move, 1 - contact.share), contact.normal);
        if (clv_dot(move, last_normal) < 0) {
            const ClvVec3 crease = clv_normalize(clv_cross(contact.normal, last_normal));
            move = clv_advance(clv_scale(crease, clv_dot(move, crease)),
                               clv_add(contact.normal, last_normal), 1e-9 * depth);
            /* A gentle gully between steep faces is a floor too. */
            if (fabs(crease.z) < MIN_FLOOR_NORMAL)
                return true;
        }
        last_normal = contact.normal;
    }
    return start - eye->z < depth / 64;
}

static void fall(const Walk *walk, ClvWalker *walker, double seconds)
{
    const double speed =
        MIN(walker->fall_speed + GRAVITY * walk->unit * seconds, MAX_FALL_SPEED * walk->unit);
    const double depth = (walker->fall_speed + speed) / 2 * seconds;
    const double room = walker->eye.z - lowest_eye(walk, walker->eye);
    bool stopped;
    if (depth <= 0) {
        stopped = advance(walk, &walker->eye, clv_vec3(0, 0, -depth)).share < 1;
    } else {
        stopped = room <= walk->body.gap || drop(walk, &walker->eye, MIN(depth, room));
        walker->grounded = stopped;
    }
    walker->fall_speed = stopped ? 0 : speed;
}

/* False when there is no room for the body here. */
static bool ease_out(const Walk *walk, ClvVec3 *eye)
{
    ClvVec3 move;
    for (int tries = 0; tries < MAX_BUMPS; tries++) {
        if (!clv_body_find_escape(&walk->body, *eye, &move))
            return true;
        if (advance(walk, eye, move).share * clv_length(move) < walk->body.gap / 2)
            break;
    }
    return false;
}

static void tick(const Walk *walk, ClvWalker *walker, ClvVec2 wish, double seconds)
{
    /* Squeezed into a crawl space, it glides level, as a head alone, until it is free. */
    if (!ease_out(walk, &walker->eye)) {
        Walk head = *walk;
        head.body.radius = head.body.below = head.body.above;
        slide_across(&head, &walker->eye, wish);
        *walker = (ClvWalker){.eye = walker->eye, .grounded = true};
        return;
    }
    if (walker->grounded) {
        walk_on_ground(walk, walker, wish);
        /* Keeping to the ground on the way down stairs and slopes saves it from bouncing. */
        walker->grounded = land(walk, &walker->eye, STEP_HEIGHT * walk->unit);
    } else {
        slide_across(walk, &walker->eye, wish);
    }
    if (!walker->grounded)
        fall(walk, walker, seconds);
}

bool clv_walker_step(ClvWalker *walker, const ClvWorld *world, ClvVec2 velocity, bool jump,
                     double seconds, double unit)
{
    if (!(seconds > 0))
        return !walker->grounded || jump || clv_length2(velocity) > 0;
    const Walk walk = {
        .body = {world, (RADIUS - GAP) * unit, (EYE_HEIGHT - GAP) * unit,
                 (HEIGHT - EYE_HEIGHT - GAP) * unit, GAP * unit},
        .unit = unit,
    };
    const ClvVec3 start = walker->eye;
    if (jump && walker->grounded)
        *walker = (ClvWalker){.eye = start, .fall_speed = -JUMP_SPEED * unit};

    const double rate = MAX(1 / TICK_SECONDS, clv_length2(velocity) / (TICK_LENGTH * unit));
    const int ticks = (int)MIN(ceil(seconds * rate), MAX_TICKS);
    for (int i = 0; i < ticks; i++)
        tick(&walk, walker, clv_scale2(velocity, seconds / ticks), seconds / ticks);
    return !walker->grounded || clv_distance(walker->eye, start) > walk.body.gap / 1024;
}
