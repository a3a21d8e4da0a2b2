/* What the commands of cleave-cli share: options, opening the file, and the report. */
#pragma once

#include "io/export.h"

/* The exit statuses. */
typedef enum {
    CLV_EXIT_DONE,
    CLV_EXIT_FAILED, /* bad input, or a failed check */
    CLV_EXIT_USAGE,
} ClvExit;

typedef struct {
    char **arguments; /* the command's name comes first */
    const char *summary;
    const char *file, *output;
    bool json;
    bool lists_notes;  /* the command reports the reader's notes itself */
    bool reads_stored; /* the command needs the file's own tree */
    ClvJob job;
    ClvOpenOptions open_options;
    int splitter, seed, candidates; /* −1 for the scene's own */
    bool walls_only, has_weights;
    double weights[3];
    ClvOpened opened;
    ClvWorld *world;
    double load_ms;
    GString *report;
    GPtrArray *owned; /* what the option parser allocated */
} ClvCli;

typedef struct {
    const char *name;
    const char *summary; /* for gettext */
    /* An error in the domain G_OPTION_ERROR is wrong usage. */
    bool (*run)(ClvCli *cli, GError **error);
} ClvCommand;

bool clv_cli_build(ClvCli *cli, GError **error);
bool clv_cli_check(ClvCli *cli, GError **error);
bool clv_cli_convert(ClvCli *cli, GError **error);
bool clv_cli_render(ClvCli *cli, GError **error);

/* Parses the command's own options and the common ones. `output_help` describes -o, or is null if
 * the command has none. Strings that the entries receive last as long as `cli`. */
bool clv_cli_parse(ClvCli *cli, const GOptionEntry *entries, const char *output_help,
                   GError **error);

#define clv_cli_misuse(error, ...)                                                                 \
    (g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, __VA_ARGS__), false)

/* These leave the value alone when `text` is null, as it is for an option that was not given. */
bool clv_cli_choose(const char *option, const char *text, const ClvName *names, int count,
                    int *value, GError **error);
bool clv_cli_number(const char *option, const char *text, double min, double max, double *value,
                    GError **error);
bool clv_cli_whole(const char *option, const char *text, int min, int max, int *value,
                   GError **error);

/* Reads `count` numbers with commas between them, and nothing else. */
bool clv_cli_parse_list(const char *text, double *values, int count);

/* Appends the numbers of each line of a file; `form` shows a line, for the error. */
typedef CLV_ARRAY(double) ClvNumbers;
bool clv_cli_read_lists(const char *path, int count, const char *form, ClvNumbers *numbers,
                        GError **error);

/* The writer for -o, which must not name the input unless both are scenes. */
const ClvWriter *clv_cli_find_writer(const ClvCli *cli, unsigned kinds, GError **error);

bool clv_cli_open(ClvCli *cli, GError **error);

/* Builds the world of the opened scene. */
bool clv_cli_build_world(ClvCli *cli, GError **error);

/* Prints problems to standard error. */
void clv_cli_warn(const ClvProblems *problems);

/* Adds a figure to the report: `key` with --json, and otherwise a line with `label`. */
void clv_cli_report(ClvCli *cli, const char *key, const char *label, double value);
