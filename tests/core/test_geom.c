/* Planes, windings, outlines and transforms. */
#include "geom/polytope.h"
#include "geom/segment.h"
#include "geom/triangulate.h"
#include "support.h"

constexpr double TOLERANCE = 1e-6;

static const ClvVec3 square_points[4] = {{{0, 0, 0}}, {{2, 0, 0}}, {{2, 2, 0}}, {{0, 2, 0}}};
static const ClvWinding square = {square_points, 4};

static void check_same_point(ClvVec3 point, ClvVec3 expected)
{
    clv_assert_near(clv_distance(point, expected), 0, 1e-9);
}

static void test_tolerance(void)
{
    const ClvBox box = {clv_vec3(0, 0, 0), clv_vec3(1000, 10, 10)};
    const ClvBox moved = {clv_vec3(1e8, 0, 0), clv_vec3(1e8 + 1001, 10, 10)};
    clv_assert_near(clv_tolerance(box), 1.0 / 1024, 0);
    clv_assert_near(clv_tolerance(moved), 1.0 / 1024, 0);
    g_assert_cmpfloat(clv_tolerance(clv_box_empty()), >, 0);
}

static void test_plane_of_winding(void)
{
    ClvPlane plane;
    const ClvVec3 slanted[3] = {clv_vec3(3, 0, 0), clv_vec3(0, 3, 0), clv_vec3(0, 0, 3)};
    g_assert_true(clv_winding_plane((ClvWinding){slanted, 3}, &plane));
    check_same_point(plane.normal, clv_scale(clv_vec3(1, 1, 1), 1 / sqrt(3)));
    clv_assert_near(plane.offset, sqrt(3), 1e-12);

    const ClvVec3 line[3] = {clv_vec3(0, 0, 0), clv_vec3(0.1, 0.2, 0.3), clv_vec3(0.3, 0.6, 0.9)};
    g_assert_false(clv_winding_plane((ClvWinding){line, 3}, &plane));
}

