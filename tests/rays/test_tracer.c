/* The ray tracer against the rasterizer, and against pictures that geometry foretells. */
#include "render/tracer.h"
#include "support.h"

constexpr int WIDTH = 200;
constexpr int HEIGHT = 120;

#define MATERIALS                                                                                  \
    "'materials': [{'name': 'white'}, {'name': 'red', 'color': [1, 0, 0]},"                        \
    " {'name': 'mirror', 'finish': 'mirror'}, {'name': 'sky', 'finish': 'sky'},"                   \
    " {'name': 'glass', 'finish': 'glass', 'color': [0.2, 0.6, 1], 'opacity': 0.4}], "
#define ROOM                                                                                       \
    "{'type': 'room', 'outline': [[0, 0], [256, 0], [256, 256], [0, 256]], 'bottom': 0, 'top': "   \
    "128"

static ClvWorld *take_world(ClvScene *scene)
{
    ClvWorld *world = clv_test_world(scene);
    clv_scene_unref(scene);
    return world;
}

static ClvFrame draw(const ClvWorld *world, ClvRenderOptions options, ClvVisibility visibility)
{
    const ClvFrame frame = clv_frame_new(WIDTH, HEIGHT);
    options.visibility = visibility;
    clv_render(world, &options, &frame);
    return frame;
}

static uint32_t pixel_at(const ClvFrame *frame, int x, int y)
{
    return frame->pixels[y * frame->stride + x];
}

static int count_different(const ClvFrame *a, const ClvFrame *b, int slack)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t first = pixel_at(a, i % WIDTH, i / WIDTH);
        const uint32_t second = pixel_at(b, i % WIDTH, i / WIDTH);
        bool differs = false;
        for (int shift = 0; shift < 32; shift += 8)
            differs |= abs((int)(first >> shift & 255) - (int)(second >> shift & 255)) > slack;
        count += differs;
    }
    return count;
}

static void assert_same_picture(const ClvWorld *world, ClvRenderOptions options)
{
    g_auto(ClvFrame) rasterized = draw(world, options, CLV_VISIBILITY_BSP);
    g_auto(ClvFrame) traced = draw(world, options, CLV_VISIBILITY_RAYTRACE);
    g_assert_cmpint(count_different(&rasterized, &traced, 3), <=, WIDTH * HEIGHT / 1000);
}

static ClvTexture *make_fence(void)
{
    uint8_t rgba[32 * 32][4];
    for (int i = 0; i < 32 * 32; i++)
        memcpy(rgba[i], (uint8_t[]){i % 32 * 8, i / 32 * 8, 90, i % 16 < 9 ? 255 : 0}, 4);
    g_autoptr(GBytes) png = clv_encode_png(rgba[0], 32, 32, 4);
    return clv_texture_new_for_bytes(png);
}

/* Every finish, a poster and a pane in a wall's plane, and textures. */
static ClvWorld *make_gallery(void)
{
    ClvScene *scene = clv_test_scene(
        MATERIALS
        "'objects': [" ROOM "},"
        "{'type': 'block', 'outline': [[96, 96], [160, 96], [128, 160]], 'bottom': 0, 'top': 64,"
        " 'material': 'mirror'},"
        "{'type': 'block', 'outline': [[20, 180], [60, 170], [50, 220]], 'bottom': 10, 'top': 90,"
        " 'material': 'glass', 'non_solid': true},"
        "{'type': 'polygon', 'vertices': [[200, 20, 0], [210, 200, 0], [210, 200, 99], [200, 20, "
        "99]],"
        " 'material': 'white'},"
        "{'type': 'polygon', 'vertices': [[40, 256, 20], [140, 256, 20], [90, 256, 99]], "
        "'material': 'red'},"
        "{'type': 'polygon', 'vertices': [[90, 256, 9], [240, 256, 9], [150, 256, 99]], "
        "'material': 'glass'},"
        "{'type': 'polygon', 'vertices': [[9, 9, 120], [9, 200, 120], [200, 9, 120]], 'material': "
        "'sky'}]");
    ClvMaterial *fence = scene->materials.at[0];
    fence->finish = CLV_FINISH_CUTOUT;
    fence->texture = make_fence();
    fence->two_sided = true;
    return take_world(scene);
}

