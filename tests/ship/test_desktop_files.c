/* What Cleave tells the desktop, judged by the desktop's own tools. */
#include "shell.h"

#define BUILT(extension) "'" CLV_TEST_BUILD "/data/" CLV_APP_ID extension "'"
#define SAMPLE "'" CLV_TEST_SOURCE "/data/samples/two-rooms.cleave'"

static void test_entry(void)
{
    g_assert_cmpstr(clv_shell_output("desktop-file-validate %s", BUILT(".desktop")), ==, "");
}

static void test_metainfo(void)
{
    /* The project has no home page, which newer validators miss. */
    const ClvTestRun run = clv_shell("appstreamcli validate --no-net %s", BUILT(".metainfo.xml"));
    if (run.status != 0)
        clv_assert_contains(run.out, "url-homepage-missing");
    if (g_regex_match_simple("^[EW]: (?!.*url-homepage-missing)", run.out, G_REGEX_MULTILINE, 0))
        g_error("%s", run.out);
    clv_assert_contains(clv_shell_output("cat %s", BUILT(".metainfo.xml")),
                        "<release version=\"" CLV_VERSION "\"");
}

static const char *type_of(const char *name)
{
    return clv_shell_output("gio info -a standard::content-type %s | sed -n 's/.*type: //p'", name);
}

static void test_mime_type(void)
{
    clv_test_write("other.json", "{\"format\": \"other\"}");
    clv_test_write("mine.wad", "PWAD");
    const char *wad = type_of("mine.wad"), *json = type_of("other.json");
    clv_shell_output("mkdir -p .local/share/{applications,mime/packages}\n"
                     "cp %s .local/share/mime/packages\n"
                     "update-mime-database .local/share/mime\n"
                     "sed '/^TryExec/d; s/^Exec=.*/Exec=cleave %%F/' %s"
                     " >.local/share/applications/" CLV_APP_ID ".desktop\n"
                     "update-desktop-database .local/share/applications\n"
                     "cp %s rooms.cleave\n"
                     "cp rooms.cleave unnamed",
                     BUILT(".xml"), BUILT(".desktop"), SAMPLE);
    g_assert_cmpstr(type_of("rooms.cleave"), ==, "application/x-cleave-scene\n");
    g_assert_cmpstr(type_of("unnamed"), ==, "application/x-cleave-scene\n");
    g_assert_cmpstr(type_of("mine.wad"), ==, wad);
    g_assert_cmpstr(type_of("other.json"), ==, json);
    clv_assert_contains(clv_shell_output("gio mime application/x-cleave-scene"), CLV_APP_ID);
    clv_assert_contains(clv_shell_output("gio mime application/x-doom-wad"), CLV_APP_ID);
}

/* The page must name each word that the pattern finds in the help. */
static void check_page(const char *program, const char *help, const char *pattern)
{
    const ClvTestRun page = clv_shell("sed 's/\\\\-/-/g' '%s/data/%s.1' | tee page\n"
                                      "groff -man -ww -z page",
                                      CLV_TEST_SOURCE, program);
    g_assert_cmpint(page.status, ==, 0);
    g_assert_cmpstr(page.err, ==, "");
    g_auto(GStrv) words =
        g_strsplit(clv_shell_output("%s %s | grep -oP '%s'", program, help, pattern), "\n", -1);
    for (char **word = words; **word; word++) {
        g_autofree char *whole = g_strdup_printf("(?<![-a-z])%s(?![-a-z])|B%s\\b", *word, *word);
        if (!g_regex_match_simple(whole, page.out, 0, 0))
            g_error("%s.1 does not mention %s", program, *word);
    }
}

static void test_man_pages(void)
{
    const char *option = "(?<= )--(?!help-)[-a-z]+", *command = "(?<=^  )[a-z]+";
    check_page("cleave", "--help", option);
    check_page("cleave-cli", "--help", command);
    g_auto(GStrv) commands =
        g_strsplit(clv_shell_output("cleave-cli --help | grep -oP '%s'", command), "\n", -1);
    for (char **name = commands; **name; name++) {
        g_autofree char *help = g_strconcat(*name, " --help", nullptr);
        check_page("cleave-cli", help, option);
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/desktop/entry", test_entry);
    g_test_add_func("/desktop/metainfo", test_metainfo);
    g_test_add_func("/desktop/mime-type", test_mime_type);
    g_test_add_func("/desktop/man-pages", test_man_pages);
    return g_test_run();
}
