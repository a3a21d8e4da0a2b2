/* Drafts of unsaved work, kept in the user's state folder and offered after a crash.
 * A running program holds a lock on each of its drafts, so a draft without one is an orphan. */
#pragma once

#include "scene/scene.h"

typedef struct ClvDraft ClvDraft;

/* Called on the main thread when a draft could not be written. */
typedef void ClvDraftFailed(void *data, const char *reason);

/* Makes no file until there is something to keep. */
ClvDraft *clv_draft_new(ClvDraftFailed *failed, void *data);

/* Removes the draft, after waiting for a write that is under way. */
void clv_draft_free(ClvDraft *draft);

/* Writes the scene in the background within a few seconds. `origin` is its file, or null. */
void clv_draft_keep(ClvDraft *draft, ClvScene *scene, const char *origin);

/* There is no unsaved work any more. */
void clv_draft_drop(ClvDraft *draft);

typedef struct {
    char *path;   /* a .cleave file */
    char *origin; /* or null */
    GDateTime *time;
} ClvOrphan;

/* An array of ClvOrphan that frees them. */
GPtrArray *clv_drafts_find_orphans(void);
void clv_drafts_remove(const char *path);

/* Makes an orphan this draft's own file, so that the work is never without one. */
void clv_draft_adopt(ClvDraft *draft, const char *path);
