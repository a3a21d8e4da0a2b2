/* The window's actions for editing and looking, most of them made from the editor's tables. */
#include "app/window.h"
#include "editor/flight.h"

static void on_table_action(GSimpleAction *action, GVariant *parameter, ClvWindow *self)
{
    ((const ClvAction *)g_object_get_data(G_OBJECT(action), "clv-action"))->run(self, parameter);
}

static GSimpleAction *add_action(ClvWindow *self, const char *name, const char *parameter_type,
                                 GVariant *state, const char *signal, GCallback handler)
{
    const GVariantType *type = parameter_type ? G_VARIANT_TYPE(parameter_type) : nullptr;
    g_autoptr(GSimpleAction) action =
        state ? g_simple_action_new_stateful(name, type, state) : g_simple_action_new(name, type);
    g_signal_connect(action, signal, handler, self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    return action;
}

void clv_window_add_table(ClvWindow *self, const ClvAction *actions, size_t count)
{
    for (const ClvAction *entry = actions; entry < actions + count; entry++)
        g_object_set_data(G_OBJECT(add_action(self, entry->name, entry->parameter_type, nullptr,
                                              "activate", G_CALLBACK(on_table_action))),
                          "clv-action", (void *)entry);
}

static GSimpleAction *action_of(ClvWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void clv_window_enable(ClvWindow *self, const char *action, bool enabled)
{
    g_simple_action_set_enabled(action_of(self, action), enabled);
}

void clv_window_set_state(ClvWindow *self, const char *action, GVariant *state)
{
    g_simple_action_set_state(action_of(self, action), state);
}

static GVariant *option_state(const ClvOptions *options, ClvOption option)
{
    if (clv_options[option].n_choices > 0)
        return g_variant_new_take_string(clv_option_to_text(options, option));
    return clv_option_is_number(option) ? g_variant_new_double(options->at[option])
                                        : g_variant_new_boolean(clv_option_is_on(options, option));
}

static void on_option(GAction *action, GVariant *state, ClvWindow *self)
{
    const ClvOption option = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(action), "clv-option"));
    const ClvOptionKind *kind = &clv_options[option];
    const double value = kind->n_choices > 0
                             ? clv_option_find_choice(option, g_variant_get_string(state, nullptr))
                         : clv_option_is_number(option) ? g_variant_get_double(state)
                                                        : g_variant_get_boolean(state);
    if (kind->n_choices == 0 || value >= 0)
        clv_workspace_set_option(self->workspace, option, value);
    if (option == CLV_OPTION_WALK && value != 0)
        gtk_widget_grab_focus(self->viewport);
}

GMenuModel *clv_option_menu(const ClvOption *options, size_t count)
{
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) section = nullptr;
    for (size_t i = 0; i < count; i++) {
        const ClvOptionKind *kind = &clv_options[options[i]];
        const bool is_choice = kind->n_choices > 0;
        if (!section || is_choice || clv_options[options[i - 1]].n_choices > 0) {
            g_clear_object(&section);
            g_menu_append_section(menu, nullptr, G_MENU_MODEL(section = g_menu_new()));
        }
        for (int n = 0; n < MAX(kind->n_choices, 1); n++) {
            const ClvName name =
                is_choice ? clv_option_choice_name(options[i], n) : (ClvName){nullptr, kind->title};
            g_autofree char *action =
                g_strconcat("win.", kind->name, is_choice ? "::" : nullptr, name.name, nullptr);
            g_menu_append(section, _(name.title), action);
        }
    }
    return G_MENU_MODEL(menu);
}

static void on_command(GAction *action, [[maybe_unused]] GVariant *parameter, ClvWindow *self)
{
    clv_edit_run(self->workspace, g_action_get_name(action));
}

static void on_tool([[maybe_unused]] GAction *action, GVariant *name, ClvWindow *self)
{
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++) {
        if (!g_str_equal(clv_tools[tool].name.name, g_variant_get_string(name, nullptr)))
            continue;
        clv_tools_choose(self->workspace, tool);
        if (tool == CLV_TOOL_PAINT && gtk_widget_get_visible(self->panes[CLV_PANE_SIDEBAR]))
            clv_window_show_page(self, "paint");
    }
}

static void on_maximise([[maybe_unused]] GAction *action, GVariant *name, ClvWindow *self)
{
    clv_window_maximise_pane(self, g_variant_get_string(name, nullptr));
}

CLV_ACTION(undo)
{
    clv_workspace_travel(self->workspace, CLV_UNDO);
}

CLV_ACTION(redo)
{
    clv_workspace_travel(self->workspace, CLV_REDO);
}

CLV_ACTION(rebuild)
{
    clv_document_rebuild(self->workspace->document);
}

CLV_ACTION(back_out)
{
    gtk_widget_grab_focus(self->workspace->tools.in_viewport ? self->viewport : self->plan);
    clv_toast_dismiss(self->toast);
    clv_tools_key(self->workspace, CLV_KEY_ESCAPE);
}

