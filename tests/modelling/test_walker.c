#include "scene/edit.h"
#include "scene/generate.h"
#include "scene/walker.h"
#include "support.h"

#define HALL "{'type': 'room', 'outline': [[0, 0], [512, 0], [512, 256], [0, 256]], 'top': 256}"
#define ACROSS(from, to)                                                                           \
    "'outline': [[" #from ", 0], [" #to ", 0], [" #to ", 256], [" #from ", 256]]"
constexpr double CLOSE = 0.05;

static ClvWorld *world_of(const char *objects)
{
    g_autoptr(ClvScene) scene = clv_test_scene("'objects': [%s]", objects);
    return clv_test_world(scene);
}

static void walk(ClvWalker *walker, const ClvWorld *world, ClvVec2 velocity, double seconds)
{
    for (int i = 0; i < seconds * 50; i++)
        clv_walker_step(walker, world, velocity, false, 0.02, 1);
}

static void come_to_rest(ClvWalker *walker, const ClvWorld *world)
{
    for (int i = 0; clv_walker_step(walker, world, clv_vec2(0, 0), false, 0.02, 1); i++)
        g_assert_cmpint(i, <, 500);
    g_assert_true(walker->grounded);
}

static void expect_eye(const ClvWalker *walker, double x, double y, double z)
{
    clv_assert_near(walker->eye.x, x, CLOSE);
    clv_assert_near(walker->eye.y, y, CLOSE);
    clv_assert_near(walker->eye.z, z, CLOSE);
}

/* Where a walk east along the middle of the hall ends. */
static ClvWalker cross(const char *objects)
{
    g_autoptr(ClvWorld) world = world_of(objects);
    ClvWalker walker = {.eye = {{32, 128, 60}}};
    walk(&walker, world, clv_vec2(200, 0), 4);
    come_to_rest(&walker, world);
    return walker;
}

static void test_obstacles(void)
{
    static const struct {
        const char *objects;
        double x, z;
    } cases[] = {
        {HALL, 498, 48},
        {HALL ", {'type': 'block', " ACROSS(256, 512) ", 'top': 24}", 498, 72},
        {HALL ", {'type': 'block', " ACROSS(256, 512) ", 'top': 25}", 242, 48},
        {HALL ", {'type': 'block', " ACROSS(256, 300) ", 'non_solid': true}", 498, 48},
        {HALL ", {'type': 'block', " ACROSS(256, 300) ", 'bottom': 56, 'top': 256}", 498, 48},
        {HALL ", {'type': 'block', " ACROSS(256, 300) ", 'bottom': 55, 'top': 256}", 242, 48},
        {HALL ", {'type': 'block', " ACROSS(256, 512) ", 'top': 0, 'top_slope': [0.5, 0],"
                                                      " 'anchor': [256, 0]}",
         498, 176},
        {HALL ", {'type': 'block', " ACROSS(256, 512) ", 'top': 0, 'top_slope': [1.5, 0],"
                                                      " 'anchor': [256, 0]}",
         242, 48},
        {HALL ", {'type': 'polygon', 'vertices': [[99, 0, 0], [99, 256, 0], [99, 128, 99]]}", 85,
         48},
        {HALL ", {'type': 'polygon', 'vertices': [[99, 0, 0], [99, 128, 99], [99, 256, 0]]}", 85,
         48},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const ClvWalker walker = cross(cases[i].objects);
        expect_eye(&walker, cases[i].x, 128, cases[i].z);
    }
}

/* The wall is made of many faces, and none of their seams may catch. */
static void test_sliding(void)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    const ClvTransform turn = clv_transform_turn(2, 17);
    for (int i = 0; i < 16; i++) {
        const ClvVec2 corners[4] = {{40 * i, 0}, {40 * i + 40, 0}, {40 * i + 40, 99}, {40 * i, 99}};
        g_autoptr(ClvObject) room = clv_object_new_prism(CLV_OBJECT_ROOM, corners, 4, 0, 99 + i);
        clv_scene_add(scene, clv_object_transformed(room, &turn));
    }
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    ClvWalker walker = {.eye = clv_transform_point(&turn, clv_vec3(20, 50, 48))};
    walk(&walker, world, clv_xy(clv_transform_direction(&turn, clv_vec3(200, -150, 0))), 2);
    const ClvTransform back = clv_transform_invert(&turn);
    const ClvVec3 eye = clv_transform_point(&back, walker.eye);
    clv_assert_near(eye.x, 420, CLOSE);
    clv_assert_near(eye.y, 14, 0.3);
}

