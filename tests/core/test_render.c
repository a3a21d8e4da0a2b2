/* The rasterizer in scenes small enough to know the answer. */
#include "base/cpu.h"
#include "pictures.h"
#include "scenes.h"

constexpr int RED = 0xff0000;
constexpr int GREEN = 0x00ff00;
constexpr int BLUE = 0x0000ff;

#define MATERIALS                                                                                  \
    "'materials': [{'name': 'red', 'color': [1, 0, 0]}, {'name': 'green', 'color': [0, 1, 0]},"    \
    " {'name': 'red glass', 'color': [1, 0, 0], 'finish': 'glass', 'opacity': 0.5},"               \
    " {'name': 'blue glass', 'color': [0, 0, 1], 'finish': 'glass', 'opacity': 0.5}], "

/* A square at x that faces the origin. */
#define SQUARE(x, half, material)                                                                  \
    "{'type': 'polygon', 'material': '" material "', 'vertices': [[" #x ", " #half ", -" #half     \
    "], [" #x ", -" #half ", -" #half "], [" #x ", -" #half ", " #half "], [" #x ", " #half        \
    ", " #half "]]}"

#define CUBE                                                                                       \
    "{'type': 'room', 'outline': [[-8, -8], [8, -8], [8, 8], [-8, 8]], 'bottom': -8, 'top': 8}"

static ClvWorld *world_of(const char *objects)
{
    g_autoptr(ClvScene) scene = clv_test_scene(MATERIALS "'objects': [%s]", objects);
    return clv_test_world(scene);
}

static ClvRenderOptions unlit(ClvVec3 position, double yaw, double pitch)
{
    ClvRenderOptions options = clv_render_options_default((ClvPose){position, yaw, pitch});
    options.shading = CLV_SHADING_UNLIT;
    options.background = 0;
    return options;
}

static ClvRenderOptions from_origin(void)
{
    return unlit(clv_vec3(0, 0, 0), 0, 0);
}

static uint32_t centre_pixel(const ClvWorld *world, const ClvRenderOptions *options)
{
    g_auto(ClvFrame) frame = clv_test_render(world, options, 41, 41);
    return clv_test_pixel(&frame, 20, 20);
}

static void check_color(uint32_t color, uint32_t expected, int margin)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(color >> shift & 255) - (int)(expected >> shift & 255)) > margin)
            g_assert_cmphex(color, ==, expected);
}

static void test_empty(void)
{
    g_autoptr(ClvWorld) world = world_of("");
    ClvRenderOptions options = clv_render_options_default(clv_world_start_pose(world));
    for (options.visibility = 0; options.visibility <= CLV_VISIBILITY_ZBUFFER; options.visibility++)
        g_assert_cmphex(centre_pixel(world, &options), ==, options.background);
}

/* The frame sits in a larger buffer, whose margin must stay as it is. */
static void check_written_once(const ClvWorld *world, const ClvRenderOptions *options, int width,
                               int height)
{
    const int stride = width + 3;
    g_autofree uint32_t *buffer = g_new0(uint32_t, (size_t)stride *(height + 2));
    const ClvFrame frame = {buffer + stride + 1, width, height, stride};
    g_assert_cmpuint(clv_render(world, options, &frame).pixels_shaded, ==, (size_t)width * height);
    g_assert_cmpuint(clv_test_count_pixels(&frame, 0), ==, 0);
    const ClvFrame whole = {buffer, stride, height + 2, stride};
    g_assert_cmpuint(clv_test_count_pixels(&whole, 0), ==, stride * (height + 2) - width * height);
}

static void test_every_pixel_once(void)
{
    static const int sizes[][2] = {{1, 1}, {3, 2}, {64, 64}, {65, 129}, {2000, 1}, {641, 479}};
    g_autoptr(ClvWorld) world = world_of(CUBE);
    for (ClvSimd simd = 0; simd < CLV_N_SIMD; simd++) {
        g_setenv("CLEAVE_SIMD", clv_simd_names[simd], true);
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            for (ClvVisibility method = 0; method <= CLV_VISIBILITY_PAINTER; method++) {
                ClvRenderOptions options = unlit(clv_vec3(0, 0, 0), 45.0 * method, 45.0 * simd);
                options.visibility = method;
                options.camera.fov = sizes[i][0] > 1000 ? 1 : 90;
                check_written_once(world, &options, sizes[i][0], sizes[i][1]);
            }
        }
    }
}

