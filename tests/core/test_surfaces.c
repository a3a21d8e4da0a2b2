/* The faces of scenes small enough to count by hand, and of a few large ones. */
#include "base/limits.h"
#include "support.h"

#define BOX(type, x0, y0, z0, x1, y1, z1, more)                                                    \
    "{'type': '" type "', 'bottom': " #z0 ", 'top': " #z1 ", 'outline': [[" #x0 ", " #y0           \
    "], [" #x1 ", " #y0 "], [" #x1 ", " #y1 "], [" #x0 ", " #y1 "]]" more "},"
#define HALL BOX("room", 0, 0, 0, 10, 10, 10, "")

/* Each of the objects ends with a comma. */
static ClvWorld *world_of(const char *objects)
{
    g_autoptr(ClvScene) scene =
        clv_test_scene("'materials': [{'name': 'a', 'size': [4, 2]}, {'name': 'b'}],"
                       " 'objects': [%.*s]",
                       (int)strlen(objects) - 1, objects);
    return clv_test_world(scene);
}

typedef struct {
    const char *name;
    uint32_t faces;
    double area;
    const char *objects;
} Count;

/* clang-format off */
static const Count counts[] = {
    {"sealed-box", 6, 600, HALL},
    {"same-room-twice", 6, 600, HALL HALL},
    {"room-in-a-room", 6, 600, HALL BOX("room", 2, 2, 2, 4, 4, 4, "")},
    {"rooms-that-touch", 10, 1000, HALL BOX("room", 10, 0, 0, 20, 10, 10, "")},
    {"rooms-that-stack", 10, 1000, HALL BOX("room", 0, 0, 10, 10, 10, 20, "")},
    {"rooms-that-share-an-edge", 12, 1200, HALL BOX("room", 10, 10, 0, 20, 20, 10, "")},
    {"floating-block", 12, 624, HALL BOX("block", 2, 2, 2, 4, 4, 4, "")},
    {"pillar", 18, 680, HALL BOX("block", 2, 2, 0, 4, 4, 10, "")},
    {"doorway", 13, 616, HALL BOX("room", 10, 4, 0, 11, 6, 6, "")},
    {"block-under-a-later-room", 6, 600, BOX("block", 2, 2, 0, 4, 4, 10, "") HALL},
    {"room-in-a-block", 12, 1464, BOX("block", -1, -1, -1, 11, 11, 11, "") HALL},
    {"closed-door", 6, 600, HALL BOX("room", 10, 4, 0, 11, 6, 0, "")},
    {"hidden", 6, 600, HALL BOX("block", 2, 2, 0, 4, 4, 10, ", 'hidden': true")},
    {"non-solid", 12, 688, HALL BOX("block", 2, 2, 0, 4, 4, 10, ", 'non_solid': true")},
    {"undrawn-block", 14, 600, HALL BOX("block", 2, 2, 0, 4, 4, 10, ", 'material': false")},
    {"undrawn-top", 5, 500,
     BOX("room", 0, 0, 0, 10, 10, 10, ", 'sides': [{'side': 'top', 'material': false}]")},
    {"drawn-beats-undrawn", 6, 600,
     BOX("block", 0, 0, 0, 10, 10, 10, "") BOX("block", 0, 0, 0, 10, 10, 10, ", 'material': false")},
    {"wedge", 5, 12 + 3 + 4 + 5,
     "{'type': 'block', 'outline': [[0, 0], [9, 0], [9, 1], [0, 1]], 'top': 3,"
     " 'top_slope': [-0.75, 0]},"},
    {"wall-passes-through", 7, 700,
     HALL "{'type': 'polygon', 'vertices': [[-5, 5, 0], [15, 5, 0], [15, 5, 10]]},"},
    {"bent-quad", 2, 1.00005,
     "{'type': 'polygon', 'vertices': [[0, 0, 0], [1, 0, 0], [1, 1, 0.01], [0, 1, 0]]},"},
    {"uvs-that-fit-no-map", 2, 1,
     "{'type': 'polygon', 'vertices': [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]],"
     " 'uvs': [[0, 0], [1, 0], [2, 2], [0, 1]]},"},
};
/* clang-format on */

static void test_count(const void *data)
{
    const Count *count = data;
    g_autoptr(ClvWorld) world = world_of(count->objects);
    clv_assert_near(clv_test_area(world), count->area, 1e-6);
    g_assert_cmpuint(world->surfaces.faces.count, ==, count->faces);
}

static const ClvFace *face_seen(const ClvWorld *world, ClvVec3 from, ClvVec3 direction)
{
    ClvHit hit;
    g_assert_true(clv_world_pick(world, &(ClvRay){from, direction, 0, HUGE_VAL}, &hit));
    return clv_world_fragment_face(world, hit.fragment);
}

/* Two later rooms cut the floor in three, and leave one rectangle of it. */
static void test_pieces_merge(void)
{
    g_autoptr(ClvWorld) world =
        world_of(HALL BOX("room", 0, 0, 0, 5, 4, 10, "") BOX("room", 0, 4, 0, 5, 10, 10, ""));
    g_assert_cmpuint(world->surfaces.starts.at[1], ==, 5);
}

static void test_upper_paint(void)
{
    g_autoptr(ClvWorld) world = world_of(
        BOX("room", 0, 0, 0, 10, 10, 10,
            ", 'sides': [{'side': 1, 'material': 'a', 'upper': {'from': 3, 'material': 'b'}}]"));
    g_assert_cmpuint(world->surfaces.faces.count, ==, 7);
    g_assert_cmpuint(face_seen(world, clv_vec3(5, 5, 2.9), clv_axis(0))->material, ==, 0);
    g_assert_cmpuint(face_seen(world, clv_vec3(5, 5, 3.1), clv_axis(0))->material, ==, 1);
    g_assert_cmpuint(face_seen(world, clv_vec3(5, 5, 3.1), clv_axis(1))->material, ==, 2);
}

