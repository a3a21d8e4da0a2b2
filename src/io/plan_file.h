/* The plan as a picture. docs/exporting.md describes the files. */
#pragma once

#include "io/export.h"

bool clv_plan_write_svg(const ClvExport *export, const char *path, GError **error);
bool clv_plan_write_pdf(const ClvExport *export, const char *path, GError **error);
bool clv_plan_write_png(const ClvExport *export, const char *path, GError **error);
