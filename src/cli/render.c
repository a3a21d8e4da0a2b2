#include "cli/rays.h"

#include "base/limits.h"
#include "io/paths.h"
#include "io/save.h"
#include "render/tracer.h"
#include "study/display.h"

#define CAMERA_FORM "X,Y,Z,YAW,PITCH"
constexpr int CAMERA_NUMBERS = 5;

/* The options as they were typed. */
typedef struct {
    const char *size, *camera, *cameras, *fov, *ortho, *near, *far, *background;
    const char *shading, *filter, *cull, *visibility, *depth_bits, *repeat, *samples, *heat_map;
    const char *view;
    gboolean no_frustum, no_occlusion, normals, counters;
} Words;

typedef struct {
    ClvRenderOptions options;
    ClvDiagnostics diagnostics;
    ClvFindings findings; /* of the last frame */
    int width, height, repeat;
    ClvNumbers cameras;
    ClvTracer *tracer; /* it keeps its index from one frame to the next */
} Request;

static bool parse_words(ClvCli *cli, Words *words, GError **error)
{
#define WORD(name, member, help, form)                                                             \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_STRING, &words->member, help, form                                \
    }
    const GOptionEntry entries[] = {
        WORD("size", size, N_("The picture’s size (1280x720)"), "WxH"),
        WORD("camera", camera, N_("Where to look from; angles are in degrees"), CAMERA_FORM),
        {"cameras", 0, 0, G_OPTION_ARG_FILENAME, &words->cameras,
         N_("One camera a line, written to OUT-00.png and on"), N_("FILE")},
        WORD("fov", fov, N_("The vertical field of view (60)"), N_("DEGREES")),
        WORD("ortho", ortho, N_("Project orthographically, showing this height"), N_("HEIGHT")),
        WORD("near", near, N_("The near plane’s distance"), "D"),
        WORD("far", far, N_("The far plane’s distance"), "D"),
        WORD("background", background, N_("The colour where there is no face"), "RRGGBB"),
        WORD("shading", shading, N_("Whether to light the faces"), "lit|unlit"),
        WORD("filter", filter, N_("How to sample textures"), "bilinear|nearest"),
        WORD("cull", cull, N_("The winding on screen that is dropped"), "cw|ccw|none"),
        WORD("visibility", visibility,
             N_("Hide faces by bsp, bsp-painter, painter, zbuffer or raytrace"), N_("METHOD")),
        WORD("depth-bits", depth_bits, N_("The Z-buffer’s precision"), "24|16|32"),
        {"no-frustum-culling", 0, 0, G_OPTION_ARG_NONE, &words->no_frustum,
         N_("Try faces outside the frustum too"), nullptr},
        {"no-occlusion-culling", 0, 0, G_OPTION_ARG_NONE, &words->no_occlusion,
         N_("Try subtrees that are covered too"), nullptr},
        WORD("view", view, N_("Show shaded, wireframe, fragments, depth, overdraw or difference"),
             N_("VIEW")),
        {"normals", 0, 0, G_OPTION_ARG_NONE, &words->normals, N_("Draw the normal of each face"),
         nullptr},
        {"counters", 0, 0, G_OPTION_ARG_NONE, &words->counters,
         N_("Count what each stage of the last frame dropped"), nullptr},
        WORD("samples", samples, N_("Antialias a traced picture with this many rays a pixel"), "N"),
        WORD("heat-map", heat_map, N_("Show what each traced pixel costs in this index"),
             N_("INDEX")),
        WORD("repeat", repeat, N_("Draw each frame this often, and time the median"), "N"),
        G_OPTION_ENTRY_NULL,
    };
#undef WORD
    return clv_cli_parse(cli, entries, N_("Write the picture to this PNG file"), error);
}

static bool parse_picture(const Words *words, Request *request, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(words->size ?: "1280x720", "xX", -1);
    if (g_strv_length(sides) != 2 ||
        !clv_cli_whole("size", sides[0], 1, CLV_MAX_PICTURE_SIDE, &request->width, nullptr) ||
        !clv_cli_whole("size", sides[1], 1, CLV_MAX_PICTURE_SIDE, &request->height, nullptr))
        return clv_cli_misuse(error, _("--size takes WxH, each from 1 to %d"),
                              CLV_MAX_PICTURE_SIDE);
    if (!words->background)
        return true;
    const char *digits = words->background + (words->background[0] == '#');
    guint64 color = 0;
    if (strlen(digits) != 6 ||
        !g_ascii_string_to_unsigned(digits, 16, 0, 0xffffff, &color, nullptr))
        return clv_cli_misuse(error, _("--background takes six hexadecimal digits"));
    request->options.background = color;
    return true;
}

