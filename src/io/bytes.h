/* Reading little-endian binary data within its bounds. A read past the end gives zeros and sets
 * `overran`, so a reader can take a whole record and then ask once. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* What is left to read. It borrows the bytes. */
typedef struct {
    const uint8_t *at;
    size_t size;
    bool overran;
} ClvBytes;

/* `bytes` may be null, for none. */
static inline ClvBytes clv_bytes_of(GBytes *bytes)
{
    gsize size = 0;
    const uint8_t *data = bytes ? g_bytes_get_data(bytes, &size) : nullptr;
    return (ClvBytes){data ?: (const uint8_t *)"", size, false};
}

/* A part of `bytes`, which is empty and has overrun unless all of it is there. */
static inline ClvBytes clv_bytes_slice(ClvBytes bytes, uint64_t offset, uint64_t size)
{
    if (offset > bytes.size || size > bytes.size - offset)
        return (ClvBytes){bytes.at, 0, true};
    return (ClvBytes){bytes.at + offset, size, bytes.overran};
}

static inline ClvBytes clv_bytes_from(ClvBytes bytes, uint64_t offset)
{
    return clv_bytes_slice(bytes, offset, bytes.size - offset);
}

static inline ClvBytes clv_bytes_record(ClvBytes table, uint32_t index, uint32_t size)
{
    return clv_bytes_slice(table, (uint64_t)index * size, size);
}

static inline bool clv_bytes_start_with(ClvBytes bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.at, signature, strlen(signature)) == 0;
}

static inline ClvBytes clv_take(ClvBytes *bytes, uint64_t size)
{
    const ClvBytes taken = clv_bytes_slice(*bytes, 0, size);
    *bytes = clv_bytes_from(*bytes, size);
    return taken;
}

/* Of up to four bytes. */
static inline uint32_t clv_take_unsigned(ClvBytes *bytes, unsigned size)
{
    const ClvBytes taken = clv_take(bytes, size);
    uint32_t value = 0;
    for (unsigned i = 0; i < size && taken.size > 0; i++)
        value |= (uint32_t)taken.at[i] << 8 * i;
    return value;
}

/* Of two or four bytes. */
static inline int32_t clv_take_signed(ClvBytes *bytes, unsigned size)
{
    const uint32_t value = clv_take_unsigned(bytes, size);
    return size == 2 ? (int16_t)value : (int32_t)value;
}

static inline uint32_t clv_take_u8(ClvBytes *bytes)
{
    return clv_take_unsigned(bytes, 1);
}

static inline uint32_t clv_take_u16(ClvBytes *bytes)
{
    return clv_take_unsigned(bytes, 2);
}

static inline uint32_t clv_take_u32(ClvBytes *bytes)
{
    return clv_take_unsigned(bytes, 4);
}

static inline int32_t clv_take_i16(ClvBytes *bytes)
{
    return clv_take_signed(bytes, 2);
}

static inline int32_t clv_take_i32(ClvBytes *bytes)
{
    return clv_take_signed(bytes, 4);
}

/* It may not be finite. */
static inline double clv_take_float(ClvBytes *bytes)
{
    const uint32_t bits = clv_take_u32(bytes);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (double)value;
}

static inline void clv_take_floats(ClvBytes *bytes, double *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = clv_take_float(bytes);
}

/* A field of `size` bytes that ends at its first NUL, if any. `name` has room for one more. */
static inline void clv_take_name(ClvBytes *bytes, size_t size, char *name)
{
    const ClvBytes taken = clv_take(bytes, size);
    memcpy(name, taken.at, taken.size);
    name[taken.size] = '\0';
}
