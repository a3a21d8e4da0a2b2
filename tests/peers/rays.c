/* The BVH beside Embree's rtcIntersect1, on one thread each, with rays in random directions from
 * the levels' cameras. */
#include "peers.h"
#include "spatial/index.h"

#include <embree3/rtcore.h>
#include <time.h>

constexpr int N_RAYS = 400000;
constexpr int ROUNDS = 7;
constexpr int STREAM = 128;

enum {
    EMBREE,
    EMBREE_STREAM,
    SINGLE,
    BATCH,
    N_RUNNERS,
};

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

/* `size` rays a call: one with rtcIntersect1, or more as a stream. */
static inline void cast_with_embree(const Race *race, int size)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (int first = 0; first < N_RAYS; first += size) {
        struct RTCRayHit queries[STREAM];
        for (int i = 0; i < size; i++) {
            const ClvVec3 from = race->rays[first + i].origin,
                          along = race->rays[first + i].direction;
            queries[i].ray = (struct RTCRay){
                .org_x = (float)from.x,
                .org_y = (float)from.y,
                .org_z = (float)from.z,
                .dir_x = (float)along.x,
                .dir_y = (float)along.y,
                .dir_z = (float)along.z,
                .tfar = HUGE_VALF,
                .mask = UINT32_MAX,
            };
            queries[i].hit.geomID = RTC_INVALID_GEOMETRY_ID;
        }
        if (size == 1)
            rtcIntersect1(race->scene, &context, queries);
        else
            rtcIntersect1M(race->scene, &context, queries, size, sizeof *queries);
        for (int i = 0; i < size; i++)
            race->distances[first + i] =
                queries[i].hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : queries[i].ray.tfar;
    }
}

static void run_embree(const Race *race)
{
    cast_with_embree(race, 1);
}

static void run_embree_stream(const Race *race)
{
    cast_with_embree(race, STREAM);
}

static void run_single(const Race *race)
{
    for (int i = 0; i < N_RAYS; i++)
        race->hits[i] = clv_index_cast(race->index, &race->rays[i], nullptr);
}

static void run_batch(const Race *race)
{
    clv_index_cast_many(race->index, race->rays, N_RAYS, nullptr, race->hits);
}

/* Each one's best round, taken in turns so that all meet the same disturbances. */
static void measure(const Race *race, double rates[N_RUNNERS])
{
    void (*const runners[N_RUNNERS])(const Race *) = {run_embree, run_embree_stream, run_single,
                                                      run_batch};
    for (int turn = 0; turn < N_RUNNERS * ROUNDS; turn++) {
        const double start = cpu_seconds();
        runners[turn % N_RUNNERS](race);
        rates[turn % N_RUNNERS] =
            fmax(rates[turn % N_RUNNERS], N_RAYS / (cpu_seconds() - start) / 1e6);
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

static void race_on_level(const ClvLevelCase *level, [[maybe_unused]] void *data)
{
    const ClvSurfaces *surfaces = &level->world->surfaces;
    g_autoptr(ClvIndex) index = clv_index_build(&surfaces->polygons, surfaces->tolerance,
                                                &(ClvIndexSettings){}, nullptr, nullptr);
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
    double rates[N_RUNNERS] = {};
    measure(&race, rates);
    g_assert_cmpint(count_disagreements(&race), <=, N_RAYS / 5000);
    const double ratio = rates[BATCH] / MAX(rates[EMBREE], rates[EMBREE_STREAM]);
    g_print("%-23s %7.1f %7.1f %6.2f %7.1f %7.1f %6.2f", level->name, rates[EMBREE], rates[SINGLE],
            rates[SINGLE] / rates[EMBREE], rates[EMBREE_STREAM], rates[BATCH], ratio);
    clv_print_least(ratio, 1);
    rtcReleaseScene(race.scene);
    rtcReleaseDevice(device);
}

void clv_race_rays(void)
{
    g_print("\nMillions of rays a second on one thread: one a call, then in batches as cleave-cli "
            "trace\nworks. The last ratio is to the better of Embree's two.\n"
            "%-23s %7s %7s %6s %7s %7s %6s\n",
            "Level", "Embree", "Cleave", "Ratio", "Embree", "Cleave", "Ratio");
    clv_each_level(race_on_level, nullptr);
}
