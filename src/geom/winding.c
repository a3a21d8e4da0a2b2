#include "geom/winding.h"

/* A winding of up to this many is cut on the stack. */
constexpr int FEW_CORNERS = 64;

ClvVec3 clv_winding_area_vector(ClvWinding winding)
{
    /* Relative to a corner, so that distance from the origin costs no precision. */
    ClvVec3 sum = clv_vec3(0, 0, 0);
    for (uint32_t i = 2; i < winding.count; i++)
        sum = clv_add(sum, clv_cross(clv_sub(winding.points[i - 1], winding.points[0]),
                                     clv_sub(winding.points[i], winding.points[0])));
    return clv_scale(sum, 0.5);
}

double clv_winding_area(ClvWinding winding)
{
    return clv_length(clv_winding_area_vector(winding));
}

ClvVec3 clv_winding_centre(ClvWinding winding)
{
    ClvVec3 sum = clv_vec3(0, 0, 0);
    for (uint32_t i = 1; i < winding.count; i++)
        sum = clv_add(sum, clv_sub(winding.points[i], winding.points[0]));
    return clv_advance(winding.points[0], sum, 1.0 / winding.count);
}

static ClvVec3 edge_after(ClvWinding winding, uint32_t corner)
{
    return clv_sub(winding.points[clv_next_corner(corner, winding.count)], winding.points[corner]);
}

double clv_winding_thickness(ClvWinding winding)
{
    double perimeter = 0;
    for (uint32_t i = 0; i < winding.count; i++)
        perimeter += clv_length(edge_after(winding, i));
    return perimeter > 0 ? 2 * clv_winding_area(winding) / perimeter : 0;
}

bool clv_winding_plane(ClvWinding winding, ClvPlane *plane)
{
    const ClvVec3 area = clv_winding_area_vector(winding);
    double longest = 0;
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 edge = edge_after(winding, i);
        longest = MAX(longest, clv_dot(edge, edge));
    }
    /* Below this ratio of width to length the normal is rounding noise. */
    if (!(clv_length(area) > longest * 1e-11))
        return false;
    *plane = clv_plane_through(winding.points[0], clv_normalize(area));
    return true;
}

/* Whether the corner between two steps along an outline is a dent deeper than the tolerance. */
static bool caves_in(ClvVec3 before, ClvVec3 after, ClvVec3 normal, double tolerance)
{
    const double turn = clv_dot(clv_cross(before, after), normal);
    return turn < 0 &&
           -turn > tolerance * sqrt(MAX(clv_dot(before, before), clv_dot(after, after)));
}

/* A finely divided curve can cave in by a lot, though by too little at any one corner. */
static bool has_wide_dent(ClvWinding winding, ClvVec3 normal, double tolerance)
{
    const ClvVec3 *points = winding.points;
    const uint32_t count = winding.count;
    for (uint32_t stride = 2; 2 * stride < count; stride *= 2)
        for (uint32_t i = 0; i < count; i += stride / 2)
            if (caves_in(clv_sub(points[i], points[(i + count - stride) % count]),
                         clv_sub(points[(i + stride) % count], points[i]), normal, tolerance))
                return true;
    return false;
}

bool clv_winding_is_convex(ClvWinding winding, ClvVec3 normal, double tolerance)
{
    /* A star turns left at every corner too, but its heading reverses more than twice. */
    const int axis = (clv_major_axis(normal) + 1) % 3;
    int reversals = 0;
    double heading = 0;
    ClvVec3 before = clv_vec3(0, 0, 0);
    for (uint32_t i = 0; i < 2 * winding.count; i++) {
        const ClvVec3 edge = edge_after(winding, i < winding.count ? i : i - winding.count);
        if (clv_dot(edge, edge) == 0)
            continue;
        if (caves_in(before, edge, normal, tolerance))
            return false;
        before = edge;
        if (fabs(edge.at[axis]) > tolerance) {
            reversals += i >= winding.count && heading * edge.at[axis] < 0;
            heading = edge.at[axis];
        }
    }
    return reversals <= 2 && !has_wide_dent(winding, normal, tolerance);
}

ClvWinding clv_winding_copy(ClvArena *arena, ClvWinding winding)
{
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, winding.count);
    for (uint32_t i = 0; i < winding.count; i++)
        points[i] = winding.points[i];
    return (ClvWinding){points, winding.count};
}

ClvWinding clv_winding_reverse(ClvArena *arena, ClvWinding winding)
{
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, winding.count);
    for (uint32_t i = 0; i < winding.count; i++)
        points[i] = winding.points[winding.count - 1 - i];
    return (ClvWinding){points, winding.count};
}

