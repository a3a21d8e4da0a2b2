/* Each patch of the shape meets the parts of its neighbours from the latest to the earliest, so
 * the first part to hold one side of a scrap decides that side's state. */
#include "scene/carve.h"

#include "base/simd_four.h"
#include "tree/tree.h"

constexpr int SHORT_LIST = 16;
/* Patches in a row are close together, so this many share one pass over all the covers. */
constexpr int RUN_OF_PATCHES = 16;

enum {
    HOLDS_INNER = 1,
    HOLDS_OUTER = 2,
    HOLDS_BOTH = HOLDS_INNER | HOLDS_OUTER,
};

/* A box in floats, from the centre of the shape that is carved. */
typedef struct {
    ClvFour min, max;
} Bounds;

/* A neighbour's part that reaches the shape. */
typedef struct {
    Bounds bounds;
    const ClvPart *part;
    uint32_t shape;
} Cover;

/* A piece of the patch, and the covers that it has yet to meet. */
typedef struct {
    ClvWinding winding;
    const Cover **covers;
    uint32_t n_covers;
    ClvState inner, outer; /* CLV_STATE_UNKNOWN until a cover decides */
} Scrap;

typedef CLV_ARRAY(Scrap) Scraps;

struct ClvCarver {
    ClvArena arena;
    double tolerance;
    const ClvShape *shapes;
    uint32_t self;
    const ClvObject *object;
    ClvVec3 centre;
    ClvCarving carving;
    Scraps pending, kept;
    ClvWindings windings;
    ClvPatches patches;     /* the shape's own, then those of neighbours with undrawn sides */
    CLV_ARRAY(ClvRun) runs; /* of the patches, by shape */
    CLV_ARRAY(Cover) covers;
    CLV_ARRAY(const Cover *) reaching;
};

ClvCarver *clv_carver_new(double tolerance)
{
    ClvCarver *carver = g_new0(ClvCarver, 1);
    carver->tolerance = tolerance;
    return carver;
}

void clv_carver_free(ClvCarver *carver)
{
    clv_arena_clear(&carver->arena);
    clv_carving_clear(&carver->carving);
    clv_array_clear(&carver->pending);
    clv_array_clear(&carver->kept);
    clv_array_clear(&carver->windings);
    clv_array_clear(&carver->patches);
    clv_array_clear(&carver->runs);
    clv_array_clear(&carver->covers);
    clv_array_clear(&carver->reaching);
    g_free(carver);
}

static inline Bounds bounds_of(const ClvCarver *carver, ClvBox box)
{
    const ClvVec3 min = clv_sub(box.min, carver->centre), max = clv_sub(box.max, carver->centre);
    return (Bounds){{(float)min.x, (float)min.y, (float)min.z},
                    {(float)max.x, (float)max.y, (float)max.z}};
}

static inline bool is_later(const ClvCarver *carver, const Cover *cover)
{
    return cover->shape > carver->self;
}

/* Which of the `wanted` sides of the scrap the part holds where the two meet, and that meeting. A
 * plane that the scrap lies in rules out one side; the others cut. The offcuts go to `outside`. */
static unsigned meet(ClvCarver *carver, const ClvPart *part, ClvVec3 normal, unsigned wanted,
                     ClvWinding *winding, ClvWindings *outside)
{
    /* Most parts only touch the scrap, so nothing is cut until no plane has ruled the part out. */
    unsigned holds = HOLDS_BOTH;
    uint32_t first = part->n_planes;
    for (uint32_t i = part->n_planes; i-- > 0;) {
        const ClvSide side = clv_classify_winding(part->planes[i], *winding, carver->tolerance);
        if (side == CLV_COPLANAR)
            holds &= clv_dot(part->planes[i].normal, normal) > 0 ? HOLDS_INNER : HOLDS_OUTER;
        if (side == CLV_FRONT || !(holds & wanted))
            return 0;
        first = side == CLV_SPANNING ? i : first;
    }
    for (uint32_t i = first; i < part->n_planes && holds; i++) {
        ClvWinding front, back;
        const ClvSide side = clv_winding_split(&carver->arena, *winding, part->planes[i],
                                               carver->tolerance, &front, &back);
        if (side == CLV_FRONT)
            return 0;
        if (side == CLV_COPLANAR)
            holds &= clv_dot(part->planes[i].normal, normal) > 0 ? HOLDS_INNER : HOLDS_OUTER;
        if (side == CLV_SPANNING) {
            clv_array_push(outside, front);
            *winding = back;
        }
    }
    return holds & wanted ? holds : 0;
}

