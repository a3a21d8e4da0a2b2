#include "study/options.h"

#include "base/limits.h"
#include "study/display.h"
#include "study/timeline.h"

constexpr double FAR = CLV_MAX_COORDINATE;
#define SCENE CLV_OPTION_OF_SCENE
#define USER CLV_OPTION_OF_USER
#define CHOICE(names) .choices = (names), .n_choices = G_N_ELEMENTS(names)

static const ClvName depth_bits[] = {
    {"16", N_("16 Bits")}, {"24", N_("24 Bits")}, {"32", N_("32 Bits")}};

static const ClvName pages[CLV_N_PAGES] = {{"tree", N_("Tree")},
                                           {"frame", N_("Frame")},
                                           {"objects", N_("Objects")},
                                           {"paint", N_("Paint")},
                                           {"problems", N_("Problems")}};

const ClvOptionKind clv_options[CLV_N_OPTIONS] = {
    [CLV_OPTION_SHADING] = {"shading", N_("Shading"), SCENE, CHOICE(clv_shading_names)},
    [CLV_OPTION_FILTER] = {"filter", N_("Filter"), USER, CHOICE(clv_filter_names)},
    [CLV_OPTION_VISIBILITY] = {"visibility", N_("Visibility"), SCENE, CHOICE(clv_visibility_names)},
    [CLV_OPTION_DEPTH_BITS] = {"depth-bits", N_("Precision"), SCENE, .usual = 1,
                               CHOICE(depth_bits)},
    [CLV_OPTION_CULL] = {"cull", N_("Back Faces"), SCENE, CHOICE(clv_cull_names)},
    [CLV_OPTION_FRUSTUM_CULLING] = {"frustum-culling", N_("Frustum Culling"), SCENE, .usual = 1},
    [CLV_OPTION_OCCLUSION_CULLING] = {"occlusion-culling", N_("Occlusion Culling"), SCENE,
                                      .usual = 1},
    [CLV_OPTION_ORTHO] = {"ortho", N_("Orthographic"), SCENE, .usual = 0},
    [CLV_OPTION_ORTHO_HEIGHT] = {"ortho-height", N_("Picture Height"), SCENE, .usual = 512,
                                 .min = 1e-6, .max = FAR},
    [CLV_OPTION_FOV] = {"fov", N_("Field of View"), SCENE, .usual = 60, .min = 5, .max = 150},
    [CLV_OPTION_NEAR] = {"near", N_("Near Plane"), SCENE, .max = FAR},
    [CLV_OPTION_FAR] = {"far", N_("Far Plane"), SCENE, .max = FAR},
    [CLV_OPTION_WALK] = {"walk", N_("Walk"), SCENE, .usual = 0},
    [CLV_OPTION_STOREY] = {"storey", N_("Show One Storey"), SCENE, .usual = 0},
    [CLV_OPTION_LOW] = {"low", N_("From Height"), SCENE, .min = -FAR, .max = FAR},
    [CLV_OPTION_HIGH] = {"high", N_("To Height"), SCENE, .usual = 96, .min = -FAR, .max = FAR},
    [CLV_OPTION_CUT_AWAY] = {"cut-away", N_("Cut Away the Viewport"), SCENE, .usual = 0},
    [CLV_OPTION_FLOORS] = {"floors", N_("Textured Floors"), USER, .usual = 1},
    [CLV_OPTION_GRID] = {"grid", N_("Grid"), USER, .usual = 1},
    [CLV_OPTION_MARKERS] = {"markers", N_("Lights and Cameras"), USER, .usual = 1},
    [CLV_OPTION_SNAP_GRID] = {"snap-grid", N_("Snap to Grid"), USER, .usual = 1},
    [CLV_OPTION_SNAP_CORNERS] = {"snap-corners", N_("Snap to Corners"), USER, .usual = 1},
    [CLV_OPTION_SNAP_EDGES] = {"snap-edges", N_("Snap to Edges"), USER, .usual = 1},
    [CLV_OPTION_LIVE] = {"live", N_("Rebuild After Each Edit"), SCENE, .usual = 1},
    [CLV_OPTION_PAGE] = {"page", N_("Page"), SCENE, CHOICE(pages)},
    [CLV_OPTION_TREE] = {"tree", N_("Inspected Tree"), SCENE,
                         .n_choices = CLV_TREE_INDEX + CLV_N_INDEXES},
    [CLV_OPTION_INDEX_DEPTH] = {"index-depth", N_("Depth"), SCENE, .max = CLV_MAX_INDEX_DEPTH},
    [CLV_OPTION_LEAF_SIZE] = {"leaf-size", N_("Leaf Size"), SCENE, .max = CLV_MAX_LEAF_SIZE},
    [CLV_OPTION_RESOLUTION] = {"resolution", N_("Resolution"), SCENE,
                               .max = CLV_MAX_GRID_RESOLUTION},
    [CLV_OPTION_DIAGRAM] = {"diagram", N_("Diagram"), SCENE, .usual = 0},
    [CLV_OPTION_SLIVERS] = {"slivers", N_("Find Slivers"), SCENE, .usual = 0},
    [CLV_OPTION_ISOLATE] = {"isolate", N_("Isolate the Subtree"), SCENE, .usual = 0},
    [CLV_OPTION_COLORING] = {"color-by", N_("Colour"), SCENE, CHOICE(clv_coloring_names)},
    [CLV_OPTION_PARTITIONS] = {"partitions", N_("Partitions"), SCENE, .usual = 0},
    [CLV_OPTION_PARTITION_DEPTH] = {"partition-depth", N_("Down to Depth"), SCENE, .usual = 3,
                                    .max = 1e6},
    [CLV_OPTION_CELLS] = {"cells", N_("Cells in the Plan"), SCENE, .usual = 0},
    [CLV_OPTION_CELL_HEIGHT] = {"cell-height", N_("At Height"), SCENE, .usual = 48, .min = -FAR,
                                .max = FAR},
    [CLV_OPTION_CUT_EDGES] = {"cut-edges", N_("Cut Edges"), SCENE, .usual = 0},
    [CLV_OPTION_NAMES] = {"names", N_("Names and Drawing Order"), SCENE, .usual = 0},
    [CLV_OPTION_TIMELINE] = {"timeline", N_("Timeline"), SCENE, .n_choices = CLV_N_STORIES},
    [CLV_OPTION_DISPLAY] = {"view", N_("View"), SCENE, CHOICE(clv_display_names)},
    [CLV_OPTION_NORMALS] = {"normals", N_("Face Normals"), SCENE, .usual = 0},
    [CLV_OPTION_FREEZE] = {"freeze", N_("Freeze the Camera"), SCENE, .usual = 0},
    [CLV_OPTION_HEAT_MAP] = {"heat-map", N_("Cost of Each Traced Pixel"), SCENE, .usual = 0},
};

