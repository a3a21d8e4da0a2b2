/* Typed growable arrays for the inner loops, where GArray's call per element would show.
 * An all-zero array is empty and ready. The macros evaluate `array` more than once. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

#define CLV_ARRAY(Type)                                                                            \
    struct {                                                                                       \
        Type *at;                                                                                  \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef CLV_ARRAY(uint32_t) ClvIndices;

void *clv_array_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. */
#define clv_array_reserve(array, extra)                                                            \
    (G_UNLIKELY((array)->at == nullptr || (size_t)(array)->count + (extra) > (array)->capacity)    \
         ? (void)((array)->at = clv_array_grow((array)->at, &(array)->capacity,                    \
                                               (size_t)(array)->count + (extra),                   \
                                               sizeof(typeof(*(array)->at))))                      \
         : (void)0)

/* Appends `extra` unset items and gives the first. */
#define clv_array_extend(array, extra)                                                             \
    ({                                                                                             \
        const uint32_t clv_extra = (extra);                                                        \
        clv_array_reserve(array, clv_extra);                                                       \
        (array)->count += clv_extra;                                                               \
        (array)->at + ((array)->count - clv_extra);                                                \
    })

#define clv_array_push(array, ...)                                                                 \
    do {                                                                                           \
        typeof(*(array)->at) clv_item = __VA_ARGS__;                                               \
        *clv_array_extend(array, 1) = clv_item;                                                    \
    } while (0)

#define clv_array_append(array, items, n)                                                          \
    do {                                                                                           \
        const uint32_t clv_n = (n);                                                                \
        if (clv_n > 0)                                                                             \
            memcpy(clv_array_extend(array, clv_n), items, clv_n * sizeof(typeof(*(array)->at)));   \
    } while (0)

/* Opens a gap at `index` and stores the item there. */
#define clv_array_insert(array, index, ...)                                                        \
    do {                                                                                           \
        typeof(*(array)->at) clv_item = __VA_ARGS__;                                               \
        const uint32_t clv_index = (index);                                                        \
        (void)clv_array_extend(array, 1);                                                          \
        memmove((array)->at + clv_index + 1, (array)->at + clv_index,                              \
                ((array)->count - 1 - clv_index) * sizeof(typeof(clv_item)));                      \
        (array)->at[clv_index] = clv_item;                                                         \
    } while (0)

#define clv_array_remove(array, index)                                                             \
    do {                                                                                           \
        const uint32_t clv_index = (index);                                                        \
        memmove((array)->at + clv_index, (array)->at + clv_index + 1,                              \
                (--(array)->count - clv_index) * sizeof(typeof(*(array)->at)));                    \
    } while (0)

#define clv_array_pop(array) ((array)->at[--(array)->count])
#define clv_array_last(array) ((array)->at[(array)->count - 1])

/* Most lists are a handful long, and then qsort()'s own calls cost more than the comparisons. */
#define clv_sort(items, count, compare)                                                            \
    clv_sort_bytes(items, count, sizeof(typeof(*(items))), compare,                                \
                   &(struct { typeof(*(items)) held; }){})

[[gnu::always_inline]] static inline void clv_sort_bytes(void *items, size_t count, size_t size,
                                                         GCompareFunc compare, void *held)
{
    if (count > 32) {
        qsort(items, count, size, compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        char *gap = (char *)items + i * size;
        memcpy(held, gap, size);
        for (; gap != items && compare(gap - size, held) > 0; gap -= size)
            memcpy(gap, gap - size, size);
        memcpy(gap, held, size);
    }
}

#define clv_array_sort(array, compare) clv_sort((array)->at, (array)->count, compare)

/* Gives an array that was copied by assignment storage of its own. */
#define clv_array_unshare(array)                                                                   \
    ((array)->at = g_memdup2((array)->at, (array)->count * sizeof(typeof(*(array)->at))),          \
     (void)((array)->capacity = (array)->count))

#define clv_array_clear(array)                                                                     \
    (g_free((array)->at), (array)->at = nullptr, (void)((array)->count = (array)->capacity = 0))

/* `item` points at each element in turn. The array must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare */
#define CLV_EACH(item, array)                                                                      \
    for (typeof(*(array)->at) *item = (array)->at,                                                 \
                              *item##_end = (array)->count ? item + (array)->count : item;         \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Marks a local array to be freed at the end of its scope. */
#define CLV_AUTO_ARRAY [[gnu::cleanup(clv_array_cleanup)]]

static inline void clv_array_cleanup(void *array)
{
    void *items;
    memcpy(&items, array, sizeof items);
    g_free(items);
}

#define CLV_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int clv_compare_indices(const void *a, const void *b)
{
    return CLV_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static inline int clv_compare_doubles(const void *a, const void *b)
{
    return CLV_COMPARE(*(const double *)a, *(const double *)b);
}
