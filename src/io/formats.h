/* Every kind of file that Cleave opens, chosen by extension. The menus, the command line
 * and the tests are made from this table. Any thread may call. */
#pragma once

#include "scene/problems.h"

typedef enum {
    CLV_UP_USUAL, /* the format's own: Y for models, Z for the rest */
    CLV_UP_Y,
    CLV_UP_Z,
} ClvUp;

typedef struct {
    ClvUp up;
} ClvOpenOptions;

/* What a reader is given. */
typedef struct {
    const char *path;
    const char *name;   /* for messages */
    const char *folder; /* where its relative paths start */
    GBytes *bytes;      /* with a NUL after them */
    const ClvOpenOptions *options;
    ClvJob *job;
} ClvSource;

/* What came out of a file. */
typedef struct {
    ClvScene *scene;
    ClvProblems notes; /* what the reader repaired, guessed or left out */
    bool native;       /* a .cleave file, which Save may write to */
} ClvOpened;

typedef struct {
    const char *title;      /* for gettext */
    const char *extensions; /* with their dots, and spaces between */
    /* Fills `opened`, whose scene is new and empty. */
    bool (*read)(const ClvSource *source, ClvOpened *opened, GError **error);
} ClvReader;

extern const ClvReader clv_readers[];
extern const size_t clv_n_readers;

/* `options` may be NULL. Clear `opened` even after a failure. */
bool clv_open(const char *path, const ClvOpenOptions *options, ClvJob *job, ClvOpened *opened,
              GError **error);
void clv_opened_clear(ClvOpened *opened);

/* Or NULL. */
const ClvReader *clv_reader_for(const char *path);

/* Between a Y-up file and our space. */
static inline ClvVec3 clv_from_y_up(ClvVec3 point)
{
    return clv_vec3(point.x, 0 - point.z, point.y);
}

static inline ClvVec3 clv_to_y_up(ClvVec3 point)
{
    return clv_vec3(point.x, point.z, 0 - point.y);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvOpened, clv_opened_clear)
