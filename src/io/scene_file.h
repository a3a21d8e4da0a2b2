/* The .cleave file. docs/formats.md describes it. */
#pragma once

#include "io/export.h"

bool clv_scene_read(const ClvSource *source, ClvOpened *opened, GError **error);
bool clv_scene_write(const ClvExport *export, const char *path, GError **error);

/* Textures are named relative to `folder`, or by absolute path if that is null. */
GString *clv_scene_to_text(const ClvScene *scene, const char *folder);

/* Reads the text of a scene whose textures have absolute paths, as on the clipboard. */
ClvScene *clv_scene_from_text(const char *text, GError **error);

/* Whether its numbers are within what the reader takes. The object must have been measured. */
bool clv_object_fits_file(const ClvObject *object);