static void test_classify(void)
{
    const struct {
        ClvPlane plane;
        ClvSide side;
    } cases[] = {
        {{clv_axis(2), 0}, CLV_COPLANAR},        {{clv_axis(2), 0.9e-6}, CLV_COPLANAR},
        {{clv_axis(2), 1.1e-6}, CLV_BACK},       {{clv_axis(2), -1.1e-6}, CLV_FRONT},
        {{clv_axis(0), 0}, CLV_FRONT},           {{clv_axis(0), 2 - 0.9e-6}, CLV_BACK},
        {{clv_axis(0), 2 - 2e-6}, CLV_SPANNING},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(clv_classify_winding(cases[i].plane, square, TOLERANCE), ==, cases[i].side);
}

static void test_split_through_corners(void)
{
    g_auto(ClvArena) arena = {};
    ClvWinding front, back;
    const ClvPlane diagonal = clv_plane_of_edge(clv_vec2(0, 0), clv_vec2(2, 2));
    clv_winding_split(&arena, square, diagonal, TOLERANCE, &front, &back);
    g_assert_true(front.count == 3 && back.count == 3);
    check_same_point(front.points[1], clv_vec3(2, 0, 0));
}

static void test_split_at_a_glance(void)
{
    /* The corners at y = 1 and y = 2 are within the tolerance of the plane. */
    const ClvVec3 points[] = {{{0, 0, 0}}, {{4, 1, 0}}, {{4, 2, 0}}, {{0, 3, 0}}};
    const ClvPlane plane =
        clv_plane_through(clv_vec3(0, 1.5, 0), clv_normalize(clv_vec3(0, 1e-3, 1)));
    g_auto(ClvArena) arena = {};
    ClvWinding front, back;
    g_assert_cmpint(clv_winding_split(&arena, (ClvWinding){points, 4}, plane, 1e-3, &front, &back),
                    ==, CLV_SPANNING);
    clv_assert_near(clv_winding_area(front) + clv_winding_area(back), 8, 1e-9);
}

static void test_split_anyhow(void)
{
    ClvTestRandom random = {1};
    g_auto(ClvArena) arena = {};
    for (int i = 0; i < 500; i++) {
        const ClvVec3 normal = clv_test_direction(&random);
        ClvWinding winding =
            clv_winding_of_plane(&arena, (ClvPlane){normal, 0.5}, clv_box_grow((ClvBox){}, 1));
        for (int cut = 0; cut < 5; cut++) {
            const ClvPlane plane =
                clv_plane_through(clv_winding_centre(winding), clv_test_direction(&random));
            ClvWinding front, back;
            g_assert_cmpint(clv_winding_split(&arena, winding, plane, 1e-9, &front, &back), ==,
                            CLV_SPANNING);
            g_assert_cmpint(clv_classify_winding(plane, front, 1e-9), ==, CLV_FRONT);
            g_assert_cmpint(clv_classify_winding(plane, back, 1e-9), ==, CLV_BACK);
            g_assert_true(clv_winding_is_convex(front, normal, 1e-9));
            check_same_point(clv_add(clv_winding_area_vector(front), clv_winding_area_vector(back)),
                             clv_scale(normal, clv_winding_area(winding)));

            CLV_AUTO_ARRAY ClvWindings halves = {};
            clv_array_append(&halves, ((ClvWinding[]){front, back}), 2);
            clv_windings_merge(&arena, &halves, normal, 1e-9);
            g_assert_true(halves.count == 1 && halves.at[0].count == winding.count);
            winding = back;
        }
    }
}

static bool is_convex(const ClvVec3 *points, uint32_t count)
{
    return clv_winding_is_convex((ClvWinding){points, count}, clv_axis(2), 1e-4);
}

static void test_convexity(void)
{
    /* Rounding has put a corner a hair inside a long edge, close to its end. */
    ClvVec3 points[5] = {{{0, 0, 0}}, {{1, 2e-5, 0}}, {{100, 0, 0}}, {{100, 9, 0}}, {{0, 9, 0}}};
    g_assert_true(is_convex(points, 5));
    points[1].y = 0.001;
    g_assert_false(is_convex(points, 5));

    for (int i = 0; i < 5; i++)
        points[i] = clv_lift(clv_direction2(144 * i), 0);
    g_assert_false(is_convex(points, 5));

    /* A side that sags by 10, in steps so fine that no corner shows it. */
    CLV_AUTO_ARRAY ClvPoints3 bowed = {};
    for (int i = 0; i <= 5000; i++)
        clv_array_push(&bowed, clv_vec3(i / 5.0, 10 * sin(G_PI * i / 5000), 0));
    clv_array_push(&bowed, clv_vec3(500, 900, 0));
    g_assert_false(is_convex(bowed.at, bowed.count));
    CLV_EACH(point, &bowed)
        point->y *= point->y < 100 ? -1 : 1;
    g_assert_true(is_convex(bowed.at, bowed.count));
}

/* Corners at rising angles and random distances make a simple, concave loop. */
static void add_star(ClvOutline *outline, ClvTestRandom *random, ClvVec2 centre, double radius)
{
    ClvVec2 corners[40];
    const int count = clv_test_integer(random, 6, 40), way = clv_test_integer(random, 0, 1) * 2 - 1;
    for (int i = 0; i < count; i++)
        corners[i] = clv_add2(centre, clv_scale2(clv_direction2(way * 360.0 * i / count),
                                                 clv_test_uniform(random, radius / 2, radius)));
    clv_outline_add_loop(outline, corners, count);
}

static void test_triangulate(void)
{
    ClvTestRandom random = {2};
    for (int i = 0; i < 300; i++) {
        g_auto(ClvOutline) star = {};
        add_star(&star, &random, clv_vec2(0, 0), 10);
        const ClvTransform turn = clv_transform_turn(i % 3, 11 * i);
        CLV_AUTO_ARRAY ClvPoints3 points = {};
        clv_array_reserve(&points, star.corners.count);
        CLV_EACH(corner, &star.corners)
            clv_array_push(&points, clv_transform_point(&turn, clv_lift(*corner, 0)));
        CLV_AUTO_ARRAY ClvIndices triangles = {};
        clv_triangulate((ClvWinding){points.at, points.count}, &triangles);
        g_assert_cmpuint(triangles.count, ==, 3 * (points.count - 2));
        double area = 0;
        for (const uint32_t *k = triangles.at; k < triangles.at + triangles.count; k += 3)
            area += clv_winding_area(
                (ClvWinding){(ClvVec3[]){points.at[k[0]], points.at[k[1]], points.at[k[2]]}, 3});
        clv_assert_near(area, clv_outline_area(&star), 1e-9);
    }
}

static void test_tile(void)
{
    ClvTestRandom random = {3};
    for (int i = 0; i < 100; i++) {
        g_auto(ClvOutline) outline = {};
        add_star(&outline, &random, clv_vec2(0, 0), 100);
        for (int hole = 0; hole < i % 4; hole++)
            add_star(&outline, &random, clv_scale2(clv_direction2(120 * hole), 22), 18);
        ClvVec2 where;
        g_assert_cmpint(clv_outline_check(&outline, &where), ==, CLV_OUTLINE_SOUND);

        g_auto(ClvArena) arena = {};
        CLV_AUTO_ARRAY ClvWindings tiles = {};
        clv_outline_tile(&arena, &outline, 1e-4, &tiles);
        double area = 0;
        CLV_EACH(tile, &tiles)
            area += clv_winding_area_vector(*tile).z;
        clv_assert_near(area, clv_outline_area(&outline), 0.01);
        for (int k = 0; k < 50; k++) {
            const ClvVec3 point = clv_test_point(&random, clv_outline_bounds(&outline));
            int times = 0;
            CLV_EACH(tile, &tiles)
                times += clv_winding_contains(*tile, clv_axis(2), point, 0);
            g_assert_cmpint(times, ==, clv_outline_contains(&outline, clv_xy(point)));
        }
    }
}

static void test_outline_faults(void)
{
    static const struct {
        const char *loops;
        ClvOutlineFault fault;
    } cases[] = {
        {"[[0,0], [4,4], [4,0], [0,4]]", CLV_OUTLINE_CROSSES},
        {"[[0,0], [2,2], [5,5], [5,0], [2,2], [0,4]]", CLV_OUTLINE_CROSSES},
        {"[[0,0], [1,1], [2,2]]", CLV_OUTLINE_DEGENERATE},
        {"[[1,1], [1,1], [1,1]]", CLV_OUTLINE_DEGENERATE},
        {"[[0,0], [9,0], [0,9]], 'holes': [[[8,8], [9,8], [9,9]]]", CLV_OUTLINE_STRAY_HOLE},
        {"[[0,0], [20,0], [0,20]], 'holes': [[[1,1], [9,1], [1,9]], [[2,2], [3,2], [2,3]]]",
         CLV_OUTLINE_STRAY_HOLE},
        {"[[0,0], [9,0], [0,9]], 'holes': [[[0,0], [3,1], [1,3]]]", CLV_OUTLINE_SOUND},
        {"[[0,0], [9,0], [0,9]], 'holes': [[[1,0], [3,0], [1,3]]]", CLV_OUTLINE_SOUND},
        {"[[0,0], [2,0], [2,0], [4,0], [0,4], [0,0]]", CLV_OUTLINE_SOUND},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ClvScene) scene =
            clv_test_scene("'objects': [{'type': 'room', 'outline': %s}]", cases[i].loops);
        ClvVec2 where;
        if (clv_outline_check(&scene->objects.at[0]->prism.outline, &where) != cases[i].fault)
            g_test_fail_printf("%s", cases[i].loops);
    }
}

