/* The indexes of boxes against a plain list, as boxes come, move and go. */
#include "spatial/bvh.h"
#include "spatial/dynamic.h"
#include "support.h"

constexpr int N_ITEMS = 300;

static const ClvBox space = {{{0, 0, 0}}, {{1024, 1024, 1024}}};

static ClvBox box_at(ClvVec3 centre, double half)
{
    return clv_box_grow((ClvBox){centre, centre}, half);
}

/* Some are points, some are huge, and some are outside the space. */
static ClvBox random_box(ClvTestRandom *random)
{
    const ClvVec3 centre = clv_test_point(random, clv_box_grow(space, 100));
    return box_at(centre, floor(pow(2, clv_test_uniform(random, -1, 9))));
}

static void assert_found(const ClvBox *boxes, ClvBox box, ClvIndices *found)
{
    CLV_AUTO_ARRAY ClvIndices expected = {};
    for (uint32_t i = 0; i < N_ITEMS; i++)
        if (clv_box_overlaps(boxes[i], box))
            clv_array_push(&expected, i);
    clv_array_sort(found, clv_compare_indices);
    g_assert_cmpmem(found->at, found->count * sizeof(uint32_t), expected.at,
                    expected.count * sizeof(uint32_t));
    found->count = 0;
}

static void note_depth([[maybe_unused]] ClvBox cell, [[maybe_unused]] ClvBox bounds, uint32_t depth,
                       void *data)
{
    uint32_t *deepest = data;
    *deepest = MAX(*deepest, depth + 1);
}

static uint32_t depth_of(const ClvDynamic *dynamic)
{
    uint32_t depth = 0;
    clv_dynamic_visit(dynamic, note_depth, &depth);
    return depth;
}

static void shuffle_about(ClvIndexType type)
{
    g_autoptr(ClvDynamic) dynamic =
        clv_dynamic_new(&(ClvIndexSettings){.type = type, .leaf_size = 2}, space);
    ClvTestRandom random = {type};
    ClvBox boxes[N_ITEMS];
    for (int i = 0; i < N_ITEMS; i++)
        boxes[i] = clv_box_empty();
    CLV_AUTO_ARRAY ClvIndices found = {};
    for (int move = 0; move < 5000; move++) {
        const int item = clv_test_integer(&random, 0, N_ITEMS - 1);
        const ClvVec3 step = clv_scale(clv_test_direction(&random), 10);
        if (move % 7 == 0)
            boxes[item] = clv_box_empty();
        else if (move % 2)
            boxes[item] = (ClvBox){clv_add(boxes[item].min, step), clv_add(boxes[item].max, step)};
        else
            boxes[item] = random_box(&random);
        clv_dynamic_place(dynamic, item, boxes[item]);
        const ClvBox box = random_box(&random);
        clv_dynamic_query_box(dynamic, box, &found);
        assert_found(boxes, box, &found);
    }
    g_assert_cmpuint(depth_of(dynamic), >, 2);
    for (int i = 0; i < N_ITEMS; i++)
        clv_dynamic_remove(dynamic, i);
    g_assert_cmpuint(depth_of(dynamic), ==, 0);
}

static void test_moves(void)
{
    for (ClvIndexType type = 0; type < CLV_N_INDEXES; type++)
        if (clv_index_is_dynamic(type))
            shuffle_about(type);
}

static int count_refilings(ClvIndexType type, double x)
{
    g_autoptr(ClvDynamic) dynamic =
        clv_dynamic_new(&(ClvIndexSettings){.type = type, .leaf_size = 1}, space);
    ClvTestRandom random = {5};
    for (int i = 1; i < N_ITEMS; i++)
        clv_dynamic_place(dynamic, i, box_at(clv_test_point(&random, space), 4));
    clv_dynamic_place(dynamic, 0, box_at(clv_vec3(x + 2, 300, 300), 16));
    int count = 0;
    for (int i = 0; i < 100; i++)
        count +=
            clv_dynamic_place(dynamic, 0, box_at(clv_vec3(x + (i % 2 ? 2 : -2), 300, 300), 16));
    return count;
}

/* The root's border is at 512. A box at 528 has a side on it, and one at 512 its centre. */
static void test_jitter(void)
{
    g_assert_cmpint(count_refilings(CLV_INDEX_OCTREE, 528), ==, 100);
    g_assert_cmpint(count_refilings(CLV_INDEX_QUADTREE, 528), ==, 100);
    for (int x = 512; x <= 528; x += 16) {
        g_assert_cmpint(count_refilings(CLV_INDEX_LOOSE_OCTREE, x), ==, 0);
        g_assert_cmpint(count_refilings(CLV_INDEX_LOOSE_QUADTREE, x), ==, 0);
    }
}

static void test_bvh_stays_shallow(void)
{
    g_autoptr(ClvDynamic) bvh = clv_dynamic_new(&(ClvIndexSettings){}, clv_box_empty());
    for (int i = 0; i < 4096; i++)
        clv_dynamic_place(bvh, i, box_at(clv_vec3(MIN(i, 2048), 0, 0), 1));
    g_assert_cmpuint(depth_of(bvh), <, 20);
    g_assert_false(clv_dynamic_place(bvh, 5, box_at(clv_vec3(5.1, 0, 0), 1)));
    g_assert_true(clv_dynamic_place(bvh, 5, box_at(clv_vec3(50, 0, 0), 1)));
    clv_assert_near(clv_box_centre(clv_dynamic_home(bvh, 5)).x, 50, 1e-9);
}

static void test_built_bvh(void)
{
    ClvTestRandom random = {9};
    ClvBox boxes[N_ITEMS];
    for (int i = 0; i < N_ITEMS; i++)
        boxes[i] = i % 9 ? random_box(&random) : clv_box_empty();
    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes, N_ITEMS);
    CLV_AUTO_ARRAY ClvIndices found = {};
    for (int i = 0; i < 1000; i++) {
        const ClvBox box = random_box(&random);
        clv_bvh_query_box(bvh, box, &found);
        assert_found(boxes, box, &found);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/dynamic/moves", test_moves);
    g_test_add_func("/dynamic/jitter", test_jitter);
    g_test_add_func("/dynamic/bvh-stays-shallow", test_bvh_stays_shallow);
    g_test_add_func("/dynamic/built-bvh", test_built_bvh);
    return g_test_run();
}
