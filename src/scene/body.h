/* An upright body against the faces of a world. Private to src/scene. */
#pragma once

#include "scene/world.h"

/* A regular prism of sixteen sides round an eye. */
typedef struct {
    const ClvWorld *world;
    double radius, below, above;
    double gap; /* it comes to rest this far from a face, so that rounding cannot put it inside */
} ClvBody;

typedef struct {
    double share;   /* of the move that is free; 1 when nothing is in the way */
    ClvVec3 normal; /* of what stopped it */
} ClvContact;

/* A face that the body is already in stops only a small body round the eye. */
ClvContact clv_body_sweep(const ClvBody *body, ClvVec3 eye, ClvVec3 move);

/* False when the body is clear. Otherwise gives the shortest move out of the face that it is
 * deepest in, which leaves the eye on its side of that face. */
bool clv_body_find_escape(const ClvBody *body, ClvVec3 eye, ClvVec3 *move);
