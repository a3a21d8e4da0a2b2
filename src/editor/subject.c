#include "editor/subject.h"

#include "study/timeline.h"

ClvSubject *clv_subject_new(ClvWorld *world, ClvStoredTree *stored, ClvIndex *index)
{
    ClvSubject *subject = g_atomic_rc_box_new0(ClvSubject);
    subject->world = clv_world_ref(world);
    subject->stored = stored ? clv_stored_ref(stored) : nullptr;
    subject->index = index;
    subject->tree = stored  ? &stored->tree
                    : index ? clv_index_tree(index)
                            : clv_bsp_inspected(world->bsp);
    subject->size = (ClvTreeSize){subject->tree->n_nodes,
                                  stored  ? stored->cuts
                                  : index ? 0
                                          : world->bsp->cuts,
                                  subject->tree->depth};
    return subject;
}

ClvSubject *clv_subject_ref(ClvSubject *subject)
{
    return subject ? g_atomic_rc_box_acquire(subject) : nullptr;
}

static void subject_clear(void *data)
{
    ClvSubject *subject = data;
    clv_names_free(subject->names);
    g_clear_pointer(&subject->stored, clv_stored_unref);
    g_clear_pointer(&subject->index, clv_index_free);
    clv_world_unref(subject->world);
}

void clv_subject_unref(ClvSubject *subject)
{
    if (subject)
        g_atomic_rc_box_release_full(subject, subject_clear);
}

const ClvNames *clv_subject_names(ClvSubject *subject)
{
    if (g_once_init_enter(&subject->names))
        g_once_init_leave(&subject->names, clv_names_new(subject->tree));
    return subject->names;
}

ClvState clv_subject_cell_state(const ClvSubject *subject, ClvPlace cell)
{
    if (subject->stored)
        return clv_stored_leaf(subject->stored, cell).state;
    /* A cell with floors in it is partly one thing and partly another. */
    if (subject->index || clv_tree_fragments_at(subject->tree, cell).count > 0)
        return CLV_STATE_UNKNOWN;
    return clv_world_cell_state(subject->world, clv_bsp_node_of(subject->world->bsp, cell.node),
                                cell.slot);
}

static char *describe_node(const ClvSubject *subject, uint32_t index)
{
    const ClvNodeInfo node = clv_tree_node(subject->tree, index);
    const ClvSphere *sphere = subject->index ? clv_index_sphere(subject->index, index) : nullptr;
    if (node.has_plane)
        return clv_plane_to_text(node.plane);
    if (sphere)
        return g_strdup_printf(_("sphere of radius %.4g"), sphere->radius);
    const ClvVec3 size =
        clv_box_is_empty(node.bounds) ? clv_vec3(0, 0, 0) : clv_box_size(node.bounds);
    return g_strdup_printf(_("box %.4g × %.4g × %.4g"), size.x, size.y, size.z);
}

char *clv_subject_describe(const ClvSubject *subject, ClvPlace place)
{
    static const char *const cells[CLV_N_STATES] = {
        [CLV_STATE_UNKNOWN] = N_("empty cell"),
        [CLV_STATE_SOLID] = N_("solid cell"),
        [CLV_STATE_OUTSIDE] = N_("cell outside"),
        [CLV_STATE_AIR] = N_("cell of air"),
    };
    if (place.slot == CLV_WHOLE_NODE)
        return describe_node(subject, place.node);
    char *label = clv_tree_place_label(subject->tree, place);
    if (!label && clv_tree_fragments_at(subject->tree, place).count > 0)
        return g_strdup(_("cell"));
    return label ?: g_strdup(_(cells[clv_subject_cell_state(subject, place)]));
}

char *clv_subject_describe_fragment(const ClvSubject *subject, uint32_t fragment)
{
    if (subject->stored)
        return clv_tree_fragment_label(subject->tree, fragment) ?: g_strdup("");
    return clv_face_title(subject->world, clv_tree_fragment(subject->tree, fragment).face);
}

uint32_t clv_subject_find_face(const ClvSubject *subject, ClvRun run, uint32_t face)
{
    for (uint32_t i = run.first; i < run.first + run.count; i++)
        if (clv_tree_fragment(subject->tree, i).face == face)
            return i;
    return CLV_NO_FRAGMENT;
}

