/* From the child's records to a scene. */
#include "base/limits.h"
#include "io/bytes.h"
#include "io/game.h"
#include "io/model/model.h"
#include "io/model/stream.h"
#include "io/paths.h"

/* Nodes can show one mesh many times, each for a few bytes. */
constexpr uint64_t MAX_PLACED_CORNERS = 4 * (uint64_t)CLV_MAX_FACES;

typedef struct {
    uint32_t material, n_faces;
    ClvBytes points, uvs, faces;
} Mesh;

typedef struct {
    ClvBytes name, meshes;
    ClvTransform transform; /* to our space */
} Node;

typedef struct {
    ClvMaterial *material;
    int32_t number; /* in the scene, once a face has it */
} Material;

typedef struct {
    const ClvSource *source;
    ClvOpened *opened;
    ClvBytes stream;
    bool z_up;
    GPtrArray *images;
    GHashTable *files; /* textures by path */
    ClvNameSet taken;
    CLV_ARRAY(Material) materials;
    CLV_ARRAY(Mesh) meshes;
    CLV_ARRAY(Node) nodes;
    uint64_t n_faces, n_corners; /* that the nodes place */
} Parser;

static ClvBytes take_table(Parser *parser, uint32_t size)
{
    const uint64_t count = clv_take_u32(&parser->stream);
    return clv_take(&parser->stream, count * size);
}

static char *text_of(ClvBytes bytes)
{
    return g_utf8_make_valid((const char *)bytes.at, (gssize)bytes.size);
}

static bool take_left_out(Parser *parser)
{
    static const char *const titles[CLV_N_STREAM_OMISSIONS] = {
        [CLV_STREAM_LINES] = N_("points and lines"),
        [CLV_STREAM_COLORS] = N_("the vertex colours of meshes"),
        [CLV_STREAM_ANIMATIONS] = N_("animations"),
        [CLV_STREAM_LIGHTS] = N_("lights and cameras"),
    };
    for (int i = 0; i < CLV_N_STREAM_OMISSIONS; i++)
        clv_note_left_out(parser->opened, _(titles[i]), clv_take_u32(&parser->stream));
    return true;
}

static bool take_z_up(Parser *parser)
{
    parser->z_up |= parser->source->options->up == CLV_UP_USUAL;
    return true;
}

static bool take_image(Parser *parser)
{
    const ClvBytes file = take_table(parser, 1);
    g_autoptr(GBytes) bytes = g_bytes_new(file.at, file.size);
    g_ptr_array_add(parser->images, clv_texture_new_for_bytes(bytes));
    return true;
}

/* glTF and COLLADA name their files by URI. */
static ClvTexture *find_file(Parser *parser, const char *name)
{
    g_autofree char *path = clv_path_find(parser->source->folder, name);
    g_autofree char *unescaped = g_uri_unescape_string(name, nullptr);
    if (unescaped && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_free(path);
        path = clv_path_find(parser->source->folder, unescaped);
    }
    if (!g_hash_table_contains(parser->files, path))
        g_hash_table_insert(parser->files, g_strdup(path), clv_texture_new_for_path(path));
    return g_hash_table_lookup(parser->files, path);
}

static bool take_material(Parser *parser)
{
    g_autofree char *name = text_of(take_table(parser, 1));
    double color[4];
    clv_take_floats(&parser->stream, color, 4);
    const uint32_t flags = clv_take_u32(&parser->stream), image = clv_take_u32(&parser->stream);
    g_autofree char *path = text_of(take_table(parser, 1));

    ClvMaterial *material = clv_material_new(*name ? name : "material");
    for (int channel = 0; channel < 4; channel++) {
        const double value = color[channel] > 0 ? MIN(color[channel], 1) : 0;
        /* Floats have no more digits, and a file is tidier without the rest. */
        const double shown =
            flags & CLV_STREAM_LINEAR && channel < 3 ? clv_linear_to_srgb(value) : value;
        color[channel] = round(shown * 1e6) / 1e6;
    }
    material->color = clv_vec3(color[0], color[1], color[2]);
    material->two_sided = flags & CLV_STREAM_TWO_SIDED;
    if (image < parser->images->len)
        material->texture = clv_texture_ref(parser->images->pdata[image]);
    else if (*path)
        material->texture = clv_texture_ref(find_file(parser, path));
    if (color[3] < 1) {
        material->finish = CLV_FINISH_GLASS;
        material->opacity = color[3];
    } else if (material->texture && flags & CLV_STREAM_HAS_HOLES) {
        material->finish = CLV_FINISH_CUTOUT;
    }
    clv_array_push(&parser->materials, {material, CLV_MATERIAL_INHERIT});
    return true;
}

