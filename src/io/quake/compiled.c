/* Finds a compiled map's lumps, in a file or in an archive, and makes its models into meshes. */
#include "io/quake/compiled.h"

#include "io/paths.h"
#include "io/quake/entities.h"
#include "io/quake/quake.h"

/* Real maps make less than one corner for each of their bytes. */
constexpr int BUDGET = 200000;
constexpr int BUDGET_PER_BYTE = 16;

#define MAGIC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)
#define IBSP MAGIC('I', 'B', 'S', 'P')

/* The sizes are in the order of ClvLump. */
static const ClvCompiledVersion versions[] = {
    {"BSP29", 29, 0, CLV_QUAKE1, 2, 2, {1, 20, 1, 12, 24, 40, 20, 1, 28, 2, 0, 4, 4, 64}},
    {"BSP30", 30, 0, CLV_QUAKE1, 2, 2, {1, 20, 1, 12, 24, 40, 20, 1, 28, 2, 0, 4, 4, 64}},
    {"BSP2",
     MAGIC('B', 'S', 'P', '2'),
     0,
     CLV_QUAKE1,
     4,
     4,
     {1, 20, 1, 12, 44, 40, 28, 1, 44, 4, 0, 8, 4, 64}},
    {"2PSB",
     MAGIC('2', 'P', 'S', 'B'),
     0,
     CLV_QUAKE1,
     4,
     2,
     {1, 20, 1, 12, 32, 40, 28, 1, 32, 4, 0, 8, 4, 64}},
    {"IBSP38", IBSP, 38, CLV_QUAKE2, 2, 2, {1, 20, 0, 12, 28, 76, 20, 1, 28, 2, 2, 4, 4, 48}},
    {"IBSP46", IBSP, 46, CLV_QUAKE3, 4, 4, {1, 16, 72, 44, 36, 0, 104, 1, 48, 4, 4, 0, 4, 40}},
};

/* Which of the header's entries each lump is. */
static const uint8_t lump_numbers[][CLV_N_LUMPS] = {
    [CLV_QUAKE1] = {0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 0, 12, 13, 14},
    [CLV_QUAKE2] = {0, 1, 0, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13},
    [CLV_QUAKE3] = {0, 2, 1, 10, 3, 0, 13, 14, 4, 5, 6, 0, 11, 7},
};

static bool find_lumps(ClvCompiled *map, GError **error)
{
    const ClvBytes file = clv_bytes_of(map->source->bytes);
    ClvBytes header = file;
    const uint32_t magic = clv_take_u32(&header),
                   number = magic == IBSP ? clv_take_u32(&header) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
        if (versions[i].magic == magic && versions[i].number == number)
            map->version = &versions[i];
    if (!map->version)
        return clv_fail(error, CLV_ERROR_INVALID,
                        _("not a compiled map of a version that Cleave reads: BSP29, BSP2, BSP30, "
                          "IBSP38 or IBSP46"));
    for (ClvLump lump = 0; lump < CLV_N_LUMPS; lump++) {
        const uint32_t size = map->version->sizes[lump];
        const uint32_t index = lump_numbers[map->version->generation][lump];
        ClvBytes entry = clv_bytes_record(header, index, 8);
        const uint32_t offset = clv_take_u32(&entry), length = size ? clv_take_u32(&entry) : 0;
        map->lumps[lump] = clv_bytes_slice(file, length ? offset : 0, length);
        if (entry.overran || map->lumps[lump].overran)
            return clv_fail(error, CLV_ERROR_INVALID, _("lump %u lies past the end of the file"),
                            index);
        if (size > 0 && length % size != 0)
            return clv_fail(error, CLV_ERROR_INVALID,
                            ngettext("lump %u has %u byte, which is no multiple of %u",
                                     "lump %u has %u bytes, which is no multiple of %u", length),
                            index, length, size);
    }
    return true;
}

/* `numbers` gets the file's face for each of the mesh's. A face's slot is its material. */
static bool read_mesh(ClvCompiled *map, uint32_t number, ClvMesh *mesh, ClvIndices *numbers,
                      GError **error)
{
    ClvCompiledModel model;
    if (!clv_compiled_read_model(map, number, &model, error))
        return false;
    for (uint32_t i = 0; i < model.n_faces; i++) {
        const ClvMesh before = *mesh;
        ClvCompiledFace face;
        if (!clv_compiled_read_face(map, model.first_face + i, mesh, &face, error))
            return false;
        const int32_t material = mesh->faces.count > before.faces.count
                                     ? clv_quake_material(&map->textures, face.texture, face.flags)
                                     : CLV_MATERIAL_UNDRAWN;
        if (material == CLV_MATERIAL_UNDRAWN) {
            mesh->points.count = mesh->uvs.count = before.points.count;
            mesh->corners.count = before.corners.count;
            mesh->faces.count = before.faces.count;
        }
        for (uint32_t k = before.faces.count; k < mesh->faces.count; k++) {
            mesh->faces.at[k].slot = material;
            clv_array_push(numbers, model.first_face + i);
        }
    }
    return true;
}

static void fill_slots(ClvPlacedMesh *placed)
{
    g_autoptr(GHashTable) slots = g_hash_table_new(nullptr, nullptr);
    CLV_EACH(face, &placed->geometry->faces) {
        void *material = GUINT_TO_POINTER(face->slot);
        if (!g_hash_table_contains(slots, material)) {
            g_hash_table_insert(slots, material, GUINT_TO_POINTER(placed->slots.count));
            clv_array_push(&placed->slots, (int32_t)face->slot);
        }
        face->slot = GPOINTER_TO_UINT(g_hash_table_lookup(slots, material));
    }
}

