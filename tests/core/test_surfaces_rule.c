/* The one rule for surfaces, in random scenes, against the state of single points. Shapes are made
 * on a coarse grid, so that they often touch, and the whole scene is then turned and moved. */
#include "pictures.h"
#include "support.h"

constexpr double GRID = 16.0;

typedef struct {
    const char *name;
    bool off_grid, sloped, turned, far_away;
} Kind;

static const Kind kinds[] = {
    {.name = "on-a-grid"},
    {.name = "off-the-grid", .off_grid = true},
    {.name = "sloped", .sloped = true},
    {.name = "turned", .turned = true},
    {.name = "far-from-the-origin", .sloped = true, .turned = true, .far_away = true},
    {.name = "everything", .off_grid = true, .sloped = true, .turned = true, .far_away = true},
};

typedef struct {
    const Kind *kind;
    ClvTestRandom random;
    ClvTransform placing;
} Maker;

static double pick(Maker *maker, int low, int high)
{
    return GRID * (maker->kind->off_grid ? clv_test_uniform(&maker->random, low, high)
                                         : clv_test_integer(&maker->random, low, high));
}

static ClvVec2 place(const Maker *maker, ClvVec2 point)
{
    return clv_xy(clv_transform_point(&maker->placing, clv_lift(point, 0)));
}

/* Loops in a unit square, each ended by a negative number. */
static const double *pick_loops(Maker *maker)
{
    static const double loops[][28] = {
        {0, 0, 1, 0, 1, 1, 0, 1, -1, -1},
        {0, 0, 1, 0, 0, 1, -1, -1},
        {0, 0, 1, 0, 1, 0.5, 0.5, 0.5, 0.5, 1, 0, 1, -1, -1},
        {0, 0, 0.5, 0.25, 1, 0, 0.75, 0.5, 1, 1, 0.5, 0.75, 0, 1, 0.25, 0.5, -1, -1},
        {0, 0, 0, 1, 1, 1, 1, 0, -1, 0.25, 0.25, 0.75, 0.25, 0.75, 0.75, 0.25, 0.75, -1, -1},
        {0, 0, 0.5, 0, 1, 0, 1, 1, 0, 1, -1, 0, 0, 0.5, 0.25, 0.25, 0.5, -1, -1},
    };
    return loops[clv_test_integer(&maker->random, 0, G_N_ELEMENTS(loops) - 1)];
}

static ClvObject *make_prism(Maker *maker, ClvObjectType type, ClvBox box)
{
    ClvObject *object = clv_object_new(type);
    ClvPrism *prism = &object->prism;
    const ClvVec3 size = clv_box_size(box);
    const bool mirrored = clv_test_integer(&maker->random, 0, 1);
    for (const double *next = pick_loops(maker); *next >= 0; next++) {
        CLV_AUTO_ARRAY ClvPoints2 loop = {};
        for (; *next >= 0; next += 2) {
            const double x = box.min.x + size.x * (mirrored ? 1 - next[0] : next[0]);
            clv_array_push(&loop, place(maker, clv_vec2(x, box.min.y + size.y * next[1])));
        }
        clv_outline_add_loop(&prism->outline, loop.at, loop.count);
    }
    prism->anchor = place(maker, clv_xy(box.min));
    for (int level = 0; level < 2; level++) {
        ClvVec3 slope = {};
        if (maker->kind->sloped && clv_test_integer(&maker->random, 0, 1))
            for (int axis = 0; axis < 2; axis++)
                slope.at[axis] = pick(maker, -1, 1) / (2 * GRID);
        prism->levels[level] = (ClvLevel){level ? box.max.z : box.min.z,
                                          clv_xy(clv_transform_direction(&maker->placing, slope))};
    }
    return object;
}

static ClvObject *make_brush(Maker *maker, ClvBox box)
{
    ClvObject *object = clv_object_new(CLV_OBJECT_BRUSH);
    ClvPlanes *planes = &object->brush.planes;
    clv_box_planes(box, clv_array_extend(planes, 6));
    ClvVec3 normal = clv_axis(2);
    for (int axis = 0; axis < 2; axis++)
        normal.at[axis] = pick(maker, -1, 1) / GRID;
    if (clv_test_integer(&maker->random, 0, 1))
        clv_array_push(planes, clv_plane_through(clv_box_centre(box), clv_normalize(normal)));
    CLV_EACH(plane, planes)
        *plane = clv_transform_plane(&maker->placing, *plane);
    return object;
}

