/* Compressed data: the PK3 side of io/pack.h, and zlib streams. Private to src/io. */
#pragma once

#include "io/bytes.h"
#include "io/pack.h"

/* Compressed data may unpack to this many bytes, plus CLV_MAX_UNPACKED_RATIO for each of its own,
 * and no one thing in it to more than CLV_MAX_UNPACKED_ENTRY. */
constexpr int CLV_MAX_UNPACKED = 32 << 20;
constexpr int CLV_MAX_UNPACKED_RATIO = 50;
constexpr int CLV_MAX_UNPACKED_ENTRY = 256 << 20;

static inline uint64_t clv_unpacked_limit(uint64_t size)
{
    return CLV_MAX_UNPACKED + CLV_MAX_UNPACKED_RATIO * size;
}

bool clv_zip_list(ClvPack *pack, GError **error);
GBytes *clv_zip_read(const ClvPackEntry *entry, GError **error);
void clv_zip_free(ClvZip *zip);

/* For clv_zip_list(). */
void clv_pack_add_entry(ClvPack *pack, const char *name, uint32_t offset, uint32_t size);

GBytes *clv_inflate(ClvBytes stream, GError **error);
