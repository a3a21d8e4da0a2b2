/* The words of free-form text with C's comments, as in UDMF, Quake's maps and its scripts. */
#pragma once

#include "io/text.h"

/* `lines.line` starts at 1. Errors go through clv_lines_fail(), and so name the line. */
static inline ClvLines clv_tokens_of(const char *name, const char *text)
{
    return (ClvLines){name, text, 1};
}

/* Skips blanks, line ends and comments, and gives the next byte: NUL at the end. */
char clv_tokens_peek_slowly(ClvLines *lines);

static inline char clv_tokens_peek(ClvLines *lines)
{
    lines->next += *lines->next == ' ';
    const unsigned char next = *lines->next;
    return (char)(next > ' ' && next != '/' ? next : clv_tokens_peek_slowly(lines));
}

static inline bool clv_tokens_take(ClvLines *lines, char mark)
{
    const bool found = clv_tokens_peek(lines) == mark;
    lines->next += found;
    return found;
}

/* Sets an error that says what was expected and what is there, and returns false. */
bool clv_tokens_fail(ClvLines *lines, const char *expected, GError **error);

static inline bool clv_tokens_expect(ClvLines *lines, char mark, GError **error)
{
    return clv_tokens_take(lines, mark) ||
           clv_tokens_fail(lines, (const char[]){'"', mark, '"', '\0'}, error);
}

/* Each is within CLV_MAX_COORDINATE. */
bool clv_tokens_numbers(ClvLines *lines, double *values, int count, GError **error);

/* Sets `word` to the text up to the next blank or, after a quote, up to the closing one. A
 * backslash lets a quote stand in the text, unless the line has no other to close it. */
bool clv_tokens_word(ClvLines *lines, GString *word, GError **error);
