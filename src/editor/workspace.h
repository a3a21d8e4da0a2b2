/* Everything that one window shows: the document, its file, the tools, the inspector and the eye.
 * Views read these fields, change them through the functions here and in the headers below, and
 * never call each other. Main thread only.
 *
 * Signals: "changed" (ClvChanges), "told" (a sentence for the user), "framed" (a ClvBox pointer
 * that the plan should show). */
#pragma once

#include "editor/chore.h"
#include "editor/document.h"
#include "editor/edit.h"
#include "editor/filing.h"
#include "editor/inspector.h"
#include "editor/tools.h"
#include "study/display.h"

#define CLV_TYPE_WORKSPACE (clv_workspace_get_type())
G_DECLARE_FINAL_TYPE(ClvWorkspace, clv_workspace, CLV, WORKSPACE, GObject)

/* How the user likes to move. The speeds are multiples of the usual ones. */
typedef struct {
    double look_speed, fly_speed;
    bool inverts_look;
} ClvHandling;

struct _ClvWorkspace {
    GObject parent;
    ClvDocument *document;
    ClvFiling filing;
    ClvChores chores;
    ClvTools tools;
    ClvInspector inspector;
    ClvOptions options;
    ClvHandling handling;
    ClvPose eye;
    ClvFindings findings; /* of the viewport's last frame; its report is the inspector's */
    double aspect;        /* of the viewport */
    double unit;          /* see clv_scene_guess_unit() */
    bool wants_view;      /* the next world chooses the eye */
    bool has_moved;       /* the eye is not where the scene put it */
};

ClvWorkspace *clv_workspace_new(void);

void clv_workspace_notify(ClvWorkspace *self, ClvChanges changes);
void clv_workspace_tell(ClvWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows another scene. With `keep_view` the eye, the options and the tools stay as they are. */
void clv_workspace_show(ClvWorkspace *self, ClvScene *scene, bool keep_view);

static inline ClvSelection *clv_workspace_selection(const ClvWorkspace *self)
{
    return clv_document_selection(self->document);
}

/* The eye whose frame is explained: the frozen one, if there is one. */
static inline ClvPose clv_workspace_studied_eye(const ClvWorkspace *self)
{
    return clv_option_is_on(&self->options, CLV_OPTION_FREEZE) ? self->inspector.frozen : self->eye;
}

/* What the viewport draws with. Around a frozen camera it looks on with the usual settings. */
ClvRenderOptions clv_workspace_render_options(const ClvWorkspace *self);

void clv_workspace_set_eye(ClvWorkspace *self, ClvPose eye);
void clv_workspace_set_option(ClvWorkspace *self, ClvOption option, double value);

/* Brings a box into view in the plan, and with `move_eye` in the viewport too. */
void clv_workspace_frame(ClvWorkspace *self, ClvBox box, bool move_eye);
void clv_workspace_frame_all(ClvWorkspace *self);

/* The selected objects, or failing that the selected node. */
void clv_workspace_frame_selection(ClvWorkspace *self);

void clv_workspace_travel(ClvWorkspace *self, ClvDirection direction);

/* Selects what a problem is about, and goes there. */
void clv_workspace_visit(ClvWorkspace *self, const ClvProblem *problem);

/* A face that a ray met. */
typedef struct {
    uint32_t fragment; /* of the world */
    double t;
    ClvVec3 point;
    const ClvObject *object; /* as the scene has it now; null if it is gone */
    ClvSideRef side;
} ClvSeen;

/* What the viewport, or the plan, shows along the ray. Picking also searches the scene for its
 * object. */
bool clv_workspace_cast(ClvWorkspace *self, const ClvRay *ray, ClvHit *hit);
bool clv_workspace_pick(ClvWorkspace *self, ClvRay ray, ClvSeen *seen);

/* Straight down through the heights that the plan shows. */
ClvRay clv_workspace_plan_ray(ClvWorkspace *self, ClvVec2 at);
