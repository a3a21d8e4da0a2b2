#include "cli/rays.h"

#include "io/json.h"
#include "study/compare.h"

constexpr int NAME_WIDTH = 16;
constexpr int LEAST_WIDTH = 9;

static double rounded(double value, int decimals)
{
    return round(value * pow(10, decimals)) / pow(10, decimals);
}

static void put_row(GString *json, const ClvTable *table, const ClvTableRow *row)
{
    clv_json_next(json);
    g_string_append_c(json, '{');
    clv_json_put_string(json, "name", row->name);
    if (row->failure)
        clv_json_put_string(json, "error", row->failure);
    for (int i = 0; !row->failure && i < table->n_columns; i++)
        clv_json_put_number(json, table->columns[i].key, rounded(row->values[i], 6));
    if (row->n_bins > 0) {
        clv_json_put_number(json, "depths_per_bin", row->depths_per_bin);
        clv_json_put_numbers(json, "depth_histogram", row->histogram, row->n_bins);
    }
    g_string_append_c(json, '}');
}

/* printf() would pad by bytes, and a Chinese character takes two of a terminal's columns. */
static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_unichar_iswide(g_utf8_get_char(text)) ? 2 : 1;
    return width;
}

static void put_cell(GString *text, const char *cell, const ClvColumn *column)
{
    const int width = MAX(width_of(_(column->title)), LEAST_WIDTH);
    g_string_append_printf(text, "%*s%s", MAX(width - width_of(cell), 0) + 2, "", cell);
}

static void put_heading(GString *text, const ClvTable *table)
{
    g_string_append_printf(text, "%s%s\n%*s", text->len > 0 ? "\n" : "", _(table->title),
                           NAME_WIDTH, "");
    for (int i = 0; i < table->n_columns; i++)
        put_cell(text, _(table->columns[i].title), &table->columns[i]);
    g_string_append_c(text, '\n');
}

static void put_line(GString *text, const ClvTable *table, const ClvTableRow *row)
{
    g_string_append_printf(text, "%-*s", NAME_WIDTH, row->name);
    if (row->failure)
        g_string_append_printf(text, "  %s", row->failure);
    for (int i = 0; !row->failure && i < table->n_columns; i++) {
        g_autofree char *cell = clv_column_format(&table->columns[i], row->values[i]);
        put_cell(text, cell, &table->columns[i]);
    }
    g_string_append_c(text, '\n');
}

static bool put_table(ClvCli *cli, ClvComparison *comparison, const ClvTable *table, GError **error)
{
    if (cli->json) {
        clv_json_key(cli->report, table->key);
        g_string_append_c(cli->report, '[');
    } else {
        put_heading(cli->report, table);
    }
    bool going = true;
    for (int i = 0; going && i < table->n_rows; i++) {
        g_auto(ClvTableRow) row = {};
        going = table->measure(comparison, i, &cli->job, &row, error);
        if (going)
            (cli->json ? put_row : put_line)(cli->report, table, &row);
    }
    if (cli->json)
        g_string_append_c(cli->report, ']');
    return going;
}

bool clv_cli_compare(ClvCli *cli, GError **error)
{
    if (!clv_cli_parse(cli, nullptr, nullptr, error) || !clv_cli_open(cli, error) ||
        !clv_cli_build_world(cli, error))
        return false;
    g_autoptr(ClvComparison) comparison = clv_comparison_new(cli->world, nullptr, nullptr);
    return put_table(cli, comparison, &clv_splitter_table, error) &&
           put_table(cli, comparison, &clv_index_table, error);
}
