/* The BVH beside Embree's rtcIntersect1, on one thread each, with rays in random directions from
 * the sample levels' cameras. The hits must agree; the rates are printed. */
#include "spatial/index.h"
#include "support.h"

#include <embree3/rtcore.h>
#include <time.h>

#define N_RAYS 400000
#define ROUNDS 7

typedef struct {
    const ClvIndex *index;
    RTCScene scene;
    ClvRay *rays;
    ClvFaceHit *hits;
    float *distances; /* Embree's */
} Race;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static RTCScene make_scene(RTCDevice device, const ClvPolygons *faces)
{
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *points = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            3 * sizeof(float), faces->points.count);
    uint32_t *corners =
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                3 * sizeof(uint32_t), faces->points.count - 2 * faces->list.count);
    for (uint32_t i = 0; i < 3 * faces->points.count; i++)
        points[i] = (float)faces->points.at[i / 3].at[i % 3];
    CLV_EACH(face, &faces->list) {
        for (uint32_t i = face->first + 2; i < face->first + face->count; i++) {
            *corners++ = face->first;
            *corners++ = i - 1;
            *corners++ = i;
        }
    }
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

static void run_embree(const Race *race)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (int i = 0; i < N_RAYS; i++) {
        const ClvVec3 from = race->rays[i].origin, along = race->rays[i].direction;
        struct RTCRayHit query;
        query.ray = (struct RTCRay){
            .org_x = (float)from.x,
            .org_y = (float)from.y,
            .org_z = (float)from.z,
            .dir_x = (float)along.x,
            .dir_y = (float)along.y,
            .dir_z = (float)along.z,
            .tfar = HUGE_VALF,
            .mask = UINT32_MAX,
        };
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(race->scene, &context, &query);
        race->distances[i] = query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
    }
}

static void run_single(const Race *race)
{
    for (int i = 0; i < N_RAYS; i++)
        race->hits[i] = clv_index_cast(race->index, &race->rays[i], NULL);
}

static void run_batch(const Race *race)
{
    clv_index_cast_many(race->index, race->rays, N_RAYS, NULL, race->hits);
}

/* Each one's best round, taken in turns so that all meet the same disturbances. */
static void measure(const Race *race, double rates[3])
{
    void (*const runners[3])(const Race *) = {run_embree, run_single, run_batch};
    for (int turn = 0; turn < 3 * ROUNDS; turn++) {
        const double start = cpu_seconds();
        runners[turn % 3](race);
        rates[turn % 3] = fmax(rates[turn % 3], N_RAYS / (cpu_seconds() - start) / 1e6);
    }
}

/* Each ray is from a camera taken at random. Gives the path of their file. */
static const char *make_rays(const char *cameras, ClvRay *rays)
{
    g_auto(GStrv) lines = g_strsplit(clv_test_read(cameras), "\n", -1);
    CLV_AUTO_ARRAY ClvPoints3 eyes = {0};
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, ",", -1);
        clv_array_push(&eyes,
                       clv_vec3(g_ascii_strtod(words[0], NULL), g_ascii_strtod(words[1], NULL),
                                g_ascii_strtod(words[2], NULL)));
    }
    g_assert_nonnull(eyes.at);
    ClvTestRandom random = {1};
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < N_RAYS; i++) {
        const ClvVec3 from = eyes.at[clv_test_integer(&random, 0, (int)eyes.count - 1)];
        const ClvVec3 along = clv_test_direction(&random);
        rays[i] = (ClvRay){from, along, 0, HUGE_VAL};
        g_string_append_printf(text, "%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", from.x, from.y, from.z,
                               along.x, along.y, along.z);
    }
    return clv_test_write("rays.txt", text->str);
}

static int count_disagreements(const float *distances, const char *hits)
{
    int count = 0;
    for (int i = 0; i < N_RAYS; i++) {
        char *end;
        const double ours = g_ascii_strtod(hits, &end);
        g_assert_true(end > hits);
        hits = end;
        count += fabs(ours - (double)distances[i]) > 0.05 + 1e-4 * fabs(ours);
    }
    return count;
}

static void race_on_level(const void *level)
{
    g_autofree char *folder = g_build_filename("levels", level, NULL);
    if (!clv_test_sample(folder))
        return;
    g_autofree char *path = g_build_filename(clv_test_sample(folder), "scene.obj", NULL);
    g_autofree char *cameras = g_build_filename(clv_test_sample(folder), "cameras.txt", NULL);
    g_autoptr(ClvScene) scene = clv_test_open(path);
    g_auto(ClvSurfaces) surfaces = {0};
    g_assert_true(clv_surfaces_init(&surfaces, scene, NULL, NULL, NULL));
    g_autoptr(ClvIndex) index =
        clv_index_build(&surfaces.polygons, surfaces.tolerance, &(ClvIndexSettings){0}, NULL, NULL);
    g_autofree ClvRay *rays = g_new(ClvRay, N_RAYS);
    g_autofree ClvFaceHit *hits = g_new(ClvFaceHit, N_RAYS);
    g_autofree float *distances = g_new(float, N_RAYS);
    RTCDevice device = rtcNewDevice("threads=1");
    const Race race = {index, make_scene(device, &surfaces.polygons), rays, hits, distances};

    const char *file = make_rays(cameras, rays);
    double rates[3] = {0};
    measure(&race, rates);
    const ClvTestRun run =
        clv_test_cli("trace", path, "--rays", file, "-o", "hits.txt", "--threads", "1", "--json");
    g_assert_cmpint(run.status, ==, 0);
    const double command = clv_test_number(run.json, "mrays_per_s");
    const int differ = count_disagreements(distances, clv_test_read("hits.txt"));
    g_test_message("%s, Mrays/s: Embree %.1f, one by one %.1f (%.2fx), batched %.1f (%.2fx), "
                   "cleave-cli trace %.1f (%.2fx); %d of %d hits differ",
                   (const char *)level, rates[0], rates[1], rates[1] / rates[0], rates[2],
                   rates[2] / rates[0], command, command / rates[0], differ, N_RAYS);
    g_assert_cmpint(differ, <=, N_RAYS / 5000);
    rtcReleaseScene(race.scene);
    rtcReleaseDevice(device);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_data_func("/embree/freedoom-map01", "freedoom-map01", race_on_level);
    g_test_add_data_func("/embree/freedoom-map12", "freedoom-map12", race_on_level);
    g_test_add_data_func("/embree/openarena-czest2ctf", "openarena-czest2ctf", race_on_level);
    return g_test_run();
}
