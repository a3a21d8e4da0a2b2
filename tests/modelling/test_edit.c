/* Edits are judged by the surfaces that come of them. */
#include "geom/boolean.h"
#include "scene/edit.h"
#include "scene/generate.h"
#include "support.h"

#define SQUARE "[[0, 0], [64, 0], [64, 64], [0, 64]]"

static void paint(ClvObject *object, uint32_t side, int32_t material)
{
    ClvSkin skin = clv_object_skin(object, side);
    skin.paint.material = material;
    clv_object_set_skin(object, &skin);
}

/* One object of each type that has sides, apart from each other, and painted side by side. */
static ClvScene *painted_scene(void)
{
    ClvScene *scene = clv_test_scene(
        "'materials': [{'name': 'a'}, {'name': 'b', 'size': [16, 48]}, {'name': 'c'}],"
        "'objects': [{'type': 'room', 'outline': " SQUARE ", 'holes': [[[8, 8], [24, 8], [8, 24]]],"
        " 'top': 64, 'top_slope': [0.25, -0.125], 'anchor': [16, 8], 'brightness': 0.5},"
        "{'type': 'block', 'outline': [[100, 0], [100, 40], [140, 0]], 'bottom': 8, 'top': 40},"
        "{'type': 'brush', 'planes': [[-1, 0, 0, -200], [0, -1, 0, 0], [0, 0, -1, 0],"
        " [0.6, 0, 0.8, 160], [0, 1, 0, 32]]},"
        "{'type': 'polygon', 'vertices': [[0, 99, 0], [32, 99, 0], [32, 110, 32], [0, 110, 32]],"
        " 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'two_sided': true}]");
    const ClvGeneratorInput input = {{0, 200}, {32, 260}, 0, 48, 5, 1, {64, 64}};
    CLV_AUTO_ARRAY ClvObjects cone = {};
    clv_generators[CLV_GENERATOR_CONE].make(&input, &cone);
    cone.at[0]->mesh.placement.rotation = clv_vec3(10, 20, 400);
    clv_scene_add(scene, cone.at[0]);

    for (uint32_t i = 0; i < scene->objects.count; i++) {
        ClvObject *object = clv_object_copy(scene->objects.at[i]);
        for (uint32_t side = 0; side < clv_object_count_sides(object); side++)
            paint(object, side, (int32_t)(side % 4) - 1);
        if (object->type == CLV_OBJECT_ROOM) {
            ClvSkin *skin = &clv_array_last(&object->skins);
            *skin = (ClvSkin){skin->side, {1, {0.5, 0}, {2, 1}, 30}, true, 20, clv_paint_default()};
        } else if (object->type == CLV_OBJECT_BRUSH) {
            CLV_EACH(plane, &object->brush.planes)
                clv_array_push(&object->brush.maps, clv_uv_map_facing(plane->normal));
        }
        clv_scene_replace(scene, i, object);
    }
    return scene;
}

/* What is seen from just in front of a point of a face. */
static const ClvFace *face_at(const ClvWorld *world, ClvVec3 point, ClvVec3 normal)
{
    const ClvRay ray = {clv_advance(point, normal, 0.001), clv_scale(normal, -1), 0, 0.002};
    ClvHit hit;
    g_assert_true(clv_bsp_cast(world->bsp, &ray, nullptr, nullptr, &hit));
    g_assert_cmpfloat(clv_dot(clv_bsp_fragment_plane(world->bsp, hit.fragment).normal, normal), >,
                      1 - 1e-9);
    return clv_world_fragment_face(world, hit.fragment);
}