static void test_t_junctions(void)
{
    g_autoptr(ClvScene) plain = clv_test_scene(
        "'objects': [{'type': 'mesh', 'rotation': [0, 0, 17], 'face_sizes': [4,4,4,4,4,4,4,4],"
        " 'points': [0,0,0, 2,0,0, 2,2,0, 0,2,0, 0,0,1, 2,0,1, 2,2,1, 0,2,1,"
        "            0,1,0, 1,1,0, 2,1,0, 1,2,0],"
        " 'corners': [0,1,10,8, 8,9,11,3, 9,10,2,11, 7,6,5,4,"
        "             4,5,1,0, 5,6,2,1, 6,7,3,2, 7,4,0,3]}]");
    g_autoptr(ClvWorld) world = clv_test_world(plain);
    g_auto(ClvFrame) frame = clv_frame_new(320, 240);
    for (int yaw = 0; yaw < 360; yaw++) {
        const ClvRenderOptions options = unlit(clv_vec3(0.7, 1.2, 0.5), yaw, -30);
        clv_render(world, &options, &frame);
        g_assert_cmpuint(clv_test_count_pixels(&frame, 0), ==, 0);
    }
}

static void test_floor_across_near_plane(void)
{
    g_autoptr(ClvWorld) world =
        world_of("{'type': 'polygon', 'material': 'red', 'vertices':"
                 " [[-1000, -1000, 0], [1000, -1000, 0], [1000, 1000, 0], [-1000, 1000, 0]]}");
    const ClvRenderOptions options = unlit(clv_vec3(0, 0, 1), 0, 0);
    g_auto(ClvFrame) frame = clv_test_render(world, &options, 400, 300);
    /* The far edge is a quarter of a pixel under the horizon. */
    for (int y = 0; y < 300; y++)
        for (int x = 0; x < 400; x++)
            g_assert_cmphex(clv_test_pixel(&frame, x, y), ==, y < 150 ? 0 : RED);
}

static void test_threads_agree(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(30);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(0, 0, 90), 30, -20});
    options.threads = 1;
    g_auto(ClvFrame) alone = clv_test_render(world, &options, 400, 300);
    options.threads = 7;
    g_auto(ClvFrame) together = clv_test_render(world, &options, 400, 300);
    clv_assert_near(clv_test_compare(&alone, &together, 0).wrong, 0, 0);
}

/* Small faces at every distance put many boxes' edges beside covered pixels. */
static void test_culling_changes_nothing(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(60);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    for (int yaw = 0; yaw < 360; yaw += 60) {
        ClvRenderOptions options =
            clv_render_options_default((ClvPose){clv_vec3(0, 0, 50), yaw, -9});
        g_auto(ClvFrame) culled = clv_test_render(world, &options, 300, 200);
        options.frustum_culling = options.occlusion_culling = false;
        g_auto(ClvFrame) whole = clv_test_render(world, &options, 300, 200);
        clv_assert_near(clv_test_compare(&culled, &whole, 0).wrong, 0, 0);
    }
}

/* The tree's methods order tiny faces and shade them in ways of their own; the Z-buffer does not.
 */
static void test_tiny_faces(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(100);
    ClvObject *lamp = clv_object_new(CLV_OBJECT_LIGHT);
    lamp->light = (ClvLight){clv_vec3(0, 0, 200), clv_vec3(1, 0.3, 0), 1, 600};
    clv_scene_add(scene, lamp);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    const ClvVec3 water[] = {
        {{-500, -500, 0}}, {{500, -500, 0}}, {{500, 500, 0}}, {{-500, 500, 0}}};
    g_auto(ClvOverlay) overlay = {};
    clv_overlay_add_sheet(&overlay, (ClvWinding){water, 4}, (ClvInk){.color = 0x800000ff});
    ClvRenderOptions options = clv_render_options_default((ClvPose){{{-800, -500, 250}}, 30, -15});
    options.overlay = &overlay;
    options.visibility = CLV_VISIBILITY_ZBUFFER;
    g_auto(ClvFrame) expected = clv_test_render(world, &options, 400, 200);
    for (options.visibility = CLV_VISIBILITY_BSP; options.visibility <= CLV_VISIBILITY_BSP_PAINTER;
         options.visibility++) {
        g_auto(ClvFrame) frame = clv_test_render(world, &options, 400, 200);
        g_assert_cmpfloat(clv_test_compare(&frame, &expected, 3).wrong, <, 0.001);
    }
}

