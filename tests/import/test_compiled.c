/* Compiled Quake maps, loose and in archives. */
#include "helpers.h"

constexpr int CUBE = 6 * 128 * 128;
constexpr int PATCH = 16 * 16;

static void assert_cube(const ClvOpened *opened, BspVersion version)
{
    g_autoptr(ClvWorld) world = clv_test_world(opened->scene);
    clv_assert_near(clv_test_area(world), CUBE + (version == IBSP46 ? PATCH : 0), 1e-6);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 5.5, 120.5), clv_axis(0)), ==, 5 + 7);
    g_assert_cmpuint(opened->wants, ==, 0);
    g_assert_cmpuint(world->lights.count, ==, 1);
    g_assert_true(clv_equal(clv_world_start_pose(world).position, clv_vec3(32, 64, 46)));
    CLV_EACH(polygon, &world->surfaces.polygons.list)
        g_assert_cmpfloat(clv_plane_distance(polygon->plane, clv_vec3(64, 64, 64)), >, 0);
}

static void assert_tree(const ClvOpened *opened, BspVersion version)
{
    const ClvStoredTree *stored = opened->stored;
    const ClvTree *tree = &stored->tree;
    assert_well_formed(stored);
    g_assert_true(tree->n_nodes == 11 && tree->depth == 6 && stored->n_leaves == 3);
    g_assert_true(stored->cuts == 4 && clv_tree_node(tree, 0).cuts == 4);
    g_assert_cmpuint(stored->n_faces, ==, version == IBSP46 ? 8 : 6);
    g_assert_cmpuint(count_stored_problems(opened, ""), ==, 0);
    const ClvPlace cell = clv_tree_locate(tree, clv_vec3(100, 64, 64));
    assert_label(clv_tree_place_label(tree, cell), "Leaf 2, empty");
    assert_label(clv_tree_place_label(tree, clv_tree_locate(tree, clv_vec3(64, 64, -1))),
                 "Leaf 0, solid");
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    clv_stored_leaf_fragments(stored, cell, &fragments);
    g_assert_cmpuint(fragments.count, ==, 5);

    const ClvItem face = {CLV_ITEM_FACE, 3};
    uint32_t fragment, object, side;
    clv_stored_find(stored, face, &fragment);
    assert_label(clv_tree_fragment_label(tree, fragment), "Face 3");
    const ClvFragmentInfo info = clv_tree_fragment(tree, fragment);
    clv_assert_near(clv_winding_area(info.winding), 64 * 128, 0);
    clv_assert_near(clv_winding_area(clv_tree_face(tree, info.face)), 128 * 128, 0);
    g_assert_true(clv_origins_find(opened->origins, face, &object, &side));
    assert_label(clv_origins_label(opened->origins, object, side), "Model 0, Face 3");
}

static void test_versions(void)
{
    for (BspVersion version = 0; version < N_BSP_VERSIONS; version++) {
        g_autoptr(Lumps) lumps = game_lumps(version);
        for (int zipped = 0; zipped < 2; zipped++) {
            const char *path =
                write_pack(zipped ? "a/game.pk3" : "b/game.pak", lumps, zipped ? "PK" : "PACK");
            g_auto(ClvOpened) opened = open_file(path, nullptr);
            g_assert_cmpstr(opened.map, ==, "cube");
            assert_cube(&opened, version);
            assert_tree(&opened, version);
            const ClvTestRun run = clv_test_cli("build", path, "--json");
            g_assert_cmpstr(json_string_value(json_object_get(run.json, "map")), ==, "cube");
        }
        /* The archive in the game's folder gives a loose map its textures. */
        g_auto(ClvOpened) loose =
            open_file(write_bytes("a/maps/x.bsp", find_lump(lumps, "maps/cube.bsp")), nullptr);
        assert_cube(&loose, version);
        g_assert_null(loose.maps);
    }
}

