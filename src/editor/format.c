#include "editor/format.h"

#include <math.h>

char *clv_format_number(double value)
{
    const double shown = fabs(value) < 1e-9 ? 0 : value;
    return fabs(shown) < 100 ? g_strdup_printf("%.5g", shown)
                             : g_strdup_printf("%.15g", round(shown * 1000) / 1000);
}

bool clv_parse_typed(const char *text, double *value)
{
    g_autofree char *plain = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
    char *end;
    *value = g_ascii_strtod(plain, &end);
    return end != plain && *end == '\0' && isfinite(*value);
}
