#include "study/options.h"

#include "base/limits.h"

#define FAR CLV_MAX_COORDINATE
#define SCENE CLV_OPTION_OF_SCENE
#define USER CLV_OPTION_OF_USER
#define CHOICE(names) .choices = (names), .n_choices = G_N_ELEMENTS(names)

static const ClvName depth_bits[] = {
    {"16", N_("16 Bits")}, {"24", N_("24 Bits")}, {"32", N_("32 Bits")}};

const ClvOptionKind clv_options[CLV_N_OPTIONS] = {
    [CLV_OPTION_SHADING] = {"shading", N_("Shading"), SCENE, CHOICE(clv_shading_names)},
    [CLV_OPTION_FILTER] = {"filter", N_("Texture Filter"), USER, CHOICE(clv_filter_names)},
    [CLV_OPTION_VISIBILITY] = {"visibility", N_("Visibility"), SCENE, CHOICE(clv_visibility_names)},
    [CLV_OPTION_DEPTH_BITS] = {"depth-bits", N_("Z-Buffer Depth"), SCENE, .usual = 1,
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
};

void clv_options_reset(ClvOptions *options, ClvOptionScope scope)
{
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++)
        if (clv_options[option].scope == scope)
            options->at[option] = clv_options[option].usual;
}

char *clv_option_to_text(const ClvOptions *options, ClvOption option)
{
    if (clv_options[option].choices)
        return g_strdup(clv_options[option].choices[clv_option_choice(options, option)].name);
    if (!clv_option_is_number(option))
        return g_strdup(clv_option_is_on(options, option) ? "true" : "false");
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", options->at[option]));
}

bool clv_option_parse(ClvOptions *options, const char *name, const char *text)
{
    static const ClvName switches[] = {{"false", NULL}, {"true", NULL}};
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        const ClvOptionKind *kind = &clv_options[option];
        if (!g_str_equal(kind->name, name))
            continue;
        char *end;
        const double number = g_ascii_strtod(text, &end);
        const int choice = kind->choices ? clv_name_find(kind->choices, kind->n_choices, text)
                                         : clv_name_find(switches, 2, text);
        if (clv_option_is_number(option) ? *end || !(number >= kind->min && number <= kind->max)
                                         : choice < 0)
            return false;
        options->at[option] = clv_option_is_number(option) ? number : choice;
        return true;
    }
    return false;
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
    if (clv_option_is_on(options, CLV_OPTION_CUT_AWAY))
        clv_options_height_range(options, &render.low, &render.high);
    return render;
}
