/* The tree, for other programs. docs/formats.md describes the files. */
#pragma once

#include "io/export.h"

bool clv_tree_write_json(const ClvExport *export, const char *path, GError **error);
