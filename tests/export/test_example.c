/* The manual's program, compiled against exported headers, must answer as Cleave does. */
#include "helpers.h"
#include "tree/walk.h"

constexpr int QUERIES = 40;

static void drop_repeats(ClvIndices *faces)
{
    uint32_t kept = 0;
    CLV_EACH(face, faces)
        if (kept == 0 || faces->at[kept - 1] != *face)
            faces->at[kept++] = *face;
    faces->count = kept;
}

static void check_order(const ClvWorld *world, ClvVec3 eye, char *answer)
{
    CLV_AUTO_ARRAY ClvIndices fragments = {}, expected = {}, listed = {};
    clv_tree_order_fragments(clv_bsp_inspected(world->bsp), (ClvEye){eye, 1}, &fragments);
    CLV_EACH(fragment, &fragments)
        if (clv_world_fragment_face(world, *fragment)->two_sided ||
            clv_plane_distance(clv_bsp_fragment_plane(world->bsp, *fragment), eye) > 0)
            clv_array_push(&expected, world->bsp->fragments[*fragment].face);
    while (*answer == ' ')
        clv_array_push(&listed, strtoul(answer, &answer, 10));
    drop_repeats(&expected);
    drop_repeats(&listed);
    g_assert_cmpuint(expected.count, >, 0);
    g_assert_cmpmem(listed.at, (int)(listed.count * sizeof(uint32_t)), expected.at,
                    (int)(expected.count * sizeof(uint32_t)));
}

/* Gives the contents that the program found. */
static int check_query(const ClvExport *export, ClvVec3 start, ClvVec3 end)
{
    const ClvWorld *world = export->world;
    const ClvVec3 a = export->y_up ? clv_vec3(start.x, start.z, -start.y) : start;
    const ClvVec3 b = export->y_up ? clv_vec3(end.x, end.z, -end.y) : end;
    g_auto(GStrv) lines = g_strsplit(
        run_command("./program %.17g %.17g %.17g %.17g %.17g %.17g", a.x, a.y, a.z, b.x, b.y, b.z),
        "\n", 0);
    g_assert_cmpuint(g_strv_length(lines), ==, 4);

    const int state = clv_name_find(clv_state_names, CLV_N_STATES, lines[0] + strlen("contents: "));
    if (state != CLV_STATE_UNKNOWN || !world->bsp->settings.walls_only)
        g_assert_cmpint(state, ==, clv_world_state_at(world, start));
    ClvHit hit;
    if (clv_bsp_cast(world->bsp, &(ClvRay){start, clv_sub(end, start), 0, 1}, nullptr, nullptr,
                     &hit))
        clv_assert_near(g_ascii_strtod(lines[1] + strlen("hit: "), nullptr), hit.t, 1e-8);
    else
        g_assert_cmpstr(lines[1], ==, "hit: none");
    check_order(world, start, lines[2] + strlen("faces:"));
    return state;
}

static void test_answers(const void *data)
{
    const int options = GPOINTER_TO_INT(data);
    g_autoptr(ClvWorld) world = world_of(HALL, options & 8);
    const ClvExport export = {
        .world = world, .triangles = options & 1, .clockwise = options & 2, .y_up = options & 4};
    write_export(export, CLV_WRITES_TREE, "level.h");
    compile_program(clv_test_read(EXAMPLES "/engine.c"), "");

    ClvTestRandom random = {options + 1};
    const ClvBox box = clv_box_grow(world->bsp->tree.bounds, 10);
    for (int i = 0; i < QUERIES; i++) {
        const ClvVec3 start = clv_test_point(&random, box);
        check_query(&export, start, clv_test_point(&random, box));
    }
    const ClvVec3 end = clv_vec3(21, 143, 17);
    /* A cell of Walls Only reaches above the pillar. */
    g_assert_cmpint(check_query(&export, clv_vec3(71, 69, 33), end), ==,
                    options & 8 ? CLV_STATE_UNKNOWN : CLV_STATE_SOLID);
    g_assert_cmpint(check_query(&export, clv_vec3(-9, 69, 33), end), ==, CLV_STATE_OUTSIDE);
}

static void test_empty_scene(void)
{
    g_autoptr(ClvWorld) world = world_of("'objects': []", false);
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "level.h");
    compile_program(clv_test_read(EXAMPLES "/engine.c"), "-O2");
    g_assert_cmpstr(run_command("./program 0 0 0 1 1 1"), ==,
                    "contents: unknown\nhit: none\nfaces:\n");
}

static void test_manual(void)
{
    const char *scene = EXAMPLES "/level.cleave";
    g_assert_cmpint(clv_test_cli("build", scene, "--splitter", "first", "-o", "level.h").status, ==,
                    0);
    g_assert_cmpstr(clv_test_read("level.h"), ==, clv_test_read(EXAMPLES "/level.h"));
    compile_program(clv_test_read(EXAMPLES "/engine.c"), "-DCLEAVE_REAL=float");
    /* The pillar begins 64 along a segment of 192. */
    clv_assert_contains(run_command("./program 32 128 48 224 128 48"),
                        "contents: air\nhit: 0.333333333\n");
}

static void test_two_trees(void)
{
    g_autoptr(ClvWorld) world = world_of(HALL, false);
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "a.h");
    write_export((ClvExport){.world = world, .y_up = true}, CLV_WRITES_TREE, "b.h");
    compile_program(
        "#include \"a.h\"\n#include \"a.h\"\n#define CLEAVE_TREE other\n#include \"b.h\"\n"
        "#include <stdio.h>\n"
        "int main(void) { printf(\"%g %g\", cleave_tree.lights->position[2],"
        " other.lights->position[2]); }\n",
        "");
    g_assert_cmpstr(run_command("./program"), ==, "30 -20");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        int options;
    } cases[] = {{"/example/usual", 0}, {"/example/triangles", 1},  {"/example/clockwise", 2},
                 {"/example/y-up", 4},  {"/example/walls-only", 8}, {"/example/all", 15}};
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].path, GINT_TO_POINTER(cases[i].options), test_answers);
    g_test_add_func("/example/empty-scene", test_empty_scene);
    g_test_add_func("/example/manual", test_manual);
    g_test_add_func("/example/two-trees", test_two_trees);
    return g_test_run();
}
