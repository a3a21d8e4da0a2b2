/* Which tree is inspected, what is selected in it, and what the views show of that. */
#pragma once

#include "editor/document.h"
#include "editor/refiling.h"
#include "editor/subject.h"
#include "study/options.h"
#include "study/timeline.h"

typedef struct _ClvWorkspace ClvWorkspace;

/* A timeline, and all that it borrows. Shared by reference count and immutable. */
typedef struct {
    ClvTimeline *timeline;
    ClvSubject *subject;
    ClvFrameReport *report; /* or null */
    ClvProbe *probe;        /* or null */
} ClvPlay;

typedef struct {
    ClvSubject *subject;   /* null until there is a world */
    uint32_t file_serial;  /* grows with each file that is shown */
    ClvTreeSize before;    /* the tree before the last edit */
    bool was_settled;      /* the subject is not of a drag's preview */
    ClvPlace place;        /* the selected one */
    uint32_t fragment;     /* a selected one of that place, or CLV_NO_FRAGMENT */
    uint32_t awaited_node; /* to select once the chosen tree is built, or 0 */
    ClvPlace hover;
    ClvPlace eye; /* the cell that holds it */

    ClvWorker *indexer;
    ClvIndexSettings indexed; /* what it was last asked for */
    ClvWorker *refiler;
    ClvRefiling refiling;

    ClvPlay *play; /* null if no story is chosen */
    int story;
    uint32_t step; /* it may be past the end; see clv_playback_step() */
    bool has_ray;
    ClvRay ray;

    ClvPose frozen;
    uint64_t view_serial; /* grows whenever the studied frame would differ */
    uint64_t report_serial;
    ClvFrameReport *report; /* of that frame, or null */
} ClvInspector;

void clv_inspector_init(ClvWorkspace *workspace);
void clv_inspector_clear(ClvInspector *inspector);

/* Another file is coming. */
void clv_inspector_forget(ClvWorkspace *workspace);

/* Keeps up with the rest of the workspace, and gives the changes with its own added. */
ClvChanges clv_inspector_follow(ClvWorkspace *workspace, ClvChanges changes);

/* Whether the tree is on screen, so that clicks reveal nodes and the views mark them. */
bool clv_inspector_is_shown(const ClvWorkspace *workspace);

/* There must be a subject. */
const ClvNames *clv_inspector_names(ClvWorkspace *workspace);

/* The eye as the viewport's projection has it. */
ClvEye clv_inspector_eye(const ClvWorkspace *workspace);

void clv_inspector_select(ClvWorkspace *workspace, ClvPlace place, uint32_t fragment);
void clv_inspector_select_fragment(ClvWorkspace *workspace, uint32_t fragment);
void clv_inspector_hover(ClvWorkspace *workspace, ClvPlace place);

/* These are false, and do nothing, if there is no such node. */
bool clv_inspector_select_node(ClvWorkspace *workspace, uint32_t node);
bool clv_inspector_select_parent(ClvWorkspace *workspace);
bool clv_inspector_select_child(ClvWorkspace *workspace, uint32_t slot);

/* Selects the upright fragment within reach of a point of the plan, or else the cell there. */
void clv_inspector_reveal_at(ClvWorkspace *workspace, ClvVec2 at, double reach);

/* Selects what a ray met; `fragment` is the world's, or CLV_NO_FRAGMENT. */
void clv_inspector_reveal_hit(ClvWorkspace *workspace, const ClvRay *ray, uint32_t fragment);

/* Selects an object's side in the editor, and shows it in the plan. */
void clv_inspector_show_object(ClvWorkspace *workspace, uint32_t id, uint32_t side);

/* What the file numbers: bit n is ClvItemKind n. */
unsigned clv_inspector_findable(const ClvWorkspace *workspace);

/* Goes to one of those; false if the file has none with that number. */
bool clv_inspector_find(ClvWorkspace *workspace, ClvItem item);

/* The face of the world that is selected, in the tree or in the editor; or CLV_NO_FACE. */
uint32_t clv_inspector_face(ClvWorkspace *workspace);

/* The tree's size in a line, with what the last edit did to it; null if there is no tree. */
char *clv_inspector_summary(ClvWorkspace *workspace);

/* Around what is selected; empty if nothing is. */
ClvBox clv_inspector_bounds(ClvWorkspace *workspace);

/* Brings that into both views. */
void clv_inspector_frame(ClvWorkspace *workspace);
