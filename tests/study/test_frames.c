/* What the diagnostics say of a frame: its counters, its order, and one face's journey. */
#include "pictures.h"
#include "scenes.h"
#include "study/display.h"
#include "study/follow.h"
#include "study/timeline.h"

constexpr int WIDTH = 160;
constexpr int HEIGHT = 120;
constexpr int N_PIXELS = WIDTH * HEIGHT;

static ClvWorld *random_world(ClvTestRandom *random)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    clv_test_add_soup(scene, random, 60, clv_vec3(0, 0, 0), 160);
    return clv_test_world(scene);
}

static ClvRenderOptions random_view(ClvTestRandom *random, bool ortho)
{
    ClvPose pose = {.yaw = clv_test_uniform(random, 0, 360)};
    pose.pitch = clv_test_uniform(random, -80, 80);
    pose.position = clv_scale(clv_pose_forward(pose), -clv_test_uniform(random, 40, 150));
    ClvRenderOptions options = clv_render_options_default(pose);
    options.camera.fov = clv_test_uniform(random, 40, 100);
    options.camera.ortho_height = ortho ? 150 : 0;
    options.camera.near = 10;
    options.camera.far = 220;
    options.background = 0;
    return options;
}

static uint32_t tint_by_face(uint32_t face, [[maybe_unused]] uint32_t fragment,
                             [[maybe_unused]] const void *data)
{
    return 0xff000000 | (face + 1);
}

static uint32_t tint_by_item(uint32_t face, uint32_t fragment, const void *data)
{
    return tint_by_face(fragment == CLV_NO_FRAGMENT ? face : fragment, 0, data);
}

static void check_methods_agree(const ClvWorld *world, ClvRenderOptions options)
{
    options.tint = tint_by_face;
    options.cull = CLV_CULL_NONE;
    g_auto(ClvFrame) nearest_first = clv_test_render(world, &options, WIDTH, HEIGHT);
    options.visibility = CLV_VISIBILITY_BSP_PAINTER;
    g_auto(ClvFrame) farthest_first = clv_test_render(world, &options, WIDTH, HEIGHT);
    options.visibility = CLV_VISIBILITY_ZBUFFER;
    g_auto(ClvFrame) buffered = clv_test_render(world, &options, WIDTH, HEIGHT);
    g_assert_cmpuint(clv_test_count_pixels(&buffered, 0), <, N_PIXELS * 0.9);
    clv_assert_near(clv_test_compare(&nearest_first, &farthest_first, 0).wrong, 0, 0);
    /* Where faces cross at a pixel's centre, rounding decides. */
    clv_assert_near(clv_test_compare(&nearest_first, &buffered, 0).wrong, 0, 3.0 / N_PIXELS);
}

/* The oracle's tests have the eye anywhere. Here it is on the root's plane, which is a face's or a
 * pin's; an orthographic one looks along that plane. */
static void test_eye_on_a_plane(void)
{
    for (int seed = 0; seed < 24; seed++) {
        ClvTestRandom random = {seed};
        g_autoptr(ClvScene) scene = clv_test_scene(
            "'tree': {'pins': [{'path': '', %s}]}, 'objects': [{'type': 'polygon', 'id': 1,"
            " 'vertices': [[-50, 0, -50], [50, 0, -50], [0, 0, 50]]}]",
            seed & 2 ? "'object': 1" : "'plane': [0, 0, 1, 0]");
        clv_test_add_soup(scene, &random, 60, clv_vec3(0, 0, 0), 160);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        ClvRenderOptions options = random_view(&random, seed & 1);
        options.camera.pose = (ClvPose){clv_vec3(-90, 0, 0), seed & 1 ? 0 : 2 * seed - 24, 0};
        ClvView view;
        clv_view_init(&view, &options.camera, WIDTH, HEIGHT, world->bsp->tree.bounds);
        g_assert_cmpfloat(clv_eye_side(view.eye, world->bsp->nodes[0].plane), ==, 0);
        check_methods_agree(world, options);
    }
}

