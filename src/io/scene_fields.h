/* The keys of the .cleave file, as tables that its reader and its writer share. Private to src/io.
 * A key is written when its value differs from that of a new object, material or scene. */
#pragma once

#include "scene/scene.h"

#define CLV_SCENE_FORMAT "cleave-scene"
constexpr int CLV_SCENE_VERSION = 1;

typedef enum {
    CLV_FIELD_NUMBERS, /* `size` doubles; a bare number when that is 1 */
    CLV_FIELD_TUPLES,  /* a CLV_ARRAY whose items are `size` doubles */
    CLV_FIELD_WHOLE,   /* a uint32_t */
    CLV_FIELD_BOOL,
    CLV_FIELD_TEXT,
    CLV_FIELD_NAME, /* an enum, written as the name that `name_of` gives */
    CLV_FIELD_MATERIAL,
    CLV_FIELD_TEXTURE,
    CLV_FIELD_GROUP, /* a struct with the fields in `group` */
    CLV_FIELD_BORDER,
    CLV_FIELD_HOLES,
    CLV_FIELD_SLOTS,
    CLV_FIELD_PINS, /* of a ClvBspSettings */
} ClvFieldKind;

typedef struct ClvField {
    const char *key; /* null ends a table */
    ClvFieldKind kind;
    size_t offset;
    uint32_t size;
    double min, max;
    bool required, always_written;
    const char *(*name_of)(uint32_t value); /* null past the last */
    const struct ClvField *group;
} ClvField;

typedef CLV_ARRAY(double) ClvTuples;

extern const ClvField clv_settings_fields[], clv_material_fields[], clv_paint_fields[];

/* A pin has its "path" too. */
extern const ClvField clv_pin_fields[];

/* An object has the first, those of its type, and the last if it has sides. */
extern const ClvField clv_identity_fields[], clv_surface_fields[];
extern const ClvField *const clv_type_fields[CLV_N_OBJECT_TYPES];

/* How files name a prism's first two sides. Its walls are numbered from 0. */
extern const char *const clv_level_names[2];
