/* Ready-made shapes that fill a box: stairs of blocks, and round meshes. */
#pragma once

#include "scene/scene.h"

typedef enum {
    CLV_GENERATOR_STAIRS,
    CLV_GENERATOR_SPHERE,
    CLV_GENERATOR_CONE,
    CLV_GENERATOR_CYLINDER,
    CLV_GENERATOR_TORUS,
    CLV_N_GENERATORS,
} ClvGeneratorKind;

typedef struct {
    ClvVec2 from, to; /* opposite corners; stairs rise toward `to`, along the longer side */
    double bottom, top;
    int detail; /* held within the generator's range */
    int32_t material;
    ClvVec2 repeat; /* the material's size, for a mesh's texture coordinates */
} ClvGeneratorInput;

typedef struct {
    ClvName name;
    const char *detail_title; /* for gettext */
    int detail_min, detail_default, detail_max;
    /* Appends named objects without ids, which the caller owns; none if the box has no volume. */
    void (*make)(const ClvGeneratorInput *input, ClvObjects *objects);
} ClvGenerator;

extern const ClvGenerator clv_generators[CLV_N_GENERATORS];