static void test_polytope(void)
{
    g_auto(ClvArena) arena = {};
    ClvPlane planes[8];
    ClvWinding faces[8];
    clv_box_planes((ClvBox){clv_vec3(1e6, 0, 0), clv_vec3(1e6 + 1, 2, 3)}, planes);
    planes[6] = planes[0];
    planes[7] = (ClvPlane){clv_axis(2), 50};
    g_assert_true(clv_polytope_faces(&arena, planes, 8, faces));
    const double areas[8] = {6, 3, 2, 6, 3, 2, 0, 0};
    for (int i = 0; i < 8; i++)
        check_same_point(clv_winding_area_vector(faces[i]), clv_scale(planes[i].normal, areas[i]));
    g_assert_false(clv_polytope_faces(&arena, planes, 5, faces));
}

static void test_uv_fit(void)
{
    ClvVec2 uvs[4] = {{1, 1}, {3, 2}, {3, 5}, {1, 4}};
    ClvUvMap map;
    g_assert_true(clv_uv_map_fit(square, uvs, &map));
    clv_assert_near(clv_distance2(clv_uv_at(&map, clv_vec3(1, 1, 0)), clv_vec2(2, 3)), 0, 1e-12);
    uvs[2].x += 0.01;
    g_assert_false(clv_uv_map_fit(square, uvs, &map));
}

