/* How a scene is being looked at. One table gives the window's actions, what it remembers, and
 * what a lesson saves. Every value is a double: a switch is 0 or 1, and a choice is its number. */
#pragma once

#include "render/render.h"

typedef enum {
    CLV_OPTION_SHADING,
    CLV_OPTION_FILTER,
    CLV_OPTION_VISIBILITY,
    CLV_OPTION_DEPTH_BITS,
    CLV_OPTION_CULL,
    CLV_OPTION_FRUSTUM_CULLING,
    CLV_OPTION_OCCLUSION_CULLING,
    CLV_OPTION_ORTHO,
    CLV_OPTION_ORTHO_HEIGHT,
    CLV_OPTION_FOV,
    CLV_OPTION_NEAR,
    CLV_OPTION_FAR,
    CLV_OPTION_WALK,
    CLV_OPTION_STOREY, /* the height range is in force */
    CLV_OPTION_LOW,
    CLV_OPTION_HIGH,
    CLV_OPTION_CUT_AWAY,
    CLV_OPTION_FLOORS,
    CLV_OPTION_GRID,
    CLV_OPTION_MARKERS,
    CLV_OPTION_SNAP_GRID,
    CLV_OPTION_SNAP_CORNERS,
    CLV_OPTION_SNAP_EDGES,
    CLV_OPTION_LIVE,
    CLV_OPTION_PAGE,
    CLV_OPTION_TREE,
    CLV_OPTION_INDEX_DEPTH,
    CLV_OPTION_LEAF_SIZE,
    CLV_OPTION_RESOLUTION,
    CLV_OPTION_DIAGRAM,
    CLV_OPTION_SLIVERS,
    CLV_OPTION_ISOLATE,
    CLV_OPTION_COLORING,
    CLV_OPTION_PARTITIONS,
    CLV_OPTION_PARTITION_DEPTH,
    CLV_OPTION_CELLS,
    CLV_OPTION_CELL_HEIGHT,
    CLV_OPTION_CUT_EDGES,
    CLV_OPTION_NAMES,
    CLV_OPTION_TIMELINE,
    CLV_OPTION_DISPLAY,
    CLV_OPTION_NORMALS,
    CLV_OPTION_FREEZE,
    CLV_OPTION_HEAT_MAP,
    CLV_N_OPTIONS,
} ClvOption;

/* The sidebar's. */
typedef enum {
    CLV_PAGE_TREE,
    CLV_PAGE_FRAME,
    CLV_PAGE_OBJECTS,
    CLV_PAGE_PAINT,
    CLV_PAGE_PROBLEMS,
    CLV_N_PAGES,
} ClvPage;

/* Which tree is inspected; an index is CLV_TREE_INDEX plus its ClvIndexType. */
enum {
    CLV_TREE_OURS,
    CLV_TREE_STORED,
    CLV_TREE_INDEX,
};

typedef enum {
    CLV_OPTION_OF_SCENE, /* goes back to its default with each file, and lessons save it */
    CLV_OPTION_OF_USER,  /* remembered between runs */
} ClvOptionScope;

typedef struct {
    const char *name;
    const char *title; /* for gettext */
    ClvOptionScope scope;
    double usual;
    int n_choices;          /* 0 unless it is a choice */
    const ClvName *choices; /* null where they come from another table */
    double min, max;        /* of a number; both 0 for a switch or a choice */
} ClvOptionKind;

extern const ClvOptionKind clv_options[CLV_N_OPTIONS];

typedef struct {
    double at[CLV_N_OPTIONS];
} ClvOptions;

static inline bool clv_option_is_number(ClvOption option)
{
    return clv_options[option].min < clv_options[option].max;
}

static inline bool clv_option_is_on(const ClvOptions *options, ClvOption option)
{
    return options->at[option] != 0;
}

static inline int clv_option_choice(const ClvOptions *options, ClvOption option)
{
    return (int)options->at[option];
}

ClvName clv_option_choice_name(ClvOption option, int choice);

/* The choice with that name, or −1. */
int clv_option_find_choice(ClvOption option, const char *name);

/* Whether the option makes any difference, given the others. */
bool clv_option_applies(const ClvOptions *options, ClvOption option);

void clv_options_reset(ClvOptions *options, ClvOptionScope scope);

/* A value as a word: "true", a choice's name, or a number. Parsing ignores what does not fit. */
char *clv_option_to_text(const ClvOptions *options, ClvOption option);
bool clv_option_parse(ClvOptions *options, const char *name, const char *text);

/* Those of the scene that differ from their defaults, as a lesson saves them; null if none does. */
char *clv_options_to_text(const ClvOptions *options);
void clv_options_parse(ClvOptions *options, const char *text);

/* Of the inspected index; of the default one when the inspected tree is not an index. */
ClvIndexSettings clv_options_index(const ClvOptions *options);

static inline bool clv_index_settings_equal(const ClvIndexSettings *a, const ClvIndexSettings *b)
{
    return a->type == b->type && a->depth == b->depth && a->leaf_size == b->leaf_size &&
           a->resolution == b->resolution;
}

/* The heights that the plan shows, which are infinite unless a storey is chosen. */
void clv_options_height_range(const ClvOptions *options, double *low, double *high);

/* The horizontal field of view in degrees, or 0 when orthographic. */
double clv_options_spread(const ClvOptions *options, double aspect);

ClvRenderOptions clv_options_for_render(const ClvOptions *options, ClvPose eye);
