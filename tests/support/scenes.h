/* Generated scenes and textures, for tests and benchmarks. */
#pragma once

#include "support.h"

/* Smooth waves of colour that tile. With `holes`, about a third of it is clear. */
ClvTexture *clv_test_texture(int width, int height, bool holes);

/* One textured mesh of radius 100 about the origin, with `around` × `rings` faces. */
ClvScene *clv_test_sphere(int around, int rings);

/* One textured mesh of rough hills, 1,000 wide about the origin, with 2 × `side`² triangles. */
ClvScene *clv_test_terrain(int side);

/* Triangles and parallelograms with texture coordinates, up to `size` across, that cross each
 * other within 100 of `centre`. They take the scene's materials in turn. */
void clv_test_add_soup(ClvScene *scene, ClvTestRandom *random, int count, ClvVec3 centre,
                       double size);

typedef CLV_ARRAY(ClvPose) ClvTestPoses;

/* Appends the lines of a file of cameras. */
void clv_test_read_cameras(const char *path, ClvTestPoses *poses);
