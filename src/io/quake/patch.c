#include "io/quake/patch.h"

/* Every curve gets as many, so that patches that share an edge meet without a crack. */
constexpr int STEPS = 6;

static bool is_curved(ClvControl a, ClvControl b, ClvControl c)
{
    return clv_distance(clv_lerp(a.point, c.point, 0.5), b.point) > 0.01 ||
           clv_distance2(clv_lerp2(a.uv, c.uv, 0.5), b.uv) > 0.002;
}

/* Where a line of the mesh crosses the grid: `t` of the way through the span from `first`. */
typedef struct {
    uint32_t first;
    double t;
} Stop;

typedef CLV_ARRAY(Stop) Stops;

static void list_stops(ClvBezierGrid grid, bool across, Stops *stops)
{
    const uint32_t length = across ? grid.width : grid.height;
    const uint32_t breadth = across ? grid.height : grid.width;
    const size_t step = across ? 1 : grid.width;
    for (uint32_t first = 0; first + 2 < length; first += 2) {
        int steps = 1;
        for (uint32_t i = 0; i < breadth; i++) {
            const ClvControl *start =
                grid.controls + first * step + (size_t)i * (across ? grid.width : 1);
            if (is_curved(start[0], start[step], start[2 * step]))
                steps = STEPS;
        }
        for (int i = first > 0; i <= steps; i++)
            clv_array_push(stops, {first, (double)i / steps});
    }
}

static ClvControl mix(ClvControl a, ClvControl b, double t)
{
    return t == 1 ? b : (ClvControl){clv_lerp(a.point, b.point, t), clv_lerp2(a.uv, b.uv, t)};
}

static ClvControl curve(const ClvControl controls[3], double t)
{
    return mix(mix(controls[0], controls[1], t), mix(controls[1], controls[2], t), t);
}

static ClvControl evaluate(ClvBezierGrid grid, Stop column, Stop row)
{
    ClvControl rows[3];
    for (uint32_t i = 0; i < 3; i++)
        rows[i] =
            curve(grid.controls + (size_t)(row.first + i) * grid.width + column.first, column.t);
    return curve(rows, row.t);
}

/* An edge of a patch may be a single point. */
static void add_triangle(ClvMesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    const ClvVec3 *points = mesh->points.at;
    if (clv_length(clv_cross(clv_sub(points[b], points[a]), clv_sub(points[c], points[a]))) > 1e-6)
        clv_mesh_add_face(mesh, (const ClvMeshCorner[]){{a, a}, {b, b}, {c, c}}, 3, 0);
}

void clv_patch_tessellate(ClvBezierGrid grid, ClvMesh *mesh)
{
    CLV_AUTO_ARRAY Stops columns = {};
    CLV_AUTO_ARRAY Stops rows = {};
    list_stops(grid, true, &columns);
    list_stops(grid, false, &rows);
    CLV_EACH(row, &rows) {
        CLV_EACH(column, &columns) {
            const ClvControl vertex = evaluate(grid, *column, *row);
            const uint32_t last = mesh->points.count, above = last - columns.count;
            clv_array_push(&mesh->points, vertex.point);
            clv_array_push(&mesh->uvs, vertex.uv);
            if (row > rows.at && column > columns.at) {
                add_triangle(mesh, above - 1, above, last);
                add_triangle(mesh, above - 1, last, last - 1);
            }
        }
    }
}
