/* Edits that are large enough to be worked out in the background. */
#include "base/limits.h"
#include "desk.h"
#include "editor/paste.h"

constexpr int SIDE = 40;
constexpr int CELL = 16;

typedef struct {
    bool at[SIDE][SIDE];
} Board;

/* A selected block for each full cell, in a random order. */
static ClvWorkspace *desk_of(const Board *board, ClvTestRandom *random)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE * CELL, y = i / SIDE * CELL;
        if (board->at[i / SIDE][i % SIDE])
            g_ptr_array_insert(
                blocks, clv_test_integer(random, 0, (int)blocks->len),
                g_strdup_printf(
                    "{'type': 'block', 'outline': [[%d,%d], [%d,%d], [%d,%d], [%d,%d]]}", x, y,
                    x + CELL, y, x + CELL, y + CELL, x, y + CELL));
    }
    g_autofree char *objects = g_strjoinv(",", (char **)blocks->pdata);
    ClvWorkspace *desk = clv_desk_new(objects);
    clv_desk_run(desk, "select-all");
    return desk;
}

static ClvWorkspace *full_desk(void)
{
    Board board;
    memset(&board, true, sizeof board);
    return desk_of(&board, &(ClvTestRandom){1});
}

static uint32_t count_objects(ClvWorkspace *desk)
{
    return clv_desk_scene(desk)->objects.count;
}

/* Empties the cells that join this one by their sides, and counts them. */
static int flood(Board *board, int x, int y)
{
    if (MIN(x, y) < 0 || MAX(x, y) >= SIDE || !board->at[y][x])
        return 0;
    board->at[y][x] = false;
    return 1 + flood(board, x - 1, y) + flood(board, x + 1, y) + flood(board, x, y - 1) +
           flood(board, x, y + 1);
}

static void test_union_of_many(void)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        ClvTestRandom random = {seed};
        Board board;
        for (int i = 0; i < SIDE * SIDE; i++)
            board.at[i / SIDE][i % SIDE] = clv_test_uniform(&random, 0, 1) < 0.2 * (double)seed;
        ClvWorkspace *desk = desk_of(&board, &random);
        clv_desk_run(desk, "union");
        clv_desk_settle(desk);
        CLV_EACH(object, &clv_desk_scene(desk)->objects) {
            /* The cell to the left of its first edge. */
            const ClvVec2 *corners = (*object)->prism.outline.corners.at;
            const ClvVec2 along = clv_scale2(clv_sub2(corners[1], corners[0]),
                                             1 / clv_distance2(corners[0], corners[1]));
            const int cells = flood(&board, (int)(corners[0].x + along.x - along.y) / CELL,
                                    (int)(corners[0].y + along.y + along.x) / CELL);
            clv_assert_near(clv_outline_area(&(*object)->prism.outline), cells * CELL * CELL, 0);
        }
        g_assert_null(memchr(&board, true, sizeof board));
    }
}

static void test_edited_meanwhile(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "duplicate");
    clv_desk_wait(clv_worker_job(desk->chores.worker));
    clv_desk_run(desk, "save-camera");
    clv_desk_settle(desk);
    g_assert_cmpuint(count_objects(desk), ==, 2 * SIDE * SIDE + 1);
    g_assert_cmpuint(clv_selection_count(clv_desk_selection(desk)), ==, SIDE * SIDE);
    g_assert_cmpstr(clv_desk_step(desk), ==, "Duplicate");
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_cmpuint(count_objects(desk), ==, SIDE * SIDE + 1);
}

static void test_one_at_a_time(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "union");
    clv_desk_run(desk, "delete");
    clv_assert_contains(clv_desk_told(desk), "“Union” is still under way");
    clv_paste(desk, (ClvPaste){.objects = clv_copy_selection(desk)}, "Paste");
    clv_assert_contains(clv_desk_told(desk), "“Union” is still under way");
    clv_desk_settle(desk);
    g_assert_cmpuint(count_objects(desk), ==, 1);
}

static void test_drawn_meanwhile(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "duplicate");
    clv_tools_choose(desk, CLV_TOOL_BLOCK);
    clv_desk_click(desk, -512, 0, 0);
    clv_desk_click(desk, -256, 0, 0);
    clv_desk_settle(desk);
    clv_desk_click(desk, -256, 256, 0);
    clv_desk_click(desk, -512, 0, 0);
    g_assert_cmpstr(clv_desk_corners(desk, 2 * SIDE * SIDE), ==, "-512,0 -256,0 -256,256");
}

