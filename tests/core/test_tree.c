/* Building a tree, validating it and asking it questions. */
#include "base/cpu.h"
#include "base/hash.h"
#include "io/export.h"
#include "pictures.h"
#include "scenes.h"

#include <pthread.h>

static ClvScene *soup(uint64_t seed, int count, double size)
{
    ClvScene *scene = clv_scene_new();
    clv_test_add_soup(scene, &(ClvTestRandom){seed}, count, clv_vec3(0, 0, 0), size);
    return scene;
}

static ClvWorld *world_of(ClvScene *owned, ClvSplitter splitter)
{
    g_autoptr(ClvScene) scene = owned;
    scene->settings.tree.splitter = splitter;
    return clv_test_world(scene);
}

static void test_empty(void)
{
    g_autoptr(ClvWorld) world = world_of(clv_scene_new(), CLV_SPLITTER_AUTO);
    ClvHit hit;
    g_assert_cmpuint(world->bsp->tree.n_nodes, ==, 0);
    g_assert_cmpuint(clv_tree_locate(&world->bsp->tree, clv_axis(0)).node, ==, CLV_NO_NODE);
    g_assert_false(clv_bsp_cast(world->bsp, &(ClvRay){.direction = clv_axis(0), .to = 9}, nullptr,
                                nullptr, &hit));
}

/* The first wall is x = 0. Then come one across it, one in its plane that looks the other way,
 * and one in front. */
static void test_by_hand(void)
{
    g_autoptr(ClvWorld) world = world_of(
        clv_test_scene("'objects': ["
                       "{'type': 'polygon', 'vertices': [[0,0,0], [0,1,0], [0,1,1], [0,0,1]]},"
                       "{'type': 'polygon', 'vertices': [[-1,5,0], [3,5,0], [3,5,1], [-1,5,1]],"
                       " 'uvs': [[0,1], [2,1], [2,0], [0,0]]},"
                       "{'type': 'polygon', 'vertices': [[0,8,1], [0,9,1], [0,9,0], [0,8,0]]},"
                       "{'type': 'polygon', 'vertices': [[2,0,0], [2,1,0], [2,1,1]]}]"),
        CLV_SPLITTER_FIRST);
    const ClvBsp *bsp = world->bsp;
    const ClvBspNode *root = &bsp->nodes[0];
    g_assert_true(clv_equal(root->plane.normal, clv_axis(0)) && root->plane.offset == 0);
    g_assert_cmpuint(root->n_fragments, ==, 2);
    g_assert_cmpuint(bsp->fragments[1].face, ==, 2);
    g_assert_cmpuint(root->cuts, ==, 1);
    g_assert_cmpuint(bsp->tree.n_nodes, ==, 4);
    g_assert_cmpuint(bsp->tree.depth, ==, 3);

    for (int slot = 0; slot < 2; slot++) {
        const uint32_t fragment = bsp->nodes[root->children[slot]].first_fragment;
        const ClvWinding part = clv_bsp_winding(bsp, fragment);
        g_assert_cmpuint(bsp->fragments[fragment].face, ==, 1);
        clv_assert_near(clv_winding_area(part), slot == CLV_FRONT_CHILD ? 3 : 1, 0);
        for (uint32_t i = 0; i < part.count; i++) {
            const ClvVec3 point = part.points[i];
            const ClvVec2 uv = clv_uv_at(&clv_world_fragment_face(world, fragment)->uv, point);
            clv_assert_near(uv.x, (point.x + 1) / 2, 1e-12);
            clv_assert_near(uv.y, 1 - point.z, 1e-12);
        }
    }
}

/* The distance to the nearest face, by Möller and Trumbore's test of each triangle. */
static double nearest_of_all(const ClvPolygons *faces, const ClvRay *ray)
{
    double nearest = HUGE_VAL;
    CLV_EACH(face, &faces->list) {
        const ClvVec3 *points = faces->points.at + face->first;
        for (uint32_t i = 2; i < face->count; i++) {
            const ClvVec3 a = clv_sub(points[i - 1], points[0]), b = clv_sub(points[i], points[0]);
            const ClvVec3 from = clv_sub(ray->origin, points[0]);
            const ClvVec3 p = clv_cross(ray->direction, b), q = clv_cross(from, a);
            const double scale = 1 / clv_dot(a, p), t = clv_dot(b, q) * scale;
            const double u = clv_dot(from, p) * scale, v = clv_dot(ray->direction, q) * scale;
            if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0)
                nearest = MIN(nearest, t);
        }
    }
    return nearest;
}

