/* Chooses a node's plane. Candidates and sample both come from the head of the shuffled list, so
 * an edit elsewhere in the list leaves the choice alone. */
#include "bsp/divide.h"

/* Larger nodes may split at a plane that carries no face. Without that, a convex mesh, which is
 * wholly behind each of its faces, would make a chain. */
constexpr int FREE_PLANES_ABOVE = 32;
constexpr int MEDIAN_SAMPLE = 15;
constexpr int EDGE_PLANES = 8;
constexpr int FREE_PLANES = 3 + EDGE_PLANES;

/* A large piece is cut by many planes unless its own comes early. */
constexpr int LARGE_PIECES = 8;
constexpr int LARGE_AMONG = 256;

/* A winner that leaves this share of the sample on one side only peels the list, which deepens the
 * tree and just puts cuts off. The candidates are then scored again, with cheaper cuts. */
constexpr double PEELING = 0.96;
constexpr int PEELING_DISCOUNT = 4;

static uint32_t candidates_for(uint32_t count)
{
    return count > 4096 ? 48 : 32;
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
        for (int i = 0; i < MEDIAN_SAMPLE; i++)
            heights[i] = pieces[i].points[0].at[axis];
        clv_sort(heights, MEDIAN_SAMPLE, clv_compare_doubles);
        contest->candidates[contest->n_candidates++] =
            (ClvCandidate){{clv_axis(axis), heights[MEDIAN_SAMPLE / 2]}, CLV_NO_FACE};
    }
}

/* Upright through an edge, as the face's nearest axis sees it: curved surfaces are made in rows. */
static void enter_edge_planes(const ClvDivider *divider, const ClvPiece *pieces,
                              ClvContest *contest)
{
    for (const ClvPiece *piece = pieces; piece < pieces + EDGE_PLANES; piece++) {
        const ClvPolygon *face = &divider->faces->list.at[piece->face];
        const uint32_t corner = (face->key >> 32) % piece->count;
        const ClvVec3 from = piece->points[corner];
        const ClvVec3 normal =
            clv_cross(clv_sub(piece->points[clv_next_corner(corner, piece->count)], from),
                      clv_axis(clv_major_axis(face->plane.normal)));
        const ClvPlane plane = clv_plane_through(from, clv_normalize(normal));
        if (clv_dot(normal, normal) > 0 && !has_plane(contest, plane))
            contest->candidates[contest->n_candidates++] = (ClvCandidate){plane, CLV_NO_FACE};
    }
}

static void enter_large_faces(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                              uint32_t wanted, ClvContest *contest)
{
    struct {
        float size;
        uint32_t face;
    } largest[LARGE_PIECES] = {};
    for (const ClvPiece *piece = pieces; piece < pieces + MIN(count, LARGE_AMONG); piece++) {
        const float *half = piece->half;
        const float size = half[0] * half[1] + half[1] * half[2] + half[2] * half[0];
        if (!(size > largest[LARGE_PIECES - 1].size))
            continue;
        int place = LARGE_PIECES - 1;
        for (; place > 0 && largest[place - 1].size < size; place--)
            largest[place] = largest[place - 1];
        largest[place].size = size;
        largest[place].face = piece->face;
    }
    for (uint32_t i = 0; i < wanted && largest[i].size > 0; i++) {
        const ClvPlane plane = divider->faces->list.at[largest[i].face].plane;
        if (!has_plane(contest, plane))
            contest->candidates[contest->n_candidates++] = (ClvCandidate){plane, largest[i].face};
    }
}

