/* The things in a scene. An object is shared by reference count and is immutable once a scene
 * holds it: to change one, copy it, change the copy and put that in its place.
 * Rooms, blocks and brushes are shapes; rooms and blocks are prisms. */
#pragma once

#include "geom/outline.h"
#include "geom/transform.h"
#include "geom/uvmap.h"
#include "scene/material.h"
#include "scene/mesh.h"

typedef enum {
    CLV_OBJECT_ROOM,
    CLV_OBJECT_BLOCK,
    CLV_OBJECT_BRUSH,
    CLV_OBJECT_POLYGON,
    CLV_OBJECT_MESH,
    CLV_OBJECT_LIGHT,
    CLV_OBJECT_CAMERA,
    CLV_N_OBJECT_TYPES,
} ClvObjectType;

extern const ClvName clv_object_names[CLV_N_OBJECT_TYPES];

/* The sides of a prism; edge i of its outline is side CLV_FIRST_WALL + i. A brush's sides are its
 * planes, a mesh's are its faces, and a polygon has side 0. */
enum {
    CLV_BOTTOM,
    CLV_TOP,
    CLV_FIRST_WALL,
};

/* A material, and how its texture is moved from where the side would put it. */
typedef struct {
    int32_t material;
    ClvVec2 offset;  /* in repeats */
    ClvVec2 scale;   /* 2 shows the texture twice as large */
    double rotation; /* degrees */
} ClvPaint;

/* How one side differs from the rest of its object. */
typedef struct {
    uint32_t side;
    ClvPaint paint;
    bool has_upper; /* shapes only: `upper` takes over above the height `upper_from` */
    double upper_from;
    ClvPaint upper;
} ClvSkin;

/* A bottom or a top: `height` at the prism's anchor, rising by `slope` a unit of X and of Y. */
typedef struct {
    double height;
    ClvVec2 slope;
} ClvLevel;

typedef struct {
    ClvOutline outline;
    ClvLevel levels[2]; /* CLV_BOTTOM and CLV_TOP */
    ClvVec2 anchor;     /* it matters only with a slope */
} ClvPrism;

typedef struct {
    ClvPlanes planes;         /* facing outward */
    CLV_ARRAY(ClvUvMap) maps; /* one a plane, or none */
} ClvBrush;

typedef struct {
    ClvPoints3 points;
    ClvPoints2 uvs; /* one a point, or none */
    bool two_sided; /* whatever its material says; the back is tinted when lit */
} ClvFreePolygon;

typedef struct {
    ClvMesh *geometry;
    ClvPlacement placement;
    CLV_ARRAY(int32_t) slots; /* materials; a slot past the end inherits */
} ClvPlacedMesh;

typedef struct {
    ClvVec3 position;
    ClvVec3 color;
    double intensity;
    double range; /* it fades to nothing here */
} ClvLight;

typedef struct {
    uint32_t id; /* from 1; unique in its scene, and kept across edits and saves */
    ClvObjectType type;
    char *name;  /* or null */
    char *extra; /* JSON members that Cleave does not know, kept for saving; or null */
    bool hidden; /* takes no part in the surfaces, and gives no light */
    bool locked;
    bool non_solid; /* a block or brush that changes no state; its drawn sides pass through */
    int32_t material;
    double brightness;
    CLV_ARRAY(ClvSkin) skins; /* in order of side */
    ClvBox bounds;            /* set when a scene takes the object */
    union {
        ClvPrism prism;
        ClvBrush brush;
        ClvFreePolygon polygon;
        ClvPlacedMesh mesh;
        ClvLight light;
        ClvPose camera;
    };
} ClvObject;

/* With every default, no geometry and no id. */
ClvObject *clv_object_new(ClvObjectType type);

/* A room or block with one loop and a level bottom and top. */
ClvObject *clv_object_new_prism(ClvObjectType type, const ClvVec2 *corners, uint32_t count,
                                double bottom, double top);
ClvObject *clv_object_new_polygon(const ClvVec3 *points, uint32_t count);

ClvObject *clv_object_copy(const ClvObject *object);
ClvObject *clv_object_ref(ClvObject *object);
void clv_object_unref(ClvObject *object);

static inline bool clv_object_is_prism(const ClvObject *object)
{
    return object->type == CLV_OBJECT_ROOM || object->type == CLV_OBJECT_BLOCK;
}

static inline bool clv_object_is_shape(const ClvObject *object)
{
    return clv_object_is_prism(object) || object->type == CLV_OBJECT_BRUSH;
}

/* All but lights and cameras. */
static inline bool clv_object_has_sides(const ClvObject *object)
{
    return object->type < CLV_OBJECT_LIGHT;
}

uint32_t clv_object_count_sides(const ClvObject *object);
ClvBox clv_object_measure(const ClvObject *object);

/* Whether its bounds are within CLV_MAX_COORDINATE, and its corners within CLV_MAX_CORNERS. */
bool clv_object_is_within_limits(const ClvObject *object);

/* Its name, or else its type and id, as plain text. */
char *clv_object_title(const ClvObject *object);

/* clang-format off */
#define CLV_DEFAULT_PAINT {.material = CLV_MATERIAL_INHERIT, .scale = {1, 1}}
/* clang-format on */

static inline ClvPaint clv_paint_default(void)
{
    return (ClvPaint)CLV_DEFAULT_PAINT;
}

/* Whether the paint moves its texture at all. */
static inline bool clv_paint_is_aligned(const ClvPaint *paint)
{
    return !clv_equal2(paint->offset, clv_vec2(0, 0)) ||
           !clv_equal2(paint->scale, clv_vec2(1, 1)) || paint->rotation != 0;
}

/* The side's skin, or the default one. */
ClvSkin clv_object_skin(const ClvObject *object, uint32_t side);

/* The same without a copy, for reading its paints: a default one does not know its side. */
const ClvSkin *clv_object_peek_skin(const ClvObject *object, uint32_t side);

/* Storing a default skin removes the side's entry. */
void clv_object_set_skin(ClvObject *object, const ClvSkin *skin);

/* What a paint on that side comes to: a number, CLV_MATERIAL_UNDRAWN, or CLV_MATERIAL_INHERIT
 * for the default material. */
int32_t clv_object_side_material(const ClvObject *object, uint32_t side, const ClvPaint *paint);

/* Replaces each material number n by map[n]. */
void clv_object_renumber_materials(ClvObject *object, const int32_t *map);

/* Sets used[n] for each material number n. */
void clv_object_mark_materials(const ClvObject *object, bool *used);

static inline double clv_prism_height(const ClvPrism *prism, int level, ClvVec2 point)
{
    return prism->levels[level].height +
           clv_dot2(prism->levels[level].slope, clv_sub2(point, prism->anchor));
}

/* Facing out of the prism. */
ClvPlane clv_prism_plane(const ClvPrism *prism, int level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvObject, clv_object_unref)
