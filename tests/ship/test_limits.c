/* Input past each limit of docs/limits.md. The kernel caps memory and processor time, and a program
 * that passes a cap dies of a signal, which fails the test. */
#include "base/limits.h"
#include "desk.h"
#include "shell.h"

#include <sys/resource.h>

typedef struct {
    int mebibytes, seconds;
} Caps;

static const Caps at_once = {64, 2}, at_the_face_limit = {768, 10}, at_the_cut_limit = {2048, 30};

/* The number of threads is fixed, since each has a stack. */
static ClvTestRun run_capped(Caps caps, const char *arguments)
{
#ifdef CLV_TEST_SANITIZED
    return clv_shell("ulimit -St %d; exec cleave-cli %s --threads 2", 10 * caps.seconds, arguments);
#else
    return clv_shell("ulimit -Sd %d -St %d; exec cleave-cli %s --threads 2", caps.mebibytes << 10,
                     caps.seconds, arguments);
#endif
}

static void check_refused(Caps caps, const char *name, const char *cause)
{
    g_autofree char *arguments = g_strconcat("build ", name, nullptr);
    const ClvTestRun run = run_capped(caps, arguments);
    g_assert_cmpint(run.status, ==, 1);
    clv_assert_contains(run.err, name);
    clv_assert_contains(run.err, cause);
}

static void check_taken(const char *name)
{
    clv_shell_output("cleave-cli convert %s -o taken.cleave", name);
}

/* Writes `head`, `count` of `piece`, and `tail`. */
static void write_repeated(const char *name, const char *head, const char *piece, int count,
                           const char *tail)
{
    g_autoptr(GString) text = g_string_new(head);
    for (int i = 0; i < count; i++)
        g_string_append(text, piece);
    clv_test_write(name, g_string_append(text, tail)->str);
}

static void test_file_size(void)
{
    for (size_t i = 0; i < clv_n_readers; i++) {
        g_auto(GStrv) extensions = g_strsplit(clv_readers[i].extensions, " ", -1);
        g_autofree char *name = g_strconcat("huge", extensions[0], nullptr);
        clv_shell_output("truncate -s %d %s", CLV_MAX_FILE_BYTES + 1, name);
        check_refused(at_once, name, "limit of 1024 MiB");
    }
}

