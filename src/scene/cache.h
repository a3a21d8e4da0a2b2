/* Keeps the carvings of a scene's shapes current. Private to src/scene. */
#pragma once

#include "scene/carve.h"

/* Sets carvings[i] for each shape i that is not hidden; they last until the next call.
 * `shapes` is as in ClvSurfaces. False when the job was cancelled. */
bool clv_surface_cache_update(ClvSurfaceCache *cache, const ClvScene *scene, double tolerance,
                              ClvJob *job, const ClvCarving **carvings, ClvBvh **shapes);
