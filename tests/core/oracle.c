#include "oracle.h"

typedef struct {
    const ClvWorld *world;
    const ClvRenderOptions *options;
    int width, height;
} Oracle;

typedef struct {
    double depth;
    uint32_t face;
} Hit;

typedef CLV_ARRAY(Hit) Hits;

static ClvRay ray_through(const Oracle *oracle, double x, double y)
{
    const ClvCamera *camera = &oracle->options->camera;
    const double yaw = clv_radians(camera->pose.yaw), pitch = clv_radians(camera->pose.pitch);
    const ClvVec3 ahead = clv_vec3(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch));
    const ClvVec3 right = clv_vec3(sin(yaw), -cos(yaw), 0), up = clv_cross(right, ahead);
    const bool ortho = camera->ortho_height > 0;
    const double size =
        (ortho ? camera->ortho_height : 2 * tan(clv_radians(camera->fov / 2))) / oracle->height;
    const ClvVec3 aside = clv_add(clv_scale(right, (x - oracle->width / 2.0) * size),
                                  clv_scale(up, (oracle->height / 2.0 - y) * size));
    const ClvVec3 eye = camera->pose.position;
    return (ClvRay){ortho ? clv_add(eye, aside) : eye, ortho ? ahead : clv_add(ahead, aside),
                    camera->near, camera->far};
}

static double depth_of(const ClvRay *ray, ClvPlane plane)
{
    return -clv_plane_distance(plane, ray->origin) / clv_dot(plane.normal, ray->direction);
}

static ClvVec3 point_on(const ClvRay *ray, ClvPlane plane)
{
    return clv_advance(ray->origin, ray->direction, depth_of(ray, plane));
}

static bool is_seen(const Oracle *oracle, const ClvRay *ray, uint32_t face, double depth)
{
    const ClvSurfaces *surfaces = &oracle->world->surfaces;
    const ClvVec3 normal = surfaces->polygons.list.at[face].plane.normal;
    const ClvCull winding_seen = clv_dot(normal, ray->direction) < 0 ? CLV_CULL_CCW : CLV_CULL_CW;
    const ClvVec3 point = clv_advance(ray->origin, ray->direction, depth);
    if (!(depth >= ray->from && depth <= ray->to) || point.z < oracle->options->low ||
        point.z > oracle->options->high ||
        (winding_seen == oracle->options->cull && !surfaces->faces.at[face].two_sided))
        return false;
    const ClvWinding winding = clv_polygons_winding(&surfaces->polygons, face);
    for (uint32_t i = 0, before = winding.count - 1; i < winding.count; before = i++) {
        const ClvVec3 turn =
            clv_cross(clv_sub(winding.points[before], point), clv_sub(winding.points[i], point));
        if (clv_dot(turn, normal) < 0)
            return false;
    }
    return true;
}

/* Farthest first; of coplanar faces the later comes last. */
static int compare_hits(const void *a, const void *b)
{
    const Hit *first = a, *second = b;
    return fabs(first->depth - second->depth) > 1e-7 ? CLV_COMPARE(second->depth, first->depth)
                                                     : CLV_COMPARE(first->face, second->face);
}

static void add_texel(const ClvMipLevel *level, double x, double y, double weight, double rgba[4])
{
    const uint32_t texel = clv_mip_texel(level, (int)(x - floor(x / level->width) * level->width),
                                         (int)(y - floor(y / level->height) * level->height));
    static const int shifts[4] = {16, 8, 0, 24};
    for (int channel = 0; channel < 4; channel++)
        rgba[channel] += weight * (texel >> shifts[channel] & 255);
}

/* OpenGL's rules for the nearest mipmap. */
static void sample(const Oracle *oracle, uint32_t index, ClvVec2 pixel, double rgba[4])
{
    const ClvFace *face = &oracle->world->surfaces.faces.at[index];
    const ClvPlane plane = oracle->world->surfaces.polygons.list.at[index].plane;
    const ClvMipmaps *mipmaps =
        clv_texture_mipmaps(clv_world_material(oracle->world, face)->texture);
    const double step = 1.0 / 16;
    ClvVec2 uvs[3];
    double span = 1;
    for (int i = 0; i < 3; i++) {
        const ClvRay ray =
            ray_through(oracle, pixel.x + step * (i == 1), pixel.y + step * (i == 2));
        uvs[i] = clv_uv_at(&face->uv, point_on(&ray, plane));
        span = MAX(span, hypot((uvs[i].x - uvs[0].x) * mipmaps->levels[0].width,
                               (uvs[i].y - uvs[0].y) * mipmaps->levels[0].height) /
                             step);
    }
    const ClvMipLevel *level = &mipmaps->levels[MIN(lround(log2(span)), mipmaps->n_levels - 1)];
    const double x = uvs[0].x * level->width, y = uvs[0].y * level->height;
    memset(rgba, 0, 4 * sizeof(double));
    if (oracle->options->filter == CLV_FILTER_NEAREST) {
        add_texel(level, floor(x), floor(y), 1, rgba);
        return;
    }
    for (int i = 0; i < 4; i++) {
        const double column = floor(x - 0.5) + (i & 1), row = floor(y - 0.5) + (i >> 1);
        add_texel(level, column, row, (1 - fabs(column + 0.5 - x)) * (1 - fabs(row + 0.5 - y)),
                  rgba);
    }
}

