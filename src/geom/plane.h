/* Planes, the side of a plane that something is on, and the tolerance that decides it. */
#pragma once

#include "geom/vec.h"

/* The normal is 1 long, and the front is where normal · point > offset. */
typedef struct {
    ClvVec3 normal;
    double offset;
} ClvPlane;

typedef CLV_ARRAY(ClvPlane) ClvPlanes;

/* Bits, so that a polygon's side is the union of its corners' sides. */
typedef enum {
    CLV_COPLANAR = 0,
    CLV_FRONT = 1,
    CLV_BACK = 2,
    CLV_SPANNING = CLV_FRONT | CLV_BACK,
} ClvSide;

/* How near a plane counts as on it, for geometry that fills `bounds`: the largest power of two
 * within a millionth of the extent. It stays put under small edits, and ignores position unless
 * the geometry is so small and so far out that doubles are coarser than that. */
double clv_tolerance(ClvBox bounds);

static inline ClvPlane clv_plane_through(ClvVec3 point, ClvVec3 unit_normal)
{
    return (ClvPlane){unit_normal, clv_dot(unit_normal, point)};
}

/* The vertical plane through a and b, whose front is to the right of a → b. */
static inline ClvPlane clv_plane_of_edge(ClvVec2 a, ClvVec2 b)
{
    return clv_plane_through(clv_lift(a, 0), clv_normalize(clv_vec3(b.y - a.y, a.x - b.x, 0)));
}

static inline ClvPlane clv_plane_flip(ClvPlane plane)
{
    return (ClvPlane){clv_scale(plane.normal, -1), -plane.offset};
}

static inline double clv_plane_distance(ClvPlane plane, ClvVec3 point)
{
    return clv_dot(plane.normal, point) - plane.offset;
}

static inline ClvSide clv_side_of_distance(double distance, double tolerance)
{
    return (distance > tolerance ? CLV_FRONT : 0) | (distance < -tolerance ? CLV_BACK : 0);
}

static inline ClvSide clv_classify_point(ClvPlane plane, ClvVec3 point, double tolerance)
{
    return clv_side_of_distance(clv_plane_distance(plane, point), tolerance);
}

/* A position (w = 1), or the direction toward an orthographic viewer (w = 0). */
typedef struct {
    ClvVec3 point;
    double w;
} ClvEye;

/* Positive when the eye is in front of the plane. */
static inline double clv_eye_side(ClvEye eye, ClvPlane plane)
{
    return clv_dot(plane.normal, eye.point) - plane.offset * eye.w;
}

/* The six planes of a box, facing outward. */
void clv_box_planes(ClvBox box, ClvPlane planes[6]);
