#include "base/installed.h"

#include <glib.h>

/* A program in a build folder is at most this far below it. */
constexpr int BUILD_DEPTH = 4;

char *clv_installed_path(const char *from_bin, const char *in_build)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *folder = g_path_get_dirname(self ?: "/");
    g_autofree char *installed = g_canonicalize_filename(from_bin, folder);
    for (int i = 0; i < BUILD_DEPTH && !g_file_test(installed, G_FILE_TEST_EXISTS); i++) {
        g_autofree char *mark = g_build_filename(folder, "meson-info", nullptr);
        if (g_file_test(mark, G_FILE_TEST_IS_DIR))
            return g_build_filename(folder, in_build, nullptr);
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
    }
    return g_steal_pointer(&installed);
}
