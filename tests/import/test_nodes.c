/* The trees that Doom maps hold. */
#include "helpers.h"

#include <zlib.h>

constexpr int NODE_BYTES = 28;

static Lumps *map_with(const char *form)
{
    Lumps *lumps = lumps_new();
    add_doom_graphics(lumps);
    add_doom_map(lumps, "MAP01", form[0] && form[3] == '3' ? UDMF_FORMAT : DOOM_FORMAT, form);
    return lumps;
}

static void test_forms(void)
{
    static const char *const forms[] = {"",     "XNOD", "ZNOD", "XGLN", "ZGLN",
                                        "XGL2", "ZGL2", "XGL3", "ZGL3"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(Lumps) lumps = map_with(forms[i]);
        g_auto(ClvOpened) opened = open_file(write_pack("a.wad", lumps, "IWAD"), nullptr);
        const ClvStoredTree *stored = opened.stored;
        const ClvTree *tree = &stored->tree;
        assert_well_formed(stored);
        clv_assert_contains(stored->title, forms[i]);
        g_assert_true(tree->n_nodes == 3 && tree->depth == 2 && stored->n_leaves == 4);
        g_assert_true(tree->n_fragments == 12 && stored->n_faces == 8);
        g_assert_true(clv_tree_node(tree, 0).cuts == 4 && stored->cuts == 4);
        clv_assert_near(stored->area, 4 * 128 * (128 + 72), 0);
        g_assert_cmpuint(count_stored_problems(&opened, ""), ==, 0);

        assert_label(clv_tree_place_label(tree, (ClvPlace){0, CLV_WHOLE_NODE}), "Node 2");
        const ClvPlace cell = clv_tree_locate(tree, clv_vec3(200, 20, 50));
        assert_label(clv_tree_place_label(tree, cell), "Subsector 1, Sector 1");
        uint32_t fragment;
        g_assert_true(clv_place_equal(
            cell, clv_stored_find(stored, (ClvItem){CLV_ITEM_LINEDEF, 6}, &fragment)));
        assert_label(clv_tree_fragment_label(tree, fragment), strchr(forms[i], 'G')
                                                                  ? "Seg 7, Linedef 6, Sector 1"
                                                                  : "Seg 5, Linedef 6, Sector 1");
        g_assert_cmpfloat(clv_winding_area_vector(clv_tree_fragment(tree, fragment).winding).y, >,
                          0);
        g_assert_cmpuint(clv_stored_find(stored, (ClvItem){CLV_ITEM_NODE, 1}, &fragment).node, ==,
                         2);
    }
}

static void test_disagreements(void)
{
    static const struct {
        const char *lump;
        guint offset;
        int value;
        bool readable;
        const char *problem;
    } faults[] = {
        {"NODES", 2 * NODE_BYTES + 2, 90, true, "on the wrong side of node 2"},
        {"NODES", 2 * NODE_BYTES + 14, 100, true, "outside the box of node 2"},
        {"NODES", 2 * NODE_BYTES + 24, 0x8000, true, "cannot be reached"},
        {"VERTEXES", 6 * 4, -30, true, "seg 0 does not lie along"},
        {"SSECTORS", 0, 2, true, "do not cover linedef 3"},
        {"SEGS", 12 + 8, 1, true, "subsector 0 mixes sectors 0 and 1"},
        {"NODES", 24, 2, false, "cycle: node 2"},
        {"NODES", 24, 3, false, "leads to node 3"},
        {"NODES", 24, 0x8004, false, "leads to leaf 4"},
        {"NODES", 6, 0, false, "node 0 has no plane"},
        {"SSECTORS", 14, 10, false, "subsector 3 has segs"},
        {"SEGS", 0, 9, false, "seg 0 names a vertex"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Lumps) lumps = map_with("");
        poke(find_lump(lumps, faults[i].lump), faults[i].offset, 2, faults[i].value);
        const char *path = write_pack("a.wad", lumps, "IWAD");
        const ClvTestRun check = clv_test_cli("check", path);
        g_assert_cmpint(check.status, ==, 1);
        clv_assert_contains(check.out, faults[i].problem);
        g_assert_cmpint(clv_test_cli("build", "--stored", path).status, ==, !faults[i].readable);
    }
}

