/* Times everything that a user waits for, in the real window and on the command line.
 * Arguments choose columns (“rooms”, “100000”) and rows (“pan”); without any, all are run. */
#include "../window/ui.h"
#include "app/window.h"
#include "editor/playback.h"
#include "scenes.h"
#include "stopwatch.h"

#include <glib/gstdio.h>

constexpr int FRAME_MS = 16;
constexpr int MOTIONS = 8;
constexpr double PITCH = 256.0;
constexpr double FACES_A_CELL = 17.3;

typedef struct {
    GtkApplication *application;
    GSettings *settings;
    ClvWindow *window;
    ClvWorkspace *workspace;
    Stopwatch watch;
    bool is_done;
} Bench;

#define INPUT(call) stopwatch_input(&bench->watch, call)
#define SETTLED(call) (INPUT(call), stopwatch_settle(&bench->watch))
#define MOTION(call) (INPUT(call), stopwatch_run(&bench->watch, FRAME_MS))

/* Rooms that open into each other over a step and under a lintel, each with a pillar, and a light
 * in some. */
static ClvScene *make_rooms(int faces)
{
    ClvTestRandom random = {1};
    ClvScene *scene = clv_scene_new();
    const int count = (int)ceil(faces / FACES_A_CELL), columns = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        const div_t cell = div(i, columns);
        const ClvVec2 centre = {cell.rem * PITCH, cell.quot * PITCH};
        const double floor = 8 * clv_test_integer(&random, 0, 3),
                     ceiling = 128 + 16 * clv_test_integer(&random, 0, 7);
        for (ClvObjectType type = CLV_OBJECT_ROOM; type <= CLV_OBJECT_BLOCK; type++) {
            const double half = type == CLV_OBJECT_ROOM ? PITCH / 2 : PITCH / 8;
            ClvVec2 corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
            for (int k = 0; k < 4; k++)
                corners[k] = clv_add2(corners[k], centre);
            clv_scene_add(scene, clv_object_new_prism(type, corners, 4, floor, ceiling));
        }
        if (clv_test_integer(&random, 0, 7) == 0) {
            ClvObject *light = clv_object_new(CLV_OBJECT_LIGHT);
            light->light.position = clv_vec3(centre.x + 80, centre.y + 80, 96);
            clv_scene_add(scene, light);
        }
    }
    return scene;
}

static ClvScene *make_mesh(int faces)
{
    return clv_test_terrain((int)ceil(sqrt(faces / 2.0)));
}

static void on_done(void *data, const GError *error)
{
    Bench *bench = data;
    g_assert_no_error(error);
    stopwatch_done(&bench->watch);
    bench->is_done = true;
}

static void await_done(Bench *bench)
{
    while (!bench->is_done)
        stopwatch_turn(&bench->watch);
    bench->is_done = false;
    stopwatch_settle(&bench->watch);
}

static void act(const Bench *bench, const char *action)
{
    g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(bench->window), action));
    g_action_group_activate_action(G_ACTION_GROUP(bench->window), action, nullptr);
}

static void open_window(Bench *bench)
{
    bench->window = clv_window_new(bench->application, bench->settings);
    bench->workspace = bench->window->workspace;
    gtk_window_present(GTK_WINDOW(bench->window));
}

static void start_up(Bench *bench, [[maybe_unused]] const char *argument)
{
    if (bench->window)
        gtk_window_destroy(GTK_WINDOW(bench->window));
    SETTLED(open_window(bench));
}

static void read_file(Bench *bench, ClvOpenMode mode, const char *path)
{
    INPUT(clv_filing_open(bench->workspace, &(ClvOpenRequest){mode, .path = path}, on_done, bench));
    await_done(bench);
}

static void open_file(Bench *bench, const char *path)
{
    read_file(bench, CLV_OPEN_FILE, path);
}

