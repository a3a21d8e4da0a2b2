/* A compiled map of any version, and the stages of reading one. Private to src/io/quake. */
#pragma once

#include "io/bytes.h"
#include "io/quake/textures.h"
#include "scene/mesh.h"

typedef enum {
    CLV_LUMP_ENTITIES,
    CLV_LUMP_PLANES,
    CLV_LUMP_TEXTURES,
    CLV_LUMP_VERTICES,
    CLV_LUMP_NODES,
    CLV_LUMP_TEXINFO,
    CLV_LUMP_FACES,
    CLV_LUMP_LIGHTMAPS,
    CLV_LUMP_LEAVES,
    CLV_LUMP_LEAF_FACES,
    CLV_LUMP_LEAF_BRUSHES,
    CLV_LUMP_EDGES,
    CLV_LUMP_CORNERS, /* surfedges, or Quake 3's indices */
    CLV_LUMP_MODELS,
    CLV_N_LUMPS,
} ClvLump;

typedef enum {
    CLV_QUAKE1,
    CLV_QUAKE2,
    CLV_QUAKE3,
} ClvGeneration;

typedef struct {
    const char *title;
    uint32_t magic, number; /* the second is 0 where the header has none */
    ClvGeneration generation;
    uint32_t index_size, box_size; /* of the numbers that BSP2 widened */
    uint8_t sizes[CLV_N_LUMPS];    /* of a record; 0 for a lump that the version lacks */
} ClvCompiledVersion;

typedef struct {
    const ClvSource *source;
    const ClvCompiledVersion *version;
    ClvBytes lumps[CLV_N_LUMPS];
    ClvQuakeTextures textures;
    ClvIndices texture_numbers; /* by the file's numbers: of texinfos in Quake 2 */
    int64_t budget;             /* of corners, since records can share theirs without end */
    uint32_t n_flares;
} ClvCompiled;

static inline uint32_t clv_lump_count(const ClvCompiled *map, ClvLump lump)
{
    return map->version->sizes[lump] ? map->lumps[lump].size / map->version->sizes[lump] : 0;
}

static inline ClvBytes clv_lump_record(const ClvCompiled *map, ClvLump lump, uint32_t index)
{
    return clv_bytes_record(map->lumps[lump], index, map->version->sizes[lump]);
}

/* Charges `cost` to the budget, and fails when that is spent or the job is cancelled. */
bool clv_compiled_spend(ClvCompiled *map, uint64_t cost, GError **error);

/* Lists the map's textures, so that they can be looked up before any face is read. */
bool clv_compiled_list_textures(ClvCompiled *map, GError **error);

/* One of the file's faces. */
typedef struct {
    uint32_t texture, flags; /* for clv_quake_material() */
    uint64_t likeness;       /* in Quake 1 and 2, the same for faces that may have been one */
    bool is_flat;            /* not a patch or a model */
} ClvCompiledFace;

/* Appends its convex parts to the mesh, anticlockwise, with one uv for each point. */
bool clv_compiled_read_face(ClvCompiled *map, uint32_t number, ClvMesh *mesh, ClvCompiledFace *face,
                            GError **error);

typedef struct {
    int32_t root;
    uint32_t first_face, n_faces;
} ClvCompiledModel;

bool clv_compiled_read_model(const ClvCompiled *map, uint32_t number, ClvCompiledModel *model,
                             GError **error);

/* Always checks the world's nodes and leaves, and makes them the stored tree if that is wanted. */
bool clv_compiled_read_tree(ClvCompiled *map, ClvOpened *opened, GError **error);
