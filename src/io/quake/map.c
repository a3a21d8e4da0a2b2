/* From a parsed .map file to a scene. */
#include "io/quake/quake.h"

#include "base/limits.h"
#include "io/quake/map_syntax.h"

/* Quake 2's contents that let the eye through: window, liquids, mist, portal, clips and origin. */
constexpr uint32_t OPEN_CONTENTS = 0x103807aU;

typedef struct {
    const ClvSource *source;
    ClvMapFile *file;
    ClvOpened *opened;
    double brightness;
} Maker;

/* Quake 3's editors leave stale flags on faces, and its compiler ignores them. */
static uint32_t flags_of(const Maker *maker, const ClvMapFace *face)
{
    return maker->file->textures.list.at[face->texture].of_quake2 ? face->flags : 0;
}

static int32_t material_of(const Maker *maker, const ClvEntity *entity, const ClvMapFace *face)
{
    if (clv_entity_class_starts(entity, "trigger_"))
        return CLV_MATERIAL_UNDRAWN;
    return clv_quake_material(&maker->file->textures, face->texture, flags_of(maker, face));
}

static bool belongs_to_world(const ClvEntity *entity)
{
    return !entity->values[CLV_KEY_CLASSNAME] || clv_entity_class_starts(entity, "worldspawn") ||
           clv_entity_class_starts(entity, "func_group") ||
           clv_entity_class_starts(entity, "func_detail");
}

static bool is_open(const Maker *maker, const ClvMapFace *face)
{
    const uint32_t hint = 0x100;
    return maker->file->textures.list.at[face->texture].non_solid ||
           face->contents & OPEN_CONTENTS ||
           flags_of(maker, face) & (CLV_SURFACE_TRANSLUCENT | hint);
}

static double within_limits(double value)
{
    return CLAMP(value, -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE);
}

static ClvUvMap map_of(const Maker *maker, const ClvMapFace *face)
{
    const ClvVec2 size =
        face->in_texels ? maker->file->textures.list.at[face->texture].size : clv_vec2(1, 1);
    ClvUvMap map = {.offset = {face->map.offset.x / size.x, face->map.offset.y / size.y}};
    for (int axis = 0; axis < 3; axis++) {
        map.u.at[axis] = within_limits(face->map.u.at[axis] / size.x);
        map.v.at[axis] = within_limits(face->map.v.at[axis] / size.y);
    }
    return map;
}

static bool has_plane(const ClvMapFace *face)
{
    return !clv_equal(face->plane.normal, clv_vec3(0, 0, 0));
}

static void note(const Maker *maker, uint32_t line, const char *text)
{
    clv_problems_add(&maker->opened->notes, "brush", 0, nullptr, _("%s: line %u: %s"),
                     maker->source->name, line, text);
}

static ClvObject *make_brush(const Maker *maker, const ClvMapBrush *brush, const ClvEntity *entity)
{
    ClvObject *object = clv_object_new(CLV_OBJECT_BRUSH);
    object->non_solid = !belongs_to_world(entity) ||
                        clv_entity_class_starts(entity, "func_detail_illusionary") ||
                        clv_entity_class_starts(entity, "func_detail_fence");
    clv_array_reserve(&object->brush.planes, brush->count);
    clv_array_reserve(&object->brush.maps, brush->count);
    for (uint32_t i = 0; i < brush->count; i++) {
        const ClvMapFace *face = &maker->file->faces.at[brush->first + i];
        if (!has_plane(face)) {
            note(maker, face->line, _("the face’s points are in a line, so it is left out"));
            continue;
        }
        const uint32_t side = object->brush.planes.count;
        ClvSkin skin = {.side = side, .paint = clv_paint_default(), .upper = clv_paint_default()};
        skin.paint.material = material_of(maker, entity, face);
        if (side == 0)
            object->material = skin.paint.material;
        else if (skin.paint.material != object->material)
            clv_array_push(&object->skins, skin);
        object->non_solid |= is_open(maker, face);
        clv_array_push(&object->brush.planes, face->plane);
        clv_array_push(&object->brush.maps, map_of(maker, face));
    }
    return object;
}

static ClvObject *make_patch(const Maker *maker, const ClvMapBrush *patch, const ClvEntity *entity)
{
    ClvObject *object = clv_object_new(CLV_OBJECT_MESH);
    object->mesh.geometry = clv_mesh_new();
    object->material = material_of(maker, entity, &maker->file->faces.at[patch->first]);
    clv_patch_tessellate((ClvBezierGrid){maker->file->controls.at + patch->first_control,
                                         patch->width, patch->height},
                         object->mesh.geometry);
    return object;
}

/* Gives how many sides it has. */
static uint32_t add_brush(const Maker *maker, const ClvMapBrush *brush)
{
    const ClvEntity *entity = &maker->file->entities.at[brush->origin.entity];
    const bool is_patch = brush->width > 0;
    ClvObject *object = (is_patch ? make_patch : make_brush)(maker, brush, entity);
    object->brightness = maker->brightness;
    object->name = belongs_to_world(entity)
                       ? g_strdup_printf(_("Brush %u"), brush->origin.item.number)
                       : g_strdup(entity->values[CLV_KEY_CLASSNAME]);
    ClvScene *scene = maker->opened->scene;
    clv_scene_add(scene, object);
    if (clv_box_is_empty(object->bounds) || !clv_object_is_within_limits(object) ||
        clv_object_count_sides(object) == 0) {
        clv_scene_remove(scene, scene->objects.count - 1);
        note(maker, brush->origin.line,
             is_patch ? _("the patch has no area, so it is left out")
                      : _("the brush encloses no space, so it is left out"));
        return 0;
    }
    clv_origins_add_object(maker->opened->origins, object->id, brush->origin);
    for (uint32_t i = 0; i < brush->count && !is_patch; i++) {
        const ClvMapFace *face = &maker->file->faces.at[brush->first + i];
        if (has_plane(face))
            clv_origins_add_side(maker->opened->origins, (ClvItem){CLV_ITEM_NONE, 0}, face->line);
    }
    return clv_object_count_sides(object);
}

static void file_clear(ClvMapFile *file)
{
    clv_entities_clear(&file->entities);
    clv_array_clear(&file->brushes);
    clv_array_clear(&file->faces);
    clv_array_clear(&file->controls);
    clv_quake_textures_clear(&file->textures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvMapFile, file_clear)

bool clv_map_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    g_auto(ClvMapFile) file = {.textures = clv_quake_textures_new(opened)};
    if (!clv_map_parse(source, &file, error) ||
        !clv_quake_textures_find(&file.textures, source, nullptr,
                                 file.entities.at[0].values[CLV_KEY_WAD], error))
        return false;
    clv_job_begin_stage(source->job, _("Making the brushes"));
    opened->origins = clv_origins_new();
    const Maker maker = {source, &file, opened, clv_entities_brightness(&file.entities)};
    for (uint32_t i = 0, sides = 0; i < file.brushes.count && !clv_job_cancelled(source->job);
         i++) {
        clv_job_report(source->job, (double)i / file.brushes.count);
        sides += add_brush(&maker, &file.brushes.at[i]);
        if (sides > CLV_MAX_FACES)
            return clv_fail(error, CLV_ERROR_LIMIT, _("%s: it has more than the limit of %d faces"),
                            source->name, CLV_MAX_FACES);
    }
    clv_quake_textures_report(&file.textures);
    clv_entities_add(&file.entities, true, opened);
    return clv_job_check(source->job, error);
}
