/* Choosing a diagram's figures and placing them, after Reingold and Tilford: each subtree is laid
 * out alone, and then pushed against its left siblings until their contours touch. */
#include "draw/diagram_layout.h"

#include "base/error.h"

constexpr int GAP = 14;
constexpr int PADDING = 9;
constexpr int NODE_HEIGHT = 42;
constexpr int STUB_HEIGHT = 46;
constexpr int CELL_HEIGHT = 22;
constexpr int LEAF_SIZE = 14;
constexpr int MOST_NAMES = 4;
constexpr uint32_t NO_FIGURE = UINT32_MAX;

/* Generous for the labels' font. Measuring would take far longer than the layout, and would make
 * it depend on the fonts that are installed. */
static double guess_width(const char *text)
{
    double width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += strchr(" .,ijl", *text) ? 3.8 : *text & 0x80 || strchr("mw=+", *text) ? 10 : 7.3;
    return ceil(width);
}

static const char *keep(ClvDiagram *diagram, char *text)
{
    const char *kept = g_string_chunk_insert(diagram->texts, text ?: "");
    g_free(text);
    return kept;
}

static void label_figure(ClvDiagram *diagram, const ClvTree *tree, const ClvNames *names,
                         ClvFigure *figure)
{
    const ClvPlace place = figure->place;
    if (figure->kind == CLV_FIGURE_STUB) {
        const uint32_t count = figure->node_end - place.node;
        figure->title = keep(diagram, g_strdup_printf("%u", count));
        figure->detail = ngettext("node", "nodes", count);
        figure->size =
            clv_vec2(MAX(guess_width(figure->title), guess_width(figure->detail)) + 2 * PADDING,
                     STUB_HEIGHT);
        return;
    }
    figure->detail =
        keep(diagram, clv_names_list(names, clv_tree_fragments_at(tree, place), MOST_NAMES));
    if (figure->kind == CLV_FIGURE_CELL) {
        figure->title = "";
        figure->size = *figure->detail
                           ? clv_vec2(guess_width(figure->detail) + 2 * PADDING, CELL_HEIGHT)
                           : clv_vec2(LEAF_SIZE, LEAF_SIZE);
        return;
    }
    const ClvNodeInfo info = clv_tree_node(tree, place.node);
    char number[12];
    g_snprintf(number, sizeof number, "%u", place.node);
    figure->title = keep(diagram, info.has_plane ? clv_plane_front_to_text(info.plane)
                                                 : clv_tree_place_label(tree, place));
    figure->gutter = guess_width(number) + 1.5 * PADDING;
    figure->size = clv_vec2(figure->gutter + 2 * PADDING +
                                MAX(guess_width(figure->title), guess_width(figure->detail)),
                            NODE_HEIGHT);
}

/* The nodes below the root on the path to a place; or UINT32_MAX if it is not below the root. */
static uint32_t count_path(const ClvTree *tree, const ClvFigure *root, ClvPlace place)
{
    return clv_figure_leads_to(root, place)
               ? clv_tree_node(tree, place.node).depth - clv_tree_node(tree, root->place.node).depth
               : UINT32_MAX;
}

static void choose_figures(ClvDiagram *diagram, const ClvTree *tree, uint32_t root,
                           ClvPlace must_show, uint32_t max_nodes)
{
    clv_array_push(&diagram->figures, {.place = {root, CLV_WHOLE_NODE},
                                       .node_end = clv_tree_node(tree, root).node_end,
                                       .parent = NO_FIGURE,
                                       .side = -1});
    uint32_t spare = MAX(max_nodes, 1) - 1;
    const uint32_t path = count_path(tree, diagram->figures.at, must_show);
    if (path <= spare)
        spare -= path;
    else
        must_show = CLV_NOWHERE;

    for (uint32_t i = 0; i < diagram->figures.count; i++) {
        const ClvFigure parent = diagram->figures.at[i];
        if (parent.row == diagram->rows.count)
            clv_array_push(&diagram->rows, i);
        if (parent.kind != CLV_FIGURE_NODE)
            continue;
        const ClvNodeInfo info = clv_tree_node(tree, parent.place.node);
        diagram->n_nodes++;
        diagram->figures.at[i].children = (ClvRun){diagram->figures.count, info.n_slots};
        for (uint32_t slot = 0; slot < info.n_slots; slot++) {
            ClvFigure child = {.place = clv_tree_place_in(tree, parent.place.node, slot),
                               .parent = i,
                               .row = parent.row + 1,
                               .side = info.has_plane ? (int)slot : -1};
            if (child.place.slot != CLV_WHOLE_NODE) {
                child.kind = CLV_FIGURE_CELL;
            } else {
                child.node_end = clv_tree_node(tree, child.place.node).node_end;
                if (!clv_figure_leads_to(&child, must_show)) {
                    child.kind = spare > 0 ? CLV_FIGURE_NODE : CLV_FIGURE_STUB;
                    spare -= spare > 0;
                }
            }
            clv_array_push(&diagram->figures, child);
        }
    }
    clv_array_push(&diagram->rows, diagram->figures.count);
}

enum {
    LEFT,
    RIGHT
};

/* A figure on a contour, and its x from the figure above it there, or from some origin. */
typedef struct {
    uint32_t figure;
    double x;
} Step;

/* The figures that follow one down the left and the right contour. */
typedef struct {
    Step next[2];
} Contours;

static Step step_down(const Contours *contours, Step from, int side)
{
    const Step next = contours[from.figure].next[side];
    return (Step){next.figure, from.x + next.x};
}

