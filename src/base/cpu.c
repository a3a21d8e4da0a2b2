#include "base/cpu.h"

#include <glib.h>

const char *const clv_simd_names[CLV_N_SIMD] = {"portable", "avx2", "avx512"};

static ClvSimd supported(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return CLV_SIMD_PORTABLE;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return CLV_SIMD_AVX512;
    return CLV_SIMD_AVX2;
#else
    return CLV_SIMD_PORTABLE;
#endif
}

ClvSimd clv_simd_best(void)
{
    const char *cap = g_getenv("CLEAVE_SIMD");
    const ClvSimd best = supported();
    for (ClvSimd simd = 0; simd < best; simd++)
        if (g_strcmp0(cap, clv_simd_names[simd]) == 0)
            return simd;
    return best;
}
