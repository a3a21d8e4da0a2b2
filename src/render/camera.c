#include "render/camera.h"

#include <cglm/cglm.h>

/* Of the scene's extent: close enough to stand at a wall, far enough for a 24-bit Z-buffer. */
constexpr double DEFAULT_NEAR = 1.0 / 8192;

ClvCamera clv_camera_default(ClvPose pose)
{
    return (ClvCamera){.pose = pose, .fov = 60};
}

static void set_depths(ClvView *view, const ClvCamera *camera, ClvBox bounds)
{
    const double extent = clv_box_extent(bounds) > 0 ? clv_box_extent(bounds) : 1;
    const double reach =
        clv_box_is_empty(bounds) ? 0 : clv_distance(view->position, clv_box_centre(bounds));
    view->near = camera->near > 0 ? camera->near : extent * DEFAULT_NEAR;
    view->far = camera->far > view->near ? camera->far : view->near + reach + 2 * extent;
}

/* cglm has only floats, so it sees directions and never the camera's position. */
static void set_rotation(ClvView *view, ClvPose pose)
{
    const ClvVec3 ahead = clv_pose_forward(pose), above = clv_cross(clv_pose_right(pose), ahead);
    vec3 forward = {(float)ahead.x, (float)ahead.y, (float)ahead.z};
    vec3 up = {(float)above.x, (float)above.y, (float)above.z};
    mat4 look;
    glm_look(GLM_VEC3_ZERO, forward, up, look);
    for (int row = 0; row < 3; row++)
        view->to_eye.rows[row] = clv_vec3(look[0][row], look[1][row], look[2][row]);
}

static void set_projection(ClvView *view, const ClvCamera *camera)
{
    const float aspect = (float)view->width / (float)view->height;
    const float half = (float)(camera->ortho_height / 2);
    mat4 lens;
    if (view->ortho)
        glm_ortho(-half * aspect, half * aspect, -half, half, 1, 2, lens);
    else
        glm_perspective((float)clv_radians(camera->fov), aspect, 1, 2, lens);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            view->projection[row][column] = lens[column][row];

    /* In floats this row would lose a far plane that is many times the near one. */
    const double span = view->far - view->near, sum = view->far + view->near;
    view->projection[2][2] = (view->ortho ? -2 : -sum) / span;
    view->projection[2][3] = (view->ortho ? -sum : -2 * view->far * view->near) / span;
}

static ClvRow clip_row(const ClvView *view, int row)
{
    ClvRow result = {.constant = view->projection[row][3]};
    for (int axis = 0; axis < 3; axis++)
        result.along =
            clv_advance(result.along, view->to_eye.rows[axis], view->projection[row][axis]);
    return result;
}

static ClvRow mix_rows(ClvRow a, double a_share, ClvRow b, double b_share)
{
    return (ClvRow){clv_advance(clv_scale(a.along, a_share), b.along, b_share),
                    a.constant * a_share + b.constant * b_share};
}

void clv_view_init(ClvView *view, const ClvCamera *camera, int width, int height, ClvBox bounds)
{
    *view = (ClvView){
        .width = width,
        .height = height,
        .ortho = camera->ortho_height > 0,
        .position = camera->pose.position,
    };
    set_depths(view, camera, bounds);
    set_rotation(view, camera->pose);
    set_projection(view, camera);
    view->w = clip_row(view, 3);
    view->x = mix_rows(clip_row(view, 0), width / 2.0, view->w, width / 2.0);
    view->y = mix_rows(clip_row(view, 1), -height / 2.0, view->w, height / 2.0);
    view->depth = (ClvRow){clv_scale(view->to_eye.rows[2], -1), 0};

    const ClvTransform to_screen = {{view->x.along, view->y.along, view->depth.along},
                                    clv_vec3(view->x.constant, view->y.constant, 0)};
    const ClvTransform from_screen = clv_transform_invert(&to_screen);
    const ClvVec3 deeper = clv_transform_direction(&from_screen, clv_axis(2));
    view->across = clv_transform_direction(&from_screen, clv_axis(0));
    view->down = clv_transform_direction(&from_screen, clv_axis(1));
    view->base = view->ortho ? from_screen.shift : deeper;
    view->forward = view->ortho ? deeper : view->depth.along;
    view->eye = view->ortho ? (ClvEye){clv_scale(deeper, -1), 0} : (ClvEye){view->position, 1};
}

/* The plane in front of which the row is positive. */
static ClvPlane plane_of_row(const ClvView *view, ClvRow row)
{
    ClvPlane plane = clv_plane_through(view->position, clv_normalize(row.along));
    plane.offset -= row.constant / clv_length(row.along);
    return plane;
}

void clv_view_frustum(const ClvView *view, ClvVec2 min, ClvVec2 max,
                      ClvPlane planes[CLV_N_FRUSTUM_PLANES])
{
    const ClvRow one = {.constant = 1};
    planes[CLV_FRUSTUM_NEAR] = plane_of_row(view, mix_rows(view->depth, -1, one, view->near));
    planes[CLV_FRUSTUM_FAR] = plane_of_row(view, mix_rows(view->depth, 1, one, -view->far));
    planes[CLV_FRUSTUM_LEFT] = plane_of_row(view, mix_rows(view->x, -1, view->w, min.x));
    planes[CLV_FRUSTUM_RIGHT] = plane_of_row(view, mix_rows(view->x, 1, view->w, -max.x));
    planes[CLV_FRUSTUM_TOP] = plane_of_row(view, mix_rows(view->y, -1, view->w, min.y));
    planes[CLV_FRUSTUM_BOTTOM] = plane_of_row(view, mix_rows(view->y, 1, view->w, -max.y));
}

ClvRay clv_view_ray(const ClvView *view, ClvVec2 pixel)
{
    const ClvVec3 offset =
        clv_advance(clv_advance(view->base, view->across, pixel.x), view->down, pixel.y);
    if (view->ortho)
        return (ClvRay){clv_add(view->position, offset), view->forward, view->near, view->far};
    return (ClvRay){view->position, offset, view->near, view->far};
}

double clv_view_pixel_size(const ClvView *view, ClvVec3 point)
{
    return clv_length(view->across) *
           (view->ortho ? 1 : MAX(clv_view_depth(view, point), view->near));
}
