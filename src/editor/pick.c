#include "editor/pick.h"

constexpr int ANGLE_STEP = 15;

void clv_picker_use(ClvPicker *picker, ClvScene *scene)
{
    if (picker->scene == scene)
        return;
    clv_scene_unref(picker->scene);
    picker->scene = clv_scene_ref(scene);
    picker->extents.count = 0;
    CLV_EACH(object, &scene->objects) {
        const ClvBox box = (*object)->hidden ? clv_box_empty() : (*object)->bounds;
        clv_array_push(&picker->extents, {clv_xy(box.min), clv_xy(box.max)});
    }
}

void clv_picker_clear(ClvPicker *picker)
{
    g_clear_pointer(&picker->scene, clv_scene_unref);
    clv_array_clear(&picker->extents);
}

void clv_picker_near(const ClvPicker *picker, const ClvProbePoint *probe, ClvBox area,
                     ClvObjects *objects)
{
    for (uint32_t i = 0; i < picker->extents.count; i++) {
        const ClvSegment *extent = &picker->extents.at[i];
        if (extent->from.x > area.max.x || extent->to.x < area.min.x ||
            extent->from.y > area.max.y || extent->to.y < area.min.y)
            continue;
        ClvObject *object = picker->scene->objects.at[i];
        if (clv_object_reaches(object, probe->low, probe->high) &&
            (probe->markers || clv_object_has_sides(object)))
            clv_array_push(objects, object);
    }
}

static ClvBox reach_of(const ClvProbePoint *probe)
{
    const ClvVec3 point = clv_lift(probe->at, 0);
    return clv_box_grow((ClvBox){point, point}, probe->reach);
}

typedef struct {
    const ClvWorld *world;
    uint32_t id;
} Owner;

static bool is_of_owner(const ClvHit *hit, const void *data)
{
    const Owner *owner = data;
    return clv_world_object(owner->world, clv_world_fragment_face(owner->world, hit->fragment))
               ->id == owner->id;
}

static bool brush_covers(const ClvBrush *brush, ClvVec2 point)
{
    double low = -HUGE_VAL, high = HUGE_VAL;
    CLV_EACH(plane, &brush->planes) {
        const double room = -clv_plane_distance(*plane, clv_lift(point, 0));
        if (plane->normal.z > 0)
            high = MIN(high, room / plane->normal.z);
        else if (plane->normal.z < 0)
            low = MAX(low, room / plane->normal.z);
        else if (room < 0)
            return false;
    }
    return low <= high;
}

static bool mesh_covers(const ClvObject *mesh, const ClvProbePoint *probe, const ClvWorld *world)
{
    /* A mesh that is thin from above would otherwise be impossible to hit. */
    const ClvVec3 size = clv_box_size(mesh->bounds);
    if (!world || MIN(size.x, size.y) < 4 * probe->reach)
        return true;
    const double top = MIN(mesh->bounds.max.z + 1, probe->high);
    const ClvRay ray = {clv_lift(probe->at, top), clv_vec3(0, 0, -1), 0, HUGE_VAL};
    ClvHit hit;
    return clv_bsp_cast(world->bsp, &ray, is_of_owner, &(Owner){world, mesh->id}, &hit);
}

static bool covers(const ClvObject *object, const ClvProbePoint *probe, const ClvWorld *world)
{
    if (!clv_object_has_sides(object))
        return true;
    if (object->type == CLV_OBJECT_MESH)
        return mesh_covers(object, probe, world);
    if (object->type == CLV_OBJECT_BRUSH)
        return brush_covers(&object->brush, probe->at);

    CLV_AUTO_ARRAY ClvSegments edges = {};
    clv_object_footprint(object, &edges);
    CLV_EACH(edge, &edges)
        if (clv_distance2(clv_nearest_on_segment(edge->from, edge->to, probe->at), probe->at) <=
            probe->reach)
            return true;
    if (clv_object_is_prism(object))
        return clv_outline_contains(&object->prism.outline, probe->at);
    g_auto(ClvOutline) outline = {};
    CLV_EACH(edge, &edges)
        clv_array_push(&outline.corners, edge->from);
    clv_array_push(&outline.loop_ends, edges.count);
    return clv_outline_contains(&outline, probe->at);
}

static double plan_area(const ClvObject *object)
{
    if (clv_object_is_prism(object))
        return clv_outline_area(&object->prism.outline);
    if (object->type == CLV_OBJECT_POLYGON)
        return fabs(clv_winding_area_vector(
                        (ClvWinding){object->polygon.points.at, object->polygon.points.count})
                        .z);
    const ClvVec3 size = clv_box_size(object->bounds);
    return clv_object_has_sides(object) ? size.x * size.y : -1;
}

static int compare_likelihood(const void *a, const void *b)
{
    const ClvObject *first = *(ClvObject *const *)a, *second = *(ClvObject *const *)b;
    const double first_area = plan_area(first), second_area = plan_area(second);
    const int by_top = CLV_COMPARE(second->bounds.max.z, first->bounds.max.z)
                           ?: CLV_COMPARE(second->id, first->id);
    return CLV_COMPARE(first_area, second_area) ?: by_top;
}

