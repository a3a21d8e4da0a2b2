/* Every index against brute force, and brute force against a tracer that shares no code with it. */
#include "spatial/index.h"
#include "support.h"

constexpr int N_RAYS = 1500;

typedef struct {
    ClvPolygons faces;
    ClvTestRandom random;
    double scale;
    ClvVec3 shift;
    ClvBox bounds;
    double tolerance;
} Soup;

typedef struct {
    const char *name;
    void (*fill)(Soup *soup);
    double scale, shift;
} Case;

static const ClvBox cube = {{{-1, -1, -1}}, {{1, 1, 1}}};

static void add_face(Soup *soup, const ClvVec3 *corners, uint32_t count)
{
    ClvVec3 points[16];
    for (uint32_t i = 0; i < count; i++)
        points[i] = clv_advance(soup->shift, corners[i], soup->scale);
    ClvPlane plane;
    if (clv_winding_plane((ClvWinding){points, count}, &plane))
        clv_polygons_add(&soup->faces, (ClvWinding){points, count}, plane, soup->faces.list.count);
}

static void add_disc(Soup *soup, ClvVec3 centre, ClvVec3 normal, double radius)
{
    const ClvVec3 u = clv_normalize(clv_cross(normal, clv_test_direction(&soup->random)));
    const int count = clv_test_integer(&soup->random, 3, 9);
    ClvVec3 corners[9];
    for (int i = 0; i < count; i++) {
        const ClvVec2 out = clv_scale2(clv_direction2(360.0 * i / count), radius);
        corners[i] = clv_advance(clv_advance(centre, u, out.x), clv_cross(normal, u), out.y);
    }
    add_face(soup, corners, count);
}

static void fill_nothing([[maybe_unused]] Soup *soup)
{
}

static void fill_one(Soup *soup)
{
    add_disc(soup, clv_vec3(0, 0, 0), clv_axis(0), 1);
}

static void fill_random(Soup *soup)
{
    for (int i = 0; i < 300; i++) {
        const ClvVec3 centre = clv_test_point(&soup->random, cube);
        const ClvVec3 normal = clv_test_direction(&soup->random);
        add_disc(soup, centre, normal, i % 30 ? 0.12 : 1);
    }
}

static void fill_flat(Soup *soup)
{
    for (int i = 0; i < 200; i++)
        add_disc(soup, clv_lift(clv_xy(clv_test_point(&soup->random, cube)), 0), clv_axis(2), 0.1);
}

static void fill_lopsided(Soup *soup)
{
    for (int i = 0; i < 300; i++) {
        const double size = i < 3 ? 1 : 0.002;
        const ClvVec3 centre = clv_scale(clv_test_point(&soup->random, cube), size);
        add_disc(soup, centre, clv_test_direction(&soup->random), size / 5);
    }
}

static void fill_coincident(Soup *soup)
{
    for (int i = 0; i < 200; i++)
        add_face(soup, (ClvVec3[]){{{0, 0, 0}}, {{1, 0, 1}}, {{0, 1, 1}}}, 3);
}

/* Squares on whole numbers, which lie in the planes that trees and grids divide by. */
static void fill_lattice(Soup *soup)
{
    for (int i = 0; i < 400; i++) {
        ClvVec3 corner;
        for (int axis = 0; axis < 3; axis++)
            corner.at[axis] = clv_test_integer(&soup->random, 0, 7);
        const ClvVec3 u = clv_axis(i % 3), v = clv_axis((i + 1) % 3);
        add_face(soup,
                 (ClvVec3[]){corner, clv_add(corner, u), clv_add(clv_add(corner, u), v),
                             clv_add(corner, v)},
                 4);
    }
}

