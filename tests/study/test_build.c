/* The build's timeline and each node's explanation, against a build that is done again here, one
 * list of whole windings at a time. */
#include "bsp/explain.h"
#include "scenes.h"
#include "study/lineage.h"
#include "study/timeline.h"

typedef struct {
    ClvWinding winding;
    uint32_t face;
} Piece;

typedef CLV_ARRAY(Piece) Pieces;

typedef struct {
    const ClvBsp *bsp;
    ClvTimeline *timeline;
    ClvArena arena;
    CLV_ARRAY(Pieces) waiting;
    uint32_t n_nodes, n_cuts, n_fragments;
} Replay;

static void pin_face(ClvScene *scene, const char *path, const ClvObject *object, uint32_t side)
{
    ClvPin pin = {.object = object->id, .side = side};
    g_strlcpy(pin.path, path, sizeof pin.path);
    clv_array_push(&scene->settings.tree.pins, pin);
}

/* Crossing polygons among turned blocks, of which the first gives a pin its face. */
static ClvWorld *random_world(ClvBspSettings settings, bool pinned)
{
    ClvTestRandom random = {settings.seed};
    g_autoptr(ClvScene) scene = clv_scene_new();
    scene->settings.tree = settings;
    for (int i = 0; i < 6; i++) {
        const ClvVec2 centre = {i == 0 ? 150 : clv_test_uniform(&random, -80, 80),
                                clv_test_uniform(&random, -80, 80)};
        ClvVec2 corners[4];
        const double turn = clv_test_uniform(&random, 0, 90);
        for (int k = 0; k < 4; k++)
            corners[k] = clv_add2(centre, clv_scale2(clv_direction2(turn + 90 * k), 20));
        clv_scene_add(scene, clv_object_new_prism(CLV_OBJECT_BLOCK, corners, 4, -9 * i, 40 + i));
    }
    clv_test_add_soup(scene, &random, 40, clv_vec3(0, 0, 0), 90);
    if (pinned) {
        clv_array_push(&scene->settings.tree.pins, {.plane = {clv_axis(0), 5}});
        pin_face(scene, "f", scene->objects.at[0], CLV_FIRST_WALL + 1);
    }
    return clv_test_world(scene);
}

