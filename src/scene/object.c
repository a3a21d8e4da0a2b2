#include "scene/object.h"

#include "base/limits.h"
#include "geom/polytope.h"

const ClvName clv_object_names[CLV_N_OBJECT_TYPES] = {
    [CLV_OBJECT_ROOM] = {"room", N_("Room")},
    [CLV_OBJECT_BLOCK] = {"block", N_("Block")},
    [CLV_OBJECT_BRUSH] = {"brush", N_("Brush")},
    [CLV_OBJECT_POLYGON] = {"polygon", N_("Polygon")},
    [CLV_OBJECT_MESH] = {"mesh", N_("Mesh")},
    [CLV_OBJECT_LIGHT] = {"light", N_("Light")},
    [CLV_OBJECT_CAMERA] = {"camera", N_("Camera")},
};

ClvObject *clv_object_new(ClvObjectType type)
{
    ClvObject *object = g_atomic_rc_box_new0(ClvObject);
    object->type = type;
    object->material = CLV_MATERIAL_INHERIT;
    object->brightness = 1;
    if (clv_object_is_prism(object))
        object->prism.levels[CLV_TOP].height = 128;
    else if (type == CLV_OBJECT_MESH)
        object->mesh.placement = clv_placement_identity();
    else if (type == CLV_OBJECT_LIGHT)
        object->light = (ClvLight){.color = {{1, 1, 1}}, .intensity = 1, .range = 300};
    return object;
}

ClvObject *clv_object_new_prism(ClvObjectType type, const ClvVec2 *corners, uint32_t count,
                                double bottom, double top)
{
    ClvObject *object = clv_object_new(type);
    clv_outline_add_loop(&object->prism.outline, corners, count);
    object->prism.levels[CLV_BOTTOM].height = bottom;
    object->prism.levels[CLV_TOP].height = top;
    return object;
}

ClvObject *clv_object_new_polygon(const ClvVec3 *points, uint32_t count)
{
    ClvObject *object = clv_object_new(CLV_OBJECT_POLYGON);
    clv_array_append(&object->polygon.points, points, count);
    return object;
}

ClvObject *clv_object_copy(const ClvObject *object)
{
    ClvObject *copy = g_atomic_rc_box_new(ClvObject);
    *copy = *object;
    copy->name = g_strdup(object->name);
    copy->extra = g_strdup(object->extra);
    clv_array_unshare(&copy->skins);
    if (clv_object_is_prism(object)) {
        copy->prism.outline = clv_outline_copy(&object->prism.outline);
    } else if (object->type == CLV_OBJECT_BRUSH) {
        clv_array_unshare(&copy->brush.planes);
        clv_array_unshare(&copy->brush.maps);
    } else if (object->type == CLV_OBJECT_POLYGON) {
        clv_array_unshare(&copy->polygon.points);
        clv_array_unshare(&copy->polygon.uvs);
    } else if (object->type == CLV_OBJECT_MESH) {
        clv_mesh_ref(copy->mesh.geometry);
        clv_array_unshare(&copy->mesh.slots);
    }
    return copy;
}

ClvObject *clv_object_ref(ClvObject *object)
{
    return g_atomic_rc_box_acquire(object);
}

static void object_clear(void *data)
{
    ClvObject *object = data;
    g_free(object->name);
    g_free(object->extra);
    clv_array_clear(&object->skins);
    if (clv_object_is_prism(object)) {
        clv_outline_clear(&object->prism.outline);
    } else if (object->type == CLV_OBJECT_BRUSH) {
        clv_array_clear(&object->brush.planes);
        clv_array_clear(&object->brush.maps);
    } else if (object->type == CLV_OBJECT_POLYGON) {
        clv_array_clear(&object->polygon.points);
        clv_array_clear(&object->polygon.uvs);
    } else if (object->type == CLV_OBJECT_MESH) {
        clv_mesh_unref(object->mesh.geometry);
        clv_array_clear(&object->mesh.slots);
    }
}

void clv_object_unref(ClvObject *object)
{
    if (object)
        g_atomic_rc_box_release_full(object, object_clear);
}

uint32_t clv_object_count_sides(const ClvObject *object)
{
    if (clv_object_is_prism(object))
        return CLV_FIRST_WALL + object->prism.outline.corners.count;
    if (object->type == CLV_OBJECT_BRUSH)
        return object->brush.planes.count;
    if (object->type == CLV_OBJECT_MESH)
        return object->mesh.geometry->faces.count;
    return object->type == CLV_OBJECT_POLYGON;
}

static ClvBox measure_brush(const ClvBrush *brush)
{
    g_auto(ClvArena) arena = {};
    ClvWinding *faces = clv_arena_new(&arena, ClvWinding, brush->planes.count);
    ClvBox box = clv_box_empty();
    if (clv_polytope_faces(&arena, brush->planes.at, brush->planes.count, faces))
        for (uint32_t i = 0; i < brush->planes.count; i++)
            box = clv_box_union(box, clv_winding_bounds(faces[i]));
    return box;
}