static void check_rays(const ClvBsp *bsp, ClvTestRandom *random)
{
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        const ClvRay ray = {clv_test_point(random, bsp->tree.bounds), clv_test_direction(random), 0,
                            HUGE_VAL};
        const double expected = nearest_of_all(bsp->faces, &ray);
        ClvHit hit;
        g_assert_true(clv_bsp_cast(bsp, &ray, nullptr, nullptr, &hit) == (expected < HUGE_VAL));
        if (expected < HUGE_VAL)
            clv_assert_near(hit.t, expected, 1e-4);
        hits += expected < HUGE_VAL;
    }
    g_assert_cmpint(hits, >, 20);
}

static void test_splitter(const void *splitter)
{
    ClvTestRandom random = {GPOINTER_TO_UINT(splitter)};
    const ClvVec3 centres[] = {clv_vec3(0, 0, 0), clv_vec3(5e5, -5e6, 1e4)};
    for (size_t i = 0; i < G_N_ELEMENTS(centres); i++) {
        ClvScene *scene = clv_scene_new();
        clv_test_add_soup(scene, &random, 400, centres[i], 80);
        g_autoptr(ClvWorld) world = world_of(scene, GPOINTER_TO_UINT(splitter));
        const ClvBsp *bsp = world->bsp;
        g_assert_cmpuint(bsp->faces->list.count, ==, 400);
        g_assert_cmpuint(bsp->cuts, >, 0);
        g_assert_cmpuint(bsp->tree.n_fragments, ==, 400 + bsp->cuts);
        clv_assert_near(clv_bsp_area(bsp) / clv_test_area(world), 1, 1e-9);
        check_rays(bsp, &random);
    }
}

static void test_splitters_keep_their_word(void)
{
    uint32_t cuts[CLV_N_SPLITTERS], depths[CLV_N_SPLITTERS];
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        g_autoptr(ClvWorld) world = world_of(soup(3, 1500, 30), splitter);
        cuts[splitter] = world->bsp->cuts;
        depths[splitter] = world->bsp->tree.depth;
    }
    g_assert_cmpuint(cuts[CLV_SPLITTER_AUTO], <, cuts[CLV_SPLITTER_RANDOM] * 0.7);
    g_assert_cmpuint(cuts[CLV_SPLITTER_FEWEST_SPLITS], <, cuts[CLV_SPLITTER_BALANCED]);
    g_assert_cmpuint(depths[CLV_SPLITTER_BALANCED], <, depths[CLV_SPLITTER_RANDOM]);
    g_assert_cmpuint(depths[CLV_SPLITTER_BALANCED], <, depths[CLV_SPLITTER_FEWEST_SPLITS]);
}

static uint64_t hash_numbers(uint64_t hash, const void *doubles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, (const double *)doubles + i, sizeof bits);
        hash = clv_hash(hash, bits);
    }
    return hash;
}

static uint64_t hash_build(ClvScene *scene, int threads)
{
    g_autoptr(ClvWorld) world =
        clv_world_build(scene, nullptr, &(ClvJob){.threads = threads}, nullptr);
    const ClvBsp *bsp = world->bsp;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < bsp->tree.n_nodes; i++)
        hash = clv_hash(hash_numbers(hash, &bsp->nodes[i].plane, 4), bsp->nodes[i].children[1]);
    for (uint32_t i = 0; i < bsp->tree.n_fragments; i++) {
        const ClvWinding winding = clv_bsp_winding(bsp, i);
        hash = clv_hash(hash_numbers(hash, winding.points, 3 * (size_t)winding.count),
                        bsp->fragments[i].face);
    }
    return hash;
}

static void test_same_everywhere(void)
{
    g_autoptr(ClvScene) scene = soup(4, 4500, 15);
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        scene->settings.tree.splitter = splitter;
        const uint64_t expected = hash_build(scene, 1);
        for (ClvSimd simd = 0; simd < CLV_N_SIMD; simd++) {
            g_setenv("CLEAVE_SIMD", clv_simd_names[simd], true);
            g_assert_cmphex(hash_build(scene, 2 + 3 * (int)simd), ==, expected);
        }
    }
    const uint64_t unseeded = hash_build(scene, 1);
    scene->settings.tree.seed = 1;
    g_assert_cmphex(hash_build(scene, 1), !=, unseeded);
}

