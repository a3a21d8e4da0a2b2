/* Vectors of CLV_LANES lanes, for kernels: files that the build compiles once per instruction set.
 * Arithmetic is GCC's vector extension; this file holds the few operations that it lacks.
 * A kernel names its entry points with CLV_KERNEL(name), and base/cpu.h picks among them. */
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __AVX512BW__
#define CLV_LANES 16
#elifdef __AVX2__
#define CLV_LANES 8
#else
#define CLV_LANES 4
#endif

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define CLV_KERNEL_JOIN(name, target) name##_##target
#define CLV_KERNEL_NAME(name, target) CLV_KERNEL_JOIN(name, target)
#define CLV_KERNEL(name) CLV_KERNEL_NAME(name, CLV_SIMD_TARGET)

#define CLV_INLINE [[gnu::always_inline]] static inline
constexpr uint32_t CLV_ALL_LANES = (1U << CLV_LANES) - 1;

typedef float ClvFloats __attribute__((vector_size(CLV_LANES * 4)));
typedef int32_t ClvInts __attribute__((vector_size(CLV_LANES * 4)));
typedef uint32_t ClvWords __attribute__((vector_size(CLV_LANES * 4)));
typedef uint16_t ClvHalfWords __attribute__((vector_size(CLV_LANES * 4)));

CLV_INLINE ClvFloats clv_floats(float value)
{
    return value - (ClvFloats){};
}

CLV_INLINE ClvInts clv_ints(int32_t value)
{
    return value + (ClvInts){};
}

CLV_INLINE ClvInts clv_load_ints(const void *memory)
{
    ClvInts values;
    memcpy(&values, memory, sizeof values);
    return values;
}

CLV_INLINE ClvFloats clv_load_floats(const float *memory)
{
    return (ClvFloats)clv_load_ints(memory);
}

CLV_INLINE void clv_store_ints(void *memory, ClvInts values)
{
    memcpy(memory, &values, sizeof values);
}

CLV_INLINE void clv_store_floats(float *memory, ClvFloats values)
{
    clv_store_ints(memory, (ClvInts)values);
}

/* 0, 1, 2... */
CLV_INLINE ClvInts clv_lane_numbers(void)
{
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return clv_load_ints(numbers);
}

CLV_INLINE ClvFloats clv_to_floats(ClvInts values)
{
    return __builtin_convertvector(values, ClvFloats);
}

/* Rounds toward zero. */
CLV_INLINE ClvInts clv_to_ints(ClvFloats values)
{
    return __builtin_convertvector(values, ClvInts);
}

/* `where` is the result of a comparison. */
CLV_INLINE ClvInts clv_select_ints(ClvInts where, ClvInts then, ClvInts otherwise)
{
    return (where & then) | (~where & otherwise);
}

CLV_INLINE ClvFloats clv_select(ClvInts where, ClvFloats then, ClvFloats otherwise)
{
    return (ClvFloats)clv_select_ints(where, (ClvInts)then, (ClvInts)otherwise);
}

CLV_INLINE ClvFloats clv_abs(ClvFloats values)
{
    return (ClvFloats)((ClvInts)values & INT32_MAX);
}

#if CLV_LANES == 16
#define CLV_X86(operation) _mm512_##operation
#elif CLV_LANES == 8
#define CLV_X86(operation) _mm256_##operation
#elifdef __SSE2__
#define CLV_X86(operation) _mm_##operation
#endif

/* These two give `b` where `a` is not a number. */
CLV_INLINE ClvFloats clv_min(ClvFloats a, ClvFloats b)
{
#ifdef CLV_X86
    return CLV_X86(min_ps)(a, b);
#else
    return clv_select(a < b, a, b);
#endif
}

CLV_INLINE ClvFloats clv_max(ClvFloats a, ClvFloats b)
{
#ifdef CLV_X86
    return CLV_X86(max_ps)(a, b);
#else
    return clv_select(a > b, a, b);
#endif
}

CLV_INLINE ClvFloats clv_clamp(ClvFloats values, float low, float high)
{
    return clv_min(clv_max(values, clv_floats(low)), clv_floats(high));
}

CLV_INLINE ClvFloats clv_sqrt(ClvFloats values)
{
#ifdef CLV_X86
    return CLV_X86(sqrt_ps)(values);
#else
    for (int lane = 0; lane < CLV_LANES; lane++)
        values[lane] = __builtin_sqrtf(values[lane]);
    return values;
#endif
}

