/* Collapses the binary BVH into wide nodes, choosing those with the least area in all. */
#include "spatial/wide.h"

constexpr int OCTANTS = 8;
/* In extents: several times what the kernel's few float operations can lose. */
constexpr double ROUNDING = 0x1p-20;

/* A binary subtree that gets `count` lanes, and for each octant its first place in the order. */
typedef struct {
    uint32_t node, lane, count;
    uint8_t ranks[OCTANTS];
} Share;

typedef struct {
    uint32_t node;
    uint32_t waiting; /* the most children that its ancestors leave on a ray's stack */
} Pending;

typedef struct {
    const ClvIndex *index;
    const ClvBoxNode *nodes;
    ClvWide *wide;
    uint32_t lanes;
    size_t *starts; /* of each binary node's costs */
    float *costs;   /* [k − 1] is the least area of the wide nodes below, given k lanes */
    CLV_ARRAY(Pending) pending; /* one for each wide node, in their order */
    ClvIndices words;
    uint32_t n_quads;
} Collapse;

static uint32_t usable_lanes(const Collapse *collapse, uint32_t node)
{
    return MIN((collapse->nodes[node].end - node + 1) / 2, collapse->lanes);
}

/* How many of the lanes the first child should get. */
static uint32_t best_share(const Collapse *collapse, uint32_t node, uint32_t lanes, float *cost)
{
    const uint32_t first = node + 1, second = collapse->nodes[first].end;
    const float *a = collapse->costs + collapse->starts[first];
    const float *b = collapse->costs + collapse->starts[second];
    uint32_t best = 0;
    *cost = HUGE_VALF;
    for (uint32_t share = lanes - MIN(lanes - 1, usable_lanes(collapse, second));
         share < lanes && share <= usable_lanes(collapse, first); share++) {
        const float sum = a[share - 1] + b[lanes - share - 1];
        best = sum < *cost ? share : best;
        *cost = MIN(sum, *cost);
    }
    return best;
}

static void find_costs(Collapse *collapse)
{
    const uint32_t n_nodes = collapse->index->hierarchy.nodes.count;
    const double scale = collapse->wide->scale;
    collapse->starts = g_new0(size_t, n_nodes + 1);
    for (uint32_t node = 0; node < n_nodes; node++)
        collapse->starts[node + 1] = collapse->starts[node] + usable_lanes(collapse, node);
    collapse->costs = g_new0(float, collapse->starts[n_nodes]);
    for (uint32_t node = n_nodes; node-- > 0;) {
        float *costs = collapse->costs + collapse->starts[node];
        const uint32_t lanes = usable_lanes(collapse, node);
        for (uint32_t k = 2; k <= lanes; k++)
            best_share(collapse, node, k, &costs[k - 1]);
        const ClvBox box = clv_box_grow(collapse->nodes[node].box, collapse->index->reach);
        if (lanes > 1)
            costs[0] = costs[lanes - 1] + (float)(clv_box_half_area(box) * scale * scale);
    }
}

static ClvVec3 to_local(const ClvWide *wide, ClvVec3 point)
{
    return clv_scale(clv_sub(point, wide->centre), wide->scale);
}

static bool is_convex(const ClvVec3 corners[4], ClvVec3 normal)
{
    for (int i = 0; i < 4; i++)
        if (clv_dot(normal, clv_cross(clv_sub(corners[(i + 1) % 4], corners[i]),
                                      clv_sub(corners[(i + 2) % 4], corners[i]))) <= 0)
            return false;
    return true;
}

/* Cuts the face into a fan of quads, and gives how many; `quads` may be null. A triangle's fourth
 * corner is the middle of its last edge. */
static uint32_t make_quads(const Collapse *collapse, uint32_t face, ClvQuad *quads)
{
    const ClvWinding winding = clv_polygons_winding(collapse->index->faces, face);
    const ClvPlane plane = collapse->index->faces->list.at[face].plane;
    uint32_t count = 0;
    for (uint32_t i = 1; i + 1 < winding.count; count++) {
        ClvVec3 corners[4] = {winding.points[0], winding.points[i], winding.points[i + 1],
                              winding.points[MIN(i + 2, winding.count - 1)]};
        const bool whole = i + 2 < winding.count && is_convex(corners, plane.normal);
        i += whole ? 2 : 1;
        if (!quads)
            continue;
        for (int k = 0; k < 4; k++)
            corners[k] = to_local(collapse->wide, corners[k]);
        if (!whole)
            corners[3] = clv_lerp(corners[2], corners[0], 0.5);
        quads[count] = (ClvQuad){.face = face, .more = 1, .plane = plane};
        for (int k = 0; k < 12; k++)
            quads[count].corners[k / 4][k % 4] = (float)corners[k % 4].at[k / 4];
    }
    return count;
}

static uint32_t add_leaf(Collapse *collapse, const ClvBoxNode *leaf)
{
    const uint32_t first = collapse->n_quads;
    for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++)
        collapse->n_quads += make_quads(collapse, collapse->index->hierarchy.items.at[i],
                                        collapse->wide->quads + collapse->n_quads);
    collapse->wide->quads[collapse->n_quads - 1].more = 0;
    return 2 * first + 1;
}

