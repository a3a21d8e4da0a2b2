#include "scene/stock.h"
#include "support.h"

#define SIDE CLV_STOCK_SIDE

/* How much column or row `line` differs from the one before it. */
static int contrast(const uint8_t *rgba, bool column, int line)
{
    const int across = column ? 4 : 4 * SIDE, along = column ? 4 * SIDE : 4;
    const int before = (line + SIDE - 1) % SIDE;
    int sum = 0;
    for (int i = 0; i < SIDE; i++)
        for (int channel = 0; channel < 4; channel++)
            sum += abs(rgba[i * along + line * across + channel] -
                       rgba[i * along + before * across + channel]);
    return sum;
}

/* The edge may be a joint, but no more of one than the sharpest line inside. */
static void check_seam(const uint8_t *rgba, bool column)
{
    int sharpest = 0;
    for (int line = 1; line < SIDE; line++)
        sharpest = MAX(sharpest, contrast(rgba, column, line));
    g_assert_cmpfloat(contrast(rgba, column, 0), <=, 1.25 * sharpest);
}

static void test_texture(const void *data)
{
    const ClvStock *stock = data;
    g_autofree uint8_t *rgba = g_new0(uint8_t, (size_t)4 * SIDE * SIDE);
    g_assert_true(clv_stock_find(stock->name) == stock);
    stock->paint(rgba);

    bool has_holes = false;
    for (int i = 0; i < SIDE * SIDE; i++)
        has_holes |= rgba[4 * i + 3] < 255;
    g_assert_cmpint(has_holes, ==, stock->finish == CLV_FINISH_CUTOUT);
    check_seam(rgba, true);
    /* A sky's top row meets itself at the zenith, so it must be of one colour. */
    if (stock->finish == CLV_FINISH_SKY)
        g_assert_cmpint(memcmp(rgba, rgba + 4, (size_t)4 * (SIDE - 1)), ==, 0);
    else
        check_seam(rgba, false);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    for (size_t i = 0; i < clv_n_stock; i++) {
        g_autofree char *path = g_strconcat("/stock/", clv_stock[i].name, NULL);
        g_test_add_data_func(path, &clv_stock[i], test_texture);
    }
    return g_test_run();
}
