/* From a map to a scene. Rooms that touch open into each other, so a room's side shows just where
 * Doom draws a lower or an upper wall, and takes those two textures as its two paints. */
#include "base/limits.h"
#include "io/doom/graphics.h"

constexpr uint32_t NONE = CLV_DOOM_NONE;
constexpr int EYE_HEIGHT = 41;
constexpr int PLAYER_START = 1;
constexpr int DEATHMATCH_START = 11;
constexpr int PARALLEL_ROOMS = 128;

/* The light level that undoes the renderer's fixed shade, and the least that keeps a shape. */
constexpr int USUAL_LIGHT = 200;
constexpr int LEAST_LIGHT = 24;

typedef struct {
    const ClvDoomMap *map;
    ClvDoomGraphics *graphics;
    ClvOpened *opened;
    bool *placed; /* by half: it is an edge of some room */
} Maker;

/* A side of a line, as its own sector sees it. */
typedef struct {
    const ClvDoomPaint *parts[CLV_DOOM_N_PARTS];
    const ClvDoomSector *front, *back; /* `back` may be null */
    ClvVec2 start, end;                /* from left to right */
    uint32_t flags;
} Wall;

static Wall wall_of(const ClvDoomMap *map, uint32_t half)
{
    static const ClvDoomSide bare = {.sector = NONE};
    g_assert(map->sectors.at);
    const ClvDoomLine *line = &map->lines.at[half / 2];
    const uint32_t side = half % 2, behind = line->sectors[1 - side];
    const uint32_t *parts =
        (line->sides[side] == NONE ? &bare : &map->sides.at[line->sides[side]])->parts;
    const ClvDoomPaint *paints = map->paints.at;
    return (Wall){
        .parts = {&paints[parts[0]], &paints[parts[1]], &paints[parts[2]]},
        .front = &map->sectors.at[line->sectors[side]],
        .back = behind == NONE ? nullptr : &map->sectors.at[behind],
        .start = map->vertices.at[line->vertices[side]],
        .end = map->vertices.at[line->vertices[1 - side]],
        .flags = line->flags,
    };
}

static ClvVec2 size_of(const Maker *maker, int32_t material)
{
    return maker->opened->scene->materials.at[material]->size;
}

/* Threads paint the rooms, but materials are made in order. So a paint starts as a draft, whose
 * `material` is a name and a use, and whose offset is in texels. */
static ClvPaint draft_paint(const ClvDoomPaint *paint, ClvDoomUse use, ClvVec2 offset,
                            double rotation)
{
    return (ClvPaint){(int32_t)(paint->name * CLV_DOOM_N_USES + use),
                      offset,
                      {1 / paint->scale.x, 1 / paint->scale.y},
                      rotation};
}

static double fraction(double value)
{
    return value - floor(value);
}

static void settle_paint(const Maker *maker, ClvPaint *paint)
{
    if (paint->material < 0)
        return;
    paint->material = clv_doom_material(maker->graphics, paint->material / CLV_DOOM_N_USES,
                                        paint->material % CLV_DOOM_N_USES);
    const ClvVec2 size = size_of(maker, paint->material);
    paint->offset =
        clv_vec2(fraction(paint->offset.x / size.x), fraction(paint->offset.y / size.y));
}

static ClvPaint paint_flat(const ClvDoomSector *sector, int level)
{
    const ClvDoomPaint *flat = &sector->flats[level];
    return draft_paint(flat, CLV_DOOM_FLAT,
                       clv_vec2(flat->offset.x * flat->scale.x, flat->offset.y * flat->scale.y),
                       0 - flat->rotation);
}

/* The texture's top is at the height `peg`, and so, since it repeats, is its bottom. */
static ClvPaint paint_part(const Wall *wall, ClvDoomPart part, double peg)
{
    const ClvDoomPaint *paint = wall->parts[part];
    if (paint->name == CLV_DOOM_NO_TEXTURE)
        return paint_flat(wall->back ?: wall->front, part == CLV_DOOM_UPPER ? CLV_TOP : CLV_BOTTOM);
    const ClvVec2 along = clv_sub2(wall->end, wall->start);
    const double start = clv_dot2(wall->start, along) / clv_length2(along);
    return draft_paint(
        paint, CLV_DOOM_WALL,
        clv_vec2(paint->offset.x - start * paint->scale.x, paint->offset.y + peg * paint->scale.y),
        0);
}

