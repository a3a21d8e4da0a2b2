/* Undo and redo, whatever the user does. */
#include "desk.h"
#include "editor/materials.h"
#include "editor/properties.h"
#include "io/scene_file.h"

constexpr int SEEDS = 24;
constexpr int GESTURES = 150;

static uint64_t state_of(ClvWorkspace *desk)
{
    return clv_history_state(clv_document_history(desk->document));
}

#define PICK(random, count) ((uint32_t)clv_test_integer(random, 0, (int)(count) - 1))

/* Often on something, since most of the plan is empty. */
static ClvVec3 random_point(ClvWorkspace *desk, ClvTestRandom *random)
{
    const ClvObjects *objects = &clv_desk_scene(desk)->objects;
    CLV_AUTO_ARRAY ClvGrips grips = {};
    clv_tools_plan_grips(desk, 1, &grips);
    const uint32_t kind = PICK(random, 4);
    if (kind == 0 && grips.count > 2)
        return grips.at[2 + PICK(random, grips.count - 2)].at;
    const ClvObject *object =
        objects->count > 0 ? objects->at[PICK(random, objects->count)] : nullptr;
    if (kind == 1 || !object || clv_object_count_corners(object) == 0)
        return clv_test_point(random, (ClvBox){.max = clv_vec3(512, 512, 128)});
    const uint32_t corner = PICK(random, clv_object_count_corners(object));
    return clv_lerp(clv_object_corner(object, corner),
                    clv_object_corner(object, clv_object_next_corner(object, corner)),
                    kind == 2 ? 0 : 0.5);
}

static void use_pointer(ClvWorkspace *desk, ClvTestRandom *random)
{
    const ClvVec3 from = random_point(desk, random), to = random_point(desk, random);
    const ClvModifiers modifiers = PICK(random, 3) ? 0 : 1U << PICK(random, 3);
    const uint32_t kind = PICK(random, 8);
    if (kind < 2) {
        clv_desk_click(desk, from.x, from.y, modifiers);
    } else if (kind == 2) {
        clv_desk_double_click(desk, from.x, from.y);
    } else if (kind == 3) {
        /* Whatever comes next interrupts it. */
        clv_desk_hold(desk, clv_xy(from), clv_xy(to), modifiers);
    } else if (kind == 4 && !desk->tools.pressed) {
        clv_workspace_set_eye(desk, (ClvPose){clv_vec3(from.x - 90, from.y, from.z + 30), 0, 0});
        clv_desk_sight(desk, from, from, modifiers);
        clv_desk_sight(desk, from, clv_add(from, clv_vec3(0, 20, 20)), 0);
    } else {
        clv_desk_drag_with(desk, clv_xy(from), clv_xy(to), modifiers);
    }
}

static void use_panel(ClvWorkspace *desk, ClvTestRandom *random)
{
    static const double numbers[] = {0, 1, -0.5, 32, 128, 1e-9, 1e9, -1e12, NAN};
    double values[3];
    for (int i = 0; i < 3; i++)
        values[i] = numbers[PICK(random, G_N_ELEMENTS(numbers) - (i == 0))];
    const ClvObject *only = clv_selection_only(clv_desk_selection(desk), clv_desk_scene(desk));
    if (only && only->type == CLV_OBJECT_POLYGON)
        clv_polygon_write_corner(desk, only->id, PICK(random, 4), (int)PICK(random, 5),
                                 MIN(fabs(values[0]), 128));
    else if (only && PICK(random, 4) == 0)
        clv_edit_toggle_locked(desk, only->id);
    else
        clv_property_write(desk, &clv_properties[PICK(random, clv_n_properties)], values);
}

static void choose_tool(ClvWorkspace *desk, ClvTestRandom *random)
{
    ClvToolSettings *settings = &desk->tools.settings;
    g_autoptr(ClvMaterial) material = clv_material_new_stock(&clv_stock[PICK(random, 4)], 1);
    clv_tools_choose(desk, PICK(random, 2) ? CLV_TOOL_SELECT : PICK(random, CLV_TOOL_RULER + 1));
    clv_tools_set_material(desk, material);
    settings->form = PICK(random, CLV_N_FORMS);
    settings->brush = PICK(random, CLV_N_BRUSHES);
    settings->generator = PICK(random, CLV_N_GENERATORS);
    settings->details[settings->generator] = clv_generators[settings->generator].detail_min;
}

