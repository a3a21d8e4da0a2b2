/* The template follows the sources, and every catalogue translates all of it. */
#include "shell.h"

#define SOURCE "'" CLV_TEST_SOURCE "'"

static void assert_no_difference(ClvTestRun diff)
{
    if (diff.status != 0)
        g_error("Run build-aux/update-pot, and translate what is new:\n%s%s", diff.out, diff.err);
}

/* Moving a string changes its place in the template, which matters to no one. */
static void test_template(void)
{
    clv_shell_output("cp -R %s/{build-aux,data,po,src,ui} .\n"
                     "chmod -R u+w .\n"
                     "cp -R po kept\n"
                     "build-aux/update-pot\n"
                     "for folder in kept po; do\n"
                     "    msgcat --sort-output --no-location $folder/cleave.pot -o $folder/sorted\n"
                     "done",
                     SOURCE);
    assert_no_difference(clv_shell("diff -u {kept,po}/POTFILES"));
    assert_no_difference(clv_shell("diff -u {kept,po}/sorted"));
}

static void test_catalogue(const void *language)
{
    clv_shell_output("cp %s/po/%s.po catalogue.po\n"
                     "cp %s/po/cleave.pot .\n"
                     "grep -x %s %s/po/LINGUAS",
                     SOURCE, (const char *)language, SOURCE, (const char *)language, SOURCE);
    const ClvTestRun check = clv_shell("msgfmt --check catalogue.po");
    g_assert_cmpstr(check.err, ==, "");
    g_assert_cmpint(check.status, ==, 0);
    /* The first also refuses fuzzy and untranslated entries. */
    assert_no_difference(clv_shell("msgcmp catalogue.po cleave.pot"));
    assert_no_difference(clv_shell("msgcmp --use-untranslated cleave.pot catalogue.po"));
    g_assert_cmpstr(clv_shell_output("msgattrib --only-obsolete catalogue.po"), ==, "");
    /* msgcmp looks only at the first form of a plural. */
    g_assert_cmpstr(
        clv_shell_output("msgcat --no-wrap catalogue.po | sed -n '/^msgstr.*] \"\"$/p'"), ==, "");
}

static ClvTestRun build_in_russian(int walls, const char *options)
{
    g_autoptr(GString) model = g_string_new(nullptr);
    for (int x = 0; x < walls; x++)
        g_string_append_printf(model, "v %d 0 0\nv %d 0.5 0\nv %d 0 0.5\nf -3 -2 -1\n", x, x, x);
    clv_test_write("walls.obj", model->str);
    return clv_shell("LOCPATH=$PWD LC_ALL=ru_RU.UTF-8 cleave-cli build walls.obj %s", options);
}

static void test_russian(void)
{
    if (clv_shell("localedef -i ru_RU -f UTF-8 ./ru_RU.UTF-8").status != 0) {
        g_test_skip("The source of the locale ru_RU is not installed");
        return;
    }
    clv_assert_contains(build_in_russian(2, "").out, " 2  грани\n");
    clv_assert_contains(build_in_russian(11, "").out, " 11  граней\n");
    clv_assert_contains(build_in_russian(21, "").out, " 21  грань\n");

    /* What programs read is the same in every language. */
    g_autoptr(json_t) report = json_loads(build_in_russian(1, "--json").out, 0, nullptr);
    g_assert_nonnull(report);
    clv_assert_near(clv_test_number(report, "area"), 0.125, 0);
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/words/template", test_template);
    g_test_add_func("/words/russian", test_russian);
    g_autoptr(GDir) folder = g_dir_open(CLV_TEST_SOURCE "/po", 0, nullptr);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".po"))
            continue;
        char *language = g_strndup(name, strlen(name) - strlen(".po"));
        g_autofree char *path = g_strconcat("/words/catalogue/", language, nullptr);
        g_test_add_data_func_full(path, language, test_catalogue, g_free);
    }
    return g_test_run();
}
