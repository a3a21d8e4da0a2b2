/* The brushes and patches of a .map file, as it has them. Private to src/io/quake. */
#pragma once

#include "io/quake/entities.h"
#include "io/quake/patch.h"
#include "io/quake/textures.h"

typedef struct {
    ClvPlane plane; /* with no normal if its points are in a line */
    ClvUvMap map;
    bool in_texels; /* the map is, where otherwise it is in repeats */
    uint32_t texture, contents, flags, line;
} ClvMapFace;

typedef struct {
    ClvOrigin origin;
    uint32_t first, count;  /* its run of the faces; a patch has one, for its texture */
    uint32_t width, height; /* of a patch; else 0 */
    uint32_t first_control;
} ClvMapBrush;

typedef struct {
    ClvEntities entities;
    CLV_ARRAY(ClvMapBrush) brushes;
    CLV_ARRAY(ClvMapFace) faces;
    CLV_ARRAY(ClvControl) controls;
    ClvQuakeTextures textures;
} ClvMapFile;

bool clv_map_parse(const ClvSource *source, ClvMapFile *file, GError **error);
