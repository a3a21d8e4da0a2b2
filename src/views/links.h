/* Text with links to places in the tree and to objects. Users' text is escaped here. */
#pragma once

#include "views/controls.h"

/* A label that wraps, whose links act on the panel's workspace. It ignores links that it does not
 * know, so a panel may connect to "activate-link" for its own. */
GtkWidget *clv_link_label_new(ClvPanel *panel);

/* Appends to markup. The arguments of a format are escaped; the format itself is markup. */
void clv_markup(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);
void clv_markup_heading(GString *markup, const char *text);
void clv_link_place(GString *markup, ClvPlace place, const char *text);
void clv_link_node(GString *markup, uint32_t node);

/* As its name and where it comes from. */
void clv_link_fragment(GString *markup, ClvWorkspace *workspace, uint32_t fragment);