/* A closed, tilted cube whose sides are tiled unevenly, so that its edges are all T-junctions. */
static void fill_shell(Soup *soup)
{
    const ClvVec3 a = clv_test_direction(&soup->random);
    const ClvVec3 b = clv_normalize(clv_cross(a, clv_axis(2))), axes[3] = {a, b, clv_cross(a, b)};
    for (int side = 0; side < 6; side++) {
        const int n = side + 2;
        for (int tile = 0; tile < n * n; tile++) {
            ClvVec3 corners[4];
            for (int k = 0; k < 4; k++) {
                const int x = tile % n + (k == 1 || k == 2), y = tile / n + (k >= 2);
                corners[k] = clv_advance(clv_advance(clv_scale(axes[side % 3], side < 3 ? 1 : -1),
                                                     axes[(side + 1) % 3], 2.0 * x / n - 1),
                                         axes[(side + 2) % 3], 2.0 * y / n - 1);
            }
            add_face(soup, corners, 4);
        }
    }
}

/* Rolling ground of squares that are bent by nearly the tolerance. */
static void fill_ground(Soup *soup)
{
    for (int tile = 0; tile < 256; tile++) {
        ClvVec3 corners[4];
        for (int k = 0; k < 4; k++) {
            const int x = tile % 16 + (k == 1 || k == 2), y = tile / 16 + (k >= 2);
            corners[k] = clv_vec3(x, y, (x + y) % 2 * 0x1p-16);
        }
        add_face(soup, corners, 4);
    }
}

static const Case cases[] = {
    {"empty", fill_nothing, 1, 0},       {"one", fill_one, 1, 0},
    {"random", fill_random, 1, 0},       {"tiny", fill_random, 1e-6, 0},
    {"far", fill_random, 100, 5e8},      {"flat", fill_flat, 10, 0},
    {"lopsided", fill_lopsided, 1e4, 0}, {"coincident", fill_coincident, 1, 0},
    {"lattice", fill_lattice, 64, 0},    {"shell", fill_shell, 1000, 1e7},
    {"bent", fill_ground, 1, 0},
};

static void fill(Soup *soup, const Case *which)
{
    *soup = (Soup){.random = {7},
                   .scale = which->scale,
                   .shift = clv_vec3(which->shift, -which->shift, which->shift / 3)};
    which->fill(soup);
    soup->bounds = soup->faces.list.count > 0
                       ? clv_box_of(soup->faces.points.at, soup->faces.points.count)
                       : cube;
    soup->tolerance = clv_tolerance(soup->bounds);
}

static ClvIndex *build(const Soup *soup, ClvIndexSettings settings)
{
    ClvIndex *index = clv_index_build(&soup->faces, soup->tolerance, &settings, nullptr, nullptr);
    g_assert_nonnull(index);
    return index;
}

/* A corner, a point of an edge, or the middle of some face. */
static ClvVec3 pick_target(Soup *soup)
{
    if (soup->faces.list.count == 0)
        return clv_test_point(&soup->random, cube);
    const ClvWinding face = clv_polygons_winding(
        &soup->faces, clv_test_integer(&soup->random, 0, (int)soup->faces.list.count - 1));
    const int corner = clv_test_integer(&soup->random, 0, (int)face.count - 1);
    const ClvVec3 choices[3] = {face.points[corner],
                                clv_lerp(face.points[corner],
                                         face.points[clv_next_corner(corner, face.count)],
                                         clv_test_uniform(&soup->random, 0, 1)),
                                clv_winding_centre(face)};
    return choices[clv_test_integer(&soup->random, 0, 2)];
}

static ClvRay pick_ray(Soup *soup, int number)
{
    const double extent = clv_box_extent(soup->bounds);
    const ClvVec3 target = pick_target(soup);
    ClvRay ray = {target, clv_test_direction(&soup->random), 0, HUGE_VAL};
    if (number % 3 == 0)
        ray.direction =
            clv_scale(clv_axis(clv_test_integer(&soup->random, 0, 2)), number % 2 ? 1 : -1);
    /* From on the face, from nearby, from outside the bounds and from very far. */
    const double backs[] = {0, 0.001, 0.3, 3, 1e4};
    ray.origin = clv_advance(target, ray.direction, -backs[number % 5] * extent);
    if (number % 7 == 0)
        ray.direction = clv_test_direction(&soup->random);
    if (number % 11 == 0) {
        ray.from = 0.1 * extent;
        ray.to = 0.5 * extent;
    }
    return ray;
}

