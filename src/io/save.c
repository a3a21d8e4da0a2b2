#include "io/save.h"

#include "io/paths.h"

#include <errno.h>
#include <glib/gstdio.h>

static bool refuse(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    return clv_fail(error, CLV_ERROR_IO, _("Cannot write %s: %s"), name, reason);
}

bool clv_save_bytes(const char *path, const void *bytes, size_t size, GError **error)
{
    /* The new file is renamed over the old, which would replace a link, a device or a file that
     * its owner has protected. */
    g_autofree char *target = clv_path_resolve(path);
    GStatBuf old;
    const bool exists = g_stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return refuse(path, _("not a regular file"), error);
    if (exists && g_access(target, W_OK) != 0)
        return refuse(path, g_strerror(errno), error);

    const int mode = exists ? (int)(old.st_mode & 0777) : 0666;
    g_autoptr(GError) cause = nullptr;
    if (!g_file_set_contents_full(target, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode, &cause))
        return refuse(path, cause->message, error);
    if (exists) {
        /* Only root may give a file away; others can still keep its group. */
        if (chown(target, old.st_uid, old.st_gid) != 0 && chown(target, -1, old.st_gid) != 0)
            g_debug("%s now belongs to its last writer", target);
        g_chmod(target, mode);
    }
    return true;
}

bool clv_save_text(const char *path, GString *text, GError **error)
{
    return clv_save_encoded(path, g_string_free_to_bytes(text), error);
}

bool clv_save_encoded(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) owned = bytes;
    return clv_save_bytes(path, g_bytes_get_data(owned, nullptr), g_bytes_get_size(owned), error);
}
