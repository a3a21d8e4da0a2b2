#include "io/field_reader.h"

#include "base/limits.h"
#include "io/paths.h"

bool clv_reader_fail(const ClvFieldReader *reader, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return clv_fail(reader->error, CLV_ERROR_INVALID, "%s: %s%s%s: %s", reader->source->name,
                    reader->place->str, reader->place->len > 0 && key ? "." : "", key ?: "", cause);
}

json_t *clv_reader_take(json_t *object, const char *key)
{
    json_t *member = json_incref(json_object_get(object, key));
    if (member)
        json_object_del(object, key);
    return member;
}

bool clv_reader_number(const ClvFieldReader *reader, const char *key, const json_t *json,
                       double min, double max, double *number)
{
    if (!json_is_number(json))
        return clv_reader_fail(reader, key, _("a number is expected"));
    *number = json_number_value(json);
    if (*number < min || *number > max)
        return clv_reader_fail(reader, key, _("%.10g is not between %.10g and %.10g"), *number, min,
                               max);
    return true;
}

bool clv_reader_whole(const ClvFieldReader *reader, const char *key, const json_t *json, double min,
                      double max, uint32_t *number)
{
    double value = 0;
    if (!clv_reader_number(reader, key, json, min, max, &value))
        return false;
    *number = (uint32_t)(int64_t)value;
    return value == floor(value) || clv_reader_fail(reader, key, _("a whole number is expected"));
}

static bool read_numbers(const ClvFieldReader *reader, const ClvField *field, const json_t *json,
                         double *numbers)
{
    if (field->size == 1)
        return clv_reader_number(reader, field->key, json, field->min, field->max, numbers);
    if (json_array_size(json) != field->size)
        return clv_reader_fail(reader, field->key, _("a list of %u numbers is expected"),
                               field->size);
    for (uint32_t i = 0; i < field->size; i++)
        if (!clv_reader_number(reader, field->key, json_array_get(json, i), field->min, field->max,
                               &numbers[i]))
            return false;
    return true;
}

/* Appends to an array whose items are `field->size` doubles. */
static bool read_tuples(const ClvFieldReader *reader, const ClvField *field, const json_t *json,
                        ClvTuples *tuples)
{
    const size_t count = json_array_size(json);
    if (!json_is_array(json))
        return clv_reader_fail(reader, field->key, _("a list is expected"));
    if (tuples->count + count > CLV_MAX_CORNERS)
        return clv_reader_fail(reader, field->key, _("more than the limit of %d items"),
                               CLV_MAX_CORNERS);
    if (tuples->count + count > tuples->capacity)
        tuples->at = clv_array_grow(tuples->at, &tuples->capacity, tuples->count + count,
                                    field->size * sizeof(double));
    for (size_t i = 0; i < count; i++)
        if (!read_numbers(reader, field, json_array_get(json, i),
                          tuples->at + (size_t)field->size * tuples->count++))
            return false;
    return true;
}

static bool read_loop(const ClvFieldReader *reader, const char *key, const json_t *json,
                      ClvOutline *outline)
{
    const ClvField corners = {
        .key = key, .size = 2, .min = -CLV_MAX_COORDINATE, .max = CLV_MAX_COORDINATE};
    CLV_AUTO_ARRAY ClvTuples loop = {};
    if (!read_tuples(reader, &corners, json, &loop))
        return false;
    if (loop.count < 3)
        return clv_reader_fail(reader, key, _("at least 3 corners are needed"));
    if (outline->corners.count + loop.count > CLV_MAX_CORNERS)
        return clv_reader_fail(reader, key, _("more than the limit of %d items"), CLV_MAX_CORNERS);
    clv_outline_add_loop(outline, (const ClvVec2 *)loop.at, loop.count);
    return true;
}

static bool read_material(const ClvFieldReader *reader, const char *key, const json_t *json,
                          int32_t *number)
{
    if (json_is_null(json) || json_is_false(json)) {
        *number = json_is_null(json) ? CLV_MATERIAL_INHERIT : CLV_MATERIAL_UNDRAWN;
        return true;
    }
    if (!json_is_string(json))
        return clv_reader_fail(reader, key, _("a material’s name is expected"));
    *number = GPOINTER_TO_INT(g_hash_table_lookup(reader->materials, json_string_value(json))) - 1;
    return *number >= 0 ||
           clv_reader_fail(reader, key, _("no material is named “%s”"), json_string_value(json));
}

static bool read_name(const ClvFieldReader *reader, const ClvField *field, const json_t *json,
                      uint32_t *value)
{
    g_autoptr(GString) names = g_string_new(nullptr);
    for (*value = 0; field->name_of(*value); ++*value) {
        if (g_strcmp0(json_string_value(json), field->name_of(*value)) == 0)
            return true;
        g_string_append_printf(names, " %s", field->name_of(*value));
    }
    return clv_reader_fail(reader, field->key, _("one of these is expected:%s"), names->str);
}

