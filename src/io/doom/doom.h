/* Doom's WAD files, with maps in the Doom, Hexen and UDMF formats. */
#pragma once

#include "io/formats.h"

/* Makes a room of each outer loop of each sector, and a polygon of each masked wall. */
bool clv_wad_read(const ClvSource *source, ClvOpened *opened, GError **error);
