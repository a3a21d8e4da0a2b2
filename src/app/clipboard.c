/* The clipboard holds a scene's text, so objects paste into other windows and into text editors. */
#include "app/window.h"
#include "io/scene_file.h"

static void copy(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    g_autoptr(ClvScene) scene = clv_edit_copy(self->workspace);
    g_autoptr(GString) text = clv_scene_to_text(scene, NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text->str);
}

static void cut(ClvWindow *self, GVariant *parameter)
{
    copy(self, parameter);
    clv_edit_run(self->workspace, "delete-objects");
}

/* Under the pointer, by whole grid steps, if that is over the plan; otherwise where they were. */
static ClvVec3 shift_for(const ClvWorkspace *workspace, const ClvScene *scene)
{
    const ClvTools *tools = &workspace->tools;
    ClvBox bounds = clv_box_empty();
    CLV_EACH(object, &scene->objects)
        bounds = clv_box_union(bounds, (*object)->bounds);
    if (!tools->in_plan || clv_box_is_empty(bounds))
        return clv_vec3(0, 0, 0);
    const ClvVec2 step = clv_sub2(tools->pointer.at, clv_xy(clv_box_centre(bounds)));
    const double grid = clv_tools_grid(tools, tools->pointer.pixel);
    return clv_vec3(clv_round_to(step.x, grid), clv_round_to(step.y, grid), 0);
}

static void on_text(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(ClvWorkspace) workspace = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(ClvScene) scene = text ? clv_scene_from_text(text, NULL) : NULL;
    if (!scene) {
        clv_workspace_tell(workspace, _("The clipboard holds no Cleave objects"));
        return;
    }
    clv_tools_choose(workspace, CLV_TOOL_SELECT);
    clv_edit_paste(workspace, scene, shift_for(workspace, scene), _("Paste"));
}

static void paste(ClvWindow *self, G_GNUC_UNUSED GVariant *parameter)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_text,
                                  g_object_ref(self->workspace));
}

void clv_window_add_clipboard_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {
        {"cut", cut, NULL}, {"copy", copy, NULL}, {"paste", paste, NULL}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
}
