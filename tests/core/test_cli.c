/* cleave-cli, as a script meets it. */
#include "pictures.h"
#include "support.h"

#include <sys/stat.h>

#define ODD_NAME "a \\'b\\' {c}\\\\ é <i>#1"

static void write_hall(void)
{
    clv_test_write(
        "hall.cleave",
        clv_test_scene_text(
            "'materials': [{'name': '" ODD_NAME "', 'color': [1, 0, 0]},"
            " {'name': 'grid', 'texture': {'stock': 'grid'}}], 'objects': ["
            "{'type': 'room', 'outline': [[0,0], [256,0], [256,256], [0,256]], 'material': 'grid'},"
            "{'type': 'block', 'outline': [[96,96], [160,96], [160,160], [96,160]], 'bottom': 32,"
            " 'top': 64, 'material': '" ODD_NAME "'},"
            "{'type': 'light', 'name': '" ODD_NAME "', 'position': [9, 9, 99]},"
            "{'type': 'camera', 'position': [16, 128, 48]}]"));
}

constexpr int HALL_AREA = 2 * 256 * 256 + 4 * 256 * 128 + 2 * 64 * 64 + 4 * 64 * 32;

static ClvTestRun succeeded(ClvTestRun run)
{
    g_assert_cmpstr(run.err, ==, "");
    g_assert_cmpint(run.status, ==, 0);
    return run;
}

static void check_failed(ClvTestRun run, int status, const char *reason)
{
    clv_assert_contains(run.err, reason);
    g_assert_cmpint(run.status, ==, status);
}

static void test_help(void)
{
    clv_assert_contains(succeeded(clv_test_cli("--help")).out, "convert");
    clv_assert_contains(succeeded(clv_test_cli("--version")).out, CLV_VERSION);
    clv_assert_contains(succeeded(clv_test_cli("render", "--help")).out, "--camera");
}

static void test_wrong_usage(void)
{
    static const char *const cases[][2] = {
        {"", "Usage"},
        {"bake hall.cleave", "no command “bake”"},
        {"build", "takes one file"},
        {"build hall.cleave hall.cleave", "takes one file"},
        {"build hall.cleave --fast", "--fast"},
        {"build hall.cleave --threads 0", "--threads"},
        {"build hall.cleave --splitter best", "auto first"},
        {"build hall.cleave --up x", "--up"},
        {"build hall.cleave -o tree.xyz", ".json"},
        {"convert hall.cleave", "-o"},
        {"convert hall.obj -o ./hall.obj", "would be lost"},
        {"render hall.cleave", "-o"},
        {"render hall.cleave -o a.jpg", ".png"},
        {"render hall.cleave -o a.png --size 0x5", "--size"},
        {"render hall.cleave -o a.png --size 99999x5", "--size"},
        {"render hall.cleave -o a.png --camera 1,2,3", "X,Y,Z,YAW,PITCH"},
        {"render hall.cleave -o a.png --fov 180", "--fov"},
        {"render hall.cleave -o a.png --near 5 --far 4", "--far"},
        {"render hall.cleave -o a.png --background red", "--background"},
        {"render hall.cleave -o a.png --depth-bits 8", "--depth-bits"},
    };
    write_hall();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = g_strsplit(cases[i][0], " ", -1);
        const ClvTestRun run = clv_test_cli_argv((const char *const *)words);
        check_failed(run, 2, cases[i][1]);
        g_assert_cmpstr(run.out, ==, "");
    }
}

static void test_bad_input(void)
{
    write_hall();
    clv_test_write("bad.obj", "v 0 0 0\nv x\n");
    clv_test_write("cameras.txt", "1,2,3,4,5\n1;2;3;4,5\n");
    check_failed(clv_test_cli("build", "absent.cleave"), 1, "absent.cleave: No such file");
    check_failed(clv_test_cli("build", "bad.obj", "--json"), 1, "bad.obj: line 2: “x”");
    check_failed(clv_test_cli("build", "hall.cleave", "-o", "no/a.json"), 1, "Cannot write");
    check_failed(clv_test_cli("render", "hall.cleave", "-o", "a.png", "--cameras", "cameras.txt"),
                 1, "cameras.txt: line 2");
    clv_test_write("cameras.txt", "#X,Y,Z,YAW,PITCH\n1,2,3,4,5\n#DIV/0!,2,3,4,5\n");
    check_failed(clv_test_cli("render", "hall.cleave", "-o", "a.png", "--cameras", "cameras.txt"),
                 1, "cameras.txt: line 3");
}

static void test_build(void)
{
    write_hall();
    const json_t *json = succeeded(clv_test_cli("build", "hall.cleave", "--json")).json;
    clv_assert_near(clv_test_number(json, "faces"), 12, 0);
    clv_assert_near(clv_test_number(json, "fragments") - clv_test_number(json, "splits"), 12, 0);
    clv_assert_near(clv_test_number(json, "area"), HALL_AREA, 1e-6);
    g_assert_cmpfloat(clv_test_number(json, "depth"), <=, clv_test_number(json, "nodes"));
    g_assert_cmpfloat(clv_test_number(json, "load_ms") + clv_test_number(json, "surfaces_ms"), >=,
                      -clv_test_number(json, "tree_ms"));
    clv_assert_contains(succeeded(clv_test_cli("build", "hall.cleave")).out, "12  faces");
}

