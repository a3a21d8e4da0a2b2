#include "base/limits.h"
#include "io/field_reader.h"
#include "io/scene_file.h"
#include "io/text.h"

constexpr int MAX_NOTES = 20;

/* Keys that Cleave does not know are a script's own, or a slip. They are kept, and reported. */
static char *keep_extra(const ClvFieldReader *reader, json_t *object, ClvOpened *opened)
{
    if (json_object_size(object) == 0)
        return nullptr;
    if (opened->notes.count < MAX_NOTES)
        clv_problems_add(&opened->notes, "unknown-key", 0, nullptr,
                         _("%s%s%s: the key “%s” means nothing to Cleave"), reader->source->name,
                         reader->place->len > 0 ? ": " : "", reader->place->str,
                         json_object_iter_key(json_object_iter(object)));
    /* With all 17 digits, 0.1 would be saved as 0.10000000000000001. */
    const size_t shorter = JSON_REAL_PRECISION(15);
    g_autofree char *trial = json_dumps(object, shorter);
    g_autoptr(json_t) again = json_loads(trial, 0, nullptr);
    return json_dumps(object, JSON_EMBED | (json_equal(again, object) ? shorter : 0));
}

static bool read_paint(const ClvFieldReader *reader, json_t *json, ClvPaint *paint)
{
    if (!clv_reader_fields(reader, clv_paint_fields, json, paint))
        return false;
    if (MIN(fabs(paint->scale.x), fabs(paint->scale.y)) < 1e-9)
        return clv_reader_fail(reader, "sides", _("a scale cannot be 0"));
    return clv_reader_finish(reader, "sides", json);
}

static bool read_side(const ClvFieldReader *reader, const json_t *json, const ClvObject *object,
                      uint32_t *side)
{
    const uint32_t first_number = clv_object_is_prism(object) ? CLV_FIRST_WALL : 0;
    for (*side = 0; *side < first_number; ++*side)
        if (g_strcmp0(json_string_value(json), clv_level_names[*side]) == 0)
            return true;
    const double last = (double)clv_object_count_sides(object) - first_number - 1;
    if (!clv_reader_whole(reader, "sides.side", json, 0, last, side))
        return false;
    *side += first_number;
    return true;
}

static bool read_skins(const ClvFieldReader *reader, json_t *json, ClvObject *object)
{
    g_autoptr(json_t) sides = clv_reader_take(json, "sides");
    if (sides && !json_is_array(sides))
        return clv_reader_fail(reader, "sides", _("a list is expected"));
    for (size_t i = 0; i < json_array_size(sides); i++) {
        json_t *entry = json_array_get(sides, i);
        g_autoptr(json_t) side = clv_reader_take(entry, "side");
        g_autoptr(json_t) upper =
            clv_object_is_shape(object) ? clv_reader_take(entry, "upper") : nullptr;
        g_autoptr(json_t) from = clv_reader_take(upper, "from");
        ClvSkin skin = {
            .paint = clv_paint_default(), .has_upper = upper, .upper = clv_paint_default()};
        if (!read_side(reader, side, object, &skin.side) || !read_paint(reader, entry, &skin.paint))
            return false;
        if (upper && !(clv_reader_number(reader, "sides.upper.from", from, -CLV_MAX_COORDINATE,
                                         CLV_MAX_COORDINATE, &skin.upper_from) &&
                       read_paint(reader, upper, &skin.upper)))
            return false;
        clv_object_set_skin(object, &skin);
    }
    return true;
}

/* A mesh's key is a flat list of `size` numbers an item. */
static bool check_flat(const ClvFieldReader *reader, const char *key, const json_t *json,
                       size_t size)
{
    if (json && !json_is_array(json))
        return clv_reader_fail(reader, key, _("a list is expected"));
    return json_array_size(json) % size == 0 ||
           clv_reader_fail(reader, key, _("the length must be a multiple of %u"), (unsigned)size);
}

static bool read_flat(const ClvFieldReader *reader, const char *key, const json_t *json,
                      double *numbers)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!clv_reader_number(reader, key, json_array_get(json, i), -CLV_MAX_COORDINATE,
                               CLV_MAX_COORDINATE, &numbers[i]))
            return false;
    return true;
}

/* Item `i` of a list that may be absent, and then leaves the number alone. */
static bool read_item(const ClvFieldReader *reader, const char *key, const json_t *list, size_t i,
                      double min, double max, uint32_t *number)
{
    if (list && i >= json_array_size(list))
        return clv_reader_fail(reader, key, _("the list is too short"));
    return !list || clv_reader_whole(reader, key, json_array_get(list, i), min, max, number);
}

