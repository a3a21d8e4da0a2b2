/* Models through the child process, and GLB files from Cleave. */
#include "helpers.h"

#include <sys/stat.h>

static const ClvVec3 down = {{0, 0, -1}};

/* One triangle in the file's z = 0, facing +Z, under two nodes. */
static const char *write_gltf(const char *outer, const char *inner, const char *buffer)
{
    g_autoptr(GByteArray) data = g_byte_array_new();
    put(data, "fff fff fff ff ff ff", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1);
    write_bytes("data.bin", data);
    put_tga(g_byte_array_set_size(data, 0));
    write_bytes("my wall.tga", data);
    g_autofree char *text = g_strdup_printf(
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{%s, 'children': [1]}, {%s, 'mesh': 0, 'name': 'Sail'}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': "
        "0}]}],"
        " 'materials': [{'name': 'cloth', 'alphaMode': 'MASK', 'pbrMetallicRoughness':"
        "   {'baseColorFactor': [1, 0.214041, 0, 1], 'baseColorTexture': {'index': 0}}}],"
        " 'textures': [{'source': 0}], 'images': [{'uri': 'my%%20wall.tga'}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "   {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': "
        "'VEC2'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
        " 'buffers': [{'byteLength': 60, 'uri': '%s'}]}",
        outer, inner, buffer);
    return clv_test_write("a.gltf", g_strdelimit(text, "'", '"'));
}

static void test_gltf(void)
{
    g_autoptr(ClvScene) scene = clv_test_open(
        write_gltf("'translation': [100, 0, 5]", "'scale': [-16, 32, 1]", "data.bin"));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_assert_cmpstr(scene->objects.at[0]->name, ==, "Sail");
    clv_assert_near(clv_test_area(world), 256, 1e-9);
    /* Mirrored, it still faces the file's +Z, which is our −Y. */
    ClvVec3 point;
    g_assert_nonnull(look(world, clv_vec3(97.5, -50, 4.5), clv_axis(1), &point));
    clv_assert_near(point.y, -5, 1e-9);
    g_assert_cmpint(texel_seen(world, clv_vec3(97.5, -50, 4.5), clv_axis(1)), ==, 2 + 4);
    const ClvMaterial *material = scene->materials.at[0];
    g_assert_true(scene->materials.count == 1 && material->finish == CLV_FINISH_CUTOUT);
    clv_assert_near(material->color.y, 0.5, 1e-5);
}

static void test_up_and_scale(void)
{
    const char *paths[] = {write_gltf("'name': ''", "'scale': [1, 1, 1]", "data.bin"),
                           clv_test_write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(ClvOpened) opened =
            open_file(paths[i], &(ClvOpenOptions){.up = CLV_UP_Z, .scale = 32});
        g_assert_true(clv_equal(clv_scene_bounds(opened.scene).max, clv_vec3(32, 32, 0)));
    }
}

static void test_collada(void)
{
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_write(
        "a.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'>"
        "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='a' count='9'>0 0 0 2 0 0 0 3 4</float_array><technique_common>"
        "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
        "<param name='Y' type='float'/><param name='Z' "
        "type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
        "2</p></triangles></mesh></geometry>"
        "</library_geometries><library_visual_scenes><visual_scene id='s'><node>"
        "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>"));
    clv_assert_near(clv_distance(clv_scene_bounds(scene).max, clv_vec3(2, 3, 4)), 0, 1e-6);
}

static void test_ply(void)
{
    for (int form = 0; form < 3; form++) {
        g_autoptr(GByteArray) file = g_byte_array_new();
        put_ply(file, form);
        g_autoptr(ClvScene) scene = clv_test_open(write_bytes("a.ply", file));
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        clv_assert_near(clv_test_area(world), 4, 0);
        g_assert_true(clv_equal(clv_scene_bounds(scene).max, clv_vec3(2, 2, 0)));
        for (guint size = file->len - 2; size > 0; size--)
            assert_refused(write_bytes("a.ply", g_byte_array_set_size(file, size)), "cut short");
    }
}

static void test_binary_stl_named_solid(void)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    put(file, "wwN i", "solid part", "", "", 1);
    put(file, "fff fff fff fff h", 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0);
    g_autoptr(ClvScene) scene = clv_test_open(write_bytes("a.stl", file));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    clv_assert_near(clv_test_area(world), 2, 0);
    poke(file, 100, 4, 0x7fc00000);
    assert_refused(write_bytes("a.stl", file), "not finite");
}

static void test_refusals(void)
{
    assert_refused(clv_test_write("a.glb", "glTF"), "cannot be read");
    assert_refused(clv_test_write("a.fbx", ""), "cannot be read");
    g_assert_cmpint(mkfifo(clv_test_path("pipe.bin"), 0600), ==, 0);
    assert_refused(write_gltf("'name': ''", "'scale': [1, 1, 1]", "pipe.bin"), "pipe.bin");

    /* assimp knows a PLY file by its first word, and never finishes a header with no end. */
    assert_refused(
        clv_test_write("a.gltf", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"),
        "the model");
}

static void test_glb(void)
{
    g_autoptr(Lumps) lumps = game_lumps(IBSP46);
    const char *map = write_pack("a.pk3", lumps, "PK");
    static const char *const axes[] = {"y", "z"};
    for (int i = 0; i < 2; i++) {
        g_assert_cmpint(clv_test_cli("convert", map, "-o", "a.glb", "--up", axes[i]).status, ==, 0);
        g_auto(ClvOpened) opened =
            open_file(clv_test_path("a.glb"), &(ClvOpenOptions){.up = CLV_UP_Y + i});
        g_autoptr(ClvWorld) world = clv_test_world(opened.scene);
        clv_assert_near(clv_test_area(world), 6 * 128 * 128 + 16 * 16, 1e-6);
        g_assert_cmpint(texel_seen(world, clv_vec3(64, 5.5, 120.5), clv_axis(0)), ==, 5 + 7);
        g_assert_true(opened.scene->materials.at[0]->two_sided);
    }
}

static void test_glb_far_away(void)
{
    clv_test_write(
        "a.cleave",
        clv_test_scene_text(
            "'materials': [{'name': 'a \\\\ é <i>#1', 'color': [0.2, 0.4, 0.6], 'finish': "
            "'glass'}],"
            "'objects': [{'type': 'polygon', 'material': 'a \\\\ é <i>#1', 'vertices':"
            " [[500000.1, 4000000.1, 9], [500000.2, 4000000.1, 9], [500000.1, 4000000.2, 9]]}]"));
    g_assert_cmpint(clv_test_cli("convert", "a.cleave", "-o", "a.glb").status, ==, 0);
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_path("a.glb"));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    clv_assert_near(clv_test_area(world), 0.005, 1e-7);
    ClvVec3 point;
    g_assert_nonnull(look(world, clv_vec3(500000.11, 4000000.11, 20), down, &point));
    const ClvMaterial *material = scene->materials.at[0];
    g_assert_cmpstr(material->name, ==, "a \\ é <i>#1");
    g_assert_true(clv_equal(material->color, clv_vec3(0.2, 0.4, 0.6)) && material->opacity == 0.35);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/model/gltf", test_gltf);
    g_test_add_func("/model/up-and-scale", test_up_and_scale);
    g_test_add_func("/model/collada", test_collada);
    g_test_add_func("/model/ply", test_ply);
    g_test_add_func("/model/binary-stl-named-solid", test_binary_stl_named_solid);
    g_test_add_func("/model/refusals", test_refusals);
    g_test_add_func("/model/glb", test_glb);
    g_test_add_func("/model/glb-far-away", test_glb_far_away);
    return g_test_run();
}
