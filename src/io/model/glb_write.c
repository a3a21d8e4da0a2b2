/* A node for each object that has faces, with a primitive for each of its materials. */
#include "io/bytes.h"
#include "io/json.h"
#include "io/model/model.h"
#include "io/save.h"

constexpr int GL_UNSIGNED_INT = 5125;
constexpr int GL_FLOAT = 5126;
constexpr int GL_ARRAY_BUFFER = 34962;
constexpr int GL_ELEMENT_ARRAY_BUFFER = 34963;

typedef enum {
    NODES,
    MESHES,
    MATERIALS,
    TEXTURES,
    IMAGES,
    ACCESSORS,
    VIEWS,
    N_LISTS,
} List;

static const char *const list_keys[N_LISTS] = {"nodes",  "meshes",    "materials",  "textures",
                                               "images", "accessors", "bufferViews"};

typedef struct {
    const ClvWorld *world;
    bool y_up;
    GString *lists[N_LISTS], *binary;
    uint32_t counts[N_LISTS];
    uint32_t *materials;  /* by ours and by sidedness: one more than the file's number, or 0 */
    GHashTable *textures; /* likewise */
} Writer;

/* Opens the list's next object, which the caller closes. */
static GString *begin(Writer *writer, List list)
{
    if (writer->counts[list]++ > 0)
        g_string_append_c(writer->lists[list], ',');
    return g_string_append_c(writer->lists[list], '{');
}

static void put_u32(GString *bytes, uint32_t value)
{
    value = GUINT32_TO_LE(value);
    g_string_append_len(bytes, (const char *)&value, sizeof value);
}

/* Gives what was written. */
static double put_float(GString *bytes, double value)
{
    const float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    put_u32(bytes, bits);
    return (double)narrow;
}

static void pad(GString *bytes, char filler)
{
    while (bytes->len % 4 != 0)
        g_string_append_c(bytes, filler);
}

static uint32_t add_view(Writer *writer, const void *bytes, size_t size, int target)
{
    GString *json = begin(writer, VIEWS);
    clv_json_put_number(json, "buffer", 0);
    clv_json_put_number(json, "byteOffset", (double)writer->binary->len);
    clv_json_put_number(json, "byteLength", (double)size);
    if (target)
        clv_json_put_number(json, "target", target);
    g_string_append_c(json, '}');
    pad(g_string_append_len(writer->binary, bytes, (gssize)size), '\0');
    return writer->counts[VIEWS] - 1;
}

/* Of numbers of four bytes, `width` to an element. Positions have `bounds`. */
static uint32_t add_accessor(Writer *writer, const GString *data, int width, const ClvBox *bounds)
{
    static const char *const types[] = {nullptr, "SCALAR", "VEC2", "VEC3"};
    const size_t count = data->len / 4 / width;
    GString *json = begin(writer, ACCESSORS);
    clv_json_put_number(json, "bufferView",
                        add_view(writer, data->str, data->len,
                                 width == 1 ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER));
    clv_json_put_number(json, "componentType", width == 1 ? GL_UNSIGNED_INT : GL_FLOAT);
    clv_json_put_number(json, "count", (double)count);
    clv_json_put_string(json, "type", types[width]);
    if (bounds) {
        clv_json_put_numbers(json, "min", bounds->min.at, 3);
        clv_json_put_numbers(json, "max", bounds->max.at, 3);
    }
    g_string_append_c(json, '}');
    return writer->counts[ACCESSORS] - 1;
}

/* glTF takes only PNG and JPEG. A texture that cannot be read goes in as its placeholder. */
static GBytes *encode(ClvTexture *texture)
{
    g_autoptr(GBytes) own =
        clv_texture_fault(texture) ? nullptr : clv_texture_encode(texture, nullptr);
    if (clv_bytes_start_with(clv_bytes_of(own), "\x89PNG") ||
        clv_bytes_start_with(clv_bytes_of(own), "\xff\xd8"))
        return g_steal_pointer(&own);
    const ClvMipLevel *level = &clv_texture_mipmaps(texture)->levels[0];
    g_autofree uint32_t *rgba = g_new(uint32_t, (size_t)level->width * level->height);
    for (int i = 0; i < level->width * level->height; i++) {
        const uint32_t argb = clv_mip_texel(level, i % level->width, i / level->width);
        rgba[i] = GUINT32_TO_BE(argb << 8 | argb >> 24);
    }
    return clv_encode_png((const uint8_t *)rgba, level->width, level->height, 4);
}

