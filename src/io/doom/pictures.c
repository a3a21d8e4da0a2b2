#include "io/doom/pictures.h"

#include "io/bytes.h"

#include <stb_image.h>

constexpr int NAME_BYTES = 8;
#define PNG_SIGNATURE "\x89PNG"
constexpr int END_OF_COLUMN = 255;
constexpr int MAX_PATCHES = 4096;

/* Patches may cover their texture this many times over; past that, painting stops. */
constexpr int MAX_OVERPAINT = 64;

struct ClvDoomPictures {
    GPtrArray *wads;
    GBytes *palette, *patch_names, *lists[2];
    GHashTable *walls;         /* by name, where its definition begins in one of the lists */
    GHashTable *flats, *loose; /* entries between the F_ markers, and between the TX_ ones */
    uint64_t texels;
};

static const ClvPackEntry *find_lump(const ClvDoomPictures *pictures, const char *name)
{
    const ClvPackEntry *entry = nullptr;
    for (guint i = pictures->wads->len; !entry && i-- > 0;)
        entry = clv_pack_find(pictures->wads->pdata[i], name);
    return entry;
}

static GBytes *read_lump(const ClvDoomPictures *pictures, const char *name)
{
    const ClvPackEntry *entry = find_lump(pictures, name);
    return entry ? clv_pack_read(entry, nullptr) : nullptr;
}

static void list_ranges(ClvDoomPictures *pictures, const ClvPack *wad)
{
    GHashTable *range = nullptr;
    CLV_EACH(entry, &wad->entries) {
        const char *mark = strchr(entry->name, '_');
        const char *name = entry->name + (entry->name[0] == 'F' && entry->name[1] == 'F');
        if (mark && (g_str_equal(name, "F_START") || g_str_equal(name, "TX_START")))
            range = name[0] == 'F' ? pictures->flats : pictures->loose;
        else if (mark && (g_str_equal(name, "F_END") || g_str_equal(name, "TX_END")))
            range = nullptr;
        else if (range && entry->size > 0)
            g_hash_table_insert(range, (void *)entry->name, entry);
    }
}

/* The game takes the first of two with one name, so later ones are entered first. */
static void list_walls(ClvDoomPictures *pictures, GBytes *list)
{
    const ClvBytes all = clv_bytes_of(list);
    ClvBytes header = all;
    const uint32_t count = clv_take_u32(&header);
    const ClvBytes offsets = clv_take(&header, 4 * (uint64_t)count);
    for (uint32_t i = offsets.size / 4; i-- > 0;) {
        ClvBytes offset = clv_bytes_record(offsets, i, 4);
        ClvBytes definition = clv_bytes_from(all, clv_take_u32(&offset));
        char name[NAME_BYTES + 1];
        clv_take_name(&definition, NAME_BYTES, name);
        if (!definition.overran)
            g_hash_table_insert(pictures->walls, g_strdup(name),
                                g_memdup2(&definition, sizeof definition));
    }
}

ClvDoomPictures *clv_doom_pictures_new(const GPtrArray *wads)
{
    ClvDoomPictures *pictures = g_new0(ClvDoomPictures, 1);
    pictures->wads = g_ptr_array_new_with_free_func((GDestroyNotify)clv_pack_unref);
    pictures->walls = clv_name_table_new(g_free, g_free);
    pictures->flats = clv_name_table_new(nullptr, nullptr);
    pictures->loose = clv_name_table_new(nullptr, nullptr);
    for (guint i = 0; i < wads->len; i++) {
        g_ptr_array_add(pictures->wads, clv_pack_ref(wads->pdata[i]));
        list_ranges(pictures, wads->pdata[i]);
    }
    pictures->palette = read_lump(pictures, "PLAYPAL");
    if (clv_bytes_of(pictures->palette).size < CLV_PALETTE_BYTES)
        g_clear_pointer(&pictures->palette, g_bytes_unref);
    pictures->patch_names = read_lump(pictures, "PNAMES");
    for (int i = 2; i-- > 0;) {
        pictures->lists[i] = read_lump(pictures, i == 0 ? "TEXTURE1" : "TEXTURE2");
        list_walls(pictures, pictures->lists[i]);
    }
    return pictures;
}

