#include "base/limits.h"
#include "io/json.h"
#include "io/paths.h"
#include "io/save.h"
#include "io/scene_fields.h"
#include "io/scene_file.h"

typedef struct {
    GString *json;
    const ClvScene *scene;
    const char *folder;
} Writer;

static bool differs(const ClvField *field, const void *record, const void *usual);

/* A group that lacks its picture means nothing, and could not be read. */
static bool group_differs(const ClvField *fields, const void *record, const void *usual)
{
    bool any = false;
    for (const ClvField *field = fields; field->key; field++) {
        if (differs(field, record, usual))
            any = true;
        else if (field->required && field->kind == CLV_FIELD_TEXTURE)
            return false;
    }
    return any;
}

static bool differs(const ClvField *field, const void *record, const void *usual)
{
    const void *value = (const char *)record + field->offset;
    const void *other = (const char *)usual + field->offset;
    switch (field->kind) {
    case CLV_FIELD_NUMBERS:
        for (uint32_t i = 0; i < field->size; i++)
            if (((const double *)value)[i] != ((const double *)other)[i])
                return true;
        return false;
    case CLV_FIELD_GROUP:
        return group_differs(field->group, value, other);
    case CLV_FIELD_TUPLES:
        return ((const ClvTuples *)value)->count > 0;
    case CLV_FIELD_HOLES:
        return ((const ClvOutline *)value)->loop_ends.count > 1;
    case CLV_FIELD_SLOTS:
        return ((const ClvPlacedMesh *)value)->slots.count > 0;
    case CLV_FIELD_PINS:
        return ((const ClvBspSettings *)value)->pins.count > 0;
    case CLV_FIELD_BOOL:
        return *(const bool *)value != *(const bool *)other;
    case CLV_FIELD_TEXT:
    case CLV_FIELD_TEXTURE:
        return *(const void *const *)value != nullptr;
    default:
        return *(const uint32_t *)value != *(const uint32_t *)other;
    }
}

static void write_tuples(GString *json, const void *items, uint32_t count, uint32_t size)
{
    g_string_append_c(json, '[');
    for (uint32_t i = 0; i < count; i++) {
        clv_json_next(json);
        clv_json_numbers(json, (const double *)items + (size_t)i * size, size);
    }
    g_string_append_c(json, ']');
}

static void write_loop(GString *json, const ClvOutline *outline, uint32_t loop)
{
    const uint32_t start = clv_outline_loop_start(outline, loop);
    clv_json_next(json);
    write_tuples(json, outline->corners.at + start, outline->loop_ends.at[loop] - start, 2);
}

static void write_material_name(const Writer *writer, int32_t number)
{
    clv_json_next(writer->json);
    if (number >= 0)
        clv_json_string(writer->json, writer->scene->materials.at[number]->name);
    else
        g_string_append(writer->json, number == CLV_MATERIAL_UNDRAWN ? "false" : "null");
}

static void write_texture(const Writer *writer, ClvTexture *texture)
{
    const char *path = clv_texture_path(texture);
    g_autofree char *name =
        path && writer->folder ? clv_path_relative(writer->folder, path) : g_strdup(path);
    /* JSON cannot hold a file name that is not UTF-8, so such a file goes in whole. */
    const bool embeds =
        name ? !g_utf8_validate(name, -1, nullptr) : clv_texture_bytes(texture) != nullptr;
    g_autoptr(GBytes) bytes = embeds ? clv_texture_encode(texture, nullptr) : nullptr;
    if (name && !bytes) {
        clv_json_string(writer->json, name);
        return;
    }
    g_autofree char *data =
        bytes ? g_base64_encode(g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes))
              : nullptr;
    g_string_append_c(writer->json, '{');
    clv_json_put_string(writer->json, data ? "data" : "stock",
                        data ?: clv_texture_stock_name(texture));
    g_string_append_c(writer->json, '}');
}

static void write_fields(const Writer *writer, const ClvField *fields, const void *record,
                         const void *usual);