/* Always from the front end, so that two windings that share an edge get the very same point. */
static ClvVec3 crossing(ClvPlane plane, ClvVec3 front, ClvVec3 back)
{
    const double ahead = clv_plane_distance(plane, front);
    ClvVec3 point = clv_lerp(front, back, ahead / (ahead - clv_plane_distance(plane, back)));
    for (int axis = 0; axis < 3; axis++)
        if (fabs(plane.normal.at[axis]) == 1 && plane.normal.at[(axis + 1) % 3] == 0 &&
            plane.normal.at[(axis + 2) % 3] == 0)
            point.at[axis] = plane.offset * plane.normal.at[axis];
    return point;
}

/* One Sutherland–Hodgman pass over a winding that spans the plane. */
static void cut(ClvArena *arena, ClvWinding winding, ClvPlane plane, double tolerance,
                ClvWinding *front, ClvWinding *back)
{
    /* Each edge gives each half a corner and a crossing at most. */
    ClvVec3 few[4 * FEW_CORNERS];
    g_autofree ClvVec3 *many =
        winding.count > FEW_CORNERS ? g_new(ClvVec3, 4 * (size_t)winding.count) : nullptr;
    ClvVec3 *const ahead = many ?: few, *const behind = ahead + 2 * (size_t)winding.count;
    uint32_t n_ahead = 0, n_behind = 0;
    ClvSide before = clv_classify_point(plane, winding.points[winding.count - 1], tolerance);
    ClvSide side = clv_classify_point(plane, winding.points[0], tolerance);
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 here = winding.points[i];
        const ClvVec3 next = winding.points[clv_next_corner(i, winding.count)];
        const ClvSide next_side = clv_classify_point(plane, next, tolerance);
        ahead[n_ahead] = behind[n_behind] = here;
        n_ahead += side != CLV_BACK;
        /* A face that nearly lies in the plane can have a row of corners on it. The halves share
         * only the one next to the back, or they would overlap. */
        n_behind += side != CLV_FRONT && (before | side | next_side) & CLV_BACK;
        if ((side | next_side) == CLV_SPANNING)
            ahead[n_ahead++] = behind[n_behind++] =
                side == CLV_FRONT ? crossing(plane, here, next) : crossing(plane, next, here);
        before = side;
        side = next_side;
    }
    if (front)
        *front = clv_winding_copy(arena, (ClvWinding){ahead, n_ahead});
    *back = clv_winding_copy(arena, (ClvWinding){behind, n_behind});
}

ClvSide clv_winding_split(ClvArena *arena, ClvWinding winding, ClvPlane plane, double tolerance,
                          ClvWinding *front, ClvWinding *back)
{
    const ClvSide side = clv_classify_winding(plane, winding, tolerance);
    if (side == CLV_SPANNING) {
        cut(arena, winding, plane, tolerance, front, back);
    } else {
        *front = side == CLV_FRONT ? winding : (ClvWinding){};
        *back = side == CLV_BACK ? winding : (ClvWinding){};
    }
    return side;
}

ClvWinding clv_winding_clip(ClvArena *arena, ClvWinding winding, ClvPlane plane, double tolerance)
{
    const ClvSide side = clv_classify_winding(plane, winding, tolerance);
    if (side == CLV_SPANNING)
        cut(arena, winding, plane, tolerance, nullptr, &winding);
    return side == CLV_FRONT ? (ClvWinding){} : winding;
}

ClvWinding clv_winding_of_plane(ClvArena *arena, ClvPlane plane, ClvBox box)
{
    /* The box's cross-section along the plane's major axis, slid onto the plane. */
    const int w = clv_major_axis(plane.normal), u = (w + 1) % 3, v = (w + 2) % 3;
    ClvVec3 *points = clv_arena_new(arena, ClvVec3, 4);
    for (int i = 0; i < 4; i++) {
        const int corner = plane.normal.at[w] > 0 ? i : 3 - i;
        ClvVec3 point = clv_vec3(0, 0, 0);
        point.at[u] = corner == 1 || corner == 2 ? box.max.at[u] : box.min.at[u];
        point.at[v] = corner >= 2 ? box.max.at[v] : box.min.at[v];
        point.at[w] = -clv_plane_distance(plane, point) / plane.normal.at[w];
        points[i] = point;
    }
    ClvPlane sides[6];
    clv_box_planes(box, sides);
    const ClvWinding winding = clv_winding_clip(arena, (ClvWinding){points, 4}, sides[w], 0);
    return clv_winding_clip(arena, winding, sides[3 + w], 0);
}

bool clv_winding_contains(ClvWinding winding, ClvVec3 normal, ClvVec3 point, double tolerance)
{
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 edge = edge_after(winding, i);
        const double inside = clv_dot(clv_cross(edge, clv_sub(point, winding.points[i])), normal);
        if (inside < 0 && -inside > tolerance * clv_length(edge))
            return false;
    }
    return winding.count > 0;
}
