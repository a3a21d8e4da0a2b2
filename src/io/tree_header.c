/* The tree as a C99 header. Users' text goes only into string literals, never into comments or
 * identifiers, and the file does not depend on its own name. */
#include "io/number.h"
#include "io/save.h"
#include "io/tree_data.h"
#include "io/tree_file.h"

/* What C99 requires a compiler to take. */
constexpr int LONGEST_LITERAL = 4095;

static const char preamble[] =
    "/* A BSP tree, written by Cleave. This file defines `static const CleaveTree cleave_tree`.\n"
    " * Before including it, you may define CLEAVE_TREE as another name, and CLEAVE_REAL as float. "
    "*/\n"
    "/* clang-format off */\n"
    "#ifndef CLEAVE_TYPES_1\n"
    "#define CLEAVE_TYPES_1\n"
    "\n"
    "#include <stdint.h>\n"
    "\n"
    "#ifndef CLEAVE_REAL\n"
    "#define CLEAVE_REAL double\n"
    "#endif\n"
    "typedef CLEAVE_REAL CleaveReal;\n"
    "\n"
    "enum { CLEAVE_NONE = -1 };\n"
    "enum { CLEAVE_FRONT, CLEAVE_BACK };\n";

static const char types[] =
    "\n"
    "typedef struct {\n"
    "    int32_t first, count;\n"
    "} CleaveRun;\n"
    "\n"
    "typedef struct {\n"
    "    int32_t child; /* a node; or CLEAVE_NONE for a convex cell, which has the other two */\n"
    "    CleaveContents contents;\n"
    "    CleaveRun fragments;\n"
    "} CleaveSide;\n"
    "\n"
    "typedef struct {\n"
    "    CleaveReal plane[4];       /* a, b, c, d: the front is where ax + by + cz > d */\n"
    "    CleaveSide sides[2];       /* CLEAVE_FRONT and CLEAVE_BACK */\n"
    "    CleaveRun fragments;       /* those in the plane, which may face either way */\n"
    "    CleaveReal min[3], max[3]; /* round the subtree's fragments; min > max if it has none */\n"
    "} CleaveNode;\n"
    "\n"
    "typedef struct {\n"
    "    int32_t face;     /* the same for all fragments of one face */\n"
    "    int32_t material; /* or CLEAVE_NONE, in a game's own tree */\n"
    "    int two_sided;\n"
    "    CleaveRun vertices; /* of a convex polygon */\n"
    "} CleaveFragment;\n"
    "\n"
    "typedef struct {\n"
    "    CleaveReal position[3], uv[2]; /* v grows downward */\n"
    "} CleaveVertex;\n"
    "\n"
    "typedef struct {\n"
    "    const char *name;    /* all text is UTF-8 */\n"
    "    CleaveReal color[3]; /* sRGB, 0 to 1; it multiplies the texture */\n"
    "    CleaveFinish finish;\n"
    "    CleaveReal opacity;\n"
    "    const char *texture; /* a path from this file, or null */\n"
    "} CleaveMaterial;\n"
    "\n"
    "typedef struct {\n"
    "    const char *name;\n"
    "    CleaveReal position[3], color[3], intensity, range;\n"
    "} CleaveLight;\n"
    "\n"
    "typedef struct {\n"
    "    const char *name;\n"
    "    CleaveReal position[3];\n"
    "    CleaveReal yaw, pitch; /* degrees: from +X, anticlockwise from above; and upward */\n"
    "} CleaveCamera;\n"
    "\n"
    "/* Node 0 is the root. An empty list is null. Space is right-handed. */\n"
    "typedef struct {\n"
    "    int triangles, clockwise, y_up; /* else convex polygons, anticlockwise, with Z up */\n"
    "    int32_t depth;                  /* the nodes on the longest path */\n"
    "    int32_t n_nodes, n_fragments, n_vertices, n_materials, n_lights, n_cameras;\n"
    "    const CleaveNode *nodes;\n"
    "    const CleaveFragment *fragments;\n"
    "    const CleaveVertex *vertices;\n"
    "    const CleaveMaterial *materials;\n"
    "    const CleaveLight *lights;\n"
    "    const CleaveCamera *cameras;\n"
    "} CleaveTree;\n"
    "\n"
    "#define CLEAVE_PASTE(tree, list) tree##list\n"
    "#define CLEAVE_LIST(tree, list) CLEAVE_PASTE(tree, list)\n"
    "#ifdef __GNUC__\n"
    "#define CLEAVE_MAYBE_UNUSED __attribute__((unused))\n"
    "#else\n"
    "#define CLEAVE_MAYBE_UNUSED\n"
    "#endif\n"
    "\n"
    "#endif\n";

