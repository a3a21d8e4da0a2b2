/* Tells when files change on disk, once each has been quiet for a moment. Main thread only. */
#pragma once

#include <glib.h>

typedef struct ClvWatch ClvWatch;
typedef void ClvWatchFunc(void *data, const char *path);

ClvWatch *clv_watch_new(ClvWatchFunc *changed, void *data);
void clv_watch_free(ClvWatch *watch);

/* `path` is absolute, and need not exist yet. Adding it again does nothing. */
void clv_watch_add(ClvWatch *watch, const char *path);
void clv_watch_reset(ClvWatch *watch);