/* The textbook's projection, in doubles and without matrices: x and y in pixels, and the depth. */
static ClvVec3 project(const ClvCamera *camera, ClvVec3 point)
{
    const double yaw = camera->pose.yaw * G_PI / 180, pitch = camera->pose.pitch * G_PI / 180;
    const ClvVec3 from = clv_sub(point, camera->pose.position);
    const double ahead = from.x * cos(yaw) + from.y * sin(yaw);
    const double right = from.x * sin(yaw) - from.y * cos(yaw);
    const double depth = ahead * cos(pitch) + from.z * sin(pitch);
    const double up = from.z * cos(pitch) - ahead * sin(pitch);
    const double scale =
        HEIGHT / (camera->ortho_height ?: 2 * depth * tan(camera->fov * G_PI / 360));
    return clv_vec3(WIDTH / 2.0 + right * scale, HEIGHT / 2.0 - up * scale, depth);
}

static bool is_in_view(const ClvCamera *camera, ClvVec3 point)
{
    const ClvVec3 at = project(camera, point);
    return at.z >= camera->near && at.z <= camera->far && at.x >= 0 && at.x <= WIDTH && at.y >= 0 &&
           at.y <= HEIGHT;
}

static void check_fate(const ClvFrameReport *report, const ClvCamera *camera, uint32_t item)
{
    const ClvWinding winding = clv_report_winding(report, item);
    const ClvVec3 sight = camera->ortho_height > 0
                              ? clv_pose_forward(camera->pose)
                              : clv_sub(winding.points[0], camera->pose.position);
    const bool looks_away = clv_dot(clv_winding_area_vector(winding), sight) > 0;
    uint32_t inside = 0;
    for (uint32_t i = 0; i < winding.count; i++)
        inside += is_in_view(camera, winding.points[i]);
    const bool fits[CLV_N_FATES] = {
        [CLV_FATE_DRAWN] = !looks_away && inside == winding.count,
        [CLV_FATE_CLIPPED] = !looks_away && inside < winding.count,
        [CLV_FATE_BACK_FACING] = looks_away,
        [CLV_FATE_OUTSIDE] = inside == 0,
        [CLV_FATE_OCCLUDED] = !looks_away || !report->by_faces,
    };
    g_assert_true(fits[report->fates[item]]);
}

/* Each item alone, laid down in the report's order, must give the frame and its count of pixels. */
static void check_order(const ClvFrameReport *report, ClvRenderOptions options,
                        const ClvFrame *frame)
{
    g_autofree uint32_t *painted = g_new0(uint32_t, N_PIXELS);
    g_autofree uint8_t *only = g_new0(uint8_t, report->n_items);
    const bool keeps_first = options.visibility == CLV_VISIBILITY_BSP;
    uint64_t writes = 0;
    options.only = only;
    options.threads = 1;
    CLV_EACH(item, &report->order) {
        only[*item] = 1;
        g_auto(ClvFrame) alone = clv_test_render(report->world, &options, WIDTH, HEIGHT);
        only[*item] = 0;
        for (int i = 0; i < N_PIXELS; i++) {
            const uint32_t color = clv_test_pixel(&alone, i % WIDTH, i / WIDTH);
            if (color && !(keeps_first && painted[i])) {
                painted[i] = color;
                writes++;
            }
        }
    }
    clv_assert_near(clv_test_compare(frame, &(ClvFrame){painted, WIDTH, HEIGHT, WIDTH}, 0).wrong, 0,
                    0);
    g_assert_cmpuint(report->stats.pixels_shaded, ==, writes);
}