static void test_stairs_and_bridge(void)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'objects': [" HALL ", {'type': 'block', 'bottom': 112, 'top': 128,"
                       " 'outline': [[192, 96], [512, 96], [512, 160], [192, 160]]}]");
    const ClvGeneratorInput input = {{64, 96}, {192, 160}, 0, 128, 8, CLV_MATERIAL_INHERIT, {1, 1}};
    CLV_AUTO_ARRAY ClvObjects steps = {};
    clv_generators[CLV_GENERATOR_STAIRS].make(&input, &steps);
    CLV_EACH(step, &steps)
        clv_scene_add(scene, *step);
    g_autoptr(ClvWorld) world = clv_test_world(scene);

    static const double frames[] = {0.001, 0.016, 0.25, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        ClvWalker walker = {.eye = {{32, 128, 48}}};
        for (int frame = 0; frame * frames[i] < 3; frame++)
            clv_walker_step(&walker, world, clv_vec2(200, 0), false, frames[i], 1);
        expect_eye(&walker, 498, 128, 176);
        for (int frame = 0; frame * frames[i] < 3; frame++) {
            clv_walker_step(&walker, world, clv_vec2(-200, 0), false, frames[i], 1);
            g_assert_true(walker.grounded);
        }
        expect_eye(&walker, 14, 128, 48);
    }
    ClvWalker beneath = {.eye = {{300, 20, 48}}};
    walk(&beneath, world, clv_vec2(0, 200), 2);
    expect_eye(&beneath, 300, 242, 48);
}

static double height_of_jump(double ceiling, double unit)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    const ClvVec2 corners[3] = {{-99, -99}, {99, -99}, {0, 99}};
    clv_scene_add(scene, clv_object_new_prism(CLV_OBJECT_ROOM, corners, 3, 0, ceiling * unit));
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    ClvWalker walker = {.eye = {{0, 0, 48 * unit}}, .grounded = true};
    double highest = 0;
    for (int i = 0; clv_walker_step(&walker, world, clv_vec2(0, 0), i < 9, 0.01, unit); i++)
        highest = MAX(highest, walker.eye.z);
    clv_assert_near(walker.eye.z / unit, 48, CLOSE);
    return highest / unit - 48;
}

static void test_jumping(void)
{
    clv_assert_near(height_of_jump(256, 1), 45.5, 0.5);
    clv_assert_near(height_of_jump(256, 1.0 / 32), 45.5, 0.5);
    clv_assert_near(height_of_jump(80, 1), 24, CLOSE);
}

static void test_awkward_starts(void)
{
    g_autoptr(ClvWorld) hall = world_of(HALL);
    ClvWalker buried = {.eye = {{2, 255, 3}}};
    come_to_rest(&buried, hall);
    expect_eye(&buried, 14, 242, 48);

    ClvWalker outside = {.eye = {{-99, 0, 900}}};
    come_to_rest(&outside, hall);
    expect_eye(&outside, -99, 0, 48);

    g_autoptr(ClvWorld) nothing = world_of("");
    ClvWalker adrift = {.eye = {{1, 2, 3}}};
    come_to_rest(&adrift, nothing);
    expect_eye(&adrift, 1, 2, 3);

    g_autoptr(ClvWorld) duct = world_of(HALL ", {'type': 'room', " ACROSS(-99, 0) ", 'top': 20}");
    ClvWalker squeezed = {.eye = {{-60, 128, 10}}};
    come_to_rest(&squeezed, duct);
    walk(&squeezed, duct, clv_vec2(200, 0), 4);
    expect_eye(&squeezed, 498, 128, 48);

    /* Too narrow even for the head. */
    g_autoptr(ClvWorld) slot = world_of("{'type': 'room', " ACROSS(0, 6) "}");
    for (int way = -1; way <= 1; way += 2) {
        ClvWalker wedged = {.eye = {{3, 128, 48}}};
        walk(&wedged, slot, clv_vec2(200 * way, 0), 1);
        clv_assert_near(wedged.eye.x, 3, 3);
    }
}

