#include "scene/generate.h"
#include "support.h"

static ClvScene *generate(ClvGeneratorKind kind, ClvVec2 from, ClvVec2 to, int detail)
{
    const ClvGeneratorInput input = {from, to, 16, 80, detail, CLV_MATERIAL_INHERIT, {64, 64}};
    CLV_AUTO_ARRAY ClvObjects objects = {};
    clv_generators[kind].make(&input, &objects);
    ClvScene *scene = clv_scene_new();
    CLV_EACH(object, &objects) {
        g_assert_cmpuint((*object)->id, ==, 0);
        g_assert_nonnull((*object)->name);
        clv_scene_add(scene, *object);
    }
    return scene;
}

static void test_stairs(void)
{
    g_autoptr(ClvScene) scene =
        generate(CLV_GENERATOR_STAIRS, clv_vec2(32, 128), clv_vec2(0, 0), 4);
    g_assert_cmpuint(scene->objects.count, ==, 4);
    for (uint32_t i = 0; i < 4; i++) {
        const ClvBox bounds = scene->objects.at[i]->bounds;
        g_assert_true(clv_equal(bounds.min, clv_vec3(0, 96 - 32.0 * i, 16)));
        g_assert_true(clv_equal(bounds.max, clv_vec3(32, 128 - 32.0 * i, 32 + 16.0 * i)));
    }
}

static void test_no_volume(void)
{
    for (int kind = 0; kind < CLV_N_GENERATORS; kind++) {
        g_autoptr(ClvScene) scene = generate(kind, clv_vec2(0, 0), clv_vec2(64, 0), 8);
        g_assert_cmpuint(scene->objects.count, ==, 0);
    }
}

/* Every edge is used once in each direction. */
static void check_closed(const ClvMesh *mesh)
{
    const size_t n = mesh->points.count;
    g_autofree uint8_t *uses = g_new0(uint8_t, n *n);
    CLV_EACH(face, &mesh->faces) {
        const ClvMeshCorner *corners = mesh->corners.at + face->first;
        for (uint32_t i = 0; i < face->count; i++) {
            g_assert_cmpuint(corners[i].uv, <, mesh->uvs.count);
            uses[corners[i].point * n + corners[clv_next_corner(i, face->count)].point]++;
        }
    }
    for (size_t i = 0; i < n * n; i++)
        g_assert_true(uses[i] <= 1 && uses[i] == uses[i % n * n + i / n]);
}

/* Gives the volume, which is negative if the faces look inward. */
static double check_mesh(ClvGeneratorKind kind, int detail)
{
    g_autoptr(ClvScene) scene = generate(kind, clv_vec2(300, 0), clv_vec2(44, 256), detail);
    const ClvObject *object = scene->objects.at[0];
    check_closed(object->mesh.geometry);
    clv_assert_near(clv_distance(object->bounds.min, clv_vec3(44, 0, 16)), 0, 1e-9);
    clv_assert_near(clv_distance(object->bounds.max, clv_vec3(300, 256, 80)), 0, 1e-9);
    g_assert_true(clv_equal(object->mesh.placement.position, clv_vec3(172, 128, 48)));

    g_auto(ClvSurfaces) surfaces = {};
    g_assert_true(clv_surfaces_init(&surfaces, scene, nullptr, nullptr, nullptr));
    double volume = 0;
    for (uint32_t i = 0; i < surfaces.faces.count; i++) {
        const ClvPlane plane = surfaces.polygons.list.at[i].plane;
        const ClvUvMap *map = &surfaces.faces.at[i].uv;
        volume += clv_winding_area(clv_polygons_winding(&surfaces.polygons, i)) * plane.offset / 3;
        /* With v downward, this is a texture that is not mirrored. */
        g_assert_cmpfloat(clv_dot(clv_cross(map->v, map->u), plane.normal), >, 0);
    }
    return volume;
}

static void test_meshes(void)
{
    const double cylinder = G_PI * 128 * 128 * 64;
    const double volumes[CLV_N_GENERATORS] = {
        [CLV_GENERATOR_SPHERE] = cylinder * 2 / 3,
        [CLV_GENERATOR_CONE] = cylinder / 3,
        [CLV_GENERATOR_CYLINDER] = cylinder,
        [CLV_GENERATOR_TORUS] = 2 * G_PI * 96 * G_PI * 32 * 32,
    };
    for (int kind = CLV_GENERATOR_SPHERE; kind < CLV_N_GENERATORS; kind++) {
        for (int detail = 0; detail < 18; detail++)
            g_assert_cmpfloat(check_mesh(kind, detail), >, 0);
        clv_assert_near(check_mesh(kind, 64) / volumes[kind], 1, 0.01);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/generate/stairs", test_stairs);
    g_test_add_func("/generate/no-volume", test_no_volume);
    g_test_add_func("/generate/meshes", test_meshes);
    return g_test_run();
}
