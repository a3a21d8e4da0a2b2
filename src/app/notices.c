/* What the window says about the open file: its other maps, and what stands in its way. */
#include "app/window.h"
#include "views/controls.h"

typedef struct {
    ClvPanel panel;
    GtkWidget *bar, *text, *buttons;
} NoticeBar;

static void refresh_notice(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const NoticeBar *self = panel;
    const ClvFiling *filing = &self->panel.workspace->filing;
    const unsigned wants = filing->path && !filing->can_save ? filing->opened.wants : 0;
    const char *failure = clv_document_build_error(self->panel.workspace->document);
    const char *lack = wants & CLV_WANTS_IWAD ? _("This map takes its textures from a game’s IWAD, "
                                                  "such as freedoom2.wad, and none was found.")
                       : wants & CLV_WANTS_PALETTE
                           ? _("This map’s textures need the game’s palette: its palette.lmp, or "
                               "the PAK that holds it.")
                       : wants ? _("Some of this map’s textures were not found.")
                               : nullptr;
    gtk_widget_set_visible(self->bar, failure || lack);
    gtk_widget_set_visible(self->buttons, !failure);
    clv_label_set(self->text, failure ?: lack);
}

GtkWidget *clv_notice_bar_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(NoticeBar), CLV_CHANGED_FILE | CLV_CHANGED_BUILD,
                                      refresh_notice, nullptr};
    NoticeBar *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    self->bar =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 12, "strip notice"));
    self->text = clv_add_to(self->bar, clv_paragraph_new(nullptr, nullptr));
    gtk_widget_set_hexpand(self->text, TRUE);
    self->buttons = clv_add_to(self->bar, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr));
    clv_add_to(self->buttons,
               clv_button_new(nullptr, _("Choose a File…"), "win.add-resource(false)"));
    clv_add_to(self->buttons,
               clv_button_new(nullptr, _("Choose a Folder…"), "win.add-resource(true)"));
    gtk_widget_set_visible(self->bar, FALSE);
    return self->panel.widget;
}

static void refresh_lesson(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const NoticeBar *self = panel;
    const ClvWorkspace *workspace = self->panel.workspace;
    const char *note = clv_document_settled_scene(workspace->document)->settings.lesson.note;
    gtk_widget_set_visible(self->bar, note != nullptr);
    /* The catalogues have the notes of our own lessons, which have no path. */
    clv_label_set(self->text, note && *note && !workspace->filing.path ? _(note) : note);
}

GtkWidget *clv_lesson_bar_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(NoticeBar), CLV_CHANGED_HISTORY, refresh_lesson,
                                      nullptr};
    NoticeBar *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_VERTICAL, 0, nullptr), workspace);
    self->bar =
        clv_add_to(self->panel.widget, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 12, "strip lesson"));
    self->text = clv_paragraph_new(nullptr, nullptr);
    g_object_set(clv_add_to(self->bar, clv_scroller_new(self->text)), "hexpand", TRUE, "vexpand",
                 FALSE, "propagate-natural-height", TRUE, "max-content-height", 110, nullptr);
    gtk_label_set_max_width_chars(GTK_LABEL(self->text), -1);
    clv_add_to(self->bar,
               clv_button_new("document-edit-symbolic", _("Edit the Lesson"), "win.lesson"));
    gtk_widget_set_visible(self->bar, FALSE);
    return self->panel.widget;
}

typedef struct {
    ClvPanel panel;
    GtkWidget *choice;
    GStrv maps; /* that it lists */
} MapChooser;

static void on_map(void *panel, [[maybe_unused]] int tag, double number)
{
    ClvPanel *self = panel;
    gtk_widget_activate_action(self->widget, "win.open-map", "u", (guint)number);
    clv_panel_invalidate(self);
}

static void refresh_maps(void *panel, [[maybe_unused]] ClvChanges changes)
{
    MapChooser *self = panel;
    const ClvFiling *filing = &self->panel.workspace->filing;
    char **maps = filing->opened.maps;
    const bool has_choice = maps && g_strv_length(maps) > 1 && !filing->can_save;
    gtk_widget_set_visible(self->choice, has_choice);
    if (!has_choice)
        return;
    if (!self->maps || !g_strv_equal((const char *const *)self->maps, (const char *const *)maps)) {
        g_strfreev(self->maps);
        self->maps = g_strdupv(maps);
        g_autoptr(GtkStringList) names = gtk_string_list_new(nullptr);
        for (char **map = maps; *map; map++)
            gtk_string_list_take(names, g_utf8_make_valid(*map, -1));
        gtk_drop_down_set_model(GTK_DROP_DOWN(self->choice), G_LIST_MODEL(names));
    }
    for (guint i = 0; maps[i] && !clv_worker_is_busy(filing->reader); i++)
        if (g_strcmp0(maps[i], filing->opened.map) == 0)
            gtk_drop_down_set_selected(GTK_DROP_DOWN(self->choice), i);
}

static void clear_maps(void *panel)
{
    g_strfreev(((MapChooser *)panel)->maps);
}

GtkWidget *clv_map_chooser_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(MapChooser), CLV_CHANGED_FILE, refresh_maps,
                                      clear_maps};
    MapChooser *self =
        clv_panel_attach(&kind, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 0, nullptr), workspace);
    self->choice = clv_add_to(self->panel.widget,
                              clv_choice_new(&self->panel, _("Map"), nullptr, 0, 0, on_map, 0));
    gtk_widget_set_visible(self->choice, FALSE);
    return self->panel.widget;
}
