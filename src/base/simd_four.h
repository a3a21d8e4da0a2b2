/* Four floats on every instruction set, for one point or four planes. Any file may use them. */
#pragma once

#include "base/simd.h"

typedef float ClvFour __attribute__((vector_size(16)));
typedef int32_t ClvFourInts __attribute__((vector_size(16)));

CLV_INLINE ClvFour clv_min_four(ClvFour a, ClvFour b)
{
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return clv_min(a, b);
#endif
}

CLV_INLINE ClvFour clv_max_four(ClvFour a, ClvFour b)
{
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return clv_max(a, b);
#endif
}

CLV_INLINE bool clv_any_of_four(ClvFourInts where)
{
#ifdef __SSE2__
    return _mm_movemask_ps((ClvFour)where) != 0;
#else
    return clv_lane_bits(where) != 0;
#endif
}

CLV_INLINE unsigned clv_four_bits(ClvFourInts where)
{
#ifdef __SSE2__
    return _mm_movemask_ps((ClvFour)where);
#else
    return clv_lane_bits(where);
#endif
}
