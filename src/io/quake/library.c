#include "io/quake/library.h"

#include "base/file.h"
#include "io/paths.h"

constexpr int MAX_FOLDERS_UP = 5;
constexpr int MAX_NAMED_WADS = 64;

typedef enum {
    FOLDER,
    ARCHIVE,
    TEXTURE_WAD,
} Kind;

typedef struct {
    Kind kind;
    char *path; /* null for a pack that has been tried */
    ClvPack *pack;
} Place;

struct ClvLibrary {
    CLV_ARRAY(Place) places;
    GHashTable *listings;    /* by folder: its entries' paths by name */
    const char *palettes[2]; /* files among the resources, for Quake and for Quake 2 */
};

/* Hundreds of searches miss, and each would otherwise read the folder to try other cases. */
static GHashTable *list_folder(ClvLibrary *library, const char *folder)
{
    GHashTable *listing = g_hash_table_lookup(library->listings, folder);
    if (listing)
        return listing;
    listing = clv_name_table_new(g_free, g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_hash_table_insert(listing, g_strdup(name), g_build_filename(folder, name, nullptr));
    g_hash_table_insert(library->listings, g_strdup(folder), listing);
    return listing;
}

static const char *find_loose(ClvLibrary *library, const char *folder, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; folder && *part; part++)
        folder = g_hash_table_lookup(list_folder(library, folder), *part);
    return parts[0] ? folder : nullptr;
}

static int compare_backward(const void *a, const void *b)
{
    return g_ascii_strcasecmp(b, a);
}

static GList *sorted_paths(ClvLibrary *library, const char *folder)
{
    return g_list_sort(g_hash_table_get_values(list_folder(library, folder)), compare_backward);
}

static void add_folder(ClvLibrary *library, const char *folder, bool with_archives, bool with_wads)
{
    clv_array_push(&library->places, {FOLDER, g_canonicalize_filename(folder, nullptr), nullptr});
    g_autoptr(GList) paths = sorted_paths(library, clv_array_last(&library->places).path);
    for (GList *link = paths; link; link = link->next) {
        const char *path = link->data;
        if (with_archives &&
            (clv_path_has_extension(path, ".pak") || clv_path_has_extension(path, ".pk3")))
            clv_array_push(&library->places, {ARCHIVE, g_strdup(path), nullptr});
        else if (with_wads && clv_path_has_extension(path, ".wad"))
            clv_array_push(&library->places, {TEXTURE_WAD, g_strdup(path), nullptr});
    }
}

static bool add_resource(ClvLibrary *library, const char *path, GError **error)
{
    const bool for_wal = clv_path_has_extension(path, ".pcx");
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_folder(library, path, true, true);
    } else if (for_wal || clv_path_has_extension(path, ".lmp")) {
        library->palettes[for_wal] = library->palettes[for_wal] ?: path;
    } else {
        ClvPack *pack = clv_pack_open(path, error);
        if (!pack)
            return false;
        const bool is_wad = pack->kind == CLV_PACK_WAD2 || pack->kind == CLV_PACK_WAD3;
        clv_array_push(&library->places, {is_wad ? TEXTURE_WAD : ARCHIVE, nullptr, pack});
    }
    return true;
}

/* The game's folder is the one that holds "maps"; failing that, the map's own. */
static void add_own_folders(ClvLibrary *library, const char *folder)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(chain, g_strdup(folder));
    guint game = 0;
    for (guint i = 0; i < MAX_FOLDERS_UP && game == 0; i++) {
        g_autofree char *name = g_path_get_basename(chain->pdata[i]);
        g_ptr_array_add(chain, g_path_get_dirname(chain->pdata[i]));
        if (g_ascii_strcasecmp(name, "maps") == 0 || g_ascii_strcasecmp(name, "mapsrc") == 0)
            game = i + 1;
    }
    for (guint i = 0; i <= game; i++)
        add_folder(library, chain->pdata[i], i == game, false);
}

/* The list often has another computer's paths, so each folder is tried for their ends. */
static void add_named_wads(ClvLibrary *library, const ClvSource *source, const char *list,
                           uint32_t position)
{
    g_autofree char *base = g_path_get_basename(source->path);
    g_autofree char *stem = clv_path_stem(base);
    g_autofree char *all = g_strdup_printf("%s;%s.wad", list ?: "", stem);
    g_auto(GStrv) names = g_strsplit(all, ";", MAX_NAMED_WADS);
    for (char **name = names; *name; name++) {
        g_autofree char *path = clv_path_find(source->folder, g_strstrip(*name));
        for (uint32_t i = 0; i < library->places.count; i++) {
            const Place *place = &library->places.at[i];
            if (place->kind != FOLDER || g_file_test(path, G_FILE_TEST_IS_REGULAR))
                continue;
            g_free(path);
            path = clv_path_find(place->path, *name);
        }
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            clv_array_insert(&library->places, position++,
                             {TEXTURE_WAD, g_steal_pointer(&path), nullptr});
    }
}

