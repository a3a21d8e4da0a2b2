/* A BSP tree, written by Cleave. This file defines `static const CleaveTree cleave_tree`.
 * Before including it, you may define CLEAVE_TREE as another name, and CLEAVE_REAL as float. */
/* clang-format off */
#ifndef CLEAVE_TYPES_1
#define CLEAVE_TYPES_1

#include <stdint.h>

#ifndef CLEAVE_REAL
#define CLEAVE_REAL double
#endif
typedef CLEAVE_REAL CleaveReal;

enum { CLEAVE_NONE = -1 };
enum { CLEAVE_FRONT, CLEAVE_BACK };
typedef enum { CLEAVE_UNKNOWN, CLEAVE_SOLID, CLEAVE_OUTSIDE, CLEAVE_AIR } CleaveContents;
typedef enum { CLEAVE_OPAQUE, CLEAVE_CUTOUT, CLEAVE_GLASS, CLEAVE_MIRROR, CLEAVE_SKY } CleaveFinish;

typedef struct {
    int32_t first, count;
} CleaveRun;

typedef struct {
    int32_t child; /* a node; or CLEAVE_NONE for a convex cell, which has the other two */
    CleaveContents contents;
    CleaveRun fragments;
} CleaveSide;

typedef struct {
    CleaveReal plane[4];       /* a, b, c, d: the front is where ax + by + cz > d */
    CleaveSide sides[2];       /* CLEAVE_FRONT and CLEAVE_BACK */
    CleaveRun fragments;       /* those in the plane, which may face either way */
    CleaveReal min[3], max[3]; /* round the subtree's fragments; min > max if it has none */
} CleaveNode;

typedef struct {
    int32_t face;     /* the same for all fragments of one face */
    int32_t material; /* or CLEAVE_NONE, in a game's own tree */
    int two_sided;
    CleaveRun vertices; /* of a convex polygon */
} CleaveFragment;

typedef struct {
    CleaveReal position[3], uv[2]; /* v grows downward */
} CleaveVertex;

typedef struct {
    const char *name;    /* all text is UTF-8 */
    CleaveReal color[3]; /* sRGB, 0 to 1; it multiplies the texture */
    CleaveFinish finish;
    CleaveReal opacity;
    const char *texture; /* a path from this file, or null */
} CleaveMaterial;

typedef struct {
    const char *name;
    CleaveReal position[3], color[3], intensity, range;
} CleaveLight;

typedef struct {
    const char *name;
    CleaveReal position[3];
    CleaveReal yaw, pitch; /* degrees: from +X, anticlockwise from above; and upward */
} CleaveCamera;

/* Node 0 is the root. An empty list is null. Space is right-handed. */
typedef struct {
    int triangles, clockwise, y_up; /* else convex polygons, anticlockwise, with Z up */
    int32_t depth;                  /* the nodes on the longest path */
    int32_t n_nodes, n_fragments, n_vertices, n_materials, n_lights, n_cameras;
    const CleaveNode *nodes;
    const CleaveFragment *fragments;
    const CleaveVertex *vertices;
    const CleaveMaterial *materials;
    const CleaveLight *lights;
    const CleaveCamera *cameras;
} CleaveTree;

#define CLEAVE_PASTE(tree, list) tree##list
#define CLEAVE_LIST(tree, list) CLEAVE_PASTE(tree, list)
#ifdef __GNUC__
#define CLEAVE_MAYBE_UNUSED __attribute__((unused))
#else
#define CLEAVE_MAYBE_UNUSED
#endif

#endif

#ifndef CLEAVE_TREE_ad07bb06816ca52e
#define CLEAVE_TREE_ad07bb06816ca52e
#ifndef CLEAVE_TREE
#define CLEAVE_TREE cleave_tree
#endif

