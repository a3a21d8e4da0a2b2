/* The maps that Debian's game packages install, and the samples. With `-m thorough`, every one. */
#include "helpers.h"

#include "render/render.h"

#define DOOM "/usr/share/games/doom/"
#define OPENARENA "/usr/share/games/openarena/baseoa/"
constexpr uint32_t MAGENTA = 0xff00ffU;
constexpr int WIDTH = 320;
constexpr int HEIGHT = 200;

static uint32_t count_holes(const ClvWorld *world, ClvPose pose)
{
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    ClvRenderOptions options = clv_render_options_default(pose);
    options.background = MAGENTA;
    options.camera.near = 0.01;
    options.threads = 1;
    clv_render(world, &options, &frame);
    uint32_t holes = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            holes += (frame.pixels[y * frame.stride + x] & 0xffffff) == MAGENTA;
    if (holes > 0)
        g_test_message("%u holes from %.3f,%.3f,%.3f,%.1f,%.1f", holes, pose.position.x,
                       pose.position.y, pose.position.z, pose.yaw, pose.pitch);
    return holes;
}

static bool is_inside(const ClvOpened *opened, const ClvWorld *world, ClvVec3 point)
{
    if (opened->stored->family == CLV_STORED_DOOM)
        return clv_world_state_at(world, point) == CLV_STATE_AIR;
    const ClvPlace cell = clv_tree_locate(&opened->stored->tree, point);
    return clv_stored_leaf(opened->stored, cell).state == CLV_STATE_AIR;
}

/* In Doom, from above any floor. Quake's maps have corners that no player reaches and no face
 * closes, so there it looks round from the start. */
static uint32_t look_round(const ClvOpened *opened, const ClvWorld *world, int views)
{
    const ClvPolygons *polygons = &world->surfaces.polygons;
    ClvTestRandom random = {7};
    uint32_t holes = 0;
    for (int tries = 0; views > 0 && tries < 10000; tries++) {
        ClvPose pose = clv_world_start_pose(world);
        const uint32_t face = clv_test_integer(&random, 0, (int)polygons->list.count - 1);
        if (opened->stored->family == CLV_STORED_DOOM)
            pose.position = clv_advance(clv_winding_centre(clv_polygons_winding(polygons, face)),
                                        polygons->list.at[face].plane.normal, 7.3);
        pose.yaw = clv_test_uniform(&random, 0, 360);
        pose.pitch = clv_test_uniform(&random, -40, 40);
        if (is_inside(opened, world, pose.position)) {
            holes += count_holes(world, pose);
            views--;
        }
    }
    return holes;
}

/* Of a map that is closed. */
static void check_map(const char *path, const char *map, uint32_t nodes)
{
    g_auto(ClvOpened) opened = {};
    g_autoptr(GError) error = nullptr;
    g_test_message("%s %s", path, map ?: "");
    clv_open(path, &(ClvOpenOptions){.map = map}, nullptr, &opened, &error);
    g_assert_no_error(error);
    assert_well_formed(opened.stored);
    if (nodes > 0)
        g_assert_cmpuint(opened.stored->tree.n_nodes, ==, nodes);
    g_autoptr(ClvWorld) world = clv_world_build(opened.scene, nullptr, nullptr, &error);
    g_assert_no_error(error);
    /* The rasterizer lets a rare pixel through where faces meet in a T. */
    const int views = g_test_thorough() ? 96 : 12;
    if (look_round(&opened, world, views) > (uint32_t)views / 12)
        g_test_fail();
}

static bool is_installed(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        g_test_skip_printf("%s is not installed", path);
    return !g_test_failed();
}

static void test_every_map(const void *path)
{
    if (!is_installed(path))
        return;
    g_auto(ClvOpened) opened = {};
    g_assert_true(clv_open(path, nullptr, nullptr, &opened, nullptr));
    for (char **map = opened.maps; *map; map++)
        check_map(path, *map, 0);
}

typedef struct {
    const char *name, *path, *map;
    uint32_t nodes; /* as the file's lump has them */
} Known;

static const Known known[] = {
    {"plain", DOOM "freedoom1.wad", "E1M1", 486},
    {"self-referencing", DOOM "freedoom1.wad", "E1M6", 0},
    {"crossing-lines", DOOM "freedoom2.wad", "map20", 0},
    {"unclosed", "freedoom-2019/levels/map03.wad", nullptr, 0},
    {"hexen", "helion/physics.WAD", nullptr, 172},
    {"bsp29", "librequake/lq1/maps/lqdm1.bsp", nullptr, 689},
    {"bsp30", "trenchbroom/hl.bsp", nullptr, 29},
    {"bsp2", "bsp_tool/maps/ReMakeQuake/mp_lobby.bsp", nullptr, 6},
    {"ibsp38", "bsp_tool/maps/Quake 2/mp_lobby.bsp", nullptr, 27},
    {"ibsp46", "bsp_tool/maps/Quake 3 Arena/mp_lobby.bsp", nullptr, 31},
    {"pk3", OPENARENA "pak1-maps.pk3", "oa_dm3", 0},
};

static void test_known(const void *data)
{
    const Known *file = data;
    const char *path = file->path[0] == '/' ? file->path : clv_test_sample(file->path);
    if (path && is_installed(path))
        check_map(path, file->map, file->nodes);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autofree char *name = g_strconcat("/real/", known[i].name, nullptr);
        g_test_add_data_func(name, &known[i], test_known);
    }
    if (g_test_thorough()) {
        g_test_add_data_func("/real/all/freedoom1", DOOM "freedoom1.wad", test_every_map);
        g_test_add_data_func("/real/all/freedoom2", DOOM "freedoom2.wad", test_every_map);
        g_test_add_data_func("/real/all/freedm", DOOM "freedm.wad", test_every_map);
        g_test_add_data_func("/real/all/openarena", OPENARENA "pak1-maps.pk3", test_every_map);
        g_test_add_data_func("/real/all/openarena-patch", OPENARENA "pak6-patch085.pk3",
                             test_every_map);
    }
    return g_test_run();
}
