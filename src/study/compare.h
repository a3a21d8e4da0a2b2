/* Measures every splitter and every index on one world, a row at a time. The window and the
 * command line make their tables from the columns here. One thread at a time. */
#pragma once

#include "render/render.h"

constexpr int CLV_MAX_COLUMNS = 8;
constexpr int CLV_DEPTH_BINS = 32;

typedef struct ClvComparison ClvComparison;

typedef struct {
    const char *key;   /* in JSON */
    const char *title; /* for gettext */
    int decimals;      /* to show; −1 for a size in bytes */
    int better;        /* −1 if less is better, 1 if more is, and 0 if neither */
} ClvColumn;

typedef struct {
    const char *name, *title; /* the title is for gettext */
    char *failure;            /* why it has no values, or null */
    double values[CLV_MAX_COLUMNS];
    /* For a splitter, the nodes at each depth, with `depths_per_bin` depths in a bin. */
    double histogram[CLV_DEPTH_BINS];
    uint32_t n_bins, depths_per_bin;
} ClvTableRow;

typedef struct {
    const char *key, *title;
    const ClvColumn *columns;
    int n_columns, n_rows;
    /* `number` is a ClvSplitter or a ClvIndexType. It fails only when cancelled: a tree that
     * passes a limit or takes hopelessly long gives a row with a failure. */
    bool (*measure)(ClvComparison *comparison, int number, ClvJob *job, ClvTableRow *row,
                    GError **error);
} ClvTable;

extern const ClvTable clv_splitter_table, clv_index_table;

/* Frames and rays are the camera's, and each ray bounces once at random; null takes the start pose.
 * `settings`, which may be null, apply to the index of their type. */
ClvComparison *clv_comparison_new(ClvWorld *world, const ClvCamera *camera,
                                  const ClvIndexSettings *settings);
void clv_comparison_free(ClvComparison *comparison);

/* How long a build may take before it is given up. The default follows the world's own build. */
void clv_comparison_set_patience(ClvComparison *comparison, double ms);

/* Fills an empty row of the splitters' table for a tree that was built elsewhere. Times are NAN. */
void clv_measure_given_tree(const ClvTree *tree, uint32_t cuts, ClvTableRow *row);

/* For people, in their locale. */
char *clv_column_format(const ClvColumn *column, double value);

void clv_table_row_clear(ClvTableRow *row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvTableRow, clv_table_row_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvComparison, clv_comparison_free)
