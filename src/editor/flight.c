#include "editor/flight.h"

/* In map units a second. */
constexpr int WALKING = 200;
constexpr int FLYING = 320;

constexpr int FASTER = 3;
constexpr double DEGREES_PER_PIXEL = 0.2;
constexpr double LONGEST_STEP = 0.1;

const ClvPreset clv_presets[CLV_N_PRESETS] = {
    {{"top", NC_("view", "Top")}, 90, -90},
    {{"front", NC_("view", "Front")}, 90, 0},
    {{"side", NC_("view", "Side")}, 180, 0},
    {{"isometric", NC_("view", "Isometric")}, 135, -35.26438968275465},
};

static ClvBox scene_bounds(const ClvWorkspace *workspace)
{
    const ClvWorld *world = clv_document_world(workspace->document);
    return world ? world->bsp->tree.bounds : clv_box_empty();
}

static double held_axis(const ClvFlight *flight, ClvGo positive, ClvGo negative)
{
    return !!(flight->held & positive) - !!(flight->held & negative);
}

bool clv_flight_step(ClvFlight *flight, ClvWorkspace *workspace, double seconds)
{
    const ClvWorld *world = clv_document_world(workspace->document);
    const bool walks = world && clv_option_is_on(&workspace->options, CLV_OPTION_WALK);
    ClvPose eye = workspace->eye;
    const ClvVec3 ahead = clv_pose_forward((ClvPose){eye.position, eye.yaw, walks ? 0 : eye.pitch});
    ClvVec3 way = clv_advance(clv_scale(ahead, held_axis(flight, CLV_GO_FORWARD, CLV_GO_BACK)),
                              clv_pose_right(eye), held_axis(flight, CLV_GO_RIGHT, CLV_GO_LEFT));
    bool moving = flight->held & ~CLV_GO_FAST;
    seconds = MIN(seconds, LONGEST_STEP);
    if (walks) {
        const double speed = WALKING * workspace->unit * (flight->held & CLV_GO_FAST ? 2 : 1);
        flight->walker.eye = eye.position;
        moving |=
            clv_walker_step(&flight->walker, world, clv_xy(clv_scale(clv_normalize(way), speed)),
                            flight->held & CLV_GO_UP, seconds, workspace->unit);
        eye.position = flight->walker.eye;
    } else {
        const double extent = clv_box_extent(scene_bounds(workspace)) ?: FLYING;
        const double speed = CLAMP(FLYING * workspace->unit, extent / 16, extent) *
                             workspace->handling.fly_speed *
                             (flight->held & CLV_GO_FAST ? FASTER : 1);
        way.z += held_axis(flight, CLV_GO_UP, CLV_GO_DOWN);
        eye.position = clv_advance(eye.position, clv_normalize(way), speed * seconds);
        flight->walker = (ClvWalker){.eye = eye.position};
    }
    if (!clv_equal(eye.position, workspace->eye.position))
        clv_workspace_set_eye(workspace, eye);
    return moving;
}

void clv_flight_look(ClvWorkspace *workspace, ClvVec2 moved)
{
    const double rate = DEGREES_PER_PIXEL * workspace->handling.look_speed *
                        workspace->options.at[CLV_OPTION_FOV] / 60;
    ClvPose eye = clv_pose_upright(workspace->eye);
    eye.yaw = remainder(eye.yaw - moved.x * rate, 360);
    eye.pitch =
        CLAMP(eye.pitch + moved.y * (workspace->handling.inverts_look ? rate : -rate), -90, 90);
    clv_workspace_set_eye(workspace, eye);
}

static ClvVec3 up_of(ClvPose pose)
{
    return clv_cross(clv_pose_right(pose), clv_pose_forward(pose));
}

/* The pitch runs on over the poles. The eye's right never depends on it, so nothing locks there. */
void clv_flight_orbit(ClvWorkspace *workspace, ClvVec3 centre, ClvVec2 moved)
{
    const ClvPose from = workspace->eye;
    const ClvVec3 offset = clv_sub(from.position, centre);
    const double sideways = fabs(from.pitch) > 90 ? -moved.x : moved.x;
    ClvPose to = {centre, remainder(from.yaw - sideways * 2 * DEGREES_PER_PIXEL, 360),
                  remainder(from.pitch - moved.y * 2 * DEGREES_PER_PIXEL, 360)};
    to.position =
        clv_advance(to.position, clv_pose_right(to), clv_dot(offset, clv_pose_right(from)));
    to.position = clv_advance(to.position, up_of(to), clv_dot(offset, up_of(from)));
    to.position =
        clv_advance(to.position, clv_pose_forward(to), clv_dot(offset, clv_pose_forward(from)));
    clv_workspace_set_option(workspace, CLV_OPTION_WALK, false);
    clv_workspace_set_eye(workspace, to);
}