static void do_something(ClvWorkspace *desk, ClvTestRandom *random)
{
    static const char *const keys[] = {"\n", "\n", "\b", "\033", "\1", "48\n", "0\n", "64x32\n"};
    const uint32_t kind = PICK(random, 20);
    if (kind < 9)
        use_pointer(desk, random);
    else if (kind < 11)
        choose_tool(desk, random);
    else if (kind < 15 && clv_desk_scene(desk)->objects.count < 200)
        clv_edit_run(desk, clv_edit_commands[PICK(random, clv_n_edit_commands)].name);
    else if (kind == 15)
        clv_desk_type(desk, keys[PICK(random, G_N_ELEMENTS(keys))]);
    else if (kind == 16)
        use_panel(desk, random);
    else if (kind == 17)
        clv_workspace_travel(desk, PICK(random, 3) == 0);
    else if (kind == 18)
        clv_desk_settle(desk);
}

/* Each state has one text, which differs from the one before it and opens again as it is. */
static void check_state(ClvWorkspace *desk, guint changes, GHashTable *texts)
{
    if (!(changes & CLV_CHANGED_HISTORY))
        return;
    void *state = GSIZE_TO_POINTER(state_of(desk));
    const char *text = clv_desk_text(desk), *known = g_hash_table_lookup(texts, state);
    if (known) {
        g_assert_cmpstr(text, ==, known);
    } else {
        if (g_strcmp0(text, g_object_get_data(G_OBJECT(desk), "text")) == 0)
            g_error("the step \"%s\" changed nothing", clv_desk_step(desk));
        g_autoptr(GError) error = nullptr;
        g_autoptr(ClvScene) scene = clv_scene_from_text(text, &error);
        g_assert_no_error(error);
        g_autoptr(GString) again = clv_scene_to_text(scene, nullptr);
        g_assert_cmpstr(again->str, ==, text);
    }
    g_hash_table_insert(texts, state, (void *)text);
    g_object_set_data(G_OBJECT(desk), "text", (void *)text);
}

static uint32_t travel_to_end(ClvWorkspace *desk, ClvDirection direction)
{
    uint32_t steps = 0;
    for (; clv_history_name(clv_document_history(desk->document), direction); steps++)
        clv_workspace_travel(desk, direction);
    return steps;
}

static void test_random_edits(void)
{
    uint32_t steps = 0;
    for (uint64_t seed = 1; seed <= (g_test_thorough() ? 40 * SEEDS : SEEDS); seed++) {
        ClvTestRandom random = {seed};
        ClvWorkspace *desk = clv_desk_new(CLV_HALL "," CLV_PILLAR);
        g_autoptr(GHashTable) texts = g_hash_table_new(nullptr, nullptr);
        const char *first = clv_desk_text(desk);
        check_state(desk, CLV_CHANGED_HISTORY, texts);
        const gulong checker = g_signal_connect(desk, "changed", G_CALLBACK(check_state), texts);
        clv_workspace_set_option(desk, CLV_OPTION_LIVE, seed % 3 != 0);
        for (int i = 0; i < GESTURES; i++) {
            do_something(desk, &random);
            CLV_AUTO_ARRAY ClvIndices selected = {};
            clv_selection_list(clv_desk_selection(desk), clv_desk_scene(desk), &selected);
            g_assert_cmpuint(selected.count, ==, clv_selection_count(clv_desk_selection(desk)));
        }
        clv_tools_cancel(desk);
        travel_to_end(desk, CLV_REDO);
        const char *last = clv_desk_text(desk);
        steps += travel_to_end(desk, CLV_UNDO);
        g_assert_cmpstr(clv_desk_text(desk), ==, first);
        travel_to_end(desk, CLV_REDO);
        g_assert_cmpstr(clv_desk_text(desk), ==, last);
        g_signal_handler_disconnect(desk, checker);
    }
    g_assert_cmpuint(steps, >, SEEDS * GESTURES / 10);
}

