/* The map lumps of Doom and of Hexen. */
#include "io/bytes.h"
#include "io/doom/map.h"

constexpr int NAME_BYTES = 8;

static ClvVec2 take_point(ClvBytes *record)
{
    const double x = clv_take_i16(record);
    return clv_vec2(x, clv_take_i16(record));
}

static ClvDoomPaint take_paint(ClvDoomMap *map, ClvBytes *record, ClvVec2 offset)
{
    char name[NAME_BYTES + 1];
    clv_take_name(record, NAME_BYTES, name);
    const bool none = name[0] == '\0' || name[0] == '-';
    return (ClvDoomPaint){
        none ? CLV_DOOM_NO_TEXTURE : clv_name_set_add(&map->names, name), offset, {1, 1}, 0};
}

static void read_vertex(ClvDoomMap *map, ClvBytes record)
{
    clv_array_push(&map->vertices, take_point(&record));
}

static void read_line(ClvDoomMap *map, ClvBytes record)
{
    ClvDoomLine line = {};
    for (int end = 0; end < 2; end++)
        line.vertices[end] = clv_take_u16(&record);
    line.flags = clv_take_u16(&record);
    line.special = clv_take_unsigned(&record, map->hexen_specials ? 1 : 2);
    clv_take(&record, map->hexen_specials ? 5 : 2);
    for (int side = 0; side < 2; side++) {
        const uint32_t number = clv_take_u16(&record);
        line.sides[side] = number == UINT16_MAX ? CLV_DOOM_NONE : number;
    }
    clv_array_push(&map->lines, line);
}

static void read_side(ClvDoomMap *map, ClvBytes record)
{
    ClvDoomSide *side = clv_array_extend(&map->sides, 1);
    const ClvVec2 offset = take_point(&record);
    for (int part = 0; part < CLV_DOOM_N_PARTS; part++)
        side->parts[part] = clv_doom_add_paint(map, take_paint(map, &record, offset));
    side->sector = clv_take_u16(&record);
}

static void read_sector(ClvDoomMap *map, ClvBytes record)
{
    ClvDoomSector *sector = clv_array_extend(&map->sectors, 1);
    for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
        sector->heights[level] = clv_take_i16(&record);
    for (int level = CLV_BOTTOM; level <= CLV_TOP; level++)
        sector->flats[level] = take_paint(map, &record, clv_vec2(0, 0));
    sector->light = clv_take_i16(&record);
}

static void read_thing(ClvDoomMap *map, ClvBytes record)
{
    ClvDoomThing *thing = clv_array_extend(&map->things, 1);
    const unsigned extra = map->hexen_specials ? 2 : 0;
    clv_take(&record, extra);
    thing->position = take_point(&record);
    clv_take(&record, extra);
    thing->angle = clv_take_i16(&record);
    thing->type = clv_take_u16(&record);
}

static const struct {
    const char *name;
    uint32_t sizes[2]; /* of a record, in Doom and in Hexen */
    void (*read)(ClvDoomMap *map, ClvBytes record);
} lumps[] = {
    {"VERTEXES", {4, 4}, read_vertex}, {"LINEDEFS", {14, 16}, read_line},
    {"SIDEDEFS", {30, 30}, read_side}, {"SECTORS", {26, 26}, read_sector},
    {"THINGS", {10, 20}, read_thing},
};

bool clv_doom_read_binary(ClvDoomMap *map, GError **error)
{
    g_autoptr(GBytes) behavior = clv_doom_lump(map, "BEHAVIOR");
    map->hexen_specials = behavior != nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(lumps); i++) {
        g_autoptr(GBytes) lump = clv_doom_lump(map, lumps[i].name);
        const uint32_t size = lumps[i].sizes[map->hexen_specials];
        ClvBytes records = clv_bytes_of(lump);
        if (!lump)
            return clv_fail(error, CLV_ERROR_INVALID, _("the lump %s is missing"), lumps[i].name);
        if (records.size % size != 0)
            return clv_fail(error, CLV_ERROR_INVALID,
                            ngettext("the lump %s has %zu byte, which is no multiple of %u",
                                     "the lump %s has %zu bytes, which is no multiple of %u",
                                     records.size),
                            lumps[i].name, records.size, size);
        while (records.size > 0)
            lumps[i].read(map, clv_take(&records, size));
    }
    return true;
}
