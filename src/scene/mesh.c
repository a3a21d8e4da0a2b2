#include "scene/mesh.h"

ClvMesh *clv_mesh_new(void)
{
    return g_atomic_rc_box_new0(ClvMesh);
}

ClvMesh *clv_mesh_ref(ClvMesh *mesh)
{
    return mesh ? g_atomic_rc_box_acquire(mesh) : nullptr;
}

static void mesh_clear(void *data)
{
    ClvMesh *mesh = data;
    clv_array_clear(&mesh->points);
    clv_array_clear(&mesh->uvs);
    clv_array_clear(&mesh->corners);
    clv_array_clear(&mesh->faces);
}

void clv_mesh_unref(ClvMesh *mesh)
{
    if (mesh)
        g_atomic_rc_box_release_full(mesh, mesh_clear);
}

void clv_mesh_add_face(ClvMesh *mesh, const ClvMeshCorner *corners, uint32_t count, uint32_t slot)
{
    clv_array_push(&mesh->faces, {mesh->corners.count, count, slot});
    clv_array_append(&mesh->corners, corners, count);
}
