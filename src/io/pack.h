/* Files that hold other files: Doom's WADs, Quake's texture WADs, PAKs and PK3s.
 * Shared by reference count. Any thread may read one, except a PK3, which has one reader. */
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef enum {
    CLV_PACK_IWAD,
    CLV_PACK_PWAD,
    CLV_PACK_WAD2,
    CLV_PACK_WAD3,
    CLV_PACK_PAK,
    CLV_PACK_ZIP,
} ClvPackKind;

typedef struct ClvPack ClvPack;

typedef struct {
    const char *name; /* valid UTF-8 */
    uint32_t offset, size;
    ClvPack *pack;
} ClvPackEntry;

typedef struct ClvZip ClvZip;

struct ClvPack {
    ClvPackKind kind;
    char *name; /* for messages */
    CLV_ARRAY(ClvPackEntry) entries;

    /* Private. */
    GBytes *bytes; /* all of it, or null to read from `descriptor` */
    int descriptor;
    uint64_t size;
    GStringChunk *names;
    GHashTable *by_name;
    ClvZip *zip;
};

/* The kind goes by the signature. Errors name the file. */
ClvPack *clv_pack_new(const char *name, GBytes *bytes, GError **error);

/* Reads only the directory, and keeps the file open. */
ClvPack *clv_pack_open(const char *path, GError **error);

ClvPack *clv_pack_ref(ClvPack *pack);
void clv_pack_unref(ClvPack *pack);

/* The last entry of that name in any case, or null. */
const ClvPackEntry *clv_pack_find(const ClvPack *pack, const char *name);

/* The entries of a PK3 are quickest to read in their own order. */
GBytes *clv_pack_read(const ClvPackEntry *entry, GError **error);

static inline bool clv_pack_is_doom(const ClvPack *pack)
{
    return pack->kind == CLV_PACK_IWAD || pack->kind == CLV_PACK_PWAD;
}

/* A table whose keys are names that ignore ASCII case, as the games' do. */
GHashTable *clv_name_table_new(GDestroyNotify free_key, GDestroyNotify free_value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvPack, clv_pack_unref)
