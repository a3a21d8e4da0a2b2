/* Hashes that are the same on every machine, because they decide a tree's shape. */
#pragma once

#include <stdint.h>

/* Folds `value` into `hash`; every bit of both reaches every bit of the result. */
static inline uint64_t clv_hash(uint64_t hash, uint64_t value)
{
    uint64_t bits = (hash + 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U + value;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}
