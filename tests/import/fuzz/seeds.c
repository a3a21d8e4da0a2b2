/* Writes the fixtures under the folder that it is given, in a folder for each fuzzer. */
#include "fixtures.h"
#include "io/model/stream.h"

#include <stdlib.h>

/* Takes over `bytes`. */
static void save(const char *root, const char *fuzzer, GByteArray *bytes)
{
    g_autofree char *folder = g_build_filename(root, fuzzer, nullptr);
    g_autofree char *name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, bytes->data, bytes->len);
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
    g_assert_true(g_file_set_contents(path, (const char *)bytes->data, bytes->len, nullptr));
    g_byte_array_unref(bytes);
}

static void save_wads(const char *root)
{
    static const char *const forms[] = {"", "XNOD", "ZNOD", "XGLN", "XGL2", "XGL3"};
    for (DoomFormat format = DOOM_FORMAT; format <= UDMF_FORMAT; format++) {
        for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
            g_autoptr(Lumps) lumps = lumps_new();
            add_doom_map(lumps, i % 2 ? "E1M1" : "MAP01", format, forms[i]);
            if (i == 0)
                add_doom_graphics(lumps);
            save(root, "wad", pack_lumps(lumps, "IWAD"));
        }
    }
}

static void save_quake(const char *root)
{
    for (BspVersion version = 0; version < N_BSP_VERSIONS; version++) {
        g_autoptr(Lumps) lumps = game_lumps(version);
        save(root, "bsp", g_byte_array_ref(find_lump(lumps, "maps/cube.bsp")));
        save(root, "pk3", pack_lumps(lumps, "PACK"));
        save(root, "pk3", pack_lumps(lumps, "PK"));
    }
}

static void save_models(const char *root)
{
    for (int form = 0; form < 3; form++) {
        GByteArray *file = g_byte_array_new();
        put_ply(file, form);
        save(root, "model", file);
    }
    GByteArray *stream = g_byte_array_new();
    put(stream, "i i in", CLV_STREAM_Z_UP, CLV_STREAM_IMAGE, 8, "an image");
    put(stream, "i in fffF ii i", CLV_STREAM_MATERIAL, 8, "embedded", 1, 0, 0, 0.5, 7, 0, 0);
    put(stream, "i in ffff ii in", CLV_STREAM_MATERIAL, 8, "external", 1, 1, 1, 1, 2, -1, 8,
        "%20a.png");
    put(stream, "i i i fff fff fff", CLV_STREAM_MESH, 1, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    put(stream, "i ff ff ff i iiii iii", 3, 0, 0, 1, 0, 0, 1, 2, 3, 0, 1, 2, 2, 0, 1);
    for (int parent = -1; parent < 1; parent++)
        put(stream, "i i i ffff ffff ffff ii", CLV_STREAM_NODE, 0, parent, -1, 0, 0, 5, 0, 1, 0, 0,
            0, 0, 1, 0, 1, 0);
    put(stream, "i iiii i", CLV_STREAM_LEFT_OUT, 1, 0, 2, 0, CLV_STREAM_END);
    save(root, "model", stream);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("Usage: %s FOLDER\n", argv[0]);
        return EXIT_FAILURE;
    }
    save_wads(argv[1]);
    save_quake(argv[1]);
    save_models(argv[1]);
    return EXIT_SUCCESS;
}