static void test_budgets(void)
{
    write_hall();
    succeeded(clv_test_cli("build", "hall.cleave", "--splitter", "first", "--max-nodes", "12",
                           "--max-depth", "12"));
    check_failed(clv_test_cli("build", "hall.cleave", "--max-nodes", "11", "-o", "a.json"), 1,
                 "--max-nodes allows 11");
    check_failed(clv_test_cli("build", "hall.cleave", "--max-depth", "2"), 1, "--max-depth");
    g_assert_false(g_file_test(clv_test_path("a.json"), G_FILE_TEST_EXISTS));
}

static const json_t *item(const json_t *object, const char *key, size_t index)
{
    const json_t *found = json_array_get(json_object_get(object, key), index);
    g_assert_nonnull(found);
    return found;
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static ClvVec3 point_of(const json_t *numbers)
{
    ClvVec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = json_number_value(json_array_get(numbers, axis));
    return point;
}

static double height_above(const json_t *node, ClvVec3 point)
{
    return clv_dot(point_of(json_object_get(node, "plane")), point) -
           json_number_value(item(node, "plane", 3));
}

/* As an engine would walk the file. */
static const char *contents_at(const json_t *tree, ClvVec3 point)
{
    for (const json_t *node = item(tree, "nodes", 0);;) {
        const bool in_front = height_above(node, point) > 0;
        const json_t *child = json_object_get(node, in_front ? "front" : "back");
        if (json_is_null(child))
            return text_of(node, in_front ? "front_contents" : "back_contents");
        node = item(tree, "nodes", json_integer_value(child));
    }
}

static double check_fragment(const json_t *node, const json_t *fragment)
{
    const ClvBox bounds = {point_of(item(node, "bounds", 0)), point_of(item(node, "bounds", 1))};
    CLV_AUTO_ARRAY ClvPoints3 points = {};
    for (size_t i = 0; i < json_array_size(json_object_get(fragment, "vertices")); i++) {
        const json_t *vertex = item(fragment, "vertices", i);
        const ClvVec3 point = point_of(vertex);
        g_assert_cmpuint(json_array_size(vertex), ==, 5);
        clv_assert_near(height_above(node, point), 0, 1e-9);
        g_assert_true(clv_box_overlaps(bounds, (ClvBox){point, point}));
        if (point.z == 0 && fabs(json_number_value(item(node, "plane", 2))) == 1)
            clv_assert_near(json_number_value(json_array_get(vertex, 3)), point.x / 64, 1e-9);
        clv_array_push(&points, point);
    }
    g_assert_cmpfloat(clv_test_number(fragment, "face"), <, 12);
    g_assert_cmpfloat(clv_test_number(fragment, "material"), <, 2);
    return clv_winding_area((ClvWinding){points.at, points.count});
}

static void test_json_tree(void)
{
    write_hall();
    succeeded(clv_test_cli("build", "hall.cleave", "--splitter", "balanced", "-o", "tree.json"));
    g_autoptr(json_t) tree =
        json_loads(clv_test_read("tree.json"), JSON_REJECT_DUPLICATES, nullptr);
    g_assert_cmpstr(text_of(tree, "format"), ==, "cleave-tree");
    double area = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(tree, "nodes")); i++) {
        const json_t *node = item(tree, "nodes", i);
        for (size_t k = 0; k < json_array_size(json_object_get(node, "fragments")); k++)
            area += check_fragment(
                node, item(tree, "fragments", json_integer_value(item(node, "fragments", k))));
    }
    clv_assert_near(area, HALL_AREA, 1e-6);
    g_assert_cmpstr(contents_at(tree, clv_vec3(9, 9, 9)), ==, "air");
    g_assert_cmpstr(contents_at(tree, clv_vec3(99, 99, 40)), ==, "solid");
    g_assert_cmpstr(contents_at(tree, clv_vec3(9, 9, -9)), ==, "outside");

    g_assert_cmpstr(text_of(item(tree, "materials", 0), "name"), ==, "a \"b\" {c}\\ é <i>#1");
    g_assert_cmpstr(text_of(item(tree, "lights", 0), "name"), ==, "a \"b\" {c}\\ é <i>#1");
    clv_assert_near(point_of(json_object_get(item(tree, "cameras", 0), "position")).y, 128, 0);
    g_auto(ClvFrame) texture =
        clv_test_read_png(clv_test_path(text_of(item(tree, "materials", 1), "texture")));
    g_assert_cmpint(texture.width, >, 1);
}

static void test_same_bytes(void)
{
    write_hall();
    succeeded(clv_test_cli("build", "hall.cleave", "--threads", "1", "-o", "tree.json"));
    const char *first = clv_test_read("tree.json");
    succeeded(clv_test_cli("convert", "hall.cleave", "-o", "again.cleave"));
    succeeded(clv_test_cli("build", "again.cleave", "--threads", "5", "-o", "tree.json"));
    g_assert_cmpstr(clv_test_read("tree.json"), ==, first);
}

