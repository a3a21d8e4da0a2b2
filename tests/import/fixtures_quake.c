#include "fixtures.h"

#include <string.h>

constexpr int N_LUMPS = 19;
constexpr int SIDE = 128;
constexpr int HALF = 64;

static void put_texels(GByteArray *bytes)
{
    for (int i = 0; i < 16 * 32; i++)
        put(bytes, "b", i % 16 + i / 16);
}

void put_miptex(GByteArray *bytes, const char *name, bool with_palette)
{
    put(bytes, "N ii iiii", name, 16, 32, 40, 552, 680, 712);
    put_texels(bytes);
    put_zeros(bytes, 128 + 32 + 8);
    if (with_palette) {
        put(bytes, "h", 256);
        put_palette(bytes);
    }
}

void put_wal(GByteArray *bytes)
{
    put(bytes, "w ii iiii w iii", "base/wall", 16, 32, 100, 0, 0, 0, "", 0, 0, 0);
    put_texels(bytes);
}

void put_tga(GByteArray *bytes)
{
    put(bytes, "bbb hhb hh hh bb", 0, 0, 2, 0, 0, 0, 0, 0, 16, 32, 24, 0x20);
    for (int i = 0; i < 16 * 32; i++)
        put(bytes, "bbb", 7, 255 - (i % 16 + i / 16), i % 16 + i / 16);
}

typedef struct {
    BspVersion version;
    GByteArray *lumps[N_LUMPS];
    GByteArray *planes, *textures, *vertices, *nodes, *texinfo, *faces, *leaves, *leaf_faces;
    GByteArray *edges, *corners, *models;
    int n_faces, n_vertices;
} Bsp;

/* Two numbers that BSP2 and IBSP46 widened. */
static void put_pair(const Bsp *bsp, GByteArray *bytes, int a, int b)
{
    put(bytes, bsp->version == BSP2 || bsp->version == IBSP46 ? "ii" : "hh", a, b);
}

static void put_box(const Bsp *bsp, GByteArray *bytes)
{
    const char *format = bsp->version == BSP2     ? "ffffff"
                         : bsp->version == IBSP46 ? "iiiiii"
                                                  : "hhhhhh";
    put(bytes, format, 0, 0, 0, SIDE, SIDE, SIDE);
}

static void put_vertex(Bsp *bsp, const int point[3])
{
    put(bsp->vertices, "fff", point[0], point[1], point[2]);
    if (bsp->version == IBSP46) {
        put(bsp->vertices, "FF", (point[0] + point[1]) / 16.0, -point[2] / 32.0);
        put_zeros(bsp->vertices, 24);
    } else {
        put_pair(bsp, bsp->edges, bsp->n_vertices, 0);
        put(bsp->corners, "i", bsp->n_vertices);
    }
    bsp->n_vertices++;
}

static void put_surface(Bsp *bsp, int type, int n_vertices, int n_indices)
{
    put(bsp->faces, "iii ii ii", 0, -1, type, bsp->n_vertices - n_vertices, n_vertices, 0,
        n_indices);
    put_zeros(bsp->faces, 68);
    put(bsp->faces, "ii", 3, 3);
    bsp->n_faces++;
}

/* Wall 2a is the low one across axis a. It runs from x = `left` to `right`, clockwise from inside.
 */
