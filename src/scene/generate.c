#include "scene/generate.h"

/* The widest that a torus's tube gets, as a share of its outer radius. */
constexpr double MAX_TUBE = 0.35;

/* A profile to turn about Z, as (radius, height) within the unit cylinder, from the top down. */
typedef struct {
    ClvPoints2 rings;
    bool closed; /* the last ring joins the first; otherwise open ends get flat caps */
    uint32_t segments;
} Profile;

static ClvBox box_of(const ClvGeneratorInput *input)
{
    const ClvVec3 corners[2] = {clv_lift(input->from, input->bottom),
                                clv_lift(input->to, input->top)};
    return clv_box_of(corners, 2);
}

static bool has_volume(const ClvGeneratorInput *input)
{
    return input->from.x != input->to.x && input->from.y != input->to.y &&
           input->top > input->bottom;
}

static uint32_t detail_of(const ClvGeneratorInput *input, ClvGeneratorKind kind)
{
    return CLAMP(input->detail, clv_generators[kind].detail_min, clv_generators[kind].detail_max);
}

/* Exact at both ends, and wherever the result is a round number. */
static double part_way(double from, double to, uint32_t part, uint32_t parts)
{
    return part == parts ? to : from + (to - from) * part / parts;
}

static void make_stairs(const ClvGeneratorInput *input, ClvObjects *objects)
{
    if (!has_volume(input))
        return;
    const uint32_t steps = detail_of(input, CLV_GENERATOR_STAIRS);
    const ClvVec3 from = clv_lift(input->from, 0), to = clv_lift(input->to, 0);
    const int axis = fabs(to.y - from.y) > fabs(to.x - from.x);
    for (uint32_t i = 0; i < steps; i++) {
        ClvVec3 ends[2] = {from, to};
        for (uint32_t end = 0; end < 2; end++)
            ends[end].at[axis] = part_way(from.at[axis], to.at[axis], i + end, steps);
        const ClvBox tread = clv_box_of(ends, 2);
        const ClvVec2 corners[4] = {clv_xy(tread.min),
                                    {tread.max.x, tread.min.y},
                                    clv_xy(tread.max),
                                    {tread.min.x, tread.max.y}};
        ClvObject *step = clv_object_new_prism(CLV_OBJECT_BLOCK, corners, 4, input->bottom,
                                               part_way(input->bottom, input->top, i + 1, steps));
        step->name = g_strdup_printf(_("Step %u"), i + 1);
        step->material = input->material;
        clv_array_push(objects, step);
    }
}

/* A ring with no radius is one point. Gives each ring's first point in `firsts`. */
static void add_points(ClvMesh *mesh, const Profile *profile, uint32_t *firsts)
{
    CLV_EACH(ring, &profile->rings) {
        *firsts++ = mesh->points.count;
        for (uint32_t i = 0; i < (ring->x > 0 ? profile->segments : 1); i++) {
            const ClvVec2 outward = clv_direction2(360.0 * i / profile->segments);
            clv_array_push(&mesh->points, clv_lift(clv_scale2(outward, ring->x), ring->y));
        }
    }
}

/* Few segments fall short of their circle, so the points are stretched to the box itself. */
static void fit_points(ClvMesh *mesh, ClvVec3 size)
{
    const ClvBox bounds = clv_box_of(mesh->points.at, mesh->points.count);
    const ClvVec3 centre = clv_box_centre(bounds), span = clv_box_size(bounds);
    CLV_EACH(point, &mesh->points)
        for (int axis = 0; axis < 3; axis++)
            point->at[axis] = (point->at[axis] - centre.at[axis]) / span.at[axis] * size.at[axis];
}

/* A grid of segments + 1 columns, with a row for each ring and one more to close a torus. Whatever
 * goes all the way round has a whole number of repeats, so that it shows no seam. */
static void add_uvs(ClvMesh *mesh, const Profile *profile, ClvVec3 size, ClvVec2 repeat)
{
    const uint32_t count = profile->rings.count, rows = count + profile->closed;
    const double radius = (size.x + size.y) / 4;
    g_autofree double *down = g_new0(double, rows + 1);
    for (uint32_t row = 1; row < rows; row++) {
        const ClvVec2 step =
            clv_sub2(profile->rings.at[row < count ? row : 0], profile->rings.at[row - 1]);
        down[row] = down[row - 1] + hypot(step.x * radius, step.y * size.z / 2) / repeat.y;
    }
    const double length = down[rows - 1];
    const double stretch = profile->closed ? MAX(round(length), 1) / length : 1;
    const double across = MAX(round(2 * G_PI * radius / repeat.x), 1);
    for (uint32_t row = 0; row < rows; row++) {
        const double lean = profile->rings.at[row < count ? row : 0].x > 0 ? 0 : 0.5;
        for (uint32_t i = 0; i <= profile->segments; i++)
            clv_array_push(&mesh->uvs,
                           {(i + lean) * across / profile->segments, down[row] * stretch});
    }
}