static const CleaveNode CLEAVE_LIST(CLEAVE_TREE, _nodes)[] = {
    {{0, 0, 1, 0}, {{1, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {0, 5}, {0, 0, 0}, {256, 256, 128}},
    {{0, 0, -1, -128}, {{2, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {5, 5}, {0, 0, 0}, {256, 256, 128}},
    {{0, 1, 0, 0}, {{3, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {10, 1}, {0, 0, 0}, {256, 256, 128}},
    {{-1, 0, 0, -256}, {{4, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {11, 1}, {0, 0, 0}, {256, 256, 128}},
    {{0, -1, 0, -256}, {{5, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {12, 1}, {0, 0, 0}, {256, 256, 128}},
    {{1, 0, 0, 0}, {{6, CLEAVE_UNKNOWN, {0, 0}}, {-1, CLEAVE_OUTSIDE, {0, 0}}}, {13, 1}, {0, 0, 0}, {160, 256, 128}},
    {{0, -1, 0, -96}, {{-1, CLEAVE_AIR, {0, 0}}, {7, CLEAVE_UNKNOWN, {0, 0}}}, {14, 1}, {96, 96, 0}, {160, 160, 128}},
    {{1, 0, 0, 160}, {{-1, CLEAVE_AIR, {0, 0}}, {8, CLEAVE_UNKNOWN, {0, 0}}}, {15, 1}, {96, 96, 0}, {160, 160, 128}},
    {{0, 1, 0, 160}, {{-1, CLEAVE_AIR, {0, 0}}, {9, CLEAVE_UNKNOWN, {0, 0}}}, {16, 1}, {96, 96, 0}, {160, 160, 128}},
    {{-1, 0, 0, -96}, {{-1, CLEAVE_AIR, {0, 0}}, {-1, CLEAVE_SOLID, {0, 0}}}, {17, 1}, {96, 96, 0}, {96, 160, 128}},
};

static const CleaveFragment CLEAVE_LIST(CLEAVE_TREE, _fragments)[] = {
    {0, 1, 0, {0, 4}},
    {1, 1, 0, {4, 4}},
    {2, 1, 0, {8, 4}},
    {3, 1, 0, {12, 4}},
    {12, 0, 0, {16, 4}},
    {4, 1, 0, {20, 4}},
    {5, 1, 0, {24, 4}},
    {6, 1, 0, {28, 4}},
    {7, 1, 0, {32, 4}},
    {13, 0, 0, {36, 4}},
    {8, 1, 0, {40, 4}},
    {9, 1, 0, {44, 4}},
    {10, 1, 0, {48, 4}},
    {11, 1, 0, {52, 4}},
    {14, 0, 0, {56, 4}},
    {15, 0, 0, {60, 4}},
    {16, 0, 0, {64, 4}},
    {17, 0, 0, {68, 4}},
};

static const CleaveVertex CLEAVE_LIST(CLEAVE_TREE, _vertices)[] = {
    {{96, 160, 0}, {1.5, -2.5}},
    {{0, 160, 0}, {0, -2.5}},
    {{0, 96, 0}, {0, -1.5}},
    {{96, 96, 0}, {1.5, -1.5}},
    {{0, 160, 0}, {0, -2.5}},
    {{160, 160, 0}, {2.5, -2.5}},
    {{160, 256, 0}, {2.5, -4}},
    {{0, 256, 0}, {0, -4}},
    {{160, 96, 0}, {2.5, -1.5}},
    {{256, 96, 0}, {4, -1.5}},
    {{256, 256, 0}, {4, -4}},
    {{160, 256, 0}, {2.5, -4}},
    {{0, 96, 0}, {0, -1.5}},
    {{0, 0, 0}, {0, 0}},
    {{256, 0, 0}, {4, 0}},
    {{256, 96, 0}, {4, -1.5}},
    {{96, 160, 0}, {1.5, -2.5}},
    {{160, 160, 0}, {2.5, -2.5}},
    {{160, 96, 0}, {2.5, -1.5}},
    {{96, 96, 0}, {1.5, -1.5}},
    {{96, 160, 128}, {1.5, -2.5}},
    {{96, 96, 128}, {1.5, -1.5}},
    {{0, 96, 128}, {0, -1.5}},
    {{0, 160, 128}, {0, -2.5}},
    {{160, 160, 128}, {2.5, -2.5}},
    {{0, 160, 128}, {0, -2.5}},
    {{0, 256, 128}, {0, -4}},
    {{160, 256, 128}, {2.5, -4}},
    {{160, 96, 128}, {2.5, -1.5}},
    {{160, 256, 128}, {2.5, -4}},
    {{256, 256, 128}, {4, -4}},
    {{256, 96, 128}, {4, -1.5}},
    {{0, 96, 128}, {0, -1.5}},
    {{256, 96, 128}, {4, -1.5}},
    {{256, 0, 128}, {4, 0}},
    {{0, 0, 128}, {0, 0}},
    {{96, 96, 128}, {1.5, -1.5}},
    {{160, 96, 128}, {2.5, -1.5}},
    {{160, 160, 128}, {2.5, -2.5}},
    {{96, 160, 128}, {1.5, -2.5}},
    {{0, 0, 128}, {0, -2}},
    {{256, 0, 128}, {-4, -2}},
    {{256, 0, 0}, {-4, 0}},
    {{0, 0, 0}, {0, 0}},
    {{256, 0, 128}, {0, -2}},
    {{256, 256, 128}, {-4, -2}},
    {{256, 256, 0}, {-4, 0}},
    {{256, 0, 0}, {0, 0}},
    {{256, 256, 128}, {4, -2}},
    {{0, 256, 128}, {0, -2}},
    {{0, 256, 0}, {0, 0}},
    {{256, 256, 0}, {4, 0}},
    {{0, 256, 128}, {4, -2}},
    {{0, 0, 128}, {0, -2}},
    {{0, 0, 0}, {0, 0}},
    {{0, 256, 0}, {4, 0}},
    {{96, 96, 0}, {1.5, 0}},
    {{160, 96, 0}, {2.5, 0}},
    {{160, 96, 128}, {2.5, -2}},
    {{96, 96, 128}, {1.5, -2}},
    {{160, 96, 0}, {1.5, 0}},
    {{160, 160, 0}, {2.5, 0}},
    {{160, 160, 128}, {2.5, -2}},
    {{160, 96, 128}, {1.5, -2}},
    {{160, 160, 0}, {-2.5, 0}},
    {{96, 160, 0}, {-1.5, 0}},
    {{96, 160, 128}, {-1.5, -2}},
    {{160, 160, 128}, {-2.5, -2}},
    {{96, 160, 0}, {-2.5, 0}},
    {{96, 96, 0}, {-1.5, 0}},
    {{96, 96, 128}, {-1.5, -2}},
    {{96, 160, 128}, {-2.5, -2}},
};

static const CleaveMaterial CLEAVE_LIST(CLEAVE_TREE, _materials)[] = {
    {"red", {1, 0, 0}, CLEAVE_OPAQUE, 1, 0},
    {"default", {0.8, 0.8, 0.8}, CLEAVE_OPAQUE, 1, 0},
};

static const CleaveLight CLEAVE_LIST(CLEAVE_TREE, _lights)[] = {
    {"", {48, 48, 96}, {1, 1, 1}, 1, 300},
};

static const CleaveCamera CLEAVE_LIST(CLEAVE_TREE, _cameras)[] = {
    {"Start", {32, 128, 48}, 0, 0},
};

CLEAVE_MAYBE_UNUSED static const CleaveTree CLEAVE_TREE = {
    0, 0, 0, 10,
    10, 18, 72, 2, 1, 1,
    CLEAVE_LIST(CLEAVE_TREE, _nodes),
    CLEAVE_LIST(CLEAVE_TREE, _fragments),
    CLEAVE_LIST(CLEAVE_TREE, _vertices),
    CLEAVE_LIST(CLEAVE_TREE, _materials),
    CLEAVE_LIST(CLEAVE_TREE, _lights),
    CLEAVE_LIST(CLEAVE_TREE, _cameras),
};

#undef CLEAVE_TREE
#endif