/* Places `child` to the right of its siblings from `first` on, and joins their contours. */
static void place_child(ClvFigure *figures, Contours *contours, uint32_t first, uint32_t child)
{
    Step placed[2] = {{first, 0}, {child - 1, figures[child - 1].x}};
    Step added[2] = {{child, 0}, {child, 0}};
    double x = 0;
    for (;;) {
        const double widths =
            figures[placed[RIGHT].figure].size.x + figures[added[LEFT].figure].size.x;
        x = MAX(x, placed[RIGHT].x + widths / 2 + GAP - added[LEFT].x);
        if (step_down(contours, placed[RIGHT], RIGHT).figure == NO_FIGURE ||
            step_down(contours, added[LEFT], LEFT).figure == NO_FIGURE)
            break;
        for (int side = LEFT; side <= RIGHT; side++) {
            placed[side] = step_down(contours, placed[side], side);
            added[side] = step_down(contours, added[side], side);
        }
    }
    figures[child].x = x;

    /* The outer contour of the shallower goes on down the deeper. */
    const Step left = step_down(contours, added[LEFT], LEFT);
    const Step right = step_down(contours, placed[RIGHT], RIGHT);
    if (left.figure != NO_FIGURE)
        contours[placed[LEFT].figure].next[LEFT] = (Step){left.figure, left.x + x - placed[LEFT].x};
    else if (right.figure != NO_FIGURE)
        contours[added[RIGHT].figure].next[RIGHT] =
            (Step){right.figure, right.x - x - added[RIGHT].x};
}

/* Gives each figure its x from its parent. */
static void place_subtrees(ClvFigure *figures, uint32_t count)
{
    g_autofree Contours *contours = g_new0(Contours, count);
    for (uint32_t i = count; i-- > 0;) {
        const ClvRun children = figures[i].children;
        if (children.count == 0) {
            contours[i] = (Contours){{{NO_FIGURE, 0}, {NO_FIGURE, 0}}};
            continue;
        }
        const uint32_t last = children.first + children.count - 1;
        for (uint32_t child = children.first + 1; child <= last; child++)
            place_child(figures, contours, children.first, child);
        const double middle = figures[last].x / 2;
        for (uint32_t child = children.first; child <= last; child++)
            figures[child].x -= middle;
        contours[i] = (Contours){{{children.first, -middle}, {last, middle}}};
    }
}

static void place_figures(ClvDiagram *diagram)
{
    place_subtrees(diagram->figures.at, diagram->figures.count);
    ClvBox all = clv_box_empty();
    CLV_EACH(figure, &diagram->figures) {
        if (figure->parent != NO_FIGURE)
            figure->x += diagram->figures.at[figure->parent].x;
        all = clv_box_union(all, clv_figure_box(figure));
    }
    CLV_EACH(figure, &diagram->figures)
        figure->x += CLV_DIAGRAM_MARGIN - all.min.x;
    diagram->size = clv_vec2(ceil(all.max.x - all.min.x) + 2 * CLV_DIAGRAM_MARGIN,
                             all.max.y + CLV_DIAGRAM_MARGIN);
}

ClvDiagram *clv_diagram_new(const ClvTree *tree, const ClvNames *names, uint32_t root,
                            ClvPlace must_show, uint32_t max_nodes)
{
    ClvDiagram *diagram = g_new0(ClvDiagram, 1);
    diagram->texts = g_string_chunk_new(4096);
    diagram->size = clv_vec2(2 * CLV_DIAGRAM_MARGIN, 2 * CLV_DIAGRAM_MARGIN);
    if (root >= tree->n_nodes)
        return diagram;
    choose_figures(diagram, tree, root, must_show, max_nodes);
    CLV_EACH(figure, &diagram->figures)
        label_figure(diagram, tree, names, figure);
    place_figures(diagram);
    return diagram;
}

void clv_diagram_free(ClvDiagram *diagram)
{
    if (!diagram)
        return;
    clv_array_clear(&diagram->figures);
    clv_array_clear(&diagram->rows);
    g_string_chunk_free(diagram->texts);
    g_free(diagram);
}

ClvVec2 clv_diagram_size(const ClvDiagram *diagram)
{
    return diagram->size;
}

uint32_t clv_diagram_count_nodes(const ClvDiagram *diagram)
{
    return diagram->n_nodes;
}

ClvPlace clv_diagram_pick(const ClvDiagram *diagram, ClvVec2 point)
{
    const double reach = GAP / 2.0 - 1;
    const double row = floor((point.y + reach - CLV_DIAGRAM_MARGIN) / CLV_DIAGRAM_ROW);
    if (!(row >= 0 && row + 1 < diagram->rows.count))
        return CLV_NOWHERE;
    const uint32_t *run = &diagram->rows.at[(uint32_t)row];
    const ClvBox spot = clv_box_grow((ClvBox){clv_lift(point, 0), clv_lift(point, 0)}, reach);
    for (uint32_t i = run[0]; i < run[1]; i++)
        if (clv_box_overlaps(clv_figure_box(&diagram->figures.at[i]), spot))
            return diagram->figures.at[i].place;
    return CLV_NOWHERE;
}

const ClvFigure *clv_diagram_figure(const ClvDiagram *diagram, ClvPlace place)
{
    const ClvFigure *found = nullptr;
    ClvRun run = {0, MIN(diagram->figures.count, 1)};
    while (run.count > 0 && !(found && clv_place_equal(found->place, place))) {
        const ClvFigure *figure = &diagram->figures.at[run.first++];
        run.count--;
        if (clv_figure_leads_to(figure, place)) {
            found = figure;
            run = figure->children;
        }
    }
    return found;
}

bool clv_diagram_find(const ClvDiagram *diagram, ClvPlace place, ClvBox *box)
{
    const ClvFigure *found = clv_diagram_figure(diagram, place);
    if (box)
        *box = found ? clv_figure_box(found) : clv_box_empty();
    return found && found->kind != CLV_FIGURE_STUB;
}
