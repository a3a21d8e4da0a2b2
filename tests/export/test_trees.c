/* Trees of every kind, through the command line and the JSON file. */
#include "base/file.h"
#include "fixtures.h"
#include "helpers.h"
#include "io/tree_file.h"

static json_t *load(const char *name)
{
    json_t *json = json_load_file(clv_test_path(name), JSON_REJECT_DUPLICATES, nullptr);
    g_assert_nonnull(json);
    return json;
}

static ClvVec3 point_of(const json_t *list)
{
    ClvVec3 point;
    for (int i = 0; i < 3; i++)
        point.at[i] = json_number_value(json_array_get(list, i));
    return point;
}

static const json_t *item_of(const json_t *tree, const char *key, size_t index)
{
    return json_array_get(json_object_get(tree, key), index);
}

typedef struct {
    size_t fragments, in_cells;
    double area;
} Totals;

/* `side` is 0 for the node's own fragments, 1 for its front cell's and −1 for its back cell's. */
static void check_list(const json_t *tree, const json_t *node, const char *key, int side,
                       Totals *totals)
{
    const json_t *plane = json_object_get(node, "plane");
    const ClvBox bounds = {point_of(item_of(node, "bounds", 0)),
                           point_of(item_of(node, "bounds", 1))};
    for (size_t i = 0; item_of(node, key, i); i++) {
        const json_t *fragment =
            item_of(tree, "fragments", json_integer_value(item_of(node, key, i)));
        CLV_AUTO_ARRAY ClvPoints3 points = {};
        for (size_t k = 0; item_of(fragment, "vertices", k); k++) {
            const ClvVec3 point = point_of(item_of(fragment, "vertices", k));
            const double height =
                clv_dot(point_of(plane), point) - json_number_value(json_array_get(plane, 3));
            g_assert_cmpfloat(side ? side * height : -fabs(height), >, -1e-3);
            g_assert_true(clv_box_overlaps(bounds, (ClvBox){point, point}));
            clv_array_push(&points, point);
        }
        g_assert_true(points.count == 3 || !json_object_get(tree, "triangles"));
        totals->area += clv_winding_area((ClvWinding){points.at, points.count});
        totals->fragments++;
        totals->in_cells += side != 0;
    }
}

/* Checks tree.json against the report, and gives the number of fragments that cells hold. */
static size_t check_tree(ClvTestRun run)
{
    g_assert_cmpint(run.status, ==, 0);
    g_autoptr(json_t) tree = load("tree.json");
    Totals totals = {};
    size_t count = 0;
    for (; item_of(tree, "nodes", count); count++) {
        const json_t *node = item_of(tree, "nodes", count);
        check_list(tree, node, "fragments", 0, &totals);
        check_list(tree, node, "front_fragments", 1, &totals);
        check_list(tree, node, "back_fragments", -1, &totals);
    }
    clv_assert_near((double)count, clv_test_number(run.json, "nodes"), 0);
    clv_assert_near(totals.area, clv_test_number(run.json, "area"), 1e-4);
    g_assert_cmpuint(totals.fragments, ==, json_array_size(json_object_get(tree, "fragments")));
    return totals.in_cells;
}

#define BUILD(...) clv_test_cli("build", __VA_ARGS__, "--json", "-o", "tree.json")

static void test_options(void)
{
    clv_test_write("hall.cleave", clv_test_scene_text(HALL));
    g_assert_cmpuint(check_tree(BUILD("hall.cleave")), ==, 0);
    g_assert_cmpuint(check_tree(BUILD("hall.cleave", "--walls-only")), >, 0);
    g_assert_cmpuint(check_tree(BUILD("hall.cleave", "--walls-only", "--triangles")), >, 0);
    check_tree(BUILD("hall.cleave", "--triangles", "--clockwise", "--y-up"));
    const char *text = clv_test_read("tree.json");
    clv_assert_contains(text, "\"triangles\": true, \"clockwise\": true, \"y_up\": true");
    clv_assert_contains(text, "\"position\": [10, 30, -20]");

    g_assert_cmpint(clv_test_cli("build", "hall.cleave", "--y-up").status, ==, 2);
    g_assert_cmpint(clv_test_cli("build", "hall.cleave", "--triangles", "-o", "a.dot").status, ==,
                    2);
    g_assert_cmpint(clv_test_cli("build", "hall.cleave", "--max-nodes", "1", "-o", "a.h").status,
                    ==, 1);
    g_assert_false(g_file_test(clv_test_path("a.h"), G_FILE_TEST_EXISTS));
}

