#include "io/text.h"

#include "io/number.h"

#include <string.h>

constexpr int SHOWN_BYTES = 40;

const char *clv_text_of(GBytes *bytes, const char *name, GError **error)
{
    const char *text = g_bytes_get_data(bytes, nullptr) ?: "";
    if (strlen(text) != g_bytes_get_size(bytes)) {
        g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID,
                    _("%s: not UTF-8 text. If it is UTF-16, save it again as UTF-8."), name);
        return nullptr;
    }
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static size_t line_end_at(const char *text)
{
    return text[0] == '\r' && text[1] == '\n' ? 2 : text[0] == '\r' || text[0] == '\n';
}

bool clv_lines_advance(ClvLines *lines)
{
    if (lines->line > 0) {
        if (*lines->next != '\n')
            lines->next += strcspn(lines->next, "\r\n");
        lines->next += line_end_at(lines->next);
    }
    lines->line++;
    return *lines->next != '\0';
}

bool clv_lines_has_word(ClvLines *lines)
{
    for (;; lines->next++) {
        const unsigned char byte = *lines->next;
        if (byte == '\0' || byte == '\n' || byte == '\r' || byte == '#')
            return false;
        if (byte == '\\' && line_end_at(lines->next + 1)) {
            lines->next += line_end_at(lines->next + 1);
            lines->line++;
        } else if (byte > ' ') {
            return true;
        }
    }
}

bool clv_lines_take(ClvLines *lines, const char *word)
{
    clv_lines_has_word(lines);
    const char *next = lines->next;
    for (; *word; word++, next++)
        if (*word != (*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next))
            return false;
    if (!clv_ends_word(*next))
        return false;
    lines->next = next;
    return true;
}

char *clv_lines_word(ClvLines *lines)
{
    clv_lines_has_word(lines);
    const char *start = lines->next;
    while ((unsigned char)*lines->next > ' ')
        lines->next++;
    return g_utf8_make_valid(start, MIN(lines->next - start, SHOWN_BYTES));
}

char *clv_lines_rest(ClvLines *lines)
{
    const char *start = lines->next;
    for (; *lines->next && !line_end_at(lines->next); lines->next++)
        if (lines->next[0] == '#' && (unsigned char)lines->next[-1] <= ' ' &&
            (unsigned char)lines->next[1] <= ' ')
            break;
    return g_strstrip(g_strndup(start, lines->next - start));
}

bool clv_lines_take_number(ClvLines *lines, double *value)
{
    clv_lines_has_word(lines);
    const char *next = lines->next;
    double number;
    if (!clv_parse_number(&next, &number) || !clv_ends_word(*next))
        return false;
    lines->next = next;
    *value = number;
    return true;
}

bool clv_lines_number(ClvLines *lines, double *value, GError **error)
{
    if (clv_lines_take_number(lines, value))
        return true;
    if (!clv_lines_has_word(lines))
        return clv_lines_fail(lines, error, _("a number is missing"));
    g_autofree char *word = clv_lines_word(lines);
    if (strchr(word, ','))
        return clv_lines_fail(
            lines, error, _("“%s” is not a number: write a decimal point, and no commas"), word);
    return clv_lines_fail(lines, error, _("“%s” is not a finite number"), word);
}

bool clv_lines_fail(const ClvLines *lines, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return clv_fail(error, CLV_ERROR_INVALID, _("%s: line %u: %s"), lines->name, lines->line,
                    cause);
}
