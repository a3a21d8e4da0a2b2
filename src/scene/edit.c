#include "scene/edit.h"

#include "geom/triangulate.h"

static void insert_prism_corner(ClvObject *object, uint32_t edge, ClvVec2 point)
{
    ClvOutline *outline = &object->prism.outline;
    clv_array_insert(&outline->corners, edge + 1, point);
    CLV_EACH(end, &outline->loop_ends)
        *end += *end > edge;

    ClvSkin half = clv_object_skin(object, CLV_FIRST_WALL + edge);
    CLV_EACH(skin, &object->skins)
        skin->side += skin->side > half.side;
    half.side++;
    clv_object_set_skin(object, &half);
}

static void insert_polygon_corner(ClvFreePolygon *polygon, uint32_t edge, ClvVec3 point)
{
    if (polygon->uvs.count > 0) {
        const uint32_t next = clv_next_corner(edge, polygon->points.count);
        const ClvVec3 from = polygon->points.at[edge];
        const ClvVec3 along = clv_sub(polygon->points.at[next], from);
        const double squared = clv_dot(along, along);
        const double t = squared > 0 ? clv_dot(clv_sub(point, from), along) / squared : 0;
        ClvVec2 uv = clv_lerp2(polygon->uvs.at[edge], polygon->uvs.at[next], CLAMP(t, 0, 1));

        /* Off the edge, only the polygon's own map leaves its texture where it was. */
        const ClvWinding winding = {polygon->points.at, polygon->points.count};
        const bool off_edge =
            clv_distance(clv_advance(from, along, t), point) > 1e-9 * sqrt(squared);
        ClvPlane plane;
        ClvUvMap map;
        if (off_edge && clv_winding_plane(winding, &plane) &&
            clv_uv_map_fit(winding, polygon->uvs.at, &map))
            uv = clv_uv_at(&map, point);
        clv_array_insert(&polygon->uvs, edge + 1, uv);
    }
    clv_array_insert(&polygon->points, edge + 1, point);
}

void clv_object_insert_corner(ClvObject *object, uint32_t edge, ClvVec3 point)
{
    if (clv_object_is_prism(object))
        insert_prism_corner(object, edge, clv_xy(point));
    else
        insert_polygon_corner(&object->polygon, edge, point);
}

/* The wall that starts at the corner goes with it. */
static void drop_prism_corner(ClvObject *object, uint32_t corner)
{
    ClvOutline *outline = &object->prism.outline;
    clv_array_remove(&outline->corners, corner);
    CLV_EACH(end, &outline->loop_ends)
        *end -= *end > corner;

    const ClvSkin bare = {.side = CLV_FIRST_WALL + corner, .paint = clv_paint_default()};
    clv_object_set_skin(object, &bare);
    CLV_EACH(skin, &object->skins)
        skin->side -= skin->side > bare.side;
}

static bool remove_prism_corner(ClvObject *object, uint32_t corner)
{
    ClvOutline *outline = &object->prism.outline;
    const uint32_t loop = clv_outline_loop_of(outline, corner);
    const uint32_t start = clv_outline_loop_start(outline, loop);
    if (outline->loop_ends.at[loop] - start > 3) {
        drop_prism_corner(object, corner);
        return true;
    }
    if (loop == 0)
        return false;
    while (outline->loop_ends.at[loop] > start)
        drop_prism_corner(object, start);
    clv_array_remove(&outline->loop_ends, loop);
    return true;
}

bool clv_object_remove_corner(ClvObject *object, uint32_t corner)
{
    if (clv_object_is_prism(object))
        return remove_prism_corner(object, corner);
    if (object->polygon.points.count <= 3)
        return false;
    clv_array_remove(&object->polygon.points, corner);
    if (object->polygon.uvs.count > 0)
        clv_array_remove(&object->polygon.uvs, corner);
    return true;
}

void clv_polygon_flip(ClvObject *polygon)
{
    ClvVec3 *points = polygon->polygon.points.at;
    ClvVec2 *uvs = polygon->polygon.uvs.at;
    for (uint32_t i = 1; 2 * i < polygon->polygon.points.count; i++) {
        const uint32_t j = polygon->polygon.points.count - i;
        const ClvVec3 point = points[i];
        points[i] = points[j];
        points[j] = point;
        if (polygon->polygon.uvs.count > 0) {
            const ClvVec2 uv = uvs[i];
            uvs[i] = uvs[j];
            uvs[j] = uv;
        }
    }
}

