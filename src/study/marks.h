/* What the inspector adds to a view, as plain data. All zero is empty. */
#pragma once

#include "render/render.h"

typedef enum {
    CLV_COLOR_BY_NOTHING,
    CLV_COLOR_BY_NODE,
    CLV_COLOR_BY_DEPTH,
    CLV_COLOR_BY_CUTS,
    CLV_COLOR_BY_FRAGMENT,
    CLV_N_COLORINGS,
} ClvColoring;

extern const ClvName clv_coloring_names[CLV_N_COLORINGS];

/* Colours for the fragments of a world's own tree. The first rule that applies wins. */
typedef struct {
    const ClvWorld *world; /* borrowed */
    ClvRun faces;          /* these faces get `face_color` */
    uint32_t face_color;
    uint32_t *fragment_colors; /* one a fragment, 0 for none; or NULL */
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
    char *caption;              /* or NULL */
    ClvTints tints;
} ClvMarks;

void clv_marks_add_label(ClvMarks *marks, ClvVec3 at, uint32_t color, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void clv_marks_clear(ClvMarks *marks);

/* A ClvTintFunc, whose data is a ClvTints. */
uint32_t clv_tints_color(uint32_t face, uint32_t fragment, const void *tints);
bool clv_tints_are_empty(const ClvTints *tints);

/* A colour that tells neighbouring numbers apart. */
uint32_t clv_color_by_number(uint32_t number);

/* From dark blue at 0 through green to yellow at 1; it also reads without colour vision. */
uint32_t clv_color_by_amount(double amount);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvMarks, clv_marks_clear)
