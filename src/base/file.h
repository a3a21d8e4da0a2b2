/* Reading a whole file, within the limit on its size. */
#pragma once

#include "base/error.h"

/* A NUL follows the bytes. The error names the file. Only regular files are read, since a scene
 * can name any path and a device or a pipe might never end. */
GBytes *clv_file_read(const char *path, GError **error);