void clv_doom_pictures_free(ClvDoomPictures *pictures)
{
    if (!pictures)
        return;
    g_hash_table_unref(pictures->walls);
    g_hash_table_unref(pictures->flats);
    g_hash_table_unref(pictures->loose);
    g_bytes_unref(pictures->palette);
    g_bytes_unref(pictures->patch_names);
    g_bytes_unref(pictures->lists[0]);
    g_bytes_unref(pictures->lists[1]);
    g_ptr_array_unref(pictures->wads);
    g_free(pictures);
}

bool clv_doom_pictures_have(const ClvDoomPictures *pictures, const char *name)
{
    return pictures->palette && (g_hash_table_contains(pictures->walls, name) ||
                                 g_hash_table_contains(pictures->flats, name) ||
                                 g_hash_table_contains(pictures->loose, name));
}

typedef struct {
    const ClvPackEntry *entry; /* with a reference to its pack */
    int x, y;
} Patch;

typedef struct {
    GBytes *palette;
    CLV_ARRAY(Patch) patches;
} Wall;

typedef struct {
    uint8_t *rgba;
    int width, height;
    const uint8_t *palette;
    int64_t effort; /* what is left of it, in texels */
} Canvas;

static void put(Canvas *canvas, int x, int y, const uint8_t *rgb)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    uint8_t *texel = canvas->rgba + ((size_t)y * canvas->width + x) * 4;
    memcpy(texel, rgb, 3);
    texel[3] = 255;
}

static void paint_column(Canvas *canvas, ClvBytes posts, int x, int y)
{
    for (int top = -1; canvas->effort > 0 && y + top < canvas->height;) {
        const int start = (int)clv_take_u8(&posts);
        if (start == END_OF_COLUMN || posts.overran)
            return;
        /* A patch taller than 254 counts on from the post before. */
        top = start <= top ? top + start : start;
        const uint32_t length = clv_take_u8(&posts);
        const ClvBytes indices = clv_bytes_slice(clv_take(&posts, length + 2), 1, length);
        for (size_t i = 0; i < indices.size; i++)
            put(canvas, x, y + top + (int)i, canvas->palette + 3 * indices.at[i]);
        canvas->effort -= length + 1;
    }
}

static void paint_png(Canvas *canvas, ClvBytes png, const Patch *patch)
{
    int width, height, channels;
    if (!stbi_info_from_memory(png.at, (int)png.size, &width, &height, &channels))
        return;
    canvas->effort -= (int64_t)width * height;
    if (canvas->effort < 0)
        return;
    uint8_t *rgba = stbi_load_from_memory(png.at, (int)png.size, &width, &height, &channels, 4);
    for (int i = 0; rgba && i < width * height; i++)
        if (rgba[4 * (size_t)i + 3] >= 128)
            put(canvas, patch->x + i % width, patch->y + i / width, rgba + 4 * (size_t)i);
    stbi_image_free(rgba);
}

