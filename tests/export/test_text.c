/* Users' names stay text: each format's own reader must give them back. */
#include "helpers.h"

static const char *const names[] = {
    "a \"b\" {c}\\ é <i>#1",
    "*/ int x; /* // ?\?/ ?\?= ?\?) \\",
    "&amp; &#65; ]]> --> \\N \\n \\G %s é9",
};

static void set_name(char **field, const char *name)
{
    g_free(*field);
    *field = g_strdup(name);
}

static ClvWorld *world_named(const char *name)
{
    g_autoptr(ClvScene) scene = clv_test_scene("%s", HALL);
    CLV_EACH(object, &scene->objects)
        set_name(&(*object)->name, name);
    set_name(&scene->materials.at[0]->name, name);
    return clv_test_world(scene);
}

static void check_header(const char *name)
{
    g_autoptr(ClvWorld) world = world_named(name);
    write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "level.h");
    compile_program("#include \"level.h\"\n#include <stdio.h>\n"
                    "int main(void) { printf(\"%s|%s|%s\", cleave_tree.materials->name,"
                    " cleave_tree.lights->name, cleave_tree.cameras->name); }\n",
                    "");
    g_autofree char *expected = g_strjoin("|", name, name, name, nullptr);
    g_assert_cmpstr(run_command("./program"), ==, expected);
}

static void test_header(void)
{
    g_autofree char *all = g_strjoin("\n\t\0011", names[0], names[1], names[2], nullptr);
    check_header(all);
    g_autoptr(GString) too_long = g_string_new(nullptr);
    while (too_long->len < 5000)
        g_string_append(too_long, all);
    check_header(too_long->str);
}

static void test_json(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ClvWorld) world = world_named(names[i]);
        g_autoptr(json_t) tree = json_load_file(
            write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.json"), 0, nullptr);
        const char *material = nullptr, *light = nullptr;
        json_unpack(tree, "{s:[{s:s}], s:[{s:s}]}", "materials", "name", &material, "lights",
                    "name", &light);
        g_assert_cmpstr(material, ==, names[i]);
        g_assert_cmpstr(light, ==, names[i]);
    }
}

static void collect_text([[maybe_unused]] GMarkupParseContext *context, const char *text,
                         size_t length, void *lines, [[maybe_unused]] GError **error)
{
    g_string_append_printf(lines, "%.*s\n", (int)length, text);
}

/* One of the document's runs of text is exactly `name`. */
static void check_svg(const char *svg, const char *name)
{
    static const GMarkupParser parser = {.text = collect_text};
    g_autoptr(GString) lines = g_string_new(nullptr);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, lines, nullptr);
    g_autoptr(GError) error = nullptr;
    if (g_markup_parse_context_parse(context, svg, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    g_assert_no_error(error);
    g_autofree char *line = g_strconcat("\n", name, "\n", nullptr);
    clv_assert_contains(lines->str, line);
}

static void test_svg(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ClvWorld) world = world_named(names[i]);
        check_svg(
            clv_test_read(write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.svg")),
            names[i]);
    }
    g_autoptr(ClvWorld) world = world_named("a\001b\nc\xef\xbf\xbf"
                                            "d");
    check_svg(clv_test_read(write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.svg")),
              "a b c d");
    if (needs_program("xmllint"))
        run_command("xmllint --nonet --noout tree.svg");
}

static void test_dot(void)
{
    if (!needs_program("dot"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ClvWorld) world = world_named(names[i]);
        write_export((ClvExport){.world = world}, CLV_WRITES_TREE, "tree.dot");
        g_autoptr(json_t) graph = json_loads(run_command("dot -Tjson tree.dot"), 0, nullptr);
        const json_t *objects = json_object_get(graph, "objects");
        g_assert_cmpuint(json_array_size(objects), ==, 2 * world->bsp->tree.n_nodes + 1);
        g_assert_cmpuint(json_array_size(json_object_get(graph, "edges")), ==,
                         2 * world->bsp->tree.n_nodes);
        const json_t *drawn = json_object_get(json_array_get(objects, 0), "_ldraw_");
        const json_t *last = json_array_get(drawn, json_array_size(drawn) - 1);
        g_assert_cmpstr(json_string_value(json_object_get(last, "text")), ==, names[i]);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/text/header", test_header);
    g_test_add_func("/text/json", test_json);
    g_test_add_func("/text/svg", test_svg);
    g_test_add_func("/text/dot", test_dot);
    return g_test_run();
}
