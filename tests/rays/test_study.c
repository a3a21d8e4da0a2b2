/* The probe, the comparison, their commands, and what the two lessons promise. */
#include "spatial/dynamic.h"
#include "study/compare.h"
#include "study/probe.h"
#include "support.h"

/* Along +X from (10, 128, 64): glass at 60, a mirror at 200, and back to the wall at 0. */
static const char hall[] =
    "'materials': [{'name': 'm', 'finish': 'mirror'}, {'name': 'g', 'finish': 'glass'}],"
    "'objects': ["
    "{'type': 'room', 'name': 'Hall', 'outline': [[0, 0], [256, 0], [256, 256], [0, 256]],"
    " 'bottom': 0, 'top': 128},"
    "{'type': 'polygon', 'vertices': [[60, 99, 9], [60, 128, 99], [60, 160, 9]], 'material': 'g'},"
    "{'type': 'polygon', 'vertices': [[200, 99, 9], [200, 128, 99], [200, 160, 9]], 'material': "
    "'m'},"
    "{'type': 'light', 'position': [120, 20, 64], 'range': 500}]";

static void check_story(const ClvProbe *probe)
{
    g_autoptr(GString) rays = g_string_new(nullptr);
    CLV_EACH(ray, &probe->rays) {
        g_string_append_printf(rays, "%c%.0f ", "csbp"[ray->kind], fabs(ray->to.x));
        g_assert_cmpint(probe->steps.at[ray->first_step].kind, ==, ray->kind);
    }
    g_assert_cmpstr(rays->str, ==, "c60 p200 s120 b0 s120 b0 s120 ");
    uint64_t visits = 0, tests = 0;
    CLV_EACH(step, &probe->steps) {
        visits += step->kind == CLV_PROBE_VISIT;
        tests += step->kind == CLV_PROBE_TEST;
        g_assert_true(*step->sentence && isfinite(clv_distance(step->from, step->to)));
        if (step->kind == CLV_PROBE_HIT && step->to.x < 1)
            clv_assert_contains(step->sentence, "“Hall”");
    }
    g_assert_cmpuint(visits, ==, probe->n_visits);
    g_assert_cmpuint(tests, ==, probe->n_tests);
}

static void test_probe(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene("%s", hall);
    scene->materials.at[0]->two_sided = scene->materials.at[1]->two_sided = false;
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    const ClvRenderOptions options = clv_render_options_default((ClvPose){.yaw = 0});
    const ClvRay ray = {clv_vec3(10, 128, 64), clv_axis(0), 0, HUGE_VAL};
    for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++) {
        g_autoptr(ClvIndex) index =
            clv_index_build(&world->surfaces.polygons, world->surfaces.tolerance,
                            &(ClvIndexSettings){.type = type, .leaf_size = 1}, nullptr, nullptr);
        g_autoptr(ClvProbe) probe = clv_probe_new(world, index, &options, &ray);
        check_story(probe);
    }
}

static void test_giving_up(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene("%s", hall);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvComparison) comparison = clv_comparison_new(world, nullptr, nullptr);
    const ClvTable *const tables[] = {&clv_splitter_table, &clv_index_table};
    clv_comparison_set_patience(comparison, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_auto(ClvTableRow) slow = {}, stopped = {};
        g_autoptr(GError) error = nullptr;
        g_assert_true(tables[i]->measure(comparison, 0, nullptr, &slow, nullptr));
        clv_assert_contains(slow.failure, "Given up");
        g_assert_false(
            tables[i]->measure(comparison, 0, &(ClvJob){.cancelled = true}, &stopped, &error));
        g_assert_error(error, CLV_ERROR, CLV_ERROR_CANCELLED);
    }
}

static void test_compare_command(void)
{
    clv_test_write("hall.cleave", clv_test_scene_text(hall));
    const ClvTestRun run = clv_test_cli("compare", "hall.cleave", "--json");
    const json_t *splitters = json_object_get(run.json, "splitters");
    const json_t *indexes = json_object_get(run.json, "indexes");
    g_assert_cmpuint(json_array_size(splitters), ==, CLV_N_SPLITTERS);
    g_assert_cmpuint(json_array_size(indexes), ==, CLV_N_INDEXES);
    for (int i = 0; i < CLV_N_SPLITTERS; i++) {
        const json_t *row = json_array_get(splitters, i);
        const json_t *built =
            clv_test_cli("build", "hall.cleave", "--json", "--splitter", clv_splitters[i].name)
                .json;
        const json_t *histogram = json_object_get(row, "depth_histogram");
        double nodes = 0;
        for (size_t bin = 0; bin < json_array_size(histogram); bin++)
            nodes += json_number_value(json_array_get(histogram, bin));
        clv_assert_near(nodes, clv_test_number(built, "nodes"), 0);
        clv_assert_near(clv_test_number(row, "splits"), clv_test_number(built, "splits"), 0);
    }
    clv_assert_near(clv_test_number(json_array_get(indexes, CLV_INDEX_BRUTE), "tests_per_ray"), 8,
                    0);

    clv_test_write("empty.cleave", clv_test_scene_text("'objects': []"));
    g_assert_nonnull(clv_test_cli("compare", "empty.cleave", "--json").json);
    clv_assert_contains(clv_test_cli("compare", "empty.cleave").out, "loose-quadtree");
}

