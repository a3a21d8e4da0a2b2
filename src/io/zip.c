#include "io/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

constexpr int BLOCK_BYTES = 4096;

/* libarchive only goes forward, so the reader is kept for the next entry. */
struct ClvZip {
    struct archive *reader;
    uint32_t next; /* the number of the header that it comes to next */
    uint64_t unpacked;
};

static bool fail(ClvPack *pack, GError **error)
{
    const char *reason = archive_error_string(pack->zip->reader) ?: _("it ends too soon");
    g_autofree char *shown = g_utf8_make_valid(reason, -1);
    g_clear_pointer(&pack->zip->reader, archive_read_free);
    return clv_fail(error, CLV_ERROR_INVALID, _("%s: the archive is damaged: %s"), pack->name,
                    shown);
}

static bool restart(ClvPack *pack, GError **error)
{
    ClvZip *zip = pack->zip;
    archive_read_free(zip->reader);
    zip->reader = archive_read_new();
    zip->next = 0;
    archive_read_support_format_zip_seekable(zip->reader);
    const ClvBytes bytes = clv_bytes_of(pack->bytes);
    if (pack->bytes)
        return archive_read_open_memory(zip->reader, bytes.at, bytes.size) == ARCHIVE_OK ||
               fail(pack, error);
    return (lseek(pack->descriptor, 0, SEEK_SET) == 0 &&
            archive_read_open_fd(zip->reader, pack->descriptor, BLOCK_BYTES) == ARCHIVE_OK) ||
           fail(pack, error);
}

bool clv_zip_list(ClvPack *pack, GError **error)
{
    ClvZip *zip = pack->zip = g_new0(ClvZip, 1);
    if (!restart(pack, error))
        return false;
    for (struct archive_entry *header;; zip->next++) {
        const int status = archive_read_next_header(zip->reader, &header);
        if (status == ARCHIVE_EOF)
            return true;
        if (status < ARCHIVE_WARN)
            return fail(pack, error);
        if (archive_entry_filetype(header) == AE_IFREG && archive_entry_pathname(header))
            clv_pack_add_entry(pack, archive_entry_pathname(header), zip->next,
                               MIN((uint64_t)archive_entry_size(header), UINT32_MAX));
    }
}

static bool seek_entry(const ClvPackEntry *entry, GError **error)
{
    ClvPack *pack = entry->pack;
    ClvZip *zip = pack->zip;
    zip->unpacked += entry->size;
    if (entry->size > CLV_MAX_UNPACKED_ENTRY || zip->unpacked > clv_unpacked_limit(pack->size)) {
        zip->unpacked -= entry->size;
        return clv_fail(error, CLV_ERROR_LIMIT, _("%s: %s unpacks to more than the limit"),
                        pack->name, entry->name);
    }
    if ((!zip->reader || zip->next > entry->offset) && !restart(pack, error))
        return false;
    for (struct archive_entry *header; zip->next <= entry->offset; zip->next++) {
        const int status = archive_read_next_header(zip->reader, &header);
        if (status == ARCHIVE_EOF || status < ARCHIVE_WARN)
            return fail(pack, error);
    }
    return true;
}

GBytes *clv_zip_read(const ClvPackEntry *entry, GError **error)
{
    if (!seek_entry(entry, error))
        return nullptr;
    /* Asking for a byte too many reaches the checksum, and finds a size that was understated. */
    const size_t room = (size_t)entry->size + 1;
    g_autofree uint8_t *data = g_malloc(room);
    if (archive_read_data(entry->pack->zip->reader, data, room) == (la_ssize_t)entry->size)
        return g_bytes_new_take(g_steal_pointer(&data), entry->size);
    fail(entry->pack, error);
    return nullptr;
}

void clv_zip_free(ClvZip *zip)
{
    archive_read_free(zip->reader);
    g_free(zip);
}