ClvName clv_option_choice_name(ClvOption option, int choice)
{
    static const ClvName trees[] = {{"cleave", N_("Cleave’s BSP Tree")},
                                    {"stored", N_("The File’s Own Tree")}};
    if (option == CLV_OPTION_TIMELINE)
        return clv_story_name(choice);
    if (option != CLV_OPTION_TREE)
        return clv_options[option].choices[choice];
    if (choice < CLV_TREE_INDEX)
        return trees[choice];
    return (ClvName){clv_indexes[choice - CLV_TREE_INDEX].name,
                     clv_indexes[choice - CLV_TREE_INDEX].title};
}

int clv_option_find_choice(ClvOption option, const char *name)
{
    int choice = clv_options[option].n_choices - 1;
    while (choice >= 0 && !g_str_equal(clv_option_choice_name(option, choice).name, name))
        choice--;
    return choice;
}

bool clv_option_applies(const ClvOptions *options, ClvOption option)
{
    const ClvVisibility method = clv_option_choice(options, CLV_OPTION_VISIBILITY);
    const bool is_index = clv_option_choice(options, CLV_OPTION_TREE) >= CLV_TREE_INDEX;
    const ClvIndexKind *index = &clv_indexes[clv_options_index(options).type];
    switch (option) {
    case CLV_OPTION_DEPTH_BITS:
        return method == CLV_VISIBILITY_ZBUFFER;
    case CLV_OPTION_OCCLUSION_CULLING:
        return method == CLV_VISIBILITY_BSP;
    case CLV_OPTION_FRUSTUM_CULLING:
        return method != CLV_VISIBILITY_RAYTRACE;
    case CLV_OPTION_HEAT_MAP:
        return method == CLV_VISIBILITY_RAYTRACE;
    case CLV_OPTION_FOV:
    case CLV_OPTION_ORTHO_HEIGHT:
        return clv_option_is_on(options, CLV_OPTION_ORTHO) == (option == CLV_OPTION_ORTHO_HEIGHT);
    case CLV_OPTION_INDEX_DEPTH:
        return is_index && index->depth > 0;
    case CLV_OPTION_LEAF_SIZE:
        return is_index && index->leaf_size > 0;
    case CLV_OPTION_RESOLUTION:
        return is_index && index->has_resolution;
    case CLV_OPTION_PARTITION_DEPTH:
        return clv_option_is_on(options, CLV_OPTION_PARTITIONS);
    case CLV_OPTION_CELL_HEIGHT:
        return clv_option_is_on(options, CLV_OPTION_CELLS);
    default:
        return true;
    }
}

void clv_options_reset(ClvOptions *options, ClvOptionScope scope)
{
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++)
        if (clv_options[option].scope == scope)
            options->at[option] = clv_options[option].usual;
}

