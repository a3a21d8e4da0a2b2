/* Writing JSON. Reading is jansson's job; it cannot write the shortest numbers or our layout. */
#pragma once

#include "io/number.h"

void clv_json_string(GString *json, const char *text);

/* An array of numbers. */
void clv_json_numbers(GString *json, const double *values, size_t count);

/* A comma and a space, unless the array or object has just opened or the line has just begun. */
void clv_json_next(GString *json);

/* clv_json_next(), the key and a colon. */
void clv_json_key(GString *json, const char *key);

/* Whole members. */
void clv_json_put_string(GString *json, const char *key, const char *text);
void clv_json_put_number(GString *json, const char *key, double value);
void clv_json_put_numbers(GString *json, const char *key, const double *values, size_t count);

/* Begins the next element or member on a line of its own. */
void clv_json_line(GString *json, int indent);

/* A member of the outermost object, whose value is an array of one element a line. */
void clv_json_open_list(GString *json, const char *key);
void clv_json_close_list(GString *json);