static bool read_texture(const ClvFieldReader *reader, const char *key, const json_t *json,
                         ClvTexture **texture)
{
    const char *data = json_string_value(json_object_get(json, "data"));
    const char *stock = json_string_value(json_object_get(json, "stock"));
    if (data) {
        gsize size = 0;
        guchar *decoded = g_base64_decode(data, &size);
        g_autoptr(GBytes) bytes = g_bytes_new_take(decoded, size);
        *texture = clv_texture_new_for_bytes(bytes);
        return true;
    }
    if (!stock && !json_is_string(json))
        return clv_reader_fail(reader, key, _("a file’s path is expected"));
    g_autofree char *name =
        stock ? g_strdup(stock) : clv_path_find(reader->source->folder, json_string_value(json));
    *texture = clv_texture_ref(g_hash_table_lookup(reader->textures, name));
    if (*texture)
        return true;
    *texture = stock ? clv_texture_new_stock(name) : clv_texture_new_for_path(name);
    if (!*texture)
        return clv_reader_fail(reader, key, _("no built-in texture is named “%s”"), name);
    g_hash_table_insert(reader->textures, g_steal_pointer(&name), *texture);
    return true;
}

static bool read_pin(const ClvFieldReader *reader, json_t *json, ClvBspSettings *settings)
{
    g_autoptr(json_t) member = clv_reader_take(json, "path");
    const char *path = json_string_value(member);
    ClvPin pin = {.object = 0};
    if (!path || path[strspn(path, "fb")] ||
        g_strlcpy(pin.path, path, sizeof pin.path) > CLV_MAX_PIN_DEPTH)
        return clv_reader_fail(reader, "pins.path",
                               _("up to %d of the letters f and b are expected"),
                               CLV_MAX_PIN_DEPTH);
    if (settings->pins.count == CLV_MAX_PINS)
        return clv_reader_fail(reader, "pins", _("more than the limit of %d items"), CLV_MAX_PINS);
    if (!clv_reader_fields(reader, clv_pin_fields, json, &pin) ||
        !clv_reader_finish(reader, "pins", json))
        return false;
    if (!pin.object && fabs(clv_length(pin.plane.normal) - 1) > 1e-9)
        return clv_reader_fail(reader, "pins",
                               _("a pin needs an object, or a plane whose normal is 1 long"));
    clv_array_push(&settings->pins, pin);
    return true;
}

static bool read_item(const ClvFieldReader *reader, const ClvField *field, json_t *item, void *list)
{
    if (field->kind == CLV_FIELD_PINS)
        return read_pin(reader, item, list);
    if (field->kind == CLV_FIELD_HOLES)
        return read_loop(reader, field->key, item, list);
    ClvPlacedMesh *placed = list;
    return read_material(reader, field->key, item, clv_array_extend(&placed->slots, 1));
}

static bool read_list(const ClvFieldReader *reader, const ClvField *field, const json_t *json,
                      void *value)
{
    if (!json_is_array(json))
        return clv_reader_fail(reader, field->key, _("a list is expected"));
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!read_item(reader, field, json_array_get(json, i), value))
            return false;
    return true;
}

static bool read_value(const ClvFieldReader *reader, const ClvField *field, json_t *json,
                       void *value)
{
    switch (field->kind) {
    case CLV_FIELD_NUMBERS:
        return read_numbers(reader, field, json, value);
    case CLV_FIELD_TUPLES:
        return read_tuples(reader, field, json, value);
    case CLV_FIELD_WHOLE:
        return clv_reader_whole(reader, field->key, json, field->min, field->max, value);
    case CLV_FIELD_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) ||
               clv_reader_fail(reader, field->key, _("true or false is expected"));
    case CLV_FIELD_TEXT:
        *(char **)value = g_strdup(json_string_value(json));
        return json_is_string(json) || clv_reader_fail(reader, field->key, _("text is expected"));
    case CLV_FIELD_NAME:
        return read_name(reader, field, json, value);
    case CLV_FIELD_MATERIAL:
        return read_material(reader, field->key, json, value);
    case CLV_FIELD_TEXTURE:
        return read_texture(reader, field->key, json, value);
    case CLV_FIELD_GROUP:
        if (!json_is_object(json))
            return clv_reader_fail(reader, field->key, _("an object in braces is expected"));
        return clv_reader_fields(reader, field->group, json, value) &&
               clv_reader_finish(reader, field->key, json);
    case CLV_FIELD_BORDER:
        return read_loop(reader, field->key, json, value);
    default:
        return read_list(reader, field, json, value);
    }
}

bool clv_reader_fields(const ClvFieldReader *reader, const ClvField *fields, json_t *object,
                       void *record)
{
    if (!json_is_object(object))
        return clv_reader_fail(reader, nullptr, _("an object in braces is expected"));
    for (const ClvField *field = fields; field->key; field++) {
        g_autoptr(json_t) json = clv_reader_take(object, field->key);
        /* Scripts write null for what they have no value for. */
        if (json && !json_is_null(json)) {
            if (!read_value(reader, field, json, (char *)record + field->offset))
                return false;
        } else if (field->required) {
            return clv_reader_fail(reader, field->key, _("this key is missing"));
        }
    }
    return true;
}

bool clv_reader_finish(const ClvFieldReader *reader, const char *key, json_t *object)
{
    return json_object_size(object) == 0 ||
           clv_reader_fail(reader, key, _("unknown key “%s”"),
                           json_object_iter_key(json_object_iter(object)));
}
