/* The one rule for surfaces, applied to one shape. Private to src/scene. */
#pragma once

#include "scene/solid.h"
#include "scene/surfaces.h"

typedef struct {
    const ClvObject *object;
    const ClvSolid *solid;
} ClvShape;

/* What a carved polygon is of. */
typedef struct {
    uint32_t side;
    ClvState states[2]; /* in front and behind */
    bool upper;         /* it is above its skin's `upper_from` */
} ClvCarvedFace;

/* What is left of a shape's patches, turned toward the more open side. */
typedef struct {
    ClvPolygons polygons;           /* in order of side */
    CLV_ARRAY(ClvCarvedFace) faces; /* one a polygon */
    ClvPolygons undrawn;
} ClvCarving;

/* One thread's working memory. */
typedef struct ClvCarver ClvCarver;

ClvCarver *clv_carver_new(double tolerance);
void clv_carver_free(ClvCarver *carver);

/* `shapes` are those whose bounds touch, in scene order, and number `self` is the one to carve. */
ClvCarving clv_carve(ClvCarver *carver, const ClvShape *shapes, uint32_t count, uint32_t self);

void clv_carving_clear(ClvCarving *carving);
