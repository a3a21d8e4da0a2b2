/* The paths by which one file names another. Results are newly allocated. */
#pragma once

#include <glib.h>

/* Absolute, with symbolic links followed. The file itself need not exist. */
char *clv_path_resolve(const char *path);

/* The folder that a file's relative paths start from. */
char *clv_path_folder_of(const char *path);

/* From an absolute folder to an absolute path. Any other path stays as it is. */
char *clv_path_relative(const char *folder, const char *path);

/* Finds a file that was named on another computer: with backslashes, in other letter case, or by a
 * path of which only the end exists here. If there is none, gives where it was expected, which for
 * a path with a drive letter is that path. */
char *clv_path_find(const char *folder, const char *name);

/* Without regard to case; `extension` includes its dot. */
bool clv_path_has_extension(const char *path, const char *extension);

/* The path up to its extension. */
char *clv_path_stem(const char *path);

/* The folder beside an exported file in which its textures go. */
char *clv_path_of_textures(const char *path);
