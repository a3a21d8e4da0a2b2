/* The Edit menu, the properties and the materials. */
#include "desk.h"
#include "editor/materials.h"
#include "editor/paste.h"
#include "editor/properties.h"

#define TRIANGLE "{'type': 'block', 'outline': [[0, 0], [128, 0], [0, 64]]}"
#define QUAD "{'type': 'polygon', 'vertices': [[0, 0, 8], [64, 0, 8], [64, 64, 8], [0, 64, 8]]}"
#define LIGHT "{'type': 'light', 'position': [8, 8, 64]}"

static const ClvProperty *property(const char *title)
{
    for (size_t i = 0; i < clv_n_properties; i++)
        if (g_str_equal(clv_properties[i].title, title))
            return &clv_properties[i];
    g_assert_not_reached();
}

static ClvVec3 area_vector(const ClvObject *polygon)
{
    return clv_winding_area_vector(
        (ClvWinding){polygon->polygon.points.at, polygon->polygon.points.count});
}

static void test_transforms(void)
{
    static const char *const cases[][2] = {
        {"nudge-left", "-16,0 112,0 -16,64"},   {"nudge-right", "16,0 144,0 16,64"},
        {"nudge-north", "0,16 128,16 0,80"},    {"nudge-south", "0,-16 128,-16 0,48"},
        {"mirror-x", "128,0 0,0 128,64"},       {"mirror-y", "0,64 128,64 0,0"},
        {"rotate-left", "96,-32 96,96 32,-32"}, {"rotate-right", "32,96 32,-32 96,96"},
    };
    ClvWorkspace *desk = clv_desk_new(TRIANGLE);
    g_assert_false(clv_edit_run(desk, "mirror-x"));
    clv_desk_run(desk, "select-all");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        clv_desk_run(desk, cases[i][0]);
        g_assert_cmpstr(clv_desk_corners(desk, 0), ==, cases[i][1]);
        clv_workspace_travel(desk, CLV_UNDO);
    }
    clv_desk_run(desk, "nudge-up");
    clv_desk_run(desk, "nudge-up");
    clv_desk_run(desk, "nudge-down");
    clv_assert_near(clv_desk_object(desk, 0)->bounds.min.z, 16, 0);
}

/* By the divergence theorem, so it is positive only if the faces look outward. */
static double volume(ClvWorkspace *desk)
{
    g_autoptr(ClvWorld) world = clv_test_world(clv_desk_scene(desk));
    double sum = 0;
    for (uint32_t i = 0; i < world->surfaces.faces.count; i++) {
        const ClvWinding face = clv_polygons_winding(&world->surfaces.polygons, i);
        sum += clv_dot(clv_normalize(clv_winding_area_vector(face)), face.points[0]) *
               clv_winding_area(face) / 3;
    }
    return sum;
}

static void test_mirrored_faces(void)
{
    for (int kind = 0; kind < 3; kind++) {
        ClvWorkspace *desk = clv_desk_new(kind < 2 ? TRIANGLE : "");
        clv_desk_run(desk, "select-all");
        if (kind == 1)
            clv_desk_run(desk, "convert");
        if (kind == 2) {
            clv_tools_choose(desk, CLV_TOOL_SHAPE);
            desk->tools.settings.generator = CLV_GENERATOR_CONE;
            clv_desk_drag(desk, 0, 0, 128, 64);
        }
        const double before = volume(desk);
        g_assert_cmpfloat(before, >, 1e5);
        clv_desk_run(desk, "mirror-x");
        clv_assert_near(volume(desk), before, 1e-3);
    }
}

static void test_booleans(void)
{
    static const struct {
        const char *command;
        double area;
    } cases[] = {{"union", 28672}, {"subtract", 12288}, {"intersect", 4096}};
    ClvWorkspace *desk = clv_desk_new(CLV_SQUARE(
        "block", 0, 0, 128, 128, "") "," CLV_PILLAR "," CLV_SQUARE("block", 512, 0, 576, 64, ""));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        clv_desk_select(desk, 1, 2);
        clv_desk_run(desk, cases[i].command);
        g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 3");
        clv_assert_near(clv_outline_area(&clv_desk_object(desk, 0)->prism.outline), cases[i].area,
                        0);
        clv_workspace_travel(desk, CLV_UNDO);
    }
    clv_desk_select(desk, 1, 3);
    clv_desk_run(desk, "intersect");
    clv_assert_contains(clv_desk_told(desk), "Nothing");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2 3*");
}