static bool read_mesh_faces(const ClvFieldReader *reader, json_t *json, ClvMesh *mesh)
{
    g_autoptr(json_t) corners = clv_reader_take(json, "corners");
    g_autoptr(json_t) uvs = clv_reader_take(json, "corner_uvs");
    g_autoptr(json_t) sizes = clv_reader_take(json, "face_sizes");
    g_autoptr(json_t) slots = clv_reader_take(json, "face_materials");
    if (!check_flat(reader, "corners", corners, sizes ? 1 : 3))
        return false;
    while (mesh->corners.count < json_array_size(corners) ||
           mesh->faces.count < json_array_size(sizes)) {
        ClvMeshFace face = {mesh->corners.count, 3, 0};
        if (!read_item(reader, "face_sizes", sizes, mesh->faces.count, 3, CLV_MAX_CORNERS,
                       &face.count) ||
            !read_item(reader, "face_materials", slots, mesh->faces.count, 0, INT32_MAX,
                       &face.slot))
            return false;
        for (uint32_t i = face.first; i < face.first + face.count; i++) {
            ClvMeshCorner corner = {0, CLV_NO_UV};
            if (!read_item(reader, "corners", corners ?: json_null(), i, 0,
                           mesh->points.count - 1.0, &corner.point) ||
                !read_item(reader, "corner_uvs", uvs, i, -1, mesh->uvs.count - 1.0, &corner.uv))
                return false;
            clv_array_push(&mesh->corners, corner);
            if ((corner.uv == CLV_NO_UV) != (mesh->corners.at[face.first].uv == CLV_NO_UV))
                return clv_reader_fail(reader, "corner_uvs",
                                       _("a face has −1 at only some corners"));
        }
        clv_array_push(&mesh->faces, face);
    }
    return true;
}

static bool read_mesh(const ClvFieldReader *reader, json_t *json, ClvObject *object)
{
    ClvMesh *mesh = object->mesh.geometry = clv_mesh_new();
    g_autoptr(json_t) points = clv_reader_take(json, "points");
    g_autoptr(json_t) uvs = clv_reader_take(json, "uvs");
    if (!points)
        return clv_reader_fail(reader, "points", _("this key is missing"));
    return check_flat(reader, "points", points, 3) && check_flat(reader, "uvs", uvs, 2) &&
           read_flat(reader, "points", points,
                     (double *)clv_array_extend(&mesh->points, json_array_size(points) / 3)) &&
           read_flat(reader, "uvs", uvs,
                     (double *)clv_array_extend(&mesh->uvs, json_array_size(uvs) / 2)) &&
           read_mesh_faces(reader, json, mesh);
}

static bool check_brush(const ClvFieldReader *reader, ClvBrush *brush)
{
    if (brush->planes.count > CLV_MAX_BRUSH_PLANES)
        return clv_reader_fail(reader, "planes", _("more than the limit of %d items"),
                               CLV_MAX_BRUSH_PLANES);
    CLV_EACH(plane, &brush->planes) {
        const double length = clv_length(plane->normal);
        if (length < 1e-9)
            return clv_reader_fail(reader, "planes", _("a plane has no normal"));
        /* Left alone when already right, so that saving again gives the same bytes. */
        if (fabs(length - 1) > 1e-12)
            *plane = (ClvPlane){clv_normalize(plane->normal), plane->offset / length};
    }
    return brush->maps.count == 0 || brush->maps.count == brush->planes.count ||
           clv_reader_fail(reader, "uv_maps", _("one for each plane is expected"));
}

static bool read_geometry(const ClvFieldReader *reader, json_t *json, ClvObject *object)
{
    if (!clv_reader_fields(reader, clv_type_fields[object->type], json, object))
        return false;
    if (object->type == CLV_OBJECT_MESH)
        return read_mesh(reader, json, object);
    if (object->type == CLV_OBJECT_BRUSH)
        return check_brush(reader, &object->brush);
    if (object->type != CLV_OBJECT_POLYGON)
        return true;
    if (object->polygon.points.count < 3)
        return clv_reader_fail(reader, "vertices", _("at least 3 corners are needed"));
    return object->polygon.uvs.count == 0 ||
           object->polygon.uvs.count == object->polygon.points.count ||
           clv_reader_fail(reader, "uvs", _("one for each vertex is expected"));
}

static bool read_object(const ClvFieldReader *reader, json_t *json, ClvOpened *opened)
{
    g_autoptr(json_t) name = clv_reader_take(json, "type");
    const int type = clv_name_find(clv_object_names, CLV_N_OBJECT_TYPES, json_string_value(name));
    if (type < 0)
        return clv_reader_fail(reader, "type", _("one of these is expected:%s"),
                               " room block brush polygon mesh light camera");
    g_autoptr(ClvObject) object = clv_object_new(type);
    if (!clv_reader_fields(reader, clv_identity_fields, json, object) ||
        !read_geometry(reader, json, object))
        return false;
    if (clv_object_has_sides(object) &&
        !(clv_reader_fields(reader, clv_surface_fields, json, object) &&
          read_skins(reader, json, object)))
        return false;
    object->extra = keep_extra(reader, json, opened);
    object->bounds = clv_object_measure(object);
    if (!clv_object_is_within_limits(object))
        return clv_reader_fail(reader, nullptr, _("it reaches beyond the limit of ±%g"),
                               CLV_MAX_COORDINATE);
    clv_array_push(&opened->scene->objects, g_steal_pointer(&object));
    return true;
}