CLV_ACTION(frame_all)
{
    clv_workspace_frame_all(self->workspace);
}

CLV_ACTION(frame_selection)
{
    clv_workspace_frame_selection(self->workspace);
}

CLV_ACTION(scale_grid)
{
    ClvTools *tools = &self->workspace->tools;
    clv_tools_set_grid(tools,
                       ldexp(tools->settings.grid, CLAMP(g_variant_get_int32(parameter), -8, 8)));
    clv_workspace_notify(self->workspace, CLV_CHANGED_TOOL);
}

CLV_ACTION(show_page)
{
    clv_window_show_page(self, g_variant_get_string(parameter, nullptr));
}

CLV_ACTION(enter_page)
{
    clv_window_enter_page(self, g_variant_get_string(parameter, nullptr), GTK_TYPE_LIST_BASE);
}

CLV_ACTION(enter_pane)
{
    GtkWidget *pane =
        g_str_equal(g_variant_get_string(parameter, nullptr), "plan") ? self->plan : self->viewport;
    if (!gtk_widget_is_visible(pane))
        clv_window_maximise_pane(self, "");
    gtk_widget_grab_focus(pane);
}

CLV_ACTION(edit_properties)
{
    clv_window_enter_page(self, "objects", GTK_TYPE_ENTRY);
}

CLV_ACTION(use_preset)
{
    for (int i = 0; i < CLV_N_PRESETS; i++)
        if (g_str_equal(clv_presets[i].name.name, g_variant_get_string(parameter, nullptr)))
            clv_flight_use_preset(self->workspace, &clv_presets[i]);
}

CLV_ACTION(go_to_start)
{
    const ClvWorld *world = clv_document_world(self->workspace->document);
    clv_workspace_set_option(self->workspace, CLV_OPTION_ORTHO, false);
    if (world)
        clv_workspace_set_eye(self->workspace, clv_world_start_pose(world));
}

CLV_ACTION(next_camera)
{
    clv_flight_next_camera(self->workspace);
}

void clv_window_add_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {
        {"undo", undo, nullptr},
        {"redo", redo, nullptr},
        {"rebuild", rebuild, nullptr},
        {"back-out", back_out, nullptr},
        {"frame-all", frame_all, nullptr},
        {"frame-selection", frame_selection, nullptr},
        {"scale-grid", scale_grid, "i"},
        {"show-page", show_page, "s"},
        {"preset", use_preset, "s"},
        {"go-to-start", go_to_start, nullptr},
        {"next-camera", next_camera, nullptr},
        {"enter-page", enter_page, "s"},
        {"enter-pane", enter_pane, "s"},
        {"properties", edit_properties, nullptr},
        {"shortcuts", clv_window_show_shortcuts, nullptr},
    };
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
    for (size_t i = 0; i < clv_n_edit_commands; i++)
        add_action(self, clv_edit_commands[i].name, nullptr, nullptr, "activate",
                   G_CALLBACK(on_command));
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        const char *type = clv_options[option].n_choices > 0 ? "s"
                           : clv_option_is_number(option)    ? "d"
                                                             : nullptr;
        g_object_set_data(G_OBJECT(add_action(self, clv_options[option].name, type,
                                              option_state(&self->workspace->options, option),
                                              "change-state", G_CALLBACK(on_option))),
                          "clv-option", GUINT_TO_POINTER(option));
    }
    add_action(self, "tool", "s", g_variant_new_string(""), "change-state", G_CALLBACK(on_tool));
    add_action(self, "maximise", "s", g_variant_new_string(""), "activate",
               G_CALLBACK(on_maximise));
}

void clv_window_update_actions(ClvWindow *self)
{
    ClvWorkspace *workspace = self->workspace;
    const ClvHistory *history = clv_document_history(workspace->document);
    const bool has_selection = clv_selection_count(clv_document_selection(workspace->document)) > 0;
    clv_window_enable(self, "undo",
                      clv_history_name(history, CLV_UNDO) ||
                          clv_worker_is_busy(workspace->chores.worker));
    clv_window_enable(self, "redo", clv_history_name(history, CLV_REDO));
    clv_window_enable(self, "cut", has_selection);
    clv_window_enable(self, "copy", has_selection);
    clv_window_enable(self, "properties", has_selection);
    for (const ClvEditCommand *command = clv_edit_commands;
         command < clv_edit_commands + clv_n_edit_commands; command++)
        clv_window_enable(self, command->name, !command->applies || command->applies(workspace));
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++)
        clv_window_set_state(self, clv_options[option].name,
                             option_state(&workspace->options, option));
    clv_window_update_tree_actions(self);
    clv_window_set_state(self, "tool",
                         g_variant_new_string(clv_tools[workspace->tools.settings.tool].name.name));
}
