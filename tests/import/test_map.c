/* Quake map sources. The textures are 16 × 32, with index u + v. */
#include "helpers.h"

#define DIALECTS TEXTS "/dialects.map"

static const ClvVec3 down = {{0, 0, -1}};

/* In a game's folder, with its textures where the map does not say that they are. */
static const char *write_game(const char *wad_kind)
{
    g_autoptr(Lumps) wad = lumps_new();
    put_miptex(add_lump(wad, "WALL"), "WALL", wad_kind[3] == '3');
    write_pack("game/Mine.wad", wad, wad_kind);
    g_autoptr(GByteArray) image = g_byte_array_new();
    put_tga(image);
    write_bytes("game/textures/BASE/wall.tga", image);
    return clv_test_write("game/maps/src/a.map", clv_test_read(DIALECTS));
}

static void assert_dialects(ClvScene *scene)
{
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    /* Turned by 90°: u = y / 2 + 4, and v = x / 0.5 + 8. */
    g_assert_cmpint(texel_seen(world, clv_vec3(3.25, 11, 99), down), ==, 9 + 14);
    /* On a side: u = y, and v = −z. */
    g_assert_cmpint(texel_seen(world, clv_vec3(-9, 3.5, 60.5), clv_axis(0)), ==, 3 + 3);
    /* Valve's axes: u = y / 2 + 4, and v = −x / 0.5 + 8. */
    g_assert_cmpint(texel_seen(world, clv_vec3(129.25, 11, 99), down), ==, 9 + 5);
    /* In repeats: u = y / 4 + 0.5, and v = x / 8 + 2. */
    g_assert_cmpint(texel_seen(world, clv_vec3(257.1, 1.1, 99), down), ==, 12 + 4);
    ClvVec3 point;
    g_assert_nonnull(look(world, clv_vec3(416, 17, 99), down, &point));
    clv_assert_near(point.z, 16, 1e-9);
    g_assert_cmpint(texel_seen(world, clv_vec3(417, 17, 99), down), ==, 8 + 8);
    g_assert_null(look(world, clv_vec3(544, 32, 99), down, &point));
    g_assert_null(look(world, clv_vec3(288, -9, 32), clv_axis(1), &point));
    g_assert_null(look(world, clv_vec3(160, -9, 32), clv_axis(1), &point));
    static const char *const names[] = {"old wall", "{fence", "666"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpint(clv_scene_find_material(scene, names[i]), >=, 0);
}

static void test_dialects(void)
{
    g_auto(ClvOpened) opened = open_file(write_game("WAD3"), nullptr);
    assert_dialects(opened.scene);
    g_autoptr(ClvScene) saved = save_and_reopen(opened.scene);
    assert_dialects(saved);

    ClvObject *const *objects = opened.scene->objects.at;
    g_assert_cmpuint(opened.scene->objects.count, ==, 7);
    g_assert_true(objects[0]->type == CLV_OBJECT_BRUSH && !objects[0]->non_solid);
    g_assert_true(objects[1]->non_solid && !objects[2]->non_solid && objects[4]->non_solid);
    g_assert_true(objects[5]->light.range == 200 &&
                  clv_equal(objects[5]->light.color, clv_vec3(1, 0.5, 0)));
    g_assert_true(objects[6]->camera.yaw == 270 && objects[6]->camera.position.z == 110);
    assert_label(clv_origins_label(opened.origins, objects[1]->id, CLV_WHOLE_OBJECT),
                 "Brush 1 (entity 0, brush 1), line 15");
    assert_label(clv_origins_label(opened.origins, objects[4]->id, 1),
                 "Brush 4 (entity 1, brush 0), line 51");
    g_assert_cmpuint(count_problems(&opened.notes, "Left out: entities"), ==, 1);
    g_assert_cmpuint(opened.wants, ==, CLV_WANTS_TEXTURES);
}

static void test_palette(void)
{
    const char *path = write_game("WAD2");
    g_auto(ClvOpened) without = open_file(path, nullptr);
    g_assert_true(without.wants & CLV_WANTS_PALETTE);
    g_assert_cmpuint(count_problems(&without.notes, "palette.lmp"), ==, 1);
    g_autoptr(GByteArray) palette = g_byte_array_new();
    put_palette(palette);
    const char *resources[] = {write_bytes("elsewhere/colours.lmp", palette), nullptr};
    g_auto(ClvOpened) given = open_file(path, &(ClvOpenOptions){.resources = resources});
    assert_dialects(given.scene);
    write_bytes("game/GFX/palette.lmp", palette);
    g_auto(ClvOpened) found = open_file(path, nullptr);
    assert_dialects(found.scene);
}

static const char *write_changed(const char *from, const char *to, guint times)
{
    g_autoptr(GString) text = g_string_new(clv_test_read(DIALECTS));
    g_assert_cmpuint(g_string_replace(text, from, to, times), >, 0);
    return clv_test_write("a.map", text->str);
}

static void test_line_ends(void)
{
    static const char *const ends[] = {"\r\n", "\r", " // a comment\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_auto(ClvOpened) opened = open_file(write_changed("\n", ends[i], 0), nullptr);
        assert_label(clv_origins_label(opened.origins, 5, 1),
                     "Brush 4 (entity 1, brush 0), line 51");
    }
}

static void test_bad_brushes(void)
{
    g_auto(ClvOpened) opened = open_file(write_changed("( 64 0 1 )", "( 64 0 0 )", 1), nullptr);
    g_assert_cmpuint(count_problems(&opened.notes, "line 9: the face’s points are in a line"), ==,
                     1);
    g_assert_cmpuint(count_problems(&opened.notes, "line 7: the brush encloses no space"), ==, 1);
    g_assert_cmpuint(opened.scene->objects.count, ==, 6);

    assert_refused(write_changed("0 1 1\n", "0 1,5 1\n", 1),
                   "line 8: expected a number, not “1,5”");
    assert_refused(write_changed("( 64 0 1 )", "( nan 0 1 )", 1), "line 9");
    assert_refused(write_changed("( 64 0 1 )", "( 1e30 0 1 )", 1), "line 9");
    assert_refused(write_changed("( 3 3 0", "( 4 3 0", 1), "must be odd");
    assert_refused(write_changed("dog\"\n}", "dog\"", 1), "but the text ends");
    assert_refused(clv_test_write("a.map", ""), "no entities");
}

static void test_cancel(void)
{
    g_autoptr(Lumps) wad = lumps_new();
    add_doom_map(wad, "MAP01", DOOM_FORMAT, "");
    g_autoptr(Lumps) game = game_lumps(BSP29);
    const char *paths[] = {DIALECTS, write_pack("a.wad", wad, "IWAD"),
                           write_pack("a.pak", game, "PACK"), clv_test_write("a.stl", "")};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_auto(ClvOpened) opened = {};
        g_autoptr(GError) error = nullptr;
        clv_open(paths[i], nullptr, &(ClvJob){.cancelled = true}, &opened, &error);
        g_assert_error(error, CLV_ERROR, CLV_ERROR_CANCELLED);
    }
}

