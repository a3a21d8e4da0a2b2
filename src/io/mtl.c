#include "io/mtl.h"

#include "base/file.h"
#include "io/paths.h"
#include "io/text.h"

static void mtl_free(void *data)
{
    ClvMtl *mtl = data;
    clv_material_unref(mtl->material);
    g_free(mtl->texture);
    g_free(mtl);
}

GHashTable *clv_mtl_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, mtl_free);
}

static char *find_file(const char *folder, const char *name)
{
    const size_t length = strlen(name);
    const bool quoted = length >= 2 && name[0] == '"' && name[length - 1] == '"';
    g_autofree char *bare = quoted ? g_strndup(name + 1, length - 2) : g_strdup(name);
    return clv_path_find(folder, bare);
}

/* Up to three numbers, of which a texture needs two. */
static ClvVec2 read_pair(ClvLines *lines, double usual)
{
    double values[3] = {usual, usual, usual};
    for (int i = 0; i < 3 && clv_lines_take_number(lines, &values[i]);)
        i++;
    return clv_vec2(values[0], values[1]);
}

static bool skip_map_option(ClvLines *lines)
{
    static const char *const options[] = {"-blendu", "-blendv",    "-bm",      "-boost",
                                          "-cc",     "-clamp",     "-imfchan", "-texres",
                                          "-type",   "-colorspace"};
    if (clv_lines_take(lines, "-mm") || clv_lines_take(lines, "-t")) {
        read_pair(lines, 0);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (clv_lines_take(lines, options[i])) {
            g_free(clv_lines_word(lines));
            return true;
        }
    }
    return false;
}

static void read_map(ClvLines *lines, const char *folder, ClvMtl *mtl)
{
    for (;;) {
        if (clv_lines_take(lines, "-s"))
            mtl->scale = read_pair(lines, 1);
        else if (clv_lines_take(lines, "-o"))
            mtl->offset = read_pair(lines, 0);
        else if (!skip_map_option(lines))
            break;
    }
    g_autofree char *name = clv_lines_rest(lines);
    g_free(mtl->texture);
    mtl->texture = *name ? find_file(folder, name) : nullptr;
}

static bool read_color(ClvLines *lines, ClvMtl *mtl, GError **error)
{
    if (clv_lines_take(lines, "spectral") || clv_lines_take(lines, "xyz"))
        return true;
    ClvVec3 color;
    if (!clv_lines_number(lines, &color.x, error))
        return false;
    color.y = color.z = color.x;
    if (clv_lines_has_word(lines) &&
        !(clv_lines_number(lines, &color.y, error) && clv_lines_number(lines, &color.z, error)))
        return false;
    for (int channel = 0; channel < 3; channel++)
        mtl->material->color.at[channel] = CLAMP(color.at[channel], 0, 1);
    mtl->has_color = true;
    return true;
}

/* `d` is opacity and `Tr` its opposite, but exporters mix them up. So `d` wins, and a material
 * that claims to be wholly invisible is taken as opaque. */
static bool read_opacity(ClvLines *lines, bool dissolve, ClvMtl *mtl, GError **error)
{
    double value;
    clv_lines_take(lines, "-halo");
    if (!clv_lines_number(lines, &value, error))
        return false;
    if (dissolve || !mtl->has_dissolve) {
        const bool glass = value > 0 && value < 1;
        mtl->material->finish = glass ? CLV_FINISH_GLASS : CLV_FINISH_OPAQUE;
        if (glass)
            mtl->material->opacity = dissolve ? value : 1 - value;
    }
    mtl->has_dissolve |= dissolve;
    return true;
}

static bool read_property(ClvLines *lines, const char *folder, ClvMtl *mtl, GError **error)
{
    if (clv_lines_take(lines, "kd"))
        return read_color(lines, mtl, error);
    if (clv_lines_take(lines, "d"))
        return read_opacity(lines, true, mtl, error);
    if (clv_lines_take(lines, "tr"))
        return read_opacity(lines, false, mtl, error);
    if (clv_lines_take(lines, "map_kd"))
        read_map(lines, folder, mtl);
    return true;
}

static bool read_library(const char *path, GHashTable *table, ClvProblems *notes, GError **error)
{
    g_autoptr(GError) absence = nullptr;
    g_autoptr(GBytes) bytes = clv_file_read(path, &absence);
    if (!bytes) {
        clv_problems_add(notes, "materials", 0, nullptr, _("The materials are missing: %s"),
                         absence->message);
        return true;
    }
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *folder = g_path_get_dirname(path);
    ClvLines lines = {name, clv_text_of(bytes, name, error), 0};
    if (!lines.next)
        return false;
    ClvMtl *mtl = nullptr;
    while (clv_lines_advance(&lines)) {
        if (clv_lines_take(&lines, "newmtl")) {
            mtl = g_new(ClvMtl, 1);
            *mtl = (ClvMtl){.material = clv_material_new(nullptr), .scale = {1, 1}};
            g_hash_table_replace(table, clv_lines_rest(&lines), mtl);
        } else if (mtl && !read_property(&lines, folder, mtl, error)) {
            return false;
        }
    }
    return true;
}

bool clv_mtl_read_all(const char *folder, const char *names, GHashTable *table, ClvProblems *notes,
                      GError **error)
{
    /* The line is a list, or one name with spaces in it: each name ends with its extension. */
    g_auto(GStrv) list = g_regex_split_simple("(?:(?<=\\.mtl)|(?<=\\.mtl\"))\\s+", names,
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
    for (char **name = list; *name; name++) {
        g_autofree char *path = find_file(folder, *name);
        if (!read_library(path, table, notes, error))
            return false;
    }
    return true;
}

ClvMaterial *clv_mtl_finish(const ClvMtl *mtl, GHashTable *textures)
{
    if (!mtl->texture && !mtl->has_color) {
        g_autoptr(ClvMaterial) plain = clv_material_new_default();
        mtl->material->color = plain->color;
    }
    ClvMaterial *material = clv_material_copy(mtl->material);
    if (!mtl->texture)
        return material;

    material->texture = clv_texture_ref(g_hash_table_lookup(textures, mtl->texture))
                            ?: clv_texture_new_for_path(mtl->texture);
    g_hash_table_insert(textures, mtl->texture, material->texture);
    /* Some exporters write black where the texture is meant to replace the colour. */
    if (clv_equal(material->color, clv_vec3(0, 0, 0)))
        material->color = clv_vec3(1, 1, 1);
    ClvTextureHeader header;
    if (material->finish == CLV_FINISH_OPAQUE &&
        clv_texture_read_header(material->texture, &header, nullptr) && header.has_alpha)
        material->finish = CLV_FINISH_CUTOUT;
    return material;
}