static bool is_drawn(const ClvObject *object, uint32_t side, bool upper)
{
    const ClvSkin *skin = clv_object_peek_skin(object, side);
    return clv_object_side_material(object, side, upper ? &skin->upper : &skin->paint) !=
           CLV_MATERIAL_UNDRAWN;
}

/* Lists a shape's patches when they are first asked for. */
static ClvRun find_patches(ClvCarver *carver, uint32_t number)
{
    ClvRun *run = &carver->runs.at[number];
    if (run->count == 0) {
        const ClvShape *shape = &carver->shapes[number];
        run->first = carver->patches.count;
        clv_solid_list_patches(&carver->arena, shape->solid, shape->object, carver->tolerance,
                               &carver->patches);
        run->count = carver->patches.count - run->first;
    }
    return *run;
}

/* Whether the shape has an undrawn side where the winding is, which then gives way to others. */
static bool is_undrawn_at(ClvCarver *carver, uint32_t number, ClvWinding winding)
{
    const ClvShape *shape = &carver->shapes[number];
    if (!shape->solid->has_undrawn)
        return false;
    const ClvVec3 centre = clv_winding_centre(winding);
    const ClvRun run = find_patches(carver, number);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const ClvPatch *patch = &carver->patches.at[i];
        if (clv_classify_winding(patch->plane, winding, carver->tolerance) != CLV_COPLANAR ||
            !clv_winding_contains(patch->winding, patch->plane.normal, centre, carver->tolerance))
            continue;
        const ClvSkin *skin = clv_object_peek_skin(shape->object, patch->side);
        return !is_drawn(shape->object, patch->side,
                         skin->has_upper && centre.z > skin->upper_from);
    }
    return false;
}

/* Leaves the scrap those of its remaining covers that can reach the box. */
static Scrap narrow(ClvCarver *carver, Scrap scrap, ClvBox box)
{
    /* The quarter more is for the rounding of floats. */
    const Bounds reach = bounds_of(carver, clv_box_grow(box, 1.25 * carver->tolerance));
    const Cover **reaching = carver->reaching.at;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scrap.n_covers; i++) {
        const Cover *cover = reaching[count] = scrap.covers[i];
        count +=
            !clv_any_of_four((cover->bounds.min > reach.max) | (reach.min > cover->bounds.max));
    }
    /* A long list that hardly shrinks is shared: copies would take quadratic memory. */
    if (count < MAX(scrap.n_covers / 2, SHORT_LIST) && count < scrap.n_covers) {
        scrap.covers = clv_arena_new(&carver->arena, const Cover *, count);
        scrap.n_covers = count;
        for (uint32_t i = 0; i < count; i++)
            scrap.covers[i] = reaching[i];
    }
    return scrap;
}

static void queue(ClvCarver *carver, Scrap scrap, ClvWinding winding)
{
    scrap.winding = winding;
    clv_array_push(&carver->pending,
                   scrap.n_covers > 0 ? narrow(carver, scrap, clv_winding_bounds(winding)) : scrap);
}

