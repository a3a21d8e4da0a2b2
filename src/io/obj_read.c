/* Reads the whole file into one mesh, then deals its faces out to the objects. */
#include "base/limits.h"
#include "io/mtl.h"
#include "io/obj.h"
#include "io/paths.h"
#include "io/text.h"

constexpr int REPORT_LINES = 16384;

typedef struct {
    char *name;
    uint32_t first_face;
} Group;

/* The furthest that an index reaches, since it may name a line that is still to come. */
typedef struct {
    uint32_t count;
    unsigned line;
} Reach;

typedef struct {
    const ClvSource *source;
    ClvOpened *opened;
    ClvLines lines;
    ClvMesh *all; /* its slots number `used`, from 1; its uvs are the file's */
    CLV_ARRAY(Group) groups;
    bool has_objects, has_library;
    GPtrArray *used;   /* material names */
    GHashTable *slots; /* their numbers */
    uint32_t slot;
    GHashTable *library, *libraries_read, *ignored;
    Reach points_reach, uvs_reach;
} Reader;

static bool read_coordinates(ClvLines *lines, double *values, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        if (!clv_lines_number(lines, &values[i], error))
            return false;
        if (fabs(values[i]) > CLV_MAX_COORDINATE)
            return clv_lines_fail(lines, error, _("%g is beyond the limit of ±%g"), values[i],
                                  CLV_MAX_COORDINATE);
    }
    return true;
}

static bool read_point(Reader *reader, GError **error)
{
    ClvVec3 point;
    if (!read_coordinates(&reader->lines, point.at, 3, error))
        return false;
    clv_array_push(&reader->all->points,
                   reader->source->options->up == CLV_UP_Z ? point : clv_from_y_up(point));
    return true;
}

static bool read_uv(Reader *reader, GError **error)
{
    double uv[2] = {0, 0};
    if (!read_coordinates(&reader->lines, uv, 1, error) ||
        (clv_lines_has_word(&reader->lines) && !read_coordinates(&reader->lines, uv + 1, 1, error)))
        return false;
    clv_array_push(&reader->all->uvs, {uv[0], uv[1]});
    return true;
}

/* From 1, or backward from −1. False unless it names a line that exists or may yet. */
static bool parse_index(const char **cursor, uint32_t count, uint32_t *index)
{
    const bool backward = **cursor == '-';
    uint64_t number = 0;
    for (*cursor += backward || **cursor == '+'; **cursor >= '0' && **cursor <= '9'; ++*cursor)
        number = MIN(number * 10 + (**cursor - '0'), UINT32_MAX);
    *index = backward ? count - number : number - 1;
    return number > 0 && number <= (backward ? count : INT32_MAX);
}

static void note_reach(Reach *reach, uint32_t index, uint32_t count, unsigned line)
{
    if (index >= count && index >= reach->count)
        *reach = (Reach){index + 1, line};
}

static bool read_corner(Reader *reader, ClvMeshCorner *corner, GError **error)
{
    const ClvMesh *all = reader->all;
    const char *next = reader->lines.next;
    bool sound = parse_index(&next, all->points.count, &corner->point);
    note_reach(&reader->points_reach, corner->point, all->points.count, reader->lines.line);
    corner->uv = CLV_NO_UV;
    /* Some exporters write 0 for a corner that has no texture coordinates. */
    if (next[0] == '/' && next[1] == '0' && !g_ascii_isdigit(next[2])) {
        next += 2;
    } else if (*next == '/') {
        next++;
        if (*next != '/' && !clv_ends_word(*next)) {
            sound &= parse_index(&next, all->uvs.count, &corner->uv);
            note_reach(&reader->uvs_reach, corner->uv, all->uvs.count, reader->lines.line);
        }
    }
    uint32_t normal;
    if (*next == '/') {
        next++;
        parse_index(&next, 0, &normal);
    }
    if (sound && clv_ends_word(*next)) {
        reader->lines.next = next;
        return true;
    }
    g_autofree char *word = clv_lines_word(&reader->lines);
    return clv_lines_fail(&reader->lines, error, _("“%s” names no vertex"), word);
}