static uint32_t tint_odd_faces(uint32_t face, [[maybe_unused]] uint32_t fragment,
                               [[maybe_unused]] const void *data)
{
    return face % 2 ? 0x8000ff00 : 0;
}

static void test_unlit(void)
{
    g_autoptr(ClvWorld) world = make_gallery();
    ClvTestRandom random = {2};
    for (int i = 0; i < 60; i++) {
        ClvPose pose = {.position = clv_test_point(&random, world->bsp->tree.bounds)};
        pose.yaw = clv_test_uniform(&random, 0, 360);
        pose.pitch = clv_test_uniform(&random, -50, 50);
        ClvRenderOptions options = clv_render_options_default(pose);
        options.shading = CLV_SHADING_UNLIT;
        options.filter = i % 4 == 1 ? CLV_FILTER_NEAREST : CLV_FILTER_BILINEAR;
        options.cull = i % CLV_N_CULLS;
        options.tint = i % 8 == 2 ? tint_odd_faces : nullptr;
        options.camera.ortho_height = i % 5 == 0 ? 200 : 0;
        options.camera.near = i % 7 == 1 ? 40 : 0;
        options.camera.far = i % 7 == 1 ? 150 : 0;
        options.low = i % 7 == 2 ? 0 : -HUGE_VAL;
        options.high = i % 7 == 2 ? 50 : HUGE_VAL;
        assert_same_picture(world, options);
    }
}

static void test_unlit_level(void)
{
    const char *path = clv_test_sample("levels/freedoom-map01/scene.obj");
    if (!path)
        return;
    g_autoptr(ClvWorld) world = take_world(clv_test_open(path));
    ClvRenderOptions options = clv_render_options_default(clv_world_start_pose(world));
    options.shading = CLV_SHADING_UNLIT;
    for (int turn = 0; turn < 8; turn++) {
        options.camera.pose.yaw += 47;
        assert_same_picture(world, options);
    }
}

/* Two slanted rooms with a thin wall between them, and a light in the first. */
static ClvWorld *make_cells(double scale, double shift, bool with_light)
{
    g_autoptr(GString) objects = g_string_new(nullptr);
    for (int room = 0; room < 2; room++) {
        g_string_append_printf(objects, "%s{'type': 'room', 'bottom': 0, 'top': %g, 'outline': [",
                               room ? ", " : "", scale);
        for (int k = 0; k < 4; k++) {
            const double x = room * 1.001 + (k == 1 || k == 2), y = k >= 2;
            g_string_append_printf(objects, "%s[%.17g, %.17g]", k ? ", " : "",
                                   shift + scale * (x + 0.3 * y), shift + scale * (y + 0.1 * x));
        }
        g_string_append(objects, "], 'material': 'white', 'brightness': 0.2}");
    }
    if (with_light)
        g_string_append_printf(objects,
                               ", {'type': 'light', 'position': [%.17g, %.17g, %g], 'range': %g}",
                               shift + 0.6 * scale, shift + 0.5 * scale, 0.6 * scale, 4 * scale);
    return take_world(clv_test_scene(MATERIALS "'objects': [%s]", objects->str));
}

