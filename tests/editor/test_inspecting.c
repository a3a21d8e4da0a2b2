/* What the inspector keeps and selects, with no window. */
#include "desk.h"
#include "editor/playback.h"
#include "editor/shot.h"
#include "editor/tuning.h"

static void test_lesson(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    g_assert_true(clv_inspector_select_node(desk, 3));
    clv_tuning_set_lesson(desk, "A node");
    g_autoptr(ClvWorkspace) again = clv_workspace_new();
    clv_workspace_show(again, clv_desk_scene(desk), false);
    clv_desk_settle(again);
    g_assert_cmpuint(again->inspector.place.node, ==, 3);

    clv_playback_probe(desk, (ClvRay){clv_vec3(400, 128, 64), clv_vec3(-1, 0, 0), 0, HUGE_VAL});
    clv_desk_wait(clv_playback_count(&desk->inspector) > 1);
    clv_playback_seek(desk, 1);
    clv_tuning_set_lesson(desk, "A ray");
    clv_workspace_show(again, clv_desk_scene(desk), false);
    clv_desk_wait(clv_playback_count(&again->inspector) > 0);
    g_assert_cmpuint(clv_playback_count(&again->inspector), ==,
                     clv_playback_count(&desk->inspector));
    g_assert_cmpuint(clv_playback_step(&again->inspector), ==, 1);
}

static void test_face_behind_another_page(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    const ClvWorld *world = clv_document_world(desk->document);
    clv_workspace_set_eye(desk, (ClvPose){clv_vec3(400, 128, 64), 180, 0});
    clv_desk_sight(desk, clv_vec3(192, 128, 64), clv_vec3(192, 128, 64), 0);
    g_assert_cmpuint(world->surfaces.faces.at[clv_inspector_face(desk)].object, ==, 1);
    clv_workspace_set_option(desk, CLV_OPTION_PAGE, CLV_PAGE_OBJECTS);
    clv_desk_sight(desk, clv_vec3(0, 300, 64), clv_vec3(0, 300, 64), 0);
    g_assert_cmpuint(world->surfaces.faces.at[clv_inspector_face(desk)].object, ==, 0);
}

static void test_eye_in_an_octree(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    const ClvVec3 eye = clv_vec3(50, 50, 20);
    clv_workspace_set_eye(desk, (ClvPose){eye, 0, 0});
    clv_workspace_set_option(desk, CLV_OPTION_LEAF_SIZE, 1);
    clv_workspace_set_option(desk, CLV_OPTION_TREE, CLV_TREE_INDEX + CLV_INDEX_OCTREE);
    clv_desk_wait(desk->inspector.subject->index);
    const ClvNodeInfo node = clv_tree_node(desk->inspector.subject->tree, desk->inspector.eye.node);
    g_assert_cmpuint(node.depth, >, 0);
    g_assert_true(clv_box_overlaps(node.bounds, (ClvBox){eye, eye}));
}

static void *mark_in_thread(void *marker)
{
    return (void *)clv_marker_marks(marker);
}

static void test_marker_keeps_its_moment(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    clv_workspace_set_option(desk, CLV_OPTION_NAMES, true);
    clv_workspace_set_option(desk, CLV_OPTION_TIMELINE, CLV_STORY_WALK);
    clv_playback_seek(desk, 3);
    g_autoptr(ClvMarker) early = clv_marker_new(desk, CLV_IN_PLAN);
    g_autoptr(ClvMarker) late = clv_marker_new(desk, CLV_IN_PLAN);
    const ClvMarks *expected = clv_marker_marks(early);
    const size_t size = desk->inspector.subject->tree->n_fragments * sizeof(uint32_t);
    clv_playback_seek(desk, 7);
    clv_filing_new_scene(desk);
    clv_desk_settle(desk);
    const ClvMarks *marks = g_thread_join(g_thread_new(nullptr, mark_in_thread, late));
    g_assert_nonnull(marks->caption);
    g_assert_cmpstr(marks->caption, ==, expected->caption);
    g_assert_cmpuint(marks->overlay.lines.count, ==, expected->overlay.lines.count);
    g_assert_cmpmem(marks->tints.fragment_colors, size, expected->tints.fragment_colors, size);
}