/* Once for each kind of thing. */
static void note_ignored(Reader *reader, const char *kind, const char *text)
{
    if (g_hash_table_size(reader->ignored) < 10 &&
        g_hash_table_add(reader->ignored, g_strdup(kind)))
        clv_problems_add(&reader->opened->notes, "left-out", 0, nullptr, _("%s: line %u: %s"),
                         reader->source->name, reader->lines.line, text);
}

static bool read_face(Reader *reader, GError **error)
{
    ClvMesh *all = reader->all;
    ClvMeshFace face = {all->corners.count, 0, reader->slot};
    bool has_uvs = true;
    for (; clv_lines_has_word(&reader->lines); face.count++) {
        ClvMeshCorner *corner = clv_array_extend(&all->corners, 1);
        if (!read_corner(reader, corner, error))
            return false;
        has_uvs &= corner->uv != CLV_NO_UV;
        if (face.count == CLV_MAX_CORNERS)
            return clv_lines_fail(&reader->lines, error,
                                  _("the face has more than the limit of %d corners"),
                                  CLV_MAX_CORNERS);
    }
    for (uint32_t i = 0; !has_uvs && i < face.count; i++)
        all->corners.at[face.first + i].uv = CLV_NO_UV;
    if (face.count >= 3)
        clv_array_push(&all->faces, face);
    else
        note_ignored(reader, "f", _("faces with under three corners are left out"));
    return all->faces.count <= CLV_MAX_FACES ||
           clv_lines_fail(&reader->lines, error, _("more than the limit of %d faces"),
                          CLV_MAX_FACES);
}

static void use_material(Reader *reader)
{
    char *name = clv_lines_rest(&reader->lines);
    reader->slot = GPOINTER_TO_UINT(g_hash_table_lookup(reader->slots, name));
    if (reader->slot > 0 || !*name) {
        g_free(name);
        return;
    }
    g_ptr_array_add(reader->used, name);
    reader->slot = reader->used->len;
    g_hash_table_insert(reader->slots, name, GUINT_TO_POINTER(reader->slot));
}

static void begin_group(Reader *reader, bool is_object)
{
    if (reader->has_objects && !is_object)
        return;
    reader->has_objects |= is_object;
    g_autofree char *name = clv_lines_rest(&reader->lines);
    clv_array_push(&reader->groups, {g_utf8_make_valid(name, -1), reader->all->faces.count});
}

static bool read_libraries(Reader *reader, GError **error)
{
    g_autofree char *names = clv_lines_rest(&reader->lines);
    if (!g_hash_table_add(reader->libraries_read, g_strdup(names)))
        return true;
    ClvProblems *notes = &reader->opened->notes;
    const uint32_t n_notes = notes->count;
    const bool sound =
        clv_mtl_read_all(reader->source->folder, names, reader->library, notes, error);
    /* A library that is missing has a note, and its materials need none of their own. */
    reader->has_library |= notes->count == n_notes;
    return sound;
}

/* A damaged vertex line would shift every later index, so only a plain word may be skipped. */
static bool skip_statement(Reader *reader, GError **error)
{
    g_autofree char *word = clv_lines_word(&reader->lines);
    const bool damaged_vertex = g_ascii_tolower(word[0]) == 'v' && !g_ascii_isalpha(word[1]);
    if (!g_ascii_isalpha(word[0]) || damaged_vertex || !g_str_is_ascii(word) ||
        strpbrk(word, "/.,;"))
        return clv_lines_fail(&reader->lines, error, _("“%s” is not an OBJ statement"), word);
    g_autofree char *text = g_strdup_printf(_("“%s” statements are left out"), word);
    note_ignored(reader, word, text);
    return true;
}

