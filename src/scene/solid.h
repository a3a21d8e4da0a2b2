/* A shape as geometry: its sides, and the convex parts that fill it. Private to src/scene. */
#pragma once

#include "scene/object.h"

/* Everything behind its planes. */
typedef struct {
    ClvPlane *planes;
    uint32_t n_planes;
    ClvBox bounds;
} ClvPart;

/* A convex piece of a side, facing out of the shape. */
typedef struct {
    ClvWinding winding;
    ClvPlane plane;
    uint32_t side;
} ClvPatch;

typedef struct {
    ClvArena arena;
    CLV_ARRAY(ClvPart) parts;
    CLV_ARRAY(ClvPatch) patches; /* in order of side */
} ClvSolid;

/* A shape with no volume gives an empty solid. */
void clv_solid_init(ClvSolid *solid, const ClvObject *shape, double tolerance);
void clv_solid_clear(ClvSolid *solid);
