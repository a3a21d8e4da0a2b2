#include "scene/pattern.h"
#include "support.h"

constexpr int SIDE = CLV_STOCK_SIDE;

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

/* Patterns shift their noise, so a break in it could lie anywhere in a texture. */
static void test_noise_wraps(void)
{
    g_autofree ClvNoise *noise = g_new(ClvNoise, 1);
    ClvTestRandom random = {1};
    for (int i = 0; i < 256 * 256; i++)
        noise->at[i / 256][i % 256] = (uint8_t)clv_test_integer(&random, 0, 255);
    for (int bumps = 2; bumps <= 256; bumps *= 2) {
        const double t = clv_test_uniform(&random, 0, 1), end = 1 - 1e-9;
        clv_assert_near(clv_noise(noise, end, t, bumps, 8), clv_noise(noise, 0, t, bumps, 8), 1e-6);
        clv_assert_near(clv_noise(noise, t, end, 8, bumps), clv_noise(noise, t, 0, 8, bumps), 1e-6);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/stock/noise-wraps", test_noise_wraps);
    for (size_t i = 0; i < clv_n_stock; i++) {
        g_autofree char *path = g_strconcat("/stock/", clv_stock[i].name, nullptr);
        g_test_add_data_func(path, &clv_stock[i], test_texture);
    }
    return g_test_run();
}
