/* A frame made the slow way: each pixel's ray is tried against every face, with no tree, no
 * clipping and no code of the rasterizer's. It draws no overlays, and no textured skies. */
#pragma once

#include "render/render.h"

/* The camera must have its near and far planes set. */
ClvFrame clv_oracle_render(const ClvWorld *world, const ClvRenderOptions *options, int width,
                           int height);
