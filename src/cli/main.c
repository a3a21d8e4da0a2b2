#include "cli/rays.h"

#include <stdio.h>

static const ClvCommand commands[] = {
    {"build", N_("Build the tree, print its figures, and export it"), clv_cli_build},
    {"render", N_("Draw the scene to a PNG file, or time the drawing"), clv_cli_render},
    {"trace", N_("Find the nearest face along each ray of a file"), clv_cli_trace},
    {"compare", N_("Measure every splitter and every index on the scene"), clv_cli_compare},
    {"convert", N_("Write the scene in another format"), clv_cli_convert},
    {"check", N_("List the scene’s problems and validate its tree"), clv_cli_check},
};

static void print_usage(void (*print)(const char *format, ...))
{
    print("%s\n\n", _("Usage: cleave-cli COMMAND FILE [OPTION…]"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        print("  %-9s %s\n", commands[i].name, _(commands[i].summary));
    print("\n%s\n", _("“cleave-cli COMMAND --help” lists a command’s options."));
}

static ClvExit run(const ClvCommand *command, char **arguments)
{
    g_autoptr(GString) report = g_string_new(nullptr);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = nullptr;
    /* It keeps the scene and the world to the end, since the system frees them much sooner. */
    static ClvCli cli;
    cli = (ClvCli){
        .arguments = arguments, .summary = _(command->summary), .report = report, .owned = owned};
    const bool done = command->run(&cli, &error);
    /* JSON is UTF-8 in any locale, which g_print() would convert. */
    if (cli.json && (done || report->len > 0))
        printf("{%s}\n", report->str);
    else
        g_print("%s", report->str);
    if (fflush(stdout) != 0 && done)
        return CLV_EXIT_FAILED;
    if (done)
        return CLV_EXIT_DONE;
    g_printerr("cleave-cli: %s\n", error->message);
    return error->domain == G_OPTION_ERROR ? CLV_EXIT_USAGE : CLV_EXIT_FAILED;
}

int main(int argc, char **argv)
{
    clv_init();
    const char *word = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(word, commands[i].name))
            return run(&commands[i], argv + 1);
    if (g_str_equal(word, "--version")) {
        g_print("cleave-cli %s\n", CLV_VERSION);
        return CLV_EXIT_DONE;
    }
    if (g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "help")) {
        print_usage(g_print);
        return CLV_EXIT_DONE;
    }
    if (*word) {
        g_autofree char *shown = g_utf8_make_valid(word, -1);
        g_printerr(_("cleave-cli: there is no command “%s”\n"), shown);
    }
    print_usage(g_printerr);
    return CLV_EXIT_USAGE;
}
