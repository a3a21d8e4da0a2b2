#include "fixtures.h"

#include <string.h>
#include <zlib.h>

constexpr int N_OWN_VERTICES = 6;
constexpr int N_LINES = 7;

/* The last three are where the root cuts. */
static const int vertices[][2] = {{0, 0},   {128, 0}, {256, 0},  {256, 128}, {128, 128},
                                  {0, 128}, {0, 64},  {128, 64}, {256, 64}};

/* Two vertices, and a front and a back side. */
static const int lines[N_LINES][4] = {{0, 5, 0, -1}, {5, 4, 0, -1}, {4, 1, 1, 2}, {1, 0, 0, -1},
                                      {4, 3, 3, -1}, {3, 2, 3, -1}, {2, 1, 3, -1}};

static const struct {
    int x, y;
    const char *upper, *lower, *middle;
    int sector;
} sides[] = {{0, 0, "-", "-", "WALL", 0},
             {3, 5, "WALL", "WALL", "GRATE", 0},
             {0, 0, "-", "-", "-", 1},
             {0, 0, "-", "-", "wall", 1}};

static const int heights[2][2] = {{0, 128}, {24, 96}};

/* Each subsector's four edges, clockwise: a first vertex, a line or −1, and a side. */
static const int segs[4][4][3] = {{{0, 0, 0}, {6, -1, 0}, {7, 2, 0}, {1, 3, 0}},
                                  {{1, 2, 1}, {7, -1, 0}, {8, 5, 0}, {2, 6, 0}},
                                  {{6, 0, 0}, {5, 1, 0}, {4, 2, 0}, {7, -1, 0}},
                                  {{7, 2, 1}, {4, 4, 0}, {3, 5, 0}, {8, -1, 0}}};

/* A start, a direction and two children, of which subsector n is −1 − n. */
static const int nodes[3][6] = {
    {128, 0, 0, 64, -2, -1}, {128, 64, 0, 64, -4, -3}, {0, 64, 256, 0, 0, 1}};

static void put_nodes(GByteArray *bytes, bool wide, bool fixed)
{
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 4; k++)
            put(bytes, fixed ? "i" : "h", nodes[i][k] * (fixed ? 65536 : 1));
        put(bytes, "hhhh hhhh", 128, 0, 0, 256, 128, 0, 0, 256);
        for (int k = 4; k < 6; k++)
            put(bytes, wide ? "i" : "h",
                nodes[i][k] < 0 ? (-1 - nodes[i][k]) | (wide ? INT32_MIN : 0x8000) : nodes[i][k]);
    }
}

static void put_segs(GByteArray *bytes, const char *form)
{
    for (int i = 0; i < 16; i++) {
        const int *seg = segs[i / 4][i % 4], end = segs[i / 4][(i + 1) % 4][0];
        if (form[0] == 'G')
            put(bytes, form[2] == 'N' ? "iihb" : "iiib", seg[0], -1, seg[1], seg[2]);
        else if (seg[1] >= 0 && form[0] == 'N')
            put(bytes, "iihb", seg[0], end, seg[1], seg[2]);
        else if (seg[1] >= 0)
            put(bytes, "hhhhhh", seg[0], end, 0, seg[1], seg[2], 0);
    }
}

static void put_extended(GByteArray *lump, const char *signature)
{
    g_autoptr(GByteArray) body = g_byte_array_new();
    const int each = signature[1] == 'G' ? 4 : 3;
    put(body, "ii", N_OWN_VERTICES, 3);
    for (int i = N_OWN_VERTICES; i < N_OWN_VERTICES + 3; i++)
        put(body, "ii", vertices[i][0] << 16, vertices[i][1] << 16);
    put(body, "iiiii i", 4, each, each, each, each, 4 * each);
    put_segs(body, signature + 1);
    put(body, "i", 3);
    put_nodes(body, true, signature[3] == '3');

    guint8 packed[1024];
    uLongf size = sizeof packed;
    compress(packed, &size, body->data, body->len);
    g_byte_array_append(lump, (const guint8 *)signature, 4);
    g_byte_array_append(lump, signature[0] == 'Z' ? packed : body->data,
                        signature[0] == 'Z' ? size : body->len);
}

