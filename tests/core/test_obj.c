/* Reading and writing OBJ and MTL. */
#include "io/obj.h"
#include "pictures.h"
#include "scenes.h"

#define RECTANGLE "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv 0 2 0\n"
#define TEXTURED "mtllib a.mtl\nusemtl m\n" RECTANGLE "vt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n"

static ClvWorld *open_world(const char *path)
{
    g_autoptr(ClvScene) scene = clv_test_open(path);
    return clv_test_world(scene);
}

static ClvWorld *world_of(const char *text)
{
    return open_world(clv_test_write("a.obj", text));
}

static void test_spellings(void)
{
    static const struct {
        double area;
        const char *text;
    } cases[] = {
        {3, "\xef\xbb\xbf" RECTANGLE "v 9 9 0\nf 1 2 3 4\n"},
        {2.5, "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv .5 2 0\nv 9 9 0\nf 1 2 3 4\n"},
        {3, RECTANGLE "f 1 2 3 4 # a quad\n"},
        {3, RECTANGLE "f 1 2 3 4"},
        {3, RECTANGLE "f -4 -3 -2 -1\nv 9 9 9\n"},
        {3, "f 1 2 3 4\n" RECTANGLE},
        {3, RECTANGLE "f 1 2 \\\r\n 3 4\n"},
        {3, RECTANGLE "vn 0 0 1\nvt 0.5\ns off\nf 1//1 2/1/1 3/1 4//\n"},
        {3, "v 0 0 0\r\nv\t15e-1 0 0 1\r  v +1.5 2. -0 1 0.5 0\r\n\r\nv 0 2 0\nf 1 2 3 4\r\n"},
        {3, RECTANGLE "l 1 2\np 1\nf 1 2\nf 1 2 2 3 4 1\n"},
        {0.005, "v 500000.01 5000000.01 0\nv 500000.11 5000000.01 0\nv 500000.11 5000000.11 0\n"
                "f 1 2 3\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ClvWorld) world = world_of(cases[i].text);
        clv_assert_near(clv_bsp_area(world->bsp), cases[i].area, 1e-9);
    }
}

static void test_concave_from_each_corner(void)
{
    for (int start = 0; start < 6; start++) {
        g_autoptr(GString) text =
            g_string_new("v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf");
        for (int i = 0; i < 6; i++)
            g_string_append_printf(text, " %d", (start + i) % 6 + 1);
        g_autoptr(ClvWorld) world = world_of(text->str);
        clv_assert_near(clv_bsp_area(world->bsp), 3, 1e-12);
    }
}

/* Four decimals leave each face bent by many times the tolerance. */
static void test_rounded_cube_far_away(void)
{
    const ClvVec3 axis = clv_normalize(clv_vec3(1, 2, 3));
    const ClvVec2 turn = clv_direction2(37);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 0; i < 8; i++) {
        const ClvVec3 corner = clv_box_corner((ClvBox){.max = clv_vec3(1, 1, 1)}, i);
        ClvVec3 point = clv_advance(clv_scale(corner, turn.x), clv_cross(axis, corner), turn.y);
        point = clv_advance(point, axis, clv_dot(axis, corner) * (1 - turn.x));
        g_string_append_printf(text, "v %.4f %.4f %.4f\n", point.x + 1e4, point.y + 1e4,
                               point.z + 1e4);
    }
    g_string_append(text, "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    g_autoptr(ClvScene) scene = clv_test_open(clv_test_write("cube.obj", text->str));
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        scene->settings.tree.splitter = splitter;
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        clv_assert_near(clv_bsp_area(world->bsp), 6, 0.006);
    }
}

static void test_speck_at_the_limit(void)
{
    g_autoptr(ClvWorld) world = world_of("v 900000000.0001 0 0\nv 900000000.0002 0.0001 0\n"
                                         "v 900000000 0.0001 0.0001\n"
                                         "v 900000000.0003 0.0002 0.00005\n"
                                         "f 1 2 3\nf 1 2 4\nf 2 3 4\n");
    g_assert_cmpuint(world->surfaces.faces.count, ==, 3);
}

