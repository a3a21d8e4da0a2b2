#include "cli/cli.h"

#include "io/json.h"
#include "io/paths.h"

const ClvWriter *clv_cli_find_writer(const ClvCli *cli, unsigned kinds, GError **error)
{
    g_autoptr(GError) cause = nullptr;
    const ClvWriter *writer = clv_writer_for(cli->output, kinds, &cause);
    g_autofree char *input = clv_path_resolve(cli->file);
    g_autofree char *output = clv_path_resolve(cli->output);
    if (!writer)
        (void)clv_cli_misuse(error, "%s", cause->message);
    else if (writer->writes != CLV_WRITES_SCENE && g_str_equal(input, output))
        (void)clv_cli_misuse(error, _("-o names the input, which would be lost"));
    else
        return writer;
    return nullptr;
}

void clv_cli_warn(const ClvProblems *problems)
{
    CLV_EACH(problem, problems)
        g_printerr(_("cleave-cli: warning: %s\n"), problem->message);
}

bool clv_cli_open(ClvCli *cli, GError **error)
{
    const double start = clv_now_ms();
    cli->open_options.without_stored = !cli->reads_stored;
    if (!clv_open(cli->file, &cli->open_options, &cli->job, &cli->opened, error))
        return false;
    cli->load_ms = clv_now_ms() - start;
    if (cli->open_options.map && !cli->opened.maps)
        return clv_cli_misuse(error, _("--map is for WAD, PAK and PK3 files"));
    if (cli->opened.maps && cli->json)
        clv_json_put_string(cli->report, "map", cli->opened.map);
    else if (cli->opened.maps && cli->opened.maps[1] && !cli->open_options.map)
        g_printerr(_("cleave-cli: opening %s, the first of the maps; --map chooses another\n"),
                   cli->opened.map);
    ClvBspSettings *settings = &cli->opened.scene->settings.tree;
    /* The scene's weights were chosen for its own splitter. */
    if (cli->splitter >= 0 && cli->splitter != (int)settings->splitter) {
        settings->splitter = cli->splitter;
        settings->weights = (ClvWeights){};
    }
    if (cli->has_weights)
        settings->weights = (ClvWeights){cli->weights[0], cli->weights[1], cli->weights[2]};
    if (cli->candidates >= 0)
        settings->candidates = cli->candidates;
    settings->walls_only |= cli->walls_only;
    if (cli->seed >= 0)
        settings->seed = cli->seed;
    if (!cli->lists_notes)
        clv_cli_warn(&cli->opened.notes);
    return true;
}

bool clv_cli_build_world(ClvCli *cli, GError **error)
{
    cli->world = clv_world_build(cli->opened.scene, nullptr, &cli->job, error);
    g_autofree char *name = g_filename_display_name(cli->file);
    if (!cli->world)
        g_prefix_error(error, "%s: ", name);
    return cli->world != nullptr;
}

void clv_cli_report(ClvCli *cli, const char *key, const char *label, double value)
{
    const double shown = g_str_has_suffix(key, "_ms") ? round(value * 1000) / 1000 : value;
    if (cli->json)
        clv_json_put_number(cli->report, key, shown);
    else
        g_string_append_printf(cli->report, "%14.12g  %s\n", shown, label);
}
