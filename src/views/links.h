/* Text with links to places in the tree and to objects. Users' text is escaped here. */
#pragma once

#include "views/controls.h"

/* A label that wraps, whose links act on the panel's workspace. It ignores links that it does not
 * know, so a panel may connect to "activate-link" for its own. */
GtkWidget *clv_link_label_new(ClvPanel *panel);

/* Appends to markup. The arguments of a format are escaped; the format itself is markup. */
void clv_markup(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);
void clv_markup_heading(GString *markup, const char *text);

/* The reverse, for a translated sentence with links in it: only the format is escaped. */
void clv_markup_sentence(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each gives new markup. */
char *clv_link_to_place(ClvPlace place, const char *text);
char *clv_link_to_node(uint32_t node);

/* As its name, or with `as_face` that of its whole face, and where it comes from. */
char *clv_link_to_fragment(ClvWorkspace *workspace, uint32_t fragment, bool as_face);