/* Into an empty scene, so that the result has the column's size. */
static void import(Bench *bench, const char *path)
{
    SETTLED(clv_filing_new_scene(bench->workspace));
    read_file(bench, CLV_OPEN_IMPORT, path);
}

static void save(Bench *bench, const char *path)
{
    INPUT(clv_filing_save(bench->workspace, path, true, on_done, bench));
    await_done(bench);
}

static bool has_draft(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "cleave", "drafts", nullptr);
    g_autoptr(GDir) drafts = g_dir_open(folder, 0, nullptr);
    for (const char *name; drafts && (name = g_dir_read_name(drafts));)
        if (g_str_has_suffix(name, ".cleave"))
            return true;
    return false;
}

/* The wait includes the draft's own delay. */
static void draft(Bench *bench, [[maybe_unused]] const char *argument)
{
    ClvDraft *kept = bench->workspace->filing.draft;
    SETTLED(clv_draft_drop(kept));
    INPUT(clv_draft_keep(kept, clv_document_scene(bench->workspace->document), nullptr));
    while (!has_draft())
        stopwatch_turn(&bench->watch);
    stopwatch_done(&bench->watch);
    SETTLED(clv_draft_drop(kept));
}

static bool write_world(void *data, const char *path, [[maybe_unused]] ClvJob *job, GError **error)
{
    const ClvWorld *world = data;
    return clv_writer_for(path, UINT_MAX, error)
        ->write(&(ClvExport){world->scene, .world = world}, path, error);
}

static void export(Bench *bench, const char *path)
{
    INPUT(clv_filing_write(bench->workspace, path, write_world,
                           clv_world_ref(clv_document_world(bench->workspace->document)),
                           (GDestroyNotify)clv_world_unref, on_done, bench));
    await_done(bench);
}

static void rest(Bench *bench, [[maybe_unused]] const char *argument)
{
    bench->watch.hold = stopwatch_idle(500);
}

static void *controller_of(GtkWidget *widget, GType type)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0;; i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (G_OBJECT_TYPE(controller) == type)
            return controller;
    }
}

