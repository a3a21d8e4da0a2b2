/* What the monkey's files share. */
#pragma once

#include "desktop.h"

#define clv_monkey_pick(random, items)                                                             \
    ((items)[clv_test_integer(random, 0, (int)G_N_ELEMENTS(items) - 1)])

/* test_monkey_portal.c stands in for the desktop's file chooser, so that the monkey never meets a
 * real one, in which random input could reach any folder. */

/* Programs that start from now on ask this portal for files. */
void clv_portal_start(void);

/* What a chooser for opening will answer, or null to cancel every chooser. A chooser for saving
 * takes the name that it suggests, in the home folder. The string must outlive its use. */
void clv_portal_choose(const char *path);

/* How many choosers it has answered. */
int clv_portal_count(void);

/* test_monkey_choices.c */

/* Fills the home folder: scenes, maps, models, images and damaged files. The next two are among
 * them, and take a while to read and to build. */
void clv_monkey_write_files(void);
#define CLV_MONKEY_HEAVY_MODEL "heavy.obj"
#define CLV_MONKEY_HEAVY_SOLID "heavy.stl"

/* The path of one of those. */
const char *clv_monkey_file(ClvTestRandom *random);

/* A floating parameter of that type for the action, usually one that means something to it. */
GVariant *clv_monkey_parameter(ClvTestRandom *random, const char *action, const char *type);

/* A key for xdotool, and something to type into a field. */
const char *clv_monkey_key(ClvTestRandom *random);
const char *clv_monkey_text(ClvTestRandom *random);