static ClvTransform random_transform(ClvTestRandom *random, bool upright)
{
    ClvVec3 scale = clv_test_point(random, (ClvBox){{{0.5, 0.5, 0.5}}, {{2, 2, 2}}});
    if (clv_test_integer(random, 0, 1))
        scale = clv_vec3(scale.x, scale.x, scale.x);
    for (int axis = 0; axis < 3; axis++)
        scale.at[axis] *= clv_test_integer(random, 0, 1) ?: -1;
    ClvTransform transform = clv_transform_scale(scale);
    if (clv_test_integer(random, 0, 2) == 0)
        transform.rows[0].y = 0.5;
    for (int axis = upright ? 2 : 0; axis < 3; axis++)
        transform = clv_transform_then(transform,
                                       clv_transform_turn(axis, clv_test_uniform(random, 0, 360)));
    transform.shift = clv_scale(clv_test_direction(random), 5000);
    return transform;
}

static void check_transformed(ClvObject *object, const ClvScene *materials, ClvTransform transform)
{
    g_autoptr(ClvScene) before = clv_scene_copy(materials);
    while (before->objects.count > 0)
        clv_scene_remove(before, 0);
    g_autoptr(ClvScene) after = clv_scene_copy(before);
    clv_scene_add(before, clv_object_copy(object));
    g_assert_cmpuint(clv_scene_add(after, clv_object_transformed(object, &transform))->id, ==,
                     object->id);
    g_autoptr(ClvWorld) old = clv_test_world(before);
    g_autoptr(ClvWorld) moved = clv_test_world(after);

    double area = 0;
    for (uint32_t i = 0; i < old->surfaces.faces.count; i++) {
        const ClvFace *face = &old->surfaces.faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&old->surfaces.polygons, i);
        const ClvVec3 centre = clv_winding_centre(winding);
        const ClvVec3 point = clv_transform_point(&transform, centre);
        const ClvVec3 gradient =
            clv_transform_gradient(&transform, clv_winding_area_vector(winding));
        const ClvFace *found = face_at(moved, point, clv_normalize(gradient));
        area += clv_length(gradient) * fabs(clv_transform_determinant(&transform));
        g_assert_cmpuint(found->material, ==, face->material);
        if (!clv_object_is_prism(object))
            clv_assert_near(
                clv_distance2(clv_uv_at(&found->uv, point), clv_uv_at(&face->uv, centre)), 0, 1e-6);
    }
    clv_assert_near(clv_test_area(moved) / area, 1, 1e-6);
}

static void test_transforms(void)
{
    g_autoptr(ClvScene) scene = painted_scene();
    ClvTestRandom random = {1};
    for (int round = 0; round < 40; round++)
        CLV_EACH(object, &scene->objects)
            check_transformed(*object, scene,
                              random_transform(&random, clv_object_is_prism(*object)));

    ClvTransform ramp = clv_transform_move(clv_vec3(1, 2, 3));
    ramp.rows[2].x = 0.5;
    check_transformed(scene->objects.at[1], scene, ramp);
}

static void test_round_numbers(void)
{
    g_autoptr(ClvScene) scene = painted_scene();
    const ClvTransform turn = clv_transform_about(clv_transform_turn(2, 30), clv_vec3(16, 48, 0));
    for (uint32_t index = 0; index < 2; index++) {
        const ClvPrism *start = &scene->objects.at[index]->prism;
        g_autoptr(ClvObject) object = clv_object_ref(scene->objects.at[index]);
        for (int i = 0; i < 12; i++) {
            g_autoptr(ClvObject) old = object;
            object = clv_object_transformed(old, &turn);
        }
        for (uint32_t i = 0; i < start->outline.corners.count; i++)
            g_assert_true(
                clv_equal2(object->prism.outline.corners.at[i], start->outline.corners.at[i]));
        g_assert_true(clv_equal2(object->prism.anchor, start->anchor));
        g_assert_true(
            clv_equal2(object->prism.levels[CLV_TOP].slope, start->levels[CLV_TOP].slope));
    }

    const ClvObject *mesh = scene->objects.at[4];
    const ClvTransform shift = clv_transform_move(clv_vec3(8, 0, 0));
    g_autoptr(ClvObject) shifted = clv_object_transformed(mesh, &shift);
    g_autoptr(ClvObject) turned = clv_object_transformed(mesh, &turn);
    g_assert_true(clv_equal(shifted->mesh.placement.rotation, clv_vec3(10, 20, 400)));
    g_assert_true(clv_equal(turned->mesh.placement.rotation, clv_vec3(10, 20, 70)));
    g_assert_true(turned->mesh.geometry == mesh->mesh.geometry);
}

