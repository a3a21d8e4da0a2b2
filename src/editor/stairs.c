#include "editor/stairs.h"

static bool counts_on(const char *name, const char *next)
{
    const size_t stem = strcspn(name, G_CSET_DIGITS);
    if (!name[stem] || strncmp(name, next, stem) != 0)
        return false;
    char *ends[2];
    const uint64_t number = g_ascii_strtoull(name + stem, &ends[0], 10);
    return g_ascii_strtoull(next + stem, &ends[1], 10) == number + 1 &&
           g_str_equal(ends[0], ends[1]);
}

static bool is_step(const ClvObject *object)
{
    return object->type == CLV_OBJECT_BLOCK && object->name && !object->hidden && !object->locked;
}

static bool leads_to(const ClvObject *step, const ClvObject *next)
{
    return is_step(step) && is_step(next) && counts_on(step->name, next->name) &&
           clv_box_overlaps(clv_box_grow(step->bounds, clv_tolerance(step->bounds)), next->bounds);
}

ClvRun clv_find_staircase(const ClvScene *scene, uint32_t index)
{
    ClvObject *const *objects = scene->objects.at;
    uint32_t first = index, last = index;
    while (first > 0 && leads_to(objects[first - 1], objects[first]))
        first--;
    while (last + 1 < scene->objects.count && leads_to(objects[last], objects[last + 1]))
        last++;
    return (ClvRun){first, last - first + 1};
}
