/* Affine transforms of space. Angles are in degrees. */
#pragma once

#include "geom/plane.h"

typedef struct {
    ClvVec3 rows[3];
    ClvVec3 shift;
} ClvTransform;

/* Scales, turns about X, then Y, then Z, and moves to `position`. */
typedef struct {
    ClvVec3 position, rotation, scale;
} ClvPlacement;

/* Where a viewer stands. Yaw 0 looks along +X and 90 along +Y; positive pitch looks up. */
typedef struct {
    ClvVec3 position;
    double yaw, pitch;
} ClvPose;

ClvTransform clv_transform_scale(ClvVec3 factors);
ClvTransform clv_transform_move(ClvVec3 shift);

/* Anticlockwise as seen from the axis's tip. */
ClvTransform clv_transform_turn(int axis, double degrees);

/* `first`, then `second`. */
ClvTransform clv_transform_then(ClvTransform first, ClvTransform second);

/* `transform` with `pivot` for its origin. */
ClvTransform clv_transform_about(ClvTransform transform, ClvVec3 pivot);

/* Negative when the transform mirrors. */
double clv_transform_determinant(const ClvTransform *transform);
ClvTransform clv_transform_invert(const ClvTransform *transform);

static inline ClvVec3 clv_transform_direction(const ClvTransform *transform, ClvVec3 direction)
{
    return clv_vec3(clv_dot(transform->rows[0], direction), clv_dot(transform->rows[1], direction),
                    clv_dot(transform->rows[2], direction));
}

static inline ClvVec3 clv_transform_point(const ClvTransform *transform, ClvVec3 point)
{
    return clv_add(clv_transform_direction(transform, point), transform->shift);
}

/* Carries a linear function of position along: normals and texture axes. */
ClvVec3 clv_transform_gradient(const ClvTransform *transform, ClvVec3 gradient);

/* What was in front stays in front. */
ClvPlane clv_transform_plane(const ClvTransform *transform, ClvPlane plane);

ClvPlacement clv_placement_identity(void);
ClvTransform clv_placement_transform(const ClvPlacement *placement);

/* False when the transform shears, which no placement can. */
bool clv_placement_of_transform(const ClvTransform *transform, ClvPlacement *placement);

ClvVec3 clv_pose_forward(ClvPose pose);
ClvVec3 clv_pose_right(ClvPose pose);

/* The same direction of view, with a pitch from −90 to 90. */
ClvPose clv_pose_upright(ClvPose pose);
