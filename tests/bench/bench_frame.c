/* Times frames with Cleave and with Mesa's llvmpipe in one run, on the same number of threads.
 * Each folder on the command line holds a scene.obj and a cameras.txt; with none, those in
 * CLEAVE_SAMPLES/levels are taken. Two generated meshes follow. */
#include "base/cpu.h"
#include "mesa.h"
#include "pictures.h"
#include "scenes.h"

#include <glob.h>

#define WIDTH 1920
#define HEIGHT 1080
#define ORBIT_CAMERAS 8

typedef struct {
    int threads, repeat;
    ClvFrame frame;
} Bench;

typedef struct {
    const Bench *bench;
    const ClvWorld *world;
    ClvRenderOptions options;
    const ClvTestMesa *mesa; /* or NULL, to draw with Cleave */
} Contender;

static void draw(const Contender *contender)
{
#ifdef CLV_HAVE_OSMESA
    if (contender->mesa) {
        clv_test_mesa_draw(contender->mesa, &contender->options);
        return;
    }
#endif
    clv_render(contender->world, &contender->options, &contender->bench->frame);
}

/* The mean over the cameras of each one's median. An untimed frame comes first, in which textures
 * are decoded and shaders compiled. */
static double time_frames(Contender *contender, const ClvTestPoses *cameras)
{
    const int repeat = contender->bench->repeat;
    g_autofree double *times = g_new(double, repeat);
    double total = 0;
    CLV_EACH(pose, cameras) {
        contender->options.camera.pose = *pose;
        draw(contender);
        for (int i = 0; i < repeat; i++) {
            const double start = clv_now_ms();
            draw(contender);
            times[i] = clv_now_ms() - start;
        }
        qsort(times, repeat, sizeof *times, clv_compare_doubles);
        total += times[repeat / 2];
    }
    return total / cameras->count;
}

/* Cleave's last frame must still be in the bench's, to show that both drew the same. */
static void print_peer(G_GNUC_UNUSED Contender contender, G_GNUC_UNUSED const ClvTestPoses *cameras,
                       G_GNUC_UNUSED double cleave_ms)
{
#ifdef CLV_HAVE_OSMESA
    g_autoptr(ClvTestMesa) mesa =
        clv_test_mesa_new(contender.world, WIDTH, HEIGHT, contender.bench->threads);
    contender.mesa = mesa;
    const double peer_ms = time_frames(&contender, cameras);
    g_auto(ClvFrame) picture = clv_test_mesa_read(mesa);
    g_print(" %9.2f %6.1f× %10.2f  %s", peer_ms, peer_ms / cleave_ms,
            clv_test_compare(&picture, &contender.bench->frame, 0).mean, clv_test_mesa_name());
#else
    g_print("  (OSMesa is not installed)");
#endif
}

static void measure(const Bench *bench, const char *name, ClvScene *scene,
                    const ClvTestPoses *cameras)
{
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    Contender cleave = {bench, world, clv_render_options_default(cameras->at[0]), NULL};
    cleave.options.camera.near = 1;
    cleave.options.camera.far = 65536;
    cleave.options.threads = bench->threads;
    const double lit_ms = time_frames(&cleave, cameras);
    cleave.options.shading = CLV_SHADING_UNLIT;
    cleave.options.visibility = CLV_VISIBILITY_ZBUFFER;
    const double zbuffer_ms = time_frames(&cleave, cameras);
    cleave.options.visibility = CLV_VISIBILITY_BSP;
    const double unlit_ms = time_frames(&cleave, cameras);
    g_print("%-22s %7u %7.2f %9.2f %7.2f", name, world->surfaces.faces.count, lit_ms, zbuffer_ms,
            unlit_ms);
    print_peer(cleave, cameras, unlit_ms);
    g_print("\n");
}

static void measure_level(const Bench *bench, const char *folder)
{
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *model = g_build_filename(folder, "scene.obj", NULL);
    g_autofree char *list = g_build_filename(folder, "cameras.txt", NULL);
    g_autoptr(ClvScene) scene = clv_test_open(model);
    CLV_AUTO_ARRAY ClvTestPoses cameras = {0};
    clv_test_read_cameras(list, &cameras);
    measure(bench, name, scene, &cameras);
}

static void measure_samples(const Bench *bench)
{
    g_autofree char *pattern =
        g_build_filename(g_getenv("CLEAVE_SAMPLES"), "levels", "*", "cameras.txt", NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *folder = g_path_get_dirname(found.gl_pathv[i]);
        measure_level(bench, folder);
    }
    globfree(&found);
}

/* From all round, with the whole mesh in view: the tree can cull nothing. */
static void measure_mesh(const Bench *bench, const char *name, ClvScene *owned, double distance)
{
    g_autoptr(ClvScene) scene = owned;
    CLV_AUTO_ARRAY ClvTestPoses cameras = {0};
    for (int i = 0; i < ORBIT_CAMERAS; i++) {
        ClvPose pose = {.yaw = 10 + 360.0 * i / ORBIT_CAMERAS, .pitch = -40};
        pose.position = clv_scale(clv_pose_forward(pose), -distance);
        clv_array_push(&cameras, pose);
    }
    measure(bench, name, scene, &cameras);
}

int main(int argc, char **argv)
{
    clv_init();
    Bench bench = {.threads = clv_job_threads(NULL), .repeat = 5};
    const GOptionEntry entries[] = {
        {"threads", 0, 0, G_OPTION_ARG_INT, &bench.threads, "For both renderers", "N"},
        {"repeat", 0, 0, G_OPTION_ARG_INT, &bench.repeat, "Timed frames for each camera", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[FOLDER...]");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) ||
        MIN(bench.threads, bench.repeat) < 1) {
        g_printerr("Usage: %s [--threads N] [--repeat N] [FOLDER...]\n", argv[0]);
        return 2;
    }

    g_print("Milliseconds a frame at %d×%d, bilinear, on %d threads, with %s.\n"
            "The ratio is llvmpipe's time over Cleave's, both unlit; the difference is between "
            "their last pictures, out of 255.\n\n",
            WIDTH, HEIGHT, bench.threads, clv_simd_names[clv_simd_best()]);
    g_print("%-22s %7s %7s %9s %7s %9s %7s %10s\n", "Scene", "Faces", "Lit", "Z-buffer", "Unlit",
            "llvmpipe", "Ratio", "Difference");
    bench.frame = clv_frame_new(WIDTH, HEIGHT);
    for (int i = 1; i < argc; i++)
        measure_level(&bench, argv[i]);
    if (argc == 1 && g_getenv("CLEAVE_SAMPLES"))
        measure_samples(&bench);
    measure_mesh(&bench, "terrain", clv_test_terrain(224), 1100);
    measure_mesh(&bench, "sphere", clv_test_sphere(400, 250), 210);
    clv_frame_clear(&bench.frame);
    return 0;
}
