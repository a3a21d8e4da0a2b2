/* The clipboard holds a scene's text, so objects paste into other windows and into text editors. */
#include "app/window.h"
#include "io/scene_file.h"

CLV_ACTION(copy)
{
    g_autoptr(ClvScene) scene = clv_edit_copy(self->workspace);
    g_autoptr(GString) text = clv_scene_to_text(scene, nullptr);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text->str);
}

static void cut(ClvWindow *self, GVariant *parameter)
{
    copy(self, parameter);
    clv_edit_run(self->workspace, "delete-objects");
}

typedef struct {
    ClvWorkspace *workspace;
    bool has_place; /* otherwise the objects go where they were */
    ClvVec2 place;
} Paste;

/* By whole grid steps. */
static ClvVec3 shift_for(const Paste *paste, const ClvScene *scene)
{
    const ClvTools *tools = &paste->workspace->tools;
    ClvBox bounds = clv_box_empty();
    CLV_EACH(object, &scene->objects)
        bounds = clv_box_union(bounds, (*object)->bounds);
    if (!paste->has_place || clv_box_is_empty(bounds))
        return clv_vec3(0, 0, 0);
    const ClvVec2 step = clv_sub2(paste->place, clv_xy(clv_box_centre(bounds)));
    const double grid = clv_tools_grid(tools, tools->pointer.pixel);
    return clv_vec3(clv_round_to(step.x, grid), clv_round_to(step.y, grid), 0);
}

static void on_text(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Paste *paste = data;
    g_autoptr(ClvWorkspace) workspace = paste->workspace;
    g_autofree char *text =
        gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, nullptr);
    g_autoptr(ClvScene) scene = text ? clv_scene_from_text(text, nullptr) : nullptr;
    if (!scene) {
        clv_workspace_tell(workspace, _("The clipboard holds no Cleave objects"));
        return;
    }
    clv_tools_choose(workspace, CLV_TOOL_SELECT);
    clv_edit_paste(workspace, scene, shift_for(paste, scene), _("Paste"));
}

static void begin_paste(ClvWindow *self, bool has_place, ClvVec2 place)
{
    const Paste paste = {g_object_ref(self->workspace), has_place, place};
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), nullptr, on_text,
                                  g_memdup2(&paste, sizeof paste));
}

CLV_ACTION(paste)
{
    begin_paste(self, self->workspace->tools.in_plan, self->workspace->tools.pointer.at);
}

CLV_ACTION(paste_here)
{
    begin_paste(self, true, self->menu_place);
}

void clv_window_add_clipboard_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {{"cut", cut, nullptr},
                                        {"copy", copy, nullptr},
                                        {"paste", paste, nullptr},
                                        {"paste-here", paste_here, nullptr}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
}
