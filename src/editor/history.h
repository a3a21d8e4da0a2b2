/* Unlimited undo. A step holds only the objects and materials that it changed. */
#pragma once

#include "scene/scene.h"

typedef struct ClvHistory ClvHistory;

typedef enum {
    CLV_UNDO,
    CLV_REDO,
} ClvDirection;

ClvHistory *clv_history_new(void);
void clv_history_free(ClvHistory *history);

/* Adds a step and forgets those that were undone. False, and no step, if nothing differs. */
bool clv_history_record(ClvHistory *history, const char *name, const ClvScene *before,
                        const ClvScene *after);

/* The step that would be undone or redone, or null. */
const char *clv_history_name(const ClvHistory *history, ClvDirection direction);

/* Gives the scene on the other side of that step, which must exist. Appends the places there of the
 * objects that the step added, changed or moved. */
ClvScene *clv_history_travel(ClvHistory *history, ClvDirection direction, const ClvScene *scene,
                             ClvIndices *brought);

/* Names the present state. The same number returns only with the same scene. */
uint64_t clv_history_state(const ClvHistory *history);

/* What the steps hold, apart from the objects themselves. */
size_t clv_history_bytes(const ClvHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvHistory, clv_history_free)
