/* Whether a stored tree sorts its own fragments rightly. Readers add what only they can see. */
#include "io/stored_draft.h"

typedef struct {
    const ClvStoredDraft *draft;
    ClvProblems *problems;
    uint32_t off_plane, wrong_side, outside_box;
} Checker;

static bool is_outside(ClvBox box, ClvWinding winding, double slack)
{
    const ClvBox grown = clv_box_grow(box, slack);
    for (uint32_t i = 0; i < winding.count; i++)
        if (!clv_box_overlaps(grown, (ClvBox){winding.points[i], winding.points[i]}))
            return true;
    return false;
}

static void check_fragment(Checker *checker, uint32_t index)
{
    const ClvStoredDraft *draft = checker->draft;
    const ClvStoredFragment *fragment = &draft->fragments.at[index];
    const ClvWinding winding = clv_stored_draft_winding(draft, fragment->points);
    const ClvVec3 centre = clv_winding_centre(winding);
    g_autofree char *label = clv_tree_fragment_label(&draft->stored.tree, index);

    for (ClvPlace place = fragment->place; place.node != CLV_NO_NODE;) {
        const ClvStoredNode *node = &draft->nodes.at[place.node];
        const ClvSide side = clv_classify_winding(node->info.plane, winding, draft->slack);
        if (place.slot == CLV_WHOLE_NODE) {
            if (side != CLV_COPLANAR)
                clv_stored_fault(checker->problems, &checker->off_plane, &centre,
                                 _("Stored tree: %s is off the plane of its node, %u"), label,
                                 node->number);
        } else if (side & (place.slot == CLV_FRONT_CHILD ? CLV_BACK : CLV_FRONT)) {
            clv_stored_fault(checker->problems, &checker->wrong_side, &centre,
                             _("Stored tree: %s is on the wrong side of node %u"), label,
                             node->number);
            return;
        } else if (is_outside(draft->file_nodes.at[node->number].boxes[place.slot], winding,
                              draft->slack)) {
            clv_stored_fault(checker->problems, &checker->outside_box, &centre,
                             _("Stored tree: %s is outside the box of node %u"), label,
                             node->number);
            return;
        }
        const uint32_t parent = node->info.parent;
        const bool behind =
            parent != CLV_NO_NODE && draft->nodes.at[parent].children[CLV_BACK_CHILD] == place.node;
        place = (ClvPlace){parent, behind ? CLV_BACK_CHILD : CLV_FRONT_CHILD};
    }
}

bool clv_stored_check(const ClvStoredTree *stored, const ClvJob *job, ClvProblems *problems)
{
    const uint32_t before = problems->count;
    Checker checker = {.draft = (const ClvStoredDraft *)stored, .problems = problems};
    clv_problems_append(problems, &checker.draft->faults);
    for (uint32_t i = 0; i < stored->tree.n_fragments && !clv_job_cancelled(job); i++)
        check_fragment(&checker, i);
    return problems->count == before;
}
