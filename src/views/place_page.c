/* The page of the selected node, cell or fragment: what it is, and why it is so. */
#include "editor/format.h"
#include "editor/tuning.h"
#include "study/lineage.h"
#include "views/links.h"

#define MAX_LISTED 12

typedef struct {
    ClvPanel panel;
    GtkWidget *text, *contest, *table;
    ClvWorker *explainer;
    ClvExplanation explanation; /* of the selected node, if the table shows */
} PlacePage;

static void list_fragments(GString *markup, ClvWorkspace *workspace, const char *heading,
                           const ClvIndices *fragments, uint32_t count)
{
    if (count == 0)
        return;
    g_autofree char *counted = g_strdup_printf("%s (%u)", heading, count);
    clv_markup_heading(markup, counted);
    for (uint32_t i = 0; i < MIN(fragments->count, MAX_LISTED); i++) {
        g_string_append(markup, i > 0 ? "\n" : "");
        clv_link_fragment(markup, workspace, fragments->at[i]);
    }
    g_string_append(markup, count > MAX_LISTED ? "\n…" : "");
}

static void list_own(GString *markup, ClvWorkspace *workspace, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvRun run = clv_tree_fragments_at(subject->tree, place);
    CLV_AUTO_ARRAY ClvIndices fragments = {0};
    const bool is_leaf = subject->stored && place.slot != CLV_WHOLE_NODE;
    if (is_leaf)
        clv_stored_leaf_fragments(subject->stored, place, &fragments);
    for (uint32_t i = 0; !is_leaf && i < MIN(run.count, MAX_LISTED); i++)
        clv_array_push(&fragments, run.first + i);
    list_fragments(markup, workspace, _("Fragments"), &fragments,
                   is_leaf ? fragments.count : run.count);
}

static void tell_cell(GString *markup, const ClvTree *tree, ClvPlace place)
{
    if (clv_tree_node(tree, place.node).depth > CLV_MAX_SHOWN_CELL_DEPTH) {
        clv_markup(markup, "%s", _("Its cell is too deep in the tree to measure"));
        return;
    }
    g_auto(ClvArena) arena = {0};
    CLV_AUTO_ARRAY ClvWindings faces = {0};
    clv_tree_cell_faces(&arena, tree, place, &faces);
    ClvBox box = clv_box_empty();
    CLV_EACH(face, &faces)
        box = clv_box_union(box, clv_winding_bounds(*face));
    const ClvBox space = clv_box_grow(clv_tree_space(tree), -tree->tolerance),
                 both = clv_box_union(space, box);
    const ClvVec3 size = clv_box_size(box);
    if (faces.count == 0)
        clv_markup(markup, "%s", _("Its cell is too thin to show"));
    else if (!clv_equal(both.min, space.min) || !clv_equal(both.max, space.max))
        clv_markup(markup, "%s",
                   place.node == 0 && place.slot == CLV_WHOLE_NODE
                       ? _("Its cell is all of space")
                       : _("Its cell reaches beyond the scene"));
    else
        clv_markup(markup, _("Its cell has %u sides, within %.4g × %.4g × %.4g"), faces.count,
                   size.x, size.y, size.z);
}

static void tell_sides(GString *markup, const ClvSubject *subject, uint32_t node)
{
    const ClvTree *tree = subject->tree;
    const ClvPlane plane = clv_tree_node(tree, node).plane;
    for (int side = 0; side < 2; side++) {
        const ClvPlace child = clv_tree_place_in(tree, node, side);
        g_autofree char *where =
            clv_plane_front_to_text(side == CLV_FRONT_CHILD ? plane : clv_plane_flip(plane));
        g_autofree char *cell = clv_subject_describe(subject, child);
        clv_markup(markup, "\n<span color='#%06x'>■</span> ", clv_side_color(side));
        clv_link_place(markup, child, side == CLV_FRONT_CHILD ? _("Front") : _("Back"));
        if (child.slot == CLV_WHOLE_NODE)
            clv_markup(markup, _(", %s: nodes %u, fragments %u"), where,
                       clv_tree_node(tree, child.node).node_end - child.node,
                       clv_tree_fragments_below(tree, child).count);
        else
            clv_markup(markup, ", %s: %s", where, cell);
    }
}