static void write_pins(const Writer *writer, const ClvBspSettings *settings)
{
    const ClvPin usual = {.object = 0};
    g_string_append_c(writer->json, '[');
    CLV_EACH(pin, &settings->pins) {
        clv_json_line(writer->json, 2);
        g_string_append_c(writer->json, '{');
        clv_json_put_string(writer->json, "path", pin->path);
        write_fields(writer, clv_pin_fields, pin, &usual);
        g_string_append_c(writer->json, '}');
    }
    g_string_append_c(writer->json, ']');
}

static void write_value(const Writer *writer, const ClvField *field, const void *value,
                        const void *usual)
{
    GString *json = writer->json;
    switch (field->kind) {
    case CLV_FIELD_NUMBERS:
        if (field->size == 1)
            clv_append_number(json, *(const double *)value);
        else
            clv_json_numbers(json, value, field->size);
        break;
    case CLV_FIELD_TUPLES:
        write_tuples(json, ((const ClvTuples *)value)->at, ((const ClvTuples *)value)->count,
                     field->size);
        break;
    case CLV_FIELD_WHOLE:
        clv_append_number(json, *(const uint32_t *)value);
        break;
    case CLV_FIELD_BOOL:
        g_string_append(json, *(const bool *)value ? "true" : "false");
        break;
    case CLV_FIELD_TEXT:
        clv_json_string(json, *(const char *const *)value);
        break;
    case CLV_FIELD_NAME:
        clv_json_string(json, field->name_of(*(const uint32_t *)value));
        break;
    case CLV_FIELD_MATERIAL:
        write_material_name(writer, *(const int32_t *)value);
        break;
    case CLV_FIELD_TEXTURE:
        write_texture(writer, *(ClvTexture *const *)value);
        break;
    case CLV_FIELD_GROUP:
        g_string_append_c(json, '{');
        write_fields(writer, field->group, value, usual);
        g_string_append_c(json, '}');
        break;
    case CLV_FIELD_PINS:
        write_pins(writer, value);
        break;
    case CLV_FIELD_BORDER:
        write_loop(json, value, 0);
        break;
    case CLV_FIELD_HOLES:
        g_string_append_c(json, '[');
        for (uint32_t loop = 1; loop < ((const ClvOutline *)value)->loop_ends.count; loop++)
            write_loop(json, value, loop);
        g_string_append_c(json, ']');
        break;
    case CLV_FIELD_SLOTS:
        g_string_append_c(json, '[');
        CLV_EACH(slot, &((const ClvPlacedMesh *)value)->slots)
            write_material_name(writer, *slot);
        g_string_append_c(json, ']');
        break;
    }
}

static void write_fields(const Writer *writer, const ClvField *fields, const void *record,
                         const void *usual)
{
    for (const ClvField *field = fields; field->key; field++) {
        if (!field->required && !field->always_written && !differs(field, record, usual))
            continue;
        if (fields == clv_settings_fields)
            clv_json_line(writer->json, 1);
        clv_json_key(writer->json, field->key);
        write_value(writer, field, (const char *)record + field->offset,
                    (const char *)usual + field->offset);
    }
}

static void write_extra(GString *json, const char *extra)
{
    if (extra) {
        clv_json_next(json);
        g_string_append(json, extra);
    }
}

static void write_skins(const Writer *writer, const ClvObject *object)
{
    GString *json = writer->json;
    const ClvPaint usual = clv_paint_default();
    const uint32_t first_number = clv_object_is_prism(object) ? CLV_FIRST_WALL : 0;
    clv_json_key(json, "sides");
    g_string_append_c(json, '[');
    CLV_EACH(skin, &object->skins) {
        clv_json_next(json);
        g_string_append_c(json, '{');
        if (skin->side < first_number)
            clv_json_put_string(json, "side", clv_level_names[skin->side]);
        else
            clv_json_put_number(json, "side", skin->side - first_number);
        write_fields(writer, clv_paint_fields, &skin->paint, &usual);
        if (skin->has_upper) {
            clv_json_key(json, "upper");
            g_string_append_c(json, '{');
            clv_json_put_number(json, "from", skin->upper_from);
            write_fields(writer, clv_paint_fields, &skin->upper, &usual);
            g_string_append_c(json, '}');
        }
        g_string_append_c(json, '}');
    }
    g_string_append_c(json, ']');
}

