/* Every kind of file that Cleave writes, chosen by extension. The menus, the command line and the
 * tests are made from this table. Any thread may call. */
#pragma once

#include "draw/plan.h"
#include "io/formats.h"

/* What a writer is given. It borrows all of it. */
typedef struct {
    const ClvScene *scene;
    const ClvWorld *world; /* of that scene; may be null for CLV_WRITES_SCENE */
    ClvUp up;              /* of the surfaces */

    /* For CLV_WRITES_TREE. */
    const ClvTree
        *tree;      /* a stored tree, or one of the world's faces; null for its inspected one */
    bool triangles; /* in place of convex polygons */
    bool clockwise; /* corners, as seen from the front */
    bool y_up;

    /* For CLV_WRITES_PLAN. Each may be null. */
    const ClvPlanView *view;   /* else the whole scene, in the light palette */
    const ClvOptions *options; /* else the usual ones */
    const ClvMarks *marks;
    const ClvPose *eye;
    double spread; /* of the eye, as for clv_draw_eye() */
    double grid;   /* its step, or 0 for none */
} ClvExport;

typedef enum {
    CLV_WRITES_SCENE = 1,
    CLV_WRITES_SURFACES = 2,
    CLV_WRITES_TREE = 4,
    CLV_WRITES_PLAN = 8,
} ClvWrites;

typedef struct {
    const char *title; /* for gettext */
    const char *extension;
    ClvWrites writes;
    bool (*write)(const ClvExport *export, const char *path, GError **error);
    bool for_engines; /* it heeds `triangles`, `clockwise` and `y_up` */
} ClvWriter;

extern const ClvWriter clv_writers[];
extern const size_t clv_n_writers;

/* The writer for the path among those of some `kinds`. The error lists their extensions. */
const ClvWriter *clv_writer_for(const char *path, unsigned kinds, GError **error);
