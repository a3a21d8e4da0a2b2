/* Chooses a node's plane. Candidates and sample both come from the head of the shuffled list, so
 * an edit elsewhere in the list leaves the choice alone. */
#include "bsp/divide.h"

/* Larger nodes may split at a plane that carries no face. Without that, a convex mesh, which is
 * wholly behind each of its faces, would make a chain. */
#define AXIS_PLANES_ABOVE 64
#define MEDIAN_SAMPLE 15

static uint32_t candidates_for(uint32_t count)
{
    return count > 4096 ? 48 : count > 256 ? 32 : 16;
}

static uint32_t sample_for(uint32_t count)
{
    return MIN(count, count > 4096 ? 800 : count > 256 ? 300 : 100);
}

static bool has_plane(const ClvContest *contest, ClvPlane plane)
{
    for (uint32_t i = 0; i < contest->n_candidates; i++)
        if (contest->candidates[i].plane.offset == plane.offset &&
            clv_equal(contest->candidates[i].plane.normal, plane.normal))
            return true;
    return false;
}

static void enter_faces(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                        uint32_t wanted, ClvContest *contest)
{
    for (uint32_t i = 0; i < MIN(count, 2 * wanted) && contest->n_candidates < wanted; i++) {
        const ClvPlane plane = divider->faces->list.at[pieces[i].face].plane;
        if (count <= wanted || !has_plane(contest, plane))
            contest->candidates[contest->n_candidates++] = (ClvCandidate){plane, pieces[i].face};
    }
}

/* Through a corner, since meshes tend to have rows of edges there that a plane can slip along. */
static void enter_axis_planes(const ClvPiece *pieces, ClvContest *contest)
{
    for (int axis = 0; axis < 3; axis++) {
        double heights[MEDIAN_SAMPLE];
        for (int i = 0; i < MEDIAN_SAMPLE; i++) {
            const double height = pieces[i].points[0].at[axis];
            int place = i;
            for (; place > 0 && heights[place - 1] > height; place--)
                heights[place] = heights[place - 1];
            heights[place] = height;
        }
        contest->candidates[contest->n_candidates++] =
            (ClvCandidate){{clv_axis(axis), heights[MEDIAN_SAMPLE / 2]}, CLV_NO_FACE};
    }
}

static void take_tally(const ClvDivider *divider, const ClvPiece *pieces, ClvContest *contest)
{
    const ClvVec3 origin = pieces[0].points[0];
    ClvTally *tally = &contest->tally;
    /* Lanes past the last candidate are computed too, so they need tame values. */
    memset(tally, 0, offsetof(ClvTally, front));
    for (uint32_t i = 0; i < contest->n_candidates; i++) {
        const ClvPlane plane = contest->candidates[i].plane;
        tally->x[i] = (float)plane.normal.x;
        tally->y[i] = (float)plane.normal.y;
        tally->z[i] = (float)plane.normal.z;
        tally->offset[i] = (float)-clv_plane_distance(plane, origin);
    }
    divider->tally(tally, contest->n_candidates, pieces, contest->n_sample, &origin,
                   (float)divider->tolerance);
}

static double score(const ClvContest *contest, uint32_t i, const ClvWeights *weights)
{
    const int32_t front = contest->tally.front[i], back = contest->tally.back[i];
    const int32_t cuts = contest->tally.cuts[i];
    /* A plane with no face must leave each side less than the whole, or the build might not end. */
    if (contest->candidates[i].face == CLV_NO_FACE && (front == cuts || back == cuts))
        return HUGE_VAL;
    const int32_t coplanar = (int32_t)contest->n_sample - front - back + cuts;
    return weights->cuts * cuts + weights->imbalance * abs(front - back) -
           weights->coplanar * coplanar;
}

void clv_hold_contest(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                      ClvContest *contest)
{
    const ClvSplitterKind *kind = &clv_splitters[divider->settings->splitter];
    contest->n_candidates = contest->n_sample = contest->winner = 0;
    if (!kind->scores || count == 1) {
        enter_faces(divider, pieces, count, 1, contest);
        return;
    }

    const bool axis_planes = kind->axis_planes && count > AXIS_PLANES_ABOVE;
    enter_faces(divider, pieces, count, candidates_for(count) - (axis_planes ? 3 : 0), contest);
    if (axis_planes)
        enter_axis_planes(pieces, contest);
    contest->n_sample = sample_for(count);
    take_tally(divider, pieces, contest);

    double best = HUGE_VAL;
    for (uint32_t i = 0; i < contest->n_candidates; i++) {
        const double points = score(contest, i, &kind->weights);
        if (points < best) {
            best = points;
            contest->winner = i;
        }
    }
}
