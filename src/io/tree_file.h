/* The tree, for other programs and for people. docs/exporting.md describes the files. */
#pragma once

#include "io/export.h"

bool clv_tree_write_json(const ClvExport *export, const char *path, GError **error);
bool clv_tree_write_header(const ClvExport *export, const char *path, GError **error);
bool clv_tree_write_dot(const ClvExport *export, const char *path, GError **error);
bool clv_tree_write_svg(const ClvExport *export, const char *path, GError **error);
