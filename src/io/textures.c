#include "io/textures.h"

#include "io/paths.h"
#include "io/save.h"

#include <glib/gstdio.h>

static uint32_t count_materials(const ClvSurfaces *surfaces)
{
    const uint32_t fallback = surfaces->materials.count - 1;
    CLV_EACH(face, &surfaces->faces)
        if (face->material == fallback)
            return fallback + 1;
    return fallback;
}

/* Names are users' text, so only their letters and digits go into a file's name. */
static char *name_file(const ClvMaterial *material, uint32_t number, GBytes *bytes)
{
    const char *path = clv_texture_path(material->texture);
    g_autofree char *name = path ? g_path_get_basename(path) : g_strndup(material->name, 64);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
    const bool jpeg =
        g_bytes_get_size(bytes) > 0 && *(const uint8_t *)g_bytes_get_data(bytes, nullptr) == 0xff;
    return g_strdup_printf("%u-%s%s", number, name, path ? "" : jpeg ? ".jpg" : ".png");
}

/* Gives the path of the texture's file. One that cannot be read keeps the path that it has. */
static char *place_texture(const ClvMaterial *material, uint32_t number, const char *folder,
                           bool copy, GError **error)
{
    const char *own = clv_texture_path(material->texture);
    GBytes *bytes = own && !copy ? nullptr : clv_texture_encode(material->texture, nullptr);
    if (!bytes)
        return g_strdup(own);
    g_autofree char *name = name_file(material, number, bytes);
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    /* If this fails, so does the save, which then says why. */
    (void)g_mkdir(folder, 0777);
    return clv_save_encoded(path, bytes, error) ? g_steal_pointer(&path) : nullptr;
}

GPtrArray *clv_export_textures(const ClvWorld *world, const char *path, bool copy_all,
                               GError **error)
{
    g_autofree char *resolved = clv_path_resolve(path);
    g_autofree char *beside = g_path_get_dirname(resolved);
    g_autofree char *folder = clv_path_of_textures(path);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    const uint32_t count = count_materials(&world->surfaces);
    for (uint32_t i = 0; i < count; i++) {
        const ClvMaterial *material = world->surfaces.materials.at[i];
        g_autofree char *file =
            material->texture ? place_texture(material, i, folder, copy_all, error) : nullptr;
        if (material->texture && !file)
            return nullptr;
        g_ptr_array_add(files, file ? clv_path_relative(beside, file) : nullptr);
    }
    return g_steal_pointer(&files);
}
