/* A workspace with no window, and a hand to work it. One pixel of its plan is one unit. */
#pragma once

#include "editor/workspace.h"
#include "support.h"

/* Members for clv_test_scene(). */
#define CLV_SQUARE(type, x0, y0, x1, y1, more)                                                     \
    "{'type': '" type "', 'outline': [[" #x0 ", " #y0 "], [" #x1 ", " #y0 "], [" #x1 ", " #y1      \
    "], [" #x0 ", " #y1 "]]" more "}"
#define CLV_HALL CLV_SQUARE("room", 0, 0, 512, 512, "")
#define CLV_PILLAR CLV_SQUARE("block", 64, 64, 192, 192, "")

/* Shows a scene of these objects, built, with the eye out of the way. It lasts until the case
 * ends. */
ClvWorkspace *clv_desk_new(const char *objects);

/* Runs the main loop until the condition holds, and fails after a minute. */
#define clv_desk_wait(condition)                                                                   \
    for (const int64_t since_ = g_get_monotonic_time(); !(condition);)                             \
    clv_desk_turn(since_, G_STRLOC ": " #condition)
void clv_desk_turn(int64_t since, const char *awaited);

/* Until no file is being read or written, no edit worked out, and no tree built. */
void clv_desk_settle(ClvWorkspace *desk);

void clv_desk_point(ClvWorkspace *desk, ClvPhase phase, double x, double y, ClvModifiers modifiers);
void clv_desk_click(ClvWorkspace *desk, double x, double y, ClvModifiers modifiers);
void clv_desk_double_click(ClvWorkspace *desk, double x, double y);

/* Presses and moves; a drag also lets go. */
void clv_desk_hold(ClvWorkspace *desk, ClvVec2 from, ClvVec2 to, ClvModifiers modifiers);
void clv_desk_drag(ClvWorkspace *desk, double x0, double y0, double x1, double y1);
void clv_desk_drag_with(ClvWorkspace *desk, ClvVec2 from, ClvVec2 to, ClvModifiers modifiers);
void clv_desk_type(ClvWorkspace *desk, const char *keys);

/* The viewport at the eye. */
ClvView clv_desk_view(ClvWorkspace *desk);

/* Presses where the viewport shows one point, and lets go where it shows the other. */
void clv_desk_sight(ClvWorkspace *desk, ClvVec3 from, ClvVec3 to, ClvModifiers modifiers);

/* The ids end with 0. */
#define clv_desk_select(desk, ...) clv_desk_select_ids(desk, (const uint32_t[]){__VA_ARGS__, 0})
void clv_desk_select_ids(ClvWorkspace *desk, const uint32_t *ids);

/* The command must apply. */
void clv_desk_run(ClvWorkspace *desk, const char *command);

static inline ClvScene *clv_desk_scene(ClvWorkspace *desk)
{
    return clv_document_settled_scene(desk->document);
}

static inline ClvSelection *clv_desk_selection(ClvWorkspace *desk)
{
    return clv_document_selection(desk->document);
}

/* By its place in the list. */
const ClvObject *clv_desk_object(ClvWorkspace *desk, uint32_t index);

/* These last until the case ends. */

/* The scene as it would be saved. */
const char *clv_desk_text(ClvWorkspace *desk);

/* The corners of an object from above, as "0,0 16,0 0,16". */
const char *clv_desk_corners(ClvWorkspace *desk, uint32_t index);

/* The ids in order, each selected one with an asterisk: "1 2* 3". */
const char *clv_desk_ids(ClvWorkspace *desk);

/* The name of the last step, or "". */
const char *clv_desk_step(ClvWorkspace *desk);

/* The last thing that the user was told, or "". Asking forgets it. */
const char *clv_desk_told(ClvWorkspace *desk);

/* Writes a PNG file of one colour in the test's folder. */
const char *clv_desk_image(const char *name, uint32_t color);
