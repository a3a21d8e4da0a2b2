/* Which tree is inspected, what is selected in it, and what the views show of that. */
#pragma once

#include "editor/document.h"
#include "editor/subject.h"
#include "study/marks.h"

typedef struct _ClvWorkspace ClvWorkspace;

typedef struct {
    ClvSubject *subject; /* NULL until there is a world */
    ClvPlace place;      /* the selected one */
    uint32_t fragment;   /* a selected one of that place, or CLV_NO_FRAGMENT */
    ClvPlace hover;
    ClvPlace eye; /* the cell that holds it */
    bool shown;   /* the tree is on screen, so clicks reveal nodes and the views mark them */
} ClvInspector;

void clv_inspector_init(ClvWorkspace *workspace);
void clv_inspector_clear(ClvInspector *inspector);

/* Another file is coming. */
void clv_inspector_forget(ClvWorkspace *workspace);

/* Keeps up with the rest of the workspace, and gives the changes with its own added. */
ClvChanges clv_inspector_follow(ClvWorkspace *workspace, ClvChanges changes);

void clv_inspector_set_shown(ClvWorkspace *workspace, bool shown);
void clv_inspector_select(ClvWorkspace *workspace, ClvPlace place, uint32_t fragment);
void clv_inspector_hover(ClvWorkspace *workspace, ClvPlace place);

/* These are false, and do nothing, if there is no such node. */
bool clv_inspector_select_node(ClvWorkspace *workspace, uint32_t node);
bool clv_inspector_select_parent(ClvWorkspace *workspace);
bool clv_inspector_select_child(ClvWorkspace *workspace, uint32_t slot);

/* Selects the upright fragment within reach of a point of the plan, or else the cell there. */
void clv_inspector_reveal_at(ClvWorkspace *workspace, ClvVec2 at, double reach);

/* Selects what a ray met; `fragment` is the world's, or CLV_NO_FRAGMENT. */
void clv_inspector_reveal_hit(ClvWorkspace *workspace, const ClvRay *ray, uint32_t fragment);

/* The tree's size in a line; NULL if there is no tree. */
char *clv_inspector_summary(ClvWorkspace *workspace);

/* Around what is selected; empty if nothing is. */
ClvBox clv_inspector_bounds(ClvWorkspace *workspace);

typedef enum {
    CLV_IN_PLAN,
    CLV_IN_VIEWPORT,
} ClvPane;

/* Fills empty marks with all that a pane shows over the scene, the selection included. */
void clv_inspector_mark(ClvWorkspace *workspace, ClvPane pane, ClvMarks *marks);
