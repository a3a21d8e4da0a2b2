/* The diagram as SVG. Cairo would turn letters into outlines, so it draws only the shapes. */
#include "draw/diagram.h"
#include "io/canvas.h"
#include "io/number.h"
#include "io/tree_data.h"
#include "io/tree_file.h"

constexpr int MOST_NODES = 500;

/* In pixels. */
constexpr int BASELINE = 4; /* below the middle of a line */
constexpr int CAPTION_HEIGHT = 20;
constexpr int CAPTION_WIDTH = 640;
constexpr int LONGEST_SIDE = 32000; /* common viewers refuse more than 2^15 */

typedef struct {
    const ClvExport *export;
    GString *svg;
    ClvVec2 corner; /* of the diagram on the page */
} Writer;

static void put_length(GString *svg, const char *name, double value)
{
    g_string_append_printf(svg, " %s=\"", name);
    clv_append_number(svg, round(value * 100) / 100);
    g_string_append_c(svg, '"');
}

static void open_element(const Writer *writer, const char *name, ClvVec2 at)
{
    g_string_append_printf(writer->svg, "<%s", name);
    put_length(writer->svg, "x", writer->corner.x + at.x);
    put_length(writer->svg, "y", writer->corner.y + at.y);
}

static void put_text(ClvVec2 at, const char *text, uint32_t ink, void *data)
{
    const Writer *writer = data;
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    open_element(writer, "text", clv_vec2(at.x, at.y + BASELINE));
    g_string_append_printf(writer->svg, " fill=\"#%06x\">%s</text>\n", ink & 0xffffff, escaped);
}

static bool is_solid(ClvPlace cell, void *writer)
{
    return clv_export_cell_state(((const Writer *)writer)->export, cell) == CLV_STATE_SOLID;
}

/* False if the place is not laid out. */
static bool put_tooltip(const Writer *writer, const ClvDiagram *diagram, ClvPlace place)
{
    ClvBox box;
    if (!clv_diagram_find(diagram, place, &box))
        return false;
    g_autofree char *source = clv_export_place_source(writer->export, place);
    if (source) {
        g_autofree char *escaped = g_markup_escape_text(source, -1);
        open_element(writer, "rect", clv_xy(box.min));
        put_length(writer->svg, "width", clv_box_size(box).x);
        put_length(writer->svg, "height", clv_box_size(box).y);
        g_string_append_printf(writer->svg, " fill-opacity=\"0\"><title>%s</title></rect>\n",
                               escaped);
    }
    return true;
}

static void put_tooltips(const Writer *writer, const ClvDiagram *diagram, const ClvTree *tree)
{
    for (uint32_t node = 0; node < tree->n_nodes;) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        const bool shown = put_tooltip(writer, diagram, (ClvPlace){node, CLV_WHOLE_NODE});
        for (uint32_t slot = 0; shown && slot < info.n_slots; slot++)
            if (clv_tree_child(tree, node, slot) == CLV_NO_NODE)
                put_tooltip(writer, diagram, (ClvPlace){node, (int32_t)slot});
        node = shown ? node + 1 : info.node_end;
    }
}

static ClvDiagram *lay_out(const ClvTree *tree, const ClvNames *names)
{
    for (uint32_t budget = MOST_NODES;; budget = budget * 7 / 8) {
        ClvDiagram *diagram = clv_diagram_new(tree, names, 0, CLV_NOWHERE, budget);
        const ClvVec2 size = clv_diagram_size(diagram);
        if (MAX(size.x, size.y) <= LONGEST_SIDE || budget == 1)
            return diagram;
        clv_diagram_free(diagram);
    }
}

/* Or null, if the picture speaks for itself. */
static char *make_caption(const ClvTree *tree, uint32_t shown)
{
    if (tree->n_nodes == 0)
        return g_strdup(_("The tree has no nodes"));
    return shown == tree->n_nodes
               ? nullptr
               : g_strdup_printf(_("The top of the tree: %u of %u nodes"), shown, tree->n_nodes);
}

bool clv_tree_write_svg(const ClvExport *export, const char *path, GError **error)
{
    const ClvTree *tree = clv_export_tree(export);
    const ClvPalette *palette = &clv_light_palette;
    g_autoptr(ClvNames) names = clv_names_new(tree);
    g_autoptr(ClvDiagram) diagram = lay_out(tree, names);
    g_autofree char *caption = make_caption(tree, clv_diagram_count_nodes(diagram));
    const ClvVec2 size = clv_diagram_size(diagram);
    const double width = MAX(size.x, caption ? CAPTION_WIDTH : 0);
    g_autoptr(GString) svg = g_string_new("<g font-family=\"Cantarell, sans-serif\" "
                                          "font-size=\"11.5\" text-anchor=\"middle\">\n");
    Writer writer = {export, svg, {(width - size.x) / 2, caption ? CAPTION_HEIGHT : 0}};

    const ClvCanvas canvas = clv_canvas_open(CLV_CANVAS_SVG, width, size.y + writer.corner.y);
    clv_set_color(canvas.cr, palette->floor);
    cairo_paint(canvas.cr);
    cairo_translate(canvas.cr, writer.corner.x, writer.corner.y);
    ClvDiagramMarks marks = CLV_NO_DIAGRAM_MARKS;
    marks.is_solid = is_solid;
    marks.put_text = put_text;
    marks.data = &writer;
    clv_diagram_draw(diagram, canvas.cr, palette, &marks);
    if (caption) {
        /* A wide picture opens at its left edge, and is read from its root. */
        const double left = CAPTION_WIDTH / 2.0 - writer.corner.x;
        ClvBox root;
        put_text(clv_vec2(left, 0), caption, palette->text, &writer);
        if (clv_diagram_find(diagram, (ClvPlace){0, CLV_WHOLE_NODE}, &root) &&
            root.min.x > left + CAPTION_WIDTH)
            put_text(clv_vec2(MIN(clv_box_centre(root).x, width - left), 0), caption, palette->text,
                     &writer);
    }
    put_tooltips(&writer, diagram, tree);
    return clv_canvas_save(canvas, g_string_append(svg, "</g>\n")->str, path, error);
}
