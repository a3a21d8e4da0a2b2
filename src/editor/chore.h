/* An edit that is slow when it is large. It is then worked out in the background, one at a time,
 * and again if the scene has been edited meanwhile. */
#pragma once

#include "editor/worker.h"
#include "scene/scene.h"

typedef struct _ClvWorkspace ClvWorkspace;

typedef struct {
    const char *name; /* of the step; translated, static */
    /* On any thread. Gives the edited scene, or null with what to tell the user. */
    ClvScene *(*make)(const ClvScene *before, const void *data, ClvJob *job, GError **error);
    void *data;
    GDestroyNotify free;
    bool selects_new; /* the objects that it adds, with the tool that moves them */
} ClvChore;

typedef struct ClvAttempt ClvAttempt;

typedef struct {
    ClvWorker *worker;
    ClvAttempt *waiting; /* for the worker */
    const char *name;    /* of the last chore that it was given */
} ClvChores;

void clv_chores_init(ClvWorkspace *workspace);
void clv_chores_clear(ClvChores *chores);

/* Takes over the chore's data. `size` is about how many objects or sides it works through; a small
 * chore is done before this returns. */
void clv_chore_run(ClvWorkspace *workspace, ClvChore chore, uint64_t size);

/* True, and tells the user, if one is under way. Keys pressed meanwhile may be meant for its
 * result. */
bool clv_chore_holds_up(ClvWorkspace *workspace);

/* False if none was under way. */
bool clv_chore_cancel(ClvWorkspace *workspace);
