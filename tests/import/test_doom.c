/* Doom maps as scenes. Expected texels are worked from the game's rules: a wall's index is u + v,
 * with u = x offset + distance from the side's start, and v = anchor − z + y offset. */
#include "helpers.h"

#include <glib/gstdio.h>

constexpr int LINE_BYTES = 14;
constexpr int SIDE_BYTES = 30;
constexpr int SECTOR_BYTES = 26;

/* Floors and ceilings, the west's walls, the east's, the step and the lintel, and the grate, whose
 * offset lifts 5 of its 32 rows out of the opening. */
constexpr int AREA = 4 * 128 * 128 + 3 * 128 * 128 + 3 * 128 * 72 + 128 * (24 + 32) + 128 * 27;

static const ClvVec3 east = {{1, 0, 0}}, west = {{-1, 0, 0}}, down = {{0, 0, -1}};

static Lumps *whole_game(DoomFormat format)
{
    Lumps *lumps = lumps_new();
    add_doom_graphics(lumps);
    add_doom_map(lumps, "MAP01", format, "");
    return lumps;
}

static ClvOpened open_game(const Lumps *lumps)
{
    return open_file(write_pack("game.wad", lumps, "IWAD"), nullptr);
}

static ClvWorld *world_of(const Lumps *lumps)
{
    g_auto(ClvOpened) opened = open_game(lumps);
    return clv_test_world(opened.scene);
}

static void assert_looks_right(ClvScene *scene)
{
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    clv_assert_near(clv_test_area(world), AREA, 1e-6);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 20.5, 100.5), west), ==, 20 + 27);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 10.5), east), ==,
                    (3 + 7) + (24 - 11 + 5));
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 110.5), east), ==,
                    (3 + 7) + (96 + 72 - 111 + 5));
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 90.5), east), ==,
                    (3 + 7) + (96 - 91 + 5) + 8);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 110.5, 90.5), east), ==, -1);
    /* Below the grate, which does not repeat, is the far wall. */
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 50.5), east), ==, 7 + (96 - 51));
    g_assert_cmpint(texel_seen(world, clv_vec3(200, 64, 50), down), ==, 10);
    g_assert_cmpint(texel_seen(world, clv_vec3(200, 64, 50), clv_axis(2)), ==, 20);
    const ClvPose start = clv_world_start_pose(world);
    g_assert_true(clv_equal(start.position, clv_vec3(32, 64, 41)) && start.yaw == 90);
}

static void test_formats(void)
{
    for (DoomFormat format = DOOM_FORMAT; format <= UDMF_FORMAT; format++) {
        g_autoptr(Lumps) lumps = whole_game(format);
        g_auto(ClvOpened) opened = open_game(lumps);
        g_assert_cmpuint(opened.notes.count, ==, 0);
        g_assert_false(opened.native);
        assert_looks_right(opened.scene);
    }
}

static void test_saved_needs_no_wad(void)
{
    g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
    g_auto(ClvOpened) opened = open_game(lumps);
    g_assert_cmpint(g_unlink(clv_test_path("game.wad")), ==, 0);
    g_autoptr(ClvScene) saved = save_and_reopen(opened.scene);
    assert_looks_right(saved);
}

static void test_unpegged(void)
{
    g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
    poke(find_lump(lumps, "LINEDEFS"), 4, 2, 16);
    poke(find_lump(lumps, "LINEDEFS"), 2 * LINE_BYTES + 4, 2, 4 | 8 | 16);
    g_autoptr(ClvWorld) world = world_of(lumps);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 20.5, 10.5), west), ==, 20 + (72 - 11));
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 10.5), east), ==,
                    10 + (128 - 11 + 5) % 72);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 110.5), east), ==, 10 + (128 - 111 + 5));
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 120.5, 50.5), east), ==,
                    10 + (24 + 32 - 51 + 5) + 8);
}

static void test_sky_and_gaps(void)
{
    g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
    for (int sector = 0; sector < 2; sector++)
        memcpy(find_lump(lumps, "SECTORS")->data + sector * SECTOR_BYTES + 12, "F_SKY1", 7);
    memcpy(find_lump(lumps, "SECTORS")->data + SECTOR_BYTES + 4, "CEILING", 8);
    memcpy(find_lump(lumps, "SIDEDEFS")->data + SIDE_BYTES + 12, "-", 2);
    g_autoptr(ClvWorld) world = world_of(lumps);
    ClvVec3 point;
    const ClvMaterial *above =
        clv_world_material(world, look(world, clv_vec3(64, 64, 110), east, &point));
    g_assert_true(above->finish == CLV_FINISH_SKY && above->texture);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 64, 10), east), ==, 20);
}

static void test_closed_sector(void)
{
    for (int ceiling = 24; ceiling >= 23; ceiling--) {
        g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
        poke(find_lump(lumps, "SECTORS"), SECTOR_BYTES + 2, 2, ceiling);
        g_auto(ClvOpened) opened = open_game(lumps);
        g_autoptr(ClvWorld) world = clv_test_world(opened.scene);
        clv_assert_near(clv_test_area(world), 6 * 128 * 128, 1e-6);
        clv_find_problems(world, nullptr, &opened.notes);
        g_assert_cmpuint(opened.notes.count, ==, ceiling < 24);
        g_assert_cmpuint(count_problems(&opened.notes, "Sector 1: its ceiling"), ==, ceiling < 24);
    }
}

