/* The textures, faces and models of a compiled map. */
#include "base/limits.h"
#include "io/quake/compiled.h"
#include "io/quake/patch.h"

constexpr int HALF_LIFE = 30;
constexpr int LONGEST_NAME = 64;
constexpr int MAX_REJOINED = 64;
constexpr int CONTENTS_LAVA = 8;
constexpr int CONTENTS_FOG = 0x40;
constexpr int CONTENTS_TRANSLUCENT = 0x20000000;

enum {
    POLYGON = 1,
    PATCH,
    TRIANGLES,
};

bool clv_compiled_spend(ClvCompiled *map, uint64_t cost, GError **error)
{
    map->budget -= (int64_t)cost;
    if (map->budget < 0)
        return clv_fail(error, CLV_ERROR_LIMIT, _("it describes far more geometry than it holds"));
    return clv_job_check(map->source->job, error);
}

static bool list_miptexes(ClvCompiled *map, GError **error)
{
    const ClvBytes lump = map->lumps[CLV_LUMP_TEXTURES];
    ClvBytes header = lump;
    const uint64_t count = clv_take_u32(&header);
    ClvBytes offsets = clv_take(&header, 4 * count);
    if (count > 0 && offsets.overran)
        return clv_fail(error, CLV_ERROR_INVALID, _("the list of textures ends too soon"));
    GBytes *file = map->source->bytes;
    while (offsets.size > 0) {
        const ClvBytes miptex = clv_bytes_from(lump, clv_take_u32(&offsets));
        g_autoptr(GBytes) bytes =
            g_bytes_new_from_bytes(file, miptex.at - clv_bytes_of(file).at, miptex.size);
        clv_array_push(
            &map->texture_numbers,
            clv_quake_textures_embed(&map->textures, bytes, map->version->magic == HALF_LIFE));
    }
    return true;
}

bool clv_compiled_list_textures(ClvCompiled *map, GError **error)
{
    if (map->version->generation == CLV_QUAKE1)
        return list_miptexes(map, error);
    const bool third = map->version->generation == CLV_QUAKE3;
    const ClvLump lump = third ? CLV_LUMP_TEXTURES : CLV_LUMP_TEXINFO;
    for (uint32_t i = 0; i < clv_lump_count(map, lump); i++) {
        ClvBytes field = clv_bytes_from(clv_lump_record(map, lump, i), third ? 0 : 40);
        char name[LONGEST_NAME + 1];
        clv_take_name(&field, third ? LONGEST_NAME : 32, name);
        clv_array_push(&map->texture_numbers, clv_quake_textures_add(&map->textures, name));
    }
    return true;
}

static bool take_bounded(ClvBytes *bytes, double *values, int count)
{
    clv_take_floats(bytes, values, count);
    for (int i = 0; i < count; i++)
        if (!(fabs(values[i]) <= CLV_MAX_COORDINATE / 2))
            return false;
    return !bytes->overran;
}

/* Compilers leave numbers that are not finite where a texture has no direction. */
static ClvVec2 tame(ClvVec2 uv)
{
    return fabs(uv.x) + fabs(uv.y) <= CLV_MAX_COORDINATE ? uv : clv_vec2(0, 0);
}

/* Of the last `count` points, backward, since the files wind clockwise. */
static void add_polygon(ClvMesh *mesh, uint32_t count)
{
    if (count < 3)
        return;
    clv_array_push(&mesh->faces, {mesh->corners.count, count, 0});
    for (uint32_t i = 1; i <= count; i++)
        clv_array_push(&mesh->corners, {mesh->points.count - i, mesh->points.count - i});
}

/* Sets `map` to the texture's axes, in repeats. False if there is no such texinfo. */
static bool read_texinfo(ClvCompiled *compiled, uint32_t number, ClvUvMap *map,
                         ClvCompiledFace *face)
{
    ClvBytes record = clv_lump_record(compiled, CLV_LUMP_TEXINFO, number);
    double axes[8];
    clv_take_floats(&record, axes, 8);
    const uint32_t field = clv_take_u32(&record);
    const bool first = compiled->version->generation == CLV_QUAKE1;
    const uint32_t texture = first ? field : number;
    if (record.overran ||
        (texture >= compiled->texture_numbers.count && compiled->texture_numbers.count > 0))
        return false;
    /* A map that was compiled without its WADs may list no textures at all. */
    face->texture = compiled->texture_numbers.count > 0
                        ? compiled->texture_numbers.at[texture]
                        : clv_quake_textures_add(&compiled->textures, "missing");
    face->flags = first ? 0 : field;
    const ClvVec2 size = compiled->textures.list.at[face->texture].size;
    *map = (ClvUvMap){clv_scale(clv_vec3(axes[0], axes[1], axes[2]), 1 / size.x),
                      clv_scale(clv_vec3(axes[4], axes[5], axes[6]), 1 / size.y),
                      {axes[3] / size.x, axes[7] / size.y}};
    return true;
}