static bool read_material(const ClvFieldReader *reader, json_t *json, ClvOpened *opened)
{
    g_autoptr(ClvMaterial) material = clv_material_new(nullptr);
    if (!clv_reader_fields(reader, clv_material_fields, json, material))
        return false;
    if (g_hash_table_contains(reader->materials, material->name))
        return clv_reader_fail(reader, "name", _("another material is named “%s”"), material->name);
    material->extra = keep_extra(reader, json, opened);
    g_hash_table_insert(reader->materials, material->name,
                        GINT_TO_POINTER(opened->scene->materials.count + 1));
    clv_scene_add_material(opened->scene, g_steal_pointer(&material));
    return true;
}

static bool read_each(const ClvFieldReader *reader, json_t *root, const char *key,
                      bool (*read)(const ClvFieldReader *, json_t *, ClvOpened *),
                      ClvOpened *opened)
{
    g_autoptr(json_t) list = clv_reader_take(root, key);
    if (list && !json_is_array(list))
        return clv_reader_fail(reader, key, _("a list is expected"));
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_string_printf(reader->place, "%s[%zu]", key, i);
        if (!read(reader, json_array_get(list, i), opened) ||
            !clv_job_check(reader->source->job, reader->error))
            return false;
    }
    g_string_truncate(reader->place, 0);
    return true;
}

/* A line that was copied in a text editor repeats an id; the copy gets a new one. So does an
 * object whose id would leave no room for later ones. */
static void assign_ids(ClvScene *scene)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(nullptr, nullptr);
    CLV_EACH(object, &scene->objects) {
        if ((*object)->id > INT32_MAX)
            (*object)->id = 0;
        scene->last_id = MAX(scene->last_id, (*object)->id);
    }
    CLV_EACH(object, &scene->objects)
        if ((*object)->id == 0 || !g_hash_table_add(taken, GUINT_TO_POINTER((*object)->id)))
            (*object)->id = ++scene->last_id;
}

static bool read_header(const ClvFieldReader *reader, json_t *root)
{
    g_autoptr(json_t) format = clv_reader_take(root, "format");
    g_autoptr(json_t) version = clv_reader_take(root, "version");
    uint32_t number = 0;
    if (g_strcmp0(json_string_value(format), CLV_SCENE_FORMAT) != 0)
        return clv_reader_fail(reader, "format", _("“%s” is expected: this is not a Cleave scene"),
                               CLV_SCENE_FORMAT);
    if (!clv_reader_whole(reader, "version", version, 1, UINT32_MAX, &number))
        return false;
    return number <= CLV_SCENE_VERSION ||
           clv_reader_fail(reader, "version",
                           _("version %u is from a newer Cleave; this one reads up to version %d"),
                           number, CLV_SCENE_VERSION);
}

bool clv_scene_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    const char *text = clv_text_of(source->bytes, source->name, error);
    if (!text)
        return false;
    json_error_t fault;
    g_autoptr(json_t) root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!root) {
        g_autofree char *cause =
            json_error_code(&fault) == json_error_stack_overflow
                ? g_strdup_printf(_("nested deeper than the limit of %d"), JSON_PARSER_MAX_DEPTH)
                : g_utf8_make_valid(fault.text, -1);
        return clv_lines_fail(&(ClvLines){.name = source->name, .line = MAX(fault.line, 1)}, error,
                              "%s", cause);
    }

    g_autoptr(GString) place = g_string_new(nullptr);
    g_autoptr(GHashTable) materials = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) textures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    const ClvFieldReader reader = {source, place, materials, textures, error};
    ClvScene *scene = opened->scene;
    if (!read_header(&reader, root) ||
        !clv_reader_fields(&reader, clv_settings_fields, root, &scene->settings) ||
        !read_each(&reader, root, "materials", read_material, opened) ||
        !read_each(&reader, root, "objects", read_object, opened))
        return false;
    scene->settings.extra = keep_extra(&reader, root, opened);
    assign_ids(scene);
    opened->native = true;
    return true;
}

ClvScene *clv_scene_from_text(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    const ClvSource source = {.name = _("The text"), .folder = "/", .bytes = bytes};
    g_auto(ClvOpened) opened = {.scene = clv_scene_new()};
    return clv_scene_read(&source, &opened, error) ? g_steal_pointer(&opened.scene) : nullptr;
}