static bool parse_lens(const Words *words, ClvCamera *camera, GError **error)
{
    const double longest = 1000 * CLV_MAX_COORDINATE;
    return clv_cli_number("fov", words->fov, 1, 179, &camera->fov, error) &&
           clv_cli_number("ortho", words->ortho, 1e-9, longest, &camera->ortho_height, error) &&
           clv_cli_number("near", words->near, 1e-9, longest, &camera->near, error) &&
           clv_cli_number("far", words->far, 1e-9, longest, &camera->far, error) &&
           (!words->far || camera->far > camera->near ||
            clv_cli_misuse(error, _("--far must be beyond --near")));
}

static bool parse_method(const Words *words, ClvRenderOptions *options, GError **error)
{
    static const ClvName bits[] = {{"16", nullptr}, {"24", nullptr}, {"32", nullptr}};
    int shading = 0, filter = 0, cull = 0, visibility = 0, precision = 1;
    const bool sound =
        clv_cli_choose("shading", words->shading, clv_shading_names, CLV_N_SHADINGS, &shading,
                       error) &&
        clv_cli_choose("filter", words->filter, clv_filter_names, CLV_N_FILTERS, &filter, error) &&
        clv_cli_choose("cull", words->cull, clv_cull_names, CLV_N_CULLS, &cull, error) &&
        clv_cli_choose("visibility", words->visibility, clv_visibility_names, CLV_N_VISIBILITIES,
                       &visibility, error) &&
        clv_cli_choose("depth-bits", words->depth_bits, bits, G_N_ELEMENTS(bits), &precision,
                       error);
    options->shading = shading;
    options->filter = filter;
    options->cull = cull;
    options->visibility = visibility;
    options->depth_bits = 16 + 8 * precision;
    return sound;
}

static bool parse_tracing(const Words *words, ClvRenderOptions *options, GError **error)
{
    options->heat_map = words->heat_map != nullptr;
    if ((words->samples || words->heat_map) && options->visibility != CLV_VISIBILITY_RAYTRACE)
        return clv_cli_misuse(error, _("--samples and --heat-map need --visibility raytrace"));
    return clv_cli_whole("samples", words->samples, 1, CLV_MAX_SAMPLES, &options->samples, error) &&
           clv_cli_choose_index("heat-map", words->heat_map, &options->heat_index.type, error);
}

static bool parse_diagnostics(const Words *words, Request *request, GError **error)
{
    int display = 0;
    if (!clv_cli_choose("view", words->view, clv_display_names, CLV_N_DISPLAYS, &display, error))
        return false;
    request->options.frustum_culling = !words->no_frustum;
    request->options.occlusion_culling = !words->no_occlusion;
    request->diagnostics =
        (ClvDiagnostics){.display = display, .normals = words->normals, .reports = words->counters};
    return request->options.visibility != CLV_VISIBILITY_RAYTRACE ||
           clv_diagnostics_are_off(&request->diagnostics) ||
           clv_cli_misuse(
               error,
               _("--view, --normals and --counters show the rasterizer, not the ray tracer"));
}

static bool parse_cameras(const Words *words, ClvNumbers *cameras, GError **error)
{
    if (words->camera && words->cameras)
        return clv_cli_misuse(error, _("give --camera or --cameras, not both"));
    if (words->cameras)
        return clv_cli_read_lists(words->cameras, CAMERA_NUMBERS, CAMERA_FORM, cameras, error);
    return !words->camera ||
           clv_cli_parse_list(words->camera, clv_array_extend(cameras, CAMERA_NUMBERS),
                              CAMERA_NUMBERS) ||
           clv_cli_misuse(error, _("--camera takes %s"), CAMERA_FORM);
}

static bool parse_request(ClvCli *cli, Words *words, Request *request, GError **error)
{
    if (!parse_words(cli, words, error))
        return false;
    if (!cli->output && !words->repeat)
        return clv_cli_misuse(error, _("“render” needs -o OUT.png, or --repeat N to only time it"));
    if (cli->output && !clv_path_has_extension(cli->output, ".png"))
        return clv_cli_misuse(error, _("the picture’s name must end with .png"));
    request->options.threads = cli->job.threads;
    return parse_picture(words, request, error) &&
           parse_lens(words, &request->options.camera, error) &&
           parse_method(words, &request->options, error) &&
           parse_tracing(words, &request->options, error) &&
           parse_diagnostics(words, request, error) &&
           clv_cli_whole("repeat", words->repeat, 1, 1000000, &request->repeat, error) &&
           parse_cameras(words, &request->cameras, error);
}

static bool draw_once(ClvCli *cli, Request *request, const ClvFrame *frame, ClvRenderStats *stats,
                      GError **error)
{
    if (request->options.visibility != CLV_VISIBILITY_RAYTRACE) {
        clv_report_unref(request->findings.report);
        request->findings =
            clv_render_diagnosed(cli->world, &request->options, &request->diagnostics, frame);
        *stats = request->findings.stats;
        return true;
    }
    clv_tracer_start(request->tracer, cli->world, &request->options, frame->width, frame->height);
    if (!clv_tracer_finish(request->tracer, &cli->job, error))
        return false;
    const double start = clv_now_ms();
    clv_tracer_show(request->tracer, nullptr, frame);
    *stats = clv_tracer_state(request->tracer).stats;
    stats->frame_ms += clv_now_ms() - start;
    return true;
}

