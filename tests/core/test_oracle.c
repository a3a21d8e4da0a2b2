/* The rasterizer against the brute-force oracle: every exact method on every instruction set. */
#include "base/cpu.h"
#include "oracle.h"
#include "pictures.h"
#include "scenes.h"

constexpr int WIDTH = 211;
constexpr int HEIGHT = 131;
constexpr int VIEWS = 4;

typedef struct {
    const char *name;
    ClvFinish finish; /* of every other material */
    ClvShading shading;
    ClvFilter filter;
    ClvCull cull;
    bool plain, two_sided, lights, ortho, cut_away, far_away, short_range;
    double wrong; /* the share of pixels that may differ, beyond the usual 0.1% */
} Case;

/* A mip level or a hole's edge that falls on a pixel can go either way, and lights are
 * interpolated along each row. */
static const Case cases[] = {
    {.name = "plain", .plain = true, .shading = CLV_SHADING_UNLIT},
    {.name = "plain-lit", .plain = true},
    {.name = "textured", .shading = CLV_SHADING_UNLIT, .wrong = 0.002},
    {.name = "textured-lit", .wrong = 0.002},
    {.name = "nearest", .filter = CLV_FILTER_NEAREST, .wrong = 0.002},
    {.name = "cull-anticlockwise", .plain = true, .cull = CLV_CULL_CCW},
    {.name = "cull-nothing", .plain = true, .cull = CLV_CULL_NONE},
    {.name = "two-sided", .plain = true, .two_sided = true},
    {.name = "cut-out", .finish = CLV_FINISH_CUTOUT, .wrong = 0.004},
    {.name = "glass", .finish = CLV_FINISH_GLASS, .plain = true, .two_sided = true},
    {.name = "textured-glass", .finish = CLV_FINISH_GLASS, .wrong = 0.002},
    {.name = "sky", .finish = CLV_FINISH_SKY, .plain = true},
    {.name = "lights", .lights = true, .two_sided = true, .wrong = 0.04},
    {.name = "plain-lights", .lights = true, .plain = true, .wrong = 0.04},
    {.name = "orthographic", .ortho = true, .wrong = 0.002},
    {.name = "orthographic-lights", .ortho = true, .lights = true, .wrong = 0.04},
    {.name = "cut-away", .plain = true, .cut_away = true},
    {.name = "near-and-far", .plain = true, .short_range = true},
    {.name = "far-from-the-origin", .far_away = true, .wrong = 0.002},
    {.name = "lights-far-from-the-origin", .far_away = true, .lights = true, .wrong = 0.04},
};

static void add_materials(ClvScene *scene, const Case *test, ClvTestRandom *random)
{
    static const int sizes[][2] = {{64, 64}, {37, 23}, {100, 7}, {1, 1}, {16, 129}, {3, 50}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *name = g_strdup_printf("%zu", i);
        ClvMaterial *material = clv_material_new(name);
        material->finish = i % 2 ? CLV_FINISH_OPAQUE : test->finish;
        material->opacity = 0.4;
        material->two_sided = test->two_sided && i < 4;
        if (!test->plain)
            material->texture =
                clv_test_texture(sizes[i][0], sizes[i][1], material->finish == CLV_FINISH_CUTOUT);
        if (test->plain || i >= 4)
            material->color = clv_test_point(random, (ClvBox){.max = clv_vec3(1, 1, 1)});
        clv_scene_add_material(scene, material);
    }
}

