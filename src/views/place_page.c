/* The page of the selected node, cell or fragment: what it is, and why it is so. */
#include "editor/format.h"
#include "editor/tuning.h"
#include "study/lineage.h"
#include "views/links.h"

constexpr int MAX_LISTED = 12;

typedef struct {
    ClvPanel panel;
    GtkWidget *text;
    bool has_eye; /* in the selected cell */
} PlacePage;

static void list_fragments(GString *markup, ClvWorkspace *workspace, const ClvIndices *fragments,
                           uint32_t count, bool as_faces)
{
    if (count == 0)
        return;
    g_autofree char *heading =
        g_strdup_printf(as_faces ? _("Faces That It Cut (%u)") : _("Fragments (%u)"), count);
    clv_markup_heading(markup, heading);
    for (uint32_t i = 0; i < MIN(fragments->count, MAX_LISTED); i++) {
        g_autofree char *link = clv_link_to_fragment(workspace, fragments->at[i], as_faces);
        g_string_append_printf(markup, "%s%s", i > 0 ? "\n" : "", link);
    }
    g_string_append(markup, count > MAX_LISTED ? "\n…" : "");
}

static void list_own(GString *markup, ClvWorkspace *workspace, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    const ClvRun run = clv_tree_fragments_at(subject->tree, place);
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    const bool is_leaf = subject->stored && place.slot != CLV_WHOLE_NODE;
    if (is_leaf)
        clv_stored_leaf_fragments(subject->stored, place, &fragments);
    for (uint32_t i = 0; !is_leaf && i < MIN(run.count, MAX_LISTED); i++)
        clv_array_push(&fragments, run.first + i);
    list_fragments(markup, workspace, &fragments, is_leaf ? fragments.count : run.count, false);
}

static void tell_cell(GString *markup, const ClvTree *tree, ClvPlace place)
{
    if (clv_tree_node(tree, place.node).depth > CLV_MAX_SHOWN_CELL_DEPTH) {
        clv_markup(markup, "%s", _("Its cell is too deep in the tree to measure"));
        return;
    }
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvWindings faces = {};
    clv_tree_cell_faces(&arena, tree, place, &faces);
    ClvBox box = clv_box_empty();
    CLV_EACH(face, &faces)
        box = clv_box_union(box, clv_winding_bounds(*face));
    const ClvBox space = clv_box_grow(clv_tree_space(tree), -tree->tolerance),
                 both = clv_box_union(space, box);
    const ClvVec3 size = clv_box_size(box);
    if (faces.count == 0)
        clv_markup(markup, "%s", _("Its cell is too thin to show"));
    else if (box.min.z < space.min.z && box.max.z > space.max.z &&
             clv_equal2(clv_xy(both.min), clv_xy(space.min)) &&
             clv_equal2(clv_xy(both.max), clv_xy(space.max)))
        clv_markup_sentence(markup, _("Its cell is an endless column, within %.4g × %.4g"), size.x,
                            size.y);
    else if (!clv_equal(both.min, space.min) || !clv_equal(both.max, space.max))
        clv_markup(markup, "%s",
                   place.node == 0 && place.slot == CLV_WHOLE_NODE
                       ? _("Its cell is all of space")
                       : _("Its cell reaches beyond the scene"));
    else
        clv_markup_sentence(markup,
                            ngettext("Its cell has %u side, within %.4g × %.4g × %.4g",
                                     "Its cell has %u sides, within %.4g × %.4g × %.4g",
                                     faces.count),
                            faces.count, size.x, size.y, size.z);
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
        g_autofree char *link =
            clv_link_to_place(child, side == CLV_FRONT_CHILD ? C_("side of a plane", "Front")
                                                             : C_("side of a plane", "Back"));
        g_autofree char *counts =
            child.slot != CLV_WHOLE_NODE
                ? nullptr
                : g_strdup_printf(_("nodes %u, fragments %u"),
                                  clv_tree_node(tree, child.node).node_end - child.node,
                                  clv_tree_fragments_below(tree, child).count);
        g_string_append_printf(markup, "\n<span color='#%06x'>■</span> %s", clv_side_color(side),
                               link);
        clv_markup(markup, ", %s: %s", where, counts ?: cell);
    }
}

static void list_cut_faces(GString *markup, ClvWorkspace *workspace, uint32_t node)
{
    const ClvSubject *subject = workspace->inspector.subject;
    CLV_AUTO_ARRAY ClvIndices faces = {}, fragments = {};
    clv_faces_cut_by(subject->tree, node, &faces);
    const ClvRun below = clv_tree_fragments_below(subject->tree, (ClvPlace){node, CLV_WHOLE_NODE});
    for (uint32_t i = 0; i < MIN(faces.count, MAX_LISTED); i++)
        clv_array_push(&fragments, clv_subject_find_face(subject, below, faces.at[i]));
    list_fragments(markup, workspace, &fragments, faces.count, true);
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
        clv_markup_sentence(markup, _("Depth %u. Below it: nodes %u, faces %u"), node.depth,
                            node.node_end - place.node - 1,
                            node.fragment_end - node.first_fragment);
        list_own(markup, workspace, place);
        return;
    }
    g_autofree char *link =
        splitter == CLV_NO_FRAGMENT ? nullptr : clv_link_to_fragment(workspace, splitter, true);
    if (link)
        clv_markup_sentence(markup, _("The plane of %s"), link);
    else
        clv_markup_sentence(markup, _("The plane was not taken from a face"));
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
    g_autofree char *origin = subject->stored ? nullptr : clv_origins_label(origins, id, side);
    g_autofree char *link =
        g_markup_printf_escaped("<a href='o%u,%d'>%s</a>", id, (int)side, title);
    g_string_append_c(markup, '\n');
    clv_markup_sentence(markup, _("Object: %s"), link);
    if (origin)
        clv_markup(markup, "\n%s", origin);
}

