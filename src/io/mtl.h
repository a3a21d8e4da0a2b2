/* The material libraries of OBJ files. Private to src/io. */
#pragma once

#include "io/formats.h"

typedef struct {
    ClvMaterial *material;
    char *texture;         /* a path, or null */
    ClvVec2 scale, offset; /* of the file's texture coordinates */
    bool has_color, has_dissolve;
} ClvMtl;

/* From a name, as its bytes are in the file, to a ClvMtl. */
GHashTable *clv_mtl_table_new(void);

/* Reads the libraries that an `mtllib` line names. One that is absent is only a note. */
bool clv_mtl_read_all(const char *folder, const char *names, GHashTable *table, ClvProblems *notes,
                      GError **error);

/* Completes the material with its texture; `textures` shares those by path. */
ClvMaterial *clv_mtl_finish(const ClvMtl *mtl, GHashTable *textures);
