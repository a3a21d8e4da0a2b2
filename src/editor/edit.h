/* The edits that menus, keys and tools make to the selection. Each is one named step of the
 * history. Locked objects are left alone, and a refusal is told to the user. */
#pragma once

#include "editor/selection.h"

typedef struct _ClvWorkspace ClvWorkspace;

/* clv_document_commit(), which also makes triangles of polygons that the edit bent. */
bool clv_edit_commit(ClvWorkspace *workspace, ClvScene *scene, const char *name);
void clv_edit_commit_preview(ClvWorkspace *workspace, const char *name);

/* The same, and selects the objects that the edit added. */
bool clv_edit_commit_new(ClvWorkspace *workspace, ClvScene *scene, const char *name);

/* Says so if some of the selection is locked. */
void clv_edit_tell_of_locked(ClvWorkspace *workspace);

/* Of the selected corners, or else the selected objects. */
void clv_edit_transform(ClvWorkspace *workspace, ClvTransform transform, const char *name);

/* The same during a drag, whose release makes the step. Gives why it is refused, or null. */
const char *clv_edit_preview_transform(ClvWorkspace *workspace, ClvTransform transform,
                                       const char *name);

/* Turns, scales and so on about the pivot, at the selection's lowest height. */
void clv_edit_transform_about_pivot(ClvWorkspace *workspace, ClvTransform transform,
                                    const char *name);

/* Calls `change` on a copy of each selected object; it returns whether it changed anything. */
typedef bool ClvObjectChange(ClvObject *copy, const void *data);
void clv_edit_each(ClvWorkspace *workspace, ClvObjectChange *change, const void *data,
                   const char *name);

/* The same for one object, even a locked one. */
void clv_edit_object(ClvWorkspace *workspace, uint32_t id, ClvObjectChange *change,
                     const void *data, const char *name);

/* Why an edit would spoil a sound outline, or null. */
const char *clv_edit_new_fault(const ClvObject *before, const ClvObject *after);

void clv_edit_add_corner(ClvWorkspace *workspace, uint32_t id, uint32_t edge, ClvVec2 at);

/* An entry of the Edit menu. */
typedef struct {
    const char *name;
    bool (*applies)(ClvWorkspace *workspace); /* or null for always */
    void (*run)(ClvWorkspace *workspace, int variant);
    int variant;
} ClvEditCommand;

extern const ClvEditCommand clv_edit_commands[];
extern const size_t clv_n_edit_commands;

/* Runs the command if it applies. One on the selection is refused while a chore is under way. */
bool clv_edit_run(ClvWorkspace *workspace, const char *name);
