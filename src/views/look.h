/* Holds the pointer still while the user looks around, so that no screen edge stops the turn. */
#pragma once

#include "views/views.h"

typedef struct ClvLook ClvLook;

/* Call while the right button is held over the widget. */
ClvLook *clv_look_begin(GtkWidget *widget, GdkEvent *press);
void clv_look_end(ClvLook *look);

/* How far the mouse has moved since the last call. `dragged` is GTK's offset from the press, which
 * serves where the display cannot hold the pointer, and for the last call, at the release. */
ClvVec2 clv_look_take(ClvLook *look, ClvVec2 dragged, bool is_release);
