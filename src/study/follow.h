/* One face on its way through the rasterizer, by the rasterizer's own matrices and clipper. */
#pragma once

#include "render/render.h"

typedef struct {
    ClvVec3 model, world, eye;
    double clip[4];
    bool at_infinity; /* w is 0, as in the plane of the eye; the next two are then left at 0 */
    ClvVec3 device;   /* normalised: −1 to 1 inside the frustum */
    ClvVec2 screen;
    unsigned outcode; /* see clv_view_outcode() */
} ClvFollowedCorner;

typedef CLV_ARRAY(ClvFollowedCorner) ClvFollowedCorners;

/* One pass of Sutherland–Hodgman. */
typedef struct {
    const char *plane; /* its name, translated */
    uint32_t dropped, added;
    ClvFollowedCorners corners; /* that are left */
} ClvClipPass;

typedef struct {
    double model[4][4], view[4][4], projection[4][4], viewport[4][4]; /* by rows */
    ClvFollowedCorners corners;
    bool culled;
    ClvClipPass passes[CLV_MAX_CLIP_PLANES];
    int n_passes;
} ClvJourney;

void clv_follow_face(const ClvWorld *world, const ClvRenderOptions *options, const ClvView *view,
                     uint32_t face, ClvJourney *journey);
void clv_journey_clear(ClvJourney *journey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvJourney, clv_journey_clear)