static bool take_mesh(Parser *parser)
{
    Mesh mesh = {.material = clv_take_u32(&parser->stream)};
    mesh.points = take_table(parser, 12);
    mesh.uvs = take_table(parser, 8);
    mesh.n_faces = clv_take_u32(&parser->stream);
    mesh.faces = parser->stream;
    for (uint32_t i = 0; i < mesh.n_faces; i++) {
        ClvBytes corners = take_table(parser, 4);
        /* assimp leaves a face empty where a file ends early. */
        if (corners.size == 0 || corners.size / 4 > CLV_MAX_CORNERS)
            return false;
        while (corners.size > 0)
            if (clv_take_u32(&corners) >= mesh.points.size / 12)
                return false;
    }
    mesh.faces.size -= parser->stream.size;
    clv_array_push(&parser->meshes, mesh);
    return (mesh.uvs.size == 0 || mesh.uvs.size / 8 == mesh.points.size / 12) &&
           (mesh.material == CLV_STREAM_NONE || mesh.material < parser->materials.count);
}

static bool take_node(Parser *parser)
{
    Node node = {.name = take_table(parser, 1)};
    const uint32_t parent = clv_take_u32(&parser->stream);
    for (int row = 0; row < 3; row++) {
        clv_take_floats(&parser->stream, node.transform.rows[row].at, 3);
        node.transform.shift.at[row] = clv_take_float(&parser->stream);
    }
    if (parent != CLV_STREAM_NONE && parent >= parser->nodes.count)
        return false;
    node.transform = clv_transform_then(
        node.transform, parent == CLV_STREAM_NONE ? clv_transform_turn(0, parser->z_up ? 0 : 90)
                                                  : parser->nodes.at[parent].transform);
    node.meshes = take_table(parser, 4);
    for (ClvBytes numbers = node.meshes; numbers.size > 0;) {
        const uint32_t number = clv_take_u32(&numbers);
        if (number >= parser->meshes.count)
            return false;
        const Mesh *mesh = &parser->meshes.at[number];
        parser->n_faces += mesh->n_faces;
        parser->n_corners += MAX(mesh->points.size / 12, mesh->faces.size / 4 - mesh->n_faces);
    }
    clv_array_push(&parser->nodes, node);
    return true;
}

static bool take_records(Parser *parser, GError **error)
{
    static bool (*const takers[CLV_N_STREAM_TAGS])(Parser *parser) = {
        [CLV_STREAM_Z_UP] = take_z_up,   [CLV_STREAM_LEFT_OUT] = take_left_out,
        [CLV_STREAM_IMAGE] = take_image, [CLV_STREAM_MATERIAL] = take_material,
        [CLV_STREAM_MESH] = take_mesh,   [CLV_STREAM_NODE] = take_node,
    };
    for (uint32_t tag;
         (tag = clv_take_u32(&parser->stream)) != CLV_STREAM_END || parser->stream.overran;) {
        if (tag == CLV_STREAM_FAILURE) {
            g_autofree char *reason = text_of(take_table(parser, 1));
            return clv_source_fail(parser->source, error, _("the model cannot be read: %s"),
                                   g_strchomp(g_strdelimit(reason, "\r\n", ' ')));
        }
        if (tag >= CLV_N_STREAM_TAGS || !takers[tag] || !takers[tag](parser))
            return clv_source_fail(
                parser->source, error,
                _("the model is damaged or cut short: mesh %u has a face without "
                  "corners, or names what does not exist"),
                parser->meshes.count);
    }
    return (parser->n_faces <= CLV_MAX_FACES && parser->n_corners <= MAX_PLACED_CORNERS) ||
           clv_fail(error, CLV_ERROR_LIMIT, _("%s: it has more than the limit of %d faces"),
                    parser->source->name, CLV_MAX_FACES);
}

