/* What a face looks like. Shared by reference count, and immutable once a scene holds it. */
#pragma once

#include "geom/vec.h"
#include "scene/texture.h"

/* Scenes number their materials from 0. These stand in for a number. */
constexpr int CLV_MATERIAL_INHERIT =
    -1; /* a side takes its object's; an object takes the default */
constexpr int CLV_MATERIAL_UNDRAWN = -2; /* makes no face */

typedef enum {
    CLV_FINISH_OPAQUE,
    CLV_FINISH_CUTOUT, /* texels under half opaque are holes */
    CLV_FINISH_GLASS,
    CLV_FINISH_MIRROR,
    CLV_FINISH_SKY, /* follows the direction of view, and is never lit */
    CLV_N_FINISHES,
} ClvFinish;

/* A word for files, and a title for gettext. */
typedef struct {
    const char *name, *title;
} ClvName;

extern const ClvName clv_finish_names[CLV_N_FINISHES];

typedef struct {
    char *name;
    char *extra;         /* as in ClvObject */
    ClvVec3 color;       /* sRGB, 0 to 1; it multiplies the texture */
    ClvTexture *texture; /* or null */
    ClvVec2 size;        /* of one repeat, on faces with no texture coordinates of their own */
    ClvFinish finish;
    double opacity; /* of glass */
    bool two_sided;
} ClvMaterial;

/* White, opaque and one-sided, 64 units a repeat. */
ClvMaterial *clv_material_new(const char *name);

/* What an object that names no material is made of. */
ClvMaterial *clv_material_new_default(void);

ClvMaterial *clv_material_copy(const ClvMaterial *material);
ClvMaterial *clv_material_ref(ClvMaterial *material);
void clv_material_unref(ClvMaterial *material);

/* Whether they differ at most in name. */
bool clv_material_looks_equal(const ClvMaterial *a, const ClvMaterial *b);

/* The place of `name` in a table, or −1. */
int clv_name_find(const ClvName *names, int count, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvMaterial, clv_material_unref)