static void check_refused(const char *path, const char *reason)
{
    g_autoptr(GError) error = nullptr;
    g_auto(ClvOpened) opened = {};
    g_assert_false(clv_open(path, nullptr, nullptr, &opened, &error));
    clv_assert_contains(error->message, reason);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv nan 2 0\nf 1 2 3 4\n", "a.obj: line 4: “nan”"},
        {"v 1e999 0 0\n", "line 1: “1e999” is not a finite"},
        {"v 1e10 0 0\n", "line 1: 1e+10 is beyond the limit"},
        {"\r\nv 0,5 0 0\n", "line 2: “0,5” is not a number: write a decimal point"},
        {"v 0 0\n", "line 1: a number is missing"},
        {"v0 0 0\n", "line 1: “v0” is not an OBJ statement"},
        {RECTANGLE "f 1 2 5\n", "line 5: a face needs “v” line 5, but there are only 4"},
        {RECTANGLE "f 1/1 2/1 3/1\n", "line 5: a face needs “vt” line 1"},
        {RECTANGLE "f 0 1 2\n", "line 5: “0” names no vertex"},
        {RECTANGLE "f -5 1 2\n", "“-5” names no vertex"},
        {RECTANGLE "f 1 2 4294967299\n", "“4294967299” names no vertex"},
        {RECTANGLE, "has no faces"},
        {"", "has no faces"},
        {"<html>\n", "line 1: “<html>” is not an OBJ statement"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused(clv_test_write("a.obj", cases[i][0]), cases[i][1]);
    check_refused(clv_test_write_bytes("a.obj", "\xff\xfev\0 \0", 6), "not UTF-8");
    check_refused(clv_test_path("absent.obj"), "absent.obj: No such file");
    check_refused(clv_test_write("a.txt", ""), "unknown kind of file");
    clv_test_write("folder.obj/a", "");
    check_refused(clv_test_path("folder.obj"), "not a regular file");
    clv_test_write("a.mtl", "newmtl m\nKd 0,5 0,5 0,5\n");
    check_refused(clv_test_write("a.obj", TEXTURED), "a.mtl: line 2");
}

static void test_up_axis(void)
{
    const char *path = clv_test_write("a.obj", "v 1 2 3\nv 0 0 0\nv 1 0 0\nf 1 2 3\n");
    for (ClvUp up = CLV_UP_USUAL; up <= CLV_UP_Z; up++) {
        g_auto(ClvOpened) opened = {};
        g_assert_true(clv_open(path, &(ClvOpenOptions){.up = up}, nullptr, &opened, nullptr));
        g_assert_false(opened.native);
        g_assert_true(clv_equal(opened.scene->objects.at[0]->mesh.geometry->points.at[0],
                                up == CLV_UP_Z ? clv_vec3(1, 2, 3) : clv_vec3(1, -3, 2)));
    }
}

static void test_objects_and_groups(void)
{
    g_autoptr(ClvWorld) groups = world_of(RECTANGLE "f 1 2 3\ng left wing\nf 1 3 4\ng empty\n");
    g_assert_cmpuint(groups->scene->objects.count, ==, 2);
    g_assert_cmpstr(groups->scene->objects.at[0]->name, ==, "a");
    g_assert_cmpstr(groups->scene->objects.at[1]->name, ==, "left wing");
    g_autoptr(ClvWorld) objects = world_of(RECTANGLE "o hall\ng x\nf 1 2 3\ng y\nf 1 3 4\n");
    g_assert_cmpuint(objects->scene->objects.count, ==, 1);
}

static ClvWorld *with_material(const char *statements)
{
    g_autofree char *text = g_strconcat("newmtl m\n", statements, "\n", nullptr);
    clv_test_write("a.mtl", text);
    return world_of(TEXTURED);
}

static const char *write_texture(const char *name, int channels)
{
    g_autoptr(GBytes) png = clv_encode_png((const uint8_t[]){10, 20, 30, 40}, 1, 1, channels);
    return clv_test_write_bytes(name, g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
}

static void test_materials(void)
{
    static const struct {
        const char *statements;
        double green;
        ClvFinish finish;
    } cases[] = {
        {"Kd 0.5", 0.5, CLV_FINISH_OPAQUE},
        {"Ka 1 1 1\n\tKd 0 0.25 1 # blue\nillum 2", 0.25, CLV_FINISH_OPAQUE},
        {"map_Kd solid.png", 1, CLV_FINISH_OPAQUE},
        {"Kd 0 0 0\nmap_Kd solid.png", 1, CLV_FINISH_OPAQUE},
        {"map_Kd clear.png", 1, CLV_FINISH_CUTOUT},
        {"Kd 1\nd 0.25", 1, CLV_FINISH_GLASS},
        {"Kd 1\nTr 0.75", 1, CLV_FINISH_GLASS},
        {"Kd 1\nd 1\nTr 0.75", 1, CLV_FINISH_OPAQUE},
    };
    write_texture("solid.png", 3);
    write_texture("clear.png", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ClvWorld) world = with_material(cases[i].statements);
        const ClvMaterial *material = clv_world_material(world, world->surfaces.faces.at);
        clv_assert_near(material->color.y, cases[i].green, 0);
        g_assert_cmpint(material->finish, ==, cases[i].finish);
        if (material->finish == CLV_FINISH_GLASS)
            clv_assert_near(material->opacity, 0.25, 0);
    }
}

static void test_texture_paths(void)
{
    static const char *const cases[][2] = {
        {"map_Kd Tex\\Wall.PNG", "tex/wall.png"},
        {"map_Kd C:\\Users\\Me\\Tex\\wall.png", "tex/wall.png"},
        {"map_Kd \"old wall.png\"", "old wall.png"},
        {"map_Kd old wall.png  ", "old wall.png"},
        {"map_Kd -s 2 2 a.png", "a.png"},
        {"map_Kd -clamp on -o 1 -bm 0.5 1 #2.png", "1 #2.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = write_texture(cases[i][1], 3);
        g_autoptr(ClvWorld) world = with_material(cases[i][0]);
        g_assert_cmpstr(clv_texture_path(world->scene->materials.at[0]->texture), ==, path);
    }
}

static void test_texture_coordinates(void)
{
    g_autoptr(ClvWorld) world = with_material("map_Kd -s 2 3 -o 0.5 0 a.png");
    const ClvVec2 uv = clv_uv_at(&world->surfaces.faces.at[0].uv, clv_vec3(1.5, 0, 2));
    clv_assert_near(clv_distance2(uv, clv_vec2(2.5, -2)), 0, 1e-12);
}

static void test_absent_files(void)
{
    g_auto(ClvOpened) opened = {};
    g_assert_true(clv_open(clv_test_write("a.obj", TEXTURED), nullptr, nullptr, &opened, nullptr));
    clv_assert_contains(opened.notes.at[0].message, "a.mtl");

    clv_opened_clear(&opened);
    clv_test_write("a.mtl", "");
    g_assert_true(clv_open(clv_test_path("a.obj"), nullptr, nullptr, &opened, nullptr));
    g_assert_cmpuint(opened.notes.count, ==, 1);
    clv_assert_contains(opened.notes.at[0].message, "no material library defines “m”");

    g_autoptr(ClvWorld) world = with_material("map_Kd lost.png");
    g_auto(ClvProblems) problems = {};
    clv_find_problems(world, nullptr, &problems);
    clv_assert_contains(problems.at[0].message, "lost.png");
    g_assert_cmpint(clv_texture_mipmaps(world->scene->materials.at[0]->texture)->n_levels, >, 1);
}

static ClvWorld *write_and_reopen(const ClvWorld *world, const char *name)
{
    g_autoptr(GError) error = nullptr;
    const char *path = clv_test_path(name);
    clv_obj_write(&(ClvExport){.scene = world->scene, .world = world}, path, &error);
    g_assert_no_error(error);
    return open_world(path);
}

static void test_export_looks_the_same(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'materials': [{'name': 'grid', 'texture': {'stock': 'grid'}},"
        " {'name': 'pane', 'finish': 'glass', 'opacity': 0.3, 'color': [0, 0.5, 1]},"
        " {'name': 'file', 'texture': '%s'}],"
        " 'objects': [{'type': 'room', 'outline': [[-150, -150], [150, -150], [0, 200]],"
        " 'bottom': -100, 'sides': [{'side': 'bottom', 'material': 'grid', 'rotation': 20}]}]",
        write_texture("my wall.png", 3));
    clv_test_add_soup(scene, &(ClvTestRandom){1}, 30, clv_vec3(0, 0, 0), 100);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvWorld) again = write_and_reopen(world, "my level #2.obj");
    const ClvRenderOptions options =
        clv_render_options_default((ClvPose){clv_vec3(0, -140, 50), 80, -25});
    g_auto(ClvFrame) before = clv_test_render(world, &options, 320, 200);
    g_auto(ClvFrame) after = clv_test_render(again, &options, 320, 200);
    clv_assert_near(clv_test_compare(&before, &after, 2).wrong, 0, 0.001);
}

static void test_export_keeps_names(void)
{
    static const char *const names[] = {"a \"b\" {c}\\ é <i>#1", "ends in \\", "666", "{fence"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ClvScene) scene = clv_scene_new();
        ClvObject *object =
            clv_object_new_polygon((ClvVec3[]){clv_axis(0), clv_axis(1), clv_axis(2)}, 3);
        object->name = g_strdup(names[i]);
        object->material = clv_scene_add_material(scene, clv_material_new(names[i]));
        clv_scene_add(scene, object);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        g_autoptr(ClvWorld) again = write_and_reopen(world, "a.obj");
        g_assert_cmpstr(again->scene->objects.at[0]->name, ==, names[i]);
        g_assert_cmpstr(again->scene->materials.at[0]->name, ==, names[i]);
    }
}

