/* The window's actions for the tree, the timeline and lessons. */
#include "app/dialogs.h"
#include "editor/tuning.h"
#include "views/controls.h"

#define ACTION(name) static void name(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)

static const ClvBspSettings *settings_of(const ClvWindow *self)
{
    return &clv_document_settled_scene(self->workspace->document)->settings.tree;
}

ACTION(select_node)
{
    if (!clv_inspector_is_shown(self->workspace))
        clv_window_show_page(self, "tree");
    if (!clv_inspector_select_node(self->workspace, (uint32_t)g_variant_get_int32(parameter)))
        clv_workspace_tell(self->workspace, _("There is no node %d"),
                           g_variant_get_int32(parameter));
}

ACTION(select_parent)
{
    clv_inspector_select_parent(self->workspace);
}

ACTION(select_child)
{
    clv_inspector_select_child(self->workspace, g_variant_get_int32(parameter));
}

ACTION(select_eye)
{
    clv_window_show_page(self, "tree");
    clv_inspector_select(self->workspace, self->workspace->inspector.eye, CLV_NO_FRAGMENT);
}

ACTION(frame_node)
{
    clv_inspector_frame(self->workspace);
}

ACTION(find)
{
    clv_window_show_page(self, "tree");
    clv_tree_page_find(gtk_stack_get_child_by_name(GTK_STACK(self->pages), "tree"));
}

ACTION(step)
{
    clv_timeline_bar_step(self->timeline, g_variant_get_int32(parameter));
}

ACTION(play)
{
    clv_timeline_bar_play(self->timeline);
}

ACTION(pin_root)
{
    const uint32_t face = clv_inspector_face(self->workspace);
    if (face == CLV_NO_FACE)
        clv_workspace_tell(self->workspace, _("Click a face first"));
    else
        clv_tuning_pin_face(self->workspace, face, CLV_NOWHERE);
}

ACTION(unpin_all)
{
    clv_tuning_unpin(self->workspace, CLV_NOWHERE);
}

ACTION(tune)
{
    clv_show_page(self, _("Splitter"), clv_splitter_panel_new(self->workspace), 340, -1);
}

ACTION(compare)
{
    if (clv_document_world(self->workspace->document))
        clv_show_page(self, _("Compare"), clv_compare_view_new(self->workspace), 1080, 720);
}

static void on_lesson(ClvWindow *self, const char *id, void *buffer)
{
    g_autofree char *note = NULL;
    g_object_get(*(GtkTextBuffer **)buffer, "text", &note, NULL);
    if (!g_str_equal(id, "cancel"))
        clv_tuning_set_lesson(self->workspace, g_str_equal(id, "keep") ? g_strstrip(note) : "");
}

ACTION(edit_lesson)
{
    const char *note = clv_document_settled_scene(self->workspace->document)->settings.lesson.note;
    GtkWidget *text =
        g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                     "left-margin", 8, "right-margin", 8, "top-margin", 8, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    gtk_text_buffer_set_text(buffer, note ?: "", -1);
    GtkWidget *scroller = clv_scroller_new(clv_describe(text, _("Note")));
    g_object_set(scroller, "has-frame", TRUE, "height-request", 150, "width-request", 380, NULL);
    const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                 {"keep", _("_Keep"), ADW_RESPONSE_SUGGESTED},
                                 {note ? "remove" : NULL, _("_Remove"), ADW_RESPONSE_DESTRUCTIVE},
                                 {0}};
    clv_ask(self, _("Lesson"),
            _("The scene will open with this note, and with the view, the overlays and the "
              "timeline as they are now."),
            scroller, answers, on_lesson, g_memdup2(&buffer, sizeof(GtkTextBuffer *)));
}

static void on_splitter(G_GNUC_UNUSED GSimpleAction *action, GVariant *name, void *window)
{
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++)
        if (g_str_equal(clv_splitters[splitter].name, g_variant_get_string(name, NULL)))
            clv_tuning_set_splitter(((ClvWindow *)window)->workspace, splitter);
}

static void on_walls_only(G_GNUC_UNUSED GSimpleAction *action, GVariant *state, void *window)
{
    ClvBspSettings settings = *settings_of(window);
    settings.walls_only = g_variant_get_boolean(state);
    clv_tuning_set(((ClvWindow *)window)->workspace, settings);
}

void clv_window_add_tree_actions(ClvWindow *self, GMenu *splitters)
{
    static const ClvAction actions[] = {
        {"select-node", select_node, "i"},
        {"parent-node", select_parent, NULL},
        {"child-node", select_child, "i"},
        {"eye-cell", select_eye, NULL},
        {"frame-node", frame_node, NULL},
        {"find", find, NULL},
        {"step", step, "i"},
        {"play", play, NULL},
        {"pin-root", pin_root, NULL},
        {"unpin-all", unpin_all, NULL},
        {"tune", tune, NULL},
        {"compare", compare, NULL},
        {"lesson", edit_lesson, NULL},
    };
    static const GActionEntry settings[] = {
        {.name = "splitter", .parameter_type = "s", .state = "'auto'", .change_state = on_splitter},
        {.name = "walls-only", .state = "false", .change_state = on_walls_only}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    g_action_map_add_action_entries(G_ACTION_MAP(self), settings, G_N_ELEMENTS(settings), self);
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        g_autofree char *action = g_strconcat("win.splitter::", clv_splitters[splitter].name, NULL);
        g_menu_append(splitters, _(clv_splitters[splitter].title), action);
    }
}

void clv_window_update_tree_actions(ClvWindow *self)
{
    const ClvBspSettings *settings = settings_of(self);
    const bool has_place = self->workspace->inspector.place.node != CLV_NO_NODE;
    clv_window_set_state(self, "splitter",
                         g_variant_new_string(clv_splitters[settings->splitter].name));
    clv_window_set_state(self, "walls-only", g_variant_new_boolean(settings->walls_only));
    clv_window_enable(self, "unpin-all", settings->pins.count > 0);
    clv_window_enable(self, "parent-node", has_place);
    clv_window_enable(self, "frame-node", has_place);
}