static void set_bounds(const Collapse *collapse, uint32_t *words, uint32_t lane, ClvBox box)
{
    for (int i = 0; i < 6; i++) {
        const float value = (float)(i % 2 ? box.max : box.min).at[i / 2];
        memcpy(&words[(CLV_WIDE_BOUNDS + i) * collapse->lanes + lane], &value, sizeof value);
    }
}

static void fill_lane(Collapse *collapse, uint32_t *words, const Share *share, uint32_t waiting)
{
    const ClvBoxNode *node = &collapse->nodes[share->node];
    const ClvWide *wide = collapse->wide;
    const ClvBox local = {to_local(wide, node->box.min), to_local(wide, node->box.max)};
    set_bounds(collapse, words, share->lane,
               clv_box_grow(local, ROUNDING + collapse->index->margin * wide->scale));
    words[CLV_WIDE_CHILDREN * collapse->lanes + share->lane] =
        node->count > 0 ? add_leaf(collapse, node) : 2 * collapse->pending.count;
    if (node->count == 0)
        clv_array_push(&collapse->pending, {share->node, waiting});
    for (int octant = 0; octant < OCTANTS; octant++)
        words[CLV_WIDE_ORDERS * collapse->lanes + share->ranks[octant]] |= share->lane
                                                                           << 4 * octant;
}

/* The children are ordered along the axis on which they overlap least. */
static void divide_share(const Collapse *collapse, Share share, Share halves[2])
{
    float cost;
    const uint32_t count = best_share(collapse, share.node, share.count, &cost);
    halves[0] = halves[1] = share;
    halves[0].node = share.node + 1;
    halves[0].count = count;
    halves[1].node = collapse->nodes[share.node + 1].end;
    halves[1].count = share.count - count;
    halves[1].lane += count;
    const ClvBox a = collapse->nodes[halves[0].node].box, b = collapse->nodes[halves[1].node].box;
    ClvVec3 apart = clv_sub(clv_box_centre(b), clv_box_centre(a));
    for (int axis = 0; axis < 3; axis++)
        apart.at[axis] /=
            clv_box_size(a).at[axis] + clv_box_size(b).at[axis] + collapse->index->reach;
    const int axis = clv_major_axis(apart);
    for (int octant = 0; octant < OCTANTS; octant++) {
        const int nearer = (octant >> axis & 1) == (apart.at[axis] > 0);
        halves[nearer].ranks[octant] += halves[!nearer].count;
    }
}

static void make_node(Collapse *collapse, Pending pending)
{
    const uint32_t lanes = collapse->lanes, used = usable_lanes(collapse, pending.node);
    uint32_t *words = clv_array_extend(&collapse->words, CLV_WIDE_VECTORS * lanes);
    memset(words, 0, sizeof *words * CLV_WIDE_VECTORS * lanes);
    for (uint32_t lane = used; lane < lanes; lane++) {
        set_bounds(collapse, words, lane, (ClvBox){clv_vec3(8, 8, 8), clv_vec3(-8, -8, -8)});
        words[CLV_WIDE_ORDERS * lanes + lane] = lane * 0x11111111U;
    }
    collapse->wide->stack_size = MAX(collapse->wide->stack_size, pending.waiting + used);
    Share shares[CLV_WIDE_MAX_LANES] = {{.node = pending.node, .count = used}};
    for (int top = 1; top > 0;) {
        const Share share = shares[--top];
        if (share.count == 1) {
            fill_lane(collapse, words, &share, pending.waiting + used - 1);
        } else {
            divide_share(collapse, share, &shares[top]);
            top += 2;
        }
    }
}

ClvWide *clv_wide_build(const ClvIndex *index)
{
    ClvWide *wide = g_new(ClvWide, 1);
    const double scale = 1 / (clv_box_extent(index->tree.bounds) + index->reach);
    *wide = (ClvWide){
        .index = index,
        .cast = CLV_PICK_KERNEL(clv_wide_cast),
        .cast_many = CLV_PICK_KERNEL(clv_wide_cast_many),
        .centre = clv_box_centre(index->tree.bounds),
        .scale = scale,
        .doubt = (float)(ROUNDING + 2 * index->margin * scale),
    };
    Collapse collapse = {index, index->hierarchy.nodes.at, wide, .lanes = 4U << clv_simd_best()};
    size_t n_quads = 0;
    CLV_EACH(face, &index->hierarchy.items)
        n_quads += make_quads(&collapse, *face, nullptr);
    wide->quads = g_aligned_alloc(n_quads, sizeof(ClvQuad), 64);
    find_costs(&collapse);
    clv_array_push(&collapse.pending, {0, 0});
    for (uint32_t i = 0; i < collapse.pending.count; i++)
        make_node(&collapse, collapse.pending.at[i]);

    const size_t node_bytes = collapse.words.count * sizeof(uint32_t);
    wide->nodes = memcpy(g_aligned_alloc(node_bytes, 1, 64), collapse.words.at, node_bytes);
    wide->bytes = node_bytes + n_quads * sizeof(ClvQuad);
    g_free(collapse.starts);
    g_free(collapse.costs);
    clv_array_clear(&collapse.pending);
    clv_array_clear(&collapse.words);
    return wide;
}

void clv_wide_free(ClvWide *wide)
{
    if (!wide)
        return;
    g_aligned_free(wide->nodes);
    g_aligned_free(wide->quads);
    g_free(wide);
}
