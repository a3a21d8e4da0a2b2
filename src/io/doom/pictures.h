/* The pictures in a stack of WADs, of which the later win. Private to src/io/doom. */
#pragma once

#include "io/game.h"

typedef struct ClvDoomPictures ClvDoomPictures;

/* `wads` holds ClvPacks. */
ClvDoomPictures *clv_doom_pictures_new(const GPtrArray *wads);
void clv_doom_pictures_free(ClvDoomPictures *pictures);

/* Whether there is a palette, and a wall or a flat of that name. */
bool clv_doom_pictures_have(const ClvDoomPictures *pictures, const char *name);

/* Reads no patch until its pixels are needed. Null if it is missing or damaged; `size` is still
 * set if it is known. */
ClvTexture *clv_doom_picture(ClvDoomPictures *pictures, const char *name, bool flat, ClvVec2 *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvDoomPictures, clv_doom_pictures_free)
