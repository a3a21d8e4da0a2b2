/* What the readers of games' maps share. Private to src/io. */
#pragma once

#include "io/formats.h"
#include "io/pack.h"

constexpr int CLV_PALETTE_BYTES = 768;

/* Of all the textures that one map paints. A few bytes can describe a huge one. */
constexpr int CLV_MAX_PAINTED_TEXELS = 1 << 27;

/* Names that are each kept once, and numbered from 0. Case does not tell them apart. */
typedef struct {
    GPtrArray *list; /* valid UTF-8 */
    GHashTable *numbers;
} ClvNameSet;

ClvNameSet clv_name_set_empty(void);
uint32_t clv_name_set_add(ClvNameSet *names, const char *name);
void clv_name_set_clear(ClvNameSet *names);

static inline const char *clv_name_set_at(const ClvNameSet *names, uint32_t number)
{
    return names->list->pdata[number];
}

/* The first few, with commas. */
char *clv_name_set_sample(const ClvNameSet *names);

/* Adds a material, under a name with a number after it if the scene has that name already.
 * `taken` holds the names so far. */
int32_t clv_add_named_material(ClvScene *scene, ClvNameSet *taken, ClvMaterial *material);

/* Whether a texture may have these sides, which are then added to `*texels`. */
bool clv_afford_texture(uint64_t *texels, uint32_t width, uint32_t height);

/* Rows of palette indices, which must all be there. With `holes`, index 255 is transparent. */
ClvTexture *clv_texture_new_indexed(GBytes *indices, int width, int height, GBytes *palette,
                                    bool holes);

/* Chequers a material whose texture is missing, in a colour that goes by its name. */
void clv_give_placeholder(ClvMaterial *material);

/* Adds an object to the scene and to the origins. */
ClvObject *clv_add_from(ClvOpened *opened, ClvObject *object, ClvOrigin origin);

/* Adds the camera at which the player starts. */
void clv_add_start(ClvOpened *opened, ClvVec3 eye, double yaw, ClvOrigin origin);

/* Fails unless every one of the options' resources exists. */
bool clv_check_resources(const ClvSource *source, GError **error);

/* Adds a note of the kind CLV_LEFT_OUT, unless `count` is 0. */
void clv_note_left_out(ClvOpened *opened, const char *what, uint32_t count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvNameSet, clv_name_set_clear)
