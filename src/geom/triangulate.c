#include "geom/triangulate.h"

typedef struct {
    ClvVec2 point;
    uint32_t before, after;
    bool clipped;
} Corner;

static double turn_at(const Corner *corners, uint32_t i)
{
    return clv_turn2(corners[corners[i].before].point, corners[i].point,
                     corners[corners[i].after].point);
}

/* Only a corner that caves in can be the first to poke into an ear. */
static bool is_ear(const Corner *corners, const ClvIndices *reflex, uint32_t tip)
{
    const ClvVec2 a = corners[corners[tip].before].point, b = corners[tip].point;
    const ClvVec2 c = corners[corners[tip].after].point;
    const double turn = clv_turn2(a, b, c);
    if (turn <= 0)
        return turn == 0 && clv_dot2(clv_sub2(b, a), clv_sub2(c, b)) <= 0;
    CLV_EACH(i, reflex) {
        const ClvVec2 p = corners[*i].point;
        if (!corners[*i].clipped && clv_turn2(c, a, p) >= 0 && clv_turn2(a, b, p) >= 0 &&
            clv_turn2(b, c, p) >= 0 && !clv_equal2(p, a) && !clv_equal2(p, b) && !clv_equal2(p, c))
            return false;
    }
    return true;
}

static void flatten(ClvWinding winding, Corner *corners)
{
    const ClvVec3 normal = clv_winding_area_vector(winding);
    const int axis = clv_major_axis(normal);
    const double mirror = normal.at[axis] < 0 ? -1 : 1;
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 point = clv_sub(winding.points[i], winding.points[0]);
        corners[i] = (Corner){
            .point = {point.at[(axis + 1) % 3] * mirror, point.at[(axis + 2) % 3]},
            .before = clv_previous_corner(i, winding.count),
            .after = clv_next_corner(i, winding.count),
        };
    }
}

void clv_triangulate(ClvWinding winding, ClvIndices *triangles)
{
    if (winding.count < 3)
        return;
    g_autofree Corner *corners = g_new0(Corner, winding.count);
    CLV_AUTO_ARRAY ClvIndices reflex = {};
    flatten(winding, corners);
    for (uint32_t i = 0; i < winding.count; i++)
        if (turn_at(corners, i) <= 0)
            clv_array_push(&reflex, i);

    /* Starting at corner 1 splits a quad along 0–2, as other programs do. */
    uint32_t tip = 1, tried = 0;
    bool tangled = false;
    for (uint32_t left = winding.count; left >= 3;) {
        Corner *corner = &corners[tip];
        /* A polygon that crosses itself can run out of ears; a fan finishes it. */
        tangled |= tried > left;
        if (left == 3 || tangled || is_ear(corners, &reflex, tip)) {
            const uint32_t triangle[3] = {corner->before, tip, corner->after};
            clv_array_append(triangles, triangle, 3);
            corners[corner->before].after = corner->after;
            corners[corner->after].before = corner->before;
            corner->clipped = true;
            left--;
            tried = 0;
        }
        tip = corner->after;
        tried++;
    }
}