static void move_pointer(GtkWidget *view, int motion)
{
    g_signal_emit_by_name(controller_of(view, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion",
                          200.0 + 13 * motion, 300.0 + 7 * motion);
}

static void hover(Bench *bench, [[maybe_unused]] const char *argument)
{
    for (int i = 0; i < 2 * MOTIONS; i++)
        MOTION(move_pointer(i < MOTIONS ? bench->window->viewport : bench->window->plan, i));
    stopwatch_settle(&bench->watch);
}

/* A drag that no button began is not the primary one's, so it pans. */
static void pan(Bench *bench, [[maybe_unused]] const char *argument)
{
    GtkGesture *drag = controller_of(bench->window->plan, GTK_TYPE_GESTURE_DRAG);
    INPUT(g_signal_emit_by_name(drag, "drag-begin", 200.0, 300.0));
    for (int i = 1; i <= MOTIONS; i++)
        MOTION(move_pointer(bench->window->plan, i));
    SETTLED(g_signal_emit_by_name(drag, "drag-end", 0.0, 0.0));
}

static void zoom(Bench *bench, [[maybe_unused]] const char *argument)
{
    GtkEventController *wheel =
        controller_of(bench->window->plan, GTK_TYPE_EVENT_CONTROLLER_SCROLL);
    gboolean taken;
    for (int i = 0; i < 2 * MOTIONS; i++)
        MOTION(g_signal_emit_by_name(wheel, "scroll", 0.0, i < MOTIONS ? -2.0 : 2.0, &taken));
    stopwatch_settle(&bench->watch);
}

static void fly(Bench *bench, [[maybe_unused]] const char *argument)
{
    for (int i = 0; i < MOTIONS; i++) {
        ClvPose eye = bench->workspace->eye;
        eye.position = clv_advance(eye.position, clv_pose_right(eye), 4);
        MOTION(clv_workspace_set_eye(bench->workspace, eye));
    }
    stopwatch_settle(&bench->watch);
}

/* The point is given as fractions of the scene's bounds. */
static void point(const Bench *bench, ClvPhase phase, double x, double y)
{
    const ClvBox bounds = clv_document_world(bench->workspace->document)->bsp->tree.bounds;
    const ClvVec3 size = clv_box_size(bounds);
    clv_tools_pointer(bench->workspace, phase,
                      &(ClvPointer){{bounds.min.x + x * size.x, bounds.min.y + y * size.y},
                                    1 / clv_plan_view(CLV_PLAN(bench->window->plan))->scale,
                                    0,
                                    1});
}

static void drag(Bench *bench, double from, double to)
{
    MOTION(point(bench, CLV_PRESS, from, from));
    for (int i = 1; i <= MOTIONS; i++) {
        const double at = from + (to - from) * i / MOTIONS;
        MOTION(point(bench, CLV_MOTION, at, at));
    }
    SETTLED(point(bench, CLV_RELEASE, to, to));
}

static void click(Bench *bench, double x, double y)
{
    INPUT(point(bench, CLV_PRESS, x, y));
    SETTLED(point(bench, CLV_RELEASE, x, y));
}

static void select_box(Bench *bench, [[maybe_unused]] const char *argument)
{
    drag(bench, -0.05, 1.05);
    g_assert_cmpuint(clv_selection_count(clv_document_selection(bench->workspace->document)), ==,
                     clv_document_scene(bench->workspace->document)->objects.count);
}

static void move(Bench *bench, const char *all)
{
    if (all)
        SETTLED(act(bench, "select-all"));
    else
        click(bench, 0.27, 0.27);
    drag(bench, 0.27, 0.37);
    SETTLED(act(bench, "undo"));
}

static void command(Bench *bench, const char *action)
{
    SETTLED(act(bench, "select-all"));
    /* A mesh has no outline to combine. */
    if (!g_action_group_get_action_enabled(G_ACTION_GROUP(bench->window), action))
        return;
    const ClvHistory *history = clv_document_history(bench->workspace->document);
    const uint64_t state = clv_history_state(history);
    SETTLED(act(bench, action));
    if (clv_history_state(history) != state)
        SETTLED(act(bench, "undo"));
}

/* Down one branch from the root, since the upper nodes have the most to mark. */
static void reveal(Bench *bench, [[maybe_unused]] const char *argument)
{
    for (int i = 0; i < 3; i++)
        SETTLED(clv_inspector_select_child(bench->workspace, i % 2));
    SETTLED(clv_inspector_select_node(bench->workspace,
                                      bench->workspace->inspector.subject->tree->n_nodes - 1));
    click(bench, 0.6, 0.7);
}

/* "name=value" for each of some options. */
static void set_options(Bench *bench, const char *text)
{
    ClvOptions wanted = bench->workspace->options;
    clv_options_parse(&wanted, text);
    int count = 0;
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        if (wanted.at[option] != bench->workspace->options.at[option]) {
            SETTLED(clv_workspace_set_option(bench->workspace, option, wanted.at[option]));
            count++;
        }
    }
    g_assert_cmpint(count, >, 0);
}

static void scrub(Bench *bench, const char *options)
{
    set_options(bench, options);
    const int64_t count = clv_playback_count(&bench->workspace->inspector);
    g_assert_cmpint(count, >, 0);
    SETTLED(clv_playback_seek(bench->workspace, 1));
    for (int i = 1; i <= MOTIONS; i++)
        MOTION(clv_playback_seek(bench->workspace, (count - 1) * i / MOTIONS));
    stopwatch_settle(&bench->watch);
}

static void isolate(Bench *bench, const char *options)
{
    SETTLED(clv_inspector_select_node(bench->workspace, 1));
    set_options(bench, options);
}

static void page(Bench *bench, const char *options)
{
    set_options(bench, options);
    click(bench, 0.6, 0.7);
    SETTLED(act(bench, "select-all"));
}

