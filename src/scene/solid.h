/* A shape as geometry: its sides, and the convex parts that fill it. Private to src/scene. */
#pragma once

#include "scene/object.h"

/* Everything behind its planes. */
typedef struct {
    const ClvPlane *planes;
    uint32_t n_planes;
    ClvBox bounds;
} ClvPart;

/* A convex piece of a side, facing out of the shape. */
typedef struct {
    ClvWinding winding;
    ClvPlane plane;
    uint32_t side;
} ClvPatch;

typedef CLV_ARRAY(ClvPatch) ClvPatches;

/* One block of memory, and a small one: touching fresh pages costs more than the geometry does. */
typedef struct {
    ClvPart *parts;
    ClvWinding *outlines; /* of a prism's parts in the plan, or of a brush's sides */
    uint32_t n_parts, n_outlines;
    bool has_undrawn; /* some paint of the shape is */
} ClvSolid;

/* A shape with no volume gives a solid with no parts. Free it with g_free(). */
ClvSolid *clv_solid_new(ClvArena *scratch, const ClvObject *shape, double tolerance);

/* Appends its patches in order of side. */
void clv_solid_list_patches(ClvArena *arena, const ClvSolid *solid, const ClvObject *shape,
                            double tolerance, ClvPatches *patches);
