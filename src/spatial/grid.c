/* The uniform grid: cubic cells, each with a list of the faces that may touch it. */
#include "spatial/structure.h"

constexpr int CELLS_PER_FACE = 8;
/* The faces' bounds may cover this many cells in all; a finer grid is made coarser. */
constexpr int BASE_BUDGET = 2000000;
constexpr int BUDGET_PER_FACE = 16;

typedef struct {
    int low[3], high[3];
} Range;

static double lay_out(ClvIndex *index, int resolution)
{
    ClvGrid *grid = &index->grid;
    const ClvBox space = clv_box_grow(index->tree.bounds, 2 * index->reach);
    grid->corner = space.min;
    grid->side = clv_box_extent(space) / resolution;
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] =
            CLAMP((int)ceil(clv_box_size(space).at[axis] / grid->side), 1, resolution);
    return (double)grid->size[0] * grid->size[1] * grid->size[2];
}

static Range range_of(const ClvIndex *index, uint32_t face)
{
    const ClvBox box = clv_box_grow(index->boxes[face], index->reach);
    Range range;
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = clv_grid_locate(&index->grid, axis, box.min.at[axis]);
        range.high[axis] = clv_grid_locate(&index->grid, axis, box.max.at[axis]);
    }
    return range;
}

static bool fits_budget(const ClvIndex *index)
{
    double left = BASE_BUDGET + (double)BUDGET_PER_FACE * index->faces->list.count;
    for (uint32_t face = 0; face < index->faces->list.count && left >= 0; face++) {
        const Range range = range_of(index, face);
        left -= (range.high[0] - range.low[0] + 1) * (range.high[1] - range.low[1] + 1) *
                (range.high[2] - range.low[2] + 1);
    }
    return left >= 0;
}

static int choose_resolution(ClvIndex *index)
{
    int resolution = MIN(index->settings.resolution, CLV_MAX_GRID_RESOLUTION);
    if (resolution <= 0) {
        resolution = 1;
        while (resolution < CLV_MAX_GRID_RESOLUTION &&
               lay_out(index, resolution) < (double)CELLS_PER_FACE * index->faces->list.count)
            resolution++;
    }
    for (;; resolution = resolution * 3 / 4) {
        lay_out(index, resolution);
        if (fits_budget(index))
            return resolution;
    }
}

/* Counts each cell's faces; or, given the list, files them backward from each cell's end. */
static void file_faces(ClvIndex *index, uint32_t *items, const ClvJob *job)
{
    ClvGrid *grid = &index->grid;
    for (uint32_t face = index->faces->list.count; face-- > 0 && !clv_job_cancelled(job);) {
        const Range range = range_of(index, face);
        int cell[3];
        for (cell[2] = range.low[2]; cell[2] <= range.high[2]; cell[2]++)
            for (cell[1] = range.low[1]; cell[1] <= range.high[1]; cell[1]++)
                for (cell[0] = range.low[0]; cell[0] <= range.high[0]; cell[0]++) {
                    if (!clv_plane_meets_box(index->faces->list.at[face].plane,
                                             clv_grid_box(grid, cell), index->reach))
                        continue;
                    uint32_t *start = &grid->starts[clv_grid_number(grid, cell)];
                    if (items)
                        items[--*start] = face;
                    else
                        ++*start;
                }
    }
}

/* Layers and rows keep each node's list of children short enough to show. */
static void make_nodes(ClvIndex *index, const uint32_t *items)
{
    const ClvGrid *grid = &index->grid;
    ClvHierarchy *hierarchy = &index->hierarchy;
    const uint32_t root = clv_hierarchy_add_node(hierarchy, CLV_NO_NODE, clv_box_empty());
    int cell[3];
    for (cell[2] = 0; cell[2] < grid->size[2]; cell[2]++) {
        uint32_t layer = 0;
        for (cell[1] = 0; cell[1] < grid->size[1]; cell[1]++) {
            uint32_t row = 0;
            for (cell[0] = 0; cell[0] < grid->size[0]; cell[0]++) {
                const uint32_t *run = grid->starts + clv_grid_number(grid, cell);
                if (run[0] == run[1])
                    continue;
                layer = layer ?: clv_hierarchy_add_node(hierarchy, root, clv_box_empty());
                row = row ?: clv_hierarchy_add_node(hierarchy, layer, clv_box_empty());
                clv_hierarchy_add_node(hierarchy, row, clv_grid_box(grid, cell));
                clv_hierarchy_add_items(hierarchy, items + run[0], run[1] - run[0]);
            }
        }
    }
    clv_hierarchy_finish(hierarchy);
}

bool clv_build_grid(ClvIndex *index, ClvJob *job, GError **error)
{
    index->walk = CLV_WALK_CELLS;
    if (index->faces->list.count == 0)
        return true;
    ClvGrid *grid = &index->grid;
    index->settings.resolution = choose_resolution(index);
    const size_t n_cells = (size_t)grid->size[0] * grid->size[1] * grid->size[2];
    grid->starts = g_new0(uint32_t, n_cells + 1);
    index->bytes = (n_cells + 1) * sizeof(uint32_t);
    file_faces(index, nullptr, job);
    for (size_t i = 1; i <= n_cells; i++)
        grid->starts[i] += grid->starts[i - 1];
    g_autofree uint32_t *items = g_new(uint32_t, grid->starts[n_cells] + 1);
    file_faces(index, items, job);
    if (!clv_job_check(job, error))
        return false;
    make_nodes(index, items);
    return true;
}
