/* Where a Quake map's textures may be. Private to src/io/quake.
 *
 * From first to last: the options' resources, the archive that holds the map, the texture WADs that
 * it names, and its folder and those above it as far as the game's. A folder brings the archives
 * in it, the later names first. An archive is opened only when a search reaches it. */
#pragma once

#include "io/game.h"

typedef struct ClvLibrary ClvLibrary;

/* An entry of an archive, or a loose file, or neither. It lasts as long as the library. */
typedef struct {
    const ClvPackEntry *entry;
    const char *path;
} ClvAsset;

typedef CLV_ARRAY(ClvAsset) ClvAssets;

/* `archive` may be null, and so may `wads`, the world's list of texture WADs. */
ClvLibrary *clv_library_new(const ClvSource *source, ClvPack *archive, const char *wads,
                            GError **error);
void clv_library_free(ClvLibrary *library);

/* The first place's file whose path is one of `names`, in any case. They end with null. */
ClvAsset clv_library_find(ClvLibrary *library, const char *const *names);

/* A lump of a texture WAD. */
ClvAsset clv_library_find_lump(ClvLibrary *library, const char *name);

/* Appends every file of that folder with that extension. */
void clv_library_list(ClvLibrary *library, const char *folder, const char *extension,
                      ClvAssets *assets);

/* Quake's, or with `for_wal` Quake 2's; or null. */
GBytes *clv_library_palette(ClvLibrary *library, bool for_wal);

static inline const char *clv_asset_name(ClvAsset asset)
{
    return asset.entry ? asset.entry->name : asset.path;
}

/* Null if it cannot be read. */
GBytes *clv_asset_read(ClvAsset asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvLibrary, clv_library_free)
