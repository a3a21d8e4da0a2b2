#include "io/json.h"

void clv_json_string(GString *json, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *next = valid; *next; next++) {
        if (*next == '"' || *next == '\\')
            g_string_append_c(json, '\\');
        if (*next == '\n')
            g_string_append(json, "\\n");
        else if ((unsigned char)*next < ' ')
            g_string_append_printf(json, "\\u%04x", *next);
        else
            g_string_append_c(json, *next);
    }
    g_string_append_c(json, '"');
}

void clv_json_numbers(GString *json, const double *values, size_t count)
{
    g_string_append_c(json, '[');
    for (size_t i = 0; i < count; i++) {
        clv_json_next(json);
        clv_append_number(json, values[i]);
    }
    g_string_append_c(json, ']');
}

static bool just_opened(const GString *json)
{
    return json->len == 0 || json->str[json->len - 1] == '[' || json->str[json->len - 1] == '{';
}

void clv_json_next(GString *json)
{
    if (!just_opened(json) && json->str[json->len - 1] != ' ') {
        g_string_append_c(json, ',');
        g_string_append_c(json, ' ');
    }
}

void clv_json_key(GString *json, const char *key)
{
    clv_json_next(json);
    g_string_append_c(json, '"');
    g_string_append(json, key);
    g_string_append(json, "\": ");
}

void clv_json_put_string(GString *json, const char *key, const char *text)
{
    clv_json_key(json, key);
    clv_json_string(json, text);
}

void clv_json_put_number(GString *json, const char *key, double value)
{
    clv_json_key(json, key);
    clv_append_number(json, value);
}

void clv_json_put_numbers(GString *json, const char *key, const double *values, size_t count)
{
    clv_json_key(json, key);
    clv_json_numbers(json, values, count);
}

void clv_json_line(GString *json, int indent)
{
    g_string_append(json, just_opened(json) ? "\n" : ",\n");
    for (int i = 0; i < indent; i++)
        g_string_append_c(json, ' ');
}

void clv_json_open_list(GString *json, const char *key)
{
    clv_json_line(json, 1);
    clv_json_key(json, key);
    g_string_append_c(json, '[');
}

void clv_json_close_list(GString *json)
{
    g_string_append(json, just_opened(json) ? "]" : "\n ]");
}
