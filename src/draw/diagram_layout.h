/* What a diagram is made of. Private to src/draw. */
#pragma once

#include "draw/diagram.h"

constexpr int CLV_DIAGRAM_MARGIN = 28;
constexpr int CLV_DIAGRAM_ROW = 92; /* from the top of one row to the top of the next */

typedef enum {
    CLV_FIGURE_NODE,
    CLV_FIGURE_CELL,
    CLV_FIGURE_STUB,
} ClvFigureKind;

typedef struct {
    ClvFigureKind kind;
    ClvPlace place;
    uint32_t node_end; /* of a node's or a stub's subtree */
    uint32_t parent, row;
    int side;        /* ClvChild, or −1 if no plane is above it */
    ClvRun children; /* figures, by slot */
    double x;        /* of its middle */
    ClvVec2 size;
    double gutter;              /* the width of a node's number */
    const char *title, *detail; /* either may be empty */
} ClvFigure;

struct ClvDiagram {
    CLV_ARRAY(ClvFigure) figures; /* row by row, from the left */
    ClvIndices rows;              /* each one's first figure, and then the number of figures */
    GStringChunk *texts;
    ClvVec2 size;
    uint32_t n_nodes;
};

static inline ClvBox clv_figure_box(const ClvFigure *figure)
{
    const double top = CLV_DIAGRAM_MARGIN + (double)figure->row * CLV_DIAGRAM_ROW;
    return (ClvBox){clv_vec3(figure->x - figure->size.x / 2, top, 0),
                    clv_vec3(figure->x + figure->size.x / 2, top + figure->size.y, 0)};
}

/* Whether the figure is the place, or is on the path to it. */
static inline bool clv_figure_leads_to(const ClvFigure *figure, ClvPlace place)
{
    return figure->kind == CLV_FIGURE_CELL
               ? clv_place_equal(figure->place, place)
               : place.node >= figure->place.node && place.node < figure->node_end;
}

/* The figure of a place, or the stub that stands for it; or null. */
const ClvFigure *clv_diagram_figure(const ClvDiagram *diagram, ClvPlace place);
