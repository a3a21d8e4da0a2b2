/* The materials of a Doom map, from its WAD and those under it. Private to src/io/doom. */
#pragma once

#include "io/doom/map.h"

/* STEP1 is both a wall and a flat, and a wall shows its holes only when it is masked. */
typedef enum {
    CLV_DOOM_WALL,
    CLV_DOOM_MASKED,
    CLV_DOOM_FLAT,
    CLV_DOOM_N_USES,
} ClvDoomUse;

/* Lays `wad` over the source's resources and, if none is an IWAD, over the installed IWAD that
 * suits the map best. */
ClvDoomGraphics *clv_doom_graphics_new(const ClvSource *source, ClvPack *wad, const ClvDoomMap *map,
                                       ClvScene *scene, GError **error);
void clv_doom_graphics_free(ClvDoomGraphics *graphics);

/* The scene's material for one of the map's names, whose size is the texture's. */
int32_t clv_doom_material(ClvDoomGraphics *graphics, uint32_t name, ClvDoomUse use);

/* Whether one of the map's names is the flat that shows the sky. */
bool clv_doom_is_sky(const ClvDoomMap *map, uint32_t name);

/* One note for all that was asked for and is missing. */
void clv_doom_graphics_report(const ClvDoomGraphics *graphics, ClvOpened *opened);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvDoomGraphics, clv_doom_graphics_free)
