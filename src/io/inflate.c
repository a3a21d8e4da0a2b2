#include "io/zip.h"

#define ZLIB_CONST
#include <zlib.h>

constexpr int FIRST_BYTES = 4096;

GBytes *clv_inflate(ClvBytes stream, GError **error)
{
    const uint64_t limit = MIN(clv_unpacked_limit(stream.size), CLV_MAX_UNPACKED_ENTRY);
    z_stream state = {.next_in = stream.at, .avail_in = stream.size};
    g_autoptr(GByteArray) result = g_byte_array_new();
    int status = inflateInit(&state);
    while (status == Z_OK && state.total_out <= limit) {
        g_byte_array_set_size(result, MIN(2 * state.total_out + FIRST_BYTES, limit + 1));
        state.next_out = result->data + state.total_out;
        state.avail_out = result->len - state.total_out;
        status = inflate(&state, Z_NO_FLUSH);
    }
    g_byte_array_set_size(result, state.total_out);
    inflateEnd(&state);
    if (status == Z_STREAM_END)
        return g_byte_array_free_to_bytes(g_steal_pointer(&result));
    if (status == Z_OK)
        g_set_error(error, CLV_ERROR, CLV_ERROR_LIMIT, _("it unpacks to more than the limit"));
    else
        g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID, _("its compressed data is damaged"));
    return nullptr;
}