static void put_udmf(GByteArray *lump)
{
    g_autoptr(GString) text = g_string_new("// Two rooms\nNamespace = \"zdoom\";\n");
    g_string_append(text, "thing { x = 32.0; y = 0x40; angle = 0132; type = 1; skill1 = true; }\n"
                          "/* For later */ future { key = \"a \\\"b\\\"; }\"; }\n");
    for (int i = 0; i < N_OWN_VERTICES; i++)
        g_string_append_printf(text, "vertex { X = %d.0; y = %d; }\n", vertices[i][0],
                               vertices[i][1]);
    for (int i = 0; i < N_LINES; i++)
        g_string_append_printf(text, "linedef{v1=%d;v2=%d;sidefront=%d;sideback=%d;twosided=%s;}\n",
                               lines[i][0], lines[i][1], lines[i][2], lines[i][3],
                               lines[i][3] < 0 ? "false" : "true");
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        g_string_append_printf(
            text,
            "sidedef { sector = %d; offsetx = %d; offsety = %d; scalex_mid = 1;\n"
            "texturetop = \"%s\"; texturebottom = \"%s\"; texturemiddle = \"%s\"; }\n",
            sides[i].sector, sides[i].x, sides[i].y, sides[i].upper, sides[i].lower,
            sides[i].middle);
    for (int i = 0; i < 2; i++)
        g_string_append_printf(text,
                               "sector { heightfloor = %d; heightceiling = %d; rotationfloor = 0;\n"
                               "texturefloor = \"FLOOR\"; textureceiling = \"CEILING\"; }\n",
                               heights[i][0], heights[i][1]);
    g_byte_array_append(lump, (const guint8 *)text->str, text->len);
}

static void add_binary(Lumps *lumps, bool hexen, const char *form)
{
    GByteArray *lump = add_lump(lumps, "THINGS");
    if (hexen)
        put(lump, "hhhhhhh hi", 0, 32, 64, 0, 90, 1, 7, 0, 0);
    else
        put(lump, "hhhhh", 32, 64, 90, 1, 7);
    lump = add_lump(lumps, "LINEDEFS");
    for (int i = 0; i < N_LINES; i++) {
        put(lump, "hhh", lines[i][0], lines[i][1], lines[i][3] < 0 ? 1 : 4);
        put_zeros(lump, hexen ? 6 : 4);
        put(lump, "hh", lines[i][2], lines[i][3]);
    }
    lump = add_lump(lumps, "SIDEDEFS");
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        put(lump, "hhnnnh", sides[i].x, sides[i].y, sides[i].upper, sides[i].lower, sides[i].middle,
            sides[i].sector);
    lump = add_lump(lumps, "VERTEXES");
    for (int i = 0; i < N_OWN_VERTICES + (*form ? 0 : 3); i++)
        put(lump, "hh", vertices[i][0], vertices[i][1]);
    GByteArray *seg_lump = add_lump(lumps, "SEGS"), *subsectors = add_lump(lumps, "SSECTORS");
    lump = add_lump(lumps, "NODES");
    if (*form) {
        put_extended(form[1] == 'G' ? subsectors : lump, form);
    } else {
        put_segs(seg_lump, "");
        put(subsectors, "hh hh hh hh", 3, 0, 3, 3, 3, 6, 3, 9);
        put_nodes(lump, false, false);
    }
    lump = add_lump(lumps, "SECTORS");
    for (int i = 0; i < 2; i++)
        put(lump, "hhnnhhh", heights[i][0], heights[i][1], "FLOOR", "CEILING", 160, 0, 0);
    if (hexen)
        add_lump(lumps, "BEHAVIOR");
}

void add_doom_map(Lumps *lumps, const char *name, DoomFormat format, const char *form)
{
    add_lump(lumps, name);
    if (format != UDMF_FORMAT) {
        add_binary(lumps, format == HEXEN_FORMAT, form);
        return;
    }
    put_udmf(add_lump(lumps, "TEXTMAP"));
    if (*form)
        put_extended(add_lump(lumps, "ZNODES"), form);
    add_lump(lumps, "ENDMAP");
}

/* 16 × 72, in two posts a column, with index `first` + x + y. */
static void put_patch(GByteArray *bytes, int first)
{
    put(bytes, "hhhh", 16, 72, 0, 0);
    for (int x = 0; x < 16; x++)
        put(bytes, "i", 8 + 4 * 16 + x * 81);
    for (int x = 0; x < 16; x++) {
        for (int top = 0; top < 72; top += 36) {
            put(bytes, "bbb", top, 36, 0);
            for (int y = top; y <= top + 36; y++)
                put(bytes, "b", first + x + y);
        }
        put(bytes, "b", 255);
    }
}

void add_doom_graphics(Lumps *lumps)
{
    put_palette(add_lump(lumps, "PLAYPAL"));
    put(add_lump(lumps, "PNAMES"), "inn", 2, "left", "RIGHT");
    GByteArray *list = add_lump(lumps, "TEXTURE1");
    put(list, "iiii", 3, 16, 58, 100);
    for (int i = 0; i < 2; i++)
        put(list, "n ihhih hhhi hhhi", i ? "SKY1" : "WALL", 0, 32, 72, 0, 2, 0, 0, 0, 0, 16, 0, 1,
            0);
    put(list, "n ihhih hhhi", "GRATE", 0, 32, 32, 0, 1, 0, -8, 0, 0);
    put_patch(add_lump(lumps, "LEFT"), 0);
    put_patch(add_lump(lumps, "RIGHT"), 16);
    add_lump(lumps, "FF_START");
    for (int i = 0; i < 2; i++)
        memset(g_byte_array_set_size(add_lump(lumps, i ? "CEILING" : "FLOOR"), 4096)->data,
               10 + 10 * i, 4096);
    add_lump(lumps, "F_END");
}
