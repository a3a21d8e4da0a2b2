/* Wavefront OBJ models, with their MTL files. */
#pragma once

#include "io/export.h"

/* Makes a mesh of each `o`, or of each `g` in a file without those. */
bool clv_obj_read(const ClvSource *source, ClvOpened *opened, GError **error);

/* Writes the surfaces, and beside them NAME.mtl and a folder NAME-textures. */
bool clv_obj_write(const ClvExport *export, const char *path, GError **error);

/* OBJ's v grows upward. Short decimals stay short, which the subtraction alone would spoil. */
static inline double clv_obj_flip_v(double v)
{
    const double flipped = 1 - v, tidy = round(flipped * 1e9) / 1e9;
    return fabs(tidy - flipped) < 1e-13 ? tidy : flipped;
}
