/* A scene made ready to draw and to query: its surfaces, their tree and its lights.
 * Shared by reference count and immutable, so any thread may read it. */
#pragma once

#include "bsp/query.h"
#include "scene/surfaces.h"

typedef struct {
    ClvScene *scene;
    ClvSurfaces surfaces;
    ClvBsp *bsp;
    CLV_ARRAY(ClvLight) lights;
    ClvIndices light_starts; /* empty without lights; else like ClvSurfaces.starts, by face */
    ClvIndices face_lights;  /* the lights that reach each face */
    uint8_t *mixed_cells; /* by node, a bit for each cell that an undrawn side crosses; or null */
    double surfaces_ms, tree_ms;
} ClvWorld;

/* `cache` may be null. */
ClvWorld *clv_world_build(ClvScene *scene, ClvSurfaceCache *cache, ClvJob *job, GError **error);
ClvWorld *clv_world_ref(ClvWorld *world);
void clv_world_unref(ClvWorld *world);

static inline const ClvFace *clv_world_fragment_face(const ClvWorld *world, uint32_t fragment)
{
    return &world->surfaces.faces.at[world->bsp->fragments[fragment].face];
}

static inline const ClvMaterial *clv_world_material(const ClvWorld *world, const ClvFace *face)
{
    return world->surfaces.materials.at[face->material];
}

static inline const ClvObject *clv_world_object(const ClvWorld *world, const ClvFace *face)
{
    return world->scene->objects.at[face->object];
}

/* By the rule for surfaces; CLV_STATE_UNKNOWN in a scene without solid shapes or rooms. */
ClvState clv_world_state_at(const ClvWorld *world, ClvVec3 point);

/* What fills an empty slot of a node; CLV_STATE_UNKNOWN if no one state does. */
ClvState clv_world_cell_state(const ClvWorld *world, uint32_t node, ClvChild slot);

/* What a viewer sees along the ray: it passes through the backs of one-sided faces. */
bool clv_world_pick(const ClvWorld *world, const ClvRay *ray, ClvHit *hit);

/* The scene's first camera; else a spot inside with a long view; else a view from outside. */
ClvPose clv_world_start_pose(const ClvWorld *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvWorld, clv_world_unref)
