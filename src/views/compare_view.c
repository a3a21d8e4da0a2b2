/* Every splitter and every index on this scene, as tables with bars that fill in row by row. */
#include "study/compare.h"
#include "views/controls.h"

constexpr int N_TABLES = 2;

static const ClvTable *const tables[N_TABLES] = {&clv_splitter_table, &clv_index_table};

typedef struct {
    ClvPanel panel;
    GtkWidget *grids[N_TABLES], *progress;
    ClvTableRow *rows[N_TABLES]; /* with room for the file's own tree */
    int counts[N_TABLES];        /* of the rows that are filled */
    ClvWorker *measurer;
    ClvComparison *comparison; /* null while the worker has it */
    int done;                  /* rows, through both tables */
} CompareView;

typedef struct {
    ClvComparison *comparison;
    int table, number;
    ClvTableRow row;
} Measuring;

static void *prepare_measuring(void *owner)
{
    CompareView *self = owner;
    const int table = self->done >= tables[0]->n_rows;
    const Measuring measuring = {
        g_steal_pointer(&self->comparison), table, self->done - table * tables[0]->n_rows, {}};
    return g_memdup2(&measuring, sizeof measuring);
}

static void run_measuring(void *work, ClvJob *job)
{
    Measuring *measuring = work;
    tables[measuring->table]->measure(measuring->comparison, measuring->number, job,
                                      &measuring->row, nullptr);
}

/* All share the axis of the deepest. */
static void draw_histogram(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    const ClvTableRow *row = data;
    const ClvTableRow *all = g_object_get_data(G_OBJECT(area), "rows");
    uint32_t depths = 1;
    for (int i = 0; i <= clv_splitter_table.n_rows; i++)
        depths = MAX(depths, all[i].n_bins * all[i].depths_per_bin);
    const double step = (double)width * row->depths_per_bin / depths;
    double most = 1;
    for (uint32_t i = 0; i < row->n_bins; i++)
        most = MAX(most, row->histogram[i]);
    for (uint32_t i = 0; i < row->n_bins; i++)
        cairo_rectangle(cr, step * i, height, step > 3 ? step - 1 : step,
                        -ceil(height * row->histogram[i] / most));
    clv_fill_and_stroke(cr, CLV_FRONT_COLOR | 0xff000000, 0, 0);
}

static void add_cells(GtkGrid *grid, const ClvTable *table, int number, ClvTableRow *row)
{
    gtk_grid_attach(grid, clv_title_new(_(row->title), nullptr, 170), 0, number + 1, 1, 1);
    if (row->failure) {
        gtk_grid_attach(grid, clv_label_new(row->failure, "dim-label"), 1, number + 1,
                        table->n_columns, 1);
        return;
    }
    for (int column = 0; column < table->n_columns; column++) {
        g_autofree char *text =
            isnan(row->values[column])
                ? g_strdup("—")
                : clv_column_format(&table->columns[column], row->values[column]);
        /* Translators: a row, a column and the figure there. */
        g_autofree char *name = g_strdup_printf(C_("table cell", "%s, %s: %s"), _(row->title),
                                                _(table->columns[column].title), text);
        GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "text", text,
                                      "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, nullptr);
        gtk_grid_attach(grid, clv_name(bar, name), column + 1, number + 1, 1, 1);
    }
    if (row->n_bins == 0)
        return;
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 4 * CLV_DEPTH_BINS,
                                   "content-height", 28, nullptr);
    g_autofree char *tip =
        g_strdup_printf(ngettext("Nodes by depth, %u level a bar",
                                 "Nodes by depth, %u levels a bar", row->depths_per_bin),
                        row->depths_per_bin);
    g_object_set_data(G_OBJECT(area), "rows", row - number);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_histogram, row, nullptr);
    gtk_grid_attach(grid, clv_describe(area, tip), table->n_columns + 1, number + 1, 1, 1);
}

/* Figures differ by factors of thousands, so a bar's length is its square root. */
static void scale_bars(GtkGrid *grid, const ClvTable *table, const ClvTableRow *rows, int count)
{
    for (int i = 0; i < count; i++)
        if (rows[i].n_bins > 0 && !rows[i].failure)
            gtk_widget_queue_draw(gtk_grid_get_child_at(grid, table->n_columns + 1, i + 1));
    for (int column = 0; column < table->n_columns; column++) {
        const int better = table->columns[column].better;
        double most = 1e-9, best = -HUGE_VAL;
        for (int i = 0; i < count; i++) {
            most = rows[i].failure ? most : fmax(most, rows[i].values[column]);
            best = rows[i].failure ? best : fmax(best, rows[i].values[column] * better);
        }
        for (int i = 0; i < count; i++) {
            if (rows[i].failure)
                continue;
            GtkWidget *bar = gtk_grid_get_child_at(grid, column + 1, i + 1);
            gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar),
                                          sqrt(fmax(rows[i].values[column], 0) / most));
            clv_set_style(bar, "best", better != 0 && rows[i].values[column] * better == best);
        }
    }
}

