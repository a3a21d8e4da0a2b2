#include "support.h"

#include "base/hash.h"
#include "io/scene_file.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <sys/wait.h>

/* The folder that this program made, and may empty. */
static char *home;

static char *until_case_ends(char *text)
{
    g_test_queue_free(text);
    return text;
}

static int remove_inner(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int kind, struct FTW *place)
{
    if (place->level > 0)
        (void)g_remove(path);
    return 0;
}

static void empty_home([[maybe_unused]] void *data)
{
    nftw(home, remove_inner, 16, FTW_DEPTH | FTW_PHYS);
}

static void remove_home(void)
{
    empty_home(nullptr);
    (void)g_rmdir(home);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but it leaks where LeakSanitizer cannot name it. */
static void make_home(void)
{
    static const char *const variables[] = {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                            "XDG_STATE_HOME"};
    g_autofree char *made = g_dir_make_tmp("cleave-test-XXXXXX", nullptr);
    g_assert_nonnull(made);
    home = realpath(made, nullptr);
    g_setenv("HOME", home, true);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_unsetenv(variables[i]);
    g_assert_no_errno(atexit(remove_home));
}

void clv_test_init(int *argc, char ***argv)
{
    g_setenv("LC_ALL", "C.UTF-8", true);
    g_unsetenv("LANGUAGE");
    make_home();
    g_test_init(argc, argv, nullptr);
    clv_init();
}

const char *clv_test_path(const char *name)
{
    g_assert_nonnull(home);
    g_test_queue_destroy(empty_home, nullptr);
    return until_case_ends(g_canonicalize_filename(name, home));
}

const char *clv_test_write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = clv_test_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    g_assert_true(size == 0 || fwrite(bytes, size, 1, file) == 1);
    g_assert_no_errno(fclose(file));
    return path;
}

const char *clv_test_write(const char *name, const char *text)
{
    return clv_test_write_bytes(name, text, strlen(text));
}

const char *clv_test_read(const char *name)
{
    g_autoptr(GError) error = nullptr;
    char *text = nullptr;
    g_file_get_contents(clv_test_path(name), &text, nullptr, &error);
    g_assert_no_error(error);
    return until_case_ends(text);
}

const char *clv_test_sample(const char *name)
{
    const char *folder = g_getenv("CLEAVE_SAMPLES");
    const char *path = folder ? until_case_ends(g_build_filename(folder, name, nullptr)) : nullptr;
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    g_test_skip_printf("CLEAVE_SAMPLES has no %s", name);
    return nullptr;
}

/* Few machines have the locale compiled, so the test compiles its own. */
bool clv_test_use_decimal_commas(void)
{
    const char *argv[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", clv_test_path("de_DE"),
                          nullptr};
    g_spawn_sync(nullptr, (char **)argv, nullptr, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                 nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
    g_setenv("LOCPATH", clv_test_path("."), true);
    const bool found = setlocale(LC_NUMERIC, "de_DE") != nullptr;
    g_unsetenv("LOCPATH");
    if (!found)
        g_test_skip("The source of the locale de_DE is not installed");
    return found;
}

static char *scene_text(const char *members)
{
    char *text = g_strdup_printf("{'format': 'cleave-scene', 'version': 1, %s}", members);
    return g_strdelimit(text, "'", '"');
}

const char *clv_test_scene_text(const char *members)
{
    return until_case_ends(scene_text(members));
}

ClvScene *clv_test_scene(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = scene_text(members);
    g_autoptr(GError) error = nullptr;
    ClvScene *scene = clv_scene_from_text(text, &error);
    g_assert_no_error(error);
    return scene;
}

ClvScene *clv_test_open(const char *path)
{
    g_autoptr(GError) error = nullptr;
    g_auto(ClvOpened) opened = {};
    clv_open(path, nullptr, nullptr, &opened, &error);
    g_assert_no_error(error);
    return g_steal_pointer(&opened.scene);
}

ClvWorld *clv_test_world(ClvScene *scene)
{
    g_autoptr(GError) error = nullptr;
    ClvWorld *world = clv_world_build(scene, nullptr, nullptr, &error);
    g_assert_no_error(error);
    clv_bsp_validate(world->bsp, &error);
    g_assert_no_error(error);
    return world;
}

double clv_test_area(const ClvWorld *world)
{
    double area = 0;
    for (uint32_t i = 0; i < world->surfaces.faces.count; i++)
        area += clv_winding_area(clv_polygons_winding(&world->surfaces.polygons, i));
    return area;
}

double clv_test_uniform(ClvTestRandom *random, double low, double high)
{
    random->state = clv_hash(random->state, 1);
    return low + (high - low) * ldexp((double)(random->state >> 11), -53);
}

int clv_test_integer(ClvTestRandom *random, int low, int high)
{
    return (int)floor(clv_test_uniform(random, low, high + 1.0));
}

ClvVec3 clv_test_point(ClvTestRandom *random, ClvBox box)
{
    ClvVec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = clv_test_uniform(random, box.min.at[axis], box.max.at[axis]);
    return point;
}

ClvVec3 clv_test_direction(ClvTestRandom *random)
{
    const double z = clv_test_uniform(random, -1, 1);
    const ClvVec2 heading = clv_direction2(clv_test_uniform(random, 0, 360));
    return clv_lift(clv_scale2(heading, sqrt(1 - z * z)), z);
}

static void release_json(void *json)
{
    json_decref(json);
}

const char *clv_test_cli_path = CLV_TEST_CLI;

ClvTestRun clv_test_cli_argv(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, clv_test_cli_path);
    for (const char *const *argument = arguments; *argument; argument++)
        g_strv_builder_add(builder, *argument);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GError) error = nullptr;
    char *out = nullptr, *err = nullptr;
    int status = 0;
    g_spawn_sync(clv_test_path("."), argv, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, &out, &err,
                 &status, &error);
    g_assert_no_error(error);
    /* A sanitizer's report ends with status 1, as a refusal does. */
    if (!WIFEXITED(status) || strstr(err, "Sanitizer") || strstr(err, "runtime error:"))
        g_error("%s crashed:\n%s", g_strjoinv(" ", argv), err);
    json_t *json = json_loads(out, JSON_REJECT_DUPLICATES, nullptr);
    g_test_queue_destroy(release_json, json);
    return (ClvTestRun){WEXITSTATUS(status), until_case_ends(out), until_case_ends(err), json};
}

double clv_test_number(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    if (!json_is_number(member))
        g_error("no number is named \"%s\"", key);
    return json_number_value(member);
}

void clv_test_check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        g_error("%s:%d: \"%s\" is not in: %s", file, line, part, text ?: "(null)");
}

void clv_test_check_near(double value, double expected, double margin, const char *what,
                         const char *file, int line)
{
    if (!(fabs(value - expected) <= margin))
        g_error("%s:%d: %s is %.17g, not within %g of %.17g", file, line, what, value, margin,
                expected);
}