static void list_cut_faces(GString *markup, ClvWorkspace *workspace, uint32_t node)
{
    const ClvSubject *subject = workspace->inspector.subject;
    CLV_AUTO_ARRAY ClvIndices faces = {0}, fragments = {0};
    clv_faces_cut_by(subject->tree, node, &faces);
    const ClvRun below = clv_tree_fragments_below(subject->tree, (ClvPlace){node, CLV_WHOLE_NODE});
    for (uint32_t i = 0; i < MIN(faces.count, MAX_LISTED); i++)
        clv_array_push(&fragments, clv_subject_find_face(subject, below, faces.at[i]));
    list_fragments(markup, workspace, _("Faces That It Cut"), &fragments, faces.count);
}

static void tell_node(GString *markup, ClvWorkspace *workspace, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvNodeInfo node = clv_tree_node(subject->tree, place.node);
    const uint32_t splitter = clv_subject_splitter(subject, place.node);
    g_autofree char *shape = clv_subject_describe(subject, place),
                    *own_name = clv_tree_place_label(subject->tree, place);
    g_autofree char *heading = g_strdup_printf(_("Node %u: %s"), place.node, shape);
    clv_markup_heading(markup, heading);
    if (own_name && subject->stored)
        clv_markup(markup, _("In the file: %s\n"), own_name);
    if (!node.has_plane) {
        clv_markup(markup, _("Depth %u. Below it: nodes %u, faces %u"), node.depth,
                   node.node_end - place.node - 1, node.fragment_end - node.first_fragment);
        list_own(markup, workspace, place);
        return;
    }
    clv_markup(markup, "%s",
               splitter == CLV_NO_FRAGMENT ? _("The plane was not taken from a face")
                                           : _("The plane of "));
    if (splitter != CLV_NO_FRAGMENT)
        clv_link_fragment(markup, workspace, splitter);
    if (clv_tuning_is_pinned(subject, place.node))
        clv_markup(markup, "\n%s <a href='u'>%s</a>", _("It is pinned."), _("Remove the Pin"));
    g_string_append_c(markup, '\n');
    tell_cell(markup, subject->tree, place);
    tell_sides(markup, subject, place.node);
    list_own(markup, workspace, place);
    list_cut_faces(markup, workspace, place.node);
}

static void tell_leaf(GString *markup, ClvWorkspace *workspace, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    g_autofree char *what = clv_subject_describe(subject, place);
    g_autofree char *heading = g_strdup_printf(
        place.slot == CLV_FRONT_CHILD ? _("In front of node %u: %s") : _("Behind node %u: %s"),
        place.node, what);
    clv_markup_heading(markup, heading);
    tell_cell(markup, subject->tree, place);
    if (clv_place_equal(place, workspace->inspector.eye))
        clv_markup(markup, "\n%s", _("The eye is in it"));
    list_own(markup, workspace, place);
}

static void link_object(GString *markup, ClvWorkspace *workspace, uint32_t fragment)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvOrigins *origins = workspace->filing.opened.origins;
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    uint32_t id = 0, side = CLV_WHOLE_OBJECT;
    for (int i = 0; subject->stored && origins && id == 0 && i < CLV_FRAGMENT_ITEMS; i++)
        if (!clv_origins_find(origins, clv_stored_fragment_items(subject->stored, fragment)[i], &id,
                              &side))
            id = 0;
    if (!subject->stored) {
        const ClvFace *face =
            &subject->world->surfaces.faces.at[clv_tree_fragment(subject->tree, fragment).face];
        id = clv_world_object(subject->world, face)->id;
        side = face->side;
    }
    if (clv_scene_find(scene, id) == CLV_NO_OBJECT)
        return;
    g_autofree char *title = clv_object_title(scene->objects.at[clv_scene_find(scene, id)]);
    g_autofree char *origin = subject->stored ? NULL : clv_origins_label(origins, id, side);
    clv_markup(markup, "\n%s <a href='o%u,%d'>%s</a>%s%s", _("Object:"), id, (int)side, title,
               origin ? "\n" : "", origin ?: "");
}

