/* Moving, turning, scaling, shearing and mirroring each type of object. */
#include "scene/edit.h"

#include <float.h>

/* The round number that `value` would be but for rounding in sums of terms as large as `scale`. */
static double denoise(double value, double scale)
{
    const double rounded = round(value * 1e6) / 1e6;
    return fabs(rounded - value) <= 32 * DBL_EPSILON * scale ? rounded + 0 : value;
}

static ClvVec3 denoise_vector(ClvVec3 vector, double scale)
{
    return clv_vec3(denoise(vector.x, scale), denoise(vector.y, scale), denoise(vector.z, scale));
}

static ClvVec3 move_point(const ClvTransform *transform, ClvVec3 point)
{
    const double scale =
        clv_length(clv_transform_direction(transform, point)) + clv_length(transform->shift);
    return denoise_vector(clv_transform_point(transform, point), scale);
}

static ClvVec3 move_gradient(const ClvTransform *transform, ClvVec3 gradient)
{
    const ClvVec3 moved = clv_transform_gradient(transform, gradient);
    return denoise_vector(moved, clv_length(moved));
}

static bool only_shifts(const ClvTransform *transform)
{
    for (int axis = 0; axis < 3; axis++)
        if (!clv_equal(transform->rows[axis], clv_axis(axis)))
            return false;
    return true;
}

static bool overturns(const ClvTransform *transform)
{
    return transform->rows[2].z < 0;
}

/* Call it while the shape is still in its old place. */
static void transform_uppers(ClvObject *shape, const ClvTransform *transform)
{
    if (shape->skins.count == 0)
        return;
    const ClvVec2 centre = clv_xy(clv_box_centre(clv_object_measure(shape)));
    CLV_EACH(skin, &shape->skins) {
        if (!skin->has_upper)
            continue;
        ClvVec2 place = centre;
        if (clv_object_is_prism(shape) && skin->side >= CLV_FIRST_WALL) {
            const ClvOutline *outline = &shape->prism.outline;
            const uint32_t edge = skin->side - CLV_FIRST_WALL;
            place = clv_lerp2(outline->corners.at[edge],
                              outline->corners.at[clv_outline_next(outline, edge)], 0.5);
        }
        skin->upper_from = move_point(transform, clv_lift(place, skin->upper_from)).z;
        if (overturns(transform)) {
            const ClvPaint lower = skin->paint;
            skin->paint = skin->upper;
            skin->upper = lower;
        }
    }
}

static bool is_level(const ClvPrism *prism)
{
    return clv_equal2(prism->levels[CLV_BOTTOM].slope, clv_vec2(0, 0)) &&
           clv_equal2(prism->levels[CLV_TOP].slope, clv_vec2(0, 0));
}

static void swap_levels(ClvObject *object)
{
    const ClvPrism old = object->prism;
    ClvSkin skins[2] = {clv_object_skin(object, CLV_TOP), clv_object_skin(object, CLV_BOTTOM)};
    for (uint32_t level = CLV_BOTTOM; level <= CLV_TOP; level++) {
        object->prism.levels[level] = old.levels[!level];
        skins[level].side = level;
        clv_object_set_skin(object, &skins[level]);
    }
}

/* An outline may run either way, so mirroring renumbers no wall. */
static void transform_prism(ClvObject *object, const ClvTransform *transform)
{
    ClvPrism *prism = &object->prism;
    const ClvVec2 anchor = is_level(prism) ? prism->outline.corners.at[0] : prism->anchor;
    for (int i = CLV_BOTTOM; i <= CLV_TOP; i++) {
        ClvLevel *level = &prism->levels[i];
        const ClvVec3 normal = clv_transform_gradient(transform, clv_lift(level->slope, -1));
        const ClvVec3 slope = clv_vec3(normal.x / -normal.z, normal.y / -normal.z, 1);
        level->slope = clv_xy(denoise_vector(slope, clv_length(slope)));
        level->height = move_point(transform, clv_lift(anchor, level->height)).z;
    }
    prism->anchor =
        is_level(prism) ? clv_vec2(0, 0) : clv_xy(move_point(transform, clv_lift(anchor, 0)));
    CLV_EACH(corner, &prism->outline.corners)
        *corner = clv_xy(move_point(transform, clv_lift(*corner, 0)));
    if (overturns(transform))
        swap_levels(object);
}

