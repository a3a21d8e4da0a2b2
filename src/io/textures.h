/* Gives an export's textures files of their own. Private to src/io. */
#pragma once

#include "scene/world.h"

/* For each of the world's materials, its texture's path from the folder of `path`, or null. The
 * default material is listed only if a face has it. Textures without a file, and with `copy_all`
 * every one, are written to the folder NAME-textures beside `path`. */
GPtrArray *clv_export_textures(const ClvWorld *world, const char *path, bool copy_all,
                               GError **error);
