/* How much the automatic splitter cuts, on levels that are soups of triangles. */
#include "peers.h"

static void measure(const char *name, const char *path, const char *map, double most)
{
    g_autoptr(ClvWorld) world = clv_open_world(path, map);
    if (!world)
        return;
    const ClvTree *tree = &world->bsp->tree;
    const double ratio = (double)tree->n_fragments / world->surfaces.faces.count;
    g_assert_cmpuint(tree->depth, <, 100);
    g_print("%-23s %7u %9u %5u %6.2f", name, world->surfaces.faces.count, tree->n_fragments,
            tree->depth, ratio);
    clv_print_most(ratio, most);
}

static void measure_sample(const char *name, double most)
{
    g_autofree char *path =
        g_build_filename(g_getenv("CLEAVE_SAMPLES") ?: ".", "levels", name, "scene.obj", nullptr);
    measure(name, path, nullptr, most);
}

void clv_race_trees(void)
{
    static const char *const detailed[] = {"hydronex", "ps37ctf",      "slimefac",  "oa_shouse",
                                           "oasago2",  "suspended",    "delta",     "oa_ctf2",
                                           "oa_dm5",   "am_galmevish", "oa_ctf2old"};
    g_print("\nTrees.\n%-23s %7s %9s %5s %6s\n", "Level", "Faces", "Fragments", "Depth", "Ratio");
    measure_sample("freedoom-map12", 1.10);
    measure_sample("openarena-czest2ctf", 1.25);
    for (size_t i = 0; i < G_N_ELEMENTS(detailed); i++)
        measure(detailed[i], CLV_OPENARENA_MAPS, detailed[i], 1.9);
}