static ClvSkin dress_wall(const ClvDoomMap *map, const Wall *wall)
{
    const double *own = wall->front->heights;
    const bool lower_unpegged = wall->flags & CLV_DOOM_LOWER_UNPEGGED;
    ClvSkin skin = {.paint = clv_paint_default(), .upper = clv_paint_default()};
    if (!wall->back) {
        skin.paint = paint_part(wall, CLV_DOOM_MIDDLE, own[lower_unpegged ? CLV_BOTTOM : CLV_TOP]);
        return skin;
    }
    const double *other = wall->back->heights;
    const bool skies = clv_doom_is_sky(map, wall->front->flats[CLV_TOP].name) &&
                       clv_doom_is_sky(map, wall->back->flats[CLV_TOP].name);
    const double opening_top = MAX(other[CLV_TOP], other[CLV_BOTTOM]);
    const bool has_lower = other[CLV_BOTTOM] > own[CLV_BOTTOM];
    const bool has_upper = opening_top < own[CLV_TOP];
    /* A texture that is hidden now is kept, for when the heights are edited. */
    const bool keeps_lower = has_lower || wall->parts[CLV_DOOM_LOWER]->name != CLV_DOOM_NO_TEXTURE;
    if (keeps_lower) {
        const double ceiling = (skies ? other : own)[CLV_TOP];
        skin.paint = paint_part(wall, CLV_DOOM_LOWER, lower_unpegged ? ceiling : other[CLV_BOTTOM]);
    }
    if (!has_upper && wall->parts[CLV_DOOM_UPPER]->name == CLV_DOOM_NO_TEXTURE)
        return skin;
    const double peg = (wall->flags & CLV_DOOM_UPPER_UNPEGGED ? own : other)[CLV_TOP];
    skin.has_upper = keeps_lower;
    skin.upper_from = keeps_lower ? opening_top : 0;
    *(keeps_lower ? &skin.upper : &skin.paint) =
        skies ? paint_flat(wall->front, CLV_TOP) : paint_part(wall, CLV_DOOM_UPPER, peg);
    return skin;
}

static double brightness_of(const ClvDoomSector *sector)
{
    return CLAMP(sector->light, LEAST_LIGHT, 255) / USUAL_LIGHT;
}

static ClvObject *draft_room(const Maker *maker, ClvDoomRoom *room)
{
    const ClvDoomSector *sector = &maker->map->sectors.at[room->sector];
    ClvObject *object = clv_object_new(CLV_OBJECT_ROOM);
    object->name = g_strdup_printf(_("Sector %u"), room->sector);
    object->prism.outline = room->outline;
    room->outline = (ClvOutline){};
    object->prism.levels[CLV_BOTTOM].height = sector->heights[CLV_BOTTOM];
    object->prism.levels[CLV_TOP].height =
        MAX(sector->heights[CLV_TOP], sector->heights[CLV_BOTTOM]);
    object->brightness = brightness_of(sector);

    clv_array_reserve(&object->skins, CLV_FIRST_WALL + room->halves.count);
    for (uint32_t side = 0; side < CLV_FIRST_WALL + room->halves.count; side++) {
        const uint32_t half = side < CLV_FIRST_WALL ? NONE : room->halves.at[side - CLV_FIRST_WALL];
        ClvSkin skin = {.upper = clv_paint_default()};
        if (half == NONE) {
            skin.paint = paint_flat(sector, side == CLV_TOP ? CLV_TOP : CLV_BOTTOM);
        } else {
            const Wall wall = wall_of(maker->map, half);
            skin = dress_wall(maker->map, &wall);
            maker->placed[half] = true;
        }
        skin.side = side;
        if (skin.paint.material >= 0)
            clv_array_push(&object->skins, skin);
    }
    return object;
}

