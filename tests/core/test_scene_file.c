/* The .cleave file. */
#include "base/limits.h"
#include "io/number.h"
#include "io/scene_file.h"
#include "scenes.h"

#include <locale.h>

/* Every key, as Cleave writes it. */
static const char every_key[] =
    "{'format': 'cleave-scene', 'version': 1, 'author': {'tool': [1, 'two']},\n"
    " 'tree': {'splitter': 'balanced', 'seed': 4294967295, 'weights': [8, 0.5, 0],"
    " 'candidates': 12, 'walls_only': true, 'pins': [\n"
    "  {'path': '', 'object': 7, 'side': 3, 'piece': 1},\n"
    "  {'path': 'b', 'plane': [0.6, 0.8, 0, 2.5]}]},\n"
    " 'reference': {'image': 'plan.png', 'centre': [1, 2], 'width': 300, 'opacity': 0.25},\n"
    " 'lesson': {'note': 'Look\\nhere', 'view': 'timeline=build', 'step': 3,"
    " 'eye': [1, 2, 3, 90, -10], 'node': 2, 'ray': [1, 2, 3, 0, 1, 0]},\n"
    " 'materials': [\n"
    "  {'name': 'a \\'b\\' {c}\\\\ é <i>#1', 'color': [1, 0.1, 0], 'texture': '../art/w.png'},\n"
    "  {'name': 'pane', 'size': [32, 16], 'finish': 'glass', 'opacity': 0.3, 'two_sided': true,"
    " 'texture': {'stock': 'grid'}},\n"
    "  {'name': 'in\\nline', 'texture': {'data': 'AAEC/w=='}, 'friction': 2}\n"
    " ],\n"
    " 'objects': [\n"
    "  {'type': 'room', 'id': 7, 'name': 'a \\'b\\' {c}\\\\ é <i>#1', 'locked': true,"
    " 'outline': [[0, 0], [9, 0], [9, 9], [0, 9]], 'holes': [[[1, 1], [2, 1], [2, 2]]],"
    " 'bottom': -0.1, 'top': 128, 'bottom_slope': [0.5, 0], 'top_slope': [0, 1e-20],"
    " 'anchor': [1, 1], 'material': 'pane', 'brightness': 0.75, 'sides': [{'side': 'top',"
    " 'material': false}, {'side': 6, 'offset': [0.5, 0], 'scale': [2, -1], 'rotation': 30,"
    " 'upper': {'from': 64, 'material': 'pane'}}]},\n"
    "  {'type': 'block', 'id': 2, 'hidden': true, 'outline': [[0, 0], [1, 0], [0, 1]],"
    " 'bottom': 0, 'top': 0.30000000000000004, 'non_solid': true, 'tag': 'door'},\n"
    "  {'type': 'brush', 'id': 3, 'planes': [[-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0],"
    " [0.6, 0.48, 0.64, 5]], 'uv_maps': [[0, 1, 0, 0, 0, 1, 0, 0], [1, 0, 0, 0, 0, 1, 0, 0],"
    " [1, 0, 0, 0, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0.5, 0]], 'material': false},\n"
    "  {'type': 'polygon', 'id': 4, 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 1]],"
    " 'uvs': [[0, 0], [1, 0], [0, 1]], 'two_sided': true},\n"
    "  {'type': 'mesh', 'id': 5, 'position': [1, 2, 3], 'rotation': [0, 0, 90],"
    " 'scale': [1, -1, 2], 'materials': [null, 'pane'],"
    " 'points': [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], 'corners': [0, 1, 2, 3, 2, 1, 0],"
    " 'face_sizes': [4, 3], 'face_materials': [0, 1], 'uvs': [0, 0, 1, 1],"
    " 'corner_uvs': [-1, -1, -1, -1, 0, 1, 0]},\n"
    "  {'type': 'light', 'id': 6, 'position': [4, 4, 100], 'color': [1, 0.5, 0],"
    " 'intensity': 2.5, 'range': 77},\n"
    "  {'type': 'camera', 'id': 1, 'position': [4, 4, 48], 'yaw': 45, 'pitch': -10}\n"
    " ]}\n";

static void save(const ClvScene *scene, const char *path)
{
    g_autoptr(GError) error = nullptr;
    clv_scene_write(&(ClvExport){.scene = scene}, path, &error);
    g_assert_no_error(error);
}

