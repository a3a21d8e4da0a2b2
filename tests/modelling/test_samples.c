/* The scenes that come with Cleave. */
#include "scene/walker.h"
#include "support.h"

static void test_file(const void *name)
{
    g_autofree char *path = g_build_filename(CLV_TEST_SCENES, name, nullptr);
    g_assert_cmpint(clv_test_cli("check", path).status, ==, 0);
    g_assert_cmpint(clv_test_cli("convert", path, "-o", "again.cleave").status, ==, 0);
    g_assert_true(g_str_equal(clv_test_read("again.cleave"), clv_test_read(path)));

    g_autoptr(ClvScene) scene = clv_test_open(path);
    clv_assert_near(clv_scene_guess_unit(scene), 1, 0);
    CLV_EACH(material, &scene->materials)
        g_assert_true(!(*material)->texture || clv_texture_stock_name((*material)->texture));

    /* Walking can begin at any of its cameras without a lurch. */
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    CLV_EACH(object, &scene->objects) {
        if ((*object)->type != CLV_OBJECT_CAMERA)
            continue;
        ClvWalker walker = {.eye = (*object)->camera.position};
        clv_walker_step(&walker, world, clv_vec2(0, 0), false, 1, 1);
        clv_assert_near(clv_distance(walker.eye, (*object)->camera.position), 0, 1.1);
    }
}

/* Each stop is where the feet are. */
static void check_tour(const char *name, const ClvVec3 *stops, size_t count)
{
    g_autofree char *path = g_build_filename(CLV_TEST_SCENES, name, nullptr);
    g_autoptr(ClvScene) scene = clv_test_open(path);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    ClvWalker walker = {.eye = clv_world_start_pose(world).position};
    for (size_t i = 0; i < count; i++) {
        for (int frame = 0; frame < 300; frame++) {
            const ClvVec2 way = clv_xy(clv_sub(stops[i], walker.eye));
            const ClvVec2 velocity = clv_scale2(way, 200 / MAX(clv_length2(way), 4));
            if (!clv_walker_step(&walker, world, velocity, false, 0.02, 1))
                break;
        }
        clv_assert_near(clv_distance(walker.eye, clv_advance(stops[i], clv_axis(2), 48)), 0, 1.1);
    }
}

static void test_tours(void)
{
    static const ClvVec3 showcase[] = {
        {{-400, -320, 0}},  {{-400, -64, 0}},   {{-120, -64, 0}}, {{0, 100, 0}},
        {{0, 980, 128}},    {{0, 680, 32}},     {{170, 680, 32}}, {{170, 592, 32}},
        {{450, 592, 32}},   {{670, 592, 32}},   {{670, 816, 32}}, {{300, 816, -112}},
        {{300, 592, -112}}, {{300, 816, -112}}, {{670, 816, 32}},
    };
    static const ClvVec3 two_rooms[] = {{{280, 128, 0}}, {{480, 128, 16}}};
    check_tour("showcase.cleave", showcase, G_N_ELEMENTS(showcase));
    check_tour("two-rooms.cleave", two_rooms, G_N_ELEMENTS(two_rooms));
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_data_func("/samples/showcase", "showcase.cleave", test_file);
    g_test_add_data_func("/samples/two-rooms", "two-rooms.cleave", test_file);
    g_test_add_func("/samples/tours", test_tours);
    return g_test_run();
}