/* Shapes that do not touch would only lose their own heights and materials. */
static void test_union_of_strangers(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR "," CLV_SQUARE(
        "room", 512, 0, 576, 64, ", 'top': 300") "," CLV_SQUARE("room", 576, 0, 640, 64, ""));
    clv_desk_select(desk, 1, 2);
    clv_desk_run(desk, "union");
    clv_assert_contains(clv_desk_told(desk), "do not touch");
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
    clv_desk_run(desk, "select-all");
    clv_desk_run(desk, "union");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2*");
    clv_assert_near(clv_distance(clv_desk_object(desk, 1)->bounds.max, clv_vec3(640, 64, 300)), 0,
                    0);
}

static void test_list(void)
{
    static const char *const cases[][2] = {
        {"order-earlier", "2* 1 4* 3 5"},
        {"order-later", "1 3 2* 5 4*"},
        {"order-first", "2* 4* 1 3 5"},
        {"order-last", "1 3 5 2* 4*"},
        {"delete", "1 3 5"},
        {"delete-objects", "1 3 5"},
        {"duplicate", "1 2 3 4 5 6* 7*"},
    };
    ClvWorkspace *desk = clv_desk_new(LIGHT "," LIGHT "," LIGHT "," LIGHT "," LIGHT);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        clv_desk_select(desk, 2, 4);
        clv_desk_run(desk, cases[i][0]);
        g_assert_cmpstr(clv_desk_ids(desk), ==, cases[i][1]);
        clv_workspace_travel(desk, CLV_UNDO);
    }
    clv_edit_rename(desk, 1, "<Lamp>");
    g_assert_cmpstr(clv_desk_object(desk, 0)->name, ==, "<Lamp>");
    clv_edit_toggle_hidden(desk, 1);
    clv_desk_select(desk, 2);
    clv_desk_run(desk, "hide");
    clv_edit_toggle_locked(desk, 3);
    clv_desk_run(desk, "select-all");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3 4* 5*");
    clv_desk_run(desk, "show-all");
    g_assert_false(clv_desk_object(desk, 0)->hidden || clv_desk_object(desk, 1)->hidden);
    clv_desk_run(desk, "save-camera");
    g_assert_true(clv_equal(clv_desk_object(desk, 5)->camera.position, desk->eye.position));
}

static void test_locked(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_SQUARE("room", 0, 0, 512, 512, ", 'locked': true"));
    clv_desk_select(desk, 1);
    clv_desk_selection(desk)->side = (ClvSideRef){1, CLV_TOP, false};
    static const char *const commands[] = {"delete", "nudge-up", "mirror-x", "paint-objects"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        clv_edit_run(desk, commands[i]);
    clv_materials_apply(desk, false);
    clv_property_write(desk, property("Top"), (double[3]){64});
    clv_desk_drag(desk, 512, 512, 600, 600);
    g_assert_cmpstr(clv_desk_step(desk), ==, "");
}

static void test_paste(void)
{
    ClvWorkspace *from = clv_desk_new(CLV_HALL "," CLV_PILLAR), *to = clv_desk_new(LIGHT);
    clv_materials_add_images(from,
                             (const char *[]){clv_desk_image("a/wall.png", 0xff0000), nullptr});
    clv_materials_add_images(to, (const char *[]){clv_desk_image("b/wall.png", 0x00ff00), nullptr});
    clv_desk_select(from, 2);
    clv_desk_run(from, "paint-objects");
    g_autoptr(ClvScene) copy = clv_copy_selection(from);
    clv_paste(to,
              (ClvPaste){.text = g_string_free(clv_copy_to_text(copy), FALSE), .shift = {-64, 0}},
              "Paste");
    g_assert_cmpstr(clv_desk_ids(to), ==, "1 2*");
    g_assert_cmpstr(clv_desk_corners(to, 1), ==, "0,64 128,64 128,192 0,192");
    const ClvMaterial *material =
        clv_desk_scene(to)->materials.at[clv_desk_object(to, 1)->material];
    g_assert_cmpstr(clv_texture_path(material->texture), ==, clv_test_path("a/wall.png"));
}

static void test_properties(void)
{
    ClvWorkspace *desk =
        clv_desk_new(CLV_HALL "," CLV_SQUARE("block", 64, 64, 192, 192, ", 'top': 32") "," LIGHT);
    double values[3];
    clv_desk_run(desk, "select-all");
    g_assert_true(clv_property_read(desk, property("Top"), values) && isnan(values[0]));
    g_assert_false(clv_property_read(desk, property("Yaw"), values));
    clv_property_write(desk, property("Top"), (double[3]){100});
    g_assert_true(clv_property_read(desk, property("Top"), values) && values[0] == 100);
    clv_property_write(desk, property("Top Slope"), (double[3]){0.5, NAN});
    clv_assert_near(clv_desk_object(desk, 0)->bounds.max.z, 356, 0);
    clv_assert_near(clv_desk_object(desk, 1)->bounds.max.z, 164, 0);
    g_assert_cmpstr(clv_desk_step(desk), ==, "Change Top Slope");

    /* No file could hold a slope as steep as this would make. */
    clv_edit_transform(desk, clv_transform_scale(clv_vec3(1e-4, 1, 1)), "Scale");
    clv_assert_contains(clv_desk_told(desk), "limit");
    g_assert_cmpstr(clv_desk_step(desk), ==, "Change Top Slope");
}

