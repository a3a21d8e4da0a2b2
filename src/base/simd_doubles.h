/* Vectors of doubles for kernels: a pair on every instruction set, and as many as fill a vector. */
#pragma once

#include "base/simd.h"

constexpr int CLV_DOUBLE_LANES = CLV_LANES / 2;
typedef double ClvPair __attribute__((vector_size(16)));
typedef double ClvDoubles __attribute__((vector_size(CLV_LANES * 4)));
typedef int64_t ClvLongs __attribute__((vector_size(CLV_LANES * 4)));
typedef int32_t ClvHalfInts __attribute__((vector_size(CLV_LANES * 2)));

/* The minima and maxima give `b` where `a` is not a number. */
CLV_INLINE ClvPair clv_min_pair(ClvPair a, ClvPair b)
{
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return (ClvPair){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
#endif
}

CLV_INLINE ClvPair clv_max_pair(ClvPair a, ClvPair b)
{
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return (ClvPair){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
#endif
}

CLV_INLINE ClvDoubles clv_doubles(double value)
{
    return value - (ClvDoubles){};
}

CLV_INLINE ClvDoubles clv_min_doubles(ClvDoubles a, ClvDoubles b)
{
#if CLV_LANES > 4
    return CLV_X86(min_pd)(a, b);
#else
    return clv_min_pair(a, b);
#endif
}

CLV_INLINE ClvDoubles clv_max_doubles(ClvDoubles a, ClvDoubles b)
{
#if CLV_LANES > 4
    return CLV_X86(max_pd)(a, b);
#else
    return clv_max_pair(a, b);
#endif
}

/* Holds each value between two whole numbers, and rounds it up. Not a number gives `low`. */
CLV_INLINE ClvHalfInts clv_ceil_within(ClvDoubles values, double low, double high)
{
    values = clv_min_doubles(clv_max_doubles(values, clv_doubles(low)), clv_doubles(high));
#if CLV_LANES > 4
    return __builtin_convertvector((ClvDoubles)CLV_X86(ceil_pd)(values), ClvHalfInts);
#else
    const ClvHalfInts whole = __builtin_convertvector(values, ClvHalfInts);
    return whole - __builtin_convertvector(__builtin_convertvector(whole, ClvDoubles) < values,
                                           ClvHalfInts);
#endif
}

/* `then` where low <= value < high. */
CLV_INLINE ClvDoubles clv_select_within(ClvDoubles values, double low, double high, ClvDoubles then,
                                        ClvDoubles otherwise)
{
    const ClvLongs within = (ClvLongs)(values >= low) & (ClvLongs)(values < high);
    return (ClvDoubles)((within & (ClvLongs)then) | (~within & (ClvLongs)otherwise));
}
