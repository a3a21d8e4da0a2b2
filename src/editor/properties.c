#include "editor/properties.h"

#include "base/limits.h"

constexpr double FAR = CLV_MAX_COORDINATE;
#define OF(type) (1U << CLV_OBJECT_##type)
#define PRISMS (OF(ROOM) | OF(BLOCK))
#define NUMBERS(title_, types_, member, count_, min_, max_, step_)                                 \
    .title = (title_), .types = (types_), .offset = offsetof(ClvObject, member),                   \
    .count = (count_), .min = (min_), .max = (max_), .step = (step_)
#define SWITCH(title, types, member)                                                               \
    NUMBERS(title, types, member, 1, 0, 1, 1), .kind = CLV_PROPERTY_SWITCH

const ClvProperty clv_properties[] = {
    {NUMBERS(N_("Top"), PRISMS, prism.levels[CLV_TOP].height, 1, -FAR, FAR, 0)},
    {NUMBERS(N_("Bottom"), PRISMS, prism.levels[CLV_BOTTOM].height, 1, -FAR, FAR, 0)},
    {NUMBERS(N_("Top Slope"), PRISMS, prism.levels[CLV_TOP].slope, 2, -1000, 1000, 0.125)},
    {NUMBERS(N_("Bottom Slope"), PRISMS, prism.levels[CLV_BOTTOM].slope, 2, -1000, 1000, 0.125)},
    {NUMBERS(N_("Position"), OF(MESH), mesh.placement.position, 3, -FAR, FAR, 0)},
    {NUMBERS(N_("Rotation"), OF(MESH), mesh.placement.rotation, 3, -360, 360, 15)},
    {NUMBERS(N_("Scale"), OF(MESH), mesh.placement.scale, 3, -1e6, 1e6, 0.25), .nonzero = true},
    {NUMBERS(N_("Position"), OF(LIGHT), light.position, 3, -FAR, FAR, 0)},
    {NUMBERS(N_("Colour"), OF(LIGHT), light.color, 3, 0, 1, 0.1), .kind = CLV_PROPERTY_COLOR},
    {NUMBERS(N_("Intensity"), OF(LIGHT), light.intensity, 1, 0, 100, 0.1)},
    {NUMBERS(N_("Range"), OF(LIGHT), light.range, 1, 1e-6, FAR, 0)},
    {NUMBERS(N_("Position"), OF(CAMERA), camera.position, 3, -FAR, FAR, 0)},
    {NUMBERS(N_("Yaw"), OF(CAMERA), camera.yaw, 1, -360, 360, 15)},
    {NUMBERS(N_("Pitch"), OF(CAMERA), camera.pitch, 1, -90, 90, 5)},
    {NUMBERS(N_("Brightness"), PRISMS | OF(BRUSH) | OF(POLYGON) | OF(MESH), brightness, 1, 0, 100,
             0.1)},
    {SWITCH(N_("Two-Sided"), OF(POLYGON), polygon.two_sided)},
    {SWITCH(N_("Not Solid"), OF(BLOCK) | OF(BRUSH), non_solid)},
};
const size_t clv_n_properties = G_N_ELEMENTS(clv_properties);

static double value_of(const ClvObject *object, const ClvProperty *property, int i)
{
    const void *field = (const char *)object + property->offset;
    return property->kind == CLV_PROPERTY_SWITCH ? *(const bool *)field
                                                 : ((const double *)field)[i];
}

bool clv_property_read(ClvWorkspace *workspace, const ClvProperty *property, double values[3])
{
    bool any = false;
    const ClvScene *scene = clv_document_scene(workspace->document);
    CLV_EACH(index, &clv_document_selected(workspace->document)->indices) {
        const ClvObject *object = scene->objects.at[*index];
        if (!(property->types >> object->type & 1))
            continue;
        for (int i = 0; i < property->count; i++)
            values[i] = !any || values[i] == value_of(object, property, i)
                            ? value_of(object, property, i)
                            : (double)NAN;
        any = true;
    }
    return any;
}

typedef struct {
    const ClvProperty *property;
    const double *values;
} Setting;

static bool is_level(const ClvPrism *prism)
{
    return clv_length2(prism->levels[CLV_BOTTOM].slope) +
               clv_length2(prism->levels[CLV_TOP].slope) ==
           0;
}

static bool apply_setting(ClvObject *object, const void *data)
{
    const Setting *setting = data;
    const ClvProperty *property = setting->property;
    if (!(property->types >> object->type & 1))
        return false;
    const bool was_level = clv_object_is_prism(object) && is_level(&object->prism);
    void *field = (char *)object + property->offset;
    bool changed = false;
    for (int i = 0; i < property->count; i++) {
        const double value = CLAMP(setting->values[i], property->min, property->max);
        if (isnan(value) || value == value_of(object, property, i) ||
            (property->nonzero && fabs(value) < 1e-9))
            continue;
        if (property->kind == CLV_PROPERTY_SWITCH)
            *(bool *)field = value != 0;
        else
            ((double *)field)[i] = value;
        changed = true;
    }
    /* A new slope rises from the south-west corner of the bounds, which keeps its height. */
    if (clv_object_is_prism(object) && (was_level || is_level(&object->prism)))
        object->prism.anchor =
            is_level(&object->prism) ? clv_vec2(0, 0) : clv_xy(object->bounds.min);
    return changed;
}