static void choose_tree(ClvWorkspace *desk, int tree)
{
    const ClvSubject *old = desk->inspector.subject;
    clv_workspace_set_option(desk, CLV_OPTION_TREE, tree);
    clv_desk_wait(desk->inspector.subject != old);
}

static void test_selection_crosses_trees(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    clv_workspace_set_option(desk, CLV_OPTION_LEAF_SIZE, 1);
    clv_workspace_set_eye(desk, (ClvPose){clv_vec3(400, 128, 64), 180, 0});
    clv_desk_sight(desk, clv_vec3(192, 128, 64), clv_vec3(192, 128, 64), 0);
    const uint32_t face = clv_inspector_face(desk);
    clv_selection_clear(clv_desk_selection(desk));
    for (int tree = CLV_TREE_INDEX; tree <= CLV_TREE_INDEX + CLV_N_INDEXES; tree++) {
        choose_tree(desk, tree < CLV_TREE_INDEX + CLV_N_INDEXES ? tree : CLV_TREE_OURS);
        g_assert_cmpuint(clv_inspector_face(desk), ==, face);
    }
    clv_inspector_reveal_at(desk, clv_vec2(400, 400), 1);
    const ClvVec3 middle = clv_box_centre(clv_inspector_bounds(desk));
    choose_tree(desk, CLV_TREE_INDEX + CLV_INDEX_OCTREE);
    g_assert_true(clv_place_equal(desk->inspector.place,
                                  clv_tree_locate(desk->inspector.subject->tree, middle)));
}

static void test_refiling(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    const ClvRefiling *refiling = &desk->inspector.refiling;
    clv_workspace_set_option(desk, CLV_OPTION_TREE, CLV_TREE_INDEX + CLV_INDEX_OCTREE);
    clv_desk_select(desk, 2);
    /* The edit comes while the worker has the old scene. */
    clv_desk_wait(clv_worker_job(desk->inspector.refiler));
    clv_edit_transform(desk, clv_transform_move(clv_vec3(256, 256, 0)), "Move");
    clv_desk_wait(refiling->dynamic);
    g_assert_true(refiling->scene == clv_desk_scene(desk));
    clv_desk_run(desk, "nudge-left");
    g_assert_cmpuint(refiling->moves, ==, 2);
    clv_desk_run(desk, "duplicate");
    clv_desk_wait(refiling->dynamic && refiling->scene->objects.count == 3);
}

static void test_isolated_counters(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
    const ClvTree *tree = desk->inspector.subject->tree;
    clv_inspector_select_node(desk, tree->n_nodes - 1);
    clv_workspace_set_option(desk, CLV_OPTION_ISOLATE, true);
    clv_workspace_set_option(desk, CLV_OPTION_PAGE, CLV_PAGE_FRAME);
    g_auto(ClvFrame) frame = clv_frame_new(64, 64);
    ClvShot *shot = clv_shot_new(desk, nullptr);
    clv_shot_draw(shot, &frame, nullptr);
    g_assert_cmpuint(shot->findings.report->counts[CLV_FATE_HIDDEN], ==,
                     tree->n_fragments -
                         clv_tree_fragments_below(tree, desk->inspector.place).count);
    clv_shot_unref(shot);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/inspecting/lesson", test_lesson);
    g_test_add_func("/inspecting/face-behind-another-page", test_face_behind_another_page);
    g_test_add_func("/inspecting/eye-in-an-octree", test_eye_in_an_octree);
    g_test_add_func("/inspecting/marker-keeps-its-moment", test_marker_keeps_its_moment);
    g_test_add_func("/inspecting/selection-crosses-trees", test_selection_crosses_trees);
    g_test_add_func("/inspecting/refiling", test_refiling);
    g_test_add_func("/inspecting/isolated-counters", test_isolated_counters);
    return g_test_run();
}
