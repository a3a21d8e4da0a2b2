/* The wheel, two fingers on a trackpad and a pinch, as one kind of input for the views. */
#pragma once

#include "views/views.h"

/* One of the two movements is 0. */
typedef struct {
    double notches; /* inward: of the wheel, a pinch, or two fingers with Ctrl */
    ClvVec2 slide;  /* in pixels: how far two fingers have moved what is under them */
    ClvModifiers modifiers;
} ClvScroll;

typedef void ClvScrolled(GtkWidget *widget, const ClvScroll *scroll);

void clv_listen_to_scrolling(GtkWidget *widget, ClvScrolled *scrolled);

/* How many times larger that makes a drawing. */
double clv_scroll_zoom(const ClvScroll *scroll);
