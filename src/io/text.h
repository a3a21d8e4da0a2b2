/* Reading text files line by line and word by word. */
#pragma once

#include "base/error.h"

/* The file's text after any UTF-8 byte order mark; it lives as long as `bytes`, which come from
 * clv_file_read(). Fails if there are NUL bytes, as in UTF-16 and in binary files. */
const char *clv_text_of(GBytes *bytes, const char *name, GError **error);

/* Lines end with LF, CR LF or CR. A backslash at the end joins the next line. */
typedef struct {
    const char *name; /* of the file, for messages */
    const char *next;
    unsigned line; /* from 1; 0 before the first */
} ClvLines;

/* Skips the rest of the current line. False at the end of the text. */
bool clv_lines_advance(ClvLines *lines);

/* Skips blanks. False at the end of the line, or at a comment, which starts with #. */
bool clv_lines_has_word(ClvLines *lines);

/* Takes the next word if, in any case, it is the lower-case `word`. */
bool clv_lines_take(ClvLines *lines, const char *word);

/* Takes the next word, as valid UTF-8 and shortened for a message. */
char *clv_lines_word(ClvLines *lines);

/* Takes the rest of the line as a name, which may hold spaces and #; only a # with blanks on both
 * sides starts a comment. The bytes are as in the file. */
char *clv_lines_rest(ClvLines *lines);

/* Takes the next word if it is a finite number. */
bool clv_lines_take_number(ClvLines *lines, double *value);

/* The same, or an error that names the line and the word. */
bool clv_lines_number(ClvLines *lines, double *value, GError **error);

/* Sets an error that begins with the file and the line, and returns false. */
bool clv_lines_fail(const ClvLines *lines, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline bool clv_ends_word(char byte)
{
    return (unsigned char)byte <= ' ' || byte == '#' || byte == '\\';
}
