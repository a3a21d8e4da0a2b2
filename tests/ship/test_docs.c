/* Runs the commands that the README and the docs show, taken from the Markdown.
 *
 * Those that build Cleave itself take minutes, so they run only with `-m thorough`, in a copy of
 * the source. */
#include "fixtures.h"
#include "shell.h"
#include "ui.h"

/* A fenced block of shell, or an indented one that starts with a command. */
#define BLOCK                                                                                      \
    "^```(?:sh|console)\\n((?s:.*?))^```|^```(?s:.*?)^```"                                         \
    "|(?<=\\n\\n)( {4}(?:[A-Z_]+=\\S+ )*(?:cleave|gdbus|meson|build-aux/).*\\n(?: {4}.*\\n)*)"
#define BUILDS "\\bmeson |build-aux/|\\.ci/"

static const char triangle_fbx[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *9 {\n   a: 0,0,0,1,0,0,0,1,0\n  }\n"
    "  PolygonVertexIndex: *3 {\n   a: 0,1,-3\n  }\n }\n"
    " Model: 2, \"Model::house\", \"Mesh\" {\n  Version: 232\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n";

static void write_lumps(const char *name, const Lumps *lumps, const char *signature)
{
    g_autoptr(GByteArray) bytes = pack_lumps(lumps, signature);
    clv_test_write_bytes(name, bytes->data, bytes->len);
}

/* The files that the reader is taken to have. */
static void write_files(void)
{
    g_autoptr(Lumps) game = lumps_new(), mine = lumps_new(), archive = game_lumps(IBSP46);
    add_doom_map(game, "MAP12", DOOM_FORMAT, "");
    add_doom_graphics(game);
    add_doom_map(mine, "MAP01", DOOM_FORMAT, "");
    put_bsp(add_lump(archive, "maps/oa_dm3.bsp"), IBSP46);
    write_lumps("freedoom2.wad", game, "IWAD");
    write_lumps("doom2.wad", game, "IWAD");
    write_lumps("mine.wad", mine, "PWAD");
    write_lumps("pak1-maps.pk3", archive, "PK");
    clv_test_write("house.fbx", triangle_fbx);
    clv_test_write("rays.txt", "0,0,48,1,0,0\n");
    clv_shell_output("source='%s'\n"
                     "cp -r \"$source/docs\" .\n"
                     "cp \"$source/tests/import/texts/dialects.map\" e1m1.map\n"
                     "cp \"$source/data/samples/two-rooms.cleave\" level.cleave\n"
                     "cp docs/examples/level.cleave hall.cleave\n"
                     "cleave-cli convert level.cleave -o level.obj",
                     CLV_TEST_SOURCE);
}

/* In a transcript, commands follow a prompt, and the rest is how their output ends. */
static void run_transcript(const char *block)
{
    g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
    g_autoptr(GString) commands = g_string_new(nullptr), expected = g_string_new(nullptr);
    for (char **line = lines; **line; line++) {
        const bool is_command = g_str_has_prefix(*line, "$ ");
        g_string_append_printf(is_command ? commands : expected, "%s\n",
                               is_command ? *line + 2 : *line);
    }
    clv_assert_contains(clv_shell_output("%s", commands->str), expected->str);
}

static void run_on_window(const char *block)
{
    clv_ui_start("level.cleave");
    clv_ui_wait(clv_ui_find("nodes *"));
    clv_shell_output("%s", block);
    clv_ui_wait(clv_ui_find("Node 0*"));
    clv_ui_quit();
}

static void run_in_source(const char *block)
{
    static const char *const placeholders[][2] = {
        {"[FILE]", ""},
        {"/path/to/samples", "\"${CLEAVE_SAMPLES:-}\""},
        {"--benchmark interactions", "--benchmark open"},
        {"build-aux/benchmark", "build-aux/benchmark trees"},
        {"-max_total_time=600", "-max_total_time=5"},
        {"MOVES=5000", "MOVES=50"},
    };
    g_autoptr(GString) script = g_string_new(block);
    for (size_t i = 0; i < G_N_ELEMENTS(placeholders); i++)
        g_string_replace(script, placeholders[i][0], placeholders[i][1], 0);
    /* Someone has to close the window. */
    if (strstr(block, "build-aux/run"))
        g_string_prepend(script, "(gdbus wait -e -t 3600 " CLV_APP_ID "; sleep 2;"
                                 " gapplication action " CLV_APP_ID " quit) >/dev/null 2>&1 &\n");
    clv_shell_output("[[ -d source ]] || git clone -q '%s' source\n"
                     "cd source; unset CLEAVE_BUILD_DIR\n%s",
                     CLV_TEST_SOURCE, script->str);
}

static int run_page(const char *path)
{
    g_autoptr(GRegex) pattern = g_regex_new(BLOCK, G_REGEX_MULTILINE, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    int count = 0;
    for (g_regex_match(pattern, clv_test_read(path), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *block = g_match_info_expand_references(match, "\\1\\2", nullptr);
        const bool builds = g_regex_match_simple(BUILDS, block, 0, 0);
        if (!*block || (builds && !g_test_thorough()))
            continue;
        count++;
        if (builds)
            run_in_source(block);
        else if (g_str_has_prefix(block, "$ "))
            run_transcript(block);
        else if (strstr(block, "gdbus "))
            run_on_window(block);
        else
            clv_shell_output("%s", block);
    }
    return count;
}

static void test_commands(void)
{
    write_files();
    g_auto(GStrv) pages = g_strsplit(
        clv_shell_output("printf '%%s\\n' '%s'/{README,docs/*}.md", CLV_TEST_SOURCE), "\n", -1);
    int count = 0;
    for (char **page = pages; **page; page++)
        count += run_page(*page);
    g_assert_cmpint(count, >=, 9);
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/docs/commands", test_commands);
    return g_test_run();
}
