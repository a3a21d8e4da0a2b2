#include "scene/scene.h"

ClvScene *clv_scene_new(void)
{
    return g_atomic_rc_box_new0(ClvScene);
}

ClvScene *clv_scene_copy(const ClvScene *scene)
{
    ClvScene *copy = clv_scene_new();
    clv_array_append(&copy->objects, scene->objects.at, scene->objects.count);
    clv_array_append(&copy->materials, scene->materials.at, scene->materials.count);
    CLV_EACH(object, &copy->objects)
        clv_object_ref(*object);
    CLV_EACH(material, &copy->materials)
        clv_material_ref(*material);
    clv_settings_assign(&copy->settings, &scene->settings);
    copy->last_id = scene->last_id;
    return copy;
}

ClvScene *clv_scene_ref(ClvScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void scene_clear(void *data)
{
    ClvScene *scene = data;
    CLV_EACH(object, &scene->objects)
        clv_object_unref(*object);
    CLV_EACH(material, &scene->materials)
        clv_material_unref(*material);
    clv_array_clear(&scene->objects);
    clv_array_clear(&scene->materials);
    clv_settings_clear(&scene->settings);
}

void clv_scene_unref(ClvScene *scene)
{
    if (scene)
        g_atomic_rc_box_release_full(scene, scene_clear);
}

static ClvObject *admit(ClvScene *scene, ClvObject *object)
{
    if (object->id == 0)
        object->id = scene->last_id + 1;
    if (object->id > scene->last_id)
        scene->last_id = object->id;
    object->bounds = clv_object_measure(object);
    return object;
}

ClvObject *clv_scene_add(ClvScene *scene, ClvObject *object)
{
    return clv_scene_insert(scene, scene->objects.count, object);
}

ClvObject *clv_scene_insert(ClvScene *scene, uint32_t index, ClvObject *object)
{
    clv_array_insert(&scene->objects, index, admit(scene, object));
    return object;
}

ClvObject *clv_scene_replace(ClvScene *scene, uint32_t index, ClvObject *object)
{
    clv_object_unref(scene->objects.at[index]);
    return scene->objects.at[index] = admit(scene, object);
}

void clv_scene_remove(ClvScene *scene, uint32_t index)
{
    clv_object_unref(scene->objects.at[index]);
    clv_array_remove(&scene->objects, index);
}

uint32_t clv_scene_find(const ClvScene *scene, uint32_t id)
{
    for (uint32_t index = 0; index < scene->objects.count; index++)
        if (scene->objects.at[index]->id == id)
            return index;
    return CLV_NO_OBJECT;
}

int32_t clv_scene_add_material(ClvScene *scene, ClvMaterial *material)
{
    clv_array_push(&scene->materials, material);
    return (int32_t)scene->materials.count - 1;
}

int32_t clv_scene_adopt_material(ClvScene *scene, const ClvMaterial *material)
{
    g_autoptr(ClvMaterial) copy = clv_material_copy(material);
    for (int suffix = 2;; suffix++) {
        const int32_t number = clv_scene_find_material(scene, copy->name);
        if (number < 0)
            return clv_scene_add_material(scene, g_steal_pointer(&copy));
        if (clv_material_looks_equal(scene->materials.at[number], material))
            return number;
        g_free(copy->name);
        copy->name = g_strdup_printf("%s %d", material->name, suffix);
    }
}

int32_t clv_scene_find_material(const ClvScene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->materials.count; i++)
        if (g_str_equal(scene->materials.at[i]->name, name))
            return (int32_t)i;
    return CLV_MATERIAL_INHERIT;
}

void clv_scene_merge(ClvScene *scene, const ClvScene *other)
{
    g_autofree bool *used = g_new0(bool, other->materials.count + 1);
    g_autofree int32_t *numbers = g_new0(int32_t, other->materials.count + 1);
    CLV_EACH(object, &other->objects)
        clv_object_mark_materials(*object, used);
    for (uint32_t i = 0; i < other->materials.count; i++)
        if (used[i])
            numbers[i] = clv_scene_adopt_material(scene, other->materials.at[i]);
    CLV_EACH(object, &other->objects) {
        ClvObject *copy = clv_object_copy(*object);
        copy->id = 0;
        clv_object_renumber_materials(copy, numbers);
        clv_scene_add(scene, copy);
    }
}

ClvBox clv_scene_bounds(const ClvScene *scene)
{
    ClvBox box = clv_box_empty();
    CLV_EACH(object, &scene->objects)
        if (clv_object_has_sides(*object) && !(*object)->hidden)
            box = clv_box_union(box, (*object)->bounds);
    return box;
}

double clv_scene_guess_unit(const ClvScene *scene)
{
    /* Few buildings are 60 metres tall, and few maps are lower than a player. */
    const ClvBox bounds = clv_scene_bounds(scene);
    const bool metres =
        !clv_box_is_empty(bounds) && clv_box_size(bounds).z < 60 && clv_box_extent(bounds) < 200;
    return metres ? 1.0 / 32 : 1;
}

void clv_settings_assign(ClvSettings *settings, const ClvSettings *from)
{
    ClvSettings copy = *from;
    clv_texture_ref(copy.reference.image);
    copy.extra = g_strdup(copy.extra);
    clv_array_unshare(&copy.tree.pins);
    copy.lesson.note = g_strdup(copy.lesson.note);
    copy.lesson.view = g_strdup(copy.lesson.view);
    clv_settings_clear(settings);
    *settings = copy;
}

void clv_lesson_clear(ClvLesson *lesson)
{
    g_free(lesson->note);
    g_free(lesson->view);
    *lesson = (ClvLesson){};
}

static bool lessons_equal(const ClvLesson *a, const ClvLesson *b)
{
    return g_strcmp0(a->note, b->note) == 0 && g_strcmp0(a->view, b->view) == 0 &&
           a->step == b->step && clv_equal(a->eye.position, b->eye.position) &&
           a->eye.yaw == b->eye.yaw && a->eye.pitch == b->eye.pitch;
}

void clv_settings_clear(ClvSettings *settings)
{
    clv_array_clear(&settings->tree.pins);
    clv_lesson_clear(&settings->lesson);
    clv_texture_unref(settings->reference.image);
    g_free(settings->extra);
    *settings = (ClvSettings){};
}

bool clv_settings_equal(const ClvSettings *a, const ClvSettings *b)
{
    return clv_bsp_settings_equal(&a->tree, &b->tree) && lessons_equal(&a->lesson, &b->lesson) &&
           a->reference.image == b->reference.image &&
           clv_equal2(a->reference.centre, b->reference.centre) &&
           a->reference.width == b->reference.width && a->reference.opacity == b->reference.opacity;
}