static void check_sentence(const Replay *replay, uint32_t step, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static void check_sentence(const Replay *replay, uint32_t step, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *expected = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *sentence = clv_timeline_sentence(replay->timeline, step);
    clv_assert_contains(sentence, expected);
}

static void check_score(const Replay *replay, const Pieces *pieces, ClvPlane plane, ClvScore score)
{
    int counts[4] = {};
    CLV_EACH(piece, pieces)
        counts[clv_classify_winding(plane, piece->winding, replay->bsp->tree.tolerance)]++;
    g_assert_cmpint(score.front, ==, counts[CLV_FRONT]);
    g_assert_cmpint(score.back, ==, counts[CLV_BACK]);
    g_assert_cmpint(score.cuts, ==, counts[CLV_SPANNING]);
    g_assert_cmpint(score.coplanar, ==, counts[CLV_COPLANAR]);
}

static void check_explanation(const Replay *replay, uint32_t node, const Pieces *pieces)
{
    const ClvBspNode *own = &replay->bsp->nodes[node];
    ClvExplanation why;
    g_assert_true(clv_bsp_explain(replay->bsp, node, nullptr, &why));
    g_assert_cmpuint(why.winner, <, why.n_candidates);
    g_assert_cmpuint(why.candidates[why.winner].face, ==, own->splitter);
    g_assert_true(clv_equal(why.candidates[why.winner].plane.normal, own->plane.normal));
    g_assert_cmpfloat(why.candidates[why.winner].plane.offset, ==, own->plane.offset);
    g_assert_cmpuint(why.n_pieces, ==, pieces->count);
    g_assert_cmpint(why.pinned, ==, node < replay->bsp->settings.pins.count);
    for (uint32_t i = 0; why.n_sample > 0 && i < why.n_candidates; i++) {
        g_assert_true(why.pinned || why.scores[why.winner].total <= why.scores[i].total);
        if (why.n_sample == pieces->count)
            check_score(replay, pieces, why.candidates[i].plane, why.scores[i]);
    }
}

/* What lies in a node's plane must be the node's fragments, corner for corner. */
static void check_placed(Replay *replay, uint32_t node, const Pieces *placed)
{
    const ClvBspNode *own = &replay->bsp->nodes[node];
    g_assert_cmpuint(own->n_fragments, ==, placed->count);
    for (uint32_t i = 0; i < placed->count; i++) {
        const ClvWinding winding = clv_bsp_winding(replay->bsp, replay->n_fragments);
        g_assert_cmpuint(replay->bsp->fragments[replay->n_fragments++].face, ==,
                         placed->at[i].face);
        g_assert_cmpmem(winding.points, winding.count * sizeof(ClvVec3),
                        placed->at[i].winding.points,
                        placed->at[i].winding.count * sizeof(ClvVec3));
    }
}

/* `lists` are by ClvSide, and a cut piece is in the front and back ones too. */
static void check_steps(Replay *replay, uint32_t n_pieces, const Pieces lists[4])
{
    const uint32_t node = replay->n_nodes++, first = node * CLV_N_BUILD_PHASES;
    const Pieces *cut = &lists[CLV_SPANNING];
    const ClvTree *tree = replay->timeline->cast.tree;
    check_sentence(replay, first + CLV_CHOOSE, " %u face", n_pieces);
    check_sentence(replay, first + CLV_SORT,
                   "In front: %u, behind: %u, in the plane: %u, across it: %u",
                   lists[CLV_FRONT].count - cut->count, lists[CLV_BACK].count - cut->count,
                   lists[CLV_COPLANAR].count, cut->count);
    for (ClvBuildPhase phase = 0; phase < CLV_N_BUILD_PHASES; phase++) {
        const ClvMoment moment = clv_timeline_moment(replay->timeline, first + phase);
        replay->n_cuts += phase == CLV_CUT ? cut->count : 0;
        g_assert_cmpuint(moment.place.node, ==, node);
        g_assert_cmpuint(moment.n_nodes, ==, node + 1);
        g_assert_cmpuint(moment.n_cuts, ==, replay->n_cuts);
        check_sentence(replay, first + phase, "Node %u: ", node);
        g_auto(ClvMarks) marks = {};
        clv_timeline_mark(replay->timeline, first + phase, &marks);
    }

    CLV_AUTO_ARRAY ClvIndices faces = {};
    clv_faces_cut_by(tree, node, &faces);
    g_assert_cmpuint(faces.count, ==, cut->count);
    for (uint32_t i = 0; i < cut->count; i++) {
        const ClvWinding winding = clv_piece_at(&replay->arena, tree, faces.at[i],
                                                (ClvPlace){node, CLV_WHOLE_NODE}, nullptr);
        g_assert_cmpuint(faces.at[i], ==, cut->at[i].face);
        clv_assert_near(clv_winding_area(winding), clv_winding_area(cut->at[i].winding), 0);
    }
}

static bool has_wall(const ClvBsp *bsp, const Pieces *pieces)
{
    CLV_EACH(piece, pieces)
        if (fabs(bsp->faces->list.at[piece->face].plane.normal.z) < 1e-9)
            return true;
    return false;
}

static void replay_node(Replay *replay, uint32_t node)
{
    const ClvBsp *bsp = replay->bsp;
    CLV_AUTO_ARRAY Pieces pieces = clv_array_pop(&replay->waiting);
    Pieces lists[4] = {};
    CLV_EACH(piece, &pieces) {
        ClvWinding front, back;
        const ClvSide side =
            clv_winding_split(&replay->arena, piece->winding, bsp->nodes[node].plane,
                              bsp->tree.tolerance, &front, &back);
        clv_array_push(&lists[side], *piece);
        if (side == CLV_SPANNING) {
            clv_array_push(&lists[CLV_FRONT], {front, piece->face});
            clv_array_push(&lists[CLV_BACK], {back, piece->face});
        }
    }
    check_explanation(replay, node, &pieces);
    check_placed(replay, node, &lists[CLV_COPLANAR]);
    if (!bsp->settings.walls_only || has_wall(bsp, &pieces)) {
        g_assert_cmpuint(clv_bsp_node_of(bsp, replay->n_nodes), ==, node);
        g_assert_true(!bsp->settings.walls_only || fabs(bsp->nodes[node].plane.normal.z) < 1e-9);
        check_steps(replay, pieces.count, lists);
    }
    for (ClvSide side = CLV_BACK; side >= CLV_FRONT; side--)
        if (lists[side].count > 0)
            clv_array_push(&replay->waiting, lists[side]);
    clv_array_clear(&lists[CLV_COPLANAR]);
    clv_array_clear(&lists[CLV_SPANNING]);
}

static void check_world(const ClvWorld *world)
{
    const ClvBsp *bsp = world->bsp;
    const ClvTree *tree = clv_bsp_inspected(bsp);
    g_autoptr(ClvTimeline) timeline =
        clv_timeline_new(CLV_STORY_BUILD, &(ClvCast){.world = world, .tree = tree});
    Replay replay = {.bsp = bsp, .timeline = timeline};
    Pieces all = {};
    for (uint32_t face = 0; face < bsp->faces->list.count; face++)
        clv_array_push(&all, {clv_polygons_winding(bsp->faces, face), face});
    clv_array_push(&replay.waiting, all);
    for (uint32_t node = 0; replay.waiting.count > 0; node++) {
        g_assert_cmpuint(node, <, bsp->tree.n_nodes);
        replay_node(&replay, node);
    }

    const uint32_t last = timeline->n_steps - 1;
    const uint32_t n_cuts = replay.n_fragments - bsp->faces->list.count;
    g_assert_cmpuint(last, ==, replay.n_nodes * CLV_N_BUILD_PHASES);
    g_assert_cmpuint(replay.n_nodes, ==, tree->n_nodes);
    g_assert_cmpuint(replay.n_fragments, ==, tree->n_fragments);
    g_assert_cmpuint(n_cuts, ==, bsp->cuts);
    g_assert_cmpuint(clv_timeline_moment(timeline, last).n_nodes, ==, tree->n_nodes);
    g_assert_cmpuint(clv_timeline_moment(timeline, last).n_cuts, ==, n_cuts);
    check_sentence(&replay, last, "Nodes: %u, fragments: %u, cuts: %u", replay.n_nodes,
                   replay.n_fragments, n_cuts);
    clv_arena_clear(&replay.arena);
    clv_array_clear(&replay.waiting);
}

static void test_splitter(const void *splitter)
{
    for (uint32_t variant = 0; variant < 8; variant++) {
        const bool tuned = variant & 4;
        g_autoptr(ClvWorld) world =
            random_world((ClvBspSettings){.splitter = GPOINTER_TO_UINT(splitter),
                                          .seed = variant + 1,
                                          .weights = {0, tuned ? 3 : 0, tuned ? 0.5 : 0},
                                          .candidates = tuned ? CLV_MAX_CANDIDATES : 0,
                                          .walls_only = variant & 2},
                         variant & 1);
        check_world(world);
    }
}

/* Large enough that threads share the build and scores come from a sample. */
static void test_large_explained(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(50);
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    for (uint32_t node = 0; node < world->bsp->tree.n_nodes; node += 1 + node / 8) {
        ClvExplanation why;
        g_assert_true(clv_bsp_explain(world->bsp, node, nullptr, &why));
        g_assert_cmpmem(&why.candidates[why.winner].plane, sizeof(ClvPlane),
                        &world->bsp->nodes[node].plane, sizeof(ClvPlane));
    }
}

/* The wall that is cut begins with an upright edge, whose ends are one point in the plan. */
static void test_both_sides_labelled(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'tree': {'splitter': 'first'}, 'objects': ["
        "{'type': 'polygon', 'vertices': [[0, 5, 0], [0, 9, 0], [0, 9, 1], [0, 5, 1]]},"
        "{'type': 'polygon', 'vertices': [[-1, 0, 1], [-1, 0, 0], [1, 0, 0], [1, 0, 1]]}]");
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    g_autoptr(ClvTimeline) timeline =
        clv_timeline_new(CLV_STORY_BUILD, &(ClvCast){.world = world, .tree = &world->bsp->tree});
    g_auto(ClvMarks) marks = {};
    clv_timeline_mark(timeline, CLV_SORT, &marks);
    g_assert_cmpuint(marks.labels.count, ==, 2);
    g_assert_cmpstr(marks.labels.at[0].text, ==, "back");
    g_assert_cmpstr(marks.labels.at[1].text, ==, "front");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        g_autofree char *name = g_strconcat("/build/", clv_splitters[splitter].name, nullptr);
        g_test_add_data_func(name, GUINT_TO_POINTER(splitter), test_splitter);
    }
    g_test_add_func("/build/large-explained", test_large_explained);
    g_test_add_func("/build/both-sides-labelled", test_both_sides_labelled);
    return g_test_run();
}
