#include "editor/paste.h"

#include "editor/workspace.h"
#include "io/scene_file.h"
#include "scene/edit.h"

/* A text of this length takes about as long to read as an object to add. */
constexpr int BYTES_AN_OBJECT = 100;

ClvScene *clv_copy_selection(ClvWorkspace *workspace)
{
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    ClvScene *copy = clv_scene_new();
    CLV_EACH(index, &clv_document_settled_selected(workspace->document)->indices)
        clv_array_push(&copy->objects, clv_object_ref(scene->objects.at[*index]));
    CLV_EACH(material, &scene->materials)
        clv_scene_add_material(copy, clv_material_ref(*material));
    return copy;
}

GString *clv_copy_to_text(const ClvScene *copy)
{
    g_autoptr(ClvScene) scene = clv_scene_new();
    clv_scene_merge(scene, copy);
    return clv_scene_to_text(scene, nullptr);
}

ClvScene *clv_pasted(const ClvScene *before, const ClvScene *other, ClvVec2 shift)
{
    ClvScene *scene = clv_scene_copy(before);
    const uint32_t first = scene->objects.count;
    const ClvTransform move = clv_transform_move(clv_lift(shift, 0));
    clv_scene_merge(scene, other);
    for (uint32_t i = first; i < scene->objects.count; i++) {
        scene->objects.at[i]->locked = false;
        if (shift.x != 0 || shift.y != 0)
            clv_scene_replace(scene, i, clv_object_transformed(scene->objects.at[i], &move));
    }
    return scene;
}

static ClvVec2 shift_for(const ClvPaste *paste, const ClvScene *scene)
{
    ClvBox bounds = clv_box_empty();
    CLV_EACH(object, &scene->objects)
        bounds = clv_box_union(bounds, (*object)->bounds);
    if (!paste->has_place || clv_box_is_empty(bounds))
        return paste->shift;
    const ClvVec2 step = clv_sub2(paste->place, clv_xy(clv_box_centre(bounds)));
    return clv_vec2(clv_round_to(step.x, paste->grid), clv_round_to(step.y, paste->grid));
}

static ClvScene *make_pasted(const ClvScene *before, const void *data, [[maybe_unused]] ClvJob *job,
                             GError **error)
{
    const ClvPaste *paste = data;
    g_autoptr(ClvScene) other =
        paste->objects ? clv_scene_ref(paste->objects) : clv_scene_from_text(paste->text, nullptr);
    if (other)
        return clv_pasted(before, other, shift_for(paste, other));
    g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID, _("The clipboard holds no Cleave objects"));
    return nullptr;
}

static void paste_free(void *data)
{
    ClvPaste *paste = data;
    clv_scene_unref(paste->objects);
    g_free(paste->text);
    g_free(paste);
}

void clv_paste(ClvWorkspace *workspace, ClvPaste paste, const char *name)
{
    clv_chore_run(
        workspace, (ClvChore){name, make_pasted, g_memdup2(&paste, sizeof paste), paste_free, true},
        paste.objects ? paste.objects->objects.count : strlen(paste.text) / BYTES_AN_OBJECT);
}
