/* The one rule for surfaces, applied to one shape. Private to src/scene. */
#pragma once

#include "scene/solid.h"
#include "scene/surfaces.h"

typedef struct {
    const ClvObject *object;
    const ClvSolid *solid;
} ClvShape;

/* What is left of a patch, turned toward the more open side. */
typedef struct {
    ClvPlane plane;
    uint32_t first, count; /* its run of the carving's points */
    uint32_t side;
    uint8_t states[2]; /* ClvState in front and behind */
    bool upper;        /* it is above its skin's `upper_from` */
} ClvCarvedFace;

typedef struct {
    CLV_ARRAY(ClvCarvedFace) faces; /* in order of side */
    ClvPoints3 points;
} ClvCarving;

/* `shapes` are those whose bounds touch, in scene order, and number `self` is the one to carve. */
void clv_carve(ClvArena *scratch, const ClvShape *shapes, uint32_t count, uint32_t self,
               double tolerance, ClvCarving *carving);

void clv_carving_clear(ClvCarving *carving);