static void test_floors_without_walls(void)
{
    clv_test_write("floor.cleave", clv_test_scene_text("'objects': [{'type': 'polygon', 'vertices':"
                                                       " [[0,0,0], [1,0,0], [0,1,0]]}]"));
    const ClvTestRun run = BUILD("floor.cleave", "--walls-only");
    clv_assert_near(clv_test_number(run.json, "nodes"), 0, 0);
    clv_assert_near(clv_test_number(run.json, "fragments"), 1, 0);
    g_autoptr(json_t) tree = load("tree.json");
    g_assert_nonnull(item_of(tree, "fragments", 0));
}

static void write_all_formats(const char *file, const char *option)
{
    static const char *const outputs[] = {"tree.h", "tree.dot", "tree.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        g_assert_cmpint(clv_test_cli("build", file, option, "-o", outputs[i]).status, ==, 0);
}

static void test_stored_doom(void)
{
    g_autoptr(Lumps) lumps = lumps_new();
    add_doom_graphics(lumps);
    add_doom_map(lumps, "MAP01", DOOM_FORMAT, "");
    g_autoptr(GByteArray) wad = pack_lumps(lumps, "IWAD");
    clv_test_write_bytes("map.wad", wad->data, wad->len);
    g_assert_cmpuint(check_tree(BUILD("map.wad", "--stored")), >, 0);

    /* Only the segs across the opening, at x = 128, have no one material. */
    g_autoptr(json_t) tree = load("tree.json");
    for (size_t i = 0; item_of(tree, "fragments", i); i++) {
        const json_t *fragment = item_of(tree, "fragments", i);
        const bool open = point_of(item_of(fragment, "vertices", 0)).x == 128 &&
                          point_of(item_of(fragment, "vertices", 2)).x == 128;
        g_assert_cmpint(json_is_null(json_object_get(fragment, "material")), ==, open);
    }
    write_all_formats("map.wad", "--stored");
    clv_assert_contains(clv_test_read("tree.dot"), "ubsector");
    compile_program("#include \"tree.h\"\nint main(void) { return cleave_tree.n_nodes != 3; }\n",
                    "");
    run_command("./program");
}

static void test_stored_quake(void)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    put_bsp(file, BSP30);
    clv_test_write_bytes("cube.bsp", file->data, file->len);
    g_assert_cmpuint(check_tree(BUILD("cube.bsp", "--stored", "--triangles")), ==, 0);
    clv_assert_contains(clv_test_read("tree.json"), "_contents\": \"solid\"");
    clv_assert_contains(clv_test_read("tree.json"), "_contents\": \"air\"");

    /* The texture is 16 × 32, with u = x + y and v = −z in texels. */
    g_autoptr(json_t) tree = load("tree.json");
    for (size_t i = 0; item_of(tree, "fragments", i); i++) {
        const json_t *vertex = item_of(item_of(tree, "fragments", i), "vertices", 1);
        const ClvVec3 point = point_of(vertex);
        clv_assert_near(json_number_value(json_array_get(vertex, 3)), (point.x + point.y) / 16,
                        1e-6);
        clv_assert_near(json_number_value(json_array_get(vertex, 4)), -point.z / 32, 1e-6);
    }
}

