/* Numbers in files are written as the C library would write them, but sooner. */
#include "io/number.h"
#include "support.h"

static void check_number(double value)
{
    char expected[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = 15; digits <= 17; digits++) {
        g_snprintf(expected, sizeof expected, "%.*g", digits, value);
        if (g_ascii_strtod(expected, nullptr) == value)
            break;
    }
    g_autoptr(GString) text = g_string_new(nullptr);
    clv_append_number(text, value);
    g_assert_true(g_ascii_strtod(text->str, nullptr) == value);
    if (!strchr(expected, 'e'))
        g_assert_cmpstr(text->str, ==, expected);
}

static void test_random(void)
{
    ClvTestRandom random = {1};
    for (int i = 0; i < 100000; i++) {
        const double value =
            ldexp(clv_test_uniform(&random, -1, 1), clv_test_integer(&random, -24, 54));
        check_number(value);
        check_number((double)(float)value);
        check_number(clv_test_integer(&random, 1, 999999) / pow(10, i % 12));
    }
}

static void test_powers(void)
{
    for (int exponent = -30; exponent < 60; exponent++) {
        const double edges[] = {ldexp(1, exponent), pow(10, exponent)};
        for (size_t i = 0; i < G_N_ELEMENTS(edges); i++) {
            check_number(edges[i]);
            check_number(nextafter(edges[i], 0));
            check_number(nextafter(edges[i], HUGE_VAL));
        }
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/numbers/random", test_random);
    g_test_add_func("/numbers/powers", test_powers);
    return g_test_run();
}
