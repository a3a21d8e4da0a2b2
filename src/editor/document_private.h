/* What a document's two files share: document.c edits, and building.c keeps the world up to date.
 */
#pragma once

#include "editor/document.h"
#include "editor/worker.h"

typedef struct {
    bool is_made;
    uint64_t serial; /* the selection's */
    ClvSelected selected;
} ClvSurvey;

struct _ClvDocument {
    GObject parent;
    ClvScene *settled, *preview;
    ClvHistory *history;
    ClvSelection selection;
    ClvSurvey settled_survey, preview_survey;
    GHashTable *reloaded; /* textures, by path */
    ClvWorld *world;
    ClvPose start;
    ClvSurfaceCache **cache; /* shared with the one running build, so that it outlasts a cancel */
    ClvWorker *builder, *checker;
    char *build_error;
    ClvProblems problems;
    bool live;
};

void clv_document_notify(ClvDocument *self, ClvChanges changes);

void clv_building_init(ClvDocument *self);
void clv_building_clear(ClvDocument *self);

/* The scene has changed. A restart also forgets the world. */
void clv_building_request(ClvDocument *self);
void clv_building_restart(ClvDocument *self);