/* Takes over the row. */
static void add_row(CompareView *self, int table, ClvTableRow *row)
{
    const int number = self->counts[table]++;
    self->rows[table][number] = *row;
    *row = (ClvTableRow){};
    add_cells(GTK_GRID(self->grids[table]), tables[table], number, &self->rows[table][number]);
    scale_bars(GTK_GRID(self->grids[table]), tables[table], self->rows[table], number + 1);
}

static void finish_measuring(void *owner, void *work)
{
    CompareView *self = owner;
    Measuring *measuring = work;
    const int total = tables[0]->n_rows + tables[1]->n_rows;
    self->comparison = g_steal_pointer(&measuring->comparison);
    add_row(self, measuring->table, &measuring->row);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), (double)++self->done / total);
    gtk_widget_set_visible(self->progress, self->done < total);
    if (self->done < total)
        clv_worker_request(self->measurer);
}

static void free_measuring(void *work)
{
    Measuring *measuring = work;
    g_clear_pointer(&measuring->comparison, clv_comparison_free);
    clv_table_row_clear(&measuring->row);
    g_free(measuring);
}

static void clear(void *panel)
{
    CompareView *self = panel;
    clv_worker_free(self->measurer);
    g_clear_pointer(&self->comparison, clv_comparison_free);
    for (int table = 0; table < N_TABLES; table++) {
        for (int i = 0; i < self->counts[table]; i++)
            clv_table_row_clear(&self->rows[table][i]);
        g_free(self->rows[table]);
    }
}

static GtkWidget *make_grid(const ClvTable *table)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 5, nullptr);
    gtk_widget_add_css_class(grid, "comparison");
    gtk_grid_attach(GTK_GRID(grid), clv_label_new(_(table->title), "title-4"), 0, 0, 1, 1);
    for (int column = 0; column < table->n_columns + (table == &clv_splitter_table); column++)
        gtk_grid_attach(GTK_GRID(grid),
                        clv_title_new(column < table->n_columns ? _(table->columns[column].title)
                                                                : _("Nodes by depth"),
                                      "dim-label caption", -1),
                        column + 1, 0, 1, 1);
    return grid;
}

static void add_stored(CompareView *self, GtkWidget *box, const ClvStoredTree *stored)
{
    ClvTableRow row = {.title = clv_option_choice_name(CLV_OPTION_TREE, CLV_TREE_STORED).title};
    clv_measure_given_tree(&stored->tree, stored->cuts, &row);
    add_row(self, 0, &row);
    clv_add_to(box, clv_paragraph_new(
                        stored->family == CLV_STORED_DOOM
                            ? _("The file’s own tree is of the map as it was opened. Its fragments "
                                "are walls alone, while Cleave’s include floors and ceilings.")
                            : _("The file’s own tree is of the map as it was opened."),
                        "dim-label caption"));
}

GtkWidget *clv_compare_view_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(CompareView), 0, nullptr, clear};
    static const ClvWorkerKind measuring = {prepare_measuring, run_measuring, finish_measuring,
                                            free_measuring};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 18, "page");
    CompareView *self = clv_panel_attach(&kind, clv_scroller_new(box), workspace);
    g_object_set(clv_name(self->panel.widget, _("Comparison")), "hscrollbar-policy",
                 GTK_POLICY_AUTOMATIC, nullptr);
    self->progress = clv_add_to(box, g_object_new(GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "text",
                                                  _("Measuring…"), nullptr));
    clv_name(self->progress, _("Progress"));
    for (int table = 0; table < N_TABLES; table++) {
        self->grids[table] = clv_add_to(box, make_grid(tables[table]));
        self->rows[table] = g_new0(ClvTableRow, tables[table]->n_rows + 1);
    }
    clv_add_to(
        box, clv_paragraph_new(_("Frames and rays start from the eye as it is now; a slow index is "
                                 "given fewer rays. The best of each column is "
                                 "bold and green; bars grow with the square root of their figure."),
                               "dim-label caption"));
    if (workspace->filing.opened.stored)
        add_stored(self, box, workspace->filing.opened.stored);
    const ClvCamera camera = clv_options_for_render(&workspace->options, workspace->eye).camera;
    const ClvIndexSettings settings = clv_options_index(&workspace->options);
    self->comparison =
        clv_comparison_new(clv_document_world(workspace->document), &camera, &settings);
    self->measurer = clv_worker_new(&measuring, self);
    clv_worker_request(self->measurer);
    return self->panel.widget;
}
