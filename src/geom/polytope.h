/* Convex solids given by planes that face outward: brushes, and the cells of a tree. */
#pragma once

#include "geom/winding.h"

/* The part of `plane` that is inside the box and behind all of `planes` except number `skip`. */
ClvWinding clv_polytope_section(ClvArena *arena, const ClvPlane *planes, uint32_t count,
                                uint32_t skip, ClvPlane plane, ClvBox box, double tolerance);

/* The face that each plane gives the solid, empty where it gives none. False when the planes
 * leave the solid open on some side. */
bool clv_polytope_faces(ClvArena *arena, const ClvPlane *planes, uint32_t count, ClvWinding *faces);
