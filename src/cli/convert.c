#include "cli/cli.h"

bool clv_cli_convert(ClvCli *cli, GError **error)
{
    if (!clv_cli_parse(cli, nullptr, N_("Write the scene, its surfaces or its plan to this file"),
                       error))
        return false;
    if (!cli->output)
        return clv_cli_misuse(error, _("“convert” needs -o OUT"));
    const ClvWriter *writer = clv_cli_find_writer(cli, ~CLV_WRITES_TREE, error);
    if (!writer || !clv_cli_open(cli, error) ||
        (writer->writes != CLV_WRITES_SCENE && !clv_cli_build_world(cli, error)))
        return false;

    const ClvExport export = {
        .scene = cli->opened.scene, .world = cli->world, .up = cli->open_options.up};
    if (!writer->write(&export, cli->output, error))
        return false;
    const uint32_t objects = export.scene->objects.count, materials = export.scene->materials.count;
    clv_cli_report(cli, "objects", ngettext("object", "objects", objects), objects);
    clv_cli_report(cli, "materials", ngettext("material", "materials", materials), materials);
    return true;
}