void clv_property_write(ClvWorkspace *workspace, const ClvProperty *property,
                        const double values[3])
{
    /* Translators: a step to undo, with the name of a property, such as "Top Slope". */
    g_autofree char *name = g_strdup_printf(_("Change %s"), _(property->title));
    clv_edit_each(workspace, apply_setting, &(Setting){property, values}, name);
}

static bool set_name(ClvObject *object, const void *data)
{
    const char *name = *(const char *)data ? data : nullptr;
    const bool changes = g_strcmp0(object->name, name) != 0;
    g_free(object->name);
    object->name = g_strdup(name);
    return changes;
}

void clv_edit_rename(ClvWorkspace *workspace, uint32_t id, const char *name)
{
    clv_edit_object(workspace, id, set_name, name, _("Rename"));
}

static bool toggle(ClvObject *object, const void *offset)
{
    bool *flag = (bool *)((char *)object + *(const size_t *)offset);
    *flag = !*flag;
    return true;
}

void clv_edit_toggle_hidden(ClvWorkspace *workspace, uint32_t id)
{
    clv_edit_object(workspace, id, toggle, &(size_t){offsetof(ClvObject, hidden)},
                    _("Hide or Show"));
}

void clv_edit_toggle_locked(ClvWorkspace *workspace, uint32_t id)
{
    clv_edit_object(workspace, id, toggle, &(size_t){offsetof(ClvObject, locked)},
                    _("Lock or Unlock"));
}

void clv_polygon_read_corner(const ClvScene *scene, const ClvObject *polygon, uint32_t corner,
                             double values[CLV_CORNER_COLUMNS])
{
    const ClvPoints3 *points = &polygon->polygon.points;
    const ClvPaint paint = clv_object_skin(polygon, 0).paint;
    const int32_t number = clv_object_side_material(polygon, 0, &paint);
    g_autoptr(ClvMaterial) material =
        number >= 0 ? clv_material_ref(scene->materials.at[number]) : clv_material_new_default();
    const ClvUvMap facing =
        clv_uv_map_facing(clv_winding_area_vector((ClvWinding){points->at, points->count}));
    const ClvVec2 projected = clv_uv_at(&facing, points->at[corner]);
    const ClvVec2 uv = polygon->polygon.uvs.count > 0 ? polygon->polygon.uvs.at[corner]
                                                      : clv_vec2(projected.x / material->size.x,
                                                                 projected.y / material->size.y);
    memcpy(values, points->at[corner].at, sizeof points->at[corner].at);
    values[3] = uv.x;
    values[4] = uv.y;
}

typedef struct {
    const ClvScene *scene;
    uint32_t corner;
    int column;
    double value;
} CornerSetting;

static bool set_corner(ClvObject *object, const void *data)
{
    const CornerSetting *setting = data;
    ClvFreePolygon *polygon = &object->polygon;
    if (object->locked || setting->corner >= polygon->points.count)
        return false;
    if (setting->column < 3) {
        polygon->points.at[setting->corner].at[setting->column] = setting->value;
        return true;
    }
    ClvPoints2 uvs = {};
    for (uint32_t i = 0; i < polygon->points.count; i++) {
        double values[CLV_CORNER_COLUMNS];
        clv_polygon_read_corner(setting->scene, object, i, values);
        if (i == setting->corner)
            values[setting->column] = setting->value;
        clv_array_push(&uvs, {values[3], values[4]});
    }
    clv_array_clear(&polygon->uvs);
    polygon->uvs = uvs;
    return true;
}

void clv_polygon_write_corner(ClvWorkspace *workspace, uint32_t id, uint32_t corner, int column,
                              double value)
{
    const CornerSetting setting = {clv_document_settled_scene(workspace->document), corner, column,
                                   CLAMP(value, -FAR, FAR)};
    clv_edit_object(workspace, id, set_corner, &setting, _("Change Corner"));
}

typedef struct {
    uint32_t side;
    double from;
} UpperSetting;

static bool set_upper(ClvObject *object, const void *data)
{
    const UpperSetting *setting = data;
    ClvSkin skin = clv_object_skin(object, setting->side);
    if (!skin.has_upper)
        skin.upper = skin.paint;
    skin.has_upper = !isnan(setting->from);
    skin.upper_from = skin.has_upper ? CLAMP(setting->from, -FAR, FAR) : 0;
    clv_object_set_skin(object, &skin);
    return clv_object_is_shape(object) && !object->locked;
}

void clv_edit_set_upper(ClvWorkspace *workspace, double from)
{
    const ClvSideRef side = clv_workspace_selection(workspace)->side;
    clv_edit_object(workspace, side.object, set_upper, &(UpperSetting){side.side, from},
                    _("Split Face"));
}