static void test_faces(void)
{
    write_repeated("many.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "f 1 2 3\n", CLV_MAX_FACES + 1, "");
    check_refused(at_the_face_limit, "many.obj", "limit of 8000000 faces");
}

/* A small file that places one mesh of 3,000 triangles at 3,000 nodes. */
static void test_placed_faces(void)
{
    enum {
        COUNT = 3000
    };
    g_autofree float *points = g_new0(float, (size_t)COUNT * 9);
    g_autoptr(GString) text = g_string_new("{'asset': {'version': '2.0'}, 'nodes': [");
    for (size_t i = 0; i < COUNT; i++) {
        points[9 * i + 3] = points[9 * i + 7] = (float)i + 1;
        g_string_append(text, "{'mesh': 0}, ");
    }
    g_string_append(text, "{'children': [0");
    for (int i = 1; i < COUNT; i++)
        g_string_append_printf(text, ", %d", i);
    g_string_append_printf(
        text,
        "]}], 'scene': 0, 'scenes': [{'nodes': [%d]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': %d, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': %d}],"
        "'buffers': [{'uri': 'points.bin', 'byteLength': %d}]}",
        COUNT, COUNT * 3, COUNT * 36, COUNT * 36);
    clv_test_write_bytes("points.bin", points, (size_t)COUNT * 36);
    clv_test_write("placed.gltf", g_strdelimit(text->str, "'", '"'));
    check_refused(at_the_face_limit, "placed.gltf", "limit of 8000000 faces");
}

/* A room and a face, each round with this many corners. */
static void write_round(int count)
{
    g_autoptr(GString) scene = g_string_new("'objects': [{'type': 'room', 'outline': [");
    g_autoptr(GString) points = g_string_new(nullptr), face = g_string_new("f");
    for (int i = 0; i < count; i++) {
        const ClvVec2 at = clv_scale2(clv_direction2(360.0 * i / count), 1e6);
        g_string_append_printf(scene, "%s[%.0f, %.0f]", i > 0 ? ", " : "", at.x, at.y);
        g_string_append_printf(points, "v %.0f %.0f 0\n", at.x, at.y);
        g_string_append_printf(face, " %d", i + 1);
    }
    clv_test_write("round.cleave", clv_test_scene_text(g_string_append(scene, "]}]")->str));
    clv_test_write("round.obj", g_string_append(points, face->str)->str);
}

static void test_corners(void)
{
    write_round(CLV_MAX_CORNERS);
    check_taken("round.cleave");
    check_taken("round.obj");
    write_round(CLV_MAX_CORNERS + 1);
    check_refused(at_once, "round.cleave", "objects[0].outline: more than the limit of 10000");
    check_refused(at_once, "round.obj", "limit of 10000");
}

static void test_brush_planes(void)
{
    write_repeated("brush.map", "{\n\"classname\" \"worldspawn\"\n{\n",
                   "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) wall 0 0 0 1 1\n", CLV_MAX_BRUSH_PLANES + 1,
                   "}\n}\n");
    check_refused(at_once, "brush.map", "limit of 1024");
}

static void test_coordinates(void)
{
    static const struct {
        const char *name, *head, *tail, *cause;
    } files[] = {
        {"far.cleave",
         "{\"format\": \"cleave-scene\", \"version\": 1, \"objects\": [{\"type\": \"room\", "
         "\"outline\": [[0, 0], [0, 8], [",
         ", 0]]}]}", "and 1000000000"},
        {"far.obj", "v 0 0 0\nv 0 8 0\nv ", " 0 0\nf 1 2 3\n", "line 3: 1e+09 is beyond the limit"},
        {"far.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 0 8 0\nvertex ",
         " 0 0\nendloop\nendfacet\nendsolid\n", "beyond ±1e9"},
        {"far.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 0 ) ( 0 1 0 ) ( ",
         " 0 0 ) wall 0 0 0 1 1\n}\n}\n", "line 4: expected a number within ±1e9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_repeated(files[i].name, files[i].head, "1000000000", 1, files[i].tail);
        check_taken(files[i].name);
        write_repeated(files[i].name, files[i].head, "1000001000", 1, files[i].tail);
        check_refused(at_once, files[i].name, files[i].cause);
    }
}

/* The header of a TGA file promises 14 GB. The scene still opens, and draws a placeholder. */
static void test_texture_size(void)
{
    static const int sides[] = {CLV_MAX_TEXTURE_SIDE + 1, 60000};
    clv_test_write("wall.cleave",
                   clv_test_scene_text("'materials': [{'name': 'wall', 'texture': 'wall.tga'}],"
                                       "'objects': [" CLV_SQUARE("room", 0, 0, 512, 512,
                                                                 ", 'material': 'wall'") "]"));
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const uint8_t low = sides[i] & 0xff, high = sides[i] >> 8;
        const uint8_t header[64] = {[2] = 2, [12] = low, high, low, high, 32};
        clv_test_write_bytes("wall.tga", header, sizeof header);
        const ClvTestRun run = run_capped(at_once, "render wall.cleave --size 64x64 -o wall.png");
        g_assert_cmpint(run.status, ==, 0);
        clv_assert_contains(run.err, "wall.tga");
        clv_assert_contains(run.err, "the limit is 8192 a side");
    }
}

static void test_picture_size(void)
{
    static const char *const sizes[] = {"16385x1", "1x16385", "99999999999x99999999999"};
    clv_test_write("hall.cleave", clv_test_scene_text("'objects': [" CLV_HALL "]"));
    g_assert_cmpint(run_capped(at_once, "render hall.cleave --size 16384x1 -o a.png").status, ==,
                    0);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *arguments =
            g_strconcat("render hall.cleave -o a.png --size ", sizes[i], nullptr);
        const ClvTestRun run = run_capped(at_once, arguments);
        g_assert_cmpint(run.status, ==, 2);
        clv_assert_contains(run.err, "16384");
    }
}

static void write_nested_scene(int depth)
{
    g_autofree char *open = g_strnfill(depth - 1, '['), *close = g_strnfill(depth - 1, ']');
    g_autofree char *member = g_strconcat("'mine': ", open, close, nullptr);
    clv_test_write("deep.cleave", clv_test_scene_text(member));
}