/* Turned and sloped rooms and blocks, and spheres, which are closed too. */
static ClvScene *random_scene(ClvTestRandom *random, ClvVec3 origin)
{
    ClvScene *scene = clv_scene_new();
    for (int i = 0; i < 16; i++) {
        const ClvVec3 half = clv_scale(
            clv_test_point(random, (ClvBox){{{0.02, 0.3, 0.3}}, {{1, 1, 1}}}), i < 6 ? 200 : 60);
        const ClvGeneratorInput input = {{-half.x, -half.y}, clv_xy(half), -half.z, half.z,
                                         i < 14 ? 1 : 7,     -1,           {64, 64}};
        CLV_AUTO_ARRAY ClvObjects made = {};
        clv_generators[i < 14 ? CLV_GENERATOR_STAIRS : CLV_GENERATOR_SPHERE].make(&input, &made);
        g_autoptr(ClvObject) shape = made.at[0];
        if (i < 6)
            shape->type = CLV_OBJECT_ROOM;
        ClvTransform transform = clv_transform_turn(2, i % 2 * clv_test_uniform(random, 0, 90));
        transform.rows[2].x = i % 3 ? clv_test_uniform(random, -1.5, 1.5) : 0;
        transform.shift =
            clv_add(origin, clv_test_point(random, (ClvBox){{{-150, -150, -80}}, {{150, 150, 0}}}));
        clv_scene_add(scene, clv_object_transformed(shape, &transform));
    }
    return scene;
}

/* Behind all of a convex mesh's faces, which needs no tree. */
static bool is_in_mesh(const ClvWorld *world, uint32_t object, ClvVec3 point)
{
    const ClvSurfaces *surfaces = &world->surfaces;
    for (uint32_t i = surfaces->starts.at[object]; i < surfaces->starts.at[object + 1]; i++)
        if (clv_plane_distance(surfaces->polygons.list.at[i].plane, point) > 0)
            return false;
    return true;
}

/* Passing through any face changes this. */
static int region_of(const ClvWorld *world, ClvVec3 point)
{
    return (int)clv_world_state_at(world, point) * 4 + is_in_mesh(world, 14, point) * 2 +
           is_in_mesh(world, 15, point);
}

static void test_random_walks(void)
{
    double travelled = 0;
    for (uint64_t seed = 1; seed <= (g_test_thorough() ? 600 : 16); seed++) {
        ClvTestRandom random = {seed};
        const ClvVec3 origin = seed % 4 ? clv_vec3(0, 0, 0) : clv_vec3(3e8, -2e8, 1e6);
        g_autoptr(ClvScene) scene = random_scene(&random, origin);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        ClvWalker walker = {};
        do
            walker.eye = clv_test_point(&random, world->bsp->tree.bounds);
        while (clv_world_state_at(world, walker.eye) != CLV_STATE_AIR);

        const int region = region_of(world, walker.eye);
        for (int i = 0; i < 60; i++) {
            const ClvVec3 before = walker.eye;
            const ClvVec2 heading = clv_direction2(clv_test_uniform(&random, 0, 360));
            const double speed = pow(10, clv_test_uniform(&random, 1, i % 20 ? 3 : 7));
            const double seconds = pow(10, clv_test_uniform(&random, -3, 0.3));
            clv_walker_step(&walker, world, clv_scale2(heading, speed), i % 5 == 0, seconds, 1);
            g_assert_cmpint(region_of(world, walker.eye), ==, region);
            travelled += clv_distance(before, walker.eye);
        }
        come_to_rest(&walker, world);
    }
    g_assert_cmpfloat(travelled, >, 10000);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/walker/obstacles", test_obstacles);
    g_test_add_func("/walker/sliding", test_sliding);
    g_test_add_func("/walker/stairs-and-bridge", test_stairs_and_bridge);
    g_test_add_func("/walker/jumping", test_jumping);
    g_test_add_func("/walker/awkward-starts", test_awkward_starts);
    g_test_add_func("/walker/random-walks", test_random_walks);
    return g_test_run();
}