/* Each node as a hash of the planes on the way to it. */
static uint64_t *hash_places(const ClvBsp *bsp)
{
    uint64_t *places = g_new0(uint64_t, bsp->tree.n_nodes);
    for (uint32_t i = 0; i < bsp->tree.n_nodes; i++) {
        const uint32_t parent = bsp->nodes[i].parent;
        places[i] = hash_numbers(i > 0 ? places[parent] : 0, &bsp->nodes[i].plane, 4);
    }
    return places;
}

static void test_small_edit(void)
{
    g_autoptr(ClvWorld) before = world_of(soup(5, 5000, 10), CLV_SPLITTER_AUTO);
    g_autofree uint64_t *old = hash_places(before->bsp);
    g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < before->bsp->tree.n_nodes; i++)
        g_hash_table_add(known, &old[i]);

    double shares[9];
    for (uint32_t trial = 0; trial < G_N_ELEMENTS(shares); trial++) {
        ClvScene *scene = clv_scene_copy(before->scene);
        clv_scene_remove(scene, 500 * trial);
        g_autoptr(ClvWorld) after = world_of(scene, CLV_SPLITTER_AUTO);
        g_autofree uint64_t *places = hash_places(after->bsp);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < after->bsp->tree.n_nodes; i++)
            kept += g_hash_table_contains(known, &places[i]);
        shares[trial] = (double)kept / after->bsp->tree.n_nodes;
    }
    qsort(shares, G_N_ELEMENTS(shares), sizeof(double), clv_compare_doubles);
    g_assert_cmpfloat(shares[G_N_ELEMENTS(shares) / 2], >, 0.97);
}

static void check_refused(const ClvBsp *bsp, const char *reason)
{
    g_autoptr(GError) error = nullptr;
    g_assert_false(clv_bsp_validate(bsp, &error));
    clv_assert_contains(error->message, reason);
}

#define CHECK_BROKEN(place, value, reason)                                                         \
    ({                                                                                             \
        const typeof(place) sound = (place);                                                       \
        (place) = (value);                                                                         \
        check_refused(bsp, reason);                                                                \
        (place) = sound;                                                                           \
    })

static void test_validator(void)
{
    g_autoptr(ClvWorld) world = world_of(soup(6, 50, 80), CLV_SPLITTER_BALANCED);
    ClvBsp *bsp = world->bsp;
    ClvBspNode *root = &bsp->nodes[0];
    CHECK_BROKEN(root->children[0], 0, "Node 0 is linked wrongly");
    CHECK_BROKEN(root->children[1], CLV_NO_NODE, "Node 0 is linked wrongly");
    CHECK_BROKEN(root->children[1], 1000000, "Node 0 is linked wrongly");
    CHECK_BROKEN(bsp->nodes[1].parent, 1, "linked wrongly");
    CHECK_BROKEN(bsp->nodes[1].depth, 7, "linked wrongly");
    CHECK_BROKEN(root->parent, 1, "Node 0 is linked wrongly");
    CHECK_BROKEN(bsp->fragments[3].node, 0, "Fragment 3 is linked wrongly");
    CHECK_BROKEN(bsp->fragments[3].face, 50, "Fragment 3 is linked wrongly");
    CHECK_BROKEN(root->plane.offset, root->plane.offset + 0.01, "off the plane");
    CHECK_BROKEN(root->plane, clv_plane_flip(root->plane), "wrong side of node 0");
    CHECK_BROKEN(root->max[0], root->max[0] - 1, "outside the bounds of node 0");
    CHECK_BROKEN(bsp->fragments[3].face, bsp->fragments[0].face, "do not add up");
    CHECK_BROKEN(bsp->points[0], clv_winding_centre(clv_bsp_winding(bsp, 0)), "do not add up");
    CHECK_BROKEN(bsp->points[0].x, (double)NAN, "ragment");
    g_assert_true(clv_bsp_validate(bsp, nullptr));
}

