/* The timeline's controls, and the sentence of its step. */
#include "editor/playback.h"
#include "views/controls.h"

/* A short story goes at reading pace, and a long one takes about this long in all. */
constexpr int STEP_MS = 1100;
constexpr int STORY_MS = 30000;
constexpr int QUICKEST_MS = 40;

typedef struct {
    ClvPanel panel;
    GtkWidget *story, *play, *slider, *count, *sentence;
    guint player;
    int played_story;
} TimelineBar;

static void pause_playing(TimelineBar *self)
{
    g_clear_handle_id(&self->player, g_source_remove);
    gtk_button_set_icon_name(GTK_BUTTON(self->play), "media-playback-start-symbolic");
}

static gboolean advance(void *panel)
{
    TimelineBar *self = panel;
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    const uint32_t count = clv_playback_count(inspector);
    if (count > 0 && inspector->story == self->played_story)
        clv_playback_seek(self->panel.workspace, (int64_t)clv_playback_step(inspector) + 1 +
                                                     count / (STORY_MS / QUICKEST_MS));
    if (count == 0 || inspector->story != self->played_story ||
        clv_playback_step(inspector) == count - 1)
        pause_playing(self);
    return G_SOURCE_CONTINUE;
}

void clv_timeline_bar_play(GtkWidget *bar)
{
    TimelineBar *self = g_object_get_data(G_OBJECT(bar), "clv-panel");
    ClvWorkspace *workspace = self->panel.workspace;
    if (workspace->inspector.story == CLV_STORY_NONE)
        clv_workspace_set_option(workspace, CLV_OPTION_TIMELINE, CLV_STORY_BUILD);
    const uint32_t count = clv_playback_count(&workspace->inspector);
    if (self->player || count == 0) {
        pause_playing(self);
        return;
    }
    if (clv_playback_step(&workspace->inspector) == count - 1)
        clv_playback_seek(workspace, 0);
    self->played_story = workspace->inspector.story;
    self->player = g_timeout_add(CLAMP(STORY_MS / count, QUICKEST_MS, STEP_MS), advance, self);
    gtk_button_set_icon_name(GTK_BUTTON(self->play), "media-playback-pause-symbolic");
}

void clv_timeline_bar_step(GtkWidget *bar, int32_t steps)
{
    TimelineBar *self = g_object_get_data(G_OBJECT(bar), "clv-panel");
    ClvWorkspace *workspace = self->panel.workspace;
    pause_playing(self);
    if (workspace->inspector.story == CLV_STORY_NONE)
        clv_workspace_set_option(workspace, CLV_OPTION_TIMELINE, CLV_STORY_BUILD);
    else if (clv_playback_count(&workspace->inspector) > 0)
        clv_playback_seek(workspace, (int64_t)clv_playback_step(&workspace->inspector) + steps);
}

static void on_slide(TimelineBar *self, GtkRange *slider)
{
    if (!clv_panel_is_live(&self->panel))
        return;
    pause_playing(self);
    clv_playback_seek(self->panel.workspace, llround(gtk_range_get_value(slider)));
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    TimelineBar *self = panel;
    const ClvInspector *inspector = &self->panel.workspace->inspector;
    const uint32_t count = clv_playback_count(inspector),
                   step = count > 0 ? clv_playback_step(inspector) : 0;
    g_autofree char *sentence = clv_playback_sentence(self->panel.workspace);
    g_autofree char *place = count > 0 ? g_strdup_printf("%u / %u", step + 1, count) : nullptr;
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->story), inspector->story);
    gtk_widget_set_sensitive(self->slider, count > 1);
    gtk_range_set_range(GTK_RANGE(self->slider), 0, MAX(count, 2) - 1);
    gtk_range_set_increments(GTK_RANGE(self->slider), 1, MAX(count / 20, 1));
    gtk_range_set_value(GTK_RANGE(self->slider), step);
    clv_label_set(self->count, place);
    clv_label_set(self->sentence, sentence);
    clv_set_tooltip(self->sentence, sentence);
    gtk_widget_set_opacity(self->sentence, count > 0 ? 1 : 0.55);
}

static void clear(void *panel)
{
    g_clear_handle_id(&((TimelineBar *)panel)->player, g_source_remove);
}

GtkWidget *clv_timeline_bar_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(TimelineBar), CLV_CHANGED_TIMELINE | CLV_CHANGED_TREE,
                                      refresh, clear};
    GtkWidget *bar = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 4, "strip");
    TimelineBar *self = clv_panel_attach(&kind, bar, workspace);
    clv_add_to(bar, clv_button_new("media-skip-backward-symbolic", _("First Step"),
                                   "win.step(-2147483647)"));
    clv_add_to(bar, clv_button_new("go-previous-symbolic", _("Step Back (,)"), "win.step(-1)"));
    self->play = clv_add_to(
        bar, clv_button_new("media-playback-start-symbolic", _("Play or Pause (/)"), "win.play"));
    clv_add_to(bar, clv_button_new("go-next-symbolic", _("Step Forward (.)"), "win.step(1)"));
    clv_add_to(
        bar, clv_button_new("media-skip-forward-symbolic", _("Last Step"), "win.step(2147483647)"));
    /* After the buttons, since its width changes with its text. */
    self->story = clv_add_to(bar, clv_option_choice_new(&self->panel, CLV_OPTION_TIMELINE));
    self->slider = clv_add_to(
        bar, g_object_new(GTK_TYPE_SCALE, "width-request", 170, "round-digits", 0, nullptr));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->slider), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Step"), -1);
    g_signal_connect_swapped(self->slider, "value-changed", G_CALLBACK(on_slide), self);
    self->count = clv_add_to(bar, gtk_label_new(nullptr));
    gtk_widget_add_css_class(self->count, "node-counts");
    self->sentence = clv_add_to(bar, clv_label_new(nullptr, nullptr));
    g_object_set(self->sentence, "hexpand", TRUE, "margin-start", 8, nullptr);
    return bar;
}
