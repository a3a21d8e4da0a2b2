/* Edits that put new objects in the place of several old ones. Each gives a new scene, or null with
 * what to tell the user. `ids` are those of the objects, in ascending order; locked ones are left
 * alone. Any thread may call.
 */
#pragma once

#include "base/job.h"
#include "geom/boolean.h"
#include "scene/scene.h"

/* Combines the outlines of prisms. The earliest of those that become one is kept and changed. A
 * union joins only those that touch. */
ClvScene *clv_scene_combined(const ClvScene *before, const ClvIndices *ids, ClvBoolean operation,
                             ClvJob *job, GError **error);

/* Turns the faces that shapes and meshes show into polygons. */
ClvScene *clv_scene_converted(const ClvScene *before, const ClvIndices *ids, ClvJob *job,
                              GError **error);

/* Puts one prism for each outline in the place of `prism`; the first keeps its id. */
void clv_scene_replace_outline(ClvScene *scene, const ClvObject *prism,
                               const ClvOutlines *outlines);