static void test_render(void)
{
    write_hall();
    const ClvTestRun run = succeeded(clv_test_cli("render", "hall.cleave", "-o", "a.png", "--size",
                                                  "60x40", "--shading", "unlit", "--json"));
    clv_assert_near(clv_test_number(run.json, "pixels_shaded"), 2400, 0);
    g_assert_cmpfloat(clv_test_number(run.json, "frame_ms"), >=, 0);
    g_auto(ClvFrame) inside = clv_test_read_png(clv_test_path("a.png"));
    g_assert_true(inside.width == 60 && inside.height == 40);
    g_assert_cmphex(clv_test_pixel(&inside, 30, 20), ==, 0xff0000);

    clv_test_write("cameras.txt", "\xef\xbb\xbf# From above\r\n128, 128, 500, 90, -90\r\n\r\n"
                                  "-9,0,0,180,0");
    succeeded(clv_test_cli("render", "hall.cleave", "-o", "b.png", "--size", "64x64", "--ortho",
                           "512", "--cameras", "cameras.txt", "--shading", "unlit", "--background",
                           "00ff00"));
    g_auto(ClvFrame) above = clv_test_read_png(clv_test_path("b-00.png"));
    g_auto(ClvFrame) away = clv_test_read_png(clv_test_path("b-01.png"));
    g_assert_cmpuint(clv_test_count_pixels(&above, 0xff0000), ==, 8 * 8);
    g_assert_cmpuint(clv_test_count_pixels(&above, 0x00ff00), ==, 64 * 64 - 32 * 32);
    g_assert_cmpuint(clv_test_count_pixels(&away, 0x00ff00), ==, 64 * 64);
    succeeded(clv_test_cli("render", "hall.cleave", "--repeat", "2", "--camera", "-1,2,3,4,5"));
}

static void test_convert(void)
{
    write_hall();
    clv_test_write("hall.mtl", "newmtl another\n");
    succeeded(clv_test_cli("convert", "hall.cleave", "-o", "hall.obj"));
    succeeded(clv_test_cli("convert", "hall.cleave", "-o", "hall.obj"));
    g_assert_cmpstr(clv_test_read("hall.mtl"), ==, "newmtl another\n");
    clv_assert_contains(clv_test_read("hall.obj"), "mtllib hall-2.mtl");
    succeeded(clv_test_cli("convert", "hall.obj", "-o", "mesh.cleave"));
    const ClvTestRun run = succeeded(clv_test_cli("build", "mesh.cleave", "--json"));
    clv_assert_near(clv_test_number(run.json, "area"), HALL_AREA, 1e-6);
}

static void test_check(void)
{
    write_hall();
    const ClvTestRun sound = succeeded(clv_test_cli("check", "hall.cleave", "--json"));
    g_assert_true(json_is_array(json_object_get(sound.json, "problems")));
    clv_test_write("bow.cleave", clv_test_scene_text("'objects': [{'type': 'room', 'outline':"
                                                     " [[0,0], [4,4], [4,0], [0,5]]}]"));
    const ClvTestRun run = clv_test_cli("check", "bow.cleave", "--json");
    check_failed(run, 1, "bow.cleave: 1 problem: Room 1: The outline crosses itself");
    g_assert_cmpstr(text_of(item(run.json, "problems", 0), "kind"), ==, "outline");
}

/* A copy of the program has no module beside it. */
static void test_without_extras(void)
{
    const char *original = clv_test_cli_path;
    g_autofree char *program = nullptr;
    gsize size;
    g_assert_true(g_file_get_contents(original, &program, &size, nullptr));
    clv_test_cli_path = clv_test_write_bytes("bin/cleave-cli", program, size);
    g_assert_cmpint(chmod(clv_test_cli_path, 0700), ==, 0);
    write_hall();
    succeeded(clv_test_cli("build", "hall.cleave", "-o", "tree.json"));
    succeeded(clv_test_cli("render", "hall.cleave", "-o", "frame.png"));

    clv_test_write("plan.svg", "kept");
    check_failed(clv_test_cli("convert", "hall.cleave", "-o", "plan.svg"), 1, "cleave-cli-extras");
    g_assert_cmpstr(clv_test_read("plan.svg"), ==, "kept");
    clv_test_write("maps.pk3", "PK and the rest of an archive");
    check_failed(clv_test_cli("build", "maps.pk3"), 1, "cleave-cli-extras");
    clv_test_cli_path = original;
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/cli/help", test_help);
    g_test_add_func("/cli/wrong-usage", test_wrong_usage);
    g_test_add_func("/cli/bad-input", test_bad_input);
    g_test_add_func("/cli/build", test_build);
    g_test_add_func("/cli/budgets", test_budgets);
    g_test_add_func("/cli/json-tree", test_json_tree);
    g_test_add_func("/cli/same-bytes", test_same_bytes);
    g_test_add_func("/cli/render", test_render);
    g_test_add_func("/cli/convert", test_convert);
    g_test_add_func("/cli/check", test_check);
    g_test_add_func("/cli/without-extras", test_without_extras);
    return g_test_run();
}