static void check_every_key_survives(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(every_key), "'", '"');
    const char *path = clv_test_write("maps/all.cleave", text);
    g_autoptr(ClvScene) scene = clv_test_open(path);
    g_assert_cmpstr(scene->objects.at[0]->name, ==, "a \"b\" {c}\\ é <i>#1");
    g_assert_cmpfloat(scene->objects.at[0]->prism.levels[CLV_BOTTOM].height, ==, -0.1);
    save(scene, path);
    g_assert_cmpstr(clv_test_read(path), ==, text);
}

static void test_decimal_commas(void)
{
    if (!clv_test_use_decimal_commas())
        return;
    check_every_key_survives();
    const char *path = clv_test_write("a.obj", "v 0.25 0 0\nv 1 0 0\nv 0 1.0000000000000002 0\n"
                                               "f 1 2 3\n");
    g_autoptr(ClvScene) model = clv_test_open(path);
    save(model, clv_test_path("a.cleave"));
    g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
    clv_assert_contains(clv_test_read("a.cleave"),
                        "[0.25, 0, 0, 1, 0, 0, 0, 0, 1.0000000000000002]");
}

static void test_defaults(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'objects': [{'type': 'room', 'outline': [[0, 0], [1, 0], [0, 1]], 'name': null},"
        " {'type': 'camera', 'id': 5, 'position': [0, 0, 0]},"
        " {'type': 'light', 'id': 5, 'position': [0, 0, 0]}]");
    const ClvObject *room = scene->objects.at[0];
    g_assert_cmpfloat(room->prism.levels[CLV_TOP].height, >, room->prism.levels[CLV_BOTTOM].height);
    g_assert_cmpuint(room->id, ==, 6);
    g_assert_cmpuint(scene->objects.at[1]->id, ==, 5);
    g_assert_cmpuint(scene->objects.at[2]->id, ==, 7);
}

static void check_reopens(const ClvScene *scene)
{
    const char *path = clv_test_path("again.cleave");
    save(scene, path);
    g_autoptr(ClvScene) again = clv_test_open(path);
    g_assert_cmpuint(again->objects.count, ==, scene->objects.count);
}

static void test_reads_what_it_writes(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'objects': [{'type': 'light', 'id': 2147483647, 'position': [0, 0, 0]},"
                       " {'type': 'light', 'position': [0, 0, 0]}]");
    check_reopens(scene);

    /* What is left when a reference picture has been taken away. */
    scene->settings.reference.width = 123;
    check_reopens(scene);

    ClvObject *object = clv_object_new(CLV_OBJECT_MESH);
    object->mesh.geometry = clv_mesh_new();
    object->name = g_strdup("not UTF-8: \xff\x01");
    clv_scene_add(scene, object);
    check_reopens(scene);
}

static void test_texture_paths_follow_the_file(void)
{
    const char *text = clv_test_scene_text("'materials': [{'name': 'a', 'texture': 't/a.png'}]");
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_write("one/a.cleave", text));
    save(scene, clv_test_write("two/deep/a.cleave", ""));
    clv_assert_contains(clv_test_read("two/deep/a.cleave"), "\"../../one/t/a.png\"");
}

static void test_unknown_key_is_noted(void)
{
    const char *text =
        clv_test_scene_text("'objects': [{'type': 'light', 'position': [0, 0, 0], 'colour': 0.1}]");
    g_auto(ClvOpened) opened = {};
    g_assert_true(clv_open(clv_test_write("a.cleave", text), nullptr, nullptr, &opened, nullptr));
    g_assert_true(opened.native);
    g_assert_cmpuint(opened.notes.count, ==, 1);
    clv_assert_contains(opened.notes.at[0].message, "objects[0]: the key “colour”");
    save(opened.scene, clv_test_path("a.cleave"));
    clv_assert_contains(clv_test_read("a.cleave"), "\"colour\": 0.1}");
}

static void check_refused(const char *text, const char *reason)
{
    g_autoptr(GError) error = nullptr;
    g_auto(ClvOpened) opened = {};
    if (clv_open(clv_test_write("bad.cleave", text), nullptr, nullptr, &opened, &error))
        g_error("This was not refused: %s", text);
    clv_assert_contains(error->message, "bad.cleave: ");
    clv_assert_contains(error->message, reason);
}

