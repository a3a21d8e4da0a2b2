#include "io/scene_fields.h"

#include "base/limits.h"
#include "io/scene_file.h"

constexpr double FAR = CLV_MAX_COORDINATE;
constexpr double TINY = 1e-9;

#define ANY(Type, member, size) CLV_FIELD_NUMBERS, offsetof(Type, member), size, -FAR, FAR
#define WITHIN(Type, member, size, min, max)                                                       \
    CLV_FIELD_NUMBERS, offsetof(Type, member), size, min, max
#define TUPLES(member, size) CLV_FIELD_TUPLES, offsetof(ClvObject, member), size, -4 * FAR, 4 * FAR
#define OF(kind_, Type, member) .kind = CLV_FIELD_##kind_, .offset = offsetof(Type, member)

/* Each row sets only what its kind needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

const char *const clv_level_names[2] = {"bottom", "top"};

static const char *splitter_name(uint32_t value)
{
    return value < CLV_N_SPLITTERS ? clv_splitters[value].name : nullptr;
}

static const char *finish_name(uint32_t value)
{
    return value < CLV_N_FINISHES ? clv_finish_names[value].name : nullptr;
}

static const ClvField tree_fields[] = {
    {"splitter", OF(NAME, ClvBspSettings, splitter), .name_of = splitter_name},
    {"seed", OF(WHOLE, ClvBspSettings, seed), .max = UINT32_MAX},
    {"weights", WITHIN(ClvBspSettings, weights, 3, 0, 1e6)},
    {"candidates", OF(WHOLE, ClvBspSettings, candidates), .max = CLV_MAX_CANDIDATES},
    {"walls_only", OF(BOOL, ClvBspSettings, walls_only)},
    {"pins", CLV_FIELD_PINS, .offset = 0},
    {},
};

static const ClvField reference_fields[] = {
    {"image", OF(TEXTURE, ClvReference, image), .required = true},
    {"centre", ANY(ClvReference, centre, 2)},
    {"width", WITHIN(ClvReference, width, 1, TINY, FAR), .required = true},
    {"opacity", WITHIN(ClvReference, opacity, 1, 0, 1), .required = true},
    {},
};

const ClvField clv_pin_fields[] = {
    {"object", OF(WHOLE, ClvPin, object), .min = 1, .max = UINT32_MAX},
    {"side", OF(WHOLE, ClvPin, side), .max = UINT32_MAX},
    {"piece", OF(WHOLE, ClvPin, piece), .max = UINT32_MAX},
    {"plane", WITHIN(ClvPin, plane, 4, -4 * FAR, 4 * FAR)},
    {},
};

static const ClvField lesson_fields[] = {
    {"note", OF(TEXT, ClvLesson, note), .required = true},
    {"view", OF(TEXT, ClvLesson, view)},
    {"step", OF(WHOLE, ClvLesson, step), .max = UINT32_MAX},
    {"eye", WITHIN(ClvLesson, eye, 5, -1000 * FAR, 1000 * FAR), .required = true},
    {"node", OF(WHOLE, ClvLesson, node), .max = UINT32_MAX},
    {"ray", WITHIN(ClvLesson, ray, 6, -1000 * FAR, 1000 * FAR)},
    {},
};

const ClvField clv_settings_fields[] = {
    {"tree", OF(GROUP, ClvSettings, tree), .group = tree_fields},
    {"reference", OF(GROUP, ClvSettings, reference), .group = reference_fields},
    {"lesson", OF(GROUP, ClvSettings, lesson), .group = lesson_fields},
    {},
};

const ClvField clv_material_fields[] = {
    {"name", OF(TEXT, ClvMaterial, name), .required = true},
    {"color", WITHIN(ClvMaterial, color, 3, 0, 1)},
    {"size", WITHIN(ClvMaterial, size, 2, TINY, FAR)},
    {"finish", OF(NAME, ClvMaterial, finish), .name_of = finish_name},
    {"opacity", WITHIN(ClvMaterial, opacity, 1, 0, 1)},
    {"two_sided", OF(BOOL, ClvMaterial, two_sided)},
    {"texture", OF(TEXTURE, ClvMaterial, texture)},
    {},
};

const ClvField clv_paint_fields[] = {
    {"material", OF(MATERIAL, ClvPaint, material)},
    {"offset", ANY(ClvPaint, offset, 2)},
    {"scale", ANY(ClvPaint, scale, 2)},
    {"rotation", ANY(ClvPaint, rotation, 1)},
    {},
};

const ClvField clv_identity_fields[] = {
    {"id", OF(WHOLE, ClvObject, id), .min = 1, .max = UINT32_MAX},
    {"name", OF(TEXT, ClvObject, name)},
    {"hidden", OF(BOOL, ClvObject, hidden)},
    {"locked", OF(BOOL, ClvObject, locked)},
    {},
};

const ClvField clv_surface_fields[] = {
    {"material", OF(MATERIAL, ClvObject, material)},
    {"brightness", WITHIN(ClvObject, brightness, 1, 0, 100)},
    {},
};

#define PRISM_FIELDS                                                                               \
    {"outline", OF(BORDER, ClvObject, prism.outline), .required = true},                           \
        {"holes", OF(HOLES, ClvObject, prism.outline)},                                            \
        {"bottom", ANY(ClvObject, prism.levels[CLV_BOTTOM].height, 1), .always_written = true},    \
        {"top", ANY(ClvObject, prism.levels[CLV_TOP].height, 1), .always_written = true},          \
        {"bottom_slope", WITHIN(ClvObject, prism.levels[CLV_BOTTOM].slope, 2, -1000, 1000)},       \
        {"top_slope", WITHIN(ClvObject, prism.levels[CLV_TOP].slope, 2, -1000, 1000)},             \
    {                                                                                              \
        "anchor", ANY(ClvObject, prism.anchor, 2)                                                  \
    }

static const ClvField room_fields[] = {PRISM_FIELDS, {}};

static const ClvField block_fields[] = {
    PRISM_FIELDS,
    {"non_solid", OF(BOOL, ClvObject, non_solid)},
    {},
};

static const ClvField brush_fields[] = {
    {"planes", TUPLES(brush.planes, 4), .required = true},
    {"uv_maps", TUPLES(brush.maps, 8)},
    {"non_solid", OF(BOOL, ClvObject, non_solid)},
    {},
};

static const ClvField polygon_fields[] = {
    {"vertices", TUPLES(polygon.points, 3), .required = true},
    {"uvs", TUPLES(polygon.uvs, 2)},
    {"two_sided", OF(BOOL, ClvObject, polygon.two_sided)},
    {},
};

static const ClvField mesh_fields[] = {
    {"position", ANY(ClvObject, mesh.placement.position, 3)},
    {"rotation", ANY(ClvObject, mesh.placement.rotation, 3)},
    {"scale", ANY(ClvObject, mesh.placement.scale, 3)},
    {"materials", OF(SLOTS, ClvObject, mesh)},
    {},
};

static const ClvField light_fields[] = {
    {"position", ANY(ClvObject, light.position, 3), .required = true},
    {"color", WITHIN(ClvObject, light.color, 3, 0, 1)},
    {"intensity", WITHIN(ClvObject, light.intensity, 1, 0, 100)},
    {"range", WITHIN(ClvObject, light.range, 1, TINY, FAR)},
    {},
};

static const ClvField camera_fields[] = {
    {"position", ANY(ClvObject, camera.position, 3), .required = true},
    {"yaw", ANY(ClvObject, camera.yaw, 1)},
    {"pitch", WITHIN(ClvObject, camera.pitch, 1, -90, 90)},
    {},
};

const ClvField *const clv_type_fields[CLV_N_OBJECT_TYPES] = {
    [CLV_OBJECT_ROOM] = room_fields,     [CLV_OBJECT_BLOCK] = block_fields,
    [CLV_OBJECT_BRUSH] = brush_fields,   [CLV_OBJECT_POLYGON] = polygon_fields,
    [CLV_OBJECT_MESH] = mesh_fields,     [CLV_OBJECT_LIGHT] = light_fields,
    [CLV_OBJECT_CAMERA] = camera_fields,
};

static bool fits(const ClvField *fields, const void *base)
{
    for (const ClvField *field = fields; field->key; field++) {
        const void *member = (const char *)base + field->offset;
        const bool is_list = field->kind == CLV_FIELD_TUPLES;
        if (!is_list && field->kind != CLV_FIELD_NUMBERS)
            continue;
        const double *numbers = is_list ? ((const ClvTuples *)member)->at : member;
        const size_t count =
            (size_t)field->size * (is_list ? ((const ClvTuples *)member)->count : 1);
        for (size_t i = 0; i < count; i++)
            if (!(numbers[i] >= field->min && numbers[i] <= field->max))
                return false;
    }
    return true;
}

bool clv_object_fits_file(const ClvObject *object)
{
    CLV_EACH(skin, &object->skins)
        if (!fits(clv_paint_fields, &skin->paint) ||
            (skin->has_upper &&
             !(fits(clv_paint_fields, &skin->upper) && fabs(skin->upper_from) <= FAR)))
            return false;
    return clv_object_is_within_limits(object) && fits(clv_surface_fields, object) &&
           fits(clv_type_fields[object->type], object);
}
