/* What a tree exports, whatever the format. Private to src/io. */
#pragma once

#include "io/export.h"

constexpr uint32_t CLV_NO_MATERIAL = UINT32_MAX;

typedef struct {
    uint32_t child; /* CLV_NO_NODE for a cell, which has the other two */
    ClvState contents;
    ClvRun fragments;
} ClvDataSide;

typedef struct {
    double plane[4];
    ClvDataSide sides[2]; /* by ClvChild */
    ClvRun fragments;
    ClvBox bounds; /* empty if the subtree has no fragments */
} ClvDataNode;

typedef struct {
    uint32_t face, material;
    bool two_sided;
    ClvRun vertices;
} ClvDataFragment;

typedef struct {
    double at[5]; /* x, y, z, u, v */
} ClvDataVertex;

typedef struct {
    const ClvObject *object;
    ClvVec3 position;
} ClvDataMarker;

typedef CLV_ARRAY(ClvDataMarker) ClvDataMarkers;

/* In the export's axes and winding. With triangles, each of them is a fragment. */
typedef struct {
    CLV_ARRAY(ClvDataNode) nodes;
    CLV_ARRAY(ClvDataFragment) fragments;
    CLV_ARRAY(ClvDataVertex) vertices;
    ClvDataMarkers lights, cameras;
    ClvMaterial *const *materials;
    GPtrArray *textures; /* for each material, as from clv_export_textures() */
} ClvTreeData;

/* Also writes the textures that have no file beside `path`. Fails on a tree with nodes that have no
 * plane. Clear `data` even after a failure. */
bool clv_tree_data_init(ClvTreeData *data, const ClvExport *export, const char *path,
                        GError **error);
void clv_tree_data_clear(ClvTreeData *data);

const ClvTree *clv_export_tree(const ClvExport *export);
ClvState clv_export_cell_state(const ClvExport *export, ClvPlace cell);

/* Where a place comes from, as one short line of valid text: what the tree's own file calls it, or
 * the name of its first fragment's object. Newly allocated, or null. */
char *clv_export_place_source(const ClvExport *export, ClvPlace place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvTreeData, clv_tree_data_clear)
