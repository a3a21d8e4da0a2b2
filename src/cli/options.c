/* Reading the command line. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/limits.h"
#include "io/number.h"
#include "io/text.h"

#define EMPTY_CELLS ",;\" \t"

static const ClvName up_names[] = {{"y", nullptr}, {"z", nullptr}};

bool clv_cli_choose(const char *option, const char *text, const ClvName *names, int count,
                    int *value, GError **error)
{
    if (!text)
        return true;
    *value = clv_name_find(names, count, text);
    g_autoptr(GString) choices = g_string_new(nullptr);
    for (int i = 0; i < count; i++)
        g_string_append_printf(choices, " %s", names[i].name);
    return *value >= 0 || clv_cli_misuse(error, _("--%s takes one of:%s"), option, choices->str);
}

bool clv_cli_number(const char *option, const char *text, double min, double max, double *value,
                    GError **error)
{
    return !text || (clv_cli_parse_list(text, value, 1) && *value >= min && *value <= max) ||
           clv_cli_misuse(error, _("--%s takes a number from %g to %g"), option, min, max);
}

bool clv_cli_whole(const char *option, const char *text, int min, int max, int *value,
                   GError **error)
{
    gint64 number = *value;
    if (text && !g_ascii_string_to_signed(text, 10, min, max, &number, nullptr))
        return clv_cli_misuse(error, _("--%s takes a whole number from %d to %d"), option, min,
                              max);
    *value = (int)number;
    return true;
}

static bool parse_cell(const char **cursor, double *value)
{
    *cursor += strspn(*cursor, " \t");
    const bool quoted = **cursor == '"';
    *cursor += quoted;
    if (!clv_parse_number(cursor, value) || fabs(*value) > 1000 * CLV_MAX_COORDINATE ||
        (quoted && **cursor != '"'))
        return false;
    *cursor += quoted;
    return true;
}

/* Commas, semicolons or blanks part the numbers. Only one kind may, or 1,5;2,5 would be four. */
static bool parse_list_at(const char **cursor, double *values, int count)
{
    char kind = '\0';
    for (int i = 0; i < count; i++) {
        if (!parse_cell(cursor, &values[i]))
            return false;
        const size_t blanks = strspn(*cursor, " \t");
        *cursor += blanks;
        if (i + 1 == count)
            break;
        const bool marked = **cursor == ',' || **cursor == ';';
        const char mark = (char)(marked ? *(*cursor)++ : ' ');
        /* Two tabs in a row hold an empty cell. */
        if ((!marked && (blanks == 0 || memmem(*cursor - blanks, blanks, "\t\t", 2))) ||
            (kind && mark != kind))
            return false;
        kind = mark;
    }
    return true;
}

bool clv_cli_parse_list(const char *text, double *values, int count)
{
    return parse_list_at(&text, values, count) && *text == '\0';
}

/* A spreadsheet's #DIV/0! or #N/A looks like a comment, and skipping it would shift the results. */
static bool is_failed_formula(const char *text)
{
    const size_t length = *text == '#' ? strspn(text, "#/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    return length > 1 &&
           (text[length] == '!' || text[length] == '?' || g_str_has_prefix(text, "#N/A"));
}

/* Whether the line names the form's columns, in its order. */
static bool is_heading(const char *line, const char *form)
{
    for (; *form; form++) {
        line += strspn(line, EMPTY_CELLS);
        if (*form != ',' && g_ascii_tolower(*line++) != g_ascii_tolower(*form))
            return false;
    }
    return strchr("\r\n", line[strspn(line, EMPTY_CELLS)]);
}

bool clv_cli_read_lists(const char *path, int count, const char *form, ClvNumbers *numbers,
                        GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) bytes = clv_file_read(path, error);
    ClvLines lines = {name, bytes ? clv_text_of(bytes, name, error) : nullptr, 0};
    if (!lines.next)
        return false;
    while (clv_lines_advance(&lines)) {
        if ((!clv_lines_has_word(&lines) && !is_failed_formula(lines.next)) ||
            (numbers->count == 0 && is_heading(lines.next, form)) ||
            strchr("\r\n", lines.next[strspn(lines.next, EMPTY_CELLS)]))
            continue;
        const char *start = lines.next;
        const bool parsed = parse_list_at(&lines.next, clv_array_extend(numbers, count), count);
        lines.next += strspn(lines.next, EMPTY_CELLS);
        if (parsed && !clv_lines_has_word(&lines))
            continue;
        g_autofree char *found = g_utf8_make_valid(start, (gssize)MIN(strcspn(start, "\r\n"), 80));
        return clv_lines_fail(&lines, error, _("expected %s, with decimal points, but found “%s”"),
                              form, found);
    }
    return numbers->count > 0 ||
           clv_fail(error, CLV_ERROR_INVALID, _("%s: the file is empty"), name);
}

