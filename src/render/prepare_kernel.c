/* Sets a shader up for a face. Everything comes from the face's plane and its texture map, never
 * from a fragment's corners, so the fragments of a face meet without a seam. */
#include "base/simd_four.h"
#include "render/kernels.h"
#include "render/lighting.h"

/* A value at the first pixel, and its steps across and down. */
typedef double Triple __attribute__((vector_size(32), aligned(8)));

/* The point of a plane that each pixel sees is position / q, from the camera. */
typedef struct {
    Triple position[3], q;
} Sight;

#define DOT(vector, triples)                                                                       \
    ((vector).x * (triples)[0] + (vector).y * (triples)[1] + (vector).z * (triples)[2])

CLV_INLINE void look_at(const ClvPass *pass, ClvPlane plane, Sight *sight)
{
    const ClvView *view = &pass->view;
    for (int axis = 0; axis < 3; axis++)
        sight->position[axis] = *(const Triple *)pass->rays[axis];
    const double offset = -clv_plane_distance(plane, view->position);
    const Triple along = DOT(plane.normal, sight->position);
    if (!view->ortho) {
        sight->q = along * (1 / offset);
        return;
    }
    sight->q = (Triple){1};
    const Triple depth = (offset * sight->q - along) * (1 / clv_dot(plane.normal, view->forward));
    for (int axis = 0; axis < 3; axis++)
        sight->position[axis] += view->forward.at[axis] * depth;
}

/* (along · point + constant) / w */
CLV_INLINE ClvGradient gradient_of(const Sight *sight, ClvVec3 along, double constant)
{
    const ClvFour values =
        __builtin_convertvector(DOT(along, sight->position) + constant * sight->q, ClvFour);
    ClvGradient gradient;
    memcpy(&gradient, &values, sizeof gradient);
    return gradient;
}

/* clv_view_nearness() across the screen, in the pass's steps. */
CLV_INLINE ClvGradient nearness_of(const ClvPass *pass, const Sight *sight)
{
    const ClvView *view = &pass->view;
    const double scale =
        (double)pass->depth_steps / (view->far - view->near) * (view->ortho ? 1 : view->near);
    return gradient_of(sight, clv_scale(view->depth.along, -scale), view->far * scale);
}

CLV_INLINE void mix_in(ClvShader *shader, uint32_t color)
{
    const float share = (float)(color >> 24) / 255;
    for (int channel = 0; channel < 3; channel++) {
        const float value = (float)(color >> (16 - 8 * channel) & 255);
        shader->multiply[channel] *= 1 - share;
        shader->add[channel] += (value - shader->add[channel]) * share;
    }
    shader->modulate = true;
}

CLV_INLINE void prepare_lighting(const ClvPass *pass, uint32_t index, ClvShader *shader)
{
    const ClvWorld *world = pass->world;
    const ClvFace *face = &world->surfaces.faces.at[index];
    const bool from_behind = clv_eye_side(pass->view.eye, shader->plane) < 0;
    if (from_behind)
        shader->plane = clv_plane_flip(shader->plane);
    shader->ambient = face->brightness * (float)clv_fixed_shade(shader->plane.normal);
    shader->modulate = true;
    if (world->light_starts.count > 0) {
        shader->lights = world->face_lights.at + world->light_starts.at[index];
        shader->n_lights = world->light_starts.at[index + 1] - world->light_starts.at[index];
    }
    if (from_behind && face->tinted_back)
        mix_in(shader, CLV_BACK_TINT);
}

void clv_prepare_face(const ClvPass *pass, uint32_t face, uint32_t fragment, ClvVec3 anchor,
                      ClvShader *shader)
{
    const ClvRenderOptions *options = pass->options;
    const ClvFace *source = &pass->world->surfaces.faces.at[face];
    const ClvMaterial *material = clv_world_material(pass->world, source);
    shader->plane = pass->world->surfaces.polygons.list.at[face].plane;
    shader->mipmaps = material->texture ? clv_texture_mipmaps(material->texture) : nullptr;
    shader->nearest = options->filter == CLV_FILTER_NEAREST;
    shader->cutout =
        material->finish == CLV_FINISH_CUTOUT && shader->mipmaps && shader->mipmaps->has_holes;
    shader->sky = material->finish == CLV_FINISH_SKY;
    shader->blend = material->finish == CLV_FINISH_GLASS;
    shader->modulate = !shader->mipmaps || !clv_equal(material->color, clv_vec3(1, 1, 1));
    shader->opacity = (float)material->opacity;
    shader->ambient = 1;
    shader->n_lights = 0;
    for (int channel = 0; channel < 3; channel++) {
        shader->multiply[channel] = (float)material->color.at[channel];
        shader->add[channel] = 0;
    }
    shader->depth = pass->mask == CLV_MASK_DEPTH            ? CLV_DEPTH_TEST
                    : pass->records_depth && !shader->blend ? CLV_DEPTH_RECORD
                                                            : CLV_DEPTH_UNUSED;

    Sight sight;
    look_at(pass, pass->world->surfaces.polygons.list.at[face].plane, &sight);
    shader->q = (ClvGradient){(float)sight.q[0], (float)sight.q[1], (float)sight.q[2], 0};
    if (shader->mipmaps) {
        /* Whole repeats are taken off in doubles, which leaves the floats for the fraction. */
        const ClvVec2 at_eye = clv_uv_at(&source->uv, pass->view.position);
        const ClvVec2 at_anchor = clv_uv_at(&source->uv, anchor);
        shader->u = gradient_of(&sight, source->uv.u, at_eye.x - floor(at_anchor.x));
        shader->v = gradient_of(&sight, source->uv.v, at_eye.y - floor(at_anchor.y));
    }
    if (shader->depth != CLV_DEPTH_UNUSED)
        shader->nearness = nearness_of(pass, &sight);
    if (options->shading == CLV_SHADING_LIT && !shader->sky)
        prepare_lighting(pass, face, shader);
    for (int axis = 0; axis < 3 && (shader->n_lights > 0 || shader->sky); axis++)
        shader->position[axis] = gradient_of(&sight, clv_axis(axis), 0);

    const uint32_t tint = options->tint ? options->tint(face, fragment, options->tint_data) : 0;
    if (tint >> 24)
        mix_in(shader, tint);
}

void clv_prepare_sheet(const ClvPass *pass, ClvPlane plane, ClvInk ink, ClvShader *shader)
{
    Sight sight;
    look_at(pass, plane, &sight);
    const float opacity = (float)(ink.color >> 24) / 255;
    *shader = (ClvShader){
        .nearness = nearness_of(pass, &sight),
        .blend = true,
        .depth = ink.dimming < 1 ? CLV_DEPTH_OVERLAY : CLV_DEPTH_UNUSED,
        .ambient = 1,
        .opacity = opacity,
        .hidden_opacity = opacity * ink.dimming,
    };
    mix_in(shader, ink.color | 0xff000000);
}
