#include "scene/stock.h"

#include "scene/pattern.h"

static void paint_grid(uint8_t *rgba)
{
    for (int y = 0; y < CLV_STOCK_SIDE; y++) {
        for (int x = 0; x < CLV_STOCK_SIDE; x++, rgba += 4) {
            const bool line = (x + 1) % 64 < 2 || (y + 1) % 64 < 2;
            memset(rgba, line ? 170 : (x / 128 + y / 128) % 2 ? 214 : 226, 3);
            rgba[3] = 255;
        }
    }
}

#define PAINTER(name)                                                                              \
    static void paint_##name(uint8_t *rgba)                                                        \
    {                                                                                              \
        clv_pattern_paint(clv_pattern_##name, rgba);                                               \
    }

PAINTER(brick)
PAINTER(stone_wall)
PAINTER(flagstones)
PAINTER(marble)
PAINTER(checker_marble)
PAINTER(tiles)
PAINTER(roof_tiles)
PAINTER(planks)
PAINTER(plaster)
PAINTER(concrete)
PAINTER(metal_panel)
PAINTER(carpet)
PAINTER(ceiling_panel)
PAINTER(grass)
PAINTER(grate)
PAINTER(glass)
PAINTER(water)
PAINTER(sky)

const ClvStock clv_stock[] = {
    {"grid", N_("Grid"), CLV_FINISH_OPAQUE, 64, paint_grid},
    {"brick", N_("Brick"), CLV_FINISH_OPAQUE, 64, paint_brick},
    {"stone-wall", N_("Stone Wall"), CLV_FINISH_OPAQUE, 128, paint_stone_wall},
    {"flagstones", N_("Flagstones"), CLV_FINISH_OPAQUE, 128, paint_flagstones},
    {"marble", N_("Marble"), CLV_FINISH_OPAQUE, 128, paint_marble},
    {"checker-marble", N_("Chequered Marble"), CLV_FINISH_OPAQUE, 128, paint_checker_marble},
    {"tiles", N_("Tiles"), CLV_FINISH_OPAQUE, 64, paint_tiles},
    {"roof-tiles", N_("Roof Tiles"), CLV_FINISH_OPAQUE, 64, paint_roof_tiles},
    {"planks", N_("Planks"), CLV_FINISH_OPAQUE, 64, paint_planks},
    {"plaster", N_("Plaster"), CLV_FINISH_OPAQUE, 128, paint_plaster},
    {"concrete", N_("Concrete"), CLV_FINISH_OPAQUE, 128, paint_concrete},
    {"metal-panel", N_("Metal Panel"), CLV_FINISH_OPAQUE, 64, paint_metal_panel},
    {"carpet", N_("Carpet"), CLV_FINISH_OPAQUE, 64, paint_carpet},
    {"ceiling-panel", N_("Ceiling Panel"), CLV_FINISH_OPAQUE, 128, paint_ceiling_panel},
    {"grass", N_("Grass"), CLV_FINISH_OPAQUE, 64, paint_grass},
    {"grate", N_("Grate"), CLV_FINISH_CUTOUT, 32, paint_grate},
    {"glass", N_("Glass"), CLV_FINISH_GLASS, 64, paint_glass},
    {"water", N_("Water"), CLV_FINISH_GLASS, 128, paint_water},
    {"sky", N_("Sky"), CLV_FINISH_SKY, 256, paint_sky},
};
const size_t clv_n_stock = G_N_ELEMENTS(clv_stock);

const ClvStock *clv_stock_find(const char *name)
{
    for (size_t i = 0; i < clv_n_stock; i++)
        if (g_str_equal(clv_stock[i].name, name))
            return &clv_stock[i];
    return nullptr;
}

const char *clv_stock_caption(const char *name)
{
    const ClvStock *stock = clv_stock_find(name);
    return stock && !g_str_equal(_(stock->title), stock->title) ? _(stock->title) : name;
}
