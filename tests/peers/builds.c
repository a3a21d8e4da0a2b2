/* Whole processes: `cleave-cli build` beside zdbsp, and beside itself on ten times the faces. */
#include "io/export.h"
#include "io/pack.h"
#include "peers.h"

#include <sys/resource.h>
#include <sys/wait.h>

constexpr int MOST_ROUNDS = 21;
constexpr int LINEDEF_BYTES = 14;
constexpr int LEAST_LINES = 6000;
constexpr int MAP_LUMPS = 11; /* with the marker */

/* qbsp 0.18.1 took this many times what zdbsp took on Freedoom 2 MAP12, on one machine. */
constexpr double QBSP_IN_ZDBSPS = 11.3;

static double run(const char *const *argv, double *peak_mib)
{
    g_autoptr(GError) error = nullptr;
    const double start = clv_now_ms();
    GPid child;
    /* With these flags GLib need not fork. */
    g_spawn_async(nullptr, (char **)argv, nullptr,
                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                      G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                  nullptr, nullptr, &child, &error);
    g_assert_no_error(error);
    int status;
    struct rusage usage;
    g_assert_cmpint(wait4(child, &status, 0, &usage), ==, child);
    g_assert_cmpint(status, ==, 0);
    *peak_mib = MAX(*peak_mib, (double)usage.ru_maxrss / 1024);
    return clv_now_ms() - start;
}

typedef struct {
    double ours, theirs; /* median ms */
    double peak_mib;
} Result;

static Result race(const char *file, const char *const *peer, int rounds)
{
    const char *const ours[] = {clv_test_cli_path, "build", file, nullptr};
    double times[2][MOST_ROUNDS], peaks[2] = {};
    for (int i = 0; i < 2 * rounds; i++)
        times[i % 2][i / 2] = run(i % 2 ? peer : ours, &peaks[i % 2]);
    return (Result){clv_median(times[0], rounds), clv_median(times[1], rounds), peaks[0]};
}

static Result race_zdbsp(const char *file, const char *wad)
{
    return race(
        file,
        (const char *const[]){"zdbsp", "-b", "-r", "-q", "-o", clv_test_path("out"), wad, nullptr},
        MOST_ROUNDS);
}

static const char *extract_map(const ClvPackEntry *marker)
{
    g_autoptr(GString) file = g_string_new("PWAD12345678");
    struct {
        uint32_t offset, size;
        char name[8];
    } directory[MAP_LUMPS] = {};
    for (int i = 0; i < MAP_LUMPS; i++) {
        g_autoptr(GBytes) lump = clv_pack_read(&marker[i], nullptr);
        directory[i].offset = GUINT32_TO_LE(file->len);
        directory[i].size = GUINT32_TO_LE(marker[i].size);
        memcpy(directory[i].name, marker[i].name, strlen(marker[i].name));
        g_string_append_len(file, g_bytes_get_data(lump, nullptr), marker[i].size);
    }
    const uint32_t header[2] = {GUINT32_TO_LE(MAP_LUMPS), GUINT32_TO_LE(file->len)};
    memcpy(file->str + 4, header, sizeof header);
    g_string_append_len(file, (const char *)directory, sizeof directory);
    g_autofree char *name = g_strconcat(marker->name, ".wad", nullptr);
    return clv_test_write_bytes(name, file->str, file->len);
}

static void race_maps(const char *path)
{
    g_autoptr(ClvPack) wad = clv_is_there(path) ? clv_pack_open(path, nullptr) : nullptr;
    g_autofree char *game = g_path_get_basename(path);
    for (uint32_t i = 0; wad && i + MAP_LUMPS <= wad->entries.count; i++) {
        const ClvPackEntry *marker = &wad->entries.at[i];
        const uint32_t lines = marker[2].size / LINEDEF_BYTES;
        if (!g_str_equal(marker[2].name, "LINEDEFS") || lines <= LEAST_LINES)
            continue;
        const char *file = extract_map(marker);
        const Result result = race_zdbsp(file, file);
        g_autofree char *name = g_strdup_printf("%s %s, %u lines", game, marker->name, lines);
        g_print("%-36s %8.1f %8.1f %6.2f", name, result.ours, result.theirs,
                result.theirs / result.ours);
        clv_print_least(result.theirs / result.ours, 2);
    }
}

static void race_brushes(void)
{
    g_autofree char *map = g_build_filename(g_getenv("CLEAVE_SAMPLES") ?: ".", "ericw-tools",
                                            "LibreQuake/lq1/maps/src/e3/e3m4.map", nullptr);
    const char *yardstick = clv_test_path("MAP12.wad");
    if (!clv_is_there(map) || !clv_is_there(yardstick))
        return;
    const Result result = race_zdbsp(map, yardstick);
    const double qbsp = result.theirs * QBSP_IN_ZDBSPS;
    g_print("%-36s %8.1f %8.1f %6.2f", "e3m4.map; qbsp estimated from zdbsp", result.ours, qbsp,
            qbsp / result.ours);
    clv_print_least(qbsp / result.ours, 4);
}

/* Another process makes the faces: a child's peak memory starts at its parent's. */
static const char *write_terrain(const char *name, int side)
{
    const char *path = clv_test_path("terrain.cleave");
    g_autoptr(ClvScene) scene = clv_test_terrain(side);
    g_assert_true(clv_writer_for(path, CLV_WRITES_SCENE, nullptr)
                      ->write(&(ClvExport){.scene = scene}, path, nullptr));
    g_assert_cmpint(clv_test_cli("convert", path, "-o", name).status, ==, 0);
    return clv_test_path(name);
}

static void race_sizes(void)
{
    const char *small = write_terrain("small.obj", 224);
    const Result result =
        race(write_terrain("large.obj", 708),
             (const char *const[]){clv_test_cli_path, "build", small, nullptr}, 5);
    g_print("%-36s %8.1f %8.1f %6.2f", "1,000,000 faces; 100,000 as the peer", result.ours,
            result.theirs, result.ours / result.theirs);
    clv_print_most(result.ours / result.theirs, 15);
    g_print("%-36s %8.0f %15s", "Their peak memory, in MiB", result.peak_mib, "");
    clv_print_most(result.peak_mib, 1024);
}

void clv_race_builds(void)
{
    g_print("\nWhole processes, in ms.\n%-36s %8s %8s %6s\n", "File", "Cleave", "Peer", "Ratio");
    race_maps(CLV_DOOM_FOLDER "freedoom1.wad");
    race_maps(CLV_DOOM_FOLDER "freedoom2.wad");
    race_brushes();
    race_sizes();
}
