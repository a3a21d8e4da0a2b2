/* From the names on a Quake map's faces to materials. Private to src/io/quake.
 * A reader lists all of its names, has them looked up at once, and then asks for materials. */
#pragma once

#include "io/quake/library.h"

/* The surface flags of Quake 2, which Quake 3 shares but for the translucent ones. */
enum {
    CLV_SURFACE_SKY = 4,
    CLV_SURFACE_TRANSLUCENT = 0x30,
    CLV_SURFACE_UNDRAWN = 0x380,
};

typedef struct {
    ClvVec2 size;   /* in texels; a guess if the picture is missing */
    bool non_solid; /* a brush that has it hides nothing */
    bool undrawn;
    bool of_quake2;      /* so the flags on its faces mean something */
    ClvTexture *picture; /* or null */

    /* Private. */
    GBytes *embedded;
    bool own_palette; /* follows the embedded one */
    ClvAsset asset;
    bool is_lump;
    unsigned wants; /* ClvWants, if there is no picture */
    ClvFinish finish;
    bool two_sided;
    int32_t materials[CLV_N_FINISHES]; /* one more than the scene's numbers, or 0 */
} ClvQuakeTexture;

typedef struct {
    CLV_ARRAY(ClvQuakeTexture) list;

    /* Private. */
    ClvOpened *opened;
    ClvNameSet names, taken, missing;
    unsigned wants;
    uint64_t texels;
    GBytes *palettes[2];
    bool sought_palettes[2];
} ClvQuakeTextures;

ClvQuakeTextures clv_quake_textures_new(ClvOpened *opened);
void clv_quake_textures_clear(ClvQuakeTextures *textures);

/* Gives its number, which is the same for the same name. */
uint32_t clv_quake_textures_add(ClvQuakeTextures *textures, const char *name);

/* Lists a miptex of a compiled map. It may have only its header, or run on past its end. */
uint32_t clv_quake_textures_embed(ClvQuakeTextures *textures, GBytes *miptex, bool own_palette);

/* `archive` and `wads` are as for clv_library_new(). Decodes no pixels. */
bool clv_quake_textures_find(ClvQuakeTextures *textures, const ClvSource *source, ClvPack *archive,
                             const char *wads, GError **error);

/* A number of the scene's, or CLV_MATERIAL_UNDRAWN. */
int32_t clv_quake_material(ClvQuakeTextures *textures, uint32_t number, uint32_t surface_flags);

/* One note for all that was asked for and is missing. */
void clv_quake_textures_report(const ClvQuakeTextures *textures);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvQuakeTextures, clv_quake_textures_clear)
