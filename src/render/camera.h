/* Cameras, and the view that one has of a frame.
 * Pixel coordinates grow right and down from the frame's corner; centres are at halves. */
#pragma once

#include "bsp/query.h"
#include "geom/transform.h"

typedef struct {
    ClvPose pose;
    double fov;          /* vertical, in degrees */
    double ortho_height; /* of the picture, in scene units; 0 for perspective */
    double near, far;    /* depths; 0 for ones that suit the scene */
} ClvCamera;

/* An affine function of a position relative to the camera. */
typedef struct {
    ClvVec3 along;
    double constant;
} ClvRow;

enum {
    CLV_FRUSTUM_NEAR,
    CLV_FRUSTUM_FAR,
    CLV_FRUSTUM_LEFT,
    CLV_FRUSTUM_RIGHT,
    CLV_FRUSTUM_TOP,
    CLV_FRUSTUM_BOTTOM,
    CLV_N_FRUSTUM_PLANES,
};

typedef struct {
    int width, height;
    bool ortho;
    ClvVec3 position;
    ClvEye eye;
    double near, far;
    ClvTransform to_eye;     /* from camera-relative to eye space, which looks along −Z */
    double projection[4][4]; /* from eye space to clip space, by rows */
    ClvRow x, y, w, depth;   /* the camera matrix: a point is at pixel (x / w, y / w) */
    /* For pixel (x, y), base + x × across + y × down is its ray's direction, at depth 1; or, when
     * orthographic, where its ray starts, relative to the camera. */
    ClvVec3 base, across, down;
    ClvVec3 forward;
} ClvView;

ClvCamera clv_camera_default(ClvPose pose);

/* `bounds` are the scene's, for the default near and far planes. */
void clv_view_init(ClvView *view, const ClvCamera *camera, int width, int height, ClvBox bounds);

/* The planes around the pixels from `min` to `max`, in world space and facing outward. */
void clv_view_frustum(const ClvView *view, ClvVec2 min, ClvVec2 max,
                      ClvPlane planes[CLV_N_FRUSTUM_PLANES]);

/* Its t is the depth, and runs from the near plane to the far one. */
ClvRay clv_view_ray(const ClvView *view, ClvVec2 pixel);

static inline double clv_row_at(const ClvRow *row, ClvVec3 relative)
{
    return clv_dot(row->along, relative) + row->constant;
}

static inline double clv_view_depth(const ClvView *view, ClvVec3 point)
{
    return clv_row_at(&view->depth, clv_sub(point, view->position));
}

/* Meaningful for points beyond the near plane. */
static inline ClvVec2 clv_view_project(const ClvView *view, ClvVec3 point)
{
    const ClvVec3 relative = clv_sub(point, view->position);
    return clv_scale2(clv_vec2(clv_row_at(&view->x, relative), clv_row_at(&view->y, relative)),
                      1 / clv_row_at(&view->w, relative));
}

/* A bit for each plane of the frustum that the point is outside. */
static inline unsigned clv_view_outcode(const ClvView *view, ClvVec3 point)
{
    const ClvVec3 relative = clv_sub(point, view->position);
    const double x = clv_row_at(&view->x, relative), y = clv_row_at(&view->y, relative);
    const double w = clv_row_at(&view->w, relative), depth = clv_row_at(&view->depth, relative);
    return (depth < view->near) << CLV_FRUSTUM_NEAR | (depth > view->far) << CLV_FRUSTUM_FAR |
           (x < 0) << CLV_FRUSTUM_LEFT | (x > w * view->width) << CLV_FRUSTUM_RIGHT |
           (y < 0) << CLV_FRUSTUM_TOP | (y > w * view->height) << CLV_FRUSTUM_BOTTOM;
}

/* 1 at the near plane and 0 at the far one, and linear across the screen, like a Z-buffer's. */
static inline double clv_view_nearness(const ClvView *view, double depth)
{
    return (view->far - depth) / (view->far - view->near) * (view->ortho ? 1 : view->near / depth);
}

/* How many scene units a pixel covers at a point. */
double clv_view_pixel_size(const ClvView *view, ClvVec3 point);