static void add_room(const Maker *maker, const ClvDoomRoom *room, ClvObject *object)
{
    clv_add_from(maker->opened, object, (ClvOrigin){.item = {CLV_ITEM_SECTOR, room->sector}});
    ClvOrigins *origins = maker->opened->origins;
    for (int side = 0; side < CLV_FIRST_WALL; side++)
        clv_origins_add_side(origins, (ClvItem){}, 0);
    CLV_EACH(half, &room->halves)
        clv_origins_add_side(
            origins, *half == NONE ? (ClvItem){} : (ClvItem){CLV_ITEM_LINEDEF, *half / 2}, 0);
    CLV_EACH(skin, &object->skins) {
        settle_paint(maker, &skin->paint);
        settle_paint(maker, &skin->upper);
    }
    /* For walls that editing uncovers. */
    object->material =
        object->skins.at[object->skins.count > CLV_FIRST_WALL ? CLV_FIRST_WALL : 0].paint.material;
}

/* Sets `ids` to that of a room of each sector. */
static void add_rooms(const Maker *maker, ClvDoomRooms *rooms, ClvJob *job, uint32_t *ids)
{
    g_autofree ClvObject **objects = g_new0(ClvObject *, rooms->count + 1);
    const uint32_t count = rooms->count;
#pragma omp parallel num_threads(clv_job_threads(job)) if (count > PARALLEL_ROOMS)
#pragma omp for schedule(dynamic, 16)
    for (uint32_t i = 0; i < count; i++)
        objects[i] = clv_job_cancelled(job) ? nullptr : draft_room(maker, &rooms->at[i]);
    for (uint32_t i = 0; i < count; i++) {
        clv_job_report(job, (double)i / count);
        if (objects[i]) {
            add_room(maker, &rooms->at[i], objects[i]);
            ids[rooms->at[i].sector] = objects[i]->id;
        }
    }
}

/* A masked wall, or a one-sided wall that bounds no room. */
static void add_middle(const Maker *maker, uint32_t half)
{
    const Wall wall = wall_of(maker->map, half);
    const ClvDoomPaint *paint = wall.parts[CLV_DOOM_MIDDLE];
    double bottom = wall.front->heights[CLV_BOTTOM], top = wall.front->heights[CLV_TOP];
    if (wall.back) {
        bottom = MAX(bottom, wall.back->heights[CLV_BOTTOM]);
        top = MIN(top, wall.back->heights[CLV_TOP]);
    }
    const double length = clv_distance2(wall.start, wall.end);
    if (paint->name == CLV_DOOM_NO_TEXTURE || top <= bottom || length == 0)
        return;

    const bool masked = wall.back && wall.flags & CLV_DOOM_TWO_SIDED;
    const int32_t material =
        clv_doom_material(maker->graphics, paint->name, masked ? CLV_DOOM_MASKED : CLV_DOOM_WALL);
    const ClvVec2 texels = size_of(maker, material);
    const double height = texels.y / paint->scale.y;
    const double peg = (wall.flags & CLV_DOOM_LOWER_UNPEGGED ? bottom + fabs(height) : top) +
                       paint->offset.y / fabs(paint->scale.y);
    if (masked && !(wall.flags & CLV_DOOM_WRAPS)) {
        top = MIN(top, peg);
        bottom = MAX(bottom, peg - fabs(height));
    }
    if (top <= bottom)
        return;
    const ClvVec3 points[] = {clv_lift(wall.start, bottom), clv_lift(wall.end, bottom),
                              clv_lift(wall.end, top), clv_lift(wall.start, top)};
    ClvObject *object = clv_object_new_polygon(points, 4);
    for (int i = 0; i < 4; i++) {
        const double u = paint->offset.x + (i == 1 || i == 2 ? length * paint->scale.x : 0);
        const double v = (peg - points[i].z) / height;
        clv_array_push(&object->polygon.uvs,
                       {CLAMP(u / texels.x, -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE),
                        CLAMP(v, -CLV_MAX_COORDINATE, CLV_MAX_COORDINATE)});
    }
    object->material = material;
    object->brightness = brightness_of(wall.front);
    clv_add_from(maker->opened, object, (ClvOrigin){.item = {CLV_ITEM_LINEDEF, half / 2}});
}

