/* Ear clipping, for polygons that are concave, bent, or fit no flat texture map. */
#pragma once

#include "geom/winding.h"

/* Appends three corner numbers for each of the count - 2 triangles, which keep the winding's
 * front. Corners may repeat, as they do where a modeller bridges to a hole. */
void clv_triangulate(ClvWinding winding, ClvIndices *triangles);
