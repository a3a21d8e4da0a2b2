/* A list whose items are only positions. Widgets exist for the rows near the screen, and are filled
 * from the panel's own data, so a million rows cost nothing. */
#pragma once

#include "views/widgets.h"

#define CLV_TYPE_ROWS (clv_rows_get_type())
G_DECLARE_FINAL_TYPE(ClvRows, clv_rows, CLV, ROWS, GObject)

typedef struct {
    GtkWidget *(*make)(void *panel);
    void (*fill)(void *panel, GtkWidget *row, uint32_t position);
    bool (*is_selected)(void *panel, uint32_t position); /* or null */
    /* The user wants the positions in `mask` to be as in `selected`. May be null. */
    void (*select)(void *panel, const GtkBitset *selected, const GtkBitset *mask);
    const char *title; /* for gettext */
    const char *menu;  /* the id of the rows' context menu, or null */
} ClvRowsKind;

/* Makes itself the model and the factory of a GtkListView or a GtkGridView, which then owns it.
 * The list is one stop for Tab. */
ClvRows *clv_rows_attach(GtkWidget *view, const ClvRowsKind *kind, ClvPanel *panel);

/* The view in a scroller, which shows a hint in its place while there are no rows. */
GtkWidget *clv_rows_scroller_new(ClvRows *self, const char *hint);
void clv_rows_set_hint(ClvRows *self, const char *hint);

/* Sets the number of rows, and fills those that exist again. */
void clv_rows_refresh(ClvRows *self, uint32_t count);

/* With `focus`, the keyboard goes there too if the list has it. */
void clv_rows_scroll_to(ClvRows *self, uint32_t position, bool focus);

/* Of the row that holds a widget; GTK_INVALID_LIST_POSITION if it shows none. */
uint32_t clv_rows_position(GtkWidget *inside);

/* What a screen reader says of the row. */
void clv_row_name(GtkWidget *row, const char *name);

/* A row's n-th child. */
void *clv_row_part(GtkWidget *row, int n);