static void test_corner_table(void)
{
    ClvWorkspace *desk = clv_desk_new(QUAD);
    clv_desk_select(desk, 1);
    clv_desk_run(desk, "flip");
    g_assert_cmpfloat(area_vector(clv_desk_object(desk, 0)).z, <, 0);
    clv_workspace_travel(desk, CLV_UNDO);

    double values[CLV_CORNER_COLUMNS];
    clv_polygon_write_corner(desk, 1, 2, 3, 7);
    clv_polygon_read_corner(clv_desk_scene(desk), clv_desk_object(desk, 0), 2, values);
    g_assert_true(values[0] == 64 && values[2] == 8 && values[3] == 7);

    clv_polygon_write_corner(desk, 1, 2, 2, 40);
    clv_assert_contains(clv_desk_told(desk), "2 triangles");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2*");
    for (uint32_t i = 0; i < 2; i++)
        g_assert_cmpfloat(area_vector(clv_desk_object(desk, i)).z, >, 0);
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_cmpstr(clv_desk_corners(desk, 0), ==, "0,0 64,0 64,64 0,64");
}

static void test_materials(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    const char *const paths[] = {clv_desk_image("red.png", 0xff0000),
                                 clv_test_write("notes.png", "text"), nullptr};
    clv_materials_add_images(desk, paths);
    clv_assert_contains(clv_desk_told(desk), "notes.png");
    g_assert_cmpstr(clv_tools_material(desk)->name, ==, "red");

    clv_desk_select(desk, 1);
    clv_desk_click(desk, 100, 0, 0);
    clv_desk_run(desk, "paint-face");
    g_assert_cmpint(clv_object_skin(clv_desk_object(desk, 0), CLV_FIRST_WALL).paint.material, ==,
                    0);
    clv_edit_set_upper(desk, 64);
    g_assert_true(clv_object_skin(clv_desk_object(desk, 0), CLV_FIRST_WALL).has_upper);

    ClvMaterial *renamed = clv_material_copy(clv_tools_material(desk));
    renamed->name[0] = 'b';
    clv_materials_update(desk, renamed);
    g_assert_cmpuint(clv_desk_scene(desk)->materials.count, ==, 1);
    g_assert_cmpstr(clv_desk_scene(desk)->materials.at[0]->name, ==, "bed");

    clv_materials_set_reference(desk, paths[0], clv_scene_bounds(clv_desk_scene(desk)));
    g_assert_true(clv_equal2(clv_desk_scene(desk)->settings.reference.centre, clv_vec2(256, 256)));
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_null(clv_desk_scene(desk)->settings.reference.image);
}

static void test_problems(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    clv_desk_select(desk, 2);
    clv_property_write(desk, property("Top"), (double[3]){-64});
    clv_desk_type(desk, "\033");
    clv_desk_wait(clv_document_problems(desk->document)->count > 0);
    clv_workspace_visit(desk, &clv_document_problems(desk->document)->at[0]);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2*");
    clv_workspace_travel(desk, CLV_UNDO);
    clv_desk_wait(clv_document_problems(desk->document)->count == 0);
}

static void test_locked_is_told(void)
{
    ClvWorkspace *desk =
        clv_desk_new(CLV_HALL "," CLV_SQUARE("block", 0, 0, 8, 8, ", 'locked': true"));
    clv_desk_select(desk, 1, 2);
    clv_desk_run(desk, "nudge-up");
    clv_assert_contains(clv_desk_told(desk), "1 object is locked");
    clv_desk_run(desk, "delete");
    clv_assert_contains(clv_desk_told(desk), "1 object is locked");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "2*");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/commands/transforms", test_transforms);
    g_test_add_func("/commands/mirrored-faces", test_mirrored_faces);
    g_test_add_func("/commands/booleans", test_booleans);
    g_test_add_func("/commands/union-of-strangers", test_union_of_strangers);
    g_test_add_func("/commands/list", test_list);
    g_test_add_func("/commands/locked", test_locked);
    g_test_add_func("/commands/paste", test_paste);
    g_test_add_func("/commands/properties", test_properties);
    g_test_add_func("/commands/corner-table", test_corner_table);
    g_test_add_func("/commands/materials", test_materials);
    g_test_add_func("/commands/problems", test_problems);
    g_test_add_func("/commands/locked-is-told", test_locked_is_told);
    return g_test_run();
}