/* Of several player starts the game uses the last. */
static void add_start(const Maker *maker)
{
    const ClvDoomThing *start = nullptr;
    CLV_EACH(thing, &maker->map->things)
        if (thing->type == PLAYER_START || (thing->type == DEATHMATCH_START && !start))
            start = thing;
    clv_note_left_out(maker->opened, _("things other than the player’s start"),
                      maker->map->things.count - (start != nullptr));
    if (!start)
        return;
    double eye = NAN;
    CLV_EACH(each, &maker->opened->scene->objects) {
        const ClvPrism *prism = &(*each)->prism;
        if ((*each)->type == CLV_OBJECT_ROOM &&
            clv_outline_contains(&prism->outline, start->position))
            eye = MIN(prism->levels[CLV_BOTTOM].height + EYE_HEIGHT,
                      prism->levels[CLV_TOP].height - 4);
    }
    const uint32_t number = start - maker->map->things.at;
    if (isnan(eye)) {
        const ClvVec3 place = clv_lift(start->position, 0);
        clv_problems_add(&maker->opened->notes, "start", 0, &place,
                         _("Thing %u: the player’s start is in no sector, so it has no camera"),
                         number);
        return;
    }
    clv_add_start(maker->opened, clv_lift(start->position, eye), start->angle,
                  (ClvOrigin){.item = {CLV_ITEM_THING, number}});
}

/* `rooms` has the id of a room of each sector, or 0. */
static void note_sectors(const Maker *maker, const char **repairs, const uint32_t *rooms)
{
    const ClvDoomMap *map = maker->map;
    CLV_EACH(line, &map->lines) {
        for (int side = 0; side < 2; side++) {
            if (line->sides[side] == NONE)
                continue;
            const uint32_t number = map->sides.at[line->sides[side]].sector;
            const double *heights = map->sectors.at[number].heights;
            const char *text = repairs[number];
            if (!text && rooms[number] == 0)
                text = _("its lines enclose no area, so it has no room");
            else if (!text && heights[CLV_TOP] < heights[CLV_BOTTOM])
                text = _("its ceiling is below its floor, so it is taken as closed");
            if (!text || !*text)
                continue;
            const ClvVec3 place =
                clv_lift(map->vertices.at[line->vertices[0]], heights[CLV_BOTTOM]);
            clv_problems_add(&maker->opened->notes, "sector", rooms[number], &place,
                             _("Sector %u: %s"), number, text);
            repairs[number] = "";
        }
    }
}

bool clv_doom_make_scene(const ClvDoomMap *map, ClvDoomRooms *rooms, const char **repairs,
                         ClvDoomGraphics *graphics, ClvJob *job, ClvOpened *opened, GError **error)
{
    g_autofree uint32_t *ids = g_new0(uint32_t, map->sectors.count + 1);
    g_autofree bool *placed = g_new0(bool, 2 * map->lines.count + 1);
    const Maker maker = {map, graphics, opened, placed};
    CLV_EACH(room, rooms)
        if (room->halves.count > CLV_MAX_CORNERS)
            return clv_fail(error, CLV_ERROR_LIMIT,
                            _("sector %u has more than the limit of %d corners in one area"),
                            room->sector, CLV_MAX_CORNERS);
    add_rooms(&maker, rooms, job, ids);
    for (uint32_t half = 0; half < 2 * map->lines.count; half++) {
        const uint32_t *sectors = map->lines.at[half / 2].sectors;
        if (sectors[half % 2] != NONE && (sectors[1 - half % 2] != NONE || !placed[half]))
            add_middle(&maker, half);
    }
    note_sectors(&maker, repairs, ids);
    add_start(&maker);
    return clv_job_check(job, error);
}
