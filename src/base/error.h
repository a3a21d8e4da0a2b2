/* The error domain, and gettext for every file that words a message. */
#pragma once

#include "config.h"

#include <glib.h>
#include <glib/gi18n-lib.h>

#define CLV_ERROR (clv_error_quark())

typedef enum {
    CLV_ERROR_INVALID,   /* the input is wrong; the message names the place and the cause */
    CLV_ERROR_LIMIT,     /* the input is past a limit in base/limits.h */
    CLV_ERROR_IO,        /* a file could not be read or written */
    CLV_ERROR_CANCELLED, /* the user asked for it, so there is nothing to report */
} ClvError;

GQuark clv_error_quark(void);

/* Sets *error and returns false, so that a caller can `return clv_fail(...)`. */
#define clv_fail(error, code, ...) (g_set_error(error, CLV_ERROR, code, __VA_ARGS__), false)

/* Call once, first thing in main(). */
void clv_init(void);
