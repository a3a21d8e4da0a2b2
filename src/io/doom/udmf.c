/* The text form of a map. Each kind of block is a table of the keys that Cleave uses. */
#include "io/bytes.h"
#include "io/doom/map.h"
#include "io/tokens.h"

constexpr double SMALLEST_SCALE = 1e-3;

typedef enum {
    NUMBER,
    SCALE,
    INDEX, /* −1 is CLV_DOOM_NONE */
    TEXTURE,
    FLAG,  /* a bit of the line's flags, in place of an offset */
    SLOPE, /* only counted */
} Type;

typedef struct {
    const char *name;
    Type type;
    size_t offset;
} Key;

typedef struct {
    ClvVec2 vertex;
    ClvDoomLine line;
    ClvDoomSide side;
    ClvDoomPaint parts[CLV_DOOM_N_PARTS];
    ClvVec2 side_offset;
    ClvDoomSector sector;
    ClvDoomThing thing;
    bool sloped;
} Block;

#define AT(member) offsetof(Block, member)
/* clang-format off */
#define PART(word, suffix, part)                                                                   \
    {"texture" word, TEXTURE, AT(parts[part].name)},                                               \
    {"offsetx_" suffix, NUMBER, AT(parts[part].offset.x)},                                         \
    {"offsety_" suffix, NUMBER, AT(parts[part].offset.y)},                                         \
    {"scalex_" suffix, SCALE, AT(parts[part].scale.x)},                                            \
    {"scaley_" suffix, SCALE, AT(parts[part].scale.y)}
#define FLAT(word, level)                                                                          \
    {"height" word, NUMBER, AT(sector.heights[level])},                                            \
    {"xpanning" word, NUMBER, AT(sector.flats[level].offset.x)},                                   \
    {"ypanning" word, NUMBER, AT(sector.flats[level].offset.y)},                                   \
    {"xscale" word, SCALE, AT(sector.flats[level].scale.x)},                                       \
    {"yscale" word, SCALE, AT(sector.flats[level].scale.y)},                                       \
    {"rotation" word, NUMBER, AT(sector.flats[level].rotation)},                                   \
    {word "plane_c", SLOPE, 0}
/* clang-format on */

static const Key vertex_keys[] = {
    {"x", NUMBER, AT(vertex.x)}, {"y", NUMBER, AT(vertex.y)}, {"zfloor", SLOPE, 0},
    {"zceiling", SLOPE, 0},      {.name = nullptr},
};
static const Key line_keys[] = {
    {"v1", INDEX, AT(line.vertices[0])},           {"v2", INDEX, AT(line.vertices[1])},
    {"sidefront", INDEX, AT(line.sides[0])},       {"sideback", INDEX, AT(line.sides[1])},
    {"special", INDEX, AT(line.special)},          {"twosided", FLAG, CLV_DOOM_TWO_SIDED},
    {"dontpegtop", FLAG, CLV_DOOM_UPPER_UNPEGGED}, {"dontpegbottom", FLAG, CLV_DOOM_LOWER_UNPEGGED},
    {"wrapmidtex", FLAG, CLV_DOOM_WRAPS},          {.name = nullptr},
};
static const Key side_keys[] = {
    {"sector", INDEX, AT(side.sector)},
    {"offsetx", NUMBER, AT(side_offset.x)},
    {"offsety", NUMBER, AT(side_offset.y)},
    PART("middle", "mid", CLV_DOOM_MIDDLE),
    PART("top", "top", CLV_DOOM_UPPER),
    PART("bottom", "bottom", CLV_DOOM_LOWER),
    {.name = nullptr},
};
static const Key sector_keys[] = {
    {"texturefloor", TEXTURE, AT(sector.flats[CLV_BOTTOM].name)},
    {"textureceiling", TEXTURE, AT(sector.flats[CLV_TOP].name)},
    {"lightlevel", NUMBER, AT(sector.light)},
    FLAT("floor", CLV_BOTTOM),
    FLAT("ceiling", CLV_TOP),
    {.name = nullptr},
};
static const Key thing_keys[] = {
    {"x", NUMBER, AT(thing.position.x)},
    {"y", NUMBER, AT(thing.position.y)},
    {"type", INDEX, AT(thing.type)},
    {"angle", NUMBER, AT(thing.angle)},
    {.name = nullptr},
};
static const Key no_keys[] = {{.name = nullptr}};

