/* Counts what each candidate plane does to a sample, one candidate a lane. Every lane does the
 * same rounded arithmetic on every instruction set, so the counts are the same too. */
#include "base/simd.h"
#include "bsp/divide.h"

void CLV_KERNEL(clv_tally)(ClvTally *tally, uint32_t n_candidates, const ClvPiece *sample,
                           uint32_t n_sample, const ClvVec3 *origin, float tolerance)
{
    const ClvVec3 from = *origin;
    for (uint32_t first = 0; first < n_candidates; first += CLV_LANES) {
        const ClvFloats x = clv_load_floats(tally->x + first);
        const ClvFloats y = clv_load_floats(tally->y + first);
        const ClvFloats z = clv_load_floats(tally->z + first);
        const ClvFloats above = clv_load_floats(tally->offset + first) + tolerance;
        const ClvFloats below = clv_load_floats(tally->offset + first) - tolerance;
        ClvInts front = {}, back = {}, cuts = {};
        for (const ClvPiece *piece = sample; piece < sample + n_sample; piece++) {
            ClvFloats lowest = clv_floats(INFINITY), highest = -lowest;
            for (uint32_t i = 0; i < piece->count; i++) {
                const ClvVec3 point = clv_sub(piece->points[i], from);
                const ClvFloats height =
                    x * (float)point.x + y * (float)point.y + z * (float)point.z;
                lowest = clv_min(lowest, height);
                highest = clv_max(highest, height);
            }
            const ClvInts ahead = highest > above, behind = lowest < below;
            front -= ahead;
            back -= behind;
            cuts -= ahead & behind;
        }
        clv_store_ints(tally->front + first, front);
        clv_store_ints(tally->back + first, back);
        clv_store_ints(tally->cuts + first, cuts);
    }
}