static void write_nested_model(int depth)
{
    g_autoptr(GString) text = g_string_new("{'asset': {'version': '2.0'}, 'nodes': [");
    for (int i = 1; i < depth; i++)
        g_string_append_printf(text, "{'children': [%d]}, ", i);
    g_string_append(
        text, "{'mesh': 0}], 'scene': 0, 'scenes': [{'nodes': [0]}],"
              "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
              "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
              "'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
              "'buffers': [{'uri': 'points.bin', 'byteLength': 36}]}");
    const float points[9] = {[3] = 1, [7] = 1};
    clv_test_write_bytes("points.bin", points, sizeof points);
    clv_test_write("deep.gltf", g_strdelimit(text->str, "'", '"'));
}

static void test_nesting(void)
{
    write_nested_scene(2048);
    check_taken("deep.cleave");
    write_nested_scene(2049);
    check_refused(at_once, "deep.cleave", "limit of 2048");
    write_nested_scene(1000000);
    check_refused(at_once, "deep.cleave", "limit of 2048");

    write_nested_model(1000);
    check_taken("deep.gltf");
    write_nested_model(200000);
    check_refused(at_once, "deep.gltf", "nests too deeply");
    write_repeated("deep.map", "", "{\n", 1000000, "");
    check_refused(at_once, "deep.map", "line 3");
}

/* Large triangles that all cross one another. */
static const char *write_thicket(void)
{
    ClvTestRandom random = {1};
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 1; i <= 3 * 4000; i++) {
        const ClvVec3 at = clv_test_point(&random, clv_box_grow((ClvBox){}, 4096));
        g_string_append_printf(text, "v %.0f %.0f %.0f\n%s", at.x, at.y, at.z,
                               i % 3 == 0 ? "f -1 -2 -3\n" : "");
    }
    return clv_test_write("thicket.obj", text->str);
}

static void test_fragments(void)
{
    write_thicket();
    check_refused(at_the_cut_limit, "thicket.obj", "4016000 times. Remove faces");
}

static void on_imported([[maybe_unused]] void *data, const GError *error)
{
    g_assert_no_error(error);
}

static void test_still_editable(void)
{
#ifndef CLV_TEST_SANITIZED
    const rlim_t bytes = (rlim_t)(at_the_cut_limit.mebibytes + 16 * g_get_num_processors()) << 20;
    g_assert_no_errno(setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}));
#endif
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    clv_filing_open(desk, &(ClvOpenRequest){CLV_OPEN_IMPORT, .path = write_thicket()}, on_imported,
                    nullptr);
    clv_desk_settle(desk);
    clv_assert_contains(clv_document_build_error(desk->document), "Remove faces that cross");
    g_assert_cmpuint(clv_document_world(desk->document)->surfaces.faces.count, ==, 6);

    /* Drawing and saving work, and following the advice brings the tree back. */
    clv_tools_choose(desk, CLV_TOOL_BLOCK);
    clv_desk_drag(desk, 64, 64, 192, 192);
    clv_filing_save(desk, clv_test_path("saved.cleave"), true, on_imported, nullptr);
    clv_desk_select(desk, clv_desk_object(desk, 1)->id);
    clv_desk_run(desk, "delete");
    clv_desk_settle(desk);
    g_assert_null(clv_document_build_error(desk->document));
    g_assert_true(clv_document_world(desk->document)->scene == clv_desk_scene(desk));
    g_assert_cmpuint(clv_desk_scene(desk)->objects.count, ==, 2);
    g_autoptr(ClvScene) saved = clv_test_open(clv_test_path("saved.cleave"));
    g_assert_cmpuint(saved->objects.count, ==, 3);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/limits/file-size", test_file_size);
    g_test_add_func("/limits/faces", test_faces);
    g_test_add_func("/limits/placed-faces", test_placed_faces);
    g_test_add_func("/limits/corners", test_corners);
    g_test_add_func("/limits/brush-planes", test_brush_planes);
    g_test_add_func("/limits/coordinates", test_coordinates);
    g_test_add_func("/limits/texture-size", test_texture_size);
    g_test_add_func("/limits/picture-size", test_picture_size);
    g_test_add_func("/limits/nesting", test_nesting);
    g_test_add_func("/limits/fragments", test_fragments);
    /* Last, since its cap stays. */
    g_test_add_func("/limits/still-editable", test_still_editable);
    return g_test_run();
}