typedef enum {
    VERTEX,
    LINE,
    SIDE,
    SECTOR,
    THING,
    UNKNOWN,
} Kind;

static const struct {
    const char *name;
    const Key *keys;
    unsigned n_required; /* the first keys */
} kinds[] = {
    [VERTEX] = {"vertex", vertex_keys, 2}, [LINE] = {"linedef", line_keys, 3},
    [SIDE] = {"sidedef", side_keys, 1},    [SECTOR] = {"sector", sector_keys, 2},
    [THING] = {"thing", thing_keys, 3},    [UNKNOWN] = {nullptr, no_keys, 0},
};

typedef struct {
    ClvDoomMap *map;
    ClvLines lines;
    GString *word; /* the last identifier in lower case, or the last string */
} Parser;

static bool take_identifier(Parser *parser, GError **error)
{
    ClvLines *lines = &parser->lines;
    clv_tokens_peek(lines);
    g_string_truncate(parser->word, 0);
    while (g_ascii_isalnum(*lines->next) || *lines->next == '_')
        g_string_append_c(parser->word, g_ascii_tolower(*lines->next++));
    return parser->word->len > 0 || clv_tokens_fail(lines, _("a name"), error);
}

static bool take_number(ClvLines *lines, double *value, GError **error)
{
    clv_tokens_peek(lines);
    const char *digits = lines->next + (*lines->next == '-' || *lines->next == '+');
    char *end = nullptr;
    const bool other_base = digits[0] == '0' && g_ascii_isalnum(digits[1]);
    const gint64 whole = other_base ? g_ascii_strtoll(lines->next, &end, 0) : 0;
    if (!other_base || *end == '.' || g_ascii_isalnum(*end) || fabs((double)whole) > 1e9)
        return clv_tokens_numbers(lines, value, 1, error);
    lines->next = end;
    *value = (double)whole;
    return true;
}

static bool skip_value(Parser *parser, GError **error)
{
    if (clv_tokens_peek(&parser->lines) == '"')
        return clv_tokens_word(&parser->lines, parser->word, error);
    parser->lines.next += strcspn(parser->lines.next, ";{} \t\r\n");
    return true;
}

static bool take_flag(Parser *parser, uint32_t bit, uint32_t *flags, GError **error)
{
    ClvLines before = parser->lines;
    take_identifier(parser, nullptr);
    const bool set = g_str_equal(parser->word->str, "true");
    *flags = set ? *flags | bit : *flags & ~bit;
    return set || g_str_equal(parser->word->str, "false") ||
           clv_tokens_fail(&before, _("true or false"), error);
}

static bool take_value(Parser *parser, const Key *key, Block *block, GError **error)
{
    ClvLines *lines = &parser->lines;
    if (key->type == FLAG)
        return take_flag(parser, key->offset, &block->line.flags, error);
    void *field = (char *)block + key->offset;
    if (key->type == TEXTURE) {
        if (clv_tokens_peek(lines) != '"')
            return clv_tokens_fail(lines, _("a name in quotes"), error);
        if (!clv_tokens_word(lines, parser->word, error))
            return false;
        *(uint32_t *)field =
            clv_name_set_add(&parser->map->names, parser->word->len ? parser->word->str : "-");
        return true;
    }
    double value;
    if (!take_number(lines, &value, error))
        return false;
    if (key->type == INDEX && (value < -1 || value != floor(value)))
        return clv_lines_fail(lines, error, _("“%s” takes a whole number from 0"), key->name);
    if (key->type == INDEX)
        *(uint32_t *)field = (uint32_t)(int32_t)value;
    else if (key->type == SLOPE)
        block->sloped = true;
    else
        *(double *)field = key->type == SCALE && fabs(value) < SMALLEST_SCALE ? 1 : value;
    return true;
}

