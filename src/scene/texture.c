#include "scene/texture.h"

#include "base/file.h"
#include "base/limits.h"
#include "scene/mipmaps.h"
#include "scene/stock.h"

#include <pthread.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdatomic.h>

constexpr int PLACEHOLDER_SIDE = 16;

typedef struct {
    ClvPainter paint; /* or null */
    void *data;
    GDestroyNotify free_data;
    int width, height;
} Painting;

struct ClvTexture {
    char *path;
    GBytes *encoded;
    Painting painting;
    GBytes *painted_png;
    const ClvStock *stock;
    pthread_mutex_t decoding;
    _Atomic(ClvMipmaps *) mipmaps;
    GError *error;
    bool checked;
    GError *header_error;
};

static ClvTexture *texture_new(char *path, GBytes *encoded, const ClvStock *stock)
{
    ClvTexture *texture = g_atomic_rc_box_new0(ClvTexture);
    texture->path = path;
    texture->encoded = encoded;
    texture->stock = stock;
    pthread_mutex_init(&texture->decoding, nullptr);
    return texture;
}

ClvTexture *clv_texture_new_for_path(const char *path)
{
    return texture_new(g_strdup(path), nullptr, nullptr);
}

ClvTexture *clv_texture_new_for_bytes(GBytes *encoded)
{
    return texture_new(nullptr, g_bytes_ref(encoded), nullptr);
}

ClvTexture *clv_texture_new_painted(int width, int height, ClvPainter paint, void *data,
                                    GDestroyNotify free_data)
{
    ClvTexture *texture = texture_new(nullptr, nullptr, nullptr);
    texture->painting = (Painting){paint, data, free_data, width, height};
    return texture;
}

ClvTexture *clv_texture_new_stock(const char *name)
{
    const ClvStock *stock = clv_stock_find(name);
    return stock ? texture_new(nullptr, nullptr, stock) : nullptr;
}

ClvTexture *clv_texture_ref(ClvTexture *texture)
{
    return texture ? g_atomic_rc_box_acquire(texture) : nullptr;
}

static void texture_clear(void *data)
{
    ClvTexture *texture = data;
    g_free(texture->path);
    g_bytes_unref(texture->encoded);
    g_bytes_unref(texture->painted_png);
    if (texture->painting.free_data)
        texture->painting.free_data(texture->painting.data);
    g_free(texture->mipmaps);
    g_clear_error(&texture->error);
    g_clear_error(&texture->header_error);
    pthread_mutex_destroy(&texture->decoding);
}

void clv_texture_unref(ClvTexture *texture)
{
    if (texture)
        g_atomic_rc_box_release_full(texture, texture_clear);
}

const char *clv_texture_path(const ClvTexture *texture)
{
    return texture->path;
}

static uint8_t *paint(const Painting *painting)
{
    uint8_t *rgba = g_malloc0((size_t)painting->width * painting->height * 4);
    painting->paint(painting->data, rgba, painting->width, painting->height);
    return rgba;
}

GBytes *clv_texture_bytes(const ClvTexture *texture)
{
    const Painting *painting = &texture->painting;
    if (!painting->paint)
        return texture->encoded;
    /* Only a cache changes. */
    ClvTexture *cache = (ClvTexture *)texture;
    pthread_mutex_lock(&cache->decoding);
    if (!cache->painted_png) {
        g_autofree uint8_t *rgba = paint(painting);
        cache->painted_png = clv_encode_png(rgba, painting->width, painting->height, 4);
    }
    pthread_mutex_unlock(&cache->decoding);
    return cache->painted_png;
}

const char *clv_texture_stock_name(const ClvTexture *texture)
{
    return texture->stock ? texture->stock->name : nullptr;
}

bool clv_texture_equal(const ClvTexture *a, const ClvTexture *b)
{
    if (!a || !b || a == b)
        return a == b;
    if (a->path || a->stock || b->path || b->stock)
        return a->stock == b->stock && g_strcmp0(a->path, b->path) == 0;
    return g_bytes_equal(clv_texture_bytes(a), clv_texture_bytes(b));
}

static GBytes *source_bytes(const ClvTexture *texture, GError **error)
{
    return texture->path ? clv_file_read(texture->path, error)
                         : g_bytes_ref(clv_texture_bytes(texture));
}

static bool fail_to_decode(const ClvTexture *texture, const char *reason, GError **error)
{
    g_autofree char *name =
        texture->path ? g_filename_display_name(texture->path) : g_strdup(_("embedded image"));
    return clv_fail(error, CLV_ERROR_INVALID, "%s: %s", name, reason);
}