CLV_INLINE ClvFloats clv_floor(ClvFloats values)
{
#if CLV_LANES == 16
    return _mm512_roundscale_ps(values, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif CLV_LANES == 8
    return _mm256_floor_ps(values);
#else
    const ClvFloats whole = clv_to_floats(clv_to_ints(values));
    /* Larger floats are whole already, and might not fit an integer. */
    return clv_select(clv_abs(values) < 0x1p23F, whole + clv_to_floats(whole > values), values);
#endif
}

#if CLV_LANES > 4
typedef typeof(CLV_X86(cvttps_epi32)((ClvFloats){})) ClvNative;
#endif

/* Rounds toward zero. A value that is not from 0 up to `end` gives some number that is. */
CLV_INLINE ClvInts clv_to_ints_below(ClvFloats values, ClvInts end)
{
#if CLV_LANES > 4
    return (ClvInts)CLV_X86(min_epu32)(CLV_X86(cvttps_epi32)(values), (ClvNative)(end - 1));
#else
    return clv_to_ints(clv_min(clv_max(values, clv_floats(0)), clv_to_floats(end - 1)));
#endif
}

/* Each word's lowest byte as the share of both its halves, in the form that clv_mix_bytes() takes.
 */
CLV_INLINE ClvHalfWords clv_shares_of(ClvInts words)
{
#if CLV_LANES > 4
    const ClvInts to_high_bytes = (clv_lane_numbers() & 3) * 0x04000400 | 0x00800080;
    return (ClvHalfWords)CLV_X86(shuffle_epi8)((ClvNative)words, (ClvNative)to_high_bytes) >> 1;
#else
    return (ClvHalfWords)((words & 255) | (words & 255) << 16);
#endif
}

/* Goes from `a` toward `b`, which are at most 255, by a share in 256ths, and rounds. */
CLV_INLINE ClvHalfWords clv_mix_bytes(ClvHalfWords a, ClvHalfWords b, ClvHalfWords share)
{
#if CLV_LANES > 4
    return a + (ClvHalfWords)CLV_X86(mulhrs_epi16)((ClvNative)(b - a), (ClvNative)share);
#else
    return ((a << 8) + 128 + (b - a) * share) >> 8;
#endif
}

/* Each lane's sign bit: for a comparison, whether it held. */
CLV_INLINE unsigned clv_lane_bits(ClvInts where)
{
#if CLV_LANES == 16
    return _mm512_movepi32_mask((__m512i)where);
#elifdef CLV_X86
    return CLV_X86(movemask_ps)((ClvFloats)where);
#else
    where = where >> 31 & (ClvInts){1, 2, 4, 8};
    return where[0] | where[1] | where[2] | where[3];
#endif
}

#if CLV_LANES == 8
CLV_INLINE __m256i clv_sign_bits(unsigned lanes)
{
    return (__m256i)((ClvWords)clv_ints((int32_t)lanes) << (ClvWords)(31 - clv_lane_numbers()));
}
#endif

/* The masked pair touches only the memory of the lanes whose bits are set. */
CLV_INLINE void clv_store_masked(void *memory, ClvInts values, unsigned lanes)
{
#if CLV_LANES == 16
    _mm512_mask_storeu_epi32(memory, lanes, (__m512i)values);
#else
    if (lanes == CLV_ALL_LANES) {
        clv_store_ints(memory, values);
        return;
    }
#if CLV_LANES == 8
    _mm256_maskstore_epi32(memory, clv_sign_bits(lanes), (__m256i)values);
#else
    for (; lanes; lanes &= lanes - 1) {
        const int32_t value = values[__builtin_ctz(lanes)];
        memcpy((int32_t *)memory + __builtin_ctz(lanes), &value, sizeof value);
    }
#endif
#endif
}

CLV_INLINE ClvInts clv_load_masked(const void *memory, unsigned lanes)
{
#if CLV_LANES == 16
    return (ClvInts)_mm512_maskz_loadu_epi32(lanes, memory);
#elif CLV_LANES == 8
    return (ClvInts)_mm256_maskload_epi32(memory, clv_sign_bits(lanes));
#else
    if (lanes == CLV_ALL_LANES)
        return clv_load_ints(memory);
    int32_t values[CLV_LANES] = {};
    for (; lanes; lanes &= lanes - 1)
        memcpy(&values[__builtin_ctz(lanes)], (const int32_t *)memory + __builtin_ctz(lanes), 4);
    return clv_load_ints(values);
#endif
}

/* The same shuffle of `a` (0 to 3) and `b` (CLV_LANES + 0 to 3) within each group of four lanes. */
#define CLV_FOUR(n, i, j, k, l) (n) + (i), (n) + (j), (n) + (k), (n) + (l)
#if CLV_LANES == 16
#define CLV_SHUFFLE_FOURS(a, b, ...)                                                               \
    __builtin_shufflevector(a, b, CLV_FOUR(0, __VA_ARGS__), CLV_FOUR(4, __VA_ARGS__),              \
                            CLV_FOUR(8, __VA_ARGS__), CLV_FOUR(12, __VA_ARGS__))
#elif CLV_LANES == 8
#define CLV_SHUFFLE_FOURS(a, b, ...)                                                               \
    __builtin_shufflevector(a, b, CLV_FOUR(0, __VA_ARGS__), CLV_FOUR(4, __VA_ARGS__))
#else
#define CLV_SHUFFLE_FOURS(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#endif

/* Loads CLV_LANES pairs of words, and gives their first and their second words. */
CLV_INLINE void clv_load_pairs(const void *memory, ClvInts *firsts, ClvInts *seconds)
{
    const ClvInts a = clv_load_ints(memory), b = clv_load_ints((const char *)memory + sizeof a);
#if CLV_LANES == 16
#define CLV_EVERY_OTHER(n)                                                                         \
    CLV_FOUR(n, 0, 2, 4, 6), CLV_FOUR(n, 8, 10, 12, 14), CLV_FOUR(n, 16, 18, 20, 22),              \
        CLV_FOUR(n, 24, 26, 28, 30)
#elif CLV_LANES == 8
#define CLV_EVERY_OTHER(n) CLV_FOUR(n, 0, 2, 4, 6), CLV_FOUR(n, 8, 10, 12, 14)
#else
#define CLV_EVERY_OTHER(n) CLV_FOUR(n, 0, 2, 4, 6)
#endif
    *firsts = __builtin_shufflevector(a, b, CLV_EVERY_OTHER(0));
    *seconds = __builtin_shufflevector(a, b, CLV_EVERY_OTHER(1));
}

/* Each group of four lanes gets the four words at base[indices[its first lane]]. */
CLV_INLINE ClvInts clv_load_fours(const uint64_t *base, const uint32_t *indices)
{
#if CLV_LANES == 16
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(base + indices[0])));
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)(base + indices[4])), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)(base + indices[8])), 2);
    return (ClvInts)_mm512_inserti32x4(all, _mm_loadu_si128((const void *)(base + indices[12])), 3);