static void test_cells(void)
{
    g_autoptr(ClvWorld) world = world_of(soup(7, 60, 80), CLV_SPLITTER_AUTO);
    const ClvTree *tree = &world->bsp->tree;
    ClvTestRandom random = {7};
    CLV_AUTO_ARRAY ClvIndices path = {};
    for (int i = 0; i < 200; i++) {
        const ClvVec3 point = clv_test_point(&random, tree->bounds);
        const ClvPlace cell = clv_tree_locate(tree, point);
        clv_tree_path(tree, cell, &path);
        g_assert_true(clv_place_equal(clv_tree_follow(tree, &path), cell));
        clv_array_push(&path, 0);
        g_assert_cmpuint(clv_tree_follow(tree, &path).node, ==, CLV_NO_NODE);

        g_auto(ClvArena) arena = {};
        const ClvVec3 normal = clv_test_direction(&random);
        const ClvWinding section =
            clv_tree_section(&arena, tree, cell, clv_plane_through(point, normal));
        g_assert_true(clv_winding_contains(section, normal, point, 1e-9));
        g_assert_true(clv_place_equal(clv_tree_locate(tree, clv_winding_centre(section)), cell));
    }
}

static void test_cells_fill_space(void)
{
    g_autoptr(ClvWorld) world = world_of(soup(8, 60, 80), CLV_SPLITTER_AUTO);
    const ClvTree *tree = &world->bsp->tree;
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvWindings faces = {};
    for (uint32_t node = 0; node < tree->n_nodes; node++)
        for (int slot = 0; slot < 2; slot++)
            if (clv_tree_child(tree, node, slot) == CLV_NO_NODE)
                clv_tree_cell_faces(&arena, tree, (ClvPlace){node, slot}, &faces);
    double volume = 0;
    CLV_EACH(face, &faces)
        volume += clv_dot(clv_winding_area_vector(*face), face->points[0]) / 3;
    const ClvVec3 size = clv_box_size(clv_tree_space(tree));
    clv_assert_near(volume / (size.x * size.y * size.z), 1, 1e-5);
}

static void test_box_query(void)
{
    g_autoptr(ClvWorld) world = world_of(soup(9, 300, 40), CLV_SPLITTER_AUTO);
    const ClvBsp *bsp = world->bsp;
    ClvTestRandom random = {9};
    for (uint32_t fragment = 0; fragment < bsp->tree.n_fragments; fragment++) {
        const ClvVec3 centre = clv_winding_centre(clv_bsp_winding(bsp, fragment));
        const ClvVec3 near = clv_advance(centre, clv_test_direction(&random), 3);
        const ClvBox box = clv_box_grow((ClvBox){near, near}, 3.01);
        CLV_AUTO_ARRAY ClvIndices found = {};
        clv_bsp_query_box(bsp, box, &found);
        int times = 0;
        CLV_EACH(other, &found) {
            times += *other == fragment;
            g_assert_true(clv_box_overlaps(box, clv_winding_bounds(clv_bsp_winding(bsp, *other))));
        }
        g_assert_cmpint(times, ==, 1);
    }
}

static void test_plane_text(void)
{
    g_autofree char *level = clv_plane_to_text((ClvPlane){clv_axis(0), 128});
    g_autofree char *turned = clv_plane_to_text((ClvPlane){clv_vec3(0.6, -0.8, 0), -12.5});
    g_assert_cmpstr(level, ==, "x = 128");
    g_assert_cmpstr(turned, ==, "0.6x − 0.8y = −12.5");
}

static void test_nearly_coplanar(void)
{
    ClvScene *scene = clv_scene_new();
    for (int k = 0; k < 200; k++) {
        const double y = cos(k * 1e-7) / 2, z = sin(k * 1e-7) / 2;
        const ClvVec3 square[4] = {clv_vec3(-0.5, -y, -z), clv_vec3(0.5, -y, -z),
                                   clv_vec3(0.5, y, z), clv_vec3(-0.5, y, z)};
        clv_scene_add(scene, clv_object_new_polygon(square, 4));
    }
    g_autoptr(ClvWorld) world = world_of(scene, CLV_SPLITTER_AUTO);
    clv_assert_near(clv_bsp_area(world->bsp), 200, 1e-6);
    g_assert_cmpuint(world->bsp->tree.n_fragments, <=, 400);
}

