#include "editor/materials.h"

#include "base/limits.h"
#include "editor/workspace.h"
#include "io/paths.h"

constexpr double LARGEST_REPEAT = 128.0;

ClvMaterial *clv_material_new_stock(const ClvStock *stock, double unit)
{
    ClvMaterial *material = clv_material_new(stock->name);
    material->texture = clv_texture_new_stock(stock->name);
    material->size = clv_vec2(stock->size * unit, stock->size * unit);
    material->finish = stock->finish;
    return material;
}

ClvMaterial *clv_material_new_for_image(const char *path, double unit, GError **error)
{
    g_autofree char *file_name = g_filename_display_basename(path);
    g_autofree char *name = clv_path_stem(file_name);
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    g_autoptr(ClvMaterial) material = clv_material_new(name);
    material->texture = clv_texture_new_for_path(absolute);
    ClvTextureHeader header;
    if (!clv_texture_read_header(material->texture, &header, error))
        return nullptr;
    const double scale = unit * MIN(1, LARGEST_REPEAT / header.height);
    material->size = clv_vec2(header.width * scale, header.height * scale);
    material->finish = header.has_alpha ? CLV_FINISH_CUTOUT : CLV_FINISH_OPAQUE;
    return g_steal_pointer(&material);
}

ClvPaint clv_side_paint(const ClvScene *scene, ClvSideRef side)
{
    const ClvSkin skin =
        clv_object_skin(scene->objects.at[clv_scene_find(scene, side.object)], side.side);
    return side.upper && skin.has_upper ? skin.upper : skin.paint;
}

void clv_side_set_paint(ClvScene *scene, ClvSideRef side, const ClvPaint *paint)
{
    const uint32_t index = clv_scene_find(scene, side.object);
    ClvObject *object = clv_object_copy(scene->objects.at[index]);
    ClvSkin skin = clv_object_skin(object, side.side);
    *(side.upper && skin.has_upper ? &skin.upper : &skin.paint) = *paint;
    /* A polygon is its one side. */
    if (object->type == CLV_OBJECT_POLYGON && paint->material >= 0) {
        object->material = paint->material;
        skin.paint.material = CLV_MATERIAL_INHERIT;
    }
    clv_object_set_skin(object, &skin);
    clv_scene_replace(scene, index, object);
}

void clv_paint_object(ClvScene *scene, uint32_t index, int32_t material)
{
    g_autoptr(ClvObject) old = clv_object_ref(scene->objects.at[index]);
    if (!clv_object_has_sides(old) || old->locked)
        return;
    ClvObject *object = clv_object_copy(old);
    object->material = material;
    object->skins.count = 0;
    if (object->type == CLV_OBJECT_MESH)
        object->mesh.slots.count = 0;
    CLV_EACH(each, &old->skins) {
        ClvSkin skin = *each;
        skin.paint.material = MIN(skin.paint.material, CLV_MATERIAL_INHERIT);
        skin.upper.material = MIN(skin.upper.material, CLV_MATERIAL_INHERIT);
        clv_object_set_skin(object, &skin);
    }
    clv_scene_replace(scene, index, object);
}

void clv_materials_apply(ClvWorkspace *workspace, bool whole_objects)
{
    const ClvSelection *selection = clv_workspace_selection(workspace);
    const bool one_side = selection->side.object && !whole_objects;
    ClvScene *scene = clv_document_begin(workspace->document);
    /* The scene gains the material only if something takes it. */
    int32_t material = CLV_MATERIAL_INHERIT;
    CLV_EACH(index, &clv_document_settled_selected(workspace->document)->indices) {
        const ClvObject *object = scene->objects.at[*index];
        if (object->locked || !clv_object_has_sides(object) ||
            (one_side && object->id != selection->side.object))
            continue;
        if (material < 0)
            material = clv_tools_use_material(workspace, scene);
        if (one_side) {
            ClvPaint paint = clv_side_paint(scene, selection->side);
            paint.material = material;
            clv_side_set_paint(scene, selection->side, &paint);
        } else {
            clv_paint_object(scene, *index, material);
        }
    }
    clv_edit_commit(workspace, scene, one_side ? _("Paint Face") : _("Paint Object"));
}

void clv_materials_add_images(ClvWorkspace *workspace, const char *const *paths)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    g_autoptr(ClvMaterial) last = nullptr;
    for (; *paths; paths++) {
        g_autoptr(GError) error = nullptr;
        g_autoptr(ClvMaterial) material =
            clv_material_new_for_image(*paths, workspace->unit, &error);
        if (!material) {
            clv_workspace_tell(workspace, "%s", error->message);
            continue;
        }
        const int32_t number = clv_scene_adopt_material(scene, material);
        clv_material_unref(last);
        last = clv_material_ref(scene->materials.at[number]);
    }
    clv_edit_commit(workspace, scene, _("Add Material"));
    if (last)
        clv_tools_set_material(workspace, last);
}

void clv_materials_update(ClvWorkspace *workspace, ClvMaterial *changed)
{
    [[maybe_unused]] g_autoptr(ClvMaterial) owned = changed;
    const ClvMaterial *current = clv_tools_material(workspace);
    const bool renamed = !g_str_equal(current->name, changed->name);
    if (!renamed && clv_material_looks_equal(current, changed))
        return;
    if (renamed &&
        (!*changed->name || clv_scene_find_material(clv_document_settled_scene(workspace->document),
                                                    changed->name) >= 0)) {
        clv_workspace_tell(workspace, _("Each material needs a name of its own"));
        clv_workspace_notify(workspace, CLV_CHANGED_TOOL);
        return;
    }
    ClvScene *scene = clv_document_begin(workspace->document);
    const int32_t number = clv_tools_use_material(workspace, scene);
    clv_material_unref(scene->materials.at[number]);
    scene->materials.at[number] = clv_material_ref(changed);
    clv_edit_commit(workspace, scene, renamed ? _("Rename Material") : _("Change Material"));
    clv_tools_set_material(workspace, changed);
}

void clv_materials_set_reference(ClvWorkspace *workspace, const char *path, ClvBox area)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(ClvMaterial) image = path ? clv_material_new_for_image(path, 1, &error) : nullptr;
    if (error) {
        clv_workspace_tell(workspace, "%s", error->message);
        return;
    }
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvReference *reference = &scene->settings.reference;
    clv_texture_unref(reference->image);
    *reference = (ClvReference){};
    if (image) {
        const double grid = workspace->tools.settings.grid;
        const ClvVec3 size = clv_box_size(area);
        /* The plan can be zoomed and panned beyond what a file may hold. */
        ClvVec3 centre = clv_box_centre(area);
        for (int axis = 0; axis < 2; axis++)
            centre.at[axis] =
                CLAMP(centre.at[axis], grid - CLV_MAX_COORDINATE, CLV_MAX_COORDINATE - grid);
        const double width = 0.8 * MIN(size.x, size.y * image->size.x / image->size.y);
        *reference = (ClvReference){clv_texture_ref(image->texture),
                                    {clv_round_to(centre.x, grid), clv_round_to(centre.y, grid)},
                                    CLAMP(clv_round_to(width, grid), grid, CLV_MAX_COORDINATE),
                                    0.5};
    }
    clv_edit_commit(workspace, scene, _("Change Reference Image"));
}
