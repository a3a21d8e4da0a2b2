/* Spatial indexes over faces, behind one interface. All give the same answers, at different costs.
 * A built index is immutable, and any thread may query it.
 *
 * A ray meets a face from either side, and never slips between neighbours. Of faces that it meets
 * within the tolerance of each other, the latest counts as the nearest. */
#pragma once

#include "bsp/query.h"

typedef enum {
    CLV_INDEX_BVH,
    CLV_INDEX_SPHERE_TREE,
    CLV_INDEX_KD,
    CLV_INDEX_KD_MEDIAN,
    CLV_INDEX_GRID,
    CLV_INDEX_OCTREE,
    CLV_INDEX_LOOSE_OCTREE,
    CLV_INDEX_QUADTREE,
    CLV_INDEX_LOOSE_QUADTREE,
    CLV_INDEX_BSP,
    CLV_INDEX_BRUTE,
    CLV_N_INDEXES,
} ClvIndexType;

constexpr int CLV_MAX_INDEX_DEPTH = 64;
constexpr int CLV_MAX_LEAF_SIZE = 1024;
constexpr int CLV_MAX_GRID_RESOLUTION = 256;

/* All zero is the default BVH. A number that is 0 takes the type's default. */
typedef struct {
    ClvIndexType type;
    int depth;      /* the most nodes on a path */
    int leaf_size;  /* a node with no more faces than this is not divided */
    int resolution; /* cells along the grid's longest side */
    ClvBspSettings bsp;
} ClvIndexSettings;

typedef struct ClvIndex ClvIndex;

typedef struct {
    const char *name;     /* on the command line */
    const char *title;    /* for gettext */
    int depth, leaf_size; /* the defaults; 0 where the setting has no meaning */
    bool has_resolution;  /* its default follows the number of faces */
    bool (*build)(ClvIndex *index, ClvJob *job, GError **error); /* for clv_index_build() */
} ClvIndexKind;

extern const ClvIndexKind clv_indexes[CLV_N_INDEXES];

/* `faces` must outlive the index. Fails when cancelled, or when a BSP tree passes its limit. */
ClvIndex *clv_index_build(const ClvPolygons *faces, double tolerance,
                          const ClvIndexSettings *settings, ClvJob *job, GError **error);
void clv_index_free(ClvIndex *index);

/* With the defaults filled in. A grid is made coarser than asked if it would not fit in memory. */
const ClvIndexSettings *clv_index_settings(const ClvIndex *index);

/* The memory that ray queries read, apart from the faces and their bounds. */
size_t clv_index_bytes(const ClvIndex *index);

typedef struct {
    double t;      /* HUGE_VAL for a miss */
    uint32_t face; /* CLV_NO_FACE for a miss */
} ClvFaceHit;

/* Returns false for a hit that the ray should pass through. `ray` is its place in the batch, or 0.
 * Hits come in no order, and may come twice. */
typedef bool ClvFaceFilter(uint32_t ray, ClvFaceHit hit, void *data);

/* All zero, like a null one, asks for the nearest face. */
typedef struct {
    bool any;              /* stop at the first hit found, as a shadow ray may */
    ClvFaceFilter *filter; /* or null */
    void *data;
} ClvRayQuery;

ClvFaceHit clv_index_cast(const ClvIndex *index, const ClvRay *ray, const ClvRayQuery *query);

/* The same for each ray. The BVH interleaves them, which is much faster from a few dozen on. */
void clv_index_cast_many(const ClvIndex *index, const ClvRay *rays, uint32_t count,
                         const ClvRayQuery *query, ClvFaceHit *hits);

/* Appends the faces whose bounds and planes both meet the box, once each and in order. It may
 * leave out such a face if the face itself passes the box by. */
void clv_index_query_box(const ClvIndex *index, ClvBox box, ClvIndices *faces);

/* One thing that a query did. */
typedef struct {
    uint32_t node;   /* of clv_index_tree(); the root for an empty cell of a grid */
    uint32_t face;   /* the one tested, or CLV_NO_FACE for a visit to the node */
    ClvBox box;      /* of the node or the cell */
    double from, to; /* the part of the ray that is in it */
    bool empty_cell;
    bool accepted; /* the face is the best hit so far, at `to` */
} ClvIndexStep;

typedef struct {
    uint64_t steps, tests; /* nodes or cells visited, and faces tested */
    bool records;
    CLV_ARRAY(ClvIndexStep) log; /* only if it records; the owner clears it */
} ClvTraversal;

/* clv_index_cast(), adding its work to `traversal`. A BVH is walked as the binary tree that
 * clv_index_tree() shows, where plain queries test several levels of that tree at once. */
ClvFaceHit clv_index_follow(const ClvIndex *index, const ClvRay *ray, const ClvRayQuery *query,
                            ClvTraversal *traversal);

/* For the inspector; it lasts as long as the index. Fragments are whole faces, except in the BSP
 * tree, and grids and k-d trees list a face in each cell that it touches. A node's bounds are
 * those that rays test. A grid is a root, its layers, their rows and the cells that hold faces. */
const ClvTree *clv_index_tree(const ClvIndex *index);

typedef struct {
    ClvVec3 centre;
    double radius;
} ClvSphere;

/* Null unless the index is a sphere tree. */
const ClvSphere *clv_index_sphere(const ClvIndex *index, uint32_t node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvIndex, clv_index_free)
