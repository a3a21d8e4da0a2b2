/* The window's actions for the tree, the timeline and lessons. */
#include "app/dialogs.h"
#include "editor/tuning.h"
#include "views/controls.h"

static const ClvBspSettings *settings_of(const ClvWindow *self)
{
    return &clv_document_settled_scene(self->workspace->document)->settings.tree;
}

CLV_ACTION(select_node)
{
    if (!clv_inspector_is_shown(self->workspace))
        clv_window_show_page(self, "tree");
    if (!clv_inspector_select_node(self->workspace, (uint32_t)g_variant_get_int32(parameter)))
        clv_workspace_tell(self->workspace, _("There is no node %d"),
                           g_variant_get_int32(parameter));
}

CLV_ACTION(select_parent)
{
    clv_inspector_select_parent(self->workspace);
}

CLV_ACTION(select_child)
{
    clv_inspector_select_child(self->workspace, g_variant_get_int32(parameter));
}

CLV_ACTION(select_eye)
{
    clv_window_show_page(self, "tree");
    clv_inspector_select(self->workspace, self->workspace->inspector.eye, CLV_NO_FRAGMENT);
}

CLV_ACTION(frame_node)
{
    clv_inspector_frame(self->workspace);
}

CLV_ACTION(find)
{
    clv_window_show_page(self, "tree");
    clv_tree_page_find(clv_window_page(self, CLV_PAGE_TREE));
}

CLV_ACTION(step)
{
    clv_timeline_bar_step(self->timeline, g_variant_get_int32(parameter));
}

CLV_ACTION(play)
{
    clv_timeline_bar_play(self->timeline);
}

CLV_ACTION(pin_root)
{
    const uint32_t face = clv_inspector_face(self->workspace);
    if (face == CLV_NO_FACE)
        clv_workspace_tell(self->workspace, _("Click a face first"));
    else
        clv_tuning_pin_face(self->workspace, face, CLV_NOWHERE);
}

CLV_ACTION(pin_node)
{
    const ClvInspector *inspector = &self->workspace->inspector;
    const ClvBsp *bsp = inspector->subject->world->bsp;
    const ClvBspNode *node = &bsp->nodes[clv_bsp_node_of(bsp, inspector->place.node)];
    clv_tuning_pin(self->workspace, inspector->place, (ClvCandidate){node->plane, node->splitter});
}

CLV_ACTION(unpin_node)
{
    clv_tuning_unpin(self->workspace, self->workspace->inspector.place);
}

CLV_ACTION(copy_node)
{
    const ClvInspector *inspector = &self->workspace->inspector;
    g_autofree char *text = clv_subject_describe(inspector->subject, inspector->place);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

CLV_ACTION(unpin_all)
{
    clv_tuning_unpin(self->workspace, CLV_NOWHERE);
}

CLV_ACTION(tune)
{
    clv_show_page(self, _("Splitter"), clv_splitter_panel_new(self->workspace), 340, -1);
}

CLV_ACTION(compare)
{
    if (clv_document_world(self->workspace->document))
        clv_show_page(self, _("Compare"), clv_compare_view_new(self->workspace), 1080, 720);
}

static void on_lesson(ClvWindow *self, const char *id, void *buffer)
{
    g_autofree char *note = nullptr;
    g_object_get(*(GtkTextBuffer **)buffer, "text", &note, nullptr);
    if (!g_str_equal(id, "cancel"))
        clv_tuning_set_lesson(self->workspace, g_str_equal(id, "keep") ? g_strstrip(note) : "");
}

CLV_ACTION(edit_lesson)
{
    const char *note = clv_document_settled_scene(self->workspace->document)->settings.lesson.note;
    GtkWidget *text =
        g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                     "left-margin", 8, "right-margin", 8, "top-margin", 8, nullptr);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    gtk_text_buffer_set_text(buffer, note ?: "", -1);
    GtkWidget *scroller = clv_scroller_new(clv_describe(text, _("Note")));
    g_object_set(scroller, "has-frame", TRUE, "height-request", 150, "width-request", 380, nullptr);
    const ClvAnswer answers[] = {
        {"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
        {"keep", _("_Keep"), ADW_RESPONSE_SUGGESTED},
        {note ? "remove" : nullptr, _("_Remove"), ADW_RESPONSE_DESTRUCTIVE},
        {}};
    clv_ask(self, _("Lesson"),
            _("The scene will open with this note, and with the view, the overlays and the "
              "timeline as they are now."),
            scroller, answers, on_lesson, g_memdup2(&buffer, sizeof(GtkTextBuffer *)));
}

static void on_splitter([[maybe_unused]] GSimpleAction *action, GVariant *name, void *window)
{
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++)
        if (g_str_equal(clv_splitters[splitter].name, g_variant_get_string(name, nullptr)))
            clv_tuning_set_splitter(((ClvWindow *)window)->workspace, splitter);
}