static bool is_odd([[maybe_unused]] uint32_t ray, ClvFaceHit hit, [[maybe_unused]] void *data)
{
    return hit.face % 2;
}

static void assert_same(const Soup *soup, ClvFaceHit hit, ClvFaceHit expected, bool any)
{
    g_assert_cmpint(hit.face == CLV_NO_FACE, ==, expected.face == CLV_NO_FACE);
    /* Among hits within the tolerance of each other, the order of testing may tell. */
    if (hit.face != expected.face && !any)
        clv_assert_near(hit.t, expected.t, 4 * soup->tolerance);
}

static void check_rays(const Soup *soup, const ClvIndex *index, const ClvRay *rays,
                       const ClvRayQuery *query, const ClvFaceHit *expected)
{
    ClvFaceHit hits[N_RAYS];
    clv_index_cast_many(index, rays, N_RAYS, query, hits);
    const bool any = query && query->any;
    int other_faces = 0;
    for (int i = 0; i < N_RAYS; i++) {
        assert_same(soup, hits[i], expected[i], any);
        other_faces += !any && hits[i].face != expected[i].face;
        if (clv_index_settings(index)->type == CLV_INDEX_BVH)
            assert_same(soup, clv_index_cast(index, &rays[i], query), expected[i], any);
        if (clv_index_settings(index)->type == CLV_INDEX_BVH || i % 16 == 0)
            assert_same(soup, clv_index_follow(index, &rays[i], query, &(ClvTraversal){}),
                        expected[i], any);
    }
    g_assert_cmpint(other_faces, <=, N_RAYS / 100);
}

static void test_rays(const void *which)
{
    Soup soup;
    fill(&soup, which);
    g_autofree ClvRay *rays = g_new(ClvRay, N_RAYS);
    for (int i = 0; i < N_RAYS; i++)
        rays[i] = pick_ray(&soup, i);
    g_autoptr(ClvIndex) brute = build(&soup, (ClvIndexSettings){.type = CLV_INDEX_BRUTE});
    const ClvRayQuery odd = {.filter = is_odd}, any = {.any = true};
    ClvFaceHit nearest[N_RAYS], nearest_odd[N_RAYS];
    clv_index_cast_many(brute, rays, N_RAYS, nullptr, nearest);
    clv_index_cast_many(brute, rays, N_RAYS, &odd, nearest_odd);
    for (ClvIndexType type = 0; type < CLV_INDEX_BRUTE; type++) {
        g_test_message("%s", clv_indexes[type].name);
        g_autoptr(ClvIndex) usual = build(&soup, (ClvIndexSettings){.type = type});
        check_rays(&soup, usual, rays, nullptr, nearest);
        check_rays(&soup, usual, rays, &any, nearest);
        g_autoptr(ClvIndex) other = build(
            &soup, (ClvIndexSettings){.type = type, .depth = 6, .leaf_size = 3, .resolution = 8});
        check_rays(&soup, other, rays, &odd, nearest_odd);
        if (clv_indexes[type].depth > 0)
            g_assert_cmpuint(clv_index_tree(other)->depth, <=, 6);
    }
    clv_polygons_clear(&soup.faces);
}

/* By barycentric coordinates in a fan of triangles. */
static double textbook_cast(const ClvPolygons *faces, const ClvRay *ray)
{
    double nearest = HUGE_VAL;
    CLV_EACH(face, &faces->list) {
        const ClvVec3 *points = faces->points.at + face->first;
        for (uint32_t i = 2; i < face->count; i++) {
            const ClvVec3 a = clv_sub(points[i - 1], points[0]), b = clv_sub(points[i], points[0]);
            const ClvVec3 out = clv_sub(ray->origin, points[0]);
            const double volume = clv_dot(clv_cross(ray->direction, b), a);
            const double u = clv_dot(clv_cross(ray->direction, b), out) / volume;
            const double v = clv_dot(clv_cross(out, a), ray->direction) / volume;
            const double t = clv_dot(clv_cross(out, a), b) / volume;
            if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0)
                nearest = MIN(nearest, t);
        }
    }
    return nearest;
}

