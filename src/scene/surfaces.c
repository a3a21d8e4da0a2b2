/* Collects every object's faces in scene order, and gives each its material and texture map. */
#include "scene/surfaces.h"

#include "base/limits.h"
#include "geom/triangulate.h"
#include "scene/cache.h"

constexpr int PARALLEL_OBJECTS = 256;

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

/* Completes a face that has its object, side and states. False if it is undrawn. With no `map`, the
 * texture is projected from the world. */
static bool dress(const ClvSurfaces *surfaces, const ClvObject *object, ClvVec3 normal,
                  const ClvUvMap *map, ClvFace *face)
{
    const ClvSkin *skin = clv_object_peek_skin(object, face->side);
    const ClvPaint *paint = face->upper ? &skin->upper : &skin->paint;
    const int32_t number = clv_object_side_material(object, face->side, paint);
    if (number == CLV_MATERIAL_UNDRAWN)
        return false;

    face->material = number < 0 ? surfaces->materials.count - 1 : (uint32_t)number;
    const ClvMaterial *material = surfaces->materials.at[face->material];
    face->brightness = (float)object->brightness;
    face->tinted_back = object->type == CLV_OBJECT_POLYGON && object->polygon.two_sided;
    face->two_sided = material->two_sided || face->tinted_back;
    if (map) {
        face->uv = *map;
    } else {
        face->uv = clv_uv_map_facing(normal);
        face->uv.u = clv_scale(face->uv.u, 1 / material->size.x);
        face->uv.v = clv_scale(face->uv.v, 1 / material->size.y);
    }
    if (clv_paint_is_aligned(paint))
        face->uv = align(face->uv, paint, material->size);
    return true;
}

static void add_face(Collector *collector, ClvWinding winding, ClvPlane plane, const ClvUvMap *map,
                     uint32_t side)
{
    ClvSurfaces *surfaces = collector->surfaces;
    ClvFace face = {.object = collector->index, .side = side};
    if (!dress(surfaces, collector->object, plane.normal, map, &face))
        return;
    surfaces->any_two_sided |= face.two_sided;
    collector->piece = side == collector->side ? collector->piece + 1 : 0;
    collector->side = side;
    clv_polygons_add(&surfaces->polygons, winding, plane,
                     clv_polygon_key(collector->object->id, side, collector->piece));
    clv_array_push(&surfaces->faces, face);
}

/* Leaves room for the faces, which threads fill in afterwards. Gives the place of their points. */
static uint32_t make_room(ClvSurfaces *surfaces, const ClvCarving *carving)
{
    for (uint32_t i = 0; i < carving->undrawn.list.count; i++)
        clv_polygons_add(&surfaces->undrawn, clv_polygons_winding(&carving->undrawn, i),
                         carving->undrawn.list.at[i].plane, 0);
    (void)clv_array_extend(&surfaces->faces, carving->faces.count);
    (void)clv_array_extend(&surfaces->polygons.list, carving->faces.count);
    (void)clv_array_extend(&surfaces->polygons.points, carving->polygons.points.count);
    return surfaces->polygons.points.count - carving->polygons.points.count;
}

static void fill_room(ClvSurfaces *surfaces, const ClvObject *object, uint32_t index,
                      const ClvCarving *carving, uint32_t first_point)
{
    const bool has_maps = object->type == CLV_OBJECT_BRUSH && object->brush.maps.count > 0;
    for (uint32_t i = 0; i < carving->polygons.points.count; i++)
        surfaces->polygons.points.at[first_point + i] = carving->polygons.points.at[i];
    for (uint32_t i = 0; i < carving->faces.count; i++) {
        const ClvCarvedFace carved = carving->faces.at[i];
        ClvPolygon *polygon = &surfaces->polygons.list.at[surfaces->starts.at[index] + i];
        ClvFace *face = &surfaces->faces.at[surfaces->starts.at[index] + i];
        *polygon = carving->polygons.list.at[i];
        polygon->first += first_point;
        *face = (ClvFace){.object = index,
                          .side = carved.side,
                          .states = {carved.states[0], carved.states[1]},
                          .upper = carved.upper};
        dress(surfaces, object, polygon->plane.normal,
              has_maps ? &object->brush.maps.at[carved.side] : nullptr, face);
    }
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
    add_face(collector, winding, plane, uvs ? &map : nullptr, side);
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
        add_if_simple(collector, (ClvWinding){points, 3}, uvs ? corner_uvs : nullptr, side);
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
    clv_array_reserve(&collector->points, 3);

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
                    has_uvs ? collector->uvs.at : nullptr, side);
    }
}