static void test_later_coplanar_shows(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(10, 9, "red") "," SQUARE(10, 2, "green"));
    ClvRenderOptions options = from_origin();
    for (options.visibility = 0; options.visibility <= CLV_VISIBILITY_ZBUFFER; options.visibility++)
        g_assert_cmphex(centre_pixel(world, &options), ==, GREEN);
}

static void test_glass_order(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(5, 1, "red glass") "," SQUARE(
        20, 1, "green") "," SQUARE(30, 1, "red glass") "," SQUARE(10, 1, "blue glass"));
    ClvRenderOptions options = from_origin();
    for (options.visibility = 0; options.visibility <= CLV_VISIBILITY_ZBUFFER; options.visibility++)
        check_color(centre_pixel(world, &options), 0x804040, 1);
}

/* Sorting whole faces by their centres puts the long slanted one in front, where it is not. */
static void test_painter_errs(void)
{
    g_autoptr(ClvWorld) world =
        world_of(SQUARE(10, 1, "green") ", {'type': 'polygon', 'material': 'red', 'vertices':"
                                        " [[1, 1, -9], [1, -1, -9], [13, 0, 1]]}");
    ClvRenderOptions options = from_origin();
    g_assert_cmphex(centre_pixel(world, &options), ==, GREEN);
    options.visibility = CLV_VISIBILITY_PAINTER;
    g_assert_cmphex(centre_pixel(world, &options), ==, RED);
}

static void test_depth_bits(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(100, 9, "green") "," SQUARE(100.1, 9, "red"));
    ClvRenderOptions options = from_origin();
    options.visibility = CLV_VISIBILITY_ZBUFFER;
    options.camera.near = 0.01;
    g_assert_cmphex(centre_pixel(world, &options), ==, GREEN);
    options.depth_bits = 16;
    g_assert_cmphex(centre_pixel(world, &options), ==, RED);
}

static void test_overdraw(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(2, 9, "green") "," SQUARE(3, 9, "red"));
    ClvRenderOptions options = from_origin();
    g_auto(ClvFrame) frame = clv_frame_new(10, 10);
    g_assert_cmpuint(clv_render(world, &options, &frame).pixels_shaded, ==, 100);
    options.visibility = CLV_VISIBILITY_BSP_PAINTER;
    g_assert_cmpuint(clv_render(world, &options, &frame).pixels_shaded, ==, 200);
}

static void test_tinted_back(void)
{
    g_autoptr(ClvWorld) world =
        world_of("{'type': 'polygon', 'two_sided': true, 'material': 'green',"
                 " 'vertices': [[5, -9, -9], [5, 9, -9], [5, 0, 9]]}");
    ClvRenderOptions options = from_origin();
    g_assert_cmphex(centre_pixel(world, &options), ==, GREEN);
    options.shading = CLV_SHADING_LIT;
    g_assert_cmpuint(centre_pixel(world, &options) >> 16, >, 40);
    options.camera.pose = (ClvPose){clv_vec3(10, 0, 0), 180, 0};
    g_assert_cmpuint(centre_pixel(world, &options) >> 16, ==, 0);
}

static uint32_t half_blue([[maybe_unused]] uint32_t face, [[maybe_unused]] uint32_t fragment,
                          [[maybe_unused]] const void *data)
{
    return clv_with_alpha(BLUE, 0.5);
}

static void test_tint(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(5, 1, "red"));
    ClvRenderOptions options = from_origin();
    options.tint = half_blue;
    check_color(centre_pixel(world, &options), 0x800080, 1);
}

static void add_sheet(ClvOverlay *overlay, double x, ClvInk ink)
{
    const ClvVec3 points[3] = {clv_vec3(x, -9, -9), clv_vec3(x, 9, -9), clv_vec3(x, 0, 9)};
    clv_overlay_add_sheet(overlay, (ClvWinding){points, 3}, ink);
}

