#include "editor/unchanged.h"

static bool same_doubles(const void *a, const void *b, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        if (((const double *)a)[i] != ((const double *)b)[i])
            return false;
    return true;
}

static bool same_integers(const void *a, const void *b, size_t bytes)
{
    return bytes == 0 || memcmp(a, b, bytes) == 0;
}

/* For structs that hold nothing but doubles. */
#define SAME(a, b) same_doubles(&(a), &(b), sizeof(a))
#define SAME_ARRAY(same, a, b)                                                                     \
    ((a).count == (b).count && same((a).at, (b).at, (a).count * sizeof *(a).at))

static bool same_paint(const ClvPaint *a, const ClvPaint *b)
{
    return a->material == b->material && clv_equal2(a->offset, b->offset) &&
           clv_equal2(a->scale, b->scale) && a->rotation == b->rotation;
}

static bool same_skins(const ClvObject *first, const ClvObject *second)
{
    if (first->skins.count != second->skins.count)
        return false;
    for (uint32_t i = 0; i < first->skins.count; i++) {
        const ClvSkin *a = &first->skins.at[i], *b = &second->skins.at[i];
        if (a->side != b->side || !same_paint(&a->paint, &b->paint) ||
            a->has_upper != b->has_upper ||
            (a->has_upper && (a->upper_from != b->upper_from || !same_paint(&a->upper, &b->upper))))
            return false;
    }
    return true;
}

static bool same_geometry(const ClvObject *a, const ClvObject *b)
{
    switch (a->type) {
    case CLV_OBJECT_BRUSH:
        return SAME_ARRAY(same_doubles, a->brush.planes, b->brush.planes) &&
               SAME_ARRAY(same_doubles, a->brush.maps, b->brush.maps);
    case CLV_OBJECT_POLYGON:
        return a->polygon.two_sided == b->polygon.two_sided &&
               SAME_ARRAY(same_doubles, a->polygon.points, b->polygon.points) &&
               SAME_ARRAY(same_doubles, a->polygon.uvs, b->polygon.uvs);
    case CLV_OBJECT_MESH:
        return a->mesh.geometry == b->mesh.geometry && SAME(a->mesh.placement, b->mesh.placement) &&
               SAME_ARRAY(same_integers, a->mesh.slots, b->mesh.slots);
    case CLV_OBJECT_LIGHT:
        return SAME(a->light, b->light);
    case CLV_OBJECT_CAMERA:
        return SAME(a->camera, b->camera);
    default:
        return SAME(a->prism.levels, b->prism.levels) && SAME(a->prism.anchor, b->prism.anchor) &&
               SAME_ARRAY(same_doubles, a->prism.outline.corners, b->prism.outline.corners) &&
               SAME_ARRAY(same_integers, a->prism.outline.loop_ends, b->prism.outline.loop_ends);
    }
}

static bool same_object(const ClvObject *a, const ClvObject *b)
{
    return a->id == b->id && a->type == b->type && g_strcmp0(a->name, b->name) == 0 &&
           g_strcmp0(a->extra, b->extra) == 0 && a->hidden == b->hidden && a->locked == b->locked &&
           a->non_solid == b->non_solid && a->material == b->material &&
           a->brightness == b->brightness && same_skins(a, b) && same_geometry(a, b);
}

void clv_restore_unchanged(ClvScene *scene, const ClvScene *before)
{
    for (uint32_t i = 0; i < MIN(scene->objects.count, before->objects.count); i++) {
        ClvObject **object = &scene->objects.at[i], *original = before->objects.at[i];
        if (*object != original && same_object(*object, original)) {
            clv_object_unref(*object);
            *object = clv_object_ref(original);
        }
    }
}
