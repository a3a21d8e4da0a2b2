/* Fields that report to a panel. Titles here are already translated. */
#pragma once

#include "views/widgets.h"

/* `tag` tells a panel's controls apart. */
typedef void ClvNumberFunc(void *panel, int tag, double value);

/* A field for a number, which reports on Enter, on leaving, and on Up and Down; never on the
 * wheel. A `step` of 0 is the grid's. */
GtkWidget *clv_number_new(ClvPanel *panel, const char *title, double step, ClvNumberFunc *changed,
                          int tag);

/* Appends `count` fields that share the row's width, with tags from `first`. `fields` gets them.
 * Several are marked x, y and z. */
void clv_add_numbers(GtkWidget *row, ClvPanel *panel, const char *title, int count, double step,
                     ClvNumberFunc *changed, int first, GtkWidget **fields);

/* NAN shows as mixed. What the user is typing is left alone. */
void clv_number_set(GtkWidget *field, double value);

/* A field for text, which reports on Enter and on leaving. */
typedef void ClvTextFunc(void *panel, const char *text);
GtkWidget *clv_text_new(ClvPanel *panel, const char *title, ClvTextFunc *changed);
void clv_text_set(GtkWidget *field, const char *text);

/* A drop-down of a table's rows, each of which has a title for gettext at `titles`, `stride` bytes
 * apart. It reports the row's number. */
GtkWidget *clv_choice_new(ClvPanel *panel, const char *title, const char *const *titles,
                          size_t stride, int count, ClvNumberFunc *changed, int tag);
#define clv_choice_of(panel, title, table, member, count, changed, tag)                            \
    clv_choice_new(panel, title, &(table)[0].member, sizeof(table)[0], count, changed, tag)

/* It reports 0 or 1. NAN shows as mixed. */
GtkWidget *clv_check_new(ClvPanel *panel, const char *title, ClvNumberFunc *changed, int tag);
void clv_check_set(GtkWidget *check, double value);

typedef void ClvColorFunc(void *panel, int tag, ClvVec3 color);
GtkWidget *clv_color_new(ClvPanel *panel, const char *title, ClvColorFunc *changed, int tag);
void clv_color_set(GtkWidget *button, ClvVec3 color);

/* A material's picture, which is decoded in the background. */
GtkWidget *clv_swatch_new(int side);
void clv_swatch_set(GtkWidget *widget, ClvMaterial *material);

/* For a panel's ClvNumberFunc whose tags are ClvOptions. */
void clv_set_option(void *panel, int option, double value);

/* A check button for the window's action of that option. */
GtkWidget *clv_option_check_new(ClvOption option);

/* Appends a row with a field, whose tag is the option, and gives the field. */
GtkWidget *clv_add_option_number(GtkWidget *box, ClvPanel *panel, ClvOption option, double step,
                                 ClvNumberFunc *changed);

/* A drop-down that sets the option; its panel keeps it up to date. */
GtkWidget *clv_option_choice_new(ClvPanel *panel, ClvOption option);
