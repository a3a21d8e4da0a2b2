/* A set of convex polygons with their planes: what a tree is built from. */
#pragma once

#include "base/hash.h"
#include "geom/winding.h"

typedef struct {
    ClvPlane plane;
    uint32_t first, count; /* its run of the set's points */
    uint64_t key;          /* its identity, which outlasts edits to other polygons */
} ClvPolygon;

typedef struct {
    ClvPoints3 points;
    CLV_ARRAY(ClvPolygon) list;
} ClvPolygons;

constexpr int CLV_PIECE_BITS = 16;

/* A key for a piece of a side of an object. The pieces of one side differ only in the low bits. */
static inline uint64_t clv_polygon_key(uint32_t object, uint32_t side, uint32_t piece)
{
    return (clv_hash(object, side) << CLV_PIECE_BITS) + piece;
}

static inline ClvWinding clv_polygons_winding(const ClvPolygons *polygons, uint32_t index)
{
    const ClvPolygon *polygon = &polygons->list.at[index];
    return (ClvWinding){polygons->points.at + polygon->first, polygon->count};
}

static inline void clv_polygons_add(ClvPolygons *polygons, ClvWinding winding, ClvPlane plane,
                                    uint64_t key)
{
    clv_array_push(&polygons->list, {plane, polygons->points.count, winding.count, key});
    clv_array_append(&polygons->points, winding.points, winding.count);
}

static inline void clv_polygons_reset(ClvPolygons *polygons)
{
    polygons->points.count = polygons->list.count = 0;
}

/* Gives a set that was copied by assignment storage of its own. */
static inline void clv_polygons_unshare(ClvPolygons *polygons)
{
    clv_array_unshare(&polygons->points);
    clv_array_unshare(&polygons->list);
}

static inline void clv_polygons_clear(ClvPolygons *polygons)
{
    clv_array_clear(&polygons->points);
    clv_array_clear(&polygons->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvPolygons, clv_polygons_clear)
