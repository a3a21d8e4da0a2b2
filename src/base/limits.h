/* What Cleave refuses. docs/limits.md states these figures to users. */
#pragma once

#define CLV_MAX_FILE_BYTES (1 << 30)
#define CLV_MAX_COORDINATE 1e9
#define CLV_MAX_CORNERS 10000 /* of one outline with its holes, or of one polygon */
#define CLV_MAX_BRUSH_PLANES 1024
#define CLV_MAX_FACES 8000000
#define CLV_MAX_TEXTURE_SIDE 8192
#define CLV_MAX_PICTURE_SIDE 16384
#define CLV_MAX_THREADS 256

/* A build may make this many cuts, plus CLV_MAX_CUTS_PER_FACE for each face. */
#define CLV_MAX_CUTS 4000000
#define CLV_MAX_CUTS_PER_FACE 4