static uint32_t add_texture(Writer *writer, ClvTexture *texture)
{
    const uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(writer->textures, texture));
    if (known > 0)
        return known - 1;
    g_autoptr(GBytes) file = encode(texture);
    const ClvBytes bytes = clv_bytes_of(file);
    GString *json = begin(writer, IMAGES);
    clv_json_put_number(json, "bufferView", add_view(writer, bytes.at, bytes.size, 0));
    clv_json_put_string(json, "mimeType", bytes.at[0] == 0xff ? "image/jpeg" : "image/png");
    g_string_append_c(json, '}');
    g_string_append_printf(begin(writer, TEXTURES), "\"source\": %u}", writer->counts[IMAGES] - 1);
    g_hash_table_insert(writer->textures, texture, GUINT_TO_POINTER(writer->counts[TEXTURES]));
    return writer->counts[TEXTURES] - 1;
}

static uint32_t look_of(const ClvFace *face)
{
    return 2 * face->material + face->two_sided;
}

static uint32_t add_material(Writer *writer, const ClvFace *face)
{
    uint32_t *number = &writer->materials[look_of(face)];
    if (*number > 0)
        return *number - 1;
    const ClvMaterial *material = clv_world_material(writer->world, face);
    const bool glass = material->finish == CLV_FINISH_GLASS,
               mirror = material->finish == CLV_FINISH_MIRROR;
    double color[4] = {[3] = glass ? material->opacity : 1};
    for (int channel = 0; channel < 3; channel++)
        color[channel] = round(clv_srgb_to_linear(material->color.at[channel]) * 1e8) / 1e8;

    GString *json = begin(writer, MATERIALS);
    clv_json_put_string(json, "name", material->name);
    if (glass || material->finish == CLV_FINISH_CUTOUT)
        clv_json_put_string(json, "alphaMode", glass ? "BLEND" : "MASK");
    g_string_append_printf(json, ", \"doubleSided\": %s, \"pbrMetallicRoughness\": {",
                           face->two_sided ? "true" : "false");
    clv_json_put_numbers(json, "baseColorFactor", color, 4);
    clv_json_put_number(json, "metallicFactor", mirror);
    clv_json_put_number(json, "roughnessFactor", !mirror);
    if (material->texture)
        g_string_append_printf(json, ", \"baseColorTexture\": {\"index\": %u}",
                               add_texture(writer, material->texture));
    g_string_append(json, "}}");
    *number = writer->counts[MATERIALS];
    return *number - 1;
}

typedef struct {
    uint32_t look, face;
} Sorted;

static int compare_sorted(const void *a, const void *b)
{
    const Sorted *first = a, *second = b;
    return CLV_COMPARE(first->look, second->look) ?: CLV_COMPARE(first->face, second->face);
}

static ClvVec3 oriented(const Writer *writer, ClvVec3 point)
{
    return writer->y_up ? clv_to_y_up(point) : point;
}

static void add_primitive(Writer *writer, const Sorted *faces, uint32_t count, ClvVec3 origin)
{
    const ClvSurfaces *surfaces = &writer->world->surfaces;
    g_autoptr(GString) points = g_string_new(nullptr);
    g_autoptr(GString) uvs = g_string_new(nullptr);
    g_autoptr(GString) indices = g_string_new(nullptr);
    ClvBox bounds = clv_box_empty();
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const ClvWinding winding = clv_polygons_winding(&surfaces->polygons, faces[i].face);
        const ClvUvMap *map = &surfaces->faces.at[faces[i].face].uv;
        /* Whole repeats would only use up a float's digits. */
        const ClvVec2 middle = clv_uv_at(map, clv_winding_centre(winding));
        for (uint32_t k = 0; k < winding.count; k++) {
            ClvVec3 point = oriented(writer, clv_sub(winding.points[k], origin));
            for (int axis = 0; axis < 3; axis++)
                point.at[axis] = put_float(points, point.at[axis]);
            bounds = clv_box_add(bounds, point);
            put_float(uvs, clv_uv_at(map, winding.points[k]).x - floor(middle.x));
            put_float(uvs, clv_uv_at(map, winding.points[k]).y - floor(middle.y));
        }
        for (uint32_t k = 2; k < winding.count; k++) {
            put_u32(indices, first);
            put_u32(indices, first + k - 1);
            put_u32(indices, first + k);
        }
        first += winding.count;
    }
    const ClvFace *face = &surfaces->faces.at[faces->face];
    GString *json = writer->lists[MESHES];
    clv_json_next(json);
    g_string_append(json, "{\"attributes\": {");
    clv_json_put_number(json, "POSITION", add_accessor(writer, points, 3, &bounds));
    if (clv_world_material(writer->world, face)->texture)
        clv_json_put_number(json, "TEXCOORD_0", add_accessor(writer, uvs, 2, nullptr));
    g_string_append_c(json, '}');
    clv_json_put_number(json, "indices", add_accessor(writer, indices, 1, nullptr));
    clv_json_put_number(json, "material", add_material(writer, face));
    g_string_append_c(json, '}');
}

