#include "geom/transform.h"

ClvVec2 clv_direction2(double degrees)
{
    const double quarters = round(degrees / 90);
    const double rest = clv_radians(degrees - quarters * 90);
    ClvVec2 direction = clv_vec2(cos(rest), sin(rest));
    for (int turns = (int)fmod(quarters, 4) & 3; turns > 0; turns--)
        direction = clv_vec2(0 - direction.y, direction.x);
    return direction;
}

ClvTransform clv_transform_scale(ClvVec3 factors)
{
    return (ClvTransform){
        .rows = {clv_vec3(factors.x, 0, 0), clv_vec3(0, factors.y, 0), clv_vec3(0, 0, factors.z)}};
}

ClvTransform clv_transform_move(ClvVec3 shift)
{
    return (ClvTransform){{clv_axis(0), clv_axis(1), clv_axis(2)}, shift};
}

ClvTransform clv_transform_turn(int axis, double degrees)
{
    const ClvVec2 turn = clv_direction2(degrees);
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    ClvTransform transform = clv_transform_scale(clv_vec3(1, 1, 1));
    transform.rows[u].at[u] = transform.rows[v].at[v] = turn.x;
    transform.rows[u].at[v] = -turn.y;
    transform.rows[v].at[u] = turn.y;
    return transform;
}

static ClvVec3 column(const ClvTransform *transform, int axis)
{
    return clv_transform_direction(transform, clv_axis(axis));
}

ClvTransform clv_transform_then(ClvTransform first, ClvTransform second)
{
    ClvTransform both = {.shift = clv_transform_point(&second, first.shift)};
    for (int row = 0; row < 3; row++)
        for (int axis = 0; axis < 3; axis++)
            both.rows[row].at[axis] = clv_dot(second.rows[row], column(&first, axis));
    return both;
}

ClvTransform clv_transform_about(ClvTransform transform, ClvVec3 pivot)
{
    transform.shift =
        clv_add(transform.shift, clv_sub(pivot, clv_transform_direction(&transform, pivot)));
    return transform;
}

double clv_transform_determinant(const ClvTransform *transform)
{
    return clv_dot(transform->rows[0], clv_cross(transform->rows[1], transform->rows[2]));
}

ClvTransform clv_transform_invert(const ClvTransform *transform)
{
    const double scale = 1 / clv_transform_determinant(transform);
    ClvTransform inverse;
    for (int row = 0; row < 3; row++)
        inverse.rows[row] = clv_scale(
            clv_cross(column(transform, (row + 1) % 3), column(transform, (row + 2) % 3)), scale);
    inverse.shift = clv_scale(clv_transform_direction(&inverse, transform->shift), -1);
    return inverse;
}

ClvVec3 clv_transform_gradient(const ClvTransform *transform, ClvVec3 gradient)
{
    const ClvTransform inverse = clv_transform_invert(transform);
    return clv_vec3(clv_dot(column(&inverse, 0), gradient), clv_dot(column(&inverse, 1), gradient),
                    clv_dot(column(&inverse, 2), gradient));
}

ClvPlane clv_transform_plane(const ClvTransform *transform, ClvPlane plane)
{
    return clv_plane_through(clv_transform_point(transform, clv_scale(plane.normal, plane.offset)),
                             clv_normalize(clv_transform_gradient(transform, plane.normal)));
}

ClvPlacement clv_placement_identity(void)
{
    return (ClvPlacement){.scale = clv_vec3(1, 1, 1)};
}

ClvTransform clv_placement_transform(const ClvPlacement *placement)
{
    ClvTransform transform = clv_transform_scale(placement->scale);
    for (int axis = 0; axis < 3; axis++)
        transform =
            clv_transform_then(transform, clv_transform_turn(axis, placement->rotation.at[axis]));
    transform.shift = placement->position;
    return transform;
}

/* Takes off the rounding that the decomposition added, so that 30 does not show as 29.999999. */
static double tidy(double value)
{
    const double rounded = round(value * 1e6) / 1e6;
    return fabs(rounded - value) <= fabs(value) * 1e-13 || fabs(value) < 1e-13 ? rounded + 0
                                                                               : value;
}

bool clv_placement_of_transform(const ClvTransform *transform, ClvPlacement *placement)
{
    ClvVec3 axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const double sign = axis == 0 && clv_transform_determinant(transform) < 0 ? -1 : 1;
        placement->scale.at[axis] = tidy(sign * clv_length(column(transform, axis)));
        axes[axis] = clv_scale(clv_normalize(column(transform, axis)), sign);
    }
    for (int axis = 0; axis < 3; axis++)
        if (fabs(clv_dot(axes[axis], axes[(axis + 1) % 3])) > 1e-9)
            return false;

    /* With X turned upright the other two turns share an axis; Z takes all of it. */
    const double level = hypot(axes[0].x, axes[0].y);
    const bool upright = level < 1e-9;
    const ClvVec3 radians =
        clv_vec3(upright ? 0 : atan2(axes[1].z, axes[2].z), atan2(-axes[0].z, level),
                 upright ? atan2(-axes[1].x, axes[1].y) : atan2(axes[0].y, axes[0].x));
    for (int axis = 0; axis < 3; axis++)
        placement->rotation.at[axis] = tidy(clv_degrees(radians.at[axis]));
    placement->position = transform->shift;
    return true;
}

ClvVec3 clv_pose_forward(ClvPose pose)
{
    const ClvVec2 tilt = clv_direction2(pose.pitch);
    return clv_lift(clv_scale2(clv_direction2(pose.yaw), tilt.x), tilt.y);
}

ClvVec3 clv_pose_right(ClvPose pose)
{
    return clv_lift(clv_direction2(pose.yaw - 90), 0);
}

ClvPose clv_pose_upright(ClvPose pose)
{
    const double pitch = remainder(pose.pitch, 360);
    if (fabs(pitch) <= 90)
        return (ClvPose){pose.position, pose.yaw, pitch};
    return (ClvPose){pose.position, remainder(pose.yaw + 180, 360), copysign(180, pitch) - pitch};
}