static void test_camera_and_light(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'objects': [{'type': 'camera', 'position': [8, 0, 4], 'yaw': 30},"
                       "{'type': 'light', 'position': [1, 2, 3]}]");
    const ClvTransform mirror = clv_transform_scale(clv_vec3(-1, 1, 1));
    g_autoptr(ClvObject) camera = clv_object_transformed(scene->objects.at[0], &mirror);
    g_autoptr(ClvObject) light = clv_object_transformed(scene->objects.at[1], &mirror);
    clv_assert_near(camera->camera.yaw, 150, 0);
    g_assert_true(clv_equal(camera->camera.position, clv_vec3(-8, 0, 4)));
    g_assert_true(clv_equal(light->light.position, clv_vec3(-1, 2, 3)));
}

/* A letter for each wall's own material, or a dash, and a space between loops. */
static void expect_walls(const ClvObject *prism, const char *expected)
{
    const ClvOutline *outline = &prism->prism.outline;
    g_autoptr(GString) found = g_string_new("");
    for (uint32_t i = 0; i < outline->corners.count; i++) {
        const int32_t material = clv_object_skin(prism, CLV_FIRST_WALL + i).paint.material;
        if (i > 0 && clv_outline_loop_of(outline, i) != clv_outline_loop_of(outline, i - 1))
            g_string_append_c(found, ' ');
        g_string_append_c(found, "-abc"[material + 1]);
    }
    g_assert_cmpstr(found->str, ==, expected);
    CLV_EACH(skin, &prism->skins)
        g_assert_cmpuint(skin->side, <, clv_object_count_sides(prism));
}

static void test_prism_corners(void)
{
    g_autoptr(ClvScene) scene = painted_scene();
    g_autoptr(ClvObject) room = clv_object_copy(scene->objects.at[0]);
    expect_walls(room, "bc-a bb-");
    clv_object_insert_corner(room, 3, clv_vec3(0, 32, 9));
    expect_walls(room, "bc-aa bb-");
    g_assert_true(clv_equal2(room->prism.outline.corners.at[4], clv_vec2(0, 32)));
    g_assert_true(clv_object_remove_corner(room, 0));
    expect_walls(room, "c-aa bb-");
    g_assert_true(clv_object_remove_corner(room, 5));
    expect_walls(room, "c-aa");
    g_assert_cmpuint(room->prism.outline.loop_ends.count, ==, 1);
    g_assert_true(clv_object_remove_corner(room, 1));
    g_assert_false(clv_object_remove_corner(room, 1));
    expect_walls(room, "caa");
}

static void test_polygon_edits(void)
{
    g_autoptr(ClvScene) scene = painted_scene();
    g_autoptr(ClvObject) object = clv_object_copy(scene->objects.at[3]);
    ClvFreePolygon *polygon = &object->polygon;
    clv_object_insert_corner(object, 0, clv_vec3(8, 99, 0));
    g_assert_true(clv_equal2(polygon->uvs.at[1], clv_vec2(0.25, 1)));
    clv_object_insert_corner(object, 4, clv_vec3(-16, 104.5, 16));
    clv_assert_near(clv_distance2(polygon->uvs.at[5], clv_vec2(-0.5, 0.5)), 0, 1e-9);
    g_assert_true(clv_object_remove_corner(object, 1));

    CLV_AUTO_ARRAY ClvObjects triangles = {};
    g_assert_false(clv_polygon_split_if_bent(object, 0.01, &triangles));
    polygon->points.at[2].y += 1;
    g_assert_true(clv_polygon_split_if_bent(object, 0.01, &triangles));
    g_assert_cmpuint(triangles.count, ==, 3);
    CLV_EACH(triangle, &triangles) {
        const ClvWinding winding = {(*triangle)->polygon.points.at, 3};
        g_assert_cmpfloat(clv_winding_area_vector(winding).y, <, 0);
        g_assert_cmpuint((*triangle)->polygon.uvs.count, ==, 3);
        g_assert_false(clv_object_remove_corner(*triangle, 0));
        clv_object_unref(*triangle);
    }
}

