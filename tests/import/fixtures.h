/* Small files in the games' formats, written from their layouts without the readers' help. The
 * tests change them, and the fuzzers start from them. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Appends little-endian fields. In `format`, b, h and i are integers of 1, 2 and 4 bytes, f is a
 * float given as an int, F one given as a double, and n, N, w and p are names of 8, 16, 32 and 56
 * bytes; spaces mean nothing. */
void put(GByteArray *bytes, const char *format, ...);
void put_zeros(GByteArray *bytes, guint count);

/* Overwrites an integer of `size` bytes. */
void poke(GByteArray *bytes, guint offset, guint size, int value);

/* Named lumps in order. */
typedef GPtrArray Lumps;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lumps, g_ptr_array_unref)

Lumps *lumps_new(void);
GByteArray *add_lump(Lumps *lumps, const char *name);
GByteArray *find_lump(const Lumps *lumps, const char *name);

/* `signature` is IWAD, PWAD, WAD2, WAD3, PACK or PK. */
GByteArray *pack_lumps(const Lumps *lumps, const char *signature);

/* Entry i is red i, green 255 − i, and blue 7. */
void put_palette(GByteArray *bytes);

/* Two sectors of 128 × 128, west and east, with linedef 2 between them. The west runs from 0 to
 * 128 and the east from 24 to 96. The tree cuts both at y = 64, and then parts them.
 * `form` is "" for the classic lumps, or an extended form's signature. */
typedef enum {
    DOOM_FORMAT,
    HEXEN_FORMAT,
    UDMF_FORMAT,
} DoomFormat;

void add_doom_map(Lumps *lumps, const char *name, DoomFormat format, const char *form);

/* WALL is 32 × 72 and has index x + y at each texel; GRATE is 32 × 32, and its right half is empty;
 * SKY1 is like WALL. The flats FLOOR and CEILING are all index 10 and all 20. */
void add_doom_graphics(Lumps *lumps);

/* A miptex of 16 × 32 with index x + y at each texel, and perhaps a palette after it. */
void put_miptex(GByteArray *bytes, const char *name, bool with_palette);

/* The same picture as a WAL, and as a TGA in the palette's colours. */
void put_wal(GByteArray *bytes);
void put_tga(GByteArray *bytes);

typedef enum {
    BSP29,
    BSP30,
    BSP2,
    IBSP38,
    IBSP46,
    N_BSP_VERSIONS,
} BspVersion;

/* A cube of air from 0 to 128, whose root cuts four of its six faces at x = 64. Five nodes on each
 * side close it, and leaves 1 and 2 are its halves. Its texture is "wall", or "base/wall" in the
 * IBSPs, with u = x + y and v = −z in texels. IBSP46 also has a patch of 16 × 16 and a flare. */
void put_bsp(GByteArray *file, BspVersion version);

/* Where a lump of such a file begins. */
guint bsp_lump_offset(const GByteArray *file, guint lump);

/* The map in maps/cube.bsp, and what its version needs to show its texture. */
Lumps *game_lumps(BspVersion version);

/* Two right triangles with legs of 2, at z = 0: as text, little-endian or big-endian. */
void put_ply(GByteArray *file, int form);