static void test_start_in_the_void(void)
{
    g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
    poke(find_lump(lumps, "THINGS"), 0, 2, -500);
    g_auto(ClvOpened) opened = open_game(lumps);
    g_autoptr(ClvWorld) world = clv_test_world(opened.scene);
    g_assert_cmpuint(count_problems(&opened.notes, "start is in no sector"), ==, 1);
    g_assert_true(clv_world_state_at(world, clv_world_start_pose(world).position) == CLV_STATE_AIR);
}

/* Each leaves sector 1 open, and each has one plain meaning. */
static void test_repairs(void)
{
    for (int fault = 0; fault < 3; fault++) {
        g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
        GByteArray *lines = find_lump(lumps, "LINEDEFS");
        if (fault == 0)
            poke(lines, 5 * LINE_BYTES + 10, 2, 0); /* it names the other sector */
        else if (fault == 1)
            poke(lines, 5 * LINE_BYTES, 4, 2 | 3 << 16); /* it faces the void */
        else
            g_byte_array_remove_range(lines, 5 * LINE_BYTES, LINE_BYTES);
        g_auto(ClvOpened) opened = open_game(lumps);
        g_autoptr(ClvWorld) world = clv_test_world(opened.scene);
        clv_assert_near(clv_test_area(world), AREA, 1e-6);
        g_assert_cmpuint(count_problems(&opened.notes, "Sector 1: it is not closed"), ==, 1);
    }
}

/* A one-sided square, whose corners are vertices of their own. Each sector has a side. */
static void add_square(const Lumps *lumps, int x, int y, int size, int sector, bool pillar)
{
    const int first = (int)find_lump(lumps, "VERTEXES")->len / 4;
    put(find_lump(lumps, "VERTEXES"), "hh hh hh hh", x, y, x, y + size, x + size, y + size,
        x + size, y);
    for (int i = 0; i < 4; i++)
        put(find_lump(lumps, "LINEDEFS"), "hh hhh hh", first + (i + pillar) % 4,
            first + (i + !pillar) % 4, 1, 0, 0, sector, -1);
    if (find_lump(lumps, "SECTORS")->len / SECTOR_BYTES == (guint)sector) {
        put(find_lump(lumps, "SIDEDEFS"), "hhnnnh", 0, 0, "-", "-", "WALL", sector);
        put(find_lump(lumps, "SECTORS"), "hhnnhhh", 0, 1, "FLOOR", "FLOOR", 160, 0, 0);
    }
}

static Lumps *empty_map(void)
{
    Lumps *lumps = lumps_new();
    static const char *const names[] = {"E1M1",     "THINGS",   "LINEDEFS",
                                        "SIDEDEFS", "VERTEXES", "SECTORS"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_lump(lumps, names[i]);
    return lumps;
}

static void test_loops(void)
{
    g_autoptr(Lumps) lumps = empty_map();
    add_square(lumps, 0, 0, 64, 0, false);
    add_square(lumps, 64, 64, 8, 0, false); /* touches the first at a corner */
    add_square(lumps, 8, 8, 32, 0, true);
    add_square(lumps, 16, 16, 16, 0, false); /* an island in the pillar */
    add_square(lumps, 20, 20, 4, 0, true);
    add_square(lumps, 48, 48, 8, 1, true); /* names a sector that has no room */
    g_auto(ClvOpened) opened = open_game(lumps);
    g_assert_cmpuint(opened.scene->objects.count, ==, 3);
    const double areas[] = {64 * 64 - 32 * 32 - 8 * 8, 8 * 8, 16 * 16 - 4 * 4};
    for (int i = 0; i < 3; i++)
        clv_assert_near(clv_outline_area(&opened.scene->objects.at[i]->prism.outline), areas[i], 0);
    g_assert_cmpuint(count_problems(&opened.notes, "Sector 1: some of its lines"), ==, 1);
    g_assert_null(opened.stored);
}

static void test_indices_are_unsigned(void)
{
    g_autoptr(Lumps) lumps = empty_map();
    for (int i = 0; i < 9000; i++)
        add_square(lumps, i % 100 * 16, i / 100 * 16, 8, i, false);
    g_auto(ClvOpened) opened = open_game(lumps);
    g_assert_cmpuint(opened.scene->objects.count, ==, 9000);
    assert_label(clv_origins_label(opened.origins, 9000, CLV_WHOLE_OBJECT), "Sector 8999");
}

static void test_origins(void)
{
    g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
    g_auto(ClvOpened) opened = open_game(lumps);
    g_autoptr(ClvWorld) world = clv_test_world(opened.scene);
    ClvVec3 point;
    const ClvFace *face = look(world, clv_vec3(200, 64, 50), east, &point);
    const uint32_t id = clv_world_object(world, face)->id;
    assert_label(clv_origins_label(opened.origins, id, face->side), "Sector 1, Linedef 5");
    assert_label(clv_origins_label(opened.origins, 1000, 0), nullptr);
    uint32_t object, side;
    g_assert_true(clv_origins_find(opened.origins, (ClvItem){CLV_ITEM_LINEDEF, 5}, &object, &side));
    g_assert_true(object == id && side == face->side);
    g_assert_false(clv_origins_find(opened.origins, (ClvItem){CLV_ITEM_SECTOR, 2}, &object, &side));
}

static void test_pwad(void)
{
    g_autoptr(Lumps) game = lumps_new();
    add_doom_graphics(game);
    g_autoptr(Lumps) patch = lumps_new();
    add_doom_map(patch, "MAP07", DOOM_FORMAT, "");
    add_doom_map(patch, "MYMAP", UDMF_FORMAT, "");
    const char *path = write_pack("mine/patch.wad", patch, "PWAD");
    const char *resources[] = {write_pack("games/DOOM2.WAD", game, "IWAD"), nullptr};

    g_auto(ClvOpened) alone = open_file(path, nullptr);
    g_assert_cmpstrv(alone.maps, ((const char *[]){"MAP07", "MYMAP", nullptr}));
    g_assert_true(alone.wants != 0 && alone.notes.count == 1);
    g_assert_cmpuint(count_problems(&alone.notes, "--resources"), ==, 1);
    g_auto(ClvOpened) given =
        open_file(path, &(ClvOpenOptions){.map = "mymap", .resources = resources});
    g_assert_cmpstr(given.map, ==, "MYMAP");
    assert_looks_right(given.scene);

    add_lump(patch, "F_START");
    memset(g_byte_array_set_size(add_lump(patch, "FLOOR"), 4096)->data, 99, 4096);
    g_setenv("DOOMWADDIR", clv_test_path("games"), TRUE);
    g_auto(ClvOpened) found = open_file(write_pack("mine/patch.wad", patch, "PWAD"), nullptr);
    g_unsetenv("DOOMWADDIR");
    g_autoptr(ClvWorld) world = clv_test_world(found.scene);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 64, 50), down), ==, 99);
    g_assert_cmpint(texel_seen(world, clv_vec3(64, 64, 50), clv_axis(2)), ==, 20);
    g_assert_cmpuint(found.wants, ==, 0);
}

