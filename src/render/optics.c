#include "render/optics.h"

#include "render/lighting.h"
#include "render/sample.h"

constexpr double MIRROR_REFLECTS = 0.88;
constexpr double GLASS_REFLECTS = 0.04; /* head on; Schlick's formula gives the rest */
constexpr double LEAST_WEIGHT = 1.0 / 512;
constexpr int MAX_PANES = 256;
/* In tolerances: how far from a face new rays start, and how far back they may go to get there. */
constexpr int CLEARANCE = 3;
constexpr int LONGEST_RETREAT = 64;

ClvPass clv_optics_pass(const ClvWorld *world, const ClvRenderOptions *options, int width,
                        int height)
{
    ClvPass pass = {.world = world, .options = options};
    clv_view_init(&pass.view, &options->camera, width, height, world->bsp->tree.bounds);
    return pass;
}

/* Faces at the very heights of the cut stay, as they do in the rasterizer. */
static ClvRay cut_away(const ClvPass *pass, ClvRay ray)
{
    if (pass->options->low == -HUGE_VAL && pass->options->high == HUGE_VAL)
        return ray;
    const double slack = pass->world->surfaces.tolerance / 16;
    const double low = (pass->options->low - slack - ray.origin.z) / ray.direction.z;
    const double high = (pass->options->high + slack - ray.origin.z) / ray.direction.z;
    ray.from = MAX(MIN(low, high), ray.from);
    ray.to = MIN(MAX(low, high), ray.to);
    return ray;
}

ClvPath clv_path_from_ray(const ClvPass *pass, ClvRay ray)
{
    return (ClvPath){.ray = cut_away(pass, ray), .weight = clv_vec3(1, 1, 1)};
}

ClvPath clv_path_from_pixel(const ClvPass *pass, ClvVec2 pixel)
{
    ClvPath path = clv_path_from_ray(pass, clv_view_ray(&pass->view, pixel));
    path.spread[0] = pass->view.across;
    path.spread[1] = pass->view.down;
    return path;
}

static ClvVec3 normal_of(const ClvPass *pass, uint32_t face)
{
    return pass->world->surfaces.polygons.list.at[face].plane.normal;
}

/* Hits whose t differ by no more than this are in one place, as the indexes see it. */
static double tie_of(const ClvPass *pass, const ClvRay *ray)
{
    return pass->world->surfaces.tolerance /
           fabs(ray->direction.at[clv_major_axis(ray->direction)]);
}

ClvFootprint clv_path_footprint(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit,
                                const ClvMipmaps *mipmaps)
{
    const ClvUvMap *map = &pass->world->surfaces.faces.at[hit.face].uv;
    const ClvVec3 normal = normal_of(pass, hit.face), direction = path->ray.direction;
    const ClvVec2 uv = clv_uv_at(map, clv_advance(path->ray.origin, direction, hit.t));
    const double per_approach = 1 / clv_dot(normal, direction);
    double squared = 0;
    for (int i = 0; i < 2; i++) {
        const ClvVec3 step = clv_advance(path->spread[i], direction,
                                         -clv_dot(normal, path->spread[i]) * per_approach);
        const ClvVec2 texels = {clv_dot(map->u, step) * mipmaps->levels[0].width,
                                clv_dot(map->v, step) * mipmaps->levels[0].height};
        squared = MAX(squared, clv_dot2(texels, texels));
    }
    const double widening = pass->view.ortho ? 1 : path->depth + hit.t;
    return (ClvFootprint){(float)(uv.x - floor(uv.x)), (float)(uv.y - floor(uv.y)),
                          (float)(squared * widening * widening)};
}

static bool is_hole(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit, ClvTexture *texture)
{
    const ClvMipmaps *mipmaps = clv_texture_mipmaps(texture);
    if (!mipmaps->has_holes)
        return false;
    const ClvFootprint at = clv_path_footprint(pass, path, hit, mipmaps);
    const int level = clv_mip_level(clv_floats(at.squared_span), mipmaps->n_levels)[0];
    return clv_sample(mipmaps, clv_ints(level), clv_floats(at.u), clv_floats(at.v),
                      pass->options->filter == CLV_FILTER_NEAREST)[0] >= 0;
}

bool clv_path_meets(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit)
{
    /* Both sides of a face cast shadows, or light would come in through the back of a wall. */
    if (!path->to_light && clv_is_culled(pass->world, pass->options->cull, hit.face,
                                         -clv_dot(normal_of(pass, hit.face), path->ray.direction)))
        return false;
    const ClvMaterial *material = clv_face_material(pass, hit.face);
    /* An earlier face in a pane's plane is behind it, unless it is the next pane along. */
    if (path->panes > 0 && hit.t <= path->pane.t + tie_of(pass, &path->ray) &&
        (material == clv_face_material(pass, path->pane.face) ||
         (hit.face > path->pane.face && material->finish == CLV_FINISH_GLASS)))
        return false;
    return material->finish != CLV_FINISH_CUTOUT || !material->texture ||
           !is_hole(pass, path, hit, material->texture);
}