/* Floats cannot place something small that is far away, so its node takes most of the distance.
 * Readers may keep that as a float too. */
static ClvVec3 origin_of(ClvBox bounds)
{
    const ClvVec3 centre = clv_box_centre(bounds);
    ClvVec3 origin = {};
    for (int axis = 0; axis < 3 && clv_length(centre) > 1024 * clv_box_extent(bounds); axis++)
        origin.at[axis] = (double)(float)centre.at[axis];
    return origin;
}

static void add_object(Writer *writer, uint32_t index)
{
    const ClvSurfaces *surfaces = &writer->world->surfaces;
    const ClvObject *object = writer->world->scene->objects.at[index];
    CLV_AUTO_ARRAY CLV_ARRAY(Sorted) faces = {};
    for (uint32_t face = surfaces->starts.at[index]; face < surfaces->starts.at[index + 1]; face++)
        clv_array_push(&faces, {look_of(&surfaces->faces.at[face]), face});
    if (faces.count == 0)
        return;
    clv_array_sort(&faces, compare_sorted);

    const ClvVec3 origin = origin_of(object->bounds), written = oriented(writer, origin);
    g_autofree char *title = clv_object_title(object);
    GString *node = begin(writer, NODES);
    clv_json_put_string(node, "name", title);
    clv_json_put_number(node, "mesh", writer->counts[MESHES]);
    if (clv_length(origin) > 0)
        clv_json_put_numbers(node, "translation", written.at, 3);
    g_string_append_c(node, '}');
    g_string_append(begin(writer, MESHES), "\"primitives\": [");
    for (uint32_t first = 0, end = 0; first < faces.count; first = end) {
        while (end < faces.count && faces.at[end].look == faces.at[first].look)
            end++;
        add_primitive(writer, faces.at + first, end - first, origin);
    }
    g_string_append(writer->lists[MESHES], "]}");
}

/* The format forbids empty lists. */
static GString *describe(const Writer *writer)
{
    GString *json = g_string_new("{\"asset\": {\"version\": \"2.0\", \"generator\": \"Cleave\"}, "
                                 "\"scene\": 0, \"scenes\": [{");
    for (uint32_t i = 0; i < writer->counts[NODES]; i++)
        g_string_append_printf(json, "%s%u", i == 0 ? "\"nodes\": [" : ",", i);
    g_string_append(json, writer->counts[NODES] > 0 ? "]}]" : "}]");
    for (List list = 0; list < N_LISTS; list++)
        if (writer->counts[list] > 0)
            g_string_append_printf(json, ", \"%s\": [%s]", list_keys[list],
                                   writer->lists[list]->str);
    if (writer->binary->len > 0)
        g_string_append_printf(json, ", \"buffers\": [{\"byteLength\": %zu}]", writer->binary->len);
    pad(g_string_append_c(json, '}'), ' ');
    return json;
}

static void put_chunk(GString *file, const char type[4], const GString *data)
{
    if (data->len == 0)
        return;
    put_u32(file, data->len);
    g_string_append_len(g_string_append_len(file, type, 4), data->str, (gssize)data->len);
}

bool clv_glb_write(const ClvExport *export, const char *path, GError **error)
{
    g_autofree uint32_t *materials = g_new0(uint32_t, 2 * export->world->surfaces.materials.count);
    g_autoptr(GHashTable) textures = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GString) binary = g_string_new(nullptr);
    Writer writer = {export->world, export->up != CLV_UP_Z, {}, binary, {}, materials, textures};
    for (List list = 0; list < N_LISTS; list++)
        writer.lists[list] = g_string_new(nullptr);
    for (uint32_t i = 0; i < export->world->scene->objects.count; i++)
        add_object(&writer, i);
    g_autoptr(GString) json = describe(&writer);
    for (List list = 0; list < N_LISTS; list++)
        g_string_free(writer.lists[list], TRUE);

    const uint64_t size = 20 + (uint64_t)json->len + (binary->len > 0 ? 8 + binary->len : 0);
    g_autofree char *name = g_filename_display_name(path);
    if (size > UINT32_MAX)
        return clv_fail(error, CLV_ERROR_LIMIT, _("%s: a GLB file cannot pass 4 GiB"), name);
    GString *file = g_string_new("glTF");
    put_u32(file, 2);
    put_u32(file, size);
    put_chunk(file, "JSON", json);
    put_chunk(file, "BIN", binary);
    return clv_save_text(path, file, error);
}