static void test_alignment(void)
{
    g_autoptr(ClvWorld) world = world_of(
        BOX("room", 0, 0, 0, 10, 10, 10,
            ", 'material': 'a', 'sides': [{'side': 'top', 'scale': [2, 1], 'offset': [0.5, 0]}]"));
    const ClvVec3 middle = clv_vec3(5, 5, 5), corner = clv_vec3(8, 6, 0);
    const ClvVec2 plain = clv_uv_at(&face_seen(world, middle, clv_vec3(0, 0, -1))->uv, corner);
    const ClvVec2 moved = clv_uv_at(&face_seen(world, middle, clv_axis(2))->uv, corner);
    g_assert_true(clv_equal2(plain, clv_vec2(2, -3)));
    g_assert_true(clv_equal2(moved, clv_vec2(1.5, -3)));
}

static void test_mirrored_mesh(void)
{
    g_autoptr(ClvWorld) world = world_of("{'type': 'mesh', 'scale': [-1, 1, 1], 'corners': [0,1,2],"
                                         " 'points': [0,0,0, 1,0,0, 0,1,0]},");
    g_assert_true(clv_equal(world->surfaces.polygons.list.at[0].plane.normal, clv_axis(2)));
}

static void test_keys_outlast_edits(void)
{
    g_autoptr(ClvWorld) before = world_of(BOX("block", 20, 0, 0, 30, 10, 10, "") HALL);
    g_autoptr(ClvScene) scene = clv_scene_copy(before->scene);
    clv_scene_remove(scene, 0);
    g_autoptr(ClvWorld) after = clv_test_world(scene);
    for (int i = 0; i < 6; i++)
        g_assert_cmphex(after->surfaces.polygons.list.at[i].key, ==,
                        before->surfaces.polygons.list.at[6 + i].key);
}

static void add_square(ClvScene *scene, ClvObjectType type, ClvVec2 centre, double radius,
                       double turn)
{
    ClvVec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = clv_add2(centre, clv_scale2(clv_direction2(turn + 45 + 90 * i), radius));
    clv_scene_add(scene, clv_object_new_prism(type, corners, 4, 0, 10));
}

static void test_many_pillars(const void *turned)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    add_square(scene, CLV_OBJECT_ROOM, clv_vec2(500, 500), 600 * G_SQRT2, 0);
    for (int row = 0; row < 40; row++)
        for (int column = 0; column < 50; column++)
            add_square(scene, CLV_OBJECT_BLOCK, clv_vec2(20 * column, 20 * row), 2 * G_SQRT2,
                       turned ? 7 * row + 13 * column : 0);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    clv_assert_near(clv_test_area(world), 2 * 1200 * 1200 + 48000 + 2000 * 160, 1);
    g_assert_cmpuint(world->surfaces.faces.count, <, 2000 * 14);
}

/* With a depth of 0 it is a circle; otherwise a gear. */
static void test_many_corners(const void *depth)
{
    CLV_AUTO_ARRAY ClvPoints2 corners = {};
    for (int i = 0; i < CLV_MAX_CORNERS; i++)
        clv_array_push(&corners, clv_scale2(clv_direction2(360.0 * i / CLV_MAX_CORNERS),
                                            1000 - i % 2 * GPOINTER_TO_INT(depth)));
    double perimeter = 0;
    for (uint32_t i = 0; i < corners.count; i++)
        perimeter += clv_distance2(corners.at[i], corners.at[(i + 1) % corners.count]);
    g_autoptr(ClvScene) scene = clv_scene_new();
    const ClvObject *room = clv_scene_add(
        scene, clv_object_new_prism(CLV_OBJECT_ROOM, corners.at, corners.count, 0, 10));
    add_square(scene, CLV_OBJECT_BLOCK, clv_vec2(0, 0), 2 * G_SQRT2, 0);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    clv_assert_near(clv_test_area(world),
                    2 * clv_outline_area(&room->prism.outline) + 10 * perimeter + 160, 10);
    g_auto(ClvProblems) problems = {};
    clv_find_problems(world, nullptr, &problems);
    g_assert_cmpuint(problems.count, ==, 0);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *name = g_strconcat("/surfaces/count/", counts[i].name, nullptr);
        g_test_add_data_func(name, &counts[i], test_count);
    }
    g_test_add_func("/surfaces/pieces-merge", test_pieces_merge);
    g_test_add_func("/surfaces/upper-paint", test_upper_paint);
    g_test_add_func("/surfaces/alignment", test_alignment);
    g_test_add_func("/surfaces/mirrored-mesh", test_mirrored_mesh);
    g_test_add_func("/surfaces/keys-outlast-edits", test_keys_outlast_edits);
    g_test_add_data_func("/surfaces/many-pillars", nullptr, test_many_pillars);
    g_test_add_data_func("/surfaces/many-turned-pillars", "", test_many_pillars);
    g_test_add_data_func("/surfaces/many-corners/circle", GINT_TO_POINTER(0), test_many_corners);
    g_test_add_data_func("/surfaces/many-corners/gear", GINT_TO_POINTER(2), test_many_corners);
    g_test_add_data_func("/surfaces/many-corners/star", GINT_TO_POINTER(300), test_many_corners);
    return g_test_run();
}
