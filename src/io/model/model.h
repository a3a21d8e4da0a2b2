/* Models in glTF, PLY, STL, FBX and COLLADA. assimp hangs or aborts on some damaged files, so only
 * a child process, cleave-model-reader, links it. */
#pragma once

#include "io/export.h"

/* Makes a mesh of each node that has any. The child reads the source's path, not its bytes. */
bool clv_model_read(const ClvSource *source, ClvOpened *opened, GError **error);

/* Reads what the child wrote, as model/stream.h describes it, and trusts none of it. */
bool clv_model_parse(const ClvSource *source, GBytes *stream, ClvOpened *opened, GError **error);

/* Fails if a PLY file has less than its header promises. */
bool clv_ply_check_whole(const ClvSource *source, GError **error);

/* Writes the surfaces as binary glTF, with their textures inside. */
bool clv_glb_write(const ClvExport *export, const char *path, GError **error);

/* glTF's colours are linear, and ours are sRGB. */
static inline double clv_srgb_to_linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline double clv_linear_to_srgb(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}