static void add_object(Collector *collector, const ClvJob *job)
{
    const ClvObject *object = collector->object;
    const ClvFreePolygon *polygon = &object->polygon;
    collector->side = UINT32_MAX;
    if (object->type == CLV_OBJECT_MESH)
        add_mesh(collector, job);
    else if (object->type == CLV_OBJECT_POLYGON)
        add_polygon(collector, (ClvWinding){polygon->points.at, polygon->points.count},
                    polygon->uvs.count > 0 ? polygon->uvs.at : nullptr, 0);
}

static void collect(ClvSurfaces *surfaces, const ClvScene *scene, const ClvCarving **carvings,
                    const ClvJob *job)
{
    size_t n_faces = 0, n_points = 0;
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        n_faces += carvings[i] ? carvings[i]->faces.count : 0;
        n_points += carvings[i] ? carvings[i]->polygons.points.count : 0;
    }
    /* An array that grows is copied, and loose polygons are seldom many beside shapes. */
    n_faces = MIN(n_faces + scene->objects.count, CLV_MAX_FACES);
    clv_array_reserve(&surfaces->faces, n_faces);
    clv_array_reserve(&surfaces->polygons.list, n_faces);
    clv_array_reserve(&surfaces->polygons.points, n_points + 4 * (size_t)scene->objects.count);

    g_autofree uint32_t *first_points = g_new0(uint32_t, scene->objects.count + 1);
    Collector collector = {.surfaces = surfaces};
    for (uint32_t i = 0; i < scene->objects.count && surfaces->faces.count <= CLV_MAX_FACES; i++) {
        clv_array_push(&surfaces->starts, surfaces->faces.count);
        collector.object = scene->objects.at[i];
        collector.index = i;
        if (carvings[i])
            first_points[i] = make_room(surfaces, carvings[i]);
        else if (!collector.object->hidden)
            add_object(&collector, job);
    }
    const uint32_t count = surfaces->starts.count;
    clv_array_push(&surfaces->starts, surfaces->faces.count);
    clv_array_clear(&collector.points);
    clv_array_clear(&collector.uvs);
    clv_array_clear(&collector.triangles);
#pragma omp parallel num_threads(clv_job_threads(job)) if (count > PARALLEL_OBJECTS)
#pragma omp for schedule(dynamic, 64)
    for (uint32_t i = 0; i < count; i++)
        if (carvings[i])
            fill_room(surfaces, scene->objects.at[i], i, carvings[i], first_points[i]);
}

bool clv_surfaces_init(ClvSurfaces *surfaces, const ClvScene *scene, ClvSurfaceCache *cache,
                       ClvJob *job, GError **error)
{
    clv_job_begin_stage(job, _("Finding the surfaces"));
    *surfaces = (ClvSurfaces){.tolerance = clv_tolerance(clv_scene_bounds(scene))};
    CLV_EACH(material, &scene->materials) {
        clv_array_push(&surfaces->materials, clv_material_ref(*material));
        surfaces->any_two_sided |= (*material)->two_sided;
    }
    ClvMaterial *fallback = clv_material_new_default();
    clv_array_push(&surfaces->materials, fallback);
    /* Exports tell materials apart by name. */
    while (clv_scene_find_material(scene, fallback->name) >= 0) {
        g_autofree char *taken = fallback->name;
        fallback->name = g_strconcat(taken, "_", nullptr);
    }

    g_autoptr(ClvSurfaceCache) own_cache = cache ? nullptr : clv_surface_cache_new();
    g_autofree const ClvCarving **carvings = g_new0(const ClvCarving *, scene->objects.count + 1);
    if (!clv_surface_cache_update(cache ?: own_cache, scene, surfaces->tolerance, job, carvings,
                                  &surfaces->shapes))
        return clv_job_check(job, error);

    collect(surfaces, scene, carvings, job);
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
    g_clear_pointer(&surfaces->shapes, clv_bvh_free);
    CLV_EACH(material, &surfaces->materials)
        clv_material_unref(*material);
    clv_array_clear(&surfaces->materials);
}
