/* Collects every object's faces in scene order, and gives each its material and texture map. */
#include "scene/surfaces.h"

#include "base/limits.h"
#include "geom/triangulate.h"
#include "scene/cache.h"

const ClvName clv_state_names[CLV_N_STATES] = {
    [CLV_STATE_UNKNOWN] = {"unknown", N_("empty")},
    [CLV_STATE_SOLID] = {"solid", N_("solid")},
    [CLV_STATE_OUTSIDE] = {"outside", N_("outside")},
    [CLV_STATE_AIR] = {"air", N_("air")},
};

typedef struct {
    ClvSurfaces *surfaces;
    const ClvObject *object;
    uint32_t index;
    uint32_t side, piece; /* of the last face */
    ClvPoints3 points;    /* of the polygon in hand */
    ClvPoints2 uvs;
    ClvIndices triangles;
} Collector;

/* Scaling by the size of a repeat around the turn keeps an oblong texture from shearing. */
static ClvUvMap align(ClvUvMap map, const ClvPaint *paint, ClvVec2 size)
{
    const ClvVec2 turn = clv_direction2(paint->rotation);
    const ClvVec2 to_u =
        clv_scale2(clv_vec2(turn.x, -turn.y * size.y / size.x), 1 / paint->scale.x);
    const ClvVec2 to_v = clv_scale2(clv_vec2(turn.y * size.x / size.y, turn.x), 1 / paint->scale.y);
    return (ClvUvMap){
        .u = clv_advance(clv_scale(map.u, to_u.x), map.v, to_u.y),
        .v = clv_advance(clv_scale(map.u, to_v.x), map.v, to_v.y),
        .offset = clv_add2(clv_vec2(clv_dot2(map.offset, to_u), clv_dot2(map.offset, to_v)),
                           paint->offset),
    };
}

/* With no `map`, the texture is projected from the world. */
static void add_face(Collector *collector, ClvWinding winding, ClvPlane plane, const ClvUvMap *map,
                     ClvFace face)
{
    ClvSurfaces *surfaces = collector->surfaces;
    const ClvObject *object = collector->object;
    const ClvSkin skin = clv_object_skin(object, face.side);
    const ClvPaint *paint = face.upper ? &skin.upper : &skin.paint;
    const int32_t number = clv_object_side_material(object, face.side, paint);
    if (number == CLV_MATERIAL_UNDRAWN) {
        if (face.states[0] != CLV_STATE_UNKNOWN)
            clv_polygons_add(&surfaces->undrawn, winding, plane, 0);
        return;
    }

    face.object = collector->index;
    face.material = number < 0 ? surfaces->materials.count - 1 : (uint32_t)number;
    const ClvMaterial *material = surfaces->materials.at[face.material];
    face.brightness = (float)object->brightness;
    face.tinted_back = object->type == CLV_OBJECT_POLYGON && object->polygon.two_sided;
    face.two_sided = material->two_sided || face.tinted_back;
    if (map) {
        face.uv = *map;
    } else {
        face.uv = clv_uv_map_facing(plane.normal);
        face.uv.u = clv_scale(face.uv.u, 1 / material->size.x);
        face.uv.v = clv_scale(face.uv.v, 1 / material->size.y);
    }
    if (clv_paint_is_aligned(paint))
        face.uv = align(face.uv, paint, material->size);

    collector->piece = face.side == collector->side ? collector->piece + 1 : 0;
    collector->side = face.side;
    clv_polygons_add(&surfaces->polygons, winding, plane,
                     clv_polygon_key(object->id, face.side, collector->piece));
    clv_array_push(&surfaces->faces, face);
}

static void add_carving(Collector *collector, const ClvCarving *carving)
{
    const ClvObject *object = collector->object;
    const bool has_maps = object->type == CLV_OBJECT_BRUSH && object->brush.maps.count > 0;
    CLV_EACH(carved, &carving->faces)
        add_face(collector, (ClvWinding){carving->points.at + carved->first, carved->count},
                 carved->plane, has_maps ? &object->brush.maps.at[carved->side] : NULL,
                 (ClvFace){.side = carved->side,
                           .states = {carved->states[0], carved->states[1]},
                           .upper = carved->upper});
}

/* False when the polygon must become triangles first. */
static bool add_if_simple(Collector *collector, ClvWinding winding, const ClvVec2 *uvs,
                          uint32_t side)
{
    const double tolerance = collector->surfaces->tolerance;
    ClvPlane plane;
    ClvUvMap map;
    if (!clv_winding_plane(winding, &plane))
        return winding.count <= 3;
    if (winding.count > 3 && (clv_classify_winding(plane, winding, tolerance / 2) != CLV_COPLANAR ||
                              !clv_winding_is_convex(winding, plane.normal, tolerance / 16)))
        return false;
    if (uvs && !clv_uv_map_fit(winding, uvs, &map))
        return false;
    add_face(collector, winding, plane, uvs ? &map : NULL, (ClvFace){.side = side});
    return true;
}

