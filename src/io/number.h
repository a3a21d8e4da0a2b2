/* Numbers in files. They have a decimal point whatever the locale, and are exact both ways. */
#pragma once

#include <glib.h>

/* The shortest text that reads back as the same double, which must be finite. */
void clv_append_number(GString *text, double value);

/* Reads a finite decimal number at *cursor, and moves the cursor past it. */
bool clv_parse_number(const char **cursor, double *value);
