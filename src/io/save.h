/* Writing a file so that a failure or a crash leaves the old one whole. */
#pragma once

#include "base/error.h"

/* Writes through symbolic links, and keeps the old file's permissions. */
bool clv_save_bytes(const char *path, const void *bytes, size_t size, GError **error);

/* These two free what they are given. */
bool clv_save_text(const char *path, GString *text, GError **error);
bool clv_save_encoded(const char *path, GBytes *bytes, GError **error);
