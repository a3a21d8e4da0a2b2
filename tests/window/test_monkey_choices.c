/* The files, parameters and keys that the monkey chooses among. */
#include "test_monkey.h"

#include "editor/flight.h"
#include "editor/tools.h"
#include "fixtures.h"
#include "study/options.h"

constexpr int HEAVY_FACES = 4000;

static const char *const files[] = {
    "rooms.cleave",        "cut-short.cleave", "maps.wad", "cube.bsp", "cube.pk3",
    "dialects.map",        "missing.obj",      "wall.tga", ".",        CLV_MONKEY_HEAVY_MODEL,
    CLV_MONKEY_HEAVY_SOLID};

static void write_array(const char *name, GByteArray *bytes)
{
    clv_test_write_bytes(name, bytes->data, bytes->len);
    g_byte_array_unref(bytes);
}

/* Triangles that cross one another here and there. */
static void write_heavy_files(void)
{
    ClvTestRandom random = {1};
    g_autoptr(GString) obj = g_string_new(nullptr);
    GByteArray *stl = g_byte_array_new();
    put_zeros(stl, 80);
    put(stl, "i", HEAVY_FACES);
    for (int face = 0; face < HEAVY_FACES; face++) {
        const ClvVec3 centre = clv_test_point(&random, clv_box_grow((ClvBox){}, 512));
        put_zeros(stl, 12);
        for (int corner = 0; corner < 3; corner++) {
            const ClvVec3 at = clv_test_point(&random, clv_box_grow((ClvBox){centre, centre}, 48));
            g_string_append_printf(obj, "v %f %f %f\n", at.x, at.y, at.z);
            put(stl, "FFF", at.x, at.y, at.z);
        }
        g_string_append(obj, "f -1 -2 -3\n");
        put_zeros(stl, 2);
    }
    clv_test_write(CLV_MONKEY_HEAVY_MODEL, obj->str);
    write_array(CLV_MONKEY_HEAVY_SOLID, stl);
}

void clv_monkey_write_files(void)
{
    const char *rooms = clv_test_read(CLV_TEST_SOURCE "/data/samples/two-rooms.cleave");
    clv_test_write("rooms.cleave", rooms);
    clv_test_write_bytes("cut-short.cleave", rooms, strlen(rooms) / 2);
    clv_test_write("dialects.map",
                   clv_test_read(CLV_TEST_SOURCE "/tests/import/texts/dialects.map"));
    write_heavy_files();

    g_autoptr(Lumps) wad = lumps_new(), game = game_lumps(IBSP46);
    add_doom_map(wad, "MAP01", DOOM_FORMAT, "");
    add_doom_map(wad, "MAP02", UDMF_FORMAT, "XGLN");
    add_doom_graphics(wad);
    write_array("maps.wad", pack_lumps(wad, "IWAD"));
    write_array("cube.pk3", pack_lumps(game, "PK"));
    GByteArray *bsp = g_byte_array_new(), *image = g_byte_array_new();
    put_bsp(bsp, BSP29);
    put_tga(image);
    write_array("cube.bsp", bsp);
    write_array("wall.tga", image);
}

const char *clv_monkey_file(ClvTestRandom *random)
{
    return clv_test_path(clv_monkey_pick(random, files));
}

static const char *word_for(ClvTestRandom *random, const char *action)
{
    static const char *const samples[] = {"showcase",
                                          "two-rooms",
                                          "lessons/five-walls",
                                          "lessons/sphere",
                                          "lessons/z-fighting",
                                          "lessons/loose-octree",
                                          "lessons/grid-defeated"};
    static const char *const menus[] = {"selection",  "plan", "viewport",
                                        "object-row", "node", "material"};
    static const char *const others[] = {"", "plan", "viewport", "sidebar", "dark", "light", "?"};
    const char *name = g_str_equal(action, "show-page") ? "page" : action;
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        const int count = clv_options[option].n_choices;
        if (count > 0 && g_str_equal(name, clv_options[option].name))
            return clv_option_choice_name(option, clv_test_integer(random, 0, count - 1)).name;
    }
    if (g_str_equal(action, "tool"))
        return clv_tools[clv_test_integer(random, 0, CLV_N_TOOLS - 1)].name.name;
    if (g_str_equal(action, "splitter"))
        return clv_splitters[clv_test_integer(random, 0, CLV_N_SPLITTERS - 1)].name;
    if (g_str_equal(action, "preset"))
        return clv_presets[clv_test_integer(random, 0, CLV_N_PRESETS - 1)].name.name;
    if (g_str_equal(action, "show-menu"))
        return clv_monkey_pick(random, menus);
    if (g_str_equal(action, "open-sample"))
        return clv_monkey_pick(random, samples);
    return g_str_equal(action, "open-path") ? clv_monkey_file(random)
                                            : clv_monkey_pick(random, others);
}

static GVariant *basic_value(ClvTestRandom *random, const char *action, char type)
{
    static const int integers[] = {-1, -1, 0, 0, 1, 1, 1, 2, 3, 5, 8, 40, 700, G_MININT, G_MAXINT};
    static const double numbers[] = {0, 0, 1, 3, 8, 48, 60, 96, 512, 0.001, -64, 1e9, -1e300};
    switch (type) {
    case 's':
        return g_variant_new_string(word_for(random, action));
    case 'b':
        return g_variant_new_boolean(clv_test_integer(random, 0, 1));
    case 'i':
        return g_variant_new_int32(clv_monkey_pick(random, integers));
    case 'u':
        return g_variant_new_uint32(clv_test_integer(random, 0, 10));
    case 'd':
        return g_variant_new_double(clv_monkey_pick(random, numbers));
    default:
        g_error("the monkey cannot make the “%c” that %s takes", type, action);
    }
}

GVariant *clv_monkey_parameter(ClvTestRandom *random, const char *action, const char *type)
{
    if (*type != '(')
        return basic_value(random, action, *type);
    GVariantBuilder tuple = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_TUPLE);
    /* Numbers in a tuple are pixels. */
    for (type++; *type != ')'; type++)
        g_variant_builder_add_value(
            &tuple, *type == 'd' ? g_variant_new_double(clv_test_integer(random, 0, 400))
                                 : basic_value(random, action, *type));
    return g_variant_builder_end(&tuple);
}

const char *clv_monkey_key(ClvTestRandom *random)
{
    static const char *const modifiers[] = {"", "", "", "", "", "", "shift+", "ctrl+", "alt+"};
    static const char *const keys[] = {
        "Return",    "Return",      "Escape", "Tab",     "Tab",         "space",  "Delete",
        "BackSpace", "Left",        "Right",  "Up",      "Down",        "Down",   "Home",
        "End",       "Menu",        "F10",    "Page_Up", "Page_Down",   "period", "comma",
        "slash",     "bracketleft", "plus",   "minus",   "bracketright"};
    const char *modifier = clv_monkey_pick(random, modifiers);
    if (clv_test_integer(random, 0, 1))
        return clv_ui_keep(g_strconcat(modifier, clv_monkey_pick(random, keys), nullptr));
    return clv_ui_keep(g_strdup_printf("%s%c", modifier, clv_test_integer(random, 'a', 'z')));
}

const char *clv_monkey_text(ClvTestRandom *random)
{
    static const char *const texts[] = {"0",   "1",   "16",     "-64",  "0.001", "1e9",  "1e999",
                                        "nan", "1,5", "512x96", "<b>&", "%s%n",  "64@45"};
    return clv_monkey_pick(random, texts);
}
