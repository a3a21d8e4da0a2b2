/* Points, directions and boxes, in doubles. Space is right-handed with Z up. */
#pragma once

#include "base/array.h"

#include <math.h>

typedef struct {
    double x, y;
} ClvVec2;

typedef union {
    struct {
        double x, y, z;
    };
    double at[3];
} ClvVec3;

/* Empty when min > max. */
typedef struct {
    ClvVec3 min, max;
} ClvBox;

typedef CLV_ARRAY(ClvVec2) ClvPoints2;
typedef CLV_ARRAY(ClvVec3) ClvPoints3;

static inline double clv_radians(double degrees)
{
    return degrees * (G_PI / 180);
}

static inline double clv_degrees(double radians)
{
    return radians * (180 / G_PI);
}

static inline ClvVec2 clv_vec2(double x, double y)
{
    return (ClvVec2){x, y};
}

static inline ClvVec2 clv_add2(ClvVec2 a, ClvVec2 b)
{
    return clv_vec2(a.x + b.x, a.y + b.y);
}

static inline ClvVec2 clv_sub2(ClvVec2 a, ClvVec2 b)
{
    return clv_vec2(a.x - b.x, a.y - b.y);
}

static inline ClvVec2 clv_scale2(ClvVec2 a, double factor)
{
    return clv_vec2(a.x * factor, a.y * factor);
}

static inline ClvVec2 clv_lerp2(ClvVec2 a, ClvVec2 b, double t)
{
    return clv_add2(a, clv_scale2(clv_sub2(b, a), t));
}

static inline double clv_dot2(ClvVec2 a, ClvVec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b is anticlockwise from a. */
static inline double clv_cross2(ClvVec2 a, ClvVec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Positive when a, b, c turn left. */
static inline double clv_turn2(ClvVec2 a, ClvVec2 b, ClvVec2 c)
{
    return clv_cross2(clv_sub2(b, a), clv_sub2(c, a));
}

static inline double clv_length2(ClvVec2 a)
{
    return sqrt(clv_dot2(a, a));
}

static inline double clv_distance2(ClvVec2 a, ClvVec2 b)
{
    return clv_length2(clv_sub2(a, b));
}

static inline bool clv_equal2(ClvVec2 a, ClvVec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* The point of the segment from a to b that is nearest to `point`. */
static inline ClvVec2 clv_nearest_on_segment(ClvVec2 a, ClvVec2 b, ClvVec2 point)
{
    const ClvVec2 along = clv_sub2(b, a);
    const double t = clv_dot2(clv_sub2(point, a), along) / clv_dot2(along, along);
    return t > 0 ? (t < 1 ? clv_lerp2(a, b, t) : b) : a;
}

/* The unit vector at an angle from +X; exact at multiples of 90 degrees. */
ClvVec2 clv_direction2(double degrees);

static inline ClvVec3 clv_vec3(double x, double y, double z)
{
    return (ClvVec3){{x, y, z}};
}

static inline ClvVec2 clv_xy(ClvVec3 a)
{
    return clv_vec2(a.x, a.y);
}

static inline ClvVec3 clv_lift(ClvVec2 a, double z)
{
    return clv_vec3(a.x, a.y, z);
}

static inline ClvVec3 clv_add(ClvVec3 a, ClvVec3 b)
{
    return clv_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline ClvVec3 clv_sub(ClvVec3 a, ClvVec3 b)
{
    return clv_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline ClvVec3 clv_scale(ClvVec3 a, double factor)
{
    return clv_vec3(a.x * factor, a.y * factor, a.z * factor);
}

/* a + direction * distance */
static inline ClvVec3 clv_advance(ClvVec3 a, ClvVec3 direction, double distance)
{
    return clv_add(a, clv_scale(direction, distance));
}

static inline ClvVec3 clv_lerp(ClvVec3 a, ClvVec3 b, double t)
{
    return clv_advance(a, clv_sub(b, a), t);
}

static inline double clv_dot(ClvVec3 a, ClvVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ClvVec3 clv_cross(ClvVec3 a, ClvVec3 b)
{
    return clv_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double clv_length(ClvVec3 a)
{
    return sqrt(clv_dot(a, a));
}

static inline double clv_distance(ClvVec3 a, ClvVec3 b)
{
    return clv_length(clv_sub(a, b));
}

static inline bool clv_equal(ClvVec3 a, ClvVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Divides rather than multiplies, so that a vector along an axis becomes exactly 1 long. */
static inline ClvVec3 clv_normalize(ClvVec3 a)
{
    const double length = clv_length(a);
    return length > 0 ? clv_vec3(a.x / length, a.y / length, a.z / length) : a;
}

static inline ClvVec3 clv_axis(int axis)
{
    return clv_vec3(axis == 0, axis == 1, axis == 2);
}

/* The axis of the largest component; ties go to Z, then X. */
static inline int clv_major_axis(ClvVec3 a)
{
    if (fabs(a.z) >= fabs(a.x) && fabs(a.z) >= fabs(a.y))
        return 2;
    return fabs(a.x) >= fabs(a.y) ? 0 : 1;
}

static inline ClvBox clv_box_empty(void)
{
    return (ClvBox){clv_vec3(HUGE_VAL, HUGE_VAL, HUGE_VAL),
                    clv_vec3(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL)};
}

static inline bool clv_box_is_empty(ClvBox box)
{
    return !(box.min.x <= box.max.x);
}

static inline ClvBox clv_box_union(ClvBox a, ClvBox b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min.at[axis] = MIN(a.min.at[axis], b.min.at[axis]);
        a.max.at[axis] = MAX(a.max.at[axis], b.max.at[axis]);
    }
    return a;
}

static inline ClvBox clv_box_add(ClvBox box, ClvVec3 point)
{
    return clv_box_union(box, (ClvBox){point, point});
}

static inline ClvBox clv_box_of(const ClvVec3 *points, uint32_t count)
{
    ClvBox box = clv_box_empty();
    for (uint32_t i = 0; i < count; i++)
        box = clv_box_add(box, points[i]);
    return box;
}

static inline ClvBox clv_box_grow(ClvBox box, double margin)
{
    const ClvVec3 step = clv_vec3(margin, margin, margin);
    return (ClvBox){clv_sub(box.min, step), clv_add(box.max, step)};
}

/* Touching counts. */
static inline bool clv_box_overlaps(ClvBox a, ClvBox b)
{
    /* Which test fails is hard to predict, so none of them branches. */
    int overlaps = 1;
    for (int axis = 0; axis < 3; axis++)
        overlaps &=
            (int)(a.min.at[axis] <= b.max.at[axis]) & (int)(b.min.at[axis] <= a.max.at[axis]);
    return overlaps;
}

static inline ClvVec3 clv_box_centre(ClvBox box)
{
    return clv_scale(clv_add(box.min, box.max), 0.5);
}

static inline ClvVec3 clv_box_size(ClvBox box)
{
    return clv_sub(box.max, box.min);
}

/* The longest side, or 0 when empty. */
static inline double clv_box_extent(ClvBox box)
{
    const ClvVec3 size = clv_box_size(box);
    return clv_box_is_empty(box) ? 0 : MAX(size.x, MAX(size.y, size.z));
}

/* Bits 0, 1 and 2 of `corner` choose the maximum in X, Y and Z. */
static inline ClvVec3 clv_box_corner(ClvBox box, int corner)
{
    return clv_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                    corner & 4 ? box.max.z : box.min.z);
}