static ClvObject *make_shape(Maker *maker)
{
    ClvBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.at[axis] = pick(maker, 0, 4);
        box.max.at[axis] = box.min.at[axis] + pick(maker, 1, 4);
    }
    const int choice = clv_test_integer(&maker->random, 0, 4);
    return choice == 4 ? make_brush(maker, box)
                       : make_prism(maker, choice == 3 ? CLV_OBJECT_BLOCK : CLV_OBJECT_ROOM, box);
}

static ClvScene *make_scene(Maker *maker)
{
    const double turn = maker->kind->turned ? clv_test_uniform(&maker->random, 0, 360) : 0;
    maker->placing = clv_transform_turn(2, turn);
    if (maker->kind->far_away)
        maker->placing.shift = clv_vec3(500000.1, -5000000.2, 0);
    ClvScene *scene = clv_scene_new();
    for (int count = clv_test_integer(&maker->random, 1, 12); count > 0; count--)
        clv_scene_add(scene, make_shape(maker));
    return scene;
}

/* By the angle that each loop sweeps round the point. */
static bool is_in_outline(const ClvOutline *outline, ClvVec2 point)
{
    int loops = 0;
    for (uint32_t loop = 0, start = 0; loop < outline->loop_ends.count; loop++) {
        const uint32_t end = outline->loop_ends.at[loop];
        double angle = 0;
        for (uint32_t i = start, before = end - 1; i < end; before = i++) {
            const ClvVec2 a = clv_sub2(outline->corners.at[before], point);
            const ClvVec2 b = clv_sub2(outline->corners.at[i], point);
            angle += atan2(clv_cross2(a, b), clv_dot2(a, b));
        }
        loops += fabs(angle) > G_PI;
        start = end;
    }
    return loops == 1;
}

static bool holds(const ClvObject *shape, ClvVec3 point)
{
    if (shape->type != CLV_OBJECT_BRUSH)
        return point.z > clv_prism_height(&shape->prism, CLV_BOTTOM, clv_xy(point)) &&
               point.z < clv_prism_height(&shape->prism, CLV_TOP, clv_xy(point)) &&
               is_in_outline(&shape->prism.outline, clv_xy(point));
    bool inside = true;
    CLV_EACH(plane, &shape->brush.planes)
        inside &= clv_plane_distance(*plane, point) < 0;
    return inside;
}

/* The last shape that holds the point, or −1. */
static int holder_of(const ClvScene *scene, ClvVec3 point)
{
    int index = (int)scene->objects.count - 1;
    while (index >= 0 && !holds(scene->objects.at[index], point))
        index--;
    return index;
}

static ClvState state_at(const ClvScene *scene, ClvVec3 point)
{
    const int holder = holder_of(scene, point);
    if (holder < 0)
        return CLV_STATE_OUTSIDE;
    return scene->objects.at[holder]->type == CLV_OBJECT_ROOM ? CLV_STATE_AIR : CLV_STATE_SOLID;
}