static void adopt_strings(ClvCli *cli, const GOptionEntry *entries)
{
    for (; entries && entries->long_name; entries++) {
        const bool list = entries->arg == G_OPTION_ARG_FILENAME_ARRAY;
        if (list || entries->arg == G_OPTION_ARG_STRING || entries->arg == G_OPTION_ARG_FILENAME)
            g_ptr_array_add(cli->owned, *(void **)entries->arg_data);
        for (char **item = list ? *(char ***)entries->arg_data : nullptr; item && *item; item++)
            g_ptr_array_add(cli->owned, *item);
    }
}

static bool choose_splitter(ClvCli *cli, const char *text, GError **error)
{
    ClvName names[CLV_N_SPLITTERS];
    for (int i = 0; i < CLV_N_SPLITTERS; i++)
        names[i].name = clv_splitters[i].name;
    return clv_cli_choose("splitter", text, names, CLV_N_SPLITTERS, &cli->splitter, error);
}

bool clv_cli_parse(ClvCli *cli, const GOptionEntry *entries, const char *output_help,
                   GError **error)
{
    gboolean json = FALSE, walls_only = FALSE;
    const char *weights = nullptr, *candidates = nullptr;
    const char *threads = nullptr, *splitter = nullptr, *seed = nullptr, *up = nullptr,
               *scale = nullptr;
    ClvOpenOptions *options = &cli->open_options;
    const GOptionEntry output[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli->output, output_help, N_("OUT")},
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry common[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print one JSON object"), nullptr},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &threads, N_("Use this many threads"), "N"},
        {"splitter", 0, 0, G_OPTION_ARG_STRING, &splitter,
         N_("Choose planes by auto, first, random, fewest-splits or balanced"), N_("NAME")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("Shuffle the faces with this seed"), "N"},
        {"weights", 0, 0, G_OPTION_ARG_STRING, &weights, N_("Score planes with these weights"),
         N_("CUTS,IMBALANCE,COPLANAR")},
        {"candidates", 0, 0, G_OPTION_ARG_STRING, &candidates,
         N_("Score the planes of this many faces at each node"), "N"},
        {"walls-only", 0, 0, G_OPTION_ARG_NONE, &walls_only,
         N_("Build the 2D tree, in which only walls split"), nullptr},
        {"up", 0, 0, G_OPTION_ARG_STRING, &up, N_("The axis that is up in model files"), "y|z"},
        {"scale", 0, 0, G_OPTION_ARG_STRING, &scale, N_("Scale a model file by this factor"), "N"},
        {"map", 0, 0, G_OPTION_ARG_STRING, &options->map,
         N_("Open this map of a WAD or an archive"), N_("NAME")},
        {"resources", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->resources,
         N_("Take textures from this IWAD, archive or folder; repeatable"), N_("PATH")},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *program = g_strconcat("cleave-cli ", cli->arguments[0], nullptr);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(_("FILE"));
    g_option_context_set_summary(context, cli->summary);
    const GOptionEntry *const groups[] = {output_help ? output : nullptr, entries, common};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (groups[i])
            g_option_context_add_main_entries(context, groups[i], GETTEXT_PACKAGE);

    int count = (int)g_strv_length(cli->arguments), up_choice = -1;
    if (!g_option_context_parse(context, &count, &cli->arguments, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        adopt_strings(cli, groups[i]);
    /* The parser leaves "--" in place when a name after it looks like an option. */
    if (count != 2 && !(count == 3 && g_str_equal(cli->arguments[1], "--")))
        return clv_cli_misuse(error, _("“%s” takes one file"), cli->arguments[0]);
    cli->file = cli->arguments[count - 1];
    cli->json = json;
    cli->splitter = cli->seed = cli->candidates = -1;
    cli->walls_only = walls_only;
    cli->has_weights = weights != nullptr;
    if (weights && !(clv_cli_parse_list(weights, cli->weights, 3) &&
                     MIN(cli->weights[0], MIN(cli->weights[1], cli->weights[2])) >= 0 &&
                     MAX(cli->weights[0], MAX(cli->weights[1], cli->weights[2])) <= 1e6))
        return clv_cli_misuse(
            error, _("--weights takes three numbers from 0 to 1000000, with commas between"));
    if (!clv_cli_choose("up", up, up_names, G_N_ELEMENTS(up_names), &up_choice, error))
        return false;
    options->up = CLV_UP_Y + up_choice;
    return clv_cli_number("scale", scale, 1e-6, 1e6, &options->scale, error) &&
           clv_cli_whole("threads", threads, 1, CLV_MAX_THREADS, &cli->job.threads, error) &&
           clv_cli_whole("candidates", candidates, 1, CLV_MAX_CANDIDATES, &cli->candidates,
                         error) &&
           clv_cli_whole("seed", seed, 0, INT32_MAX, &cli->seed, error) &&
           choose_splitter(cli, splitter, error);
}
