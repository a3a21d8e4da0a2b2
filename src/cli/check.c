#include "cli/cli.h"

#include "io/json.h"

static void report_json(GString *json, const ClvProblems *problems, bool valid)
{
    clv_json_key(json, "valid_tree");
    g_string_append(json, valid ? "true" : "false");
    clv_json_key(json, "problems");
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

static void report_text(GString *text, const ClvProblems *problems)
{
    CLV_EACH(problem, problems) {
        g_string_append(text, problem->message);
        if (problem->has_place)
            g_string_append_printf(text, " (%g; %g; %g)", problem->place.x + 0,
                                   problem->place.y + 0, problem->place.z + 0);
        g_string_append_c(text, '\n');
    }
    if (problems->count == 0)
        g_string_append_printf(text, "%s\n", _("No problems; the tree is valid."));
}

bool clv_cli_check(ClvCli *cli, GError **error)
{
    cli->lists_notes = true;
    if (!clv_cli_parse(cli, NULL, NULL, error) || !clv_cli_open(cli, error) ||
        !clv_cli_build_world(cli, error))
        return false;

    g_auto(ClvProblems) problems = {0};
    g_autoptr(GError) fault = NULL;
    clv_problems_append(&problems, &cli->opened.notes);
    clv_find_problems(cli->world, &cli->job, &problems);
    if (!clv_bsp_validate(cli->world->bsp, &fault))
        clv_problems_add(&problems, "tree", 0, NULL, "%s", fault->message);
    if (cli->json)
        report_json(cli->report, &problems, fault == NULL);
    else
        report_text(cli->report, &problems);

    g_autofree char *name = g_filename_display_name(cli->file);
    return problems.count == 0 ||
           clv_fail(
               error, CLV_ERROR_INVALID,
               ngettext("%s: %u problem: %s", "%s: %u problems; the first: %s", problems.count),
               name, problems.count, problems.at[0].message);
}