/* Each face has the states that it claims on its sides, and the later holder for its owner. */
static void check_faces(const ClvWorld *world, ClvTestRandom *random)
{
    const ClvSurfaces *surfaces = &world->surfaces;
    for (uint32_t i = 0; i < surfaces->faces.count; i++) {
        const ClvFace *face = &surfaces->faces.at[i];
        const ClvWinding winding = clv_polygons_winding(&surfaces->polygons, i);
        const ClvVec3 normal = surfaces->polygons.list.at[i].plane.normal;
        g_assert_true(clv_winding_is_convex(winding, normal, surfaces->tolerance));
        if (clv_winding_thickness(winding) < 0.5)
            continue;
        const ClvVec3 on_edge =
            clv_lerp(winding.points[0], winding.points[1], clv_test_uniform(random, 0, 1));
        const ClvVec3 point = clv_lerp(clv_winding_centre(winding), on_edge, 0.37);
        const ClvVec3 ahead = clv_advance(point, normal, 1e-6);
        const ClvVec3 behind = clv_advance(point, normal, -1e-6);
        /* Sides that are within the tolerance of each other count as one. */
        const ClvVec3 step = clv_scale(normal, 2 * surfaces->tolerance);
        if (holder_of(world->scene, ahead) != holder_of(world->scene, clv_add(ahead, step)) ||
            holder_of(world->scene, behind) != holder_of(world->scene, clv_sub(behind, step)))
            continue;
        g_assert_cmpint(face->states[CLV_FRONT_CHILD], >, face->states[CLV_BACK_CHILD]);
        g_assert_cmpint(face->states[CLV_FRONT_CHILD], ==, state_at(world->scene, ahead));
        g_assert_cmpint(face->states[CLV_BACK_CHILD], ==, state_at(world->scene, behind));
        g_assert_cmpint(face->object, ==,
                        MAX(holder_of(world->scene, ahead), holder_of(world->scene, behind)));
    }
}

/* The change of state along a segment, by the faces that it crosses. */
static int change_between(const ClvSurfaces *surfaces, ClvVec3 from, ClvVec3 to)
{
    int change = 0;
    for (uint32_t i = 0; i < surfaces->faces.count; i++) {
        const ClvPlane plane = surfaces->polygons.list.at[i].plane;
        const double start = clv_plane_distance(plane, from), end = clv_plane_distance(plane, to);
        const uint8_t *states = surfaces->faces.at[i].states;
        if (start * end < 0 &&
            clv_winding_contains(clv_polygons_winding(&surfaces->polygons, i), plane.normal,
                                 clv_lerp(from, to, start / (start - end)), 0))
            change += (states[CLV_FRONT_CHILD] - states[CLV_BACK_CHILD]) * (end > 0 ? 1 : -1);
    }
    return change;
}

/* No face is missing, and none is there twice; and the tree's cells know what fills them. */
static void check_points(const ClvWorld *world, ClvTestRandom *random)
{
    const ClvBox space = clv_box_grow(clv_scene_bounds(world->scene), 1);
    for (int i = 0; i < 60; i++) {
        const ClvVec3 from = clv_test_point(random, space), to = clv_test_point(random, space);
        const ClvState state = state_at(world->scene, from);
        g_assert_cmpint((int)state + change_between(&world->surfaces, from, to), ==,
                        (int)state_at(world->scene, to));
        g_assert_cmpint(clv_world_state_at(world, from), ==, state);
        const ClvPlace cell = clv_tree_locate(&world->bsp->tree, from);
        if (cell.node != CLV_NO_NODE)
            g_assert_cmpint(clv_world_cell_state(world, cell.node, cell.slot), ==, state);
    }
}

/* The area vectors of a closed surface sum to nothing, so this finds gaps too small to hit. */
static void check_watertight(const ClvSurfaces *surfaces)
{
    for (ClvState state = CLV_STATE_SOLID; state <= CLV_STATE_AIR; state++) {
        ClvVec3 sum = {};
        for (uint32_t i = 0; i < surfaces->faces.count; i++) {
            const uint8_t *states = surfaces->faces.at[i].states;
            sum = clv_advance(sum,
                              clv_winding_area_vector(clv_polygons_winding(&surfaces->polygons, i)),
                              (states[0] == state) - (states[1] == state));
        }
        clv_assert_near(clv_length(sum), 0, 200 * surfaces->tolerance);
    }
}

/* Whether the point is in air, and clear of what the near plane would cut. */
static bool is_in_open_air(const ClvWorld *world, ClvVec3 point)
{
    const ClvPolygons *faces = &world->surfaces.polygons;
    for (uint32_t i = 0; i < faces->list.count; i++) {
        const ClvPlane plane = faces->list.at[i].plane;
        if (fabs(clv_plane_distance(plane, point)) < 0.5 &&
            clv_winding_contains(clv_polygons_winding(faces, i), plane.normal, point, 0.5))
            return false;
    }
    /* Off the grid, since neither of two blocks that touch holds a point between them. */
    return state_at(world->scene, clv_add(point, clv_vec3(0.011, 0.017, 0.029))) == CLV_STATE_AIR;
}

