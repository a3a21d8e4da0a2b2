/* Where the eye was left in the files that were open last. That is kept in the user's state folder,
 * so that looking around never changes a file, and works for other programs' files too. */
#pragma once

#include "render/camera.h"

/* `map` is null unless the file has several. */
void clv_viewpoints_keep(const char *path, const char *map, ClvPose eye);
bool clv_viewpoints_find(const char *path, const char *map, ClvPose *eye);