bool clv_polygon_split_if_bent(const ClvObject *polygon, double tolerance, ClvObjects *triangles)
{
    const ClvFreePolygon *whole = &polygon->polygon;
    const ClvWinding winding = {whole->points.at, whole->points.count};
    ClvPlane plane;
    if (winding.count <= 3 || !clv_winding_plane(winding, &plane) ||
        clv_classify_winding(plane, winding, tolerance) == CLV_COPLANAR)
        return false;

    g_autoptr(ClvObject) blank = clv_object_copy(polygon);
    blank->id = 0;
    clv_array_clear(&blank->polygon.points);
    clv_array_clear(&blank->polygon.uvs);
    CLV_AUTO_ARRAY ClvIndices corners = {};
    clv_triangulate(winding, &corners);
    for (uint32_t first = 0; first < corners.count; first += 3) {
        g_autoptr(ClvObject) triangle = clv_object_copy(blank);
        for (uint32_t i = first; i < first + 3; i++) {
            clv_array_push(&triangle->polygon.points, whole->points.at[corners.at[i]]);
            if (whole->uvs.count > 0)
                clv_array_push(&triangle->polygon.uvs, whole->uvs.at[corners.at[i]]);
        }
        if (clv_winding_plane((ClvWinding){triangle->polygon.points.at, 3}, &plane))
            clv_array_push(triangles, g_steal_pointer(&triangle));
    }
    return true;
}

/* The length of the stretch along which the two run together, or else 0 or less. */
static double shared_length(ClvSegment wall, ClvSegment source, double tolerance)
{
    const ClvVec2 along = clv_sub2(source.to, source.from);
    const double squared = clv_dot2(along, along);
    const ClvVec2 from = clv_sub2(wall.from, source.from), to = clv_sub2(wall.to, source.from);
    const double start = clv_dot2(from, along), end = clv_dot2(to, along);
    const double shared[2] = {MAX(MIN(start, end), 0), MIN(MAX(start, end), squared)};
    if (shared[1] <= shared[0])
        return 0;
    const double length = sqrt(squared);
    for (int i = 0; i < 2; i++)
        if (fabs(clv_cross2(along, clv_lerp2(from, to, (shared[i] - start) / (end - start)))) >
            tolerance * length)
            return 0;
    return (shared[1] - shared[0]) / length;
}

/* Names the material that the paint inherited, if it would now inherit another. */
static void keep_material(ClvPaint *paint, const ClvObject *source, const ClvObject *heir)
{
    if (paint->material == CLV_MATERIAL_INHERIT && source->material != heir->material)
        paint->material = source->material;
}

ClvObject *clv_prism_with_outline(const ClvObject *const *sources, uint32_t n_sources,
                                  const ClvOutline *outline)
{
    ClvObject *prism = clv_object_copy(sources[0]);
    clv_outline_clear(&prism->prism.outline);
    prism->prism.outline = clv_outline_copy(outline);
    while (prism->skins.count > 0 && clv_array_last(&prism->skins).side >= CLV_FIRST_WALL)
        prism->skins.count--;

    g_auto(ClvArena) arena = {};
    const ClvSegment *walls = clv_outline_edges(&arena, outline);
    g_autofree double *longest = g_new0(double, outline->corners.count + 1);
    for (uint32_t n = 0; n < n_sources; n++) {
        const ClvOutline *old = &sources[n]->prism.outline;
        const ClvSegment *old_walls = clv_outline_edges(&arena, old);
        const ClvBox bounds = clv_outline_bounds(old);
        const double tolerance = clv_tolerance(bounds);
        for (uint32_t i = 0; i < outline->corners.count; i++) {
            const ClvBox wall =
                clv_box_of((ClvVec3[]){clv_lift(walls[i].from, 0), clv_lift(walls[i].to, 0)}, 2);
            const bool is_near = clv_box_overlaps(clv_box_grow(bounds, tolerance), wall);
            for (uint32_t j = 0; is_near && j < old->corners.count; j++) {
                const double length = shared_length(walls[i], old_walls[j], tolerance);
                if (length <= longest[i] + 4 * tolerance)
                    continue;
                longest[i] = length;
                ClvSkin skin = clv_object_skin(sources[n], CLV_FIRST_WALL + j);
                skin.side = CLV_FIRST_WALL + i;
                keep_material(&skin.paint, sources[n], prism);
                if (skin.has_upper)
                    keep_material(&skin.upper, sources[n], prism);
                clv_object_set_skin(prism, &skin);
            }
        }
    }
    return prism;
}

void clv_surfaces_to_polygons(const ClvSurfaces *surfaces, const ClvScene *scene,
                              uint32_t object_index, ClvObjects *polygons)
{
    const ClvObject *object = scene->objects.at[object_index];
    const uint32_t *run = &surfaces->starts.at[object_index];
    for (uint32_t i = run[0]; i < run[1]; i++) {
        const ClvFace *face = &surfaces->faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&surfaces->polygons, i);
        ClvObject *polygon = clv_object_new_polygon(winding.points, winding.count);
        polygon->name = g_strdup(object->name);
        polygon->brightness = object->brightness;
        polygon->polygon.two_sided = face->tinted_back;
        if (face->material < scene->materials.count)
            polygon->material = (int32_t)face->material;

        /* Whole repeats make no difference, and small numbers are easier to edit. */
        const ClvVec2 middle = clv_uv_at(&face->uv, clv_winding_centre(winding));
        const ClvVec2 repeats = {floor(middle.x), floor(middle.y)};
        for (uint32_t k = 0; k < winding.count; k++)
            clv_array_push(&polygon->polygon.uvs,
                           clv_sub2(clv_uv_at(&face->uv, winding.points[k]), repeats));
        clv_array_push(polygons, polygon);
    }
}