static void test_textbook(void)
{
    Soup soup;
    fill(&soup, &(Case){"", fill_random, 50, 1000});
    g_autoptr(ClvIndex) brute = build(&soup, (ClvIndexSettings){.type = CLV_INDEX_BRUTE});
    int n_hits = 0;
    for (int i = 0; i < N_RAYS; i++) {
        ClvRay ray = {.origin = clv_test_point(&soup.random, soup.bounds), .to = HUGE_VAL};
        ray.direction = clv_scale(clv_test_direction(&soup.random), 3);
        const double expected = textbook_cast(&soup.faces, &ray);
        clv_assert_near(MIN(clv_index_cast(brute, &ray, nullptr).t, 1e9), MIN(expected, 1e9),
                        soup.tolerance);
        n_hits += expected < HUGE_VAL;
    }
    g_assert_cmpint(n_hits, >, N_RAYS / 10);
    clv_polygons_clear(&soup.faces);
}

static void test_watertight(void)
{
    static const double places[][2] = {{1, 0}, {1e-5, 0}, {1e8, 0}, {10, 9e8}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        Soup soup;
        fill(&soup, &(Case){"", fill_shell, places[i][0], places[i][1]});
        for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++) {
            g_autoptr(ClvIndex) index = build(&soup, (ClvIndexSettings){.type = type});
            for (int k = 0; k < N_RAYS; k++) {
                const ClvVec3 from =
                    clv_advance(soup.shift, clv_test_point(&soup.random, cube), soup.scale / 2);
                const ClvRay ray = {from, clv_sub(pick_target(&soup), from), 0, HUGE_VAL};
                clv_assert_near(clv_index_cast(index, &ray, nullptr).t, 1, 1e-4);
            }
        }
        clv_polygons_clear(&soup.faces);
    }
}

static void test_bent_faces(void)
{
    Soup soup;
    fill(&soup, &(Case){"", fill_ground, 1, 0});
    for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++) {
        g_autoptr(ClvIndex) index = build(&soup, (ClvIndexSettings){.type = type});
        for (int k = 0; k < N_RAYS; k++) {
            const ClvVec3 target = pick_target(&soup);
            const ClvVec3 along =
                clv_lift(clv_direction2(k), -clv_test_uniform(&soup.random, 0.04, 0.4));
            const ClvRay ray = {clv_sub(target, along), along, 0, HUGE_VAL};
            if (MIN(target.x, target.y) > 0.1 && MAX(target.x, target.y) < 15.9)
                clv_assert_near(clv_index_cast(index, &ray, nullptr).t, 1, 1e-3);
        }
    }
    clv_polygons_clear(&soup.faces);
}

static void check_tree(const Soup *soup, const ClvIndex *index)
{
    const ClvTree *tree = clv_index_tree(index);
    g_autofree bool *listed = g_new0(bool, soup->faces.list.count + 1);
    uint32_t fragment = 0;
    for (uint32_t node = 0; node < tree->n_nodes; node++) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        g_assert_cmpuint(info.first_fragment, ==, fragment);
        for (; fragment < info.first_fragment + info.n_fragments; fragment++) {
            const ClvFragmentInfo piece = clv_tree_fragment(tree, fragment);
            g_assert_cmpuint(piece.node, ==, node);
            g_assert_true(clv_box_overlaps(clv_box_grow(info.bounds, 4 * soup->tolerance),
                                           clv_winding_bounds(piece.winding)));
            listed[piece.face] = true;
        }
        uint32_t next = node + 1;
        for (uint32_t slot = 0; slot < info.n_slots; slot++) {
            if (clv_tree_child(tree, node, slot) == CLV_NO_NODE)
                continue;
            g_assert_cmpuint(clv_tree_child(tree, node, slot), ==, next);
            g_assert_cmpuint(clv_tree_node(tree, next).parent, ==, node);
            g_assert_cmpuint(clv_tree_node(tree, next).depth, ==, info.depth + 1);
            next = clv_tree_node(tree, next).node_end;
        }
        g_assert_cmpuint(info.node_end, ==, next);
        g_assert_cmpuint(info.fragment_end, ==,
                         next < tree->n_nodes ? clv_tree_node(tree, next).first_fragment
                                              : tree->n_fragments);
    }
    for (uint32_t face = 0; face < soup->faces.list.count; face++)
        g_assert_true(listed[face]);
}

