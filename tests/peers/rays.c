/* The BVH beside Embree's rtcIntersect1, on one thread each, with rays in random directions from
 * the levels' cameras. */
#include "peers.h"
#include "spatial/index.h"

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

static int count_disagreements(const Race *race)
{
    int count = 0;
    for (int i = 0; i < N_RAYS; i++) {
        const double ours = race->hits[i].face == CLV_NO_FACE ? -1 : race->hits[i].t;
        count += fabs(ours - (double)race->distances[i]) > 0.05 + 1e-4 * fabs(ours);
    }
    return count;
}

static void race_on_level(const ClvLevelCase *level, G_GNUC_UNUSED void *data)
{
    const ClvSurfaces *surfaces = &level->world->surfaces;
    g_autoptr(ClvIndex) index = clv_index_build(&surfaces->polygons, surfaces->tolerance,
                                                &(ClvIndexSettings){0}, NULL, NULL);
    g_autofree ClvRay *rays = g_new(ClvRay, N_RAYS);
    g_autofree ClvFaceHit *hits = g_new(ClvFaceHit, N_RAYS);
    g_autofree float *distances = g_new(float, N_RAYS);
    ClvTestRandom random = {1};
    for (int i = 0; i < N_RAYS; i++) {
        const int camera = clv_test_integer(&random, 0, (int)level->cameras.count - 1);
        rays[i] =
            (ClvRay){level->cameras.at[camera].position, clv_test_direction(&random), 0, HUGE_VAL};
    }
    RTCDevice device = rtcNewDevice("threads=1");
    const Race race = {index, make_scene(device, &surfaces->polygons), rays, hits, distances};
    double rates[3] = {0};
    measure(&race, rates);
    g_assert_cmpint(count_disagreements(&race), <=, N_RAYS / 5000);
    g_print("%-23s %6.1f %10.1f %6.2f %7.1f %6.2f", level->name, rates[0], rates[1],
            rates[1] / rates[0], rates[2], rates[2] / rates[0]);
    clv_print_least(rates[2] / rates[0], 1);
    rtcReleaseScene(race.scene);
    rtcReleaseDevice(device);
}

void clv_race_rays(void)
{
    g_print("\nMillions of rays a second, on one thread. cleave-cli trace works in batches.\n"
            "%-23s %6s %10s %6s %7s %6s\n",
            "Level", "Embree", "One by one", "Ratio", "Batches", "Ratio");
    clv_each_level(race_on_level, NULL);
}
