#include "scene/stock.h"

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

const ClvStock clv_stock[] = {
    {"grid", N_("Grid"), CLV_FINISH_OPAQUE, 64, paint_grid},
};
const size_t clv_n_stock = G_N_ELEMENTS(clv_stock);

const ClvStock *clv_stock_find(const char *name)
{
    for (size_t i = 0; i < clv_n_stock; i++)
        if (g_str_equal(clv_stock[i].name, name))
            return &clv_stock[i];
    return NULL;
}
