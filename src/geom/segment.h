/* Cohen–Sutherland clipping of lines to a rectangle. */
#pragma once

#include "geom/outline.h"

/* Shortens the segment to the rectangle from `min` to `max`. False when none of it is inside. */
bool clv_segment_clip(ClvSegment *segment, ClvVec2 min, ClvVec2 max);
