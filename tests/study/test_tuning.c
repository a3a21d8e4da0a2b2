/* Pins and view options: what applies, what is reported, and what a file keeps. */
#include "io/scene_file.h"
#include "scene/problems.h"
#include "study/options.h"
#include "support.h"

/* Wall 1 is the plane x = 0, with wall 2 in front of it and wall 3 behind; 4 is a floor. */
#define OBJECTS                                                                                    \
    "'objects': ["                                                                                 \
    "{'type': 'polygon', 'vertices': [[0, 0, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1]]},"               \
    "{'type': 'polygon', 'vertices': [[2, 0, 0], [2, 1, 0], [2, 1, 1], [2, 0, 1]]},"               \
    "{'type': 'polygon', 'vertices': [[-2, 0, 0], [-2, 1, 0], [-2, 1, 1], [-2, 0, 1]]},"           \
    "{'type': 'polygon', 'vertices': [[-3, 0, 0], [3, 0, 0], [3, 1, 0], [-3, 1, 0]]}]"

#define ROOT "{'path': '', 'object': 1}, "

static void test_stale_pins(void)
{
    static const struct {
        const char *pins, *reported;
        bool walls_only;
    } cases[] = {
        {ROOT "{'path': 'f', 'object': 2}, {'path': 'b', 'object': 4}", "", false},
        {"{'path': '', 'object': 9}", "The pin at the root no longer applies", false},
        {"{'path': '', 'object': 1, 'side': 1}", "at the root", false},
        {"{'path': '', 'object': 1, 'piece': 7}", "", false},
        {ROOT "{'path': 'f', 'object': 3}", "“f”", false},
        {ROOT "{'path': 'ff', 'object': 2}", "“ff”", false},
        {"{'path': '', 'object': 4}, {'path': 'b', 'plane': [1, 0, 0, 0]}", "“b”", false},
        {ROOT "{'path': 'b', 'object': 4}", "“b”", true},
        {"{'path': '', 'plane': [0, 0, 1, 0.5]}", "at the root", true},
        {"{'path': '', 'plane': [0, 1, 0, 99]}", "", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ClvScene) scene =
            clv_test_scene("'tree': {'walls_only': %s, 'pins': [%s]}, " OBJECTS,
                           cases[i].walls_only ? "true" : "false", cases[i].pins);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        g_auto(ClvProblems) problems = {};
        clv_find_problems(world, nullptr, &problems);
        int count = 0;
        CLV_EACH(problem, &problems) {
            if (g_str_equal(problem->kind, "pin")) {
                clv_assert_contains(problem->message, cases[i].reported);
                count++;
            }
        }
        g_assert_cmpint(count, ==, *cases[i].reported != '\0');
    }
}

static void test_saved(void)
{
    ClvOptions options = {}, reopened = {};
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        const ClvOptionKind *kind = &clv_options[option];
        if (kind->scope == CLV_OPTION_OF_SCENE)
            options.at[option] = kind->n_choices > 0            ? kind->n_choices - 1
                                 : clv_option_is_number(option) ? 5.25
                                                                : !kind->usual;
    }
    g_autoptr(ClvScene) scene = clv_test_scene(OBJECTS);
    ClvSettings *settings = &scene->settings;
    settings->tree = (ClvBspSettings){.weights = {0, 0.1, 3}, .candidates = 2, .walls_only = true};
    clv_array_push(&settings->tree.pins, {.plane = {clv_normalize(clv_vec3(7, 1, 0)), 1.0 / 3}});
    clv_array_push(&settings->tree.pins, {.path = "b", .object = 3});
    /* An eye that is all zero must be written too. */
    settings->lesson = (ClvLesson){
        .note = g_strdup("“Two”\nlines"), .view = clv_options_to_text(&options), .step = 7};
    const char *path = clv_test_path("lesson.cleave");
    g_assert_true(clv_scene_write(&(ClvExport){.scene = scene}, path, nullptr));

    g_autoptr(ClvScene) again = clv_test_open(path);
    g_assert_true(clv_settings_equal(&again->settings, settings));
    clv_options_reset(&reopened, CLV_OPTION_OF_SCENE);
    clv_options_parse(&reopened, again->settings.lesson.view);
    g_assert_cmpmem(&reopened, sizeof reopened, &options, sizeof options);
    g_autoptr(ClvWorld) world = clv_test_world(again);
    const ClvBspNode *root = world->bsp->nodes;
    g_assert_cmpfloat(root->plane.offset, ==, 1.0 / 3);
    g_assert_cmpuint(world->bsp->nodes[root->children[CLV_BACK_CHILD]].splitter, ==, 2);
}

/* First Face takes walls 1, 2 and 3, each of which cuts the floor, and then its four parts. */
static void test_compare(void)
{
    clv_test_write("a.cleave", clv_test_scene_text(OBJECTS));
    clv_test_write("walls.cleave", clv_test_scene_text("'tree': {'walls_only': true}, " OBJECTS));
    for (int walls_only = 0; walls_only < 2; walls_only++) {
        const ClvTestRun run =
            clv_test_cli("compare", walls_only ? "walls.cleave" : "a.cleave", "--json");
        g_assert_cmpint(run.status, ==, 0);
        const json_t *row =
            json_array_get(json_object_get(run.json, "splitters"), CLV_SPLITTER_FIRST);
        clv_assert_near(clv_test_number(row, "nodes"), walls_only ? 3 : 7, 0);
        clv_assert_near(clv_test_number(row, "fragments"), 7, 0);
        clv_assert_near(clv_test_number(row, "splits"), 3, 0);
        clv_assert_near(clv_test_number(row, "depth"), walls_only ? 2 : 3, 0);
        clv_assert_near(clv_test_number(row, "mean_depth"), walls_only ? 5.0 / 3 : 17.0 / 7, 1e-6);
        g_autofree char *histogram = json_dumps(json_object_get(row, "depth_histogram"), 0);
        g_assert_cmpstr(histogram, ==, walls_only ? "[1, 2]" : "[1, 2, 4]");
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/tuning/stale-pins", test_stale_pins);
    g_test_add_func("/tuning/saved", test_saved);
    g_test_add_func("/tuning/compare", test_compare);
    return g_test_run();
}
