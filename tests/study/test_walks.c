/* The walks of a tree, against orders worked out by hand. */
#include "study/timeline.h"
#include "support.h"

/* A wall at x. Its front is toward +X if y is 1, and toward −X if y is −1. */
#define WALL(x, y)                                                                                 \
    "{'type': 'polygon', 'vertices': [[" #x ", 0, 0], [" #x ", " #y ", 0], [" #x ", " #y           \
    ", 1], [" #x ", 0, 1]]}"

/* Along X the walls stand as f c a e g b d. With fronts to the left, the tree is
 *
 *            a
 *        b       c
 *      d   e    f
 *         g
 */
static ClvWorld *seven_walls(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'tree': {'splitter': 'first'}, 'objects': [%s, %s, %s, %s, %s, %s, %s]", WALL(0, 1),
        WALL(4, 1), WALL(-4, -1), WALL(6, 1), WALL(2, 1), WALL(-6, 1), WALL(3, 1));
    return clv_test_world(scene);
}

static ClvEye eye_at(double x)
{
    return (ClvEye){clv_vec3(x, 5, 0.5), 1};
}

static int find_story(const char *name)
{
    int story = 0;
    while (story < CLV_N_STORIES && !g_str_equal(clv_story_name(story).name, name))
        story++;
    g_assert_cmpint(story, <, CLV_N_STORIES);
    return story;
}

static void check_walk(const ClvWorld *world, const char *name, ClvEye eye, const char *expected)
{
    const ClvTree *tree = clv_bsp_inspected(world->bsp);
    g_autoptr(ClvNames) names = clv_names_new(tree);
    g_autoptr(ClvTimeline) timeline =
        clv_timeline_new(find_story(name), &(ClvCast){world, tree, names, eye, nullptr, nullptr});
    g_autoptr(GString) order = g_string_new(nullptr);
    for (uint32_t step = 0, n_shown = 0; step < timeline->n_steps; step++) {
        const ClvRun run = clv_tree_fragments_at(tree, clv_timeline_moment(timeline, step).place);
        g_autofree char *list = clv_names_list(names, run, 9);
        g_autofree char *sentence = clv_timeline_sentence(timeline, step);
        g_string_append_printf(order, "%s%s", step > 0 ? " " : "", list);
        clv_assert_contains(sentence, list);

        g_auto(ClvMarks) marks = {};
        clv_timeline_mark(timeline, step, &marks);
        uint32_t count = 0;
        for (uint32_t i = 0; i < tree->n_fragments; i++)
            count += marks.only[i];
        n_shown += run.count;
        g_assert_cmpuint(count, ==, n_shown);
    }
    g_assert_cmpstr(order->str, ==, expected);
}

static void test_ten_orders(void)
{
    static const char *const orders[CLV_N_WALKS][2] = {
        {"back-to-front", "f c a d b e g"},          {"front-to-back", "g e b d a c f"},
        {"depth-parents-front", "a b d e g c f"},    {"depth-parents-back", "a c f b e g d"},
        {"depth-children-front", "d g e b f c a"},   {"depth-children-back", "f c g e d b a"},
        {"breadth-parents-front", "a b c d e f g"},  {"breadth-parents-back", "a c b f e d g"},
        {"breadth-children-front", "g d e f b c a"}, {"breadth-children-back", "g f e d c b a"},
    };
    g_autoptr(ClvWorld) world = seven_walls();
    for (int i = 0; i < CLV_N_WALKS; i++)
        check_walk(world, orders[i][0], eye_at(2.5), orders[i][1]);
}

static void test_other_eyes(void)
{
    g_autoptr(ClvWorld) world = seven_walls();
    check_walk(world, "back-to-front", eye_at(-5), "d b g e a c f");
    /* On a's plane, which counts as in front of it. */
    check_walk(world, "back-to-front", eye_at(0), "f c a d b g e");
    /* Orthographic: a direction, however short. */
    check_walk(world, "back-to-front", (ClvEye){clv_vec3(0.1, 0, 0), 0}, "f c a e g b d");
    check_walk(world, "front-to-back", (ClvEye){clv_vec3(-0.1, 0, 0), 0}, "f c a e g b d");
}

static void check_sentence(const ClvWorld *world, const char *name, double x, uint32_t step,
                           const char *expected)
{
    const ClvTree *tree = &world->bsp->tree;
    g_autoptr(ClvNames) names = clv_names_new(tree);
    g_autoptr(ClvTimeline) timeline = clv_timeline_new(
        find_story(name), &(ClvCast){world, tree, names, eye_at(x), nullptr, nullptr});
    g_autofree char *sentence = clv_timeline_sentence(timeline, step);
    clv_assert_contains(sentence, expected);
}

static void test_sentences(void)
{
    g_autoptr(ClvWorld) world = seven_walls();
    check_sentence(world, "back-to-front", 2.5, 2, "in front, so the back is done; draw a");
    check_sentence(world, "back-to-front", 2.5, 4, "behind, so the front is done; draw b");
    check_sentence(world, "front-to-back", 2.5, 4, "in front, so the front is done; draw a");
    check_sentence(world, "front-to-back", 2.5, 2, "behind, so the back is done; draw b");
}

static void test_cells_with_floors(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'tree': {'walls_only': true}, 'objects': [%s, {'type': 'polygon',"
                       " 'vertices': [[-1, 0, 0], [1, 0, 0], [1, 1, 0], [-1, 1, 0]]}]",
                       WALL(0, 1));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    check_walk(world, "back-to-front", eye_at(1), "b2 a b1");
    check_walk(world, "depth-children-front", eye_at(1), "b1 b2 a");
    check_walk(world, "breadth-parents-back", eye_at(1), "a b2 b1");
}

static void test_empty(void)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    for (int story = 0; story < CLV_N_STORIES; story++)
        check_walk(world, clv_story_name(story).name, eye_at(0), "");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/walks/ten-orders", test_ten_orders);
    g_test_add_func("/walks/other-eyes", test_other_eyes);
    g_test_add_func("/walks/sentences", test_sentences);
    g_test_add_func("/walks/cells-with-floors", test_cells_with_floors);
    g_test_add_func("/walks/empty", test_empty);
    return g_test_run();
}