/* Views that close in on the corners, until a pixel is far smaller than the tolerance. */
static void check_corners(const ClvWorld *world, const ClvWorld *reference, ClvVec3 eye)
{
    const ClvPoints3 *points = &world->surfaces.polygons.points;
    for (uint32_t i = 0; i < points->count; i += 5) {
        const ClvVec3 along = clv_normalize(clv_sub(points->at[i], eye));
        ClvRenderOptions options = clv_render_options_default(
            (ClvPose){eye, clv_degrees(atan2(along.y, along.x)), clv_degrees(asin(along.z))});
        options.camera.fov = i % 2 ? 10 : 0.002;
        g_auto(ClvFrame) traced = draw(world, options, CLV_VISIBILITY_RAYTRACE);
        g_auto(ClvFrame) expected = draw(reference, options, CLV_VISIBILITY_RAYTRACE);
        /* A light that reaches a pixel makes it brighter than the same pixel without one. */
        const bool lit = count_different(&traced, &expected, 4) == WIDTH * HEIGHT;
        const bool dark = count_different(&traced, &expected, 0) == 0;
        g_assert_true(
            clv_distance(eye, world->lights.at[0].position) < world->lights.at[0].range / 8 ? lit
                                                                                            : dark);
    }
}

static void test_no_specks_or_leaks(void)
{
    static const double places[][2] = {{256, 0}, {0.001, 0}, {1e7, 0}, {16, 1e8}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const double scale = places[i][0], shift = places[i][1];
        g_autoptr(ClvWorld) lit = make_cells(scale, shift, true);
        g_autoptr(ClvWorld) dark = make_cells(scale, shift, false);
        for (int room = 0; room < 2; room++)
            check_corners(lit, dark,
                          clv_vec3(shift + (0.7 + room) * scale, shift + 0.6 * scale, 0.4 * scale));
    }
}

static uint32_t middle_pixel(const char *objects, ClvPose pose)
{
    g_autoptr(ClvWorld) world = take_world(clv_test_scene(
        MATERIALS "'objects': [" ROOM ", 'material': 'white', 'brightness': 0.2}%s]", objects));
    g_auto(ClvFrame) frame = draw(world, clv_render_options_default(pose), CLV_VISIBILITY_RAYTRACE);
    return pixel_at(&frame, WIDTH / 2, HEIGHT / 2) & 0xffffff;
}

#define LIGHT ", {'type': 'light', 'position': [128, 128, 120], 'range': 400, 'intensity': 0.7}"
#define SHELF(material)                                                                            \
    ", {'type': 'polygon', 'vertices': [[90, 90, 80], [190, 90, 80], [128, 190, 80]], "            \
    "'material': '" material "'}"

static void test_shadows(void)
{
    const ClvPose down = {clv_vec3(128, 128, 40), 0, -89};
    const uint32_t dark = middle_pixel("", down), lit = middle_pixel(LIGHT, down);
    const uint32_t dimmed = middle_pixel(LIGHT SHELF("glass"), down);
    g_assert_cmphex(middle_pixel(LIGHT SHELF("red"), down), ==, dark);
    g_assert_cmpuint(lit & 255, >, (dark & 255) + 100);
    clv_assert_near(dimmed & 255, (dark & 255) + 0.6 * ((lit & 255) - (dark & 255)), 2);
    g_assert_cmpuint(dimmed >> 16, <, dimmed & 255);

    /* Where nothing is in a light's way, the rasterizer lights a face in the same way. */
    g_autoptr(ClvWorld) world =
        take_world(clv_test_scene(MATERIALS "'objects': [" ROOM ", 'brightness': 0.2}" LIGHT "]"));
    assert_same_picture(world, clv_render_options_default(down));
}

static void test_mirrors(void)
{
    const ClvPose down = {clv_vec3(128, 128, 100), 0, -89};
    const uint32_t seen =
        middle_pixel(SHELF("mirror") ", {'type': 'polygon', 'material': 'red', 'vertices': "
                                     "[[90, 90, 110], [128, 190, 110], [190, 90, 110]]}",
                     down);
    g_assert_cmpuint(seen >> 16, >, (seen & 255) + 100);

    /* Mirrors all round end after a number of bounces. */
    g_autoptr(ClvWorld) hall =
        take_world(clv_test_scene(MATERIALS "'objects': [" ROOM ", 'material': 'mirror'}]"));
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    ClvRenderOptions options = clv_render_options_default(down);
    options.visibility = CLV_VISIBILITY_RAYTRACE;
    g_assert_cmpuint(clv_render(hall, &options, &frame).pixels_shaded, ==, 9 * WIDTH * HEIGHT);
}

