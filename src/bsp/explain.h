/* Why a node has its plane. The build keeps no record of that; it is deterministic, so the steps
 * from the root to the node are taken again. */
#pragma once

#include "bsp/bsp.h"

typedef struct {
    ClvPlane plane;
    uint32_t face; /* CLV_NO_FACE for a plane that carries none */
} ClvCandidate;

/* What a candidate does to the sample. */
typedef struct {
    int32_t front, back, cuts, coplanar;
    double total; /* lowest wins; infinite for a faceless plane that divides nothing */
} ClvScore;

typedef struct {
    uint32_t n_pieces; /* faces, or parts of them, that reached the node */
    uint32_t n_sample; /* of those, the ones scored against; 0 if nothing was scored */
    ClvWeights weights;
    uint32_t n_candidates, winner;
    ClvCandidate candidates[CLV_MAX_CANDIDATES];
    ClvScore scores[CLV_MAX_CANDIDATES];
    bool pinned;
} ClvExplanation;

/* False if the job was cancelled. */
bool clv_bsp_explain(const ClvBsp *bsp, uint32_t node, const ClvJob *job,
                     ClvExplanation *explanation);
