#include "io/tokens.h"

#include "base/limits.h"
#include "io/number.h"

#include <math.h>
#include <string.h>

static void step(ClvLines *lines)
{
    const char byte = *lines->next++;
    lines->line += byte == '\n' || (byte == '\r' && *lines->next != '\n');
}

char clv_tokens_peek_slowly(ClvLines *lines)
{
    for (;;) {
        const char *next = lines->next;
        if (next[0] == '/' && next[1] == '/') {
            lines->next += strcspn(next, "\r\n");
        } else if (next[0] == '/' && next[1] == '*') {
            const char *end = strstr(next + 2, "*/");
            while (end ? lines->next < end + 2 : *lines->next != '\0')
                step(lines);
        } else if (next[0] != '\0' && (unsigned char)next[0] <= ' ') {
            step(lines);
        } else {
            return next[0];
        }
    }
}

bool clv_tokens_fail(ClvLines *lines, const char *expected, GError **error)
{
    if (clv_tokens_peek(lines) == '\0')
        return clv_lines_fail(lines, error, _("expected %s, but the text ends"), expected);
    g_autofree char *word = clv_lines_word(lines);
    return clv_lines_fail(lines, error, _("expected %s, not “%s”"), expected, word);
}

bool clv_tokens_numbers(ClvLines *lines, double *values, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        clv_tokens_peek(lines);
        const char *end = lines->next;
        if (!clv_parse_number(&end, &values[i]) ||
            ((unsigned char)*end > ' ' && !strchr(")];/", *end)))
            return clv_tokens_fail(lines, _("a number"), error);
        if (fabs(values[i]) > CLV_MAX_COORDINATE)
            return clv_tokens_fail(lines, _("a number within ±1e9"), error);
        lines->next = end;
    }
    return true;
}

/* Quake's editors write paths that end with a backslash, and no escapes. */
static bool is_escaped_quote(const char *text)
{
    return text[0] == '\\' && text[1] == '"' && text[2 + strcspn(text + 2, "\"\r\n")] == '"';
}

bool clv_tokens_word(ClvLines *lines, GString *word, GError **error)
{
    g_string_truncate(word, 0);
    if (clv_tokens_peek(lines) == '\0')
        return clv_tokens_fail(lines, _("a name"), error);
    if (!clv_tokens_take(lines, '"')) {
        const char *start = lines->next;
        while ((unsigned char)*lines->next > ' ')
            lines->next++;
        g_string_append_len(word, start, lines->next - start);
        return true;
    }
    const ClvLines start = *lines;
    for (; *lines->next != '"'; step(lines)) {
        if (*lines->next == '\0')
            return clv_lines_fail(&start, error, _("a quote is never closed"));
        if (lines->next[0] == '\\' && lines->next[1] == '\\')
            g_string_append_c(word, *lines->next++);
        else if (is_escaped_quote(lines->next))
            lines->next++;
        g_string_append_c(word, *lines->next);
    }
    lines->next++;
    return true;
}