static void put_wall(Bsp *bsp, int wall, int left, int right)
{
    static const int square[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const int axis = wall / 2, high = wall % 2;
    for (int i = 0; i < 4; i++) {
        int point[3];
        point[axis] = high * SIDE;
        point[(axis + 1) % 3] = square[i][high] * SIDE;
        point[(axis + 2) % 3] = square[i][!high] * SIDE;
        point[0] = CLAMP(point[0], left, right);
        put_vertex(bsp, point);
    }
    if (bsp->version == IBSP46) {
        put_surface(bsp, 1, 4, 6);
        return;
    }
    put_pair(bsp, bsp->faces, 1 + wall, high);
    put(bsp->faces, "i", bsp->n_vertices - 4);
    put_pair(bsp, bsp->faces, 4, 0);
    put(bsp->faces, "ii", -1, -1);
    bsp->n_faces++;
}

static void put_node(const Bsp *bsp, int plane, int front, int back, int n_faces)
{
    put(bsp->nodes, bsp->version <= BSP30 ? "ihh" : "iii", plane, front, back);
    put_box(bsp, bsp->nodes);
    if (bsp->version != IBSP46)
        put_pair(bsp, bsp->nodes, bsp->n_faces, n_faces);
}

static void put_leaves(const Bsp *bsp)
{
    /* Solid, and then empty. */
    static const int contents[N_BSP_VERSIONS][2] = {{-2, -1}, {-2, -1}, {-2, -1}, {1, 0}, {-1, 0}};
    for (int leaf = 0; leaf < 3; leaf++) {
        put(bsp->leaves, "ii", contents[bsp->version][leaf > 0], 0);
        put_box(bsp, bsp->leaves);
        if (bsp->version == IBSP46)
            put_pair(bsp, bsp->leaves, 0, leaf ? bsp->n_faces : 0);
        else
            put_pair(bsp, bsp->leaves, leaf == 2 ? 5 : 0, leaf ? 5 : 0);
        put_zeros(bsp->leaves, bsp->version == IBSP46 ? 8 : 4);
    }
    for (int face = 0; face < bsp->n_faces; face++)
        put(bsp->leaf_faces, bsp->version == BSP2 || bsp->version == IBSP46 ? "i" : "h", face);
}

static void put_tree(Bsp *bsp)
{
    for (int plane = 0; plane < 7; plane++) {
        const int axis = plane == 0 ? 0 : (plane - 1) / 2;
        put(bsp->planes, "ffff", axis == 0, axis == 1, axis == 2,
            plane == 0 ? HALF : (plane - 1) % 2 * SIDE);
        put_zeros(bsp->planes, bsp->version == IBSP46 ? 0 : 4);
    }
    put_node(bsp, 0, 6, 1, 0);
    for (int i = 0; i < 10; i++) {
        const int half = i / 5, wall = i % 5 == 0 ? half : i % 5 + 1;
        const int inside = i % 5 == 4 ? -2 - half : i + 2;
        put_node(bsp, 1 + wall, wall % 2 ? -1 : inside, wall % 2 ? inside : -1, 1);
        if (bsp->version != IBSP46)
            put_wall(bsp, wall, half * HALF, (half + 1) * HALF);
    }
}

static void put_quake3(Bsp *bsp)
{
    put(bsp->textures, "p ii ii", "textures/base/wall", 0, 0, 0, 1);
    put(bsp->corners, "iiiiii", 0, 1, 2, 0, 2, 3);
    for (int wall = 0; wall < 6; wall++)
        put_wall(bsp, wall, 0, SIDE);
    for (int i = 0; i < 9; i++)
        put_vertex(bsp, (const int[]){8 + i % 3 * 8, 8 + i / 3 * 8, 8});
    put_surface(bsp, 2, 9, 0);
    put_surface(bsp, 4, 0, 0);
    put(bsp->models, "ffffff iiii", 0, 0, 0, SIDE, SIDE, SIDE, 0, bsp->n_faces, 0, 0);
}

static void put_older(const Bsp *bsp)
{
    put(bsp->texinfo, "ffff ffff ii", 1, 1, 0, 0, 0, 0, -1, 0, 0, 0);
    put(bsp->models, "ffffff fff i", 0, 0, 0, SIDE, SIDE, SIDE, 0, 0, 0, 0);
    if (bsp->version == IBSP38) {
        put(bsp->texinfo, "wi", "base/wall", -1);
    } else {
        put(bsp->textures, "ii", 1, 8);
        put_miptex(bsp->textures, "wall", bsp->version == BSP30);
        put_zeros(bsp->models, 16);
    }
    put(bsp->models, "ii", 0, bsp->n_faces);
}

void put_bsp(GByteArray *file, BspVersion version)
{
    static const char entities[] =
        "{\n\"classname\" \"worldspawn\"\n}\n"
        "{\n\"classname\" \"info_player_start\"\n\"origin\" \"32 64 24\"\n}\n"
        "{\n\"classname\" \"light\"\n\"origin\" \"64 64 64\"\n}\n";
    /* In the order of the struct; 18 takes what a version lacks. */
    static const int numbers[3][11] = {{1, 2, 3, 5, 6, 7, 10, 11, 12, 13, 14},
                                       {1, 18, 2, 4, 5, 6, 8, 9, 11, 12, 13},
                                       {2, 1, 10, 3, 18, 13, 4, 5, 18, 11, 7}};
    Bsp bsp = {.version = version};
    for (int i = 0; i < N_LUMPS; i++)
        bsp.lumps[i] = g_byte_array_new();
    GByteArray **named[] = {&bsp.planes,  &bsp.textures, &bsp.vertices, &bsp.nodes,
                            &bsp.texinfo, &bsp.faces,    &bsp.leaves,   &bsp.leaf_faces,
                            &bsp.edges,   &bsp.corners,  &bsp.models};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        *named[i] = bsp.lumps[numbers[MAX((int)version - BSP2, 0)][i]];
    g_byte_array_append(bsp.lumps[0], (const guint8 *)entities, sizeof entities);
    put_tree(&bsp);
    if (version == IBSP46)
        put_quake3(&bsp);
    else
        put_older(&bsp);
    put_leaves(&bsp);

    static const char *const headers[] = {"\35\0\0\0", "\36\0\0\0", "BSP2", "IBSP\46\0\0\0",
                                          "IBSP\56\0\0\0"};
    const guint directory = version < IBSP38 ? 4 : 8;
    g_byte_array_append(file, (const guint8 *)headers[version], directory);
    put_zeros(file, 8 * N_LUMPS);
    for (guint i = 0; i < N_LUMPS; i++) {
        poke(file, directory + 8 * i, 4, (int)file->len);
        poke(file, directory + 8 * i + 4, 4, (int)bsp.lumps[i]->len);
        g_byte_array_append(file, bsp.lumps[i]->data, bsp.lumps[i]->len);
        g_byte_array_unref(bsp.lumps[i]);
    }
}

guint bsp_lump_offset(const GByteArray *file, guint lump)
{
    guint32 offset;
    memcpy(&offset, file->data + (file->data[0] == 'I' ? 8 : 4) + 8 * lump, sizeof offset);
    return GUINT32_FROM_LE(offset);
}

Lumps *game_lumps(BspVersion version)
{
    static const char script[] = "// A comment\ntextures/base/wall\n{\n\tqer_editorimage none\n"
                                 "\tcull none\n\tsurfaceparm trans\n\t{\n\t\tmap $lightmap\n\t}\n"
                                 "\t{ map textures/base/picture.jpg\nblendFunc filter }\n}\n";
    Lumps *lumps = lumps_new();
    put_bsp(add_lump(lumps, "maps/cube.bsp"), version);
    if (version == IBSP46) {
        put_tga(add_lump(lumps, "textures/Base/Picture.tga"));
        g_byte_array_append(add_lump(lumps, "scripts/base.shader"), (const guint8 *)script,
                            strlen(script));
    } else if (version == IBSP38) {
        put_wal(add_lump(lumps, "textures/base/wall.wal"));
        put_zeros(add_lump(lumps, "pics/colormap.pcx"), 129);
        put_palette(find_lump(lumps, "pics/colormap.pcx"));
    } else if (version != BSP30) {
        put_palette(add_lump(lumps, "gfx/palette.lmp"));
    }
    return lumps;
}