/* These two give what is wrong with the face, translated, or null. */
static const char *read_edge_loop(ClvCompiled *map, ClvBytes record, ClvMesh *mesh,
                                  ClvCompiledFace *face)
{
    const uint32_t size = map->version->index_size;
    const uint32_t plane = clv_take_unsigned(&record, size);
    const bool flipped = clv_take_unsigned(&record, size) != 0;
    const uint64_t first = clv_take_u32(&record), count = clv_take_unsigned(&record, size);
    const uint32_t texinfo = clv_take_unsigned(&record, size);
    ClvBytes corners = clv_bytes_slice(map->lumps[CLV_LUMP_CORNERS], 4 * first, 4 * count);
    ClvUvMap uv;
    if (plane >= clv_lump_count(map, CLV_LUMP_PLANES) || !read_texinfo(map, texinfo, &uv, face))
        return _("its plane or its texture does not exist");
    if (corners.overran || count > CLV_MAX_CORNERS)
        return _("its edges do not exist");
    face->likeness = (uint64_t)plane << 33 | (uint64_t)flipped << 32 | texinfo;
    face->is_flat = true;
    while (corners.size > 0) {
        const int64_t number = clv_take_i32(&corners);
        ClvBytes edge = clv_lump_record(map, CLV_LUMP_EDGES, ABS(number));
        clv_take(&edge, number < 0 ? size : 0);
        ClvBytes vertex = clv_lump_record(map, CLV_LUMP_VERTICES, clv_take_unsigned(&edge, size));
        ClvVec3 point;
        if (edge.overran || !take_bounded(&vertex, point.at, 3))
            return _("a corner does not exist, or is too far away");
        clv_array_push(&mesh->points, point);
        clv_array_push(&mesh->uvs, tame(clv_uv_at(&uv, point)));
    }
    add_polygon(mesh, count);
    return nullptr;
}

/* A polygon's triangles usually just fill its corners, which then make a better face. */
static void rejoin(ClvMesh *mesh, uint32_t n_points, uint32_t first_face, double area)
{
    if (n_points < 4 || n_points > MAX_REJOINED || mesh->faces.count - first_face != n_points - 2)
        return;
    const ClvWinding whole = {mesh->points.at + mesh->points.count - n_points, n_points};
    ClvPlane plane;
    if (!clv_winding_plane(whole, &plane) || fabs(clv_winding_area(whole) - area) > 1e-5 * area ||
        clv_classify_winding(plane, whole, 1e-3) != CLV_COPLANAR ||
        !clv_winding_is_convex(whole, plane.normal, 1e-4))
        return;
    const ClvMeshCorner *corners = &mesh->corners.at[mesh->faces.at[first_face].first];
    const ClvVec3 *points = mesh->points.at;
    const ClvVec3 first[] = {points[corners[0].point], points[corners[1].point],
                             points[corners[2].point]};
    if (clv_dot(clv_winding_area_vector((ClvWinding){first, 3}), plane.normal) >= 0)
        return;
    mesh->corners.count = mesh->faces.at[first_face].first;
    mesh->faces.count = first_face;
    add_polygon(mesh, n_points);
}

static bool add_triangles(ClvMesh *mesh, const ClvControl *vertices, uint32_t count,
                          ClvBytes indices)
{
    const uint32_t base = mesh->points.count, first_face = mesh->faces.count;
    for (uint32_t i = 0; i < count; i++) {
        clv_array_push(&mesh->points, vertices[i].point);
        clv_array_push(&mesh->uvs, vertices[i].uv);
    }
    double area = 0;
    while (indices.size >= 12) {
        ClvMeshCorner corners[3];
        ClvVec3 points[3];
        for (int i = 3; i-- > 0;) {
            const uint32_t index = clv_take_u32(&indices);
            if (index >= count)
                return false;
            corners[i] = (ClvMeshCorner){base + index, base + index};
            points[i] = vertices[index].point;
        }
        clv_mesh_add_face(mesh, corners, 3, 0);
        area += clv_winding_area((ClvWinding){points, 3});
    }
    rejoin(mesh, count, first_face, area);
    return true;
}

