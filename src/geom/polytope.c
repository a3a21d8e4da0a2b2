#include "geom/polytope.h"

#include "base/limits.h"

ClvWinding clv_polytope_section(ClvArena *arena, const ClvPlane *planes, uint32_t count,
                                uint32_t skip, ClvPlane plane, ClvBox box, double tolerance)
{
    ClvWinding section = clv_winding_of_plane(arena, plane, box);
    for (uint32_t i = 0; i < count && section.count > 0; i++) {
        if (i == skip)
            continue;
        /* Of two planes that coincide, the first has the face. */
        if (skip < count && i < skip &&
            clv_classify_winding(planes[i], section, tolerance) == CLV_COPLANAR)
            return (ClvWinding){};
        section = clv_winding_clip(arena, section, planes[i], tolerance);
    }
    return section;
}

static ClvBox cut_faces(ClvArena *arena, const ClvPlane *planes, uint32_t count, ClvBox box,
                        double tolerance, ClvWinding *faces)
{
    ClvBox bounds = clv_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = clv_polytope_section(arena, planes, count, i, planes[i], box, tolerance);
        bounds = clv_box_union(bounds, clv_winding_bounds(faces[i]));
    }
    return bounds;
}

bool clv_polytope_faces(ClvArena *arena, const ClvPlane *planes, uint32_t count, ClvWinding *faces)
{
    /* Cutting down from all of space finds the solid roughly; a second pass finds it precisely. */
    const ClvBox space = clv_box_grow((ClvBox){}, 2 * CLV_MAX_COORDINATE);
    const ClvBox rough = cut_faces(arena, planes, count, space, 1e-5, faces);
    const double extent = clv_box_extent(rough);
    if (extent == 0 || extent >= CLV_MAX_COORDINATE)
        return false;
    cut_faces(arena, planes, count, clv_box_grow(rough, extent), clv_tolerance(rough) / 16, faces);
    return true;
}