/* The last frame's figures, with the median time. */
static bool draw(ClvCli *cli, Request *request, const ClvFrame *frame, ClvRenderStats *stats,
                 GError **error)
{
    CLV_AUTO_ARRAY ClvNumbers times = {};
    do {
        if (!draw_once(cli, request, frame, stats, error))
            return false;
        clv_array_push(&times, stats->frame_ms);
    } while (times.count < (uint32_t)request->repeat);
    clv_array_sort(&times, clv_compare_doubles);
    stats->frame_ms = (times.at[(times.count - 1) / 2] + times.at[times.count / 2]) / 2;
    return true;
}

static void report_findings(ClvCli *cli, const Request *request)
{
    const ClvFindings *findings = &request->findings;
    const ClvFrameReport *report = findings->report;
    if (request->diagnostics.display == CLV_DISPLAY_DIFFERENCE)
        clv_cli_report(cli, "pixels_differing",
                       ngettext("pixel differs from the exact picture",
                                "pixels differ from the exact picture", findings->differing),
                       (double)findings->differing);
    if (findings->legend.title) {
        clv_cli_report(cli, "legend_dark", _("at the darkest colour"), findings->legend.low);
        clv_cli_report(cli, "legend_light", _("at the lightest colour"), findings->legend.high);
    }
    if (!request->diagnostics.reports)
        return;
    clv_cli_report(cli, "pixels_shown",
                   ngettext("pixel shows a face", "pixels show a face", report->pixels_shown),
                   (double)report->pixels_shown);
    clv_cli_report(cli, "nodes_visited",
                   ngettext("node visited", "nodes visited", report->nodes_visited),
                   report->nodes_visited);
    clv_cli_report(cli, "items",
                   report->by_faces ? ngettext("face", "faces", report->n_items)
                                    : ngettext("fragment", "fragments", report->n_items),
                   report->n_items);
    for (ClvFate fate = 0; fate < CLV_N_FATES; fate++)
        clv_cli_report(cli, clv_fates[fate].key, _(clv_fates[fate].title), report->counts[fate]);
    clv_cli_report(cli, "skipped", _("Skipped with their subtrees"), report->skipped);
}

static bool draw_all(ClvCli *cli, Request *request, bool numbered, GError **error)
{
    g_auto(ClvFrame) frame = clv_frame_new(request->width, request->height);
    g_autofree char *stem = cli->output ? clv_path_stem(cli->output) : nullptr;
    const uint32_t count = MAX(request->cameras.count / CAMERA_NUMBERS, 1);
    double total_ms = 0, total_shaded = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (request->cameras.count > 0) {
            const double *numbers = request->cameras.at + (size_t)i * CAMERA_NUMBERS;
            request->options.camera.pose =
                (ClvPose){clv_vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4]};
        } else {
            request->options.camera.pose = clv_world_start_pose(cli->world);
        }
        ClvRenderStats stats;
        if (!draw(cli, request, &frame, &stats, error))
            return false;
        total_ms += stats.frame_ms;
        total_shaded += (double)stats.pixels_shaded;
        if (!stem)
            continue;
        g_autofree char *path =
            numbered ? g_strdup_printf("%s-%02u.png", stem, i) : g_strdup(cli->output);
        if (!clv_save_encoded(path, clv_frame_encode(&frame), error))
            return false;
    }
    clv_cli_report(cli, "frames", ngettext("camera", "cameras", count), count);
    clv_cli_report(cli, "frame_ms", _("ms a frame"), total_ms / count);
    clv_cli_report(cli, "pixels_shaded", _("pixels shaded a frame"), round(total_shaded / count));
    report_findings(cli, request);
    if (request->options.heat_map)
        clv_cli_report(cli, "heat_mean", _("steps and tests a pixel in the last frame"),
                       clv_tracer_state(request->tracer).heat_mean);
    return true;
}

bool clv_cli_render(ClvCli *cli, GError **error)
{
    Words words = {};
    g_autoptr(ClvTracer) tracer = clv_tracer_new();
    Request request = {
        .options = clv_render_options_default((ClvPose){.yaw = 0}), .repeat = 1, .tracer = tracer};
    const bool done = parse_request(cli, &words, &request, error) && clv_cli_open(cli, error) &&
                      clv_cli_build_world(cli, error) &&
                      draw_all(cli, &request, words.cameras != nullptr, error);
    clv_array_clear(&request.cameras);
    clv_report_unref(request.findings.report);
    g_auto(ClvProblems) problems = {};
    if (done)
        clv_find_texture_problems(cli->world, &problems);
    clv_cli_warn(&problems);
    return done;
}