static void test_bad_files(void)
{
    check_refused("", "line 1");
    check_refused("[]", "not a Cleave scene");
    check_refused("{\"format\": \"cleave-tree\", \"version\": 1}", "not a Cleave scene");
    check_refused("{\"format\": \"cleave-scene\"}", "version: a number is expected");
    check_refused("{\"format\": \"cleave-scene\", \"version\": 7}", "version 7 is from a newer");
    check_refused("{\n\n\"a\": NaN}", "line 3");
    check_refused("{\"a\": 1, \"a\": 2}", "duplicate");
    check_refused("{\"a\": \"\xe9\"}", "line 1");
    g_autofree char *deep = g_strnfill(200000, '[');
    check_refused(deep, "line 1");
}

static void test_bad_members(void)
{
    static const char *const cases[][2] = {
        {"'objects': 3", "objects: a list is expected"},
        {"'tree': []", "tree: an object in braces"},
        {"'tree': {'splitter': 'best'}", "splitter: one of these is expected: auto first"},
        {"'tree': {'seed': 1.5}", "seed: a whole number"},
        {"'tree': {'sead': 1}", "tree: unknown key “sead”"},
        {"'reference': {'width': 1}", "image: this key is missing"},
        {"'materials': [{}]", "materials[0].name: this key is missing"},
        {"'materials': [7]", "materials[0]: an object in braces"},
        {"'materials': [{'name': 1}]", "name: text is expected"},
        {"'materials': [{'name': 'a'}, {'name': 'a'}]", "materials[1].name: another material"},
        {"'materials': [{'name': 'a', 'color': [255, 0, 0]}]", "255 is not between 0 and 1"},
        {"'materials': [{'name': 'a', 'color': '#fff'}]", "color: a list of 3 numbers"},
        {"'materials': [{'name': 'a', 'size': [0, 1]}]", "size: 0 is not between"},
        {"'materials': [{'name': 'a', 'two_sided': 1}]", "true or false"},
        {"'materials': [{'name': 'a', 'texture': 1}]", "texture: a file’s path"},
        {"'materials': [{'name': 'a', 'texture': {'stock': '?'}}]", "no built-in texture"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused(clv_test_scene_text(cases[i][0]), cases[i][1]);
}

#define ROOM "'type': 'room', 'outline': [[0, 0], [1, 0], [0, 1]], "
#define MESH "'type': 'mesh', 'points': [0, 0, 0, 1, 0, 0, 0, 1, 0], "
#define TRIANGLE "'type': 'polygon', 'vertices': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "

static void test_bad_objects(void)
{
    static const char *const cases[][2] = {
        {"'type': 'cone'", "objects[0].type: one of these"},
        {"'type': 'room'", "objects[0].outline: this key is missing"},
        {"'type': 'room', 'outline': [[0, 0], [1, 0]]", "outline: at least 3 corners"},
        {"'type': 'room', 'outline': [[0, 0], [1, 0], [1]]", "a list of 2 numbers"},
        {"'type': 'room', 'outline': [[0, 0], [1, 0], [0, 1e10]]", "is not between"},
        {ROOM "'top': '128'", "top: a number is expected"},
        {ROOM "'id': 0", "id: 0 is not between"},
        {ROOM "'holes': [[0, 0], [1, 0], [0, 1]]", "holes: a list of 2 numbers"},
        {ROOM "'material': 'red'", "no material is named “red”"},
        {ROOM "'material': 0", "a material’s name"},
        {ROOM "'sides': {}", "sides: a list"},
        {ROOM "'sides': [{'side': 3}]", "sides.side: 3 is not between 0 and 2"},
        {ROOM "'sides': [{'side': 0, 'scale': [0, 1]}]", "a scale cannot be 0"},
        {ROOM "'sides': [{'side': 0, 'upper': {}}]", "sides.upper.from: a number"},
        {ROOM "'sides': [{'side': 0, 'ofset': [1, 1]}]", "unknown key “ofset”"},
        {ROOM "'top_slope': [1000, 0], 'anchor': [-1e9, 0]", "beyond the limit"},
        {TRIANGLE "'uvs': [[0, 0]]", "one for each vertex"},
        {"'type': 'polygon', 'vertices': []", "vertices: at least 3"},
        {"'type': 'brush', 'planes': [[0, 0, 0, 1]]", "a plane has no normal"},
        {"'type': 'brush', 'planes': [], 'uv_maps': [[1,0,0,0,1,0,0,0]]", "one for each plane"},
        {"'type': 'mesh'", "points: this key is missing"},
        {"'type': 'mesh', 'points': [0, 0]", "a multiple of 3"},
        {MESH "'corners': [0, 1, 3]", "corners: 3 is not between 0 and 2"},
        {MESH "'corners': [0, 1, 2], 'face_sizes': [4]", "corners: the list is too short"},
        {MESH "'corners': [0, 1, 2], 'face_sizes': [2]", "face_sizes: 2 is not between"},
        {MESH "'corners': [0, 1, 2], 'corner_uvs': [0, 0, 0]", "corner_uvs: 0 is not between"},
        {MESH "'corners': [0, 1, 2], 'uvs': [0, 0], 'corner_uvs': [0, -1, 0]", "only some"},
        {"'type': 'light', 'position': [0, 0, 0], 'range': 0", "range: 0 is not between"},
        {"'type': 'camera', 'position': [0, 0, 0], 'pitch': 91", "pitch: 91 is not between"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strdup_printf("'objects': [{%s}]", cases[i][0]);
        check_refused(clv_test_scene_text(members), cases[i][1]);
    }
}

static void test_too_many_corners(void)
{
    g_autoptr(GString) members = g_string_new("'objects': [{'type': 'room', 'outline': [[0, 0]");
    for (int i = 0; i < CLV_MAX_CORNERS; i++)
        g_string_append_printf(members, ", [%d, 1]", i);
    check_refused(clv_test_scene_text(g_string_append(members, "]}]")->str), "limit of 10000");
}

/* A file with any one number or bracket spoiled is refused, or else it builds. */
static void test_damaged_files(void)
{
    ClvTestRandom random = {1};
    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = g_strdelimit(g_strdup(every_key), "'", '"');
        char *place = text + clv_test_integer(&random, 0, sizeof every_key - 2);
        *place = "0009-.e[]{}, \0"[clv_test_integer(&random, 0, 13)];
        g_autoptr(ClvScene) scene = clv_scene_from_text(text, nullptr);
        if (scene)
            clv_world_unref(clv_test_world(scene));
    }
}

static void test_numbers(void)
{
    ClvTestRandom random = {1};
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 0; i < 20000; i++) {
        char shortest[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *format = g_strdup_printf("%%.%dg", 1 + i % 17);
        const double any = clv_test_uniform(&random, -1, 1) * pow(10, i % 31 - 18);
        const double value =
            g_ascii_strtod(g_ascii_formatd(shortest, sizeof shortest, format, any), nullptr);
        clv_append_number(g_string_truncate(text, 0), value);
        g_assert_cmpfloat(g_ascii_strtod(text->str, nullptr), ==, value);
        if (!strchr(shortest, 'e'))
            g_assert_cmpuint(text->len, <=, strlen(shortest));
        const char *cursor = text->str;
        double parsed = 0;
        g_assert_true(clv_parse_number(&cursor, &parsed) && parsed == value && !*cursor);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/scene-file/every-key-survives", check_every_key_survives);
    g_test_add_func("/scene-file/decimal-commas", test_decimal_commas);
    g_test_add_func("/scene-file/defaults", test_defaults);
    g_test_add_func("/scene-file/bad-files", test_bad_files);
    g_test_add_func("/scene-file/bad-members", test_bad_members);
    g_test_add_func("/scene-file/bad-objects", test_bad_objects);
    g_test_add_func("/scene-file/too-many-corners", test_too_many_corners);
    g_test_add_func("/scene-file/damaged-files", test_damaged_files);
    g_test_add_func("/scene-file/numbers", test_numbers);
    g_test_add_func("/scene-file/texture-paths-follow-the-file",
                    test_texture_paths_follow_the_file);
    g_test_add_func("/scene-file/reads-what-it-writes", test_reads_what_it_writes);
    g_test_add_func("/scene-file/unknown-key-is-noted", test_unknown_key_is_noted);
    return g_test_run();
}