/* A compiler made the BSP from the source, so both must put the same texel everywhere. */
static void test_like_compiled(void)
{
    const char *path = clv_test_sample("librequake/lq1/maps/src/dm/lqdm2.map");
    if (!path)
        return;
    g_autoptr(ClvScene) source = clv_test_open(path);
    g_autoptr(ClvScene) compiled = clv_test_open(clv_test_sample("librequake/lq1/maps/lqdm2.bsp"));
    g_autoptr(ClvWorld) ours = clv_test_world(source);
    g_autoptr(ClvWorld) theirs = clv_test_world(compiled);
    const ClvVec3 eye = clv_world_start_pose(ours).position;
    ClvTestRandom random = {3};
    for (int i = 0; i < 500; i++) {
        const ClvVec3 direction = clv_test_direction(&random);
        ClvVec3 points[2];
        const ClvFace *a = look(ours, eye, direction, &points[0]),
                      *b = look(theirs, eye, direction, &points[1]);
        g_assert_true(a && b);
        clv_assert_near(clv_distance(points[0], points[1]), 0, 0.1);
        const ClvVec2 apart = clv_sub2(clv_uv_at(&a->uv, points[0]), clv_uv_at(&b->uv, points[1]));
        if (clv_world_material(ours, a)->finish != CLV_FINISH_SKY)
            clv_assert_near(hypot(remainder(apart.x, 1), remainder(apart.y, 1)), 0, 0.01);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/map/dialects", test_dialects);
    g_test_add_func("/map/palette", test_palette);
    g_test_add_func("/map/line-ends", test_line_ends);
    g_test_add_func("/map/bad-brushes", test_bad_brushes);
    g_test_add_func("/map/cancel", test_cancel);
    g_test_add_func("/map/like-compiled", test_like_compiled);
    return g_test_run();
}
