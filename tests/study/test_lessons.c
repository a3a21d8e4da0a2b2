/* Each lesson, opened as it is saved, shows what its note claims. */
#include "pictures.h"
#include "study/display.h"
#include "study/options.h"
#include "study/timeline.h"
#include "support.h"

constexpr int WIDTH = 640;
constexpr int HEIGHT = 480;

static ClvScene *open_lesson(const char *name)
{
    g_autofree char *path = g_strconcat(CLV_TEST_LESSONS "/", name, ".cleave", nullptr);
    return clv_test_open(path);
}

static ClvWorld *build_lesson(const char *name)
{
    g_autoptr(ClvScene) scene = open_lesson(name);
    return clv_test_world(scene);
}

/* The lesson's own view, and then the student's changes. */
static ClvRenderOptions view_of(const ClvWorld *world, const char *changes)
{
    const ClvLesson *lesson = &world->scene->settings.lesson;
    ClvOptions options = {};
    clv_options_reset(&options, CLV_OPTION_OF_SCENE);
    clv_options_parse(&options, lesson->view);
    clv_options_parse(&options, changes);
    return clv_options_for_render(&options, lesson->eye);
}

static ClvFindings study(ClvWorld *world, const char *changes)
{
    const ClvRenderOptions options = view_of(world, changes);
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    const ClvFindings findings = clv_render_diagnosed(
        world, &options, &(ClvDiagnostics){.display = CLV_DISPLAY_DIFFERENCE}, &frame);
    g_test_queue_destroy((GDestroyNotify)clv_report_unref, findings.report);
    return findings;
}

/* The pixels that a change alters on screen. */
static double count_changed(const ClvWorld *world, const char *changes)
{
    const ClvRenderOptions saved = view_of(world, nullptr), changed = view_of(world, changes);
    g_auto(ClvFrame) before = clv_test_render(world, &saved, WIDTH, HEIGHT);
    g_auto(ClvFrame) after = clv_test_render(world, &changed, WIDTH, HEIGHT);
    return clv_test_compare(&before, &after, 2).wrong * WIDTH * HEIGHT;
}

static void check_order(const ClvWorld *world, ClvVec3 eye, const char *expected)
{
    g_autoptr(ClvNames) names = clv_names_new(&world->bsp->tree);
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    clv_tree_order_fragments(&world->bsp->tree, (ClvEye){eye, 1}, &fragments);
    g_autoptr(GString) order = g_string_new(nullptr);
    CLV_EACH(fragment, &fragments) {
        g_autofree char *name = clv_names_fragment(names, *fragment);
        g_string_append(order, name);
    }
    g_assert_cmpstr(order->str, ==, expected);
}

/* Opening a lesson ignores a misspelt option, so only this would tell. */
static void test_every_view_parses(void)
{
    g_autoptr(GDir) folder = g_dir_open(CLV_TEST_LESSONS, 0, nullptr);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(CLV_TEST_LESSONS, name, nullptr);
        g_autoptr(ClvScene) scene = clv_test_open(path);
        g_assert_nonnull(scene->settings.lesson.note);
        g_auto(GStrv) words = g_strsplit_set(scene->settings.lesson.view, " =", -1);
        g_assert_cmpuint(g_strv_length(words) % 2, ==, 0);
        for (char **word = words; *word; word += 2)
            if (!clv_option_parse(&(ClvOptions){}, word[0], word[1]))
                g_test_fail_printf("%s: %s=%s", name, word[0], word[1]);
    }
}

static void test_three_walls(void)
{
    g_autoptr(ClvWorld) world = build_lesson("three-walls");
    const ClvVec3 eye = world->scene->settings.lesson.eye.position;
    g_assert_cmpuint(world->bsp->tree.depth, ==, 2);
    check_order(world, eye, "cab");
    check_order(world, clv_vec3(eye.x, -eye.y, eye.z), "bac");
}

static void test_five_walls(void)
{
    g_autoptr(ClvScene) scene = open_lesson("five-walls");
    g_autoptr(ClvScene) pinned = clv_scene_copy(scene);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_assert_cmpuint(world->bsp->cuts, ==, 1);
    g_assert_cmpuint(world->bsp->nodes[0].splitter, ==, 0);
    g_assert_cmpuint(world->bsp->nodes[0].cuts, ==, 1);
    g_assert_cmpuint(world->bsp->face_cuts[3], ==, 1);

    g_assert_cmpstr(scene->objects.at[3]->name, ==, "Wall d");
    clv_array_push(&pinned->settings.tree.pins, {.object = scene->objects.at[3]->id});
    g_autoptr(ClvWorld) better = clv_test_world(pinned);
    g_assert_cmpuint(better->bsp->nodes[0].splitter, ==, 3);
    g_assert_cmpuint(better->bsp->cuts, ==, 0);
    g_assert_cmpuint(better->bsp->tree.n_nodes, ==, 5);
}

static char *list_labels(const ClvTimeline *timeline, uint32_t step)
{
    g_auto(ClvMarks) marks = {};
    clv_timeline_mark(timeline, step, &marks);
    GString *text = g_string_new(nullptr);
    CLV_EACH(label, &marks.labels)
        g_string_append_printf(text, "%s; ", label->text);
    return g_string_free(text, false);
}

