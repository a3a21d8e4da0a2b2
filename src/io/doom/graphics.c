#include "io/doom/graphics.h"

#include "io/doom/pictures.h"
#include "io/paths.h"

constexpr int UNMADE = INT32_MIN;

struct ClvDoomGraphics {
    const ClvDoomMap *map;
    ClvScene *scene;
    ClvDoomPictures *pictures;
    char *iwad;         /* its name for messages, or null */
    int32_t *materials; /* by name and use */
    ClvNameSet taken, missing;
};

bool clv_doom_is_sky(const ClvDoomMap *map, uint32_t name)
{
    const char *text = clv_name_set_at(&map->names, name);
    return g_ascii_strcasecmp(text, "F_SKY1") == 0 || g_ascii_strcasecmp(text, "F_SKY") == 0;
}

static bool is_episode(const char *name)
{
    return g_ascii_toupper(name[0]) == 'E' && g_ascii_isdigit(name[1]) &&
           g_ascii_toupper(name[2]) == 'M';
}

static GPtrArray *list_folders(const ClvSource *source)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = source->options->resources; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            g_ptr_array_insert(folders, 0, g_strdup(*path));
    g_autofree char *listed =
        g_strconcat(g_getenv("DOOMWADDIR") ?: "", ":", g_getenv("DOOMWADPATH") ?: "", nullptr);
    g_auto(GStrv) parts = g_strsplit(listed, ":", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            g_ptr_array_add(folders, g_strdup(*part));
    g_ptr_array_add(folders, g_strdup(source->folder));
    const char *const roots[] = {g_get_user_data_dir(), "/usr/local/share", "/usr/share"};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_ptr_array_add(folders, g_build_filename(roots[i], "games", "doom", nullptr));
        g_ptr_array_add(folders, g_build_filename(roots[i], "doom", nullptr));
    }
    return folders;
}

static uint32_t count_missing(const ClvDoomMap *map, const ClvDoomPictures *pictures)
{
    uint32_t count = 0;
    for (uint32_t name = CLV_DOOM_NO_TEXTURE + 1; name < map->names.list->len; name++)
        count += !clv_doom_is_sky(map, name) &&
                 !clv_doom_pictures_have(pictures, clv_name_set_at(&map->names, name));
    return count;
}

/* Keeps the IWAD if it leaves fewer of the map's names missing than any before it. */
static void try_iwad(ClvDoomGraphics *graphics, GPtrArray *wads, const char *path, uint32_t *fewest)
{
    ClvPack *iwad = clv_pack_open(path, nullptr);
    if (!iwad)
        return;
    g_ptr_array_insert(wads, 0, iwad);
    g_autoptr(ClvDoomPictures) pictures = clv_doom_pictures_new(wads);
    const uint32_t missing = count_missing(graphics->map, pictures);
    if (clv_pack_is_doom(iwad) && missing < *fewest) {
        *fewest = missing;
        clv_doom_pictures_free(graphics->pictures);
        graphics->pictures = g_steal_pointer(&pictures);
        g_free(graphics->iwad);
        graphics->iwad = g_strdup(iwad->name);
    }
    g_ptr_array_remove_index(wads, 0);
}

static void find_iwad(ClvDoomGraphics *graphics, const ClvSource *source, GPtrArray *wads)
{
    /* From the front for MAP01 and the like, and from the back for E1M1. */
    static const char *const names[] = {
        "doom2.wad",   "freedoom2.wad", "plutonia.wad",  "tnt.wad",   "freedm.wad", "hexen.wad",
        "heretic.wad", "doom1.wad",     "freedoom1.wad", "doomu.wad", "doom.wad"};
    const size_t count = G_N_ELEMENTS(names);
    const bool backward = is_episode(graphics->map->name);
    g_autoptr(GPtrArray) folders = list_folders(source);
    uint32_t fewest = UINT32_MAX;
    for (guint i = 0; i < folders->len; i++) {
        if (!g_file_test(folders->pdata[i], G_FILE_TEST_IS_DIR))
            continue;
        for (size_t k = 0; k < count && fewest > 0; k++) {
            const char *name = names[backward ? count - 1 - k : k];
            g_autofree char *folder = g_canonicalize_filename(folders->pdata[i], nullptr);
            g_autofree char *path = clv_path_find(folder, name);
            try_iwad(graphics, wads, path, &fewest);
        }
    }
}

/* The IWADs go under the rest. Other games' resources are passed over. */
static bool stack_wads(const ClvSource *source, ClvPack *wad, GPtrArray *wads, GError **error)
{
    int n_iwads = 0;
    for (const char *const *path = source->options->resources; path && *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR) || clv_path_has_extension(*path, ".lmp") ||
            clv_path_has_extension(*path, ".pcx"))
            continue;
        ClvPack *pack = clv_pack_open(*path, error);
        if (!pack)
            return false;
        if (clv_pack_is_doom(pack))
            g_ptr_array_insert(wads, pack->kind == CLV_PACK_IWAD ? n_iwads++ : -1, pack);
        else
            clv_pack_unref(pack);
    }
    g_ptr_array_add(wads, clv_pack_ref(wad));
    return true;
}

