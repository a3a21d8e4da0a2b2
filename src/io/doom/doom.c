/* Finds a WAD's maps, and takes one through the stages. */
#include "io/doom/doom.h"

#include "io/doom/graphics.h"

static bool is_named(const ClvPackEntry *entry, const char *name)
{
    return g_ascii_strcasecmp(entry->name, name) == 0;
}

static bool is_map_lump(const ClvPackEntry *entry)
{
    static const char *const names[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                        "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                        "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (is_named(entry, names[i]))
            return true;
    return false;
}

/* How many of the entries after this one are its map; 0 if it marks none. */
static uint32_t count_lumps(const ClvPack *wad, uint32_t marker)
{
    const ClvPackEntry *lumps = wad->entries.at + marker + 1;
    const uint32_t most = wad->entries.count - marker - 1;
    if (most == 0)
        return 0;
    const bool text = is_named(lumps, "TEXTMAP");
    if (!text && !is_named(lumps, "THINGS") && !is_named(lumps, "LINEDEFS"))
        return 0;
    uint32_t count = 1;
    while (count < most && (text ? !is_named(&lumps[count], "ENDMAP") : is_map_lump(&lumps[count])))
        count++;
    return count;
}

GBytes *clv_doom_lump(const ClvDoomMap *map, const char *name)
{
    for (uint32_t i = 0; i < map->n_lumps; i++)
        if (is_named(&map->lumps[i], name))
            return clv_pack_read(&map->lumps[i], nullptr);
    return nullptr;
}

/* Of two maps with one name, the later wins. */
static bool choose(const ClvSource *source, const ClvPack *wad, ClvOpened *opened, ClvDoomMap *map,
                   GError **error)
{
    g_auto(ClvNameSet) names = clv_name_set_empty();
    g_autofree uint32_t *markers = g_new0(uint32_t, wad->entries.count + 1);
    for (uint32_t i = 0, count; i < wad->entries.count; i += count + 1) {
        count = count_lumps(wad, i);
        if (count > 0)
            markers[clv_name_set_add(&names, wad->entries.at[i].name)] = i;
    }
    g_ptr_array_add(names.list, nullptr);
    uint32_t chosen;
    if (!clv_choose_map(source, opened, g_strdupv((char **)names.list->pdata), &chosen, error))
        return false;
    map->name = opened->map;
    map->lumps = wad->entries.at + markers[chosen] + 1;
    map->n_lumps = count_lumps(wad, markers[chosen]);
    return true;
}

static bool resolve_line(const ClvDoomMap *map, ClvDoomLine *line, GError **error)
{
    const uint32_t number = line - map->lines.at;
    for (int i = 0; i < 2; i++) {
        const uint32_t side = line->sides[i];
        if (line->vertices[i] >= map->vertices.count)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("linedef %u names vertex %d, and there are %u"), number,
                            (int32_t)line->vertices[i], map->vertices.count);
        if (side != CLV_DOOM_NONE && side >= map->sides.count)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("linedef %u names sidedef %u, and there are %u"), number, side,
                            map->sides.count);
        line->sectors[i] = side == CLV_DOOM_NONE ? CLV_DOOM_NONE : map->sides.at[side].sector;
        if (side != CLV_DOOM_NONE && line->sectors[i] >= map->sectors.count)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("sidedef %u names sector %d, and there are %u"), side,
                            (int32_t)line->sectors[i], map->sectors.count);
    }
    return true;
}

static bool read_map(ClvDoomMap *map, const ClvJob *job, GError **error)
{
    clv_name_set_add(&map->names, "-");
    clv_array_push(&map->paints, {.name = CLV_DOOM_NO_TEXTURE});
    g_autoptr(GBytes) text = clv_doom_lump(map, "TEXTMAP");
    if (!(text ? clv_doom_read_udmf(map, text, job, error) : clv_doom_read_binary(map, error)))
        return false;
    if (map->lines.count == 0)
        return clv_fail(error, CLV_ERROR_INVALID, _("the map has no linedefs"));
    /* A line between numbers this near zero would be too short to have a direction. */
    CLV_EACH(vertex, &map->vertices)
        *vertex = clv_vec2(fabs(vertex->x) < 1e-9 ? 0 : vertex->x,
                           fabs(vertex->y) < 1e-9 ? 0 : vertex->y);
    CLV_EACH(line, &map->lines)
        if (!resolve_line(map, line, error))
            return false;
    return true;
}

