#include "base/file.h"

#include "base/limits.h"

#include <errno.h>
#include <glib/gstdio.h>

static bool check_readable(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return clv_fail(error, CLV_ERROR_IO, "%s: %s", name, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return clv_fail(error, CLV_ERROR_IO, _("%s: not a regular file"), name);
    if (status.st_size > CLV_MAX_FILE_BYTES)
        return clv_fail(error, CLV_ERROR_LIMIT, _("%s: larger than the limit of %d MiB"), name,
                        CLV_MAX_FILE_BYTES >> 20);
    return true;
}

GBytes *clv_file_read(const char *path, GError **error)
{
    char *contents;
    gsize size;
    if (!check_readable(path, error) || !g_file_get_contents(path, &contents, &size, error))
        return nullptr;
    return g_bytes_new_take(contents, size);
}
