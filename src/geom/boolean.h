/* Union, difference and intersection of outlines, by Weiler–Atherton clipping. */
#pragma once

#include "geom/outline.h"

typedef enum {
    CLV_BOOLEAN_UNION,
    CLV_BOOLEAN_SUBTRACT, /* a without b */
    CLV_BOOLEAN_INTERSECT,
} ClvBoolean;

typedef CLV_ARRAY(ClvOutline) ClvOutlines;

/* Appends an outline for each piece of the result, the largest first; pieces that meet only at
 * corners are separate. Borders run anticlockwise, holes clockwise, and no corner is straight.
 * Gaps and slivers within the tolerance of the smaller outline vanish. */
void clv_outline_boolean(const ClvOutline *a, const ClvOutline *b, ClvBoolean operation,
                         ClvOutlines *result);

void clv_outlines_clear(ClvOutlines *outlines);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvOutlines, clv_outlines_clear)