/* A 32-bit member of each item in an array. */
typedef struct {
    const char *items;
    size_t stride, offset;
    uint32_t count;
} Column;

#define COLUMN(array, member)                                                                      \
    ((Column){(const char *)(array).at, sizeof *(array).at, offsetof(typeof(*(array).at), member), \
              (array).count})

static int32_t cell(Column column, size_t row)
{
    return *(const int32_t *)(column.items + row * column.stride + column.offset);
}

/* Left out if it is `usual` throughout. CLV_NO_UV comes out as −1. */
static void write_column(GString *json, const char *key, Column column, int64_t usual)
{
    bool needed = false;
    for (size_t i = 0; i < column.count && !needed; i++)
        needed = cell(column, i) != usual;
    if (!needed)
        return;
    clv_json_key(json, key);
    g_string_append_c(json, '[');
    for (size_t i = 0; i < column.count; i++) {
        clv_json_next(json);
        clv_append_number(json, cell(column, i));
    }
    g_string_append_c(json, ']');
}

static void write_mesh(GString *json, const ClvMesh *mesh)
{
    clv_json_put_numbers(json, "points", (const double *)mesh->points.at,
                         3 * (size_t)mesh->points.count);
    if (mesh->faces.count == 0)
        return;
    write_column(json, "corners", COLUMN(mesh->corners, point), INT64_MAX);
    write_column(json, "face_sizes", COLUMN(mesh->faces, count), 3);
    write_column(json, "face_materials", COLUMN(mesh->faces, slot), 0);
    if (mesh->uvs.count > 0)
        clv_json_put_numbers(json, "uvs", (const double *)mesh->uvs.at,
                             2 * (size_t)mesh->uvs.count);
    write_column(json, "corner_uvs", COLUMN(mesh->corners, uv), -1);
}

static void write_object(const Writer *writer, const ClvObject *object)
{
    GString *json = writer->json;
    g_autoptr(ClvObject) usual = clv_object_new(object->type);
    clv_json_line(json, 2);
    g_string_append_c(json, '{');
    clv_json_put_string(json, "type", clv_object_names[object->type].name);
    write_fields(writer, clv_identity_fields, object, usual);
    write_fields(writer, clv_type_fields[object->type], object, usual);
    write_fields(writer, clv_surface_fields, object, usual);
    if (object->skins.count > 0)
        write_skins(writer, object);
    if (object->type == CLV_OBJECT_MESH)
        write_mesh(json, object->mesh.geometry);
    write_extra(json, object->extra);
    g_string_append_c(json, '}');
}

GString *clv_scene_to_text(const ClvScene *scene, const char *folder)
{
    GString *json = g_string_new("{");
    const Writer writer = {json, scene, folder};
    clv_json_put_string(json, "format", CLV_SCENE_FORMAT);
    clv_json_put_number(json, "version", CLV_SCENE_VERSION);
    write_extra(json, scene->settings.extra);
    g_autoptr(ClvScene) new_scene = clv_scene_new();
    write_fields(&writer, clv_settings_fields, &scene->settings, &new_scene->settings);

    g_autoptr(ClvMaterial) usual = clv_material_new(nullptr);
    clv_json_open_list(json, "materials");
    CLV_EACH(material, &scene->materials) {
        clv_json_line(json, 2);
        g_string_append_c(json, '{');
        write_fields(&writer, clv_material_fields, *material, usual);
        write_extra(json, (*material)->extra);
        g_string_append_c(json, '}');
    }
    clv_json_close_list(json);
    clv_json_open_list(json, "objects");
    CLV_EACH(object, &scene->objects)
        write_object(&writer, *object);
    clv_json_close_list(json);
    return g_string_append(json, "}\n");
}

bool clv_scene_write(const ClvExport *export, const char *path, GError **error)
{
    g_autofree char *folder = clv_path_folder_of(path);
    g_autoptr(GString) text = clv_scene_to_text(export->scene, folder);
    if (text->len > CLV_MAX_FILE_BYTES)
        return clv_fail(error, CLV_ERROR_LIMIT,
                        _("The scene is over the limit of %d MiB, and could not be opened again"),
                        CLV_MAX_FILE_BYTES >> 20);
    return clv_save_bytes(path, text->str, text->len, error);
}