static void test_new_outline(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'materials': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}], 'objects': ["
                       "{'type': 'room', 'outline': [[0, 0], [0, 64], [64, 64], [64, 0]]},"
                       "{'type': 'room', 'outline': [[64, 0], [96, 0], [96, 32], [64, 32]],"
                       " 'material': 'c'}]");
    g_autoptr(ClvObject) hall = clv_object_copy(scene->objects.at[0]);
    paint(hall, CLV_TOP, 2);
    paint(hall, CLV_FIRST_WALL + 2, 0);
    paint(hall, CLV_FIRST_WALL + 3, 1);
    const ClvObject *sources[2] = {hall, scene->objects.at[1]};
    g_auto(ClvOutlines) joined = {};
    clv_outline_boolean(&hall->prism.outline, &sources[1]->prism.outline, CLV_BOOLEAN_UNION,
                        &joined);
    g_autoptr(ClvObject) room = clv_prism_with_outline(sources, 2, &joined.at[0]);
    g_assert_true(clv_equal2(room->prism.outline.corners.at[0], clv_vec2(0, 0)));
    expect_walls(room, "bcca--");
    g_assert_cmpint(clv_object_skin(room, CLV_TOP).paint.material, ==, 2);
}

static void test_convert(void)
{
    g_autoptr(ClvScene) scene = painted_scene();
    g_autoptr(ClvWorld) old = clv_test_world(scene);
    g_autoptr(ClvScene) converted = clv_scene_copy(scene);
    CLV_AUTO_ARRAY ClvObjects polygons = {};
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        clv_surfaces_to_polygons(&old->surfaces, scene, i, &polygons);
        clv_scene_remove(converted, 0);
    }
    CLV_EACH(polygon, &polygons)
        clv_scene_add(converted, *polygon);
    g_autoptr(ClvWorld) world = clv_test_world(converted);
    g_assert_cmpuint(world->surfaces.faces.count, ==, old->surfaces.faces.count);
    for (uint32_t i = 0; i < old->surfaces.faces.count; i++) {
        const ClvFace *face = &old->surfaces.faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&old->surfaces.polygons, i);
        const ClvFace *found = face_at(world, clv_winding_centre(winding),
                                       old->surfaces.polygons.list.at[i].plane.normal);
        g_assert_cmpuint(found->material, ==, face->material);
        g_assert_true(found->brightness == face->brightness && found->two_sided == face->two_sided);
        for (uint32_t k = 0; k < winding.count; k++) {
            const ClvVec2 slip = clv_sub2(clv_uv_at(&found->uv, winding.points[k]),
                                          clv_uv_at(&face->uv, winding.points[k]));
            clv_assert_near(hypot(remainder(slip.x, 1), remainder(slip.y, 1)), 0, 1e-9);
        }
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/edit/transforms", test_transforms);
    g_test_add_func("/edit/round-numbers", test_round_numbers);
    g_test_add_func("/edit/camera-and-light", test_camera_and_light);
    g_test_add_func("/edit/prism-corners", test_prism_corners);
    g_test_add_func("/edit/polygon-edits", test_polygon_edits);
    g_test_add_func("/edit/new-outline", test_new_outline);
    g_test_add_func("/edit/convert", test_convert);
    return g_test_run();
}
