#include "io/quake/entities.h"

#include "base/limits.h"

constexpr int EYE_ABOVE_ORIGIN = 22;
constexpr int USUAL_LIGHT = 300;
constexpr int MAX_RANGE = 1500;

/* Nothing stops a light at a wall, so each is weaker than in the game, over an even base. */
constexpr double LIGHT_INTENSITY = 0.5;
constexpr double BASE_BRIGHTNESS = 1.1;
constexpr double UNLIT_BRIGHTNESS = 1.25;

static const char *const key_names[CLV_N_KEYS] = {"classname", "origin", "angle", "angles", "light",
                                                  "_light",    "_color", "wait",  "model",  "wad"};

static bool parse_pair(ClvEntity *entity, ClvLines *lines, GString *word, GError **error)
{
    if (clv_tokens_peek(lines) != '"')
        return clv_tokens_fail(lines, _("a key in quotes, a brush or \"}\""), error);
    if (!clv_tokens_word(lines, word, error))
        return false;
    int key = 0;
    while (key < CLV_N_KEYS && g_ascii_strcasecmp(key_names[key], word->str) != 0)
        key++;
    if (clv_tokens_peek(lines) != '"')
        return clv_tokens_fail(lines, _("a value in quotes"), error);
    if (!clv_tokens_word(lines, word, error))
        return false;
    if (key < CLV_N_KEYS) {
        g_free(entity->values[key]);
        entity->values[key] = g_utf8_make_valid(word->str, -1);
    }
    return true;
}

bool clv_entities_parse(ClvEntities *entities, ClvLines lines, ClvBrushParser *parse_brush,
                        void *data, GError **error)
{
    g_autoptr(GString) word = g_string_new(nullptr);
    while (clv_tokens_peek(&lines) != '\0') {
        if (!clv_tokens_expect(&lines, '{', error))
            return false;
        clv_array_push(entities, {.line = lines.line});
        ClvEntity *entity = &clv_array_last(entities);
        while (!clv_tokens_take(&lines, '}')) {
            const bool is_brush = parse_brush && clv_tokens_take(&lines, '{');
            if (!(is_brush ? parse_brush(data, &lines, error)
                           : parse_pair(entity, &lines, word, error)))
                return false;
            entity->n_brushes += is_brush;
        }
    }
    return true;
}

void clv_entities_clear(ClvEntities *entities)
{
    CLV_EACH(entity, entities)
        for (int key = 0; key < CLV_N_KEYS; key++)
            g_free(entity->values[key]);
    clv_array_clear(entities);
}

bool clv_entity_class_starts(const ClvEntity *entity, const char *prefix)
{
    return g_ascii_strncasecmp(entity->values[CLV_KEY_CLASSNAME] ?: "", prefix, strlen(prefix)) ==
           0;
}

/* Gives how many there are, up to `most`, and leaves the other values alone. */
static int numbers_of(const ClvEntity *entity, ClvEntityKey key, double *values, int most)
{
    ClvLines lines = clv_tokens_of("", entity->values[key] ?: "");
    int count = 0;
    for (double value; count < most && clv_tokens_numbers(&lines, &value, 1, nullptr);)
        values[count++] = value;
    return count;
}

ClvVec3 clv_entity_origin(const ClvEntity *entity)
{
    ClvVec3 origin = {};
    numbers_of(entity, CLV_KEY_ORIGIN, origin.at, 3);
    return origin;
}

/* False for a light that only takes light away. */
static bool read_light(const ClvEntity *entity, ClvLight *light)
{
    double strength = USUAL_LIGHT, wait = 1, colored[4] = {};
    ClvVec3 color = {{1, 1, 1}};
    const int count = numbers_of(entity, CLV_KEY_COLORED_LIGHT, colored, 4);
    if (count >= 3)
        color = clv_vec3(colored[0], colored[1], colored[2]);
    if (count == 1 || count == 4)
        strength = colored[count - 1];
    numbers_of(entity, CLV_KEY_LIGHT, &strength, 1);
    numbers_of(entity, CLV_KEY_COLOR, color.at, 3);
    numbers_of(entity, CLV_KEY_WAIT, &wait, 1);
    const double brightest = MAX(MAX(color.x, color.y), color.z);
    if (strength < 0 || brightest <= 0)
        return false;
    /* Some editors write colours from 0 to 1, and some from 0 to 255. */
    for (int channel = 0; channel < 3; channel++)
        color.at[channel] = MAX(color.at[channel], 0) / brightest;
    const double range = (strength > 0 ? strength : USUAL_LIGHT) / (wait > 0 ? wait : 1);
    *light =
        (ClvLight){clv_entity_origin(entity), color, LIGHT_INTENSITY, CLAMP(range, 1, MAX_RANGE)};
    return true;
}

double clv_entities_brightness(const ClvEntities *entities)
{
    CLV_EACH(entity, entities)
        if (clv_entity_class_starts(entity, "light"))
            return BASE_BRIGHTNESS;
    return UNLIT_BRIGHTNESS;
}

static const ClvEntity *find_start(const ClvEntities *entities)
{
    static const char *const classes[] = {"info_player_start", "info_player_deathmatch",
                                          "team_CTF_redplayer", "info_player_"};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        CLV_EACH(entity, entities)
            if (clv_entity_class_starts(entity, classes[i]))
                return entity;
    return nullptr;
}

void clv_entities_add(const ClvEntities *entities, bool with_lines, ClvOpened *opened)
{
    const ClvEntity *start = find_start(entities);
    uint32_t left_out = 0;
    CLV_EACH(entity, entities) {
        const ClvOrigin origin = {.item = {CLV_ITEM_ENTITY, entity - entities->at},
                                  .line = with_lines ? entity->line : 0};
        const char *model = entity->values[CLV_KEY_MODEL] ?: "";
        ClvLight light;
        if (entity == start) {
            double angles[2] = {};
            numbers_of(entity, CLV_KEY_ANGLES, angles, 2);
            numbers_of(entity, CLV_KEY_ANGLE, &angles[1], 1);
            clv_add_start(opened,
                          clv_advance(clv_entity_origin(entity), clv_axis(2), EYE_ABOVE_ORIGIN),
                          angles[1], origin);
        } else if (clv_entity_class_starts(entity, "light") && read_light(entity, &light)) {
            ClvObject *object = clv_object_new(CLV_OBJECT_LIGHT);
            object->light = light;
            clv_add_from(opened, object, origin);
        } else {
            left_out += entity != entities->at && entity->n_brushes == 0 && model[0] != '*';
        }
    }
    clv_note_left_out(opened, _("entities other than brushes, lights and the start"), left_out);
}