void clv_flight_pan(ClvWorkspace *workspace, ClvVec2 moved, double pixel_size)
{
    ClvPose eye = workspace->eye;
    eye.position = clv_advance(eye.position, clv_pose_right(eye), -moved.x * pixel_size);
    eye.position = clv_advance(eye.position, up_of(eye), moved.y * pixel_size);
    clv_workspace_set_eye(workspace, eye);
}

void clv_flight_approach(ClvWorkspace *workspace, ClvVec3 point, double notches)
{
    const double factor = pow(0.85, notches);
    ClvPose eye = workspace->eye;
    ClvVec3 toward = clv_sub(point, eye.position);
    if (clv_option_is_on(&workspace->options, CLV_OPTION_WALK))
        return;
    if (clv_option_is_on(&workspace->options, CLV_OPTION_ORTHO)) {
        toward =
            clv_advance(toward, clv_pose_forward(eye), -clv_dot(toward, clv_pose_forward(eye)));
        clv_workspace_set_option(workspace, CLV_OPTION_ORTHO_HEIGHT,
                                 workspace->options.at[CLV_OPTION_ORTHO_HEIGHT] * factor);
    } else {
        /* Close to a wall the steps would shrink to nothing. */
        const double least = clv_box_extent(scene_bounds(workspace)) / 256;
        toward = clv_scale(clv_normalize(toward), MAX(clv_length(toward), least));
    }
    eye.position = clv_advance(eye.position, toward, 1 - factor);
    clv_workspace_set_eye(workspace, eye);
}

ClvVec3 clv_flight_focus(ClvWorkspace *workspace, ClvRay ray)
{
    const ClvBox bounds = clv_box_add(scene_bounds(workspace), clv_vec3(0, 0, 0));
    const ClvVec3 centre = clv_box_centre(
        clv_box_is_empty(scene_bounds(workspace)) ? bounds : scene_bounds(workspace));
    ClvSeen seen;
    if (clv_workspace_pick(workspace, ray, &seen))
        return seen.point;
    return clv_advance(ray.origin, clv_normalize(ray.direction),
                       MAX(clv_distance(ray.origin, centre), workspace->unit));
}

void clv_flight_use_preset(ClvWorkspace *workspace, const ClvPreset *preset)
{
    const ClvBox bounds = scene_bounds(workspace);
    if (clv_box_is_empty(bounds))
        return;
    ClvPose eye = {clv_box_centre(bounds), preset->yaw, preset->pitch};
    double height = 0;
    for (int corner = 0; corner < 8; corner++) {
        const ClvVec3 offset = clv_sub(clv_box_corner(bounds, corner), eye.position);
        height = MAX(height, MAX(clv_dot(offset, up_of(eye)),
                                 clv_dot(offset, clv_pose_right(eye)) / workspace->aspect));
    }
    eye.position =
        clv_advance(eye.position, clv_pose_forward(eye), -clv_length(clv_box_size(bounds)));
    clv_workspace_set_option(workspace, CLV_OPTION_WALK, false);
    clv_workspace_set_option(workspace, CLV_OPTION_ORTHO, true);
    clv_workspace_set_option(workspace, CLV_OPTION_ORTHO_HEIGHT, 2.2 * height);
    clv_workspace_set_eye(workspace, eye);
}

void clv_flight_next_camera(ClvWorkspace *workspace)
{
    CLV_AUTO_ARRAY ClvObjects cameras = {};
    uint32_t next = 0;
    CLV_EACH(object, &clv_document_scene(workspace->document)->objects) {
        if ((*object)->type != CLV_OBJECT_CAMERA)
            continue;
        clv_array_push(&cameras, *object);
        if (clv_equal((*object)->camera.position, workspace->eye.position) &&
            (*object)->camera.yaw == workspace->eye.yaw)
            next = cameras.count;
    }
    if (cameras.count == 0) {
        clv_workspace_tell(workspace, _("The scene has no saved camera"));
        return;
    }
    clv_workspace_set_option(workspace, CLV_OPTION_ORTHO, false);
    clv_workspace_set_eye(workspace, cameras.at[next % cameras.count]->camera);
}