ClvDoomGraphics *clv_doom_graphics_new(const ClvSource *source, ClvPack *wad, const ClvDoomMap *map,
                                       ClvScene *scene, GError **error)
{
    g_autoptr(GPtrArray) wads = g_ptr_array_new_with_free_func((GDestroyNotify)clv_pack_unref);
    if (!clv_check_resources(source, error) || !stack_wads(source, wad, wads, error))
        return nullptr;
    const size_t count = (size_t)map->names.list->len * CLV_DOOM_N_USES;
    ClvDoomGraphics *graphics = g_new(ClvDoomGraphics, 1);
    *graphics = (ClvDoomGraphics){.map = map,
                                  .scene = scene,
                                  .materials = g_new(int32_t, count),
                                  .taken = clv_name_set_empty(),
                                  .missing = clv_name_set_empty()};
    for (size_t i = 0; i < count; i++)
        graphics->materials[i] = UNMADE;
    const ClvPack *lowest = wad->kind == CLV_PACK_IWAD ? wad : wads->pdata[0];
    if (lowest->kind == CLV_PACK_IWAD)
        graphics->iwad = g_strdup(lowest->name);
    else
        find_iwad(graphics, source, wads);
    graphics->pictures = graphics->pictures ?: clv_doom_pictures_new(wads);
    return graphics;
}

void clv_doom_graphics_free(ClvDoomGraphics *graphics)
{
    if (!graphics)
        return;
    clv_doom_pictures_free(graphics->pictures);
    g_free(graphics->iwad);
    g_free(graphics->materials);
    clv_name_set_clear(&graphics->taken);
    clv_name_set_clear(&graphics->missing);
    g_free(graphics);
}

static ClvMaterial *make_sky(ClvDoomGraphics *graphics)
{
    const char *map = graphics->map->name;
    char name[] = "SKY1";
    if (is_episode(map)) {
        name[3] = map[1];
    } else if (g_ascii_strncasecmp(map, "MAP", 3) == 0) {
        const gint64 number = g_ascii_strtoll(map + 3, nullptr, 10);
        name[3] = (char)('1' + (number >= 12) + (number >= 21));
    }
    if (!clv_doom_pictures_have(graphics->pictures, name))
        name[3] = '1';
    ClvMaterial *material = clv_material_new("F_SKY1");
    material->finish = CLV_FINISH_SKY;
    material->texture = clv_doom_picture(graphics->pictures, name, false, &material->size);
    return material;
}

static ClvMaterial *make_material(ClvDoomGraphics *graphics, uint32_t number, ClvDoomUse use)
{
    const char *name = clv_name_set_at(&graphics->map->names, number);
    g_autofree char *upper = g_ascii_strup(name, -1);
    g_autofree char *title =
        g_strconcat(upper, use == CLV_DOOM_MASKED ? " (masked)" : nullptr, nullptr);
    ClvMaterial *material = clv_material_new(title);
    material->finish = use == CLV_DOOM_MASKED ? CLV_FINISH_CUTOUT : CLV_FINISH_OPAQUE;
    material->size.y = use == CLV_DOOM_FLAT ? 64 : 128;
    material->texture =
        clv_doom_picture(graphics->pictures, name, use == CLV_DOOM_FLAT, &material->size);
    if (!material->texture) {
        clv_give_placeholder(material);
        if (number != CLV_DOOM_NO_TEXTURE)
            clv_name_set_add(&graphics->missing, upper);
    }
    return material;
}

int32_t clv_doom_material(ClvDoomGraphics *graphics, uint32_t name, ClvDoomUse use)
{
    int32_t *number = &graphics->materials[(size_t)name * CLV_DOOM_N_USES + use];
    if (*number == UNMADE) {
        const bool sky = use == CLV_DOOM_FLAT && clv_doom_is_sky(graphics->map, name);
        *number =
            clv_add_named_material(graphics->scene, &graphics->taken,
                                   sky ? make_sky(graphics) : make_material(graphics, name, use));
    }
    return *number;
}

void clv_doom_graphics_report(const ClvDoomGraphics *graphics, ClvOpened *opened)
{
    const guint count = graphics->missing.list->len;
    if (count == 0)
        return;
    g_autofree char *names = clv_name_set_sample(&graphics->missing);
    opened->wants |= graphics->iwad ? CLV_WANTS_TEXTURES : CLV_WANTS_IWAD;
    if (graphics->iwad)
        clv_problems_add(&opened->notes, "texture", 0, nullptr,
                         _("Textures that %s lacks have placeholders (%u): %s. Give the WAD that "
                           "has them in Preferences, or with --resources."),
                         graphics->iwad, count, names);
    else
        clv_problems_add(&opened->notes, "texture", 0, nullptr,
                         _("No IWAD was found, so textures have placeholders (%u): %s. Give the "
                           "game’s IWAD in Preferences or with --resources, or its folder in "
                           "DOOMWADDIR."),
                         count, names);
}
