/* The levels that the races are run on. */
#include "peers.h"

#include <glob.h>

constexpr int CAMERAS = 16;
constexpr int EYE_HEIGHT = 41;

static const struct {
    const char *name, *path, *map;
} games[] = {
    {"Freedoom 1 E1M7", CLV_DOOM_FOLDER "freedoom1.wad", "E1M7"},
    {"Freedoom 1 E4M6", CLV_DOOM_FOLDER "freedoom1.wad", "E4M6"},
    {"Freedoom 2 MAP28", CLV_DOOM_FOLDER "freedoom2.wad", "MAP28"},
    {"OpenArena am_galmevish", CLV_OPENARENA_MAPS, "am_galmevish"},
    {"OpenArena oa_dm4", CLV_OPENARENA_MAPS, "oa_dm4"},
    {"OpenArena slimefac", CLV_OPENARENA_MAPS, "slimefac"},
};

bool clv_is_there(const char *path)
{
    const bool there = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!there)
        g_print("Left out, as it is missing: %s\n", path);
    return there;
}

ClvWorld *clv_open_world(const char *path, const char *map)
{
    if (!clv_is_there(path))
        return nullptr;
    g_auto(ClvOpened) opened = {};
    g_autoptr(GError) error = nullptr;
    clv_open(path, &(ClvOpenOptions){.map = map, .without_stored = true}, nullptr, &opened, &error);
    g_assert_no_error(error);
    return clv_test_world(opened.scene);
}

static bool sees_front(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction)
{
    ClvHit hit;
    return clv_bsp_cast(world->bsp, &(ClvRay){eye, direction, 0, HUGE_VAL}, nullptr, nullptr,
                        &hit) &&
           !hit.from_behind && hit.t > 8;
}

void clv_scatter_cameras(const ClvWorld *world, ClvTestPoses *cameras)
{
    const ClvPolygons *faces = &world->surfaces.polygons;
    ClvTestRandom random = {1};
    for (int attempt = 0; cameras->count < CAMERAS; attempt++) {
        g_assert_cmpint(attempt, <, 1000000);
        const uint32_t face = clv_test_integer(&random, 0, (int)faces->list.count - 1);
        const ClvWinding floor = clv_polygons_winding(faces, face);
        const ClvPose pose = {clv_advance(clv_winding_centre(floor), clv_axis(2), EYE_HEIGHT),
                              clv_test_uniform(&random, 0, 360), 0};
        if (faces->list.at[face].plane.normal.z > 0.9 && clv_winding_area(floor) > 4096 &&
            sees_front(world, pose.position, clv_axis(2)) &&
            sees_front(world, pose.position, clv_pose_forward(pose)))
            clv_array_push(cameras, pose);
    }
}

static void visit_sample(const char *list, ClvLevelFunc *visit, void *data)
{
    g_autofree char *folder = g_path_get_dirname(list), *name = g_path_get_basename(folder);
    g_autofree char *model = g_build_filename(folder, "scene.obj", nullptr);
    g_autoptr(ClvWorld) world = clv_open_world(model, nullptr);
    g_assert_nonnull(world);
    CLV_AUTO_ARRAY ClvTestPoses cameras = {};
    clv_test_read_cameras(list, &cameras);
    visit(&(ClvLevelCase){name, world, cameras, false}, data);
}

void clv_each_level(ClvLevelFunc *visit, void *data)
{
    g_autofree char *pattern =
        g_build_filename(g_getenv("CLEAVE_SAMPLES") ?: ".", "levels", "*", "cameras.txt", nullptr);
    glob_t found = {};
    if (glob(pattern, 0, nullptr, &found) != 0)
        clv_is_there(pattern);
    for (size_t i = 0; i < found.gl_pathc; i++)
        visit_sample(found.gl_pathv[i], visit, data);
    globfree(&found);

    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(ClvWorld) world = clv_open_world(games[i].path, games[i].map);
        CLV_AUTO_ARRAY ClvTestPoses cameras = {};
        if (!world)
            continue;
        clv_scatter_cameras(world, &cameras);
        visit(&(ClvLevelCase){games[i].name, world, cameras, true}, data);
    }
}
