/* A world drawn by Mesa through OSMesa, as an oracle and as a peer to time. It draws unlit, from
 * static buffers, with one call for each material and with back faces culled.
 * Only one may exist at a time. */
#pragma once

#include "render/render.h"

typedef struct ClvTestMesa ClvTestMesa;

/* llvmpipe takes its thread count from the first call in a process; 0 is every core. */
ClvTestMesa *clv_test_mesa_new(const ClvWorld *world, int width, int height, int threads);
void clv_test_mesa_free(ClvTestMesa *mesa);

/* Such as "llvmpipe (LLVM 15.0.6, 256 bits)". */
const char *clv_test_mesa_name(void);

/* Returns when the picture is finished, and copies it nowhere. It heeds the background and the
 * camera, which must have its near and far planes set. */
void clv_test_mesa_draw(const ClvTestMesa *mesa, const ClvRenderOptions *options);

/* A new frame with the last picture. */
ClvFrame clv_test_mesa_read(const ClvTestMesa *mesa);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvTestMesa, clv_test_mesa_free)
