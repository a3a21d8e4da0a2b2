/* Copying objects out of a scene, and adding those of another. */
#pragma once

#include "scene/scene.h"

typedef struct _ClvWorkspace ClvWorkspace;

/* A scene that shares the selected objects, and every material. */
ClvScene *clv_copy_selection(ClvWorkspace *workspace);

/* The text of such a scene, with only the materials that it uses. Any thread may call. */
GString *clv_copy_to_text(const ClvScene *copy);

typedef struct {
    ClvScene *objects; /* or null to read `text` */
    char *text;
    bool has_place;
    ClvVec2 place; /* of their centre, to the nearest step of `grid` */
    double grid;
    ClvVec2 shift; /* if there is no place */
} ClvPaste;

/* Takes over the objects and the text. It is a chore. */
void clv_paste(ClvWorkspace *workspace, ClvPaste paste, const char *name);

/* `before` with the objects of `other`, moved by `shift`. Any thread may call. */
ClvScene *clv_pasted(const ClvScene *before, const ClvScene *other, ClvVec2 shift);
