/* The ways of choosing a node's plane. */
#pragma once

#include "geom/plane.h"

typedef enum {
    CLV_SPLITTER_AUTO,
    CLV_SPLITTER_FIRST,
    CLV_SPLITTER_RANDOM,
    CLV_SPLITTER_FEWEST_SPLITS,
    CLV_SPLITTER_BALANCED,
    CLV_N_SPLITTERS,
} ClvSplitter;

/* A candidate's score is cuts × `cuts` + imbalance × `imbalance` − coplanar × `coplanar`,
 * and the lowest wins. */
typedef struct {
    double cuts, imbalance, coplanar;
} ClvWeights;

typedef struct {
    const char *name;  /* in files and on the command line */
    const char *title; /* for gettext */
    bool scene_order;  /* otherwise faces are taken in an order that the seed shuffles */
    bool scores;       /* otherwise the first face in that order wins */
    bool free_planes;  /* planes that carry no face compete too */
    ClvWeights weights;
} ClvSplitterKind;

extern const ClvSplitterKind clv_splitters[CLV_N_SPLITTERS];

constexpr int CLV_MAX_CANDIDATES = 64;
constexpr int CLV_MAX_PIN_DEPTH = 199;
constexpr int CLV_MAX_PINS = 4096;

/* Forces the splitter of the node at the end of a path. It applies only if its ancestors' do. */
typedef struct {
    char path[CLV_MAX_PIN_DEPTH + 1]; /* 'f' and 'b', from the root */
    uint32_t object, side, piece;     /* the face, as in clv_polygon_key(); object 0 for none */
    ClvPlane plane;                   /* with no face */
} ClvPin;

/* All zero is the default. */
typedef struct {
    ClvSplitter splitter;
    uint32_t seed;
    ClvWeights weights;     /* all zero for the splitter's own */
    uint32_t candidates;    /* at each node; 0 for a number that grows with the node */
    bool walls_only;        /* see clv_bsp_inspected() */
    CLV_ARRAY(ClvPin) pins; /* borrowed, except by a scene */
} ClvBspSettings;

/* Whether Walls Only lets the plane split. */
static inline bool clv_is_wall(ClvPlane plane)
{
    return fabs(plane.normal.z) < 1e-6;
}

ClvWeights clv_bsp_weights(const ClvBspSettings *settings);
bool clv_bsp_has_own_weights(const ClvBspSettings *settings);
bool clv_bsp_settings_equal(const ClvBspSettings *a, const ClvBspSettings *b);

/* The pin with that path, or null. */
const ClvPin *clv_find_pin(const ClvBspSettings *settings, const char *path);