static int32_t use_material(Parser *parser, uint32_t number)
{
    if (number == CLV_STREAM_NONE)
        return CLV_MATERIAL_INHERIT;
    Material *entry = &parser->materials.at[number];
    if (entry->number < 0)
        entry->number = clv_add_named_material(parser->opened->scene, &parser->taken,
                                               clv_material_ref(entry->material));
    return entry->number;
}

static bool is_within_limits(const double *values, int count)
{
    for (int i = 0; i < count; i++)
        if (!(fabs(values[i]) <= CLV_MAX_COORDINATE))
            return false;
    return true;
}

/* False if a number is not finite, or is too large. */
static bool place_mesh(Mesh from, const ClvTransform *transform, uint32_t slot, ClvMesh *mesh)
{
    const uint32_t first_point = mesh->points.count, first_uv = mesh->uvs.count;
    const bool mirrored = clv_transform_determinant(transform) < 0, has_uvs = from.uvs.size > 0;
    while (from.points.size > 0) {
        ClvVec3 point;
        clv_take_floats(&from.points, point.at, 3);
        clv_array_push(&mesh->points, clv_transform_point(transform, point));
        if (!is_within_limits(clv_array_last(&mesh->points).at, 3))
            return false;
    }
    while (from.uvs.size > 0) {
        double uv[2];
        clv_take_floats(&from.uvs, uv, 2);
        clv_array_push(&mesh->uvs, {uv[0], uv[1]});
        if (!is_within_limits(uv, 2))
            return false;
    }
    while (from.faces.size > 0) {
        const uint32_t count = clv_take_u32(&from.faces);
        ClvBytes numbers = clv_take(&from.faces, 4 * (uint64_t)count);
        if (count < 3)
            continue;
        clv_array_push(&mesh->faces, {mesh->corners.count, count, slot});
        ClvMeshCorner *corners = clv_array_extend(&mesh->corners, count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t number = clv_take_u32(&numbers);
            corners[mirrored ? count - 1 - i : i] =
                (ClvMeshCorner){first_point + number, has_uvs ? first_uv + number : CLV_NO_UV};
        }
    }
    return true;
}

static bool add_node(Parser *parser, Node node, GError **error)
{
    g_autoptr(ClvObject) object = clv_object_new(CLV_OBJECT_MESH);
    object->mesh.geometry = clv_mesh_new();
    object->name = node.name.size > 0 ? text_of(node.name) : nullptr;
    while (node.meshes.size > 0) {
        const uint32_t number = clv_take_u32(&node.meshes);
        const Mesh *mesh = &parser->meshes.at[number];
        if (!place_mesh(*mesh, &node.transform, object->mesh.slots.count, object->mesh.geometry))
            return clv_source_fail(parser->source, error,
                                   _("mesh %u has a number that is not finite, or is beyond ±1e9"),
                                   number);
        clv_array_push(&object->mesh.slots, use_material(parser, mesh->material));
    }
    if (object->mesh.geometry->faces.count > 0)
        clv_scene_add(parser->opened->scene, g_steal_pointer(&object));
    return clv_job_check(parser->source->job, error);
}

bool clv_model_parse(const ClvSource *source, GBytes *stream, ClvOpened *opened, GError **error)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)clv_texture_unref);
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)clv_texture_unref);
    const bool usually_z = clv_path_has_extension(source->path, ".stl") ||
                           clv_path_has_extension(source->path, ".ply");
    const ClvUp up = source->options->up;
    Parser parser = {.source = source,
                     .opened = opened,
                     .stream = clv_bytes_of(stream),
                     .z_up = up == CLV_UP_USUAL ? usually_z : up == CLV_UP_Z,
                     .images = images,
                     .files = files,
                     .taken = clv_name_set_empty()};
    bool sound = take_records(&parser, error);
    for (uint32_t i = 0; sound && i < parser.nodes.count; i++)
        sound = add_node(&parser, parser.nodes.at[i], error);
    CLV_EACH(entry, &parser.materials)
        clv_material_unref(entry->material);
    clv_array_clear(&parser.materials);
    clv_array_clear(&parser.meshes);
    clv_array_clear(&parser.nodes);
    clv_name_set_clear(&parser.taken);
    return sound && (opened->scene->objects.count > 0 ||
                     clv_source_fail(source, error, _("the model has no faces")));
}