/* Names that OBJ cannot spell must not turn into one another. */
static void test_export_keeps_materials_apart(void)
{
    static const char *const names[] = {"a # 1", "a # 2", "a", " a", "a\n", "", "b\nc", "b c"};
    g_autoptr(ClvScene) scene = clv_scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        ClvMaterial *material = clv_material_new(names[i]);
        material->color.x = i / 8.0;
        clv_scene_add_material(scene, material);
    }
    clv_test_add_soup(scene, &(ClvTestRandom){1}, 16, clv_vec3(0, 0, 0), 10);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvWorld) again = write_and_reopen(world, "a.obj");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        clv_assert_near(clv_world_material(again, &again->surfaces.faces.at[2 * i])->color.x,
                        i / 8.0, 0);
}

static void test_damaged_files(void)
{
    static const char sound[] = TEXTURED "o second\nusemtl n\nf -1/-1 1/2/3 2/1 3/3 \\\n\n";
    clv_test_write("a.mtl", "newmtl m\nmap_Kd -s 2 2 a.png\n");
    ClvTestRandom random = {1};
    for (int i = 0; i < 2000; i++) {
        g_autofree char *text = g_strdup(sound);
        for (int change = 0; change < 2; change++)
            text[clv_test_integer(&random, 0, sizeof sound - 2)] =
                "0139-/\\# \nvf\0"[clv_test_integer(&random, 0, 12)];
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        const ClvSource source = {.name = "a.obj",
                                  .folder = clv_test_path("."),
                                  .bytes = bytes,
                                  .options = &(ClvOpenOptions){}};
        g_auto(ClvOpened) opened = {.scene = clv_scene_new()};
        if (clv_obj_read(&source, &opened, nullptr))
            clv_world_unref(clv_test_world(opened.scene));
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/obj/spellings", test_spellings);
    g_test_add_func("/obj/concave-from-each-corner", test_concave_from_each_corner);
    g_test_add_func("/obj/rounded-cube-far-away", test_rounded_cube_far_away);
    g_test_add_func("/obj/speck-at-the-limit", test_speck_at_the_limit);
    g_test_add_func("/obj/refusals", test_refusals);
    g_test_add_func("/obj/up-axis", test_up_axis);
    g_test_add_func("/obj/objects-and-groups", test_objects_and_groups);
    g_test_add_func("/obj/materials", test_materials);
    g_test_add_func("/obj/texture-paths", test_texture_paths);
    g_test_add_func("/obj/texture-coordinates", test_texture_coordinates);
    g_test_add_func("/obj/absent-files", test_absent_files);
    g_test_add_func("/obj/damaged-files", test_damaged_files);
    g_test_add_func("/obj/export-looks-the-same", test_export_looks_the_same);
    g_test_add_func("/obj/export-keeps-names", test_export_keeps_names);
    g_test_add_func("/obj/export-keeps-materials-apart", test_export_keeps_materials_apart);
    return g_test_run();
}