#elif CLV_LANES == 8
    return (ClvInts)_mm256_loadu2_m128i((const void *)(base + indices[4]),
                                        (const void *)(base + indices[0]));
#else
    return clv_load_ints(base + indices[0]);
#endif
}

/* words[k] gets, in each lane, the k-th 32-bit word from base[that lane's index].
 * One plain load a lane and a transposition beat four gather instructions on every processor. */
CLV_INLINE void clv_gather_fours(const uint64_t *base, uint32_t (*index)[CLV_LANES],
                                 ClvInts words[4])
{
    enum {
        B = CLV_LANES
    };
    /* Reloading the indices is cheaper than the lane extractions that the compiler would prefer. */
    __asm__("" : "+m"(*index));
    const uint32_t *indices = *index;
    const ClvInts a = clv_load_fours(base, indices), b = clv_load_fours(base, indices + 1);
    const ClvInts c = clv_load_fours(base, indices + 2), d = clv_load_fours(base, indices + 3);
    const ClvInts ab_low = CLV_SHUFFLE_FOURS(a, b, 0, B, 1, B + 1);
    const ClvInts ab_high = CLV_SHUFFLE_FOURS(a, b, 2, B + 2, 3, B + 3);
    const ClvInts cd_low = CLV_SHUFFLE_FOURS(c, d, 0, B, 1, B + 1);
    const ClvInts cd_high = CLV_SHUFFLE_FOURS(c, d, 2, B + 2, 3, B + 3);
    words[0] = CLV_SHUFFLE_FOURS(ab_low, cd_low, 0, 1, B, B + 1);
    words[1] = CLV_SHUFFLE_FOURS(ab_low, cd_low, 2, 3, B + 2, B + 3);
    words[2] = CLV_SHUFFLE_FOURS(ab_high, cd_high, 0, 1, B, B + 1);
    words[3] = CLV_SHUFFLE_FOURS(ab_high, cd_high, 2, 3, B + 2, B + 3);
}

/* a × b + c, fused where the processor can, even in a kernel that is compiled not to fuse. */
CLV_INLINE ClvFloats clv_multiply_add(ClvFloats a, float b, float c)
{
#if CLV_LANES > 4
    return CLV_X86(fmadd_ps)(a, clv_floats(b), clv_floats(c));
#else
    return a * b + c;
#endif
}