static void test_convex_mesh_is_shallow(void)
{
    g_autoptr(ClvWorld) world = world_of(clv_test_sphere(200, 100), CLV_SPLITTER_AUTO);
    g_assert_cmpuint(world->bsp->tree.depth, <, 60);
}

static void *use_chain(void *scene)
{
    g_autoptr(ClvWorld) world = clv_world_build(scene, nullptr, nullptr, nullptr);
    const ClvTree *tree = &world->bsp->tree;
    g_assert_cmpuint(tree->depth, >, 5000);

    ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(-300, 0, 0), 0, 0});
    g_auto(ClvFrame) frame = clv_test_render(world, &options, 32, 32);
    g_assert_cmphex(clv_test_pixel(&frame, 16, 16), !=, options.background);
    ClvHit hit;
    g_assert_true(
        clv_world_pick(world, &(ClvRay){clv_vec3(-300, 1, 1), clv_axis(0), 0, 999}, &hit));
    clv_assert_near(hit.t, 200, 0.1);

    CLV_AUTO_ARRAY ClvIndices path = {};
    clv_tree_path(tree, clv_tree_locate(tree, clv_vec3(0, 0, 0)), &path);
    g_assert_cmpuint(path.count, ==, tree->depth);
    const ClvWriter *writer = clv_writer_for("tree.json", CLV_WRITES_TREE, nullptr);
    g_assert_true(writer->write(&(ClvExport){.scene = scene, .world = world},
                                clv_test_path("tree.json"), nullptr));
    return nullptr;
}

/* Under a stack so small that recursing on the depth would overflow it. */
static void test_chain(void)
{
    g_autoptr(ClvScene) scene = clv_test_sphere(200, 100);
    scene->settings.tree.splitter = CLV_SPLITTER_FIRST;
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    g_assert_cmpint(pthread_create(&thread, &attributes, use_chain, scene), ==, 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

static void *cancel_once_begun(void *data)
{
    ClvJob *job = data;
    while (!job->stage)
        g_thread_yield();
    clv_job_cancel(job);
    return nullptr;
}

/* Left alone, this build would make a chain of 200,000 nodes. */
static void test_cancel(void)
{
    g_autoptr(ClvScene) scene = clv_test_sphere(500, 400);
    g_auto(ClvSurfaces) surfaces = {};
    g_assert_true(clv_surfaces_init(&surfaces, scene, nullptr, nullptr, nullptr));
    ClvJob job = {.threads = 2};
    GThread *thread = g_thread_new("cancel", cancel_once_begun, &job);
    g_autoptr(GError) error = nullptr;
    g_assert_null(clv_bsp_build(&surfaces.polygons, surfaces.tolerance,
                                &(ClvBspSettings){.splitter = CLV_SPLITTER_FIRST}, &job, &error));
    g_thread_join(thread);
    g_assert_error(error, CLV_ERROR, CLV_ERROR_CANCELLED);
    g_assert_null(clv_world_build(scene, nullptr, &job, nullptr));
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/tree/empty", test_empty);
    g_test_add_func("/tree/by-hand", test_by_hand);
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        g_autofree char *name =
            g_strconcat("/tree/splitter/", clv_splitters[splitter].name, nullptr);
        g_test_add_data_func(name, GUINT_TO_POINTER(splitter), test_splitter);
    }
    g_test_add_func("/tree/splitters-keep-their-word", test_splitters_keep_their_word);
    g_test_add_func("/tree/same-everywhere", test_same_everywhere);
    g_test_add_func("/tree/small-edit", test_small_edit);
    g_test_add_func("/tree/validator", test_validator);
    g_test_add_func("/tree/cells", test_cells);
    g_test_add_func("/tree/cells-fill-space", test_cells_fill_space);
    g_test_add_func("/tree/box-query", test_box_query);
    g_test_add_func("/tree/plane-text", test_plane_text);
    g_test_add_func("/tree/nearly-coplanar", test_nearly_coplanar);
    g_test_add_func("/tree/convex-mesh-is-shallow", test_convex_mesh_is_shallow);
    g_test_add_func("/tree/chain", test_chain);
    g_test_add_func("/tree/cancel", test_cancel);
    return g_test_run();
}
