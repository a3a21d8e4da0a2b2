/* What Quake 3's shader scripts say of a texture, as far as a material can follow it.
 * Private to src/io/quake. */
#pragma once

#include "io/quake/library.h"

typedef struct {
    char *editor_image, *first_image; /* or null */
    ClvFinish finish;
    bool two_sided, undrawn, non_solid;
} ClvShaderScript;

/* Those of the wanted names that the library's scripts define: ClvShaderScripts by name. */
GHashTable *clv_read_shader_scripts(ClvLibrary *library, const ClvNameSet *wanted,
                                    const ClvJob *job);

/* A name without the "textures/" that only some files write. */
static inline const char *clv_without_textures(const char *name)
{
    return g_ascii_strncasecmp(name, "textures/", 9) == 0 ? name + 9 : name;
}