static void test_refinement(void)
{
    g_autoptr(ClvWorld) world = make_gallery();
    ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(20, 20, 70), 45, -10});
    g_auto(ClvFrame) jagged = draw(world, options, CLV_VISIBILITY_RAYTRACE);
    options.samples = 4;
    options.threads = 1;
    g_auto(ClvFrame) smooth = draw(world, options, CLV_VISIBILITY_RAYTRACE);
    g_assert_cmpint(count_different(&jagged, &smooth, 8), >, 100);
    g_assert_cmpint(count_different(&jagged, &smooth, 8), <, WIDTH * HEIGHT / 5);

    g_autoptr(ClvTracer) tracer = clv_tracer_new();
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    clv_tracer_start(tracer, world, &options, WIDTH, HEIGHT);
    int passes = 0;
    for (; !clv_tracer_is_finished(tracer); passes++) {
        g_assert_false(clv_tracer_refine(tracer, &(ClvJob){.cancelled = true}, nullptr));
        g_assert_true(clv_tracer_refine(tracer, nullptr, nullptr));
        clv_tracer_show(tracer, nullptr, &frame);
    }
    g_assert_cmpint(passes, >, options.samples);
    g_assert_cmpint(count_different(&frame, &smooth, 0), ==, 0);
}

static void test_overlay(void)
{
    g_autoptr(ClvWorld) world = make_gallery();
    g_auto(ClvOverlay) overlay = {};
    const ClvVec3 sheet[] = {{{0, 130, 0}}, {{256, 130, 0}}, {{256, 130, 128}}, {{0, 130, 128}}};
    clv_overlay_add_sheet(&overlay, (ClvWinding){sheet, 4}, (ClvInk){0xa0ff00ff, 0.2F, 0});
    clv_overlay_add_line(&overlay, clv_vec3(0, 200, 30), clv_vec3(256, 200, 30),
                         (ClvInk){0xff00ff00, 0.2F, 3});
    ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(120, 10, 50), 88, 0});
    options.shading = CLV_SHADING_UNLIT;
    options.overlay = &overlay;
    assert_same_picture(world, options);
}

static void test_heat_map(void)
{
    g_autoptr(ClvWorld) world = take_world(clv_test_scene(MATERIALS "'objects': [" ROOM "}]"));
    ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(20, 20, 70), 45, 0});
    options.heat_map = true;
    options.heat_index.type = CLV_INDEX_BRUTE;
    g_autoptr(ClvTracer) tracer = clv_tracer_new();
    clv_tracer_start(tracer, world, &options, WIDTH, HEIGHT);
    g_assert_true(clv_tracer_finish(tracer, nullptr, nullptr));
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    clv_tracer_show(tracer, nullptr, &frame);
    /* One node and six faces. */
    clv_assert_near(clv_tracer_state(tracer).heat_mean, 7, 0);
    g_assert_cmphex(pixel_at(&frame, 50, 50), ==, clv_heat_color(log10(7) / 4));
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/tracer/unlit", test_unlit);
    g_test_add_func("/tracer/unlit-level", test_unlit_level);
    g_test_add_func("/tracer/no-specks-or-leaks", test_no_specks_or_leaks);
    g_test_add_func("/tracer/shadows", test_shadows);
    g_test_add_func("/tracer/mirrors", test_mirrors);
    g_test_add_func("/tracer/refinement", test_refinement);
    g_test_add_func("/tracer/overlay", test_overlay);
    g_test_add_func("/tracer/heat-map", test_heat_map);
    return g_test_run();
}
