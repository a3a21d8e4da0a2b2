/* The commands that cast rays. */
#pragma once

#include "cli/cli.h"
#include "spatial/index.h"

bool clv_cli_compare(ClvCli *cli, GError **error);
bool clv_cli_trace(ClvCli *cli, GError **error);

/* Like clv_cli_choose(), among the indexes. */
bool clv_cli_choose_index(const char *option, const char *text, ClvIndexType *type, GError **error);