char *clv_option_to_text(const ClvOptions *options, ClvOption option)
{
    if (clv_options[option].n_choices > 0)
        return g_strdup(clv_option_choice_name(option, clv_option_choice(options, option)).name);
    if (!clv_option_is_number(option))
        return g_strdup(clv_option_is_on(options, option) ? "true" : "false");
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", options->at[option]));
}

bool clv_option_parse(ClvOptions *options, const char *name, const char *text)
{
    static const ClvName switches[] = {{"false", nullptr}, {"true", nullptr}};
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        const ClvOptionKind *kind = &clv_options[option];
        if (!g_str_equal(kind->name, name))
            continue;
        char *end;
        const double number = g_ascii_strtod(text, &end);
        const int choice = kind->n_choices > 0 ? clv_option_find_choice(option, text)
                                               : clv_name_find(switches, 2, text);
        if (clv_option_is_number(option)
                ? *end || end == text || !(number >= kind->min && number <= kind->max)
                : choice < 0)
            return false;
        options->at[option] = clv_option_is_number(option) ? number : choice;
        return true;
    }
    return false;
}

char *clv_options_to_text(const ClvOptions *options)
{
    GString *text = g_string_new(nullptr);
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        g_autofree char *value = clv_option_to_text(options, option);
        if (clv_options[option].scope == SCENE && options->at[option] != clv_options[option].usual)
            g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "",
                                   clv_options[option].name, value);
    }
    return g_string_free(text, text->len == 0);
}

void clv_options_parse(ClvOptions *options, const char *text)
{
    ClvOptions parsed = *options;
    g_auto(GStrv) settings = g_strsplit(text ?: "", " ", -1);
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) halves = g_strsplit(*setting, "=", 2);
        if (g_strv_length(halves) == 2)
            clv_option_parse(&parsed, halves[0], halves[1]);
    }
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++)
        if (clv_options[option].scope == SCENE)
            options->at[option] = parsed.at[option];
}

ClvIndexSettings clv_options_index(const ClvOptions *options)
{
    return (ClvIndexSettings){
        .type = MAX(clv_option_choice(options, CLV_OPTION_TREE) - CLV_TREE_INDEX, 0),
        .depth = clv_option_choice(options, CLV_OPTION_INDEX_DEPTH),
        .leaf_size = clv_option_choice(options, CLV_OPTION_LEAF_SIZE),
        .resolution = clv_option_choice(options, CLV_OPTION_RESOLUTION),
    };
}

void clv_options_height_range(const ClvOptions *options, double *low, double *high)
{
    const bool storey = clv_option_is_on(options, CLV_OPTION_STOREY);
    *low = storey ? MIN(options->at[CLV_OPTION_LOW], options->at[CLV_OPTION_HIGH]) : -HUGE_VAL;
    *high = storey ? MAX(options->at[CLV_OPTION_LOW], options->at[CLV_OPTION_HIGH]) : HUGE_VAL;
}

double clv_options_spread(const ClvOptions *options, double aspect)
{
    if (clv_option_is_on(options, CLV_OPTION_ORTHO))
        return 0;
    return 2 * clv_degrees(atan(tan(clv_radians(options->at[CLV_OPTION_FOV] / 2)) * aspect));
}

ClvRenderOptions clv_options_for_render(const ClvOptions *options, ClvPose eye)
{
    ClvRenderOptions render = clv_render_options_default(eye);
    render.camera.fov = options->at[CLV_OPTION_FOV];
    render.camera.near = options->at[CLV_OPTION_NEAR];
    render.camera.far = options->at[CLV_OPTION_FAR];
    if (clv_option_is_on(options, CLV_OPTION_ORTHO))
        render.camera.ortho_height = options->at[CLV_OPTION_ORTHO_HEIGHT];
    render.shading = clv_option_choice(options, CLV_OPTION_SHADING);
    render.filter = clv_option_choice(options, CLV_OPTION_FILTER);
    render.visibility = clv_option_choice(options, CLV_OPTION_VISIBILITY);
    render.depth_bits = 16 + 8 * clv_option_choice(options, CLV_OPTION_DEPTH_BITS);
    render.cull = clv_option_choice(options, CLV_OPTION_CULL);
    render.frustum_culling = clv_option_is_on(options, CLV_OPTION_FRUSTUM_CULLING);
    render.occlusion_culling = clv_option_is_on(options, CLV_OPTION_OCCLUSION_CULLING);
    render.heat_map = clv_option_is_on(options, CLV_OPTION_HEAT_MAP);
    render.heat_index = clv_options_index(options);
    if (clv_option_is_on(options, CLV_OPTION_CUT_AWAY))
        clv_options_height_range(options, &render.low, &render.high);
    return render;
}
