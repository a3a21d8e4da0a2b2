#include "io/quake/textures.h"

#include "base/limits.h"
#include "io/bytes.h"
#include "io/paths.h"
#include "io/quake/shaders.h"

constexpr int MIPTEX_NAME = 16;
constexpr int WAL_NAME = 32;

/* Textures for the compiler's eyes, by how their names end. */
static const struct {
    const char *end;
    bool solid;
} tools[] = {
    {"hintskip", false},   {"skip", true},
    {"caulk", true},       {"null", true},
    {"clip", false},       {"hint", false},
    {"trigger", false},    {"origin", false},
    {"nodraw", false},     {"nodrawnonsolid", false},
    {"areaportal", false}, {"clusterportal", false},
    {"antiportal", false}, {"donotenter", false},
    {"nodrop", false},     {"lightgrid", false},
};

ClvQuakeTextures clv_quake_textures_new(ClvOpened *opened)
{
    return (ClvQuakeTextures){.opened = opened,
                              .names = clv_name_set_empty(),
                              .taken = clv_name_set_empty(),
                              .missing = clv_name_set_empty()};
}

void clv_quake_textures_clear(ClvQuakeTextures *textures)
{
    CLV_EACH(texture, &textures->list) {
        g_bytes_unref(texture->embedded);
        clv_texture_unref(texture->picture);
    }
    clv_array_clear(&textures->list);
    clv_name_set_clear(&textures->names);
    clv_name_set_clear(&textures->taken);
    clv_name_set_clear(&textures->missing);
    g_bytes_unref(textures->palettes[0]);
    g_bytes_unref(textures->palettes[1]);
}

static ClvQuakeTexture judge_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *name = g_ascii_strdown(slash ? slash + 1 : path, -1);
    ClvQuakeTexture texture = {.size = {64, 64},
                               .non_solid = name[0] != '\0' && strchr("*!{", name[0]),
                               .of_quake2 = g_pattern_match_simple("e?u?/*", path),
                               .wants = CLV_WANTS_TEXTURES};
    if (name[0] == '{')
        texture.finish = CLV_FINISH_CUTOUT;
    else if (slash ? g_ascii_strncasecmp(path, "skies/", 6) == 0 || g_str_equal(name, "sky")
                   : g_str_has_prefix(name, "sky"))
        texture.finish = CLV_FINISH_SKY;
    for (size_t i = 0; i < G_N_ELEMENTS(tools) && !texture.undrawn; i++) {
        texture.undrawn = g_str_has_suffix(name, tools[i].end);
        texture.non_solid |= texture.undrawn && !tools[i].solid;
    }
    return texture;
}

uint32_t clv_quake_textures_add(ClvQuakeTextures *textures, const char *name)
{
    const uint32_t number = clv_name_set_add(&textures->names, clv_without_textures(name));
    if (number == textures->list.count)
        clv_array_push(&textures->list, judge_name(clv_name_set_at(&textures->names, number)));
    return number;
}

uint32_t clv_quake_textures_embed(ClvQuakeTextures *textures, GBytes *miptex, bool own_palette)
{
    ClvBytes header = clv_bytes_of(miptex);
    char name[MIPTEX_NAME + 1];
    clv_take_name(&header, MIPTEX_NAME, name);
    const uint32_t number = clv_quake_textures_add(textures, *name ? name : "missing");
    ClvQuakeTexture *texture = &textures->list.at[number];
    if (!texture->embedded) {
        texture->embedded = g_bytes_ref(miptex);
        texture->own_palette = own_palette;
    }
    return number;
}

static GBytes *game_palette(ClvQuakeTextures *textures, ClvLibrary *library, bool for_wal)
{
    if (!textures->sought_palettes[for_wal])
        textures->palettes[for_wal] = clv_library_palette(library, for_wal);
    textures->sought_palettes[for_wal] = true;
    return textures->palettes[for_wal] ? g_bytes_ref(textures->palettes[for_wal]) : nullptr;
}

static GBytes *part_of(GBytes *whole, uint64_t offset, uint64_t size)
{
    return clv_bytes_slice(clv_bytes_of(whole), offset, size).overran
               ? nullptr
               : g_bytes_new_from_bytes(whole, offset, size);
}

