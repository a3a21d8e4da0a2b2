/* What every test program needs. A helper that cannot do its work fails the test.
 *
 * In a meson.build:  test('name', executable(..., dependencies: test_support), kwargs:
 * test_options)
 */
#pragma once

#include "io/formats.h"

#include <jansson.h>

/* Call first in main(), which ends with `return g_test_run()`. Messages are in English. */
void clv_test_init(int *argc, char ***argv);

/* Files. Each test case starts with an empty folder, which is also $HOME. The strings last until
 * the case ends. */

const char *clv_test_path(const char *name);

/* These make the folders in `name`, and give the file's path. */
const char *clv_test_write(const char *name, const char *text);
const char *clv_test_write_bytes(const char *name, const void *bytes, size_t size);

/* The text of a file, named by an absolute path or within the test's folder. */
const char *clv_test_read(const char *name);

/* A path under the folder that CLEAVE_SAMPLES names. If nothing is there, it marks the test as
 * skipped and gives null. */
const char *clv_test_sample(const char *name);

/* Sets LC_NUMERIC to German, or else marks the test as skipped and gives false. */
bool clv_test_use_decimal_commas(void);

/* Scenes. */

/* Parses the members of a .cleave file after "format" and "version", in which ' stands for ":
 *   clv_test_scene("'objects': [{'type': 'room', 'outline': [[0, 0], [%d, 0], [0, 8]]}]", 8) */
ClvScene *clv_test_scene(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same members as the whole text of a file, which lasts until the case ends. */
const char *clv_test_scene_text(const char *members);

/* Any file that Cleave opens. */
ClvScene *clv_test_open(const char *path);

/* Builds the scene's world and validates its tree. */
ClvWorld *clv_test_world(ClvScene *scene);

/* Of all the world's faces. */
double clv_test_area(const ClvWorld *world);

/* Random numbers, the same for a seed on every machine: `ClvTestRandom random = {seed}`. */

typedef struct {
    uint64_t state;
} ClvTestRandom;

/* From `low` up to `high`, which only the integers reach. */
double clv_test_uniform(ClvTestRandom *random, double low, double high);
int clv_test_integer(ClvTestRandom *random, int low, int high);
ClvVec3 clv_test_point(ClvTestRandom *random, ClvBox box);
ClvVec3 clv_test_direction(ClvTestRandom *random);

/* cleave-cli. */

typedef struct {
    int status;
    const char *out, *err;
    json_t *json; /* `out`, if that is JSON; else null */
} ClvTestRun;

/* Runs it in the test's folder. The result lasts until the case ends. A crash fails the test. */
ClvTestRun clv_test_cli_argv(const char *const *arguments);
#define clv_test_cli(...) clv_test_cli_argv((const char *const[]){__VA_ARGS__, nullptr})

/* The program that those run. A test may put a copy in its place. */
extern const char *clv_test_cli_path;

/* A member of a JSON object, which must be a number. */
double clv_test_number(const json_t *object, const char *key);

/* Assertions. */

void clv_test_check_contains(const char *text, const char *part, const char *file, int line);
#define clv_assert_contains(text, part) clv_test_check_contains(text, part, __FILE__, __LINE__)

/* Unlike GLib's, it prints both values. */
void clv_test_check_near(double value, double expected, double margin, const char *what,
                         const char *file, int line);
#define clv_assert_near(value, expected, margin)                                                   \
    clv_test_check_near(value, expected, margin, #value, __FILE__, __LINE__)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
