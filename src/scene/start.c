/* Finds a useful first viewpoint by standing on large floors and looking around. */
#include "scene/world.h"

constexpr int SPOTS = 48;
constexpr int HEADINGS = 16;
constexpr int EYE_HEIGHT = 48;

typedef struct {
    double area;
    uint32_t face;
} Floor;

static int compare_floors(const void *a, const void *b)
{
    const Floor *first = a, *second = b;
    return CLV_COMPARE(second->area, first->area) ?: CLV_COMPARE(first->face, second->face);
}

/* The distance to the front of a face; 0 for the void, and for the back of one. */
static double sight(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction)
{
    ClvHit hit;
    const ClvRay ray = {eye, direction, 0, HUGE_VAL};
    return clv_bsp_cast(world->bsp, &ray, nullptr, nullptr, &hit) && !hit.from_behind ? hit.t : 0;
}

/* How good a view the spot has, or 0 if it is not inside. */
static double judge(const ClvWorld *world, ClvVec3 floor, double eye_height, ClvPose *pose)
{
    const double headroom =
        sight(world, clv_advance(floor, clv_axis(2), eye_height / 64), clv_axis(2));
    if (headroom > 0 && headroom < eye_height / 2)
        return 0;
    pose->position =
        clv_advance(floor, clv_axis(2), headroom > 0 ? MIN(eye_height, headroom / 2) : eye_height);
    double sights[HEADINGS], total = 0;
    int open = 0;
    for (int i = 0; i < HEADINGS; i++) {
        sights[i] = sight(world, pose->position, clv_lift(clv_direction2(360.0 * i / HEADINGS), 0));
        open += sights[i] == 0;
    }
    if (open > HEADINGS / 4)
        return 0;

    double best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        const double view = sqrt(sights[(i + 1) % HEADINGS]) + sqrt(sights[i]) +
                            sqrt(sights[(i + HEADINGS - 1) % HEADINGS]);
        /* Varied distances mean things to see, where an empty hall has only its walls. */
        total += sqrt(fabs(sights[i] - sights[(i + 1) % HEADINGS]));
        if (view > best) {
            best = view;
            pose->yaw = 360.0 * i / HEADINGS;
        }
    }
    /* Stepping back toward the wall behind shows more of the place. */
    const ClvVec3 backward = clv_lift(clv_direction2(pose->yaw + 180), 0);
    const double behind = sight(world, pose->position, backward);
    pose->position = clv_advance(pose->position, backward, MIN(behind * 0.7, 8 * eye_height));
    return (best + total) * (HEADINGS - 3 * open);
}

static ClvPose overview(ClvBox bounds)
{
    if (clv_box_is_empty(bounds))
        return (ClvPose){clv_vec3(0, -256, EYE_HEIGHT), 90, 0};
    ClvPose pose = {.yaw = 120, .pitch = -30};
    pose.position = clv_advance(clv_box_centre(bounds), clv_pose_forward(pose),
                                -1.2 * clv_length(clv_box_size(bounds)));
    return pose;
}

ClvPose clv_world_start_pose(const ClvWorld *world)
{
    CLV_EACH(object, &world->scene->objects)
        if ((*object)->type == CLV_OBJECT_CAMERA)
            return (*object)->camera;

    const ClvPolygons *polygons = &world->surfaces.polygons;
    CLV_AUTO_ARRAY CLV_ARRAY(Floor) floors = {};
    /* A sample is enough in a dense mesh. */
    for (uint32_t face = 0; face < polygons->list.count; face += polygons->list.count / 50000 + 1)
        if (polygons->list.at[face].plane.normal.z > 0.7)
            clv_array_push(&floors, {clv_winding_area(clv_polygons_winding(polygons, face)), face});
    clv_array_sort(&floors, compare_floors);

    const double eye_height = EYE_HEIGHT * clv_scene_guess_unit(world->scene);
    ClvPose best = overview(world->bsp->tree.bounds);
    double best_score = 0;
    for (uint32_t i = 0; i < MIN(floors.count, SPOTS); i++) {
        ClvPose pose = {};
        const ClvVec3 spot = clv_winding_centre(clv_polygons_winding(polygons, floors.at[i].face));
        const double score = judge(world, spot, eye_height, &pose);
        if (score > best_score) {
            best_score = score;
            best = pose;
        }
    }
    return best;
}
