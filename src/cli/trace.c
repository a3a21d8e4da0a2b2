#include "cli/rays.h"

#include "io/number.h"
#include "io/paths.h"
#include "io/save.h"

#define RAY_FORM "ox,oy,oz,dx,dy,dz"
constexpr int RAY_NUMBERS = 6;
constexpr int RAYS_A_CALL = 1024;

typedef struct {
    const char *path;
    ClvIndexSettings settings;
    CLV_ARRAY(ClvRay) rays;
} Request;

bool clv_cli_choose_index(const char *option, const char *text, ClvIndexType *type, GError **error)
{
    ClvName names[CLV_N_INDEXES];
    for (int i = 0; i < CLV_N_INDEXES; i++)
        names[i].name = clv_indexes[i].name;
    int chosen = (int)*type;
    if (!clv_cli_choose(option, text, names, CLV_N_INDEXES, &chosen, error))
        return false;
    *type = chosen;
    return true;
}

static bool is_same_file(const char *a, const char *b)
{
    g_autofree char *first = clv_path_resolve(a), *second = clv_path_resolve(b);
    return g_str_equal(first, second);
}

static bool parse_request(ClvCli *cli, Request *request, GError **error)
{
    const char *index = nullptr, *depth = nullptr, *leaf_size = nullptr, *resolution = nullptr;
    const GOptionEntry entries[] = {
        {"rays", 0, 0, G_OPTION_ARG_FILENAME, &request->path, N_("One ox,oy,oz,dx,dy,dz a line"),
         N_("FILE")},
        {"index", 0, 0, G_OPTION_ARG_STRING, &index,
         N_("Search by bvh, sphere-tree, kd, kd-median, grid, octree, loose-octree, quadtree, "
            "loose-quadtree, bsp or brute"),
         N_("NAME")},
        {"depth", 0, 0, G_OPTION_ARG_STRING, &depth, N_("The most nodes on a path"), "N"},
        {"leaf-size", 0, 0, G_OPTION_ARG_STRING, &leaf_size,
         N_("Divide only nodes with more faces"), "N"},
        {"resolution", 0, 0, G_OPTION_ARG_STRING, &resolution,
         N_("Cells along the grid’s longest side"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    ClvIndexSettings *settings = &request->settings;
    if (!clv_cli_parse(cli, entries, N_("Write each ray’s distance, or -1, to this file"), error) ||
        !clv_cli_choose_index("index", index, &settings->type, error) ||
        !clv_cli_whole("depth", depth, 1, CLV_MAX_INDEX_DEPTH, &settings->depth, error) ||
        !clv_cli_whole("leaf-size", leaf_size, 1, CLV_MAX_LEAF_SIZE, &settings->leaf_size, error) ||
        !clv_cli_whole("resolution", resolution, 1, CLV_MAX_GRID_RESOLUTION, &settings->resolution,
                       error))
        return false;
    const ClvIndexKind *kind = &clv_indexes[settings->type];
    if (((depth || leaf_size) && kind->depth == 0) || (resolution && !kind->has_resolution))
        return clv_cli_misuse(error, _("the index “%s” has no such setting"), kind->name);
    if (!request->path)
        return clv_cli_misuse(error, _("“trace” needs --rays FILE"));
    if (cli->output &&
        (is_same_file(cli->output, cli->file) || is_same_file(cli->output, request->path)))
        return clv_cli_misuse(error, _("-o names the input, which would be lost"));
    return true;
}

/* Directions are made 1 long, so that t is the distance. */
static bool read_rays(Request *request, GError **error)
{
    CLV_AUTO_ARRAY ClvNumbers numbers = {};
    if (!clv_cli_read_lists(request->path, RAY_NUMBERS, RAY_FORM, &numbers, error))
        return false;
    g_autofree char *name = g_filename_display_name(request->path);
    for (const double *at = numbers.at; at < numbers.at + numbers.count; at += RAY_NUMBERS) {
        const double most = MAX(fabs(at[3]), MAX(fabs(at[4]), fabs(at[5])));
        if (most == 0)
            return clv_fail(error, CLV_ERROR_INVALID, _("%s: ray %u has no direction"), name,
                            request->rays.count + 1);
        clv_array_push(&request->rays,
                       {clv_vec3(at[0], at[1], at[2]),
                        clv_normalize(clv_vec3(at[3] / most, at[4] / most, at[5] / most)), 0,
                        HUGE_VAL});
    }
    return true;
}

static GString *format_hits(const ClvFaceHit *hits, uint32_t count)
{
    GString *text = g_string_new(nullptr);
    for (uint32_t i = 0; i < count; i++) {
        clv_append_number(text, hits[i].face == CLV_NO_FACE ? -1 : fabs(hits[i].t));
        g_string_append_c(text, '\n');
    }
    return text;
}

static bool trace(ClvCli *cli, const Request *request, const ClvSurfaces *surfaces, GError **error)
{
    const double start = clv_now_ms();
    g_autoptr(ClvIndex) index = clv_index_build(&surfaces->polygons, surfaces->tolerance,
                                                &request->settings, &cli->job, error);
    if (!index)
        return false;
    const double build_ms = clv_now_ms() - start;
    const uint32_t count = request->rays.count;
    g_autofree ClvFaceHit *hits = g_new(ClvFaceHit, count);
    /* The pages are touched now, so that the rate is the tracing's alone. */
    memset(hits, 0xff, count * sizeof *hits);

    const double begin = clv_now_ms();
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(clv_job_threads(&cli->job)) if (count > RAYS_A_CALL)
    for (uint32_t first = 0; first < count; first += RAYS_A_CALL)
        clv_index_cast_many(index, request->rays.at + first, MIN(count - first, RAYS_A_CALL),
                            nullptr, hits + first);
    const double trace_ms = clv_now_ms() - begin;

    uint32_t n_hits = 0;
    for (uint32_t i = 0; i < count; i++)
        n_hits += hits[i].face != CLV_NO_FACE;
    clv_cli_report(cli, "rays", ngettext("ray", "rays", count), count);
    clv_cli_report(cli, "hits", ngettext("hit", "hits", n_hits), n_hits);
    clv_cli_report(cli, "build_ms", _("ms to build the index"), build_ms);
    const size_t bytes = clv_index_bytes(index);
    clv_cli_report(cli, "bytes", ngettext("byte in the index", "bytes in the index", bytes),
                   (double)bytes);
    clv_cli_report(cli, "mrays_per_s", _("million rays a second"),
                   round(count / MAX(trace_ms, 0.001) * 1e3) / 1e6);
    return !cli->output || clv_save_text(cli->output, format_hits(hits, count), error);
}

/* It needs the faces but no BSP tree, which may take far longer to build than the index. */
static bool trace_scene(ClvCli *cli, Request *request, GError **error)
{
    g_auto(ClvSurfaces) surfaces = {};
    g_autofree char *name = g_filename_display_name(cli->file);
    request->settings.bsp = cli->opened.scene->settings.tree;
    if (clv_surfaces_init(&surfaces, cli->opened.scene, nullptr, &cli->job, error) &&
        trace(cli, request, &surfaces, error))
        return true;
    if (g_error_matches(*error, CLV_ERROR, CLV_ERROR_LIMIT))
        g_prefix_error(error, "%s: ", name);
    return false;
}

bool clv_cli_trace(ClvCli *cli, GError **error)
{
    Request request = {};
    const bool done = parse_request(cli, &request, error) && read_rays(&request, error) &&
                      clv_cli_open(cli, error) && trace_scene(cli, &request, error);
    clv_array_clear(&request.rays);
    return done;
}