/* Quake's sky is two layers side by side, and the right one is the backdrop. */
static ClvTexture *take_backdrop(GBytes *indices, uint32_t side, GBytes *palette)
{
    GByteArray *half = g_byte_array_new();
    for (uint32_t y = 0; y < side; y++)
        g_byte_array_append(half, clv_bytes_record(clv_bytes_of(indices), 2 * y + 1, side).at,
                            side);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(half);
    return clv_texture_new_indexed(bytes, (int)side, (int)side, palette, false);
}

/* A miptex or a WAL. False if it has no pixels. */
static bool read_indexed(ClvQuakeTextures *textures, ClvLibrary *library, ClvQuakeTexture *texture,
                         GBytes *file, bool is_wal, bool own_palette)
{
    ClvBytes header = clv_bytes_from(clv_bytes_of(file), is_wal ? WAL_NAME : MIPTEX_NAME);
    const uint32_t width = clv_take_u32(&header), height = clv_take_u32(&header);
    const uint32_t first = clv_take_u32(&header);
    clv_take(&header, 8);
    const uint64_t last = clv_take_u32(&header), area = (uint64_t)width * height;
    if (header.overran || area == 0 || MAX(width, height) > CLV_MAX_TEXTURE_SIDE)
        return false;
    texture->size = clv_vec2(width, height);
    g_autoptr(GBytes) indices = first > 0 ? part_of(file, first, area) : nullptr;
    if (!indices || !clv_afford_texture(&textures->texels, width, height))
        return false;
    g_autoptr(GBytes) palette = own_palette ? part_of(file, last + area / 64 + 2, CLV_PALETTE_BYTES)
                                            : game_palette(textures, library, is_wal);
    if (!palette)
        texture->wants = own_palette ? CLV_WANTS_TEXTURES : CLV_WANTS_PALETTE;
    else if (texture->finish == CLV_FINISH_SKY && width == 2 * height)
        texture->picture = take_backdrop(indices, height, palette);
    else
        texture->picture = clv_texture_new_indexed(indices, (int)width, (int)height, palette,
                                                   texture->finish == CLV_FINISH_CUTOUT);
    return true;
}

static void read_asset(ClvQuakeTextures *textures, ClvLibrary *library, ClvQuakeTexture *texture)
{
    const ClvAsset asset = texture->asset;
    const bool is_wal = !texture->is_lump && clv_path_has_extension(clv_asset_name(asset), ".wal");
    g_autoptr(GBytes) file = asset.entry || is_wal ? clv_asset_read(asset) : nullptr;
    texture->of_quake2 |= is_wal;
    if (is_wal || texture->is_lump) {
        read_indexed(textures, library, texture, file, is_wal,
                     asset.entry && asset.entry->pack->kind == CLV_PACK_WAD3);
        return;
    }
    if (asset.entry && !file)
        return;
    g_autoptr(ClvTexture) picture =
        file ? clv_texture_new_for_bytes(file) : clv_texture_new_for_path(asset.path);
    ClvTextureHeader header;
    if (clv_texture_read_header(picture, &header, nullptr)) {
        texture->size = texture->embedded ? texture->size : clv_vec2(header.width, header.height);
        texture->picture = g_steal_pointer(&picture);
    }
}

/* Scripts often say .tga of a file that is a JPEG. */
static ClvAsset find_image(ClvLibrary *library, const char *name)
{
    static const char *const extensions[] = {".wal", ".tga", ".jpg", ".png", ".jpeg"};
    if (!name)
        return (ClvAsset){};
    g_autofree char *stem = g_strdelimit(g_strdup(clv_without_textures(name)), "\\", '/');
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (clv_path_has_extension(stem, extensions[i]))
            *strrchr(stem, '.') = '\0';
    /* No file name can have a star on Windows. */
    g_strdelimit(stem, "*", '#');
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(extensions); i++)
        g_ptr_array_add(paths,
                        g_strconcat(i % 2 ? "" : "textures/", stem, extensions[i / 2], nullptr));
    g_ptr_array_add(paths, nullptr);
    return clv_library_find(library, (const char *const *)paths->pdata);
}

static void locate(ClvLibrary *library, const char *name, const ClvShaderScript *script,
                   ClvQuakeTexture *texture)
{
    const char *images[3] = {name};
    if (script) {
        texture->finish = script->finish;
        texture->two_sided = script->two_sided;
        texture->undrawn |= script->undrawn;
        texture->non_solid |= script->non_solid;
        /* An editor's picture of a sky is often just the word. */
        const bool sky = script->finish == CLV_FINISH_SKY;
        images[0] = sky ? nullptr : name;
        images[1] = script->first_image;
        images[2] = sky ? nullptr : script->editor_image;
    }
    if (texture->undrawn)
        return;
    texture->asset = clv_library_find_lump(library, name);
    texture->is_lump = texture->asset.entry != nullptr;
    for (int i = 0; i < 3 && !clv_asset_name(texture->asset); i++)
        texture->asset = find_image(library, images[i]);
}