static void list_cuts(GString *markup, ClvWorkspace *workspace, uint32_t face, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvIndices cutters = {};
    clv_piece_at(&arena, subject->tree, face, place, &cutters);
    clv_markup_heading(markup, _("Cuts That Shaped It"));
    if (cutters.count == 0)
        clv_markup(markup, "%s", _("None: it is the whole face"));
    /* The last cuts are the ones that bound it. */
    for (uint32_t i = cutters.count - MIN(cutters.count, MAX_LISTED); i < cutters.count; i++) {
        const uint32_t splitter = clv_subject_splitter(subject, cutters.at[i]);
        g_autofree char *plane =
            clv_subject_describe(subject, (ClvPlace){cutters.at[i], CLV_WHOLE_NODE});
        g_autofree char *node = clv_link_to_node(cutters.at[i]);
        g_autofree char *link =
            splitter == CLV_NO_FRAGMENT ? nullptr : clv_link_to_fragment(workspace, splitter, true);
        g_string_append_printf(markup, "%u. ", i + 1);
        if (link) {
            /* Translators: a node, such as "Node 3", and then a face. */
            clv_markup_sentence(markup, _("%s, the plane of %s"), node, link);
        } else {
            g_string_append(markup, node);
            clv_markup(markup, ", %s", plane);
        }
        g_string_append(markup, i + 1 < cutters.count ? "\n" : "");
    }
}

/* A face can be pinned at its own node or at any above. */
static void offer_pins(GString *markup, const ClvTree *tree, uint32_t node)
{
    clv_markup_heading(markup, _("Pin Its Face as the Splitter of a Node"));
    clv_markup(markup, "<a href='n0'>%s</a>", _("the root"));
    CLV_AUTO_ARRAY ClvIndices above = {};
    for (; node != 0 && above.count < 4 * MAX_LISTED; node = clv_tree_node(tree, node).parent)
        clv_array_push(&above, node);
    for (uint32_t i = above.count; i-- > 0;) {
        g_autofree char *title = g_strdup_printf(_("Node %u"), above.at[i]);
        clv_markup(markup, " · <a href='n%u'>%s</a>", above.at[i], title);
    }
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
    g_autofree char *face = g_markup_escape_text(source, -1), *node = clv_link_to_node(place.node);
    /* Translators: a face, and then a node, such as "Node 3". */
    clv_markup_sentence(markup, _("Of %s, at %s"), face, node);
    g_string_append_c(markup, '\n');
    clv_markup_sentence(markup, _("Corners %u, area %s, thickness %s"), fragment.winding.count,
                        area, width);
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
    clv_markup_sentence(markup, _("Nodes %u, fragments %u, depth %u\n"), tree->n_nodes,
                        tree->n_fragments, tree->depth);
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

static gboolean on_pin(const PlacePage *self, const char *link)
{
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvInspector *inspector = &workspace->inspector;
    const uint32_t number = g_ascii_strtoull(link + 1, nullptr, 10);
    if (self->panel.pending & ~CLV_CHANGED_EYE)
        return TRUE;
    if (link[0] == 'u')
        clv_tuning_unpin(workspace, inspector->place);
    else if (link[0] == 'n')
        clv_tuning_pin_face(workspace, clv_inspector_face(workspace),
                            (ClvPlace){number, CLV_WHOLE_NODE});
    return TRUE;
}

static void refresh(void *panel, ClvChanges changes)
{
    PlacePage *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvInspector *inspector = &workspace->inspector;
    const bool had_eye = self->has_eye;
    self->has_eye = clv_place_equal(inspector->place, inspector->eye);
    if (!(changes & (CLV_CHANGED_PLACE | CLV_CHANGED_TREE)) && had_eye == self->has_eye)
        return;
    g_autoptr(GString) markup = g_string_new(nullptr);
    if (inspector->fragment != CLV_NO_FRAGMENT)
        tell_fragment(markup, workspace, inspector->place, inspector->fragment);
    else if (inspector->place.node != CLV_NO_NODE)
        (inspector->place.slot == CLV_WHOLE_NODE ? tell_node : tell_leaf)(markup, workspace,
                                                                          inspector->place);
    else if (inspector->subject)
        tell_tree(markup, inspector->subject);
    gtk_label_set_markup(GTK_LABEL(self->text), markup->str);
}

GtkWidget *clv_place_page_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(PlacePage),
                                      CLV_CHANGED_PLACE | CLV_CHANGED_TREE | CLV_CHANGED_EYE,
                                      refresh, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 6, "form");
    PlacePage *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    self->text = clv_add_to(box, clv_link_label_new(&self->panel));
    g_signal_connect_swapped(self->text, "activate-link", G_CALLBACK(on_pin), self);
    clv_add_to(box, clv_contest_panel_new(workspace));
    return self->panel.widget;
}
