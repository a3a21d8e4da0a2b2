#include "base/hash.h"
#include "io/number.h"
#include "io/obj.h"
#include "io/paths.h"
#include "io/save.h"
#include "io/textures.h"

#define LIBRARY_MARK "# Written by Cleave\n"

static void append_statement(GString *text, const char *word, const double *values, int count)
{
    g_string_append(text, word);
    for (int i = 0; i < count; i++) {
        g_string_append_c(text, ' ');
        clv_append_number(text, values[i]);
    }
    g_string_append_c(text, '\n');
}

/* A name runs to the end of its line, so it must not break the line or join the next. */
static void append_named(GString *text, const char *word, const char *name)
{
    g_autofree char *line = g_strdelimit(g_strdup(name), "\r\n", ' ');
    g_string_append_printf(text, "%s %s%s\n", word, line, g_str_has_suffix(line, "\\") ? " #" : "");
}

/* The nearest name that is read back whole: one with no line ends, comment or outer blanks. */
static char *spell(const char *name)
{
    char *spelt = g_strdup(name);
    for (unsigned char *next = (unsigned char *)spelt; *next; next++) {
        const bool starts_word = (char *)next == spelt || next[-1] == ' ';
        if (*next < ' ')
            *next = ' ';
        else if (*next == '#' && starts_word && next[1] <= ' ')
            *next = '_';
    }
    return g_strstrip(spelt);
}

/* A name for each material, no two alike. */
static GPtrArray *name_materials(const ClvSurfaces *surfaces)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    CLV_EACH(material, &surfaces->materials) {
        char *name = spell((*material)->name);
        while (!*name || g_hash_table_contains(taken, name)) {
            g_autofree char *clashing = name;
            name = g_strdup_printf("%s_%u", clashing, names->len);
        }
        g_hash_table_add(taken, name);
        g_ptr_array_add(names, name);
    }
    return names;
}

static guint hash_point(const void *point)
{
    uint64_t words[3];
    memcpy(words, point, sizeof words);
    return clv_hash(clv_hash(words[0], words[1]), words[2]);
}

static gboolean points_equal(const void *a, const void *b)
{
    return clv_equal(*(const ClvVec3 *)a, *(const ClvVec3 *)b);
}

typedef struct {
    GString *text;
    GHashTable *numbers; /* of the points written, so that faces stay joined in a modeller */
    uint32_t n_uvs;
    bool y_up;
} Writer;

static void write_face(Writer *writer, ClvWinding winding, const ClvUvMap *map)
{
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 *point = &winding.points[i];
        if (!g_hash_table_contains(writer->numbers, point)) {
            g_hash_table_insert(writer->numbers, (void *)point,
                                GUINT_TO_POINTER(g_hash_table_size(writer->numbers) + 1));
            const ClvVec3 written = writer->y_up ? clv_to_y_up(*point) : *point;
            append_statement(writer->text, "v", written.at, 3);
        }
        if (map) {
            const ClvVec2 uv = clv_uv_at(map, *point);
            const double rounded[2] = {round(uv.x * 1e7) / 1e7, round((1 - uv.y) * 1e7) / 1e7};
            append_statement(writer->text, "vt", rounded, 2);
        }
    }
    g_string_append_c(writer->text, 'f');
    for (uint32_t i = 0; i < winding.count; i++) {
        g_string_append_c(writer->text, ' ');
        clv_append_number(writer->text, GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers,
                                                                             &winding.points[i])));
        if (map) {
            g_string_append_c(writer->text, '/');
            clv_append_number(writer->text, ++writer->n_uvs);
        }
    }
    g_string_append_c(writer->text, '\n');
}

static GString *describe_faces(const ClvExport *export, const char *library, const GPtrArray *names)
{
    const ClvWorld *world = export->world;
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_point, points_equal);
    Writer writer = {g_string_new(nullptr), numbers, 0, export->up != CLV_UP_Z};
    append_named(writer.text, "mtllib", library);
    for (uint32_t i = 0; i < world->surfaces.faces.count; i++) {
        const ClvFace *face = &world->surfaces.faces.at[i];
        const ClvMaterial *material = clv_world_material(world, face);
        const bool new_object = i == 0 || face->object != face[-1].object;
        if (new_object) {
            g_autofree char *title = clv_object_title(clv_world_object(world, face));
            g_autofree char *name = spell(title);
            append_named(writer.text, "o", name);
        }
        if (new_object || face->material != face[-1].material)
            append_named(writer.text, "usemtl", names->pdata[face->material]);
        write_face(&writer, clv_polygons_winding(&world->surfaces.polygons, i),
                   material->texture ? &face->uv : nullptr);
    }
    return writer.text;
}

/* The user chose only the OBJ file's name, and a library that is not ours may serve other models.
 */
static char *choose_library_path(const char *stem)
{
    for (int number = 1;; number++) {
        g_autofree char *path = number == 1 ? g_strconcat(stem, ".mtl", nullptr)
                                            : g_strdup_printf("%s-%d.mtl", stem, number);
        g_autofree char *text = nullptr;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            (g_file_get_contents(path, &text, nullptr, nullptr) &&
             g_str_has_prefix(text, LIBRARY_MARK)))
            return g_steal_pointer(&path);
    }
}

bool clv_obj_write(const ClvExport *export, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = clv_export_textures(export->world, path, true, error);
    if (!files)
        return false;
    g_autoptr(GPtrArray) names = name_materials(&export->world->surfaces);
    GString *library = g_string_new(LIBRARY_MARK);
    for (uint32_t i = 0; i < files->len; i++) {
        const ClvMaterial *material = export->world->surfaces.materials.at[i];
        append_named(library, "newmtl", names->pdata[i]);
        append_statement(library, "Kd", material->color.at, 3);
        if (material->finish == CLV_FINISH_GLASS)
            append_statement(library, "d", &material->opacity, 1);
        if (files->pdata[i])
            append_named(library, "map_Kd", files->pdata[i]);
        g_string_append_c(library, '\n');
    }
    g_autofree char *resolved = clv_path_resolve(path);
    g_autofree char *stem = clv_path_stem(resolved);
    g_autofree char *library_path = choose_library_path(stem);
    g_autofree char *library_name = g_path_get_basename(library_path);
    return clv_save_text(library_path, library, error) &&
           clv_save_text(path, describe_faces(export, library_name, names), error);
}