static void on_walls_only([[maybe_unused]] GSimpleAction *action, GVariant *state, void *window)
{
    ClvBspSettings settings = *settings_of(window);
    settings.walls_only = g_variant_get_boolean(state);
    clv_tuning_set(((ClvWindow *)window)->workspace, settings);
}

void clv_window_add_tree_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {
        {"select-node", select_node, "i"},
        {"parent-node", select_parent, nullptr},
        {"child-node", select_child, "i"},
        {"eye-cell", select_eye, nullptr},
        {"frame-node", frame_node, nullptr},
        {"find", find, nullptr},
        {"step", step, "i"},
        {"play", play, nullptr},
        {"pin-root", pin_root, nullptr},
        {"pin-node", pin_node, nullptr},
        {"unpin-node", unpin_node, nullptr},
        {"copy-node", copy_node, nullptr},
        {"unpin-all", unpin_all, nullptr},
        {"tune", tune, nullptr},
        {"compare", compare, nullptr},
        {"lesson", edit_lesson, nullptr},
    };
    static const GActionEntry settings[] = {
        {.name = "splitter", .parameter_type = "s", .state = "'auto'", .change_state = on_splitter},
        {.name = "walls-only", .state = "false", .change_state = on_walls_only}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    g_action_map_add_action_entries(G_ACTION_MAP(self), settings, G_N_ELEMENTS(settings), self);
    for (ClvSplitter splitter = 0; splitter < CLV_N_SPLITTERS; splitter++) {
        g_autofree char *action =
            g_strconcat("win.splitter::", clv_splitters[splitter].name, nullptr);
        g_menu_append(clv_window_menu(self, "splitters"), _(clv_splitters[splitter].title), action);
    }
}

void clv_window_update_tree_actions(ClvWindow *self)
{
    const ClvBspSettings *settings = settings_of(self);
    const ClvInspector *inspector = &self->workspace->inspector;
    const bool has_place = inspector->subject && inspector->place.node != CLV_NO_NODE;
    const bool is_our_node = has_place && inspector->place.slot == CLV_WHOLE_NODE &&
                             clv_subject_is_ours(inspector->subject);
    const bool is_pinned =
        is_our_node && clv_tuning_is_pinned(inspector->subject, inspector->place.node);
    clv_window_set_state(self, "splitter",
                         g_variant_new_string(clv_splitters[settings->splitter].name));
    clv_window_set_state(self, "walls-only", g_variant_new_boolean(settings->walls_only));
    clv_window_enable(self, "unpin-all", settings->pins.count > 0);
    clv_window_enable(self, "pin-node", is_our_node && !is_pinned);
    clv_window_enable(self, "unpin-node", is_pinned);
    clv_window_enable(self, "copy-node", has_place);
    clv_window_enable(self, "parent-node", has_place);
    clv_window_enable(self, "frame-node", has_place);
}