/* Applies the scrap's next cover. False when the cover took the scrap away. */
static bool apply_cover(ClvCarver *carver, Scrap *scrap, ClvVec3 normal)
{
    const Cover *cover = *scrap->covers++;
    const bool later = is_later(carver, cover);
    scrap->n_covers--;
    ClvWinding covered = scrap->winding;
    carver->windings.count = 0;
    const unsigned holds = meet(carver, cover->part, normal, later ? HOLDS_BOTH : HOLDS_OUTER,
                                &covered, &carver->windings);
    if (!holds)
        return true;

    CLV_EACH(offcut, &carver->windings)
        queue(carver, *scrap, *offcut);
    if (later && (holds == HOLDS_BOTH || !is_undrawn_at(carver, cover->shape, covered)))
        return false;
    const ClvState state = clv_shape_state(carver->shapes[cover->shape].object);
    scrap->winding = covered;
    if (holds & HOLDS_OUTER && scrap->outer == CLV_STATE_UNKNOWN)
        scrap->outer = state;
    if (holds == HOLDS_INNER && scrap->inner == CLV_STATE_UNKNOWN)
        scrap->inner = state;
    return true;
}

static void carve_patch(ClvCarver *carver, const ClvPatch *patch, Scrap whole)
{
    const uint32_t first = carver->kept.count;
    bool whole_is_alike = true;
    queue(carver, whole, patch->winding);
    while (carver->pending.count > 0) {
        Scrap scrap = clv_array_pop(&carver->pending);
        bool alive = true;
        /* Earlier shapes come last, and can only decide the outer side. */
        while (alive && scrap.n_covers > 0 &&
               (is_later(carver, scrap.covers[0]) || scrap.outer == CLV_STATE_UNKNOWN))
            alive = apply_cover(carver, &scrap, patch->plane.normal);
        if (scrap.inner == CLV_STATE_UNKNOWN)
            scrap.inner = clv_shape_state(carver->object);
        if (scrap.outer == CLV_STATE_UNKNOWN)
            scrap.outer = CLV_STATE_OUTSIDE;
        if (alive && scrap.inner != scrap.outer) {
            clv_array_push(&carver->kept, scrap);
            whole_is_alike &= scrap.inner == carver->kept.at[first].inner &&
                              scrap.outer == carver->kept.at[first].outer;
        } else {
            whole_is_alike = false;
        }
    }
    if (whole_is_alike) {
        carver->kept.at[first].winding = patch->winding;
        carver->kept.count = first + 1;
    }
}

static void add_face(ClvCarver *carver, ClvWinding winding, ClvPlane plane, ClvCarvedFace face)
{
    ClvCarving *carving = &carver->carving;
    if (winding.count == 0)
        return;
    if (carver->shapes[carver->self].solid->has_undrawn &&
        !is_drawn(carver->object, face.side, face.upper)) {
        if (face.states[0] != CLV_STATE_UNKNOWN)
            clv_polygons_add(&carving->undrawn, winding, plane, 0);
        return;
    }
    const bool follows =
        carving->faces.count > 0 && clv_array_last(&carving->faces).side == face.side;
    clv_polygons_add(&carving->polygons, winding, plane,
                     follows ? clv_array_last(&carving->polygons.list).key + 1
                             : clv_polygon_key(carver->object->id, face.side, 0));
    clv_array_push(&carving->faces, face);
}

/* Turns the kept scraps that have these states into faces. */
static void add_faces(ClvCarver *carver, const ClvPatch *patch, ClvState inner, ClvState outer)
{
    ClvArena *arena = &carver->arena;
    ClvWindings *windings = &carver->windings;
    windings->count = 0;
    CLV_EACH(scrap, &carver->kept) {
        if (scrap->inner == inner && scrap->outer == outer) {
            clv_array_push(windings, scrap->winding);
            scrap->winding.count = 0;
        }
    }
    clv_windings_merge(arena, windings, patch->plane.normal, carver->tolerance);

    const bool inward = inner > outer;
    const ClvSkin *skin = clv_object_peek_skin(carver->object, patch->side);
    const ClvPlane plane = inward ? clv_plane_flip(patch->plane) : patch->plane;
    ClvCarvedFace face = {.side = patch->side, .states = {MAX(inner, outer), MIN(inner, outer)}};
    CLV_EACH(winding, windings) {
        const ClvWinding turned = inward ? clv_winding_reverse(arena, *winding) : *winding;
        ClvWinding upper = {}, lower = turned;
        if (skin->has_upper &&
            clv_winding_split(arena, turned, (ClvPlane){clv_axis(2), skin->upper_from},
                              carver->tolerance, &upper, &lower) == CLV_COPLANAR)
            lower = turned;
        face.upper = false;
        add_face(carver, lower, plane, face);
        face.upper = true;
        add_face(carver, upper, plane, face);
    }
}

