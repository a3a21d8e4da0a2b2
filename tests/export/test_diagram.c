/* Fragments' names, and the diagram. */
#include "draw/diagram.h"
#include "helpers.h"
#include "pictures.h"

#define NODE(number) ((ClvPlace){number, CLV_WHOLE_NODE})

static void check_name(char *name, const char *expected)
{
    g_assert_cmpstr(name, ==, expected);
    g_free(name);
}

static void test_names(void)
{
    check_name(clv_name_face(0), "a");
    check_name(clv_name_face(25), "z");
    check_name(clv_name_face(26), "aa");
    check_name(clv_name_face(701), "zz");
    check_name(clv_name_face(702), "aaa");
    check_name(clv_name_face(UINT32_MAX - 1), "mwlqkwu");

    /* The plane of a cuts b, and c is on the same side of it as the first piece. */
    g_autoptr(ClvScene) scene =
        clv_test_scene("'objects': ["
                       "{'type': 'polygon', 'vertices': [[0,0,0], [0,1,0], [0,0,1]]},"
                       "{'type': 'polygon', 'vertices': [[-1,2,0], [1,2,0], [0,2,1]]},"
                       "{'type': 'polygon', 'vertices': [[3,0,0], [3,1,0], [3,0,1]]}]");
    scene->settings.tree.splitter = CLV_SPLITTER_FIRST;
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvNames) names = clv_names_new(&world->bsp->tree);
    check_name(clv_names_list(names, (ClvRun){0, 4}, 4), "a, b1, c, b2");
    check_name(clv_names_list(names, (ClvRun){1, 3}, 1), "b1 +2");
}

/* A tree that is only arithmetic: a chain of fronts, which counts how often it is read. */
typedef struct {
    ClvTree tree;
    uint32_t *reads;
} Chain;

static ClvNodeInfo chain_node(const ClvTree *tree, uint32_t node)
{
    ++*((const Chain *)tree)->reads;
    return (ClvNodeInfo){.parent = node - 1,
                         .depth = node,
                         .n_slots = 2,
                         .has_plane = true,
                         .plane = {clv_axis(0), node},
                         .node_end = tree->n_nodes};
}

static uint32_t chain_child(const ClvTree *tree, uint32_t node, uint32_t slot)
{
    return slot == CLV_FRONT_CHILD && node + 1 < tree->n_nodes ? node + 1 : CLV_NO_NODE;
}

static Chain chain_of(uint32_t length, uint32_t *reads)
{
    static const ClvTreeKind kind = {.node = chain_node, .child = chain_child};
    return (Chain){{.kind = &kind, .n_nodes = length, .depth = length}, reads};
}

/* In preorder, each row fills from the left. Gives the number of nodes that are laid out. */
static uint32_t check_layout(const ClvDiagram *diagram, const ClvTree *tree, uint32_t root)
{
    g_autofree double *row_ends = g_new0(double, tree->depth + 1);
    uint32_t count = 0;
    for (uint32_t node = root; node < clv_tree_node(tree, root).node_end; node++) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        ClvBox parent, box;
        if (!clv_diagram_find(diagram, NODE(node), &parent))
            continue;
        count++;
        double outer_middles = 0;
        for (uint32_t slot = 0; slot < info.n_slots; slot++) {
            const ClvPlace place = clv_tree_place_in(tree, node, slot);
            clv_diagram_find(diagram, place, &box);
            g_assert_cmpfloat(box.min.x, >, row_ends[info.depth]);
            g_assert_cmpfloat(box.min.y, >, parent.max.y);
            g_assert_cmpfloat(box.max.x, <, clv_diagram_size(diagram).x);
            g_assert_cmpfloat(box.max.y, <, clv_diagram_size(diagram).y);
            g_assert_true(
                clv_place_equal(clv_diagram_pick(diagram, clv_xy(clv_box_centre(box))), place));
            row_ends[info.depth] = box.max.x;
            outer_middles += clv_box_centre(box).x * ((slot == 0) + (slot == info.n_slots - 1));
        }
        if (info.n_slots > 0)
            clv_assert_near(outer_middles / 2, clv_box_centre(parent).x, 1e-6);
    }
    return count;
}

static void check_tree(const ClvTree *tree, ClvTestRandom *random)
{
    g_autoptr(ClvNames) names = clv_names_new(tree);
    for (int i = 0; i < 6; i++) {
        const uint32_t root = i % 2, size = clv_tree_node(tree, root).node_end - root;
        const uint32_t budget = i < 2 ? UINT32_MAX : tree->depth + clv_test_integer(random, 0, 100);
        const ClvPlace wanted = NODE(root + clv_test_integer(random, 0, (int)size - 1));
        g_autoptr(ClvDiagram) diagram = clv_diagram_new(tree, names, root, wanted, budget);
        g_assert_cmpuint(check_layout(diagram, tree, root), ==, MIN(budget, size));
        g_assert_cmpuint(clv_diagram_count_nodes(diagram), ==, MIN(budget, size));
        g_assert_true(clv_diagram_find(diagram, wanted, nullptr));
        g_assert_cmpint(clv_diagram_find(diagram, NODE(0), nullptr), ==, root == 0);
        g_assert_false(clv_diagram_find(diagram, CLV_NOWHERE, nullptr));
        g_assert_true(clv_place_equal(clv_diagram_pick(diagram, clv_vec2(1, 1)), CLV_NOWHERE));
    }
}

