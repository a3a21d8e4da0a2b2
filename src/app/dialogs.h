/* Every dialog goes through here, since GTK replaces its dialogs from one release to the next.
 * Text is plain. No callback is made once the window is gone. */
#pragma once

#include "app/window.h"

typedef struct {
    const char *id, *label;
    AdwResponseAppearance look;
} ClvAnswer;

/* `data` is freed with g_free() afterward. */
typedef void ClvAnswered(ClvWindow *window, const char *id, void *data);

/* `answers` ends with one whose id is null. Escape gives the first, and Enter the suggested one.
 * `extra` may be a widget to show under the text. `answered` may be null. */
void clv_ask(ClvWindow *window, const char *heading, const char *body, GtkWidget *extra,
             const ClvAnswer *answers, ClvAnswered *answered, void *data);

/* Offers or withholds an answer, from a widget within a question's `extra`. */
void clv_allow_answer(GtkWidget *inside, const char *id, bool allowed);

void clv_show_error(ClvWindow *window, const char *heading, const GError *error);

typedef struct {
    const char *title;
    GtkFileChooserAction action;
    const char *filter_title, *extensions; /* with their dots, and spaces between; or null */
    const char *name;                      /* to suggest when saving */
    bool many;
    GtkWindow *over; /* or null for the main window */
} ClvChooser;

/* `paths` is null if the user cancels. `tag` is handed back. */
typedef void ClvChosen(ClvWindow *window, const char *const *paths, const void *tag);

/* When saving, a name without the first extension gets it. */
void clv_choose_files(ClvWindow *window, const ClvChooser *chooser, ClvChosen *chosen,
                      const void *tag);

void clv_show_about(GtkWindow *parent);

/* A window with a title bar around the content, which Escape closes. It takes the place of any with
 * the same title, and its fields can undo the parent's edits. Gives the bar. */
AdwHeaderBar *clv_show_page(ClvWindow *parent, const char *title, GtkWidget *content, int width,
                            int height);