static void test_no_empty_steps(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL ", {'type': 'light', 'position': [600, 0, 0]}");
    clv_desk_select(desk, 2);
    clv_materials_apply(desk, true);
    clv_desk_run(desk, "mirror-x");
    clv_desk_click(desk, 512, 512, 0);
    clv_desk_run(desk, "nudge-up");
    clv_desk_hold(desk, clv_vec2(512, 512), clv_vec2(400, 400), 0);
    clv_desk_point(desk, CLV_RELEASE, 512, 512, 0);
    clv_edit_transform_about_pivot(desk, clv_transform_turn(2, 360), "Rotate");
    g_assert_cmpstr(clv_desk_step(desk), ==, "");

    clv_tools_choose(desk, CLV_TOOL_PAINT);
    clv_desk_click(desk, 100, 100, 0);
    clv_desk_click(desk, 100, 100, 0);
    g_assert_cmpuint(travel_to_end(desk, CLV_UNDO), ==, 1);
}

static const char *ids_after(ClvWorkspace *desk, ClvDirection direction)
{
    clv_workspace_travel(desk, direction);
    return clv_desk_ids(desk);
}

static void test_selection(void)
{
    ClvWorkspace *desk =
        clv_desk_new(CLV_HALL "," CLV_PILLAR "," CLV_SQUARE("block", 128, 128, 256, 256, ""));
    clv_desk_select(desk, 1, 3);
    clv_desk_run(desk, "delete");
    clv_desk_select(desk, 2);
    g_assert_cmpstr(ids_after(desk, CLV_UNDO), ==, "1* 2 3*");
    g_assert_cmpstr(ids_after(desk, CLV_REDO), ==, "2");
    clv_workspace_travel(desk, CLV_UNDO);

    clv_desk_select(desk, 2, 3);
    clv_desk_run(desk, "union");
    const char *united = clv_desk_ids(desk);
    g_assert_cmpstr(ids_after(desk, CLV_UNDO), ==, "1 2* 3*");
    clv_desk_select(desk, 1);
    g_assert_cmpstr(ids_after(desk, CLV_REDO), ==, united);
    clv_workspace_travel(desk, CLV_UNDO);

    /* Other steps leave the selection to the user. */
    clv_desk_run(desk, "nudge-up");
    clv_desk_select(desk, 1);
    g_assert_cmpstr(ids_after(desk, CLV_UNDO), ==, "1* 2 3");
    clv_desk_run(desk, "duplicate");
    clv_desk_select(desk, 2);
    g_assert_cmpstr(ids_after(desk, CLV_UNDO), ==, "1 2* 3");
}

static void test_memory(void)
{
    static const char *const commands[] = {"nudge-up",    "order-last", "order-first",
                                           "order-later", "duplicate",  "delete"};
    ClvWorkspace *desk = clv_desk_new("");
    g_autoptr(ClvScene) scene = clv_scene_new();
    for (int i = 0; i < 5000; i++)
        clv_scene_add(scene, clv_object_new(CLV_OBJECT_CAMERA));
    clv_workspace_show(desk, scene, false);
    clv_desk_select(desk, 2, 3, 4000);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        clv_desk_run(desk, commands[i]);
    g_assert_cmpuint(clv_history_bytes(clv_document_history(desk->document)), <, 4096);
    g_assert_cmpuint(travel_to_end(desk, CLV_UNDO), ==, G_N_ELEMENTS(commands));

    /* The very same objects, so none was ever copied. */
    for (uint32_t i = 0; i < scene->objects.count; i++)
        g_assert_true(clv_desk_object(desk, i) == scene->objects.at[i]);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/history/no-empty-steps", test_no_empty_steps);
    g_test_add_func("/history/selection", test_selection);
    g_test_add_func("/history/memory", test_memory);
    g_test_add_func("/history/random-edits", test_random_edits);
    return g_test_run();
}
