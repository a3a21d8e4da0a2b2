#include "io/game.h"

#include "base/hash.h"
#include "base/limits.h"

#include <errno.h>
#include <unistd.h>

constexpr int SAMPLE_NAMES = 6;
constexpr int PLACEHOLDER_SIDE = 32;

ClvNameSet clv_name_set_empty(void)
{
    return (ClvNameSet){g_ptr_array_new_with_free_func(g_free),
                        clv_name_table_new(nullptr, nullptr)};
}

uint32_t clv_name_set_add(ClvNameSet *names, const char *name)
{
    void *number;
    if (g_hash_table_lookup_extended(names->numbers, name, nullptr, &number))
        return GPOINTER_TO_UINT(number);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    if (g_hash_table_lookup_extended(names->numbers, valid, nullptr, &number))
        return GPOINTER_TO_UINT(number);
    g_hash_table_insert(names->numbers, valid, GUINT_TO_POINTER(names->list->len));
    g_ptr_array_add(names->list, g_steal_pointer(&valid));
    return names->list->len - 1;
}

void clv_name_set_clear(ClvNameSet *names)
{
    g_clear_pointer(&names->numbers, g_hash_table_unref);
    g_clear_pointer(&names->list, g_ptr_array_unref);
}

char *clv_name_set_sample(const ClvNameSet *names)
{
    GString *text = g_string_new(nullptr);
    for (uint32_t i = 0; i < MIN(names->list->len, SAMPLE_NAMES); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", clv_name_set_at(names, i));
    return g_string_free(g_string_append(text, names->list->len > SAMPLE_NAMES ? "…" : ""), FALSE);
}

int32_t clv_add_named_material(ClvScene *scene, ClvNameSet *taken, ClvMaterial *material)
{
    while (!*material->name || g_hash_table_contains(taken->numbers, material->name)) {
        g_autofree char *name = material->name;
        material->name = g_strdup_printf("%s %u", name, scene->materials.count);
    }
    clv_name_set_add(taken, material->name);
    return clv_scene_add_material(scene, material);
}

bool clv_afford_texture(uint64_t *texels, uint32_t width, uint32_t height)
{
    if (MIN(width, height) == 0 || MAX(width, height) > CLV_MAX_TEXTURE_SIDE ||
        *texels + (uint64_t)width * height > CLV_MAX_PAINTED_TEXELS)
        return false;
    *texels += (uint64_t)width * height;
    return true;
}

typedef struct {
    GBytes *indices, *palette;
    bool holes;
} Indexed;

static void paint_indexed(const void *data, uint8_t *rgba, int width, int height)
{
    const Indexed *image = data;
    const uint8_t *indices = g_bytes_get_data(image->indices, nullptr);
    const uint8_t *palette = g_bytes_get_data(image->palette, nullptr);
    for (int i = 0; i < width * height; i++, rgba += 4) {
        if (image->holes && indices[i] == 255)
            continue;
        memcpy(rgba, palette + 3 * indices[i], 3);
        rgba[3] = 255;
    }
}

static void free_indexed(void *data)
{
    Indexed *image = data;
    g_bytes_unref(image->indices);
    g_bytes_unref(image->palette);
    g_free(image);
}

ClvTexture *clv_texture_new_indexed(GBytes *indices, int width, int height, GBytes *palette,
                                    bool holes)
{
    const Indexed image = {g_bytes_ref(indices), g_bytes_ref(palette), holes};
    return clv_texture_new_painted(width, height, paint_indexed, g_memdup2(&image, sizeof image),
                                   free_indexed);
}

/* A cut-out's darker squares are holes, so that a missing fence still lets the view through. */
static void paint_placeholder(const void *holes, uint8_t *rgba, int width, int height)
{
    for (int i = 0; i < width * height; i++, rgba += 4) {
        const bool dark = (i % width < width / 2) != (i / width < height / 2);
        memset(rgba, dark ? 205 : 255, 3);
        rgba[3] = dark && holes ? 0 : 255;
    }
}

void clv_give_placeholder(ClvMaterial *material)
{
    /* A sky without a texture is a gradient, which is better than squares. */
    if (material->finish == CLV_FINISH_SKY)
        return;
    const uint64_t hash = clv_hash(0, g_str_hash(material->name));
    for (int channel = 0; channel < 3; channel++)
        material->color.at[channel] = (double)(55 + (hash >> 16 * channel) % 30) / 100;
    material->texture =
        clv_texture_new_painted(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, paint_placeholder,
                                GINT_TO_POINTER(material->finish == CLV_FINISH_CUTOUT), nullptr);
}

ClvObject *clv_add_from(ClvOpened *opened, ClvObject *object, ClvOrigin origin)
{
    opened->origins = opened->origins ?: clv_origins_new();
    clv_origins_add_object(opened->origins, clv_scene_add(opened->scene, object)->id, origin);
    return object;
}

void clv_add_start(ClvOpened *opened, ClvVec3 eye, double yaw, ClvOrigin origin)
{
    ClvObject *camera = clv_object_new(CLV_OBJECT_CAMERA);
    camera->name = g_strdup(_("Player start"));
    for (int axis = 0; axis < 3; axis++)
        eye.at[axis] = CLAMP(eye.at[axis], -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE);
    camera->camera = (ClvPose){eye, fmod(yaw, 360), 0};
    clv_add_from(opened, camera, origin);
}

bool clv_check_resources(const ClvSource *source, GError **error)
{
    for (const char *const *path = source->options->resources; path && *path; path++) {
        g_autofree char *name = g_filename_display_name(*path);
        if (access(*path, R_OK) != 0)
            return clv_fail(error, CLV_ERROR_IO, "%s: %s", name, g_strerror(errno));
    }
    return true;
}

void clv_note_left_out(ClvOpened *opened, const char *what, uint32_t count)
{
    if (count > 0)
        clv_problems_add(&opened->notes, CLV_LEFT_OUT, 0, nullptr, _("Left out: %s (%u)"), what,
                         count);
}
