#include "scene/corners.h"

#include "geom/polytope.h"

uint32_t clv_object_count_corners(const ClvObject *object)
{
    if (clv_object_is_prism(object))
        return object->prism.outline.corners.count;
    return object->type == CLV_OBJECT_POLYGON ? object->polygon.points.count : 0;
}

ClvVec3 clv_object_corner(const ClvObject *object, uint32_t corner)
{
    if (!clv_object_is_prism(object))
        return object->polygon.points.at[corner];
    const ClvVec2 point = object->prism.outline.corners.at[corner];
    return clv_lift(point, clv_prism_height(&object->prism, CLV_BOTTOM, point));
}

uint32_t clv_object_next_corner(const ClvObject *object, uint32_t corner)
{
    return clv_object_is_prism(object) ? clv_outline_next(&object->prism.outline, corner)
                                       : clv_next_corner(corner, object->polygon.points.count);
}

void clv_object_set_corner(ClvObject *object, uint32_t corner, ClvVec3 point)
{
    if (clv_object_is_prism(object))
        object->prism.outline.corners.at[corner] = clv_xy(point);
    else
        object->polygon.points.at[corner] = point;
}

static void add_loop(ClvWinding winding, ClvSegments *edges)
{
    for (uint32_t i = 0; i < winding.count; i++)
        clv_array_push(edges, {clv_xy(winding.points[i]),
                               clv_xy(winding.points[clv_next_corner(i, winding.count)])});
}

void clv_object_footprint(const ClvObject *object, ClvSegments *edges)
{
    g_auto(ClvArena) arena = {};
    if (object->type == CLV_OBJECT_BRUSH) {
        const ClvPlanes *planes = &object->brush.planes;
        ClvWinding *faces = clv_arena_new(&arena, ClvWinding, planes->count);
        const bool closed = clv_polytope_faces(&arena, planes->at, planes->count, faces);
        for (uint32_t i = 0; closed && i < planes->count; i++)
            if (planes->at[i].normal.z > 1e-6)
                add_loop(faces[i], edges);
    } else if (object->type == CLV_OBJECT_MESH && !clv_box_is_empty(object->bounds)) {
        const ClvPlane floor = {clv_axis(2), object->bounds.min.z};
        add_loop(clv_winding_of_plane(&arena, floor, object->bounds), edges);
    }
    for (uint32_t i = 0; i < clv_object_count_corners(object); i++)
        clv_array_push(edges,
                       {clv_xy(clv_object_corner(object, i)),
                        clv_xy(clv_object_corner(object, clv_object_next_corner(object, i)))});
}