/* Each put_ function appends an initializer and the comma after it. */

static void put_word(GString *code, const char *word)
{
    g_string_append(code, word);
    g_string_append(code, ", ");
}

static void put_number(GString *code, double value)
{
    clv_append_number(code, value);
    put_word(code, "");
}

static void put_index(GString *code, uint32_t index)
{
    put_number(code, index == UINT32_MAX ? -1.0 : index);
}

static void put_end(GString *code)
{
    put_word(g_string_truncate(code, code->len - 2), "}");
}

static void put_numbers(GString *code, const double *values, int count)
{
    g_string_append_c(code, '{');
    for (int i = 0; i < count; i++)
        put_number(code, values[i]);
    put_end(code);
}

static void put_run(GString *code, ClvRun run)
{
    put_numbers(code, (double[]){run.first, run.count}, 2);
}

static void put_constant(GString *code, const ClvName *name)
{
    g_string_append(code, "CLEAVE_");
    for (const char *next = name->name; *next; next++)
        g_string_append_c(code, g_ascii_isalnum(*next) ? g_ascii_toupper(*next) : '_');
    put_word(code, "");
}

static void put_string(GString *code, const char *text)
{
    if (strlen(text) > LONGEST_LITERAL) {
        g_string_append(code, "(const char[]){");
        for (int i = 0; text[i]; i++)
            g_string_append_printf(code, "'\\%03o',%c", (unsigned char)text[i],
                                   i % 12 ? ' ' : '\n');
        put_word(code, "0}");
        return;
    }
    g_string_append_c(code, '"');
    for (; *text; text++) {
        /* Two question marks would begin a trigraph. */
        if (strchr("\"\\?", *text))
            g_string_append_c(code, '\\');
        if (g_ascii_isprint(*text))
            g_string_append_c(code, *text);
        else
            g_string_append_printf(code, "\\%03o", (unsigned char)*text);
    }
    put_word(code, "\"");
}

static void put_node(GString *code, const ClvTreeData *data, uint32_t index)
{
    const ClvDataNode *node = &data->nodes.at[index];
    put_numbers(code, node->plane, 4);
    g_string_append_c(code, '{');
    for (int slot = 0; slot < 2; slot++) {
        g_string_append_c(code, '{');
        put_index(code, node->sides[slot].child);
        put_constant(code, &clv_state_names[node->sides[slot].contents]);
        put_run(code, node->sides[slot].fragments);
        put_end(code);
    }
    put_end(code);
    put_run(code, node->fragments);
    const ClvBox bounds = clv_box_is_empty(node->bounds)
                              ? (ClvBox){clv_vec3(1, 1, 1), clv_vec3(0, 0, 0)}
                              : node->bounds;
    put_numbers(code, bounds.min.at, 3);
    put_numbers(code, bounds.max.at, 3);
}

static void put_fragment(GString *code, const ClvTreeData *data, uint32_t index)
{
    const ClvDataFragment *fragment = &data->fragments.at[index];
    put_index(code, fragment->face);
    put_index(code, fragment->material);
    put_number(code, fragment->two_sided);
    put_run(code, fragment->vertices);
}

static void put_vertex(GString *code, const ClvTreeData *data, uint32_t index)
{
    put_numbers(code, data->vertices.at[index].at, 3);
    put_numbers(code, data->vertices.at[index].at + 3, 2);
}

static void put_material(GString *code, const ClvTreeData *data, uint32_t index)
{
    const ClvMaterial *material = data->materials[index];
    put_string(code, material->name);
    put_numbers(code, material->color.at, 3);
    put_constant(code, &clv_finish_names[material->finish]);
    put_number(code, material->finish == CLV_FINISH_GLASS ? material->opacity : 1);
    if (data->textures->pdata[index])
        put_string(code, data->textures->pdata[index]);
    else
        put_word(code, "0");
}