static void add_band(ClvMesh *mesh, const Profile *profile, const uint32_t *firsts, uint32_t row)
{
    const uint32_t n = profile->segments;
    const uint32_t lower = clv_next_corner(row, profile->rings.count);
    const bool pointed_top = profile->rings.at[row].x == 0;
    const bool pointed_bottom = profile->rings.at[lower].x == 0;
    for (uint32_t i = 0; i < n; i++) {
        const uint32_t next = clv_next_corner(i, n), uv = row * (n + 1) + i;
        ClvMeshCorner corners[4];
        uint32_t count = 0;
        corners[count++] = (ClvMeshCorner){firsts[row] + (pointed_top ? 0 : i), uv};
        corners[count++] = (ClvMeshCorner){firsts[lower] + (pointed_bottom ? 0 : i), uv + n + 1};
        if (!pointed_bottom)
            corners[count++] = (ClvMeshCorner){firsts[lower] + next, uv + n + 2};
        if (!pointed_top)
            corners[count++] = (ClvMeshCorner){firsts[row] + next, uv + 1};
        clv_mesh_add_face(mesh, corners, count, 0);
    }
}

static void add_cap(ClvMesh *mesh, uint32_t first, uint32_t count, bool upward, ClvVec2 repeat)
{
    CLV_AUTO_ARRAY CLV_ARRAY(ClvMeshCorner) corners = {};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = first + (upward ? i : count - 1 - i);
        const ClvVec3 point = mesh->points.at[index];
        clv_array_push(&corners, {index, mesh->uvs.count});
        clv_array_push(&mesh->uvs,
                       {0.5 + point.x / repeat.x, 0.5 + (upward ? -point.y : point.y) / repeat.y});
    }
    clv_mesh_add_face(mesh, corners.at, count, 0);
}

static ClvMesh *turn_profile(const Profile *profile, ClvVec3 size, ClvVec2 repeat)
{
    ClvMesh *mesh = clv_mesh_new();
    const uint32_t last = profile->rings.count - 1;
    g_autofree uint32_t *firsts = g_new0(uint32_t, profile->rings.count);
    add_points(mesh, profile, firsts);
    fit_points(mesh, size);
    add_uvs(mesh, profile, size, repeat);
    for (uint32_t row = 0; row + !profile->closed < profile->rings.count; row++)
        add_band(mesh, profile, firsts, row);
    if (!profile->closed && profile->rings.at[0].x > 0)
        add_cap(mesh, 0, profile->segments, true, repeat);
    if (!profile->closed && profile->rings.at[last].x > 0)
        add_cap(mesh, firsts[last], profile->segments, false, repeat);
    return mesh;
}

static Profile profile_of(ClvGeneratorKind kind, uint32_t segments, ClvVec3 size)
{
    Profile profile = {.segments = segments, .closed = kind == CLV_GENERATOR_TORUS};
    if (kind == CLV_GENERATOR_SPHERE) {
        const uint32_t bands = (segments + 1) / 2;
        for (uint32_t i = 0; i <= bands; i++)
            clv_array_push(&profile.rings, clv_direction2(90 - 180.0 * i / bands));
    } else if (kind == CLV_GENERATOR_TORUS) {
        /* The tube is round if the box is low enough for that. */
        const double tube = MIN(size.z / MIN(size.x, size.y), MAX_TUBE);
        const uint32_t bands = MAX(segments / 4 * 2, 4);
        for (uint32_t i = 0; i < bands; i++) {
            const ClvVec2 round = clv_direction2(-360.0 * i / bands);
            clv_array_push(&profile.rings, {1 - tube + tube * round.x, round.y});
        }
    } else {
        clv_array_push(&profile.rings, {kind == CLV_GENERATOR_CONE ? 0 : 1, 1});
        clv_array_push(&profile.rings, {1, -1});
    }
    return profile;
}

static void make_round(ClvGeneratorKind kind, const ClvGeneratorInput *input, ClvObjects *objects)
{
    if (!has_volume(input))
        return;
    const ClvBox box = box_of(input);
    Profile profile = profile_of(kind, detail_of(input, kind), clv_box_size(box));
    ClvObject *object = clv_object_new(CLV_OBJECT_MESH);
    object->name = g_strdup(_(clv_generators[kind].name.title));
    object->material = input->material;
    object->mesh.geometry = turn_profile(&profile, clv_box_size(box), input->repeat);
    object->mesh.placement.position = clv_box_centre(box);
    clv_array_push(objects, object);
    clv_array_clear(&profile.rings);
}

static void make_sphere(const ClvGeneratorInput *input, ClvObjects *objects)
{
    make_round(CLV_GENERATOR_SPHERE, input, objects);
}

static void make_cone(const ClvGeneratorInput *input, ClvObjects *objects)
{
    make_round(CLV_GENERATOR_CONE, input, objects);
}

static void make_cylinder(const ClvGeneratorInput *input, ClvObjects *objects)
{
    make_round(CLV_GENERATOR_CYLINDER, input, objects);
}

static void make_torus(const ClvGeneratorInput *input, ClvObjects *objects)
{
    make_round(CLV_GENERATOR_TORUS, input, objects);
}

const ClvGenerator clv_generators[CLV_N_GENERATORS] = {
    [CLV_GENERATOR_STAIRS] = {{"stairs", N_("Stairs")}, N_("Steps"), 1, 8, 256, make_stairs},
    [CLV_GENERATOR_SPHERE] = {{"sphere", N_("Sphere")}, N_("Segments"), 4, 16, 256, make_sphere},
    [CLV_GENERATOR_CONE] = {{"cone", N_("Cone")}, N_("Segments"), 3, 16, 256, make_cone},
    [CLV_GENERATOR_CYLINDER] =
        {{"cylinder", N_("Cylinder")}, N_("Segments"), 3, 16, 256, make_cylinder},
    [CLV_GENERATOR_TORUS] = {{"torus", N_("Torus")}, N_("Segments"), 3, 16, 256, make_torus},
};
