#include "bsp/splitter.h"

#include "base/error.h"

const ClvSplitterKind clv_splitters[CLV_N_SPLITTERS] = {
    [CLV_SPLITTER_AUTO] = {.name = "auto",
                           .title = N_("Automatic"),
                           .scores = true,
                           .free_planes = true,
                           .weights = {24, 1, 2}},
    [CLV_SPLITTER_FIRST] = {.name = "first", .title = N_("First Face"), .scene_order = true},
    [CLV_SPLITTER_RANDOM] = {.name = "random", .title = N_("Random Face")},
    [CLV_SPLITTER_FEWEST_SPLITS] = {.name = "fewest-splits",
                                    .title = N_("Fewest Cuts"),
                                    .scores = true,
                                    .weights = {1000, 1, 0}},
    [CLV_SPLITTER_BALANCED] = {.name = "balanced",
                               .title = N_("Balanced"),
                               .scores = true,
                               .weights = {1, 1, 0}},
};

bool clv_bsp_has_own_weights(const ClvBspSettings *settings)
{
    const ClvWeights own = settings->weights;
    return own.cuts != 0 || own.imbalance != 0 || own.coplanar != 0;
}

ClvWeights clv_bsp_weights(const ClvBspSettings *settings)
{
    return clv_bsp_has_own_weights(settings) ? settings->weights
                                             : clv_splitters[settings->splitter].weights;
}

static bool pins_equal(const ClvPin *a, const ClvPin *b)
{
    return g_str_equal(a->path, b->path) && a->object == b->object && a->side == b->side &&
           a->piece == b->piece && clv_equal(a->plane.normal, b->plane.normal) &&
           a->plane.offset == b->plane.offset;
}

bool clv_bsp_settings_equal(const ClvBspSettings *a, const ClvBspSettings *b)
{
    bool equal = a->splitter == b->splitter && a->seed == b->seed &&
                 a->weights.cuts == b->weights.cuts &&
                 a->weights.imbalance == b->weights.imbalance &&
                 a->weights.coplanar == b->weights.coplanar && a->candidates == b->candidates &&
                 a->walls_only == b->walls_only && a->pins.count == b->pins.count;
    for (uint32_t i = 0; equal && i < a->pins.count; i++)
        equal = pins_equal(&a->pins.at[i], &b->pins.at[i]);
    return equal;
}

const ClvPin *clv_find_pin(const ClvBspSettings *settings, const char *path)
{
    for (uint32_t i = 0; i < settings->pins.count; i++)
        if (g_str_equal(settings->pins.at[i].path, path))
            return &settings->pins.at[i];
    return nullptr;
}