static void list_cuts(GString *markup, ClvWorkspace *workspace, uint32_t face, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    g_auto(ClvArena) arena = {0};
    CLV_AUTO_ARRAY ClvIndices cutters = {0};
    clv_piece_at(&arena, subject->tree, face, place, &cutters);
    clv_markup_heading(markup, _("Cuts That Shaped It"));
    if (cutters.count == 0)
        clv_markup(markup, "%s", _("None: it is the whole face"));
    /* The last cuts are the ones that bound it. */
    for (uint32_t i = cutters.count - MIN(cutters.count, MAX_LISTED); i < cutters.count; i++) {
        const uint32_t splitter = clv_subject_splitter(subject, cutters.at[i]);
        g_autofree char *plane =
            clv_subject_describe(subject, (ClvPlace){cutters.at[i], CLV_WHOLE_NODE});
        clv_markup(markup, "%u. ", i + 1);
        clv_link_node(markup, cutters.at[i]);
        clv_markup(markup, ", %s", splitter == CLV_NO_FRAGMENT ? plane : _("the plane of "));
        if (splitter != CLV_NO_FRAGMENT)
            clv_link_fragment(markup, workspace, splitter);
        g_string_append(markup, i + 1 < cutters.count ? "\n" : "");
    }
}

/* A face can be pinned at its own node or at any above. */
static void offer_pins(GString *markup, const ClvTree *tree, uint32_t node)
{
    clv_markup_heading(markup, _("Pin Its Face as the Splitter of a Node"));
    clv_markup(markup, "<a href='n0'>%s</a>", _("the root"));
    CLV_AUTO_ARRAY ClvIndices above = {0};
    for (; node != 0 && above.count < 4 * MAX_LISTED; node = clv_tree_node(tree, node).parent)
        clv_array_push(&above, node);
    for (uint32_t i = above.count; i-- > 0;)
        clv_markup(markup, "  <a href='n%u'>%u</a>", above.at[i], above.at[i]);
}

static void tell_fragment(GString *markup, ClvWorkspace *workspace, ClvPlace place, uint32_t index)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvFragmentInfo fragment = clv_tree_fragment(subject->tree, index);
    g_autofree char *name = clv_names_fragment(clv_inspector_names(workspace), index);
    g_autofree char *heading = g_strdup_printf(_("Fragment %s"), name);
    g_autofree char *source = clv_subject_describe_fragment(subject, index);
    g_autofree char *area = clv_format_number(clv_winding_area(fragment.winding));
    g_autofree char *width = clv_format_number(clv_winding_thickness(fragment.winding));
    clv_markup_heading(markup, heading);
    clv_markup(markup, _("Of %s, at "), source);
    clv_link_node(markup, place.node);
    clv_markup(markup, _("\nCorners %u, area %s, thickness %s"), fragment.winding.count, area,
               width);
    link_object(markup, workspace, index);
    if (clv_tree_face(subject->tree, fragment.face).count > 0)
        list_cuts(markup, workspace, fragment.face, place);
    if (clv_subject_is_ours(subject))
        offer_pins(markup, subject->tree, place.node);
}