static void put_light(GString *code, const ClvTreeData *data, uint32_t index)
{
    const ClvObject *object = data->lights.at[index].object;
    put_string(code, object->name ?: "");
    put_numbers(code, data->lights.at[index].position.at, 3);
    put_numbers(code, object->light.color.at, 3);
    put_number(code, object->light.intensity);
    put_number(code, object->light.range);
}

static void put_camera(GString *code, const ClvTreeData *data, uint32_t index)
{
    const ClvObject *object = data->cameras.at[index].object;
    put_string(code, object->name ?: "");
    put_numbers(code, data->cameras.at[index].position.at, 3);
    put_number(code, object->camera.yaw);
    put_number(code, object->camera.pitch);
}

typedef struct {
    const char *type, *name;
    uint32_t count;
    void (*put)(GString *code, const ClvTreeData *data, uint32_t index);
} List;

static void write_list(GString *code, const ClvTreeData *data, const List *list)
{
    g_string_append_printf(code, "static const %s CLEAVE_LIST(CLEAVE_TREE, _%s)[] = {\n",
                           list->type, list->name);
    for (uint32_t i = 0; i < list->count; i++) {
        g_string_append(code, "    {");
        list->put(code, data, i);
        put_end(code);
        code->str[code->len - 1] = '\n';
    }
    g_string_append(code, "};\n\n");
}

static void write_data(GString *code, const ClvExport *export, const ClvTreeData *data)
{
    const List lists[] = {
        {"CleaveNode", "nodes", data->nodes.count, put_node},
        {"CleaveFragment", "fragments", data->fragments.count, put_fragment},
        {"CleaveVertex", "vertices", data->vertices.count, put_vertex},
        {"CleaveMaterial", "materials", data->textures->len, put_material},
        {"CleaveLight", "lights", data->lights.count, put_light},
        {"CleaveCamera", "cameras", data->cameras.count, put_camera},
    };
    g_string_append(code, "#ifndef CLEAVE_TREE\n#define CLEAVE_TREE cleave_tree\n#endif\n\n");
    /* C has no empty arrays. */
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i].count > 0)
            write_list(code, data, &lists[i]);
    g_string_append_printf(
        code,
        "CLEAVE_MAYBE_UNUSED static const CleaveTree CLEAVE_TREE = {\n    %d, %d, %d, %u,\n   ",
        export->triangles, export->clockwise, export->y_up, clv_export_tree(export)->depth);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_string_append_printf(code, " %u,", lists[i].count);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i].count > 0)
            g_string_append_printf(code, "\n    CLEAVE_LIST(CLEAVE_TREE, _%s),", lists[i].name);
        else
            g_string_append(code, "\n    0,");
    }
    g_string_append(code, "\n};\n\n#undef CLEAVE_TREE\n#endif\n");
}

static void write_enum(GString *code, const char *type, const ClvName *names, int count)
{
    g_string_append(code, "typedef enum { ");
    for (int i = 0; i < count; i++)
        put_constant(code, &names[i]);
    g_string_append_printf(g_string_truncate(code, code->len - 2), " } %s;\n", type);
}

bool clv_tree_write_header(const ClvExport *export, const char *path, GError **error)
{
    g_auto(ClvTreeData) data = {};
    if (!clv_tree_data_init(&data, export, path, error))
        return false;
    GString *code = g_string_new(nullptr);
    write_data(code, export, &data);

    /* The guard comes from the contents, so that a program can include several trees. */
    g_autofree char *sum =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, code->str, (gssize)code->len);
    g_autoptr(GString) head = g_string_new(preamble);
    write_enum(head, "CleaveContents", clv_state_names, CLV_N_STATES);
    write_enum(head, "CleaveFinish", clv_finish_names, CLV_N_FINISHES);
    g_string_append_printf(head, "%s\n#ifndef CLEAVE_TREE_%.16s\n#define CLEAVE_TREE_%.16s\n",
                           types, sum, sum);
    return clv_save_text(path, g_string_prepend(code, head->str), error);
}
