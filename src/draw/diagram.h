/* A tidy diagram of a tree, or of a bounded part of one, for the window and for files alike.
 * Its units are pixels at the natural size, from the top left. It is immutable, and keeps no
 * pointer to the tree or the names, so any thread may make or draw it. */
#pragma once

#include "draw/palette.h"
#include "study/names.h"

typedef struct ClvDiagram ClvDiagram;

/* A place to leave unmarked is CLV_NOWHERE, so start from CLV_NO_DIAGRAM_MARKS. */
typedef struct {
    ClvPlace selected, hover;
    ClvPlace eye; /* the path to it is marked too */
    /* These may be null. They are asked only about what is drawn. Cells fade with their node. */
    bool (*is_faded)(uint32_t node, void *data);
    bool (*is_solid)(ClvPlace cell, void *data);
    /* Takes each text in place of cairo, with its middle, for files in which it should stay text.
     */
    void (*put_text)(ClvVec2 at, const char *text, uint32_t ink, void *data);
    void *data;
} ClvDiagramMarks;

constexpr ClvDiagramMarks CLV_NO_DIAGRAM_MARKS = {
    .selected = CLV_NOWHERE, .hover = CLV_NOWHERE, .eye = CLV_NOWHERE};

/* Lays out at most `max_nodes` nodes, breadth first from `root`; each subtree that is left out
 * becomes a stub. The path to `must_show`, which may be CLV_NOWHERE, comes first if all of it fits.
 * The time taken does not depend on the size of the tree. A tree without that root gives an empty
 * diagram. */
ClvDiagram *clv_diagram_new(const ClvTree *tree, const ClvNames *names, uint32_t root,
                            ClvPlace must_show, uint32_t max_nodes);
void clv_diagram_free(ClvDiagram *diagram);

/* With a margin. */
ClvVec2 clv_diagram_size(const ClvDiagram *diagram);

/* Those that are laid out, without the stubs. */
uint32_t clv_diagram_count_nodes(const ClvDiagram *diagram);

/* Draws what meets the clip, under the transform, and leaves the paper to the caller. Text and
 * other detail go as the scale shrinks. `marks` may be null. */
void clv_diagram_draw(const ClvDiagram *diagram, cairo_t *cr, const ClvPalette *palette,
                      const ClvDiagramMarks *marks);

/* What is at a point, or CLV_NOWHERE. A stub gives the root of its subtree. */
ClvPlace clv_diagram_pick(const ClvDiagram *diagram, ClvVec2 point);

/* Whether the place is laid out. If so, or if a stub stands for it, `box` is set to where that is,
 * in x and y; else it is set empty. `box` may be null. */
bool clv_diagram_find(const ClvDiagram *diagram, ClvPlace place, ClvBox *box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvDiagram, clv_diagram_free)