static bool within(uint32_t value, uint32_t first, uint32_t last)
{
    return value >= first && value <= last;
}

/* The numbers are those of Boom, Legacy, EDGE and ZDoom. */
static void note_effects(const ClvDoomMap *map, ClvOpened *opened)
{
    uint32_t slopes = map->n_slopes, floors = 0, transfers = 0;
    CLV_EACH(line, &map->lines) {
        const uint32_t special = line->special;
        if (map->hexen_specials) {
            slopes += special == 181 || special == 118;
            floors += special == 160;
            transfers += within(special, 208, 211);
        } else {
            slopes += within(special, 340, 347);
            floors += special == 281 || special == 289 || within(special, 300, 306) ||
                      within(special, 400, 417);
            transfers += special == 213 || special == 242 || within(special, 260, 261) ||
                         within(special, 271, 272);
        }
    }
    CLV_EACH(thing, &map->things)
        slopes += within(thing->type, 9500, 9511) || within(thing->type, 1500, 1505);
    clv_note_left_out(opened, _("slopes"), slopes);
    clv_note_left_out(opened, _("3D floors"), floors);
    clv_note_left_out(opened, _("translucent lines, and transfers of height, light or sky"),
                      transfers);
}

static void map_clear(ClvDoomMap *map)
{
    clv_name_set_clear(&map->names);
    clv_array_clear(&map->vertices);
    clv_array_clear(&map->lines);
    clv_array_clear(&map->sides);
    clv_array_clear(&map->paints);
    clv_array_clear(&map->sectors);
    clv_array_clear(&map->things);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvDoomMap, map_clear)

static bool make_scene(const ClvSource *source, ClvPack *wad, ClvDoomMap *map,
                       ClvDoomGraphics **graphics, ClvOpened *opened, GError **error)
{
    g_autofree const char **repairs = g_new0(const char *, map->sectors.count + 1);
    CLV_AUTO_ARRAY ClvDoomRooms rooms = {};
    /* Tracing changes only the lines' sectors, and the graphics read only the names. */
#pragma omp parallel sections num_threads(MIN(clv_job_threads(source->job), 2))
    {
#pragma omp section
        clv_doom_trace_rooms(map, source->job, &rooms, repairs);
#pragma omp section
        *graphics = clv_doom_graphics_new(source, wad, map, opened->scene, error);
    }
    const bool made = *graphics && clv_doom_make_scene(map, &rooms, repairs, *graphics, source->job,
                                                       opened, error);
    CLV_EACH(room, &rooms)
        clv_doom_room_clear(room);
    return made;
}

bool clv_wad_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    g_autoptr(ClvPack) wad = clv_pack_new(source->name, source->bytes, error);
    if (wad && !clv_pack_is_doom(wad))
        return clv_source_fail(source, error,
                               _("not a Doom WAD. To use its textures, open a map and give this "
                                 "file in Preferences, or with --resources."));
    g_auto(ClvDoomMap) map = {.names = clv_name_set_empty()};
    if (!wad || !choose(source, wad, opened, &map, error))
        return false;
    g_autoptr(ClvDoomGraphics) graphics = nullptr;
    if (!read_map(&map, source->job, error) ||
        !make_scene(source, wad, &map, &graphics, opened, error)) {
        g_prefix_error(error, "%s: %s: ", source->name, map.name);
        return false;
    }
    clv_doom_graphics_report(graphics, opened);
    note_effects(&map, opened);
    if (!source->options->without_stored)
        clv_doom_read_nodes(&map, opened);
    return true;
}
