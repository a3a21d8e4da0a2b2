/* The entities of a map's source or of a compiled map. Private to src/io/quake. */
#pragma once

#include "io/game.h"
#include "io/tokens.h"

/* The keys that Cleave uses. */
typedef enum {
    CLV_KEY_CLASSNAME,
    CLV_KEY_ORIGIN,
    CLV_KEY_ANGLE,
    CLV_KEY_ANGLES,
    CLV_KEY_LIGHT,
    CLV_KEY_COLORED_LIGHT,
    CLV_KEY_COLOR,
    CLV_KEY_WAIT,
    CLV_KEY_MODEL,
    CLV_KEY_WAD,
    CLV_N_KEYS,
} ClvEntityKey;

typedef struct {
    char *values[CLV_N_KEYS]; /* valid UTF-8, or null */
    uint32_t line;
    uint32_t n_brushes;
} ClvEntity;

typedef CLV_ARRAY(ClvEntity) ClvEntities;

/* Reads a brush of the last entity, from after its opening brace. */
typedef bool ClvBrushParser(void *data, ClvLines *lines, GError **error);

/* Without `parse_brush`, a brush is an error. */
bool clv_entities_parse(ClvEntities *entities, ClvLines lines, ClvBrushParser *parse_brush,
                        void *data, GError **error);
void clv_entities_clear(ClvEntities *entities);

bool clv_entity_class_starts(const ClvEntity *entity, const char *prefix);
ClvVec3 clv_entity_origin(const ClvEntity *entity);

/* How bright the surfaces should be, which depends on whether lights add to that. */
double clv_entities_brightness(const ClvEntities *entities);

/* Adds the lights and the start, and notes the rest as left out. */
void clv_entities_add(const ClvEntities *entities, bool with_lines, ClvOpened *opened);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvEntities, clv_entities_clear)