static void transform_brush(ClvBrush *brush, const ClvTransform *transform)
{
    const double reach = clv_length(transform->shift);
    CLV_EACH(plane, &brush->planes) {
        const ClvPlane moved = clv_transform_plane(transform, *plane);
        if (!only_shifts(transform))
            plane->normal = denoise_vector(moved.normal, 1);
        plane->offset = denoise(moved.offset, fabs(moved.offset) + reach);
    }
    CLV_EACH(map, &brush->maps) {
        map->u = move_gradient(transform, map->u);
        map->v = move_gradient(transform, map->v);
        map->offset = clv_sub2(map->offset, clv_vec2(clv_dot(map->u, transform->shift),
                                                     clv_dot(map->v, transform->shift)));
    }
}

static ClvMesh *bake_mesh(const ClvMesh *mesh, ClvTransform transform)
{
    transform.shift = clv_vec3(0, 0, 0);
    const bool mirrors = clv_transform_determinant(&transform) < 0;
    ClvMesh *baked = clv_mesh_new();
    CLV_EACH(point, &mesh->points)
        clv_array_push(&baked->points, move_point(&transform, *point));
    clv_array_append(&baked->uvs, mesh->uvs.at, mesh->uvs.count);
    clv_array_append(&baked->corners, mesh->corners.at, mesh->corners.count);
    clv_array_append(&baked->faces, mesh->faces.at, mesh->faces.count);
    CLV_EACH(face, &mesh->faces)
        for (uint32_t i = 1; mirrors && i < face->count; i++)
            baked->corners.at[face->first + i] = mesh->corners.at[face->first + face->count - i];
    return baked;
}

static void transform_mesh(ClvPlacedMesh *mesh, const ClvTransform *transform)
{
    const ClvVec3 position = move_point(transform, mesh->placement.position);
    const ClvTransform whole =
        clv_transform_then(clv_placement_transform(&mesh->placement), *transform);
    /* A plain move leaves the angles as they were typed. */
    if (!only_shifts(transform) && !clv_placement_of_transform(&whole, &mesh->placement)) {
        g_autoptr(ClvMesh) old = mesh->geometry;
        mesh->geometry = bake_mesh(old, whole);
        mesh->placement = clv_placement_identity();
    }
    mesh->placement.position = position;
}

static void transform_camera(ClvPose *camera, const ClvTransform *transform)
{
    const ClvVec2 heading = clv_direction2(camera->yaw);
    const ClvVec2 turned = clv_xy(clv_transform_direction(transform, clv_lift(heading, 0)));
    if (!clv_equal2(turned, heading) && clv_length2(turned) > 0)
        camera->yaw = denoise(clv_degrees(atan2(turned.y + 0, turned.x)), 360);
    camera->position = move_point(transform, camera->position);
}

ClvObject *clv_object_transformed(const ClvObject *object, const ClvTransform *transform)
{
    ClvObject *copy = clv_object_copy(object);
    if (clv_object_is_shape(copy))
        transform_uppers(copy, transform);
    switch (copy->type) {
    case CLV_OBJECT_BRUSH:
        transform_brush(&copy->brush, transform);
        break;
    case CLV_OBJECT_POLYGON:
        CLV_EACH(point, &copy->polygon.points)
            *point = move_point(transform, *point);
        if (clv_transform_determinant(transform) < 0)
            clv_polygon_flip(copy);
        break;
    case CLV_OBJECT_MESH:
        transform_mesh(&copy->mesh, transform);
        break;
    case CLV_OBJECT_LIGHT:
        copy->light.position = move_point(transform, copy->light.position);
        break;
    case CLV_OBJECT_CAMERA:
        transform_camera(&copy->camera, transform);
        break;
    default:
        transform_prism(copy, transform);
    }
    return copy;
}
