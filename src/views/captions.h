/* The text over the viewport's picture: the marks' labels, a caption, a count and a legend. */
#pragma once

#include "draw/labels.h"
#include "editor/shot.h"

/* The shot has been drawn, and `view` is its view in the labeller's pixels. */
void clv_draw_captions(ClvLabeller *labeller, const ClvView *view, const ClvShot *shot);