ClvLibrary *clv_library_new(const ClvSource *source, ClvPack *archive, const char *wads,
                            GError **error)
{
    g_autoptr(ClvLibrary) library = g_new0(ClvLibrary, 1);
    library->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    if (!clv_check_resources(source, error))
        return nullptr;
    const char *const *resources = source->options->resources;
    for (guint i = resources ? g_strv_length((char **)resources) : 0; i-- > 0;)
        if (!add_resource(library, resources[i], error))
            return nullptr;
    if (archive)
        clv_array_push(&library->places, {ARCHIVE, nullptr, clv_pack_ref(archive)});
    const uint32_t position = library->places.count;
    add_own_folders(library, source->folder);
    add_named_wads(library, source, wads, position);
    return g_steal_pointer(&library);
}

void clv_library_free(ClvLibrary *library)
{
    if (!library)
        return;
    CLV_EACH(place, &library->places) {
        g_free(place->path);
        clv_pack_unref(place->pack);
    }
    clv_array_clear(&library->places);
    g_hash_table_unref(library->listings);
    g_free(library);
}

/* Null for a folder, and for a pack that is damaged or is Doom's. */
static const ClvPack *pack_at(Place *place)
{
    if (place->kind != FOLDER && place->path) {
        place->pack = clv_pack_open(place->path, nullptr);
        g_clear_pointer(&place->path, g_free);
    }
    return place->pack && !clv_pack_is_doom(place->pack) ? place->pack : nullptr;
}

static ClvAsset find_in(ClvLibrary *library, const char *const *names, bool in_wads)
{
    CLV_EACH(place, &library->places) {
        if ((place->kind == TEXTURE_WAD) != in_wads)
            continue;
        const ClvPack *pack = pack_at(place);
        for (const char *const *name = names; *name; name++) {
            const ClvAsset asset = {pack ? clv_pack_find(pack, *name) : nullptr,
                                    place->path ? find_loose(library, place->path, *name)
                                                : nullptr};
            if (clv_asset_name(asset))
                return asset;
        }
    }
    return (ClvAsset){};
}

ClvAsset clv_library_find(ClvLibrary *library, const char *const *names)
{
    return find_in(library, names, false);
}

ClvAsset clv_library_find_lump(ClvLibrary *library, const char *name)
{
    return find_in(library, (const char *const[]){name, nullptr}, true);
}

void clv_library_list(ClvLibrary *library, const char *folder, const char *extension,
                      ClvAssets *assets)
{
    const size_t length = strlen(folder);
    CLV_EACH(place, &library->places) {
        const ClvPack *pack = place->kind == ARCHIVE ? pack_at(place) : nullptr;
        for (uint32_t i = 0; pack && i < pack->entries.count; i++) {
            const ClvPackEntry *entry = &pack->entries.at[i];
            if (g_ascii_strncasecmp(entry->name, folder, length) == 0 &&
                entry->name[length] == '/' && clv_path_has_extension(entry->name, extension))
                clv_array_push(assets, {entry, nullptr});
        }
        const char *loose =
            place->kind == FOLDER ? find_loose(library, place->path, folder) : nullptr;
        g_autoptr(GList) paths = loose ? sorted_paths(library, loose) : nullptr;
        for (GList *link = paths; link; link = link->next)
            if (clv_path_has_extension(link->data, extension))
                clv_array_push(assets, {nullptr, link->data});
    }
}

GBytes *clv_library_palette(ClvLibrary *library, bool for_wal)
{
    static const char *const names[2][3] = {{"gfx/palette.lmp", "palette.lmp", nullptr},
                                            {"pics/colormap.pcx", "colormap.pcx", nullptr}};
    ClvAsset asset = {nullptr, library->palettes[for_wal]};
    if (!asset.path)
        asset = clv_library_find(library, names[for_wal]);
    if (!clv_asset_name(asset) && !for_wal)
        asset = clv_library_find_lump(library, "palette");
    g_autoptr(GBytes) file = clv_asset_read(asset);
    const size_t size = file ? g_bytes_get_size(file) : 0;
    if (size < CLV_PALETTE_BYTES)
        return nullptr;
    return g_bytes_new_from_bytes(file, for_wal ? size - CLV_PALETTE_BYTES : 0, CLV_PALETTE_BYTES);
}

GBytes *clv_asset_read(ClvAsset asset)
{
    if (asset.entry)
        return clv_pack_read(asset.entry, nullptr);
    return asset.path ? clv_file_read(asset.path, nullptr) : nullptr;
}
