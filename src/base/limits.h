/* What Cleave refuses. docs/limits.md states these figures to users. */
#pragma once

constexpr int CLV_MAX_FILE_BYTES = 1 << 30;
constexpr double CLV_MAX_COORDINATE = 1e9;
constexpr int CLV_MAX_CORNERS = 10000; /* of one outline with its holes, or of one polygon */
constexpr int CLV_MAX_BRUSH_PLANES = 1024;
constexpr int CLV_MAX_FACES = 8'000'000;
constexpr int CLV_MAX_TEXTURE_SIDE = 8192;
constexpr int CLV_MAX_PICTURE_SIDE = 16384;
constexpr int CLV_MAX_THREADS = 256;

/* A build may make this many cuts, plus CLV_MAX_CUTS_PER_FACE for each face. */
constexpr int CLV_MAX_CUTS = 4'000'000;
constexpr int CLV_MAX_CUTS_PER_FACE = 4;
