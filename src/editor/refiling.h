/* The scene's objects in an index that changes without a rebuild, to show when one is refiled.
 * A worker files them all; small edits are then followed at once. */
#pragma once

#include "editor/worker.h"
#include "scene/scene.h"
#include "spatial/dynamic.h"

typedef struct _ClvWorkspace ClvWorkspace;

/* All zero is empty. */
typedef struct {
    ClvDynamic *dynamic; /* or null */
    ClvIndexSettings settings;
    ClvScene *scene; /* as it is filed */
    uint32_t moves, refiles;
} ClvRefiling;

/* Its owner is a workspace. */
extern const ClvWorkerKind clv_refiler;

void clv_refiling_follow(ClvWorkspace *workspace);
void clv_refiling_clear(ClvRefiling *refiling);