static void test_saved_meanwhile(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "duplicate");
    g_assert_true(clv_filing_is_modified(desk));
    clv_filing_save(desk, clv_test_path("a.cleave"), true, nullptr, nullptr);
    clv_desk_settle(desk);
    g_assert_false(clv_filing_is_modified(desk));
    g_autoptr(ClvScene) saved = clv_test_open(clv_test_path("a.cleave"));
    g_assert_cmpuint(saved->objects.count, ==, 2 * SIDE * SIDE);
}

static void test_undo_stops_it(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "nudge-up");
    for (int started = 0; started < 2; started++) {
        clv_desk_run(desk, "convert");
        clv_desk_wait(!started || clv_worker_job(desk->chores.worker));
        clv_workspace_travel(desk, CLV_UNDO);
        clv_desk_settle(desk);
        g_assert_cmpstr(clv_desk_step(desk), ==, "Nudge");
    }
    clv_desk_run(desk, "convert");
    clv_desk_settle(desk);
    g_assert_cmpint(clv_desk_object(desk, 0)->type, ==, CLV_OBJECT_POLYGON);
}

static void test_another_scene(void)
{
    ClvWorkspace *desk = full_desk();
    clv_desk_run(desk, "duplicate");
    clv_filing_save(desk, clv_test_path("a.cleave"), true, nullptr, nullptr);
    clv_filing_new_scene(desk);
    clv_desk_settle(desk);
    g_assert_cmpuint(count_objects(desk), ==, 0);
    g_autoptr(ClvScene) saved = clv_test_open(clv_test_path("a.cleave"));
    g_assert_cmpuint(saved->objects.count, ==, SIDE * SIDE);
}

static void test_long_text(void)
{
    ClvWorkspace *desk = full_desk();
    g_autoptr(ClvScene) copy = clv_copy_selection(desk);
    char *text = g_string_free(clv_copy_to_text(copy), FALSE);
    clv_tools_choose(desk, CLV_TOOL_BLOCK);
    clv_paste(desk, (ClvPaste){.text = g_strndup(text, strlen(text) - 9)}, "Paste");
    clv_desk_settle(desk);
    clv_assert_contains(clv_desk_told(desk), "no Cleave objects");
    g_assert_cmpint(desk->tools.settings.tool, ==, CLV_TOOL_BLOCK);
    clv_paste(desk, (ClvPaste){.text = text, .has_place = true, .place = {-319, 0}, .grid = CELL},
              "Paste");
    clv_desk_settle(desk);
    g_assert_cmpint(desk->tools.settings.tool, ==, CLV_TOOL_SELECT);
    const ClvBox bounds = clv_document_selected(desk->document)->bounds;
    g_assert_true(clv_equal2(clv_xy(bounds.min), clv_vec2(-640, -320)));
    g_assert_cmpuint(count_objects(desk), ==, 2 * SIDE * SIDE);
}

static void test_too_many_corners(void)
{
    ClvWorkspace *desk = clv_desk_new("");
    ClvScene *scene = clv_document_begin(desk->document);
    constexpr int count = CLV_MAX_CORNERS * 3 / 4;
    g_autofree ClvVec2 *corners = g_new(ClvVec2, count);
    for (int circle = 0; circle < 2; circle++) {
        for (int i = 0; i < count; i++)
            corners[i] = clv_scale2(clv_direction2(360.0 * i / count), 4096 >> circle);
        clv_scene_add(scene, clv_object_new_prism(CLV_OBJECT_ROOM, corners, count, 0, 128));
    }
    clv_document_set_live(desk->document, false);
    clv_edit_commit_new(desk, scene, "Circles");
    clv_desk_run(desk, "subtract");
    clv_desk_wait(!clv_worker_is_busy(desk->chores.worker));
    clv_assert_contains(clv_desk_told(desk), "would have more than 10000 corners");
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1* 2*");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/chores/union-of-many", test_union_of_many);
    g_test_add_func("/chores/edited-meanwhile", test_edited_meanwhile);
    g_test_add_func("/chores/one-at-a-time", test_one_at_a_time);
    g_test_add_func("/chores/drawn-meanwhile", test_drawn_meanwhile);
    g_test_add_func("/chores/saved-meanwhile", test_saved_meanwhile);
    g_test_add_func("/chores/undo-stops-it", test_undo_stops_it);
    g_test_add_func("/chores/another-scene", test_another_scene);
    g_test_add_func("/chores/long-text", test_long_text);
    g_test_add_func("/chores/too-many-corners", test_too_many_corners);
    return g_test_run();
}
