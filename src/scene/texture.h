/* An image that a material shows. Its pixels are decoded when first asked for.
 * Textures are shared by reference count, and any thread may use them. */
#pragma once

#include "base/error.h"

#include <stdint.h>

constexpr int CLV_MAX_MIP_LEVELS = 16;

/* One size of a texture, laid out so that a bilinear sample is one 16-byte load: entry
 * y × stride + x holds the 0xAARRGGBB texel at (x, y) and, in its upper half, the one below it.
 * The last column and the last row's lower texels wrap round to the first. */
typedef struct {
    const uint64_t *pairs;
    int32_t width, height, stride;
    float half_texel[2]; /* across and down, in repeats */
} ClvMipLevel;

/* Each level's sides are half the last one's, rounded down, and its stride is its width plus 1. */
typedef struct {
    ClvMipLevel levels[CLV_MAX_MIP_LEVELS];
    int32_t starts[CLV_MAX_MIP_LEVELS]; /* of each level's pairs, from the first's */
    int n_levels;
    bool has_holes;    /* some texel is less than half opaque */
    const char *error; /* why this is a placeholder, or null */
} ClvMipmaps;

typedef struct ClvTexture ClvTexture;

/* `path` is absolute. The file need not exist. */
ClvTexture *clv_texture_new_for_path(const char *path);

/* An image file's bytes, for a texture that has no file of its own. */
ClvTexture *clv_texture_new_for_bytes(GBytes *encoded);

/* Fills rows of R, G, B, A bytes, which start as zeros. Any thread may call it. */
typedef void (*ClvPainter)(const void *data, uint8_t *rgba, int width, int height);

/* A texture that is painted when first needed, and whose bytes are a PNG of that. It takes over
 * `data`. The sides are from 1 to CLV_MAX_TEXTURE_SIDE. */
ClvTexture *clv_texture_new_painted(int width, int height, ClvPainter paint, void *data,
                                    GDestroyNotify free_data);

/* One of scene/stock.h, or null if none has that name. */
ClvTexture *clv_texture_new_stock(const char *name);

ClvTexture *clv_texture_ref(ClvTexture *texture);
void clv_texture_unref(ClvTexture *texture);

/* Exactly one of these three is not null. */
const char *clv_texture_path(const ClvTexture *texture);
GBytes *clv_texture_bytes(const ClvTexture *texture);
const char *clv_texture_stock_name(const ClvTexture *texture);

/* Whether both show the same source. Either may be null. */
bool clv_texture_equal(const ClvTexture *a, const ClvTexture *b);

typedef struct {
    int width, height;
    bool has_alpha;
} ClvTextureHeader;

/* Reads no pixels. The error names the file and the cause. */
bool clv_texture_read_header(const ClvTexture *texture, ClvTextureHeader *header, GError **error);

/* Why the image cannot be shown, as far as is known without decoding it; or null.
 * The file is read only the first time. */
const char *clv_texture_fault(ClvTexture *texture);

/* Never fails: an image that cannot be read gives a chequered placeholder. */
const ClvMipmaps *clv_texture_mipmaps(ClvTexture *texture);

/* The texture as an image file: its source's bytes, or a PNG of a stock texture. */
GBytes *clv_texture_encode(ClvTexture *texture, GError **error);

/* A PNG file of rows of R, G, B and, with four channels, A bytes. */
GBytes *clv_encode_png(const uint8_t *pixels, int width, int height, int channels);

static inline uint32_t clv_mip_texel(const ClvMipLevel *level, int32_t x, int32_t y)
{
    return (uint32_t)level->pairs[(size_t)y * level->stride + x];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvTexture, clv_texture_unref)
