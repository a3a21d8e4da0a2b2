#include "scene/world.h"

static bool light_reaches(const ClvLight *light, const ClvFace *face, ClvPlane plane, ClvBox bounds)
{
    const double height = clv_plane_distance(plane, light->position);
    ClvVec3 nearest;
    for (int axis = 0; axis < 3; axis++)
        nearest.at[axis] =
            CLAMP(light->position.at[axis], bounds.min.at[axis], bounds.max.at[axis]);
    return (height > 0 || face->two_sided) && fabs(height) < light->range &&
           clv_distance(nearest, light->position) < light->range;
}

static void list_lights(ClvWorld *world)
{
    CLV_AUTO_ARRAY CLV_ARRAY(ClvBox) reaches = {};
    CLV_EACH(object, &world->scene->objects) {
        if ((*object)->type == CLV_OBJECT_LIGHT && !(*object)->hidden) {
            clv_array_push(&world->lights, (*object)->light);
            clv_array_push(&reaches, clv_box_grow((*object)->bounds, (*object)->light.range));
        }
    }
    if (world->lights.count == 0)
        return;

    g_autoptr(ClvBvh) bvh = clv_bvh_build(reaches.at, reaches.count);
    CLV_AUTO_ARRAY ClvIndices near = {};
    const ClvSurfaces *surfaces = &world->surfaces;
    clv_array_reserve(&world->face_lights, 1);
    for (uint32_t face = 0; face < surfaces->faces.count; face++) {
        const ClvBox bounds = clv_winding_bounds(clv_polygons_winding(&surfaces->polygons, face));
        clv_array_push(&world->light_starts, world->face_lights.count);
        near.count = 0;
        clv_bvh_query_box(bvh, bounds, &near);
        CLV_EACH(light, &near)
            if (light_reaches(&world->lights.at[*light], &surfaces->faces.at[face],
                              surfaces->polygons.list.at[face].plane, bounds))
                clv_array_push(&world->face_lights, *light);
    }
    clv_array_push(&world->light_starts, world->face_lights.count);
}

typedef struct {
    uint32_t node;
    ClvWinding winding;
} Descent;

/* Sends each undrawn side down the tree, to the cells that it crosses. */
static void find_mixed_cells(ClvWorld *world)
{
    const ClvBsp *bsp = world->bsp;
    const ClvPolygons *undrawn = &world->surfaces.undrawn;
    if (undrawn->list.count == 0 || bsp->tree.n_nodes == 0)
        return;
    world->mixed_cells = g_new0(uint8_t, bsp->tree.n_nodes);
    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY CLV_ARRAY(Descent) pending = {};
    for (uint32_t i = 0; i < undrawn->list.count; i++) {
        clv_arena_reset(&arena);
        clv_array_push(&pending, {0, clv_polygons_winding(undrawn, i)});
        while (pending.count > 0) {
            const Descent descent = clv_array_pop(&pending);
            const ClvBspNode *node = &bsp->nodes[descent.node];
            ClvWinding parts[2];
            clv_winding_split(&arena, descent.winding, node->plane, bsp->tree.tolerance,
                              &parts[CLV_FRONT_CHILD], &parts[CLV_BACK_CHILD]);
            for (int slot = 0; slot < 2; slot++) {
                if (parts[slot].count > 0 && node->children[slot] == CLV_NO_NODE)
                    world->mixed_cells[descent.node] |= 1 << slot;
                else if (parts[slot].count > 0)
                    clv_array_push(&pending, {node->children[slot], parts[slot]});
            }
        }
    }
}

ClvWorld *clv_world_build(ClvScene *scene, ClvSurfaceCache *cache, ClvJob *job, GError **error)
{
    g_autoptr(ClvWorld) world = g_atomic_rc_box_new0(ClvWorld);
    world->scene = clv_scene_ref(scene);
    const double start = clv_now_ms();
    if (!clv_surfaces_init(&world->surfaces, scene, cache, job, error))
        return nullptr;
    list_lights(world);
    const double middle = clv_now_ms();
    world->bsp = clv_bsp_build(&world->surfaces.polygons, world->surfaces.tolerance,
                               &scene->settings.tree, job, error);
    if (!world->bsp)
        return nullptr;
    find_mixed_cells(world);
    world->surfaces_ms = middle - start;
    world->tree_ms = clv_now_ms() - middle;
    return g_steal_pointer(&world);
}

ClvWorld *clv_world_ref(ClvWorld *world)
{
    return g_atomic_rc_box_acquire(world);
}