static void check_counters(ClvWorld *world, ClvRenderOptions options)
{
    options.tint = tint_by_item;
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    g_autoptr(ClvFrameReport) report =
        clv_render_diagnosed(world, &options, &(ClvDiagnostics){.reports = true}, &frame).report;
    uint32_t counts[CLV_N_FATES] = {};
    g_assert_cmpuint(report->n_items, ==, report->by_faces ? 60 : 60 + world->bsp->cuts);
    for (uint32_t item = 0; item < report->n_items; item++) {
        const bool shows = clv_test_count_pixels(&frame, item + 1) > 0;
        const bool drawn = report->fates[item] <= CLV_FATE_CLIPPED;
        g_assert_true(options.visibility == CLV_VISIBILITY_BSP ? drawn == shows : drawn >= shows);
        check_fate(report, &options.camera, item);
        counts[report->fates[item]]++;
    }
    g_assert_cmpmem(report->counts, sizeof report->counts, counts, sizeof counts);
    g_assert_cmpuint(report->order.count, ==, counts[CLV_FATE_DRAWN] + counts[CLV_FATE_CLIPPED]);
    g_assert_cmpuint(report->skipped, <=, counts[CLV_FATE_OUTSIDE] + counts[CLV_FATE_OCCLUDED]);
    g_assert_cmpuint(report->pixels_shown, ==, N_PIXELS - clv_test_count_pixels(&frame, 0));
    g_assert_cmpuint(report->pixels_shown, >, 0);
    g_assert_cmpuint(report->stats.pixels_shaded, >=, report->pixels_shown);
    g_assert_cmpint(report->nodes_visited == 0, ==, report->by_faces);
    if (!report->by_faces && !options.frustum_culling && !options.occlusion_culling)
        g_assert_cmpuint(report->nodes_visited, ==, world->bsp->tree.n_nodes);
    if (options.visibility != CLV_VISIBILITY_ZBUFFER)
        check_order(report, options, &frame);
}

static void test_counters(void)
{
    for (int seed = 0; seed < 8; seed++) {
        ClvTestRandom random = {seed};
        g_autoptr(ClvWorld) world = random_world(&random);
        ClvRenderOptions options = random_view(&random, seed & 1);
        options.frustum_culling = seed & 2;
        options.occlusion_culling = seed & 4;
        for (; options.visibility <= CLV_VISIBILITY_ZBUFFER; options.visibility++)
            check_counters(world, options);
    }
}

static void test_frame_without_walls(void)
{
    g_autoptr(ClvScene) scene = clv_test_terrain(4);
    scene->settings.tree.walls_only = true;
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    const ClvRenderOptions options =
        clv_render_options_default((ClvPose){clv_vec3(0, 0, 900), 0, -90});
    g_auto(ClvFrame) frame = clv_frame_new(WIDTH, HEIGHT);
    g_autoptr(ClvFrameReport) report =
        clv_render_diagnosed(world, &options, &(ClvDiagnostics){.reports = true}, &frame).report;
    g_autoptr(ClvTimeline) timeline = clv_timeline_new(
        CLV_STORY_FRAME,
        &(ClvCast){.world = world, .tree = clv_bsp_inspected(world->bsp), .report = report});
    g_assert_cmpuint(timeline->n_steps, >, 0);
    g_auto(ClvMarks) marks = {};
    clv_timeline_mark(timeline, 0, &marks);
    /* The viewport would read one for each of the world's fragments, of which this tree has none.
     */
    g_assert_null(marks.tints.fragment_colors);
}

static ClvVec3 multiply(const double matrix[4][4], ClvVec3 point)
{
    double result[4];
    for (int row = 0; row < 4; row++)
        result[row] = matrix[row][0] * point.x + matrix[row][1] * point.y +
                      matrix[row][2] * point.z + matrix[row][3];
    return clv_scale(clv_vec3(result[0], result[1], result[2]), 1 / result[3]);
}

static void check_corner(const ClvJourney *journey, const ClvCamera *camera,
                         const ClvFollowedCorner *corner)
{
    const ClvVec3 expected = project(camera, corner->world);
    const ClvVec3 screen = multiply(journey->viewport, corner->device);
    clv_assert_near(clv_distance(multiply(journey->model, corner->model), corner->world), 0, 1e-9);
    clv_assert_near(clv_distance(multiply(journey->view, corner->world), corner->eye), 0, 1e-9);
    clv_assert_near(corner->eye.z, -expected.z, 1e-3);
    clv_assert_near(corner->clip[3], camera->ortho_height > 0 ? 1 : expected.z, 1e-3);
    if (expected.z < camera->near - 0.01)
        return;
    clv_assert_near(clv_distance(multiply(journey->projection, corner->eye), corner->device), 0,
                    1e-9);
    clv_assert_near(clv_distance2(corner->screen, clv_xy(expected)), 0, 0.01);
    clv_assert_near(clv_distance2(clv_xy(screen), clv_xy(expected)), 0, 0.01);
}

