/* Edits to single objects. Those that change an object in place need one that no scene holds yet.
 * The caller owns every object that is returned or appended; none has been measured. */
#pragma once

#include "scene/surfaces.h"

/* A copy with the same id. Mirroring keeps faces the right way out and skins on their sides.
 * The transform must have an inverse and, for a prism, keep vertical lines vertical. A mesh's
 * points change only if no placement can express the result. */
ClvObject *clv_object_transformed(const ClvObject *object, const ClvTransform *transform);

/* Splits an edge of a prism or a polygon; the new corner's number is `edge` + 1.
 * A prism ignores the point's height, and both halves of the wall keep its skin. */
void clv_object_insert_corner(ClvObject *object, uint32_t edge, ClvVec3 point);

/* The wall before the corner takes the place of both; a three-cornered hole goes altogether.
 * False, with nothing changed, if a border or a polygon would have under three corners. */
bool clv_object_remove_corner(ClvObject *object, uint32_t corner);

/* Turns its front to the other side. Corner 0 stays first. */
void clv_polygon_flip(ClvObject *polygon);

/* False when it is flat. Otherwise appends its triangles, which have no ids. */
bool clv_polygon_split_if_bent(const ClvObject *polygon, double tolerance, ClvObjects *triangles);

/* A copy of sources[0], id and all, with another outline. Each wall looks like the wall of the
 * sources that it shares the most length with. */
ClvObject *clv_prism_with_outline(const ClvObject *const *sources, uint32_t n_sources,
                                  const ClvOutline *outline);

/* Appends a polygon without an id for each face of the object, which looks just as the face does.
 * `surfaces` are the scene's. */
void clv_surfaces_to_polygons(const ClvSurfaces *surfaces, const ClvScene *scene,
                              uint32_t object_index, ClvObjects *polygons);