static void tell_tree(GString *markup, const ClvSubject *subject)
{
    const ClvTree *tree = subject->tree;
    clv_markup_heading(markup, subject->stored ? subject->stored->title
                               : subject->index
                                   ? _(clv_indexes[clv_index_settings(subject->index)->type].title)
                               : subject->world->bsp->walls ? _("Cleave’s tree, of walls only")
                                                            : _("Cleave’s tree"));
    clv_markup(markup, _("Nodes %u, fragments %u, depth %u\n"), tree->n_nodes, tree->n_fragments,
               tree->depth);
    if (subject->stored)
        clv_markup(markup, "%s\n",
                   subject->stored->family == CLV_STORED_DOOM
                       ? _("The map’s node builder made this tree. Choose Cleave’s above to "
                           "compare; it is built from walls only too.")
                       : _("The map’s compiler made this tree. Choose Cleave’s above to compare; "
                           "of a .map, it also keeps the faces toward the void."));
    clv_markup(markup, "%s",
               tree->n_nodes > 0
                   ? _("Select a row, or click in the plan or the viewport, to see why it is so.")
                   : _("Draw a wall or a room, and its tree appears here."));
}

typedef struct {
    ClvWorld *world;
    uint32_t node;
    ClvExplanation explanation;
} Explaining;

static void *prepare_explaining(void *owner)
{
    const ClvInspector *inspector = &((ClvPanel *)owner)->workspace->inspector;
    if (!clv_subject_is_ours(inspector->subject) || inspector->place.node == CLV_NO_NODE ||
        inspector->place.slot != CLV_WHOLE_NODE || inspector->fragment != CLV_NO_FRAGMENT)
        return NULL;
    Explaining *explaining = g_new0(Explaining, 1);
    explaining->world = clv_world_ref(inspector->subject->world);
    explaining->node = clv_bsp_node_of(explaining->world->bsp, inspector->place.node);
    return explaining;
}

static void run_explaining(void *work, ClvJob *job)
{
    Explaining *explaining = work;
    clv_bsp_explain(explaining->world->bsp, explaining->node, job, &explaining->explanation);
}

static void add_candidate(GString *table, const ClvExplanation *explanation, uint32_t i)
{
    const ClvCandidate *candidate = &explanation->candidates[i];
    const ClvScore *score = &explanation->scores[i];
    const ClvWeights *weights = &explanation->weights;
    g_autofree char *plane = clv_plane_to_text(candidate->plane);
    g_autofree char *name =
        candidate->face == CLV_NO_FACE ? g_strdup("—") : clv_name_face(candidate->face);
    g_autofree char *tip = g_markup_printf_escaped(
        _("%s. In front %d, behind %d. Click to pin it here."), plane, score->front, score->back);
    g_string_append(table, i == explanation->winner ? "\n<b>" : "\n");
    clv_markup(table, "<a href='c%u' title='%s'>%s</a>\t%g×%d\t+ %g×%d\t− %g×%d\t= %.6g", i, tip,
               name, weights->cuts, score->cuts, weights->imbalance,
               abs(score->front - score->back), weights->coplanar, score->coplanar,
               score->total + 0);
    g_string_append(table, i == explanation->winner ? " ✓</b>" : "");
}

static void finish_explaining(void *owner, void *work)
{
    PlacePage *self = owner;
    const ClvExplanation *explanation = &((Explaining *)work)->explanation;
    if (self->panel.pending)
        return;
    self->explanation = *explanation;
    g_autoptr(GString) text = g_string_new(NULL), table = g_string_new(NULL);
    clv_markup_heading(text, _("Why This Plane"));
    if (explanation->n_sample > 0)
        clv_markup(text,
                   _("Faces that reached the node: %u. Each candidate was scored against %u of "
                     "them, and %s. Click one to pin it."),
                   explanation->n_pieces, explanation->n_sample,
                   explanation->pinned ? _("the pin overruled the scores") : _("the lowest won"));
    else
        clv_markup(
            text, "%s",
            explanation->pinned ? _("It is pinned.")
            : explanation->n_pieces == 1
                ? _("No other face reached the node.")
                : _("This splitter compares no candidates: it takes the next face in line."));
    clv_markup(table, "<span alpha='60%%'>%s\t%s\t%s\t%s\t%s</span>", _("face"), _("cuts"),
               _("imbalance"), _("coplanar"), _("score"));
    g_autofree bool *listed = g_new0(bool, CLV_MAX_CANDIDATES);
    for (uint32_t n = 0; n < explanation->n_candidates; n++) {
        uint32_t best = explanation->winner;
        for (uint32_t i = 0; n > 0 && i < explanation->n_candidates; i++)
            if (!listed[i] &&
                (listed[best] || explanation->scores[i].total < explanation->scores[best].total))
                best = i;
        listed[best] = true;
        add_candidate(table, explanation, best);
    }
    gtk_label_set_markup(GTK_LABEL(self->contest), text->str);
    gtk_label_set_markup(GTK_LABEL(self->table), table->str);
    gtk_widget_set_visible(self->contest, TRUE);
    gtk_widget_set_visible(self->table, explanation->n_sample > 0);
}