static bool parse_header(const ClvTexture *texture, GBytes *bytes, ClvTextureHeader *header,
                         GError **error)
{
    int channels;
    if (g_bytes_get_size(bytes) == 0 ||
        !stbi_info_from_memory(g_bytes_get_data(bytes, nullptr), (int)g_bytes_get_size(bytes),
                               &header->width, &header->height, &channels) ||
        header->width == 0 || header->height == 0)
        return fail_to_decode(texture, _("not a PNG, JPEG, TGA, BMP or GIF image"), error);
    /* A BMP stored from the top down gives its height as negative. */
    header->height = ABS(header->height);
    header->has_alpha = channels % 2 == 0;
    if (MAX(header->width, header->height) <= CLV_MAX_TEXTURE_SIDE)
        return true;
    g_autofree char *reason = g_strdup_printf(_("the image is %d×%d, and the limit is %d a side"),
                                              header->width, header->height, CLV_MAX_TEXTURE_SIDE);
    return fail_to_decode(texture, reason, error);
}

bool clv_texture_read_header(const ClvTexture *texture, ClvTextureHeader *header, GError **error)
{
    if (texture->stock) {
        *header = (ClvTextureHeader){CLV_STOCK_SIDE, CLV_STOCK_SIDE,
                                     texture->stock->finish == CLV_FINISH_CUTOUT};
        return true;
    }
    if (texture->painting.paint) {
        *header = (ClvTextureHeader){texture->painting.width, texture->painting.height, true};
        return true;
    }
    g_autoptr(GBytes) bytes = source_bytes(texture, error);
    return bytes && parse_header(texture, bytes, header, error);
}

const char *clv_texture_fault(ClvTexture *texture)
{
    if (texture->mipmaps)
        return texture->mipmaps->error;
    ClvTextureHeader header;
    pthread_mutex_lock(&texture->decoding);
    if (!texture->checked)
        clv_texture_read_header(texture, &header, &texture->header_error);
    texture->checked = true;
    pthread_mutex_unlock(&texture->decoding);
    return texture->header_error ? texture->header_error->message : nullptr;
}

static uint8_t *paint_stock(const ClvStock *stock)
{
    uint8_t *rgba = g_malloc0((size_t)CLV_STOCK_SIDE * CLV_STOCK_SIDE * 4);
    stock->paint(rgba);
    return rgba;
}

static ClvMipmaps *decode(const ClvTexture *texture, GError **error)
{
    if (texture->stock) {
        g_autofree uint8_t *rgba = paint_stock(texture->stock);
        return clv_mipmaps_new(rgba, CLV_STOCK_SIDE, CLV_STOCK_SIDE);
    }
    if (texture->painting.paint) {
        g_autofree uint8_t *rgba = paint(&texture->painting);
        return clv_mipmaps_new(rgba, texture->painting.width, texture->painting.height);
    }
    ClvTextureHeader header;
    g_autoptr(GBytes) bytes = source_bytes(texture, error);
    if (!bytes || !parse_header(texture, bytes, &header, error))
        return nullptr;
    int channels;
    uint8_t *rgba =
        stbi_load_from_memory(g_bytes_get_data(bytes, nullptr), (int)g_bytes_get_size(bytes),
                              &header.width, &header.height, &channels, 4);
    if (!rgba) {
        fail_to_decode(texture, _("the image is damaged"), error);
        return nullptr;
    }
    ClvMipmaps *mipmaps = clv_mipmaps_new(rgba, header.width, header.height);
    stbi_image_free(rgba);
    return mipmaps;
}

static ClvMipmaps *placeholder(const GError *error)
{
    static const uint8_t squares[2][4] = {{200, 196, 204, 255}, {168, 140, 176, 255}};
    uint8_t rgba[PLACEHOLDER_SIDE][PLACEHOLDER_SIDE][4];
    for (int y = 0; y < PLACEHOLDER_SIDE; y++)
        for (int x = 0; x < PLACEHOLDER_SIDE; x++)
            memcpy(rgba[y][x], squares[(2 * x / PLACEHOLDER_SIDE) ^ (2 * y / PLACEHOLDER_SIDE)], 4);
    ClvMipmaps *mipmaps =
        clv_mipmaps_new((const uint8_t *)rgba, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
    mipmaps->error = error->message;
    return mipmaps;
}

const ClvMipmaps *clv_texture_mipmaps(ClvTexture *texture)
{
    if (G_UNLIKELY(!texture->mipmaps)) {
        pthread_mutex_lock(&texture->decoding);
        if (!texture->mipmaps)
            texture->mipmaps = decode(texture, &texture->error) ?: placeholder(texture->error);
        pthread_mutex_unlock(&texture->decoding);
    }
    return texture->mipmaps;
}

GBytes *clv_texture_encode(ClvTexture *texture, GError **error)
{
    if (!texture->stock)
        return source_bytes(texture, error);
    g_autofree uint8_t *rgba = paint_stock(texture->stock);
    return clv_encode_png(rgba, CLV_STOCK_SIDE, CLV_STOCK_SIDE, 4);
}

static void append_bytes(void *array, void *bytes, int count)
{
    g_byte_array_append(array, bytes, count);
}

GBytes *clv_encode_png(const uint8_t *pixels, int width, int height, int channels)
{
    GByteArray *png = g_byte_array_new();
    stbi_write_png_to_func(append_bytes, png, width, height, channels, pixels, width * channels);
    return g_byte_array_free_to_bytes(png);
}