static ClvVec3 light_at(const ClvScene *scene, ClvVec3 point, ClvVec3 normal, double brightness)
{
    const double shade = 0.8 + clv_dot(normal, clv_vec3(0.06, -0.12, 0.16));
    ClvVec3 sum = clv_scale(clv_vec3(1, 1, 1), brightness * shade);
    CLV_EACH(object, &scene->objects) {
        if ((*object)->type != CLV_OBJECT_LIGHT || (*object)->hidden)
            continue;
        const ClvLight *light = &(*object)->light;
        const ClvVec3 toward = clv_sub(light->position, point);
        const double cosine = clv_dot(clv_normalize(toward), normal);
        const double fade = 1 - pow(clv_length(toward) / light->range, 2);
        if (cosine > 0 && fade > 0)
            sum = clv_advance(sum, light->color,
                              light->intensity * fade * fade * (0.25 + 0.75 * cosine));
    }
    return sum;
}

static void paint(const Oracle *oracle, uint32_t index, ClvVec2 pixel, ClvVec3 *color)
{
    const ClvFace *face = &oracle->world->surfaces.faces.at[index];
    const ClvMaterial *material = clv_world_material(oracle->world, face);
    const ClvPlane plane = oracle->world->surfaces.polygons.list.at[index].plane;
    const ClvRay ray = ray_through(oracle, pixel.x, pixel.y);
    double texel[4] = {255, 255, 255, 255};
    ClvVec3 light = clv_vec3(1, 1, 1);
    if (material->finish == CLV_FINISH_SKY) {
        const double rise = MAX(clv_normalize(ray.direction).z, 0);
        texel[0] -= 120 * rise;
        texel[1] -= 70 * rise;
    } else if (oracle->options->shading == CLV_SHADING_LIT) {
        const double facing = clv_dot(plane.normal, ray.direction) < 0 ? 1 : -1;
        light = light_at(oracle->world->scene, point_on(&ray, plane),
                         clv_scale(plane.normal, facing), (double)face->brightness);
    }
    if (material->texture)
        sample(oracle, index, pixel, texel);
    if (material->finish == CLV_FINISH_CUTOUT && texel[3] < 127.5)
        return;
    ClvVec3 own;
    for (int channel = 0; channel < 3; channel++)
        own.at[channel] =
            MIN(texel[channel] * material->color.at[channel] * light.at[channel], 255);
    *color = clv_lerp(*color, own, material->finish == CLV_FINISH_GLASS ? material->opacity : 1);
}

static uint32_t trace(const Oracle *oracle, ClvVec2 pixel, Hits *hits)
{
    const ClvPolygons *polygons = &oracle->world->surfaces.polygons;
    const ClvRay ray = ray_through(oracle, pixel.x, pixel.y);
    hits->count = 0;
    for (uint32_t face = 0; face < polygons->list.count; face++) {
        const double depth = depth_of(&ray, polygons->list.at[face].plane);
        if (is_seen(oracle, &ray, face, depth))
            clv_array_push(hits, {depth, face});
    }
    clv_array_sort(hits, compare_hits);
    const uint32_t back = oracle->options->background;
    ClvVec3 color = clv_vec3(back >> 16 & 255, back >> 8 & 255, back & 255);
    CLV_EACH(hit, hits)
        paint(oracle, hit->face, pixel, &color);
    return lround(color.x) << 16 | lround(color.y) << 8 | lround(color.z);
}

ClvFrame clv_oracle_render(const ClvWorld *world, const ClvRenderOptions *options, int width,
                           int height)
{
    const Oracle oracle = {world, options, width, height};
    const ClvFrame frame = clv_frame_new(width, height);
    CLV_AUTO_ARRAY Hits hits = {};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            frame.pixels[(size_t)y * frame.stride + x] =
                trace(&oracle, clv_vec2(x + 0.5, y + 0.5), &hits);
    return frame;
}
