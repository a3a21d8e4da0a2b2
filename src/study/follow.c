#include "study/follow.h"

constexpr double ROUNDING = 1e-12;

static void set_matrix(double matrix[4][4], const ClvTransform *transform)
{
    for (int row = 0; row < 3; row++) {
        memcpy(matrix[row], transform->rows[row].at, sizeof(ClvVec3));
        matrix[row][3] = transform->shift.at[row];
    }
    memcpy(matrix[3], (double[4]){0, 0, 0, 1}, sizeof matrix[3]);
}

static void follow_corners(const ClvView *view, const ClvTransform *to_model, ClvWinding winding,
                           ClvFollowedCorners *corners)
{
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 point = winding.points[i];
        ClvFollowedCorner corner = {
            .model = clv_transform_point(to_model, point),
            .world = point,
            .eye = clv_transform_direction(&view->to_eye, clv_sub(point, view->position)),
            .outcode = clv_view_outcode(view, point),
        };
        for (int row = 0; row < 4; row++) {
            const double *factors = view->projection[row];
            corner.clip[row] =
                clv_dot(clv_vec3(factors[0], factors[1], factors[2]), corner.eye) + factors[3];
        }
        corner.at_infinity =
            fabs(corner.clip[3]) <= ROUNDING * clv_length(corner.eye) && !view->ortho;
        if (!corner.at_infinity) {
            corner.device = clv_scale(clv_vec3(corner.clip[0], corner.clip[1], corner.clip[2]),
                                      1 / corner.clip[3]);
            corner.screen = clv_view_project(view, point);
        }
        clv_array_push(corners, corner);
    }
}

static const char *name_plane(int number, ClvPlane plane)
{
    if (number < 2)
        return number == 0 ? _("Near plane") : _("Far plane");
    return plane.normal.z > 0 ? _("Upper height") : _("Lower height");
}

void clv_follow_face(const ClvWorld *world, const ClvRenderOptions *options, const ClvView *view,
                     uint32_t face, ClvJourney *journey)
{
    const ClvObject *object = clv_world_object(world, &world->surfaces.faces.at[face]);
    const ClvPlacement placement =
        object->type == CLV_OBJECT_MESH ? object->mesh.placement : clv_placement_identity();
    const ClvTransform model = clv_placement_transform(&placement),
                       to_model = clv_transform_invert(&model);
    const ClvTransform to_eye =
        clv_transform_then(clv_transform_move(clv_scale(view->position, -1)), view->to_eye);
    const ClvTransform to_screen = clv_transform_then(
        clv_transform_move(clv_vec3(1, -1, 1)),
        clv_transform_scale(clv_vec3(view->width / 2.0, -view->height / 2.0, 0.5)));
    const ClvPlane plane = world->surfaces.polygons.list.at[face].plane;
    *journey = (ClvJourney){
        .culled = clv_is_culled(world, options->cull, face, clv_eye_side(view->eye, plane))};
    set_matrix(journey->model, &model);
    set_matrix(journey->view, &to_eye);
    memcpy(journey->projection, view->projection, sizeof journey->projection);
    set_matrix(journey->viewport, &to_screen);

    ClvWinding winding = clv_polygons_winding(&world->surfaces.polygons, face);
    follow_corners(view, &to_model, winding, &journey->corners);
    g_auto(ClvArena) arena = {};
    ClvPlane planes[CLV_MAX_CLIP_PLANES];
    journey->n_passes = clv_clip_planes(view, options, planes);
    for (int i = 0; i < journey->n_passes; i++) {
        ClvClipPass *pass = &journey->passes[i];
        pass->plane = name_plane(i, planes[i]);
        for (uint32_t k = 0; k < winding.count; k++)
            pass->dropped += clv_classify_point(planes[i], winding.points[k], 0) == CLV_FRONT;
        const uint32_t kept = winding.count - pass->dropped;
        winding = clv_winding_clip(&arena, winding, planes[i], 0);
        pass->added = MAX(winding.count, kept) - kept;
        follow_corners(view, &to_model, winding, &pass->corners);
    }
}

void clv_journey_clear(ClvJourney *journey)
{
    clv_array_clear(&journey->corners);
    for (int i = 0; i < journey->n_passes; i++)
        clv_array_clear(&journey->passes[i].corners);
}
