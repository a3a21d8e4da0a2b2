/* Makes the levels of a texture from its pixels. Private to src/scene. */
#pragma once

#include "scene/texture.h"

/* `rgba` has four bytes a texel. The result is one block, for g_free(). */
ClvMipmaps *clv_mipmaps_new(const uint8_t *rgba, int width, int height);
