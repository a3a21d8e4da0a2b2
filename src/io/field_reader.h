/* Reads the tables of io/scene_fields.h from JSON, and words the errors. Private to src/io.
 * Keys are removed as they are read, so what is left in the end is unknown. */
#pragma once

#include "io/formats.h"
#include "io/scene_fields.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    const ClvSource *source;
    GString *place;        /* such as "objects[2]" */
    GHashTable *materials; /* name → number + 1 */
    GHashTable *textures;  /* by path or stock name, so that each is decoded once */
    GError **error;
} ClvFieldReader;

/* Sets the error, naming the file, the place and `key`, which may be null. Returns false. */
bool clv_reader_fail(const ClvFieldReader *reader, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Removes a member and gives it to the caller; null if there is none. */
json_t *clv_reader_take(json_t *object, const char *key);

bool clv_reader_number(const ClvFieldReader *reader, const char *key, const json_t *json,
                       double min, double max, double *number);
bool clv_reader_whole(const ClvFieldReader *reader, const char *key, const json_t *json, double min,
                      double max, uint32_t *number);

bool clv_reader_fields(const ClvFieldReader *reader, const ClvField *fields, json_t *object,
                       void *record);

/* Fails if the object has keys left. */
bool clv_reader_finish(const ClvFieldReader *reader, const char *key, json_t *object);