static void run_cli(Bench *bench, const char *arguments)
{
    g_autofree char *program = g_shell_quote(clv_test_cli_path);
    g_autofree char *line = g_strjoin(" ", program, arguments, nullptr), *out = nullptr;
    int status = -1;
    stopwatch_begin(&bench->watch);
    g_spawn_command_line_sync(line, &out, nullptr, &status, nullptr);
    stopwatch_done(&bench->watch);
    g_assert_cmpint(status, ==, 0);
}

typedef struct {
    const char *name;
    void (*run)(Bench *bench, const char *argument);
    const char *argument;
} Row;

static const Row rows[] = {
    {"start-up", start_up, nullptr},
    {"open", open_file, "scene.cleave"},
    {"idle", rest, nullptr},
    {"hover", hover, nullptr},
    {"pan", pan, nullptr},
    {"zoom", zoom, nullptr},
    {"fly", fly, nullptr},
    {"reveal", reveal, nullptr},
    {"box-select", select_box, nullptr},
    {"drag-one+undo", move, nullptr},
    {"drag-all+undo", move, "all"},
    {"delete-all+undo", command, "delete"},
    {"copy-all", command, "copy"},
    {"paste+undo", command, "paste"},
    {"duplicate+undo", command, "duplicate"},
    {"rotate-all+undo", command, "rotate-left"},
    {"hide-all+undo", command, "hide"},
    {"union+undo", command, "union"},
    {"subtract+undo", command, "subtract"},
    {"convert+undo", command, "convert"},
    {"save", save, "saved.cleave"},
    {"draft", draft, nullptr},
    {"export", export, "exported.obj"},
    {"scrub-build", scrub, "timeline=build"},
    {"scrub-frame", scrub, "timeline=frame"},
    {"scrub-walk", scrub, "timeline=back-to-front"},
    {"partitions", set_options, "partitions=true partition-depth=99"},
    {"cells", set_options, "cells=true"},
    {"cut-edges", set_options, "cut-edges=true"},
    {"names", set_options, "names=true"},
    {"color-by", set_options, "color-by=depth"},
    {"isolate", isolate, "isolate=true"},
    {"freeze", set_options, "freeze=true"},
    {"wireframe", set_options, "view=wireframe"},
    {"normals", set_options, "normals=true"},
    {"bsp-painter", set_options, "visibility=bsp-painter"},
    {"painter", set_options, "visibility=painter"},
    {"zbuffer", set_options, "visibility=zbuffer"},
    {"raytrace", set_options, "visibility=raytrace"},
    {"bvh", set_options, "tree=bvh"},
    {"diagram", isolate, "diagram=true"},
    {"slivers", set_options, "slivers=true"},
    {"frame-page", page, "page=frame"},
    {"objects-page", page, "page=objects"},
    {"paint-page", page, "page=paint"},
    {"problems-page", page, "page=problems"},
    {"import", import, "scene.cleave"},
    {"cli-build", run_cli, "build scene.cleave"},
    {"cli-convert", run_cli, "convert scene.cleave -o converted.obj"},
    {"cli-export", run_cli, "build scene.cleave -o tree.json"},
};

typedef struct {
    const char *kind;
    ClvScene *(*make)(int faces);
    const char *faces;
    double limit; /* of a hold */
    char *cells[G_N_ELEMENTS(rows)];
} Column;

/* Leaves nothing of one row for the next. */
static void tidy(Bench *bench)
{
    ClvWorkspace *workspace = bench->workspace;
    clv_tools_key(workspace, CLV_KEY_ESCAPE);
    clv_tools_key(workspace, CLV_KEY_ESCAPE);
    clv_tools_leave(workspace);
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++)
        clv_workspace_set_option(workspace, option, clv_options[option].usual);
    clv_workspace_frame_all(workspace);
    stopwatch_settle(&bench->watch);
    bench->watch.hold = bench->watch.wait = 0;
}