/* Gives the number of corners that clipping added. */
static uint32_t check_journey(const ClvJourney *journey, const ClvCamera *camera)
{
    uint32_t count = journey->corners.count, added = 0;
    CLV_EACH(corner, &journey->corners) {
        check_corner(journey, camera, corner);
        g_assert_cmpint(corner->outcode == 0, ==, is_in_view(camera, corner->world));
    }
    for (int i = 0; i < journey->n_passes; i++) {
        count += journey->passes[i].added - journey->passes[i].dropped;
        added += journey->passes[i].added;
        g_assert_cmpuint(journey->passes[i].corners.count, ==, count);
    }
    CLV_EACH(corner, &journey->passes[journey->n_passes - 1].corners) {
        check_corner(journey, camera, corner);
        clv_assert_near(corner->device.z, 0, 1 + 1e-5);
    }
    return added;
}

static void test_follow(void)
{
    uint32_t added = 0;
    for (int seed = 0; seed < 8; seed++) {
        ClvTestRandom random = {seed};
        g_autoptr(ClvScene) scene = clv_test_scene(
            "'objects': [{'type': 'mesh', 'position': [5, 6, 7], 'rotation': [10, 20, 30],"
            " 'scale': [2, 3, 4], 'points': [9, 0, 0, 0, 9, 0, 0, 0, 9], 'corners': [0, 1, 2]}]");
        clv_test_add_soup(scene, &random, 40, clv_vec3(0, 0, 0), 160);
        g_autoptr(ClvWorld) world = clv_test_world(scene);
        const ClvRenderOptions options = random_view(&random, seed & 1);
        ClvView view;
        clv_view_init(&view, &options.camera, WIDTH, HEIGHT, world->bsp->tree.bounds);
        for (uint32_t face = 0; face < world->surfaces.faces.count; face++) {
            g_auto(ClvJourney) journey = {};
            clv_follow_face(world, &options, &view, face, &journey);
            added += check_journey(&journey, &options.camera);
            for (int i = 0; face == 0 && i < 3; i++)
                clv_assert_near(
                    clv_distance(journey.corners.at[i].model, clv_scale(clv_axis(i), 9)), 0, 1e-9);
        }
    }
    g_assert_cmpuint(added, >, 0);
}

static void test_follow_to_infinity(void)
{
    g_autoptr(ClvScene) scene = clv_test_scene(
        "'objects': [{'type': 'polygon', 'vertices': [[8, 8, 0], [64, -8, 0], [64, 8, 0]]}]");
    g_autoptr(ClvWorld) world = clv_test_world(scene);
    const ClvRenderOptions options = clv_render_options_default((ClvPose){clv_vec3(8, 0, 4), 0, 0});
    ClvView view;
    clv_view_init(&view, &options.camera, WIDTH, HEIGHT, world->bsp->tree.bounds);
    g_auto(ClvJourney) journey = {};
    clv_follow_face(world, &options, &view, 0, &journey);
    CLV_EACH(corner, &journey.corners) {
        g_assert_cmpint(corner->at_infinity, ==, corner->world.x == 8);
        g_assert_true(isfinite(corner->device.x + corner->screen.x));
    }
    g_assert_cmpuint(journey.passes[0].dropped, ==, 1);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/frames/eye-on-a-plane", test_eye_on_a_plane);
    g_test_add_func("/frames/counters", test_counters);
    g_test_add_func("/frames/without-walls", test_frame_without_walls);
    g_test_add_func("/frames/follow", test_follow);
    g_test_add_func("/frames/follow-to-infinity", test_follow_to_infinity);
    return g_test_run();
}
