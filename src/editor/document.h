/* A scene being edited, with its selection, its history and the world that was last built from it.
 * Main thread only. The signal "changed" carries ClvChanges. */
#pragma once

#include "editor/history.h"
#include "editor/selection.h"
#include "scene/problems.h"

#include <gio/gio.h>

typedef enum {
    CLV_CHANGED_SCENE = 1 << 0,
    CLV_CHANGED_HISTORY = 1 << 1, /* a step was made, undone or redone */
    CLV_CHANGED_SELECTION = 1 << 2,
    CLV_CHANGED_WORLD = 1 << 3,
    CLV_CHANGED_BUILD = 1 << 4, /* it began, ended or went stale */
    CLV_CHANGED_PROBLEMS = 1 << 5,
    CLV_CHANGED_DOCUMENT = (1 << 6) - 1,
    /* The rest come from the workspace. */
    CLV_CHANGED_FILE = 1 << 6,
    CLV_CHANGED_EYE = 1 << 7,
    CLV_CHANGED_OPTIONS = 1 << 8,
    CLV_CHANGED_TOOL = 1 << 9,     /* which one, or its settings */
    CLV_CHANGED_POINTER = 1 << 10, /* what the tool shows under the pointer */
    CLV_CHANGED_TREE = 1 << 11,    /* which tree is inspected */
    CLV_CHANGED_PLACE = 1 << 12,   /* the selected node, cell or fragment */
    CLV_CHANGED_MARKS = 1 << 13,   /* what the inspector draws in the views */
    CLV_CHANGED_TIMELINE = 1 << 14,
    CLV_CHANGED_FRAME = 1 << 15, /* the viewport drew one */
    CLV_CHANGED_ALL = (1 << 16) - 1,
} ClvChanges;

#define CLV_TYPE_DOCUMENT (clv_document_get_type())
G_DECLARE_FINAL_TYPE(ClvDocument, clv_document, CLV, DOCUMENT, GObject)

ClvDocument *clv_document_new(void);

/* Starts afresh with another scene: no history, no selection and no world. */
void clv_document_reset(ClvDocument *self, ClvScene *scene);

/* What views show: a preview if there is one. */
ClvScene *clv_document_scene(ClvDocument *self);

/* The scene as of the last step, which is what is saved. */
ClvScene *clv_document_settled_scene(ClvDocument *self);

/* Edits are transactions. Change the copy that _begin() gives, and hand it to _commit() for one
 * named step, or to _preview() to show it in the meantime. A drag begins anew at each motion.
 * Both take over the reference, and are false if the scene would pass a limit. */
ClvScene *clv_document_begin(ClvDocument *self);
bool clv_document_preview(ClvDocument *self, ClvScene *scene);
bool clv_document_commit(ClvDocument *self, ClvScene *scene, const char *name);
void clv_document_cancel_preview(ClvDocument *self);

const ClvHistory *clv_document_history(ClvDocument *self);

/* A step that brings objects back selects them. */
void clv_document_travel(ClvDocument *self, ClvDirection direction);

/* After changing it, call clv_document_selection_changed(). */
ClvSelection *clv_document_selection(ClvDocument *self);
void clv_document_selection_changed(ClvDocument *self);

/* The selection in the scene that views show, and in the settled one. Each is worked out once, and
 * lasts until the selection or the scene changes. */
const ClvSelected *clv_document_selected(ClvDocument *self);
const ClvSelected *clv_document_settled_selected(ClvDocument *self);

/* Shows a texture's file as it is now, in every state of the history. It is not an edit. */
void clv_document_reload_texture(ClvDocument *self, const char *path);

/* Null until the first build has ended. */
ClvWorld *clv_document_world(ClvDocument *self);

/* clv_world_start_pose() of the first world since the reset. */
ClvPose clv_document_start_pose(ClvDocument *self);

/* Whether the world is of an older scene, with no build on its way. */
bool clv_document_is_stale(ClvDocument *self);
bool clv_document_is_building(ClvDocument *self);

/* Why the last build failed, or null. */
const char *clv_document_build_error(ClvDocument *self);
const ClvJob *clv_document_build_job(ClvDocument *self);

/* Whether each edit starts a build; at first it does. */
void clv_document_set_live(ClvDocument *self, bool live);
void clv_document_rebuild(ClvDocument *self);
void clv_document_stop_building(ClvDocument *self);

/* Those of the world; they follow it shortly. */
const ClvProblems *clv_document_problems(ClvDocument *self);
