/* Times the opening of real maps as the window does it, from the request to the first frame. */
#include "desk.h"
#include "editor/shot.h"

constexpr int WIDTH = 1920;
constexpr int HEIGHT = 1080;
constexpr int RUNS = 5;

static void on_opened([[maybe_unused]] void *data, const GError *error)
{
    g_assert_no_error(error);
}

static double time_opening(const char *path, const char *map, const ClvFrame *frame)
{
    g_autoptr(ClvWorkspace) workspace = clv_workspace_new();
    const double start = clv_now_ms();
    clv_filing_open(workspace, &(ClvOpenRequest){CLV_OPEN_FILE, path, .options.map = map},
                    on_opened, nullptr);
    clv_desk_settle(workspace);
    ClvShot *shot = clv_shot_new(workspace, nullptr);
    clv_shot_draw(shot, frame, nullptr);
    const double ms = clv_now_ms() - start;
    g_assert_cmpuint(shot->findings.stats.pixels_shaded, >, WIDTH * HEIGHT / 2);
    clv_shot_unref(shot);
    return ms;
}

static void print_map(const char *path, const char *map)
{
    g_autofree char *name = g_path_get_basename(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_print("%-16s is not installed\n", name);
        return;
    }
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    double times[RUNS];
    for (int i = 0; i < RUNS; i++)
        times[i] = time_opening(path, map, &frame);
    qsort(times, RUNS, sizeof *times, clv_compare_doubles);
    g_print("%-16s %-6s %8.0f %8.0f %8d\n", name, map ?: "", times[RUNS / 2], times[RUNS - 1], 500);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_autofree char *quake =
        g_build_filename(g_getenv("CLEAVE_SAMPLES") ?: "",
                         "ericw-tools/LibreQuake/lq1/maps/src/e3/e3m4.map", nullptr);
    g_print("%-23s %8s %8s %8s\n", "ms to the first frame", "median", "worst", "target");
    print_map("/usr/share/games/doom/freedoom2.wad", "MAP12");
    print_map(quake, nullptr);
    return 0;
}