/* A room with a soup in it, some of which pokes through the walls. */
static ClvWorld *make_world(const Case *test, ClvVec3 centre, ClvTestRandom *random)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    add_materials(scene, test, random);
    ClvVec2 corners[7];
    for (int i = 0; i < 7; i++)
        corners[i] = clv_add2(clv_xy(centre), clv_scale2(clv_direction2(51 * i), i % 3 ? 160 : 90));
    ClvObject *room =
        clv_object_new_prism(CLV_OBJECT_ROOM, corners, 7, centre.z - 90, centre.z + 110);
    room->material = 1;
    room->brightness = 0.7;
    clv_scene_add(scene, room);
    clv_test_add_soup(scene, random, 60, centre, 150);
    for (int i = 0; test->lights && i < 4; i++) {
        ClvObject *light = clv_object_new(CLV_OBJECT_LIGHT);
        light->light = (ClvLight){clv_advance(centre, clv_test_direction(random), 60),
                                  clv_vec3(1, 0.3 * i, 0.5), 0.4, 120 + 40 * i};
        light->hidden = i == 3;
        clv_scene_add(scene, light);
    }
    return clv_test_world(scene);
}

static ClvRenderOptions make_options(const Case *test, ClvVec3 centre, int view,
                                     ClvTestRandom *random)
{
    ClvPose pose = {.yaw = clv_test_uniform(random, 0, 360)};
    pose.pitch = view == 0 ? -90 : clv_test_uniform(random, -60, 60);
    pose.position = clv_advance(centre, clv_pose_forward(pose), -40.0 - 70 * view);
    ClvRenderOptions options = clv_render_options_default(pose);
    options.camera.fov = 50 + 15 * view;
    options.camera.ortho_height = test->ortho ? 250 : 0;
    options.camera.near = test->short_range ? 60 : 1;
    options.camera.far = test->short_range ? 220 : 1000;
    options.shading = test->shading;
    options.filter = test->filter;
    options.cull = test->cull;
    options.threads = 1 + view % 2;
    if (test->cut_away) {
        options.low = centre.z - 50;
        options.high = centre.z + 20;
    }
    return options;
}

static void check_frame(const Case *test, const ClvWorld *world, const ClvRenderOptions *options,
                        const ClvFrame *expected)
{
    g_auto(ClvFrame) frame = clv_test_render(world, options, WIDTH, HEIGHT);
    const ClvTestDifference difference = clv_test_compare(&frame, expected, 5);
    if (difference.wrong > 0.001 + test->wrong || difference.mean > 1)
        g_test_fail_printf("%s on %s: %.2f%% of the pixels differ, by %.2f on average",
                           clv_visibility_names[options->visibility].name,
                           clv_simd_names[clv_simd_best()], 100 * difference.wrong,
                           difference.mean);
}

static void test_case(const void *data)
{
    static const ClvVisibility exact[] = {CLV_VISIBILITY_BSP, CLV_VISIBILITY_BSP_PAINTER,
                                          CLV_VISIBILITY_ZBUFFER};
    const Case *test = data;
    ClvTestRandom random = {g_str_hash(test->name)};
    const ClvVec3 centre = test->far_away ? clv_vec3(5e5, 5e6, 300) : clv_vec3(0, 0, 0);
    g_autoptr(ClvWorld) world = make_world(test, centre, &random);
    for (int view = 0; view < VIEWS; view++) {
        ClvRenderOptions options = make_options(test, centre, view, &random);
        g_auto(ClvFrame) expected = clv_oracle_render(world, &options, WIDTH, HEIGHT);
        g_assert_cmpuint(clv_test_count_pixels(&expected, options.background), <,
                         WIDTH * HEIGHT * 0.99);
        for (ClvSimd simd = 0; simd < CLV_N_SIMD; simd++) {
            g_setenv("CLEAVE_SIMD", clv_simd_names[simd], true);
            for (size_t i = 0; i < G_N_ELEMENTS(exact); i++) {
                options.visibility = exact[i];
                check_frame(test, world, &options, &expected);
            }
        }
        options.visibility = CLV_VISIBILITY_BSP;
        options.frustum_culling = view % 2;
        options.occlusion_culling = view == 2;
        check_frame(test, world, &options, &expected);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/oracle/", cases[i].name, nullptr);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    return g_test_run();
}
