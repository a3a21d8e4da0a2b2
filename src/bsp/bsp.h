/* The BSP tree: built from convex polygons, and ignorant of scenes. A polygon of the input is
 * called a face. A built tree is immutable, and any thread may read it. */
#pragma once

#include "base/job.h"
#include "bsp/splitter.h"
#include "geom/polygons.h"
#include "tree/tree.h"

typedef struct {
    ClvPlane plane;
    float min[3], max[3]; /* the subtree's bounds, rounded outward, from the tree's origin */
    uint32_t children[2]; /* by ClvChild; CLV_NO_NODE for a cell */
    uint32_t first_fragment, n_fragments; /* those in the plane, in the order of their faces */
    uint32_t parent, depth;
    uint32_t node_end, fragment_end; /* one past the subtree's last */
    uint32_t splitter;               /* the face that gave the plane, or CLV_NO_FACE */
    uint32_t cuts;
} ClvBspNode;

typedef struct {
    uint32_t face, node;
    uint32_t first, count; /* its run of the tree's points */
} ClvFragment;

typedef struct {
    ClvTree tree;
    const ClvPolygons *faces; /* borrowed */
    ClvBspSettings settings;
    ClvBspNode *nodes;
    ClvFragment *fragments;
    ClvVec3 *points;
    ClvVec3 origin;
    uint32_t cuts;
    uint32_t *face_cuts;       /* how often each face was cut */
    bool *pins_applied;        /* for each of the settings' pins */
    struct ClvWallTree *walls; /* with Walls Only */
} ClvBsp;

/* `faces` must outlive the tree. The result does not depend on the job's thread count.
 * Fails when cancelled, or when the cuts pass the limit. */
ClvBsp *clv_bsp_build(const ClvPolygons *faces, double tolerance, const ClvBspSettings *settings,
                      ClvJob *job, GError **error);
void clv_bsp_free(ClvBsp *bsp);

/* The tree that users see. With Walls Only it is the textbook's 2D tree: it ends where no wall is
 * left, and its cells hold the floors and ceilings, which the whole tree goes on to sort so that
 * it still draws exactly. Fragments, faces and paths are numbered alike in both; nodes are not. */
const ClvTree *clv_bsp_inspected(const ClvBsp *bsp);
uint32_t clv_bsp_node_of(const ClvBsp *bsp, uint32_t inspected_node);

/* The other way; a node inside a cell gives the node that has the cell, or CLV_NO_NODE. */
uint32_t clv_bsp_inspected_node(const ClvBsp *bsp, uint32_t node);

/* Checks the tree against its faces, without the builder's help. The error names the first fault.
 */
bool clv_bsp_validate(const ClvBsp *bsp, GError **error);

static inline ClvWinding clv_bsp_winding(const ClvBsp *bsp, uint32_t fragment)
{
    return (ClvWinding){bsp->points + bsp->fragments[fragment].first,
                        bsp->fragments[fragment].count};
}

/* The plane of the fragment's own face, which may look the other way than its node's. */
static inline ClvPlane clv_bsp_fragment_plane(const ClvBsp *bsp, uint32_t fragment)
{
    return bsp->faces->list.at[bsp->fragments[fragment].face].plane;
}

ClvBox clv_bsp_node_bounds(const ClvBsp *bsp, uint32_t node);

/* Of all fragments. */
double clv_bsp_area(const ClvBsp *bsp);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvBsp, clv_bsp_free)
