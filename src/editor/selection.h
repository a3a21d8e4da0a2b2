/* What is selected, by id, so that it outlasts edits. An all-zero selection is empty. */
#pragma once

#include "scene/corners.h"
#include "scene/scene.h"

/* One side of an object, or its upper part. */
typedef struct {
    uint32_t object; /* an id; 0 for none */
    uint32_t side;
    bool upper;
} ClvSideRef;

typedef struct {
    GHashTable *objects; /* by id, where each was last found in a scene's list */
    GHashTable *corners; /* of selected objects; an edge is selected when both its ends are */
    ClvSideRef side;     /* of a selected object */
    uint64_t serial;     /* grows whenever the objects or the corners change */
} ClvSelection;

void clv_selection_clear(ClvSelection *selection);
void clv_selection_clear_corners(ClvSelection *selection);

/* The corners and the side, whose numbers an edit has given other meanings. */
void clv_selection_clear_parts(ClvSelection *selection);

uint32_t clv_selection_count(const ClvSelection *selection);
uint32_t clv_selection_count_corners(const ClvSelection *selection);
bool clv_selection_has(const ClvSelection *selection, uint32_t object);
bool clv_selection_has_corner(const ClvSelection *selection, uint32_t object, uint32_t corner);

void clv_selection_set(ClvSelection *selection, uint32_t object, bool selected);

/* Selecting a corner selects its object. */
void clv_selection_set_corner(ClvSelection *selection, uint32_t object, uint32_t corner,
                              bool selected);

/* Drops what the scene no longer has. */
void clv_selection_prune(ClvSelection *selection, const ClvScene *scene);

/* Appends the places of the selected objects in the scene's list, in order. */
void clv_selection_list(const ClvSelection *selection, const ClvScene *scene, ClvIndices *indices);

/* The object if exactly one is selected, or null. */
const ClvObject *clv_selection_only(const ClvSelection *selection, const ClvScene *scene);

/* What a selection comes to in one scene. */
typedef struct {
    ClvIndices indices; /* as clv_selection_list() gives them */
    ClvBox bounds;      /* of the selected corners if there are any, and otherwise of the objects */
    uint32_t locked, hidden;
    uint32_t hideable; /* neither of those */
    uint32_t unlocked[CLV_N_OBJECT_TYPES];
} ClvSelected;

/* The caller clears its indices. */
ClvSelected clv_selection_survey(const ClvSelection *selection, const ClvScene *scene);

/* The bit of a type is 1 shifted by it. */
uint32_t clv_selected_count_unlocked(const ClvSelected *selected, unsigned types);

constexpr uint32_t CLV_PRISM_TYPES = 1U << CLV_OBJECT_ROOM | 1U << CLV_OBJECT_BLOCK;
