/* Moving the eye: flying, walking, looking around and orbiting. */
#pragma once

#include "editor/workspace.h"
#include "scene/walker.h"

typedef enum {
    CLV_GO_FORWARD = 1 << 0,
    CLV_GO_BACK = 1 << 1,
    CLV_GO_LEFT = 1 << 2,
    CLV_GO_RIGHT = 1 << 3,
    CLV_GO_DOWN = 1 << 4,
    CLV_GO_UP = 1 << 5, /* a jump, when walking */
    CLV_GO_FAST = 1 << 6,
} ClvGo;

/* All zero is at rest. */
typedef struct {
    unsigned held; /* ClvGo */
    ClvWalker walker;
} ClvFlight;

/* False once the eye is at rest. */
bool clv_flight_step(ClvFlight *flight, ClvWorkspace *workspace, double seconds);

/* Each takes a movement of the pointer, in pixels. */
void clv_flight_look(ClvWorkspace *workspace, ClvVec2 moved);
void clv_flight_orbit(ClvWorkspace *workspace, ClvVec3 centre, ClvVec2 moved);
void clv_flight_pan(ClvWorkspace *workspace, ClvVec2 moved, double pixel_size);

/* Moves toward a point, or zooms if orthographic, by notches of the wheel. */
void clv_flight_approach(ClvWorkspace *workspace, ClvVec3 point, double notches);

/* What the ray meets, or else a point along it as far away as the scene is. */
ClvVec3 clv_flight_focus(ClvWorkspace *workspace, ClvRay ray);

/* Goes to the saved camera after the one that the eye is at, or to the first. */
void clv_flight_next_camera(ClvWorkspace *workspace);

typedef struct {
    ClvName name;
    double yaw, pitch;
} ClvPreset;

constexpr int CLV_N_PRESETS = 4;
extern const ClvPreset clv_presets[CLV_N_PRESETS];

/* Shows the whole scene orthographically from that direction. */
void clv_flight_use_preset(ClvWorkspace *workspace, const ClvPreset *preset);
