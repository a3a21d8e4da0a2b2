#include "scene/solid.h"

#include "geom/polytope.h"

/* With copies of the outlines, and room for its parts and after them for `n_planes` planes. */
static ClvSolid *allocate(const ClvWinding *outlines, uint32_t n_outlines, uint32_t n_parts,
                          size_t n_planes)
{
    size_t n_points = 0;
    for (uint32_t i = 0; i < n_outlines; i++)
        n_points += outlines[i].count;
    ClvSolid *solid =
        g_malloc(sizeof *solid + n_outlines * sizeof(ClvWinding) + n_points * sizeof(ClvVec3) +
                 n_parts * sizeof(ClvPart) + n_planes * sizeof(ClvPlane));
    *solid = (ClvSolid){
        .outlines = (ClvWinding *)(solid + 1), .n_outlines = n_outlines, .n_parts = n_parts};
    ClvVec3 *points = (ClvVec3 *)(solid->outlines + n_outlines);
    for (uint32_t i = 0; i < n_outlines; i++) {
        solid->outlines[i] = (ClvWinding){points, outlines[i].count};
        for (uint32_t k = 0; k < outlines[i].count; k++)
            *points++ = outlines[i].points[k];
    }
    solid->parts = (ClvPart *)points;
    return solid;
}

static ClvSolid *solid_of_brush(ClvArena *scratch, const ClvObject *shape, double tolerance)
{
    const ClvPlanes *planes = &shape->brush.planes;
    ClvWinding *faces = clv_arena_new(scratch, ClvWinding, planes->count);
    if (!clv_polytope_faces(scratch, planes->at, planes->count, faces))
        return allocate(nullptr, 0, 0, 0);
    uint32_t n_faces = 0;
    for (uint32_t side = 0; side < planes->count; side++) {
        if (clv_winding_thickness(faces[side]) > tolerance)
            n_faces++;
        else
            faces[side].count = 0;
    }
    if (n_faces < 4)
        return allocate(nullptr, 0, 0, 0);
    ClvSolid *solid = allocate(faces, planes->count, 1, 0);
    solid->parts[0] = (ClvPart){planes->at, planes->count, shape->bounds};
    return solid;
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

/* `planes` start with the bottom and the top, and have room for the tile's edges. */
static ClvPart make_part(const ClvPrism *prism, ClvWinding tile, ClvPlane *planes, double tolerance)
{
    ClvPart part = {planes, CLV_FIRST_WALL, clv_box_empty()};
    for (uint32_t i = 0; i < tile.count; i++) {
        const ClvVec2 from = clv_xy(tile.points[i]);
        const ClvVec2 to = clv_xy(tile.points[clv_next_corner(i, tile.count)]);
        for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
            part.bounds =
                clv_box_add(part.bounds, clv_lift(from, clv_prism_height(prism, level, from)));
        if (clv_distance2(from, to) > tolerance)
            planes[part.n_planes++] = clv_plane_of_edge(from, to);
    }
    return part;
}

static ClvSolid *solid_of_prism(ClvArena *scratch, const ClvPrism *prism, double tolerance)
{
    double tallest = 0;
    CLV_EACH(corner, &prism->outline.corners)
        tallest = MAX(tallest, clv_prism_height(prism, CLV_TOP, *corner) -
                                   clv_prism_height(prism, CLV_BOTTOM, *corner));
    if (tallest <= 2 * tolerance)
        return allocate(nullptr, 0, 0, 0);

    CLV_AUTO_ARRAY ClvWindings tiles = {};
    clv_outline_tile(scratch, &prism->outline, tolerance, &tiles);
    clv_windings_merge(scratch, &tiles, clv_axis(2), tolerance);
    const ClvPlane headroom = headroom_plane(prism);
    uint32_t n_tiles = 0;
    size_t n_planes = 0;
    CLV_EACH(tile, &tiles) {
        tiles.at[n_tiles] = clv_winding_clip(scratch, *tile, headroom, tolerance / 64);
        if (tiles.at[n_tiles].count > 0)
            n_planes += CLV_FIRST_WALL + tiles.at[n_tiles++].count;
    }

    ClvSolid *solid = allocate(tiles.at, n_tiles, n_tiles, n_planes);
    ClvPlane *planes = (ClvPlane *)(solid->parts + n_tiles);
    const ClvPlane bottom = clv_prism_plane(prism, CLV_BOTTOM),
                   top = clv_prism_plane(prism, CLV_TOP);
    for (uint32_t i = 0; i < n_tiles; i++) {
        planes[CLV_BOTTOM] = bottom;
        planes[CLV_TOP] = top;
        solid->parts[i] = make_part(prism, tiles.at[i], planes, tolerance);
        planes += solid->parts[i].n_planes;
    }
    return solid;
}

ClvSolid *clv_solid_new(ClvArena *scratch, const ClvObject *shape, double tolerance)
{
    ClvSolid *solid = shape->type == CLV_OBJECT_BRUSH
                          ? solid_of_brush(scratch, shape, tolerance)
                          : solid_of_prism(scratch, &shape->prism, tolerance);
    solid->has_undrawn = shape->material == CLV_MATERIAL_UNDRAWN;
    CLV_EACH(skin, &shape->skins)
        solid->has_undrawn |= skin->paint.material == CLV_MATERIAL_UNDRAWN ||
                              skin->upper.material == CLV_MATERIAL_UNDRAWN;
    return solid;
}

static void add_wall(ClvArena *arena, const ClvPrism *prism, ClvSegment edge, uint32_t side,
                     double tolerance, ClvPatches *patches)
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

    ClvVec3 *points = clv_arena_new(arena, ClvVec3, 4);
    uint32_t count = 0;
    for (int end = 0; end < 2; end++)
        points[count++] = clv_lift(ends[end], clv_prism_height(prism, CLV_BOTTOM, ends[end]));
    for (int end = 1; end >= 0; end--)
        if (heights[end] > tolerance / 64)
            points[count++] = clv_lift(ends[end], clv_prism_height(prism, CLV_TOP, ends[end]));
    clv_array_push(patches, {{points, count}, plane, side});
}

void clv_solid_list_patches(ClvArena *arena, const ClvSolid *solid, const ClvObject *shape,
                            double tolerance, ClvPatches *patches)
{
    if (shape->type == CLV_OBJECT_BRUSH) {
        for (uint32_t side = 0; side < solid->n_outlines; side++)
            if (solid->outlines[side].count > 0)
                clv_array_push(patches,
                               {solid->outlines[side], shape->brush.planes.at[side], side});
        return;
    }
    if (solid->n_parts == 0)
        return;
    const ClvPrism *prism = &shape->prism;
    for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
        for (uint32_t i = 0; i < solid->n_parts; i++)
            clv_array_push(patches, {raise_tile(arena, prism, level, solid->outlines[i]),
                                     solid->parts[i].planes[level], level});
    const ClvSegment *edges = clv_outline_edges(arena, &prism->outline);
    for (uint32_t i = 0; i < prism->outline.corners.count; i++)
        add_wall(arena, prism, edges[i], CLV_FIRST_WALL + i, tolerance, patches);
}