static bool take_fields(Parser *parser, Kind kind, Block *block, GError **error)
{
    const ClvLines start = parser->lines;
    const Key *keys = kinds[kind].keys;
    unsigned seen = 0;
    while (!clv_tokens_take(&parser->lines, '}')) {
        if (!take_identifier(parser, error) || !clv_tokens_expect(&parser->lines, '=', error))
            return false;
        const Key *key = keys;
        while (key->name && !g_str_equal(key->name, parser->word->str))
            key++;
        seen |= 1U << (key - keys);
        if (!(key->name ? take_value(parser, key, block, error) : skip_value(parser, error)) ||
            !clv_tokens_expect(&parser->lines, ';', error))
            return false;
    }
    for (unsigned i = 0; i < kinds[kind].n_required; i++)
        if (!(seen & 1U << i))
            return clv_lines_fail(&start, error, _("the %s has no “%s”"), kinds[kind].name,
                                  keys[i].name);
    return true;
}

static bool take_block(Parser *parser, GError **error)
{
    Kind kind = 0;
    while (kind < UNKNOWN && !g_str_equal(kinds[kind].name, parser->word->str))
        kind++;
    const ClvDoomPaint plain = {.scale = {1, 1}};
    Block block = {.line.sides[1] = CLV_DOOM_NONE,
                   .parts = {plain, plain, plain},
                   .sector = {.flats = {plain, plain}, .light = 160}};
    if (!take_fields(parser, kind, &block, error))
        return false;

    ClvDoomMap *map = parser->map;
    map->n_slopes += block.sloped;
    for (int part = 0; part < CLV_DOOM_N_PARTS; part++) {
        block.parts[part].offset = clv_add2(block.parts[part].offset, block.side_offset);
        block.side.parts[part] = clv_doom_add_paint(map, block.parts[part]);
    }
    if (kind == VERTEX)
        clv_array_push(&map->vertices, block.vertex);
    else if (kind == LINE)
        clv_array_push(&map->lines, block.line);
    else if (kind == SIDE)
        clv_array_push(&map->sides, block.side);
    else if (kind == SECTOR)
        clv_array_push(&map->sectors, block.sector);
    else if (kind == THING)
        clv_array_push(&map->things, block.thing);
    return true;
}

static bool take_statement(Parser *parser, GError **error)
{
    if (!take_identifier(parser, error))
        return false;
    if (clv_tokens_take(&parser->lines, '{'))
        return take_block(parser, error);
    const bool is_namespace = g_str_equal(parser->word->str, "namespace");
    if (!clv_tokens_expect(&parser->lines, '=', error) || !skip_value(parser, error))
        return false;
    static const char *const doom_like[] = {"doom", "heretic", "strife", "zdoomtranslated",
                                            nullptr};
    if (is_namespace)
        parser->map->hexen_specials =
            !g_strv_contains(doom_like, g_string_ascii_down(parser->word)->str);
    return clv_tokens_expect(&parser->lines, ';', error);
}

bool clv_doom_read_udmf(ClvDoomMap *map, GBytes *text, const ClvJob *job, GError **error)
{
    const ClvBytes bytes = clv_bytes_of(text);
    char *copy = g_strndup((const char *)bytes.at, bytes.size);
    g_autoptr(GBytes) ended = g_bytes_new_take(copy, bytes.size);
    g_autoptr(GString) word = g_string_new(nullptr);
    Parser parser = {map, clv_tokens_of("TEXTMAP", clv_text_of(ended, "TEXTMAP", error)), word};
    if (!parser.lines.next)
        return false;
    while (clv_tokens_peek(&parser.lines) != '\0')
        if (!clv_job_check(job, error) || !take_statement(&parser, error))
            return false;
    return true;
}
