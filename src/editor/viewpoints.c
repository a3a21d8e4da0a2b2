#include "editor/viewpoints.h"

#include "base/limits.h"

constexpr int MAX_VIEWPOINTS = 200;
#define GROUP "viewpoints"
constexpr int N_NUMBERS = 5;

static char *file_name(void)
{
    return g_build_filename(g_get_user_state_dir(), "cleave", "viewpoints", nullptr);
}

static GKeyFile *load(void)
{
    g_autofree char *name = file_name();
    GKeyFile *file = g_key_file_new();
    g_key_file_load_from_file(file, name, G_KEY_FILE_NONE, nullptr);
    return file;
}

/* A path may hold bytes that a key may not. */
static char *key_of(const char *path, const char *map)
{
    g_autofree char *both = g_strjoin("//", path, map, nullptr);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, both, -1);
}

void clv_viewpoints_keep(const char *path, const char *map, ClvPose eye)
{
    g_autoptr(GKeyFile) file = load();
    g_autofree char *key = key_of(path, map), *name = file_name(),
                    *folder = g_path_get_dirname(name);
    double numbers[N_NUMBERS] = {eye.position.x, eye.position.y, eye.position.z, eye.yaw,
                                 eye.pitch};
    /* The newest comes last, and the oldest go. */
    g_key_file_remove_key(file, GROUP, key, nullptr);
    g_key_file_set_double_list(file, GROUP, key, numbers, N_NUMBERS);
    size_t count = 0, size = 0;
    g_auto(GStrv) keys = g_key_file_get_keys(file, GROUP, &count, nullptr);
    for (size_t i = 0; i + MAX_VIEWPOINTS < count; i++)
        g_key_file_remove_key(file, GROUP, keys[i], nullptr);
    /* It is not worth a wait for the disk, or an error. */
    g_autofree char *text = g_key_file_to_data(file, &size, nullptr);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(name, text, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, nullptr);
}

bool clv_viewpoints_find(const char *path, const char *map, ClvPose *eye)
{
    g_autoptr(GKeyFile) file = load();
    g_autofree char *key = key_of(path, map);
    size_t count = 0;
    g_autofree double *numbers = g_key_file_get_double_list(file, GROUP, key, &count, nullptr);
    bool is_sound = numbers && count == N_NUMBERS;
    for (size_t i = 0; is_sound && i < count; i++)
        is_sound = fabs(numbers[i]) <= CLV_MAX_COORDINATE;
    if (is_sound)
        *eye = (ClvPose){clv_vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4]};
    return is_sound;
}
