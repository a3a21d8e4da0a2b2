/* The libFuzzer target of the reader for files that end with EXTENSION. */
#include "io/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *copy = g_malloc0(size + 1);
    memcpy(copy, data, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(copy, size);
    g_auto(ClvOpened) opened = {0};
    g_autoptr(GError) error = NULL;
    const bool done =
        clv_open_bytes("/nonexistent/input." EXTENSION, bytes, NULL, NULL, &opened, &error);
    g_assert_true(done == (error == NULL));
    return 0;
}
