/* What an index is made of, and what counts as a hit. Private to src/spatial. */
#pragma once

#include "spatial/hierarchy.h"
#include "spatial/index.h"

/* How a ray finds its way through the nodes. */
typedef enum {
    CLV_WALK_BOXES,
    CLV_WALK_SPHERES,
    CLV_WALK_PLANES,
    CLV_WALK_CELLS,
} ClvWalk;

/* A node's plane. A leaf's is all zero, so that every point is on it. */
typedef struct {
    ClvPlane plane;
    uint32_t children[2]; /* by ClvChild */
} ClvFork;

typedef struct {
    int size[3];
    ClvVec3 corner;
    double side;
    uint32_t *starts; /* cell i has the items from starts[i] to starts[i + 1]; X varies fastest */
} ClvGrid;

typedef struct ClvWide ClvWide;

struct ClvIndex {
    ClvTree tree;
    ClvIndexSettings settings;
    const ClvPolygons *faces;
    ClvBox *boxes; /* the faces' bounds */
    double margin; /* a ray that meets a face's plane this near the face hits it */
    double reach;  /* how far a hit may be outside a node that holds its face */
    ClvHierarchy hierarchy;
    ClvWalk walk;
    ClvSphere *spheres;       /* by node */
    CLV_ARRAY(ClvFork) forks; /* by node */
    ClvGrid grid;
    ClvBsp *bsp;
    ClvWide *wide;
    size_t bytes;
};

bool clv_build_kd(ClvIndex *index, ClvJob *job, GError **error);
bool clv_build_grid(ClvIndex *index, ClvJob *job, GError **error);
bool clv_build_octree(ClvIndex *index, ClvJob *job, GError **error);

extern const ClvTreeKind clv_index_tree_kind;

/* clv_index_cast() without the wide BVH. `number` is for the filter. */
ClvFaceHit clv_index_walk(const ClvIndex *index, const ClvRay *ray, uint32_t number,
                          const ClvRayQuery *query);

/* Whether the ray's line, which meets the face's plane at `t`, goes through the face. */
bool clv_ray_pierces(const ClvIndex *index, const ClvRay *ray, uint32_t face, double t);

constexpr ClvFaceHit CLV_MISS = {HUGE_VAL, CLV_NO_FACE};

/* Infinite or not a number for a ray along the plane. */
static inline double clv_ray_meets_plane(const ClvRay *ray, ClvPlane plane)
{
    return -clv_plane_distance(plane, ray->origin) / clv_dot(plane.normal, ray->direction);
}

/* Whether `hit` is on the ray and beats `best`. `tie` is the tolerance as a difference in t.
 * It has no branches, because no processor could predict them. */
static inline bool clv_hit_beats(const ClvRay *ray, ClvFaceHit hit, ClvFaceHit best, double tie)
{
    const int on_ray = (int)(hit.t >= ray->from) & (int)(hit.t < ray->to);
    const int later = (int)(hit.t <= best.t + tie) & (int)(hit.face > best.face);
    return on_ray & ((int)(hit.t < best.t - tie) | later);
}

/* Whether the point at `t` is within reach of the face's bounds. Nearly all misses fail this, and
 * so do rays in the face's plane, whose `t` is only rounding. */
static inline bool clv_ray_nears(const ClvIndex *index, const ClvRay *ray, uint32_t face, double t)
{
    const ClvVec3 point = clv_advance(ray->origin, ray->direction, t);
    const ClvBox *box = &index->boxes[face];
    double gap = 0; /* doubled, by sums that need no branches */
    for (int axis = 0; axis < 3; axis++) {
        const double below = box->min.at[axis] - point.at[axis];
        const double above = point.at[axis] - box->max.at[axis];
        gap += (below + fabs(below)) + (above + fabs(above));
    }
    return gap <= 2 * index->reach;
}

static inline bool clv_plane_meets_box(ClvPlane plane, ClvBox box, double margin)
{
    const ClvVec3 size = clv_box_size(box);
    double reach = margin;
    for (int axis = 0; axis < 3; axis++)
        reach += fabs(plane.normal.at[axis]) * size.at[axis] / 2;
    return fabs(clv_plane_distance(plane, clv_box_centre(box))) <= reach;
}

/* The cell's place along one axis, held within the grid. */
static inline int clv_grid_locate(const ClvGrid *grid, int axis, double coordinate)
{
    const double place = (coordinate - grid->corner.at[axis]) / grid->side;
    return place > 0 ? (int)MIN(place, grid->size[axis] - 1) : 0;
}

static inline uint32_t clv_grid_number(const ClvGrid *grid, const int cell[3])
{
    return (cell[2] * grid->size[1] + cell[1]) * grid->size[0] + cell[0];
}

static inline ClvBox clv_grid_box(const ClvGrid *grid, const int cell[3])
{
    const ClvVec3 min = clv_advance(grid->corner, clv_vec3(cell[0], cell[1], cell[2]), grid->side);
    return (ClvBox){min, clv_advance(min, clv_vec3(1, 1, 1), grid->side)};
}
