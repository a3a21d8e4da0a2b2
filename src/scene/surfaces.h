/* The faces that a scene's objects make.
 *
 * Each point of space takes the state of the last shape that holds it. A face stands wherever the
 * state changes, looks toward the more open side, and belongs to the later of the two shapes that
 * hold its sides. Polygons, meshes and non-solid shapes pass through. */
#pragma once

#include "base/job.h"
#include "geom/polygons.h"
#include "scene/scene.h"
#include "spatial/bvh.h"

/* From the least open to the most. */
typedef enum : uint8_t {
    CLV_STATE_UNKNOWN, /* beside a face that passed through */
    CLV_STATE_SOLID,
    CLV_STATE_OUTSIDE,
    CLV_STATE_AIR,
    CLV_N_STATES,
} ClvState;

extern const ClvName clv_state_names[CLV_N_STATES];

static inline ClvState clv_shape_state(const ClvObject *shape)
{
    return shape->type == CLV_OBJECT_ROOM ? CLV_STATE_AIR : CLV_STATE_SOLID;
}

typedef struct {
    ClvUvMap uv;
    uint32_t object; /* its place in the scene's list */
    uint32_t side;
    uint32_t material; /* in the surfaces' list */
    float brightness;
    ClvState states[2]; /* by ClvChild: in front and behind */
    bool upper;         /* it has its skin's upper paint */
    bool two_sided;
    bool tinted_back;
} ClvFace;

typedef struct {
    ClvPolygons polygons;               /* convex and flat, in scene order */
    CLV_ARRAY(ClvFace) faces;           /* one a polygon */
    ClvIndices starts;                  /* object i has the faces from starts[i] to starts[i + 1] */
    CLV_ARRAY(ClvMaterial *) materials; /* the scene's, then the default */
    ClvPolygons undrawn;                /* where the state changes, and no face shows it */
    ClvBvh *shapes; /* the objects that change the state, or null if none does */
    double tolerance;
    bool any_two_sided; /* false only if no face is */
} ClvSurfaces;

/* Remembers each shape's faces, so that the next call carves only what an edit touched.
 * One thread at a time. */
typedef struct ClvSurfaceCache ClvSurfaceCache;

ClvSurfaceCache *clv_surface_cache_new(void);
void clv_surface_cache_free(ClvSurfaceCache *cache);

/* `cache` may be null. Clear the surfaces even after a failure. */
bool clv_surfaces_init(ClvSurfaces *surfaces, const ClvScene *scene, ClvSurfaceCache *cache,
                       ClvJob *job, GError **error);
void clv_surfaces_clear(ClvSurfaces *surfaces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvSurfaceCache, clv_surface_cache_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvSurfaces, clv_surfaces_clear)
