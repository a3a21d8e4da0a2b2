/* Walking through a world under gravity. The body is an upright cylinder, in map units 56 tall and
 * 14 in radius, with the eye at 48. It climbs steps of up to 24 and slopes of up to 45 degrees.
 * Every face blocks it from both sides, except those of non-solid shapes. */
#pragma once

#include "scene/world.h"

/* To start, set the eye and zero the rest. A body that starts in a wall or a floor is eased out. */
typedef struct {
    ClvVec3 eye;
    double fall_speed; /* negative while rising */
    bool grounded;
} ClvWalker;

/* `velocity` is in the scene's units a second, and `unit` is how many of them make a map unit.
 * Where nothing is below it, the walker stands at the level of the scene's lowest point.
 * False once it is at rest, when it needs no more steps until the input or the world changes. */
bool clv_walker_step(ClvWalker *walker, const ClvWorld *world, ClvVec2 velocity, bool jump,
                     double seconds, double unit);
