#include "scene/material.h"

const ClvName clv_finish_names[CLV_N_FINISHES] = {
    [CLV_FINISH_OPAQUE] = {"opaque", N_("Opaque")}, [CLV_FINISH_CUTOUT] = {"cutout", N_("Cut-out")},
    [CLV_FINISH_GLASS] = {"glass", N_("Glass")},    [CLV_FINISH_MIRROR] = {"mirror", N_("Mirror")},
    [CLV_FINISH_SKY] = {"sky", N_("Sky")},
};

ClvMaterial *clv_material_new(const char *name)
{
    const ClvMaterial plain = {.color = {{1, 1, 1}}, .size = {64, 64}, .opacity = 0.35};
    ClvMaterial *material = clv_material_copy(&plain);
    material->name = g_strdup(name);
    return material;
}

ClvMaterial *clv_material_new_default(void)
{
    ClvMaterial *material = clv_material_new("default");
    material->color = clv_vec3(0.8, 0.8, 0.8);
    return material;
}

ClvMaterial *clv_material_copy(const ClvMaterial *material)
{
    ClvMaterial *copy = g_atomic_rc_box_new(ClvMaterial);
    *copy = *material;
    copy->name = g_strdup(material->name);
    copy->extra = g_strdup(material->extra);
    copy->texture = clv_texture_ref(material->texture);
    return copy;
}

ClvMaterial *clv_material_ref(ClvMaterial *material)
{
    return g_atomic_rc_box_acquire(material);
}

static void material_clear(void *data)
{
    ClvMaterial *material = data;
    g_free(material->name);
    g_free(material->extra);
    clv_texture_unref(material->texture);
}

void clv_material_unref(ClvMaterial *material)
{
    if (material)
        g_atomic_rc_box_release_full(material, material_clear);
}

bool clv_material_looks_equal(const ClvMaterial *a, const ClvMaterial *b)
{
    return clv_equal(a->color, b->color) && clv_texture_equal(a->texture, b->texture) &&
           clv_equal2(a->size, b->size) && a->finish == b->finish && a->opacity == b->opacity &&
           a->two_sided == b->two_sided;
}

int clv_name_find(const ClvName *names, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (g_strcmp0(names[i].name, name) == 0)
            return i;
    return -1;
}