void clv_picker_stack(const ClvPicker *picker, const ClvProbePoint *probe, const ClvWorld *world,
                      ClvObjects *objects)
{
    CLV_AUTO_ARRAY ClvObjects near = {};
    clv_picker_near(picker, probe, reach_of(probe), &near);
    CLV_EACH(object, &near)
        if (!(*object)->locked && covers(*object, probe, world))
            clv_array_push(objects, *object);
    clv_array_sort(objects, compare_likelihood);
}

static ClvSegment edge_at(const ClvObject *object, uint32_t corner)
{
    return (ClvSegment){clv_xy(clv_object_corner(object, corner)),
                        clv_xy(clv_object_corner(object, clv_object_next_corner(object, corner)))};
}

/* Also gives the edge that starts at the part's corner. */
static ClvPlanPart nearest_part(const ClvPicker *picker, const ClvProbePoint *probe,
                                ClvPartKind kind, ClvCornerFilter *filter, const void *data,
                                ClvSegment *its_edge)
{
    CLV_AUTO_ARRAY ClvObjects near = {};
    clv_picker_near(picker, probe, reach_of(probe), &near);
    ClvPlanPart best = {CLV_PART_NONE, 0, 0, probe->at};
    double nearest = probe->reach;
    CLV_EACH(each, &near) {
        const ClvObject *object = *each;
        for (uint32_t i = 0; i < clv_object_count_corners(object); i++) {
            const ClvSegment edge = edge_at(object, i);
            const ClvVec2 at = kind == CLV_PART_CORNER
                                   ? edge.from
                                   : clv_nearest_on_segment(edge.from, edge.to, probe->at);
            const double distance = clv_distance2(at, probe->at);
            if (distance > nearest || (filter && !filter(object, i, data)))
                continue;
            if (kind == CLV_PART_EDGE &&
                (clv_equal2(edge.from, edge.to) ||
                 (filter && !filter(object, clv_object_next_corner(object, i), data))))
                continue;
            best = (ClvPlanPart){kind, object->id, i, at};
            *its_edge = edge;
            nearest = distance;
        }
    }
    return best;
}

ClvPlanPart clv_picker_part(const ClvPicker *picker, const ClvProbePoint *probe, ClvPartKind kind,
                            ClvCornerFilter *filter, const void *data)
{
    return nearest_part(picker, probe, kind, filter, data, &(ClvSegment){});
}

static ClvVec2 grid_point_on(ClvSegment edge, ClvVec2 near, double grid)
{
    const ClvVec2 along = clv_sub2(edge.to, edge.from);
    const bool wide = fabs(along.x) >= fabs(along.y);
    const double line = clv_round_to(wide ? near.x : near.y, grid);
    const double t = wide ? (line - edge.from.x) / along.x : (line - edge.from.y) / along.y;
    if (t <= 0 || t >= 1)
        return t <= 0 ? edge.from : edge.to;
    const ClvVec2 point = clv_lerp2(edge.from, edge.to, t);
    return wide ? clv_vec2(line, point.y) : clv_vec2(point.x, line);
}

ClvSnap clv_picker_snap(const ClvPicker *picker, const ClvProbePoint *probe,
                        const ClvSnapRules *rules)
{
    const ClvVec2 on_grid = {clv_round_to(probe->at.x, rules->grid),
                             clv_round_to(probe->at.y, rules->grid)};
    /* On a fine grid, the lines beside an edge must stay within reach. */
    ClvProbePoint close = *probe;
    if (rules->grid > 0)
        close.reach = MIN(probe->reach, rules->grid * 0.6);
    if (rules->corners) {
        const ClvPlanPart corner =
            clv_picker_part(picker, &close, CLV_PART_CORNER, rules->filter, rules->data);
        if (corner.kind != CLV_PART_NONE)
            return (ClvSnap){CLV_SNAP_CORNER, corner.at};
    }
    if (rules->edges) {
        ClvSegment edge;
        const ClvPlanPart part =
            nearest_part(picker, &close, CLV_PART_EDGE, rules->filter, rules->data, &edge);
        if (part.kind != CLV_PART_NONE)
            return (ClvSnap){CLV_SNAP_EDGE, grid_point_on(edge, part.at, rules->grid)};
    }
    return (ClvSnap){rules->grid > 0 ? CLV_SNAP_GRID : CLV_SNAP_FREE, on_grid};
}

ClvVec2 clv_lock_angle(ClvVec2 from, ClvVec2 to, double grid)
{
    const ClvVec2 step = clv_sub2(to, from);
    const double angle = clv_round_to(clv_degrees(atan2(step.y, step.x)), ANGLE_STEP);
    ClvVec2 direction = clv_direction2(angle);
    /* Diagonals step from grid point to grid point. */
    if (fmod(fabs(angle), 90) == 45)
        direction = clv_vec2(copysign(1, direction.x), copysign(1, direction.y));
    const double length = clv_dot2(step, direction) / clv_dot2(direction, direction);
    return clv_add2(from, clv_scale2(direction, clv_round_to(length, grid)));
}
