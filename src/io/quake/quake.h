/* The Quake family: map sources, compiled maps, and archives that hold compiled maps. */
#pragma once

#include "io/formats.h"

/* Makes a brush of each brush and a mesh of each patch. */
bool clv_map_read(const ClvSource *source, ClvOpened *opened, GError **error);

/* These make a mesh of the world, and one of each door or other model. */
bool clv_compiled_read(const ClvSource *source, ClvOpened *opened, GError **error);
bool clv_archive_read(const ClvSource *source, ClvOpened *opened, GError **error);