static void test_layout(void)
{
    for (int seed = 1; seed <= 12; seed++) {
        ClvTestRandom random = {seed};
        g_autoptr(ClvScene) scene = clv_test_scene("%s", HALL);
        clv_test_add_soup(scene, &random, 15 * seed, clv_vec3(128, 128, 64), 40);
        scene->settings.tree =
            (ClvBspSettings){.splitter = seed % CLV_N_SPLITTERS, .walls_only = seed % 4 == 0};
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        check_tree(clv_bsp_inspected(world->bsp), &random);
        ClvJob job = {};
        g_autoptr(ClvIndex) index =
            clv_index_build(&world->surfaces.polygons, world->surfaces.tolerance,
                            &(ClvIndexSettings){.type = CLV_INDEX_OCTREE}, &job, nullptr);
        check_tree(clv_index_tree(index), &random);
    }
}

static void test_bounded_work(void)
{
    uint32_t reads = 0;
    const Chain chain = chain_of(500000, &reads);
    g_autoptr(ClvNames) names = clv_names_new(&chain.tree);
    g_autoptr(ClvDiagram) diagram = clv_diagram_new(&chain.tree, names, 7, NODE(400000), 100);
    g_assert_cmpuint(reads, <, 1000);
    ClvBox stub;
    g_assert_false(clv_diagram_find(diagram, NODE(400000), &stub));
    g_assert_cmpuint(clv_diagram_pick(diagram, clv_xy(clv_box_centre(stub))).node, ==, 107);
}

typedef struct {
    uint32_t figures, texts;
    bool faded;
} Tally;

static bool count_figure([[maybe_unused]] uint32_t node, void *data)
{
    Tally *tally = data;
    tally->figures++;
    return tally->faded;
}

static void count_text([[maybe_unused]] ClvVec2 at, [[maybe_unused]] const char *text,
                       [[maybe_unused]] uint32_t ink, void *tally)
{
    ((Tally *)tally)->texts++;
}

/* Draws with a place in the middle, and counts the pixels of one colour. */
static uint64_t draw(const ClvDiagram *diagram, ClvPlace middle, double scale,
                     const ClvDiagramMarks *marks, uint32_t color)
{
    g_auto(ClvFrame) frame = clv_frame_new(400, 300);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (uint8_t *)frame.pixels, CAIRO_FORMAT_RGB24, 400, 300, frame.stride * 4);
    cairo_t *cr = cairo_create(surface);
    ClvBox box;
    g_assert_true(clv_diagram_find(diagram, middle, &box));
    clv_set_color(cr, clv_dark_palette.paper);
    cairo_paint(cr);
    cairo_translate(cr, 200, 150);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -clv_box_centre(box).x, -clv_box_centre(box).y);
    clv_diagram_draw(diagram, cr, &clv_dark_palette, marks);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return clv_test_count_pixels(&frame, color & 0xffffff);
}

static void test_drawing(void)
{
    uint32_t reads = 0;
    const Chain chain = chain_of(20000, &reads);
    const ClvPlace deep = NODE(19000);
    g_autoptr(ClvNames) names = clv_names_new(&chain.tree);
    g_autoptr(ClvDiagram) diagram = clv_diagram_new(&chain.tree, names, 0, deep, UINT32_MAX);
    g_assert_cmpuint(draw(diagram, deep, 2, nullptr, CLV_FRONT_COLOR), >, 0);
    g_assert_cmpuint(draw(diagram, deep, 2, nullptr, CLV_BACK_COLOR), >, 0);
    g_assert_cmpuint(draw(diagram, deep, 1, nullptr, clv_dark_palette.selection), ==, 0);

    Tally tally = {};
    const ClvDiagramMarks marks = {.selected = deep,
                                   .hover = CLV_NOWHERE,
                                   .eye = {19000, CLV_BACK_CHILD},
                                   .is_faded = count_figure,
                                   .put_text = count_text,
                                   .data = &tally};
    g_assert_cmpuint(draw(diagram, deep, 1, &marks, clv_dark_palette.selection), >, 0);
    g_assert_cmpuint(tally.figures, <, 30);
    g_assert_cmpuint(tally.texts, >, 0);
    g_assert_cmpuint(draw(diagram, deep, 1, &marks, clv_dark_palette.accent), >, 0);

    tally = (Tally){.faded = true};
    g_assert_cmpuint(draw(diagram, deep, 2, &marks, CLV_FRONT_COLOR), ==, 0);
    tally = (Tally){};
    g_assert_cmpuint(draw(diagram, NODE(10000), 1e-4, &marks, clv_dark_palette.paper), <,
                     400 * 300);
    g_assert_cmpuint(tally.figures, <, 1000);
    g_assert_cmpuint(tally.texts, ==, 0);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/diagram/names", test_names);
    g_test_add_func("/diagram/layout", test_layout);
    g_test_add_func("/diagram/bounded-work", test_bounded_work);
    g_test_add_func("/diagram/drawing", test_drawing);
    return g_test_run();
}
