/* Grass, water and sky. */
#include "scene/pattern.h"

/* Where clv_sample_sky() puts it. */
constexpr double HORIZON = 0.8;

ClvTexel clv_pattern_grass(const ClvNoise *noise, double u, double v)
{
    /* Blades are streaks that lean three ways; the highest shows. */
    const double sway = 0.02 * clv_noise(noise, u, v, 16, 16);
    const double blades[3] = {clv_noise(noise, u + sway, v, 128, 32),
                              clv_noise(noise, u + v + sway, v, 128, 32),
                              clv_noise(noise, u - v, v + sway, 128, 32)};
    const double top = MAX(blades[0], MAX(blades[1], blades[2]));
    const double dry = clv_noise_layers(noise, u, v, 8, 8, 3);
    const ClvVec3 tips = clv_rgb_between(0x68a040, 0x9bb050, 0.45 + 0.5 * dry);
    return (ClvTexel){.color = clv_lerp(clv_rgb(0x35582a), tips, clv_ramp(-0.5, 0.95, top)),
                      .height = 0.4 * top};
}

ClvTexel clv_pattern_water(const ClvNoise *noise, double u, double v)
{
    const double swell = clv_noise_layers(noise, u, v, 4, 4, 2);
    const double waves[2] = {clv_noise_layers(noise, u + v + 0.1 * swell, v, 4, 8, 2),
                             clv_noise_layers(noise, u, v - u + 0.1 * swell, 8, 4, 2)};
    const double glint =
        clv_ramp(0.16, -0.04, fabs(waves[0])) + clv_ramp(0.12, -0.06, fabs(waves[1]));
    const ClvVec3 deep = clv_rgb_between(0x2a7fa5, 0x49aabd, 0.5 + 0.6 * swell);
    return (ClvTexel){.color = clv_lerp(deep, clv_rgb(0xd8f4f4), 0.28 * glint),
                      .height = 1.5 * (waves[0] + waves[1])};
}

/* Clouds flatten toward the horizon. They fade out before the top row, which fills the zenith. */
static double cloud_density(const ClvNoise *noise, double u, double v)
{
    const double distance = 0.55 / (1.1 - MIN(v, HORIZON));
    return clv_noise_layers(noise, u + 0.3, distance, 4, 8, 6) - 0.8 * clv_ramp(0.3, 0, v);
}

ClvTexel clv_pattern_sky(const ClvNoise *noise, double u, double v)
{
    const double low = MIN(v / HORIZON, 1);
    const double density = cloud_density(noise, u, v), above = cloud_density(noise, u, v - 0.02);
    const ClvVec3 blue = clv_rgb_between(0x4a86d4, 0xb7d7f0, low * low);
    const ClvVec3 cloud = clv_rgb_between(0xfffcf4, 0xbfc9de, clv_ramp(0, 0.8, above));
    const double cover = clv_ramp(0, 0.45, density) * clv_ramp(0.02, 0.15, v);
    const ClvVec3 haze = clv_rgb_between(0xeee9dc, 0xa9b4b8, clv_ramp(HORIZON, 1, v));
    return (ClvTexel){
        .color = clv_lerp(clv_lerp(blue, cloud, 0.95 * cover), haze, clv_ramp(0.62, HORIZON, v))};
}
