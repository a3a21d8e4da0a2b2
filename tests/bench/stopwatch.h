/* Runs a window's main loop, and times what a user would feel. Times are in milliseconds.
 *
 * A hold is the CPU time that the main thread spends on one input or one turn of the loop. It
 * includes layout, the draw functions and the rasterizing of what those drew. It leaves out GTK's
 * compositing of the window, which a GPU does on a desktop. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    double hold; /* the longest */
    double wait; /* from the last input until a view was last drawn, or until the work was done */
    double input_at, input_began;
    double paint_began, compositing;
    double drawn_at;
    cairo_surface_t *scratch;
    gulong hook;
} Stopwatch;

void stopwatch_init(Stopwatch *watch);
void stopwatch_clear(Stopwatch *watch);

/* Times a call that stands for the user's input. */
#define stopwatch_input(watch, call) (stopwatch_begin(watch), (call), stopwatch_end(watch))
void stopwatch_begin(Stopwatch *watch);
void stopwatch_end(Stopwatch *watch);

/* One turn of the loop, which waits a few milliseconds at most. */
void stopwatch_turn(Stopwatch *watch);

/* Runs the loop until that long after the last input. */
void stopwatch_run(Stopwatch *watch, double ms);

/* Counts the time since the last input as a wait. */
void stopwatch_done(Stopwatch *watch);

/* Runs the loop until no thread has anything left to do. */
void stopwatch_settle(Stopwatch *watch);

/* The CPU time that the whole process takes while the loop is left alone for that long. */
double stopwatch_idle(double ms);