/* Without its script or its picture, a fog or a flame would be a wall. */
static uint32_t surface_flags(const ClvQuakeTexture *texture, ClvBytes fields)
{
    const uint32_t flags = clv_take_u32(&fields) & ~CLV_SURFACE_TRANSLUCENT;
    const uint32_t contents = texture->picture ? 0 : clv_take_u32(&fields);
    return flags | (contents & CONTENTS_FOG ? CLV_SURFACE_UNDRAWN : 0) |
           (contents & CONTENTS_TRANSLUCENT && !(contents & CONTENTS_LAVA) ? CLV_SURFACE_TRANSLUCENT
                                                                           : 0);
}

static const char *read_surface(ClvCompiled *map, ClvBytes record, ClvMesh *mesh,
                                ClvCompiledFace *face)
{
    const uint32_t texture = clv_take_u32(&record);
    clv_take(&record, 4);
    const uint32_t type = clv_take_u32(&record);
    const uint64_t first = clv_take_u32(&record), count = clv_take_u32(&record);
    const uint64_t first_index = clv_take_u32(&record), n_indices = clv_take_u32(&record);
    clv_take(&record, 68);
    const uint32_t width = clv_take_u32(&record), height = clv_take_u32(&record);
    if (texture >= map->texture_numbers.count)
        return _("its plane or its texture does not exist");
    ClvBytes flags = clv_bytes_from(clv_lump_record(map, CLV_LUMP_TEXTURES, texture), LONGEST_NAME);
    face->texture = map->texture_numbers.at[texture];
    face->flags = surface_flags(&map->textures.list.at[face->texture], flags);
    face->is_flat = type == POLYGON;
    if (type < POLYGON || type > TRIANGLES) {
        map->n_flares++;
        return nullptr;
    }

    CLV_AUTO_ARRAY CLV_ARRAY(ClvControl) vertices = {};
    for (uint64_t i = 0; i < count; i++) {
        ClvBytes vertex = clv_lump_record(map, CLV_LUMP_VERTICES, first + i);
        ClvControl *control = clv_array_extend(&vertices, 1);
        if (!take_bounded(&vertex, control->point.at, 3))
            return _("a corner does not exist, or is too far away");
        const double u = clv_take_float(&vertex);
        control->uv = tame(clv_vec2(u, clv_take_float(&vertex)));
    }
    if (type != PATCH) {
        const ClvBytes indices =
            clv_bytes_slice(map->lumps[CLV_LUMP_CORNERS], 4 * first_index, 4 * n_indices);
        return indices.overran || !add_triangles(mesh, vertices.at, vertices.count, indices)
                   ? _("its triangles name corners that do not exist")
                   : nullptr;
    }
    if (!clv_patch_side_is_valid(width) || !clv_patch_side_is_valid(height) ||
        (uint64_t)width * height != count)
        return _("its points do not make a patch");
    clv_patch_tessellate((ClvBezierGrid){vertices.at, width, height}, mesh);
    return nullptr;
}

bool clv_compiled_read_face(ClvCompiled *map, uint32_t number, ClvMesh *mesh, ClvCompiledFace *face,
                            GError **error)
{
    const uint64_t before = (uint64_t)mesh->corners.count + mesh->points.count;
    const ClvBytes record = clv_lump_record(map, CLV_LUMP_FACES, number);
    *face = (ClvCompiledFace){};
    const char *fault = (map->version->generation == CLV_QUAKE3 ? read_surface : read_edge_loop)(
        map, record, mesh, face);
    if (fault)
        return clv_fail(error, CLV_ERROR_INVALID, _("face %u: %s"), number, fault);
    if (mesh->faces.count > CLV_MAX_FACES)
        return clv_fail(error, CLV_ERROR_LIMIT, _("it has more than the limit of %d faces"),
                        CLV_MAX_FACES);
    return clv_compiled_spend(map, 1 + (uint64_t)mesh->corners.count + mesh->points.count - before,
                              error);
}

bool clv_compiled_read_model(const ClvCompiled *map, uint32_t number, ClvCompiledModel *model,
                             GError **error)
{
    const ClvGeneration generation = map->version->generation;
    ClvBytes record = clv_bytes_from(clv_lump_record(map, CLV_LUMP_MODELS, number),
                                     generation == CLV_QUAKE3 ? 24 : 36);
    model->root = generation == CLV_QUAKE3 ? 0 : clv_take_i32(&record);
    clv_take(&record, generation == CLV_QUAKE1 ? 16 : 0);
    model->first_face = clv_take_u32(&record);
    model->n_faces = clv_take_u32(&record);
    if (record.overran)
        return clv_fail(error, CLV_ERROR_INVALID, _("model %u does not exist"), number);
    if ((uint64_t)model->first_face + model->n_faces > clv_lump_count(map, CLV_LUMP_FACES))
        return clv_fail(error, CLV_ERROR_INVALID, _("model %u has faces that do not exist"),
                        number);
    return true;
}