ClvSpot clv_path_spot(const ClvPass *pass, const ClvPath *path, ClvFaceHit hit)
{
    const ClvRay *ray = &path->ray;
    const double approach = clv_dot(normal_of(pass, hit.face), ray->direction);
    ClvSpot spot = {
        .hit = hit,
        .material = clv_face_material(pass, hit.face),
        .point = clv_advance(ray->origin, ray->direction, hit.t),
        .normal = clv_scale(normal_of(pass, hit.face), approach > 0 ? -1 : 1),
        .from_behind = approach > 0,
    };
    /* The way that the ray came is known to be free. Along the normal alone, a point in a corner
     * could end up behind the other wall. */
    const double clearance = CLEARANCE * pass->world->surfaces.tolerance;
    const double retreat =
        MIN(hit.t, clearance / MAX(fabs(approach), clv_length(ray->direction) / LONGEST_RETREAT));
    spot.start = clv_advance(clv_advance(spot.point, ray->direction, -retreat), spot.normal,
                             clearance - retreat * fabs(approach));
    return spot;
}

static bool matters(ClvVec3 weight)
{
    return MAX(weight.x, MAX(weight.y, weight.z)) >= LEAST_WEIGHT;
}

static bool pass_pane(const ClvPass *pass, ClvPath *path, ClvFaceHit hit, ClvVec3 share)
{
    path->weight = clv_multiply(path->weight, share);
    path->ray.from = MAX(path->ray.from, hit.t - tie_of(pass, &path->ray));
    path->pane = hit;
    return ++path->panes < MAX_PANES && matters(path->weight);
}

static ClvVec3 mirrored(ClvVec3 direction, ClvVec3 normal)
{
    return clv_advance(direction, normal, -2 * clv_dot(direction, normal));
}

static ClvPath reflect(const ClvPass *pass, const ClvPath *path, const ClvSpot *spot, ClvVec3 share)
{
    const ClvRay ray = {spot->start, mirrored(path->ray.direction, spot->normal), 0, HUGE_VAL};
    return (ClvPath){
        .ray = cut_away(pass, ray),
        .spread = {mirrored(path->spread[0], spot->normal),
                   mirrored(path->spread[1], spot->normal)},
        .depth = path->depth + spot->hit.t,
        .weight = clv_multiply(path->weight, share),
        .sample = path->sample,
        .bounces = path->bounces + 1,
    };
}

int clv_path_scatter(const ClvPass *pass, const ClvPath *path, const ClvSpot *spot, double *own,
                     ClvPath next[2])
{
    const ClvMaterial *material = spot->material;
    const bool reflects =
        pass->options->shading == CLV_SHADING_LIT && path->bounces < CLV_MAX_BOUNCES;
    const ClvVec3 white = {{1, 1, 1}};
    int count = 0;
    *own = 1;
    if (material->finish == CLV_FINISH_MIRROR && reflects) {
        *own = 1 - MIRROR_REFLECTS;
        next[0] = reflect(pass, path, spot, clv_scale(material->color, MIRROR_REFLECTS));
        count = matters(next[0].weight);
    } else if (material->finish == CLV_FINISH_GLASS) {
        /* A pane is thin, so it bends no ray. */
        const double slant = 1 + clv_dot(spot->normal, clv_normalize(path->ray.direction));
        const double shine = reflects ? GLASS_REFLECTS + (1 - GLASS_REFLECTS) * pow(slant, 5) : 0;
        const double clear = 1 - material->opacity;
        *own = material->opacity;
        next[0] = *path;
        count = pass_pane(pass, &next[0], spot->hit, clv_scale(white, clear * (1 - shine)));
        next[count] = reflect(pass, path, spot, clv_scale(white, clear * shine));
        count += matters(next[count].weight);
    }
    return count;
}

const uint32_t *clv_spot_lights(const ClvPass *pass, const ClvSpot *spot, uint32_t *count)
{
    const ClvWorld *world = pass->world;
    *count = 0;
    if (world->light_starts.count == 0 || pass->options->shading != CLV_SHADING_LIT ||
        spot->material->finish == CLV_FINISH_SKY)
        return nullptr;
    const uint32_t *run = world->light_starts.at + spot->hit.face;
    *count = run[1] - run[0];
    return world->face_lights.at + run[0];
}

bool clv_path_to_light(const ClvPass *pass, const ClvPath *path, const ClvSpot *spot,
                       const ClvLight *light, ClvPath *shadow)
{
    const ClvVec3 toward = clv_sub(light->position, spot->point);
    const double squared = clv_dot(toward, toward), height = clv_dot(toward, spot->normal);
    const double tolerance = pass->world->surfaces.tolerance;
    if (squared >= light->range * light->range || height <= tolerance)
        return false;
    const double distance = sqrt(squared), fade = 1 - squared / (light->range * light->range);
    const float strength = CLV_LIGHT_FALLOFF((float)fade, (float)(height / distance));
    /* It stops short, so that a light on a wall is not shadowed by that wall. */
    *shadow = (ClvPath){
        .ray = {spot->start, clv_sub(light->position, spot->start), 0, 1 - tolerance / distance},
        .weight = clv_scale(light->color, light->intensity * (double)strength),
        .sample = path->sample,
        .to_light = true,
    };
    return matters(shadow->weight);
}

bool clv_path_transmit(const ClvPass *pass, ClvPath *shadow, ClvFaceHit hit)
{
    const ClvMaterial *material = clv_face_material(pass, hit.face);
    /* The more opaque the glass, the more it colours what is left. */
    const ClvVec3 tint = clv_lerp(clv_vec3(1, 1, 1), material->color, material->opacity);
    return material->finish == CLV_FINISH_GLASS &&
           pass_pane(pass, shadow, hit, clv_scale(tint, 1 - material->opacity));
}
