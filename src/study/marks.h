/* What the inspector adds to a view, as plain data. All zero is empty. */
#pragma once

#include "study/report.h"

typedef enum {
    CLV_COLOR_BY_NOTHING,
    CLV_COLOR_BY_NODE,
    CLV_COLOR_BY_DEPTH,
    CLV_COLOR_BY_CUTS,
    CLV_N_COLORINGS,
} ClvColoring;

/* A face that was cut this often gets the hottest colour. */
constexpr int CLV_MANY_CUTS = 8;

static inline uint32_t clv_side_color(int slot)
{
    return slot == CLV_FRONT_CHILD ? CLV_FRONT_COLOR : CLV_BACK_COLOR;
}

extern const ClvName clv_coloring_names[CLV_N_COLORINGS];

/* Colours for the fragments of a world's own tree. The first rule that applies wins. */
typedef struct {
    const ClvWorld *world;     /* borrowed */
    ClvFrameReport *report;    /* a reference, to colour by fate; or null */
    uint32_t *fragment_colors; /* one a fragment, 0 for none; or null */
    ClvRun sides[2];           /* the fragments in front of and behind the selected plane */
    ClvColoring coloring;
} ClvTints;

typedef struct {
    ClvVec3 at;
    char *text;
    uint32_t color; /* 0xRRGGBB behind the text, or 0 for the paper's */
} ClvLabel;

typedef struct {
    ClvOverlay overlay;
    CLV_ARRAY(ClvLabel) labels; /* the more important first */
    char *caption;              /* or null */
    ClvTints tints;
    uint8_t *only; /* by fragment of the world: which to draw; or null for all */
} ClvMarks;

void clv_marks_add_label(ClvMarks *marks, ClvVec3 at, uint32_t color, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* For what a story is not about at the moment. */
constexpr uint32_t CLV_FADED = 0xb0868a93U;

/* Gives the marks a colour for each of the tree's fragments, and gives that array. */
uint32_t *clv_fill_colors(ClvMarks *marks, const ClvTree *tree, uint32_t color);
void clv_color_run(uint32_t *colors, ClvRun run, uint32_t color);

void clv_marks_clear(ClvMarks *marks);

/* A ClvTintFunc, whose data is a ClvTints. */
uint32_t clv_tints_color(uint32_t face, uint32_t fragment, const void *data);
bool clv_tints_are_empty(const ClvTints *tints);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvMarks, clv_marks_clear)
