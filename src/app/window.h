/* The application's window, and the files that give it its actions. */
#pragma once

#include "views/views.h"

#define CLV_RESOURCES "/org/cleave/Cleave/"

typedef enum {
    CLV_PANE_PLAN,
    CLV_PANE_VIEWPORT,
    CLV_PANE_SIDEBAR,
    CLV_N_PANES,
} ClvWindowPane;

#define CLV_TYPE_WINDOW (clv_window_get_type())
G_DECLARE_FINAL_TYPE(ClvWindow, clv_window, CLV, WINDOW, AdwApplicationWindow)

/* What to do once unsaved work has been saved or given up. */
typedef void ClvThen(ClvWindow *window, const char *argument);

struct _ClvWindow {
    AdwApplicationWindow parent;
    ClvWorkspace *workspace;
    GSettings *settings;
    GtkWidget *title, *open_button, *rebuild_button, *main_menu, *edit_menu, *overlay, *outer,
        *inner;
    GtkWidget *history_slot, *maps_slot, *tool_bar_slot, *notice_slot, *tool_strip_slot, *bottom;
    GtkWidget *plan, *viewport, *pages, *timeline, *toast, *undo, *redo;
    GtkWidget *panes[CLV_N_PANES];
    bool is_pressed; /* a mouse button, as far as its events have been read */
    GtkBuilder *menus;
    GtkWidget *last_focus; /* outside any menu; weak */
    bool is_in_menu;       /* the keyboard is, or last was */
    ClvVec2 menu_place;    /* of the scene, where the plan's menu was opened */
    ClvPose pressed_eye;   /* when the right button went down in the viewport */
    ClvOptions followed;   /* the options as they last were */
    uint64_t recalled;     /* the filing's generation that has been given the user's options */
    GtkNativeDialog *chooser;
    ClvThen *then; /* after the save that is under way */
    char *then_argument;
    bool awaits_writer;
};

ClvWindow *clv_window_new(GtkApplication *application, GSettings *settings);

/* A menu or a section of menus.ui, or null. */
GMenu *clv_window_menu(const ClvWindow *self, const char *id);

/* panes.c */
void clv_window_add_panes(ClvWindow *self);
void clv_window_show_page(ClvWindow *self, const char *name);
GtkWidget *clv_window_page(const ClvWindow *self, ClvPage page);

/* Shows the page, and gives the keyboard to its first widget of that type, or else to any. */
void clv_window_enter_page(ClvWindow *self, const char *name, GType type);
void clv_window_maximise_pane(ClvWindow *self, const char *name);

/* memory.c */
void clv_window_recall(ClvWindow *self);

/* Keeps the remembered view options and the workspace's in step. */
void clv_window_follow_options(ClvWindow *self);
void clv_window_remember_layout(ClvWindow *self);

/* preferences.c */
void clv_window_add_preferences(ClvWindow *self);

/* context_menus.c */
void clv_window_add_context_menus(ClvWindow *self);

/* actions.c */
void clv_window_add_actions(ClvWindow *self);
void clv_window_update_actions(ClvWindow *self);

typedef struct {
    const char *name;
    void (*run)(ClvWindow *window, GVariant *parameter);
    const char *parameter_type;
} ClvAction;

#define CLV_ACTION(name) static void name(ClvWindow *self, [[maybe_unused]] GVariant *parameter)

void clv_window_add_table(ClvWindow *self, const ClvAction *actions, size_t count);
void clv_window_enable(ClvWindow *self, const char *action, bool enabled);
void clv_window_set_state(ClvWindow *self, const char *action, GVariant *state);

/* A section with an item for each of a choice's values, or one for a switch. */
GMenuModel *clv_option_menu(const ClvOption *options, size_t count);

/* inspecting.c */
void clv_window_add_tree_actions(ClvWindow *self);
void clv_window_update_tree_actions(ClvWindow *self);

/* shortcuts.c */
void clv_window_add_shortcuts(ClvWindow *self);
void clv_window_show_shortcuts(ClvWindow *self, GVariant *unused);

/* opening.c */
void clv_window_add_open_actions(ClvWindow *self);

/* Opens in this window, or in a new one if this has unsaved work that would be lost. */
void clv_window_open(ClvWindow *self, const ClvOpenRequest *request);
void clv_window_open_sample(ClvWindow *self, const char *name);

/* The extensions of all that can be opened, with spaces between. */
char *clv_scene_extensions(void);

/* importing.c */
void clv_window_import(ClvWindow *self, GVariant *parameter);

/* recent.c */
void clv_window_note_recent(ClvWindow *self);
void clv_follow_recent(GMenu *menu);

/* saving.c */
void clv_window_add_save_actions(ClvWindow *self);

/* Asks about unsaved work, if there is any. */
void clv_window_when_safe(ClvWindow *self, ClvThen *then, const char *argument);
void clv_window_offer_drafts(ClvWindow *self);

/* A name for a file of this scene, without an extension. */
char *clv_window_suggest_name(const ClvWindow *self);

/* exports.c */
void clv_window_add_export_actions(ClvWindow *self);

/* clipboard.c */
void clv_window_register_clipboard(void);
void clv_window_add_clipboard_actions(ClvWindow *self);

/* toast.c */
GtkWidget *clv_toast_new(ClvWorkspace *workspace);
void clv_toast_dismiss(GtkWidget *toast);

/* notices.c */
GtkWidget *clv_notice_bar_new(ClvWorkspace *workspace);
GtkWidget *clv_lesson_bar_new(ClvWorkspace *workspace);
GtkWidget *clv_map_chooser_new(ClvWorkspace *workspace);
