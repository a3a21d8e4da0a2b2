#include "bsp/divide.h"

bool clv_bsp_explain(const ClvBsp *bsp, uint32_t node, const ClvJob *job,
                     ClvExplanation *explanation)
{
    const ClvDivider divider = clv_divider(bsp->faces, bsp->tree.tolerance, &bsp->settings);
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvIndices path = {};
    CLV_AUTO_ARRAY ClvPieces pieces = {}, front = {}, coplanar = {};
    clv_tree_path(&bsp->tree, (ClvPlace){node, CLV_WHOLE_NODE}, &path);
    clv_list_pieces(&divider, &pieces);
    clv_array_reserve(&front, pieces.count);
    clv_array_reserve(&coplanar, pieces.count);

    const ClvPin *pin = clv_find_pin(&bsp->settings, "");
    ClvContest contest;
    for (uint32_t depth = 0;; depth++) {
        clv_hold_contest(&divider, pieces.at, pieces.count, pin, &contest);
        if (depth == path.count || clv_job_cancelled(job))
            break;
        const ClvDivision division =
            clv_divide(&divider, &arena, &contest.candidates[contest.winner], pieces.at,
                       pieces.count, front.at, coplanar.at);
        const ClvChild slot = path.at[depth];
        pin = clv_child_pin(&bsp->settings, contest.pinned ? pin : nullptr, slot);
        pieces.count = slot == CLV_BACK_CHILD ? division.n_back : 0;
        if (slot == CLV_FRONT_CHILD)
            clv_array_append(&pieces, front.at, division.n_front);
    }

    *explanation = (ClvExplanation){
        .n_pieces = pieces.count,
        .n_sample = contest.n_sample,
        .weights = contest.weights,
        .n_candidates = contest.n_candidates,
        .winner = contest.winner,
        .pinned = contest.pinned,
    };
    for (uint32_t i = 0; i < contest.n_candidates; i++) {
        explanation->candidates[i] = contest.candidates[i];
        if (contest.n_sample > 0)
            explanation->scores[i] = clv_contest_score(&contest, i);
    }
    return !clv_job_cancelled(job);
}