static void add_polygon(Collector *collector, ClvWinding winding, const ClvVec2 *uvs, uint32_t side)
{
    if (add_if_simple(collector, winding, uvs, side))
        return;
    collector->triangles.count = 0;
    clv_triangulate(winding, &collector->triangles);
    for (uint32_t first = 0; first < collector->triangles.count; first += 3) {
        ClvVec3 points[3];
        ClvVec2 corner_uvs[3];
        for (int i = 0; i < 3; i++) {
            points[i] = winding.points[collector->triangles.at[first + i]];
            corner_uvs[i] = uvs ? uvs[collector->triangles.at[first + i]] : clv_vec2(0, 0);
        }
        add_if_simple(collector, (ClvWinding){points, 3}, uvs ? corner_uvs : NULL, side);
    }
}

static void add_mesh(Collector *collector, const ClvJob *job)
{
    const ClvMesh *mesh = collector->object->mesh.geometry;
    const ClvTransform transform = clv_placement_transform(&collector->object->mesh.placement);
    const bool mirrored = clv_transform_determinant(&transform) < 0;
    ClvSurfaces *surfaces = collector->surfaces;
    clv_array_reserve(&surfaces->faces, mesh->faces.count);
    clv_array_reserve(&surfaces->polygons.list, mesh->faces.count);
    clv_array_reserve(&surfaces->polygons.points, mesh->corners.count);

    for (uint32_t side = 0; side < mesh->faces.count && !clv_job_cancelled(job); side++) {
        const ClvMeshFace *face = &mesh->faces.at[side];
        const ClvMeshCorner *corners = mesh->corners.at + face->first;
        const bool has_uvs = corners[0].uv != CLV_NO_UV;
        collector->points.count = collector->uvs.count = 0;
        for (uint32_t i = 0; i < face->count; i++) {
            const ClvMeshCorner corner = corners[mirrored && i > 0 ? face->count - i : i];
            clv_array_push(&collector->points,
                           clv_transform_point(&transform, mesh->points.at[corner.point]));
            if (has_uvs)
                clv_array_push(&collector->uvs, mesh->uvs.at[corner.uv]);
        }
        add_polygon(collector, (ClvWinding){collector->points.at, face->count},
                    has_uvs ? collector->uvs.at : NULL, side);
    }
}

static void add_object(Collector *collector, const ClvCarving *carving, const ClvJob *job)
{
    const ClvObject *object = collector->object;
    const ClvFreePolygon *polygon = &object->polygon;
    collector->side = UINT32_MAX;
    if (carving)
        add_carving(collector, carving);
    else if (object->type == CLV_OBJECT_MESH)
        add_mesh(collector, job);
    else if (object->type == CLV_OBJECT_POLYGON)
        add_polygon(collector, (ClvWinding){polygon->points.at, polygon->points.count},
                    polygon->uvs.count > 0 ? polygon->uvs.at : NULL, 0);
}

bool clv_surfaces_init(ClvSurfaces *surfaces, const ClvScene *scene, ClvSurfaceCache *cache,
                       ClvJob *job, GError **error)
{
    clv_job_begin_stage(job, _("Finding the surfaces"));
    *surfaces = (ClvSurfaces){.tolerance = clv_tolerance(clv_scene_bounds(scene))};
    CLV_EACH(material, &scene->materials)
        clv_array_push(&surfaces->materials, clv_material_ref(*material));
    ClvMaterial *fallback = clv_material_new_default();
    clv_array_push(&surfaces->materials, fallback);
    /* Exports tell materials apart by name. */
    while (clv_scene_find_material(scene, fallback->name) >= 0) {
        g_autofree char *taken = fallback->name;
        fallback->name = g_strconcat(taken, "_", NULL);
    }

    g_autoptr(ClvSurfaceCache) own_cache = cache ? NULL : clv_surface_cache_new();
    g_autofree const ClvCarving **carvings = g_new0(const ClvCarving *, scene->objects.count + 1);
    if (!clv_surface_cache_update(cache ?: own_cache, scene, surfaces->tolerance, job, carvings))
        return clv_job_check(job, error);

    Collector collector = {.surfaces = surfaces};
    for (uint32_t i = 0; i < scene->objects.count && surfaces->faces.count <= CLV_MAX_FACES; i++) {
        clv_array_push(&surfaces->starts, surfaces->faces.count);
        collector.object = scene->objects.at[i];
        collector.index = i;
        if (!collector.object->hidden)
            add_object(&collector, carvings[i], job);
    }
    clv_array_push(&surfaces->starts, surfaces->faces.count);
    clv_array_clear(&collector.points);
    clv_array_clear(&collector.uvs);
    clv_array_clear(&collector.triangles);
    if (surfaces->faces.count > CLV_MAX_FACES)
        return clv_fail(error, CLV_ERROR_LIMIT, _("The scene has more than the limit of %d faces"),
                        CLV_MAX_FACES);
    return clv_job_check(job, error);
}

void clv_surfaces_clear(ClvSurfaces *surfaces)
{
    clv_polygons_clear(&surfaces->polygons);
    clv_polygons_clear(&surfaces->undrawn);
    clv_array_clear(&surfaces->faces);
    clv_array_clear(&surfaces->starts);
    CLV_EACH(material, &surfaces->materials)
        clv_material_unref(*material);
    clv_array_clear(&surfaces->materials);
}
