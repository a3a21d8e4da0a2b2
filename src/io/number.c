/* Most numbers in scenes have few digits. An integer below 2^53 over a power of ten is one
 * correctly rounded division, many times faster than the C library, which takes the rest. */
#include "io/number.h"

#include <math.h>
#include <stdint.h>

#define EXACT_DIGITS 15

static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static void append_decimal(GString *text, bool negative, uint64_t digits, int decimals)
{
    char buffer[24], *start = buffer + sizeof buffer;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && decimals > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    g_string_append_len(text, start, buffer + sizeof buffer - start);
}

void clv_append_number(GString *text, double value)
{
    const double size = fabs(value);
    int decimals = 0;
    for (; decimals <= EXACT_DIGITS && size * powers[decimals] < 1e15; decimals++) {
        const int64_t digits = (int64_t)(size * powers[decimals] + 0.5);
        if ((double)digits / powers[decimals] == size) {
            append_decimal(text, value < 0, digits, decimals);
            return;
        }
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    /* The loop has ruled out 15 digits, unless the number is very large or very small. */
    for (size_t i = size >= 0.1 && decimals > 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(buffer, sizeof buffer, formats[i], value), NULL) ==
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