static void test_left_out(void)
{
    g_autoptr(Lumps) lumps = whole_game(HEXEN_FORMAT);
    poke(find_lump(lumps, "LINEDEFS"), 6, 1, 181);
    poke(find_lump(lumps, "LINEDEFS"), 16 + 6, 1, 160);
    const ClvTestRun run = clv_test_cli("check", write_pack("a.wad", lumps, "IWAD"));
    g_assert_cmpint(run.status, ==, 0);
    clv_assert_contains(run.out, "Left out: slopes (1)\nLeft out: 3D floors (1)");
}

static void test_refusals(void)
{
    static const struct {
        const char *lump;
        guint offset;
        const char *cause;
    } faults[] = {{"LINEDEFS", LINE_BYTES + 2, "MAP01: linedef 1 names vertex 40000"},
                  {"LINEDEFS", 10, "linedef 0 names sidedef 40000"},
                  {"SIDEDEFS", 28, "sidedef 0 names sector 40000"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Lumps) lumps = whole_game(DOOM_FORMAT);
        poke(find_lump(lumps, faults[i].lump), faults[i].offset, 2, 40000);
        assert_refused(write_pack("a.wad", lumps, "IWAD"), faults[i].cause);
    }
    g_autoptr(Lumps) lumps = whole_game(UDMF_FORMAT);
    g_autoptr(GByteArray) file = pack_lumps(lumps, "IWAD");
    assert_refused(write_bytes("a.wad", g_byte_array_set_size(file, file->len - 1)),
                   "past the end");
    put(g_byte_array_set_size(find_lump(lumps, "TEXTMAP"), 0), "N", "\nvertex{x=1,5;}\n");
    assert_refused(write_pack("a.wad", lumps, "IWAD"), "TEXTMAP: line 2: expected a number");
    const ClvTestRun run = clv_test_cli("build", "a.wad", "--map", "E1M1");
    g_assert_cmpint(run.status, ==, 1);
    clv_assert_contains(run.err, "Its maps are: MAP01");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/doom/formats", test_formats);
    g_test_add_func("/doom/saved-needs-no-wad", test_saved_needs_no_wad);
    g_test_add_func("/doom/unpegged", test_unpegged);
    g_test_add_func("/doom/sky-and-gaps", test_sky_and_gaps);
    g_test_add_func("/doom/closed-sector", test_closed_sector);
    g_test_add_func("/doom/start-in-the-void", test_start_in_the_void);
    g_test_add_func("/doom/repairs", test_repairs);
    g_test_add_func("/doom/loops", test_loops);
    g_test_add_func("/doom/indices-are-unsigned", test_indices_are_unsigned);
    g_test_add_func("/doom/origins", test_origins);
    g_test_add_func("/doom/pwad", test_pwad);
    g_test_add_func("/doom/left-out", test_left_out);
    g_test_add_func("/doom/refusals", test_refusals);
    return g_test_run();
}
