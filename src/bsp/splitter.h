/* The ways of choosing a node's plane. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
    bool axis_planes;  /* planes that carry no face compete too */
    ClvWeights weights;
} ClvSplitterKind;

extern const ClvSplitterKind clv_splitters[CLV_N_SPLITTERS];

typedef struct {
    ClvSplitter splitter;
    uint32_t seed;
} ClvBspSettings;
