/* The one builder of bounding volume hierarchies: top down, by the binned surface-area heuristic.
 */
#include "spatial/bvh.h"

#include "base/simd_four.h"
#include "spatial/hierarchy.h"

constexpr int MAX_BINS = 32;
/* Below this depth lists are halved, so that no arrangement of boxes makes the build quadratic. */
constexpr int HEURISTIC_DEPTH = 40;
constexpr int QUERY_LEAF_SIZE = 4;

/* Floats, from the centre and in extents, are good enough to choose by. */
typedef struct {
    ClvFour min, max;
} Bounds;

typedef struct {
    Bounds bounds;
    uint32_t number;
} Item;

typedef struct {
    uint32_t first, count, parent;
} Pending;

typedef struct {
    Bounds bounds;
    uint32_t count;
} Bin;

struct ClvBvh {
    ClvHierarchy hierarchy;
    ClvBox *boxes;
};

static const Bounds nothing = {{HUGE_VALF, HUGE_VALF, HUGE_VALF},
                               {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}};

static inline Bounds join(Bounds a, Bounds b)
{
    return (Bounds){clv_min_four(a.min, b.min), clv_max_four(a.max, b.max)};
}

static inline Bin merge(Bin a, Bin b)
{
    return (Bin){join(a.bounds, b.bounds), a.count + b.count};
}

/* The hair of thickness gives boxes along one line an area to tell them apart by. */
static inline float cost_of(Bin bin)
{
    const ClvFour size = bin.bounds.max - bin.bounds.min + 1e-7F;
    return (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * (float)bin.count;
}

static inline ClvFourInts bins_of(const Item *item, ClvFour low, ClvFour scale)
{
    return __builtin_convertvector((item->bounds.min + item->bounds.max - low) * scale,
                                   ClvFourInts);
}

/* The first bin of the upper part, if some division costs less than `best`; else 0. */
static int sweep(const Bin *bins, int n_bins, float *best)
{
    float above[MAX_BINS];
    Bin sum = {nothing, 0};
    for (int i = n_bins - 1; i > 0; i--) {
        sum = merge(sum, bins[i]);
        above[i] = sum.count > 0 ? cost_of(sum) : HUGE_VALF;
    }
    int border = 0;
    sum = bins[0];
    for (int i = 1; i < n_bins; i++) {
        const float cost = sum.count > 0 ? cost_of(sum) + above[i] : HUGE_VALF;
        border = cost < *best ? i : border;
        *best = MIN(*best, cost);
        sum = merge(sum, bins[i]);
    }
    return border;
}

/* Gives the size of the first part, which is neither none nor all. */
static uint32_t partition(Item *items, uint32_t count)
{
    Bounds centres = nothing;
    for (uint32_t i = 0; i < count; i++) {
        const ClvFour twice = items[i].bounds.min + items[i].bounds.max;
        centres = join(centres, (Bounds){twice, twice});
    }
    const int n_bins = (int)MIN(count + 1, MAX_BINS);
    const ClvFour scale = ((float)n_bins - 0.01F) / (centres.max - centres.min + 1e-20F);
    Bin bins[3][MAX_BINS];
    for (int i = 0; i < n_bins; i++)
        bins[0][i] = bins[1][i] = bins[2][i] = (Bin){nothing, 0};
    for (uint32_t i = 0; i < count; i++) {
        const ClvFourInts at = bins_of(&items[i], centres.min, scale);
        for (int axis = 0; axis < 3; axis++)
            bins[axis][at[axis]] = merge(bins[axis][at[axis]], (Bin){items[i].bounds, 1});
    }

    float best = HUGE_VALF;
    int best_axis = 0, best_border = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int border = sweep(bins[axis], n_bins, &best);
        best_axis = border ? axis : best_axis;
        best_border = border ?: best_border;
    }
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Item item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += bins_of(&item, centres.min, scale)[best_axis] < best_border;
    }
    return below > 0 ? below : count / 2;
}

static ClvFour to_local(ClvVec3 point, ClvVec3 centre, double scale)
{
    const ClvVec3 local = clv_scale(clv_sub(point, centre), scale);
    return (ClvFour){(float)local.x, (float)local.y, (float)local.z};
}

void clv_hierarchy_build(ClvHierarchy *hierarchy, const ClvBox *boxes, uint32_t count,
                         uint32_t max_depth, uint32_t leaf_size, ClvJob *job)
{
    ClvBox all = clv_box_empty();
    for (uint32_t i = 0; i < count; i++)
        all = clv_box_is_empty(boxes[i]) ? all : clv_box_union(all, boxes[i]);
    const ClvVec3 centre = clv_box_centre(all);
    const double scale = 1 / MAX(clv_box_extent(all), 1e-100);
    CLV_AUTO_ARRAY CLV_ARRAY(Item) items = {};
    for (uint32_t i = 0; i < count; i++)
        if (!clv_box_is_empty(boxes[i]))
            clv_array_push(&items, {{to_local(boxes[i].min, centre, scale),
                                     to_local(boxes[i].max, centre, scale)},
                                    i});

    CLV_AUTO_ARRAY CLV_ARRAY(Pending) pending = {};
    if (items.count > 0)
        clv_array_push(&pending, {0, items.count, CLV_NO_NODE});
    while (pending.count > 0 && !clv_job_cancelled(job)) {
        const Pending list = clv_array_pop(&pending);
        const uint32_t number = clv_hierarchy_add_node(hierarchy, list.parent, clv_box_empty());
        ClvBoxNode *node = &hierarchy->nodes.at[number];
        if (list.count > leaf_size && node->depth + 1 < max_depth) {
            const uint32_t below = list.count > 2 && node->depth < HEURISTIC_DEPTH
                                       ? partition(items.at + list.first, list.count)
                                       : list.count / 2;
            clv_array_push(&pending, {list.first + below, list.count - below, number});
            clv_array_push(&pending, {list.first, below, number});
            continue;
        }
        for (uint32_t i = list.first; i < list.first + list.count; i++) {
            node->box = clv_box_union(node->box, boxes[items.at[i].number]);
            clv_hierarchy_add_items(hierarchy, &items.at[i].number, 1);
        }
        clv_job_report(job, (double)list.first / items.count);
    }
    clv_hierarchy_finish(hierarchy);
}

ClvBvh *clv_bvh_build(const ClvBox *boxes, uint32_t count)
{
    ClvBvh *bvh = g_new0(ClvBvh, 1);
    bvh->boxes = g_memdup2(boxes, count * sizeof *boxes);
    clv_hierarchy_build(&bvh->hierarchy, boxes, count, UINT32_MAX, QUERY_LEAF_SIZE, nullptr);
    return bvh;
}

void clv_bvh_free(ClvBvh *bvh)
{
    if (!bvh)
        return;
    clv_hierarchy_clear(&bvh->hierarchy);
    g_free(bvh->boxes);
    g_free(bvh);
}

void clv_bvh_query_box(const ClvBvh *bvh, ClvBox box, ClvIndices *found)
{
    uint32_t kept = found->count;
    clv_hierarchy_query(&bvh->hierarchy, box, found);
    for (uint32_t i = kept; i < found->count; i++)
        if (clv_box_overlaps(bvh->boxes[found->at[i]], box))
            found->at[kept++] = found->at[i];
    found->count = kept;
}
