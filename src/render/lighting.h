/* What "lit" means: texture × (brightness × a fixed shade + lights). */
#pragma once

#include "geom/vec.h"

/* Tells floors, ceilings and each direction of wall apart in a scene that has no lights. */
static inline double clv_fixed_shade(ClvVec3 normal)
{
    return 0.8 + 0.06 * normal.x - 0.12 * normal.y + 0.16 * normal.z;
}

/* A light's strength, for doubles or vectors: `fade` is 1 − distance² / range², held at 0 or more,
 * and `cosine` is between the normal and the light. Some light wraps round to grazing faces. */
#define CLV_LIGHT_FALLOFF(fade, cosine) ((fade) * (fade) * (0.25F + 0.75F * (cosine)))

/* The colour that the back of a two-sided polygon leans toward, and how far. */
constexpr uint32_t CLV_BACK_TINT = 0x50ff8a1fU;
