/* Chooses among the builds of a kernel at run time. Kernels themselves include base/simd.h. */
#pragma once

typedef enum {
    CLV_SIMD_PORTABLE,
    CLV_SIMD_AVX2,
    CLV_SIMD_AVX512,
    CLV_N_SIMD,
} ClvSimd;

extern const char *const clv_simd_names[CLV_N_SIMD];

/* The best that this processor runs, capped by the environment variable CLEAVE_SIMD. */
ClvSimd clv_simd_best(void);

/* CLV_DECLARE_KERNEL(Type, name) declares each build of `name`, whose function type is `Type`;
 * CLV_PICK_KERNEL(name) gives the one to call. */
#ifdef __x86_64__
#define CLV_DECLARE_KERNEL(Type, name) Type name##_portable, name##_avx2, name##_avx512
#define CLV_PICK_KERNEL(name)                                                                      \
    ((typeof(name##_portable) *[]){name##_portable, name##_avx2, name##_avx512}[clv_simd_best()])
#else
#define CLV_DECLARE_KERNEL(Type, name) Type name##_portable
#define CLV_PICK_KERNEL(name) name##_portable
#endif
