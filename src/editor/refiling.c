#include "editor/workspace.h"

void clv_refiling_clear(ClvRefiling *refiling)
{
    g_clear_pointer(&refiling->dynamic, clv_dynamic_free);
    clv_scene_unref(refiling->scene);
    *refiling = (ClvRefiling){0};
}

static ClvBox box_of(const ClvObject *object)
{
    return object->hidden || !clv_object_has_sides(object) ? clv_box_empty() : object->bounds;
}

void clv_refiling_follow(ClvWorkspace *workspace)
{
    ClvRefiling *refiling = &workspace->inspector.refiling;
    ClvScene *scene = clv_document_scene(workspace->document);
    const ClvIndexSettings settings = clv_options_index(&workspace->options);
    const bool wanted = clv_option_choice(&workspace->options, CLV_OPTION_TREE) >= CLV_TREE_INDEX &&
                        clv_index_is_dynamic(settings.type) &&
                        !clv_box_is_empty(clv_scene_bounds(scene));
    if (refiling->dynamic &&
        (!wanted || !clv_index_settings_equal(&settings, &refiling->settings) ||
         refiling->scene->objects.count != scene->objects.count))
        clv_refiling_clear(refiling);
    if (!wanted)
        return;

    g_autoptr(ClvScene) old = refiling->scene;
    refiling->scene = clv_scene_ref(scene);
    refiling->settings = settings;
    refiling->dynamic = refiling->dynamic ?: clv_dynamic_new(&settings, clv_scene_bounds(scene));
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const ClvBox box = box_of(scene->objects.at[i]),
                     before = old ? box_of(old->objects.at[i]) : clv_box_empty();
        if (clv_equal(box.min, before.min) && clv_equal(box.max, before.max))
            continue;
        const bool refiled = clv_dynamic_place(refiling->dynamic, i, box);
        refiling->moves += old != NULL;
        refiling->refiles += old && refiled;
    }
}
