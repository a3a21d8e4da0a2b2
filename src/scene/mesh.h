/* Faces that share points. Shared by reference count, and immutable once an object holds it. */
#pragma once

#include "geom/vec.h"

constexpr uint32_t CLV_NO_UV = UINT32_MAX;

typedef struct {
    uint32_t point;
    uint32_t uv; /* a face has CLV_NO_UV at all of its corners or at none */
} ClvMeshCorner;

/* Any polygon: it may be concave or bent. */
typedef struct {
    uint32_t first, count; /* its run of the corners */
    uint32_t slot;         /* which of its object's materials it has */
} ClvMeshFace;

typedef struct {
    ClvPoints3 points;
    ClvPoints2 uvs;
    CLV_ARRAY(ClvMeshCorner) corners;
    CLV_ARRAY(ClvMeshFace) faces;
} ClvMesh;

ClvMesh *clv_mesh_new(void);
ClvMesh *clv_mesh_ref(ClvMesh *mesh);
void clv_mesh_unref(ClvMesh *mesh);

void clv_mesh_add_face(ClvMesh *mesh, const ClvMeshCorner *corners, uint32_t count, uint32_t slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvMesh, clv_mesh_unref)