/* clv_lane_bits(a <= b), without a detour through a vector. */
CLV_INLINE unsigned clv_lanes_at_most(ClvFloats a, ClvFloats b)
{
#if CLV_LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#else
    return clv_lane_bits(a <= b);
#endif
}

/* Lane i gets values[from[i] modulo CLV_LANES]. */
CLV_INLINE ClvInts clv_permute(ClvInts values, ClvInts from)
{
#if CLV_LANES == 16
    return (ClvInts)_mm512_permutexvar_epi32((__m512i)from, (__m512i)values);
#elif CLV_LANES == 8
    return (ClvInts)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)from);
#else
    from &= 3;
    return (ClvInts){values[from[0]], values[from[1]], values[from[2]], values[from[3]]};
#endif
}

/* Lane i gets table[from[i]]. */
CLV_INLINE ClvInts clv_look_up(const int32_t table[16], ClvInts from)
{
#if CLV_LANES == 16
    return clv_permute(clv_load_ints(table), from);
#elif CLV_LANES == 8
    return clv_select_ints(from < 8, clv_permute(clv_load_ints(table), from),
                           clv_permute(clv_load_ints(table + 8), from));
#else
    return (ClvInts){table[from[0]], table[from[1]], table[from[2]], table[from[3]]};
#endif
}

#if CLV_LANES == 8
/* For each set of lanes, their numbers in order, a byte each. PEXT would find them, but is slow on
 * AMD's processors. */
#define CLV_BYTE(set, n)                                                                           \
    ((uint64_t)((set) >> (n) & 1) * (n) << 8 * __builtin_popcount((set) % (1 << (n))))
#define CLV_SET(set)                                                                               \
    (CLV_BYTE(set, 1) | CLV_BYTE(set, 2) | CLV_BYTE(set, 3) | CLV_BYTE(set, 4) |                   \
     CLV_BYTE(set, 5) | CLV_BYTE(set, 6) | CLV_BYTE(set, 7))
#define CLV_SETS_4(n) CLV_SET(n), CLV_SET((n) + 1), CLV_SET((n) + 2), CLV_SET((n) + 3)
#define CLV_SETS_16(n) CLV_SETS_4(n), CLV_SETS_4((n) + 4), CLV_SETS_4((n) + 8), CLV_SETS_4((n) + 12)
#define CLV_SETS_64(n)                                                                             \
    CLV_SETS_16(n), CLV_SETS_16((n) + 16), CLV_SETS_16((n) + 32), CLV_SETS_16((n) + 48)
static const uint64_t clv_set_lanes[256] = {CLV_SETS_64(0), CLV_SETS_64(64), CLV_SETS_64(128),
                                            CLV_SETS_64(192)};
#endif

/* Stores the lanes whose bits are set one after the other, and may spoil a whole vector's room. */
CLV_INLINE void clv_store_packed(void *memory, ClvInts values, unsigned lanes)
{
#if CLV_LANES == 16
    clv_store_ints(memory,
                   (ClvInts)_mm512_mask_compress_epi32((__m512i)values, lanes, (__m512i)values));
#elif CLV_LANES == 8
    clv_store_ints(memory, clv_permute(values, (ClvInts)_mm256_cvtepu8_epi32(
                                                   _mm_loadu_si64(&clv_set_lanes[lanes]))));
#else
    int32_t *next = memory;
    for (int lane = 0; lane < CLV_LANES; lane++) {
        const int32_t value = values[lane];
        memcpy(next, &value, sizeof value);
        next += lanes >> lane & 1;
    }
#endif
}

/* Stores the word of each lane whose bit is set at base[that lane's index]. */
CLV_INLINE void clv_scatter(void *base, ClvInts index, ClvInts values, unsigned lanes)
{
    int32_t indices[CLV_LANES], words[CLV_LANES];
    clv_store_ints(indices, index);
    clv_store_ints(words, values);
    for (; lanes; lanes &= lanes - 1)
        memcpy((int32_t *)base + indices[__builtin_ctz(lanes)], &words[__builtin_ctz(lanes)], 4);
}

CLV_INLINE unsigned clv_count_lanes(unsigned lanes)
{
#if CLV_LANES == 4
    /* A nibble for each value: the oldest processors have no instruction for this. */
    return 0x4332322132212110U >> (4 * lanes) & 15;
#else
    return __builtin_popcount(lanes);
#endif
}
