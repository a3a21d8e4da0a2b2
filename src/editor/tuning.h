/* Edits to how the scene's tree is built, and to the lesson that it teaches. Each is a step. */
#pragma once

#include "bsp/explain.h"
#include "editor/workspace.h"

/* All but the pins. */
void clv_tuning_set(ClvWorkspace *workspace, ClvBspSettings settings);

/* Its own weights come with it. */
void clv_tuning_set_splitter(ClvWorkspace *workspace, ClvSplitter splitter);

/* Whether the inspected tree is ours and up to date, so that its paths can be pinned. */
bool clv_tuning_can_pin(ClvWorkspace *workspace);

/* Makes the candidate the splitter of a place, and pins the nodes above it as they are. Pins below
 * it go, since their paths would mean something else. CLV_NOWHERE stands for the root. */
void clv_tuning_pin(ClvWorkspace *workspace, ClvPlace place, ClvCandidate splitter);

/* The same for a face of the world, which is refused if it does not reach the place. */
void clv_tuning_pin_face(ClvWorkspace *workspace, uint32_t face, ClvPlace place);

/* Removes the place's pin and those below it; CLV_NOWHERE removes all. */
void clv_tuning_unpin(ClvWorkspace *workspace, ClvPlace place);

bool clv_tuning_is_pinned(const ClvSubject *subject, uint32_t node);

/* Saves the note with the view and the timeline as they are now. An empty note ends the lesson. */
void clv_tuning_set_lesson(ClvWorkspace *workspace, const char *note);
