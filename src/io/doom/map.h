/* A Doom map as its file has it, whatever the format, and the stages of reading one.
 * Private to src/io/doom. */
#pragma once

#include "io/game.h"

constexpr uint32_t CLV_DOOM_NONE = UINT32_MAX;

/* Name 0 and paint 0 of every map. */
constexpr int CLV_DOOM_NO_TEXTURE = 0;

typedef enum {
    CLV_DOOM_UPPER,
    CLV_DOOM_LOWER,
    CLV_DOOM_MIDDLE,
    CLV_DOOM_N_PARTS,
} ClvDoomPart;

/* Sizes are in texels. A scale of 2 shows the texture half as large. */
typedef struct {
    uint32_t name;
    ClvVec2 offset, scale;
    double rotation;
} ClvDoomPaint;

typedef struct {
    uint32_t parts[CLV_DOOM_N_PARTS]; /* among the map's paints */
    uint32_t sector;
} ClvDoomSide;

enum {
    CLV_DOOM_TWO_SIDED = 4,
    CLV_DOOM_UPPER_UNPEGGED = 8,
    CLV_DOOM_LOWER_UNPEGGED = 16,
    CLV_DOOM_WRAPS = 1 << 16, /* UDMF: the masked texture repeats upward */
};

/* The front is side 0, on the right of the line. Side s of line n is called half 2n + s. */
typedef struct {
    uint32_t vertices[2];
    uint32_t sides[2];   /* or CLV_DOOM_NONE */
    uint32_t sectors[2]; /* the sides' own at first, and then as repaired */
    uint32_t flags, special;
} ClvDoomLine;

typedef struct {
    double heights[2]; /* CLV_BOTTOM and CLV_TOP */
    ClvDoomPaint flats[2];
    double light;
} ClvDoomSector;

typedef struct {
    ClvVec2 position;
    double angle;
    uint32_t type;
} ClvDoomThing;

typedef struct {
    const char *name;
    const ClvPackEntry *lumps; /* those after its marker */
    uint32_t n_lumps;
    bool hexen_specials;
    uint32_t n_slopes; /* that UDMF's own keys give */
    ClvNameSet names;
    ClvPoints2 vertices;
    CLV_ARRAY(ClvDoomLine) lines;
    CLV_ARRAY(ClvDoomSide) sides;
    CLV_ARRAY(ClvDoomPaint) paints;
    CLV_ARRAY(ClvDoomSector) sectors;
    CLV_ARRAY(ClvDoomThing) things;
} ClvDoomMap;

/* Gives the paint's number. Most parts have no texture, and share one paint. */
static inline uint32_t clv_doom_add_paint(ClvDoomMap *map, ClvDoomPaint paint)
{
    if (paint.name == CLV_DOOM_NO_TEXTURE)
        return CLV_DOOM_NO_TEXTURE;
    clv_array_push(&map->paints, paint);
    return map->paints.count - 1;
}

/* The map's lump of that name, or null. */
GBytes *clv_doom_lump(const ClvDoomMap *map, const char *name);

/* These fill the map's lists. The indices in them are not yet checked. */
bool clv_doom_read_binary(ClvDoomMap *map, GError **error);
bool clv_doom_read_udmf(ClvDoomMap *map, GBytes *text, const ClvJob *job, GError **error);

/* An outer loop of a sector with its holes. The sector is on the left of every edge. */
typedef struct {
    uint32_t sector;
    ClvOutline outline;
    ClvIndices halves; /* one an edge; CLV_DOOM_NONE for an edge that closes a gap */
} ClvDoomRoom;

typedef CLV_ARRAY(ClvDoomRoom) ClvDoomRooms;

static inline void clv_doom_room_clear(ClvDoomRoom *room)
{
    clv_outline_clear(&room->outline);
    clv_array_clear(&room->halves);
}

/* Finds the rooms, in order of sector, and mends the lines' sectors on the way. For each sector
 * that was broken it sets `repairs` to a translated and static sentence. */
void clv_doom_trace_rooms(ClvDoomMap *map, const ClvJob *job, ClvDoomRooms *rooms,
                          const char **repairs);

typedef struct ClvDoomGraphics ClvDoomGraphics;

/* Adds the rooms, whose outlines it takes, the masked walls and the start to the scene. */
bool clv_doom_make_scene(const ClvDoomMap *map, ClvDoomRooms *rooms, const char **repairs,
                         ClvDoomGraphics *graphics, ClvJob *job, ClvOpened *opened, GError **error);

/* Sets the stored tree if the map has one, or adds a note on why it cannot be read. */
void clv_doom_read_nodes(const ClvDoomMap *map, ClvOpened *opened);
