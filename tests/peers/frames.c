/* Frames beside Mesa's llvmpipe, on the same number of threads. */
#include "mesa.h"
#include "peers.h"
#include "pictures.h"

constexpr int WIDTH = 1920;
constexpr int HEIGHT = 1080;
constexpr int REPEAT = 5;
constexpr int ORBIT_CAMERAS = 8;

typedef enum {
    LIT,
    ZBUFFER,
    UNLIT,
    LLVMPIPE,
    N_CONTENDERS,
} Contender;

typedef struct {
    ClvFrame frame;
    double log_sum, worst_lit;
    int n_levels;
} Race;

/* An untimed frame comes first, in which textures are decoded and shaders compiled. */
static double time_frame(const Race *race, const ClvWorld *world, const ClvTestMesa *mesa,
                         ClvPose pose, Contender contender)
{
    ClvRenderOptions options = clv_render_options_default(pose);
    options.camera.near = 1;
    options.camera.far = 65536;
    options.shading = contender == LIT ? CLV_SHADING_LIT : CLV_SHADING_UNLIT;
    options.visibility = contender == ZBUFFER ? CLV_VISIBILITY_ZBUFFER : CLV_VISIBILITY_BSP;
    double times[REPEAT + 1];
    for (int i = 0; i <= REPEAT; i++) {
        const double start = clv_now_ms();
        if (contender == LLVMPIPE)
            clv_test_mesa_draw(mesa, &options);
        else
            clv_render(world, &options, &race->frame);
        times[i] = clv_now_ms() - start;
    }
    return clv_median(times + 1, REPEAT);
}

/* Starts a row, and gives llvmpipe's time over Cleave's. They take turns at each camera. */
static double measure(Race *race, const ClvLevelCase *level)
{
    g_autoptr(ClvTestMesa) mesa = clv_test_mesa_new(level->world, WIDTH, HEIGHT, 0);
    double ms[N_CONTENDERS] = {};
    CLV_EACH(pose, &level->cameras)
        for (Contender i = 0; i < N_CONTENDERS; i++)
            ms[i] += time_frame(race, level->world, mesa, *pose, i) / level->cameras.count;
    g_auto(ClvFrame) picture = clv_test_mesa_read(mesa);
    const double difference = clv_test_compare(&picture, &race->frame, 0).mean;
    /* llvmpipe is given no skies and no glass. */
    if (!level->imported)
        g_assert_cmpfloat(difference, <, 3);
    g_print("%-23s %7u %6.2f %6.2f %8.2f %8.2f %10.2f %9.2f %6.2f", level->name,
            level->world->surfaces.faces.count, ms[UNLIT], ms[LIT], ms[ZBUFFER], ms[LLVMPIPE],
            difference, ms[LIT] / ms[UNLIT], ms[LLVMPIPE] / ms[UNLIT]);
    race->worst_lit = MAX(race->worst_lit, ms[LIT] / ms[UNLIT]);
    return ms[LLVMPIPE] / ms[UNLIT];
}

static void measure_level(const ClvLevelCase *level, void *data)
{
    Race *race = data;
    race->log_sum += log(measure(race, level));
    race->n_levels++;
    g_print("\n");
}

static void measure_showcase(Race *race)
{
    g_autoptr(ClvWorld) world = clv_open_world(CLV_TEST_SHOWCASE, nullptr);
    CLV_AUTO_ARRAY ClvTestPoses cameras = {};
    clv_scatter_cameras(world, &cameras);
    measure(race, &(ClvLevelCase){"The showcase", world, cameras, true});
    g_print("\n");
}

/* From all round, with the whole mesh in view: the tree can cull nothing. */
static void measure_mesh(Race *race, const char *name, ClvScene *owned, double distance)
{
    g_autoptr(ClvScene) scene = owned;
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    CLV_AUTO_ARRAY ClvTestPoses cameras = {};
    for (int i = 0; i < ORBIT_CAMERAS; i++) {
        ClvPose pose = {.yaw = 10 + 360.0 * i / ORBIT_CAMERAS, .pitch = -40};
        pose.position = clv_scale(clv_pose_forward(pose), -distance);
        clv_array_push(&cameras, pose);
    }
    clv_print_least(measure(race, &(ClvLevelCase){name, world, cameras, false}), 2);
}

void clv_race_frames(void)
{
    g_print("\nFrames of %dx%d, in ms. The difference is between the last pictures, out of 255.\n"
            "%-23s %7s %6s %6s %8s %8s %10s %9s %6s\n",
            WIDTH, HEIGHT, "Scene", "Faces", "Unlit", "Lit", "Z-buffer", "llvmpipe", "Difference",
            "Lit/unlit", "Ratio");
    Race race = {.frame = clv_frame_new(WIDTH, HEIGHT)};
    clv_each_level(measure_level, &race);
    measure_showcase(&race);
    measure_mesh(&race, "Terrain", clv_test_terrain(224), 1100);
    measure_mesh(&race, "Sphere", clv_test_sphere(400, 250), 210);
    if (race.n_levels > 0) {
        const double mean = exp(race.log_sum / race.n_levels);
        g_print("Geometric mean of the game levels' ratios: %.2f", mean);
        clv_print_least(mean, 8);
    }
    g_print("Worst of lit over unlit: %.2f", race.worst_lit);
    clv_print_most(race.worst_lit, 2);
    clv_frame_clear(&race.frame);
}
