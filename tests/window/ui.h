/* Drives the real program on a private X server and session bus, as a person would.
 *
 * Input goes to the active window, and each call returns once the program has taken it. Builds,
 * frames, saves and dialogs come later, so wait for their results with clv_ui_wait(). Points are
 * pixels of the screen. A failure leaves failure.png in the current folder, and prints the widgets.
 */
#pragma once

#include "pictures.h"
#include "support.h"

#include <gio/gio.h>

/* Call in place of clv_test_init(). */
void clv_ui_init(int *argc, char ***argv);

/* Tries the condition until it holds. It fails after a minute, or if the program crashes. */
#define clv_ui_wait(condition)                                                                     \
    for (const int64_t since_ = g_get_monotonic_time(); !(condition);)                             \
    clv_ui_pause(since_, G_STRLOC ": " #condition)
void clv_ui_pause(int64_t since, const char *awaited);

/* Waits until the program has rested for a few frames. Prefer a condition where there is one. */
void clv_ui_settle(void);

/* The program. */

/* Runs it in the test's folder, on a file or with null on nothing, and waits for a window. */
void clv_ui_start(const char *file);

/* Closes every window; none may have unsaved work. Then as clv_ui_await_exit(). */
void clv_ui_quit(void);

/* It must end by itself with status 0, which rules out criticals and sanitizers' reports. */
void clv_ui_await_exit(void);
void clv_ui_kill(void);

/* Holds it still while the keys are pressed, so that it takes them all before any other work. */
void clv_ui_keys_at_once(const char *keys);

/* Starts it on a copy of a lesson, named lesson.cleave, and waits for the tree. */
void clv_ui_start_lesson(const char *name);

/* Actions, such as "win.select-node(3)", "win.tool::room" or "app.new". */

void clv_ui_action(const char *detailed_name);
bool clv_ui_action_is_enabled(const char *name);

/* As g_variant_print() gives it. Strings here last until the case ends. */
const char *clv_ui_action_state(const char *name);

/* Windows. */

/* Of the active window, or "". */
const char *clv_ui_title(void);

/* Waits for a window whose title matches the regular expression, and makes it the active one. */
void clv_ui_focus(const char *title);

/* Widgets that show in the active window, by their accessible names. These are patterns, in which
 * an asterisk stands for any text. "Viewport > Paint" is the first Paint after Viewport, in the
 * order of clv_ui_print_widgets(). GTK does not tell where the widgets of a popover are. */

typedef struct {
    int x, y, width, height;
} ClvUiRect;

/* The whole name of the first that matches, or null. */
const char *clv_ui_find(const char *name);

/* Waits for it. Of several, one that is not a mere label is meant. */
ClvUiRect clv_ui_rect(const char *name);

static inline ClvVec2 clv_ui_within(ClvUiRect rect, double across, double down)
{
    return clv_vec2(rect.x + rect.width * across, rect.y + rect.height * down);
}

/* Where the active window is. */
ClvUiRect clv_ui_window_rect(void);

/* Clicks its middle. */
void clv_ui_press(const char *name);

/* Clicks a field, types over its text and presses Enter. The field keeps the keyboard. */
void clv_ui_fill(const char *name, const char *text);

/* Walks all of the window, its open popovers too, and prints each control that has no name. */
int clv_ui_count_nameless(void);

bool clv_ui_has_keyboard(const char *name);

/* Prints the widgets, to help in writing a test. */
void clv_ui_print_widgets(void);

/* Mouse and keyboard. */

/* Any chain of xdotool's commands, such as "keydown shift click 1 keyup shift". */
void clv_ui_input(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Keys with spaces between, such as "ctrl+s Return". */
void clv_ui_keys(const char *keys);

/* Presses the key until the widget with that name has the keyboard. */
void clv_ui_key_to(const char *key, const char *name);
void clv_ui_type(const char *text);
void clv_ui_move(ClvVec2 to);
void clv_ui_click(ClvVec2 at);

/* Buttons are 1, 2 and 3 from the left. */
void clv_ui_click_with(int button, ClvVec2 at);
void clv_ui_drag(int button, ClvVec2 from, ClvVec2 to);

/* Types a path into the file chooser that has that title, and accepts it. */
void clv_ui_choose_file(const char *title, const char *path);

/* Learns from the status bar where the plan looks. Call it again after the plan has been framed,
 * panned, zoomed or resized. It leaves the select tool chosen, and the keyboard with the plan. */
void clv_ui_calibrate(void);

/* Where the plan shows a point of the scene, which must be in view. */
ClvVec2 clv_ui_plan(double x, double y);

/* Drags with the left button between two points of the scene. */
void clv_ui_stroke(double from_x, double from_y, double to_x, double to_y);

/* Presses Ctrl+S in a window that has a file, waits for the save, and reads that file. */
ClvScene *clv_ui_save(const char *file);

/* Pixels. */

/* A new frame of that part of the screen. */
ClvFrame clv_ui_shot(ClvUiRect rect);

/* The same, once it has stopped changing. */
ClvFrame clv_ui_still_shot(ClvUiRect rect);

/* The share of the pixels there that now differ plainly from `before`. */
double clv_ui_change(ClvUiRect rect, const ClvFrame *before);

/* Writes the screen as a PNG file. */
void clv_ui_save_screen(const char *path);
