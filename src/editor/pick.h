/* Finds what is under the pointer in the plan, and snaps points to it. */
#pragma once

#include "scene/corners.h"
#include "scene/world.h"

/* One scene's objects from above, packed so that a search through all of them is quick. An index
 * would answer sooner, but hold up the first motion after a large edit. All zero is ready. */
typedef struct {
    ClvScene *scene;
    ClvSegments extents; /* the diagonals of their bounds */
} ClvPicker;

/* Where to look, and what counts. Hidden objects never do. */
typedef struct {
    ClvVec2 at;
    double reach;     /* in scene units */
    double low, high; /* only objects that reach between these heights */
    bool markers;     /* lights and cameras too */
} ClvProbePoint;

typedef enum {
    CLV_PART_NONE,
    CLV_PART_OBJECT,
    CLV_PART_EDGE, /* from corner `corner` to the next */
    CLV_PART_CORNER,
} ClvPartKind;

typedef struct {
    ClvPartKind kind;
    uint32_t object; /* an id */
    uint32_t corner;
    ClvVec2 at; /* the nearest point of a corner or an edge */
} ClvPlanPart;

/* Says which corners count; an edge counts when both its ends do. */
typedef bool ClvCornerFilter(const ClvObject *object, uint32_t corner, const void *data);

void clv_picker_use(ClvPicker *picker, ClvScene *scene);
void clv_picker_clear(ClvPicker *picker);

/* Appends the objects whose bounds meet a rectangle around the point, in scene order. */
void clv_picker_near(const ClvPicker *picker, const ClvProbePoint *probe, ClvBox area,
                     ClvObjects *objects);

/* Appends the unlocked objects at the point, the likeliest to be meant first: small before large.
 * `world` gives the shapes of meshes, and may be null. */
void clv_picker_stack(const ClvPicker *picker, const ClvProbePoint *probe, const ClvWorld *world,
                      ClvObjects *objects);

/* The nearest corner or edge within reach, by `kind`. `filter` may be null. */
ClvPlanPart clv_picker_part(const ClvPicker *picker, const ClvProbePoint *probe, ClvPartKind kind,
                            ClvCornerFilter *filter, const void *data);

typedef enum {
    CLV_SNAP_FREE,
    CLV_SNAP_GRID,
    CLV_SNAP_EDGE,
    CLV_SNAP_CORNER,
} ClvSnapKind;

typedef struct {
    ClvSnapKind kind;
    ClvVec2 at;
} ClvSnap;

typedef struct {
    double grid; /* 0 for none */
    bool corners, edges;
    ClvCornerFilter *filter;
    const void *data;
} ClvSnapRules;

/* Corners win over edges, and edges over the grid. On an edge, the point is on a grid line. */
ClvSnap clv_picker_snap(const ClvPicker *picker, const ClvProbePoint *probe,
                        const ClvSnapRules *rules);

static inline double clv_round_to(double value, double step)
{
    return step > 0 ? round(value / step) * step + 0 : value;
}

/* The point toward `to` at a multiple of 15° from `from`, and a whole number of grid steps away. */
ClvVec2 clv_lock_angle(ClvVec2 from, ClvVec2 to, double grid);