ClvBox clv_object_measure(const ClvObject *object)
{
    ClvBox box = clv_box_empty();
    switch (object->type) {
    case CLV_OBJECT_BRUSH:
        return measure_brush(&object->brush);
    case CLV_OBJECT_POLYGON:
        return clv_box_of(object->polygon.points.at, object->polygon.points.count);
    case CLV_OBJECT_LIGHT:
        return clv_box_add(box, object->light.position);
    case CLV_OBJECT_CAMERA:
        return clv_box_add(box, object->camera.position);
    case CLV_OBJECT_MESH: {
        const ClvTransform transform = clv_placement_transform(&object->mesh.placement);
        CLV_EACH(point, &object->mesh.geometry->points)
            box = clv_box_add(box, clv_transform_point(&transform, *point));
        return box;
    }
    default:
        CLV_EACH(corner, &object->prism.outline.corners)
            for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
                box = clv_box_add(
                    box, clv_lift(*corner, clv_prism_height(&object->prism, level, *corner)));
        return box;
    }
}

bool clv_object_is_within_limits(const ClvObject *object)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(object->bounds.min.at[axis] >= -CLV_MAX_COORDINATE &&
              object->bounds.max.at[axis] <= CLV_MAX_COORDINATE))
            return false;
    if (object->type == CLV_OBJECT_POLYGON)
        return object->polygon.points.count <= CLV_MAX_CORNERS;
    return !clv_object_is_prism(object) || object->prism.outline.corners.count <= CLV_MAX_CORNERS;
}

char *clv_object_title(const ClvObject *object)
{
    if (object->name && *object->name)
        return g_strdup(object->name);
    return g_strdup_printf("%s %u", _(clv_object_names[object->type].title), object->id);
}

/* Where the side's skin is, or would go. */
static uint32_t skin_place(const ClvObject *object, uint32_t side)
{
    /* Imported shapes have one for every side. */
    if (side < object->skins.count && object->skins.at[side].side == side)
        return side;
    uint32_t low = 0, high = object->skins.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (object->skins.at[middle].side < side)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ClvSkin *clv_object_peek_skin(const ClvObject *object, uint32_t side)
{
    static const ClvSkin bare = {.paint = CLV_DEFAULT_PAINT, .upper = CLV_DEFAULT_PAINT};
    const uint32_t place = skin_place(object, side);
    return place < object->skins.count && object->skins.at[place].side == side
               ? &object->skins.at[place]
               : &bare;
}

ClvSkin clv_object_skin(const ClvObject *object, uint32_t side)
{
    ClvSkin skin = *clv_object_peek_skin(object, side);
    skin.side = side;
    return skin;
}

void clv_object_set_skin(ClvObject *object, const ClvSkin *skin)
{
    const ClvSkin stored = *skin;
    const uint32_t place = skin_place(object, stored.side);
    if (place < object->skins.count && object->skins.at[place].side == stored.side)
        clv_array_remove(&object->skins, place);
    if (stored.has_upper || stored.paint.material != CLV_MATERIAL_INHERIT ||
        clv_paint_is_aligned(&stored.paint))
        clv_array_insert(&object->skins, place, stored);
}

int32_t clv_object_side_material(const ClvObject *object, uint32_t side, const ClvPaint *paint)
{
    if (paint->material != CLV_MATERIAL_INHERIT)
        return paint->material;
    if (object->type == CLV_OBJECT_MESH) {
        const uint32_t slot = object->mesh.geometry->faces.at[side].slot;
        if (slot < object->mesh.slots.count && object->mesh.slots.at[slot] != CLV_MATERIAL_INHERIT)
            return object->mesh.slots.at[slot];
    }
    return object->material;
}

/* The object's n-th material number, or null after the last. */
static const int32_t *material_field(const ClvObject *object, uint32_t n)
{
    if (n-- == 0)
        return &object->material;
    if (n < 2 * object->skins.count)
        return n % 2 ? &object->skins.at[n / 2].upper.material
                     : &object->skins.at[n / 2].paint.material;
    n -= 2 * object->skins.count;
    if (object->type == CLV_OBJECT_MESH && n < object->mesh.slots.count)
        return &object->mesh.slots.at[n];
    return nullptr;
}

void clv_object_renumber_materials(ClvObject *object, const int32_t *map)
{
    int32_t *field;
    for (uint32_t n = 0; (field = (int32_t *)material_field(object, n)); n++)
        if (*field >= 0)
            *field = map[*field];
}

void clv_object_mark_materials(const ClvObject *object, bool *used)
{
    const int32_t *field;
    for (uint32_t n = 0; (field = material_field(object, n)); n++)
        if (*field >= 0)
            used[*field] = true;
}

ClvPlane clv_prism_plane(const ClvPrism *prism, int level)
{
    const ClvVec2 slope = prism->levels[level].slope;
    const ClvPlane upward = clv_plane_through(clv_lift(prism->anchor, prism->levels[level].height),
                                              clv_normalize(clv_vec3(-slope.x, -slope.y, 1)));
    return level == CLV_TOP ? upward : clv_plane_flip(upward);
}