/* `entity` is null for the world. */
static bool add_model(ClvCompiled *map, uint32_t number, const ClvEntity *entity, double brightness,
                      GError **error)
{
    ClvOpened *opened = map->textures.opened;
    g_autoptr(ClvObject) object = clv_object_new(CLV_OBJECT_MESH);
    object->mesh.geometry = clv_mesh_new();
    CLV_AUTO_ARRAY ClvIndices numbers = {};
    if (!read_mesh(map, number, object->mesh.geometry, &numbers, error))
        return false;
    if (numbers.count == 0)
        return true;
    fill_slots(&object->mesh);
    object->name = g_strdup(entity ? entity->values[CLV_KEY_CLASSNAME] : "worldspawn");
    object->brightness = brightness;
    if (entity)
        object->mesh.placement.position = clv_entity_origin(entity);
    clv_add_from(opened, clv_object_ref(object), (ClvOrigin){.item = {CLV_ITEM_MODEL, number}});
    CLV_EACH(face, &numbers)
        clv_origins_add_side(opened->origins, (ClvItem){CLV_ITEM_FACE, *face}, 0);
    return clv_object_is_within_limits(object) ||
           clv_fail(error, CLV_ERROR_LIMIT, _("model %u is too far away"), number);
}

static bool add_models(ClvCompiled *map, const ClvEntities *entities, GError **error)
{
    const double brightness = clv_entities_brightness(entities);
    if (!add_model(map, 0, nullptr, brightness, error))
        return false;
    CLV_EACH(entity, entities) {
        const char *model = entity->values[CLV_KEY_MODEL];
        guint64 number;
        if (model && model[0] == '*' && !clv_entity_class_starts(entity, "trigger_") &&
            g_ascii_string_to_unsigned(model + 1, 10, 1, UINT32_MAX, &number, nullptr) &&
            !add_model(map, number, entity, brightness, error))
            return false;
    }
    return true;
}

static bool read_stages(ClvCompiled *map, ClvPack *archive, ClvOpened *opened, GError **error)
{
    if (!find_lumps(map, error))
        return false;
    const ClvBytes lump = map->lumps[CLV_LUMP_ENTITIES];
    g_autofree char *text = g_strndup((const char *)lump.at, lump.size);
    g_auto(ClvEntities) entities = {};
    if (!clv_entities_parse(&entities, clv_tokens_of(_("entities"), text), nullptr, nullptr,
                            error) ||
        !clv_compiled_list_textures(map, error) ||
        !clv_quake_textures_find(&map->textures, map->source, archive,
                                 entities.count > 0 ? entities.at[0].values[CLV_KEY_WAD] : nullptr,
                                 error))
        return false;
    clv_job_begin_stage(map->source->job, _("Reading the faces"));
    if (!add_models(map, &entities, error))
        return false;
    clv_quake_textures_report(&map->textures);
    clv_entities_add(&entities, false, opened);
    clv_note_left_out(opened, _("flares"), map->n_flares);
    if (map->lumps[CLV_LUMP_LIGHTMAPS].size > 0)
        clv_problems_add(&opened->notes, CLV_LEFT_OUT, 0, nullptr,
                         _("Left out: the stored lightmaps"));
    return clv_compiled_read_tree(map, opened, error);
}

static bool read_compiled(const ClvSource *source, ClvPack *archive, ClvOpened *opened,
                          GError **error)
{
    ClvCompiled map = {.source = source,
                       .textures = clv_quake_textures_new(opened),
                       .budget =
                           BUDGET + BUDGET_PER_BYTE * (int64_t)g_bytes_get_size(source->bytes)};
    const bool sound = read_stages(&map, archive, opened, error);
    if (!sound)
        g_prefix_error(error, "%s: ", source->name);
    clv_quake_textures_clear(&map.textures);
    clv_array_clear(&map.texture_numbers);
    return sound;
}

bool clv_compiled_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    return read_compiled(source, nullptr, opened, error);
}

static char *map_name_of(const char *path)
{
    const char *name = g_ascii_strncasecmp(path, "maps/", 5) == 0 ? path + 5 : path;
    return clv_path_has_extension(name, ".bsp") ? clv_path_stem(name) : g_strdup(name);
}

bool clv_archive_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    g_autoptr(ClvPack) archive = clv_pack_new(source->name, source->bytes, error);
    if (!archive)
        return false;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    CLV_EACH(entry, &archive->entries) {
        if (clv_path_has_extension(entry->name, ".bsp") &&
            clv_pack_find(archive, entry->name) == entry) {
            g_autofree char *name = map_name_of(entry->name);
            g_strv_builder_add(names, name);
            g_ptr_array_add(entries, entry);
        }
    }
    ClvOpenOptions options = *source->options;
    g_autofree char *wanted = options.map ? map_name_of(options.map) : nullptr;
    options.map = wanted;
    ClvSource inner = *source;
    inner.options = &options;
    uint32_t chosen;
    if (!clv_choose_map(&inner, opened, g_strv_builder_end(names), &chosen, error))
        return false;
    const ClvPackEntry *entry = entries->pdata[chosen];
    g_autoptr(GBytes) bytes = clv_pack_read(entry, error);
    g_autofree char *name = g_strdup_printf("%s: %s", source->name, entry->name);
    inner.name = name;
    inner.bytes = bytes;
    return bytes && read_compiled(&inner, archive, opened, error);
}