static void enter_candidates(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                             bool free_planes, ClvContest *contest)
{
    const uint32_t chosen = divider->settings->candidates;
    const uint32_t n_free = free_planes ? FREE_PLANES : 0;
    const uint32_t n_faces =
        chosen ? MIN(chosen, CLV_MAX_CANDIDATES - n_free) : candidates_for(count) - n_free;
    const uint32_t n_large = free_planes ? MIN(LARGE_PIECES, n_faces / 2) : 0;
    enter_faces(divider, pieces, count, n_faces - n_large, contest);
    if (!free_planes)
        return;
    enter_large_faces(divider, pieces, count, n_large, contest);
    enter_axis_planes(pieces, contest);
    enter_edge_planes(divider, pieces, contest);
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

ClvScore clv_contest_score(const ClvContest *contest, uint32_t candidate)
{
    const ClvWeights *weights = &contest->weights;
    const int32_t cuts = contest->tally.cuts[candidate];
    ClvScore score = {contest->tally.front[candidate] - cuts, contest->tally.back[candidate] - cuts,
                      cuts, 0, 0};
    score.coplanar = (int32_t)contest->n_sample - score.front - score.back - cuts;
    score.total = weights->cuts * cuts + weights->imbalance * abs(score.front - score.back) -
                  weights->coplanar * score.coplanar;
    /* A plane with no face must leave each side less than the whole, or the build might not end. */
    if (contest->candidates[candidate].face == CLV_NO_FACE && (score.front == 0 || score.back == 0))
        score.total = HUGE_VAL;
    return score;
}

/* Gives the winner's score. */
static ClvScore choose_winner(ClvContest *contest)
{
    double best = HUGE_VAL;
    for (uint32_t i = 0; i < contest->n_candidates; i++) {
        const double points = clv_contest_score(contest, i).total;
        if (points < best) {
            best = points;
            contest->winner = i;
        }
    }
    return clv_contest_score(contest, contest->winner);
}

/* Another piece of the same side will do, since an edit may have renumbered them. */
static bool find_pinned(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                        const ClvPin *pin, ClvCandidate *found)
{
    const uint64_t key = clv_polygon_key(pin->object, pin->side, pin->piece);
    *found = (ClvCandidate){pin->plane, CLV_NO_FACE};
    for (uint32_t i = 0; pin->object && i < count; i++) {
        const ClvPolygon *face = &divider->faces->list.at[pieces[i].face];
        if (face->key == key ||
            (found->face == CLV_NO_FACE && (face->key ^ key) >> CLV_PIECE_BITS == 0))
            *found = (ClvCandidate){face->plane, pieces[i].face};
    }
    return (!pin->object || found->face != CLV_NO_FACE) &&
           (!divider->settings->walls_only || clv_is_wall(found->plane));
}

/* The pin takes the last place if it is not a candidate already. */
static void enter_pinned(ClvCandidate pinned, ClvContest *contest)
{
    while (contest->winner < contest->n_candidates &&
           (pinned.face == CLV_NO_FACE || contest->candidates[contest->winner].face != pinned.face))
        contest->winner++;
    contest->winner = MIN(contest->winner, CLV_MAX_CANDIDATES - 1);
    contest->candidates[contest->winner] = pinned;
    contest->n_candidates = MAX(contest->n_candidates, contest->winner + 1);
}

/* They are at the head of the list. */
static uint32_t count_walls(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (clv_is_wall(divider->faces->list.at[pieces[middle].face].plane))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void clv_hold_contest(const ClvDivider *divider, const ClvPiece *pieces, uint32_t count,
                      const ClvPin *pin, ClvContest *contest)
{
    const ClvBspSettings *settings = divider->settings;
    const uint32_t n_walls = settings->walls_only ? count_walls(divider, pieces, count) : 0;
    ClvCandidate pinned;
    contest->n_candidates = contest->n_sample = contest->winner = 0;
    contest->pinned = pin && find_pinned(divider, pieces, count, pin, &pinned);
    contest->in_cell = settings->walls_only && n_walls == 0 && !contest->pinned;
    count = n_walls ?: count;

    const ClvSplitterKind *kind =
        &clv_splitters[contest->in_cell ? CLV_SPLITTER_AUTO : settings->splitter];
    contest->weights = contest->in_cell ? kind->weights : clv_bsp_weights(settings);
    const bool scores = kind->scores && count > 1;
    const bool free_planes = kind->free_planes && count > FREE_PLANES_ABOVE && n_walls == 0;
    if (scores)
        enter_candidates(divider, pieces, count, free_planes, contest);
    else
        enter_faces(divider, pieces, count, 1, contest);
    if (contest->pinned)
        enter_pinned(pinned, contest);
    if (!scores)
        return;

    contest->n_sample = sample_for(count);
    take_tally(divider, pieces, contest);
    if (contest->pinned)
        return;
    const ClvScore score = choose_winner(contest);
    if (free_planes && MAX(score.front, score.back) >= PEELING * contest->n_sample &&
        (contest->in_cell || !clv_bsp_has_own_weights(settings))) {
        contest->weights.cuts /= PEELING_DISCOUNT;
        choose_winner(contest);
    }
}

const ClvPin *clv_child_pin(const ClvBspSettings *settings, const ClvPin *parent, ClvChild slot)
{
    if (!parent)
        return nullptr;
    g_autofree char *path = g_strconcat(parent->path, slot == CLV_FRONT_CHILD ? "f" : "b", nullptr);
    return clv_find_pin(settings, path);
}
