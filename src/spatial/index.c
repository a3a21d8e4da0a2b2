/* The table of indexes, the builders that need only a few lines, and the queries' front door. */
#include "spatial/filing.h"
#include "spatial/wide.h"

/* A slanting ray meets a bent face's plane far from where it meets the face. This many times the
 * bend covers all but rays within two degrees of the plane. */
constexpr int REACH_IN_BENDS = 32;

static void build_hierarchy(ClvIndex *index, ClvJob *job)
{
    clv_hierarchy_build(&index->hierarchy, index->boxes, index->faces->list.count,
                        index->settings.depth, index->settings.leaf_size, job);
}

static bool build_bvh(ClvIndex *index, ClvJob *job, GError **error)
{
    build_hierarchy(index, job);
    if (!clv_job_check(job, error))
        return false;
    if (index->hierarchy.nodes.count > 0) {
        index->wide = clv_wide_build(index);
        index->bytes = index->wide->bytes;
    }
    return true;
}

/* Each sphere is about its box's centre, and just holds the corners of the faces below it. */
static bool build_spheres(ClvIndex *index, ClvJob *job, GError **error)
{
    build_hierarchy(index, job);
    const ClvHierarchy *hierarchy = &index->hierarchy;
    index->walk = CLV_WALK_SPHERES;
    index->spheres = g_new(ClvSphere, hierarchy->nodes.count);
    for (uint32_t i = 0; i < hierarchy->nodes.count && !clv_job_cancelled(job); i++) {
        const ClvBoxNode *node = &hierarchy->nodes.at[i],
                         *last = &hierarchy->nodes.at[node->end - 1];
        const ClvVec3 centre = clv_box_centre(node->box);
        double squared = 0;
        for (uint32_t item = node->first; item < last->first + last->count; item++) {
            const ClvWinding face = clv_polygons_winding(index->faces, hierarchy->items.at[item]);
            for (uint32_t k = 0; k < face.count; k++) {
                const ClvVec3 out = clv_sub(face.points[k], centre);
                squared = MAX(squared, clv_dot(out, out));
            }
        }
        index->spheres[i] = (ClvSphere){centre, sqrt(squared)};
    }
    index->bytes = hierarchy->nodes.count * sizeof(ClvSphere);
    return clv_job_check(job, error);
}

static bool build_bsp(ClvIndex *index, ClvJob *job, GError **error)
{
    const ClvBsp *bsp = index->bsp =
        clv_bsp_build(index->faces, index->tree.tolerance, &index->settings.bsp, job, error);
    index->walk = CLV_WALK_PLANES;
    for (uint32_t i = 0; bsp && i < bsp->tree.n_nodes; i++) {
        const ClvBspNode *node = &bsp->nodes[i];
        clv_hierarchy_add_node(&index->hierarchy, node->parent, clv_bsp_node_bounds(bsp, i));
        for (uint32_t k = 0; k < node->n_fragments; k++)
            clv_hierarchy_add_items(&index->hierarchy,
                                    &bsp->fragments[node->first_fragment + k].face, 1);
        clv_array_push(&index->forks, {node->plane, {node->children[0], node->children[1]}});
    }
    clv_hierarchy_finish(&index->hierarchy);
    return bsp != nullptr;
}

static bool build_list(ClvIndex *index, ClvJob *job, GError **error)
{
    if (index->faces->list.count > 0)
        clv_hierarchy_add_node(&index->hierarchy, CLV_NO_NODE, index->tree.bounds);
    for (uint32_t face = 0; face < index->faces->list.count; face++)
        clv_hierarchy_add_items(&index->hierarchy, &face, 1);
    return clv_job_check(job, error);
}

const ClvIndexKind clv_indexes[CLV_N_INDEXES] = {
    [CLV_INDEX_BVH] = {"bvh", N_("BVH"), 64, 1, false, build_bvh},
    [CLV_INDEX_SPHERE_TREE] = {"sphere-tree", N_("Sphere Tree"), 64, 4, false, build_spheres},
    [CLV_INDEX_KD] = {"kd", N_("K-d Tree by Cost"), 40, 2, false, clv_build_kd},
    [CLV_INDEX_KD_MEDIAN] = {"kd-median", N_("K-d Tree by Medians"), 24, 12, false, clv_build_kd},
    [CLV_INDEX_GRID] = {"grid", N_("Uniform Grid"), 0, 0, true, clv_build_grid},
    [CLV_INDEX_OCTREE] = {"octree", N_("Octree"), 20, 8, false, clv_build_octree},
    [CLV_INDEX_LOOSE_OCTREE] = {"loose-octree", N_("Loose Octree"), 20, 8, false, clv_build_octree},
    [CLV_INDEX_QUADTREE] = {"quadtree", N_("Quadtree"), 20, 8, false, clv_build_octree},
    [CLV_INDEX_LOOSE_QUADTREE] = {"loose-quadtree", N_("Loose Quadtree"), 20, 8, false,
                                  clv_build_octree},
    [CLV_INDEX_BSP] = {"bsp", N_("BSP Tree, for Rays"), 0, 0, false, build_bsp},
    [CLV_INDEX_BRUTE] = {"brute", N_("Brute Force"), 0, 0, false, build_list},
};