static void test_overlays(void)
{
    static const struct {
        double x;
        uint32_t expected;
    } places[] = {{5, BLUE}, {10, BLUE}, {15, 0xbf0040}, {-5, RED}};
    g_autoptr(ClvWorld) world = world_of(SQUARE(10, 9, "red"));
    const ClvInk ink = {.color = clv_with_alpha(BLUE, 1), .dimming = 0.25F, .width = 3};
    for (int variant = 0; variant < 4 * (CLV_VISIBILITY_ZBUFFER + 1); variant++) {
        for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
            g_auto(ClvOverlay) overlay = {};
            if (variant & 1)
                add_sheet(&overlay, places[i].x, ink);
            else
                clv_overlay_add_line(&overlay, clv_vec3(places[i].x, -1e6, 0),
                                     clv_vec3(places[i].x, 1e6, 0), ink);
            ClvRenderOptions options = from_origin();
            options.camera.ortho_height = variant & 2 ? 10 : 0;
            options.visibility = variant / 4;
            options.overlay = &overlay;
            check_color(centre_pixel(world, &options), places[i].expected, 1);
        }
    }
}

/* The usual case: a node's plane lies in a wall that is seen at a slant. */
static void test_overlay_in_a_face(void)
{
    g_autoptr(ClvWorld) world = world_of(SQUARE(10, 9, "red"));
    g_auto(ClvOverlay) overlay = {};
    add_sheet(&overlay, 10, (ClvInk){.color = clv_with_alpha(BLUE, 1), .dimming = 0.5F});
    for (int yaw = -85; yaw <= 85; yaw += 17) {
        ClvRenderOptions options = unlit(clv_vec3(10, 0, 0), yaw, -20);
        options.camera.pose.position =
            clv_advance(clv_vec3(10, 0, 0), clv_pose_forward(options.camera.pose), -12);
        options.overlay = &overlay;
        g_auto(ClvFrame) frame = clv_test_render(world, &options, 300, 200);
        g_assert_cmpuint(clv_test_count_pixels(&frame, BLUE), >, 100);
        g_assert_cmpuint(clv_test_count_pixels(&frame, 0x800080), ==, 0);
    }
}

static void test_sky_ignores_position(void)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    ClvMaterial *sky = clv_material_new("sky");
    sky->finish = CLV_FINISH_SKY;
    sky->texture = clv_test_texture(256, 128, false);
    const ClvVec2 corners[3] = {{-50, -50}, {50, -50}, {0, 50}};
    ClvObject *room = clv_object_new_prism(CLV_OBJECT_ROOM, corners, 3, -50, 50);
    room->material = clv_scene_add_material(scene, sky);
    clv_scene_add(scene, room);
    g_autoptr(ClvWorld) world = clv_test_world(scene);

    ClvRenderOptions options = unlit(clv_vec3(0, 0, 0), 10, 20);
    g_auto(ClvFrame) here = clv_test_render(world, &options, 160, 90);
    options.camera.pose.position = clv_vec3(5, -20, 30);
    options.shading = CLV_SHADING_LIT;
    g_auto(ClvFrame) there = clv_test_render(world, &options, 160, 90);
    clv_assert_near(clv_test_compare(&here, &there, 2).wrong, 0, 0);
    options.camera.pose.yaw += 20;
    g_auto(ClvFrame) turned = clv_test_render(world, &options, 160, 90);
    g_assert_cmpfloat(clv_test_compare(&here, &turned, 2).wrong, >, 0.9);
}

/* A texture's first row is its top, and a wall shows it upright and unmirrored. */
static void test_texture_is_upright(void)
{
    static const uint8_t texels[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255};
    g_autoptr(GBytes) png = clv_encode_png(texels, 2, 2, 3);
    const char *path =
        clv_test_write_bytes("four.png", g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'materials': [{'name': 'four', 'texture': '%s', 'size': [2, 2]}], 'objects': [%s]", path,
        SQUARE(5, 9, "four"));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    ClvRenderOptions options = unlit(clv_vec3(0, -1, -1), 0, 0);
    options.camera.ortho_height = 2;
    options.filter = CLV_FILTER_NEAREST;
    g_auto(ClvFrame) frame = clv_test_render(world, &options, 8, 8);
    g_assert_cmphex(clv_test_pixel(&frame, 0, 0), ==, RED);
    g_assert_cmphex(clv_test_pixel(&frame, 7, 0), ==, GREEN);
    g_assert_cmphex(clv_test_pixel(&frame, 0, 7), ==, BLUE);
}

