#include "cli/cli.h"

#include "io/json.h"

typedef struct {
    ClvProblems problems;
    ClvProblems left_out; /* listed, but no fault of the file */
    bool valid_tree, valid_stored;
} Findings;

static void list_json(GString *json, const char *key, const ClvProblems *problems)
{
    clv_json_key(json, key);
    g_string_append_c(json, '[');
    CLV_EACH(problem, problems) {
        clv_json_next(json);
        g_string_append_c(json, '{');
        clv_json_put_string(json, "kind", problem->kind);
        clv_json_put_string(json, "message", problem->message);
        if (problem->object)
            clv_json_put_number(json, "object", problem->object);
        if (problem->has_place)
            clv_json_put_numbers(json, "place", problem->place.at, 3);
        g_string_append_c(json, '}');
    }
    g_string_append_c(json, ']');
}

static void report_json(ClvCli *cli, const Findings *findings)
{
    clv_json_key(cli->report, "valid_tree");
    g_string_append(cli->report, findings->valid_tree ? "true" : "false");
    if (cli->opened.stored) {
        clv_json_key(cli->report, "valid_stored_tree");
        g_string_append(cli->report, findings->valid_stored ? "true" : "false");
    }
    list_json(cli->report, "problems", &findings->problems);
    list_json(cli->report, "left_out", &findings->left_out);
}

static void list_text(GString *text, const ClvProblems *problems)
{
    CLV_EACH(problem, problems) {
        g_string_append(text, problem->message);
        if (problem->has_place)
            g_string_append_printf(text, " (%g; %g; %g)", problem->place.x + 0,
                                   problem->place.y + 0, problem->place.z + 0);
        g_string_append_c(text, '\n');
    }
}

static void report_text(GString *text, const Findings *findings)
{
    list_text(text, &findings->left_out);
    list_text(text, &findings->problems);
    if (findings->problems.count == 0)
        g_string_append_printf(text, "%s\n", _("No problems; the tree is valid."));
}

/* Someone who checks a game's map looks for its sectors and brushes, not for our objects. */
static void name_origin(const ClvOrigins *origins, ClvProblem *problem)
{
    g_autofree char *label = clv_origins_label(origins, problem->object, CLV_WHOLE_OBJECT);
    g_autofree char *message = problem->message;
    problem->message = label ? g_strdup_printf("%s: %s", label, message) : g_strdup(message);
}

static void find(ClvCli *cli, Findings *findings)
{
    ClvProblems *problems = &findings->problems;
    CLV_EACH(note, &cli->opened.notes)
        clv_problems_append(g_str_equal(note->kind, CLV_LEFT_OUT) ? &findings->left_out : problems,
                            &(ClvProblems){note, 1, 1});
    const uint32_t first = problems->count;
    clv_find_problems(cli->world, &cli->job, problems);
    for (uint32_t i = first; i < problems->count; i++)
        name_origin(cli->opened.origins, &problems->at[i]);

    g_autoptr(GError) fault = nullptr;
    findings->valid_tree = clv_bsp_validate(cli->world->bsp, &fault);
    if (fault)
        clv_problems_add(problems, "tree", 0, nullptr, "%s", fault->message);
    if (cli->opened.stored)
        findings->valid_stored = clv_stored_check(cli->opened.stored, &cli->job, problems);
}

bool clv_cli_check(ClvCli *cli, GError **error)
{
    cli->lists_notes = cli->reads_stored = true;
    if (!clv_cli_parse(cli, nullptr, nullptr, error) || !clv_cli_open(cli, error) ||
        !clv_cli_build_world(cli, error))
        return false;

    Findings findings = {};
    find(cli, &findings);
    if (cli->json)
        report_json(cli, &findings);
    else
        report_text(cli->report, &findings);
    clv_problems_clear(&findings.left_out);

    g_auto(ClvProblems) problems = findings.problems;
    g_autofree char *name = g_filename_display_name(cli->file);
    return problems.count == 0 ||
           clv_fail(
               error, CLV_ERROR_INVALID,
               ngettext("%s: %u problem: %s", "%s: %u problems; the first: %s", problems.count),
               name, problems.count, problems.at[0].message);
}
