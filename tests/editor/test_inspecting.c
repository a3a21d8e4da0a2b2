/* What the inspector keeps and selects, with no window. */
#include "desk.h"
#include "editor/playback.h"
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

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/inspecting/lesson", test_lesson);
    g_test_add_func("/inspecting/face-behind-another-page", test_face_behind_another_page);
    g_test_add_func("/inspecting/eye-in-an-octree", test_eye_in_an_octree);
    return g_test_run();
}
