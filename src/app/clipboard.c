/* The clipboard holds objects, which paste into any of our windows as they are. Other programs,
 * text editors among them, get a scene's text, which is made only when one asks. */
#include "app/window.h"
#include "editor/paste.h"

typedef ClvScene ClvCopy;
GType clv_copy_get_type(void);

/* A large one takes long to go. */
static void discard_copy(ClvCopy *copy)
{
    clv_discard(copy, (GDestroyNotify)clv_scene_unref);
}

G_DEFINE_BOXED_TYPE(ClvCopy, clv_copy, clv_scene_ref, discard_copy)

static void make_text(GTask *task, void *serializer, [[maybe_unused]] void *data,
                      [[maybe_unused]] GCancellable *cancellable)
{
    const ClvScene *copy = g_value_get_boxed(gdk_content_serializer_get_value(serializer));
    g_task_return_pointer(task, g_string_free(clv_copy_to_text(copy), FALSE), g_free);
}

static void on_sent(GObject *stream, GAsyncResult *result, void *serializer)
{
    GError *error = nullptr;
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, nullptr, &error))
        gdk_content_serializer_return_success(serializer);
    else
        gdk_content_serializer_return_error(serializer, error);
}

static void on_text_made(GObject *source, GAsyncResult *result, [[maybe_unused]] void *data)
{
    GdkContentSerializer *serializer = GDK_CONTENT_SERIALIZER(source);
    char *text = g_task_propagate_pointer(G_TASK(result), nullptr);
    gdk_content_serializer_set_task_data(serializer, text, g_free);
    g_output_stream_write_all_async(gdk_content_serializer_get_output_stream(serializer), text,
                                    strlen(text), gdk_content_serializer_get_priority(serializer),
                                    gdk_content_serializer_get_cancellable(serializer), on_sent,
                                    serializer);
}

static void serialize(GdkContentSerializer *serializer)
{
    g_autoptr(GTask) task = g_task_new(serializer, nullptr, on_text_made, nullptr);
    g_task_run_in_thread(task, make_text);
}

CLV_ACTION(copy)
{
    g_autoptr(ClvScene) scene = clv_copy_selection(self->workspace);
    gdk_clipboard_set(gtk_widget_get_clipboard(GTK_WIDGET(self)), clv_copy_get_type(), scene);
}

static void cut(ClvWindow *self, GVariant *parameter)
{
    copy(self, parameter);
    clv_edit_run(self->workspace, "delete-objects");
}

typedef struct {
    ClvWorkspace *workspace;
    ClvPaste paste;
} Request;

static void on_text(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autofree Request *request = data;
    g_autoptr(ClvWorkspace) workspace = request->workspace;
    request->paste.text =
        gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, nullptr) ?: g_strdup("");
    clv_paste(workspace, request->paste, _("Paste"));
}

static void begin_paste(ClvWindow *self, bool has_place, ClvVec2 place)
{
    const ClvTools *tools = &self->workspace->tools;
    ClvPaste paste = {.has_place = has_place,
                      .place = place,
                      .grid = clv_tools_grid(tools, tools->pointer.pixel)};
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    GdkContentProvider *own = gdk_clipboard_get_content(clipboard);
    g_auto(GValue) value = G_VALUE_INIT;
    if (own &&
        gdk_content_provider_get_value(own, g_value_init(&value, clv_copy_get_type()), nullptr)) {
        paste.objects = g_value_dup_boxed(&value);
        clv_paste(self->workspace, paste, _("Paste"));
    } else {
        const Request request = {g_object_ref(self->workspace), paste};
        gdk_clipboard_read_text_async(clipboard, nullptr, on_text,
                                      g_memdup2(&request, sizeof request));
    }
}

CLV_ACTION(paste)
{
    begin_paste(self, self->workspace->tools.in_plan, self->workspace->tools.pointer.at);
}

CLV_ACTION(paste_here)
{
    begin_paste(self, true, self->menu_place);
}

void clv_window_register_clipboard(void)
{
    static const char *const types[] = {"text/plain", "text/plain;charset=utf-8"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        gdk_content_register_serializer(clv_copy_get_type(), types[i], serialize, nullptr, nullptr);
}

void clv_window_add_clipboard_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {{"cut", cut, nullptr},
                                        {"copy", copy, nullptr},
                                        {"paste", paste, nullptr},
                                        {"paste-here", paste_here, nullptr}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
}