typedef ClvQuakeTexture *Wanted;

static int compare_entries(const void *a, const void *b)
{
    return CLV_COMPARE((uintptr_t)(*(const Wanted *)a)->asset.entry,
                       (uintptr_t)(*(const Wanted *)b)->asset.entry);
}

bool clv_quake_textures_find(ClvQuakeTextures *textures, const ClvSource *source, ClvPack *archive,
                             const char *wads, GError **error)
{
    g_autoptr(ClvLibrary) library = clv_library_new(source, archive, wads, error);
    if (!library)
        return false;
    clv_job_begin_stage(source->job, _("Finding the textures"));
    g_autoptr(GHashTable) scripts = nullptr;
    CLV_AUTO_ARRAY CLV_ARRAY(Wanted) wanted = {};
    for (uint32_t i = 0; i < textures->list.count && !clv_job_cancelled(source->job); i++) {
        ClvQuakeTexture *texture = &textures->list.at[i];
        const char *name = clv_name_set_at(&textures->names, i);
        if (texture->embedded && read_indexed(textures, library, texture, texture->embedded, false,
                                              texture->own_palette))
            continue;
        if (!scripts && strchr(name, '/'))
            scripts = clv_read_shader_scripts(library, &textures->names, source->job);
        locate(library, name, scripts ? g_hash_table_lookup(scripts, name) : nullptr, texture);
        if (clv_asset_name(texture->asset))
            clv_array_push(&wanted, texture);
    }
    clv_array_sort(&wanted, compare_entries);
    for (uint32_t i = 0; i < wanted.count && !clv_job_cancelled(source->job); i++) {
        clv_job_report(source->job, (double)i / wanted.count);
        read_asset(textures, library, wanted.at[i]);
    }
    return clv_job_check(source->job, error);
}

int32_t clv_quake_material(ClvQuakeTextures *textures, uint32_t number, uint32_t surface_flags)
{
    ClvQuakeTexture *texture = &textures->list.at[number];
    ClvFinish finish = surface_flags & CLV_SURFACE_TRANSLUCENT ? CLV_FINISH_GLASS : texture->finish;
    if (surface_flags & CLV_SURFACE_SKY)
        finish = CLV_FINISH_SKY;
    else if (texture->undrawn || surface_flags & CLV_SURFACE_UNDRAWN)
        return CLV_MATERIAL_UNDRAWN;
    if (texture->materials[finish] > 0)
        return texture->materials[finish] - 1;

    ClvMaterial *material = clv_material_new(clv_name_set_at(&textures->names, number));
    material->finish = finish;
    material->size = texture->size;
    material->two_sided = texture->two_sided && finish != CLV_FINISH_SKY;
    /* What Quake 2 puts on a sky is only a marker for editors. */
    if (finish != CLV_FINISH_SKY || texture->finish == CLV_FINISH_SKY)
        material->texture = clv_texture_ref(texture->picture);
    if (!material->texture && finish != CLV_FINISH_SKY) {
        clv_give_placeholder(material);
        clv_name_set_add(&textures->missing, material->name);
        textures->wants |= texture->wants;
    }
    texture->materials[finish] =
        1 + clv_add_named_material(textures->opened->scene, &textures->taken, material);
    return texture->materials[finish] - 1;
}

void clv_quake_textures_report(const ClvQuakeTextures *textures)
{
    if (textures->wants == 0)
        return;
    textures->opened->wants |= textures->wants;
    g_autofree char *names = clv_name_set_sample(&textures->missing);
    const char *remedy =
        textures->wants & CLV_WANTS_PALETTE
            ? _("The game’s palette is missing. Give gfx/palette.lmp, pics/colormap.pcx, or the "
                "game’s PAK file or folder in Preferences, or with --resources.")
            : _("Give the texture WADs, the archives or the game’s folder in Preferences, or with "
                "--resources.");
    clv_problems_add(&textures->opened->notes, "texture", 0, nullptr,
                     _("Textures have placeholders (%u): %s. %s"), textures->missing.list->len,
                     names, remedy);
}