static bool read_statement(Reader *reader, GError **error)
{
    ClvLines *lines = &reader->lines;
    if (clv_lines_take(lines, "v"))
        return read_point(reader, error);
    if (clv_lines_take(lines, "f"))
        return read_face(reader, error);
    if (clv_lines_take(lines, "vt"))
        return read_uv(reader, error);
    if (clv_lines_take(lines, "mtllib"))
        return read_libraries(reader, error);
    if (clv_lines_take(lines, "usemtl"))
        use_material(reader);
    else if (clv_lines_take(lines, "o"))
        begin_group(reader, true);
    else if (clv_lines_take(lines, "g"))
        begin_group(reader, false);
    else if (!clv_lines_take(lines, "vn") && !clv_lines_take(lines, "s") &&
             clv_lines_has_word(lines))
        return skip_statement(reader, error);
    return true;
}

static bool check_reach(Reader *reader, Reach reach, uint32_t count, const char *statement,
                        GError **error)
{
    reader->lines.line = reach.line;
    return reach.count <= count ||
           clv_lines_fail(&reader->lines, error,
                          _("a face needs “%s” line %u, but there are only %u"), statement,
                          reach.count, count);
}

static bool read_statements(Reader *reader, GError **error)
{
    const char *start = reader->lines.next;
    const double size = (double)g_bytes_get_size(reader->source->bytes);
    while (clv_lines_advance(&reader->lines)) {
        if (!read_statement(reader, error) || !clv_job_check(reader->source->job, error))
            return false;
        if (reader->lines.line % REPORT_LINES == 0)
            clv_job_report(reader->source->job, (double)(reader->lines.next - start) / size);
    }
    if (reader->all->faces.count == 0)
        return clv_fail(error, CLV_ERROR_INVALID, _("%s: the file has no faces"),
                        reader->source->name);
    return check_reach(reader, reader->points_reach, reader->all->points.count, "v", error) &&
           check_reach(reader, reader->uvs_reach, reader->all->uvs.count, "vt", error);
}

/* Adds a material for each slot. Those whose texture is scaled or shifted get coordinates of
 * their own, since others may share the file's. */
static void add_materials(Reader *reader)
{
    g_autoptr(GHashTable) textures = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const ClvMtl **moved = g_new0(const ClvMtl *, reader->used->len + 1);
    ClvScene *scene = reader->opened->scene;
    for (uint32_t i = 0; i < reader->used->len; i++) {
        const char *name = reader->used->pdata[i];
        const ClvMtl *mtl = g_hash_table_lookup(reader->library, name);
        ClvMaterial *material = mtl ? clv_mtl_finish(mtl, textures) : clv_material_new_default();
        g_free(material->name);
        /* Escaping keeps two names apart that differ only in bytes that are not UTF-8. */
        material->name =
            g_utf8_validate(name, -1, nullptr) ? g_strdup(name) : g_strescape(name, nullptr);
        clv_scene_add_material(scene, material);
        if (mtl &&
            !(clv_equal2(mtl->scale, clv_vec2(1, 1)) && clv_equal2(mtl->offset, clv_vec2(0, 0))))
            moved[i + 1] = mtl;
        if (!mtl && reader->has_library)
            clv_problems_add(&reader->opened->notes, "materials", 0, nullptr,
                             _("%s: no material library defines “%s”"), reader->source->name,
                             material->name);
    }
    ClvMesh *all = reader->all;
    CLV_EACH(face, &all->faces) {
        const ClvMtl *mtl = moved[face->slot];
        ClvMeshCorner *corners = all->corners.at + face->first;
        for (uint32_t i = 0; mtl && i < face->count && corners[i].uv != CLV_NO_UV; i++) {
            const ClvVec2 uv = all->uvs.at[corners[i].uv];
            corners[i].uv = all->uvs.count;
            clv_array_push(&all->uvs, clv_add2(clv_vec2(uv.x * mtl->scale.x, uv.y * mtl->scale.y),
                                               mtl->offset));
        }
    }
}

/* Numbers things afresh for each object, in the order of their first use. */
typedef struct {
    uint32_t *numbers;
    ClvIndices used;
} Renumbering;

