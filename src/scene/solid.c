#include "scene/solid.h"

#include "geom/polytope.h"

static void init_brush(ClvSolid *solid, const ClvObject *shape, double tolerance)
{
    const ClvPlanes *planes = &shape->brush.planes;
    ClvWinding *faces = clv_arena_new(&solid->arena, ClvWinding, planes->count);
    if (!clv_polytope_faces(&solid->arena, planes->at, planes->count, faces))
        return;
    for (uint32_t side = 0; side < planes->count; side++)
        if (clv_winding_thickness(faces[side]) > tolerance)
            clv_array_push(&solid->patches, {faces[side], planes->at[side], side});
    if (solid->patches.count < 4)
        solid->patches.count = 0;
    else
        clv_array_push(&solid->parts, {planes->at, planes->count, shape->bounds});
}

/* In the plan: the plane behind which the top is above the bottom. */
static ClvPlane headroom_plane(const ClvPrism *prism)
{
    const ClvVec2 closing = clv_sub2(prism->levels[CLV_BOTTOM].slope, prism->levels[CLV_TOP].slope);
    const double rate = clv_length2(closing);
    const double height = prism->levels[CLV_TOP].height - prism->levels[CLV_BOTTOM].height;
    if (rate == 0)
        return (ClvPlane){clv_axis(2), height > 0 ? 1 : -1};
    ClvPlane plane =
        clv_plane_through(clv_lift(prism->anchor, 0), clv_normalize(clv_lift(closing, 0)));
    plane.offset += height / rate;
    return plane;
}

static ClvWinding raise_tile(ClvArena *arena, const ClvPrism *prism, int level, ClvWinding tile)
{
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, tile.count);
    for (uint32_t i = 0; i < tile.count; i++) {
        const ClvVec2 corner = clv_xy(tile.points[level == CLV_TOP ? i : tile.count - 1 - i]);
        points[i] = clv_lift(corner, clv_prism_height(prism, level, corner));
    }
    return (ClvWinding){points, tile.count};
}

static void add_part(ClvSolid *solid, const ClvPrism *prism, ClvWinding tile, double tolerance)
{
    ClvPart part = {clv_arena_new(&solid->arena, ClvPlane, tile.count + 2), 0, clv_box_empty()};
    for (int level = CLV_BOTTOM; level <= CLV_TOP; level++) {
        part.planes[part.n_planes++] = clv_prism_plane(prism, level);
        part.bounds = clv_box_union(
            part.bounds, clv_winding_bounds(raise_tile(&solid->arena, prism, level, tile)));
    }
    for (uint32_t i = 0; i < tile.count; i++) {
        const ClvVec2 from = clv_xy(tile.points[i]);
        const ClvVec2 to = clv_xy(tile.points[clv_next_corner(i, tile.count)]);
        if (clv_distance2(from, to) > tolerance)
            part.planes[part.n_planes++] = clv_plane_of_edge(from, to);
    }
    clv_array_push(&solid->parts, part);
}

static void add_wall(ClvSolid *solid, const ClvPrism *prism, ClvSegment edge, uint32_t side,
                     double tolerance)
{
    if (clv_distance2(edge.from, edge.to) <= tolerance)
        return;
    const ClvPlane plane = clv_plane_of_edge(edge.from, edge.to);
    ClvVec2 ends[2] = {edge.from, edge.to};
    double heights[2];
    for (int end = 0; end < 2; end++)
        heights[end] = clv_prism_height(prism, CLV_TOP, ends[end]) -
                       clv_prism_height(prism, CLV_BOTTOM, ends[end]);
    if (MAX(heights[0], heights[1]) <= tolerance)
        return;
    if (MIN(heights[0], heights[1]) < 0)
        ends[heights[1] < 0] = clv_lerp2(ends[0], ends[1], heights[0] / (heights[0] - heights[1]));

    ClvVec3 *points = clv_arena_new(&solid->arena, ClvVec3, 4);
    uint32_t count = 0;
    for (int end = 0; end < 2; end++)
        points[count++] = clv_lift(ends[end], clv_prism_height(prism, CLV_BOTTOM, ends[end]));
    for (int end = 1; end >= 0; end--)
        if (heights[end] > tolerance / 64)
            points[count++] = clv_lift(ends[end], clv_prism_height(prism, CLV_TOP, ends[end]));
    clv_array_push(&solid->patches, {{points, count}, plane, side});
}

static void init_prism(ClvSolid *solid, const ClvObject *shape, double tolerance)
{
    const ClvPrism *prism = &shape->prism;
    double tallest = 0;
    CLV_EACH(corner, &prism->outline.corners)
        tallest = MAX(tallest, clv_prism_height(prism, CLV_TOP, *corner) -
                                   clv_prism_height(prism, CLV_BOTTOM, *corner));
    if (tallest <= 2 * tolerance)
        return;

    CLV_AUTO_ARRAY ClvWindings tiles = {0};
    clv_outline_tile(&solid->arena, &prism->outline, tolerance, &tiles);
    clv_windings_merge(&solid->arena, &tiles, clv_axis(2), tolerance);
    CLV_EACH(tile, &tiles) {
        *tile = clv_winding_clip(&solid->arena, *tile, headroom_plane(prism), tolerance / 64);
        if (tile->count > 0)
            add_part(solid, prism, *tile, tolerance);
    }
    if (solid->parts.count == 0)
        return;

    for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
        CLV_EACH(tile, &tiles)
            if (tile->count > 0)
                clv_array_push(&solid->patches, {raise_tile(&solid->arena, prism, level, *tile),
                                                 clv_prism_plane(prism, level), level});
    const ClvSegment *edges = clv_outline_edges(&solid->arena, &prism->outline);
    for (uint32_t i = 0; i < prism->outline.corners.count; i++)
        add_wall(solid, prism, edges[i], CLV_FIRST_WALL + i, tolerance);
}

void clv_solid_init(ClvSolid *solid, const ClvObject *shape, double tolerance)
{
    *solid = (ClvSolid){0};
    if (shape->type == CLV_OBJECT_BRUSH)
        init_brush(solid, shape, tolerance);
    else
        init_prism(solid, shape, tolerance);
}

void clv_solid_clear(ClvSolid *solid)
{
    clv_arena_clear(&solid->arena);
    clv_array_clear(&solid->parts);
    clv_array_clear(&solid->patches);
}
