#include "bsp/splitter.h"

#include "base/error.h"

const ClvSplitterKind clv_splitters[CLV_N_SPLITTERS] = {
    [CLV_SPLITTER_AUTO] = {.name = "auto",
                           .title = N_("Automatic"),
                           .scores = true,
                           .axis_planes = true,
                           .weights = {8, 1, 1}},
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