static void test_bomb(void)
{
    g_autoptr(Lumps) lumps = map_with("ZNOD");
    const size_t size = 40 << 20;
    g_autofree guint8 *zeros = g_malloc0(size);
    GByteArray *lump = g_byte_array_set_size(find_lump(lumps, "NODES"), 1 << 20);
    uLongf packed = lump->len - 4;
    g_assert_cmpint(compress(lump->data + 4, &packed, zeros, size), ==, Z_OK);
    g_byte_array_set_size(lump, packed + 4);
    g_auto(ClvOpened) opened = open_file(write_pack("a.wad", lumps, "IWAD"), nullptr);
    g_assert_null(opened.stored);
    g_assert_cmpuint(count_problems(&opened.notes, "more than the limit"), ==, 1);
}

static void test_command_line(void)
{
    g_autoptr(Lumps) lumps = map_with("");
    const char *path = write_pack("a.wad", lumps, "IWAD");
    const ClvTestRun run = clv_test_cli("build", "--stored", "--json", path);
    g_assert_cmpfloat(clv_test_number(run.json, "nodes"), ==, 3);
    g_assert_cmpfloat(clv_test_number(run.json, "splits"), ==, 4);
    g_assert_cmpint(clv_test_cli("build", "--stored", "--max-nodes", "2", path).status, ==, 1);
    g_assert_cmpint(clv_test_cli("check", path).status, ==, 0);
    clv_assert_contains(clv_test_cli("build", path, "--resources", "absent.wad").err, "absent.wad");
    clv_test_write("a.cleave", clv_test_scene_text("'objects': []"));
    clv_assert_contains(clv_test_cli("build", "--stored", "a.cleave").err, "holds no tree");
    g_assert_cmpint(clv_test_cli("build", "a.cleave", "--map", "MAP01").status, ==, 2);
}

/* Nodes that another program wrote, in each form that it has. */
static void test_zdbsp(void)
{
    g_autofree char *program = g_find_program_in_path("zdbsp");
    if (!program) {
        g_test_skip("zdbsp is not installed");
        return;
    }
    static const char *const flags[][2] = {
        {"-q", "-q"}, {"-X", "-q"}, {"-Z", "-q"}, {"-X", "-x"}, {"-z", "-x"}};
    for (size_t i = 0; i <= G_N_ELEMENTS(flags); i++) {
        g_autoptr(Lumps) lumps = map_with(i == G_N_ELEMENTS(flags) ? "XGL3" : "");
        const char *const *pair = flags[i % G_N_ELEMENTS(flags)];
        const char *arguments[] = {program,
                                   pair[0],
                                   pair[1],
                                   "-o",
                                   clv_test_path("out.wad"),
                                   write_pack("a.wad", lumps, "IWAD"),
                                   nullptr};
        g_assert_true(g_spawn_sync(nullptr, (char **)arguments, nullptr,
                                   G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, nullptr,
                                   nullptr, nullptr, nullptr, nullptr, nullptr));
        g_auto(ClvOpened) opened = open_file(clv_test_path("out.wad"), nullptr);
        assert_well_formed(opened.stored);
        g_assert_true(opened.stored->tree.n_nodes == 1 && opened.stored->tree.n_fragments == 8);
        g_assert_cmpuint(count_stored_problems(&opened, ""), ==, 0);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/nodes/forms", test_forms);
    g_test_add_func("/nodes/disagreements", test_disagreements);
    g_test_add_func("/nodes/bomb", test_bomb);
    g_test_add_func("/nodes/command-line", test_command_line);
    g_test_add_func("/nodes/zdbsp", test_zdbsp);
    return g_test_run();
}