static void world_clear(void *data)
{
    ClvWorld *world = data;
    g_free(world->mixed_cells);
    clv_array_clear(&world->face_lights);
    clv_array_clear(&world->light_starts);
    clv_array_clear(&world->lights);
    clv_bsp_free(world->bsp);
    clv_surfaces_clear(&world->surfaces);
    clv_scene_unref(world->scene);
}

void clv_world_unref(ClvWorld *world)
{
    if (world)
        g_atomic_rc_box_release_full(world, world_clear);
}

static bool shape_holds(const ClvObject *shape, ClvVec3 point)
{
    if (shape->type == CLV_OBJECT_BRUSH) {
        CLV_EACH(plane, &shape->brush.planes)
            if (clv_plane_distance(*plane, point) > 0)
                return false;
        return true;
    }
    return point.z >= clv_prism_height(&shape->prism, CLV_BOTTOM, clv_xy(point)) &&
           point.z < clv_prism_height(&shape->prism, CLV_TOP, clv_xy(point)) &&
           clv_outline_contains(&shape->prism.outline, clv_xy(point));
}

ClvState clv_world_state_at(const ClvWorld *world, ClvVec3 point)
{
    if (!world->surfaces.shapes)
        return CLV_STATE_UNKNOWN;
    CLV_AUTO_ARRAY ClvIndices near = {};
    clv_bvh_query_box(world->surfaces.shapes, (ClvBox){point, point}, &near);
    clv_array_sort(&near, clv_compare_indices);
    while (near.count > 0) {
        const ClvObject *shape = world->scene->objects.at[clv_array_pop(&near)];
        if (shape_holds(shape, point))
            return clv_shape_state(shape);
    }
    return CLV_STATE_OUTSIDE;
}

/* CLV_STATE_UNKNOWN if the state changes close to the point. */
static ClvState state_around(const ClvWorld *world, ClvVec3 point)
{
    const ClvState state = clv_world_state_at(world, point);
    const double reach = 4 * world->surfaces.tolerance;
    for (int i = 0; i < 8; i++) {
        const ClvVec3 step =
            clv_vec3(i & 1 ? reach : -reach, i & 2 ? reach : -reach, i & 4 ? reach : -reach);
        if (clv_world_state_at(world, clv_add(point, step)) != state)
            return CLV_STATE_UNKNOWN;
    }
    return state;
}

ClvState clv_world_cell_state(const ClvWorld *world, uint32_t node, ClvChild slot)
{
    if (!world->surfaces.shapes || (world->mixed_cells && world->mixed_cells[node] >> slot & 1))
        return CLV_STATE_UNKNOWN;
    /* No face is inside a cell, so whatever is beside one of the node's fragments fills it. */
    const ClvBsp *bsp = world->bsp;
    const ClvBspNode *above = &bsp->nodes[node];
    for (uint32_t i = above->first_fragment; i < above->first_fragment + above->n_fragments; i++) {
        const bool turned = clv_dot(clv_bsp_fragment_plane(bsp, i).normal, above->plane.normal) < 0;
        const ClvState state = clv_world_fragment_face(world, i)->states[slot ^ turned];
        if (state != CLV_STATE_UNKNOWN)
            return state;
    }

    /* Finding the whole cell takes the square of its depth, and the node's fragments touch it. */
    const ClvState near =
        above->n_fragments > 0
            ? state_around(world, clv_winding_centre(clv_bsp_winding(bsp, above->first_fragment)))
            : CLV_STATE_UNKNOWN;
    if (near != CLV_STATE_UNKNOWN)
        return near;

    g_auto(ClvArena) arena = {};
    CLV_AUTO_ARRAY ClvWindings faces = {};
    clv_tree_cell_faces(&arena, &bsp->tree, (ClvPlace){node, slot}, &faces);
    CLV_AUTO_ARRAY ClvPoints3 centres = {};
    CLV_EACH(face, &faces)
        clv_array_push(&centres, clv_winding_centre(*face));
    if (centres.count == 0)
        return CLV_STATE_UNKNOWN;
    return clv_world_state_at(world, clv_winding_centre((ClvWinding){centres.at, centres.count}));
}

static bool is_seen(const ClvHit *hit, const void *world)
{
    return !hit->from_behind || clv_world_fragment_face(world, hit->fragment)->two_sided;
}

bool clv_world_pick(const ClvWorld *world, const ClvRay *ray, ClvHit *hit)
{
    return clv_bsp_cast(world->bsp, ray, is_seen, world, hit);
}
