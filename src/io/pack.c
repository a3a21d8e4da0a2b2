#include "io/pack.h"

#include "io/zip.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int HEADER_BYTES = 12;
constexpr int LONGEST_NAME = 56;

/* Where a directory's entries have their fields. */
typedef struct {
    const char *signature;
    uint32_t entry_size, name_at, name_size, offset_at;
} Layout;

static const Layout layouts[] = {
    [CLV_PACK_IWAD] = {"IWAD", 16, 8, 8, 0},   [CLV_PACK_PWAD] = {"PWAD", 16, 8, 8, 0},
    [CLV_PACK_WAD2] = {"WAD2", 32, 16, 16, 0}, [CLV_PACK_WAD3] = {"WAD3", 32, 16, 16, 0},
    [CLV_PACK_PAK] = {"PACK", 64, 0, 56, 56},  [CLV_PACK_ZIP] = {"PK", 0, 0, 0, 0},
};

static guint hash_name(const void *name)
{
    guint hash = 5381;
    for (const unsigned char *next = name; *next; next++)
        hash = hash * 33 + (*next | 0x20);
    return hash;
}

static gboolean names_equal(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

GHashTable *clv_name_table_new(GDestroyNotify free_key, GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_name, names_equal, free_key, free_value);
}

/* Null unless all of it is there. */
static GBytes *read_range(const ClvPack *pack, uint64_t offset, uint64_t size)
{
    if (size == 0)
        return g_bytes_new(nullptr, 0);
    if (offset + size > pack->size)
        return nullptr;
    if (pack->bytes)
        return g_bytes_new_from_bytes(pack->bytes, offset, size);
    g_autofree void *data = size <= CLV_MAX_UNPACKED_ENTRY ? g_malloc(size) : nullptr;
    if (!data || pread(pack->descriptor, data, size, (off_t)offset) != (ssize_t)size)
        return nullptr;
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

void clv_pack_add_entry(ClvPack *pack, const char *name, uint32_t offset, uint32_t size)
{
    g_autofree char *mended =
        g_utf8_validate(name, -1, nullptr) ? nullptr : g_utf8_make_valid(name, -1);
    clv_array_push(&pack->entries,
                   {g_string_chunk_insert(pack->names, mended ?: name), offset, size, pack});
}

static bool read_directory(ClvPack *pack, ClvBytes header, GError **error)
{
    const Layout *layout = &layouts[pack->kind];
    const uint64_t first = clv_take_u32(&header), second = clv_take_u32(&header);
    g_autoptr(GBytes) bytes = pack->kind == CLV_PACK_PAK
                                  ? read_range(pack, first, second)
                                  : read_range(pack, second, first * layout->entry_size);
    if (!bytes)
        return clv_fail(error, CLV_ERROR_INVALID,
                        _("%s: the directory lies past the end of the file"), pack->name);
    for (ClvBytes directory = clv_bytes_of(bytes); directory.size >= layout->entry_size;) {
        const ClvBytes entry = clv_take(&directory, layout->entry_size);
        ClvBytes name_field = clv_bytes_from(entry, layout->name_at);
        ClvBytes range = clv_bytes_from(entry, layout->offset_at);
        char name[LONGEST_NAME + 1];
        clv_take_name(&name_field, layout->name_size, name);
        const uint32_t offset = clv_take_u32(&range), size = clv_take_u32(&range);
        clv_pack_add_entry(pack, name, offset, size);
        if (size > 0 && (uint64_t)offset + size > pack->size)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("%s: entry %u, “%s”, lies past the end of the file"), pack->name,
                            pack->entries.count - 1, clv_array_last(&pack->entries).name);
    }
    return true;
}

static bool list_entries(ClvPack *pack, GError **error)
{
    g_autoptr(GBytes) bytes = read_range(pack, 0, HEADER_BYTES);
    const ClvBytes header = clv_bytes_of(bytes);
    for (pack->kind = 0; !clv_bytes_start_with(header, layouts[pack->kind].signature); pack->kind++)
        if (pack->kind == CLV_PACK_ZIP)
            return clv_fail(error, CLV_ERROR_INVALID, _("%s: not a WAD, PAK or PK3 file"),
                            pack->name);
    if (!(pack->kind == CLV_PACK_ZIP ? clv_zip_list(pack, error)
                                     : read_directory(pack, clv_bytes_from(header, 4), error)))
        return false;
    CLV_EACH(entry, &pack->entries)
        g_hash_table_insert(pack->by_name, (void *)entry->name, entry);
    return true;
}

static ClvPack *pack_new(char *name, int descriptor)
{
    ClvPack *pack = g_atomic_rc_box_new0(ClvPack);
    pack->name = name;
    pack->descriptor = descriptor;
    pack->names = g_string_chunk_new(4096);
    pack->by_name = clv_name_table_new(nullptr, nullptr);
    return pack;
}

ClvPack *clv_pack_new(const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(ClvPack) pack = pack_new(g_strdup(name), -1);
    pack->bytes = g_bytes_ref(bytes);
    pack->size = g_bytes_get_size(bytes);
    return list_entries(pack, error) ? g_steal_pointer(&pack) : nullptr;
}

ClvPack *clv_pack_open(const char *path, GError **error)
{
    g_autoptr(ClvPack) pack = pack_new(g_filename_display_name(path), -1);
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    /* A map can name any path, and a pipe might never open. */
    if (exists && !S_ISREG(status.st_mode)) {
        g_set_error(error, CLV_ERROR, CLV_ERROR_IO, _("%s: not a regular file"), pack->name);
        return nullptr;
    }
    pack->descriptor = exists ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (pack->descriptor < 0) {
        g_set_error(error, CLV_ERROR, CLV_ERROR_IO, "%s: %s", pack->name, g_strerror(errno));
        return nullptr;
    }
    pack->size = status.st_size;
    return list_entries(pack, error) ? g_steal_pointer(&pack) : nullptr;
}

ClvPack *clv_pack_ref(ClvPack *pack)
{
    return g_atomic_rc_box_acquire(pack);
}

static void pack_clear(void *data)
{
    ClvPack *pack = data;
    g_clear_pointer(&pack->zip, clv_zip_free);
    g_hash_table_unref(pack->by_name);
    g_string_chunk_free(pack->names);
    clv_array_clear(&pack->entries);
    g_bytes_unref(pack->bytes);
    if (pack->descriptor >= 0)
        close(pack->descriptor);
    g_free(pack->name);
}

void clv_pack_unref(ClvPack *pack)
{
    if (pack)
        g_atomic_rc_box_release_full(pack, pack_clear);
}

const ClvPackEntry *clv_pack_find(const ClvPack *pack, const char *name)
{
    return g_hash_table_lookup(pack->by_name, name);
}

GBytes *clv_pack_read(const ClvPackEntry *entry, GError **error)
{
    if (entry->pack->zip)
        return clv_zip_read(entry, error);
    GBytes *bytes = read_range(entry->pack, entry->offset, entry->size);
    if (!bytes)
        g_set_error(error, CLV_ERROR, CLV_ERROR_IO, _("%s: %s cannot be read"), entry->pack->name,
                    entry->name);
    return bytes;
}