static void test_choice(void)
{
    g_autoptr(Lumps) lumps = game_lumps(BSP29);
    put_bsp(add_lump(lumps, "maps/Other.bsp"), IBSP46);
    const char *path = write_pack("a.pk3", lumps, "PK");
    g_auto(ClvOpened) opened = open_file(path, &(ClvOpenOptions){.map = "maps/other.bsp"});
    g_assert_cmpstrv(opened.maps, ((const char *[]){"cube", "Other", nullptr}));
    g_assert_cmpstr(opened.stored->title, ==, "IBSP46 tree of Other");
    g_assert_cmpuint(opened.wants, ==, CLV_WANTS_TEXTURES);
    g_assert_cmpuint(count_problems(&opened.notes, "Left out: flares (1)"), ==, 1);
}

typedef struct {
    BspVersion version;
    guint lump, offset, size;
    int value;
    const char *cause;
} Fault;

static const char *write_faulty(const Fault *fault)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    put_bsp(file, fault->version);
    poke(file, bsp_lump_offset(file, fault->lump) + fault->offset, fault->size, fault->value);
    return write_bytes("a.bsp", file);
}

static void test_refusals(void)
{
    static const Fault faults[] = {
        {BSP29, 5, 24 + 4, 2, 0, "cycle: node 0"},
        {BSP29, 5, 0, 4, 7, "node 0 has a plane or faces that do not exist"},
        {BSP29, 5, 4, 2, -9, "leads to leaf 8"},
        {BSP29, 7, 4, 4, 37, "face 0: its edges"},
        {BSP29, 7, 10, 2, 1, "face 0: its plane or its texture"},
        {BSP29, 13, 0, 4, INT32_MIN, "face 0: a corner"},
        {BSP29, 3, 0, 4, 0x7fc00000, "face 0: a corner"},
        {BSP29, 11, 0, 2, 10, "leaf 1 lists"},
        {BSP29, 14, 60, 4, 11, "model 0 has faces"},
        {BSP29, 2, 0, 4, 1000, "list of textures"},
        {BSP29, 0, 0, 1, '?', "entities: line 1"},
        {IBSP46, 3, 36 + 4, 4, 1, "cycle: node 1"},
        {IBSP46, 11, 0, 4, 4, "face 0: its triangles"},
        {IBSP46, 13, 6 * 104 + 96, 4, 5, "face 6: its points"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_refused(write_faulty(&faults[i]), faults[i].cause);
    g_autoptr(GByteArray) file = g_byte_array_new();
    put_bsp(file, BSP30);
    assert_refused(write_bytes("a.bsp", g_byte_array_set_size(file, file->len - 1)),
                   "past the end");
    assert_refused(clv_test_write("a.bsp", "VBSP"), "not a compiled map");
    assert_refused(clv_test_write("a.pk3", "PK, but no archive"), "damaged");
}

static void test_disagreements(void)
{
    static const Fault faults[] = {
        {BSP29, 1, 12, 4, 0x42000000, "on the wrong side of node 0"},
        {BSP29, 1, 20 + 12, 4, 0x42000000, "Face 0 is off the plane"},
        {BSP29, 5, 24 + 22, 2, 0, "face 0 is in 0 nodes"},
        {IBSP46, 2, 16 + 12, 4, 0x42000000, "face 0 lies in none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_auto(ClvOpened) opened = open_file(write_faulty(&faults[i]), nullptr);
        g_assert_cmpuint(count_stored_problems(&opened, faults[i].cause), >, 0);
    }
}

static void test_bomb(void)
{
    g_autoptr(Lumps) lumps = lumps_new();
    memset(g_byte_array_set_size(add_lump(lumps, "maps/a.bsp"), 40 << 20)->data, 0, 40 << 20);
    assert_refused(write_pack("a.pk3", lumps, "PK"), "unpacks to more than the limit");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/compiled/versions", test_versions);
    g_test_add_func("/compiled/choice", test_choice);
    g_test_add_func("/compiled/refusals", test_refusals);
    g_test_add_func("/compiled/disagreements", test_disagreements);
    g_test_add_func("/compiled/bomb", test_bomb);
    return g_test_run();
}
