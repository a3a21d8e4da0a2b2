/* The k-d tree: axis planes chosen by cost or by alternating medians, with faces in the leaves.
 * A face that a plane crosses is listed on both sides. */
#include "spatial/structure.h"

constexpr int SAMPLES = 7;
constexpr int MEDIAN_SAMPLES = 63;
constexpr double STEP_COST = 1.0; /* in tests of a face */
/* The leaves may list each face this often on average, which bounds the memory. */
constexpr int LISTINGS_PER_FACE = 16;

/* The top `count` faces of the stack, and their cell. */
typedef struct {
    ClvBox cell;
    uint32_t count, parent;
    ClvChild slot;
    double allowance; /* of listings, for the whole subtree */
} Pending;

typedef struct {
    int axis; /* −1 for none */
    double at;
} Cut;

/* A face in the plane goes behind it. */
static inline bool is_behind(const ClvBox *box, Cut cut)
{
    return (int)(box->min.at[cut.axis] < cut.at) | (int)(box->max.at[cut.axis] <= cut.at);
}

static inline bool is_in_front(const ClvBox *box, Cut cut)
{
    return box->max.at[cut.axis] > cut.at;
}

static ClvBox part_of(ClvBox cell, Cut cut, ClvChild slot)
{
    (slot == CLV_FRONT_CHILD ? &cell.min : &cell.max)->at[cut.axis] = cut.at;
    return cell;
}

static bool is_inside(ClvBox cell, Cut cut)
{
    return cut.at > cell.min.at[cut.axis] && cut.at < cell.max.at[cut.axis];
}

/* The candidates are the sides of a few faces' bounds, and of the bounds of them all. */
static Cut cheapest_cut(const ClvIndex *index, const uint32_t *faces, const Pending *list)
{
    ClvBox all = clv_box_empty();
    for (uint32_t i = 0; i < list->count; i++)
        all = clv_box_union(all, index->boxes[faces[i]]);
    const uint32_t n_samples = MIN(list->count, SAMPLES);
    const double area = clv_box_half_area(list->cell);
    Cut best = {-1, 0};
    double lowest = area * (list->count - STEP_COST);
    all = clv_box_grow(all, 4 * index->reach);
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t k = 0; k < 2 * n_samples + 2; k++) {
            const ClvBox *sample =
                k / 2 < n_samples
                    ? &index->boxes[faces[(uint64_t)(k | 1) * list->count / n_samples / 2]]
                    : &all;
            const Cut cut = {axis, (k % 2 ? sample->max : sample->min).at[axis]};
            if (!is_inside(list->cell, cut))
                continue;
            /* A long list is judged by a few hundred of its faces. */
            const uint32_t stride = list->count / 256 + 1;
            uint32_t in_front = 0, behind = 0;
            for (uint32_t i = 0; i < list->count; i += stride) {
                in_front += is_in_front(&index->boxes[faces[i]], cut);
                behind += is_behind(&index->boxes[faces[i]], cut);
            }
            const double cost =
                stride * (clv_box_half_area(part_of(list->cell, cut, CLV_FRONT_CHILD)) * in_front +
                          clv_box_half_area(part_of(list->cell, cut, CLV_BACK_CHILD)) * behind);
            best = cost < lowest ? cut : best;
            lowest = MIN(lowest, cost);
        }
    }
    return best;
}

/* Takes the next axis in turn on which the median parts any faces. */
static Cut median_cut(const ClvIndex *index, const uint32_t *faces, const Pending *list,
                      uint32_t depth)
{
    const uint32_t n_samples = MIN(list->count, MEDIAN_SAMPLES);
    for (uint32_t turn = depth; turn < depth + 3; turn++) {
        Cut cut = {(int)(turn % 3), 0};
        double centres[MEDIAN_SAMPLES];
        for (uint32_t i = 0; i < n_samples; i++)
            centres[i] = clv_box_centre(index->boxes[faces[(uint64_t)i * list->count / n_samples]])
                             .at[cut.axis];
        qsort(centres, n_samples, sizeof *centres, clv_compare_doubles);
        cut.at = centres[n_samples / 2];
        uint32_t in_front = 0, behind = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            in_front += is_in_front(&index->boxes[faces[i]], cut);
            behind += is_behind(&index->boxes[faces[i]], cut);
        }
        if (is_inside(list->cell, cut) && in_front < list->count && behind < list->count)
            return cut;
    }
    return (Cut){-1, 0};
}

typedef struct {
    ClvIndices stack, sides[2];
    CLV_ARRAY(Pending) pending;
} Work;

/* False, with nothing changed, when the two lists would pass the allowance. */
static bool divide(const ClvIndex *index, Work *work, const Pending *list, Cut cut, uint32_t node)
{
    work->sides[0].count = work->sides[1].count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t face = work->stack.at[work->stack.count + i];
        if (is_in_front(&index->boxes[face], cut))
            clv_array_push(&work->sides[CLV_FRONT_CHILD], face);
        if (is_behind(&index->boxes[face], cut))
            clv_array_push(&work->sides[CLV_BACK_CHILD], face);
    }
    const double total = (double)work->sides[0].count + work->sides[1].count;
    if (total > list->allowance)
        return false;
    for (int slot = CLV_BACK_CHILD; slot >= CLV_FRONT_CHILD; slot--) {
        const ClvIndices *side = &work->sides[slot];
        clv_array_append(&work->stack, side->at, side->count);
        if (side->count > 0)
            clv_array_push(&work->pending, {part_of(list->cell, cut, slot), side->count, node, slot,
                                            list->allowance * side->count / total});
    }
    return true;
}

static void make_node(ClvIndex *index, Work *work)
{
    const Pending list = clv_array_pop(&work->pending);
    work->stack.count -= list.count;
    const uint32_t *faces = work->stack.at + work->stack.count;
    const uint32_t node = clv_hierarchy_add_node(&index->hierarchy, list.parent, list.cell);
    const uint32_t depth = index->hierarchy.nodes.at[node].depth;
    clv_array_push(&index->forks, {.children = {CLV_NO_NODE, CLV_NO_NODE}});
    if (list.parent != CLV_NO_NODE)
        index->forks.at[list.parent].children[list.slot] = node;

    Cut cut = {-1, 0};
    if (list.count > (uint32_t)index->settings.leaf_size && (int)depth + 1 < index->settings.depth)
        cut = index->settings.type == CLV_INDEX_KD ? cheapest_cut(index, faces, &list)
                                                   : median_cut(index, faces, &list, depth);
    if (cut.axis >= 0 && divide(index, work, &list, cut, node))
        index->forks.at[node].plane = (ClvPlane){clv_axis(cut.axis), cut.at};
    else
        clv_hierarchy_add_items(&index->hierarchy, faces, list.count);
}

bool clv_build_kd(ClvIndex *index, ClvJob *job, GError **error)
{
    const uint32_t count = index->faces->list.count;
    Work work = {};
    index->walk = CLV_WALK_PLANES;
    for (uint32_t face = 0; face < count; face++)
        clv_array_push(&work.stack, face);
    if (count > 0)
        clv_array_push(&work.pending, {clv_box_grow(index->tree.bounds, index->margin), count,
                                       CLV_NO_NODE, 0, (double)LISTINGS_PER_FACE * count});
    while (work.pending.count > 0 && !clv_job_cancelled(job))
        make_node(index, &work);
    clv_hierarchy_finish(&index->hierarchy);
    clv_array_clear(&work.stack);
    clv_array_clear(&work.sides[0]);
    clv_array_clear(&work.sides[1]);
    clv_array_clear(&work.pending);
    return clv_job_check(job, error);
}