static void test_same_bytes(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(24);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    write_export((ClvExport){.world = world}, CLV_WRITES_SCENE, "hills.cleave");
    for (size_t i = 0; i < clv_n_writers; i++) {
        if (!(clv_writers[i].writes & (CLV_WRITES_TREE | CLV_WRITES_PLAN)))
            continue;
        const char *command = clv_writers[i].writes == CLV_WRITES_TREE ? "build" : "convert";
        g_autofree char *name = g_strconcat("out", clv_writers[i].extension, nullptr);
        g_assert_cmpint(clv_test_cli(command, "hills.cleave", "--threads", "1", "-o", name).status,
                        ==, 0);
        g_autoptr(GBytes) first = clv_file_read(clv_test_path(name), nullptr);
        g_assert_cmpint(clv_test_cli(command, "hills.cleave", "--threads", "3", "-o", name).status,
                        ==, 0);
        g_autoptr(GBytes) second = clv_file_read(clv_test_path(name), nullptr);
        g_assert_true(g_bytes_equal(first, second));
    }
}

static void test_svg_caption(void)
{
    g_autoptr(ClvWorld) small = world_of(HALL, false);
    const char *svg =
        clv_test_read(write_export((ClvExport){.world = small}, CLV_WRITES_TREE, "small.svg"));
    clv_assert_contains(svg, ">F</text>");
    g_assert_null(strstr(svg, "top of the tree"));
    g_assert_null(strstr(svg, "glyph"));

    g_autoptr(ClvScene) scene = clv_test_terrain(24);
    g_autoptr(ClvWorld) large = clv_test_world(scene);
    svg = clv_test_read(write_export((ClvExport){.world = large}, CLV_WRITES_TREE, "large.svg"));
    g_autofree char *total = g_strdup_printf(" of %u nodes</text>", large->bsp->tree.n_nodes);
    clv_assert_contains(svg, ">The top of the tree: ");
    clv_assert_contains(svg, total);
    g_assert_cmpfloat(g_ascii_strtod(strstr(svg, "width=\"") + strlen("width=\""), nullptr), <,
                      1 << 15);
}

static void test_chain_in_a_room(void)
{
    g_autoptr(ClvScene) scene = clv_test_sphere(60, 30);
    g_autoptr(ClvScene) room =
        clv_test_scene("'objects': [{'type': 'room', 'bottom': -200, 'top': 200,"
                       " 'outline': [[-200,-200], [200,-200], [200,200], [-200,200]]}]");
    clv_scene_merge(scene, room);
    scene->settings.tree.splitter = CLV_SPLITTER_FIRST;
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_assert_cmpuint(world->bsp->tree.depth, >, 1500);
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.h");
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.dot");
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.svg");
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.json");

    g_autoptr(json_t) tree = load("tree.json");
    const ClvPlace middle = clv_tree_locate(&world->bsp->tree, clv_vec3(0, 0, 0));
    g_assert_cmpstr(
        json_string_value(json_object_get(item_of(tree, "nodes", middle.node), "back_contents")),
        ==, "air");
}

static void test_tree_without_planes(void)
{
    g_autoptr(ClvWorld) world = world_of(HALL, false);
    ClvJob job = {};
    g_autoptr(ClvIndex) index =
        clv_index_build(&world->surfaces.polygons, world->surfaces.tolerance,
                        &(ClvIndexSettings){.type = CLV_INDEX_OCTREE}, &job, nullptr);
    const ClvExport export = {.world = world, .tree = clv_index_tree(index)};
    write_export(export, CLV_WRITES_TREE, "tree.dot");
    write_export(export, CLV_WRITES_TREE, "tree.svg");
    g_autoptr(GError) error = nullptr;
    g_assert_false(clv_tree_write_json(&export, clv_test_path("tree.json"), &error));
    g_assert_error(error, CLV_ERROR, CLV_ERROR_INVALID);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/trees/options", test_options);
    g_test_add_func("/trees/floors-without-walls", test_floors_without_walls);
    g_test_add_func("/trees/stored-doom", test_stored_doom);
    g_test_add_func("/trees/stored-quake", test_stored_quake);
    g_test_add_func("/trees/same-bytes", test_same_bytes);
    g_test_add_func("/trees/svg-caption", test_svg_caption);
    g_test_add_func("/trees/chain-in-a-room", test_chain_in_a_room);
    g_test_add_func("/trees/without-planes", test_tree_without_planes);
    return g_test_run();
}
