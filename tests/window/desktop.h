/* What the harness's files share. */
#pragma once

#include "ui.h"

/* Null if the call fails, as it does on a widget that has just gone. Takes over `parameters`. */
GVariant *clv_ui_call(const char *owner, const char *path, const char *interface,
                      const char *method, GVariant *parameters);

/* The active window's object on the bus, or null if it is a dialog. The caller frees it. */
char *clv_ui_window_path(void);

static inline const char *clv_ui_keep(char *text)
{
    g_test_queue_free(text);
    return text;
}
