/* The workspace's file: opening, saving and exporting in the background, and keeping a draft. */
#pragma once

#include "editor/drafts.h"
#include "editor/watch.h"
#include "editor/worker.h"
#include "io/export.h"

typedef struct _ClvWorkspace ClvWorkspace;

/* Called once, unless the workspace goes or the work is cancelled. `error` is null on success. */
typedef void ClvDone(void *data, const GError *error);

typedef enum {
    CLV_OPEN_FILE,
    CLV_OPEN_SAMPLE, /* `bytes` stand for a file that cannot be saved to */
    CLV_OPEN_AGAIN,  /* the same file, keeping the view */
    CLV_OPEN_DRAFT,  /* unsaved work, whose own file is `origin` */
    CLV_OPEN_IMPORT, /* adds to the scene */
} ClvOpenMode;

typedef struct {
    ClvOpenMode mode;
    const char *path, *origin;
    GBytes *bytes;
    ClvOpenOptions options;
} ClvOpenRequest;

typedef struct ClvErrand ClvErrand;

typedef struct {
    char *path;            /* what was opened or last saved; null for a new scene or a sample */
    char *title;           /* its name for people, or null */
    bool can_save;         /* to `path`, which is never another program's format */
    char *stamp;           /* tells whether another program has written to it since */
    ClvOpened opened;      /* all but its scene */
    GStrv resources;       /* that were given for this file */
    GStrv users_resources; /* for every file */
    bool imports;          /* the last request was to */
    ClvUp up;
    uint64_t saved_state;
    uint64_t generation; /* counts the scenes that it has held */
    bool recovered;      /* it differs from its file whatever the history says */
    ClvDraft *draft;
    ClvWatch *watch;
    ClvWorker *reader, *writer;
    ClvErrand *reading; /* waiting for the reader */
    GQueue writing;     /* ClvErrand, waiting for the writer */
} ClvFiling;

void clv_filing_init(ClvWorkspace *workspace);
void clv_filing_clear(ClvFiling *filing);

/* The window is gone: ends the work, so that no ClvDone is called, removes the draft, and remembers
 * the viewpoint. */
void clv_filing_close(ClvWorkspace *workspace);

void clv_filing_new_scene(ClvWorkspace *workspace);

/* The history moved. */
void clv_filing_note_edit(ClvWorkspace *workspace);

/* A chore began or ended. The scene counts as modified meanwhile, and saves wait for it. */
void clv_filing_note_chore(ClvWorkspace *workspace);

bool clv_filing_is_modified(ClvWorkspace *workspace);

/* A failure leaves the open scene as it is. Only the newest request is served. */
void clv_filing_open(ClvWorkspace *workspace, const ClvOpenRequest *request, ClvDone *done,
                     void *data);

/* Opens the same file again, with another of its maps and more resources, if they are not null. */
void clv_filing_reopen(ClvWorkspace *workspace, const char *map, const char *resource,
                       ClvDone *done, void *data);

/* Fails with G_IO_ERROR_WRONG_ETAG if another program has changed the scene's own file, unless
 * `overwrite` is set. */
void clv_filing_save(ClvWorkspace *workspace, const char *path, bool overwrite, ClvDone *done,
                     void *data);

/* Runs `write` in the background, in turn with saves. It takes over `task`. */
typedef bool ClvWriteFunc(void *task, const char *path, ClvJob *job, GError **error);
void clv_filing_write(ClvWorkspace *workspace, const char *path, ClvWriteFunc *write, void *task,
                      GDestroyNotify free_task, ClvDone *done, void *data);
