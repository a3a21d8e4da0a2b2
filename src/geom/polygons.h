/* A set of convex polygons with their planes: what a tree is built from. */
#pragma once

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

static inline void clv_polygons_clear(ClvPolygons *polygons)
{
    clv_array_clear(&polygons->points);
    clv_array_clear(&polygons->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvPolygons, clv_polygons_clear)
