#include "editor/subject.h"

ClvSubject *clv_subject_new(ClvWorld *world, ClvStoredTree *stored)
{
    ClvSubject *subject = g_atomic_rc_box_new0(ClvSubject);
    subject->world = clv_world_ref(world);
    subject->stored = stored ? clv_stored_ref(stored) : NULL;
    subject->tree = stored ? &stored->tree : &world->bsp->tree;
    return subject;
}

ClvSubject *clv_subject_ref(ClvSubject *subject)
{
    return subject ? g_atomic_rc_box_acquire(subject) : NULL;
}

static void subject_clear(void *data)
{
    ClvSubject *subject = data;
    g_clear_pointer(&subject->stored, clv_stored_unref);
    clv_world_unref(subject->world);
}

void clv_subject_unref(ClvSubject *subject)
{
    if (subject)
        g_atomic_rc_box_release_full(subject, subject_clear);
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
        return clv_plane_to_text(clv_tree_node(subject->tree, place.node).plane);
    if (!clv_subject_is_ours(subject))
        return clv_tree_place_label(subject->tree, place) ?: g_strdup(_(cells[CLV_STATE_UNKNOWN]));
    return g_strdup(_(cells[clv_world_cell_state(subject->world, place.node, place.slot)]));
}