static int choose(int asked, int usual, int most)
{
    return asked > 0 && usual > 0 ? MIN(asked, most) : usual;
}

ClvIndexSettings clv_index_complete_settings(const ClvIndexSettings *settings)
{
    const ClvIndexKind *kind = &clv_indexes[settings->type];
    ClvIndexSettings complete = *settings;
    complete.depth = choose(settings->depth, kind->depth, CLV_MAX_INDEX_DEPTH);
    complete.leaf_size = choose(settings->leaf_size, kind->leaf_size, CLV_MAX_LEAF_SIZE);
    return complete;
}

static void measure_faces(ClvIndex *index)
{
    double bend = 0;
    index->boxes = g_new(ClvBox, index->faces->list.count);
    for (uint32_t face = 0; face < index->faces->list.count; face++) {
        const ClvWinding winding = clv_polygons_winding(index->faces, face);
        for (uint32_t i = 0; i < winding.count; i++)
            bend =
                MAX(bend,
                    fabs(clv_plane_distance(index->faces->list.at[face].plane, winding.points[i])));
        index->boxes[face] = clv_winding_bounds(winding);
        index->tree.bounds = clv_box_union(index->tree.bounds, index->boxes[face]);
    }
    /* The margin closes T-junctions, even where coordinates are so large that doubles are coarse.
     */
    const double farthest = clv_box_extent(clv_box_add(index->tree.bounds, clv_vec3(0, 0, 0)));
    index->margin = MAX(index->tree.tolerance / 16, farthest * 0x1p-50);
    index->reach = index->margin + 2 * index->tree.tolerance + REACH_IN_BENDS * bend;
}

ClvIndex *clv_index_build(const ClvPolygons *faces, double tolerance,
                          const ClvIndexSettings *settings, ClvJob *job, GError **error)
{
    const ClvIndexKind *kind = &clv_indexes[settings->type];
    g_autoptr(ClvIndex) index = g_new(ClvIndex, 1);
    *index = (ClvIndex){
        .tree = {.kind = &clv_index_tree_kind, .bounds = clv_box_empty(), .tolerance = tolerance},
        .settings = clv_index_complete_settings(settings),
        .faces = faces,
    };
    clv_job_begin_stage(job, _("Building the index"));
    measure_faces(index);
    if (!kind->build(index, job, error))
        return nullptr;

    const ClvHierarchy *hierarchy = &index->hierarchy;
    index->tree.n_nodes = hierarchy->nodes.count;
    index->tree.n_fragments = hierarchy->items.count;
    index->tree.depth = hierarchy->depth;
    if (!index->wide)
        index->bytes +=
            hierarchy->items.count * sizeof(uint32_t) + index->forks.count * sizeof(ClvFork) +
            (index->walk == CLV_WALK_CELLS ? 0 : hierarchy->nodes.count * sizeof(ClvBoxNode));
    return g_steal_pointer(&index);
}

void clv_index_free(ClvIndex *index)
{
    if (!index)
        return;
    clv_hierarchy_clear(&index->hierarchy);
    clv_array_clear(&index->forks);
    clv_bsp_free(index->bsp);
    clv_wide_free(index->wide);
    g_free(index->grid.starts);
    g_free(index->spheres);
    g_free(index->boxes);
    g_free(index);
}

const ClvIndexSettings *clv_index_settings(const ClvIndex *index)
{
    return &index->settings;
}

size_t clv_index_bytes(const ClvIndex *index)
{
    return index->bytes;
}

ClvFaceHit clv_index_cast(const ClvIndex *index, const ClvRay *ray, const ClvRayQuery *query)
{
    return index->wide ? index->wide->cast(index->wide, ray, query)
                       : clv_index_walk(index, ray, 0, query);
}

void clv_index_cast_many(const ClvIndex *index, const ClvRay *rays, uint32_t count,
                         const ClvRayQuery *query, ClvFaceHit *hits)
{
    if (index->wide)
        index->wide->cast_many(index->wide, rays, count, query, hits);
    else
        for (uint32_t i = 0; i < count; i++)
            hits[i] = clv_index_walk(index, &rays[i], i, query);
}

void clv_index_query_box(const ClvIndex *index, ClvBox box, ClvIndices *faces)
{
    CLV_AUTO_ARRAY ClvIndices near = {};
    clv_hierarchy_query(&index->hierarchy, clv_box_grow(box, index->reach), &near);
    clv_array_sort(&near, clv_compare_indices);
    for (uint32_t i = 0; i < near.count; i++) {
        const uint32_t face = near.at[i];
        if ((i == 0 || face != near.at[i - 1]) && clv_box_overlaps(box, index->boxes[face]) &&
            clv_plane_meets_box(index->faces->list.at[face].plane, box, index->tree.tolerance))
            clv_array_push(faces, face);
    }
}
