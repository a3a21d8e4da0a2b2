/* The whole tree for Graphviz. */
#include "io/save.h"
#include "io/tree_data.h"
#include "io/tree_file.h"
#include "study/names.h"

constexpr int MOST_NAMES = 8;

typedef struct {
    const ClvExport *export;
    const ClvTree *tree;
    const ClvNames *names;
    GString *dot;
} Writer;

/* Takes over `text`, which may be null. Graphviz reads entities in every label. */
static void append_line(GString *dot, char *text)
{
    for (const char *next = text; next && *next; next++) {
        if (*next == '"' || *next == '\\')
            g_string_append_c(dot, '\\');
        g_string_append_c(dot, *next);
        if (*next == '&')
            g_string_append(dot, "amp;");
    }
    if (text && *text)
        g_string_append(dot, "\\n");
    g_free(text);
}

static void append_id(GString *dot, ClvPlace place)
{
    if (place.slot == CLV_WHOLE_NODE)
        g_string_append_printf(dot, "n%u", place.node);
    else
        g_string_append_printf(dot, "c%u_%d", place.node, place.slot);
}

/* `heading` is taken over. */
static void write_place(const Writer *writer, ClvPlace place, char *heading, const char *style)
{
    GString *dot = g_string_append(writer->dot, "  ");
    append_id(dot, place);
    g_string_append(dot, " [label=\"");
    append_line(dot, heading);
    append_line(
        dot, clv_names_list(writer->names, clv_tree_fragments_at(writer->tree, place), MOST_NAMES));
    append_line(dot, clv_export_place_source(writer->export, place));
    g_string_append_printf(dot, "\"%s];\n", style);
}

static void write_edge(GString *dot, uint32_t node, ClvPlace child, int side)
{
    g_string_append_printf(dot, "  n%u -> ", node);
    append_id(dot, child);
    if (side >= 0)
        g_string_append_printf(dot, " [label=\" %c\", color=\"#%06x\"]", "FB"[side],
                               side == CLV_FRONT_CHILD ? CLV_FRONT_COLOR : CLV_BACK_COLOR);
    g_string_append(dot, ";\n");
}

static void write_node(const Writer *writer, uint32_t node)
{
    const ClvNodeInfo info = clv_tree_node(writer->tree, node);
    g_autofree char *plane = info.has_plane ? clv_plane_front_to_text(info.plane) : nullptr;
    write_place(writer, (ClvPlace){node, CLV_WHOLE_NODE},
                plane ? g_strdup_printf("%u: %s", node, plane) : g_strdup_printf("%u", node), "");
    for (uint32_t slot = 0; slot < info.n_slots; slot++) {
        const ClvPlace child = clv_tree_place_in(writer->tree, node, slot);
        if (child.slot != CLV_WHOLE_NODE) {
            const ClvState state = clv_export_cell_state(writer->export, child);
            write_place(writer, child,
                        state == CLV_STATE_UNKNOWN ? nullptr
                                                   : g_strdup(clv_state_names[state].name),
                        ", shape=ellipse, width=0.15, height=0.15, margin=0.02, fontsize=9");
        }
        write_edge(writer->dot, node, child, info.has_plane ? (int)slot : -1);
    }
}

bool clv_tree_write_dot(const ClvExport *export, const char *path, GError **error)
{
    const ClvTree *tree = clv_export_tree(export);
    g_autoptr(ClvNames) names = clv_names_new(tree);
    const Writer writer = {
        export, tree, names,
        g_string_new(
            "digraph tree {\n"
            "  ordering=out;\n"
            "  node [shape=box, style=rounded, fontname=\"sans-serif\", fontsize=11];\n"
            "  edge [arrowhead=none, penwidth=1.5, fontname=\"sans-serif\", fontsize=10];\n")};
    for (uint32_t node = 0; node < tree->n_nodes; node++)
        write_node(&writer, node);
    return clv_save_text(path, g_string_append(writer.dot, "}\n"), error);
}
