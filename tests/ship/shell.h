/* Runs commands as a user would type them. */
#pragma once

#include "support.h"

/* Runs a script with `bash -e` in the test's folder, with the built programs first on the PATH.
 * `json` is left null. The result lasts until the case ends. A signal fails the test. */
ClvTestRun clv_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, but it must succeed. Gives its standard output. */
#define clv_shell_output(...) clv_shell_check(clv_shell(__VA_ARGS__), G_STRLOC)
const char *clv_shell_check(ClvTestRun run, const char *place);
