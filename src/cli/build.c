#include "cli/cli.h"

static bool check_budget(const ClvCli *cli, const char *option, uint32_t value, int budget,
                         GError **error)
{
    g_autofree char *name = g_filename_display_name(cli->file);
    return budget < 0 || value <= (uint32_t)budget ||
           clv_fail(error, CLV_ERROR_LIMIT, _("%s: the tree needs %u, and --%s allows %d"), name,
                    value, option, budget);
}

static void report(ClvCli *cli, const ClvTree *tree, uint32_t faces, uint32_t fragments,
                   uint32_t cuts, double area)
{
    clv_cli_report(cli, "faces", ngettext("face", "faces", faces), faces);
    clv_cli_report(cli, "fragments", ngettext("fragment", "fragments", fragments), fragments);
    clv_cli_report(cli, "nodes", ngettext("node", "nodes", tree->n_nodes), tree->n_nodes);
    clv_cli_report(cli, "depth",
                   ngettext("node on the longest path", "nodes on the longest path", tree->depth),
                   tree->depth);
    clv_cli_report(cli, "splits", ngettext("cut", "cuts", cuts), cuts);
    clv_cli_report(cli, "area", _("area of all fragments"), area);
    clv_cli_report(cli, "load_ms", _("ms to read the file"), cli->load_ms);
    const ClvWorld *world = cli->world;
    clv_cli_report(cli, "surfaces_ms", _("ms to find the surfaces"),
                   world ? world->surfaces_ms : 0);
    clv_cli_report(cli, "tree_ms", _("ms to build the tree"), world ? world->tree_ms : 0);
}

static const ClvTree *build_tree(ClvCli *cli, GError **error)
{
    if (!clv_cli_build_world(cli, error))
        return nullptr;
    const ClvBsp *bsp = cli->world->bsp;
    const ClvTree *tree = clv_bsp_inspected(bsp);
    report(cli, tree, cli->world->surfaces.faces.count, bsp->tree.n_fragments, bsp->cuts,
           clv_bsp_area(bsp));
    return tree;
}

static const ClvTree *take_stored_tree(ClvCli *cli, GError **error)
{
    const ClvStoredTree *stored = cli->opened.stored;
    if (!stored) {
        g_autofree char *name = g_filename_display_name(cli->file);
        g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID,
                    _("%s: it holds no tree that Cleave can read"), name);
        return nullptr;
    }
    report(cli, &stored->tree, stored->n_faces, stored->tree.n_fragments, stored->cuts,
           stored->area);
    clv_cli_report(cli, "leaves", ngettext("leaf", "leaves", stored->n_leaves), stored->n_leaves);
    return &stored->tree;
}

bool clv_cli_build(ClvCli *cli, GError **error)
{
    const char *nodes = nullptr, *depth = nullptr;
    gboolean stored = FALSE, triangles = FALSE, clockwise = FALSE, y_up = FALSE;
    const GOptionEntry entries[] = {
        {"stored", 0, 0, G_OPTION_ARG_NONE, &stored, N_("Take the tree that the file holds"),
         nullptr},
        {"max-nodes", 0, 0, G_OPTION_ARG_STRING, &nodes, N_("Fail if the tree has more nodes"),
         "N"},
        {"max-depth", 0, 0, G_OPTION_ARG_STRING, &depth, N_("Fail if the tree is deeper"), "N"},
        {"triangles", 0, 0, G_OPTION_ARG_NONE, &triangles,
         N_("Write triangles, not convex polygons"), nullptr},
        {"clockwise", 0, 0, G_OPTION_ARG_NONE, &clockwise,
         N_("Write corners clockwise, as seen from the front"), nullptr},
        {"y-up", 0, 0, G_OPTION_ARG_NONE, &y_up, N_("Write coordinates with Y up"), nullptr},
        G_OPTION_ENTRY_NULL,
    };
    int max_nodes = -1, max_depth = -1;
    if (!clv_cli_parse(cli, entries, N_("Write the tree to this .json, .h, .dot or .svg file"),
                       error) ||
        !clv_cli_whole("max-nodes", nodes, 0, INT32_MAX, &max_nodes, error) ||
        !clv_cli_whole("max-depth", depth, 0, INT32_MAX, &max_depth, error))
        return false;
    const ClvWriter *writer =
        cli->output ? clv_cli_find_writer(cli, CLV_WRITES_TREE, error) : nullptr;
    if (cli->output && !writer)
        return false;
    if ((triangles || clockwise || y_up) && !(writer && writer->for_engines))
        return clv_cli_misuse(
            error, _("--triangles, --clockwise and --y-up need -o with a .json or .h file"));
    cli->reads_stored = stored;
    if (!clv_cli_open(cli, error))
        return false;
    const ClvTree *tree = stored ? take_stored_tree(cli, error) : build_tree(cli, error);
    if (!tree || !check_budget(cli, "max-nodes", tree->n_nodes, max_nodes, error) ||
        !check_budget(cli, "max-depth", tree->depth, max_depth, error))
        return false;
    if (!writer)
        return true;

    /* A stored tree takes its materials from the world. */
    if (!cli->world && !clv_cli_build_world(cli, error))
        return false;
    const ClvExport export = {.scene = cli->opened.scene,
                              .world = cli->world,
                              .tree = tree,
                              .triangles = triangles,
                              .clockwise = clockwise,
                              .y_up = y_up};
    return writer->write(&export, cli->output, error);
}
