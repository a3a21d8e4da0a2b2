#include "base/array.h"

void *clv_array_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    g_assert(needed <= G_MAXUINT32);
    *capacity = MIN(MAX(MAX(needed, 8), (size_t)*capacity * 2), G_MAXUINT32);
    return g_realloc_n(items, *capacity, item_size);
}
