/* Which lines the plan draws for walls. */
#include "draw/plan.h"

#include "scene/corners.h"

/* In map units: a face this tall stops a walker, and lower ones are steps and ledges. */
constexpr int WALL_HEIGHT = 40;

typedef struct {
    const ClvWorld *world;
    double low, high, tall, z;
    ClvInk heavy, light;
    ClvOverlay *walls;
    CLV_ARRAY(double) stops;
} Tracer;

static void add_line(const Tracer *tracer, ClvVec2 from, ClvVec2 to, bool solid)
{
    clv_overlay_add_line(tracer->walls, clv_lift(from, tracer->z), clv_lift(to, tracer->z),
                         solid ? tracer->heavy : tracer->light);
}

/* An upright face as its longest line from above. */
static void trace_face(const Tracer *tracer, uint32_t face)
{
    const ClvPolygons *polygons = &tracer->world->surfaces.polygons;
    const ClvVec3 normal = polygons->list.at[face].plane.normal;
    if (fabs(normal.z) > 0.1)
        return;
    const ClvWinding winding = clv_polygons_winding(polygons, face);
    const ClvBox bounds = clv_winding_bounds(winding);
    if (bounds.max.z <= tracer->low || bounds.min.z > tracer->high)
        return;
    ClvVec2 ends[2] = {clv_xy(winding.points[0]), clv_xy(winding.points[0])};
    for (uint32_t i = 1; i < winding.count; i++)
        for (int end = 0; end < 2; end++)
            if (clv_cross2(clv_xy(normal), clv_sub2(clv_xy(winding.points[i]), ends[end])) *
                    (end ? 1 : -1) >
                0)
                ends[end] = clv_xy(winding.points[i]);
    add_line(tracer, ends[0], ends[1], clv_box_size(bounds).z >= tracer->tall);
}

/* Whether air is just outside the room's wall at some height. Only another room can put it there.
 */
static bool is_open(const Tracer *tracer, const ClvObject *room, const ClvObjects *rooms,
                    ClvVec2 outside)
{
    const double bottom = MAX(clv_prism_height(&room->prism, CLV_BOTTOM, outside), tracer->low);
    const double top = MIN(clv_prism_height(&room->prism, CLV_TOP, outside), tracer->high);
    CLV_EACH(other, rooms) {
        const double from = MAX(clv_prism_height(&(*other)->prism, CLV_BOTTOM, outside), bottom);
        const double to = MIN(clv_prism_height(&(*other)->prism, CLV_TOP, outside), top);
        if (to > from &&
            clv_box_overlaps((*other)->bounds,
                             (ClvBox){clv_lift(outside, from), clv_lift(outside, to)}) &&
            clv_outline_contains(&(*other)->prism.outline, outside))
            return true;
    }
    return false;
}

/* Where other rooms' edges meet this one, as fractions of it. */
static void find_stops(Tracer *tracer, ClvSegment edge, const ClvObjects *rooms)
{
    const ClvPlane line = clv_plane_of_edge(edge.from, edge.to);
    const ClvVec2 along = clv_sub2(edge.to, edge.from);
    const double tolerance = tracer->world->surfaces.tolerance;
    tracer->stops.count = 0;
    clv_array_push(&tracer->stops, 0);
    clv_array_push(&tracer->stops, 1);
    CLV_EACH(room, rooms) {
        const ClvOutline *outline = &(*room)->prism.outline;
        for (uint32_t i = 0; i < outline->corners.count; i++) {
            const ClvVec2 from = outline->corners.at[i],
                          to = outline->corners.at[clv_outline_next(outline, i)];
            const double a = clv_plane_distance(line, clv_lift(from, 0)),
                         b = clv_plane_distance(line, clv_lift(to, 0));
            if (fabs(a) > tolerance && a * b >= 0)
                continue;
            const ClvVec2 at = fabs(a) <= tolerance ? from : clv_lerp2(from, to, a / (a - b));
            const double t = clv_dot2(clv_sub2(at, edge.from), along) / clv_dot2(along, along);
            if (t > 0 && t < 1)
                clv_array_push(&tracer->stops, t);
        }
    }
    clv_array_sort(&tracer->stops, clv_compare_doubles);
}

static void trace_room_edge(Tracer *tracer, const ClvObject *room, ClvSegment edge)
{
    const ClvWorld *world = tracer->world;
    const ClvVec3 ends[2] = {clv_lift(edge.from, room->bounds.min.z),
                             clv_lift(edge.to, room->bounds.max.z)};
    CLV_AUTO_ARRAY ClvIndices near = {};
    CLV_AUTO_ARRAY ClvObjects rooms = {};
    clv_bvh_query_box(world->surfaces.shapes,
                      clv_box_grow(clv_box_of(ends, 2), world->surfaces.tolerance), &near);
    CLV_EACH(index, &near)
        if (world->scene->objects.at[*index]->type == CLV_OBJECT_ROOM &&
            world->scene->objects.at[*index] != room)
            clv_array_push(&rooms, world->scene->objects.at[*index]);

    find_stops(tracer, edge, &rooms);
    const ClvVec2 step = clv_scale2(clv_xy(clv_plane_of_edge(edge.from, edge.to).normal),
                                    4 * world->surfaces.tolerance);
    for (uint32_t i = 0; i + 1 < tracer->stops.count; i++) {
        const ClvVec2 from = clv_lerp2(edge.from, edge.to, tracer->stops.at[i]);
        const ClvVec2 to = clv_lerp2(edge.from, edge.to, tracer->stops.at[i + 1]);
        if (clv_distance2(from, to) > world->surfaces.tolerance)
            add_line(tracer, from, to,
                     !is_open(tracer, room, &rooms, clv_add2(clv_lerp2(from, to, 0.5), step)));
    }
}

static void trace_object(Tracer *tracer, uint32_t index)
{
    const ClvObject *object = tracer->world->scene->objects.at[index];
    const uint32_t *starts = tracer->world->surfaces.starts.at;
    g_auto(ClvArena) arena = {};
    if (object->type == CLV_OBJECT_ROOM) {
        const ClvSegment *edges = clv_outline_edges(&arena, &object->prism.outline);
        for (uint32_t i = 0; i < object->prism.outline.corners.count; i++)
            if (!clv_equal2(edges[i].from, edges[i].to))
                trace_room_edge(tracer, object, edges[i]);
        return;
    }
    /* Drawn things keep their outline even where they make no face, so that they can be found. */
    CLV_AUTO_ARRAY ClvSegments edges = {};
    if (clv_object_count_corners(object) > 0)
        clv_object_footprint(object, &edges);
    CLV_EACH(edge, &edges)
        add_line(tracer, edge->from, edge->to, false);
    for (uint32_t face = starts[index]; face < starts[index + 1]; face++)
        trace_face(tracer, face);
}

void clv_plan_walls(const ClvWorld *world, double low, double high, const ClvPalette *palette,
                    ClvOverlay *walls)
{
    const ClvBox bounds = world->bsp->tree.bounds;
    Tracer tracer = {
        .world = world,
        .low = low,
        .high = high,
        .tall = WALL_HEIGHT * clv_scene_guess_unit(world->scene),
        .z = clv_box_is_empty(bounds) ? 0 : bounds.min.z,
        .heavy = {palette->wall, 1, 2},
        .light = {palette->opening, 1, 0.8F},
        .walls = walls,
    };
    for (uint32_t i = 0; i < world->scene->objects.count; i++)
        if (!world->scene->objects.at[i]->hidden &&
            clv_object_reaches(world->scene->objects.at[i], low, high))
            trace_object(&tracer, i);
    clv_array_clear(&tracer.stops);
}
