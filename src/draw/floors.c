/* The faces that look upward, which fill the plan. They fade toward the paper, so that lines read
 * over any texture, and fade more where they are low or steep, so that relief shows. */
#include "draw/plan.h"

#include "tree/walk.h"

typedef struct {
    const ClvWorld *world;
    const ClvPalette *palette;
    const ClvTints *tints;
    bool textured;
    double low, high;
} Floors;

static Floors describe(const ClvWorld *world, const ClvPlanView *view, const ClvOptions *options,
                       const ClvTints *tints)
{
    Floors floors = {world, view->palette, tints, clv_option_is_on(options, CLV_OPTION_FLOORS), 0,
                     0};
    clv_options_height_range(options, &floors.low, &floors.high);
    return floors;
}

static uint32_t tint_floor(uint32_t face, uint32_t fragment, const void *data)
{
    const Floors *floors = data;
    const ClvPolygons *polygons = &floors->world->surfaces.polygons;
    const ClvBox bounds = floors->world->bsp->tree.bounds;
    const ClvVec3 normal = polygons->list.at[face].plane.normal;
    const double height = clv_winding_centre(clv_polygons_winding(polygons, face)).z;
    const double depth = (bounds.max.z - height) / MAX(clv_box_size(bounds).z, 1e-9);
    const double shade =
        CLAMP(1 - fabs(normal.z) + 0.4 * (normal.x - normal.y) * copysign(1, normal.z), 0, 1);

    const uint32_t tone = clv_mix_colors(floors->palette->floor, floors->palette->faint,
                                         0.6 * shade + 0.2 * (1 - depth));
    const double cover = floors->textured ? 0.3 + 0.12 * depth + 0.35 * shade : 1;
    const uint32_t mark = floors->tints ? clv_tints_color(face, fragment, floors->tints) : 0;
    const double marked = (mark >> 24) / 255.0, both = 1 - (1 - cover) * (1 - marked);
    return clv_with_alpha(clv_mix_colors(tone, mark, marked / both), both);
}

void clv_plan_render(const ClvWorld *world, const ClvPlanView *view, const ClvOptions *options,
                     const ClvTints *tints, const ClvOverlay *walls, int threads,
                     const ClvFrame *frame)
{
    const Floors floors = describe(world, view, options, tints);
    const ClvBox bounds = world->bsp->tree.bounds;
    const double top = clv_box_is_empty(bounds) ? 1 : bounds.max.z + clv_box_extent(bounds);
    ClvRenderOptions render =
        clv_render_options_default((ClvPose){clv_lift(view->centre, top), 90, -90});
    render.camera.ortho_height = view->height / view->scale;
    render.shading = CLV_SHADING_UNLIT;
    render.background = view->palette->paper & 0xffffff;
    render.low = floors.low;
    render.high = floors.high;
    render.overlay = walls;
    /* From far away, lines of full weight would run together. */
    render.line_scale = (double)frame->width / view->width *
                        CLAMP(sqrt(view->scale * clv_scene_guess_unit(world->scene) * 3), 0.4, 1);
    render.threads = threads;
    render.tint = tint_floor;
    render.tint_data = &floors;
    clv_render(world, &render, frame);
}

static uint32_t mean_color(const ClvMaterial *material)
{
    const ClvMipmaps *mipmaps =
        material->texture ? clv_texture_mipmaps(material->texture) : nullptr;
    const uint32_t texel =
        mipmaps ? clv_mip_texel(&mipmaps->levels[mipmaps->n_levels - 1], 0, 0) : UINT32_MAX;
    ClvVec3 color = material->color;
    for (int i = 0; i < 3; i++)
        color.at[i] *= (texel >> (16 - 8 * i) & 255) / 255.0;
    return clv_color_of(color);
}

typedef struct {
    cairo_t *cr;
    const ClvPlanView *view;
    Floors floors;
    ClvArena arena;
} Painter;

static void paint_floor(Painter *painter, uint32_t fragment)
{
    const ClvWorld *world = painter->floors.world;
    const ClvFace *face = clv_world_fragment_face(world, fragment);
    const double upward = clv_bsp_fragment_plane(world->bsp, fragment).normal.z;
    if ((face->two_sided ? fabs(upward) : upward) < 1e-6)
        return;
    clv_arena_reset(&painter->arena);
    ClvWinding winding = clv_bsp_winding(world->bsp, fragment);
    winding = clv_winding_clip(&painter->arena, winding,
                               (ClvPlane){clv_axis(2), painter->floors.high}, 0);
    winding = clv_winding_clip(&painter->arena, winding,
                               clv_plane_flip((ClvPlane){clv_axis(2), painter->floors.low}), 0);
    const uint32_t tint =
        tint_floor(world->bsp->fragments[fragment].face, fragment, &painter->floors);
    if (winding.count > 0)
        clv_draw_area(painter->cr, painter->view, winding,
                      clv_mix_colors(mean_color(clv_world_material(world, face)), tint,
                                     (tint >> 24) / 255.0) |
                          0xff000000);
}

void clv_draw_floors(cairo_t *cr, const ClvPlanView *view, const ClvWorld *world,
                     const ClvOptions *options, const ClvTints *tints)
{
    Painter painter = {cr, view, describe(world, view, options, tints), {}};
    CLV_AUTO_ARRAY ClvIndices fragments = {};
    clv_tree_order_fragments(&world->bsp->tree, (ClvEye){clv_axis(2), 0}, &fragments);
    CLV_EACH(fragment, &fragments)
        paint_floor(&painter, *fragment);
    clv_arena_clear(&painter.arena);

    g_auto(ClvOverlay) walls = {};
    clv_plan_walls(world, painter.floors.low, painter.floors.high, view->palette, &walls);
    clv_draw_overlay(cr, view, &walls);
}
