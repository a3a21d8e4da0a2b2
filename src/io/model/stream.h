/* What cleave-model-reader writes to its standard output: records, each after its tag. Tags and
 * counts are little-endian u32, numbers are floats, and text and blobs follow their lengths. Each
 * kind of record is numbered from 0, and names only earlier ones. */
#pragma once

#include <stdint.h>

constexpr uint32_t CLV_STREAM_NONE = UINT32_MAX;

typedef enum {
    CLV_STREAM_END,
    CLV_STREAM_FAILURE,  /* text; nothing follows */
    CLV_STREAM_Z_UP,     /* the file says so */
    CLV_STREAM_LEFT_OUT, /* a count for each ClvStreamOmission */
    CLV_STREAM_IMAGE,    /* a blob: an image file */
    CLV_STREAM_MATERIAL, /* name; R, G, B, A; ClvStreamFlags; an image or none; a path or "" */
    CLV_STREAM_MESH,     /* a material or none; count, points; count, uvs; count, faces, each a
                          * count and its points */
    CLV_STREAM_NODE,     /* name; its parent or none; three rows of four; count, meshes */
    CLV_N_STREAM_TAGS,
} ClvStreamTag;

typedef enum {
    CLV_STREAM_TWO_SIDED = 1,
    CLV_STREAM_HAS_HOLES = 2, /* the texture's alpha counts */
    CLV_STREAM_LINEAR = 4,    /* the colour is */
} ClvStreamFlags;

typedef enum {
    CLV_STREAM_LINES,
    CLV_STREAM_COLORS,
    CLV_STREAM_ANIMATIONS,
    CLV_STREAM_LIGHTS,
    CLV_N_STREAM_OMISSIONS,
} ClvStreamOmission;

/* As the second argument: leave a COLLADA file's axes as they are. */
#define CLV_STREAM_OWN_AXES "--own-axes"