static void test_transforms(void)
{
    const ClvTransform quarter = clv_transform_turn(2, 90);
    g_assert_true(clv_equal(clv_transform_point(&quarter, clv_axis(0)), clv_axis(1)));
    ClvTestRandom random = {4};
    for (int i = 0; i < 200; i++) {
        const ClvPlacement placement = {clv_scale(clv_test_direction(&random), 9),
                                        clv_vec3(13 * i, 45 * i, -7 * i),
                                        clv_vec3(2, i % 2 ? -1 : 1, 0.5)};
        const ClvTransform there = clv_placement_transform(&placement);
        const ClvTransform back = clv_transform_invert(&there);
        const ClvVec3 point = clv_test_direction(&random);
        const ClvVec3 moved = clv_transform_point(&there, point);
        check_same_point(clv_transform_point(&back, moved), point);

        ClvPlacement found;
        g_assert_true(clv_placement_of_transform(&there, &found));
        const ClvTransform again = clv_placement_transform(&found);
        check_same_point(clv_transform_point(&again, point), moved);

        const ClvPlane plane = {clv_test_direction(&random), 0.1};
        g_assert_cmpint(clv_classify_point(clv_transform_plane(&there, plane), moved, 0), ==,
                        clv_classify_point(plane, point, 0));
    }
}

static void test_segment_clip(void)
{
    ClvSegment across = {{-1e6, -1e6}, {1e6, 1e6}}, past = {{-1, 9}, {9, 25}};
    g_assert_true(clv_segment_clip(&across, clv_vec2(0, 2), clv_vec2(10, 8)));
    check_same_point(clv_lift(across.from, 0), clv_vec3(2, 2, 0));
    check_same_point(clv_lift(across.to, 0), clv_vec3(8, 8, 0));
    g_assert_false(clv_segment_clip(&past, clv_vec2(0, 0), clv_vec2(10, 10)));
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/geom/tolerance", test_tolerance);
    g_test_add_func("/geom/plane-of-winding", test_plane_of_winding);
    g_test_add_func("/geom/classify", test_classify);
    g_test_add_func("/geom/split-through-corners", test_split_through_corners);
    g_test_add_func("/geom/split-at-a-glance", test_split_at_a_glance);
    g_test_add_func("/geom/split-anyhow", test_split_anyhow);
    g_test_add_func("/geom/convexity", test_convexity);
    g_test_add_func("/geom/triangulate", test_triangulate);
    g_test_add_func("/geom/tile", test_tile);
    g_test_add_func("/geom/outline-faults", test_outline_faults);
    g_test_add_func("/geom/polytope", test_polytope);
    g_test_add_func("/geom/uv-fit", test_uv_fit);
    g_test_add_func("/geom/transforms", test_transforms);
    g_test_add_func("/geom/segment-clip", test_segment_clip);
    return g_test_run();
}
