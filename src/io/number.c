/* Numbers of everyday size take a few integer operations, many times faster than the C library,
 * which takes the rest. */
#include "io/number.h"

#include <math.h>
#include <stdint.h>

constexpr int EXACT_DIGITS = 15;
constexpr int ENOUGH_DIGITS = 17;

typedef unsigned __int128 Wide;

/* Each is exact. */
static const double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static void append_decimal(GString *text, bool negative, uint64_t digits, int decimals)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char buffer[32], *start = buffer + sizeof buffer;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && decimals > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    g_string_append_len(text, start, buffer + sizeof buffer - start);
}

/* Rounds to that many decimals. False unless the result is nearer to `size` than to any other
 * double.
 */
static bool round_exactly(double size, int decimals, uint64_t *digits)
{
    int exponent;
    const uint64_t mantissa = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    const int shift = 53 - exponent;
    const Wide scale = (Wide)powers[decimals], scaled = mantissa * scale;
    /* Halves go to the even digit. */
    *digits = (uint64_t)((scaled + ((Wide)1 << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift);
    const Wide rounded = (Wide)*digits << shift;
    if (rounded >= scaled)
        return 2 * (rounded - scaled) < scale;
    /* Below a power of two the doubles are twice as close. */
    return (mantissa == (uint64_t)1 << 52 ? 4 : 2) * (scaled - rounded) < scale;
}

void clv_append_number(GString *text, double value)
{
    const double size = fabs(value);
    if (size < 1e15 && (double)(int64_t)size == size) {
        append_decimal(text, value < 0, (uint64_t)size, 0);
        return;
    }
    if (size >= 1e-6 && size < 1e15) {
        int decimals = 0;
        while (size * powers[decimals] < 1e14)
            decimals++;
        for (int most = MIN(decimals + ENOUGH_DIGITS - EXACT_DIGITS, (int)G_N_ELEMENTS(powers) - 1);
             decimals <= most; decimals++) {
            uint64_t digits;
            if (round_exactly(size, decimals, &digits)) {
                append_decimal(text, value < 0, digits, decimals);
                return;
            }
        }
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(buffer, sizeof buffer, formats[i], value), nullptr) ==
            value)
            break;
    g_string_append(text, buffer);
}

bool clv_parse_number(const char **cursor, double *value)
{
    const char *next = *cursor + (**cursor == '-' || **cursor == '+');
    uint64_t digits = 0;
    int count = 0, decimals = 0;
    for (; *next >= '0' && *next <= '9'; next++, count++)
        digits = digits * 10 + (*next - '0');
    if (*next == '.')
        for (next++; *next >= '0' && *next <= '9'; next++, count++, decimals++)
            digits = digits * 10 + (*next - '0');
    if (count == 0)
        return false;
    if (count > EXACT_DIGITS || *next == 'e' || *next == 'E') {
        *value = g_ascii_strtod(*cursor, (char **)cursor);
        return isfinite(*value);
    }
    *value = (**cursor == '-' ? -(double)digits : (double)digits) / powers[decimals];
    *cursor = next;
    return true;
}
