#include "io/paths.h"

#include <stdlib.h>
#include <string.h>

constexpr int MAX_LINKS = 40;

char *clv_path_resolve(const char *path)
{
    /* realpath() gives up on a link whose target is still to be written. */
    g_autofree char *target = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, nullptr);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target =
            g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, nullptr);
    }
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);
    g_autofree char *real_folder = realpath(folder, nullptr);
    return real_folder ? g_canonicalize_filename(name, real_folder)
                       : g_canonicalize_filename(target, nullptr);
}

char *clv_path_folder_of(const char *path)
{
    g_autofree char *resolved = clv_path_resolve(path);
    return g_path_get_dirname(resolved);
}

char *clv_path_relative(const char *folder, const char *path)
{
    if (!g_path_is_absolute(path))
        return g_strdup(path);
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(path + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && to[shared + 1] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *relative = g_string_new(nullptr);
    for (size_t i = shared; from[i]; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return g_string_free(g_string_append(relative, rest), FALSE);
}

/* Of entries that differ only in case, the exact one wins, and then the first by name. */
static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, nullptr);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    g_autofree char *best = nullptr;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, name) == 0 && (!best || strcmp(entry, best) < 0)) {
            g_free(best);
            best = g_strdup(entry);
        }
    }
    return best ? g_build_filename(folder, best, nullptr) : nullptr;
}

static char *find_parts(const char *folder, char *const *parts)
{
    g_autofree char *path = g_strdup(folder);
    for (; path && *parts; parts++) {
        g_autofree char *parent = g_steal_pointer(&path);
        path = find_entry(parent, *parts);
    }
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? g_canonicalize_filename(path, nullptr)
               : nullptr;
}

char *clv_path_find(const char *folder, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *expected = g_canonicalize_filename(slashed, folder);
    if (g_file_test(expected, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&expected);
    g_auto(GStrv) parts = g_strsplit(slashed, "/", 64);
    for (char **end = parts; *end; end++) {
        char *found = find_parts(folder, end);
        if (found)
            return found;
    }
    const bool has_drive = g_ascii_isalpha(slashed[0]) && g_str_has_prefix(slashed + 1, ":/");
    return has_drive ? g_steal_pointer(&slashed) : g_steal_pointer(&expected);
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

bool clv_path_has_extension(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(extension_of(path), extension) == 0;
}

char *clv_path_stem(const char *path)
{
    return g_strndup(path, extension_of(path) - path);
}

char *clv_path_of_textures(const char *path)
{
    g_autofree char *resolved = clv_path_resolve(path);
    g_autofree char *stem = clv_path_stem(resolved);
    return g_strconcat(stem, "-textures", nullptr);
}
