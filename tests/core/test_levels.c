/* The rasterizer against Mesa: its pictures of real levels, and OSMesa where that is installed. */
#include "mesa.h"
#include "pictures.h"
#include "scenes.h"

constexpr int MAGENTA = 0xff00ff;

typedef struct {
    const char *name;
    uint32_t faces; /* in the file; none needs to become triangles */
} Level;

static const Level levels[] = {
    {"freedoom-map01", 2287},
    {"freedoom-map12", 23266},
    {"openarena-czest2ctf", 36710},
};

static ClvRenderOptions options_for(ClvPose pose)
{
    ClvRenderOptions options = clv_render_options_default(pose);
    options.camera.near = 1;
    options.camera.far = 65536;
    options.shading = CLV_SHADING_UNLIT;
    options.background = MAGENTA;
    return options;
}

static ClvWorld *open_level(const Level *level, const char **folder, ClvTestPoses *cameras)
{
    g_autofree char *name = g_build_filename("levels", level->name, nullptr);
    *folder = clv_test_sample(name);
    if (!*folder)
        return nullptr;
    g_autofree char *model = g_build_filename(*folder, "scene.obj", nullptr);
    g_autofree char *list = g_build_filename(*folder, "cameras.txt", nullptr);
    clv_test_read_cameras(list, cameras);
    g_autoptr(ClvScene) scene = clv_test_open(model);
    return clv_test_world(scene);
}

static void test_pictures(const void *level)
{
    const char *folder;
    CLV_AUTO_ARRAY ClvTestPoses cameras = {};
    g_autoptr(ClvWorld) world = open_level(level, &folder, &cameras);
    if (!world)
        return;
    g_assert_cmpuint(world->surfaces.faces.count, ==, ((const Level *)level)->faces);
    int compared = 0;
    for (uint32_t i = 0; i < cameras.count; i++) {
        g_autofree char *path = g_strdup_printf("%s/mesa-%02u.png", folder, i);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        const ClvRenderOptions options = options_for(cameras.at[i]);
        g_auto(ClvFrame) expected = clv_test_read_png(path);
        g_auto(ClvFrame) frame = clv_test_render(world, &options, expected.width, expected.height);
        clv_assert_near(clv_test_compare(&frame, &expected, 0).mean, 0, 3);
        compared++;
    }
    g_assert_cmpint(compared, >, 0);
}

/* Whether the pixel's ray goes through some face that is drawn, by more than a hair. */
static bool ray_meets_face(const ClvWorld *world, const ClvRay *ray)
{
    for (uint32_t face = 0; face < world->surfaces.faces.count; face++) {
        const ClvPlane plane = world->surfaces.polygons.list.at[face].plane;
        const double approach = clv_dot(plane.normal, ray->direction);
        const double t = -clv_plane_distance(plane, ray->origin) / approach;
        const ClvMaterial *material = clv_world_material(world, &world->surfaces.faces.at[face]);
        const bool has_holes =
            material->texture && clv_texture_mipmaps(material->texture)->has_holes;
        if (approach < 0 && t > ray->from && !has_holes &&
            clv_winding_contains(clv_polygons_winding(&world->surfaces.polygons, face),
                                 plane.normal, clv_advance(ray->origin, ray->direction, t), 1e-9))
            return true;
    }
    return false;
}

/* A crack is a background pixel between two drawn ones, where the level itself has no gap. */
static uint64_t count_cracks(const ClvWorld *world, const ClvRenderOptions *options,
                             const ClvFrame *frame)
{
    ClvView view;
    clv_view_init(&view, &options->camera, frame->width, frame->height, world->bsp->tree.bounds);
    uint64_t cracks = 0;
    for (int y = 1; y + 1 < frame->height; y++) {
        for (int x = 1; x + 1 < frame->width; x++) {
            if (clv_test_pixel(frame, x, y) != MAGENTA)
                continue;
            const bool between = (clv_test_pixel(frame, x - 1, y) != MAGENTA &&
                                  clv_test_pixel(frame, x + 1, y) != MAGENTA) ||
                                 (clv_test_pixel(frame, x, y - 1) != MAGENTA &&
                                  clv_test_pixel(frame, x, y + 1) != MAGENTA);
            const ClvRay ray = clv_view_ray(&view, clv_vec2(x + 0.5, y + 0.5));
            cracks += between && ray_meets_face(world, &ray);
        }
    }
    return cracks;
}

static void test_cracks(const void *level)
{
    const char *folder;
    CLV_AUTO_ARRAY ClvTestPoses cameras = {};
    g_autoptr(ClvWorld) world = open_level(level, &folder, &cameras);
    if (!world)
        return;
    g_auto(ClvFrame) frame = clv_frame_new(1920, 1080);
    uint64_t cracks = 0;
    CLV_EACH(pose, &cameras) {
        const ClvRenderOptions options = options_for(*pose);
        clv_render(world, &options, &frame);
        cracks += count_cracks(world, &options, &frame);
    }
    g_assert_cmpfloat((double)cracks, <, 1e-7 * frame.width * frame.height * cameras.count);
}

static void test_osmesa(void)
{
#ifdef CLV_HAVE_OSMESA
    g_autoptr(ClvScene) scene = clv_test_terrain(20);
    ClvMaterial *fence = clv_material_new("fence");
    fence->texture = clv_test_texture(96, 50, true);
    fence->finish = CLV_FINISH_CUTOUT;
    fence->two_sided = true;
    clv_scene_add_material(scene, fence);
    ClvTestRandom random = {1};
    clv_test_add_soup(scene, &random, 60, clv_vec3(0, 0, 100), 150);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvTestMesa) mesa = clv_test_mesa_new(world, 640, 360, 1);
    for (int view = 0; view < 12; view++) {
        ClvPose pose = {.yaw = 31 * view, .pitch = -8 * view};
        pose.position = clv_advance(clv_vec3(0, 0, 90), clv_pose_forward(pose), -25.0 * view);
        ClvRenderOptions options = options_for(pose);
        options.camera.far = 2000;
        options.camera.ortho_height = view % 4 == 3 ? 300 : 0;
        clv_test_mesa_draw(mesa, &options);
        g_auto(ClvFrame) expected = clv_test_mesa_read(mesa);
        g_auto(ClvFrame) frame = clv_test_render(world, &options, 640, 360);
        clv_assert_near(clv_test_compare(&frame, &expected, 0).mean, 0, 3);
    }
#else
    g_test_skip("OSMesa is not installed");
#endif
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autofree char *pictures = g_strconcat("/levels/pictures/", levels[i].name, nullptr);
        g_autofree char *cracks = g_strconcat("/levels/cracks/", levels[i].name, nullptr);
        g_test_add_data_func(pictures, &levels[i], test_pictures);
        g_test_add_data_func(cracks, &levels[i], test_cracks);
    }
    g_test_add_func("/levels/osmesa", test_osmesa);
    return g_test_run();
}
