/* Numbers as people read and type them, in their own locale. */
#pragma once

#include <glib.h>

/* To a thousandth or to five figures, whichever is finer, with no trailing zeros. */
char *clv_format_number(double value);

/* Takes a decimal point or a decimal comma. */
bool clv_parse_typed(const char *text, double *value);