/* It must give each face that has a part in the box, and none whose bounds miss it. */
static void check_box(const Soup *soup, const ClvIndex *index, ClvBox box)
{
    CLV_AUTO_ARRAY ClvIndices found = {};
    clv_index_query_box(index, box, &found);
    g_auto(ClvArena) arena = {};
    ClvPlane sides[6];
    clv_box_planes(box, sides);
    uint32_t next = 0;
    for (uint32_t face = 0; face < soup->faces.list.count; face++) {
        ClvWinding part = clv_polygons_winding(&soup->faces, face);
        const bool near = clv_box_overlaps(clv_winding_bounds(part), box);
        for (int i = 0; near && i < 6; i++)
            part = clv_winding_clip(&arena, part, sides[i], 0);
        const bool given = next < found.count && found.at[next] == face;
        g_assert_true(given ? near : !near || part.count == 0);
        next += given;
    }
    g_assert_cmpuint(next, ==, found.count);
}

static void test_shape(const void *which)
{
    Soup soup;
    fill(&soup, which);
    for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++) {
        g_autoptr(ClvIndex) index = build(&soup, (ClvIndexSettings){.type = type});
        check_tree(&soup, index);
        for (int i = 0; i < 30; i++) {
            const ClvVec3 target = pick_target(&soup);
            check_box(&soup, index,
                      clv_box_grow((ClvBox){target, target}, soup.scale * 0.01 * (i + 1)));
        }
    }
    clv_polygons_clear(&soup.faces);
}

static void test_huge_faces(void)
{
    Soup soup = {.random = {3}, .scale = 1, .tolerance = 0x1p-20};
    for (int i = 0; i < 3000; i++)
        add_disc(&soup, clv_vec3(0, 0, 0), clv_test_direction(&soup.random), 1);
    for (ClvIndexType type = 0; type < CLV_INDEX_BSP; type++) {
        g_autoptr(ClvIndex) index =
            build(&soup, (ClvIndexSettings){.type = type,
                                            .depth = CLV_MAX_INDEX_DEPTH,
                                            .leaf_size = 1,
                                            .resolution = CLV_MAX_GRID_RESOLUTION});
        g_assert_cmpuint(clv_index_bytes(index), <, 16 << 20);
    }
    clv_polygons_clear(&soup.faces);
}

static void test_cancel(void)
{
    Soup soup;
    fill(&soup, &(Case){"", fill_random, 1, 0});
    for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++) {
        g_autoptr(GError) error = nullptr;
        g_assert_null(clv_index_build(&soup.faces, soup.tolerance,
                                      &(ClvIndexSettings){.type = type},
                                      &(ClvJob){.cancelled = true}, &error));
        g_assert_error(error, CLV_ERROR, CLV_ERROR_CANCELLED);
    }
    clv_polygons_clear(&soup.faces);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *rays = g_strconcat("/index/rays/", cases[i].name, nullptr);
        g_autofree char *shape = g_strconcat("/index/shape/", cases[i].name, nullptr);
        g_test_add_data_func(rays, &cases[i], test_rays);
        g_test_add_data_func(shape, &cases[i], test_shape);
    }
    g_test_add_func("/index/textbook", test_textbook);
    g_test_add_func("/index/watertight", test_watertight);
    g_test_add_func("/index/bent-faces", test_bent_faces);
    g_test_add_func("/index/huge-faces", test_huge_faces);
    g_test_add_func("/index/cancel", test_cancel);
    return g_test_run();
}
