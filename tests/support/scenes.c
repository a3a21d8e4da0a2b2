#include "scenes.h"

ClvTexture *clv_test_texture(int width, int height, bool holes)
{
    g_autofree uint8_t *rgba = g_malloc_n((size_t)width * height, 4);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const double u = 2 * G_PI * (x + 0.5) / width, v = 2 * G_PI * (y + 0.5) / height;
            uint8_t *texel = rgba + 4 * ((size_t)y * width + x);
            texel[0] = (uint8_t)(128 + 110 * sin(u));
            texel[1] = (uint8_t)(128 + 110 * sin(v));
            texel[2] = (uint8_t)(128 + 110 * cos(u + 2 * v));
            texel[3] = holes && sin(u) * sin(v) > 0.2 ? 0 : 255;
        }
    }
    g_autoptr(GBytes) png = clv_encode_png(rgba, width, height, 4);
    return clv_texture_new_for_bytes(png);
}

static ClvScene *scene_of(ClvMesh *mesh)
{
    ClvScene *scene = clv_scene_new();
    ClvMaterial *material = clv_material_new("waves");
    material->texture = clv_test_texture(256, 256, false);
    ClvObject *object = clv_object_new(CLV_OBJECT_MESH);
    object->mesh.geometry = mesh;
    object->material = clv_scene_add_material(scene, material);
    clv_scene_add(scene, object);
    return scene;
}

static void add_face(ClvMesh *mesh, const uint32_t *points, uint32_t count)
{
    ClvMeshCorner corners[4];
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (ClvMeshCorner){points[i], CLV_NO_UV};
    clv_mesh_add_face(mesh, corners, count, 0);
}

ClvScene *clv_test_sphere(int around, int rings)
{
    ClvMesh *mesh = clv_mesh_new();
    for (int ring = 0; ring <= rings; ring++) {
        for (int i = 0; i < around; i++) {
            const ClvPose pose = {.yaw = 360.0 * i / around, .pitch = 180.0 * ring / rings - 90};
            clv_array_push(&mesh->points, clv_scale(clv_pose_forward(pose), 100));
        }
    }
    for (int ring = 0; ring < rings; ring++) {
        for (int i = 0; i < around; i++) {
            const uint32_t here = ring * around + i, next = ring * around + (i + 1) % around;
            const uint32_t quad[4] = {here, next, next + around, here + around};
            add_face(mesh, quad + (ring == 0), ring == 0 || ring == rings - 1 ? 3 : 4);
        }
    }
    return scene_of(mesh);
}

ClvScene *clv_test_terrain(int side)
{
    ClvTestRandom random = {1};
    ClvMesh *mesh = clv_mesh_new();
    const double step = 1000.0 / side;
    for (int row = 0; row <= side; row++) {
        for (int column = 0; column <= side; column++) {
            const double x = column * step - 500, y = row * step - 500;
            const double bump = clv_test_uniform(&random, 0, step / 2);
            clv_array_push(&mesh->points, clv_vec3(x, y, 40 * sin(x / 70) * cos(y / 90) + bump));
        }
    }
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const uint32_t here = row * (side + 1) + column, above = here + side + 1;
            add_face(mesh, (uint32_t[]){here, here + 1, above + 1}, 3);
            add_face(mesh, (uint32_t[]){here, above + 1, above}, 3);
        }
    }
    return scene_of(mesh);
}

void clv_test_add_soup(ClvScene *scene, ClvTestRandom *random, int count, ClvVec3 centre,
                       double size)
{
    for (int i = 0; i < count; i++) {
        const ClvVec3 start = clv_test_point(random, clv_box_grow((ClvBox){centre, centre}, 100));
        const ClvVec3 a = clv_scale(clv_test_direction(random), size / 2);
        const ClvVec3 b = clv_scale(clv_test_direction(random), size / 2);
        const ClvVec3 points[4] = {start, clv_add(start, a), clv_add(clv_add(start, a), b),
                                   clv_add(start, b)};
        const ClvVec2 uvs[4] = {{-0.5, 0.25}, {1, 0.25}, {1, 1.5}, {-0.5, 1.5}};
        ClvObject *object = clv_object_new_polygon(points, 3 + i % 2);
        clv_array_append(&object->polygon.uvs, uvs, object->polygon.points.count);
        if (scene->materials.count > 0)
            object->material = (int32_t)(i / 2 % scene->materials.count);
        clv_scene_add(scene, object);
    }
}

void clv_test_read_cameras(const char *path, ClvTestPoses *poses)
{
    g_autoptr(GError) error = nullptr;
    g_autofree char *text = nullptr;
    g_file_get_contents(path, &text, nullptr, &error);
    g_assert_no_error(error);
    g_auto(GStrv) words = g_strsplit_set(g_strstrip(text), ",\n", -1);
    g_assert_cmpuint(g_strv_length(words) % 5, ==, 0);
    for (char **word = words; *word; word += 5) {
        double numbers[5];
        for (int i = 0; i < 5; i++)
            numbers[i] = g_ascii_strtod(word[i], nullptr);
        clv_array_push(poses,
                       {clv_vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4]});
    }
}