static Scrap list_covers(ClvCarver *carver, uint32_t n_shapes)
{
    const ClvBox reach = clv_box_grow(carver->object->bounds, carver->tolerance);
    carver->covers.count = 0;
    for (uint32_t i = n_shapes; i-- > 0;) {
        const ClvSolid *solid = carver->shapes[i].solid;
        for (uint32_t k = 0; i != carver->self && k < solid->n_parts; k++)
            if (clv_box_overlaps(reach, solid->parts[k].bounds))
                clv_array_push(&carver->covers,
                               {bounds_of(carver, solid->parts[k].bounds), &solid->parts[k], i});
    }
    const uint32_t count = carver->covers.count;
    const Scrap whole = {.covers = clv_arena_new(&carver->arena, const Cover *, count),
                         .n_covers = count};
    for (uint32_t i = 0; i < count; i++)
        whole.covers[i] = &carver->covers.at[i];
    clv_array_reserve(&carver->reaching, count);
    return whole;
}

static Scrap narrow_to_patches(ClvCarver *carver, Scrap whole, uint32_t first, uint32_t end)
{
    if (whole.n_covers <= SHORT_LIST)
        return whole;
    ClvBox box = clv_box_empty();
    for (uint32_t i = first; i < end; i++)
        box = clv_box_union(box, clv_winding_bounds(carver->patches.at[i].winding));
    return narrow(carver, whole, box);
}

/* The carver keeps its roomy arrays, and the result gets ones that just fit. */
static ClvCarving take_carving(ClvCarver *carver)
{
    ClvCarving taken = carver->carving;
    clv_polygons_unshare(&taken.polygons);
    clv_polygons_unshare(&taken.undrawn);
    clv_array_unshare(&taken.faces);
    clv_polygons_reset(&carver->carving.polygons);
    clv_polygons_reset(&carver->carving.undrawn);
    carver->carving.faces.count = 0;
    return taken;
}

ClvCarving clv_carve(ClvCarver *carver, const ClvShape *shapes, uint32_t count, uint32_t self)
{
    clv_arena_reset(&carver->arena);
    carver->shapes = shapes;
    carver->self = self;
    carver->object = shapes[self].object;
    carver->centre = clv_box_centre(carver->object->bounds);
    carver->patches.count = carver->runs.count = 0;
    memset(clv_array_extend(&carver->runs, count), 0, count * sizeof(ClvRun));
    const Scrap whole = list_covers(carver, count);
    const uint32_t n_patches = find_patches(carver, self).count;
    Scrap near = whole;
    for (uint32_t i = 0; i < n_patches; i++) {
        const ClvPatch patch = carver->patches.at[i];
        if (i % RUN_OF_PATCHES == 0 && n_patches > RUN_OF_PATCHES)
            near = narrow_to_patches(carver, whole, i, MIN(i + RUN_OF_PATCHES, n_patches));
        if (carver->object->non_solid)
            clv_array_push(&carver->kept, {.winding = patch.winding});
        else
            carve_patch(carver, &patch, near);
        if (i + 1 < n_patches && carver->patches.at[i + 1].side == patch.side)
            continue;
        CLV_EACH(scrap, &carver->kept)
            if (scrap->winding.count > 0)
                add_faces(carver, &patch, scrap->inner, scrap->outer);
        carver->kept.count = 0;
    }
    return take_carving(carver);
}

void clv_carving_clear(ClvCarving *carving)
{
    clv_polygons_clear(&carving->polygons);
    clv_polygons_clear(&carving->undrawn);
    clv_array_clear(&carving->faces);
}