uint32_t clv_subject_splitter(const ClvSubject *subject, uint32_t node)
{
    const ClvTree *tree = subject->tree;
    const ClvPlace place = {node, CLV_WHOLE_NODE};
    const ClvNodeInfo info = clv_tree_node(tree, node);
    if (clv_subject_is_ours(subject))
        return clv_subject_find_face(
            subject, clv_tree_fragments_at(tree, place),
            subject->world->bsp->nodes[clv_bsp_node_of(subject->world->bsp, node)].splitter);
    if (!info.has_plane || !subject->stored)
        return info.has_plane && info.n_fragments > 0 ? info.first_fragment : CLV_NO_FRAGMENT;
    /* A game's file does not say, and may keep the face in a leaf; it is the one in the plane. */
    const ClvRun below = clv_tree_fragments_below(tree, place);
    for (uint32_t i = below.first; i < below.first + below.count; i++) {
        const ClvWinding face = clv_tree_face(tree, clv_tree_fragment(tree, i).face);
        if (face.count > 0 &&
            clv_classify_winding(info.plane, face, tree->tolerance) == CLV_COPLANAR)
            return i;
    }
    return CLV_NO_FRAGMENT;
}

uint32_t clv_subject_fragment_at(const ClvSubject *subject, ClvVec3 point, ClvVec3 normal,
                                 double reach)
{
    CLV_AUTO_ARRAY ClvIndices near = {};
    clv_tree_query_box(subject->tree, clv_box_grow((ClvBox){point, point}, reach), &near);
    uint32_t nearest = CLV_NO_FRAGMENT;
    CLV_EACH(fragment, &near) {
        const ClvWinding winding = clv_tree_fragment(subject->tree, *fragment).winding;
        ClvPlane own;
        if (clv_winding_plane(winding, &own) && clv_dot(own.normal, normal) > 0.9 &&
            fabs(clv_plane_distance(own, point)) < reach &&
            clv_winding_contains(winding, own.normal, point, subject->tree->tolerance)) {
            reach = fabs(clv_plane_distance(own, point));
            nearest = *fragment;
        }
    }
    return nearest;
}

ClvBox clv_subject_bounds(const ClvSubject *subject, ClvPlace place)
{
    ClvBox box = place.slot == CLV_WHOLE_NODE ? clv_tree_node(subject->tree, place.node).bounds
                                              : clv_box_empty();
    if (!clv_box_is_empty(box))
        return box;
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvWindings faces = {};
    clv_tree_cell_faces(&arena, subject->tree, place, &faces);
    CLV_EACH(face, &faces)
        box = clv_box_union(box, clv_winding_bounds(*face));
    return box;
}

void clv_subject_carry(const ClvSubject *from, const ClvSubject *to, double reach, ClvPlace *place,
                       uint32_t *fragment)
{
    const ClvPlace old = *place;
    const uint32_t witness =
        *fragment == CLV_NO_FRAGMENT && old.slot == CLV_WHOLE_NODE && old.node != CLV_NO_NODE
            ? clv_subject_splitter(from, old.node)
            : *fragment;
    *place = CLV_NOWHERE;
    *fragment = CLV_NO_FRAGMENT;
    if (old.node == CLV_NO_NODE || to->tree->n_nodes == 0)
        return;
    ClvBox box = clv_box_empty();
    if (witness != CLV_NO_FRAGMENT) {
        const ClvWinding winding = clv_tree_fragment(from->tree, witness).winding;
        box = clv_winding_bounds(winding);
        *fragment = clv_subject_fragment_at(to, clv_winding_centre(winding),
                                            clv_normalize(clv_winding_area_vector(winding)), reach);
    } else if (clv_tree_node(from->tree, old.node).depth <= CLV_MAX_SHOWN_CELL_DEPTH) {
        box = clv_subject_bounds(from, old);
    }
    if (*fragment != CLV_NO_FRAGMENT)
        *place = clv_tree_fragment_place(to->tree, *fragment);
    else if (!clv_box_is_empty(box))
        *place = clv_tree_locate(to->tree, clv_box_centre(box));
}