/* From the air there is no way out. An eye on the grid is in many of the tree's planes, and
 * sends rays exactly along edges. */
static void check_no_cracks(const ClvWorld *world, Maker *maker)
{
    for (int i = 0; i < 8; i++) {
        ClvPose pose = {.yaw = 45 * i, .pitch = 45 * clv_test_integer(&maker->random, -2, 2)};
        for (int axis = 0; axis < 3; axis++)
            pose.position.at[axis] = pick(maker, 1, 6);
        pose.position = clv_transform_point(&maker->placing, pose.position);
        if (!is_in_open_air(world, pose.position))
            continue;
        ClvRenderOptions options = clv_render_options_default(pose);
        options.camera.fov = 90;
        options.threads = 1;
        g_auto(ClvFrame) frame = clv_test_render(world, &options, 64 + i % 2, 64 + i % 2);
        g_assert_cmpuint(clv_test_count_pixels(&frame, options.background), ==, 0);
    }
}

static int count_trials(void)
{
    return g_test_thorough() ? 10000 : 250;
}

static void test_rule(const void *kind)
{
    for (int seed = 0; seed < count_trials(); seed++) {
        Maker maker = {.kind = kind, .random = {seed}};
        g_test_message("seed %d", seed);
        g_autoptr(ClvScene) scene = make_scene(&maker);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        check_faces(world, &maker.random);
        check_points(world, &maker.random);
        check_watertight(&world->surfaces);
        check_no_cracks(world, &maker);
    }
}

static void edit(Maker *maker, ClvScene *scene)
{
    const uint32_t count = scene->objects.count;
    const uint32_t index = clv_test_integer(&maker->random, 0, (int)count - 1);
    const int choice = count < 3 ? 0 : clv_test_integer(&maker->random, 0, 4);
    if (choice == 0) {
        clv_scene_insert(scene, index, make_shape(maker));
    } else if (choice == 1) {
        clv_scene_remove(scene, index);
    } else if (choice == 2) {
        ClvObject **objects = scene->objects.at, *first = objects[0];
        objects[0] = objects[index];
        objects[index] = first;
    } else {
        ClvObject *copy = clv_object_copy(scene->objects.at[index]);
        copy->hidden ^= choice == 3;
        copy->non_solid ^= choice == 4 && copy->type != CLV_OBJECT_ROOM;
        clv_scene_replace(scene, index, copy);
    }
}

static void test_cache(void)
{
    Maker maker = {.kind = &kinds[2], .random = {1}};
    g_autoptr(ClvScene) scene = make_scene(&maker);
    g_autoptr(ClvSurfaceCache) cache = clv_surface_cache_new();
    for (int step = 0; step < 400; step++) {
        edit(&maker, scene);
        g_auto(ClvSurfaces) cached = {};
        g_auto(ClvSurfaces) fresh = {};
        if (step % 7 == 0) {
            g_assert_false(
                clv_surfaces_init(&cached, scene, cache, &(ClvJob){.cancelled = true}, nullptr));
            clv_surfaces_clear(&cached);
        }
        g_assert_true(clv_surfaces_init(&cached, scene, cache, nullptr, nullptr));
        g_assert_true(clv_surfaces_init(&fresh, scene, nullptr, nullptr, nullptr));
        const ClvPolygons *a = &cached.polygons, *b = &fresh.polygons;
        g_assert_cmpmem(a->points.at, a->points.count * sizeof(ClvVec3), b->points.at,
                        b->points.count * sizeof(ClvVec3));
        g_assert_cmpmem(a->list.at, a->list.count * sizeof(ClvPolygon), b->list.at,
                        b->list.count * sizeof(ClvPolygon));
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *name = g_strconcat("/rule/", kinds[i].name, nullptr);
        g_test_add_data_func(name, &kinds[i], test_rule);
    }
    g_test_add_func("/rule/cache", test_cache);
    return g_test_run();
}