static void test_mipmaps(void)
{
    g_autoptr(ClvTexture) texture = clv_test_texture(100, 37, false);
    const ClvMipmaps *mipmaps = clv_texture_mipmaps(texture);
    g_assert_cmpint(mipmaps->n_levels, ==, 7);
    g_assert_false(mipmaps->has_holes);
    const ClvMipLevel *level = &mipmaps->levels[2];
    g_assert_true(level->width == 25 && level->height == 9);
    for (int x = 0; x < level->width; x++)
        clv_assert_near(clv_mip_texel(level, x, 4) >> 16 & 255,
                        128 + 110 * sin(2 * G_PI * (x + 0.5) / 25), 2);
}

static void test_survey_coordinates(void)
{
    ClvFrame frames[2];
    for (int i = 0; i < 2; i++) {
        const ClvVec3 centre = clv_vec3(500000.0 * i, 5000000.0 * i, 0);
        g_autoptr(ClvScene) scene = clv_test_scene(
            "'objects': [{'type': 'mesh', 'position': [%.0f, %.0f, 0], 'corners': [0, 1, 2],"
            " 'points': [0.01, 0.01, 0, 0.11, 0.01, 0, 0.11, 0.11, 0]}]",
            centre.x, centre.y);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        const ClvRenderOptions options = unlit(clv_add(centre, clv_vec3(0, 0, 0.07)), 30, -40);
        frames[i] = clv_test_render(world, &options, 320, 240);
    }
    g_assert_cmpuint(clv_test_count_pixels(&frames[0], 0), <, 70000);
    clv_assert_near(clv_test_compare(&frames[0], &frames[1], 2).wrong, 0, 1e-4);
    clv_frame_clear(&frames[0]);
    clv_frame_clear(&frames[1]);
}

static void test_view_round_trip(void)
{
    ClvTestRandom random = {1};
    for (int i = 0; i < 100; i++) {
        ClvCamera camera = clv_camera_default(
            (ClvPose){clv_scale(clv_test_direction(&random), 1e6), 7.0 * i, 1.8 * i - 90});
        camera.ortho_height = i % 2 * 50;
        ClvView view;
        clv_view_init(&view, &camera, 300, 200, clv_box_grow((ClvBox){}, 100));
        const ClvVec2 pixel = {clv_test_uniform(&random, 0, 300),
                               clv_test_uniform(&random, 0, 200)};
        const ClvRay ray = clv_view_ray(&view, pixel);
        const ClvVec3 point = clv_advance(ray.origin, ray.direction, 10);
        clv_assert_near(clv_distance2(clv_view_project(&view, point), pixel), 0, 1e-4);
        clv_assert_near(clv_view_depth(&view, point), 10, 1e-5);
        g_assert_cmpuint(clv_view_outcode(&view, point), ==, 0);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/render/empty", test_empty);
    g_test_add_func("/render/every-pixel-once", test_every_pixel_once);
    g_test_add_func("/render/t-junctions", test_t_junctions);
    g_test_add_func("/render/floor-across-near-plane", test_floor_across_near_plane);
    g_test_add_func("/render/threads-agree", test_threads_agree);
    g_test_add_func("/render/culling-changes-nothing", test_culling_changes_nothing);
    g_test_add_func("/render/tiny-faces", test_tiny_faces);
    g_test_add_func("/render/later-coplanar-shows", test_later_coplanar_shows);
    g_test_add_func("/render/glass-order", test_glass_order);
    g_test_add_func("/render/painter-errs", test_painter_errs);
    g_test_add_func("/render/depth-bits", test_depth_bits);
    g_test_add_func("/render/overdraw", test_overdraw);
    g_test_add_func("/render/tinted-back", test_tinted_back);
    g_test_add_func("/render/tint", test_tint);
    g_test_add_func("/render/overlays", test_overlays);
    g_test_add_func("/render/overlay-in-a-face", test_overlay_in_a_face);
    g_test_add_func("/render/sky-ignores-position", test_sky_ignores_position);
    g_test_add_func("/render/texture-is-upright", test_texture_is_upright);
    g_test_add_func("/render/mipmaps", test_mipmaps);
    g_test_add_func("/render/survey-coordinates", test_survey_coordinates);
    g_test_add_func("/render/view-round-trip", test_view_round_trip);
    return g_test_run();
}
