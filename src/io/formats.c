#include "io/formats.h"

#include "base/file.h"
#include "io/doom/doom.h"
#include "io/model/model.h"
#include "io/obj.h"
#include "io/paths.h"
#include "io/quake/quake.h"
#include "io/scene_file.h"

const ClvReader clv_readers[] = {
    {N_("Cleave scenes"), ".cleave", clv_scene_read, false},
    {N_("Wavefront OBJ models"), ".obj", clv_obj_read, true},
    {N_("glTF models"), ".gltf .glb", clv_model_read, true},
    {N_("PLY, STL, FBX and COLLADA models"), ".ply .stl .fbx .dae", clv_model_read, true},
    {N_("Doom maps"), ".wad", clv_wad_read, false},
    {N_("Quake map sources"), ".map", clv_map_read, false},
    {N_("Compiled Quake maps"), ".bsp", clv_compiled_read, false},
    {N_("Quake archives"), ".pak .pk3", clv_archive_read, false},
};
const size_t clv_n_readers = G_N_ELEMENTS(clv_readers);

const ClvReader *clv_reader_for(const char *path)
{
    for (size_t i = 0; i < clv_n_readers; i++) {
        g_auto(GStrv) extensions = g_strsplit(clv_readers[i].extensions, " ", -1);
        for (char **extension = extensions; *extension; extension++)
            if (clv_path_has_extension(path, *extension))
                return &clv_readers[i];
    }
    return nullptr;
}

static bool refuse_kind(const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(nullptr);
    for (size_t i = 0; i < clv_n_readers; i++)
        g_string_append_printf(known, " %s", clv_readers[i].extensions);
    return clv_fail(error, CLV_ERROR_INVALID, _("%s: unknown kind of file. Cleave opens:%s"), name,
                    known->str);
}

/* Through the placement, where the editor shows it and can take it back. */
static bool scale_model(const ClvSource *source, ClvScene *scene, GError **error)
{
    const double factor = source->options->scale;
    for (uint32_t i = 0; factor != 0 && factor != 1 && i < scene->objects.count; i++) {
        ClvObject *mesh = clv_object_copy(scene->objects.at[i]);
        mesh->mesh.placement.scale = clv_vec3(factor, factor, factor);
        if (!clv_object_is_within_limits(clv_scene_replace(scene, i, mesh)))
            return clv_source_fail(source, error, _("at that scale it reaches beyond ±1e9"));
    }
    return true;
}

bool clv_open_bytes(const char *path, GBytes *bytes, const ClvOpenOptions *options, ClvJob *job,
                    ClvOpened *opened, GError **error)
{
    *opened = (ClvOpened){.scene = clv_scene_new()};
    clv_job_begin_stage(job, _("Reading the file"));
    g_autofree char *name = g_filename_display_name(path);
    const ClvReader *reader = clv_reader_for(path);
    if (!reader)
        return refuse_kind(name, error);
    g_autoptr(GBytes) contents = bytes ? g_bytes_ref(bytes) : clv_file_read(path, error);
    g_autofree char *folder = clv_path_folder_of(path);
    const ClvOpenOptions defaults = {};
    const ClvSource source = {path, name, folder, contents, options ?: &defaults, job};
    return contents && reader->read(&source, opened, error) &&
           (!reader->is_model || scale_model(&source, opened->scene, error));
}

bool clv_open(const char *path, const ClvOpenOptions *options, ClvJob *job, ClvOpened *opened,
              GError **error)
{
    return clv_open_bytes(path, nullptr, options, job, opened, error);
}

void clv_opened_clear(ClvOpened *opened)
{
    g_clear_pointer(&opened->scene, clv_scene_unref);
    clv_problems_clear(&opened->notes);
    g_clear_pointer(&opened->maps, g_strfreev);
    opened->map = nullptr;
    g_clear_pointer(&opened->origins, clv_origins_free);
    g_clear_pointer(&opened->stored, clv_stored_unref);
}

bool clv_choose_map(const ClvSource *source, ClvOpened *opened, GStrv maps, uint32_t *chosen,
                    GError **error)
{
    opened->maps = maps;
    if (!maps[0])
        return clv_source_fail(source, error, _("it holds no maps"));
    const char *wanted = source->options->map ?: maps[0];
    for (*chosen = 0; maps[*chosen]; ++*chosen) {
        if (g_ascii_strcasecmp(maps[*chosen], wanted) == 0) {
            opened->map = maps[*chosen];
            return true;
        }
    }
    g_autofree char *known = g_strjoinv(" ", maps);
    return clv_source_fail(source, error, _("it has no map “%s”. Its maps are: %s"), wanted, known);
}