/* The plane x = 0 is 3/8 of the way from the base to the tip, where u is 1 and v is 0.5. */
static void test_cut_triangle(void)
{
    g_autoptr(ClvWorld) world = build_lesson("cut-triangle");
    const ClvBsp *bsp = world->bsp;
    g_assert_cmpuint(bsp->tree.n_fragments, ==, 3);
    g_assert_cmpuint(bsp->fragments[1].count, ==, 3);
    g_assert_cmpuint(bsp->fragments[2].count, ==, 4);

    g_autoptr(ClvTimeline) timeline =
        clv_timeline_new(CLV_STORY_BUILD, &(ClvCast){.world = world, .tree = &bsp->tree});
    g_autofree char *before = list_labels(timeline, world->scene->settings.lesson.step);
    g_autofree char *after = list_labels(timeline, world->scene->settings.lesson.step + 1);
    g_assert_cmpstr(before, ==,
                    "back  u 0.00  v 1.00; front  u 1.00  v 0.50; back  u 0.00  v 0.00; ");
    clv_assert_contains(after, "new  u 0.38  v 0.81; ");
    clv_assert_contains(after, "new  u 0.38  v 0.19; ");
}

static void test_concave_room(void)
{
    g_autoptr(ClvWorld) world = build_lesson("concave-room");
    const ClvTree *tree = clv_bsp_inspected(world->bsp);
    uint32_t rooms = 0;
    for (uint32_t node = 0; node < tree->n_nodes; node++) {
        g_assert_cmpfloat(clv_tree_node(tree, node).plane.normal.z, ==, 0);
        for (int slot = 0; slot < 2; slot++)
            rooms += clv_tree_child(tree, node, slot) == CLV_NO_NODE &&
                     clv_tree_fragments_at(tree, (ClvPlace){node, slot}).count > 0;
    }
    /* Each of the two inner corners needs a cut. */
    g_assert_cmpuint(rooms, ==, 3);
}

static void test_sphere(void)
{
    g_autoptr(ClvScene) scene = open_lesson("sphere");
    g_autoptr(ClvScene) automatic = clv_scene_copy(scene);
    automatic->settings.tree.splitter = CLV_SPLITTER_AUTO;
    g_autoptr(ClvWorld) chain = clv_test_world(scene);
    g_autoptr(ClvWorld) halved = clv_test_world(automatic);
    g_assert_cmpuint(chain->bsp->tree.depth, ==, chain->bsp->tree.n_nodes);
    g_assert_cmpuint(halved->bsp->nodes[0].splitter, ==, CLV_NO_FACE);
    g_assert_cmpuint(halved->bsp->tree.depth, <, chain->bsp->tree.depth / 5);
}

static void test_painters_cycle(void)
{
    g_autoptr(ClvWorld) world = build_lesson("painters-cycle");
    const uint64_t wrong = study(world, nullptr).differing;
    g_assert_cmpuint(wrong, >, 300);
    g_assert_cmpuint(world->bsp->cuts, >, 0);
    g_assert_cmpuint(study(world, "visibility=bsp").differing, ==, 0);
    g_assert_cmpuint(study(world, "visibility=bsp-painter").differing, ==, 0);
    /* The Z-buffer does not use the tree, and so confirms the count. */
    clv_assert_near(count_changed(world, "visibility=zbuffer"), (double)wrong, 3);
}

static void test_z_fighting(void)
{
    g_autoptr(ClvWorld) world = build_lesson("z-fighting");
    const uint64_t wrong = study(world, nullptr).differing;
    g_assert_cmpuint(wrong, >, 3000);
    g_assert_cmpfloat(count_changed(world, "near=8"), >, 3000);
    /* Where the wall stands on the ground, the two have one depth. */
    g_assert_cmpuint(study(world, "near=8").differing, <, wrong / 200);
    g_assert_cmpuint(study(world, "depth-bits=24").differing, <, wrong / 200);
    g_assert_cmpuint(study(world, "visibility=bsp-painter").differing, ==, 0);
}

static void test_culling(void)
{
    g_autoptr(ClvWorld) world = build_lesson("culling");
    const ClvFrameReport *outside = study(world, nullptr).report;
    const ClvFrameReport *inside = study(world, "cull=ccw").report;
    const ClvFrameReport *both = study(world, "cull=none").report;
    g_assert_cmpuint(outside->counts[CLV_FATE_BACK_FACING], ==, 3);
    g_assert_cmpuint(both->counts[CLV_FATE_DRAWN], ==, 6);
    for (uint32_t item = 0; item < 6; item++)
        g_assert_cmpint(outside->fates[item] == CLV_FATE_DRAWN, !=,
                        inside->fates[item] == CLV_FATE_DRAWN);
    g_assert_cmpuint(outside->stats.pixels_shaded, ==, outside->pixels_shown);
    g_assert_cmpuint(both->stats.pixels_shaded, ==, 2 * outside->pixels_shown);
    clv_assert_near(count_changed(world, "cull=none"), 0, 0);
    g_assert_cmpfloat(count_changed(world, "cull=ccw"), >, 0.9 * (double)outside->pixels_shown);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/lessons/every-view-parses", test_every_view_parses);
    g_test_add_func("/lessons/three-walls", test_three_walls);
    g_test_add_func("/lessons/five-walls", test_five_walls);
    g_test_add_func("/lessons/cut-triangle", test_cut_triangle);
    g_test_add_func("/lessons/concave-room", test_concave_room);
    g_test_add_func("/lessons/sphere", test_sphere);
    g_test_add_func("/lessons/painters-cycle", test_painters_cycle);
    g_test_add_func("/lessons/z-fighting", test_z_fighting);
    g_test_add_func("/lessons/culling", test_culling);
    return g_test_run();
}
