/* Where the files that come with the program are, whether it is installed or in its build folder.
 * They are found from the program's own path, so a prefix may be moved. */
#pragma once

/* `from_bin` is the path from the installed programs' folder, and `in_build` that from the top of
 * a build folder. The caller frees the result. */
char *clv_installed_path(const char *from_bin, const char *in_build);
