#include "desk.h"

#include "io/scene_file.h"
#include "render/render.h"

static const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

static void on_told(GObject *desk, const char *sentence)
{
    g_object_set_data_full(desk, "told", g_strdup(sentence), g_free);
}

ClvWorkspace *clv_desk_new(const char *objects)
{
    g_autoptr(ClvScene) scene = clv_test_scene("'objects': [%s]", objects);
    (void)clv_test_path("."); /* so that its drafts are removed */
    ClvWorkspace *desk = clv_workspace_new();
    g_test_queue_unref(desk);
    g_signal_connect(desk, "told", G_CALLBACK(on_told), nullptr);
    clv_workspace_show(desk, scene, false);
    clv_workspace_set_eye(desk, (ClvPose){clv_vec3(-5000, -5000, 48), 0, 0});
    clv_desk_settle(desk);
    return desk;
}

void clv_desk_turn(int64_t since, const char *awaited)
{
    if (g_get_monotonic_time() - since > 60 * G_TIME_SPAN_SECOND)
        g_error("waited in vain at %s", awaited);
    if (!g_main_context_iteration(nullptr, FALSE))
        g_usleep(100);
}

void clv_desk_settle(ClvWorkspace *desk)
{
    clv_desk_wait(
        !clv_worker_is_busy(desk->chores.worker) && !clv_worker_is_busy(desk->filing.reader) &&
        !clv_worker_is_busy(desk->filing.writer) && !clv_document_is_building(desk->document));
}

void clv_desk_point(ClvWorkspace *desk, ClvPhase phase, double x, double y, ClvModifiers modifiers)
{
    clv_tools_pointer(desk, phase, &(ClvPointer){{x, y}, 1, modifiers, 1});
}

void clv_desk_click(ClvWorkspace *desk, double x, double y, ClvModifiers modifiers)
{
    clv_desk_point(desk, CLV_MOTION, x, y, modifiers);
    clv_desk_point(desk, CLV_PRESS, x, y, modifiers);
    clv_desk_point(desk, CLV_RELEASE, x, y, modifiers);
}

void clv_desk_double_click(ClvWorkspace *desk, double x, double y)
{
    clv_desk_click(desk, x, y, 0);
    clv_tools_pointer(desk, CLV_PRESS, &(ClvPointer){{x, y}, 1, 0, 2});
    clv_tools_pointer(desk, CLV_RELEASE, &(ClvPointer){{x, y}, 1, 0, 2});
}

void clv_desk_hold(ClvWorkspace *desk, ClvVec2 from, ClvVec2 to, ClvModifiers modifiers)
{
    clv_desk_point(desk, CLV_MOTION, from.x, from.y, modifiers);
    clv_desk_point(desk, CLV_PRESS, from.x, from.y, modifiers);
    clv_desk_point(desk, CLV_MOTION, (from.x + to.x) / 2, (from.y + to.y) / 2, modifiers);
    clv_desk_point(desk, CLV_MOTION, to.x, to.y, modifiers);
}

void clv_desk_drag_with(ClvWorkspace *desk, ClvVec2 from, ClvVec2 to, ClvModifiers modifiers)
{
    clv_desk_hold(desk, from, to, modifiers);
    clv_desk_point(desk, CLV_RELEASE, to.x, to.y, modifiers);
}

void clv_desk_drag(ClvWorkspace *desk, double x0, double y0, double x1, double y1)
{
    clv_desk_drag_with(desk, clv_vec2(x0, y0), clv_vec2(x1, y1), 0);
}

void clv_desk_type(ClvWorkspace *desk, const char *keys)
{
    for (; *keys; keys++)
        clv_tools_key(desk, (unsigned char)*keys);
}

ClvView clv_desk_view(ClvWorkspace *desk)
{
    const ClvRenderOptions options = clv_options_for_render(&desk->options, desk->eye);
    ClvView view;
    clv_view_init(&view, &options.camera, 800, 800,
                  clv_document_world(desk->document)->bsp->tree.bounds);
    return view;
}

void clv_desk_sight(ClvWorkspace *desk, ClvVec3 from, ClvVec3 to, ClvModifiers modifiers)
{
    ClvSightPointer pointer = {clv_desk_view(desk), .modifiers = modifiers};
    pointer.at = clv_view_project(&pointer.view, from);
    clv_tools_sight(desk, CLV_MOTION, &pointer);
    clv_tools_sight(desk, CLV_PRESS, &pointer);
    pointer.at = clv_view_project(&pointer.view, to);
    clv_tools_sight(desk, CLV_MOTION, &pointer);
    clv_tools_sight(desk, CLV_RELEASE, &pointer);
}

void clv_desk_select_ids(ClvWorkspace *desk, const uint32_t *ids)
{
    clv_selection_clear(clv_desk_selection(desk));
    for (; *ids; ids++)
        clv_selection_set(clv_desk_selection(desk), *ids, true);
    clv_document_selection_changed(desk->document);
}

void clv_desk_run(ClvWorkspace *desk, const char *command)
{
    if (!clv_edit_run(desk, command))
        g_error("%s does not apply", command);
}

const ClvObject *clv_desk_object(ClvWorkspace *desk, uint32_t index)
{
    g_assert_cmpuint(index, <, clv_desk_scene(desk)->objects.count);
    return clv_desk_scene(desk)->objects.at[index];
}

const char *clv_desk_text(ClvWorkspace *desk)
{
    return keep(g_string_free(clv_scene_to_text(clv_desk_scene(desk), nullptr), FALSE));
}

const char *clv_desk_corners(ClvWorkspace *desk, uint32_t index)
{
    const ClvObject *object = clv_desk_object(desk, index);
    GString *text = g_string_new(nullptr);
    for (uint32_t i = 0; i < clv_object_count_corners(object); i++) {
        const ClvVec3 corner = clv_object_corner(object, i);
        g_string_append_printf(text, "%s%g,%g", i > 0 ? " " : "", corner.x + 0, corner.y + 0);
    }
    return keep(g_string_free(text, FALSE));
}

const char *clv_desk_ids(ClvWorkspace *desk)
{
    GString *text = g_string_new(nullptr);
    CLV_EACH(object, &clv_desk_scene(desk)->objects)
        g_string_append_printf(text, "%s%u%s", text->len > 0 ? " " : "", (*object)->id,
                               clv_selection_has(clv_desk_selection(desk), (*object)->id) ? "*"
                                                                                          : "");
    return keep(g_string_free(text, FALSE));
}

const char *clv_desk_step(ClvWorkspace *desk)
{
    return keep(g_strdup(clv_history_name(clv_document_history(desk->document), CLV_UNDO) ?: ""));
}

const char *clv_desk_told(ClvWorkspace *desk)
{
    return keep(g_object_steal_data(G_OBJECT(desk), "told")) ?: "";
}

const char *clv_desk_image(const char *name, uint32_t color)
{
    g_auto(ClvFrame) image = clv_frame_new(4, 4);
    for (int i = 0; i < 16; i++)
        image.pixels[i / 4 * image.stride + i % 4] = color;
    g_autoptr(GBytes) png = clv_frame_encode(&image);
    return clv_test_write_bytes(name, g_bytes_get_data(png, nullptr), g_bytes_get_size(png));
}