static void run_column(Bench *bench, Column *column, const bool *chosen)
{
    ClvScene *scene = column->make((int)g_ascii_strtoll(column->faces, nullptr, 10));
    CLV_EACH(material, &scene->materials)
        g_clear_pointer(&(*material)->texture, clv_texture_unref);
    g_assert_true(clv_writer_for("scene.cleave", UINT_MAX, nullptr)
                      ->write(&(ClvExport){.scene = scene}, "scene.cleave", nullptr));
    clv_scene_unref(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        /* The first two make the window and fill it. */
        if (!chosen[i] && i >= 2)
            continue;
        if (bench->window)
            tidy(bench);
        rows[i].run(bench, rows[i].argument);
        const Stopwatch *watch = &bench->watch;
        column->cells[i] = g_strdup_printf("%6.1f%c%6.0f", watch->hold,
                                           watch->hold > column->limit ? '!' : ' ', watch->wait);
    }
    g_printerr("%s: %u faces, %u objects\n", column->kind,
               clv_document_world(bench->workspace->document)->surfaces.faces.count,
               clv_document_scene(bench->workspace->document)->objects.count);
}

static void print_table(Column *columns, size_t count)
{
    g_print("The longest hold of the main thread, with ! if it is past the limit, and the wait for "
            "the result,\nin ms. For “idle”, the CPU time of the whole process.\n\n%-16s",
            "");
    for (const Column *column = columns; column < columns + count; column++)
        if (column->cells[0])
            g_print("  %5s %7s", column->kind, column->faces);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GString) line = g_string_new(nullptr);
        for (Column *column = columns; column < columns + count; column++) {
            g_autofree char *cell = g_steal_pointer(&column->cells[i]);
            if (cell)
                g_string_append_printf(line, "  %s", cell);
        }
        if (line->len > 0)
            g_print("\n%-16s%s", rows[i].name, line->str);
    }
    g_print("\n");
}

/* Whether the arguments name the word, or else none of its kind. */
static bool is_chosen(char **arguments, const char *word, const char *const *kind)
{
    for (; *kind; kind++)
        if (g_strv_contains((const char *const *)arguments, *kind))
            return g_strv_contains((const char *const *)arguments, word);
    return true;
}

int main(int argc, char **argv)
{
    static const char *const kinds[] = {"mesh", "rooms", nullptr};
    static const char *const sizes[] = {"100", "100000", "1000000", nullptr};
    clv_ui_init(&argc, &argv);
    g_log_set_default_handler(g_log_default_handler, nullptr);
    g_setenv("GTK_A11Y", "none", true);
    g_setenv("GSETTINGS_SCHEMA_DIR", CLV_TEST_SCHEMAS, true);
    g_assert_no_errno(g_chdir(g_getenv("HOME")));
    g_autoptr(AdwApplication) application = adw_application_new(CLV_APP_ID, 0);
    g_assert_true(g_application_register(G_APPLICATION(application), nullptr, nullptr));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, nullptr);
    g_autoptr(GSettings) settings = g_settings_new(CLV_APP_ID);
    Bench bench = {GTK_APPLICATION(application), .settings = settings};
    stopwatch_init(&bench.watch);

    const char *names[G_N_ELEMENTS(rows) + 1] = {};
    bool chosen[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        names[i] = rows[i].name;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        chosen[i] = is_chosen(argv, names[i], names);
    Column columns[6];
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        columns[i] = (Column){kinds[i % 2], i % 2 ? make_rooms : make_mesh, sizes[i / 2],
                              .limit = i < 4 ? 16 : 100};
        if (is_chosen(argv, columns[i].kind, kinds) && is_chosen(argv, columns[i].faces, sizes))
            run_column(&bench, &columns[i], chosen);
    }
    print_table(columns, G_N_ELEMENTS(columns));
    stopwatch_clear(&bench.watch);
    return 0;
}