static uint32_t renumber(Renumbering *renumbering, uint32_t old)
{
    if (renumbering->numbers[old] == 0) {
        clv_array_push(&renumbering->used, old);
        renumbering->numbers[old] = renumbering->used.count;
    }
    return renumbering->numbers[old] - 1;
}

enum {
    POINTS,
    UVS,
    SLOTS,
    N_RENUMBERINGS,
};

static ClvObject *make_object(const ClvMesh *all, uint32_t first, uint32_t end,
                              Renumbering numbers[N_RENUMBERINGS])
{
    ClvObject *object = clv_object_new(CLV_OBJECT_MESH);
    ClvMesh *mesh = object->mesh.geometry = clv_mesh_new();
    for (const ClvMeshFace *face = all->faces.at + first; face < all->faces.at + end; face++) {
        clv_array_push(&mesh->faces,
                       {mesh->corners.count, face->count, renumber(&numbers[SLOTS], face->slot)});
        for (uint32_t i = 0; i < face->count; i++) {
            const ClvMeshCorner corner = all->corners.at[face->first + i];
            clv_array_push(
                &mesh->corners,
                {renumber(&numbers[POINTS], corner.point),
                 corner.uv == CLV_NO_UV ? CLV_NO_UV : renumber(&numbers[UVS], corner.uv)});
        }
    }
    CLV_EACH(point, &numbers[POINTS].used)
        clv_array_push(&mesh->points, all->points.at[*point]);
    CLV_EACH(uv, &numbers[UVS].used)
        clv_array_push(&mesh->uvs, {all->uvs.at[*uv].x, clv_obj_flip_v(all->uvs.at[*uv].y)});
    CLV_EACH(slot, &numbers[SLOTS].used)
        clv_array_push(&object->mesh.slots, (int32_t)*slot - 1);
    for (int i = 0; i < N_RENUMBERINGS; i++)
        while (numbers[i].used.count > 0)
            numbers[i].numbers[clv_array_pop(&numbers[i].used)] = 0;
    return object;
}

static void add_objects(Reader *reader)
{
    const ClvMesh *all = reader->all;
    Renumbering numbers[N_RENUMBERINGS] = {
        [POINTS] = {.numbers = g_new0(uint32_t, all->points.count)},
        [UVS] = {.numbers = g_new0(uint32_t, all->uvs.count)},
        [SLOTS] = {.numbers = g_new0(uint32_t, reader->used->len + 1)},
    };
    CLV_EACH(group, &reader->groups) {
        const uint32_t end = group + 1 < group_end ? group[1].first_face : all->faces.count;
        if (end == group->first_face)
            continue;
        ClvObject *object = make_object(all, group->first_face, end, numbers);
        object->name = *group->name ? g_strdup(group->name) : nullptr;
        clv_scene_add(reader->opened->scene, object);
    }
    for (int i = 0; i < N_RENUMBERINGS; i++) {
        g_free(numbers[i].numbers);
        clv_array_clear(&numbers[i].used);
    }
}

bool clv_obj_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    const char *text = clv_text_of(source->bytes, source->name, error);
    if (!text)
        return false;
    g_autoptr(ClvMesh) all = clv_mesh_new();
    g_autoptr(GPtrArray) used = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) slots = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) library = clv_mtl_table_new();
    g_autoptr(GHashTable) libraries =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Reader reader = {
        .source = source,
        .opened = opened,
        .lines = {source->name, text, 0},
        .all = all,
        .used = used,
        .slots = slots,
        .library = library,
        .libraries_read = libraries,
        .ignored = ignored,
    };
    g_autofree char *file_name = g_path_get_basename(source->name);
    clv_array_push(&reader.groups, {clv_path_stem(file_name), 0});

    const bool sound = read_statements(&reader, error);
    if (sound) {
        add_materials(&reader);
        add_objects(&reader);
    }
    CLV_EACH(group, &reader.groups)
        g_free(group->name);
    clv_array_clear(&reader.groups);
    return sound;
}
