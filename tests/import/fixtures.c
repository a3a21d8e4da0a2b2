/* Fields and containers. */
#include "fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

typedef struct {
    char *name;
    GByteArray *bytes;
} Lump;

void put_zeros(GByteArray *bytes, guint count)
{
    for (guint i = 0; i < count; i++)
        g_byte_array_append(bytes, (const guint8 *)"", 1);
}

void poke(GByteArray *bytes, guint offset, guint size, int value)
{
    g_assert_cmpuint(offset + size, <=, bytes->len);
    for (guint i = 0; i < size; i++)
        bytes->data[offset + i] = (uint32_t)value >> 8 * i;
}

static void put_integer(GByteArray *bytes, guint size, int value)
{
    put_zeros(bytes, size);
    poke(bytes, bytes->len - size, size, value);
}

static void put_float(GByteArray *bytes, float value)
{
    int bits;
    memcpy(&bits, &value, sizeof bits);
    put_integer(bytes, 4, bits);
}

static void put_name(GByteArray *bytes, guint size, const char *name)
{
    g_byte_array_append(bytes, (const guint8 *)name, strlen(name));
    put_zeros(bytes, size - strlen(name));
}

void put(GByteArray *bytes, const char *format, ...)
{
    static const guint sizes[128] = {['b'] = 1,  ['h'] = 2,  ['i'] = 4, ['n'] = 8,
                                     ['N'] = 16, ['w'] = 32, ['p'] = 56};
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (strchr("bhi", *format))
            put_integer(bytes, sizes[(guchar)*format], va_arg(values, int));
        else if (strchr("nNwp", *format))
            put_name(bytes, sizes[(guchar)*format], va_arg(values, const char *));
        else if (*format != ' ')
            put_float(bytes,
                      (float)(*format == 'f' ? va_arg(values, int) : va_arg(values, double)));
    }
    va_end(values);
}

void put_palette(GByteArray *bytes)
{
    for (int i = 0; i < 256; i++)
        put(bytes, "bbb", i, 255 - i, 7);
}

static void free_lump(void *data)
{
    Lump *lump = data;
    g_free(lump->name);
    g_byte_array_unref(lump->bytes);
    g_free(lump);
}

Lumps *lumps_new(void)
{
    return g_ptr_array_new_with_free_func(free_lump);
}

GByteArray *add_lump(Lumps *lumps, const char *name)
{
    const Lump lump = {g_strdup(name), g_byte_array_new()};
    g_ptr_array_add(lumps, g_memdup2(&lump, sizeof lump));
    return lump.bytes;
}

GByteArray *find_lump(const Lumps *lumps, const char *name)
{
    for (guint i = lumps->len; i-- > 0;)
        if (g_str_equal(((Lump *)lumps->pdata[i])->name, name))
            return ((Lump *)lumps->pdata[i])->bytes;
    g_assert_not_reached();
}

static la_ssize_t append_block([[maybe_unused]] struct archive *archive, void *file,
                               const void *block, size_t size)
{
    g_byte_array_append(file, block, size);
    return (la_ssize_t)size;
}

static GByteArray *zip_lumps(const Lumps *lumps)
{
    GByteArray *file = g_byte_array_new();
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_bytes_per_block(archive, 0);
    archive_write_open(archive, file, nullptr, append_block, nullptr);
    for (guint i = 0; i < lumps->len; i++) {
        const Lump *lump = lumps->pdata[i];
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, lump->name);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, lump->bytes->len);
        archive_write_header(archive, entry);
        archive_write_data(archive, lump->bytes->data, lump->bytes->len);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return file;
}

GByteArray *pack_lumps(const Lumps *lumps, const char *signature)
{
    if (g_str_equal(signature, "PK"))
        return zip_lumps(lumps);
    const bool pak = g_str_equal(signature, "PACK");
    GByteArray *file = g_byte_array_new();
    g_autoptr(GByteArray) directory = g_byte_array_new();
    put_name(file, 12, signature);
    for (guint i = 0; i < lumps->len; i++) {
        const Lump *lump = lumps->pdata[i];
        const guint size = lump->bytes->len;
        if (pak)
            put(directory, "pii", lump->name, file->len, size);
        else if (signature[0] == 'W')
            put(directory, "iii bbh N", file->len, size, size, signature[3] == '2' ? 0x44 : 0x43, 0,
                0, lump->name);
        else
            put(directory, "iin", file->len, size, lump->name);
        g_byte_array_append(file, lump->bytes->data, size);
    }
    poke(file, 4, 4, (int)(pak ? file->len : lumps->len));
    poke(file, 8, 4, (int)(pak ? directory->len : file->len));
    return g_byte_array_append(file, directory->data, directory->len);
}

void put_ply(GByteArray *file, int form)
{
    static const char *const forms[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    g_autofree char *header = g_strdup_printf(
        "ply\nformat %s 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
        "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n%s",
        forms[form], form == 0 ? "0 0 0\n2 0 0\n2 2 0\n0 2 0\n3 0 1 2\n3 0 2 3\n" : "");
    g_byte_array_append(file, (const guint8 *)header, strlen(header));
    for (int i = 0; form > 0 && i < 18; i++) {
        const uint32_t two = 0x40000000;
        const uint32_t word = i >= 12                                 ? corners[i - 12]
                              : i == 3 || i == 6 || i == 7 || i == 10 ? two
                                                                      : 0;
        if (i == 12 || i == 15)
            put(file, "b", 3);
        put(file, "i", form == 2 ? GUINT32_SWAP_LE_BE(word) : word);
    }
}
