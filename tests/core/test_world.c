/* A scene's problems, the contents of its cells, picking, and the first viewpoint. */
#include "support.h"

#define HALL "{'type': 'room', 'name': 'Hall', 'outline': [[0,0], [256,0], [256,256], [0,256]]}"
#define PILLAR "'type': 'block', 'outline': [[96,96], [160,96], [160,160], [96,160]]"
#define TRIANGLE "'type': 'polygon', 'vertices': [[0,0,0], [9,0,0], [0,9,0]]"

static ClvWorld *world_of(const char *objects)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'materials': [{'name': 'lost', 'texture': '%s'}, {'name': 'text', 'texture': '%s'}],"
        " 'objects': [%s]",
        clv_test_path("lost.png"), clv_test_write("text.png", "no picture"), objects);
    return clv_test_world(scene);
}

static void test_problems(void)
{
    static const struct {
        const char *objects, *kind, *text;
    } cases[] = {
        {HALL ", {" PILLAR "}", nullptr, nullptr},
        {HALL ", {'type': 'room', 'outline': [[0,0], [0,9], [-9,0]], 'top': 0}", nullptr, nullptr},
        {HALL ", {" PILLAR ", 'material': false}", nullptr, nullptr},
        {"{" TRIANGLE "}, {'type': 'polygon', 'vertices': [[9,0,0], [9,9,0], [0,9,0]]}", nullptr,
         nullptr},
        {"{" TRIANGLE "}, {'type': 'polygon', 'vertices': [[0,0,0], [0,9,0], [9,0,0]]}", nullptr,
         nullptr},
        {"{'type': 'room', 'name': 'Bow <b>', 'outline': [[0,0], [4,4], [4,0], [0,5]]}", "outline",
         "Bow <b>: The outline crosses itself"},
        {"{" PILLAR ", 'top': -1}", "heights", "Block 1: The top is below"},
        {"{" PILLAR "}, " HALL, "no-surface", "Block 1: Other shapes"},
        {"{'type': 'brush', 'planes': [[1,0,0,0]]}", "no-surface", "enclose no space"},
        {"{'type': 'polygon', 'vertices': [[0,0,0], [1,1,1], [2,2,2]]}", "no-surface", "no area"},
        {HALL ", {" TRIANGLE "}", "overlap", "Polygon 2: It overlaps “Hall”"},
        {"{" TRIANGLE ", 'material': 'lost'}", "texture", "lost.png"},
        {"{" TRIANGLE ", 'material': 'text'}", "texture", "text.png: not a PNG"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].objects);
        g_autoptr(ClvWorld) world = world_of(cases[i].objects);
        g_auto(ClvProblems) problems = {};
        clv_find_problems(world, nullptr, &problems);
        g_assert_cmpuint(problems.count, ==, cases[i].kind ? 1 : 0);
        CLV_EACH(problem, &problems) {
            g_assert_cmpstr(problem->kind, ==, cases[i].kind);
            clv_assert_contains(problem->message, cases[i].text);
            g_assert_true(problem->has_place && problem->object != 0);
        }
    }
}

static ClvState cell_state_at(const ClvWorld *world, double x, double y, double z)
{
    const ClvPlace cell = clv_tree_locate(&world->bsp->tree, clv_vec3(x, y, z));
    return clv_world_cell_state(world, cell.node, cell.slot);
}

static void test_cell_contents(void)
{
    g_autoptr(ClvWorld) world = world_of(
        HALL ", {" PILLAR "}, {'type': 'polygon', 'vertices': [[9,9,9], [40,9,9], [9,40,20]]}");
    g_assert_cmpint(cell_state_at(world, 12, 12, 5), ==, CLV_STATE_AIR);
    g_assert_cmpint(cell_state_at(world, 12, 12, 15), ==, CLV_STATE_AIR);
    g_assert_cmpint(cell_state_at(world, 128, 128, 64), ==, CLV_STATE_SOLID);
    g_assert_cmpint(cell_state_at(world, -5, 128, 64), ==, CLV_STATE_OUTSIDE);

    g_autoptr(ClvWorld) bare = world_of("{" TRIANGLE "}");
    g_assert_cmpint(cell_state_at(bare, 1, 1, 1), ==, CLV_STATE_UNKNOWN);
}

/* Where a side is undrawn the state changes inside a cell, which must not claim either state. */
static void test_cell_across_undrawn_side(void)
{
    g_autoptr(ClvWorld) world =
        world_of("{" PILLAR ", 'sides': [{'side': 'top', 'material': false}]}");
    g_assert_cmpint(cell_state_at(world, 128, 128, 500), ==, CLV_STATE_UNKNOWN);
    g_assert_cmpint(cell_state_at(world, 0, 128, 64), ==, CLV_STATE_OUTSIDE);
}

static void test_pick_passes_through_backs(void)
{
    g_autoptr(ClvWorld) world = world_of(HALL);
    const ClvRay ray = {clv_vec3(-10, 50, 50), clv_axis(0), 0, HUGE_VAL};
    ClvHit hit;
    g_assert_true(clv_world_pick(world, &ray, &hit));
    clv_assert_near(hit.t, 266, 1e-9);
    g_assert_true(clv_bsp_cast(world->bsp, &ray, nullptr, nullptr, &hit) && hit.from_behind);
    clv_assert_near(hit.t, 10, 1e-9);
}

static void test_start_pose(void)
{
    g_autoptr(ClvWorld) hall = world_of(HALL ", {" PILLAR "}");
    g_assert_cmpint(clv_world_state_at(hall, clv_world_start_pose(hall).position), ==,
                    CLV_STATE_AIR);

    g_autoptr(ClvWorld) model = world_of("{" PILLAR "}");
    const ClvPose pose = clv_world_start_pose(model);
    ClvHit hit;
    g_assert_true(
        clv_world_pick(model, &(ClvRay){pose.position, clv_pose_forward(pose), 0, HUGE_VAL}, &hit));

    g_autoptr(ClvWorld) saved = world_of(HALL ", {'type': 'camera', 'position': [1, 2, 3]}");
    g_assert_true(clv_equal(clv_world_start_pose(saved).position, clv_vec3(1, 2, 3)));
}

static void test_merge(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'materials': [{'name': 'a'}], 'objects': [%s]", HALL);
    g_autoptr(ClvScene) other =
        clv_test_scene("'materials': [{'name': 'unused'}, {'name': 'a', 'color': [1, 0, 0]}],"
                       " 'objects': [{%s, 'material': 'a'}]",
                       TRIANGLE);
    clv_scene_merge(scene, other);
    g_assert_cmpuint(scene->objects.at[1]->id, ==, 2);
    g_assert_cmpuint(scene->materials.count, ==, 2);
    const ClvMaterial *material = scene->materials.at[scene->objects.at[1]->material];
    g_assert_cmpstr(material->name, !=, "a");
    g_assert_true(clv_equal(material->color, clv_axis(0)));
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/world/problems", test_problems);
    g_test_add_func("/world/cell-contents", test_cell_contents);
    g_test_add_func("/world/pick-passes-through-backs", test_pick_passes_through_backs);
    g_test_add_func("/world/start-pose", test_start_pose);
    g_test_add_func("/world/merge", test_merge);
    g_test_add_func("/world/cell-across-undrawn-side", test_cell_across_undrawn_side);
    return g_test_run();
}