static void test_trace_command(void)
{
    clv_test_write("hall.cleave", clv_test_scene_text(hall));
    clv_test_write("rays", "10,128,64,5,0,0\n100,128,64,-1,0,0\n-9,9,9,0,0,1\n9,9,500,0,0,-1\n");
    for (int i = 0; i < CLV_N_INDEXES; i++) {
        const ClvTestRun run = clv_test_cli("trace", "hall.cleave", "--rays", "rays", "-o", "hits",
                                            "--index", clv_indexes[i].name, "--json");
        g_assert_cmpstr(clv_test_read("hits"), ==, "50\n40\n-1\n372\n");
        g_assert_cmpfloat(clv_test_number(run.json, "bytes"), >, 0);
        g_assert_cmpfloat(clv_test_number(run.json, "mrays_per_s"), >, 0);
    }
    g_assert_cmpint(clv_test_cli("trace", "hall.cleave").status, ==, 2);
    g_assert_cmpint(clv_test_cli("trace", "hall.cleave", "--rays", "rays", "-o", "rays").status, ==,
                    2);
    g_assert_cmpint(clv_test_cli("trace", "hall.cleave", "--rays", "rays", "--index", "x").status,
                    ==, 2);
    clv_test_write("still", "0,0,0,1,0,0\n1,2,3,0,0,0\n");
    const ClvTestRun still = clv_test_cli("trace", "hall.cleave", "--rays", "still");
    g_assert_cmpint(still.status, ==, 1);
    clv_assert_contains(still.err, "still: ray 2");
}

static void test_rays_from_spreadsheets(void)
{
    static const char *const clear[] = {"OX;OY;OZ;DX;DY;DZ\r\n10.5;128;64;5;0;0\r\n;;;;;\r\n",
                                        "10.5\t128\t64\t5\t0\t0", "1.05e+01 128 64 5 0 0\n",
                                        "\"10.5\",\"128\",\"64\",\"5\",\"0\",\"0\",,\n"};
    static const char *const unclear[] = {"10,5;128,5;64,5",      "10,5 128,5 64,5",
                                          "10;128;64;5;0;0,5",    "10,128,64,5,0-1",
                                          "0\t\t10\t0\t0\t-1\t7", "dx,dy,dz,ox,oy,oz"};
    clv_test_write("hall.cleave", clv_test_scene_text(hall));
    for (size_t i = 0; i < G_N_ELEMENTS(clear); i++) {
        clv_test_write("rays", clear[i]);
        g_assert_cmpint(clv_test_cli("trace", "hall.cleave", "--rays", "rays", "-o", "hits").status,
                        ==, 0);
        g_assert_cmpstr(clv_test_read("hits"), ==, "49.5\n");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(unclear); i++) {
        clv_test_write("rays", unclear[i]);
        clv_assert_contains(clv_test_cli("trace", "hall.cleave", "--rays", "rays").err, unclear[i]);
    }
}

static void test_render_command(void)
{
    clv_test_write("hall.cleave", clv_test_scene_text(hall));
    const ClvTestRun run = clv_test_cli("render", "hall.cleave", "-o", "a.png", "--size", "64x48",
                                        "--visibility", "raytrace", "--heat-map", "kd", "--json");
    g_assert_cmpfloat(clv_test_number(run.json, "heat_mean"), >=, 2);
    g_assert_cmpint(clv_test_cli("render", "hall.cleave", "-o", "a.png", "--samples", "4").status,
                    ==, 2);
}

static ClvScene *open_lesson(const char *name)
{
    g_autofree char *path = g_build_filename(CLV_TEST_LESSONS, name, nullptr);
    return clv_test_open(path);
}

static double tests_per_ray(ClvComparison *comparison, ClvIndexType type)
{
    g_auto(ClvTableRow) row = {};
    g_assert_true(clv_index_table.measure(comparison, (int)type, nullptr, &row, nullptr));
    int column = 0;
    while (!g_str_equal(clv_index_table.columns[column].key, "tests_per_ray"))
        column++;
    return row.values[column];
}

static void test_grid_lesson(void)
{
    g_autoptr(ClvScene) scene = open_lesson("grid-defeated.cleave");
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvComparison) comparison = clv_comparison_new(world, nullptr, nullptr);
    g_assert_cmpfloat(tests_per_ray(comparison, CLV_INDEX_GRID), >,
                      100 * tests_per_ray(comparison, CLV_INDEX_BVH));
}

/* Drags the crate to and fro over the middle of the hall. */
static int count_refilings(const ClvScene *scene, ClvIndexType type)
{
    g_autoptr(ClvDynamic) tree =
        clv_dynamic_new(&(ClvIndexSettings){.type = type}, clv_scene_bounds(scene));
    uint32_t crate = 0;
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        clv_dynamic_place(tree, i, scene->objects.at[i]->bounds);
        crate = g_strcmp0(scene->objects.at[i]->name, "Crate") == 0 ? i : crate;
    }
    const ClvBox box = scene->objects.at[crate]->bounds;
    int count = 0;
    for (int i = 0; i < 60; i++) {
        const ClvVec3 step = clv_vec3(32 - 32 * cos(i / 3.0), 0, 0);
        count += clv_dynamic_place(tree, crate,
                                   (ClvBox){clv_add(box.min, step), clv_add(box.max, step)});
    }
    return count;
}

static void test_octree_lesson(void)
{
    g_autoptr(ClvScene) scene = open_lesson("loose-octree.cleave");
    g_assert_cmpint(count_refilings(scene, CLV_INDEX_OCTREE), >, 10);
    g_assert_cmpint(count_refilings(scene, CLV_INDEX_LOOSE_OCTREE), ==, 0);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/study/probe", test_probe);
    g_test_add_func("/study/giving-up", test_giving_up);
    g_test_add_func("/study/compare-command", test_compare_command);
    g_test_add_func("/study/trace-command", test_trace_command);
    g_test_add_func("/study/rays-from-spreadsheets", test_rays_from_spreadsheets);
    g_test_add_func("/study/render-command", test_render_command);
    g_test_add_func("/study/grid-lesson", test_grid_lesson);
    g_test_add_func("/study/octree-lesson", test_octree_lesson);
    return g_test_run();
}
