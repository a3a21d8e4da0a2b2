/* Every kind of file that Cleave opens, chosen by extension. The menus, the command line
 * and the tests are made from this table. Any thread may call. */
#pragma once

#include "io/stored.h"

typedef enum {
    CLV_UP_USUAL, /* the file's own; else Z for STL and PLY, and Y for other models */
    CLV_UP_Y,
    CLV_UP_Z,
} ClvUp;

typedef struct {
    ClvUp up;
    double scale;    /* of a model; 0 for 1 */
    const char *map; /* which of a WAD's or an archive's, in any case; null for the first */
    /* IWADs, texture WADs, archives, palettes and folders, of which the later win. The list ends
     * with null, or is null. */
    const char *const *resources;
    bool without_stored; /* saves the time of reading the file's own tree */
} ClvOpenOptions;

/* What is missing, and could be given among the resources. */
typedef enum {
    CLV_WANTS_IWAD = 1,
    CLV_WANTS_PALETTE = 2,
    CLV_WANTS_TEXTURES = 4,
} ClvWants;

/* The kind of a note on what the file has and Cleave does not show. It is no fault of the file. */
#define CLV_LEFT_OUT "left-out"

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
    ClvProblems notes;     /* what the reader repaired, guessed or left out */
    bool native;           /* a .cleave file, which Save may write to */
    GStrv maps;            /* of a WAD or an archive, even if the chosen one failed; else null */
    const char *map;       /* the one of `maps` that was opened */
    unsigned wants;        /* ClvWants */
    ClvOrigins *origins;   /* where the objects came from, or null */
    ClvStoredTree *stored; /* the file's own tree, or null; a damaged one is among the notes */
} ClvOpened;

typedef struct {
    const char *title;      /* for gettext */
    const char *extensions; /* with their dots, and spaces between */
    /* Fills `opened`, whose scene is new and empty. */
    bool (*read)(const ClvSource *source, ClvOpened *opened, GError **error);
    bool is_model; /* it gives only meshes, and takes an up axis and a scale */
} ClvReader;

extern const ClvReader clv_readers[];
extern const size_t clv_n_readers;

/* `options` may be null. Clear `opened` even after a failure. */
bool clv_open(const char *path, const ClvOpenOptions *options, ClvJob *job, ClvOpened *opened,
              GError **error);

/* The same, with `bytes` in place of the file's own unless they are null. A NUL follows them.
 * The models that a child process reads still come from the path. */
bool clv_open_bytes(const char *path, GBytes *bytes, const ClvOpenOptions *options, ClvJob *job,
                    ClvOpened *opened, GError **error);
void clv_opened_clear(ClvOpened *opened);

/* Or null. */
const ClvReader *clv_reader_for(const char *path);

/* For readers: takes over `maps`, and gives the number of the one that the options choose. */
bool clv_choose_map(const ClvSource *source, ClvOpened *opened, GStrv maps, uint32_t *chosen,
                    GError **error);

/* For readers: sets an error that begins with the file's name, and returns false. */
#define clv_source_fail(source, error, ...)                                                        \
    (g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID, __VA_ARGS__),                                \
     g_prefix_error(error, "%s: ", (source)->name), false)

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
