/* What the tests of the exports share. Strings last until the case ends. */
#pragma once

#include "io/export.h"
#include "scenes.h"

/* An L-shaped hall with a slanted pillar, a bridge and a two-sided sheet, a light and a camera. */
#define HALL                                                                                       \
    "'materials': [{'name': 'red', 'color': [1, 0, 0]}], 'objects': ["                             \
    "{'type': 'room', 'outline': [[0,0], [256,0], [256,128], [160,128], [160,256], [0,256]]},"     \
    "{'type': 'block', 'outline': [[40,40], [110,50], [70,120]], 'material': 'red'},"              \
    "{'type': 'block', 'outline': [[0,170], [160,170], [160,220], [0,220]], 'bottom': 40,"         \
    " 'top': 80},"                                                                                 \
    "{'type': 'polygon', 'vertices': [[180,20,10], [240,30,20], [200,90,70]], 'two_sided': true}," \
    "{'type': 'light', 'position': [10, 20, 30]}, {'type': 'camera', 'position': [20, 10, 48]}]"

/* The world of a scene's members, as for clv_test_scene(). */
ClvWorld *world_of(const char *members, bool walls_only);

/* Writes a file in the test's folder, which must succeed, and gives its path. */
const char *write_export(ClvExport export, ClvWrites kind, const char *name);

/* Runs a command in the test's folder, which must succeed in silence, and gives its output. */
const char *run_command(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Compiles source text as strict C99, into ./program. */
void compile_program(const char *source, const char *flags);

/* False, with the test skipped, if a program is not installed. */
bool needs_program(const char *name);