static void paint_patch(Canvas *canvas, const Patch *patch)
{
    g_autoptr(GBytes) lump = clv_pack_read(patch->entry, nullptr);
    const ClvBytes all = clv_bytes_of(lump);
    if (clv_bytes_start_with(all, PNG_SIGNATURE)) {
        paint_png(canvas, all, patch);
        return;
    }
    ClvBytes header = all;
    const int width = clv_take_i16(&header);
    clv_take(&header, 6);
    for (int x = MAX(-patch->x, 0); x < MIN(width, canvas->width - patch->x); x++) {
        ClvBytes offset = clv_bytes_record(header, x, 4);
        if (offset.overran)
            return;
        paint_column(canvas, clv_bytes_from(all, clv_take_u32(&offset)), patch->x + x, patch->y);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the canvas. */
static void paint_wall(const void *data, uint8_t *rgba, int width, int height)
{
    const Wall *wall = data;
    Canvas canvas = {rgba, width, height, g_bytes_get_data(wall->palette, nullptr),
                     (int64_t)MAX(width, 128) * MAX(height, 128) * MAX_OVERPAINT};
    CLV_EACH(patch, &wall->patches)
        if (canvas.effort > 0)
            paint_patch(&canvas, patch);
}

static void free_wall(void *data)
{
    Wall *wall = data;
    CLV_EACH(patch, &wall->patches)
        clv_pack_unref(patch->entry->pack);
    clv_array_clear(&wall->patches);
    g_bytes_unref(wall->palette);
    g_free(wall);
}

static ClvTexture *compose(ClvDoomPictures *pictures, const Patch *patches, uint32_t count,
                           ClvVec2 size)
{
    if (count == 0 || !pictures->palette ||
        !clv_afford_texture(&pictures->texels, (uint32_t)size.x, (uint32_t)size.y))
        return nullptr;
    Wall *wall = g_new0(Wall, 1);
    wall->palette = g_bytes_ref(pictures->palette);
    clv_array_append(&wall->patches, patches, count);
    CLV_EACH(patch, &wall->patches)
        clv_pack_ref(patch->entry->pack);
    return clv_texture_new_painted((int)size.x, (int)size.y, paint_wall, wall, free_wall);
}

static bool take_size(ClvBytes *bytes, ClvVec2 *size)
{
    const int width = clv_take_i16(bytes), height = clv_take_i16(bytes);
    if (width > 0 && height > 0)
        *size = clv_vec2(width, height);
    return width > 0 && height > 0;
}

/* A wall with any patch missing counts as missing, so that the user hears of it. */
static ClvTexture *read_wall(ClvDoomPictures *pictures, ClvBytes definition, ClvVec2 *size)
{
    clv_take(&definition, 4);
    if (!take_size(&definition, size))
        return nullptr;
    clv_take(&definition, 4);
    const ClvBytes names = clv_bytes_from(clv_bytes_of(pictures->patch_names), 4);
    CLV_AUTO_ARRAY CLV_ARRAY(Patch) patches = {};
    for (uint32_t count = clv_take_u16(&definition); patches.count < count;) {
        const int x = clv_take_i16(&definition), y = clv_take_i16(&definition);
        ClvBytes field = clv_bytes_record(names, clv_take_u16(&definition), NAME_BYTES);
        clv_take(&definition, 4);
        char name[NAME_BYTES + 1];
        clv_take_name(&field, NAME_BYTES, name);
        const ClvPackEntry *entry = find_lump(pictures, name);
        if (!entry || definition.overran || field.overran || count > MAX_PATCHES)
            return nullptr;
        clv_array_push(&patches, {entry, x, y});
    }
    return compose(pictures, patches.at, patches.count, *size);
}

/* A picture that is one lump: a PNG, a flat or a patch. */
static ClvTexture *read_whole(ClvDoomPictures *pictures, const ClvPackEntry *entry, bool flat,
                              ClvVec2 *size)
{
    g_autoptr(GBytes) lump = clv_pack_read(entry, nullptr);
    ClvBytes bytes = clv_bytes_of(lump);
    if (clv_bytes_start_with(bytes, PNG_SIGNATURE)) {
        g_autoptr(ClvTexture) texture = clv_texture_new_for_bytes(lump);
        ClvTextureHeader header;
        if (!clv_texture_read_header(texture, &header, nullptr) ||
            !clv_afford_texture(&pictures->texels, header.width, header.height))
            return nullptr;
        *size = clv_vec2(header.width, header.height);
        return g_steal_pointer(&texture);
    }
    if (!flat)
        return take_size(&bytes, size) ? compose(pictures, &(Patch){entry, 0, 0}, 1, *size)
                                       : nullptr;
    size_t side = 1;
    while (4 * side * side <= bytes.size)
        side *= 2;
    if (bytes.size == 0 || !pictures->palette || !clv_afford_texture(&pictures->texels, side, side))
        return nullptr;
    *size = clv_vec2((double)side, (double)side);
    return clv_texture_new_indexed(lump, (int)side, (int)side, pictures->palette, false);
}

ClvTexture *clv_doom_picture(ClvDoomPictures *pictures, const char *name, bool flat, ClvVec2 *size)
{
    const ClvBytes *wall = g_hash_table_lookup(pictures->walls, name);
    const ClvPackEntry *as_flat = g_hash_table_lookup(pictures->flats, name);
    const ClvPackEntry *loose = g_hash_table_lookup(pictures->loose, name);
    if (loose)
        return read_whole(pictures, loose, false, size);
    if (as_flat && (flat || !wall))
        return read_whole(pictures, as_flat, true, size);
    return wall ? read_wall(pictures, *wall, size) : nullptr;
}