static void free_explaining(void *work)
{
    clv_world_unref(((Explaining *)work)->world);
    g_free(work);
}

static gboolean on_pin(const PlacePage *self, const char *link)
{
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvInspector *inspector = &workspace->inspector;
    const uint32_t number = g_ascii_strtoull(link + 1, NULL, 10);
    if (self->panel.pending)
        return TRUE;
    if (link[0] == 'u')
        clv_tuning_unpin(workspace, inspector->place);
    else if (link[0] == 'c')
        clv_tuning_pin(workspace, inspector->place, self->explanation.candidates[number]);
    else if (link[0] == 'n')
        clv_tuning_pin_face(workspace, clv_inspector_face(workspace),
                            (ClvPlace){number, CLV_WHOLE_NODE});
    return TRUE;
}

static void refresh(void *panel, G_GNUC_UNUSED ClvChanges changes)
{
    PlacePage *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvInspector *inspector = &workspace->inspector;
    g_autoptr(GString) markup = g_string_new(NULL);
    if (inspector->fragment != CLV_NO_FRAGMENT)
        tell_fragment(markup, workspace, inspector->place, inspector->fragment);
    else if (inspector->place.node != CLV_NO_NODE)
        (inspector->place.slot == CLV_WHOLE_NODE ? tell_node : tell_leaf)(markup, workspace,
                                                                          inspector->place);
    else if (inspector->subject)
        tell_tree(markup, inspector->subject);
    gtk_label_set_markup(GTK_LABEL(self->text), markup->str);
    gtk_widget_set_visible(self->contest, FALSE);
    gtk_widget_set_visible(self->table, FALSE);
    clv_worker_cancel(self->explainer);
    clv_worker_request(self->explainer);
}

static void clear(void *panel)
{
    clv_worker_free(((PlacePage *)panel)->explainer);
}

GtkWidget *clv_place_page_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(PlacePage), CLV_CHANGED_PLACE | CLV_CHANGED_TREE,
                                      refresh, clear};
    static const ClvWorkerKind explaining = {prepare_explaining, run_explaining, finish_explaining,
                                             free_explaining};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, "form");
    PlacePage *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    self->explainer = clv_worker_new(&explaining, self);
    self->text = clv_add_to(box, clv_link_label_new(&self->panel));
    self->contest = clv_add_to(box, clv_link_label_new(&self->panel));
    self->table = clv_add_to(box, clv_link_label_new(&self->panel));
    gtk_widget_add_css_class(self->table, "caption");
    g_autoptr(PangoTabArray) tabs = pango_tab_array_new_with_positions(
        4, TRUE, PANGO_TAB_LEFT, 40, PANGO_TAB_LEFT, 96, PANGO_TAB_LEFT, 168, PANGO_TAB_LEFT, 232);
    gtk_label_set_tabs(GTK_LABEL(self->table), tabs);
    g_signal_connect_swapped(self->text, "activate-link", G_CALLBACK(on_pin), self);
    g_signal_connect_swapped(self->table, "activate-link", G_CALLBACK(on_pin), self);
    return self->panel.widget;
}
