/* Cleave beside its peers. Each part prints a table, and fails only if the two sides disagree. */
#pragma once

#include "scenes.h"

void clv_race_frames(void);
void clv_race_builds(void);
void clv_race_trees(void);
void clv_race_rays(void);

typedef struct {
    const char *name;
    ClvWorld *world;
    ClvTestPoses cameras;
    bool imported; /* from a game's own file, with its lights, skies and glass */
} ClvLevelCase;

typedef void ClvLevelFunc(const ClvLevelCase *level, void *data);

/* The OBJ levels in CLEAVE_SAMPLES, and some maps of Freedoom and OpenArena, if they are there. */
void clv_each_level(ClvLevelFunc *visit, void *data);

/* Says so if it is not. */
bool clv_is_there(const char *path);

/* Of any file; null if there is none. `map` may be null. */
ClvWorld *clv_open_world(const char *path, const char *map);

/* At random places on floors that have a roof, the same ones each time. */
void clv_scatter_cameras(const ClvWorld *world, ClvTestPoses *cameras);

double clv_median(double *values, int count);

/* Ends a row with the ratio's target, and whether it is met. */
void clv_print_least(double ratio, double least);
void clv_print_most(double ratio, double most);

#define CLV_DOOM_FOLDER "/usr/share/games/doom/"
#define CLV_OPENARENA_MAPS "/usr/share/games/openarena/baseoa/pak1-maps.pk3"
